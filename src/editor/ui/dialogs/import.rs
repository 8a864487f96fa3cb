//! Previews what has been guessed about a foreign file, and lets the designer change them.

use std::time::Duration;

use egui::{ComboBox, RichText, ScrollArea, Sense, Ui, vec2};

use super::buttons;
use crate::collision::tiles::Cell;
use crate::convert::{Genre, Import, Levels, Note};
use crate::editor::support::job::{JobSlot, Waker};
use crate::editor::support::text::counted;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::{caption, hint, plain_button, primary_button};
use crate::editor::ui::render::{from_rect, paint, to_colour};
use crate::editor::workspace::Workspace;
use crate::editor::workspace::open::{ImportDraft, previewed_map};
use crate::file::Error;
use crate::map::Map;
use crate::scene::{Art, Pen, Sketch, TileLayers, View, draw_behind, palette, tiles};
use crate::schema::Choice;

const PREVIEW_SIZE: egui::Vec2 = vec2(480.0, 330.0);
const KINDS: [Cell; 5] = [Cell::Empty, Cell::Solid, Cell::OneWay, Cell::Ladder, Cell::Hazard];

pub struct ImportDialog {
    draft: ImportDraft,
    /// Makes the draft anew, after a choice has changed.
    update: JobSlot<Result<ImportDraft, Error>>,
}

impl ImportDialog {
    pub fn new(draft: ImportDraft, waker: &Waker) -> Self {
        Self { draft, update: JobSlot::new(waker) }
    }

    /// Returns itself if it stays open.
    pub fn show(
        mut self: Box<Self>,
        ui: &mut Ui,
        workspace: &mut Workspace,
        is_enter: bool,
    ) -> Option<Box<Self>> {
        match self.update.wait(Duration::ZERO) {
            Some(Ok(Ok(draft))) => self.draft = draft,
            Some(Ok(Err(error))) => {
                workspace.report("This file cannot be imported", &error);
                return None;
            }
            Some(Err(_)) | None => {}
        }
        let is_map = previewed_map(&self.draft.document).is_some();
        ui.set_width(if is_map { 900.0 } else { 480.0 });
        ui.heading(format!(
            "Import {}",
            self.draft.import.path.file_name().unwrap_or_default().to_string_lossy()
        ));
        if is_map {
            ui.horizontal_top(|ui| self.show_map(ui));
        }
        report(ui, &self.draft.notes);
        let is_ready = !self.update.is_busy();
        buttons(ui, |ui| {
            let accepts =
                ui.add_enabled_ui(is_ready, |ui| primary_button(ui, "Import")).inner.clicked()
                    || is_enter;
            let cancels = plain_button(ui, "Cancel").clicked();
            ui.weak(if !is_ready {
                "Working…"
            } else if self.draft.import.is_world() {
                "The original is never changed. Next, choose a folder for the project and its rooms."
            } else {
                "The original is never changed. Save asks for a new name."
            });
            if accepts && is_ready {
                self.draft.accept(workspace);
                return None;
            }
            (!cancels).then_some(self)
        })
    }

    fn show_map(&mut self, ui: &mut Ui) {
        let ImportDraft { import, document, art, .. } = &mut self.draft;
        let Some(map) = previewed_map(document) else { return };
        preview(ui, map, art);
        let choices = |import: &Import| {
            (
                import.genre,
                import.collision_sources.iter().map(|source| source.kind).collect::<Vec<_>>(),
            )
        };
        let before = choices(import);
        let mut level = import.level_index;
        ui.add_space(6.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            settings(ui, import, &mut level);
            ui.add_space(4.0);
            caption(ui, "What collides");
            let list = ScrollArea::vertical()
                .id_salt("collision sources")
                .max_height(PREVIEW_SIZE.y - 84.0);
            list.auto_shrink(false).show(ui, |ui| collision_sources(ui, import));
        });
        if level != import.level_index {
            let path = import.path.clone();
            let levels =
                level.map_or(Levels::All, |index| Levels::Named(import.level_names[index].clone()));
            self.update.start(move |progress| ImportDraft::read(&path, &levels, progress));
        } else if choices(import) != before {
            let import = import.clone();
            self.update.start(move |progress| ImportDraft::finish(import, progress));
        }
    }
}

