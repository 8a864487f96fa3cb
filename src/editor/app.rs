//! The editor as a whole, and the order of the work in one frame.

use std::path::{Path, PathBuf};

use egui::{CentralPanel, Context, Event, Theme, Ui, ViewportCommand};

use super::commands::{Action, Keys, Surroundings, perform};
use super::support::job::Waker;
use super::support::settings::Settings;
use super::support::theme;
use super::ui::Window;
use super::workspace::{Workspace, close, recover};

/// How often a progress bar is drawn again.
const PROGRESS_REPAINT_SECONDS: f32 = 0.1;

pub struct Editor {
    pub context: Context,
    pub workspace: Workspace,
    pub window: Window,
    keys: Keys,
    title: String,
    /// Whether the window has been told to close.
    is_closing: bool,
}

impl Editor {
    /// `recovery_root` is where all editors keep their copies of unsaved work.
    pub fn new(
        context: &Context,
        settings: Settings,
        files: &[PathBuf],
        recovery_root: Option<&Path>,
    ) -> Self {
        theme::install(context);
        let repainted = context.clone();
        let mut workspace =
            Workspace::new(settings, Waker::new(move || repainted.request_repaint()));
        recover::start_up(&mut workspace, files, recovery_root);
        Self {
            context: context.clone(),
            window: Window::new(workspace.waker()),
            workspace,
            keys: Keys::default(),
            title: String::new(),
            is_closing: false,
        }
    }

    pub fn act(&mut self, action: Action) {
        let surroundings = Surroundings { context: &self.context, pointer: self.window.pointer };
        perform(action, &mut self.workspace, &surroundings);
    }

    fn act_on_all(&mut self, actions: Vec<Action>) {
        for action in actions {
            self.act(action);
            self.context.request_repaint();
        }
    }

    /// Whether a dialog is shown, or about to be.
    pub fn has_dialog(&self) -> bool {
        self.window.dialogs.is_open() || !self.workspace.prompts.is_empty()
    }

    /// The part of a frame that needs no window. It is all that runs while that is minimised or hidden.
    pub fn run_logic(&mut self) {
        self.workspace.poll();
        let is_asked_to_close = self.context.input(|input| input.viewport().close_requested());
        if is_asked_to_close
            && !self.workspace.may_quit
            && close::has_unfinished_work(&self.workspace)
        {
            self.context.memory_mut(egui::Memory::stop_text_input);
            // The question must be seen to be answered.
            for command in [
                ViewportCommand::CancelClose,
                ViewportCommand::Minimized(false),
                ViewportCommand::Focus,
            ] {
                self.context.send_viewport_cmd(command);
            }
            if !self.has_dialog() {
                close::request_quit(&mut self.workspace, Vec::new());
            }
        }
        if self.workspace.may_quit && !self.is_closing {
            self.is_closing = true;
            self.context.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    /// Reads the input, and draws the window.
    pub fn show(&mut self, ui: &mut Ui) {
        // An edit now, such as a field's as it loses the focus, would come after the last chance to save.
        if self.workspace.may_quit {
            CentralPanel::default_margins().show(ui, |_| {});
            return;
        }
        self.workspace.refresh();
        self.read_window_events(ui);
        let had_popup = egui::Popup::is_any_open(ui);
        let mut actions = Vec::new();
        if !self.has_dialog() && !had_popup {
            actions = self.read_keys(ui);
        }
        let ends_typing = !actions.is_empty();
        ui.set_theme(if self.workspace.settings.is_light { Theme::Light } else { Theme::Dark });

        self.window.show(ui, &mut self.workspace, had_popup, &mut actions);
        if ends_typing {
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        self.act_on_all(actions);
        // A transaction lasts as long as a button is down or a field is being typed in.
        if !ui.input(|input| input.pointer.any_down()) && !ui.egui_wants_keyboard_input() {
            self.workspace.parts().context.editing.commit();
        }
        self.workspace.keep_recovery_copies();
        self.request_next_frame(ui);
        self.update_title(ui);
    }

    /// Acts on shortcuts. Those that are pressed in a field are returned instead, to be acted on once
    /// the field has taken this frame's typing.
    fn read_keys(&mut self, ui: &Ui) -> Vec<Action> {
        let mut context = self.workspace.parts().context;
        if ui.egui_wants_keyboard_input() {
            context.preview.control = None;
            return ui.input(|input| self.keys.read_while_typing(input));
        }
        // A tool may wake the window, which cannot be done while its input is borrowed.
        let input = ui.input(Clone::clone);
        let actions = self.keys.read(&input, &mut context);
        self.act_on_all(actions);
        Vec::new()
    }

    fn read_window_events(&mut self, ui: &Ui) {
        if ui.input(|input| input.pointer.any_pressed()) {
            self.workspace.notice = None;
            self.workspace.tab_mut().refusal = None;
        }
        if ui.input(|input| input.events.contains(&Event::WindowFocused(true))) {
            self.workspace.store.request_scan();
        }
        for file in ui.input(|input| input.raw.dropped_files.clone()) {
            self.act(Action::OpenFile(file.path().to_owned()));
        }
    }

    fn request_next_frame(&self, ui: &Ui) {
        let tab = self.workspace.tab();
        let is_unannounced = self.workspace.may_quit && !self.is_closing;
        let has_unseen_prompt =
            !self.window.dialogs.is_open() && !self.workspace.prompts.is_empty();
        if tab.preview.is_playing || is_unannounced || has_unseen_prompt {
            ui.request_repaint();
        } else if tab.preview.is_waiting()
            || tab.fairness.is_working()
            || self.workspace.tasks.status().is_some()
        {
            ui.request_repaint_after_secs(PROGRESS_REPAINT_SECONDS);
        }
    }

    fn update_title(&mut self, ui: &Ui) {
        let open = self.workspace.document_of(self.workspace.tab());
        let unsaved_mark = if open.is_modified() { " *" } else { "" };
        let title = format!("{}{unsaved_mark} – Curtainfire", open.title());
        if title != self.title {
            self.title.clone_from(&title);
            ui.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }
}

impl eframe::App for Editor {
    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        self.run_logic();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, &self.workspace.settings_to_store());
    }
}
