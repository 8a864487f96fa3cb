//! Walks the schema itself, so that a field added later is covered too.

use std::collections::BTreeSet;

use super::*;
use crate::Level;
use crate::document::{Project, Room};
use crate::editor::support::theme;
use crate::editor::ui::{Form, Vocabulary};
use crate::file::NoFiles;
use crate::map::{
    EnemyType, Entity, EntityType, Flag, Layer, LayerGroup, Link, Player, Rule, SavedStamp,
    Terrain, TileInfo, Tileset,
};
use crate::math::RandomStream;
use crate::pattern::{Emitter, ForceField, Routine, Style, TimedEvent};
use crate::schema::{Field, Node, NodeMut, PathStep, Record, Reflect, walk};
use crate::sim::{Input, Options};
use crate::value::{Value, formula};

/// Switches everything on, fills every list and picks variants and numbers at random.
fn scramble(target: &mut dyn Reflect, rng: &mut RandomStream) {
    scramble_node(&Field::new(""), target.node_mut(), 0, rng);
}

fn pick(count: usize, rng: &mut RandomStream) -> usize {
    (rng.draw() * count as f32) as usize
}

fn number_for(field: &Field, rng: &mut RandomStream) -> f32 {
    let within = |number: f32| number.clamp(field.min, field.max);
    [field.min, within(1e9), within(3.0), within(7.25)][pick(4, rng)]
}

fn scramble_node(field: &Field, node: NodeMut<'_>, depth: usize, rng: &mut RandomStream) {
    let mut number = || number_for(field, rng);
    match node {
        NodeMut::Number(old) => *old = number(),
        NodeMut::Whole(old) => *old = number() as u32,
        NodeMut::Integer(old) => *old = number() as i32,
        NodeMut::Pair(old) => {
            *old = [number(), number()].map(|part| if field.whole { part.round() } else { part });
        }
        NodeMut::Value(old) => {
            let forms = [
                Value::Constant(number()),
                Value::Random([number(), number()]),
                Value::Difficulty([number(); 4]),
                formula("1 / index + x"),
            ];
            *old = forms[pick(4, rng)].clone();
        }
        NodeMut::Flag(old) => *old = pick(2, rng) == 0,
        NodeMut::Record(record) => {
            for field in record.fields() {
                scramble_node(field, record.get_mut(field.key).unwrap(), depth + 1, rng);
            }
        }
        NodeMut::Choice(choice) => {
            let variant = &choice.variants()[pick(choice.variants().len(), rng)];
            choice.select(variant.key);
            if let Some(contents) = choice.contents_mut() {
                scramble_node(variant, contents, depth, rng);
            }
        }
        NodeMut::Optional(optional) => {
            optional.set_present(pick(4, rng) > 0);
            if let Some(contents) = optional.contents_mut() {
                scramble_node(field, contents, depth, rng);
            }
        }
        NodeMut::List(list) => {
            if depth < 5 && !["patterns", "images"].contains(&field.key) {
                list.push_default();
            }
            for index in 0..list.count() {
                scramble_node(field, list.item_mut(index).unwrap(), depth + 1, rng);
            }
        }
        _ => {}
    }
}

#[test]
fn any_document_within_the_ranges_saves_reopens_equal_and_plays() {
    for seed in 0..150 {
        let mut rng = RandomStream::new(seed);
        let mut pattern = Pattern::default();
        let mut map = Map::default();
        scramble(&mut pattern, &mut rng);
        scramble(&mut map, &mut rng);
        for document in [Document::Pattern(pattern.into()), Document::Map(map.into())] {
            assert_eq!(parse(&to_ron(&document)), document);
            let level = Level::build(document, Default::default(), &mut NoFiles);
            let mut world = World::with_options(&level, Options::default().max_bullets(200));
            for _ in 0..12 {
                world.step(Input::default());
            }
            assert!(
                world
                    .bullets()
                    .all(|bullet| bullet.position().iter().all(|number| number.is_finite())),
                "seed {seed}"
            );
        }
    }
}

/// One item of each kind.
const ITEMS: [Item; 21] = [
    Item::Project,
    Item::Room(0),
    Item::Map,
    Item::Player,
    Item::Entity(0),
    Item::EnemyType(0),
    Item::EntityType(0),
    Item::Flag(0),
    Item::Layer(0),
    Item::Group(0),
    Item::Rule(0, 0),
    Item::Terrain(0),
    Item::Stamp(0),
    Item::Tileset(0),
    Item::Tile(0, [0, 0]),
    Item::Pattern(None),
    Item::Emitter(None, 0),
    Item::Routine(None, 0),
    Item::ForceField(None, 0),
    Item::Style(None, 0),
    Item::Event(None, 0),
];

/// The outline, the palettes, the canvas and the editors of diagrams and rules set these. The version and the keys look after themselves.
const HIDDEN_FIELDS: [&str; 35] = [
    "at",
    "cells",
    "children",
    "conditions",
    "diagram",
    "emitters",
    "enemy_types",
    "entities",
    "entity_types",
    "events",
    "fields",
    "file",
    "flags",
    "groups",
    "id",
    "images",
    "kept",
    "key",
    "layers",
    "map",
    "muted",
    "patterns",
    "player",
    "project",
    "rooms",
    "routines",
    "rules",
    "shared",
    "stamp",
    "stamps",
    "styles",
    "terrains",
    "tiles",
    "tilesets",
    "version",
];