/// `level` is the index of the level that is imported, unless all are.
fn settings(ui: &mut Ui, import: &mut Import, level: &mut Option<usize>) {
    let names = &import.level_names;
    if names.len() > 1 {
        let all = format!("All {} levels, as a project", names.len());
        let list = ComboBox::from_id_salt("level")
            .width(260.0)
            .truncate()
            .selected_text(level.map_or(&all, |index| &names[index]));
        let shown = list.show_ui(ui, |ui| {
            ui.selectable_value(level, None, &all);
            for (index, name) in names.iter().enumerate() {
                ui.selectable_value(level, Some(index), name);
            }
        });
        shown.response.accessible_name("Level");
    }
    if let Some(genre) = &mut import.genre {
        ui.horizontal(|ui| {
            ui.weak("Game:");
            ui.selectable_value(genre, Genre::Platformer, "Platformer");
            ui.selectable_value(genre, Genre::TopDown, "Top-down");
            ui.selectable_value(genre, Genre::Stage, "Scrolling stage");
        });
    }
}

fn collision_sources(ui: &mut Ui, import: &mut Import) {
    if import.collision_sources.is_empty() {
        hint(ui, "There is nothing to choose from.");
    }
    let name_of = |kind: Cell| if kind == Cell::Empty { "Nothing" } else { kind.variant().label };
    for (index, source) in import.collision_sources.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            let shown = RichText::new(name_of(source.kind)).color(if source.kind == Cell::Empty {
                colours(ui).weak_text
            } else {
                colours(ui).accent
            });
            let list =
                ComboBox::from_id_salt(index).width(86.0).selected_text(shown).show_ui(ui, |ui| {
                    for kind in KINDS {
                        if ui.selectable_value(&mut source.kind, kind, name_of(kind)).clicked() {
                            source.is_weak = false;
                        }
                    }
                });
            list.response.accessible_name(source.title());
            ui.add(
                egui::Label::new(format!(
                    "{}, {}",
                    source.title(),
                    counted(source.count as u64, "cells")
                ))
                .truncate(),
            );
        });
    }
}

fn preview(ui: &mut Ui, map: &Map, art: &Art) {
    let (rect, _) = ui.allocate_exact_size(PREVIEW_SIZE, Sense::hover());
    let viewport = from_rect(rect);
    let mut sketch = Sketch::new(View {
        viewport,
        centre: map.bounds().centre(),
        zoom: ((viewport.size() - 8.0) / map.bounds().size()).min_element(),
    });
    draw_behind(TileLayers { shows_collision: false, ..TileLayers::of(map, art) }, &mut sketch);
    tiles::draw_kinds(&map.collision_map(), 0.6, palette::CELLS, &mut sketch);
    sketch.circle(
        map.player.position.into(),
        sketch.px_from_points(5.0),
        palette::WHITE,
        Pen::new(2.0, palette::PLAYFIELD),
    );
    ui.painter().rect_filled(rect, 4.0, to_colour(palette::BACKDROP));
    paint(&ui.painter_at(rect), sketch);
}

fn report(ui: &mut Ui, notes: &[Note]) {
    caption(ui, "Report");
    ScrollArea::vertical().id_salt("report").max_height(130.0).auto_shrink([false, true]).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for note in notes {
                let colour =
                    if let Note::Warning(_) = note { colours(ui).error } else { colours(ui).text };
                ui.add(
                    egui::Label::new(RichText::new(note.to_string()).color(colour))
                        .wrap()
                        .selectable(true),
                );
            }
        },
    );
}
