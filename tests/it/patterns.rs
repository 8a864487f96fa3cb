//! Patterns against their formulas. The enemy stands at the origin, and the player far below.

use curtainfire::{Button, Input, Options, World};

use crate::support::*;

/// The frames of the first second on which an emitter with this timing fires.
fn volley_frames(timing: &str) -> Vec<u32> {
    let mut world = world(&pattern(&format!("(timing: ({timing}))")));
    frames_where(&mut world, 60, |events| !events.is_empty())
}

#[test]
fn timing_gives_start_period_bursts_and_an_end() {
    assert_eq!(volley_frames("every: 25"), [1, 26, 51]);
    assert_eq!(volley_frames("start: 10, every: 2.4, volleys: 3"), [10, 12, 14]);
    assert_eq!(
        volley_frames("every: 5, volleys: 5, burst: (volleys: 2, pause: 10)"),
        [1, 6, 21, 26, 41]
    );
    assert_eq!(volley_frames("volleys: 0"), [0u32; 0]);
}

#[test]
fn fans_have_their_outer_bullets_on_the_ends_of_the_arc() {
    let at = |angles: &'static [f64]| angles.iter().map(|&angle| polar(2.0, angle));
    assert_volley("layouts: [Fan(count: 3, arc: 60)]", 1, at(&[60.0, 90.0, 120.0]));
    assert_volley("layouts: [Fan(count: 1, arc: 60)]", 1, at(&[90.0]));
    assert_volley("layouts: [Fan(count: 0)]", 1, at(&[]));
    assert_volley("aim: Fixed(350), layouts: [Fan(count: 2, arc: 40)]", 1, at(&[330.0, 10.0]));
    assert_volley("layouts: [Fan(count: 3, arc: 360)]", 1, at(&[-30.0, 90.0, 210.0]));
}

#[test]
fn layouts_stack_as_a_ring_of_fans_of_stacks() {
    let fields = "aim: Fixed(10), speed: 3, layouts: [Ring(count: 3, radius: 20), Fan(count: 2, arc: 10), Stack(count: 2, speed_step: 0.5)]";
    let mut expected = Vec::new();
    for ring in [10.0, 130.0, 250.0] {
        for fan in [-5.0, 5.0] {
            expected.extend(
                [3.0, 3.5].map(|speed| sum(polar(20.0, ring), polar(speed * 10.0, ring + fan))),
            );
        }
    }
    assert_volley(fields, 10, expected);
}

#[test]
fn spin_accumulates_from_volley_to_volley() {
    let mut world = world(&pattern("(timing: (every: 1), offset: 5, spin: -20)"));
    play(&mut world, 4, &[]);
    for (volley, position) in (0..).zip(positions(&world)) {
        assert_near(
            position,
            polar(2.0 * f64::from(4 - volley), 95.0 - 20.0 * f64::from(volley)),
            1e-4,
        );
    }
}

#[test]
fn aim_starts_at_the_muzzle_and_falls_back_to_straight_down() {
    assert_volley("aim: Player, speed: 5", 1, [[3.0, 4.0]]);
    assert_volley("aim: Player, speed: 5, muzzle: (0, 4000)", 1, [[5.0, 4000.0]]);
    let mut world = volley("aim: Player, muzzle: (3000, 4000)", "harmless: true");
    world.step(Input::default());
    assert_eq!(positions(&world), [[3000.0, 4002.0]]);
}

#[test]
fn only_predictive_aim_hits_a_moving_player() {
    // At the player's own speed of 4 the quadratic degenerates, and below it has two roots.
    for (aim, speed, expected) in [
        ("Player", 6.0, 0),
        ("Ahead", 6.0, 1),
        ("Ahead", 4.0, 1),
        ("Ahead", 3.5, 1),
        ("Ahead", 1.0, 0),
    ] {
        let mut world = world(&format!(
            "Pattern(stage: (size: (4000, 600), enemy: (500, 100), player: (100, 300), player_radius: 0.1),
             emitters: [(timing: (start: 2, volleys: 1), aim: {aim}, speed: {speed}, bullet: (radius: 0.1))])"
        ));
        assert_eq!(hits(&play(&mut world, 100, &[Button::Right])), expected, "{aim} at {speed}");
    }
}

