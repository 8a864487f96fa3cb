//! The desktop editor.
//!
//! Panels and tools change a document only through [`tab::Tab::edit`], which gives undo, the
//! unsaved mark and a new simulation. They never touch a `World`.

mod actions;
mod analysis;
mod app;
mod canvas;
mod clipboard;
mod clippings;
mod command;
mod dialogs;
mod disk;
mod examples;
mod files;
mod form;
mod history;
mod keys;
mod links;
mod lookup;
mod panels;
mod presets;
mod preview;
mod recovery;
mod rehearsal;
mod replays;
mod selection;
mod settings;
mod tab;
#[cfg(test)]
mod tests;
mod theme;
mod thumbnails;
mod tilesets;
mod tools;
mod upkeep;
mod watch;
mod widgets;
mod workbench;

use std::path::PathBuf;
use std::process::ExitCode;

use app::Editor;
pub use workbench::Workbench;

use crate::cli::tell;

const APP_ID: &str = "curtainfire";

pub fn run(files: &[PathBuf]) -> ExitCode {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([1100.0, 600.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let outcome = eframe::run_native(
        "Curtainfire",
        options,
        Box::new(|context| {
            let settings =
                context.storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY));
            let recovery = eframe::storage_dir(APP_ID).map(|folder| folder.join("recovery"));
            let mut editor = Editor::with_recovery(
                &context.egui_ctx,
                settings.unwrap_or_default(),
                files,
                recovery.as_deref(),
            );
            editor.bullets.use_gpu(context.wgpu_render_state.as_ref());
            editor.thumbnails.start_drawing(&context.egui_ctx);
            Ok(Box::new(editor))
        }),
    );
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    let cause = match error {
        eframe::Error::WinitEventLoop(_) | eframe::Error::Winit(_) => {
            "there is no display to open the editor on".to_owned()
        }
        other => format!("the editor cannot draw its window ({other})"),
    };
    tell(&format!("error: {cause}; the commands in `curtainfire --help` work without one"));
    ExitCode::FAILURE
}
