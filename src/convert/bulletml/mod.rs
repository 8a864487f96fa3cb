//! Imports BulletML as an ordinary pattern, which plays as it does in libbulletml 0.0.6.
//!
//! BulletML is a tree of actions, fires and bullets that refer to each other by label, with
//! parameters. Each `<fire>` becomes an emitter that a step sets off, each label that is referred to
//! becomes a routine, and a reference becomes a call with arguments. Nothing is expanded in place, so
//! recursion needs no special care and the pattern is no larger than the file. Conversion starts from
//! the `top` actions and takes only what they reach.

mod arithmetic;
mod changes;
mod check;
mod converter;
mod elements;
mod fire;
mod formula;
mod labels;
mod looks;
mod orientation;

use converter::Converter;
use elements::{Element, Fault};
use labels::Labels;

use super::common::notes::Notes;
use super::common::text::Text;
use crate::file::Error;
use crate::pattern::Pattern;

/// Converts the `<bulletml>` element of a file into a pattern called `name`, with a report.
pub fn convert(file: &Text, root: Element<'_>, name: String) -> Result<(Pattern, Notes), Error> {
    let locate = |fault: Fault| file.error_at(fault.byte_offset, fault.cause);
    check::check_elements(root).map_err(locate)?;
    let labels = Labels::of(root);
    Converter::new(root, &labels, name).convert().map_err(locate)
}
