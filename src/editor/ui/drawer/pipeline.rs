//! The collision pipeline of the frame on show, stage by stage.

use egui::{Align2, FontId, Rect, Response, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};

use super::chart;
use crate::collision::broad::BroadPhase;
use crate::document::Document;
use crate::editor::support::settings::Settings;
use crate::editor::support::text::{counted, grouped};
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::{caption, hint, number_box, paint_highlight};
use crate::editor::tools::pick_contact;
use crate::editor::tools::state::{Pick, ToolContext};
use crate::editor::ui::form::choose;
use crate::schema::{Choice, NodeMut, Record};
use crate::sim::Pass;

const LINE_HEIGHT: f32 = 20.0;
const GAP: f32 = 14.0;

pub fn show(ui: &mut Ui, context: &mut ToolContext<'_>, settings: &mut Settings) {
    let width = ui.available_width() - 3.0 * GAP;
    let height = ui.available_height();
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        let mut column = |share: f32, contents: &mut dyn FnMut(&mut Ui)| {
            let (rect, _) =
                ui.allocate_exact_size(vec2((width * share).floor(), height), Sense::hover());
            let mut ui = ui.new_child(
                egui::UiBuilder::new()
                    .max_rect(rect)
                    .layout(egui::Layout::top_down(egui::Align::Min)),
            );
            ui.shrink_clip_rect(rect.expand(2.0));
            ui.spacing_mut().item_spacing = vec2(4.0, 1.0);
            contents(&mut ui);
        };
        column(0.31, &mut |ui| passes(ui, context));
        column(0.23, &mut |ui| broad_phases(ui, context, settings));
        column(0.25, &mut |ui| contacts(ui, context));
        column(0.21, &mut |ui| over_time(ui, context));
    });
}

/// A table's row: each cell is a text, where it is anchored from 0 to 1, and on which side.
fn line(ui: &mut Ui, sense: Sense, is_selected: bool, cells: &[(&str, f32, Align2)]) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), sense);
    let name = cells.iter().map(|cell| cell.0).collect::<Vec<_>>().join(" ");
    response.widget_info(|| {
        WidgetInfo::labeled(
            if sense.senses_click() { Role::Button } else { Role::Label },
            true,
            &name,
        )
    });
    let colour = if sense.senses_click() {
        paint_highlight(ui, &response, is_selected)
    } else {
        colours(ui).text
    };
    for &(text, at, anchor) in cells {
        let anchor_point = pos2(egui::lerp(rect.shrink(4.0).x_range(), at), rect.center().y);
        ui.painter().text(anchor_point, anchor, text, FontId::proportional(12.5), colour);
    }
    response
}

fn describe(stage: Pass) -> [&'static str; 4] {
    match stage {
        Pass::Emit => {
            ["Emit", "emitters", "fired", "Emitters run, from the positions of the last frame."]
        }
        Pass::Move => {
            ["Move", "things", "at walls", "The player and bullets move, and are stopped by tiles."]
        }
        Pass::Broad => [
            "Broad",
            "box tests",
            "pairs",
            "Boxes around each whole move pick the pairs that might meet.",
        ],
        Pass::Narrow => [
            "Narrow",
            "circle tests",
            "touches",
            "True shapes give the time, normal and depth of each touch, walls included.",
        ],
        Pass::Respond => [
            "Respond",
            "touches",
            "answered",
            "Touches are answered in order of time. An earlier one may cancel a later one.",
        ],
        Pass::CleanUp => [
            "Clean up",
            "bullets",
            "removed",
            "Spent bullets, and those 50 px outside the field, go back to the pool.",
        ],
    }
}

fn passes(ui: &mut Ui, context: &ToolContext<'_>) {
    let world = &context.preview.snapshot.world;
    let inspection = &context.preview.snapshot.inspection;
    ui.horizontal(|ui| caption(ui, &format!("Stages of frame {}", world.frame())));
    for (stage, report) in Pass::ALL.into_iter().zip(inspection.passes) {
        let [name, takes, gives, help] = describe(stage);
        let input = counted(report.input, takes);
        let output = counted(report.output, gives);
        let time = format!("{} µs", grouped(report.time.as_micros() as u64));
        let cells = [
            (name, 0.0, Align2::LEFT_CENTER),
            (&input, 0.19, Align2::LEFT_CENTER),
            (&output, 0.54, Align2::LEFT_CENTER),
            (&time, 1.0, Align2::RIGHT_CENTER),
        ];
        line(ui, Sense::hover(), false, &cells).on_hover_text(help);
    }
    let [live, slots, peak] =
        [world.bullet_count(), world.options.max_bullets, world.totals.peak_bullets]
            .map(|count| grouped(count as u64));
    let pool = format!("{live} of {slots} in use, peak {peak}");
    line(
        ui,
        Sense::hover(),
        false,
        &[("Pool", 0.0, Align2::LEFT_CENTER), (&pool, 0.19, Align2::LEFT_CENTER)],
    );
}

