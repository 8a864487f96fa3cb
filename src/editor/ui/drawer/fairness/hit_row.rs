//! One row of the table of hits: a wave, a phase or the whole level.

use egui::{
    Align2, Color32, CursorIcon, FontId, Rect, Response, Role, Sense, StrokeKind, Ui, WidgetInfo,
    vec2,
};

use super::widgets::{colour_of, go_to, help_on_going};
use crate::editor::preview::{Preview, Timetable};
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::paint_highlight;
use crate::fairness::{ByDifficulty, Cause, Change, Estimate, Moment, SKILLS, Trial};
use crate::math::FRAMES_PER_SECOND;
use crate::value::DIFFICULTY_NAMES;

const TIME_WIDTH: f32 = 40.0;
/// The names take this share of the table's width, and the causes what the numbers leave.
const NAME_SHARE: f32 = 0.28;
const NUMBER_WIDTH: f32 = 41.0;
const TEXT_POINTS: f32 = 12.0;
/// A cell is as red as it gets at this many hits.
const FULL_RED_HITS: f32 = 3.0;
/// Fewer hits than this are written as 0.0. A wave with no more on any difficulty is folded away.
pub const FEW_HITS: f32 = 0.05;
const MAX_CAUSES_SHOWN: usize = 4;

/// Where the columns of a row lie.
pub struct Cells {
    pub time: Rect,
    pub name: Rect,
    pub difficulties: [Rect; DIFFICULTY_NAMES.len()],
    /// It has no width unless there is a saved version to compare with.
    pub change: Rect,
    pub causes: Rect,
}

impl Cells {
    /// Lays out a row of a table that is `width` wide without its scroll bar.
    pub fn of(row: Rect, width: f32, is_compared: bool) -> Self {
        let mut rest = row;
        let mut take = |width: f32| {
            let (cell, right) = rest.split_left_right_at_x(rest.left() + width);
            rest = right;
            cell
        };
        let time = take(TIME_WIDTH);
        let name = take(width * NAME_SHARE);
        let difficulties = DIFFICULTY_NAMES.map(|_| take(NUMBER_WIDTH));
        let change = take(if is_compared { NUMBER_WIDTH } else { 0.0 });
        Self { time, name, difficulties, change, causes: rest.with_min_x(rest.left() + 6.0) }
    }
}

/// What one row says.
pub struct Row {
    name: String,
    start: Option<Moment>,
    /// Its hardest moment, or else its start.
    destination: Option<Moment>,
    hits: Estimate,
    by_difficulty: ByDifficulty,
    saved_hits: Option<Estimate>,
    causes: Vec<(Cause, f32)>,
    /// The share of the runs whose lives ran out here.
    lost_share: f32,
}

impl Row {
    pub fn of_whole_level(trial: &Trial, saved: Option<&Trial>) -> Self {
        let hardest = trial.chosen().hardest();
        let hits = trial.chosen().hits;
        Self {
            name: "In all".to_owned(),
            start: None,
            destination: Some(hardest.map(|peak| peak.middle.moment).unwrap_or_default()),
            hits,
            by_difficulty: trial.by_difficulty(None),
            saved_hits: saved.map(|saved| saved.chosen().hits),
            causes: Vec::new(),
            lost_share: 0.0,
        }
    }

    pub fn of_section(trial: &Trial, index: usize, saved: Option<&Trial>) -> Self {
        let section = &trial.sections.all[index];
        let runs = trial.chosen().runs();
        let tally = trial.chosen().sections[index].clone();
        let start = tally.encounter.map(|encounter| encounter.start);
        Self {
            name: section.name.clone(),
            start,
            destination: tally.hardest.map(|peak| peak.middle.moment).or(start),
            hits: tally.hits,
            by_difficulty: trial.by_difficulty(Some(index)),
            saved_hits: saved.and_then(|saved| saved.hits_in_counterpart(section)),
            causes: tally.causes(),
            lost_share: tally.runs_lost as f32 / runs.max(1) as f32,
        }
    }

