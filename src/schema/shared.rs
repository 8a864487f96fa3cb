//! What a project shares with its rooms and patterns.

use super::{Field, NameKind};

/// The field that marks a thing as its project's.
pub const SHARED: Field = Field::new("Shared").hidden().since(2);
/// The field that links a map or a pattern to its project.
pub const PROJECT: Field = Field::new("Project").refers_to(NameKind::Project).hidden().since(2);

/// A named thing that a project can hold for all of its files.
pub trait Shareable: Clone + PartialEq {
    const KIND: NameKind;

    fn name(&self) -> &str;

    #[cfg(feature = "editor")]
    fn set_name(&mut self, name: &str);

    /// Whether it is a copy of the project's.
    fn is_shared(&self) -> bool;

    fn set_shared(&mut self, is_shared: bool);

    /// A copy that is marked so.
    fn marked(&self, is_shared: bool) -> Self {
        let mut copy = self.clone();
        copy.set_shared(is_shared);
        copy
    }
}

/// Implements [`Shareable`] for a record that has a `shared` field, and its name in another.
macro_rules! shareable {
    ($type:ty, $kind:ident, $name:ident) => {
        impl $crate::schema::Shareable for $type {
            const KIND: $crate::schema::NameKind = $crate::schema::NameKind::$kind;

            fn name(&self) -> &str {
                &self.$name
            }

            #[cfg(feature = "editor")]
            fn set_name(&mut self, name: &str) {
                name.clone_into(&mut self.$name);
            }

            fn is_shared(&self) -> bool {
                self.shared
            }

            fn set_shared(&mut self, is_shared: bool) {
                self.shared = is_shared;
            }
        }
    };
}

pub(crate) use shareable;
