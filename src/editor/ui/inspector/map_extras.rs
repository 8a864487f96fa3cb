//! The parts of a map's inspector that are no fields of the document.

use egui::{Button, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use lucide_icons::Icon;

use crate::collision::tiles::CellGrid;
use crate::editor::commands::{Action, Command, can_run};
use crate::editor::model::edits::{bosses, entity_types};
use crate::editor::model::{Editing, Item};
use crate::editor::preview::{Excerpt, LiveLevel};
use crate::editor::support::text::counted;
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{glyph, hint, number_box};
use crate::editor::tools::state::ToolContext;
use crate::editor::ui::form::Rows;
use crate::map::{Camera, Entity, Map, PlacedLayer};
use crate::math::{IVec2, ivec2};
use crate::schema::Field;

/// The distance between the squares of the anchor picker.
const ANCHOR_PITCH: f32 = 15.0;
const SIDE: Field = Field::new("").number("cells", 1.0, CellGrid::MAX_SIDE as f32, 0.2);
const COLUMNS: Field =
    Field { label: "Width", help: "Columns are added or cut away from the anchor.", ..SIDE };
const ROWS: Field =
    Field { label: "Height", help: "Rows are added or cut away from the anchor.", ..SIDE };
const ANCHOR: Field = Field {
    label: "Anchor",
    help: "The side of the map that stays when its size changes.",
    ..SIDE
};

const PREVIEW_POWER: Field = Field::new("With power")
    .count(0, 1_000_000)
    .declared("", "The power that the player starts this preview with. It is not saved.");

/// A new size for the map, in cells, and the side that stays.
pub struct Resize {
    size: IVec2,
    /// On each axis, 0 is the left or top, 1 the middle, and 2 the right or bottom.
    anchor: IVec2,
}

impl Resize {
    pub fn apply(&self, editing: &mut Editing<'_>) {
        editing.edit("Resize the map", |draft| {
            draft.rewind();
            let Some(map) = draft.map_mut() else { return };
            let offset = (self.size - map.cells.size()) * self.anchor / 2;
            let outcome = map.resize(self.size, offset);
            draft.require(outcome);
        });
    }
}

/// Shows the Size section. `chosen_anchor` is `None` until the designer has picked one.
pub fn show_size(
    ui: &mut Ui,
    rows: &mut Rows,
    map: &Map,
    chosen_anchor: &mut Option<IVec2>,
) -> Option<Resize> {
    rows.section(ui, "Size");
    if !rows.is_unfolded() {
        return None;
    }
    let mut size = map.cells.size();
    for (field, cells) in [(&COLUMNS, &mut size.x), (&ROWS, &mut size.y)] {
        Rows::plain_row(ui, field, |ui| {
            let whole_row = vec2(ui.available_width(), ROW_HEIGHT);
            let number = ui.add(number_box(field, cells, true).min_size(whole_row));
            number.accessible_name(field.label).on_hover_text(field.help);
        });
    }
    // A stage grows at its far end, so that its waves keep their times.
    let near_end =
        map.scrolling().map(|scrolling| (-2 * scrolling.forward().as_ivec2()).max(IVec2::ZERO));
    let shown_anchor = chosen_anchor.or(near_end).unwrap_or(IVec2::ZERO);
    let mut anchor = shown_anchor;
    Rows::plain_row(ui, &ANCHOR, |ui| show_anchor_picker(ui, &mut anchor));
    if anchor != shown_anchor {
        *chosen_anchor = Some(anchor);
    }
    (size != map.cells.size()).then_some(Resize { size, anchor })
}

fn anchor_name(anchor: IVec2) -> String {
    let row = ["top", "middle", "bottom"][anchor.y as usize];
    let column = ["left", "centre", "right"][anchor.x as usize];
    format!("{row} {column}")
}

fn show_anchor_picker(ui: &mut Ui, anchor: &mut IVec2) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(3.0 * ANCHOR_PITCH), Sense::hover());
    for place in (0..9).map(|index| ivec2(index % 3, index / 3)) {
        let corner = rect.min + vec2(place.x as f32, place.y as f32) * ANCHOR_PITCH;
        let square = Rect::from_min_size(corner, Vec2::splat(ANCHOR_PITCH));
        let is_chosen = place == *anchor;
        let response = ui.interact(square, ui.scope_id().with(place.to_array()), Sense::click());
        response.widget_info(|| {
            let name = format!("Anchor {}", anchor_name(place));
            WidgetInfo::selected(Role::Button, true, is_chosen, name)
        });
        let fill = if is_chosen {
            colours(ui).accent
        } else if response.hovered() {
            colours(ui).weak_text
        } else {
            colours(ui).hovered
        };
        ui.painter().rect_filled(square.shrink(1.0), 2.0, fill);
        if response.clicked() {
            *anchor = place;
        }
    }
    ui.weak(format!(" {} stays", anchor_name(*anchor)));
}

