//! Going on from a checkpoint after an edit.

use std::ops::Range;

use proptest::prelude::*;
use proptest::sample::Index;

use crate::collision::tiles::{Cell, CellGrid};
use crate::document::{Document, rename, rename_tag_everywhere};
use crate::draw::{ContactHistory, FrameSnapshot};
use crate::editor::preview::engine::{Engine, Request};
use crate::editor::preview::recording::Recording;
use crate::editor::preview::survey::Survey;
use crate::file::Disk;
use crate::level::{Level, Overrides};
use crate::map::{Enemy, Entity, Entry, Layer, Link, Map, Pickup};
use crate::math::ivec2;
use crate::pattern::{AtEdge, Edges, Emitter, Look, Shape, Step};
use crate::schema::{Change, Leaf, Mention, Node, NodePath, PathStep, Reflect, references, walk};
use crate::sim::{Button, Depth, Input, Options, World};
use crate::testing::seeded;
use crate::value::{Colour, Value, constant};

/// The boss enters on frame 1000 and holds the scroll for 120, so the last wave enters on 1350.
const LAST_FRAME: u32 = 1440;
const ROWS: i32 = 160;

fn stage() -> Map {
    let level = Level::from_bytes(include_bytes!("stage.ron")).unwrap();
    let mut map = level.document().map().unwrap().clone();
    map.cells = CellGrid::empty(ivec2(10, ROWS));
    for row in 0..ROWS {
        map.cells.set(ivec2(if row % 7 < 3 { 0 } else { 9 }, row), Cell::Solid);
    }
    map
}

fn request(map: &Map, frame: u32, fire_frames: Range<u32>) -> Request {
    let mut recording = Recording::default();
    recording.record(fire_frames, Input::default().button(Button::Fire, true));
    let document = Document::Map(Box::new(map.clone()));
    Request {
        level: Level::build(document, Overrides::default(), &mut Disk),
        options: Options::default(),
        recording,
        frame,
        horizon: LAST_FRAME,
        depth: Depth::Geometry,
        selected_emitter: None,
        wants_paths: false,
        stops_at_contact_after: None,
        filter: Default::default(),
    }
}

/// An engine with its survey, driven as the worker drives them.
struct Driver {
    engine: Engine,
    survey: Survey,
}

impl Driver {
    fn surveyed(request: Request) -> Self {
        let mut driver = Self { engine: Engine::new(request), survey: Survey::default() };
        driver.engine.answer(|_| true);
        driver.survey(LAST_FRAME);
        driver
    }

    fn survey(&mut self, frames: u32) {
        for _ in 0..frames {
            if let Some((index, sample)) = self.engine.survey_one_frame() {
                self.survey.set(index, sample);
            }
        }
        self.survey.end(false);
    }

    /// Answers a request, checks that against a run from frame 0, and returns the frames that it took.
    fn answer(&mut self, request: &Request) -> u32 {
        let edit = self.engine.set_request(request.clone());
        self.survey.keep_up_to(self.engine.surveyed_frames(), edit.as_ref());
        self.survey.end(false);
        let mut frames_played = 0;
        let answer = self.engine.answer(|_| {
            frames_played += 1;
            true
        });
        let mut resumed = answer.unwrap().snapshot;

        let mut straight = FrameSnapshot::at_rest(World::new(&request.level));
        for frame in 0..request.frame {
            straight.step_inspected(request.input(frame));
            if let Some(sample) = self.survey.to_show().get(frame as usize) {
                let mut fired = straight.inspection.fired.clone();
                fired.sort_unstable();
                fired.dedup();
                assert_eq!(sample.fired, fired, "on frame {frame}");
                assert_eq!(sample.steps, straight.inspection.steps, "on frame {frame}");
            }
        }
        assert_eq!(resumed.contact_history.contacts, straight.contact_history.contacts);
        // A wrong address or index may show only when it is next used.
        for frame in request.frame..request.frame + 80 {
            assert_eq!(describe(&resumed.world), describe(&straight.world), "on frame {frame}");
            resumed.world.step(request.input(frame));
            straight.world.step(request.input(frame));
        }
        frames_played
    }
}

/// Describes a world by its hash, and by what the hash leaves out.
fn describe(world: &World) -> impl PartialEq + std::fmt::Debug + use<> {
    let bullets: Vec<_> = world
        .bullets()
        .map(|bullet| {
            (
                bullet.id(),
                bullet.emitter(),
                bullet.colour(),
                bullet.size(),
                bullet.shape(),
                bullet.effects(),
            )
        })
        .collect();
    let events = format!("{:?}", world.events());
    (world.state_hash(), world.problems().to_vec(), bullets, events, world.totals.pair_tests)
}

/// Returns how many frames it takes to show the stage's end again after an edit.
fn frames_played_after(edit: impl FnOnce(&mut Map)) -> u32 {
    let mut map = stage();
    let mut driver = Driver::surveyed(request(&map, LAST_FRAME, 500..700));
    edit(&mut map);
    assert_ne!(map, stage());
    driver.answer(&request(&map, LAST_FRAME, 500..700))
}

