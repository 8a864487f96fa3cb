//! A name is typed one character at a time, and its uses follow.
//!
//! In each document, `§` marks the places that must change together.

use super::*;

const OLD_NAME: &str = "old";
/// On the way to this, "r" and "ra" are taken, and "rank" is a variable of expressions.
const NEW_NAME: &str = "ranks";

const ROUTINES: &str = r#"Pattern(
    steps: [Repeat(steps: [Call(routine: "§")]), Call(routine: "r")],
    emitters: [(steps: [Signal(tag: "old", routine: "§"), Call(routine: "ra")], bullet: (tags: ["old"]))],
    routines: [(name: "§", steps: [Wait(5), Call(routine: "§")]), (name: "r"), (name: "ra")],
    fields: [(effect: Run("§"))],
)"#;

const EMITTERS: &str = r#"Pattern(
    steps: [Fire("§"), Fire("r"), Call(routine: "again")],
    emitters: [(name: "§"), (name: "r"), (name: "ra")],
    routines: [(name: "again", steps: [Fire("§"), Fire("ra")])],
    fields: [(emitter: "§"), (emitter: "ra")],
)"#;

const TAGS: &str = r#"Pattern(
    steps: [Signal(tag: "§", routine: "old"), Signal(tag: "r", routine: "old")],
    emitters: [(bullet: (tags: ["§"])), (bullet: (tags: ["r", "ra"]))],
    routines: [(name: "old")],
    fields: [(tag: "§"), (tag: "ra")],
)"#;

const PARAMETERS: &str = r#"Map(
    enemy_types: [(name: "wasp", phases: [(pattern: "sting")])],
    entities: [Enemy(kind: "wasp", parameters: [(name: "§", value: 3), (name: "r", value: 2)])],
    patterns: [(key: "sting", pattern: (
        parameters: [(name: "§"), (name: "r"), (name: "ra")],
        emitters: [(speed: "§ * 2 + sin(§) - r", spin: "ra + §")],
        routines: [(name: "rest", steps: [Wait("§ + 1")])],
    ))],
)"#;

const ENEMY_TYPES: &str = r#"Map(
    enemy_types: [(name: "§"), (name: "r"), (name: "ra")],
    entities: [Enemy(kind: "§"), Enemy(kind: "r"), Enemy(kind: "ra"), Enemy(kind: "§")],
)"#;

const TILESETS: &str = r#"Map(
    tilesets: [(name: "§"), (name: "r"), (name: "ra")],
    layers: [(dressed_by: "§"), (dressed_by: "r"), (dressed_by: "ra"), (dressed_by: "§")],
)"#;

fn with_name(marked: &str, name: &str) -> Document {
    parse(&marked.replace('§', name))
}

/// Opens the document with the old name, and clicks on these widgets.
#[track_caller]
fn opened(marked: &str, clicks: &[&str]) -> Desk {
    let mut desk = Desk::new();
    desk.open_text(&marked.replace('§', OLD_NAME));
    desk.click_each(clicks);
    desk
}

/// Empties the focused `field` and types the new name. After each key the document has what has
/// been typed so far, unless that is one of the `refused` names.
#[track_caller]
fn assert_typing_renames(desk: &mut Desk, field: &str, marked: &str, refused: &[&str]) {
    desk.ctrl(Key::A);
    desk.key(Key::Backspace);
    for length in 0..=NEW_NAME.len() {
        let typed = &NEW_NAME[..length];
        if length > 0 {
            desk.type_text(&typed[length - 1..]);
        }
        let is_refused = refused.contains(&typed);
        let expected = with_name(marked, if is_refused { OLD_NAME } else { typed });
        assert_eq!(desk.field(field).value().unwrap_or_default(), typed);
        assert_eq!(to_ron(desk.document()), to_ron(&expected), "after typing {typed:?}");
        assert_eq!(desk.shows("Not changed"), is_refused, "after typing {typed:?}");
    }
    desk.key(Key::Enter);
    assert_renamed_in_one_step(desk, marked);
}

