//! The window as a whole: its tabs, and the order in which a frame is drawn.

use std::path::{Path, PathBuf};

use egui::{CentralPanel, Context, Frame, Panel, Theme, Ui, ViewportCommand};

use super::canvas::{self, BulletPainter};
use super::command::{Action, Command};
use super::dialogs::{Dialog, RecoveryDialog};
use super::examples;
use super::keys::Keys;
use super::links::OpenPattern;
use super::panels::{self, Shell};
use super::recovery::{Locker, Origin, Recovery, Unsaved};
use super::settings::{Drawer, Settings};
use super::tab::Tab;
use super::theme::{self, colours};
use super::thumbnails::Thumbnails;
use crate::document::Document;
use crate::math::Vec2;

/// The first launch shows this example, some way in so that the field is full.
const WELCOME: (&str, u32) = ("spiral", 240);

pub struct Editor {
    pub context: Context,
    pub settings: Settings,
    /// Never empty.
    pub tabs: Vec<Tab>,
    pub active: usize,
    /// The first is shown, and the rest wait their turn.
    pub dialogs: Vec<Dialog>,
    /// The outcome of the last action, in the status bar until the next click.
    pub notice: Option<String>,
    pub bullets: BulletPainter,
    pub thumbnails: Thumbnails,
    /// Cleared once the system has turned out to have no file dialog.
    pub has_system_dialogs: bool,
    /// Set once every unsaved tab has been asked about.
    pub may_quit: bool,
    pub recovery: Option<Recovery>,
    pub keys: Keys,
    pub tabs_opened: u64,
    /// Where in the world it is, if over the canvas.
    pub pointer: Option<Vec2>,
    window_title: String,
}

impl Editor {
    pub fn new(context: &Context, settings: Settings, files: &[PathBuf]) -> Self {
        Self::with_recovery(context, settings, files, None)
    }

    /// `recovery_root` is where all editors keep their copies of unsaved work.
    pub fn with_recovery(
        context: &Context,
        settings: Settings,
        files: &[PathBuf],
        recovery_root: Option<&Path>,
    ) -> Self {
        theme::install(context);
        let mut editor = Self {
            context: context.clone(),
            settings: settings.clone(),
            tabs: Vec::new(),
            active: 0,
            dialogs: Vec::new(),
            notice: None,
            bullets: BulletPainter::new(context),
            thumbnails: Thumbnails::new(),
            has_system_dialogs: true,
            may_quit: false,
            recovery: None,
            keys: Keys::default(),
            tabs_opened: 0,
            pointer: None,
            window_title: String::new(),
        };
        let abandoned = recovery_root.map(Locker::abandoned).unwrap_or_default();
        match recovery_root.map(Recovery::start) {
            Some(Err(error)) => editor.report("No recovery copies can be kept", &error),
            started => editor.recovery = started.and_then(Result::ok),
        }
        let remembered: Vec<PathBuf> = settings
            .open_files
            .iter()
            .filter(|path| files.is_empty() && path.exists())
            .cloned()
            .collect();
        if !abandoned.is_empty() {
            editor.dialogs.extend(RecoveryDialog::of(abandoned, remembered).map(Dialog::Recovery));
        } else {
            remembered.iter().for_each(|path| editor.open_file(path));
            editor.active =
                editor.tabs.iter().position(|tab| tab.path == settings.active_file).unwrap_or(0);
        }
        files.iter().for_each(|path| editor.open_file(path));
        if editor.tabs.is_empty() {
            editor.act(Action::OpenExample(examples::named(WELCOME.0)));
            editor.tab_mut().preview.seek(WELCOME.1);
        }
        editor
    }

    pub fn tab(&self) -> &Tab {
        &self.tabs[self.active]
    }

    pub fn tab_mut(&mut self) -> &mut Tab {
        &mut self.tabs[self.active]
    }

    pub fn add_tab(&mut self, name: &str, path: Option<PathBuf>, document: Document) {
        self.tabs_opened += 1;
        self.tabs.push(Tab::new(self.tabs_opened, name, path, document, &self.context));
        self.show_tab(self.tabs.len() - 1);
    }

    pub fn show_tab(&mut self, index: usize) {
        if let Some(left) = self.tabs.get_mut(self.active) {
            left.point(super::tools::Pointer::Release);
            left.history.commit();
            left.preview.control = None;
        }
        self.active = index;
        self.tab_mut().forget_linked_files();
    }

    pub fn open_patterns(&self) -> Vec<OpenPattern> {
        let patterns = self.tabs.iter().filter(|tab| tab.document().map().is_none());
        patterns
            .map(|tab| OpenPattern {
                title: tab.title(),
                path: tab.path.clone(),
                document: tab.history.document().clone(),
            })
            .collect()
    }

