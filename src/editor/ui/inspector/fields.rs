//! Lays the fields of the selected items out in a form, and makes the changes that come of it.

use egui::Ui;

use super::{relevance, sections};
use crate::document::Document;
use crate::editor::model::Item;
use crate::editor::model::edits::lists::{change_field, copy_fields, set_field};
use crate::editor::model::edits::{bosses, entity_types, styles};
use crate::editor::preview::Preview;
use crate::editor::support::widgets::hint;
use crate::editor::tools::state::ToolContext;
use crate::editor::ui::form::{FieldChange, FieldEdit, Form, in_form_of};
use crate::map::{Enemy, Entry, TileInfo};
use crate::pattern::{Emitter, Palette, Style};
use crate::schema::{Change, Field, Leaf, Node, NodePath, PathStep, Record, Reflect};
use crate::value::{Colour, Value};

/// The title of the section with what is changed most in an emitter.
const MAIN_SECTION: &str = "Essentials";
const LAYOUT_SECTION: &str = "Layout";
const ENTRY: [PathStep; 1] = [PathStep::Key("entry")];
const FIELDS: [PathStep; 1] = [PathStep::Key("fields")];
const PALETTE: [PathStep; 2] = [PathStep::Key("bullet"), PathStep::Key("palette")];
const POWER_LEVELS: [PathStep; 2] = [PathStep::Key("rules"), PathStep::Key("weapons")];
const STYLE: [PathStep; 2] = [PathStep::Key("bullet"), PathStep::Key("style")];
const COUNT: Field = Field::new("Count").declared(
    "count",
    "A volley is one bullet until a layout, such as a ring or a fan, makes it more.",
);
const EMBEDDED_HINT: &str = "This pattern is kept inside the map. Select one of its emitters in the outline to edit it while the map plays.";

/// The fields of some items of one kind, as the first of them has them.
pub struct Fields<'a> {
    items: &'a [Item],
    document: &'a Document,
    /// What is shown in place of the first item's own record.
    stand_in: Option<Box<dyn Record>>,
}

impl<'a> Fields<'a> {
    pub fn of(items: &'a [Item], document: &'a Document, preview: &Preview) -> Self {
        let stand_in: Option<Box<dyn Record>> = match items[0] {
            // A tile that nothing has been said about has no entry in its tileset.
            item @ Item::Tile(..) if item.path(document).is_none() => {
                Some(Box::new(TileInfo::default()))
            }
            // The document has the stage's clock, but the rest of the screen has the timeline's frames.
            Item::Entity(index)
                if let Some(enemy) = document.map().and_then(|map| map.entities[index].enemy())
                    && let Entry::Frame(clock) = enemy.entry =>
            {
                Some(Box::new(Enemy {
                    entry: Entry::Frame(preview.frame_of_clock(clock)),
                    ..enemy.clone()
                }))
            }
            _ => None,
        };
        Self { items, document, stand_in }
    }

    fn record(&self) -> Option<&dyn Record> {
        if let Some(record) = &self.stand_in {
            return Some(&**record);
        }
        match self.document.node().at(&self.items[0].path(self.document)?)?.innermost()? {
            Node::Record(record) => Some(record),
            _ => None,
        }
    }

    /// Lists the paths of the fields in the section with this title.
    pub fn paths_of_section(&self, title: &str) -> Vec<NodePath> {
        if title == MAIN_SECTION
            && let Some(emitter) = self.items[0].emitter(self.document)
        {
            return relevance::count_path(emitter)
                .into_iter()
                .chain(relevance::main_fields())
                .collect();
        }
        let all = self.record().map(sections::of).unwrap_or_default();
        all.iter()
            .filter(|section| section.title == title)
            .flat_map(sections::Section::paths)
            .collect()
    }

