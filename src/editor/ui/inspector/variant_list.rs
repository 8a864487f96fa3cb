//! The tiles of which a slot or a rule picks one, with their weights.

use egui::{Sense, Ui, Vec2, vec2};
use lucide_icons::Icon;

use crate::editor::support::theme::ROW_HEIGHT;
use crate::editor::support::widgets::{icon_button, number_box};
use crate::editor::ui::common::paint_tile;
use crate::map::Variants;
use crate::scene::Art;
use crate::schema::Field;

const WEIGHT: Field = Field::new("Weight").count(1, Variants::MAX_WEIGHT);
const ITEM_SIZE: Vec2 = vec2(88.0, 26.0);

/// Returns the variants as the designer has changed them, if they have.
pub fn show(ui: &mut Ui, old: &Variants, art: &Art) -> Option<Variants> {
    let mut variants = old.clone();
    let mut removed = None;
    let per_row = ((ui.available_width() / ITEM_SIZE.x) as usize).max(1);
    for (row, in_row) in variants.0.chunks_mut(per_row).enumerate() {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (column, variant) in in_row.iter_mut().enumerate() {
                let index = row * per_row + column;
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(ITEM_SIZE.y), Sense::hover());
                paint_tile(ui, rect, variant.tile, art);
                if old.0.len() > 1 {
                    let weight = number_box(&WEIGHT, &mut variant.weight, false).prefix("×");
                    ui.add(weight.min_size(vec2(36.0, ROW_HEIGHT)))
                        .accessible_name(format!("Weight of variant {}", index + 1))
                        .on_hover_text("How often it is picked, against the others.");
                }
                let name = format!("Remove variant {}", index + 1);
                if icon_button(ui, Icon::X, &name, false, 18.0).on_hover_text("Remove").clicked() {
                    removed = Some(index);
                }
            }
        });
    }
    if let Some(index) = removed {
        variants.0.remove(index);
    }
    (variants != *old).then_some(variants)
}
