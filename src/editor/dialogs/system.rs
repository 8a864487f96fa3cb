//! The system's own file dialog, awaited on another thread so that the window keeps drawing.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use egui::{Context, Ui};

use super::{Dialog, PathDialog, buttons};
use crate::editor::app::Editor;
use crate::editor::widgets::{hint, plain_button};

/// Where there is no dialog, rfd answers as if cancelled, but sooner than a person could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(500);

pub struct SystemDialog {
    answer: Receiver<(Option<PathBuf>, Duration)>,
    fallback: PathDialog,
}

impl SystemDialog {
    pub fn open(fallback: PathDialog, context: &Context) -> Self {
        let known = fallback.purpose.extensions();
        let extensions: Vec<String> = known
            .iter()
            .flat_map(|&extension| [extension.to_owned(), extension.to_uppercase()])
            .collect();
        let dialog = rfd::AsyncFileDialog::new()
            .set_title(fallback.purpose.title_and_verb().0)
            .set_directory(&fallback.folder)
            .add_filter(known.join(", ").to_uppercase(), &extensions);
        // macOS needs the dialog made on this thread, though it may be awaited on any.
        let choice: std::pin::Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> =
            if fallback.purpose.writes() {
                Box::pin(dialog.set_file_name(&fallback.name).save_file())
            } else {
                Box::pin(dialog.pick_file())
            };
        let (sender, answer) = mpsc::channel();
        let context = context.clone();
        let opened = Instant::now();
        std::thread::spawn(move || {
            let path = pollster::block_on(choice).map(PathBuf::from);
            sender.send((path, opened.elapsed())).ok();
            context.request_repaint();
        });
        Self { answer, fallback }
    }

    /// Returns whether it stays open.
    pub fn show(&self, ui: &mut Ui, editor: &mut Editor) -> bool {
        let purpose = self.fallback.purpose;
        ui.set_width(340.0);
        ui.heading(purpose.title_and_verb().0);
        hint(ui, "Choose a file in the system's dialog.");
        let wants_fallback = buttons(ui, |ui| plain_button(ui, "Type a path instead").clicked());
        let (path, waited) = match self.answer.try_recv() {
            Err(TryRecvError::Empty) if !wants_fallback => return true,
            answer => answer.unwrap_or_default(),
        };
        match path {
            // The system asked about replacing the name as typed, not the one with its extension.
            Some(typed)
                if purpose.writes()
                    && let path = purpose.complete(&typed)
                    && path != typed =>
            {
                if path.exists() {
                    editor.dialogs.push(Dialog::Path(PathDialog::confirming(purpose, &path)));
                } else {
                    editor.use_path(purpose, &path);
                }
            }
            Some(path) => editor.use_path(purpose, &path),
            None if waited < QUICKEST_CANCEL => {
                editor.has_system_dialogs = wants_fallback;
                editor.dialogs.push(Dialog::Path(self.fallback.clone()));
            }
            None => {}
        }
        false
    }
}
