//! Opens the editor's window.

use std::path::PathBuf;
use std::process::ExitCode;

use super::app::Editor;
use crate::cli::tell;

const APP_ID: &str = "curtainfire";

/// Runs the editor with these files open, until its window is closed.
pub fn run(files: &[PathBuf]) -> ExitCode {
    let create =
        |context: &eframe::CreationContext<'_>| Ok(Box::new(create_editor(context, files)) as _);
    let Err(error) = eframe::run_native("Curtainfire", window_options(), Box::new(create)) else {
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

fn window_options() -> eframe::NativeOptions {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([1100.0, 600.0]);
    eframe::NativeOptions {
        viewport,
        // The default menu's Quit ends the process without asking the window. Without that menu, Cmd+Q
        // arrives as a key, and runs the editor's own Quit.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    }
}

fn create_editor(context: &eframe::CreationContext<'_>, files: &[PathBuf]) -> Editor {
    let settings = context.storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY));
    let recovery_root = eframe::storage_dir(APP_ID).map(|folder| folder.join("recovery"));
    let mut editor = Editor::new(
        &context.egui_ctx,
        settings.unwrap_or_default(),
        files,
        recovery_root.as_deref(),
    );
    editor.window.bullets.use_gpu(context.wgpu_render_state.as_ref());
    editor.window.thumbnails.start_drawing(&context.egui_ctx, editor.workspace.waker());
    editor.window.dialogs.parent_window = context.winit_window().cloned();
    editor
}
