//! Steps, routines, signals, children and familiars.

use curtainfire::{Button, Event, Level, Shape, World};

use crate::support::*;

/// Starts a pattern whose enemy is at (1000, 1000), and whose player is far away at (4000, 5000).
fn scripted(fields: &str) -> World {
    world(&format!(
        "Pattern(stage: (size: (9000, 9000), enemy: (1000, 1000), player: (4000, 5000)), {fields})"
    ))
}

/// The positions of the bullets after `frames`.
fn after(mut world: World, frames: u32) -> Vec<[f32; 2]> {
    play(&mut world, frames, &[]);
    positions(&world)
}

/// The problems that have been reported after `frames`.
fn problems(mut world: World, frames: u32) -> Vec<String> {
    play(&mut world, frames, &[]);
    world.problems().iter().map(ToString::to_string).collect()
}

#[test]
fn a_bullet_slows_to_a_stop_aims_anew_and_flies_on() {
    let steps = "aim: Fixed(0), speed: 4, steps: [Speed(frames: 4), Wait(5), Turn(aim: Fixed(90), offset: 45), Speed(to: 5, frames: 0)]";
    // Its first four moves are 3, 2, 1 and 0 px.
    assert_path(steps, "", |t| {
        sum([[3.0, 5.0, 6.0][(t as usize).min(3) - 1], 0.0], polar(5.0 * (t - 9.0).max(0.0), 135.0))
    });
    assert_volley("aim: Fixed(200), speed: 5, steps: [Turn()]", 1, [[3.0, 4.0]]);
}

#[test]
fn a_turn_takes_the_shorter_way_unless_it_is_from_the_heading() {
    assert_volley(
        "aim: Fixed(10), steps: [Turn(aim: Fixed(330), frames: 4)]",
        1,
        [polar(2.0, 0.0)],
    );
    assert_volley(
        "aim: Fixed(10), steps: [Turn(aim: Heading, offset: 320, frames: 4)]",
        1,
        [polar(2.0, 90.0)],
    );
}

#[test]
fn steps_that_do_not_wait_run_together() {
    let steps = "speed: 0, steps: [Drift(x: 4, y: 0, frames: 4, waits: false), Glide(y: 100, frames: 10, ease: In)]";
    assert_path(steps, "", |t| {
        [if t < 4.0 { t * (t + 1.0) / 2.0 } else { 4.0 * t - 6.0 }, t.min(10.0).powi(2)]
    });
}

#[test]
fn repeats_nest_count_their_passes_and_branch() {
    let steps = r#"steps: [Repeat(times: 2, steps: [Repeat(times: "pass + 2", steps: [If(condition: "pass != 1", steps: [Fire("gun")]), Wait(1)]), Wait(10)]),
                   Repeat(times: 0, steps: [Fire("gun")])], emitters: [(name: "gun", timing: (trigger: Step))]"#;
    let mut world = scripted(steps);
    assert_eq!(frames_where(&mut world, 60, |events| !events.is_empty()), [1, 13, 15]);
}

#[test]
fn arguments_are_restored_after_a_call_and_reach_the_bullets_it_fires() {
    let world = scripted(
        r#"steps: [Call(routine: "outer", arguments: [3])], emitters: [(name: "gun", timing: (trigger: Step), speed: "arg1")],
           routines: [(name: "outer", arguments: ["pace"], steps: [Call(routine: "inner", arguments: ["pace * 2"]), Fire("gun")]),
                      (name: "inner", steps: [Fire("gun")])]"#,
    );
    assert_eq!(after(world, 1), [[1000.0, 1006.0], [1000.0, 1003.0]]);
}

#[test]
fn a_tail_call_recurses_for_ever_and_any_other_to_a_limit() {
    let recursing = |last: &str| {
        scripted(&format!(
            r#"steps: [Call(routine: "again")], routines: [(name: "again", steps: [Wait(1), Call(routine: "again"), {last}])]"#
        ))
    };
    assert_eq!(problems(recursing(""), 500), [""; 0]);
    assert_eq!(
        problems(recursing("Wait(1)"), 500),
        ["frame 66: the enemy was stopped: its calls nest more than 64 deep"]
    );
}

