//! Documents that describe themselves.
//!
//! Each field is declared once, with its default, unit, range and help. The file format,
//! validation and the inspector all read that declaration, so the editor can set every field and
//! cannot make a file that it would refuse.

mod field;
pub mod link;
mod macros;
mod validate;
mod version;
mod walk;

use std::sync::Arc;

pub use field::{Field, Names};
pub(crate) use macros::{choice, record};
pub use validate::{
    MAX_ENTRIES, MAX_TEXT_BYTES, TOO_MANY_ENTRIES, TOO_MUCH_TEXT, ValidationError, nearest_name,
    unused_name, validate,
};
pub use version::Version;
pub use walk::{PathStep, walk};

use crate::value::{Colour, Value};

/// A view of one part of a document.
pub enum Node<'a> {
    Number(&'a mut f32),
    Whole(&'a mut u32),
    Integer(&'a mut i32),
    Pair(&'a mut [f32; 2]),
    Value(&'a mut Value),
    Flag(&'a mut bool),
    Text(&'a mut String),
    Colour(&'a mut Colour),
    /// The name of a pattern or an image.
    Link(&'a mut Arc<str>),
    Png(&'a mut link::Png),
    Record(&'a mut dyn Record),
    Choice(&'a mut dyn Choice),
    Optional(&'a mut dyn Optional),
    List(&'a mut dyn List),
    /// Checked as it is read, and edited by a tool of its own.
    Opaque,
}

impl Node<'_> {
    pub fn reborrow(&mut self) -> Node<'_> {
        match self {
            Self::Number(number) => Node::Number(number),
            Self::Whole(number) => Node::Whole(number),
            Self::Integer(number) => Node::Integer(number),
            Self::Pair(pair) => Node::Pair(pair),
            Self::Value(value) => Node::Value(value),
            Self::Flag(flag) => Node::Flag(flag),
            Self::Text(text) => Node::Text(text),
            Self::Colour(colour) => Node::Colour(colour),
            Self::Link(link) => Node::Link(link),
            Self::Png(png) => Node::Png(png),
            Self::Record(record) => Node::Record(*record),
            Self::Choice(choice) => Node::Choice(*choice),
            Self::Optional(optional) => Node::Optional(*optional),
            Self::List(list) => Node::List(*list),
            Self::Opaque => Node::Opaque,
        }
    }
}

pub trait Reflect {
    fn node(&mut self) -> Node<'_>;
}

/// A struct, declared with [`record!`].
pub trait Record {
    #[cfg(test)]
    fn type_name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
    fn fields(&self) -> &'static [Field];
    fn get(&mut self, key: &str) -> Node<'_>;
    fn is_default(&self, key: &str) -> bool;
    fn reset(&mut self, key: &str);
}

/// An enum, declared with [`choice!`].
pub trait Choice {
    #[cfg(test)]
    fn type_name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
    fn variants(&self) -> &'static [Field];
    fn variant(&self) -> &'static Field;
    /// Whether none of its variants has contents.
    fn is_plain(&self) -> bool;
    /// Becomes the named variant, with its starting contents.
    fn select(&mut self, key: &str);
    fn contents(&mut self) -> Option<Node<'_>>;
}

pub trait Optional {
    fn contents(&mut self) -> Option<Node<'_>>;
    fn set_present(&mut self, present: bool);
}

pub trait List {
    fn count(&self) -> usize;
    fn item(&mut self, index: usize) -> Node<'_>;
    /// The kinds of item that can be added; empty when there is only one.
    fn item_variants(&self) -> &'static [Field];
    fn push_default(&mut self) -> Node<'_>;
    fn delete(&mut self, index: usize);
    fn exchange(&mut self, first: usize, second: usize);
}

macro_rules! leaves {
    ($($leaf:ty => $variant:ident),*) => {$(
        impl Reflect for $leaf {
            fn node(&mut self) -> Node<'_> {
                Node::$variant(self)
            }
        }
    )*};
}

leaves!(f32 => Number, u32 => Whole, i32 => Integer, [f32; 2] => Pair, Value => Value, bool => Flag, String => Text, Colour => Colour);

impl<T: Reflect + Default> Reflect for Option<T> {
    fn node(&mut self) -> Node<'_> {
        Node::Optional(self)
    }
}

impl<T: Reflect + Default> Optional for Option<T> {
    fn contents(&mut self) -> Option<Node<'_>> {
        self.as_mut().map(T::node)
    }

    fn set_present(&mut self, present: bool) {
        *self = present.then(T::default);
    }
}

impl<T: Reflect + Default> Reflect for Vec<T> {
    fn node(&mut self) -> Node<'_> {
        Node::List(self)
    }
}

impl<T: Reflect + Default> List for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn item(&mut self, index: usize) -> Node<'_> {
        self[index].node()
    }

    fn item_variants(&self) -> &'static [Field] {
        match T::default().node() {
            Node::Choice(choice) => choice.variants(),
            _ => &[],
        }
    }

    fn push_default(&mut self) -> Node<'_> {
        self.push_mut(T::default()).node()
    }

    fn delete(&mut self, index: usize) {
        self.remove(index);
    }

    fn exchange(&mut self, first: usize, second: usize) {
        self.swap(first, second);
    }
}