#[test]
fn a_rose_is_closed_for_every_ratio_and_keeps_its_shape() {
    for (n, d, period) in
        [(5, 1, 180.0), (4, 1, 360.0), (3, 2, 720.0), (7, 3, 540.0), (6, 2, 180.0)]
    {
        let fields = format!(
            "aim: Fixed(30), layouts: [Rose(count: 41, n: {n}, d: {d}, size: 10, travel: 0.5)]"
        );
        let points = (0..41).map(|index| {
            let theta = period * f64::from(index) / 41.0;
            let radius = polar(10.0 + 2.0 * 25.0, theta * f64::from(n) / f64::from(d))[0];
            sum(polar(25.0, 30.0), polar(radius, 30.0 + theta))
        });
        assert_volley(&fields, 25, points);
    }
}

#[test]
fn a_lissajous_layout_keeps_its_shape() {
    let points = (0..37).map(|index| {
        let t = 360.0 * f64::from(index) / 37.0;
        [polar(50.0, 3.0 * t + 45.0)[1], polar(25.0, 2.0 * t)[1]]
    });
    assert_volley(
        "aim: Fixed(0), layouts: [Lissajous(count: 37, phase: 45, aspect: 0.5)]",
        25,
        points,
    );
}

#[test]
fn a_parabola_starts_along_its_launch_angle() {
    let fall = |t: f64| [0.0, 0.1 * t * (t - 1.0) / 2.0];
    assert_path("aim: Fixed(-60), speed: 8", "motion: Parabola(gravity: 0.1)", |t| {
        sum(polar(8.0 * t, -60.0), fall(t))
    });
}

#[test]
fn acceleration_stops_at_its_limit() {
    let distance = |t: f64, speed: &dyn Fn(f64) -> f64| {
        [0.0, (0..t as u32).map(|frame| speed(frame.into())).sum()]
    };
    assert_path("speed: 2", "acceleration: 0.25, max_speed: 5", |t| {
        distance(t, &|frame| (2.0 + 0.25 * frame).min(5.0))
    });
    assert_path("speed: 2", "acceleration: -0.125", |t| {
        distance(t, &|frame| (2.0 - 0.125 * frame).max(0.0))
    });
}

#[test]
fn a_bullet_traces_a_rose_around_a_drifting_centre() {
    assert_path("aim: Fixed(20), speed: 1", "motion: Rose(size: 50, n: 3, rate: 2)", |t| {
        let theta = 30.0 + 2.0 * t;
        sum(polar(t, 20.0), polar(polar(50.0, 3.0 * theta)[0], 20.0 + theta))
    });
}

#[test]
fn a_bullet_traces_a_lissajous_figure_around_a_drifting_centre() {
    assert_path(
        "aim: Fixed(0), speed: 1",
        "motion: Lissajous(along: 30, across: 40, a: 3, b: 2, phase: 90)",
        |t| [t + polar(30.0, 6.0 * t + 90.0)[1], polar(40.0, 4.0 * t)[1]],
    );
}

#[test]
fn a_lifetime_of_n_is_seen_on_n_frames() {
    let mut world = volley("speed: 1", "lifetime: 7");
    let mut frames_seen = 0;
    for _ in 0..20 {
        world.step(Input::default());
        if world.bullet_count() == 1 {
            frames_seen += 1;
        }
    }
    assert_eq!(frames_seen, 7);
}

#[test]
fn bullets_are_culled_50_px_outside_each_of_the_four_edges() {
    let mut world = world(
        "Pattern(stage: (size: (200, 200), enemy: (100, 100), player: (10, 10)), emitters: [(timing: (volleys: 1), layouts: [Ring(count: 4)])])",
    );
    play(&mut world, 75, &[]);
    assert_eq!(world.bullet_count(), 4);
    play(&mut world, 1, &[]);
    assert_eq!(world.bullet_count(), 0);
}

