//! The table of the hits to expect in each wave and phase, on each difficulty.

use egui::{
    Align2, Color32, FontId, Id, Rect, Response, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2,
};

use super::hit_row::{Cells, FEW_HITS, Row, paint_text};
use crate::editor::preview::{Preview, Timetable};
use crate::editor::support::text::counted;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::paint_highlight;
use crate::fairness::{Cause, SectionKind, Trial};
use crate::value::{DIFFICULTY_NAMES, difficulty_of};

const ROW_HEIGHT: f32 = 17.0;
const HEADING_POINTS: f32 = 11.0;

/// One line of the table.
#[derive(Clone, Copy)]
enum Line {
    WholeLevel,
    Section(usize),
    Fold,
}

/// Shows the headings of the columns in `row`, whose left end has room for something else.
pub fn show_headings(ui: &Ui, row: Rect, trial: &Trial, is_compared: bool) {
    let cells = Cells::of(row, row.width(), is_compared);
    let colours = colours(ui);
    let paint = |cell: Rect, align: Align2, text: &str, colour: Color32| {
        let font = FontId::proportional(HEADING_POINTS);
        ui.painter().text(align.pos_in_rect(&cell), align, text, font, colour);
    };
    for (difficulty, cell) in cells.difficulties.into_iter().enumerate() {
        let is_chosen = difficulty == difficulty_of(trial.options.rank);
        let colour = if is_chosen { colours.accent } else { colours.weak_text };
        paint(cell, Align2::CENTER_CENTER, DIFFICULTY_NAMES[difficulty], colour);
    }
    if is_compared {
        paint(cells.change, Align2::CENTER_CENTER, "Edits", colours.weak_text);
    }
    paint(cells.causes, Align2::LEFT_CENTER, "Hit by", colours.weak_text);
}

/// Shows a row for the whole level if that has several sections, and one for each section. They scroll.
/// Returns any cause that is clicked.
pub fn show_rows(
    ui: &mut Ui,
    trial: &Trial,
    saved: Option<&Trial>,
    timetable: &Timetable,
    preview: &mut Preview,
) -> Option<Cause> {
    let id = Id::unique("fairness shows quiet waves");
    let shows_quiet = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let all = trial.sections_of_interest();
    let (quiet, eventful): (Vec<usize>, Vec<usize>) =
        all.clone().partition(|&section| is_quiet(trial, section, saved));
    let mut lines = Vec::new();
    if all.len() > 1 {
        lines.push(Line::WholeLevel);
    }
    lines.extend(if shows_quiet { all.collect() } else { eventful }.into_iter().map(Line::Section));
    if !quiet.is_empty() {
        lines.push(Line::Fold);
    }

    let width = ui.available_width();
    let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    let mut clicked_cause = None;
    list.show_rows(ui, ROW_HEIGHT, lines.len(), |ui, shown| {
        for &line in &lines[shown] {
            let (rect, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
            let cells = Cells::of(rect, width, saved.is_some());
            let row = match line {
                Line::WholeLevel => Row::of_whole_level(trial, saved),
                Line::Section(section) => Row::of_section(trial, section, saved),
                Line::Fold => {
                    show_fold(ui, &response, &cells, quiet.len(), shows_quiet);
                    if response.clicked() {
                        ui.data_mut(|data| data.insert_temp(id, !shows_quiet));
                    }
                    continue;
                }
            };
            clicked_cause =
                row.show(ui, response, &cells, trial, timetable, preview).or(clicked_cause);
        }
    });
    clicked_cause
}

/// Whether a section is no phase, and has next to no hits on any difficulty or in the saved version.
fn is_quiet(trial: &Trial, index: usize, saved: Option<&Trial>) -> bool {
    let section = &trial.sections.all[index];
    let saved_hits = saved.and_then(|saved| saved.hits_in_counterpart(section));
    let mut estimates = trial.by_difficulty(Some(index)).0.into_iter().chain(saved_hits);
    matches!(section.kind, SectionKind::Wave | SectionKind::Terrain)
        && estimates.all(|hits| hits.mean().is_none_or(|hits| hits < FEW_HITS))
}

/// Shows the line that folds the quiet waves in and out.
fn show_fold(ui: &Ui, response: &Response, cells: &Cells, count: usize, is_unfolded: bool) {
    let verb = if is_unfolded { "Hide" } else { "Show" };
    let text = format!("{verb} {} with hardly a hit", counted(count as u64, "rows"));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &text));
    paint_highlight(ui, response, false);
    paint_text(
        ui,
        cells.name.union(cells.causes),
        Align2::LEFT_CENTER,
        &text,
        colours(ui).weak_text,
    );
}
