//! The Fairness page.

use std::sync::Arc;

use super::desk::Desk;
use crate::editor::model::Item;
use crate::value::constant;

/// Waits until every finding is made, and the whole timeline is surveyed.
fn wait_for_study(desk: &mut Desk) {
    desk.settle();
    let findings = desk.tab().fairness.analysis.as_ref().unwrap().findings.clone();
    findings.study.as_ref().unwrap().safe_spots.wait();
    desk.finish_survey();
    desk.settle();
}

#[test]
fn the_fairness_page_finds_a_flight_that_takes_no_hit_and_looks_again_after_an_edit() {
    let mut desk = Desk::opening(&["patterns/raiden.ron"]);
    desk.click("Fairness");
    let findings = desk.tab().fairness.analysis.as_ref().unwrap().findings.clone();
    wait_for_study(&mut desk);
    desk.click("Fly it");
    desk.workspace_mut().tab_mut().preview.pause_at(1200);
    desk.settle();
    assert_eq!(desk.world().frame(), 1200);
    assert_eq!(desk.world().totals.hits, 0);

    desk.set("Every", "5");
    assert!(!Arc::ptr_eq(&findings, &desk.tab().fairness.analysis.as_ref().unwrap().findings));
    desk.click("Timeline");
    assert!(desk.tab().fairness.analysis.is_none());
}

#[test]
fn the_fairness_page_goes_to_a_dead_end_and_its_pressure_chart_seeks() {
    let mut desk = Desk::new();
    desk.open_text("Pattern(emitters: [(timing: (start: 50, volleys: 1), bullet: (radius: 900))])");
    desk.click("Fairness");
    wait_for_study(&mut desk);
    assert_eq!(desk.world().frame(), 50);
    assert!(!desk.tab().preview.is_playing);
    assert!(desk.shows("expert 0%"));
    assert!(desk.shows("not calibrated on people"));
    desk.click("Pressure chart");
    assert!(desk.world().frame().abs_diff(900) < 5);
}

#[test]
fn clicking_a_reachable_place_sends_a_ghost_there() {
    let mut desk = Desk::new();
    desk.open_text(r#######"Map(cells: ["......", "......", "......", "....##", "######"], player: (position: (8, 56), mover: Platformer()))"#######);
    desk.click("Reach");
    desk.tab().fairness.analysis.as_ref().unwrap().findings.reach.wait();
    desk.tap([88.0, 40.0]);
    desk.click("Play it");
    let frames = desk.tab().preview.recorded_frames().end;
    desk.set("Frame", &frames.to_string());
    let [min, max] = desk.world().player_box();
    assert!(max[0] > 80.0, "{min:?} {max:?}");
    assert!(min[1] < 48.0, "{min:?} {max:?}");
    assert!(max[1] > 32.0, "{min:?} {max:?}");
}

/// Opens the page on a boss whose second phase has blasts that nothing escapes, on its frames 20 and
/// 40. Its third has one, on the two lower difficulties only. The pilots shoot the first down at once.
fn study_boss(first_phase_frames: &str) -> Desk {
    let mut desk = Desk::new();
    desk.open_text(&format!(
        r#"Map(camera: Scrolling(), player: (weapon: "gun", invulnerable_frames: 10),
        enemy_types: [(name: ""), (name: "queen", holds_scroll: true, phases: [
            (name: "Calm", hit_points: 3, frames: {first_phase_frames}),
            (name: "Storm", pattern: "storm", hit_points: 0, frames: 100),
            (name: "Mercy", pattern: "mercy", hit_points: 0, frames: 50),
        ])],
        entities: [Enemy(kind: "queen", position: (240, 100), entry: Frame(0)), Enemy(position: (20, 20), entry: Frame(0))],
        patterns: [
            (key: "storm", pattern: (emitters: [(name: "blast", timing: (start: 20, every: 20, volleys: 2), bullet: (radius: 900, lifetime: 1))])),
            (key: "mercy", pattern: (emitters: [(timing: (start: 20, volleys: 1, condition: "rank < 0.6"), bullet: (radius: 900, lifetime: 1))])),
            (key: "gun", pattern: (emitters: [(timing: (every: 4), aim: Fixed(270), speed: 16)])),
        ])"#
    ));
    desk.click("Fairness");
    wait_for_study(&mut desk);
    desk
}

#[test]
fn a_row_goes_to_where_its_phase_is_on_the_timeline_and_its_cause_selects_the_emitter() {
    let mut desk = study_boss("600");
    assert!(desk.shows("queen: Mercy: 1.0 hits. Harder on Easy than on Hard"));
    assert!(!desk.has("Enemy: 0.0 hits"));
    desk.click("Show 1 row with hardly a hit");
    assert!(desk.has("Enemy: 0.0 hits"));
    desk.click("queen: Storm: 2.0 hits");
    assert_eq!(desk.world().frame(), 640);
    desk.click("Hit by mercy");
    assert_eq!(desk.world().frame(), 720);
    assert_eq!(desk.tab().selection.primary(), Item::Emitter(Some(1), 0));
    desk.click("Go to the hardest moment");
    assert_eq!(desk.world().frame(), 640);
    assert!(desk.tab().preview.recorded_frames().is_empty());
}

#[test]
fn a_phase_that_the_recorded_input_never_reaches_is_reached_by_a_pilots_flight() {
    let mut desk = study_boss("None");
    desk.click("queen: Storm: 2.0 hits");
    let boss = desk.world().boss().unwrap();
    assert_eq!((boss.phase_name, boss.frames_left), ("Storm", Some(60)));
}

#[test]
fn an_edit_is_compared_with_the_saved_version_until_it_is_saved() {
    let mut desk = study_boss("600");
    assert!(!desk.shows("than saved"));
    let set_volleys = |desk: &mut Desk, volleys: f32| {
        desk.workspace_mut().parts().context.editing.edit("Tune", |draft| {
            draft.pattern_mut(Some(0)).unwrap().emitters[0].timing.volleys =
                Some(constant(volleys));
        });
        wait_for_study(desk);
    };
    set_volleys(&mut desk, 1.0);
    assert!(desk.shows("easier than saved, 3.0"));
    set_volleys(&mut desk, 4.0);
    assert!(desk.shows("harder than saved, 3.0"));
    desk.ctrl(egui::Key::S);
    assert!(!desk.shows("than saved"));
    set_volleys(&mut desk, 3.0);
    assert!(desk.shows("easier than saved, 5.0"));
}

#[test]
fn a_cause_in_another_file_opens_it_and_its_unsaved_edits_count_against_its_saved_state() {
    let mut desk = Desk::new();
    desk.write(
        "storm.ron",
        r#"Pattern(emitters: [(name: "blast", timing: (start: 20, every: 20, volleys: 2), bullet: (radius: 900, lifetime: 1))])"#,
    );
    desk.open_text(
        r#"Map(player: (invulnerable_frames: 10), enemy_types: [(phases: [(pattern: "storm.ron")])], entities: [Enemy()])"#,
    );
    let map = desk.tab().id;
    desk.click("Fairness");
    wait_for_study(&mut desk);
    desk.click("Hit by blast");
    desk.set("Volleys", "5");
    desk.workspace_mut().show_tab(map);
    wait_for_study(&mut desk);
    assert!(desk.shows("harder than saved, 2.0"));
}
