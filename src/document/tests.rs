use std::path::Path;

use super::*;
use crate::file::{Source, to_ron};
use crate::schema::link::Link;
use crate::schema::{Mention, NameKind, NodePath, references};

fn parse(text: &str) -> Document {
    Source::decode(None, text.as_bytes()).unwrap().parse().unwrap()
}

/// The path of the `nth` definition of this name.
fn definition(document: &Document, name: &str, nth: usize) -> NodePath {
    let mut definitions = references(document).into_iter().filter(
        |reference| matches!(reference.mention, Mention::Definition(_, found) if found == name),
    );
    definitions.nth(nth).unwrap().path
}

fn renamed(text: &str, old: &str, nth: usize, new: &str) -> Result<Document, String> {
    let mut document = parse(text);
    let path = definition(&document, old, nth);
    let outcome = rename(&mut document, &path, new, &|_| None);
    if outcome.is_err() {
        assert_eq!(document, parse(text));
    }
    outcome.map(|()| document)
}

/// `§` marks each place that must go from "old" to "new". Any other "old" must stay.
fn assert_renames(marked: &str, nth: usize) {
    let before = marked.replace('§', "old");
    let after = marked.replace('§', "new");
    assert_eq!(to_ron(&renamed(&before, "old", nth, "new").unwrap()), to_ron(&parse(&after)));
}

#[test]
fn a_routine_is_followed_by_calls_signals_and_force_fields() {
    assert_renames(
        r#"Pattern(
            steps: [Repeat(steps: [If(otherwise: [Call(routine: "§")])]), Fire("old")],
            emitters: [(name: "old", steps: [Signal(tag: "old", routine: "§")])],
            routines: [(name: "§", steps: [Call(routine: "§")])],
            fields: [(effect: Run("§"))],
        )"#,
        1,
    );
}

#[test]
fn an_emitter_is_followed_only_by_the_steps_that_fire_it() {
    let family = |child: &str| {
        format!(r#"(name: "parent", steps: [Fire("{child}")], children: [(name: "{child}")])"#)
    };
    assert_renames(&format!("Pattern(emitters: [{}, {}])", family("old"), family("§")), 1);
    // The enemy's own steps prefer an emitter that is no other's child.
    assert_renames(
        &format!(r#"Pattern(steps: [Fire("§")], emitters: [{}, (name: "§")])"#, family("old")),
        1,
    );
    assert_renames(r#"Pattern(emitters: [(name: "§")], fields: [(emitter: "§")])"#, 0);
}

#[test]
fn a_parameter_is_followed_inside_expressions_unless_an_argument_hides_it() {
    let text = r#"Pattern(
        parameters: [(name: "§"), (name: "older")],
        emitters: [(speed: "§*2+sin( § )-older", layouts: [Ring(count: "§")])],
        routines: [(name: "a", steps: [Wait("§")]), (name: "b", arguments: ["old"], steps: [Wait("old")])],
    )"#;
    assert_renames(text, 0);
    assert_renames(&text.replace("\"old\"", "¤").replace('§', "old").replace('¤', "\"§\""), 1);
}

#[test]
fn a_tag_is_followed_once_no_bullet_has_it() {
    let pattern = |other: &str, used: &str| {
        format!(
            r#"Pattern(steps: [Signal(tag: "{used}", routine: "r")], routines: [(name: "r")], fields: [(tag: "{used}")],
                emitters: [(bullet: (tags: ["§"])), (bullet: (tags: ["{other}"]))])"#
        )
    };
    assert_renames(&pattern("other", "§"), 0);
    assert_renames(&pattern("old", "old"), 0);

    let mut document = parse(&pattern("§", "§").replace('§', "old"));
    rename_tag_everywhere(&mut document, "old", "new");
    assert_eq!(document, parse(&pattern("§", "§").replace('§', "new")));
}

#[test]
fn types_tilesets_and_keys_are_followed_through_a_map() {
    let map = r#"Map(
        player: (weapon: "P"),
        enemy_types: [(name: "E", phases: [(pattern: "P")])],
        entities: [Enemy(kind: "E"), Enemy(kind: "")],
        tilesets: [(name: "T")],
        layers: [(dressed_by: "T")],
        patterns: [(key: "P", pattern: (emitters: [(name: "old")]))],
    )"#;
    for renamed in ["\"E\"", "\"T\"", "\"P\""] {
        let mut marked = map.replace(renamed, "\"§\"");
        for other in ["\"E\"", "\"T\"", "\"P\""] {
            marked = marked.replace(other, "\"same\"");
        }
        assert_renames(&marked, 0);
    }
}

