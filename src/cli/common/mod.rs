//! What several commands share.

pub mod failure;
pub mod load;
pub mod messages;
pub mod play;
pub mod progress;
