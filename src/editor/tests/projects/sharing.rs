//! What the rooms of a project share.

use super::*;
use crate::document::strip;
use crate::editor::model::edits::lists;
use crate::math::RandomStream;
use crate::schema::NameKind;

#[test]
fn an_edit_of_a_shared_type_reaches_every_room_at_once_and_only_the_projects_file() {
    let mut desk = plain();
    assert_eq!(unsaved(&desk), [""; 0]);
    edit_room(&mut desk, 1);
    desk.click("Map settings");
    desk.set("Name", "Sunrise");
    desk.ctrl(Key::S);
    desk.ctrl(Key::M);
    desk.click("turret");
    assert_eq!(desk.open().title(), "west.ron");
    desk.set("Score", "77");
    let score_in_east = |desk: &Desk| desk.tab().live.level.in_room(1).map().enemy_types[0].score;
    assert_eq!((score_in_east(&desk), unsaved(&desk)), (77, vec!["project.ron".to_owned()]));

    // The other room's history has no old copy to bring back.
    edit_room(&mut desk, 1);
    desk.ctrl(Key::Z);
    assert_eq!((&*desk.map().name, score_in_east(&desk)), ("", 77));
    desk.ctrl(Key::Y);
    edit_room(&mut desk, 0);
    desk.ctrl(Key::Z);
    assert_eq!((score_in_east(&desk), unsaved(&desk).len()), (10, 0));
}

#[test]
fn renaming_and_deleting_a_shared_thing_leaves_no_room_with_an_unknown_name() {
    let mut desk = plain();
    desk.click("turret");
    desk.set("Name", "cannon");
    assert_eq!(map(&desk, "east.ron").entities[0].enemy().unwrap().kind, "cannon");
    desk.click("Delete");
    let east = map(&desk, "east.ron");
    assert_eq!(
        (project(&desk).enemy_types.len(), &*east.enemy_types[0].name, east.enemy_types[0].shared),
        (1, "cannon", false)
    );
    desk.ctrl(Key::Z);
    desk.ctrl(Key::Z);
    assert!(map(&desk, "east.ron").enemy_types.iter().all(|kind| kind.shared));
    assert_eq!(map(&desk, "east.ron").entities[0].enemy().unwrap().kind, "turret");

    act(&mut desk, Action::Show(Target::Shared((NameKind::Style, "ember".to_owned()))));
    desk.set("Name", "spark");
    assert_eq!(
        (&*project(&desk).styles[0].name, &*desk.pattern().emitters[0].bullet.style),
        ("spark", "spark")
    );
    assert!(desk.tab().live.level.name_problems().is_empty());
}

#[test]
fn moving_to_the_project_takes_what_is_needed_along_and_replaces_only_equal_copies() {
    let own = |score: u32| {
        format!(
            r#"enemy_types: [(name: "boss", score: {score}, phases: [(pattern: "a.b")], parts: [(kind: "spare")]), (name: "spare", radius: 2), (name: "bat")],
            patterns: [(key: "a.b", pattern: ())]"#
        )
    };
    let mut desk = two_rooms(&room("", &own(1)), &room("", &own(2)));
    edit_room(&mut desk, 0);
    desk.click_each(&["Type: boss", "Move to the project", "Type: bat", "Move to the project"]);
    let names: Vec<&str> = project(&desk).enemy_types.iter().map(|kind| &*kind.name).collect();
    assert_eq!(names, ["turret", "spare", "boss", "spare 2", "bat"]);
    assert_eq!(
        (&*project(&desk).enemy_types[2].parts[0].kind, &*project(&desk).patterns[0].key),
        ("spare 2", "a b")
    );
    let east = &map(&desk, "east.ron").enemy_types;
    assert_eq!((east[0].shared, east[0].score, east[2].shared), (false, 2, true));
    desk.ctrl(Key::S);
    assert!(
        Level::load(desk.path("project.ron")).is_ok() && !desk.read("east.ron").contains("bat")
    );
}

#[test]
fn a_projects_styles_do_not_make_copies_of_an_example_pile_up() {
    let mut desk = plain();
    edit_room(&mut desk, 0);
    act(&mut desk, Command::AddBoss);
    act(&mut desk, Command::AddBoss);
    for example in ["waltz", "tide"] {
        desk.click("Phase 1 Pattern");
        desk.enter(example);
    }
    let keys: Vec<&str> = desk.map().patterns.iter().map(|kept| kept.key.as_str()).collect();
    assert_eq!(keys, ["spiral", "tide"]);
}

