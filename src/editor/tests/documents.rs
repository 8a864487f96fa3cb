//! Opening, saving, closing, importing and exporting.

use super::*;
use crate::level::Level;
use crate::sim::Input;

#[test]
fn from_an_emitter_and_a_wall_to_an_export_that_a_game_plays() {
    let mut desk = Desk::new();
    assert!(desk.tab().preview.is_playing);
    assert!(desk.world().bullet_count() > 100);

    desk.new_pattern();
    desk.click("Add Fan");
    desk.set("Layout 1 Count", "3");
    desk.ctrl(Key::S);
    desk.choose_path(&desk.path("gun"));

    desk.click_each(&["File", "New…", "Scrolling stage"]);
    desk.click_each(&["Camera", "The whole map"]);
    desk.set("Height", "40");
    desk.key(Key::B);
    desk.drag([8.0, 328.0], [472.0, 328.0]);
    assert_eq!(desk.painted(), 30);
    desk.ctrl(Key::Z);
    assert_eq!(desk.painted(), 0);
    desk.ctrl(Key::Y);
    assert_eq!(desk.painted(), 30);
    desk.key(Key::N);
    desk.click("Place gun");
    desk.tap([240.0, 100.0]);
    desk.ctrl(Key::S);
    desk.choose_path(&desk.path("level.ron"));
    assert!(desk.read("level.ron").contains("phases: [(pattern: \"gun.ron\")]"));

    let saved = desk.map().clone();
    desk.ctrl(Key::W);
    assert_eq!(desk.open().title(), "gun.ron");
    desk.ctrl(Key::O);
    desk.choose_path(&desk.path("level.ron"));
    assert_eq!(desk.map(), &saved);
    assert!(!desk.open().is_modified());

    desk.ctrl(Key::E);
    desk.choose_path(&desk.path("game.ron"));
    desk.set("Frame", "400");
    let exported = fs::read(desk.path("game.ron")).unwrap();
    let mut game = World::new(&Level::from_bytes(&exported).unwrap());
    for _ in 0..400 {
        game.step(Input::default());
    }
    assert_eq!(game.state_hash(), desk.world().state_hash());
    assert!(game.bullet_count() > 0);
    assert!(game.bullets().all(|bullet| bullet.position()[1] < 320.0));
}

#[test]
fn unsaved_work_is_asked_about_before_it_is_closed() {
    let mut desk = Desk::new();
    desk.click("Add Rose");
    desk.ctrl(Key::W);
    desk.click("Cancel");
    assert_eq!(desk.pattern().emitters.len(), 4);

    desk.ctrl(Key::W);
    desk.click("Save");
    desk.choose_path(&desk.path("no such folder/kept.ron"));
    assert!(desk.shows("The file was not saved"));
    assert!(desk.open().is_modified());
    desk.click("OK");

    desk.ctrl(Key::W);
    desk.click("Save");
    desk.choose_path(&desk.path("kept.ron"));
    assert_eq!(load_pattern(&desk.path("kept.ron")).emitters.len(), 4);
    assert_eq!(desk.open().title(), "Untitled pattern");
}

#[test]
fn closing_the_window_asks_about_each_tab_and_cancelling_loses_none() {
    let mut desk = Desk::new();
    desk.click("Add Rose");
    desk.new_pattern();
    desk.click("Add Fan");
    desk.queue_close();
    desk.settle();
    desk.click("Don't save");
    desk.click("Cancel");
    assert!(!desk.workspace().may_quit);
    assert_eq!(desk.workspace().store.documents().filter(|open| open.is_modified()).count(), 2);
    desk.ctrl(Key::Q);
    desk.click("Don't save");
    desk.click("Don't save");
    assert!(desk.workspace().may_quit);
}

#[test]
fn replacing_a_file_needs_a_second_yes() {
    let mut desk = Desk::new();
    desk.write("old.ron", "precious");
    desk.ctrl(Key::S);
    desk.choose_path(&desk.path("old"));
    assert_eq!(desk.read("old.ron"), "precious");
    desk.click("Replace");
    assert_eq!(&load_pattern(&desk.path("old.ron")), desk.pattern());
}

