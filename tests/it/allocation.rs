//! Once a level's buffers have grown to fit it, a frame must not allocate.

use curtainfire::{Button, Event, Guest, Level, Team, World};

use crate::support::{cells, holding, level};

const WARM_UP_FRAMES: u32 = 3000;
const MEASURED_FRAMES: u32 = 600;

/// Returns how often `play_frame` allocates, once it has warmed up.
fn steady_allocations(mut play_frame: impl FnMut()) -> u64 {
    for _ in 0..WARM_UP_FRAMES {
        play_frame();
    }
    let measured = allocation_counter::measure(|| {
        for _ in 0..MEASURED_FRAMES {
            play_frame();
        }
    });
    measured.count_total
}

#[test]
fn a_steady_frame_allocates_nothing() {
    for name in ["spiral", "lighthouse", "ribbon_dance", "prism"] {
        let mut world = World::new(&Level::load(format!("patterns/{name}.ron")).unwrap());
        assert_eq!(steady_allocations(|| world.step(holding(&[Button::Fire]))), 0, "{name}");
    }
}

/// A walled room with two enemies and some bodies. The enemies' bullets bounce, and burst at walls.
fn room() -> Level {
    let cells = cells(
        "############
         #..........#
         #..........#
         #..........#
         #..........#
         #...#......#
         #..........#
         #..........#
         #..........#
         #..........#
         #..........#
         ############",
    );
    level(&format!(
        r#"Map(
            {cells},
            cell_size: (32, 32),
            player: (position: (120, 330), weapon: "gun"),
            enemy_types: [(phases: [(pattern: "burst", hit_points: 1000000)])],
            entities: [
                Enemy(position: (200, 80)),
                Enemy(position: (300, 100)),
                Body(position: (80, 80), velocity: (3, 2), radius: 12),
                Body(position: (300, 250), velocity: (-2, 3), radius: 12),
            ],
            patterns: [
                (key: "gun", pattern: (emitters: [(aim: Fixed(270), speed: 8)])),
                (key: "burst", pattern: (emitters: [
                    (aim: Player, speed: 4, bullet: (at_wall: Bounce(times: 2))),
                    (aim: Fixed(0), speed: 60, layouts: [Ring(count: 120)],
                     children: [(timing: (trigger: Wall), aim: Heading, bullet: (lifetime: 5))]),
                ])),
            ],
        )"#
    ))
}

/// Counts the events that show a run to have done what its test is about.
#[derive(Debug, Default)]
struct Seen {
    wall_hits: u32,
    enemy_hits: u32,
    player_hits: u32,
    guest_hits: u32,
    grazes: u32,
}

impl Seen {
    fn add(&mut self, world: &World) {
        for event in world.events() {
            match event {
                Event::WallHit { .. } => self.wall_hits += 1,
                Event::EnemyHit { .. } => self.enemy_hits += 1,
                Event::PlayerHit { .. } => self.player_hits += 1,
                Event::GuestHit { .. } => self.guest_hits += 1,
                Event::Grazed { .. } => self.grazes += 1,
                _ => {}
            }
        }
    }
}

/// Fires, and flies from side to side.
fn step_patrolling(world: &mut World) {
    let way = if world.frame() % 120 < 60 { Button::Left } else { Button::Right };
    world.step(holding(&[Button::Fire, way]));
}

#[test]
fn a_steady_frame_of_a_map_with_walls_and_enemies_allocates_nothing() {
    let mut world = World::new(&room());
    let mut seen = Seen::default();
    let allocations = steady_allocations(|| {
        step_patrolling(&mut world);
        seen.add(&world);
    });
    assert!(seen.wall_hits > 0 && seen.enemy_hits > 0 && seen.player_hits > 0, "{seen:?}");
    assert_eq!(world.enemies().count(), 2);
    assert_eq!(allocations, 0);
}

#[test]
fn a_steady_frame_with_guests_allocates_nothing() {
    let mut world = World::new(&room());
    let enemy = world.enemies().next().unwrap().id;
    let ally =
        world.add_guest(Guest::new(Team::Player, [96.0, 280.0]).hit_radius(8.0).graze_radius(24.0));
    let foe = world.add_guest(Guest::new(Team::Enemy, [192.0, 200.0]).hit_radius(16.0));
    assert!(world.start_pattern(ally, "gun"));
    assert!(world.start_pattern(foe, "burst"));

    let mut seen = Seen::default();
    let allocations = steady_allocations(|| {
        let x = 72.0 + 2.0 * (world.frame() % 120) as f32;
        assert!(world.move_guest(ally, [x, 280.0]));
        assert!(world.damage_enemy(enemy, 0.5));
        world.set_target(Some([x, 300.0]));
        step_patrolling(&mut world);
        seen.add(&world);
    });
    assert!(seen.guest_hits > 0 && seen.grazes > 0, "{seen:?}");
    assert_eq!(allocations, 0);
}

#[test]
fn a_draw_list_keeps_the_memory_for_its_bullets() {
    let mut world = World::new(&level(
        "Pattern(emitters: [(layouts: [Ring(count: 1000), Stack(count: 20, speed_step: 0)])])",
    ));
    let mut list = curtainfire::DrawList::new(|_| None);
    world.step(holding(&[]));
    list.update(&world, world.camera(), 1.0, 1.0);
    let measured = allocation_counter::measure(|| list.update(&world, world.camera(), 1.0, 1.0));
    assert!(list.instances().len() > 40_000 && measured.bytes_total < 20_000, "{measured:?}");
}