#[test]
fn find_uses_lists_every_room_and_a_click_goes_there() {
    let mut desk = plain();
    desk.click_each(&["turret", "Find uses…"]);
    assert!(desk.shows("2 places"));
    desk.click("east.ron:  turret 1");
    assert_eq!(
        (&*desk.open().title(), desk.tab().selection.primary()),
        ("east.ron", Item::Entity(0))
    );
}

#[test]
fn placements_in_other_rooms_follow_a_renamed_parameter_of_a_shared_pattern() {
    let mut desk = Desk::new();
    let wasp = r#"Enemy(kind: "wasp", position: (60, 4), parameters: [(name: "twist", value: 3)])"#;
    desk.write("west.ron", &room("", ""));
    desk.write("east.ron", &room(wasp, ""));
    desk.write("shot.ron", SHOT);
    let shared = r#"patterns: [(key: "p", pattern: (parameters: [(name: "twist")], emitters: [(spin: "twist")]))],
        enemy_types: [(name: "wasp", phases: [(pattern: "p")]), "#;
    desk.open_as("project.ron", &PROJECT.replace("enemy_types: [", shared));
    edit_room(&mut desk, 0);
    let mut context = desk.workspace_mut().parts().context;
    let pattern = [PathStep::Key("patterns"), PathStep::Index(0), PathStep::Key("pattern")];
    let name = [PathStep::Key("parameters"), PathStep::Index(0), PathStep::Key("name")];
    context.editing.rename([pattern, name].concat(), "swirl", &context.live.level);
    context.editing.commit();
    desk.settle();
    let setting =
        |desk: &Desk| map(desk, "east.ron").entities[1].enemy().unwrap().parameters[0].name.clone();
    assert_eq!(setting(&desk), "swirl");
    desk.ctrl(Key::Z);
    assert_eq!(setting(&desk), "twist");
}

#[test]
fn a_shared_thing_that_a_room_hid_appears_there_once_it_is_renamed() {
    let mut desk =
        two_rooms(&room("", ""), &room("", r#"enemy_types: [(name: "spare", radius: 3)]"#));
    desk.click("spare");
    desk.set("Name", "reserve");
    let east = &map(&desk, "east.ron").enemy_types;
    let kinds: Vec<_> = east.iter().map(|kind| (&*kind.name, kind.shared)).collect();
    assert_eq!(kinds, [("spare", false), ("turret", true), ("reserve", true)]);
}

#[test]
fn a_shared_pattern_follows_a_style_that_a_pattern_file_renames_or_deletes() {
    let mut desk = Desk::new();
    desk.write("west.ron", &room("", ""));
    desk.write("east.ron", &room("", ""));
    desk.write("shot.ron", SHOT);
    let shared =
        r#"patterns: [(key: "p", pattern: (emitters: [(bullet: (style: "ember"))]))], styles:"#;
    desk.open_as("project.ron", &PROJECT.replace("styles:", shared));
    let shot = id_of(&desk, "shot.ron");
    act(&mut desk, Action::ShowTab(shot));
    desk.click("Style: ember");
    desk.set("Name", "spark");
    assert_eq!(project(&desk).patterns[0].pattern.emitters[0].bullet.style, "spark");
    act(&mut desk, Command::Delete);
    assert!(project(&desk).styles.is_empty());
    assert_eq!(project(&desk).patterns[0].pattern.styles[0].name, "spark");
    desk.ctrl(Key::Z);
    assert!(project(&desk).patterns[0].pattern.styles.is_empty());
    assert_eq!(project(&desk).styles[0].name, "spark");
}

/// The fields of a room that has some of everything that can be shared.
const OWN_THINGS: &str = r#"enemy_types: [(name: "bat", phases: [(pattern: "p")]), (name: "spare", radius: 3)], flags: [(name: "key")],
    tilesets: [(name: "a"), (name: "b")], terrains: [(name: "rock", diagram: {"H": "1:2,3"})],
    patterns: [(key: "p", pattern: (styles: [(name: "red")], emitters: [(bullet: (style: "red"))]))]"#;

/// Selects something in the room that is shown, and runs a command on it, renames it or changes it.
fn edit_at_random(desk: &mut Desk, random: &mut RandomStream) {
    let mut pick = |count: usize| (random.draw() * count as f32) as usize;
    let index = pick(3);
    let items = [
        Item::EnemyType(index),
        Item::Flag(index),
        Item::Tileset(index),
        Item::Terrain(0),
        Item::Pattern(Some(0)),
        Item::Style(Some(0), index),
        Item::Player,
    ];
    let mut context = desk.workspace_mut().parts().context;
    context.editing.select(items[pick(items.len())]);
    let item = context.editing.selected();
    let commands = [
        Command::MoveToProject,
        Command::MoveToProject,
        Command::Delete,
        Command::Duplicate,
        Command::Undo,
        Command::Undo,
        Command::Redo,
    ];
    match commands.get(pick(commands.len() + 3)) {
        Some(&command) => desk.editor_mut().act(command.into()),
        None if pick(2) == 0
            && let Some(path) = item.name_path(context.editing.document()) =>
        {
            context.editing.rename(path, &format!("n{}", pick(4)), &context.live.level);
        }
        None => {
            let radius = crate::schema::Leaf::Number(pick(150) as f32);
            context.editing.edit("Radius", |draft| {
                lists::set_field(draft, item, &[PathStep::Key("radius")], radius);
            });
        }
    }
    desk.workspace_mut().parts().context.editing.commit();
    desk.workspace_mut().refresh();
}

#[test]
fn after_any_edits_each_room_is_what_its_file_and_the_project_would_give() {
    // The last three reach a hidden thing that is renamed, and a style that a shared pattern must keep.
    for seed in (0..undo_cases(4)).chain([12, 17, 43]) {
        let mut desk = two_rooms(
            &room("", OWN_THINGS),
            &room("", &OWN_THINGS.replace(r#"(name: "a"), "#, r#"(name: "c"), "#)),
        );
        let mut random = RandomStream::new(seed.into());
        for step in 0..150 {
            let room = usize::from(random.draw() < 0.5);
            desk.editor_mut().act(Action::Show(Target::Room(room, Vec::new())));
            edit_at_random(&mut desk, &mut random);
            open(&desk, "project.ron").validate().unwrap();
            for file in ["west.ron", "east.ron", "shot.ron"] {
                let mut reread = open(&desk, file).clone();
                strip(&mut reread);
                reread.fill(project(&desk));
                assert_eq!(
                    in_order(&reread),
                    in_order(open(&desk, file)),
                    "{file} with seed {seed} after step {step}"
                );
            }
        }
    }
}

#[test]
fn undoing_any_edits_of_one_room_restores_every_file_of_the_project() {
    let texts = |desk: &Desk| {
        ["west.ron", "project.ron", "east.ron", "shot.ron"].map(|file| in_order(open(desk, file)))
    };
    for seed in 0..undo_cases(8) {
        let mut desk = two_rooms(&room("", OWN_THINGS), &room("", ""));
        edit_room(&mut desk, 0);
        let before = texts(&desk);
        let mut random = RandomStream::new(seed.into());
        for _ in 0..40 {
            edit_at_random(&mut desk, &mut random);
        }
        while desk.open().undo_label().is_some() {
            desk.editor_mut().act(Command::Undo.into());
            desk.workspace_mut().refresh();
        }
        assert_eq!(texts(&desk), before, "with seed {seed}");
    }
}

/// The text of a document whose named things are sorted, where their order means nothing.
fn in_order(document: &Document) -> String {
    let mut document = document.clone();
    if let Some(map) = document.map_mut() {
        map.enemy_types.sort_by_key(|kind| kind.name.clone());
        map.flags.sort_by_key(|flag| flag.name.clone());
        map.patterns.sort_by_key(|embedded| embedded.key.clone());
    }
    if let Some(project) = document.project_mut() {
        project.enemy_types.sort_by_key(|kind| kind.name.clone());
        project.styles.sort_by_key(|style| style.name.clone());
    }
    for slot in [None, Some(0), Some(1), Some(2), Some(3)] {
        if let Some(pattern) = document.pattern_mut(slot) {
            pattern.styles.sort_by_key(|style| style.name.clone());
        }
    }
    to_ron(&document)
}