fn emitters_of<'a>(map: &'a mut Map, key: &str) -> &'a mut Vec<Emitter> {
    let index = map.embedded_index(key).unwrap();
    &mut map.patterns[index].pattern.emitters
}

fn as_document(map: &mut Map, edit: impl FnOnce(&mut Document)) {
    let mut document = Document::Map(Box::new(map.clone()));
    edit(&mut document);
    *map = document.map().unwrap().clone();
}

#[test]
fn art_and_notes_cost_no_frame() {
    let edits: [fn(&mut Map); 8] = [
        |map| map.notes = "Harder in the middle".into(),
        |map| map.layers.push(Layer::default()),
        |map| map.enemy_types[0].colour.0 = [1, 2, 3],
        |map| map.patterns[2].pattern.notes = "Aimed".into(),
        |map| emitters_of(map, "c aimed")[0].bullet.shape = Shape::Rice,
        |map| emitters_of(map, "c aimed")[0].bullet.colour = Colour::CYAN,
        |map| emitters_of(map, "a first")[0].bullet.size = constant(11.0),
        |map| map.entities[1].describe("the first tank".into(), Vec::new()),
    ];
    for edit in edits {
        assert_eq!(frames_played_after(edit), 0);
    }
}

#[test]
fn a_new_look_spares_the_bullets_that_a_step_has_changed() {
    let mut map = stage();
    let look = Look { colour: Some(Colour::GREEN), size: Some(constant(2.0)), ..Look::default() };
    let emitter = &mut emitters_of(&mut map, "a first")[0];
    emitter.steps = vec![Step::Wait(constant(20.0)), Step::Look(look)];
    let mut driver = Driver::surveyed(request(&map, 1060, 0..0));
    let bullet = &mut emitters_of(&mut map, "a first")[0].bullet;
    bullet.colour = Colour::CYAN;
    bullet.size = constant(11.0);
    assert_eq!(driver.answer(&request(&map, 1060, 0..0)), 0);
}

#[test]
fn the_size_of_a_bullet_that_wraps_is_no_mere_look() {
    let mut map = stage();
    emitters_of(&mut map, "a first")[0].bullet.at_edge = AtEdge::Wrap(Edges::default());
    let mut driver = Driver::surveyed(request(&map, 1110, 0..0));
    emitters_of(&mut map, "a first")[0].bullet.size = constant(20.0);
    assert_eq!(driver.answer(&request(&map, 1110, 0..0)), 1110 - 960);
}

#[test]
fn no_rename_plays_more_than_the_last_second_again() {
    let map = stage();
    let mut renamed_count = 0;
    for reference in references(&map) {
        if let Mention::Definition(kind, name) = reference.mention {
            let frames = frames_played_after(|map| {
                as_document(map, |document| {
                    rename(document, &reference.path, "renamed", &|_| None).unwrap();
                });
            });
            // The key of a pattern decides its place in the program.
            let most = if kind.noun() == "pattern" { 2 * ContactHistory::FRAMES } else { 0 };
            let moves_parameters = ["a first", "e curls"].contains(&name);
            assert!(frames <= most || moves_parameters, "{frames} frames for {kind:?} {name:?}");
            renamed_count += 1;
        }
    }
    assert!(renamed_count > 20);
    let rename_cue = |map: &mut Map| emitters_of(map, "a first")[0].cue = Some("bang".into());
    assert!(frames_played_after(rename_cue) <= 2 * ContactHistory::FRAMES);
    let rename_tag = |document: &mut Document| rename_tag_everywhere(document, "slow", "lazy");
    assert_eq!(frames_played_after(|map| as_document(map, rename_tag)), 0);
}

/// Checkpoints are 60 frames apart, so each of these plays from the multiple of 60 before its frame.
#[test]
fn an_edit_costs_only_the_time_since_it_could_first_show() {
    let since = |frame: u32| LAST_FRAME - frame / 60 * 60;
    let wave = Enemy { kind: "wasp".into(), entry: Entry::Frame(790), ..Enemy::default() };
    let pickup = Pickup { position: [80.0, 600.0], ..Pickup::default() };
    let add_boss_emitter = |map: &mut Map| emitters_of(map, "a first").push(Emitter::default());
    assert_eq!(frames_played_after(add_boss_emitter), since(1000));
    assert_eq!(frames_played_after(|map| map.enemy_types[2].radius = 30.0), since(1000));
    assert_eq!(frames_played_after(|map| map.entities.push(Entity::Enemy(wave))), since(790));
    assert_eq!(frames_played_after(|map| map.entities.truncate(10)), since(1319));
    assert_eq!(frames_played_after(|map| map.enemy_types[3].radius = 30.0), 0);
    let edit_weapon = |map: &mut Map| emitters_of(map, "d weapon")[0].spin = constant(9.0);
    assert_eq!(frames_played_after(edit_weapon), since(500));
    assert_eq!(frames_played_after(|map| map.player.radius = 9.0), LAST_FRAME);

    // The screen's top is at 2400 - 2 * frame. Bullets go some way beyond it, and cells are taken to
    // count from 19 cells away.
    let frames = frames_played_after(|map| map.entities.push(Entity::Pickup(pickup)));
    assert!((since(900)..=since(800)).contains(&frames), "{frames}");
    let frames = frames_played_after(|map| map.cells.set(ivec2(5, 20), Cell::Solid));
    assert!((since(1000)..=since(780)).contains(&frames), "{frames}");
}