/// Shows the ways from an entity to its type, its pattern and its phases, and from a layer to its rules.
pub fn show_header(ui: &mut Ui, context: &mut ToolContext<'_>, actions: &mut Vec<Action>) {
    let document = context.editing.document().clone();
    let Some(map) = document.map() else { return };
    match context.editing.selected() {
        Item::Entity(index) => {
            let entity = &map.entities[index];
            let enemy_type = entity.enemy().and_then(|enemy| map.type_index(enemy));
            let has_entity_type_link = entity.type_name().is_some() || entity.enemy().is_none();
            ui.horizontal_wrapped(|ui| {
                if has_entity_type_link {
                    show_entity_type_link(ui, index, &mut context.editing);
                }
                if let Some(type_index) = enemy_type {
                    show_enemy_links(ui, type_index, has_entity_type_link, context, actions);
                }
            });
        }
        Item::EntityType(index) => {
            let name = Some(map.entity_types[index].name.as_str());
            let placed = map.entities.iter().filter(|entity| entity.type_name() == name).count();
            ui.weak(format!("{}. Drag it from the library.", counted(placed as u64, "placements")));
        }
        Item::Layer(index) | Item::Rule(index, _) => show_layer_notes(ui, map, index, actions),
        Item::EnemyType(type_index) => {
            // These come first, so that they stay under the pointer as the row of phases grows.
            if map.enemy_types[type_index].is_boss() {
                ui.horizontal(|ui| show_boss_buttons(ui, type_index, &mut context.editing));
            }
            ui.horizontal_wrapped(|ui| show_phases(ui, map, type_index, context.live, actions));
            if let Some(Excerpt::Phase { .. }) = context.live.overrides.excerpt {
                show_preview_power(ui, context.live.overrides.power(map), actions);
            }
        }
        _ => {}
    }
}

pub(super) fn header_button(ui: &mut Ui, icon: Icon, text: &str, is_on: bool) -> Response {
    ui.add(Button::new((glyph(icon), text)).selected(is_on)).accessible_name(text)
}

fn show_layer_notes(ui: &mut Ui, map: &Map, index: usize, actions: &mut Vec<Action>) {
    let layer = &map.layers[index];
    if layer.is_auto_tiled() {
        let help = "A rule adds tiles wherever the terrain around a cell is as it says: grass, vines, shadows.";
        if header_button(ui, Icon::Plus, "New rule", false).on_hover_text(help).clicked() {
            actions.push(Command::AddRule.into());
        }
    }
    if map.camera == Camera::Whole
        && PlacedLayer::new(map, layer).parallax() != crate::math::Vec2::ONE
    {
        hint(ui, "Parallax shows once the map has a camera that moves. Drift shows at once.");
    }
}

/// Leads to an entity's type, or makes one of it and of all that are like it.
fn show_entity_type_link(ui: &mut Ui, index: usize, editing: &mut Editing<'_>) {
    let Some(map) = editing.map() else { return };
    let entity = &map.entities[index];
    let own_type =
        map.entity_types.iter().position(|kind| Some(kind.name.as_str()) == entity.type_name());
    if let Some(type_index) = own_type {
        let help = "The role, picture and fields of all its placements.";
        if header_button(ui, Icon::Shapes, "Edit its type", false).on_hover_text(help).clicked() {
            editing.select(Item::EntityType(type_index));
        }
    } else if entity.type_name().is_none() && !matches!(entity, Entity::Body(_)) {
        let button =
            header_button(ui, Icon::Shapes, "Make a type of it", false).on_hover_ui(|ui| {
                let count =
                    counted(entity_types::like_entities(index, map).len() as u64, "placements");
                ui.label(format!(
                    "A type has a picture, fields and a role, such as enemy. This one gets {count}."
                ));
            });
        if button.clicked() {
            editing.edit("Make an entity type", |draft| {
                if let Some(made) =
                    draft.map_mut().and_then(|map| entity_types::make_type_of(index, map))
                {
                    draft.select(Item::EntityType(made));
                }
            });
        }
    }
}

