//! What a rule asks of the cells around its own, as a grid to click, and the tiles that it gives.

use egui::{
    Color32, ComboBox, Rect, Response, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::variant_list;
use crate::editor::model::edits::rules::{rule_mut, set_condition};
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::{hint, paint_icon, text_button};
use crate::editor::tools::state::ToolContext;
use crate::editor::ui::common::paint_block;
use crate::editor::ui::form::Rows;
use crate::editor::ui::render::{paint_swatch, to_colour};
use crate::map::{Condition, Map, Rule};
use crate::math::{IVec2, ivec2};
use crate::scene::Art;

const MAX_CELL_SIDE: f32 = 32.0;
const MAX_GRID_SIDE: f32 = 272.0;
const STAMP_SIDE: f32 = 96.0;
const ANY_TERRAIN: &str = "any terrain";
/// The colour of a condition that is about any terrain.
const ANY_COLOUR: Color32 = Color32::from_gray(190);

/// How the rule editor is set up. It is not part of any rule.
#[derive(Default)]
pub struct RuleEditor {
    /// How many cells the grid shows around the middle one, if the rule asks about no further ones.
    reach: i32,
    /// The terrain that a click asks for. `None` is any.
    terrain: Option<String>,
}

impl RuleEditor {
    /// Shows the sections for the rule with this index, on the layer with that.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rows: &mut Rows,
        map: &Map,
        [layer, index]: [usize; 2],
        context: &mut ToolContext<'_>,
    ) {
        let old = &map.layers[layer].rules()[index];
        let mut rule = old.clone();
        self.terrain.take_if(|name| map.terrain_called(name).is_none());
        rows.section(ui, "Where");
        if rows.is_unfolded() {
            let reach = ui.horizontal(|ui| self.show_options(ui, map, old)).inner;
            self.show_grid(ui, map, reach, &mut rule);
            hint(ui, "Click a cell: it must be that terrain. Again: it must not. Again: either.");
        }
        rows.section(ui, "Gives");
        if rows.is_unfolded() {
            show_tiles(ui, &mut rule, &context.live.art);
        }
        if rule != *old {
            context.editing.edit_map("Change a rule", |map| {
                if let Some(held) = rule_mut(map, layer, index) {
                    *held = rule;
                }
            });
        }
    }

    /// Returns how many cells to show around the middle one.
    fn show_options(&mut self, ui: &mut Ui, map: &Map, rule: &Rule) -> i32 {
        let needed =
            rule.conditions.iter().map(|each| each.step().abs().max_element()).fold(1, i32::max);
        ui.spacing_mut().item_spacing.x = 2.0;
        for reach in 1..=3 {
            let text = format!("{0}×{0}", 2 * reach + 1);
            let is_shown = reach == self.reach.max(needed);
            let button = ui.add_enabled_ui(reach >= needed, |ui| {
                text_button(ui, &text, &text, is_shown, 36.0)
            });
            if button.inner.clicked() {
                self.reach = reach;
            }
        }
        let list = ComboBox::from_id_salt("asked terrain").width(ui.available_width()).truncate();
        let shown =
            list.selected_text(self.terrain.as_deref().unwrap_or(ANY_TERRAIN)).show_ui(ui, |ui| {
                ui.selectable_value(&mut self.terrain, None, ANY_TERRAIN);
                for terrain in &map.terrains {
                    ui.selectable_value(
                        &mut self.terrain,
                        Some(terrain.name.clone()),
                        &terrain.name,
                    );
                }
            });
        shown
            .response
            .accessible_name("Terrain to ask for")
            .on_hover_text("What a click on the grid asks for.");
        self.reach.max(needed)
    }

    fn show_grid(&self, ui: &mut Ui, map: &Map, reach: i32, rule: &mut Rule) {
        let count = (2 * reach + 1) as f32;
        let side = (MAX_GRID_SIDE / count).floor().min(MAX_CELL_SIDE);
        let (whole, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), side * count), Sense::hover());
        for y in -reach..=reach {
            for x in -reach..=reach {
                let step = ivec2(x, y);
                let centre = whole.center() + vec2(x as f32, y as f32) * side;
                let old = rule.conditions.iter().find(|each| each.step() == step);
                let response = show_cell(
                    ui,
                    Rect::from_center_size(centre, Vec2::splat(side)),
                    step,
                    old,
                    map,
                );
                let is = match old {
                    _ if response.secondary_clicked() => None,
                    _ if !response.clicked() => continue,
                    Some(old) if old.terrain == self.terrain => old.is.then_some(false),
                    _ => Some(true),
                };
                set_condition(rule, step, is.map(|is| (is, self.terrain.clone())));
            }
        }
    }
}

fn show_cell(
    ui: &Ui,
    place: Rect,
    step: IVec2,
    condition: Option<&Condition>,
    map: &Map,
) -> Response {
    let response = ui.interact(place, ui.scope_id().with(step.to_array()), Sense::click());
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Button, true, format!("Cell {},{}", step.x, step.y))
    });
    let rect = place.shrink(1.0);
    paint_swatch(ui.painter(), rect, |_| {});
    let mut text = "Anything may be here.".to_owned();
    if let Some(Condition { is, terrain, .. }) = condition {
        let named = map.terrains.iter().find(|own| Some(&own.name) == terrain.as_ref());
        let colour = named.map_or(ANY_COLOUR, |own| to_colour(own.colour.into()));
        if *is {
            ui.painter().rect_filled(rect.shrink(2.0), 2.0, colour);
        } else {
            paint_icon(ui, rect, Icon::X, rect.width() * 0.8, colour);
        }
        let verb = if *is { "must" } else { "must not" };
        text = format!("This {verb} be {}.", terrain.as_deref().unwrap_or(ANY_TERRAIN));
    }
    if step == IVec2::ZERO {
        ui.painter().rect_stroke(place, 3.0, (2.0, colours(ui).accent), StrokeKind::Inside);
        text.insert_str(0, "The cell that gets the tile. ");
    } else {
        let rim = if response.hovered() { colours(ui).text } else { colours(ui).border };
        ui.painter().rect_stroke(rect, 3.0, (1.0, rim), StrokeKind::Inside);
    }
    response.on_hover_text(text)
}

fn show_tiles(ui: &mut Ui, rule: &mut Rule, art: &Art) {
    if rule.stamp.occupied().next().is_some() {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(STAMP_SIDE), Sense::hover());
        paint_block(ui, rect, &rule.stamp, art);
    } else if rule.tiles.0.is_empty() {
        hint(ui, "Click a tile on the sheet, or drag over several for a stamp.");
    }
    if let Some(changed) = variant_list::show(ui, &rule.tiles, art) {
        rule.tiles = changed;
    }
    if !rule.kept.is_empty() {
        hint(ui, "Its imported tiles are kept as they were. Chance decides only for new ground.");
        if ui.button("Let chance decide everywhere").clicked() {
            rule.kept.clear();
        }
    }
}
