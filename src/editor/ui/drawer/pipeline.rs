//! The collision pipeline of the frame on show, pass by pass.

use egui::{
    Align, Align2, FontId, Layout, Rect, Response, Role, ScrollArea, Sense, Sides, Ui, UiBuilder,
    Vec2, WidgetInfo, pos2, vec2,
};

use crate::collision::broad::BroadPhase;
use crate::document::Document;
use crate::editor::model::Editing;
use crate::editor::preview::{Preview, titles};
use crate::editor::support::settings::Settings;
use crate::editor::support::text::{counted, grouped};
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::{caption, hint, number_box, paint_highlight};
use crate::editor::tools::pick::pick_contact;
use crate::editor::tools::state::{Pick, ToolContext};
use crate::editor::ui::form::choose;
use crate::level::Level;
use crate::schema::{Choice, NodeMut, Record};
use crate::sim::Pass;

const LINE_HEIGHT: f32 = 20.0;
const COLUMN_GAP: f32 = 14.0;

pub fn show(ui: &mut Ui, context: &mut ToolContext<'_>, settings: &mut Settings) {
    let width = ui.available_width() - 2.0 * COLUMN_GAP;
    let height = ui.available_height();
    let share = |share: f32| vec2((width * share).floor(), height);
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = COLUMN_GAP;
        column(ui, share(0.39), |ui| show_passes(ui, context.preview));
        column(ui, share(0.27), |ui| {
            show_broad_phases(ui, context.preview, &mut settings.broad_phase);
            ui.add_space(4.0);
            ui.horizontal(|ui| show_quadtree_limits(ui, settings));
            ui.add_space(3.0);
            ui.horizontal(|ui| ui.checkbox(&mut settings.pauses_on_contact, "Pause on contact"));
        });
        column(ui, share(0.34), |ui| {
            show_contacts_header(ui, &mut context.editing, &context.live.level);
            show_contacts(ui, context);
        });
    });
}

/// Adds a column of exactly this size, which cuts off what does not fit.
fn column(ui: &mut Ui, size: Vec2, contents: impl FnOnce(&mut Ui)) {
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min)));
    ui.shrink_clip_rect(rect.expand(2.0));
    ui.spacing_mut().item_spacing = vec2(4.0, 1.0);
    contents(&mut ui);
}

/// A text in a line of a table.
struct Cell<'a> {
    text: &'a str,
    /// Where it is anchored, from 0 at the line's left end to 1 at its right.
    at: f32,
    anchor: Align2,
}

impl<'a> Cell<'a> {
    fn starting_at(at: f32, text: &'a str) -> Self {
        Self { text, at, anchor: Align2::LEFT_CENTER }
    }

    fn ending_at(at: f32, text: &'a str) -> Self {
        Self { text, at, anchor: Align2::RIGHT_CENTER }
    }
}

#[derive(Clone, Copy)]
enum LineKind {
    Label,
    Button { is_selected: bool },
}

fn table_line(ui: &mut Ui, kind: LineKind, cells: &[Cell<'_>]) -> Response {
    let (sense, role) = match kind {
        LineKind::Label => (Sense::hover(), Role::Label),
        LineKind::Button { .. } => (Sense::click(), Role::Button),
    };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), sense);
    let texts: Vec<&str> = cells.iter().map(|cell| cell.text).collect();
    response.widget_info(|| WidgetInfo::labeled(role, true, texts.join(" ")));
    let colour = match kind {
        LineKind::Label => colours(ui).text,
        LineKind::Button { is_selected } => paint_highlight(ui, &response, is_selected),
    };
    // Each is cut off where the one on its right begins.
    let mut free = rect;
    for cell in cells.iter().rev() {
        let at = pos2(egui::lerp(rect.shrink(4.0).x_range(), cell.at), rect.center().y);
        let text = ui.painter_at(free).text(
            at,
            cell.anchor,
            cell.text,
            FontId::proportional(12.0),
            colour,
        );
        free.set_right(text.left() - 4.0);
    }
    response
}

/// The words for one pass.
struct PassText {
    name: &'static str,
    /// What it takes in, in the plural.
    input: &'static str,
    /// What it puts out, in the plural.
    output: &'static str,
    help: &'static str,
}

fn describe(pass: Pass) -> PassText {
    match pass {
        Pass::Emit => PassText {
            name: "Emit",
            input: "emitters",
            output: "fired",
            help: "Emitters run, from the positions of the last frame.",
        },
        Pass::Move => PassText {
            name: "Move",
            input: "things",
            output: "at walls",
            help: "The player and bullets move, and are stopped by tiles.",
        },
        Pass::Broad => PassText {
            name: "Broad",
            input: "box tests",
            output: "pairs",
            help: "Boxes around each whole move pick the pairs that might meet.",
        },
        Pass::Narrow => PassText {
            name: "Narrow",
            input: "circle tests",
            output: "touches",
            help: "True shapes give the time, normal and depth of each touch, walls included.",
        },
        Pass::Respond => PassText {
            name: "Respond",
            input: "touches",
            output: "answered",
            help: "Touches are answered in order of time. An earlier one may cancel a later one.",
        },
        Pass::CleanUp => PassText {
            name: "Clean up",
            input: "bullets",
            output: "removed",
            help: "Spent bullets, and those 50 px outside the playfield, go back to the pool.",
        },
    }
}

