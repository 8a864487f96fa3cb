//! Gets a pattern to a late frame without playing the bullets that are gone by then.

use super::input::Input;
use super::limits::{CULL_MARGIN_PX, MAX_SCRIPTED_BULLETS};
use super::script::skipping::Skipping;
use super::world::World;
use crate::document::Document;
use crate::math::{Aabb, Vec2};
use crate::pattern::{CompiledEmitter, Op};

/// Returns the world that `start` leads to on `frame`, with the very state that stepping would give.
/// Its totals of work done, which are no part of that state, are lower.
///
/// Returns `None` if this level cannot be played so, or if `is_wanted` says no. That is told of each
/// frame on the way. `input` returns what leads from a frame to the next.
pub fn fast_forward(
    start: &World,
    frame: u32,
    input: impl Fn(u32) -> Input,
    mut is_wanted: impl FnMut(u32) -> bool,
) -> Option<World> {
    if !can_skip_bullets(start) {
        return None;
    }
    let player = &start.level.map().player;
    let mut skipping = Skipping::new(
        frame,
        player_area(start, frame, &input),
        player.radius.max(player.graze_radius),
        start.stage.playfield.grown(CULL_MARGIN_PX),
    );
    let max_bullets = lowest_bullet_limit(start);
    let mut world = start.clone();
    while world.frame < frame {
        if !is_wanted(world.frame) {
            return None;
        }
        let alive = world.bullet_count() + skipping.alive_on(world.frame);
        let first_id = world.ledger.next_id;
        world.play_frame(input(world.frame), None, Some(&mut skipping));
        // The bullets that were left out could have kept others from being fired.
        if alive as u64 + (world.ledger.next_id - first_id) >= max_bullets as u64 {
            return None;
        }
    }
    Some(world)
}

/// Whether the level is an enemy's pattern in its arena, and has bullets that can be left out. An arena
/// has no walls, does not scroll, and lets no hit move the player.
fn can_skip_bullets(world: &World) -> bool {
    let level = &world.level;
    let program = level.program();
    // The work that a signal counts against its limit depends on the number of all bullets.
    let has_signals = program.ops.iter().any(|op| matches!(op, Op::Signal { .. }));
    matches!(**level.document(), Document::Pattern(_))
        && !level.always_fires()
        && !world.options.free_flight
        && !has_signals
        && program.emitters.iter().any(Skipping::is_for)
}

/// Returns the box that the player's centre stays in until `frame`, by playing without bullets.
fn player_area(start: &World, frame: u32, input: impl Fn(u32) -> Input) -> Aabb {
    let place = |world: &World| Aabb::around(world.actors.player.centre(), Vec2::ZERO);
    let last_input = (start.frame..frame).rfind(|&at| input(at) != Input::default());
    // The first step brings in a start that is outside the field.
    let last_move_frame = last_input.unwrap_or(start.frame) + 1;
    let mut world = start.clone();
    world.options.max_bullets = 0;
    let mut area = place(&world);
    while world.frame < last_move_frame {
        world.step(input(world.frame));
        area = area.union(place(&world));
    }
    area
}

/// Returns the fewest bullets at which a shot can be dropped.
fn lowest_bullet_limit(world: &World) -> usize {
    if world.level.program().emitters.iter().any(CompiledEmitter::is_scripted) {
        world.options.max_bullets.min(MAX_SCRIPTED_BULLETS)
    } else {
        world.options.max_bullets
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::level::Level;
    use crate::sim::{Button, Options};
    use crate::testing::{any_motion_text, seeded};

    const TRAITS: [&str; 12] = [
        "",
        "",
        "lifetime: (random: (1, 200))",
        "acceleration: 0.03, max_speed: 5",
        "acceleration: -0.04, min_speed: -2",
        "acceleration: -0.02, lifetime: 150",
        "acceleration: 1e-40",
        "radius: 60",
        "returns: true",
        "at_edge: Bounce()",
        "attached: true",
        "laser: Curved(frames: 20)",
    ];
    const SCRIPTS: [&str; 3] = [
        "",
        "",
        "children: [(timing: (every: 40, volleys: 2), aim: Player, layouts: [Fan(count: 3, arc: 20)])]",
    ];

    fn any_emitter() -> impl Strategy<Value = String> {
        let gentle_spiral = (-0.6f32..0.6).prop_map(|turn| format!("Spiral(turn: {turn})"));
        let motion = prop_oneof![1 => gentle_spiral, 4 => any_motion_text()];
        (motion, select(&TRAITS[..]), select(&SCRIPTS[..]), 5u32..20, -6f32..14.0).prop_map(
            |(motion, traits, script, every, speed)| {
                format!(
                    "(timing: (every: {every}), spin: 7.3, speed: {speed},
                      layouts: [Ring(count: 9), Mirror], bullet: (motion: {motion}, {traits}), {script})"
                )
            },
        )
    }

    fn start(emitters: &str, options: Options) -> World {
        let text = format!(
            "Pattern(stage: (player: (200, 330)), motion: Orbit(radius: 30), emitters: [{emitters}])"
        );
        World::with_options(&Level::from_bytes(text.as_bytes()).unwrap(), options)
    }

    fn stepped(start: &World, frame: u32, input: impl Fn(u32) -> Input) -> World {
        let mut world = start.clone();
        while world.frame() < frame {
            world.step(input(world.frame()));
        }
        world
    }

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn it_comes_to_the_state_that_stepping_does(
            emitters in prop::collection::vec(any_emitter(), 1..4),
            (first, last) in (0u32..50, 150u32..500),
            flight in prop::option::of((0u32..300, 1u32..60)),
            max_bullets in prop_oneof![4 => Just(100_000), 1 => 50usize..800],
        ) {
            let input = |frame: u32| {
                let is_flying = flight.is_some_and(|(from, frames)| (from..from + frames).contains(&frame));
                Input::default().button(Button::Right, is_flying).button(Button::Up, is_flying)
            };
            let start = start(&emitters.join(","), Options::default().max_bullets(max_bullets));
            if let Some(world) = fast_forward(&stepped(&start, first, input), last, input, |_| true) {
                let expected = stepped(&start, last, input);
                prop_assert_eq!(world.state_hash(), expected.state_hash());
                prop_assert_eq!(world.problems(), expected.problems());
                prop_assert_eq!(world.totals.dropped, expected.totals.dropped);
            }
        }
    }

    /// These bullets are gone within about 200 frames, and about one in ten passes near the player.
    #[test]
    fn it_plays_a_small_share_of_the_moves_of_every_motion_with_a_closed_form() {
        let motions = [
            "Straight",
            "Spiral(turn: 0.1)",
            "Parabola()",
            "Wave()",
            "Orbit()",
            "Rose()",
            "Lissajous()",
        ];
        for motion in motions {
            let emitter = format!(
                "(timing: (every: 10), spin: 7, speed: 3, layouts: [Ring(count: 12)], bullet: (motion: {motion}))"
            );
            let start = start(&emitter, Options::default());
            let world = fast_forward(&start, 3000, |_| Input::default(), |_| true).unwrap();
            let expected = stepped(&start, 3000, |_| Input::default());
            assert_eq!(world.state_hash(), expected.state_hash(), "{motion}");
            assert!(expected.totals.grazes > 0, "{motion}");
            let share = world.totals.bullet_frames as f32 / expected.totals.bullet_frames as f32;
            assert!(share < 0.4, "{motion}: {share}");
        }
    }
}
