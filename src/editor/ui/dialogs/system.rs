//! The system's own file dialog, awaited by a job so that the window keeps drawing.

use std::path::PathBuf;
use std::pin::Pin;
use std::time::{Duration, Instant};

use egui::Ui;
use winit::window::Window;

use super::{Dialog, PathDialog, buttons};
use crate::editor::support::job::{Job, Waker};
use crate::editor::support::widgets::{hint, plain_button};
use crate::editor::workspace::Workspace;
use crate::editor::workspace::answers::use_path;
use crate::editor::workspace::paths::PathRequest;

/// On a Linux desktop with neither a portal nor zenity, rfd answers as if cancelled, but sooner than
/// this. Our own dialog then stands in, for that one request. Other systems always have a dialog.
const QUICKEST_CANCEL: Duration = if cfg!(any(windows, target_os = "macos")) {
    Duration::ZERO
} else {
    Duration::from_millis(250)
};

/// How the system's dialog ended.
enum Outcome {
    Chosen(PathBuf),
    Cancelled,
    Unavailable,
}

pub struct SystemDialog {
    request: PathRequest,
    outcome: Job<Outcome>,
}

impl SystemDialog {
    pub fn open(request: PathRequest, parent: &Window, waker: &Waker) -> Self {
        let known = request.purpose.extensions();
        let both_cases: Vec<String> = known
            .iter()
            .flat_map(|&extension| [extension.to_owned(), extension.to_uppercase()])
            .collect();
        let mut dialog = rfd::AsyncFileDialog::new()
            .set_parent(parent)
            .set_title(request.purpose.title_and_verb().0)
            .set_directory(&request.folder);
        if !known.is_empty() {
            dialog = dialog.add_filter(known.join(", ").to_uppercase(), &both_cases);
        }
        // macOS needs the dialog made on this thread, though it may be awaited on any.
        let choice: Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> =
            if request.purpose.writes() {
                Box::pin(dialog.set_file_name(&request.name).save_file())
            } else {
                Box::pin(dialog.pick_file())
            };
        let outcome = Job::spawn(waker, move |_| {
            let opened_at = Instant::now();
            match pollster::block_on(choice) {
                Some(file) => Outcome::Chosen(file.into()),
                None if opened_at.elapsed() < QUICKEST_CANCEL => Outcome::Unavailable,
                None => Outcome::Cancelled,
            }
        });
        Self { request, outcome }
    }

    /// Returns what to show next.
    pub(super) fn show(self, ui: &mut Ui, workspace: &mut Workspace) -> Option<Dialog> {
        ui.set_width(340.0);
        ui.heading(self.request.purpose.title_and_verb().0);
        hint(ui, "Choose a file in the system's dialog.");
        if buttons(ui, |ui| plain_button(ui, "Type a path instead").clicked()) {
            return Some(Dialog::Path(PathDialog::new(self.request)));
        }
        match self.outcome.wait(Duration::ZERO) {
            None => Some(Dialog::System(self)),
            Some(Ok(Outcome::Cancelled)) => None,
            Some(Ok(Outcome::Unavailable) | Err(_)) => {
                ui.request_repaint();
                Some(Dialog::Path(PathDialog::new(self.request)))
            }
            Some(Ok(Outcome::Chosen(typed))) => accept(self.request, typed, workspace),
        }
    }
}

fn accept(request: PathRequest, typed: PathBuf, workspace: &mut Workspace) -> Option<Dialog> {
    let path =
        if request.purpose.writes() { request.purpose.complete(&typed) } else { typed.clone() };
    // The system asked about replacing the name as typed, not the one with its extension.
    if path != typed && path.exists() {
        return Some(Dialog::Path(PathDialog::confirming(request, &path)));
    }
    use_path(workspace, request.id, request.purpose, &path);
    None
}
