//! What the tools remember, and what they are handed.

mod context;
mod gesture;
mod tool;
mod toolbox;

pub use context::ToolContext;
pub use gesture::*;
pub use tool::Tool;
pub use toolbox::{Page, Pick, Toolbox};
