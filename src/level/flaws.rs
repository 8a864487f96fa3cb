//! The mistakes in a valid document that are no unknown name, and with which it still plays.

use super::problems::NameProblem;
use crate::map::{Assembly, AssemblyFault, EnemyType, Map};
use crate::schema::NodePath;
use crate::schema::PathStep::{Index, Key};

/// Checks a map's enemy types.
pub(super) fn of_map(map: &Map) -> Vec<NameProblem> {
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