fn show_passes(ui: &mut Ui, preview: &Preview) {
    let world = &preview.played().world;
    ui.horizontal(|ui| caption(ui, &format!("Passes of frame {}", world.frame())));
    for (pass, report) in Pass::ALL.into_iter().zip(preview.played().inspection.passes) {
        let text = describe(pass);
        let input = counted(report.input, text.input);
        let output = counted(report.output, text.output);
        let time = format!("{} µs", grouped(report.time.as_micros() as u64));
        let cells = [
            Cell::starting_at(0.0, text.name),
            Cell::starting_at(0.19, &input),
            Cell::starting_at(0.54, &output),
            Cell::ending_at(1.0, &time),
        ];
        table_line(ui, LineKind::Label, &cells).on_hover_text(text.help);
    }
    let live = grouped(world.bullet_count() as u64);
    let slots = grouped(world.options.max_bullets as u64);
    // A world that was fast-forwarded has not counted the bullets that it left out.
    let measured = preview.with_samples(|samples| {
        samples.iter().take(world.frame() as usize).map(|sample| sample.bullets).max()
    });
    let peak = grouped(u64::max(measured.unwrap_or(0).into(), world.totals.peak_bullets as u64));
    let pool = format!("{live} of {slots} in use, peak {peak}");
    table_line(
        ui,
        LineKind::Label,
        &[Cell::starting_at(0.0, "Pool"), Cell::starting_at(0.19, &pool)],
    );
}

/// Shows a bar for the work that each broad phase would do. A click chooses that one.
fn show_broad_phases(ui: &mut Ui, preview: &Preview, chosen: &mut BroadPhase) {
    ui.horizontal(|ui| caption(ui, "Pair tests by broad phase"));
    let comparison = &preview.played().inspection.comparison;
    let most_tests = comparison.iter().map(|&(_, tests)| tests).max().unwrap_or(0).max(1);
    for method in [BroadPhase::Brute, BroadPhase::Quadtree, BroadPhase::Grid, BroadPhase::Auto] {
        let measured = comparison.iter().find(|&&(compared, _)| compared == method);
        let tests = measured.map_or(0, |&(_, tests)| tests);
        let count = grouped(tests);
        let variant = method.variant();
        let cells = [Cell::starting_at(0.0, variant.label), Cell::ending_at(1.0, &count)];
        let line = table_line(ui, LineKind::Button { is_selected: *chosen == method }, &cells);

        let room = line.rect.width() - 140.0;
        let length = (room * tests as f32 / most_tests as f32).max(1.0);
        let bar =
            Rect::from_min_size(line.rect.left_center() + vec2(78.0, -4.0), vec2(length, 8.0));
        ui.painter().rect_filled(bar, 1.0, colours(ui).series[1]);
        if line.on_hover_text(format!("{} Click to run it.", variant.help)).clicked() {
            *chosen = method;
        }
    }
}

fn show_quadtree_limits(ui: &mut Ui, settings: &mut Settings) {
    let limits = &mut settings.quadtree;
    for field in limits.fields() {
        if let Some(NodeMut::Whole(number)) = limits.get_mut(field.key) {
            ui.weak(field.label);
            ui.add(number_box(field, number, false).min_size(vec2(40.0, LINE_HEIGHT)))
                .accessible_name(format!("Quadtree {}", field.key))
                .on_hover_text(format!("Quadtree: {}", field.help));
        }
    }
}

fn show_contacts_header(ui: &mut Ui, editing: &mut Editing<'_>, level: &Level) {
    let mut mode = level.map().tunnelling;
    let chooser = |ui: &mut Ui| {
        let is_changed = choose(ui, "Tunnelling mode", 90.0, &mut mode);
        ui.weak("Tunnelling");
        is_changed
    };
    let ((), is_changed) = Sides::new().show(ui, |ui| caption(ui, "Contacts"), chooser);
    if is_changed {
        editing.edit("Change tunnelling", |draft| match &mut **draft {
            Document::Pattern(pattern) => pattern.stage.tunnelling = mode,
            Document::Map(map) => map.tunnelling = mode,
            Document::Project(_) => draft.require(Err("each room has its own setting".to_owned())),
        });
    }
}

/// Lists the recent contacts, the latest first. A click picks one and goes to its frame.
fn show_contacts(ui: &mut Ui, context: &mut ToolContext<'_>) {
    let preview = &*context.preview;
    let history = preview.snapshot.contact_history.contacts.iter();
    let reports: Vec<_> = history.filter(|report| preview.filter.passes(report)).collect();
    if reports.is_empty() {
        ui.add_space(4.0);
        hint(
            ui,
            "None in the last half second. Switch on Pause on contact to stop at the next one.",
        );
    }
    let mut clicked = None;
    let list = ScrollArea::vertical().auto_shrink(false);
    list.show_rows(ui, LINE_HEIGHT, reports.len(), |ui, rows| {
        for row in rows {
            let report = *reports[reports.len() - 1 - row];
            let frame = report.frame.to_string();
            let parties = format!(
                "{}, {}",
                titles::of_party(report.a, preview),
                titles::of_party(report.b, preview)
            );
            let depth = format!("{:.2} px", report.contact.depth);
            let cells = [
                Cell::starting_at(0.0, &frame),
                Cell::starting_at(0.16, &parties),
                Cell::ending_at(0.98, &depth),
            ];
            let is_selected = context.toolbox.pick == Some(Pick::Contact(report));
            if table_line(ui, LineKind::Button { is_selected }, &cells).clicked() {
                clicked = Some(report);
            }
        }
    });
    if let Some(report) = clicked {
        pick_contact(context, report);
    }
}
