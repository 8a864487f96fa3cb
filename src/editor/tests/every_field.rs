//! Walks the schema itself, so that a field added later is covered too.

use std::collections::BTreeSet;

use egui_kittest::kittest::NodeT;

use super::*;
use crate::document::Document;
use crate::editor::ui::{Form, Vocabulary};
use crate::file::Source;
use crate::map::{EnemyType, Entity, Layer, TileInfo, Tileset};
use crate::math::RandomStream;
use crate::pattern::{Emitter, Routine};
use crate::schema::{Field, Node, NodeMut, Reflect, walk};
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
            *old = [number(), number()].map(|part| if field.whole { part.round() } else { part })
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
        let mut dice = RandomStream::new(seed);
        let mut pattern = Pattern::default();
        let mut map = Map::default();
        scramble(&mut pattern, &mut dice);
        scramble(&mut map, &mut dice);
        for document in [Document::Pattern(pattern.into()), Document::Map(map.into())] {
            assert_eq!(
                Source::decode(None, to_ron(&document).as_bytes()).unwrap().parse().unwrap(),
                document
            );
            let level =
                crate::Level::build(document, Default::default(), &mut crate::file::NoFiles);
            let mut world =
                World::with_options(&level, crate::sim::Options::default().max_bullets(200));
            (0..12).for_each(|_| world.step(Default::default()));
            assert!(
                world
                    .bullets()
                    .all(|bullet| bullet.position().iter().all(|number| number.is_finite())),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn every_field_has_a_widget_in_the_inspector_or_a_tool_of_its_own() {
    let mut hidden = BTreeSet::new();
    for seed in 0..60 {
        let targets: [Box<dyn Reflect>; 10] = [
            Box::new(EnemyType::default()),
            Box::new(Layer::default()),
            Box::new(Tileset::default()),
            Box::new(TileInfo::default()),
            Box::new(Emitter::default()),
            Box::new(Pattern::default()),
            Box::new(Routine::default()),
            Box::new(Map::default()),
            Box::new(crate::map::Player::default()),
            Box::new(Entity::default()),
        ];
        for mut target in targets {
            scramble(target.as_mut(), &mut RandomStream::new(seed));
            let mut leaves = Vec::new();
            walk(target.node(), &mut |place, node| {
                let field = place.field;
                hidden.extend(field.hidden.then_some(field.key));
                leaves.extend(
                    (!field.hidden
                        && !matches!(node, Node::Record(_) | Node::Choice(_) | Node::Opaque))
                    .then_some(field.label.to_lowercase()),
                );
                !field.hidden
            });
            let show = |ui: &mut egui::Ui| {
                let mut link = |ui: &mut egui::Ui,
                                field: &Field,
                                _: &crate::map::Link,
                                _: &[crate::schema::PathStep]| {
                    _ = ui.button(field.label)
                };
                Form::new(&Vocabulary::default(), &mut link).node(
                    ui,
                    &Field::new("Kind"),
                    target.node(),
                    false,
                );
            };
            let harness = Harness::builder()
                .with_size([600.0, 4000.0])
                .with_context_setup(crate::editor::support::theme::install)
                .build_ui(show);
            let names: Vec<String> = harness
                .root()
                .children_recursive()
                .filter_map(|node| node.accesskit_node().label())
                .map(|name| name.to_lowercase())
                .collect();
            leaves.iter().for_each(|leaf| {
                assert!(names.iter().any(|name| name.contains(leaf)), "no widget for {leaf}")
            });
        }
    }
    // The outline, the palette and the canvas set these. The version and the keys look after themselves.
    assert!(hidden.into_iter().eq([
        "at",
        "cells",
        "children",
        "emitters",
        "enemy_types",
        "entities",
        "fields",
        "images",
        "key",
        "layers",
        "muted",
        "patterns",
        "player",
        "routines",
        "tiles",
        "tilesets",
        "version"
    ]));
}