/// What the inspector shows for an item. A new kind of item does not compile until it is here.
fn contents_of(item: Item) -> Box<dyn Reflect> {
    match item {
        Item::Project => Box::new(Project::default()),
        Item::Room(_) => Box::new(Room::default()),
        Item::Map => Box::new(Map::default()),
        Item::Player => Box::new(Player::default()),
        Item::Entity(_) => Box::new(Entity::default()),
        Item::EnemyType(_) => Box::new(EnemyType::default()),
        Item::EntityType(_) => Box::new(EntityType::default()),
        Item::Flag(_) => Box::new(Flag::default()),
        Item::Group(_) => Box::new(LayerGroup::default()),
        Item::Rule(..) => Box::new(Rule::default()),
        Item::Terrain(_) => Box::new(Terrain::default()),
        Item::Stamp(_) => Box::new(SavedStamp::default()),
        Item::Layer(_) => Box::new(Layer::default()),
        Item::Tileset(_) => Box::new(Tileset::default()),
        Item::Tile(..) => Box::new(TileInfo::default()),
        Item::Pattern(_) => Box::new(Pattern::default()),
        Item::Emitter(..) => Box::new(Emitter::default()),
        Item::Routine(..) => Box::new(Routine::default()),
        Item::ForceField(..) => Box::new(ForceField::default()),
        Item::Style(..) => Box::new(Style::default()),
        Item::Event(..) => Box::new(TimedEvent::default()),
    }
}

/// Lists the accessible names that a record's fields call for. `prefix` names what holds it.
fn expect_record(prefix: &str, record: &dyn Record, names: &mut Vec<String>) {
    record.visit_fields(|field, node| {
        if !field.hidden {
            expect_field(prefix, field, node, names);
        }
    });
}

fn expect_field(prefix: &str, field: &Field, node: Node<'_>, names: &mut Vec<String>) {
    let name = format!("{prefix}{}", field.label.trim_start());
    match node {
        Node::Opaque => {}
        Node::Record(record) => expect_record(prefix, record, names),
        Node::Pair(_) => names.extend([format!("{name} x"), format!("{name} y")]),
        Node::Value(value) => {
            for part in parts_of(value).iter().chain(&[" form"]) {
                names.push(format!("{name}{part}"));
            }
        }
        Node::Choice(choice) => {
            names.push(name);
            if let Some(contents) = choice.contents() {
                expect_field(prefix, choice.variant(), contents, names);
            }
        }
        Node::Optional(optional) => {
            names.push(format!("{name} switch"));
            match optional.contents() {
                Some(Node::Record(record)) => expect_record(&format!("{name} "), record, names),
                Some(contents) => expect_field(prefix, field, contents, names),
                None => {}
            }
        }
        Node::List(list) => {
            names.push(format!("Add {}", name.to_lowercase()));
            for index in 0..list.count() {
                let prefix = format!("{name} {} ", index + 1);
                expect_list_item(&prefix, field, list.item(index).unwrap(), names);
            }
        }
        _ => names.push(name),
    }
}

fn expect_list_item(prefix: &str, field: &Field, item: Node<'_>, names: &mut Vec<String>) {
    let Node::Choice(choice) = item else {
        expect_field(prefix, field, item, names);
        return;
    };
    // Its variant is chosen when it is added, and changed by removing it.
    names.push(format!("Remove {}", prefix.trim_end().to_lowercase()));
    if let Some(contents) = choice.contents() {
        expect_field(prefix, choice.variant(), contents, names);
    }
}

/// What follows a value's name in the names of its widgets.
fn parts_of(value: &Value) -> &'static [&'static str] {
    match value {
        Value::Constant(_) => &[""],
        Value::Random(_) | Value::Rank(_) => &[" from", " to"],
        Value::Difficulty(_) => &[" easy", " normal", " hard", " lunatic"],
        Value::Oscillation(_) => &[" from", " to", " period", " phase"],
        Value::Curve(_) => &[" curve"],
        Value::Expression(_) => &[" expression"],
    }
}

/// The accessible names of the widgets in a record's form.
fn widget_names(record: &dyn Record) -> Vec<String> {
    let show = |ui: &mut egui::Ui| {
        // The real widget for a link needs a whole editor, and has tests of its own.
        let mut link_widget =
            |ui: &mut egui::Ui, name: &str, _: &Field, _: &Link, _: &[PathStep]| {
                ui.add(egui::Button::new(name));
            };
        Form::new(&Vocabulary::default(), &mut link_widget).record(ui, record);
    };
    let builder = Harness::builder().with_size([600.0, 4000.0]).with_context_setup(theme::install);
    let harness = builder.build_ui(show);
    harness.root().children_recursive().filter_map(|node| node.accesskit_node().label()).collect()
}

#[test]
fn every_field_has_a_widget_in_the_inspector_or_a_tool_of_its_own() {
    let mut hidden = BTreeSet::new();
    for seed in 0..60 {
        for item in ITEMS {
            let mut contents = contents_of(item);
            scramble(contents.as_mut(), &mut RandomStream::new(seed));
            walk(contents.node(), &mut |place, _| {
                if place.field.hidden {
                    hidden.insert(place.field.key);
                }
                !place.field.hidden
            });
            let Some(Node::Record(record)) = contents.node().innermost() else {
                panic!("{item:?} has no fields")
            };
            let mut expected = Vec::new();
            expect_record("", record, &mut expected);
            let mut unclaimed = widget_names(record);
            for name in expected {
                // Each widget stands for one field only.
                let Some(index) = unclaimed.iter().position(|other| *other == name) else {
                    panic!("{item:?} has no widget {name:?} with seed {seed}, only {unclaimed:?}")
                };
                unclaimed.remove(index);
            }
        }
    }
    assert_eq!(hidden, BTreeSet::from(HIDDEN_FIELDS));
}