fn broad_phases(ui: &mut Ui, context: &ToolContext<'_>, settings: &mut Settings) {
    ui.horizontal(|ui| caption(ui, "Pair tests by broad phase"));
    let comparison = &context.preview.snapshot.inspection.comparison;
    let most = comparison.iter().map(|&(_, tests)| tests).max().unwrap_or(0).max(1);
    for method in [BroadPhase::Brute, BroadPhase::Quadtree, BroadPhase::Grid, BroadPhase::Auto] {
        let tests = comparison
            .iter()
            .find(|&&(compared, _)| compared == method)
            .map_or(0, |&(_, tests)| tests);
        let cells = [
            (method.variant().label, 0.0, Align2::LEFT_CENTER),
            (&grouped(tests), 1.0, Align2::RIGHT_CENTER),
        ];
        let response = line(ui, Sense::click(), settings.broad_phase == method, &cells);
        let start = response.rect.left_center() + vec2(78.0, -4.0);
        let room = response.rect.width() - 140.0;
        let bar =
            Rect::from_min_size(start, vec2((room * tests as f32 / most as f32).max(1.0), 8.0));
        ui.painter().rect_filled(bar, 1.0, colours(ui).series[1]);
        if response.on_hover_text(format!("{} Click to run it.", method.variant().help)).clicked() {
            settings.broad_phase = method;
        }
    }
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        let limits = &mut settings.quadtree;
        for field in limits.fields() {
            if let Some(NodeMut::Whole(number)) = limits.get_mut(field.key) {
                ui.weak(field.label);
                let response =
                    ui.add(number_box(field, number, false).min_size(vec2(40.0, LINE_HEIGHT)));
                response
                    .accessible_name(format!("Quadtree {}", field.key))
                    .on_hover_text(format!("Quadtree: {}", field.help));
            }
        }
    });
    ui.add_space(3.0);
    ui.horizontal(|ui| ui.checkbox(&mut settings.pauses_on_contact, "Pause on contact"));
}

fn contacts(ui: &mut Ui, context: &mut ToolContext<'_>) {
    let mut mode = context.level().map().tunnelling;
    let (_, is_changed) = egui::Sides::new().show(
        ui,
        |ui| caption(ui, "Contacts"),
        |ui| {
            let is_changed = choose(ui, "Tunnelling mode", 90.0, &mut mode);
            ui.weak("Tunnelling");
            is_changed
        },
    );
    if is_changed {
        context.editing.edit("Change tunnelling", |draft| {
            *match &mut **draft {
                Document::Pattern(pattern) => &mut pattern.stage.tunnelling,
                Document::Map(map) => &mut map.tunnelling,
            } = mode;
        });
    }
    let reports = &context.preview.snapshot.contact_history.contacts;
    let mut clicked = None;
    if reports.is_empty() {
        ui.add_space(4.0);
        hint(
            ui,
            "None in the last half second. Switch on Pause on contact to stop at the next one.",
        );
    }
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        LINE_HEIGHT,
        reports.len(),
        |ui, rows| {
            for report in rows.map(|row| &reports[reports.len() - 1 - row]) {
                let frame = report.frame.to_string();
                let parties = format!("{} and {}", report.a, report.b);
                let depth = format!("{:.2} px", report.contact.depth);
                let cells = [
                    (frame.as_str(), 0.0, Align2::LEFT_CENTER),
                    (&parties, 0.16, Align2::LEFT_CENTER),
                    (&depth, 0.98, Align2::RIGHT_CENTER),
                ];
                if line(
                    ui,
                    Sense::click(),
                    context.toolbox.pick == Some(Pick::Contact(*report)),
                    &cells,
                )
                .clicked()
                {
                    clicked = Some(*report);
                }
            }
        },
    );
    if let Some(report) = clicked {
        pick_contact(context, report);
        context.preview.pause_at(report.frame);
    }
}

fn over_time(ui: &mut Ui, context: &mut ToolContext<'_>) {
    let all = [chart::PAIR_TESTS, chart::CONTACTS, chart::TIME];
    let id = egui::Id::unique("pipeline chart");
    let mut chosen: usize = ui.data(|data| data.get_temp(id)).unwrap_or(0);
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 4.0;
        all.iter().enumerate().for_each(|(index, series)| {
            drop(ui.selectable_value(
                &mut chosen,
                index,
                egui::RichText::new(series.name).size(12.0),
            ))
        });
    });
    ui.data_mut(|data| data.insert_temp(id, chosen));
    ui.add_space(2.0);
    chart::show(ui, context.preview, &all[chosen..=chosen]);
}
