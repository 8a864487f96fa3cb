//! The traits through which code reads and changes any part of a document without knowing its type.
//!
//! Every part implements [`Reflect`], which gives a [`Node`] to match on. The node of a plain value
//! holds a reference to that value. The node of a part with other parts inside holds a [`Record`],
//! a [`Choice`], an [`Optional`] or a [`List`], through which those are reached.
//!
//! A key is the name that a field or a variant has in Rust and in files.

use super::link::{Link, Png};
use super::{Field, Node, NodeMut};
use crate::value::{Colour, Value};

/// A type that can be looked at and changed without knowing what it is.
pub trait Reflect {
    /// Returns a view that says what kind of part this is, and gives its contents.
    fn node(&self) -> Node<'_>;
    /// Returns a view through which this part can be changed.
    fn node_mut(&mut self) -> NodeMut<'_>;
}

/// A struct, declared with [`record!`](super::record).
pub trait Record {
    /// The struct's name in Rust, for the test that generates the reference.
    #[cfg(test)]
    fn type_name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
    /// The declarations of its fields, in order.
    fn fields(&self) -> &'static [Field];
    /// Calls `read` with the nodes of all its fields in order, which is quicker than asking for each
    /// by its key.
    fn with_nodes<'a>(&'a self, read: &mut dyn FnMut(&[Node<'a>]));
    /// The field with this key, if there is one.
    #[cfg(feature = "cli")]
    fn get(&self, key: &str) -> Option<Node<'_>>;
    fn get_mut(&mut self, key: &str) -> Option<NodeMut<'_>>;
    /// Whether the field with this key has its default.
    fn is_default(&self, key: &str) -> bool;
    /// Puts the field with this key back to its default.
    #[cfg(feature = "editor")]
    fn reset(&mut self, key: &str);
}

impl dyn Record + '_ {
    /// Calls `visit` with each field in order.
    #[inline]
    pub fn visit_fields<'a>(&'a self, mut visit: impl FnMut(&'static Field, Node<'a>)) {
        let fields = self.fields();
        self.with_nodes(&mut |nodes| {
            for (field, &node) in fields.iter().zip(nodes) {
                visit(field, node);
            }
        });
    }
}

/// An enum, declared with [`choice!`](super::choice).
pub trait Choice {
    /// The enum's name in Rust, for the test that generates the reference.
    #[cfg(test)]
    fn type_name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
    /// The declarations of all its variants. A variant is declared with a [`Field`] too.
    #[cfg(feature = "editor")]
    fn variants(&self) -> &'static [Field];
    /// The declaration of the variant that it is now.
    fn variant(&self) -> &'static Field;
    /// Whether none of its variants has contents.
    #[cfg(feature = "cli")]
    fn is_plain(&self) -> bool;
    /// Changes to the variant with this key, with the contents that its declaration starts it with.
    /// An unknown key changes nothing.
    #[cfg(feature = "editor")]
    fn select(&mut self, key: &str);
    /// The value inside the current variant, if it has one.
    fn contents(&self) -> Option<Node<'_>>;
    fn contents_mut(&mut self) -> Option<NodeMut<'_>>;
}

/// An `Option` of any type of part.
pub trait Optional {
    /// The value inside, if it is `Some`.
    fn contents(&self) -> Option<Node<'_>>;
    fn contents_mut(&mut self) -> Option<NodeMut<'_>>;
    /// Sets it to `Some` with the default of its type, in place of any old value, or to `None`.
    #[cfg(feature = "editor")]
    fn set_present(&mut self, is_present: bool);
}