#[test]
fn a_signal_freezes_every_tagged_bullet_on_one_frame() {
    let mut world = scripted(
        r#"steps: [Wait(30), Signal(tag: "ice", routine: "freeze")],
           emitters: [(timing: (every: 7, volleys: 4), bullet: (tags: ["ice"])), (timing: (volleys: 1), bullet: (tags: ["fire"]))],
           routines: [(name: "freeze", steps: [Speed(frames: 0), Look(shape: Star, size: 9), Wait(5), Drift(frames: 0)])]"#,
    );
    let with_speed = |world: &World, speed: f32| {
        world.bullets().filter(|bullet| bullet.velocity() == [0.0, speed]).count()
    };
    play(&mut world, 30, &[]);
    assert_eq!(with_speed(&world, 2.0), 5);
    play(&mut world, 1, &[]);
    assert_eq!(with_speed(&world, 0.0), 4);
    let stars =
        world.bullets().filter(|bullet| bullet.shape() == Shape::Star && bullet.size() == 9.0);
    assert_eq!(stars.count(), 4);
    play(&mut world, 5, &[]);
    assert_eq!((with_speed(&world, 1.0), with_speed(&world, 2.0)), (4, 1));
}

#[test]
fn children_fire_while_the_parent_lives_and_when_it_ends() {
    let family = |end: &str| {
        scripted(&format!(
            r#"emitters: [(timing: (volleys: 1), aim: Fixed(0), speed: 10, {end}, children: [
                (timing: (start: 2, every: 2), speed: 0), (timing: (trigger: End), aim: Heading, offset: 90, speed: "age")])]"#
        ))
    };
    for end in ["bullet: (lifetime: 5)", "steps: [Wait(5), Vanish]"] {
        let expected = [[1010.0, 1000.0], [1030.0, 1000.0], [1050.0, 1025.0]];
        assert_eq!(after(family(end), 10), expected, "{end}");
    }
}

#[test]
fn a_child_fires_from_a_wall_along_the_bounce_and_from_a_destroyed_enemy() {
    let mut world = world(&format!(
        r#"Map(player: (position: (20, 60), weapon: "gun"), entities: [Enemy(position: (20, 20))], enemy_types: [(phases: [(pattern: "foe", hit_points: 1)])], {}, patterns: [
           (key: "gun", pattern: (emitters: [(aim: Player, speed: 40)])),
           (key: "foe", pattern: (emitters: [(timing: (volleys: 1), aim: Fixed(0), speed: 100, children: [(timing: (trigger: Wall), aim: Heading)]),
                                             (timing: (trigger: End), layouts: [Ring(count: 7)])]))])"#,
        cells(".....# .....# .....# .....# .....#")
    ));
    play(&mut world, 2, &[]);
    assert_eq!(
        world.bullets().map(|bullet| (bullet.position(), bullet.velocity())).collect::<Vec<_>>(),
        [([73.0, 20.0], [-2.0, 0.0])]
    );
    play(&mut world, 1, &[Button::Fire]);
    assert!(matches!(
        play(&mut world, 1, &[])[..],
        [Event::Fired { count: 7, position: [20.0, 20.0], .. }]
    ));
}

#[test]
fn a_mirror_flips_everything_in_children_too() {
    let world = scripted(
        r#"emitters: [(timing: (every: 20), muzzle: (30, 5), offset: 20, spin: 7, layouts: [Mirror], bullet: (motion: Spiral()),
            steps: [Drift(x: 1), Turn(aim: Fixed(10), frames: 9), Glide(x: 40)],
            children: [(timing: (every: 9), aim: Fixed(30), spin: 11, layouts: [Fan(count: 2), Line(count: 2, slant: 20)], bullet: (motion: Wave()))])]"#,
    );
    let positions = after(world, 100);
    assert!(positions.len() > 200);
    for [x, y] in &positions {
        assert!(
            positions
                .iter()
                .any(|twin| (twin[0] + x - 2000.0).abs() < 0.02 && (twin[1] - y).abs() < 0.02),
            "({x}, {y}) has no twin"
        );
    }
}

