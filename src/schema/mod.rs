//! Documents that describe themselves.
//!
//! Each field is declared once, with its default, unit, range and help. The file format,
//! validation and the inspector all read that declaration, so the editor can set every field and
//! cannot make a file that it would refuse.
//!
//! A declaration also says whether a field holds a name, a link or an expression. [`references`]
//! lists them all, so checking, binding, renaming and relinking need no lists of their own.

#[cfg(feature = "editor")]
mod alike;
#[cfg(feature = "editor")]
mod change;
mod curve;
mod field;
pub mod link;
mod macros;
mod node;
mod path;
mod references;
mod reflect;
mod shared;
#[cfg(feature = "cli")]
mod unused_name;
mod validate;
mod version;
mod walk;

#[cfg(feature = "editor")]
pub use alike::{copy_into, find_differences};
#[cfg(feature = "editor")]
pub use change::{Change, Leaf};
pub use field::{Field, NameKind, Namespace};
pub(crate) use macros::{choice, record, reflect_choice};
pub use node::{Node, NodeMut};
pub use path::{NodePath, PathStep};
pub use references::{Mention, Reference, references};
pub use reflect::{Choice, List, Optional, Record, Reflect};
pub(crate) use shared::shareable;
pub use shared::{PROJECT, SHARED, Shareable};
#[cfg(feature = "cli")]
pub use unused_name::unused_name;
pub use validate::*;
pub use version::Version;
pub use walk::{Owner, walk};

pub use crate::value::nearest_name;
