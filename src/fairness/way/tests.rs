//! The search against patterns that are built around a known path, and against closed ones.

use std::cell::Cell;
use std::fmt::Write;

use super::*;
use crate::level::Level;
use crate::math::{RandomStream, direction, heading_deg, vec2};
use crate::sim::Button::{self, Down, Focus, Left, Right, Up};

const FRAMES: u32 = 720;
const FIELD: Vec2 = vec2(480.0, 640.0);
const ENEMY: Vec2 = vec2(240.0, 120.0);
const SHIP_RADIUS: f32 = 3.0;
/// The known path keeps at least this far from every bullet.
const CLEARANCE_PX: f32 = 1.0;

fn level(emitters: &str, ship_radius: f32) -> Level {
    let text = format!("Pattern(stage: (player_radius: {ship_radius}), emitters: [{emitters}])");
    Level::from_bytes(text.as_bytes()).unwrap()
}

fn search(level: &Level, frames: u32) -> Verdict {
    way_through(&World::new(level), &Ship::default(), frames, &|_| true).unwrap()
}

fn hits(level: &Level, inputs: &[Input]) -> u64 {
    let mut world = World::new(level);
    for &input in inputs {
        world.step(input);
    }
    world.totals.hits
}

/// Whether the search finds a way that uses only keys. Any way that it finds must take no hit.
fn is_found_with_keys(level: &Level, frames: u32) -> bool {
    let Verdict::Found(way) = search(level, frames) else { return false };
    assert_eq!((way.inputs.len(), hits(level, &way.inputs)), (frames as usize, 0));
    assert_eq!(way.needs_stick_at.is_some(), way.inputs.iter().any(|input| input.has_stick()));
    way.needs_stick_at.is_none()
}

fn holding(buttons: &[Button]) -> Input {
    buttons.iter().fold(Input::default(), |input, &button| input.button(button, true))
}

/// A pattern in the making, and a flight with keys that survives it.
struct Generated {
    random: RandomStream,
    inputs: Vec<Input>,
    path: Vec<Vec2>,
    emitters: String,
}

type AddPart = fn(&mut Generated) -> bool;

impl Generated {
    /// Starts with a flight that roams the field in long strokes.
    fn new(seed: u64) -> Self {
        let mut random = RandomStream::new(seed);
        let mut world = World::new(&level("", SHIP_RADIUS + CLEARANCE_PX));
        let mut inputs = Vec::new();
        let mut path = vec![ship_position(&world)];
        while world.frame() < FRAMES {
            let mut input = Input::default().button(Focus, random.draw() < 0.3);
            for (button, chance) in [(Left, 0.45), (Right, 0.45), (Up, 0.5), (Down, 0.4)] {
                input = input.button(button, random.draw() < chance);
            }
            let mut stroke = world.clone();
            let frames = 15 + (random.draw() * 100.0) as usize;
            let mut points = Vec::new();
            for _ in 0..frames {
                stroke.step(input);
                points.push(ship_position(&stroke));
            }
            if stroke.totals.hits == 0 {
                world = stroke;
                inputs.extend(vec![input; frames]);
                path.extend(points);
            }
        }
        inputs.truncate(FRAMES as usize);
        Self { random, inputs, path, emitters: String::new() }
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.random.draw()
    }

    /// Adds emitters if the known flight survives them, and returns whether it does.
    fn try_add(&mut self, emitters: &str) -> bool {
        let survives = hits(&level(emitters, SHIP_RADIUS + CLEARANCE_PX), &self.inputs) == 0;
        if survives {
            self.emitters.push_str(emitters);
        }
        survives
    }

    /// The first frame from `start` on which a front of this speed has come as far as the known path.
    fn crossing(&self, start: u32, speed: f32, distance_px: impl Fn(Vec2) -> f32) -> Option<Vec2> {
        let has_crossed = |&frame: &u32| {
            speed * (frame - start + 1) as f32 >= distance_px(self.path[frame as usize])
        };
        (start..FRAMES).find(has_crossed).map(|frame| self.path[frame as usize])
    }

