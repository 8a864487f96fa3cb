//! The model on its own, without a window.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::edits::lists;
use super::*;
use crate::document::Document;
use crate::editor::support::job::Waker;
use crate::file::Source;
use crate::schema::{Change, Leaf, PathStep};
use crate::{Input, World};

fn parse(text: &str) -> Arc<Document> {
    Arc::new(Source::decode(None, text.as_bytes()).unwrap().parse().unwrap())
}

/// One open document with a selection, as a tab has.
struct Bench {
    store: Store,
    id: DocumentId,
    selection: Selection,
    refusal: Option<String>,
}

impl Bench {
    fn level(&mut self) -> crate::Level {
        let document = self.open().document().clone();
        build_level(&mut self.store, self.id, document).0
    }

    fn new(text: &str) -> Self {
        let document = parse(text);
        let mut store = Store::new(&Waker::new(|| {}));
        let selection = Selection::initial(&document);
        let id = store.insert("", document.clone(), DiskState::pristine(document));
        Self { store, id, selection, refusal: None }
    }

    fn editing(&mut self) -> Editing<'_> {
        Editing::new(self.store.get_mut(self.id).unwrap(), &mut self.selection, &mut self.refusal)
    }

    fn open(&self) -> &OpenDocument {
        self.store.get(self.id).unwrap()
    }

    fn name(&self) -> &str {
        &self.open().document().pattern(None).unwrap().name
    }

    fn set_name(&mut self, label: &str, name: &str) {
        self.editing().edit(label, |draft| draft.pattern_mut(None).unwrap().name = name.to_owned());
    }

    #[track_caller]
    fn assert_is(&self, text: &str) {
        assert_eq!(self.open().document(), &parse(text));
    }

    fn on_selection(
        &mut self,
        items: &[Item],
        edit: fn(&mut Draft<'_>, &std::collections::BTreeSet<Vec<PathStep>>),
    ) {
        let mut editing = self.editing();
        editing.select_all(items.iter().copied());
        let paths = editing.selection().paths().clone();
        assert!(editing.edit("Edit", |draft| edit(draft, &paths)));
        editing.commit();
    }
}

#[test]
fn the_updates_of_one_transaction_are_one_undo_step() {
    let mut bench = Bench::new("Pattern()");
    for name in ["a", "ab", "abc"] {
        bench.set_name("Name", name);
    }
    bench.set_name("Other", "x");
    bench.editing().undo();
    assert_eq!(bench.name(), "abc");
    bench.editing().undo();
    assert_eq!(bench.name(), "");
    assert_eq!(bench.open().undo_label(), None);
    assert!(!bench.open().is_modified());
}

#[test]
fn a_cancelled_or_empty_transaction_keeps_the_redo_steps() {
    let mut bench = Bench::new("Pattern()");
    bench.set_name("First", "a");
    bench.editing().undo();
    bench.set_name("Cancelled", "b");
    bench.editing().cancel();
    bench.set_name("There and back", "c");
    bench.set_name("There and back", "");
    bench.editing().redo();
    assert_eq!(bench.name(), "a");
}

#[test]
fn an_update_that_could_not_be_opened_again_is_refused_and_changes_nothing() {
    let mut bench = Bench::new("Pattern()");
    let revision = bench.open().revision();
    let is_accepted = bench
        .editing()
        .edit("Shrink", |draft| draft.pattern_mut(None).unwrap().stage.size = [1.0, 1.0]);
    assert!(!is_accepted && bench.refusal.as_ref().unwrap().contains("`size` is 1"));
    assert_eq!(bench.open().revision(), revision);
}

#[test]
fn a_rename_typed_through_a_taken_name_ends_with_its_own_uses_in_one_step() {
    let text = |name: &str| {
        format!(
            r#"Pattern(parameters: [(name: "{name}"), (name: "spin")], emitters: [(speed: "{name} + spin")])"#
        )
    };
    let mut bench = Bench::new(&text("rate"));
    let level = bench.level();
    let path = vec![PathStep::Key("parameters"), PathStep::Index(0), PathStep::Key("name")];
    for typed in ["", "s", "sp", "spi", "spin"] {
        bench.editing().rename(path.clone(), typed, &level);
    }
    assert!(bench.refusal.is_some());
    bench.assert_is(&text("rate"));
    bench.editing().rename(path, "spin2", &level);
    bench.assert_is(&text("spin2"));
    bench.editing().undo();
    bench.assert_is(&text("rate"));
    assert_eq!(bench.open().undo_label(), None);
}

