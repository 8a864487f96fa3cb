//! A file dialog of our own, for systems that have none.

use std::path::{Path, PathBuf};

use egui::{Frame, Key, RichText, ScrollArea, Sides, TextEdit, Ui};
use lucide_icons::Icon;

use super::buttons;
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{
    focus_and_select_all, icon_row, plain_button, primary_button,
};
use crate::editor::workspace::Workspace;
use crate::editor::workspace::answers::use_path;
use crate::editor::workspace::paths::PathRequest;

const LIST_HEIGHT: f32 = 220.0;

/// A line of the listing. The derived order puts folders first, and then goes by name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Entry {
    Folder(String),
    File(String),
}

/// Lists the request's folder: its parent, its folders and the files that suit the purpose.
fn list_folder(request: &PathRequest) -> Vec<Entry> {
    let mut listing = Vec::new();
    if request.folder.parent().is_some() {
        listing.push(Entry::Folder("..".to_owned()));
    }
    let Ok(children) = request.folder.read_dir() else { return listing };
    for child in children.flatten() {
        let Ok(name) = child.file_name().into_string() else { continue };
        if name.starts_with('.') {
            continue;
        }
        let path = child.path();
        if path.is_dir() {
            listing.push(Entry::Folder(name));
        } else if request.purpose.complete(&path) == path {
            listing.push(Entry::File(name));
        }
    }
    listing.sort();
    listing
}

#[derive(Clone, Debug)]
pub struct PathDialog {
    /// What is asked for. Its name is what has been typed: one within its folder, or a whole path.
    pub request: PathRequest,
    listing: Vec<Entry>,
    /// The file that the user has been warned about replacing.
    warned_of: Option<PathBuf>,
    wants_focus: bool,
    /// The folder that is being named, after a click on New folder.
    new_folder: Option<NewFolder>,
}

#[derive(Clone, Debug, Default)]
struct NewFolder {
    name: String,
    /// Why it could not be made.
    failure: Option<String>,
}

impl PathDialog {
    pub fn new(request: PathRequest) -> Self {
        let listing = list_folder(&request);
        Self { request, listing, warned_of: None, wants_focus: true, new_folder: None }
    }

    /// Opens already asking whether to replace `path`.
    pub fn confirming(request: PathRequest, path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let folder = path.parent().unwrap_or(path).to_owned();
        let dialog = Self::new(PathRequest { folder, name, ..request });
        Self { warned_of: Some(path.to_owned()), ..dialog }
    }

    /// The path that the typed name stands for, with the extension added if it needs one.
    fn typed_path(&self) -> PathBuf {
        let typed = self.request.name.trim().trim_matches('"');
        let path = if let Some(rest) = typed.strip_prefix("~/")
            && let Some(home) = std::env::home_dir()
        {
            home.join(rest)
        } else {
            self.request.folder.join(typed)
        };
        let is_complete = path.is_dir() || (path.exists() && !self.request.purpose.writes());
        if is_complete { path } else { self.request.purpose.complete(&path) }
    }

    /// Goes to another folder, with `name` in the text field.
    fn enter(&mut self, folder: &Path, name: String) {
        let folder = crate::file::resolved(folder);
        *self = Self::new(PathRequest { folder, name, ..self.request.clone() });
    }

    /// Shows the dialog, and returns whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        let (title, verb) = self.request.purpose.title_and_verb();
        ui.set_width(480.0);
        ui.heading(title);
        self.show_folder(ui);
        self.show_new_folder(ui);
        let is_double_clicked = self.show_listing(ui);
        let is_entered = self.show_name_field(ui);