/// Lists changes to every part of a document that has a field or a list of its own.
fn possible_changes(map: &Map) -> Vec<(NodePath, Change)> {
    let mut changes = Vec::new();
    walk(map.node(), &mut |place, node| {
        let mut add = |change: Change| changes.push((place.path.clone(), change));
        match node {
            Node::Number(number) => add(Change::Set(Leaf::Number(number * 0.5 + 1.0))),
            Node::Whole(number) => add(Change::Set(Leaf::Whole(number * 3 / 4 + 2))),
            Node::Pair([x, y]) => add(Change::Set(Leaf::Pair([x + 3.0, y * 0.7]))),
            Node::Flag(flag) => add(Change::Set(Leaf::Flag(!flag))),
            Node::Text(text) => add(Change::Set(Leaf::Text(format!("{text}x")))),
            Node::Colour(_) => add(Change::Set(Leaf::Colour(Colour::WHITE))),
            Node::Link(_) => add(Change::Set(Leaf::Link(Link::to_key("b second")))),
            Node::Value(_) => {
                add(Change::Set(Leaf::Value(Value::Random([3.0, 7.0]))));
                add(Change::Set(Leaf::Value(constant(7.0))));
            }
            Node::Choice(choice) => {
                for variant in choice.variants().iter().take(5) {
                    add(Change::Select(variant.key));
                }
            }
            Node::Optional(_) => {
                add(Change::SwitchOn(Vec::new()));
                add(Change::SwitchOff);
            }
            Node::List(list) => {
                add(Change::Push(None));
                for index in 0..list.count() {
                    add(Change::Remove(index));
                    add(Change::Exchange(index, list.count() - 1));
                }
            }
            _ => {}
        }
        true
    });
    changes
}

#[derive(Clone, Debug)]
enum Edit {
    /// One of the possible changes within the top-level field with this key.
    Field(&'static str, Index),
    Cell {
        x: i32,
        y: i32,
        cell: Cell,
    },
    AddWave {
        clock: Option<u32>,
        y: f32,
    },
    AddPickup {
        y: f32,
    },
    AddBossEmitter,
}

impl Edit {
    fn apply(&self, map: &mut Map) {
        match *self {
            Self::Field(key, index) => {
                let mut changes = possible_changes(map);
                let first = PathStep::Key(key);
                changes.retain(|(path, _)| key.is_empty() || path.first() == Some(&first));
                let (path, change) = index.get(&changes);
                change.apply(map, path);
            }
            Self::Cell { x, y, cell } => map.cells.set(ivec2(x, y), cell),
            Self::AddWave { clock, y } => {
                let entry = clock.map_or(Entry::InView, Entry::Frame);
                let wave = Enemy {
                    kind: "wasp".into(),
                    position: [60.0, y],
                    entry,
                    count: 2,
                    ..Enemy::default()
                };
                map.entities.push(Entity::Enemy(wave));
            }
            Self::AddPickup { y } => {
                map.entities
                    .push(Entity::Pickup(Pickup { position: [80.0, y], ..Pickup::default() }));
            }
            Self::AddBossEmitter => map.patterns[0].pattern.emitters.insert(0, Emitter::default()),
        }
    }
}

fn any_edit() -> impl Strategy<Value = Edit> {
    let key = prop::sample::select(&["", "entities", "enemy_types", "patterns"][..]);
    let cell = prop::sample::select(&[Cell::Solid, Cell::Empty, Cell::Hazard][..]);
    let y = || -50f32..2600.0;
    prop_oneof![
        8 => (key, any::<Index>()).prop_map(|(key, index)| Edit::Field(key, index)),
        3 => (0..10, 0..ROWS, cell).prop_map(|(x, y, cell)| Edit::Cell { x, y, cell }),
        2 => (prop::option::of(0..LAST_FRAME), y()).prop_map(|(clock, y)| Edit::AddWave { clock, y }),
        1 => y().prop_map(|y| Edit::AddPickup { y }),
        1 => Just(Edit::AddBossEmitter),
    ]
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn after_any_edit_the_resumed_preview_equals_one_played_from_frame_0(
        rounds in prop::collection::vec((any_edit(), 0..=LAST_FRAME, 0..2 * LAST_FRAME), 8),
        first_shot in 0..LAST_FRAME,
    ) {
        let mut map = stage();
        let fire_frames = first_shot..first_shot + 300;
        let mut driver = Driver::surveyed(request(&map, 0, fire_frames.clone()));
        for (edit, frame, surveyed_frames) in rounds {
            let mut edited = map.clone();
            edit.apply(&mut edited);
            if Document::Map(Box::new(edited.clone())).validate().is_ok() {
                map = edited;
            }
            driver.answer(&request(&map, frame, fire_frames.clone()));
            driver.survey(surveyed_frames);
        }
    }
}
