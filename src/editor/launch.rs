//! Opens the editor's window, and opens it again if the graphics device fails.
//!
//! eframe cannot replace a device, and its renderer panics when one is lost in the middle of a frame.
//! So a failure always ends the event loop by unwinding, which drops the [`Editor`] and so writes its
//! recovery copies. An event loop that has unwound cannot run again, and a process may create only one.
//! The program therefore starts anew, and offers those copies as it does after any crash.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{env, io, thread};

use eframe::egui_wgpu::RenderState;
use eframe::wgpu;

use super::app::Editor;
use crate::cli::tell;

const APP_ID: &str = "curtainfire";
/// The environment variable that tells a new process how often the editor has been restarted.
const RESTARTS_VARIABLE: &str = "CURTAINFIRE_RESTARTS";
const MAX_RESTARTS: u32 = 3;
/// How long a driver is given to finish its work, and then to reset.
const DRIVER_PATIENCE: Duration = Duration::from_secs(1);
const RECOVERY_HINT: &str = "unsaved work is offered when the editor next opens";

/// Runs the editor with these files open, until its window is closed.
pub fn run(files: &[PathBuf]) -> ExitCode {
    let watch = DeviceWatch::default();
    let panic = match catch_unwind(AssertUnwindSafe(|| run_window(files, &watch))) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => {
            explain_missing_window(error);
            return ExitCode::FAILURE;
        }
        Err(panic) => panic,
    };
    let Some(failure) = watch.wait_for_failure() else {
        tell(&format!("error: the editor has crashed; {RECOVERY_HINT}"));
        resume_unwind(panic);
    };
    tell(&format!("error: the graphics device has failed ({failure}); {RECOVERY_HINT}"));
    restart()
}

fn run_window(files: &[PathBuf], watch: &DeviceWatch) -> eframe::Result {
    let create: eframe::AppCreator<'_> = Box::new(|context| {
        if let Some(state) = &context.wgpu_render_state {
            watch.start(state, &context.egui_ctx);
        }
        let editor = create_editor(context, files);
        Ok(Box::new(WatchedEditor { editor, watch: watch.clone() }))
    });
    eframe::run_native("Curtainfire", window_options(), create)
}

fn explain_missing_window(error: eframe::Error) {
    let cause = match error {
        eframe::Error::WinitEventLoop(_) | eframe::Error::Winit(_) => {
            "there is no display to open the editor on".to_owned()
        }
        other => format!("the editor cannot draw its window ({other})"),
    };
    tell(&format!("error: {cause}; the commands in `curtainfire --help` work without one"));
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
    if restarts_so_far() > 0 {
        editor.workspace.notice =
            Some("The graphics device failed, so the editor has started again.".to_owned());
    }
    editor
}

fn restarts_so_far() -> u32 {
    env::var(RESTARTS_VARIABLE).ok().and_then(|count| count.parse().ok()).unwrap_or(0)
}

/// Runs the program again with the same arguments, unless that has been tried too often.
fn restart() -> ExitCode {
    let restarts = restarts_so_far();
    if restarts >= MAX_RESTARTS {
        tell(&format!(
            "error: {MAX_RESTARTS} restarts have not helped, so the editor stays closed"
        ));
        return ExitCode::FAILURE;
    }
    tell("starting the editor again");
    thread::sleep(DRIVER_PATIENCE);
    let outcome = env::current_exe().and_then(|program| {
        let mut command = Command::new(program);
        command.args(env::args_os().skip(1)).env(RESTARTS_VARIABLE, (restarts + 1).to_string());
        hand_over_to(&mut command)
    });
    outcome.unwrap_or_else(|error| {
        tell(&format!("error: the editor cannot be started again ({error})"));
        ExitCode::FAILURE
    })
}

/// Replaces this process, which frees whatever the driver still holds.
#[cfg(unix)]
fn hand_over_to(command: &mut Command) -> io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

/// Waits for the new process, so that whoever started this one learns how the editor ended.
#[cfg(not(unix))]
fn hand_over_to(command: &mut Command) -> io::Result<ExitCode> {
    Ok(if command.status()?.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Notes the first failure of a graphics device: its loss, or an error such as a lack of memory.
#[derive(Clone, Default)]
struct DeviceWatch {
    /// The queue is kept too, as a device that has outlived its queue may never report its loss.
    gpu: Arc<OnceLock<(wgpu::Device, wgpu::Queue)>>,
    failure: Arc<OnceLock<String>>,
}

impl DeviceWatch {
    fn start(&self, state: &RenderState, context: &egui::Context) {
        let (device, _) = self.gpu.get_or_init(|| (state.device.clone(), state.queue.clone()));
        let failure = self.failure.clone();
        let context = context.clone();
        let note = move |description: String| {
            failure.get_or_init(|| description);
            context.request_repaint();
        };
        let note_error = note.clone();
        device
            .on_uncaptured_error(Arc::new(move |error: wgpu::Error| note_error(error.to_string())));
        device.set_device_lost_callback(move |_, message| {
            note(if message.is_empty() { "it was lost".to_owned() } else { message });
        });
    }

    fn has_failed(&self) -> bool {
        self.failure.get().is_some()
    }

    /// Returns what went wrong, if anything did. wgpu may report a loss only once its queue is empty.
    fn wait_for_failure(&self) -> Option<&str> {
        let (device, _) = self.gpu.get()?;
        if !self.has_failed() {
            let wait =
                wgpu::PollType::Wait { submission_index: None, timeout: Some(DRIVER_PATIENCE) };
            // Polling a lost device may itself panic, after the loss has been noted.
            catch_unwind(AssertUnwindSafe(|| device.poll(wait))).ok();
        }
        self.failure.get().map(String::as_str)
    }
}

/// An editor that ends the event loop once its device has failed.
struct WatchedEditor {
    editor: Editor,
    watch: DeviceWatch,
}

impl eframe::App for WatchedEditor {
    fn logic(&mut self, context: &egui::Context, frame: &mut eframe::Frame) {
        self.editor.logic(context, frame);
        if self.watch.has_failed() {
            if let Some(storage) = frame.storage_mut() {
                self.editor.save(storage);
                storage.flush();
            }
            // Asking the window to close would paint another frame first.
            resume_unwind(Box::new(()));
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        self.editor.ui(ui, frame);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.editor.save(storage);
    }
}

#[cfg(test)]
mod tests {
    use egui_kittest::wgpu::{create_render_state, default_wgpu_setup};

    use super::*;

    fn watched_device() -> (wgpu::Device, DeviceWatch) {
        let state = create_render_state(default_wgpu_setup(), Default::default());
        let watch = DeviceWatch::default();
        watch.start(&state, &egui::Context::default());
        assert_eq!(watch.wait_for_failure(), None);
        (state.device, watch)
    }

    #[test]
    #[ignore = "needs a graphics driver"]
    fn a_lost_device_is_noticed() {
        let (device, watch) = watched_device();
        device.destroy();
        assert!(watch.wait_for_failure().is_some());
    }

    #[test]
    #[ignore = "needs a graphics driver"]
    fn an_error_of_the_device_is_noticed_without_a_panic() {
        let (device, watch) = watched_device();
        let _too_large = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: device.limits().max_buffer_size + 4,
            usage: wgpu::BufferUsages::VERTEX,
            mapped_at_creation: false,
        });
        assert!(watch.has_failed());
    }
}
