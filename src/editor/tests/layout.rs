//! The window's panels, its tabs, and new documents.

use super::*;
use crate::editor::model::edits::templates::Template;
use crate::map::PlayerMover;
use crate::sim::{Button, Input, Team};

const SMALL: [f32; 2] = [1280.0, 720.0];
const PAGES: [&str; 6] = ["Timeline", "Curves", "Chart", "Pipeline", "Fairness", "Problems"];

fn screen_size_in_points(desk: &Desk) -> crate::math::Vec2 {
    desk.world().stage().camera.size() * desk.view().zoom
}

#[test]
fn in_a_small_window_a_field_is_500_tall_and_a_room_700_wide() {
    for file in ["patterns/raiden.ron", "patterns/last_word.ron", "patterns/time_stop.ron"] {
        let desk = Desk::first_launch(SMALL, &[file]);
        assert!(screen_size_in_points(&desk).y >= 500.0, "{file}");
    }
    let mut desk = Desk::first_launch(SMALL, &["maps/platformer.ron"]);
    assert!(screen_size_in_points(&desk).x >= 700.0);
    desk.ctrl(Key::N);
    desk.click("Platformer room");
    assert!(screen_size_in_points(&desk).x >= 700.0);
}

#[test]
fn what_is_changed_most_is_in_view_and_the_rest_is_summed_up() {
    let mut desk = Desk::first_launch(SMALL, &["patterns/raiden.ron"]);
    for name in ["Count", "Speed", "Every", "Shape", "Colour", "Steps section"] {
        assert!(desk.rect(name).bottom() < 600.0, "{name}");
    }
    assert!(desk.has("at the player") && !desk.has("Spin"));
    desk.click("Aim section");
    desk.set("Spin", "7");
    desk.click("Aim section");
    assert!(desk.has("at the player, spin 7°/volley"));
}

#[test]
fn no_widget_covers_the_canvas() {
    for file in ["patterns/raiden.ron", "maps/stage1.ron", "maps/platformer.ron"] {
        let desk = Desk::first_launch(SMALL, &[file]);
        let canvas = desk.rect("Canvas").shrink(1.0);
        for node in desk.harness.root().children_recursive() {
            if let Some(label) = node.accesskit_node().label()
                && matches!(node.accesskit_node().role(), Role::Button | Role::Canvas)
            {
                assert!(label == "Canvas" || !node.rect().intersects(canvas), "{label} in {file}");
            }
        }
    }
}

#[test]
fn panels_fold_away_and_one_key_shows_the_canvas_alone() {
    let mut desk = Desk::first_launch(SMALL, &["maps/stage1.ron"]);
    let before = desk.rect("Canvas");
    desk.ctrl(Key::B);
    assert!(!desk.has("Filter") && desk.rect("Canvas").left() < 48.0);
    desk.click("Inspector");
    assert!(!desk.has("Notes") && desk.rect("Canvas").right() > 1200.0);
    desk.ctrl(Key::B);
    desk.ctrl(Key::I);
    desk.key(Key::F11);
    assert_eq!(desk.rect("Canvas").width(), 1280.0);
    assert!(desk.rect("Canvas").height() > 690.0 && desk.shows("F11 brings the panels back"));
    desk.key(Key::F11);
    assert_eq!(desk.rect("Canvas"), before);
}

#[test]
fn the_bottom_panel_fits_its_page_and_its_tabs_stay_where_they_are() {
    for size in [SMALL, [1100.0, 600.0]] {
        let mut desk = Desk::first_launch(size, &["patterns/fan.ron"]);
        let places = PAGES.map(|page| desk.rect(page));
        assert!(places[0].left() >= desk.rect("Rank").right());
        let heights = PAGES.map(|page| {
            desk.click(page);
            assert_eq!(PAGES.map(|page| desk.rect(page)), places);
            places[0].top() - desk.rect("Canvas").bottom()
        });
        let [timeline, curves, _, pipeline, _, problems] = heights;
        assert!(
            timeline < 100.0 && curves < 65.0 && problems < 65.0 && pipeline > 170.0,
            "{heights:?}"
        );
    }
}

#[test]
fn thirty_tabs_stay_usable() {
    let mut desk = Desk::first_launch(SMALL, &[]);
    for number in 0..30 {
        let path = desk.write(&format!("spell {number}.ron"), "Pattern()");
        desk.drop_file(path);
    }
    let assert_shown = |desk: &Desk, title: &str| {
        assert_eq!(desk.open().title(), title);
        let tab = desk.rect(&format!("Tab {title}"));
        assert!(
            tab.left() > desk.rect("Help").right() && tab.right() <= desk.rect("All tabs").left()
        );
    };
    assert_shown(&desk, "spell 29.ron");
    desk.ctrl(Key::Tab);
    desk.ctrl(Key::Tab);
    assert_shown(&desk, "spell 0.ron");
    desk.ctrl(Key::Tab);
    desk.ctrl_shift(Key::Tab);
    assert_shown(&desk, "spell 0.ron");
    desk.click_each(&["All tabs", "spell 17.ron"]);
    assert_shown(&desk, "spell 17.ron");
    desk.ctrl(Key::K);
    desk.enter("tab spell 4");
    assert_shown(&desk, "spell 4.ron");
}