#[track_caller]
fn assert_renamed_in_one_step(desk: &mut Desk, marked: &str) {
    assert_eq!(desk.document(), &with_name(marked, NEW_NAME));
    assert!(desk.tab().live.level.name_problems().is_empty());
    desk.ctrl(Key::Z);
    assert_eq!(desk.document(), &with_name(marked, OLD_NAME));
    assert_eq!(desk.open().undo_label(), None);
    desk.ctrl(Key::Y);
    assert_eq!(desk.document(), &with_name(marked, NEW_NAME));
}

/// Renames the item that `clicks` select, once by F2 and once in the inspector.
#[track_caller]
fn assert_item_is_renamed(marked: &str, clicks: &[&str]) {
    let refused = ["", "r", "ra"];
    let mut desk = opened(marked, clicks);
    desk.key(Key::F2);
    assert_typing_renames(&mut desk, "New name", marked, &refused);

    let mut desk = opened(marked, clicks);
    desk.focus("Name");
    assert_typing_renames(&mut desk, "Name", marked, &refused);
}

#[test]
fn a_routine_is_followed_by_calls_signals_and_force_fields() {
    assert_item_is_renamed(ROUTINES, &[OLD_NAME]);
}

#[test]
fn an_emitter_is_followed_by_steps_and_force_fields() {
    assert_item_is_renamed(EMITTERS, &[]);
}

#[test]
fn an_enemy_type_is_followed_by_its_placements() {
    assert_item_is_renamed(ENEMY_TYPES, &["Entities", "Type: old"]);
}

#[test]
fn a_tileset_is_followed_by_the_layers_that_it_dresses() {
    assert_item_is_renamed(TILESETS, &["Layers", "Tileset: old"]);
}

#[test]
fn a_parameter_is_followed_by_expressions_and_placements() {
    let mut desk = opened(PARAMETERS, &["Entities", "Pattern: sting"]);
    desk.focus("Parameter 1 Name");
    assert_typing_renames(&mut desk, "Parameter 1 Name", PARAMETERS, &["", "r", "ra", "rank"]);
}

#[test]
fn a_tag_is_followed_by_its_own_uses_and_takes_none_from_the_tags_that_it_passes() {
    let mut desk = opened(TAGS, &[]);
    desk.focus("Tag 1 Tag");
    // Bullets may share a tag, so only having none is refused.
    assert_typing_renames(&mut desk, "Tag 1 Tag", TAGS, &[""]);
}

#[test]
fn the_edit_menu_renames_a_tag_on_every_bullet_at_once() {
    let marked = TAGS.replace(r#"["r", "ra"]"#, r#"["r", "§", "ra"]"#);
    let mut desk = opened(&marked, &["Edit", "Rename a tag…"]);
    desk.click("Rename");
    assert!(desk.editor().has_dialog(), "an empty name is not accepted");
    desk.focus("New name");
    desk.type_text(NEW_NAME);
    assert_eq!(desk.document(), &with_name(&marked, OLD_NAME));
    desk.key(Key::Enter);
    assert_renamed_in_one_step(&mut desk, &marked);
}

#[test]
fn stopping_on_a_name_that_is_taken_changes_nothing_and_shows_the_old_one_again() {
    let mut desk = opened(EMITTERS, &[]);
    desk.focus("Name");
    desk.ctrl(Key::A);
    desk.type_text("ran");
    desk.key(Key::Backspace);
    desk.key(Key::Enter);
    assert!(desk.shows(r#"another emitter is called "ra""#));
    assert_eq!(desk.field("Name").value().unwrap(), OLD_NAME);
    assert_eq!(desk.document(), &with_name(EMITTERS, OLD_NAME));
    assert_eq!(desk.open().undo_label(), None);
}
