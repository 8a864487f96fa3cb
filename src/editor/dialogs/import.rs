//! Reads a foreign file in the background, previews the guesses and lets the designer change them.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use egui::{ComboBox, Key, RichText, ScrollArea, Sense, Ui, vec2};

use super::buttons;
use crate::collision::tiles::Cell;
use crate::convert::{Import, Note};
use crate::document::Document;
use crate::draw::{Art, Pen, Scenery, Sketch, View, palette, tiles};
use crate::editor::app::Editor;
use crate::editor::canvas::{from_rect, paint, to_colour};
use crate::editor::theme::colours;
use crate::editor::widgets::{caption, counted, hint, plain_button, primary_button};
use crate::file::Error;
use crate::map::Map;
use crate::schema::Choice;

const PREVIEW_SIZE: egui::Vec2 = vec2(480.0, 330.0);
const KINDS: [Cell; 5] = [Cell::Empty, Cell::Solid, Cell::OneWay, Cell::Ladder, Cell::Hazard];

struct Outcome {
    import: Import,
    document: Document,
    notes: Vec<Note>,
    art: Art,
}

pub struct ImportDialog {
    path: PathBuf,
    reading: Option<JoinHandle<Result<Outcome, Error>>>,
    outcome: Option<Outcome>,
}

fn read(path: &Path, level: Option<&str>) -> Result<Outcome, Error> {
    let import = Import::read(path, level)?;
    let (document, notes) = import.finish()?;
    Ok(Outcome { art: document.map().map(Art::of).unwrap_or_default(), import, document, notes })
}

impl ImportDialog {
    pub fn start(path: &Path, level: Option<String>) -> Self {
        let file = path.to_owned();
        Self {
            path: path.to_owned(),
            reading: Some(std::thread::spawn(move || read(&file, level.as_deref()))),
            outcome: None,
        }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        match self.reading.take_if(|thread| thread.is_finished()).map(JoinHandle::join) {
            Some(Ok(Ok(outcome))) => self.outcome = Some(outcome),
            Some(Ok(Err(error))) => editor.report("This file cannot be imported", &error),
            Some(Err(_)) => editor.notice = Some("The file could not be imported.".to_owned()),
            None => {}
        }
        let is_map = self.outcome.as_ref().is_some_and(|outcome| outcome.document.map().is_some());
        ui.set_width(if is_map { 900.0 } else { 480.0 });
        ui.heading(format!(
            "Import {}",
            self.path.file_name().unwrap_or_default().to_string_lossy()
        ));
        if self.reading.is_some() {
            ui.request_repaint_after_secs(0.05);
        }
        let Some(outcome) = &mut self.outcome else {
            hint(ui, "Reading it…");
            return self.reading.is_some()
                && !buttons(ui, |ui| plain_button(ui, "Cancel").clicked());
        };
        if is_map && let Some(level) = ui.horizontal_top(|ui| outcome.show_map(ui)).inner {
            self.reading = Self::start(&self.path, Some(level)).reading;
        }
        report(ui, &outcome.notes);
        let is_enter = ui.input(|input| input.key_pressed(Key::Enter));
        let (accepts, cancels) = buttons(ui, |ui| {
            let clicks = (
                primary_button(ui, "Import").clicked() || is_enter,
                plain_button(ui, "Cancel").clicked(),
            );
            ui.weak("The original is never changed. Save asks for a new name.");
            clicks
        });
        if accepts && self.reading.is_none() {
            let name =
                outcome.import.levels.0.get(outcome.import.levels.1).cloned().unwrap_or_else(
                    || self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
                );
            editor.settings.remember(&self.path);
            editor.add_tab(&name, None, outcome.document.clone());
            editor.tab_mut().imported_from = Some(self.path.clone());
            return false;
        }
        !cancels
    }
}

impl Outcome {
    /// Returns another level, if one was chosen.
    fn show_map(&mut self, ui: &mut Ui) -> Option<String> {
        preview(ui, self.document.map()?, &self.art);
        let choices = |import: &Import| {
            (import.is_platformer, import.clues.iter().map(|clue| clue.kind).collect::<Vec<_>>())
        };
        let before = choices(&self.import);
        let mut level = self.import.levels.1;
        ui.add_space(6.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.horizontal(|ui| settings(ui, &mut self.import, &mut level));
            ui.add_space(4.0);
            caption(ui, "What collides");
            ScrollArea::vertical()
                .id_salt("clues")
                .max_height(PREVIEW_SIZE.y - 56.0)
                .auto_shrink(false)
                .show(ui, |ui| clues(ui, &mut self.import));
        });
        if choices(&self.import) != before
            && let Ok(finished) = self.import.finish()
        {
            (self.document, self.notes) = finished;
        }
        (level != self.import.levels.1).then(|| self.import.levels.0[level].clone())
    }
}

fn settings(ui: &mut Ui, import: &mut Import, level: &mut usize) {
    if let Some(is_platformer) = &mut import.is_platformer {
        ui.weak("Player:");
        ui.selectable_value(is_platformer, false, "Ship");
        ui.selectable_value(is_platformer, true, "Platformer");
    }
    if let levels @ [_, _, ..] = &import.levels.0[..] {
        ui.weak("Level:");
        let list = ComboBox::from_id_salt("level").width(170.0).truncate().show_index(
            ui,
            level,
            levels.len(),
            |index| &levels[index],
        );
        list.accessible_name("Level");
    }
}

fn clues(ui: &mut Ui, import: &mut Import) {
    if import.clues.is_empty() {
        hint(ui, "There is nothing to choose from.");
    }
    let name_of = |kind: Cell| if kind == Cell::Empty { "Nothing" } else { kind.variant().label };
    for (index, clue) in import.clues.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            let shown = RichText::new(name_of(clue.kind)).color(if clue.kind == Cell::Empty {
                colours(ui).weak_text
            } else {
                colours(ui).accent
            });
            let list =
                ComboBox::from_id_salt(index).width(86.0).selected_text(shown).show_ui(ui, |ui| {
                    KINDS.into_iter().for_each(|kind| {
                        clue.is_weak &=
                            !ui.selectable_value(&mut clue.kind, kind, name_of(kind)).clicked()
                    });
                });
            list.response.accessible_name(clue.title());
            ui.add(
                egui::Label::new(format!(
                    "{}, {}",
                    clue.title(),
                    counted(clue.count as u64, "cells")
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
    Scenery { map, bounds: map.bounds(), art, shows_collision: false }.draw_behind(&mut sketch);
    tiles::draw_kinds(&map.terrain(), 0.6, palette::CELLS, &mut sketch);
    sketch.circle(
        map.player.position.into(),
        sketch.points(5.0),
        palette::WHITE,
        Pen::new(2.0, palette::FIELD),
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