#[test]
fn a_placement_goes_on_setting_a_renamed_parameter() {
    let map = |phases: &str, settings: &str| {
        format!(
            r#"Map(enemy_types: [(name: "a", phases: [{phases}]), (name: "b", phases: [(pattern: "q")])],
                entities: [Enemy(kind: "a", parameters: [{settings}]), Enemy(kind: "b", parameters: [(name: "old")])],
                patterns: [(key: "p", pattern: (parameters: [(name: "§")])), (key: "q", pattern: (parameters: [(name: "old")]))])"#
        )
    };
    assert_renames(&map(r#"(pattern: "p")"#, r#"(name: "§", value: 3)"#), 0);

    let both = r#"(pattern: "p"), (pattern: "q")"#;
    let before = map(both, r#"(name: "old", value: 3)"#).replace('§', "old");
    let after =
        map(both, r#"(name: "new", value: 3), (name: "old", value: 3)"#).replace('§', "new");
    assert_eq!(renamed(&before, "old", 0, "new").unwrap(), parse(&after));
}

#[test]
fn a_rename_that_would_change_what_other_things_mean_is_refused() {
    let map = r#"Map(
        enemy_types: [(name: "a", phases: [(pattern: "p"), (pattern: "q")]), (name: "idle")],
        entities: [Enemy(kind: "a", parameters: [(name: "old")]), Enemy()],
        patterns: [(key: "p", pattern: (parameters: [(name: "old")])), (key: "q", pattern: (parameters: [(name: "new")]))],
    )"#;
    assert!(renamed(map, "old", 0, "new").unwrap_err().contains("another phase"));
    assert!(renamed(map, "idle", 0, "").unwrap_err().contains("no type"));
}

#[test]
fn one_of_hundreds_of_copied_families_is_renamed() {
    let family = |child: &str| {
        let steps = format!("Fire(\"{child}\"),").repeat(20);
        format!(r#"(steps: [{steps}], children: [(name: "{child}")]),"#)
    };
    assert_renames(
        &format!("Pattern(emitters: [{}{}])", family("old").repeat(499), family("§")),
        499,
    );
}

#[test]
fn a_name_that_uses_could_not_follow_is_refused() {
    let text = r#"Pattern(
        parameters: [(name: "twist"), (name: "other")],
        steps: [Fire("gun"), Call(routine: "turn")],
        emitters: [(name: "gun", spin: "twist"), (name: "idle")],
        routines: [(name: "turn", arguments: ["by"]), (name: "stop")],
    )"#;
    for new in ["", "2x", "a b", "rank", "and", "arg1", "other", "by"] {
        assert!(renamed(text, "twist", 0, new).is_err(), "{new}");
    }
    for (old, new) in
        [("gun", ""), ("gun", "idle"), ("idle", "gun"), ("turn", "stop"), ("by", "twist")]
    {
        assert!(renamed(text, old, 0, new).is_err(), "{old} to {new}");
    }
    assert!(renamed(text, "idle", 0, "").is_ok());
}

#[test]
fn links_are_found_wherever_they_stand_and_keys_belong_to_their_pattern() {
    let document = parse(
        r#"Map(
            player: (weapon: "gun"),
            enemy_types: [(sprite: (image: "sheet"), phases: [(pattern: "sheet")])],
            tilesets: [(tiles: [(image: "own")])],
            patterns: [(key: "gun", pattern: (
                emitters: [(children: [(bullet: (sprite: (image: "own")))]), (bullet: (sprite: (image: "sheet")))],
                images: [(key: "own")],
            ))],
            images: [(key: "sheet")],
        )"#,
    );
    let file = |path: &str| Link::to_file(Path::new(path));
    let found: Vec<_> = links(&document).into_iter().map(|used| (used.kind, used.link)).collect();
    let expected = [
        (NameKind::Pattern, Link::to_key("gun")),
        (NameKind::Image, Link::to_key("sheet")),
        (NameKind::Pattern, file("sheet")),
        (NameKind::Image, file("own")),
        (NameKind::Image, Link::to_key("own")),
        (NameKind::Image, file("sheet")),
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_file_that_is_named_like_a_key_stays_a_file() {
    let mut document = parse(r#"Map(player: (weapon: "a/gun"), patterns: [(key: "gun")])"#);
    move_file_links(&mut document, |path| path.file_name().unwrap().into());
    assert!(links(&parse(&to_ron(&document)))[0].link.file().is_some());
}