/// Holds fire for a moment in the open document, and returns the velocity of the first shot.
fn first_shot(desk: &Desk) -> [f32; 2] {
    let mut world = World::new(&desk.tab().live.level);
    let on_screen = |world: &World| world.player_state().centre() - world.stage().camera.min;
    let start = on_screen(&world);
    for _ in 0..3 {
        world.step(Input::default().button(Button::Fire, true));
    }
    assert_eq!(on_screen(&world), start);
    let shots = world.bullets().filter(|bullet| bullet.team() == Team::Player);
    shots.min_by_key(|shot| shot.id()).unwrap().velocity()
}

#[test]
fn new_asks_what_it_is_for_and_sets_all_of_it_up() {
    let mut desk = Desk::new();
    for template in Template::ALL.into_iter().filter(|template| !template.is_project()) {
        desk.ctrl(Key::N);
        desk.click(template.name_icon_and_help().0);
        assert!(!desk.open().is_modified() && desk.has("Problems"), "{template:?}");
        match template {
            Template::Pattern => assert_eq!(*desk.pattern(), Pattern::default()),
            Template::PlatformerRoom => {
                assert!(matches!(desk.map().player.mover, PlayerMover::Platformer(_)));
                assert_eq!(first_shot(&desk), [6.0, 0.0]);
            }
            _ => assert!(first_shot(&desk)[1] < -10.0, "{template:?}"),
        }
        assert_eq!(desk.world().level.map().scrolling().is_some(), template == Template::Stage);
    }
}

#[test]
fn a_preset_in_a_weapon_fires_the_way_that_the_weapon_does() {
    let mut desk = Desk::new();
    desk.ctrl(Key::N);
    desk.key(Key::ArrowDown);
    desk.key(Key::Enter);
    desk.click("Add Fan");
    assert_eq!(desk.pattern().emitters[1].aim, desk.pattern().emitters[0].aim);
    assert_ne!(desk.pattern().emitters[1].aim, crate::pattern::Aim::default());
}

#[test]
fn a_documents_name_is_offered_as_its_file_name() {
    let mut desk = Desk::new();
    desk.new_pattern();
    desk.set("Name", "Moon Sign: \"Tide\"?");
    desk.ctrl(Key::S);
    assert_eq!(desk.field("File name").value().unwrap(), "moon_sign_tide.ron");
}

#[test]
fn examples_are_found_by_group_or_by_search() {
    let mut desk = Desk::first_launch(SMALL, &[]);
    assert!(desk.rect("Weapons group").bottom() < 700.0 && !desk.has("Open Billiards"));
    desk.click("Stages and rooms group");
    assert!(desk.has("Open Billiards"));
    desk.click("Stages and rooms group");
    desk.ctrl_shift(Key::O);
    desk.type_text("map swarm");
    assert!(!desk.has("Open Billiards"));
    desk.click("Open Swarm");
    assert_eq!(desk.map().name, "Swarm");
}

#[test]
fn a_frame_is_stepped_on_a_keyboard_that_needs_shift_for_a_full_stop() {
    let mut desk = Desk::new();
    desk.set("Frame", "10");
    desk.press(Modifiers::SHIFT, Key::Period);
    desk.key(Key::Semicolon);
    assert_eq!(desk.world().frame(), 12);
}

#[test]
fn escape_closes_a_list_before_the_dialog_that_it_is_in() {
    let mut desk = Desk::new();
    desk.open_text(r#"Pattern(emitters: [(bullet: (tags: ["a", "b"]))])"#);
    desk.editor_mut().act(Command::RenameTag.into());
    desk.settle();
    desk.harness.get_all_by_role(Role::ComboBox).last().unwrap().click();
    desk.settle();
    desk.key(Key::Escape);
    assert!(desk.editor().has_dialog());
    desk.key(Key::Escape);
    assert!(!desk.editor().has_dialog());
}

#[test]
fn undo_takes_the_marquee_away() {
    let mut desk = Desk::with_new_map();
    desk.tap([40.0, 40.0]);
    desk.key(Key::C);
    desk.drag([20.0, 20.0], [60.0, 60.0]);
    desk.drag([40.0, 40.0], [200.0, 200.0]);
    assert!(desk.tab().toolbox.marquee.is_some());
    desk.ctrl(Key::Z);
    assert!(desk.tab().toolbox.marquee.is_none());
}
