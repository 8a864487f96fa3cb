//! Views of one part of a document, whatever its type.

use super::link::{Link, Png};
use super::{Choice, List, Optional, PathStep, Record};
use crate::value::{Colour, Value};

/// A read-only view of one part of a document.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "editor"), allow(dead_code, reason = "only the editor reads every kind"))]
pub enum Node<'a> {
    Number(&'a f32),
    Whole(&'a u32),
    Integer(&'a i32),
    Pair(&'a [f32; 2]),
    Value(&'a Value),
    Flag(&'a bool),
    Text(&'a String),
    Colour(&'a Colour),
    Link(&'a Link),
    Png(&'a Png),
    Record(&'a dyn Record),
    Choice(&'a dyn Choice),
    Optional(&'a dyn Optional),
    List(&'a dyn List),
    /// A part that is checked as it is read, and edited by a tool of its own.
    Opaque,
}

/// A view through which one part of a document can be changed.
#[cfg_attr(not(feature = "editor"), allow(dead_code, reason = "only the editor reads every kind"))]
pub enum NodeMut<'a> {
    Number(&'a mut f32),
    Whole(&'a mut u32),
    Integer(&'a mut i32),
    Pair(&'a mut [f32; 2]),
    Value(&'a mut Value),
    Flag(&'a mut bool),
    Text(&'a mut String),
    Colour(&'a mut Colour),
    Link(&'a mut Link),
    Record(&'a mut dyn Record),
    Choice(&'a mut dyn Choice),
    Optional(&'a mut dyn Optional),
    List(&'a mut dyn List),
    Opaque,
}

#[cfg(feature = "cli")]
impl Node<'_> {
    /// What is inside any choices and options around it. `None` if one of them holds nothing.
    pub fn innermost(self) -> Option<Self> {
        match self {
            Self::Choice(choice) => choice.contents()?.innermost(),
            Self::Optional(optional) => optional.contents()?.innermost(),
            other => Some(other),
        }
    }

    /// The node that `path` leads to from here.
    pub fn at(self, path: &[PathStep]) -> Option<Self> {
        let mut node = self;
        for step in path {
            node = match (node.innermost()?, *step) {
                (Self::Record(record), PathStep::Key(key)) => record.get(key)?,
                (Self::List(list), PathStep::Index(index)) => list.item(index)?,
                _ => return None,
            };
        }
        Some(node)
    }
}

impl NodeMut<'_> {
    /// What is inside any choices and options around it. `None` if one of them holds nothing.
    pub fn innermost(self) -> Option<Self> {
        match self {
            Self::Choice(choice) => choice.contents_mut()?.innermost(),
            Self::Optional(optional) => optional.contents_mut()?.innermost(),
            other => Some(other),
        }
    }

    /// The node that `path` leads to from here.
    pub fn at(self, path: &[PathStep]) -> Option<Self> {
        let mut node = self;
        for step in path {
            node = match (node.innermost()?, *step) {
                (Self::Record(record), PathStep::Key(key)) => record.get_mut(key)?,
                (Self::List(list), PathStep::Index(index)) => list.item_mut(index)?,
                _ => return None,
            };
        }
        Some(node)
    }

    /// The single value that `path` leads to, inside any choices and options.
    pub fn leaf_at(self, path: &[PathStep]) -> Option<Self> {
        self.at(path)?.innermost()
    }
}