fn show_enemy_links(
    ui: &mut Ui,
    type_index: usize,
    has_entity_type: bool,
    context: &mut ToolContext<'_>,
    actions: &mut Vec<Action>,
) {
    let help = "Hit points, phases and drops, for every enemy of this type.";
    let text = if has_entity_type { "Edit its enemy type" } else { "Edit its type" };
    if header_button(ui, Icon::Swords, text, false).on_hover_text(help).clicked() {
        context.editing.select(Item::EnemyType(type_index));
    }
    if can_run(Command::EditPattern, context)
        && header_button(ui, Icon::Pencil, "Edit its pattern", false).clicked()
    {
        actions.push(Command::EditPattern.into());
    }
    let help = "A twin that does the same on the other side.";
    if header_button(ui, Icon::FlipVertical2, "Mirrored copy", false).on_hover_text(help).clicked()
    {
        actions.push(Command::DuplicateMirrored.into());
    }
}

/// Says how often an enemy type is placed, and has a switch to play each of its phases alone.
fn show_phases(
    ui: &mut Ui,
    map: &Map,
    type_index: usize,
    live: &LiveLevel,
    actions: &mut Vec<Action>,
) {
    let spawns = &live.level.spawn_table().spawns;
    let placed = spawns.iter().filter(|spawn| spawn.kind == Some(type_index)).count();
    let name = &map.enemy_types[type_index].name;
    let parent =
        map.enemy_types.iter().find(|kind| kind.parts.iter().any(|part| part.kind == *name));
    match parent {
        Some(parent) if placed == 0 => ui.weak(format!("A part of {}. Preview:", parent.name)),
        _ => ui.weak(format!("{placed} on the map. Preview:")),
    };
    for phase in 0..map.enemy_types[type_index].phases.len() {
        let excerpt = Excerpt::Phase { kind: type_index, phase };
        let is_playing = live.overrides.excerpt == Some(excerpt);
        let number = (phase + 1).to_string();
        let name = format!("Preview phase {number} alone");
        let button = header_button(ui, Icon::Play, &number, is_playing).accessible_name(&name);
        if button.on_hover_text(name).clicked() {
            let wanted = if is_playing { None } else { Some(excerpt) };
            actions.push(Action::PlayExcerpt(wanted));
        }
    }
}

/// Shows the buttons that add to a boss. Those of its lists may lie far down.
fn show_boss_buttons(ui: &mut Ui, type_index: usize, editing: &mut Editing<'_>) {
    if header_button(ui, Icon::Plus, "New phase", false).clicked() {
        editing.edit_map("Add a phase", |map| bosses::add_phase(&mut map.enemy_types[type_index]));
    }
    let help = "A turret beside it, to drag into place. Every second one mirrors the one before.";
    if header_button(ui, Icon::Plus, "New part", false).on_hover_text(help).clicked() {
        editing.edit_map("Add a part", |map| bosses::add_part(type_index, map));
    }
}

fn show_preview_power(ui: &mut Ui, old: u32, actions: &mut Vec<Action>) {
    let mut power = old;
    Rows::plain_row(ui, &PREVIEW_POWER, |ui| {
        let whole_row = vec2(ui.available_width(), ROW_HEIGHT);
        let number = ui.add(number_box(&PREVIEW_POWER, &mut power, true).min_size(whole_row));
        number.accessible_name(PREVIEW_POWER.label).on_hover_text(PREVIEW_POWER.help);
    });
    if power != old {
        actions.push(Action::SetPreviewPower(power));
    }
}