#[test]
fn familiars_follow_a_moving_enemy_and_go_with_it() {
    let moving = || {
        scripted(
            r#"steps: [Glide(x: 100, y: -40, frames: 20), Wait(10), Vanish],
               emitters: [(timing: (volleys: 1), aim: Fixed(0), speed: 0, bullet: (attached: true, motion: Orbit(radius: 50, rate: 3)),
                   children: [(timing: (volleys: 1), speed: 1, bullet: (attached: true))])]"#,
        )
    };
    let family = after(moving(), 30);
    assert_near(family[0], [1100.0, 1010.0], 0.01);
    assert_near(family[1], [1100.0, 1040.0], 0.01);
    assert_eq!(after(moving(), 33).len(), 0);
}

#[test]
fn an_aim_is_locked_for_a_burst_or_for_good_or_turns_at_a_rate() {
    // The player starts straight below, and crosses 400 px to the right each frame.
    let headings = |aim: &str| {
        let stage =
            "stage: (size: (9000, 9000), enemy: (100, 100), player: (100, 500), player_speed: 400)";
        let mut world = world(&format!(
            "Pattern({stage}, emitters: [(timing: (every: 1, burst: (volleys: 2, pause: 0)), aim: Player, {aim})])"
        ));
        play(&mut world, 4, &[Button::Right]);
        let mut bullets: Vec<_> = world.bullets().collect();
        bullets.sort_by_key(|bullet| bullet.id());
        bullets.iter().map(|bullet| bullet.heading().round()).collect::<Vec<_>>()
    };
    assert_eq!(headings("lock: Never"), [90.0, 45.0, 27.0, 18.0]);
    assert_eq!(headings("lock: Burst"), [90.0, 90.0, 27.0, 27.0]);
    assert_eq!(headings("lock: Forever"), [90.0; 4]);
    assert_eq!(headings("max_turn: 5"), [90.0, 85.0, 80.0, 75.0]);
}

#[test]
fn a_division_by_zero_is_reported_and_never_reaches_a_position() {
    let faulty = || {
        scripted(
            r#"emitters: [(name: "a", speed: "1 / volley"), (name: "b", bullet: (motion: Formula(x: "sqrt(3 - t)")))]"#,
        )
    };
    assert!(after(faulty(), 40).as_flattened().iter().all(|number| number.is_finite()));
    let problems = problems(faulty(), 40);
    assert!(
        problems[0].starts_with("frame 1: emitter \"a\" got no finite number for Speed"),
        "{problems:?}"
    );
    assert!(
        problems[1].starts_with("frame 4: emitter \"b\" got no finite number for x(t)")
            && problems.len() == 2
    );
}

#[test]
fn a_loop_that_never_waits_is_stopped_and_named() {
    let world = scripted(r#"emitters: [(name: "stuck", steps: [Repeat(steps: [Wait(0)])])]"#);
    assert_eq!(
        problems(world, 40),
        ["frame 1: emitter \"stuck\" was stopped: it has a loop that never waits. Add a Wait step"]
    );
}

#[test]
fn a_volley_that_never_waits_costs_one_bullets_work_and_loses_no_bullet() {
    // At 100,000 instructions each, forty of them would use up a frame's four million.
    let mut world = scripted(
        r#"emitters: [(name: "stuck", timing: (every: 5), layouts: [Ring(count: 360)], speed: 0,
                       steps: [Repeat(steps: [Turn(offset: 1)])])]"#,
    );
    play(&mut world, 100, &[]);
    assert_eq!(world.bullet_count(), 20 * 360);
    assert_eq!(world.problems().len(), 1);
}

/// Starts a map whose enemies each fire `bullets` at speed 1, and on frame 3 signal them to gain 1.
fn signalling_crowd(enemies: usize, bullets: usize) -> World {
    world(&format!(
        r#"Map(enemy_types: [(name: "a", phases: [(pattern: "p")])], entities: [{}],
            patterns: [(key: "p", pattern: (
                steps: [Wait(2), Signal(tag: "t", routine: "faster"), Fire("late")],
                emitters: [(timing: (volleys: 1), speed: 1, layouts: [Ring(count: {bullets})], bullet: (tags: ["t"])),
                           (name: "late", timing: (trigger: Step), speed: 100, aim: Fixed(0), bullet: (tags: ["t"]))],
                routines: [(name: "faster", steps: [Speed(to: "speed + 1", frames: 0)])]))])"#,
        r#"Enemy(kind: "a", position: (100, 100)),"#.repeat(enemies)
    ))
}

