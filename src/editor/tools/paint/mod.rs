//! The tools that work on cells.

pub mod marquee;
pub mod stroke;

use super::state::ToolContext;

/// Whether the surface can be painted on. If not, the designer is told why.
fn may_paint(context: &mut ToolContext<'_>) -> bool {
    let reason_not_paintable =
        context.editing.map().and_then(|map| context.toolbox.surface.reason_not_paintable(map));
    let Some(cause) = reason_not_paintable else { return true };
    context.editing.refuse(cause);
    false
}