        let path = self.typed_path();
        let is_warned = self.warned_of.as_ref() == Some(&path);
        let mut accepts = is_double_clicked || is_entered;
        let mut cancels = false;
        buttons(ui, |ui| {
            accepts |= primary_button(ui, if is_warned { "Replace" } else { verb }).clicked();
            cancels = plain_button(ui, "Cancel").clicked();
            if is_warned {
                ui.colored_label(colours(ui).accent, "A file of this name is already there.");
            }
        });
        if !accepts {
            return !cancels;
        }
        if path.is_dir() {
            self.enter(&path, String::new());
            return true;
        }
        if self.request.purpose.writes() && path.exists() && !is_warned {
            self.warned_of = Some(path);
            self.wants_focus = true;
            return true;
        }
        use_path(workspace, self.request.id, self.request.purpose.clone(), &path);
        false
    }

    /// Shows the folder's path and, for a file that is to be written, the button that makes a new one.
    fn show_folder(&mut self, ui: &mut Ui) {
        let path = RichText::new(self.request.folder.display().to_string()).weak();
        let may_make_one = self.request.purpose.writes() && self.new_folder.is_none();
        let (_, is_clicked) = Sides::new().shrink_left().truncate().show(
            ui,
            |ui| ui.label(path),
            |ui| may_make_one && ui.button("New folder").clicked(),
        );
        if is_clicked {
            self.new_folder = Some(NewFolder::default());
        }
    }

    /// Asks for the name of a new folder. Enter makes it and goes there, and a click elsewhere gives up.
    fn show_new_folder(&mut self, ui: &mut Ui) {
        let Some(NewFolder { name, failure }) = &mut self.new_folder else { return };
        let field = TextEdit::singleline(name)
            .hint_text("Type the new folder's name, and press Enter")
            .desired_width(f32::INFINITY)
            .margin(5);
        let response = ui.add(field).accessible_name("Folder name");
        if let Some(failure) = failure {
            ui.colored_label(colours(ui).error, failure.as_str());
        }
        if !response.lost_focus() {
            response.request_focus();
            return;
        }
        if !ui.input(|input| input.key_pressed(Key::Enter)) {
            self.new_folder = None;
            return;
        }
        let folder = self.request.folder.join(name.trim());
        match std::fs::create_dir_all(&folder) {
            Ok(()) => self.enter(&folder, self.request.name.clone()),
            Err(error) => {
                *failure = Some(format!("That folder cannot be made: {error}"));
                response.request_focus();
            }
        }
    }

    /// Shows the text field, and returns whether Enter was pressed in it.
    fn show_name_field(&mut self, ui: &mut Ui) -> bool {
        // With an id of its own, it keeps the focus when the row of a new folder goes.
        let output = TextEdit::singleline(&mut self.request.name)
            .id_salt("file name")
            .hint_text("A file name, or a whole path")
            .desired_width(f32::INFINITY)
            .margin(5)
            .show(ui);
        let response = output.response.response.clone().accessible_name("File name");
        let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if self.wants_focus && !ui.is_sizing_pass() {
            self.wants_focus = false;
            focus_and_select_all(ui, output);
        }
        is_entered
    }

    /// Shows the folder's contents, and returns whether a file was double-clicked.
    fn show_listing(&mut self, ui: &mut Ui) -> bool {
        let mut clicked = None;
        let mut is_double_click = false;
        Frame::new().fill(colours(ui).sunken).corner_radius(4).inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let list =
                ScrollArea::vertical().min_scrolled_height(LIST_HEIGHT).max_height(LIST_HEIGHT);
            list.auto_shrink(false).show_rows(ui, ROW_HEIGHT, self.listing.len(), |ui, rows| {
                for entry in &self.listing[rows] {
                    let (icon, name) = match entry {
                        Entry::Folder(name) => (Icon::Folder, name),
                        Entry::File(name) => (Icon::File, name),
                    };
                    let row = icon_row(ui, icon, name, *name == self.request.name, 0.0);
                    if row.clicked() {
                        clicked = Some(entry.clone());
                        is_double_click = row.double_clicked();
                    }
                }
            });
        });
        // The first click of a double click may have been on the folder that was here before.
        match clicked {
            Some(Entry::File(name)) if name == self.request.name => return is_double_click,
            Some(Entry::File(name)) => self.request.name = name,
            Some(Entry::Folder(name)) if !is_double_click => {
                self.enter(&self.request.folder.join(name), self.request.name.clone());
            }
            Some(Entry::Folder(_)) | None => {}
        }
        false
    }
}
