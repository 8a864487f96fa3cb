//! Reading and writing documents.

#[cfg(all(test, feature = "editor"))]
mod docs_tests;
mod error;
mod explain;
#[cfg(feature = "cli")]
mod images;
#[cfg(feature = "cli")]
mod layout;
mod loader;
mod paths;
mod read;
#[cfg(feature = "cli")]
mod save;
mod syntax;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
mod write;

pub use error::{Error, ErrorKind};
#[cfg(feature = "cli")]
pub use images::{decode_image, decode_sheet, image_size, load_png};
pub use loader::*;
pub use paths::*;
pub use read::Source;
use ron::extensions::Extensions;
#[cfg(feature = "cli")]
pub use save::{relative_to, save_document, to_ron, write_export};
#[cfg(feature = "cli")]
pub use write::write_safely;

use crate::value::MAX_NESTING;

/// Lets files say `lifetime: 240` and `Fan(count: 5)`, without `Some` or doubled brackets.
pub fn ron_options() -> ron::Options {
    // Room for the deepest nesting that validation allows, at up to eight levels of ron's each.
    ron::Options::default()
        .with_recursion_limit(MAX_NESTING * 8 + 64)
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}
