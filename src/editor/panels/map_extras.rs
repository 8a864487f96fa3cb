//! The parts of a map's inspector that are no fields of the document.

use egui::{Button, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::Shell;
use crate::collision::tiles::CellGrid;
use crate::editor::command::Command;
use crate::editor::form::Form;
use crate::editor::rehearsal::Rehearsal;
use crate::editor::selection::Selection;
use crate::editor::tab::Tab;
use crate::editor::theme::colours;
use crate::editor::widgets::{counted, glyph, hint};
use crate::map::Map;
use crate::math::{IVec2, ivec2};
use crate::schema::{Field, Node};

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

/// Returns the new size, if it was changed.
pub fn show_size(ui: &mut Ui, form: &mut Form<'_>, map: &Map, anchor: &mut IVec2) -> Option<IVec2> {
    let before = map.cells.size().to_array().map(|cells| cells as u32);
    let mut size = before;
    if form.section(ui, "Size") {
        for (field, cells) in [&COLUMNS, &ROWS].into_iter().zip(&mut size) {
            form.node(ui, field, Node::Whole(cells), false);
        }
        form.row(ui, &ANCHOR, None, |_, ui| anchor_picker(ui, anchor));
    }
    (size != before).then(|| IVec2::from(size.map(|cells| cells as i32)))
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
pub fn show_header(ui: &mut Ui, tab: &mut Tab, shell: &mut Shell<'_>) {
    let document = tab.history.document().clone();
    let Some(map) = document.map() else {
        return;
    };
    let button = |ui: &mut Ui, icon: Icon, text: &str, is_on: bool| {
        ui.add(Button::new((glyph(icon), text)).selected(is_on)).accessible_name(text)
    };
    match tab.selection {
        Selection::Entity(_) if let count @ 2.. = tab.chosen_entities().len() => {
            hint(
                ui,
                &format!(
                    "{count} entities move, mirror, copy and delete together. These fields are those of the last one."
                ),
            );
        }
        Selection::Entity(index)
            if let Some(kind) =
                map.entities[index].enemy().and_then(|enemy| map.type_index(enemy)) =>
        {
            ui.horizontal(|ui| {
                if button(ui, Icon::Swords, "Edit its type", false)
                    .on_hover_text("Hit points, phases and drops, for every enemy of this type.")
                    .clicked()
                {
                    tab.selection = Selection::EnemyType(kind);
                }
                if tab.can_run(Command::EditPattern)
                    && button(ui, Icon::Pencil, "Edit its pattern", false).clicked()
                {
                    shell.actions.push(Command::EditPattern.into());
                }
            });
        }
        Selection::EnemyType(kind) => {
            let placed = tab
                .level
                .0
                .spawn_table
                .spawns
                .iter()
                .filter(|spawn_info| spawn_info.kind == Some(kind))
                .count();
            ui.horizontal_wrapped(|ui| {
                ui.weak(format!("{}. Preview", counted(placed as u64, "placements")));
                for phase in 0..map.enemy_types[kind].phases.len() {
                    let rehearsal = Some(Rehearsal::Phase { kind, phase });
                    let name = format!("Preview phase {} alone", phase + 1);
                    if button(ui, Icon::Play, &(phase + 1).to_string(), tab.rehearsal == rehearsal)
                        .accessible_name(&name)
                        .on_hover_text(name)
                        .clicked()
                    {
                        tab.rehearse(rehearsal.filter(|_| tab.rehearsal != rehearsal));
                        tab.preview.is_playing = true;
                    }
                }
            });
        }
        _ => {}
    }
}