    /// Returns its first cause, if that is clicked.
    pub fn show(
        &self,
        ui: &Ui,
        response: Response,
        cells: &Cells,
        trial: &Trial,
        timetable: &Timetable,
        preview: &mut Preview,
    ) -> Option<Cause> {
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, self.summary()));
        let colour = paint_highlight(ui, &response, false);
        if let Some(frame) = self.start.and_then(|start| timetable.frame_of(start)) {
            let time = format!("{} s", frame / FRAMES_PER_SECOND);
            let cell = cells.time.with_max_x(cells.time.right() - 8.0);
            paint_text(ui, cell, Align2::RIGHT_CENTER, &time, colours(ui).weak_text);
        }
        paint_text(ui, cells.name, Align2::LEFT_CENTER, &self.name, colour);
        self.paint_numbers(ui, cells);
        let mut clicked_cause = None;
        if let Some(&(cause, _)) = self.causes.first()
            && self.show_causes(ui, &response, cells.causes, trial).clicked()
        {
            clicked_cause = Some(cause);
        }
        if let Some(moment) = self.destination
            && (response.clicked() || clicked_cause.is_some())
        {
            go_to(moment, trial, timetable, preview);
        }
        response.on_hover_ui(|ui| self.explain(ui, trial, timetable));
        clicked_cause
    }

    /// What a screen reader says of it.
    fn summary(&self) -> String {
        let hits = self.hits.mean().map_or("not met".to_owned(), |hits| format!("{hits:.1} hits"));
        let mut summary = format!("{}: {hits}", self.name);
        if let Some(warning) = inversion_warning(&self.by_difficulty) {
            summary = format!("{summary}. {warning}");
        }
        summary
    }

    fn paint_numbers(&self, ui: &Ui, cells: &Cells) {
        let colours = colours(ui);
        let too_hard = self.by_difficulty.inversion().map(|[lower, _]| lower);
        for (difficulty, &cell) in cells.difficulties.iter().enumerate() {
            let Some(hits) = self.by_difficulty.0[difficulty].mean() else {
                paint_text(ui, cell, Align2::CENTER_CENTER, "–", colours.weak_text);
                continue;
            };
            let patch = cell.shrink2(vec2(1.0, 0.0));
            let redness = 0.55 * (hits / FULL_RED_HITS).min(1.0).sqrt();
            ui.painter().rect_filled(patch, 2.0, colours.error.gamma_multiply(redness));
            let mut text = format!("{hits:.1}");
            if too_hard == Some(difficulty) {
                ui.painter().rect_stroke(patch, 2.0, (1.5, colours.accent), StrokeKind::Inside);
                text.push_str(" !");
            }
            let colour = if hits < FEW_HITS { colours.weak_text } else { colours.strong_text };
            paint_text(ui, cell, Align2::CENTER_CENTER, &text, colour);
        }
        if let Some(saved) = &self.saved_hits
            && let Some(before) = saved.mean()
            && let Some(now) = self.hits.mean()
            && (now - before).abs() >= FEW_HITS
        {
            let colour = colour_of(Change::between(saved, &self.hits), ui);
            let text = format!("{:+.1}", now - before);
            paint_text(ui, cells.change, Align2::CENTER_CENTER, &text, colour);
        }
    }

    /// Shows the causes as a link to the first.
    fn show_causes(&self, ui: &Ui, row: &Response, cell: Rect, trial: &Trial) -> Response {
        let causes = self.causes.iter().take(MAX_CAUSES_SHOWN);
        let names: Vec<String> = causes.map(|(cause, _)| cause.name(&trial.level)).collect();
        let link = ui.interact(cell, row.id.with("causes"), Sense::click());
        link.widget_info(|| WidgetInfo::labeled(Role::Link, true, format!("Hit by {}", names[0])));
        let colour = if link.hovered() { colours(ui).accent } else { colours(ui).text };
        paint_text(ui, cell, Align2::LEFT_CENTER, &names.join(", "), colour);
        link.on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_text(format!("{}\nClick to edit the first.", self.shares_of_causes(trial)))
    }

    fn shares_of_causes(&self, trial: &Trial) -> String {
        let describe = |&(cause, share): &(Cause, f32)| {
            format!("{} {:.0}%", cause.name(&trial.level), share * 100.0)
        };
        let shares: Vec<String> = self.causes.iter().take(MAX_CAUSES_SHOWN).map(describe).collect();
        format!("Hit by {}.", shares.join(", "))
    }

    fn explain(&self, ui: &mut Ui, trial: &Trial, timetable: &Timetable) {
        ui.strong(&self.name);
        let Some(destination) = self.destination else {
            ui.label("No pilot has met it on this difficulty, or been hit by it.");
            return;
        };
        let of_pilot = |skill: usize| {
            Some(format!("{} {:.1}", SKILLS[skill].name, self.hits.of_skill(skill)?))
        };
        let pilots: Vec<String> = (0..SKILLS.len()).filter_map(of_pilot).collect();
        ui.label(format!("Hits in a run: {}.", pilots.join(", ")));
        if !self.causes.is_empty() {
            ui.label(self.shares_of_causes(trial));
        }
        if self.lost_share > 0.0 {
            ui.label(format!(
                "The lives run out here in {:.0}% of the runs.",
                self.lost_share * 100.0
            ));
        }
        if let Some(before) = self.saved_hits.and_then(|saved| saved.mean()) {
            ui.label(format!(
                "The saved version has {before:.1} hits. A grey change may be chance."
            ));
        }
        if let Some(warning) = inversion_warning(&self.by_difficulty) {
            ui.colored_label(colours(ui).accent, warning);
        }
        ui.weak(help_on_going(destination, timetable));
    }
}

/// Says which difficulty is harder than a higher one, if any is.
pub fn inversion_warning(by_difficulty: &ByDifficulty) -> Option<String> {
    let [lower, higher] = by_difficulty.inversion()?.map(|difficulty| DIFFICULTY_NAMES[difficulty]);
    Some(format!("Harder on {lower} than on {higher}"))
}

/// Paints a line of text, which ends in dots where the cell is too narrow.
pub fn paint_text(ui: &Ui, cell: Rect, align: Align2, text: &str, colour: Color32) {
    let font = FontId::proportional(TEXT_POINTS);
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font, colour);
    job.wrap = egui::text::TextWrapping::truncate_at_width(cell.width().max(0.0));
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(align.align_size_within_rect(galley.size(), cell).min, galley, colour);
}