    pub fn show(&mut self, ui: &mut Ui) {
        self.follow_disk();
        let mut actions = self.window_events(ui);
        let had_popup = egui::Popup::is_any_open(ui);
        if self.dialogs.is_empty() && !had_popup {
            actions.extend(self.keys.read(ui, &mut self.tabs[self.active]));
        }
        actions.drain(..).for_each(|action| self.act(action));
        ui.set_theme(if self.settings.is_light { Theme::Light } else { Theme::Dark });

        self.show_panels(ui, had_popup, &mut actions);
        self.show_dialog(ui);
        if !actions.is_empty() {
            ui.request_repaint();
        }
        actions.into_iter().for_each(|action| self.act(action));

        self.keep_copies();
        let tab = &mut self.tabs[self.active];
        // A gesture lasts as long as a button is down or a field is being typed in.
        if !ui.input(|input| input.pointer.any_down()) && !ui.egui_wants_keyboard_input() {
            tab.history.commit();
        }
        if let Some(cause) = tab.refusal.take() {
            self.notice = Some(format!("Not changed: {cause}."));
        }
        if tab.preview.is_playing {
            ui.request_repaint();
        } else if tab.preview.is_waiting() {
            ui.request_repaint_after_secs(0.1);
        }
        let title =
            format!("{}{} – Curtainfire", tab.title(), if tab.is_modified() { " *" } else { "" });
        if title != self.window_title {
            self.window_title.clone_from(&title);
            ui.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    fn keep_copies(&mut self) {
        let unsaved =
            self.tabs.iter().filter(|tab| tab.is_modified() && !self.may_quit).map(|tab| Unsaved {
                serial: tab.serial,
                origin: Origin { title: tab.title(), path: tab.path.clone() },
                document: tab.history.document().clone(),
            });
        if let Some(error) =
            self.recovery.as_mut().and_then(|recovery| recovery.keep(unsaved.collect()))
        {
            self.notice = Some(format!("No recovery copy was kept, so save soon. {error}"));
        }
    }

    fn window_events(&mut self, ui: &Ui) -> Vec<Action> {
        let mut actions: Vec<Action> = ui.input(|input| {
            input
                .raw
                .dropped_files
                .iter()
                .map(|file| Action::OpenFile(file.path().to_owned()))
                .collect()
        });
        if ui.input(|input| input.viewport().close_requested())
            && !self.may_quit
            && self.tabs.iter().any(Tab::is_modified)
        {
            ui.send_viewport_cmd(ViewportCommand::CancelClose);
            actions.extend(self.dialogs.is_empty().then_some(Command::Quit.into()));
        }
        if ui.input(|input| input.events.contains(&egui::Event::WindowFocused(true))) {
            self.tab_mut().forget_linked_files();
        }
        if ui.input(|input| input.pointer.any_pressed()) {
            self.notice = None;
        }
        if self.dialogs.is_empty()
            && ui.egui_wants_keyboard_input()
            && ui.input(|input| input.modifiers.command && input.key_pressed(egui::Key::S))
        {
            self.notice = Some(
                "Not saved: a field has the keyboard. Finish it with Enter or a click, then save."
                    .to_owned(),
            );
        }
        actions
    }

    fn show_panels(&mut self, ui: &mut Ui, had_popup: bool, actions: &mut Vec<Action>) {
        let padded = |fill: egui::Color32, x: i8, y: i8| {
            Frame::new().fill(fill).inner_margin(egui::Margin::symmetric(x, y))
        };
        let bar = colours(ui).bar;
        let panel = colours(ui).panel;
        Panel::top("menu")
            .frame(padded(bar, 6, 4))
            .show(ui, |ui| panels::menu::show(ui, self, actions));

        let open_patterns = self.open_patterns();
        let tab = &mut self.tabs[self.active];
        tab.refresh(&open_patterns);
        let shell = &mut Shell {
            settings: &mut self.settings,
            actions,
            open_patterns: &open_patterns,
            bullets: &self.bullets,
            thumbnails: &self.thumbnails,
            had_popup,
        };
        Panel::bottom("status")
            .frame(padded(bar, 10, 1))
            .show(ui, |ui| panels::status::show(ui, tab, self.notice.as_deref(), self.pointer));
        tab.analysis.take_if(|_| {
            !shell.settings.is_drawer_open || shell.settings.drawer != Drawer::Fairness
        });
        if shell.settings.is_drawer_open {
            let drawer = Panel::bottom(("drawer", shell.settings.drawer))
                .resizable(true)
                .size_range(146.0..=420.0);
            drawer
                .default_size(shell.settings.drawer.default_height())
                .frame(padded(panel, 8, 6))
                .show(ui, |ui| panels::show_drawer(ui, tab, shell));
        }
        Panel::bottom("transport")
            .frame(padded(panel, 8, 3))
            .show(ui, |ui| panels::transport::show(ui, tab, shell));
        Panel::left("left")
            .resizable(true)
            .default_size(208.0)
            .size_range(170.0..=360.0)
            .frame(padded(panel, 0, 0))
            .show(ui, |ui| {
                let library = Panel::bottom("library")
                    .resizable(true)
                    .default_size(ui.available_height() * 0.55)
                    .size_range(90.0..=(ui.available_height() - 110.0).max(90.0));
                library
                    .frame(padded(panel, 8, 6))
                    .show(ui, |ui| panels::library::show(ui, tab, shell));
                CentralPanel::no_frame()
                    .frame(padded(panel, 8, 4))
                    .show(ui, |ui| panels::outline::show(ui, tab, shell));
            });
        let inspector =
            Panel::right("inspector").resizable(true).default_size(310.0).size_range(300.0..=640.0);
        inspector.frame(padded(panel, 8, 4)).show(ui, |ui| panels::inspector::show(ui, tab, shell));
        self.pointer = CentralPanel::no_frame().show(ui, |ui| canvas::show(ui, tab, shell)).inner;
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.settings.open_files = self.tabs.iter().filter_map(|tab| tab.path.clone()).collect();
        self.settings.active_file = self.tab().path.clone();
        eframe::set_value(storage, eframe::APP_KEY, &self.settings);
    }
}
