//! Renames a tag on all the bullets that carry it at once.

use std::collections::BTreeSet;

use egui::{ComboBox, Key, TextEdit, Ui};

use super::buttons;
use crate::document::rename_tag_everywhere;
use crate::editor::model::{DocumentId, OpenDocument};
use crate::editor::support::widgets::{hint, plain_button, primary_button};
use crate::editor::workspace::Workspace;
use crate::schema::{Mention, NameKind, references};

pub struct RenameTagDialog {
    id: DocumentId,
    tags: Vec<String>,
    chosen: usize,
    new_name: String,
    wants_focus: bool,
}

impl RenameTagDialog {
    pub fn new(open: &OpenDocument) -> Self {
        let mut tags = BTreeSet::new();
        for reference in references(&**open.document()) {
            if let Mention::Definition(NameKind::Tag, tag) = reference.mention
                && !tag.is_empty()
            {
                tags.insert(tag.to_owned());
            }
        }
        Self {
            id: open.id(),
            tags: tags.into_iter().collect(),
            chosen: 0,
            new_name: String::new(),
            wants_focus: true,
        }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        ui.set_width(380.0);
        ui.heading("Rename a tag");
        if self.tags.is_empty() {
            hint(ui, "No bullet has a tag yet. Add one in an emitter's Bullet section.");
            return !buttons(ui, |ui| primary_button(ui, "Close").clicked());
        }
        hint(
            ui,
            "It changes on every bullet that carries it, and in every signal and force field.",
        );
        let mut accepts = ui.horizontal(|ui| self.show_names(ui)).inner;
        let has_name = !self.new_name.is_empty();
        let cancels = buttons(ui, |ui| {
            accepts |=
                ui.add_enabled_ui(has_name, |ui| primary_button(ui, "Rename")).inner.clicked();
            plain_button(ui, "Cancel").clicked()
        });
        if !accepts || !has_name {
            return !cancels;
        }
        if let Some(mut tab) = workspace.parts_of(self.id) {
            let old_name = &self.tags[self.chosen];
            tab.context.editing.edit("Rename a tag", |draft| {
                rename_tag_everywhere(draft, old_name, &self.new_name);
            });
            tab.context.editing.commit();
        }
        false
    }

    /// Returns whether Enter was pressed in the new name.
    fn show_names(&mut self, ui: &mut Ui) -> bool {
        let list = ComboBox::from_id_salt("tag").width(160.0).truncate();
        list.show_index(ui, &mut self.chosen, self.tags.len(), |index| &self.tags[index])
            .accessible_name("Tag");
        ui.weak("to");
        let field = TextEdit::singleline(&mut self.new_name)
            .hint_text("Its new name")
            .desired_width(f32::INFINITY);
        let field = ui.add(field).accessible_name("New name");
        if self.wants_focus && !ui.is_sizing_pass() {
            self.wants_focus = false;
            field.request_focus();
        }
        field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }
}