#[test]
fn a_broken_file_gets_its_place_and_cause_and_harms_nothing() {
    let mut desk = Desk::new();
    desk.click("Add Fan");
    let before = desk.pattern().clone();
    desk.write("bad.ron", "Pattern(\n  nmae: \"\")");
    for (name, message) in [
        ("bad.ron", "bad.ron:2:3: unknown field `nmae`: did you mean `name`?"),
        ("gone.ron", "gone.ron: cannot read it"),
    ] {
        desk.ctrl(Key::O);
        desk.choose_path(&desk.path(name));
        assert!(desk.shows(message));
        desk.click("OK");
    }
    assert_eq!(desk.workspace().tabs().len(), 1);
    assert_eq!(desk.pattern(), &before);
}

#[test]
fn a_map_with_a_missing_pattern_opens_lists_it_and_keeps_the_link() {
    let mut desk = Desk::new();
    desk.write("map.ron", "Map(enemy_types: [(phases: [(pattern: \"../gone/gun.ron\")])])");
    desk.ctrl(Key::O);
    desk.choose_path(&desk.path("map.ron"));
    desk.click("Problems (1)");
    assert!(desk.shows("gun.ron: cannot read it"));
    desk.ctrl(Key::S);
    assert!(desk.read("map.ron").contains("\"../gone/gun.ron\""));
    desk.ctrl(Key::E);
    assert!(desk.shows("missing or broken"));
}

#[test]
fn a_map_plays_the_unsaved_edits_of_a_pattern_in_another_tab() {
    let mut desk = Desk::opening(&["maps/citadel.ron"]);
    desk.set("Frame", "1");
    let before = desk.world().bullet_count();
    desk.double_tap([120.0, 590.0]);
    desk.set("Layout 1 Count", "9");
    desk.click("Tab citadel.ron");
    assert_eq!(desk.world().bullet_count(), before - 4 + 9);
}

#[test]
fn a_map_is_never_saved_over_a_pattern_that_it_uses() {
    let mut desk = Desk::new();
    desk.write("gun.ron", "Pattern()");
    desk.write("map.ron", "Map(player: (weapon: \"gun.ron\"))");
    desk.ctrl(Key::O);
    desk.choose_path(&desk.path("map.ron"));
    desk.ctrl_shift(Key::S);
    desk.choose_path(&desk.path("gun.ron"));
    desk.click("Replace");
    assert!(desk.shows("this document links to that file"));
    assert_eq!(desk.read("gun.ron"), "Pattern()");
}

#[test]
fn the_file_dialog_makes_a_folder_or_says_why_not() {
    let mut desk = Desk::new();
    desk.open_text("Pattern()");
    desk.ctrl_shift(Key::S);
    desk.click("New folder");
    desk.enter(OPENED);
    assert!(desk.shows("That folder cannot be made"));
    desk.enter("cards");
    desk.key(Key::Enter);
    assert_eq!(desk.open().path(), Some(&*desk.path("cards/opened.ron")));
}

#[test]
fn an_import_previews_its_guess_lets_it_be_changed_and_never_overwrites_the_original() {
    let mut desk = Desk::new();
    let text = "<map width='2' height='1' tilewidth='8' tileheight='8'><tileset/><layer name='Walls'><data encoding='csv'>1,0</data></layer></map>";
    desk.open_as("cave.tmx", text);
    assert!(desk.shows("solid by the tile layer \"Walls\", a weak guess"));
    desk.click_each(&["tile layer \"Walls\"", "Hazard", "Platformer", "Import"]);
    assert!(desk.map().cells.all_occupied().map(|(_, cell)| cell.symbol()).eq(['~']));
    assert!(desk.open().is_modified());
    desk.ctrl(Key::S);
    desk.key(Key::Enter);
    assert_eq!(desk.open().disk.path, Some(desk.path("cave.ron")));
    assert_eq!(desk.read("cave.tmx"), text);
    desk.open_as(
        "bad.xml",
        "<bulletml><action label='top'><actionRef label='x'/></action></bulletml>",
    );
    assert!(desk.shows("bad.xml:1:31: no <action> has the label"));
}

