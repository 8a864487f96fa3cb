//! A terrain's diagram of slots, and a sample of how it looks.

use egui::{Color32, Rect, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::{terrain_sample, variant_list};
use crate::editor::model::edits::terrains::{corner_slots, main_slots, shape_slots};
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::hint;
use crate::editor::tools::state::ToolContext;
use crate::editor::ui::common::paint_tile;
use crate::editor::ui::form::Rows;
use crate::editor::ui::render::{from_rect, paint_swatch, to_colour};
use crate::map::{Joins, Map, Slot, Terrain, Variants};
use crate::math::{IVec2, ivec2};
use crate::scene::Art;
use crate::scene::tiles::draw_lone_cell;
use crate::schema::Choice;

const SLOT_SIDE: f32 = 34.0;
const SMALL_SLOT_SIDE: f32 = 22.0;
const SHAPE_COLUMNS: usize = 7;
/// An empty slot shows its open sides by a margin of this share of its side.
const EDGE_SHARE: f32 = 0.24;
const HINT: &str =
    "Click each slot's tile on the sheet, or drag over a whole block. The edges are enough.";

/// The slots of one terrain.
struct Slots<'a> {
    terrain: &'a Terrain,
    art: &'a Art,
    /// The one that a click on the sheet fills.
    chosen: &'a mut Slot,
    /// New tiles for a slot.
    change: Option<(Slot, Variants)>,
}

/// Shows the sections for the terrain with this index.
pub fn show(ui: &mut Ui, rows: &mut Rows, map: &Map, index: usize, context: &mut ToolContext<'_>) {
    let terrain = &map.terrains[index];
    let art = &context.live.art;
    let mut slots = Slots { terrain, art, chosen: &mut context.toolbox.slot, change: None };
    rows.section(ui, "Diagram");
    if rows.is_unfolded() {
        hint(ui, HINT);
        slots.show_usual(ui);
        slots.show_variants(ui);
        terrain_sample::show(ui, terrain, map.cell_size, art);
    }
    rows.starts_folded = true;
    rows.section(ui, "Slopes, ladders and the like");
    if rows.is_unfolded() {
        slots.show_grid(
            ui,
            "Shape",
            &shape_slots().map(Some).collect::<Vec<_>>(),
            SHAPE_COLUMNS,
            SLOT_SIDE,
        );
    }
    rows.section(ui, "All 47 slots");
    if rows.is_unfolded() {
        let size = Joins::BLOCK_OF_47_SIZE;
        let places = (0..size.element_product()).map(|at| ivec2(at % size.x, at / size.x));
        let all: Vec<_> =
            places.map(|place| Joins::in_block_of_47(place).map(Slot::Full)).collect();
        slots.show_grid(ui, "Of 47", &all, size.x as usize, SMALL_SLOT_SIDE);
    }
    rows.starts_folded = false;

    let Some((slot, variants)) = slots.change else { return };
    context.editing.edit_map("Change the diagram", |map| {
        let diagram = &mut map.terrains[index].diagram.0;
        if variants.0.is_empty() {
            diagram.remove(&slot);
        } else {
            diagram.insert(slot, variants);
        }
    });
}