const MAP: &str = r#"Map(
    enemy_types: [(name: "wasp", phases: [(pattern: "p")])],
    entities: [Marker(name: "a"), Enemy(kind: "wasp"), Marker(name: "c")],
    tilesets: [(name: "t", tiles: [(at: (1, 2), tags: ["x"])])],
    layers: [(name: "back"), (name: "front")],
    patterns: [(key: "p", pattern: (
        emitters: [(name: "e", children: [(name: "f"), (name: "g", children: [(name: "h")])]), (name: "i")],
        routines: [(name: "r")],
        fields: [(name: "z")],
    ))],
)"#;

#[test]
fn every_kind_of_item_has_a_path_that_leads_back_to_it() {
    let document = parse(MAP);
    let slot = Some(0);
    let named = [
        (Item::Entity(2), "c"),
        (Item::EnemyType(0), "wasp"),
        (Item::Layer(1), "front"),
        (Item::Tileset(0), "t"),
        (Item::Emitter(slot, 0), "e"),
        (Item::Emitter(slot, 3), "h"),
        (Item::Emitter(slot, 4), "i"),
        (Item::Routine(slot, 0), "r"),
        (Item::ForceField(slot, 0), "z"),
    ];
    for (item, name) in named {
        assert_eq!(item.name(&document), Some(name));
    }
    for item in named.map(|(item, _)| item).into_iter().chain([
        Item::Map,
        Item::Player,
        Item::Pattern(slot),
    ]) {
        assert_eq!(Item::at(&document, &item.path(&document).unwrap()), item);
    }
    assert!(Item::Tile(0, [1, 2]).path(&document).is_some());
    assert!(
        Item::Tile(0, [0, 0]).path(&document).is_none()
            && Item::Tile(0, [0, 0]).exists_in(&document)
    );
    assert!(
        !Item::Emitter(slot, 5).exists_in(&document) && !Item::Pattern(None).exists_in(&document)
    );
}

#[test]
fn one_delete_takes_any_set_of_entries_with_what_depends_on_them() {
    let mut bench = Bench::new(MAP);
    let items = [
        Item::Entity(0),
        Item::EnemyType(0),
        Item::Layer(0),
        Item::Emitter(Some(0), 2),
        Item::Emitter(Some(0), 3),
    ];
    bench.on_selection(&items, lists::delete);
    let map = bench.open().document().map().unwrap();
    assert!(
        map.entities.iter().map(|entity| entity.name()).eq(["c"]) && map.enemy_types.is_empty()
    );
    assert!(map.layers.iter().map(|layer| &layer.name).eq(["front"]));
    assert!(
        map.patterns[0]
            .pattern
            .tree()
            .iter()
            .map(|branch| &branch.emitter.name)
            .eq(["e", "f", "i"])
    );
    bench.editing().undo();
    bench.assert_is(MAP);
}

#[test]
fn one_duplicate_copies_any_set_of_entries_and_selects_the_copies() {
    let mut bench = Bench::new(MAP);
    bench.on_selection(
        &[Item::Layer(0), Item::Layer(1), Item::Entity(0), Item::Entity(2)],
        lists::duplicate,
    );
    let map = bench.open().document().map().unwrap();
    assert!(map.layers.iter().map(|layer| &layer.name).eq(["back", "back 2", "front", "front 2"]));
    assert!(map.entities.iter().map(|entity| entity.name()).eq(["a", "", "c", "a", "c"]));
    assert_eq!(bench.selection.entities(), [3, 4]);
    assert_eq!(bench.selection.paths().len(), 4);
}

