//! Inserts time into a stage, or removes it.

use egui::{Ui, vec2};

use super::buttons;
use crate::editor::model::{DocumentId, Editing};
use crate::editor::support::theme::ROW_HEIGHT;
use crate::editor::support::widgets::{hint, number_box, plain_button, primary_button};
use crate::editor::workspace::{Tab, TabParts, Workspace};
use crate::math::FRAMES_PER_SECOND;
use crate::schema::Field;

const LENGTH: Field = Field::new("Length").number("s", 0.05, 600.0, 0.05);

#[derive(Debug)]
pub struct TimeDialog {
    id: DocumentId,
    /// The frame of the stage's clock after which time is inserted or removed.
    clock: u32,
    seconds: f32,
    /// Whether a scrolling map gains or loses cells to match.
    resizes_map: bool,
}

/// The dialog's buttons.
#[derive(Clone, Copy)]
enum Answer {
    Insert,
    Remove,
    Cancel,
}

impl TimeDialog {
    /// Starts out with the loop, if there is one, and with at least a second.
    pub fn at_playhead(tab: &Tab) -> Self {
        let frames = tab.preview.clip_frames();
        let start = tab.preview.clock_of_frame(frames.start);
        let end = tab.preview.clock_of_frame(frames.end);
        let seconds = (to_seconds(end - start) * 100.0).round() / 100.0;
        Self { id: tab.id, clock: start, seconds: seconds.max(1.0), resizes_map: true }
    }

    /// Shows the dialog, and returns whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        let Some(TabParts { mut context, .. }) = workspace.parts_of(self.id) else {
            return false;
        };
        ui.set_width(380.0);
        ui.heading(format!("Insert or remove time after {:.1} s", to_seconds(self.clock)));
        hint(ui, "Later waves move with the time. Removing time also removes the waves within it.");
        ui.horizontal(|ui| {
            ui.add(number_box(&LENGTH, &mut self.seconds, true).min_size(vec2(80.0, ROW_HEIGHT)))
                .accessible_name("Seconds");
            if context.shown_map().scrolling().is_some() {
                ui.checkbox(&mut self.resizes_map, "Stretch or cut the map to match");
            }
        });
        let Some(answer) = buttons(ui, show_answers) else { return true };
        let frames = (self.seconds * FRAMES_PER_SECOND as f32).round() as i32;
        match answer {
            Answer::Insert => self.splice(&mut context.editing, "Insert time", frames),
            Answer::Remove => self.splice(&mut context.editing, "Remove time", -frames),
            Answer::Cancel => {}
        }
        false
    }

    /// Inserts this many frames as one undo step. A negative number removes them.
    fn splice(&self, editing: &mut Editing<'_>, label: &str, frames: i32) {
        editing.edit(label, |draft| {
            let Some(map) = draft.map_mut() else { return };
            let outcome = map.splice_time(self.clock, frames, self.resizes_map);
            draft.require(outcome);
        });
        editing.commit();
    }
}

fn to_seconds(frames: u32) -> f32 {
    frames as f32 / FRAMES_PER_SECOND as f32
}

fn show_answers(ui: &mut Ui) -> Option<Answer> {
    let mut answer = None;
    if primary_button(ui, "Insert").clicked() {
        answer = Some(Answer::Insert);
    }
    if plain_button(ui, "Remove").clicked() {
        answer = Some(Answer::Remove);
    }
    if plain_button(ui, "Cancel").clicked() {
        answer = Some(Answer::Cancel);
    }
    answer
}
