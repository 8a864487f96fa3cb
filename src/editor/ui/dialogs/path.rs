//! A file dialog of our own, for systems that have none.

use std::path::{Path, PathBuf};

use egui::{Frame, Key, ScrollArea, TextEdit, Ui};
use lucide_icons::Icon;

use super::buttons;
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{
    focus_and_select_all, icon_row, plain_button, primary_button,
};
use crate::editor::workspace::Workspace;
use crate::editor::workspace::paths::{PathRequest, use_path};

#[derive(Clone, Debug)]
pub struct PathDialog {
    /// Its name is one within its folder, or a whole path.
    pub request: PathRequest,
    /// Whether each is a file, and its name: folders come first.
    listing: Vec<(bool, String)>,
    /// The file that the user has been warned about replacing.
    warned_of: Option<PathBuf>,
    wants_focus: bool,
}

impl PathDialog {
    pub fn new(request: PathRequest) -> Self {
        let PathRequest { purpose, folder, .. } = &request;
        let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let mut listing: Vec<(bool, String)> = entries
            .filter(|path| path.is_dir() || purpose.complete(path) == *path)
            .filter_map(|path| Some((!path.is_dir(), path.file_name()?.to_str()?.to_owned())))
            .filter(|(_, name)| !name.starts_with('.'))
            .chain(folder.parent().map(|_| (false, "..".to_owned())))
            .collect();
        listing.sort();
        Self { request, listing, warned_of: None, wants_focus: true }
    }

    /// Opens already asking whether to replace `path`.
    pub fn confirming(request: PathRequest, path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self {
            warned_of: Some(path.to_owned()),
            ..Self::new(PathRequest {
                folder: path.parent().unwrap_or(path).to_owned(),
                name,
                ..request
            })
        }
    }

    fn chosen(&self) -> PathBuf {
        let typed = self.request.name.trim().trim_matches('"');
        let path = match (typed.strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => self.request.folder.join(typed),
        };
        let is_complete = path.is_dir() || (path.exists() && !self.request.purpose.writes());
        if is_complete { path } else { self.request.purpose.complete(&path) }
    }

    fn enter(&mut self, folder: &Path, name: String) {
        *self = Self::new(PathRequest {
            folder: crate::file::resolved(folder),
            name,
            ..self.request.clone()
        });
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        let (title, verb) = self.request.purpose.title_and_verb();
        ui.set_width(480.0);
        ui.heading(title);
        ui.add(
            egui::Label::new(egui::RichText::new(self.request.folder.display().to_string()).weak())
                .truncate(),
        );
        let mut accepts = self.show_listing(ui);

        let field = TextEdit::singleline(&mut self.request.name)
            .hint_text("A file name, or a whole path")
            .desired_width(f32::INFINITY)
            .margin(5)
            .show(ui);
        let response = field.response.response.clone().accessible_name("File name");
        accepts |= response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            focus_and_select_all(ui, field);
        }
        let path = self.chosen();
        let is_warned = self.warned_of.as_ref() == Some(&path);
        let cancels = buttons(ui, |ui| {
            accepts |= primary_button(ui, if is_warned { "Replace" } else { verb }).clicked();
            let cancels = plain_button(ui, "Cancel").clicked();
            if is_warned {
                ui.colored_label(colours(ui).accent, "A file of this name is already there.");
            }
            cancels
        });
        if !accepts {
            return !cancels;
        }
        if path.is_dir() {
            self.enter(&path, String::new());
        } else if self.request.purpose.writes() && path.exists() && !is_warned {
            self.warned_of = Some(path);
            self.wants_focus = true;
        } else {
            use_path(workspace, self.request.id, self.request.purpose.clone(), &path);
            return false;
        }
        true
    }

    /// Returns whether a file was double-clicked.
    fn show_listing(&mut self, ui: &mut Ui) -> bool {
        let mut clicked = None;
        Frame::new().fill(colours(ui).sunken).corner_radius(4).inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let list = ScrollArea::vertical()
                .min_scrolled_height(220.0)
                .max_height(220.0)
                .auto_shrink(false);
            list.show_rows(ui, ROW_HEIGHT, self.listing.len(), |ui, rows| {
                for (is_file, name) in &self.listing[rows] {
                    let row = icon_row(
                        ui,
                        if *is_file { Icon::File } else { Icon::Folder },
                        name,
                        *name == self.request.name,
                        0.0,
                    );
                    if row.clicked() {
                        clicked = Some((*is_file, name.clone(), row.double_clicked()));
                    }
                }
            });
        });
        match clicked {
            Some((true, name, is_double)) => {
                return std::mem::replace(&mut self.request.name, name) == self.request.name
                    && is_double;
            }
            Some((false, name, false)) => {
                self.enter(&self.request.folder.join(name), self.request.name.clone())
            }
            _ => {}
        }
        false
    }
}