#[test]
fn an_ldtk_world_opens_as_a_project_whose_new_walls_dress_themselves() {
    let level = |name: &str, x: u32| {
        format!(
            r#"{{"identifier": "{name}", "worldX": {x}, "pxWid": 64, "pxHei": 48, "layerInstances": [{{"__identifier": "Walls", "__type": "IntGrid",
            "__cWid": 4, "__cHei": 3, "layerDefUid": 1, "__tilesetDefUid": 2, "intGridCsv": [0,0,0,0, 0,0,0,0, 1,1,1,1]}}]}}"#
        )
    };
    let definitions = r#"{"tilesets": [{"uid": 2, "identifier": "sheet", "tileGridSize": 16, "__cWid": 4}],
        "layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "rock"}], "autoRuleGroups": [{"rules": [{"size": 1, "pattern": [1], "tileRectsIds": [[2]]}]}]}]}"#;
    let mut desk = Desk::new();
    desk.open_as(
        "cave.ldtk",
        &format!(
            r#"{{"defs": {definitions}, "levels": [{}, {}]}}"#,
            level("West", 0),
            level("East", 64)
        ),
    );
    assert!(desk.shows("the player is a platformer hero"));
    desk.click("Import");
    desk.key(Key::Enter);
    assert_eq!(Level::load(desk.path("cave_project/project.ron")).unwrap().rooms().count(), 2);
    desk.double_tap([100.0, 10.0]);
    desk.click_each(&["Layers", "Walls"]);
    desk.key(Key::B);
    desk.tap([40.0, 24.0]);
    let tiler = crate::map::AutoTiler::new(desk.map(), &desk.map().layers[0]);
    assert_eq!((tiler.all().count(), desk.map().cells.count()), (5, 5));
}

#[test]
fn imported_bulletml_follows_the_rank_slider() {
    let mut desk = Desk::new();
    desk.open_as("ring.xml", "<bulletml><action label='top'><repeat><times>2 + $rank * 8</times><action><fire><bullet/></fire></action></repeat></action></bulletml>");
    desk.click("Import");
    assert_eq!(desk.world().bullet_count(), 6);
    desk.drag_on_screen("Rank", |from| from + egui::vec2(200.0, 0.0));
    assert_eq!(desk.world().bullet_count(), 10);
}

/// Opens a map that has one unknown name, and follows its problem to where that is written.
#[track_caller]
fn assert_problem_leads_to(text: &str, problem: &str, cause: Item) {
    let mut desk = Desk::new();
    desk.open_text(text);
    desk.click_each(&["Entities", "Player", "Problems (1)"]);
    desk.harness.get_by_label_contains(problem).click();
    desk.settle();
    assert_eq!(desk.tab().selection.primary(), cause);
    desk.ctrl(Key::E);
    assert!(desk.shows("missing or broken"));
}

#[test]
fn a_misspelt_name_in_the_scroll_speed_is_a_problem() {
    let text = r#"Map(
        camera: Scrolling(size: (32, 32), speed: "1 + rnak"),
        player: (position: (16, 56)),
        cells: ["..", "..", "..", ".."],
    )"#;
    assert_problem_leads_to(text, "In the map's settings, unknown name `rnak`", Item::Map);
}

#[test]
fn a_misspelt_parameter_of_a_placement_is_a_problem() {
    let text = r#"Map(
        player: (position: (8, 24)),
        enemy_types: [(name: "wasp", phases: [(pattern: "p")])],
        entities: [Enemy(kind: "wasp", position: (56, 8), parameters: [(name: "twsit", value: 3)])],
        patterns: [(key: "p", pattern: (parameters: [(name: "twist")], emitters: [(spin: "twist")]))],
        cells: ["....", "...."],
    )"#;
    assert_problem_leads_to(text, "twsit", Item::Entity(0));
}
