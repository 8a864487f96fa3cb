//! What the names in a foreign map suggest. Case and separators never count.

use crate::collision::tiles::Cell;
use crate::map::{Datum, Entity, Property, RegionKind};

/// The stems that name each kind of cell. Solid is last, so that "one-way collision" is one-way.
const KIND_STEMS: [(Cell, &[&str]); 4] = [
    (Cell::OneWay, &["oneway", "jumpthrough", "jumpthru", "semisolid"]),
    (Cell::Ladder, &["ladder", "climbable"]),
    (Cell::Hazard, &["spike", "lava", "lethal", "kill", "danger", "hazard", "deadly"]),
    (
        Cell::Solid,
        &["collision", "collid", "solid", "obstacle", "impassable", "blocked", "blocking"],
    ),
];

/// The stems that name what a collision layer often holds besides walls.
const ACTOR_STEMS: &[&str] = &[
    "player",
    "hero",
    "spawn",
    "start",
    "enemy",
    "mob",
    "monster",
    "npc",
    "coin",
    "gem",
    "pickup",
    "item",
    "health",
    "powerup",
    "key",
    "exit",
    "goal",
    "checkpoint",
    "trigger",
];

const SPAWN_NAMES: [&str; 5] = ["spawn", "spawnpoint", "start", "startpoint", "startposition"];
const NEGATING_WORDS: [&str; 3] = ["no", "not", "non"];
const NEGATING_PREFIXES: [&str; 4] = ["no", "non", "not", "un"];
/// A shorter stem counts only at the start of a word, or "skill" would be like "kill".
const MIN_INNER_STEM_LETTERS: usize = 5;

/// Returns the letters and digits of a name, in lower case.
pub fn normalised(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Splits a name at anything but a letter, and where a capital follows a small letter.
fn words_of(name: &str) -> Vec<String> {
    let mut words = Vec::<String>::new();
    let mut previous = ' ';
    for letter in name.chars() {
        if letter.is_alphabetic() {
            let starts_word =
                !previous.is_alphabetic() || (previous.is_lowercase() && letter.is_uppercase());
            match words.last_mut() {
                Some(word) if !starts_word => word.extend(letter.to_lowercase()),
                _ => words.push(letter.to_lowercase().collect()),
            }
        }
        previous = letter;
    }
    words
}

/// Whether a name has one of `stems`, and does not negate it as "no_collision" and "Unblocked" do.
pub fn is_like(name: &str, stems: &[&str]) -> bool {
    let words = words_of(name);
    if words.iter().any(|word| NEGATING_WORDS.contains(&word.as_str())) {
        return false;
    }
    let joined = normalised(name);
    stems.iter().any(|stem| {
        let starts_a_word = words.iter().any(|word| word.starts_with(stem));
        let is_inside = stem.len() >= MIN_INNER_STEM_LETTERS && joined.contains(stem);
        let negates = |prefix: &&str| joined.contains(&format!("{prefix}{stem}"));
        (starts_a_word || is_inside) && !NEGATING_PREFIXES.iter().any(negates)
    })
}

/// Returns the kind of cell that a name plainly stands for.
pub fn kind_of(name: &str) -> Option<Cell> {
    KIND_STEMS.into_iter().find(|(_, stems)| is_like(name, stems)).map(|(kind, _)| kind)
}

/// Whether a name is one that is often, but not always, given to something solid.
pub fn is_wall_like(name: &str) -> bool {
    is_like(name, &["wall", "platform", "terrain", "ground"])
        && !is_like(name, &["background", "foreground", "wallpaper"])
}

/// Returns the kind that a property gives, as `solid = true`, `walkable = false` and
/// `collision = "ladder"` do.
pub fn kind_of_property(name: &str, value: &Datum) -> Option<Cell> {
    if let Some(is_true) = truth_of(value) {
        if is_true {
            return kind_of(name);
        }
        let means_free =
            is_like(name, &["walkable", "passable"]) && !is_like(name, &["impassable"]);
        return if means_free { Some(Cell::Solid) } else { None };
    }
    match value {
        Datum::Text(text) if kind_of(name) == Some(Cell::Solid) => match kind_of(text) {
            None if is_wall_like(text) => Some(Cell::Solid),
            kind => kind,
        },
        _ => None,
    }
}

/// Whether one of the properties is like `collides = false`.
pub fn denies_collision(properties: &[Property]) -> bool {
    properties.iter().any(|property| {
        kind_of(&property.name) == Some(Cell::Solid) && truth_of(&property.value) == Some(false)
    })
}

/// Reads a value as yes or no, if it is either.
pub fn truth_of(value: &Datum) -> Option<bool> {
    match value {
        Datum::Flag(flag) => Some(*flag),
        Datum::Whole(number) => Some(*number != 0),
        Datum::Number(number) => Some(*number != 0.0),
        Datum::Text(text) => match normalised(text).as_str() {
            "true" | "yes" | "1" => Some(true),
            "false" | "no" | "0" => Some(false),
            _ => None,
        },
        _ => None,
    }
}

/// Whether a name is that of a character, a pickup or a trigger, and so not of a wall.
pub fn is_actor(name: &str) -> bool {
    is_like(name, ACTOR_STEMS)
}

/// Guesses what a region does from its name.
pub fn region_kind_of(name: &str) -> RegionKind {
    if is_like(name, &["checkpoint"]) {
        RegionKind::Checkpoint
    } else if is_like(name, &["exit", "goal", "finish"]) {
        RegionKind::Exit
    } else if is_like(name, &["kill", "death"]) {
        RegionKind::Kill
    } else {
        RegionKind::Other
    }
}

/// Returns an imported entity's class, which is its first tag.
fn class_of(entity: &Entity) -> &str {
    entity.tags().first().map_or("", String::as_str)
}

/// Returns an imported entity's name, or its class if it has no name.
pub fn label_of(entity: &Entity) -> &str {
    if entity.name().is_empty() { class_of(entity) } else { entity.name() }
}

/// Finds the entity that most likely marks the player's start.
pub fn best_start(entities: &[Entity]) -> Option<&Entity> {
    let first_called = |fits: fn(&str) -> bool| {
        entities.iter().find(|entity| fits(entity.name()) || fits(class_of(entity)))
    };
    first_called(is_player_name).or_else(|| first_called(is_spawn_name))
}

fn is_player_name(name: &str) -> bool {
    is_like(name, &["player", "hero"])
}

/// The whole name must match but for a number, since "enemy spawn" is not the player's.
fn is_spawn_name(name: &str) -> bool {
    SPAWN_NAMES.contains(&normalised(name).trim_end_matches(char::is_numeric))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_without_case_or_separators_and_denials_count() {
        for (name, kind) in [
            ("COLLISIONS", Some(Cell::Solid)),
            ("wall_collider", Some(Cell::Solid)),
            ("One-Way collision", Some(Cell::OneWay)),
            ("isLethal", Some(Cell::Hazard)),
            ("no_collision", None),
            ("NonSolid", None),
            ("skill", None),
            ("Background", None),
        ] {
            assert_eq!(kind_of(name), kind, "{name}");
        }
        assert!(is_wall_like("Ground 2") && !is_wall_like("back_ground"));
    }
}
