//! The list of what uses a thing. A click goes there.

use egui::{ScrollArea, Ui};

use super::buttons;
use crate::editor::model::Item;
use crate::editor::model::uses::{Place, uses_of};
use crate::editor::preview::titles;
use crate::editor::support::text::counted;
use crate::editor::support::theme::ROW_HEIGHT;
use crate::editor::support::widgets::{hint, icon_row, primary_button};
use crate::editor::ui::common::icon_of;
use crate::editor::workspace::Workspace;
use crate::editor::workspace::projects::show_place;

const MAX_HEIGHT: f32 = 360.0;

pub struct UsesDialog {
    title: String,
    /// Each use, with its line in the list.
    uses: Vec<(Place, String)>,
}

impl UsesDialog {
    pub fn new(workspace: &Workspace, used: Place) -> Option<Self> {
        let title_of = |place: Place| {
            let open = workspace.store.get(place.id)?;
            let item = titles::of_item(place.item, open.document(), &workspace.tab().preview);
            Some((open.title(), item))
        };
        let (file, item) = title_of(used)?;
        let mut uses = Vec::new();
        for place in uses_of(&workspace.store, used) {
            let (file, item) = title_of(place)?;
            uses.push((place, format!("{file}:  {item}")));
        }
        Some(Self { title: if used.item == Item::Pattern(None) { file } else { item }, uses })
    }

    /// Returns whether it stays open.
    pub fn show(&self, ui: &mut Ui, workspace: &mut Workspace, is_enter: bool) -> bool {
        ui.set_width(420.0);
        ui.add(
            egui::Label::new(egui::RichText::new(format!("Uses of {}", self.title)).heading())
                .truncate(),
        );
        if self.uses.is_empty() {
            hint(ui, "Nothing that is open uses it.");
        } else {
            hint(
                ui,
                &format!("{}. Click one to go there.", counted(self.uses.len() as u64, "places")),
            );
        }
        let mut chosen = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ScrollArea::vertical().max_height(MAX_HEIGHT).show_rows(
                ui,
                ROW_HEIGHT,
                self.uses.len(),
                |ui, visible| {
                    for (place, line) in &self.uses[visible] {
                        if let Some(open) = workspace.store.get(place.id)
                            && icon_row(ui, icon_of(open.document()), line, false, 0.0).clicked()
                        {
                            chosen = Some(*place);
                        }
                    }
                },
            );
        });
        if let Some(place) = chosen {
            show_place(workspace, place);
        }
        !buttons(ui, |ui| primary_button(ui, "Close").clicked()) && !is_enter && chosen.is_none()
    }
}
