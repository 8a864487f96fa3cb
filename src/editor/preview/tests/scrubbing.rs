//! Getting to a frame through checkpoints.

use proptest::prelude::*;

use crate::collision::broad::BroadPhase;
use crate::draw::FrameSnapshot;
use crate::editor::preview::engine::{Engine, Request};
use crate::editor::preview::recording::Recording;
use crate::editor::support::examples;
use crate::sim::{Button, Depth, Input, Options, World};
use crate::testing::seeded;

fn request(example: &str) -> Request {
    Request {
        level: examples::named(example).level(),
        options: Options { broad_phase: BroadPhase::Quadtree, ..Options::default() },
        recording: Recording::default(),
        frame: 0,
        horizon: 400,
        depth: Depth::Geometry,
        selected_emitter: None,
        wants_paths: false,
        stops_at_contact_after: None,
        filter: Default::default(),
    }
}

#[test]
fn playing_stops_on_the_frame_of_the_first_contact() {
    let mut engine =
        Engine::new(Request { frame: 300, stops_at_contact_after: Some(0), ..request("raiden") });
    let answer = engine.answer(|_| true).unwrap();
    // Fired on frame 60 at 4 px a frame, it needs 264 px to touch: 66 moves, and one to overlap.
    assert_eq!((answer.has_stopped_at_contact, answer.snapshot.world.frame()), (true, 126));
    assert!(!answer.snapshot.inspection.cells.is_empty());
}

/// Plays to a request's frame without checkpoints, inspecting every step.
fn played_straight(request: &Request) -> FrameSnapshot {
    let mut snapshot = FrameSnapshot::at_rest(World::new(&request.level));
    for frame in 0..request.frame {
        snapshot.step_inspected(request.input(frame));
    }
    snapshot
}

const EXAMPLES: [&str; 5] = ["raiden", "firework", "time_stop", "twin_satellites", "ricochet"];

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn scrubbing_after_any_change_equals_playing_straight_there(
        steps in prop::collection::vec((0u32..400, 0u8..6, 0u32..400, 0u32..300), 10),
    ) {
        let mut current = request("raiden");
        let mut engine = Engine::new(current.clone());
        for (frame, change, at, surveyed) in steps {
            current.frame = frame;
            match change {
                0 => current.level = request(EXAMPLES[at as usize % EXAMPLES.len()]).level,
                1 | 2 => {
                    let button = [Button::Left, Button::Up][at as usize % 2];
                    current.recording.record(at..at + 9, Input::default().button(button, true));
                }
                3 => {
                    engine.set_request(Request { frame: at, ..current.clone() });
                    engine.answer(|reached| reached < surveyed);
                }
                _ => {}
            }
            engine.set_request(current.clone());
            let snapshot = engine.answer(|_| true).unwrap().snapshot;
            for _ in 0..surveyed {
                engine.survey_one_frame();
            }

            let straight = played_straight(&current);
            prop_assert_eq!(snapshot.world.state_hash(), straight.world.state_hash());
            prop_assert_eq!(snapshot.contact_history.contacts, straight.contact_history.contacts);
        }
    }
}
