//! The rows of what happens as a level plays: hits, an enemy's steps and signals.
//!
//! They show what the survey has met. A click on a mark goes to its frame.

use std::ops::Range;

use egui::{Color32, CursorIcon, Rect, Response, Role, Sense, Shape, Ui, Vec2, WidgetInfo, vec2};

use super::lane::{Lane, NamedRow};
use super::scale::Scale;
use crate::editor::model::Item;
use crate::editor::preview::{Preview, Sample};
use crate::editor::support::text::seconds;
use crate::editor::support::theme::colours;
use crate::editor::tools::pick::pick_hit;
use crate::editor::tools::state::ToolContext;
use crate::level::Level;
use crate::pattern::Op;

pub const HEIGHT: f32 = 14.0;
/// A mark that would be nearer than this to the one before is left out, until the view is zoomed in.
const MARK_WIDTH: f32 = 8.0;
const TRIANGLE: [Vec2; 3] = [vec2(-4.0, -4.5), vec2(4.0, -4.5), vec2(0.0, 4.5)];
const DIAMOND: [Vec2; 4] = [vec2(0.0, -4.5), vec2(3.5, 0.0), vec2(0.0, 4.5), vec2(-3.5, 0.0)];

/// A row of instructions that were run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepRow {
    /// What the enemy itself does.
    Enemy,
    Signals,
}

/// Returns the frames on show for which `describe` has something to say, as far as their marks have room.
fn marks<T>(
    preview: &Preview,
    scale: Scale,
    describe: impl Fn(&Sample) -> Option<T>,
) -> Vec<(u32, T)> {
    let mut marks = Vec::new();
    let mut free_x = f32::MIN;
    preview.with_samples(|samples| {
        // The first sample is that of frame 1.
        let first_frame = (scale.frames.min.ceil() as u32).max(1);
        let shown = samples.iter().skip(first_frame as usize - 1);
        for (frame, sample) in (first_frame..=scale.frames.max as u32).zip(shown) {
            let x = scale.x_of(frame as f32);
            if x >= free_x
                && let Some(description) = describe(sample)
            {
                marks.push((frame, description));
                free_x = x + MARK_WIDTH;
            }
        }
    });
    marks
}

pub fn clickable(ui: &Ui, rect: Rect, name: &str) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(name), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// Shows a small mark, which is named by what happens and its frame.
fn show_mark(
    ui: &Ui,
    lane: Lane,
    frame: u32,
    what: &str,
    outline: &[Vec2],
    colour: Color32,
) -> Response {
    let centre = lane.point_at(lane.scale.x_of(frame as f32));
    let rect = Rect::from_center_size(centre, vec2(MARK_WIDTH, lane.rect.height()));
    let response = clickable(ui, rect, &format!("{what} on frame {frame}"));
    let fill = if response.hovered() { colours(ui).strong_text } else { colour };
    let corners = outline.iter().map(|&corner| centre + corner).collect();
    ui.painter().add(Shape::convex_polygon(corners, fill, egui::Stroke::NONE));
    response
}

pub fn plain_row(ui: &mut Ui, name: &str, height: f32, scale: Scale) -> (Response, Lane) {
    NamedRow { name, kind: "Row", height, indent: 0.0, is_selected: false }.show(ui, scale)
}

/// Shows the frames on which the player is hit. A click on one shows why.
pub fn show_hits(ui: &mut Ui, context: &mut ToolContext<'_>, scale: Scale) {
    let (row, lane) = plain_row(ui, "Player hit", HEIGHT, scale);
    row.on_hover_text("A red mark is a hit of the player. Click one to see what hit them.");
    for (frame, ()) in marks(context.preview, scale, |sample| sample.has_hit_player.then_some(())) {
        let mark = show_mark(ui, lane, frame, "Hit", &TRIANGLE, colours(ui).error);
        if mark.on_hover_text(format!("Hit at {}. Click to see by what.", seconds(frame))).clicked()
        {
            pick_hit(context, frame);
        }
    }
}

impl StepRow {
    /// Lists the rows that a pattern has a use for.
    pub fn of_pattern(level: &Level, pattern: usize) -> Vec<Self> {
        let compiled = &level.program().patterns[pattern];
        let mut rows = Vec::new();
        if compiled.steps.is_some() {
            rows.push(Self::Enemy);
        }
        if has_signals(level, compiled.ops.clone()) {
            rows.push(Self::Signals);
        }
        rows
    }

    /// Returns what an instruction is called, if it belongs in this row.
    fn describe(self, op: &Op) -> Option<String> {
        match (self, op) {
            (Self::Signals, Op::Signal { tag, is_event: false, .. }) => {
                Some(format!("Signal to {tag}"))
            }
            (Self::Signals, _) | (Self::Enemy, Op::Signal { .. }) => None,
            (Self::Enemy, _) => op.action_name().map(str::to_owned),
        }
    }

    /// Shows the row, for the instructions at these addresses.
    pub fn show(
        self,
        ui: &mut Ui,
        context: &mut ToolContext<'_>,
        scale: Scale,
        addresses: Range<usize>,
        height: f32,
    ) {
        let name = if self == Self::Enemy { "Enemy's steps" } else { "Signals" };
        let (row, lane) = plain_row(ui, name, height, scale);
        if row.clicked()
            && let Some(slot) = context.editing.selected().pattern_slot()
        {
            context.editing.select(Item::Pattern(slot));
        }
        let ops = &context.live.level.program().ops;
        let describe = |sample: &Sample| {
            let own = sample
                .steps
                .iter()
                .map(|&address| address as usize)
                .filter(|address| addresses.contains(address));
            let names: Vec<String> =
                own.filter_map(|address| self.describe(&ops[address])).collect();
            (!names.is_empty()).then(|| names.join(", "))
        };
        let colour = if self == Self::Enemy { colours(ui).text } else { colours(ui).series[2] };
        for (frame, what) in marks(context.preview, scale, describe) {
            let mark = show_mark(ui, lane, frame, &what, &DIAMOND, colour);
            if mark.on_hover_text(format!("{what}, at {}", seconds(frame))).clicked() {
                context.preview.pause_at(frame);
            }
        }
    }
}

/// Whether any of the instructions at these addresses is a step that sends a signal.
pub fn has_signals(level: &Level, addresses: Range<usize>) -> bool {
    level.program().ops[addresses].iter().any(|op| matches!(op, Op::Signal { is_event: false, .. }))
}