    /// Adds a wall that sweeps the field from one side, with the narrowest gap that the path fits.
    fn add_wall(&mut self, speeds: [f32; 2]) -> bool {
        let heading = 90.0 * self.between(0.0, 4.0).floor();
        let speed = self.between(speeds[0], speeds[1]);
        let start = self.between(1.0, 500.0) as u32;
        let forward = direction(heading).round();
        let middle = FIELD / 2.0 - forward * (FIELD.dot(forward.abs()) / 2.0 + 10.0);
        let Some(gap) = self.crossing(start, speed, |point| (point - middle).dot(forward)) else {
            return false;
        };
        let gap_centre = middle + forward.perp() * (gap - middle).dot(forward.perp());
        (9..40).step_by(2).any(|half_gap| {
            let mut halves = String::new();
            for side in [-1.0, 1.0] {
                let centre = gap_centre + forward.perp() * side * (half_gap as f32 + 330.0);
                halves.push_str(&wall(centre, heading, speed, start));
            }
            self.try_add(&halves)
        })
    }

    /// Adds a slow ring, fixed or aimed, with the narrowest gap that the path fits.
    fn add_ring(&mut self) -> bool {
        let speed = self.between(0.7, 1.6);
        let start = self.between(1.0, 200.0) as u32;
        let Some(gap) = self.crossing(start, speed, |point| point.distance(ENEMY)) else {
            return false;
        };
        let gap_deg = heading_deg(gap - ENEMY);
        let aim = if self.random.draw() < 0.5 {
            format!("aim: Fixed({gap_deg})")
        } else {
            let ship_deg = heading_deg(self.path[start as usize - 1] - ENEMY);
            format!("aim: Player, offset: {}", gap_deg - ship_deg)
        };
        (2..30).step_by(2).any(|gap| {
            self.try_add(&format!(
                "(timing: (start: {start}, volleys: 1), {aim}, speed: {speed}, layouts: [Ring(count: 300, gap: {gap})]),"
            ))
        })
    }

    fn add_lasers(&mut self) -> bool {
        let start = self.between(1.0, 600.0) as u32;
        let aim = if self.random.draw() < 0.3 { "Player" } else { "Fixed(90)" };
        let offset = self.between(0.0, 40.0).floor();
        let count = self.between(3.0, 12.0) as u32;
        self.try_add(&format!(
            "(timing: (start: {start}, volleys: 1), aim: {aim}, offset: {offset}, speed: 0, layouts: [Ring(count: {count})],
              bullet: (laser: Straight(length: 700))),"
        ))
    }

    fn add_aimed_fire(&mut self) -> bool {
        let start = self.between(1.0, 600.0) as u32;
        let speed = self.between(2.0, 8.0);
        let count = self.between(1.0, 8.0) as u32;
        let aim = if self.random.draw() < 0.25 { "Ahead" } else { "Player" };
        self.try_add(&format!(
            "(timing: (start: {start}, every: 9, volleys: 10), aim: {aim}, speed: {speed}, layouts: [Fan(count: {count}, arc: 60)]),"
        ))
    }
}

/// Writes an emitter for a wall of 660 px that no ship fits through.
fn wall(centre: Vec2, heading: f32, speed: f32, start: u32) -> String {
    let [x, y] = (centre - ENEMY).to_array();
    format!(
        "(timing: (start: {start}, volleys: 1), muzzle: ({x}, {y}), aim: Fixed({heading}), speed: {speed}, layouts: [Line(count: 111, length: 660)]),"
    )
}

/// Generates two slow walls, two fast ones, a ring, two sets of lasers and three of aimed fire, as far
/// as each fits around the path in twenty tries.
fn generate(seed: u64) -> Generated {
    let mut generated = Generated::new(seed);
    let parts: [(u32, AddPart); 5] = [
        (2, |it| it.add_wall([0.6, 1.5])),
        (2, |it| it.add_wall([4.0, 10.0])),
        (1, Generated::add_ring),
        (2, Generated::add_lasers),
        (3, Generated::add_aimed_fire),
    ];
    let mut added = 0;
    for (count, add) in parts {
        for _ in 0..count {
            added += u32::from((0..20).any(|_| add(&mut generated)));
        }
    }
    assert!(added >= 7, "seed {seed} has only {added} parts");
    assert_eq!(hits(&level(&generated.emitters, SHIP_RADIUS), &generated.inputs), 0);
    generated
}

