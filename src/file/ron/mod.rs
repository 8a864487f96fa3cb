//! Documents as RON text.
//!
//! The `ron` crate parses and serialises. Around it, `decode` makes text of bytes, `limits` refuses
//! what would be too costly to parse, `explain` rewords its errors and `print` lays out its output.
//! The last three find their way through the text with `lexer` and `syntax`.

mod decode;
mod explain;
mod lexer;
mod limits;
mod parse;
#[cfg(feature = "cli")]
mod print;
mod syntax;

#[cfg(feature = "cli")]
pub(super) use limits::nests_deeper_than;
pub use parse::{Source, wrong_kind};
#[cfg(feature = "cli")]
pub use print::to_ron;
use ron::extensions::Extensions;

use crate::value::MAX_NESTING;

/// Room for the deepest nesting that validation allows, at up to eight levels of ron's for each.
const RECURSION_LIMIT: usize = MAX_NESTING * 8 + 64;

/// The options that let files say `lifetime: 240` and `Fan(count: 5)`, without `Some` or doubled
/// brackets. Read text through [`Source`], which also guards the stack.
pub fn ron_options() -> ron::Options {
    ron::Options::default()
        .with_recursion_limit(RECURSION_LIMIT)
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}
