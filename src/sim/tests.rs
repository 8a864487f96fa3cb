//! Checks that whole worlds come to the same bits whether batches or the scalar code move their bullets.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::{Button, Input, Team, World};
use crate::level::Level;
use crate::testing::{any_motion_text, seeded};

const STEPS: [&str; 9] = [
    "Wait(7)",
    "Turn(aim: Heading, offset: 500, frames: 12)",
    "Speed(to: 3, frames: 9, waits: false, lags: true)",
    "Turn(frames: 5, lags: true)",
    "Wait(20)",
    "Drift(x: 1, frames: 6)",
    "Glide(x: 20, y: 30, frames: 8)",
    "Accelerate(by: -0.1, frames: 15)",
    "Vanish",
];
const TRAITS: [&str; 7] = [
    "",
    "at_wall: Bounce()",
    "at_wall: Bounce(times: 1), acceleration: 0.05, max_speed: 4",
    "at_wall: Pass, at_edge: Wrap()",
    "at_wall: Pass, at_edge: Bounce(), acceleration: -0.04, min_speed: -1",
    "attached: true",
    "laser: Straight(length: 30, warning: 3)",
];
const EFFECTS: [&str; 7] =
    ["Attract(0.1)", "Push()", "Swirl(2)", "Slow(0.4)", "Reflect", "Erase", r#"Run("jolt")"#];

fn any_emitter() -> impl Strategy<Value = String> {
    let steps = subsequence(&STEPS[..], 0..4);
    (any_motion_text(), steps, select(&TRAITS[..]), 3u32..20, 20u32..90).prop_map(
        |(motion, steps, traits, every, lifetime)| {
            format!(
                "(timing: (every: {every}), spin: 7, layouts: [Ring(count: 9), Mirror], steps: [{}],
                  bullet: (motion: {motion}, lifetime: {lifetime}, {traits}))",
                steps.join(", ")
            )
        },
    )
}

fn any_force_field() -> impl Strategy<Value = String> {
    (select(&EFFECTS[..]), -90i32..90, 1u32..60).prop_map(|(effect, x, start)| {
        format!(
            "(effect: {effect}, area: Circle(40), position: ({x}, 60), start: {start}, frames: 25, every: 70)"
        )
    })
}

/// Generates a room with walls and slopes, in which an enemy and the player fire one pattern.
fn any_level() -> impl Strategy<Value = String> {
    let rows = prop::collection::vec("([.]{4}[.]{2}[.#JL]){3}", 20);
    let emitters = prop::collection::vec(any_emitter(), 8);
    (rows, emitters, prop::collection::vec(any_force_field(), 0..4)).prop_map(
        |(rows, emitters, force_fields)| {
            format!(
                r#"Map(cells: {rows:?}, player: (position: (150, 280), weapon: "p"),
                    enemy_types: [(name: "a", phases: [(pattern: "p", hit_points: 0)])],
                    entities: [Enemy(kind: "a", position: (150, 100), path: [(40, 20)], at_end: Patrol)],
                    patterns: [(key: "p", pattern: (emitters: [{}], fields: [{}],
                        routines: [(name: "jolt", steps: [Turn(aim: Heading, offset: 40, frames: 4)])]))])"#,
                emitters.join(", "),
                force_fields.join(", ")
            )
        },
    )
}

/// Lists each bullet's id, position, velocity and heading as bits, which also tells 0 from -0.
fn bullet_bits(world: &World) -> Vec<(u64, [u32; 5])> {
    let mut bullets = Vec::new();
    for bullet in world.bullets() {
        let [x, y] = bullet.position();
        let [velocity_x, velocity_y] = bullet.velocity();
        let numbers = [x, y, velocity_x, velocity_y, bullet.heading()];
        bullets.push((bullet.id().0, numbers.map(f32::to_bits)));
    }
    bullets
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_crowd_of_mixed_motions_moves_alike_in_batches_and_one_at_a_time(text in any_level()) {
        let level = Level::from_bytes(text.as_bytes()).unwrap();
        let mut batched = World::new(&level);
        let mut scalar = batched.clone();
        for team in Team::ALL {
            scalar.bullets.pools[team].use_scalar_code_only();
        }
        let mut most_batched = 0;
        for frame in 0..200 {
            let input = Input::default().button(Button::Fire, true).button(Button::Left, frame < 20);
            batched.step(input);
            scalar.step(input);
            prop_assert_eq!(bullet_bits(&batched), bullet_bits(&scalar), "frame {}", frame);
            prop_assert_eq!(batched.state_hash(), scalar.state_hash(), "frame {}", frame);
            let sizes = batched.bullets.pools[Team::Enemy].batch_sizes();
            most_batched = most_batched.max(sizes.iter().sum());
        }
        prop_assert_eq!(batched.problems(), scalar.problems());
        prop_assert!(most_batched > 32, "only {most_batched} took the vector path");
    }
}