#[test]
fn one_change_sets_a_field_of_every_item_that_has_it() {
    let mut document =
        Document::clone(&parse(r#"Map(entities: [Body(), Marker(), Body(radius: 2)])"#));
    let items = [0, 1, 2].map(Item::Entity);
    lists::change_field(
        &mut document,
        &items,
        &[PathStep::Key("radius")],
        &Change::Set(Leaf::Number(9.0)),
    );
    assert_eq!(document, *parse(r#"Map(entities: [Body(radius: 9), Marker(), Body(radius: 9)])"#));
}

#[test]
fn deleting_and_reordering_emitters_keeps_the_random_numbers_of_the_others() {
    let mut bench =
        Bench::new(r#"Pattern(emitters: [(muted: true), (muted: true), (offset: "rand * 90")])"#);
    let first_shot = |bench: &mut Bench| {
        let level = bench.level();
        let mut world = World::new(&level);
        world.step(Input::default());
        world.bullets().next().unwrap().position()
    };
    let before = first_shot(&mut bench);
    bench.on_selection(&[Item::Emitter(None, 0)], lists::delete);
    bench.editing().edit("Reorder", |draft| lists::reorder(draft, Item::Emitter(None, 1), -1));
    assert_eq!(bench.selection.primary(), Item::Emitter(None, 0));
    assert_eq!(first_shot(&mut bench), before);
}

fn open_file(store: &mut Store, path: &Path) -> DocumentId {
    let file = SavedFile::read(path).unwrap();
    store.insert("", file.document.clone(), DiskState::of_file(path.to_owned(), file))
}

#[test]
fn a_level_is_out_of_date_exactly_when_a_revision_that_it_depends_on_has_changed() {
    let folder = tempfile::tempdir().unwrap();
    let [map_path, gun_path, other_path] = ["map.ron", "gun.ron", "other.ron"]
        .map(|name| crate::file::resolved(&folder.path().join(name)));
    std::fs::write(&map_path, r#"Map(player: (weapon: "gun.ron"))"#).unwrap();
    std::fs::write(&gun_path, r#"Pattern(name: "a")"#).unwrap();
    std::fs::write(&other_path, "Pattern()").unwrap();
    let mut store = Store::new(&Waker::new(|| {}));
    let map = open_file(&mut store, &map_path);
    let build = |store: &mut Store| {
        let document = store.get(map).unwrap().document().clone();
        let (level, built_from) = build_level(store, map, document);
        (level.pattern_names().collect::<String>(), built_from)
    };
    let set_name = |store: &mut Store, id: DocumentId| {
        let open = store.get_mut(id).unwrap();
        open.begin("Name".into());
        open.update(|draft| draft.pattern_mut(None).unwrap().name = "unsaved".to_owned()).unwrap();
    };

    let (_, built_from) = build(&mut store);
    let other = open_file(&mut store, &other_path);
    set_name(&mut store, other);
    assert!(built_from.are_current(&store));

    std::fs::write(&gun_path, r#"Pattern(name: "on disk")"#).unwrap();
    store.poll_disk(Duration::MAX);
    assert!(!built_from.are_current(&store));
    let (name, built_from) = build(&mut store);
    assert!(name == "on disk" && built_from.are_current(&store));

    let gun = open_file(&mut store, &gun_path);
    set_name(&mut store, gun);
    assert!(!built_from.are_current(&store));
    let (name, built_from) = build(&mut store);
    assert_eq!(name, "unsaved");

    store.remove(gun);
    assert!(!built_from.are_current(&store));
    assert_eq!(build(&mut store).0, "on disk");
}

#[test]
fn the_system_reports_a_replaced_file_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let path = crate::file::resolved(&folder.path().join("gun.ron"));
    std::fs::write(&path, "Pattern()").unwrap();
    let (sender, woken) = std::sync::mpsc::channel();
    let mut store = Store::new(&Waker::new(move || sender.send(()).unwrap_or_default()));
    let id = open_file(&mut store, &path);
    assert_eq!(store.poll_disk(Duration::MAX), []);

    crate::file::write_safely(&path, br#"Pattern(name: "new")"#).unwrap();
    while store.poll_disk(Duration::ZERO) != [id] {
        woken.recv_timeout(Duration::from_secs(60)).expect("the change is noticed");
    }
}
