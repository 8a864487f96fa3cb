//! The parts of a map's inspector that are no fields of the document.

use egui::{Button, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use crate::collision::tiles::CellGrid;
use crate::editor::commands::{Action, Command, can_run};
use crate::editor::model::{Editing, Item};
use crate::editor::preview::Excerpt;
use crate::editor::support::text::counted;
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{glyph, hint, number_box};
use crate::editor::tools::state::ToolContext;
use crate::editor::ui::form::Rows;
use crate::map::Map;
use crate::math::{IVec2, ivec2};
use crate::schema::Field;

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

/// A new size for the map, in cells, and the side that stays.
pub struct Resize {
    size: IVec2,
    anchor: IVec2,
}

impl Resize {
    pub fn apply(&self, editing: &mut Editing<'_>) {
        editing.edit("Resize the map", |draft| {
            draft.rewind();
            let Some(map) = draft.map_mut() else { return };
            let outcome = map.resize(self.size, (self.size - map.cells.size()) * self.anchor / 2);
            draft.require(outcome);
        });
    }
}

/// The Size section. `chosen_anchor` is `None` until the designer has picked one.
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
    Rows::plain_row(ui, &ANCHOR, |ui| anchor_picker(ui, &mut anchor));
    if anchor != shown_anchor {
        *chosen_anchor = Some(anchor);
    }
    (size != map.cells.size()).then_some(Resize { size, anchor })
}

fn anchor_picker(ui: &mut Ui, anchor: &mut IVec2) {
    const PITCH: f32 = 15.0;
    let name_of = |place: IVec2| {
        format!(
            "{} {}",
            ["top", "middle", "bottom"][place.y as usize],
            ["left", "centre", "right"][place.x as usize]
        )
    };
    let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(3.0 * PITCH), Sense::hover());
    for place in (0..9).map(|at| ivec2(at % 3, at / 3)) {
        let square = egui::Rect::from_min_size(
            rect.min + vec2(place.x as f32, place.y as f32) * PITCH,
            egui::Vec2::splat(PITCH),
        );
        let response = ui.interact(square, ui.scope_id().with(place.to_array()), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(
                Role::Button,
                true,
                place == *anchor,
                format!("Anchor {}", name_of(place)),
            )
        });
        let fill = if place == *anchor {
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
    ui.weak(format!(" {} stays", name_of(*anchor)));
}

/// The ways from an enemy to its type, its pattern and its phases.
pub fn show_header(ui: &mut Ui, context: &mut ToolContext<'_>, actions: &mut Vec<Action>) {
    let document = context.editing.document().clone();
    let Some(map) = document.map() else {
        return;
    };
    let button = |ui: &mut Ui, icon: Icon, text: &str, is_on: bool| {
        ui.add(Button::new((glyph(icon), text)).selected(is_on)).accessible_name(text)
    };
    match context.editing.selected() {
        Item::Entity(_) if let count @ 2.. = context.editing.selection().entities().len() => {
            hint(
                ui,
                &format!(
                    "{count} entities move, mirror, copy and delete together. These fields are those of the last one."
                ),
            );
        }
        Item::Entity(index)
            if let Some(kind) =
                map.entities[index].enemy().and_then(|enemy| map.type_index(enemy)) =>
        {
            ui.horizontal(|ui| {
                if button(ui, Icon::Swords, "Edit its type", false)
                    .on_hover_text("Hit points, phases and drops, for every enemy of this type.")
                    .clicked()
                {
                    context.editing.select(Item::EnemyType(kind));
                }
                if can_run(Command::EditPattern, context)
                    && button(ui, Icon::Pencil, "Edit its pattern", false).clicked()
                {
                    actions.push(Command::EditPattern.into());
                }
            });
        }
        Item::EnemyType(kind) => {
            let placed = context
                .level()
                .spawn_table()
                .spawns
                .iter()
                .filter(|spawn_info| spawn_info.kind == Some(kind))
                .count();
            ui.horizontal_wrapped(|ui| {
                ui.weak(format!("{}. Preview", counted(placed as u64, "placements")));
                for phase in 0..map.enemy_types[kind].phases.len() {
                    let excerpt = Some(Excerpt::Phase { kind, phase });
                    let name = format!("Preview phase {} alone", phase + 1);
                    if button(
                        ui,
                        Icon::Play,
                        &(phase + 1).to_string(),
                        context.live.overrides.excerpt == excerpt,
                    )
                    .accessible_name(&name)
                    .on_hover_text(name)
                    .clicked()
                    {
                        let is_playing_it = context.live.overrides.excerpt == excerpt;
                        actions.push(Action::PlayExcerpt(if is_playing_it {
                            None
                        } else {
                            excerpt
                        }));
                    }
                }
            });
        }
        _ => {}
    }
}
