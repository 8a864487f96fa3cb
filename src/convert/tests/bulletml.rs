//! BulletML patterns, played and compared with positions that are worked out by hand.

use super::*;
use crate::file::NoFiles;
use crate::level::{Level, Overrides};
use crate::math::{Vec2, direction, vec2};
use crate::sim::{Input, Options, World};

/// Makes a file whose top action has `steps`, and that has `rest` beside that.
fn top(steps: &str, rest: &str) -> String {
    format!("<bulletml><action label='top'>{steps}</action>{rest}</bulletml>")
}

/// Plays a file, and returns the bullets' offsets from the enemy in order of birth. In a vertical
/// file the player is straight below the enemy.
fn bullets(text: &str, frames: u32) -> Vec<Vec2> {
    let (document, _) = Folder::new().import(text).unwrap();
    let level = Level::build(document, Overrides::default(), &mut NoFiles);
    assert_eq!(level.name_problems(), []);
    let origin = level.map().entities[0].position();
    let mut world =
        World::with_options(&level, Options { free_flight: true, ..Options::default().rank(0.25) });
    for _ in 0..frames {
        world.step(Input::default());
    }
    let mut bullets: Vec<_> = world
        .bullets()
        .map(|bullet| (bullet.id(), Vec2::from(bullet.position()) - origin))
        .collect();
    bullets.sort_by_key(|&(id, _)| id);
    assert_eq!(world.problems(), []);
    bullets.into_iter().map(|(_, position)| position).collect()
}

#[track_caller]
fn assert_bullets(text: &str, frames: u32, expected: &[Vec2]) {
    let actual = bullets(text, frames);
    assert!(
        actual.len() == expected.len()
            && actual.iter().zip(expected).all(|(a, b)| a.distance(*b) < 1e-3),
        "{actual:?}"
    );
}

/// Makes a file that fires one bullet with these children, to the right at speed 1.
fn one(children: &str) -> String {
    top(
        &format!(
            "<fire><direction type='absolute'>90</direction><bullet>{children}</bullet></fire>"
        ),
        "",
    )
}

#[test]
fn a_sequence_starts_at_the_aim_and_speed_one_and_counts_are_truncated() {
    let fire = "<fire><direction type='sequence'>90</direction><speed type='sequence'>2</speed><bullet/></fire>";
    assert_bullets(
        &top(
            &format!("<repeat><times>1.9 + $rank * 8</times><action>{fire}</action></repeat>"),
            "",
        ),
        1,
        &[vec2(0.0, 1.0), vec2(-3.0, 0.0), vec2(0.0, -5.0)],
    );
    assert_eq!(
        bullets(
            &top(&format!("<repeat><times>0</times><action>{fire}</action>{fire}</repeat><wait>0.9</wait>{fire}"), ""),
            1
        )
        .len(),
        3
    );
}

#[test]
fn a_bullets_own_direction_follows_the_fires_and_each_sees_its_own_parameters() {
    let rest = "<fire label='f'><direction type='absolute'>$1</direction><speed>9</speed><bulletRef label='b'><param>$1 / 2</param><param>4</param></bulletRef></fire>
        <bullet label='b'><direction type='sequence'>$1</direction><speed>$2</speed><action><wait>$2</wait><vanish/></action></bullet>";
    let text = top("<fireRef label='f'><param>60</param></fireRef>", rest);
    assert_bullets(&text, 4, &[vec2(16.0, 0.0)]);
    assert_bullets(&text, 5, &[]);
}

#[test]
fn changes_start_on_the_next_frame_and_do_not_block() {
    assert_bullets(
        &one("<action><changeSpeed><speed>5</speed><term>4</term></changeSpeed></action>"),
        6,
        &[vec2(1.0 + 2.0 + 3.0 + 4.0 + 5.0 + 5.0, 0.0)],
    );
    assert_bullets(
        &one(
            "<action><changeSpeed><speed type='sequence'>2</speed><term>2</term></changeSpeed></action>",
        ),
        4,
        &[vec2(1.0 + 3.0 + 5.0 + 5.0, 0.0)],
    );
    let both = "<action><accel><vertical>4</vertical><term>4</term></accel><accel><horizontal type='relative'>1</horizontal><term>0</term></accel></action>";
    assert_bullets(&one(both), 4, &[vec2(1.0 + 2.0 * 3.0, 1.0 + 2.0 + 3.0)]);
}

