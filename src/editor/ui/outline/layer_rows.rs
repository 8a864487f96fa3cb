//! The rows of the collision grid, and of layers with their groups and rules.

use egui::{Rect, Response, Role, Sense, StrokeKind, Ui, WidgetInfo};
use lucide_icons::Icon;

use super::OutlineState;
use super::widgets::{INDENT, SWITCH_SIDE, Sibling, reorder_by_drag, switches_on};
use crate::editor::model::edits::surface::Surface;
use crate::editor::model::edits::{groups, rules};
use crate::editor::model::{Editing, Item};
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::{icon_button, list_row, paint_icon, with_kind};
use crate::editor::tools::state::{Tool, Toolbox};
use crate::editor::ui::common::{paint_block, paint_tile};
use crate::map::{Layer, Map};
use crate::scene::Art;

const ICON_POINTS: f32 = 13.0;

pub fn show_collision(
    ui: &mut Ui,
    map: &Map,
    editing: &mut Editing<'_>,
    toolbox: &mut Toolbox,
) -> Response {
    let (row, icon_rect) = list_row(ui, "Collision", false, 0.0, SWITCH_SIDE);
    offer_surface(ui, &row, "Collision", (icon_rect, Icon::BrickWall), Surface::Collision, toolbox);
    if row.clicked() {
        editing.select(Item::Map);
    }
    if !map.layers.is_empty() {
        let mut switches = switches_on(ui, &row);
        if eye_switch(&mut switches, map.shows_collision, "the collision").clicked() {
            editing.edit_map("Show or hide the collision", |map| {
                map.shows_collision = !map.shows_collision;
            });
        }
    }
    row
}

fn indent_of(layer: &Layer, map: &Map) -> f32 {
    if map.group_index(layer).is_some() { 2.0 * INDENT } else { INDENT }
}

pub fn show_layer(
    ui: &mut Ui,
    map: &Map,
    index: usize,
    title: &str,
    editing: &mut Editing<'_>,
    toolbox: &mut Toolbox,
) -> Response {
    let layer = &map.layers[index];
    let icon = if layer.is_auto_tiled() {
        Icon::WandSparkles
    } else if layer.image.is_none() {
        Icon::Layers
    } else {
        Icon::Image
    };
    let is_selected = editing.selected() == Item::Layer(index);
    let (row, icon_rect) =
        list_row(ui, title, is_selected, indent_of(layer, map), 2.0 * SWITCH_SIDE);
    offer_surface(ui, &row, title, (icon_rect, icon), Surface::of_layer(map, index), toolbox);
    let row = row.interact(Sense::drag());
    let mut switches = switches_on(ui, &row);
    if eye_switch(&mut switches, layer.visible, title).clicked() {
        editing.edit_map("Show or hide a layer", |map| map.layers[index].visible = !layer.visible);
    }
    if lock_switch(&mut switches, layer.locked, title).clicked() {
        editing.edit_map("Lock or unlock a layer", |map| map.layers[index].locked = !layer.locked);
    }
    // The last layer is listed first.
    let sibling =
        Sibling { item: Item::Layer(index), parent: None, place: map.layers.len() - index };
    reorder_by_drag(ui, &row, sibling, editing);
    row
}

