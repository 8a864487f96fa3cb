//! Reading and writing documents.
//!
//! A [`Loader`] supplies bytes, [`Source`] turns them into a validated document, and `save` writes
//! one back. Whatever goes wrong on the way is an [`Error`] with a place and a cause.

mod error;
#[cfg(feature = "cli")]
mod excerpt;
#[cfg(feature = "cli")]
mod images;
mod linked;
mod loader;
mod paths;
mod ron;
#[cfg(feature = "cli")]
mod save;
#[cfg(test)]
mod tests;

pub use error::{Error, ErrorKind};
#[cfg(feature = "cli")]
pub use images::*;
pub use linked::LinkedImage;
pub use loader::*;
pub use paths::*;
#[cfg(feature = "cli")]
pub use save::*;

pub use self::ron::*;
