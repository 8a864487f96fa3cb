//! Building a boss, and the rules that it is fought by.

use super::*;
use crate::map::EnemyType;

fn with_boss() -> Desk {
    let mut desk = Desk::with_new_map();
    desk.click("Entities");
    desk.set("Frame", "0");
    desk.click("Add a boss");
    desk.set("Frame", "200");
    desk
}

fn boss(desk: &Desk) -> &EnemyType {
    &desk.map().enemy_types[0]
}

fn places(desk: &Desk) -> Vec<[f32; 2]> {
    desk.world().enemies().map(|enemy| enemy.position.map(f32::round)).collect()
}

#[test]
fn parts_come_in_pairs_and_are_dragged_into_place() {
    let mut desk = with_boss();
    desk.click_each(&["New part", "New part"]);
    assert_eq!(places(&desk), [[240.0, 128.0], [314.0, 128.0], [166.0, 128.0]]);
    desk.drag([320.0, 130.0], [346.0, 172.0]);
    assert_eq!(boss(&desk).parts[0].offset, [100.0, 42.0]);
    assert_eq!(places(&desk)[1], [340.0, 170.0]);
    desk.click("Type: turret");
    desk.set("Name", "gun");
    assert_eq!(boss(&desk).parts[1].kind, "gun");
    desk.key(Key::Delete);
    assert!(boss(&desk).parts.is_empty());
}

#[test]
fn the_strip_has_the_entrance_the_phases_and_the_pauses_and_their_ends_are_dragged() {
    let mut desk = Desk::new();
    desk.open_text(
        r#"Map(enemy_types: [(name: "b", entrance: (frames: 100), phases: [(name: "One", frames: 300), (frames: 300, pause: (frames: 200))])],
            entities: [Enemy(kind: "b", position: (200, 100))])"#,
    );
    desk.finish_survey();
    for span in ["Entrance on frame 1", "One on frame 100", "Phase 2 on frame 600"] {
        assert!(desk.has(span), "{span}");
    }
    desk.click("Pause on frame 400");
    assert_eq!(desk.world().frame(), 400);
    let x = desk.x_of_frame(700.0, desk.tab().preview.length as f32);
    desk.drag_on_screen("End of Pause from frame 400", |from| egui::pos2(x, from.y));
    assert_eq!(boss(&desk).phases[1].pause.as_ref().unwrap().frames, 300);
    desk.ctrl(Key::Z);
    assert!(!desk.open().is_modified());
}

#[test]
fn the_end_of_a_phase_is_dragged_even_where_a_short_pause_follows() {
    let mut desk = Desk::new();
    desk.open_text(
        r#"Map(enemy_types: [(name: "b", entrance: (frames: 100), phases: [(name: "One", frames: 300), (frames: 300, pause: (frames: 5))])],
            entities: [Enemy(kind: "b", position: (200, 100))])"#,
    );
    desk.finish_survey();
    let x = desk.x_of_frame(300.0, desk.tab().preview.length as f32);
    desk.drag_on_screen("End of One from frame 100", |from| egui::pos2(x, from.y));
    let phases = &boss(&desk).phases;
    assert_eq!((phases[0].frames, phases[1].pause.as_ref().unwrap().frames), (Some(200), 5));
}

#[test]
fn a_phase_is_previewed_with_its_own_parts_and_any_power() {
    let mut desk = Desk::new();
    desk.open_text(
        r#"Map(enemy_types: [(name: "g"), (name: "b", entrance: (), phases: [(), (pause: (move_to: (30, 40)), only_on: (normal: false))],
            parts: [(kind: "g", offset: (50, 0), last_phase: 1), (kind: "g", offset: (-50, 0), first_phase: 2)])],
            entities: [Enemy(kind: "b", position: (200, 100))])"#,
    );
    desk.click_each(&["Type: b", "Preview phase 2 alone"]);
    desk.set("With power", "7");
    assert_eq!(places(&desk), [[230.0, 140.0], [180.0, 140.0]]);
    assert!(desk.world().boss().unwrap().is_fighting);
    assert_eq!(desk.world().power(), 7);
    assert!(!desk.open().is_modified());
}

#[test]
fn a_pattern_that_a_boss_fires_still_makes_a_small_enemy() {
    let mut desk = with_boss();
    let spiral = crate::editor::support::examples::named("spiral");
    let choice =
        crate::editor::model::edits::links::PatternChoice::copy_of("spiral", &spiral.document);
    desk.workspace_mut().parts().context.toolbox.enemy =
        crate::editor::model::edits::entities::EntityChoice::Pattern(choice.unwrap());
    desk.key(Key::N);
    desk.tap([60.0, 300.0]);
    let placed = desk.map().type_of(desk.map().entities[1].enemy().unwrap());
    assert!(!placed.is_boss() && placed.phases[0].pattern == boss(&desk).phases[0].pattern);
}