/// A `Vec` of any type of part. An index that is out of range changes nothing.
pub trait List {
    fn count(&self) -> usize;
    fn item(&self, index: usize) -> Option<Node<'_>>;
    fn item_mut(&mut self, index: usize) -> Option<NodeMut<'_>>;
    #[cfg(feature = "cli")]
    fn delete(&mut self, index: usize);
    /// The variants that an item can be, if the items are a [`Choice`]. Otherwise it is empty.
    #[cfg(feature = "editor")]
    fn item_variants(&self) -> &'static [Field];
    /// Adds a default item at the end, and returns it.
    #[cfg(feature = "editor")]
    fn push_default(&mut self) -> NodeMut<'_>;
    /// Inserts a copy of the item at `from` before the item at `to`, or at the end if `to` is
    /// past the last item.
    #[cfg(feature = "editor")]
    fn insert_copy(&mut self, from: usize, to: usize);
    /// Swaps two items.
    #[cfg(feature = "editor")]
    fn exchange(&mut self, first: usize, second: usize);
}

/// Implements [`Reflect`] for the types that hold no other parts. Each line pairs a type with its
/// variant of [`Node`] and [`NodeMut`].
macro_rules! leaves {
    ($($leaf:ty => $variant:ident,)*) => {$(
        impl Reflect for $leaf {
            fn node(&self) -> Node<'_> {
                Node::$variant(self)
            }

            fn node_mut(&mut self) -> NodeMut<'_> {
                NodeMut::$variant(self)
            }
        }
    )*};
}

leaves! {
    f32 => Number,
    u32 => Whole,
    i32 => Integer,
    [f32; 2] => Pair,
    Value => Value,
    bool => Flag,
    String => Text,
    Colour => Colour,
    Link => Link,
}

impl Reflect for Png {
    fn node(&self) -> Node<'_> {
        Node::Png(self)
    }

    /// An image is replaced as a whole, and never edited.
    fn node_mut(&mut self) -> NodeMut<'_> {
        NodeMut::Opaque
    }
}

impl<T: Reflect + Default> Reflect for Option<T> {
    fn node(&self) -> Node<'_> {
        Node::Optional(self)
    }

    fn node_mut(&mut self) -> NodeMut<'_> {
        NodeMut::Optional(self)
    }
}

impl<T: Reflect + Default> Optional for Option<T> {
    fn contents(&self) -> Option<Node<'_>> {
        self.as_ref().map(T::node)
    }

    fn contents_mut(&mut self) -> Option<NodeMut<'_>> {
        self.as_mut().map(T::node_mut)
    }

    #[cfg(feature = "editor")]
    fn set_present(&mut self, is_present: bool) {
        *self = is_present.then(T::default);
    }
}

impl<T: Reflect + Default + Clone> Reflect for Vec<T> {
    fn node(&self) -> Node<'_> {
        Node::List(self)
    }

    fn node_mut(&mut self) -> NodeMut<'_> {
        NodeMut::List(self)
    }
}

impl<T: Reflect + Default + Clone> List for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn item(&self, index: usize) -> Option<Node<'_>> {
        self.get(index).map(T::node)
    }

    fn item_mut(&mut self, index: usize) -> Option<NodeMut<'_>> {
        self.get_mut(index).map(T::node_mut)
    }

    #[cfg(feature = "cli")]
    fn delete(&mut self, index: usize) {
        if index < self.len() {
            self.remove(index);
        }
    }

    #[cfg(feature = "editor")]
    fn item_variants(&self) -> &'static [Field] {
        match T::default().node() {
            Node::Choice(choice) => choice.variants(),
            _ => &[],
        }
    }

    #[cfg(feature = "editor")]
    fn push_default(&mut self) -> NodeMut<'_> {
        self.push_mut(T::default()).node_mut()
    }

    #[cfg(feature = "editor")]
    fn insert_copy(&mut self, from: usize, to: usize) {
        if let Some(copy) = self.get(from).cloned() {
            self.insert(to.min(self.len()), copy);
        }
    }

    #[cfg(feature = "editor")]
    fn exchange(&mut self, first: usize, second: usize) {
        if first.max(second) < self.len() {
            self.swap(first, second);
        }
    }
}

impl<T: Reflect> Reflect for Box<T> {
    fn node(&self) -> Node<'_> {
        T::node(self)
    }

    fn node_mut(&mut self) -> NodeMut<'_> {
        T::node_mut(self)
    }
}
