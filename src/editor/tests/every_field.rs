//! Walks the schema itself, so that a field added later is covered too.

use std::collections::BTreeSet;

use egui_kittest::kittest::NodeT;

use super::*;
use crate::document::Document;
use crate::editor::form::{Form, Vocabulary};
use crate::file::Source;
use crate::map::{EnemyType, Entity, Layer, TileInfo, Tileset};
use crate::math::RandomStream;
use crate::pattern::{Emitter, Routine};
use crate::schema::{Field, Node, Reflect, walk};
use crate::value::{Value, formula};

/// Switches everything on, fills every list and picks variants and numbers at random.
fn scramble(target: &mut dyn Reflect, dice: &mut RandomStream) {
    walk(target.node(), &mut |field, path, node| {
        let mut pick = |count: usize| (dice.draw() * count as f32) as usize;
        let mut number = || {
            [
                field.min,
                field.max.min(1e9),
                3f32.clamp(field.min, field.max),
                7.25f32.clamp(field.min, field.max),
            ][pick(4)]
        };
        match node {
            Node::Number(old) => **old = number(),
            Node::Whole(old) => **old = number() as u32,
            Node::Pair(old) => {
                **old =
                    [number(), number()].map(|part| if field.whole { part.round() } else { part })
            }
            Node::Integer(old) => **old = number() as i32,
            Node::Value(old) => {
                let forms = [
                    Value::Constant(number()),
                    Value::Random([number(), number()]),
                    Value::Difficulty([number(); 4]),
                    formula("1 / index + x"),
                ];
                **old = forms[pick(4)].clone();
            }
            Node::Flag(old) => **old = pick(2) == 0,
            Node::Choice(choice) => {
                choice.select(choice.variants()[pick(choice.variants().len())].key)
            }
            Node::Optional(optional) => optional.set_present(pick(4) > 0),
            Node::List(list) if path.len() < 5 && !["patterns", "images"].contains(&field.key) => {
                _ = list.push_default()
            }
            _ => {}
        }
        true
    });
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
                Source::decode(None, document.to_ron().as_bytes()).unwrap().parse().unwrap(),
                document
            );
            let level = crate::level::Level::new(
                crate::level::Scene::assemble(document, |_| unreachable!()).0,
            );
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
            walk(target.node(), &mut |field, _, node| {
                hidden.extend(field.hidden.then_some(field.key));
                leaves.extend(
                    (!field.hidden
                        && !matches!(node, Node::Record(_) | Node::Choice(_) | Node::Opaque))
                    .then_some(field.label.to_lowercase()),
                );
                !field.hidden
            });
            let show = |ui: &mut egui::Ui| {
                let mut link =
                    |ui: &mut egui::Ui, field: &Field, _: &std::sync::Arc<str>, _: usize| {
                        _ = ui.button(field.label)
                    };
                Form::new(Vocabulary::default(), &mut link).node(
                    ui,
                    &Field::new("Kind"),
                    target.node(),
                    false,
                );
            };
            let harness = Harness::builder()
                .with_size([600.0, 4000.0])
                .with_context_setup(crate::editor::theme::install)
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