#[test]
fn shots_past_the_cap_are_dropped_and_reported_once() {
    let rings = ["Ring(count: 100000)"; 16].join(",");
    let level =
        level(&pattern(&format!("(name: \"flood\", timing: (every: 1), layouts: [{rings}])")));
    let mut world = World::with_options(&level, Options::default().max_bullets(100));
    play(&mut world, 3, &[]);
    assert_eq!(world.bullet_count(), 100);
    let problems: Vec<_> = world.problems().iter().map(ToString::to_string).collect();
    assert_eq!(
        problems,
        ["frame 1: emitter \"flood\" had shots dropped: the limit of 100 live bullets was reached"]
    );
}

#[test]
fn random_numbers_follow_the_seed_and_the_key_and_nothing_else() {
    let speeds = |emitters: &str, seed: u64| {
        let mut world =
            World::with_options(&level(&pattern(emitters)), Options::default().seed(seed));
        play(&mut world, 1, &[]);
        positions(&world).into_iter().filter(|position| position[0] == 0.0).collect::<Vec<_>>()
    };
    let random = "speed: (random: (1, 3)), layouts: [Fan(count: 20, arc: 0)]";
    let alone = speeds(&format!("({random})"), 1);
    assert!(alone.iter().all(|position| (1.0..3.0).contains(&position[1])) && alone[0] != alone[1]);
    assert_eq!(
        alone,
        speeds(
            &format!("(key: 9, aim: Fixed(random: (0, 9))), (name: \"moved\", key: 1, {random})"),
            1
        )
    );
    assert_ne!(alone, speeds(&format!("({random})"), 2));
}

#[test]
fn values_follow_the_rank() {
    let level = level(&pattern("(layouts: [Ring(count: (rank: (4, 14)))])"));
    for (rank, count) in [(0.0, 4), (0.26, 7), (5.0, 14)] {
        let mut world = World::with_options(&level, Options::default().rank(rank));
        world.step(Input::default());
        assert_eq!(world.bullet_count(), count);
    }
}

#[test]
fn a_clone_plays_on_exactly_as_the_original() {
    let mut original = world(include_str!("../../patterns/rose.ron"));
    play(&mut original, 200, &[Button::Up]);
    let mut clone = original.clone();
    let mut diverged = original.clone();
    for world in [&mut original, &mut clone] {
        play(world, 300, &[Button::Left]);
    }
    play(&mut diverged, 300, &[Button::Right]);
    assert_eq!(original.state_hash(), clone.state_hash());
    assert_ne!(original.state_hash(), diverged.state_hash());
}

#[test]
fn a_line_lies_across_the_aim_and_a_ring_leaves_its_gap_on_it() {
    assert_volley(
        "layouts: [Line(count: 3, length: 40)]",
        1,
        [[20.0, 2.0], [0.0, 2.0], [-20.0, 2.0]],
    );
    assert_volley(
        "layouts: [Ring(count: 3, gap: 60)]",
        1,
        [120.0, 270.0, 60.0].map(|angle| polar(2.0, angle)),
    );
}

#[test]
fn a_polygon_has_straight_sides_and_a_dent_makes_it_a_star() {
    let square = |middle: f64| {
        (0..8).map(move |at| polar(if at % 2 == 0 { 20.0 } else { middle }, 45.0 * f64::from(at)))
    };
    assert_volley(
        "aim: Fixed(0), layouts: [Polygon(count: 8, corners: 4)]",
        10,
        square(200f64.sqrt()),
    );
    assert_volley(
        "aim: Fixed(0), layouts: [Polygon(count: 8, corners: 4, dent: 0.5)]",
        10,
        square(50f64.sqrt()),
    );
}

