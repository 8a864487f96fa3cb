//! Inserts time into a stage, or removes it.

use egui::{Ui, vec2};

use super::buttons;
use crate::editor::model::DocumentId;
use crate::editor::support::theme::ROW_HEIGHT;
use crate::editor::support::widgets::{hint, number_box, plain_button, primary_button};
use crate::editor::workspace::{TabParts, Workspace};
use crate::math::FRAMES_PER_SECOND;
use crate::schema::Field;

const LENGTH: Field = Field::new("Length").number("s", 0.05, 600.0, 0.05);

#[derive(Debug)]
pub struct TimeDialog {
    id: DocumentId,
    clock: u32,
    seconds: f32,
    stretches: bool,
}

impl TimeDialog {
    /// Starts out with the loop, if there is one.
    pub fn at_playhead(view: &crate::editor::workspace::Tab) -> Self {
        let frames = view.preview.chosen_frames();
        let [start, end] =
            [frames.start, frames.end].map(|frame| view.preview.clock_of_frame(frame));
        Self {
            id: view.id,
            clock: start,
            seconds: (((end - start) as f32 / FRAMES_PER_SECOND as f32 * 100.0).round() / 100.0)
                .max(1.0),
            stretches: true,
        }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        let Some(TabParts { mut context, .. }) = workspace.parts_of(self.id) else {
            return false;
        };
        ui.set_width(380.0);
        ui.heading(format!(
            "Insert or remove time after {:.1} s",
            self.clock as f32 / FRAMES_PER_SECOND as f32
        ));
        hint(ui, "Later waves move with the time. Removing time also removes the waves within it.");
        ui.horizontal(|ui| {
            ui.add(number_box(&LENGTH, &mut self.seconds, true).min_size(vec2(80.0, ROW_HEIGHT)))
                .accessible_name("Seconds");
            if context.shown_map().scrolling().is_some() {
                ui.checkbox(&mut self.stretches, "Stretch or cut the map to match");
            }
        });
        let frames = (self.seconds * FRAMES_PER_SECOND as f32).round() as i32;
        let (inserts, removes, cancels) = buttons(ui, |ui| {
            (
                primary_button(ui, "Insert").clicked(),
                plain_button(ui, "Remove").clicked(),
                plain_button(ui, "Cancel").clicked(),
            )
        });
        if inserts || removes {
            let (label, frames) =
                if inserts { ("Insert time", frames) } else { ("Remove time", -frames) };
            context.editing.edit(label, |draft| {
                let Some(map) = draft.map_mut() else { return };
                let outcome = map.splice_time(self.clock, frames, self.stretches);
                draft.require(outcome);
            });
            context.editing.commit();
        }
        !(inserts || removes || cancels)
    }
}