#[test]
fn deleting_a_marker_or_adding_an_enemy_reshuffles_no_other() {
    let mut desk = Desk::new();
    desk.open_text(
        r#"Map(enemy_types: [(name: "e", phases: [(pattern: "p")])],
            entities: [Marker(name: "flag"), Enemy(name: "gunner", kind: "e", position: (200, 100))],
            patterns: [(key: "p", pattern: (emitters: [(aim: Fixed(random: (0, 360)), timing: (volleys: 1))]))])"#,
    );
    let headings = |desk: &Desk| desk.world().bullets().map(|it| it.heading()).collect::<Vec<_>>();
    desk.set("Frame", "10");
    let before = headings(&desk);
    desk.click("flag");
    desk.key(Key::Delete);
    assert_eq!((desk.map().entities.len(), headings(&desk)), (1, before.clone()));
    desk.click("gunner");
    desk.ctrl(Key::D);
    let [first, second] = headings(&desk)[..] else { panic!() };
    assert!(first == before[0] && second != first);
}

#[test]
fn the_bomb_key_spends_a_bomb() {
    let mut desk = Desk::new();
    desk.open_text("Map(player: (rules: (bombs: (count: 2))))");
    desk.key(Key::Enter);
    desk.harness.key_down(Key::C);
    for _ in 0..5 {
        desk.settle();
    }
    assert_eq!(desk.world().bombs(), Some(1));
}

#[test]
fn a_phase_gets_a_pattern_by_a_search_or_a_new_one_to_fill() {
    let mut desk = with_boss();
    desk.click("Phase 1 Pattern");
    assert!(desk.has("waltz Examples") && !desk.has("lance Examples"));
    desk.type_text("wal");
    desk.key(Key::Enter);
    assert_eq!(boss(&desk).phases[0].pattern.key(), Some("waltz"));
    desk.click_each(&["Phase 1 Pattern", "New pattern", "Add Fan"]);
    assert_eq!(boss(&desk).phases[0].pattern.key(), Some("boss"));
    assert_eq!(desk.map().embedded_pattern("boss").unwrap().emitters.len(), 1);
}

#[test]
fn a_new_power_level_goes_on_from_the_last_and_is_offered_weapons() {
    let mut desk = Desk::with_new_map();
    desk.click_each(&["Entities", "Player", "Add power level", "Power level 1 Focused"]);
    assert!(!desk.has("waltz Examples"));
    desk.click_each(&["lance Examples", "Add power level"]);
    let [first, second] = &desk.map().player.rules.weapons[..] else { panic!("there are two") };
    assert!(second.power > first.power);
    assert_eq!(second.focused.key(), Some("lance"));
}

#[test]
fn a_period_that_follows_the_difficulty_starts_out_shorter_on_a_harder_one() {
    let mut desk = Desk::new();
    desk.open_text("Pattern(emitters: [(timing: (every: 60))])");
    desk.click_each(&["Every form", "By difficulty"]);
    let crate::value::Value::Difficulty(periods) = desk.pattern().emitters[0].timing.every else {
        panic!("it follows the difficulty")
    };
    assert!(periods.is_sorted_by(|easier, harder| easier > harder) && periods[1] == 60.0);
}

#[test]
fn a_new_phase_is_numbered_and_scrolled_into_view() {
    let mut desk = Desk::first_launch([1280.0, 720.0], &[]);
    desk.new_map();
    desk.click_each(&["Entities", "Add a boss", "New phase", "New phase"]);
    desk.harness.run_steps(60);
    let window = desk.harness.ctx.content_rect();
    assert!(window.contains_rect(desk.rect("Phase 3")));
    assert!(window.contains_rect(desk.rect("Phase 3 Bonus")));
}

#[test]
fn previewing_a_phase_leaves_the_times_of_the_waves_as_they_are() {
    let mut desk = Desk::new();
    desk.open_text(
        r#"Map(camera: Scrolling(), enemy_types: [(name: "b", holds_scroll: true, phases: [(frames: 600)]), (name: "fly")],
            entities: [Enemy(kind: "fly", entry: Frame(60)), Enemy(kind: "b", entry: Frame(120))])"#,
    );
    desk.click_each(&["Type: b", "Preview phase 1 alone"]);
    desk.finish_survey();
    assert!(desk.shows("fly at 1.0 s"));
}