#[test]
fn a_layout_and_a_path_follow_their_own_formulas() {
    let points = (0..4).map(|at| [20.0 * f64::from(at) / 4.0, 20.0 * f64::from(at * at) / 16.0]);
    assert_volley(r#"aim: Fixed(0), layouts: [Formula(count: 4, x: "u", y: "u * u")]"#, 10, points);
    assert_path("speed: 1", r#"motion: Formula(x: "sqrt(t)", y: "t / 2")"#, |t| {
        [-t / 2.0, t + t.sqrt()]
    });
}

#[test]
fn a_scatter_stays_in_its_arc_and_moves_whole_groups() {
    let mut world = volley(
        "layouts: [Scatter(count: 50, arc: 60, extra_speed: 1), Stack(count: 2, speed_step: 0)]",
        "",
    );
    play(&mut world, 1, &[]);
    let positions = positions(&world);
    for pair in positions.chunks(2) {
        let [x, y] = pair[0];
        let speed = x.hypot(y);
        assert!(
            pair[0] == pair[1] && (2.0..3.0).contains(&speed) && y > 0.0 && x.abs() <= speed / 2.0
        );
    }
    assert!(positions.iter().any(|at| at[0] < -0.8) && positions.iter().any(|at| at[0] > 0.8));
}

#[test]
fn a_wave_and_an_orbit_follow_their_formulas() {
    assert_path("aim: Fixed(0)", "motion: Wave(width: 15, period: 90)", |t| {
        [2.0 * t, polar(15.0, 4.0 * t)[1]]
    });
    assert_path("speed: 0", "motion: Orbit(radius: 50, rate: -3)", |t| polar(50.0, 90.0 - 3.0 * t));
}

#[test]
fn homing_turns_no_faster_than_its_rate_and_gives_up() {
    let mut world = volley("aim: Fixed(180)", "motion: Homing(turn: 2, until: 21)");
    let mut headings = Vec::new();
    for _ in 0..40 {
        play(&mut world, 1, &[]);
        headings.push(world.bullets().next().unwrap().heading().abs().round());
    }
    assert_eq!(
        [headings[0], headings[10], headings[20], headings[39]],
        [180.0, 160.0, 140.0, 140.0]
    );
}

#[test]
fn palettes_cycle_and_fade_by_index_volley_and_age() {
    let reds = |palette: &str, frames: u32| {
        let colours = r##"colours: ["#000000", "#c80000"]"##;
        let mut world = world(&pattern(&format!(
            "(timing: (every: 10), layouts: [Fan(count: 4)], bullet: (palette: ({palette}, {colours})))"
        )));
        play(&mut world, frames, &[]);
        let mut bullets: Vec<_> = world.bullets().collect();
        bullets.sort_by_key(|bullet| bullet.id());
        bullets.iter().map(|bullet| bullet.colour()[0]).collect::<Vec<_>>()
    };
    assert_eq!(reds("by: Index", 1), [0, 200, 0, 200]);
    assert_eq!(reds("blends: true", 1), [0, 100, 200, 100]);
    assert_eq!(reds("by: Volley", 11), [0, 0, 0, 0, 200, 200, 200, 200]);
    assert_eq!(
        reds("by: Age, blends: true, period: 20", 31).into_iter().step_by(4).collect::<Vec<_>>(),
        [200, 200, 100, 0]
    );
}

#[test]
fn a_condition_skips_volleys() {
    assert_eq!(
        volley_frames(r#"every: 10, condition: "volley % 3 != 1 and frame < 50""#),
        [1, 21, 31]
    );
}

#[test]
fn a_game_sets_parameters_within_their_range() {
    let mut world = world(
        r#"Pattern(parameters: [(name: "density", value: 3, range: (1, 8))], emitters: [(timing: (every: 1), layouts: [Ring(count: "density * 2")])])"#,
    );
    play(&mut world, 1, &[]);
    assert!(world.set_parameter("density", 100.0));
    assert!(!world.set_parameter("denisty", 1.0));
    assert!(!world.set_parameter("density", f32::NAN));
    play(&mut world, 1, &[]);
    assert_eq!(world.bullet_count(), 6 + 16);
}