impl Slots<'_> {
    /// Shows the nine, the inner corners, and the slots for ground that is one cell thick.
    fn show_usual(&mut self, ui: &mut Ui) {
        let in_block = |x: i32, y: i32| Some(Slot::Full(Joins::in_block_of_16(ivec2(x, y))));
        let thin = [
            [in_block(0, 0), None, in_block(0, 3)],
            [in_block(0, 1), None, None],
            [in_block(0, 2), None, None],
            [in_block(1, 3), in_block(2, 3), in_block(3, 3)],
        ];
        let groups = [
            ("Edges", main_slots().map(Some).collect(), 3, SLOT_SIDE),
            ("Inner corners", corner_slots().map(Some).to_vec(), 2, SLOT_SIDE),
            ("Thin", thin.concat(), 3, SMALL_SLOT_SIDE),
        ];
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 12.0;
            for (title, slots, columns, side) in groups {
                ui.vertical(|ui| {
                    ui.small(egui::RichText::new(title).weak());
                    self.show_grid(ui, title, &slots, columns, side);
                });
            }
        });
    }

    fn show_variants(&mut self, ui: &mut Ui) {
        let Some(variants) = self.terrain.diagram.0.get(self.chosen) else { return };
        if variants.0.len() > 1
            && let Some(changed) = variant_list::show(ui, variants, self.art)
        {
            self.change = Some((*self.chosen, changed));
        }
    }

    /// Shows slots row by row, with gaps where there is none.
    fn show_grid(
        &mut self,
        ui: &mut Ui,
        title: &str,
        slots: &[Option<Slot>],
        columns: usize,
        side: f32,
    ) {
        let size = vec2(columns as f32, slots.len().div_ceil(columns) as f32) * side;
        let (whole, _) = ui.allocate_exact_size(size, Sense::hover());
        for (index, slot) in slots.iter().enumerate() {
            let corner =
                whole.min + vec2((index % columns) as f32, (index / columns) as f32) * side;
            if let Some(slot) = *slot {
                self.show_slot(ui, title, slot, Rect::from_min_size(corner, Vec2::splat(side)));
            }
        }
    }

    fn show_slot(&mut self, ui: &Ui, title: &str, slot: Slot, place: Rect) {
        let is_chosen = *self.chosen == slot;
        let response = ui.interact(place, ui.scope_id().with((title, slot)), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(
                Role::Button,
                true,
                is_chosen,
                format!("{title}: {}", name_of(slot)),
            )
        });
        let rect = place.shrink(1.0);
        let variants = self.terrain.diagram.0.get(&slot).filter(|variants| !variants.0.is_empty());
        match (variants, slot) {
            (Some(variants), _) => paint_tile(ui, rect, variants.first(), self.art),
            (None, Slot::Full(joins)) => {
                paint_joins(ui, rect, joins, to_colour(self.terrain.colour.into()));
            }
            (None, Slot::Shape(cell)) => paint_swatch(ui.painter(), rect, |sketch| {
                draw_lone_cell(cell, from_rect(rect.shrink(5.0)), 0.6, sketch);
            }),
        }
        if variants.is_some_and(|variants| variants.0.len() > 1) {
            ui.painter().circle(
                rect.right_top() + vec2(-4.0, 4.0),
                2.5,
                Color32::WHITE,
                (1.0, Color32::BLACK),
            );
        }
        if is_chosen || response.hovered() {
            let rim = if is_chosen { (2.0, colours(ui).accent) } else { (1.0, colours(ui).text) };
            ui.painter().rect_stroke(place, 3.0, rim, StrokeKind::Inside);
        }
        if response.clicked() {
            *self.chosen = slot;
        } else if response.secondary_clicked() {
            self.change = Some((slot, Variants::default()));
        }
        let advice = if variants.is_some() {
            "Right-click empties it."
        } else {
            "While it is empty, the nearest tile stands in."
        };
        response.on_hover_text(format!("{}. {advice}", name_of(slot)));
    }
}

/// Names a slot by the sides and corners at which its ground ends.
fn name_of(slot: Slot) -> String {
    let joins = match slot {
        Slot::Full(joins) => joins,
        Slot::Shape(cell) => return cell.variant().label.to_owned(),
    };
    let sides =
        [("top", IVec2::NEG_Y), ("bottom", IVec2::Y), ("left", IVec2::NEG_X), ("right", IVec2::X)];
    let open_sides: Vec<&str> =
        sides.iter().filter(|(_, step)| !joins.has(*step)).map(|(name, _)| *name).collect();
    let mut parts = Vec::new();
    if !open_sides.is_empty() {
        parts.push(format!("Edge at the {}", open_sides.join(", ")));
    }
    for (row, up_or_down) in &sides[..2] {
        for (column, across) in &sides[2..] {
            if joins.has(*up_or_down) && joins.has(*across) && !joins.has(up_or_down + across) {
                parts.push(format!("Notch at the {row} {column}"));
            }
        }
    }
    if parts.is_empty() { "Middle".to_owned() } else { parts.join(". ") }
}

/// Paints the outline that the tile of an empty slot should have.
fn paint_joins(ui: &Ui, rect: Rect, joins: Joins, colour: Color32) {
    paint_swatch(ui.painter(), rect, |_| {});
    let shares = [0.0, EDGE_SHARE, 1.0 - EDGE_SHARE, 1.0];
    let corner_of = |x: usize, y: usize| rect.lerp_inside([shares[x], shares[y]]).round();
    let mut mesh = egui::Mesh::default();
    for y in 0..3 {
        for x in 0..3 {
            if joins.has(ivec2(x as i32 - 1, y as i32 - 1)) {
                let part = Rect::from_min_max(corner_of(x, y), corner_of(x + 1, y + 1));
                mesh.add_colored_rect(part, colour.gamma_multiply(0.3));
            }
        }
    }
    ui.painter().add(mesh);
}