#[test]
fn an_exact_half_turn_goes_against_the_sign_of_the_difference() {
    let turn = "<action><changeDirection><direction type='absolute'>270</direction><term>2</term></changeDirection></action>";
    assert_bullets(&one(turn), 3, &[vec2(0.0, -1.0)]);
    for (kind, angle, side) in [("absolute", 0, -1.0), ("relative", 180, 1.0)] {
        let turn = format!(
            "<action><changeDirection><direction type='{kind}'>{angle}</direction><term>2</term></changeDirection></action>"
        );
        assert_bullets(
            &top(&format!("<fire><bullet>{turn}</bullet></fire>"), ""),
            3,
            &[vec2(side, 0.0)],
        );
    }
}

#[test]
fn a_second_action_starts_a_frame_late_without_shifting_its_waits() {
    let text = one(
        "<action><fire><bullet/></fire></action><action><fire><bullet/></fire><wait>3</wait><fire><bullet/></fire></action>",
    );
    assert_eq!([1, 2, 3, 4].map(|frames| bullets(&text, frames).len()), [2, 3, 3, 4]);
}

#[test]
fn top_actions_run_side_by_side_and_finish_the_frame_of_a_vanish() {
    let text = top(
        "<wait>2</wait><vanish/><fire><bullet/></fire>",
        "<action label='top2'><repeat><times>9</times><action><fire><bullet/></fire><wait>1</wait></action></repeat></action>",
    );
    assert_eq!(bullets(&text, 9).len(), 4);
}

#[test]
fn a_horizontal_file_is_turned_a_quarter() {
    let text = one("<action><accel><horizontal>1</horizontal><vertical>2</vertical><term>1</term></accel></action>")
        .replace("<bulletml>", "<bulletml type='horizontal'>");
    assert_bullets(&text, 2, &[vec2(2.0, -3.0)]);
}

#[test]
fn recursion_with_a_wait_and_the_dialects_play() {
    let again = "<action label='a'><if><cond>$1 > 1</cond><then><fire><direction type='absolute'>180 * sin(30)</direction><bullet/></fire></then>
        <else><fire><direction type='absolute'>$direction - 45</direction><bullet/></fire></else></if><wait>1</wait><actionRef label='a'><param>$1 + 1</param></actionRef></action>";
    let text = top("<actionRef label='a'><param>1</param></actionRef>", again);
    assert_bullets(&text, 2, &[direction(45.0) * 2.0, vec2(1.0, 0.0)]);
    assert_eq!(bullets(&text, 200).len(), 200);
}