/// Lists the speeds of the bullets, in order of birth.
fn whole_speeds(world: &World) -> Vec<u32> {
    let mut bullets: Vec<_> = world.bullets().collect();
    bullets.sort_by_key(|bullet| bullet.id());
    let speed = |[x, y]: [f32; 2]| (x * x + y * y).sqrt().round() as u32;
    bullets.iter().map(|bullet| speed(bullet.velocity())).collect()
}

#[test]
fn each_signal_of_a_frame_reaches_the_bullets_that_were_born_before_it() {
    let mut world = signalling_crowd(3, 1);
    play(&mut world, 3, &[]);
    assert_eq!(whole_speeds(&world), [4, 4, 4, 102, 101, 100]);
    assert_eq!(world.problems(), []);
}

#[test]
fn signals_past_the_limit_reach_every_bullet_once_and_say_so() {
    let mut world = signalling_crowd(300, 12);
    play(&mut world, 3, &[]);
    let expected = [vec![2; 3600], vec![101; 299], vec![100]].concat();
    assert_eq!(whole_speeds(&world), expected);
    let [problem] = world.problems() else { panic!("{:?}", world.problems()) };
    assert!(problem.to_string().ends_with("each bullet ran its routine only once"), "{problem}");
}

#[test]
fn bullets_that_multiply_without_end_are_stopped_and_named() {
    for steps in [
        r#"Fire("bomb")"#,
        r#"Fire("bomb"), Vanish"#,
        r#"Repeat(steps: [Signal(tag: "all", routine: "echo"), Wait(1)])"#,
    ] {
        let world = scripted(&format!(
            r#"emitters: [(name: "bomb", layouts: [Ring(count: 50)], bullet: (tags: ["all"]), steps: [{steps}])],
               routines: [(name: "echo", steps: [Signal(tag: "all", routine: "echo")])]"#
        ));
        assert!(problems(world, 2)[0].starts_with("frame 1: emitter \"bomb\" "));
    }
}

#[test]
fn a_name_that_leads_nowhere_is_an_error_with_its_place() {
    let cases = [
        ("emitters: [(speed: \"3 + rnak\")]", "1:28: unknown name `rnak`: did you mean `rank`?"),
        (
            "steps: [Call(routine: \"freze\")], routines: [(name: \"freeze\")]",
            "1:31: there is no routine \"freze\": did you mean \"freeze\"?",
        ),
        ("steps: [Fire(\"gun\")]", "1:17: there is no emitter \"gun\""),
        (
            "parameters: [(name: \"age\")]",
            "1:29: `age` is a built-in variable: choose another name",
        ),
    ];
    for (fields, message) in cases {
        assert_eq!(
            Level::from_bytes(format!("Pattern({fields})").as_bytes()).unwrap_err().to_string(),
            message
        );
    }
}

#[test]
fn steps_and_children_nest_to_their_limit_and_no_further() {
    for (open, innermost, close) in
        [("steps: [Repeat(times: 1, ", "steps: []", ")]"), ("children: [(", "", ")]")]
    {
        let nested = |depth: usize| {
            let fields = format!("{}{innermost}{}", open.repeat(depth), close.repeat(depth));
            Level::from_bytes(format!("Pattern(emitters: [({fields})])").as_bytes())
        };
        let mut world = World::new(&nested(64).unwrap());
        assert!(!play(&mut world, 1, &[]).is_empty());
        for depth in [65, 100_000] {
            assert!(nested(depth).unwrap_err().to_string().contains("at most 64 deep"));
        }
    }
}

#[test]
fn a_routine_that_starts_itself_alongside_without_a_wait_is_stopped_and_named() {
    let mut world = world(
        r#"Pattern(steps: [Call(routine: "r")], routines: [(name: "r", steps: [Call(routine: "r", alongside: true)])])"#,
    );
    play(&mut world, 2, &[]);
    let problems: Vec<String> = world.problems().iter().map(ToString::to_string).collect();
    assert!(problems.len() == 1 && problems[0].contains("the enemy"), "{problems:?}");
}