#[test]
fn keys_get_through_99_of_100_patterns_that_are_built_around_a_known_path() {
    let mut missed = String::new();
    for seed in 0..100 {
        let emitters = generate(seed).emitters;
        if !is_found_with_keys(&level(&emitters, SHIP_RADIUS), FRAMES) {
            writeln!(missed, "seed {seed}: {}", emitters.replace('\n', "")).unwrap();
        }
    }
    assert!(missed.lines().count() <= 1, "{missed}");
}

#[test]
fn no_way_is_found_once_a_closed_wall_is_added() {
    for seed in 0..8 {
        let mut generated = generate(seed);
        // The fastest of them moves further in a frame than it is thick.
        let speed = generated.between(3.0, 30.0);
        let closed = generated.emitters + &wall(vec2(240.0, -10.0), 90.0, speed, 100);
        let Verdict::NotFound { frame } = search(&level(&closed, SHIP_RADIUS), FRAMES) else {
            panic!("seed {seed}")
        };
        assert!(frame <= 101 + (650.0 / speed) as u32, "seed {seed}");
    }
}

#[test]
fn a_far_gap_is_found_however_long_the_corner_stays_safe() {
    // The ring reaches the far corners after 7, 18 and 46 seconds, and its gap leaves the field in under half of that.
    for (speed, frames) in [(1.25, 600), (0.5, 1300), (0.2, 3000)] {
        let text = format!(
            "Pattern(stage: (enemy: (240, 140)), emitters: [(timing: (volleys: 1), aim: Fixed(10), speed: {speed}, layouts: [Ring(count: 700, gap: 12)])])"
        );
        assert!(
            is_found_with_keys(&Level::from_bytes(text.as_bytes()).unwrap(), frames),
            "{speed}"
        );
    }
}

/// A level in which, on frame 100, bullets appear everywhere within the ship's reach but within 2 px
/// of one point. That lies at this heading and distance from the ship's start.
fn one_refuge(heading: f32, distance_px: f32) -> (Level, Vec2) {
    let way = direction(heading) * distance_px;
    let [x, y] = way.to_array();
    let text = format!(
        "Pattern(stage: (size: (1000, 1000), enemy: (20, 20), player: (500, 500)), emitters: [
            (timing: (start: 100, volleys: 1), muzzle: ({}, {}), speed: 0, layouts: [Ring(count: 24, radius: 505)], bullet: (radius: 500, returns: true)),
        ])",
        480.0 + x,
        480.0 + y
    );
    (Level::from_bytes(text.as_bytes()).unwrap(), way)
}

#[test]
fn a_diagonal_is_flown_at_nearly_full_speed() {
    // The ship has 99 moves of 4 px, less the lattice's rounding.
    let (level, _) = one_refuge(45.0, 390.0);
    let mut inputs = vec![holding(&[Right, Down]); 97];
    inputs.push(holding(&[Right, Down, Focus]));
    inputs.resize(120, Input::default());
    assert_eq!(hits(&level, &inputs), 0);
    assert!(is_found_with_keys(&level, 120));
}

#[test]
fn a_way_that_only_a_stick_can_fly_says_so() {
    // Between two of their directions, keys make 4 cos 22.5° = 3.7 px a frame, or 370 px in all.
    let (level, way) = one_refuge(22.5, 380.0);
    let mut inputs = vec![Input::default().stick(way.normalize().into()); 95];
    inputs.resize(120, Input::default());
    assert_eq!(hits(&level, &inputs), 0);
    let Verdict::Found(way) = search(&level, 120) else { panic!("not found") };
    assert_eq!((way.needs_stick_at, hits(&level, &way.inputs)), (Some(100), 0));
    assert!(is_found_with_keys(&one_refuge(22.5, 350.0).0, 120));
}

#[test]
fn the_search_stops_at_once_wherever_it_is_told_to() {
    let closed = level(&wall(vec2(240.0, -10.0), 90.0, 2.0, 1), SHIP_RADIUS);
    for allowed in [0, 50, 130, 250, 3000, 5000] {
        let asked = Cell::new(0);
        let progress = |_| asked.replace(asked.get() + 1) < allowed;
        assert!(way_through(&World::new(&closed), &Ship::default(), 400, &progress).is_none());
        assert_eq!(asked.get(), allowed + 1);
    }
}
