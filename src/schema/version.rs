//! The version of the file format.

use serde::{Deserialize, Serialize};

use super::{Node, NodeMut, Reflect};

/// The version of the file format. Only versions that this build can read have a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Version(u32);

impl Version {
    pub const CURRENT: Self = Self(1);
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        let Self(newest) = Self::CURRENT;
        match number {
            0 => Err("there is no format version 0: versions start at 1".into()),
            known if known <= newest => Ok(Self(known)),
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