/// Shows a group. A click on its folder hides or lists its layers, and a layer that is dropped on it joins it.
pub fn show_group(
    ui: &mut Ui,
    map: &Map,
    index: usize,
    title: &str,
    state: &mut OutlineState,
    editing: &mut Editing<'_>,
) -> Response {
    let group = &map.groups[index];
    let item = Item::Group(index);
    let is_selected = editing.selected() == item;
    let (row, icon_rect) = list_row(ui, title, is_selected, INDENT, 2.0 * SWITCH_SIDE);
    let is_unfolded = state.shows_children_of(item);
    let icon = if is_unfolded { Icon::FolderOpen } else { Icon::Folder };
    paint_icon(ui, icon_rect, icon, ICON_POINTS, colours(ui).weak_text);
    let folder = ui.interact(icon_rect, row.id.with("fold"), Sense::click());
    folder.widget_info(|| {
        WidgetInfo::selected(Role::Button, true, is_unfolded, format!("Unfold {title}"))
    });
    if folder.on_hover_text("Fold or unfold").clicked() && !state.folded_items.remove(&item) {
        state.folded_items.insert(item);
    }
    let mut switches = switches_on(ui, &row);
    if eye_switch(&mut switches, group.visible, title).clicked() {
        editing.edit_map("Show or hide a group", |map| map.groups[index].visible = !group.visible);
    }
    if lock_switch(&mut switches, group.locked, title).clicked() {
        editing.edit_map("Lock or unlock a group", |map| map.groups[index].locked = !group.locked);
    }
    if let Some(Item::Layer(layer)) = row.dnd_hover_payload::<Sibling>().map(|dragged| dragged.item)
    {
        ui.painter().rect_stroke(row.rect, 4.0, (2.0, colours(ui).accent), StrokeKind::Inside);
        if ui.input(|input| input.pointer.any_released()) {
            editing.edit("Put a layer in a group", |draft| {
                if let Some(moved) = draft.map_mut().map(|map| groups::join(layer, index, map)) {
                    draft.select(Item::Layer(moved));
                }
            });
        }
    }
    with_kind(row, "Group", title, is_selected)
}

/// Shows the rule with this index, on the layer with that.
pub fn show_rule(
    ui: &mut Ui,
    map: &Map,
    [layer, index]: [usize; 2],
    title: &str,
    art: &Art,
    editing: &mut Editing<'_>,
) -> Option<Response> {
    let rule = map.layers.get(layer)?.rules().get(index)?;
    let item = Item::Rule(layer, index);
    let is_selected = editing.selected() == item;
    let indent = indent_of(&map.layers[layer], map) + INDENT;
    let (row, icon_rect) = list_row(ui, title, is_selected, indent, SWITCH_SIDE);
    if rule.stamp.occupied().next().is_some() {
        paint_block(ui, icon_rect.shrink(2.0), &rule.stamp, art);
    } else {
        paint_tile(ui, icon_rect.shrink(2.0), rule.tiles.first(), art);
    }
    let row = row.interact(Sense::drag());
    if eye_switch(&mut switches_on(ui, &row), rule.enabled, title).clicked() {
        editing.edit_map("Switch a rule on or off", |map| {
            if let Some(held) = rules::rule_mut(map, layer, index) {
                held.enabled = !rule.enabled;
            }
        });
    }
    reorder_by_drag(ui, &row, Sibling { item, parent: Some(layer), place: index }, editing);
    Some(with_kind(row, "Rule", title, is_selected))
}

/// Gives a row its icon, and outlines it while the tools paint on its layer. A click turns them to `surface`.
fn offer_surface(
    ui: &Ui,
    row: &Response,
    title: &str,
    (icon_rect, icon): (Rect, Icon),
    surface: Surface,
    toolbox: &mut Toolbox,
) {
    let is_painted = toolbox.surface.layer() == surface.layer();
    row.widget_info(|| WidgetInfo::selected(Role::Button, true, is_painted, title));
    if is_painted {
        ui.painter().rect_stroke(row.rect, 4.0, (1.0, colours(ui).accent), StrokeKind::Inside);
    }
    let colour = if is_painted { colours(ui).accent } else { colours(ui).weak_text };
    paint_icon(ui, icon_rect, icon, ICON_POINTS, colour);
    if row.clicked() {
        toolbox.surface = surface;
        if !toolbox.tool.works_on_cells() {
            toolbox.take_up(Tool::Brush);
        }
    }
}

fn eye_switch(ui: &mut Ui, is_visible: bool, title: &str) -> Response {
    if is_visible {
        switch(ui, Icon::Eye, "Hide", title, false)
    } else {
        switch(ui, Icon::EyeOff, "Show", title, false)
    }
}

fn lock_switch(ui: &mut Ui, is_locked: bool, title: &str) -> Response {
    if is_locked {
        switch(ui, Icon::Lock, "Unlock", title, true)
    } else {
        switch(ui, Icon::LockOpen, "Lock", title, false)
    }
}

fn switch(ui: &mut Ui, icon: Icon, verb: &str, title: &str, is_lit: bool) -> Response {
    icon_button(ui, icon, &format!("{verb} {title}"), is_lit, SWITCH_SIDE).on_hover_text(verb)
}