    /// Shows the rows. An emitter has its essentials first, and the rest folded unless `unfolds_all`.
    pub fn show(&self, ui: &mut Ui, form: &mut Form<'_>, unfolds_all: bool) {
        let item = self.items[0];
        let Some(record) = self.record() else { return };
        let name = vec![PathStep::Key("name")];
        form.left_out = relevance::idle_fields(item, self.document);
        if self.items.len() > 1 {
            form.left_out.push(name.clone());
        }
        if relevance::is_root_emitter(item, self.document) {
            form.variant_label = relevance::label_without_parent;
        }
        let emitter = item.emitter(self.document);
        if let Some(emitter) = emitter {
            if self.items.len() == 1 {
                form.field_at(ui, emitter.node(), &name);
            }
            self.show_essentials(ui, form, emitter);
            form.left_out.extend(relevance::main_fields().into_iter().chain([name]));
            form.rows.starts_folded = !unfolds_all;
            form.rows.lasting_summary = Some(LAYOUT_SECTION);
        }
        for section in sections::of(record) {
            let summary = match emitter {
                Some(emitter) if section.title == LAYOUT_SECTION => {
                    self.volley_size(emitter, form.rank)
                }
                _ => section.summary(&form.left_out, form.variant_label),
            };
            form.rows.summaries.push((section.title, summary));
            let shown = section.paths().into_iter().filter(|path| !form.left_out.contains(path));
            if emitter.is_none() && !section.paths().is_empty() && shown.clone().next().is_none() {
                form.rows.empty_sections.push(section.title);
            }
            let differs =
                |path: NodePath| form.differing.iter().any(|other| other.starts_with(&path));
            if shown.into_iter().any(differs) {
                form.rows.differing_sections.push(section.title);
            }
        }
        form.record(ui, record);
        if matches!(item, Item::Pattern(Some(_))) {
            ui.add_space(6.0);
            hint(ui, EMBEDDED_HINT);
        }
    }

    fn volley_size(&self, emitter: &Emitter, rank: f32) -> String {
        let pattern = self.items[0].pattern_slot().and_then(|slot| self.document.pattern(slot));
        pattern.map(|pattern| sections::volley_size(emitter, pattern, rank)).unwrap_or_default()
    }

    fn show_essentials(&self, ui: &mut Ui, form: &mut Form<'_>, emitter: &Emitter) {
        form.rows.summaries.push((MAIN_SECTION, String::new()));
        form.rows.section(ui, MAIN_SECTION);
        if form.rows.is_unfolded() {
            match relevance::count_path(emitter) {
                Some(path) => form.field_at(ui, emitter.node(), &path),
                None => form.add_button_at(ui, emitter, "layouts", &COUNT, "Add a ring, a fan…"),
            }
            for path in relevance::main_fields() {
                if !form.left_out.contains(&path) {
                    form.field_at(ui, emitter.node(), &path);
                }
            }
        }
    }

    /// Makes a change in every item.
    pub fn apply(&self, asked: FieldChange, context: &mut ToolContext<'_>) {
        let FieldChange { label, path, mut edit, is_rename, creation } = asked;
        let item = self.items[0];
        if is_rename
            && self.items.len() == 1
            && let FieldEdit::Change(Change::Set(Leaf::Text(name))) = &edit
            && let Some(item_path) = item.path(context.editing.document())
        {
            context.editing.rename([item_path, path].concat(), name, &context.live.level);
            return;
        }
        if let Item::EntityType(kind) = item
            && let [PathStep::Key("fields"), PathStep::Index(field), PathStep::Key("name")] =
                path[..]
            && let FieldEdit::Change(Change::Set(Leaf::Text(name))) = &edit
        {
            return rename_field(context, kind, field, name);
        }
        if matches!(item, Item::Entity(_))
            && path == ENTRY
            && let FieldEdit::Change(Change::Set(Leaf::Whole(frame))) = &mut edit
        {
            *frame = context.preview.clock_of_frame(*frame);
        }
        context.editing.edit(label.as_str(), |draft| {
            if let Some(creation) = creation {
                creation.add_beside(item, draft);
            }
            if let FieldEdit::Change(Change::Select(kind)) = edit
                && let [record @ .., PathStep::Key("kind")] = &path[..]
            {
                restart_amount(draft, self.items, record, kind);
            }
            match edit {
                FieldEdit::Change(Change::SwitchOn(_)) if path == PALETTE => {
                    start_palettes(draft, self.items);
                }
                FieldEdit::Change(Change::Set(Leaf::Text(name))) if path == STYLE => {
                    set_styles(draft, self.items, &name);
                }
                FieldEdit::Change(Change::Reset) if path == STYLE => {
                    set_styles(draft, self.items, "");
                }
                FieldEdit::MakeAlike
                    if path == STYLE
                        && let Some(first) = item.emitter(self.document) =>
                {
                    set_styles(draft, self.items, &first.bullet.style);
                }
                FieldEdit::Change(Change::Push(_))
                    if path == FIELDS
                        && let Item::EntityType(index) = item
                        && let Some(map) = draft.map_mut() =>
                {
                    entity_types::add_field(&mut map.entity_types[index]);
                }
                FieldEdit::Change(Change::Push(_))
                    if item == Item::Player
                        && path == POWER_LEVELS
                        && let Some(map) = draft.map_mut() =>
                {
                    bosses::add_power_level(&mut map.player.rules);
                }
                FieldEdit::Change(change) if let Item::EnemyType(index) = item => {
                    change_enemy_type(draft, index, &path, &change);
                }
                FieldEdit::Change(change) => change_field(draft, self.items, &path, &change),
                FieldEdit::MakeAlike => {
                    copy_fields(self.document, item, &[path], draft, &self.items[1..]);
                }
                FieldEdit::Convert(field, first) => self.convert(draft, &path, &field, first),
            }
        });
    }

