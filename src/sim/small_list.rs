//! Saves a `SmallVec` as a plain list.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub fn serialize<T: Serialize, S: Serializer>(
    list: &[T],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    list.serialize(serializer)
}

pub fn deserialize<'de, A, D>(deserializer: D) -> Result<smallvec::SmallVec<A>, D::Error>
where
    A: smallvec::Array<Item: Deserialize<'de>>,
    D: Deserializer<'de>,
{
    Ok(Vec::deserialize(deserializer)?.into())
}