#[test]
fn labels_become_routine_names_in_any_encoding() {
    let body = top(
        "<!-- a -- b --><actionRef label='渦 &quot;&lt;1>'/>",
        "\n<action label='渦 &quot;&lt;1>'><wait>1</wait></action><bullet label='spare'/>",
    );
    let declared = |encoding: &str| {
        format!(
            "\n<?xml version='1.0' encoding='{encoding}'?>\r\n<!DOCTYPE bulletml SYSTEM 'bulletml.dtd'>{body}"
        )
    };
    let files = [
        format!("\u{feff}{body}").into_bytes(),
        encoding_rs::SHIFT_JIS.encode(&declared("Shift_JIS")).0.into_owned(),
        encoding_rs::SHIFT_JIS.encode(&body).0.into_owned(),
        encoding_rs::EUC_JP.encode(&declared("EUC-JP")).0.into_owned(),
        format!("\u{feff}{}", declared("UTF-16"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
    ];
    for bytes in files {
        let (Document::Pattern(pattern), report) = Folder::new().import(bytes).unwrap() else {
            panic!("it is a pattern")
        };
        assert!(
            pattern.routines.iter().map(|routine| &routine.name).eq(["top", "渦 \"<1>"])
                && report.contains("<bullet> \"spare\"")
        );
    }
    assert!(
        Folder::new()
            .import("<bulletml><action label='main'/></bulletml>")
            .unwrap()
            .1
            .contains("warning: no <action> has a label that starts with \"top\"")
    );
}

#[test]
fn mistakes_are_refused_by_name_and_place() {
    for (steps, rest, cause) in [
        (
            "\n¦<actionRef label='wvae'/>",
            "<action label='wave'/>",
            "no <action> has the label \"wvae\": did you mean \"wave\"?",
        ),
        (
            "<actionRef label='a'/>",
            "<action label='a'><wait>0</wait>¦<actionRef label='a'/></action>",
            "without ever waiting",
        ),
        (
            "<fire><bulletRef label='b'/></fire>",
            "<bullet label='b'><action><fire>¦<bulletRef label='b'/></fire><wait>1</wait></action></bullet>",
            "without ever waiting",
        ),
        ("<fire>¦<offset/><bullet/></fire>", "", "<offset> is not supported"),
        ("¦<wait>$speed</wait>", "", "`$speed` is not supported"),
        ("¦<wait>1 +</wait>", "", "in `1 +`"),
        ("¦<fire/>", "", "needs a <bullet>"),
        ("<fire>¦<speed type='fast'>1</speed><bullet/></fire>", "", "\"fast\""),
    ] {
        assert_refused(&top(steps, rest), cause);
    }
}

fn fire_towards(direction: &str, speed: &str) -> String {
    format!(
        "<fire><direction type='absolute'>{direction}</direction><speed>{speed}</speed><bullet/></fire>"
    )
}

#[test]
fn directions_wrap_however_large_they_grow() {
    // 40,000 is 40 more than 111 turns, and 0 is up.
    assert_bullets(&top(&fire_towards("40000", "1"), ""), 1, &[direction(-50.0)]);
    let passed = format!("<action label='a'>{}</action>", fire_towards("$1", "1"));
    assert_bullets(
        &top("<actionRef label='a'><param>72090</param></actionRef>", &passed),
        1,
        &[Vec2::X],
    );
}

#[test]
fn a_parameter_that_is_not_passed_is_1_and_a_bare_reference_passes_none() {
    let called = |steps: &str, rest: &str| {
        top(
            "<actionRef label='a'><param>3</param></actionRef>",
            &format!("<action label='a'>{steps}</action>{rest}"),
        )
    };
    assert_bullets(&called(&fire_towards("90", "2*$2"), ""), 1, &[vec2(2.0, 0.0)]);
    let by_reference =
        "<fire><direction type='absolute'>90</direction><bulletRef label='b'/></fire>";
    assert_bullets(
        &called(by_reference, "<bullet label='b'><speed>$1</speed></bullet>"),
        1,
        &[Vec2::X],
    );
    let labelled = fire_towards("90", "$1").replace("<fire>", "<fire label='f'>");
    assert_bullets(&called("<fireRef label='f'/>", &labelled), 1, &[Vec2::X]);
}

#[test]
fn comments_empty_actions_nested_tops_and_rounding_are_as_in_the_library() {
    assert_bullets(&top(&fire_towards("90<!-- c -->0", "1"), ""), 1, &[Vec2::X]);
    let inner = format!("<action>{}</action>", fire_towards("0", "1"));
    assert_bullets(&one(&format!("<action/>{inner}")), 10, &[vec2(10.0, 0.0), vec2(1.0, -9.0)]);
    let nested = format!(
        "<bulletml><action label='main'><action label='top'>{}</action></action></bulletml>",
        fire_towards("90", "1")
    );
    assert_bullets(&nested, 1, &[Vec2::X]);
    let repeat = format!("<repeat><times>(0.1+0.7)*10</times>{inner}</repeat>");
    assert_eq!(bullets(&top(&repeat, ""), 1).len(), 7);
}

#[test]
fn a_term_is_drawn_once_and_a_negative_one_ends_at_once() {
    let turn = |term: &str| {
        format!(
            "<changeDirection><direction type='sequence'>2</direction><term>{term}</term></changeDirection>"
        )
    };
    let fire = format!(
        "<fire><direction type='absolute'>90</direction><bullet><action>{}</action></bullet></fire>",
        turn("10+$rand*70")
    );
    // Whatever its term, each turns by 2 degrees a frame for the first ten.
    let expected: Vec2 = (0..10).map(|frame| direction(2.0 * frame as f32)).sum();
    assert_bullets(
        &top(&format!("<repeat><times>8</times><action>{fire}</action></repeat>"), ""),
        10,
        &[expected; 8],
    );
    let backwards = one(
        "<action><changeSpeed><speed type='sequence'>1</speed><term>-5</term></changeSpeed></action>",
    );
    let step = bullets(&backwards, 6)[0] - bullets(&backwards, 5)[0];
    assert!(step.distance(vec2(-4.0, 0.0)) < 1e-3, "{step}");
}
