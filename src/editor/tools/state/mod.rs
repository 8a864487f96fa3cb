//! What the tools remember, and what they are handed.

mod context;
mod gesture;
mod toolbox;

pub use context::ToolContext;
pub use gesture::*;
pub use toolbox::{Page, Pick, Tool, Toolbox};
