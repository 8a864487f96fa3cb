//! What is done with each damaged file that is still accepted.

use fastrand::Rng;

use super::damage::pick;
use crate::collision::broad::BroadPhase;
use crate::convert::Format;
use crate::document::Document;
use crate::draw::{AnnotatedScene, FrameSnapshot, Overlay};
use crate::file::{NoFiles, Source, to_ron};
use crate::level::{Level, Overrides};
use crate::math::{Aabb, Vec2};
use crate::scene::{Art, DrawList, View};
use crate::sim::{Button, Depth, Input, Options, World};

/// How long each accepted document is played.
const PLAYED_FRAMES: u32 = 70;

/// Saves, exports, plays and draws a document. It must reopen unchanged.
pub fn exercise(document: Document, rng: &mut Rng) {
    let saved = Source::decode(None, to_ron(&document).as_bytes()).unwrap();
    assert_eq!(saved.parse().unwrap(), document);

    let level = Level::build(document, Overrides::default(), &mut NoFiles);
    let format = pick(&Format::ALL, rng);
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("out").with_extension(format.extension());
    // Not every level can be had in every format.
    format.export(&level, &output, None, |_| Ok(())).ok();
    play_and_draw(&level, rng);
}

/// Plays a level, and returns its hash. It must play the same with any broad phase, under inspection
/// and through a save.
pub fn play_and_draw(level: &Level, rng: &mut Rng) -> u64 {
    let options = Options::default().max_bullets(300).rank(rng.f32());
    let broad_phase = pick(&[BroadPhase::Brute, BroadPhase::Quadtree, BroadPhase::Grid], rng);
    let mut plain = World::with_options(level, options);
    let mut inspected =
        FrameSnapshot::at_rest(World::with_options(level, Options { broad_phase, ..options }));
    inspected.inspection.depth = Depth::Geometry;
    let saved_frame = rng.u32(..PLAYED_FRAMES);
    for frame in 0..PLAYED_FRAMES {
        if frame == saved_frame {
            plain = World::from_bytes(level, &plain.to_bytes()).unwrap();
        }
        let input = Input::default()
            .stick([rng.f32() * 2.0 - 1.0, rng.f32() - 0.5])
            .button(Button::Jump, rng.bool())
            .button(Button::Dash, rng.u8(..9) == 0)
            .button(Button::Bomb, rng.u8(..60) == 0)
            .button(Button::Fire, true);
        plain.step(input);
        inspected.step_inspected(input);
        // A runaway program takes a frame's whole allowance, and once is enough.
        if !plain.problems().is_empty() {
            break;
        }
    }
    assert_eq!(plain.state_hash(), inspected.world.state_hash());
    assert_positions_are_finite(&plain);
    draw_with_every_overlay(&inspected);
    DrawList::new(|_| None).update(
        &plain,
        plain.camera(),
        400.0 / plain.stage().camera.size().max_element(),
        rng.f32(),
    );
    plain.state_hash()
}

fn assert_positions_are_finite(world: &World) {
    let actors = world.enemies().chain(world.bodies()).chain([world.player()]);
    let mut positions: Vec<[f32; 2]> = actors.map(|actor| actor.position).collect();
    positions.extend(world.bullets().map(|bullet| bullet.position()));
    positions.extend(world.lasers().flat_map(|laser| laser.segments()).flatten());
    assert!(positions.into_iter().flatten().all(f32::is_finite));
}

fn draw_with_every_overlay(snapshot: &FrameSnapshot) {
    const SIDE_PX: f32 = 400.0;
    let camera = snapshot.world.stage().camera;
    let view = View {
        viewport: Aabb::between(Vec2::ZERO, Vec2::splat(SIDE_PX)),
        centre: camera.centre(),
        zoom: SIDE_PX / camera.size().max_element(),
    };
    let art = Art::of_level(&snapshot.world.level);
    AnnotatedScene::of_snapshot(snapshot, &art, view, Overlay::ALL.into_iter().collect());
}
