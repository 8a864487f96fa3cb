//! What the rows of patterns and of maps share.

use egui::{Align, Layout, Response, Ui, UiBuilder};

use crate::editor::model::edits::lists::reorder;
use crate::editor::model::{Editing, Item};
use crate::editor::support::theme::colours;

pub const INDENT: f32 = 12.0;
pub const SWITCH_SIDE: f32 = 20.0;

/// A place for small buttons at the right end of a row.
pub fn switches_on(ui: &mut Ui, row: &Response) -> Ui {
    let layout = Layout::right_to_left(Align::Center);
    let mut switches = ui.new_child(UiBuilder::new().max_rect(row.rect).layout(layout));
    switches.spacing_mut().item_spacing.x = 0.0;
    switches
}

/// An emitter, a layer or a rule, as one of a list that can be reordered.
#[derive(Clone, Copy)]
pub struct Sibling {
    pub item: Item,
    /// The number of the emitter whose child it is, or the index of the layer whose rule it is.
    pub parent: Option<usize>,
    /// Its place in the list, which grows downwards.
    pub place: usize,
}

/// Lets a row be dragged, and puts a sibling that is dropped on it in its place.
pub fn reorder_by_drag(ui: &Ui, row: &Response, own: Sibling, editing: &mut Editing<'_>) {
    row.dnd_set_drag_payload(own);
    let Some(dragged) = row.dnd_hover_payload::<Sibling>() else { return };
    if dragged.parent != own.parent || dragged.place == own.place {
        return;
    }
    let steps_down = own.place as isize - dragged.place as isize;
    let y = if steps_down > 0 { row.rect.bottom() } else { row.rect.top() };
    ui.painter().hline(row.rect.x_range(), y, (2.0, colours(ui).accent));
    if ui.input(|input| input.pointer.any_released()) {
        editing.edit("Reorder", |draft| reorder(draft, dragged.item, steps_down));
    }
}
