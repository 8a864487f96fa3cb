//! The mistakes in a valid document that are no unknown name, and with which it still plays.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::problems::NameProblem;
use crate::document::Document;
use crate::map::{Assembly, AssemblyFault, EnemyType, Entity, Link, Map, referenced_id};
use crate::pattern::{Pattern, Style};
use crate::schema::PathStep::{Index, Key};
use crate::schema::{Node, NodePath, Reflect, walk};

/// Checks a document, and each pattern file among those that it uses.
pub(super) fn find(
    document: &Document,
    patterns: &BTreeMap<Link, Arc<Pattern>>,
) -> Vec<NameProblem> {
    let map = match document {
        Document::Pattern(pattern) => return of_pattern(pattern, None, &Vec::new()),
        Document::Map(map) => map,
        Document::Project(_) => return Vec::new(),
    };
    let mut problems = of_enemy_types(map);
    problems.extend(of_references(map));
    for (index, embedded) in map.patterns.iter().enumerate() {
        let path = vec![Key("patterns"), Index(index), Key("pattern")];
        problems.extend(of_pattern(&embedded.pattern, None, &path));
    }
    for (link, pattern) in patterns.iter().filter(|(link, _)| link.file().is_some()) {
        problems.extend(of_pattern(pattern, Some(link), &Vec::new()));
    }
    problems
}

/// Checks a pattern's drawn lines and its uses of styles. It lies at `root` in `file`.
fn of_pattern(pattern: &Pattern, file: Option<&Link>, root: &NodePath) -> Vec<NameProblem> {
    let mut problems = Vec::new();
    // An emitter's name comes before its layouts and its bullet.
    let mut emitter_name = None;
    walk(pattern.node(), &mut |place, node| {
        let owner = || match emitter_name {
            None => "the enemy".to_owned(),
            Some("") => "this emitter".to_owned(),
            Some(name) => format!("emitter \"{name}\""),
        };
        let cause = match (place.field.key, node) {
            ("name", Node::Text(name)) if place.path[0] == Key("emitters") => {
                emitter_name = Some(name.as_str());
                return false;
            }
            ("steps" | "routines", _) => return false,
            ("points", Node::List(points)) if points.count() < 2 => {
                format!("the drawn line of {} needs at least two points", owner())
            }
            ("bullet", Node::Record(bullet)) if bullet.is_default("style") => {
                if bullet.is_default("except") {
                    return true;
                }
                format!("{} has exceptions, but no style", owner())
            }
            ("bullet", Node::Record(bullet))
                if let Some(key) = Style::REPLACES.iter().find(|key| !bullet.is_default(key)) =>
            {
                format!(
                    "{} has a style, so its `{key}` is not used: move that into `except`",
                    owner()
                )
            }
            _ => return true,
        };
        let path = [&root[..], &place.path].concat();
        problems.push(NameProblem { file: file.cloned(), path, cause, is_fatal: false });
        true
    });
    problems
}

/// Finds the fields that refer to an entity which is not on the map.
fn of_references(map: &Map) -> Vec<NameProblem> {
    let ids: BTreeSet<u32> = map.entities.iter().map(Entity::id).filter(|&id| id != 0).collect();
    let mut problems = Vec::new();
    for (index, entity) in map.entities.iter().enumerate() {
        for (number, property) in entity.properties().iter().enumerate() {
            if referenced_id(&property.value).is_some_and(|id| !ids.contains(&id)) {
                let path = vec![Key("entities"), Index(index), Key("properties"), Index(number)];
                let cause =
                    format!("\"{}\" refers to an entity that has been deleted", property.name);
                problems.push(NameProblem { file: None, path, cause, is_fatal: false });
            }
        }
    }
    problems
}

fn of_enemy_types(map: &Map) -> Vec<NameProblem> {
    let mut problems = Vec::new();
    for (index, assembly) in Assembly::of_each_type(map).iter().enumerate() {
        let kind = &map.enemy_types[index];
        let name = &kind.name;
        let mut report = |within: NodePath, cause: String, is_fatal: bool| {
            let path = [vec![Key("enemy_types"), Index(index)], within].concat();
            problems.push(NameProblem { file: None, path, cause, is_fatal });
        };
        if let Some((part, fault)) = assembly.fault {
            let cause = match fault {
                AssemblyFault::OwnParent(own) => {
                    let part_name = &map.enemy_types[own].name;
                    format!(
                        "the part \"{part_name}\" is its own parent: choose another type for it"
                    )
                }
                AssemblyFault::TooMany => format!(
                    "\"{name}\" has more than {} parts, with those of its parts",
                    EnemyType::MAX_PARTS
                ),
            };
            report(vec![Key("parts"), Index(part), Key("kind")], cause, true);
        }
        if kind.is_boss() && kind.phases.is_empty() {
            let cause = format!("the boss \"{name}\" has no phases, so it can never be beaten");
            report(vec![Key("phases")], cause, false);
        }
        for (number, phase) in (1..).zip(&kind.phases) {
            if phase.survival && phase.frames.is_none() {
                let cause = format!(
                    "phase {number} of \"{name}\" is one to survive, but has no time limit"
                );
                report(vec![Key("phases"), Index(number - 1), Key("survival")], cause, false);
            }
        }
        for (number, part) in (1..).zip(&kind.parts) {
            if !(0..kind.phases.len().max(1)).any(|phase| part.belongs_to(phase)) {
                let cause = format!("part {number} of \"{name}\" belongs to none of its phases");
                report(vec![Key("parts"), Index(number - 1)], cause, false);
            }
        }
    }
    problems
}

#[cfg(test)]
mod tests {
    use crate::level::Level;

    #[test]
    fn each_flaw_is_named_and_the_level_still_loads() {
        let one_point = "Drawn(line: (points: [(1, 1)]))";
        let cases = [
            (format!(r#"Pattern(emitters: [(name: "a"), (name: "b", layouts: [{one_point}])])"#), r#"line of emitter "b" needs at least two points"#),
            (format!("Pattern(motion: {one_point})"), "line of the enemy needs"),
            (r#"Pattern(styles: [(name: "s")], emitters: [(name: "a", bullet: (style: "s", size: 9))])"#.into(), "its `size` is not used"),
            (r#"Pattern(emitters: [(name: "a", bullet: (except: (size: 9)))])"#.into(), r#""a" has exceptions, but no style"#),
            (r#"Map(enemy_types: [(name: "b", holds_scroll: true, phases: [])])"#.into(), r#"the boss "b" has no phases"#),
            (r#"Map(enemy_types: [(name: "b", phases: [(survival: true)])])"#.into(), r#"phase 1 of "b" is one to survive"#),
            (r#"Map(enemy_types: [(name: "b", parts: [(first_phase: 2)])])"#.into(), r#"part 1 of "b" belongs to none"#),
        ];
        for (text, expected) in cases {
            let level = Level::from_bytes(text.as_bytes()).unwrap();
            let [problem] = level.name_problems() else { panic!("{text}") };
            assert!(problem.cause.contains(expected), "{}", problem.cause);
        }
    }
}
