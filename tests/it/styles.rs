//! Styles, effects and colours by chance.

use std::collections::BTreeMap;

use curtainfire::{Level, Shape, World};

use crate::support::*;

const ICE: &str = r##"styles: [(name: "ice", shape: Heart, colour: "#102030", size: 9, radius: 2, effects: (opacity: 0.5, order: 3))]"##;

fn look(world: &World) -> (Shape, [u8; 3], f32, f32) {
    let bullet = world.bullets().next().unwrap();
    (bullet.shape(), bullet.colour(), bullet.size(), bullet.hit_radius())
}

#[test]
fn an_emitter_has_its_style_but_for_its_exceptions_even_where_those_are_the_defaults() {
    let cases = [
        ("", (Shape::Heart, [16, 32, 48], 9.0, 2.0), 0.5),
        ("shape: Orb, radius: 4, opacity: 1", (Shape::Orb, [16, 32, 48], 9.0, 4.0), 1.0),
    ];
    for (except, expected, opacity) in cases {
        let mut world = world(&format!(
            r#"Pattern({ICE}, emitters: [(bullet: (style: "ice", except: ({except})))])"#
        ));
        play(&mut world, 1, &[]);
        assert_eq!(look(&world), expected);
        let effects = world.bullets().next().unwrap().effects();
        assert_eq!((effects.opacity, effects.order), (opacity, 3));
    }
}

#[test]
fn a_step_takes_a_style_but_for_what_it_sets_itself() {
    let mut world =
        world(&format!(r#"Pattern({ICE}, emitters: [(steps: [Look(style: "ice", size: 20)])])"#));
    play(&mut world, 1, &[]);
    assert_eq!(look(&world), (Shape::Heart, [16, 32, 48], 20.0, 2.0));
    assert_eq!(world.bullets().next().unwrap().effects().opacity, 0.5);
}

#[test]
fn an_unknown_style_is_named_with_the_nearest() {
    for emitter in [r#"bullet: (style: "ic")"#, r#"steps: [Look(style: "ic")]"#] {
        let text = format!("Pattern({ICE}, emitters: [({emitter})])");
        let error = Level::from_bytes(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(r#"there is no style "ic": did you mean "ice"?"#), "{error}");
    }
}

#[test]
fn a_flash_settles_in_its_time_and_a_twirl_turns_evenly() {
    let mut world = volley("speed: 1", "effects: (flash: 4, twirl: 100)");
    for (scale, rotation) in
        [(2.5, 100.0), (2.125, 200.0), (1.75, 300.0), (1.375, 40.0), (1.0, 140.0)]
    {
        play(&mut world, 1, &[]);
        let bullet = world.bullets().next().unwrap();
        assert_eq!((bullet.effects().scale, bullet.effects().rotation), (scale, rotation));
        assert_eq!(bullet.hit_radius(), 4.0);
    }
    assert_eq!(world.bullets().next().unwrap().effects().opacity, 1.0);
}

#[test]
fn chance_picks_each_colour_about_as_often_and_moves_no_bullet() {
    let fields = "speed: (random: (1, 2)), layouts: [Ring(count: 3000)]";
    let mut coloured =
        volley(fields, r##"palette: (by: Random, colours: ["#010000", "#020000", "#030000"])"##);
    let mut plain = volley(fields, "");
    play(&mut coloured, 5, &[]);
    play(&mut plain, 5, &[]);
    assert_eq!(positions(&coloured), positions(&plain));
    let mut counts = BTreeMap::new();
    for bullet in coloured.bullets() {
        *counts.entry(bullet.colour()[0]).or_insert(0) += 1;
    }
    // The standard deviation of each count is 26.
    assert!(
        counts.len() == 3 && counts.values().all(|count| (900..1100).contains(count)),
        "{counts:?}"
    );
}
