//! The version of the file format.

use serde::{Deserialize, Serialize};

use super::{Node, NodeMut, Reflect};
#[cfg(feature = "cli")]
use {super::walk, crate::value::Value};

/// The version of the file format. Only versions that this build can read have a value.
///
/// A file says the lowest version that has all that it uses, so that older games can still read it. That
/// is worked out when it is written. Reading only checks the number, and always gives [`Self::FIRST`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Version(u32);

impl Version {
    pub const FIRST: Self = Self(1);
    pub const SECOND: Self = Self(2);
    pub const NEWEST: Self = Self::SECOND;

    /// Returns the lowest version that has every field and variant which `root` uses.
    #[cfg(feature = "cli")]
    pub fn needed_by(root: Node<'_>) -> Self {
        let mut needed = 1;
        walk(root, &mut |place, node| {
            match node {
                Node::Record(record) => {
                    for field in record.fields() {
                        if field.since > needed && !record.is_default(field.key) {
                            needed = field.since;
                        }
                    }
                }
                Node::Choice(choice) => needed = needed.max(choice.variant().since),
                Node::Value(Value::Constant(_)) => {}
                Node::Value(_) => needed = needed.max(place.field.varies_since),
                _ => {}
            }
            needed < Self::NEWEST.0
        });
        Self(needed)
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        let Self(newest) = Self::NEWEST;
        match number {
            0 => Err("there is no format version 0: versions start at 1".into()),
            known if known <= newest => Ok(Self::FIRST),
            newer => Err(format!(
                "this file has format version {newer}, and this Curtainfire reads up to version \
                 {newest}: upgrade Curtainfire to open it"
            )),
        }
    }
}

impl From<Version> for u32 {
    fn from(version: Version) -> Self {
        version.0
    }
}

impl Reflect for Version {
    fn node(&self) -> Node<'_> {
        Node::Opaque
    }

    fn node_mut(&mut self) -> NodeMut<'_> {
        NodeMut::Opaque
    }
}
