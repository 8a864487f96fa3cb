//! Writes a GIF in the background, with its progress.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::thread::JoinHandle;

use egui::{ProgressBar, Ui};

use super::buttons;
use crate::draw::{Art, Film, FrameSnapshot, Overlays, View};
use crate::editor::app::Editor;
use crate::editor::preview::Request;
use crate::editor::theme::colours;
use crate::editor::widgets::{hint, plain_button};
use crate::file::{Error, write_safely};
use crate::sim::World;

const MAX_SIDE_PX: f32 = 800.0;

pub struct Filming {
    path: PathBuf,
    frames: Range<u32>,
    /// The thread gives up once it holds the only reference.
    frame_reached: Arc<AtomicU32>,
    thread: Option<JoinHandle<Result<(), Error>>>,
}

impl Filming {
    pub fn start(run: Request, frames: Range<u32>, path: &Path) -> Self {
        let frames = frames.start..frames.end.min(frames.start + Film::MAX_FRAMES);
        let frame_reached = Arc::new(AtomicU32::new(0));
        let shot = frames.clone();
        let progress = frame_reached.clone();
        let target = path.to_owned();
        let thread = std::thread::spawn(move || match film(&run, shot, &progress) {
            Ok(bytes) => bytes.map_or(Ok(()), |bytes| write_safely(&target, &bytes)),
            Err(error) => Err(Error::io(&target, "draw it", &error)),
        });
        Self { path: path.to_owned(), frames, frame_reached, thread: Some(thread) }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        if let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) {
            match thread.join() {
                Ok(Ok(())) => editor.notice = Some(format!("Exported {}", self.path.display())),
                Ok(Err(error)) => editor.report("The GIF was not written", &error),
                Err(_) => editor.notice = Some("The GIF could not be drawn.".to_owned()),
            }
            return false;
        }
        ui.set_width(380.0);
        ui.heading("Drawing the GIF");
        hint(
            ui,
            &format!(
                "Frames {} to {}. Set a loop on the timeline to choose others.",
                self.frames.start, self.frames.end
            ),
        );
        let done = self.frame_reached.load(Relaxed).saturating_sub(self.frames.start) as f32
            / self.frames.len() as f32;
        ui.add(ProgressBar::new(done).desired_height(8.0).fill(colours(ui).accent))
            .accessible_name("Progress");
        ui.request_repaint_after_secs(0.1);
        !buttons(ui, |ui| plain_button(ui, "Cancel").clicked())
    }
}

/// `None` if it was cancelled.
fn film(
    run: &Request,
    frames: Range<u32>,
    progress: &Arc<AtomicU32>,
) -> std::io::Result<Option<Vec<u8>>> {
    let mut snapshot = FrameSnapshot::at_rest(World::with_options(&run.level, run.options));
    let art = Art::of_scene(&run.level.0);
    let screen = snapshot.world.stage().camera;
    let view = View::of_image(screen, (MAX_SIDE_PX / screen.size().max_element()).min(1.0));
    let mut film = Film::new(view.viewport.size(), Overlays::default())?;
    for frame in 0..frames.end {
        if Arc::strong_count(progress) == 1 {
            return Ok(None);
        }
        snapshot.world.step(run.input(frame));
        if frames.contains(&frame) {
            film.add(
                &snapshot,
                &art,
                View { centre: snapshot.world.stage().camera.centre(), ..view },
            )?;
        }
        progress.store(frame, Relaxed);
    }
    film.finish().map(Some)
}