    /// Gives the first item a new value, and the others its form.
    fn convert(&self, document: &mut Document, path: &[PathStep], field: &Field, first: Value) {
        for &item in &self.items[1..] {
            let own = item
                .path(self.document)
                .and_then(|item_path| self.document.node().at(&item_path)?.at(path)?.innermost());
            if let Some(Node::Value(own)) = own {
                set_field(document, item, path, Leaf::Value(in_form_of(field, own, &first)));
            }
        }
        set_field(document, self.items[0], path, Leaf::Value(first));
    }
}

/// Renames a field of an entity type. Each keystroke renames afresh, since a half-typed name may be
/// that of a placement's own property for a moment.
fn rename_field(context: &mut ToolContext<'_>, kind: usize, field: usize, name: &str) {
    context.editing.edit(format!("Rename field {}", field + 1).as_str(), |draft| {
        draft.rewind();
        let outcome = draft
            .map_mut()
            .map_or(Ok(()), |map| entity_types::rename_field(kind, field, name, map));
        draft.require(outcome);
    });
}

/// Changes a field of an enemy type. A new phase or part starts from those that it has.
fn change_enemy_type(document: &mut Document, index: usize, path: &[PathStep], change: &Change) {
    let Some(map) = document.map_mut() else { return };
    match (path, change) {
        ([PathStep::Key("phases")], Change::Push(_)) => {
            return bosses::add_phase(&mut map.enemy_types[index]);
        }
        ([PathStep::Key("parts")], Change::Push(_)) => return bosses::add_part(index, map),
        ([PathStep::Key("parts")], _) => bosses::pin_part_keys(&mut map.enemy_types[index]),
        _ => {}
    }
    change_field(document, &[Item::EnemyType(index)], path, change);
}

/// Gives a pickup or a drop the usual amount for its new kind, so that 100 points do not become 100 lives.
fn restart_amount(document: &mut Document, items: &[Item], record: &[PathStep], kind: &str) {
    let change = if kind == "Score" { Change::Reset } else { Change::Set(Leaf::Whole(1)) };
    change_field(document, items, &[record, &[PathStep::Key("amount")]].concat(), &change);
}

/// Gives each of these emitters the style with this name.
fn set_styles(document: &mut Document, items: &[Item], name: &str) {
    for &item in items {
        if let Item::Emitter(slot, number) = item
            && let Some(pattern) = document.pattern_mut(slot)
        {
            styles::set_style(number, name, pattern);
        }
    }
}

/// Gives each of these emitters a palette that starts with its own colour, unless it has one.
fn start_palettes(document: &mut Document, items: &[Item]) {
    for item in items {
        let pattern = item.pattern_slot().and_then(|slot| document.pattern(slot));
        let Some((emitter, pattern)) = item.emitter(document).zip(pattern) else { continue };
        let first = Style::of(&emitter.bullet, pattern).colour;
        let second = if first == Colour::CYAN { Colour::PINK } else { Colour::CYAN };
        let colours = vec![first, second];
        let Some(Emitter { bullet, .. }) = item.emitter_mut(document) else { continue };
        bullet.palette.get_or_insert(Palette { colours, ..Palette::default() });
    }
}
