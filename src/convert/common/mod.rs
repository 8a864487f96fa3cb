//! What the importers share: reading text, XML and JSON, guessing from names, and the report.

pub mod collision_sources;
pub mod draft;
pub mod entity_types;
pub mod json;
pub mod names;
pub mod notes;
pub mod outline;
pub mod text;
pub mod xml;
