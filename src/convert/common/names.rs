//! What the names in a foreign map suggest. Case and separators never count.

use crate::collision::tiles::Cell;
use crate::map::{Datum, Entity, Property, RegionKind};

/// The words that name each kind of cell. Solid is last, so that "one-way collision" is one-way.
const KIND_STEMS: [(Cell, &[&str]); 4] = [
    (Cell::OneWay, &["oneway", "jumpthrough", "jumpthru", "semisolid", "passthrough"]),
    (Cell::Ladder, &["ladder", "climbable"]),
    (Cell::Hazard, &["spike", "lava", "lethal", "kill", "danger", "dangerous", "hazard", "deadly"]),
    (
        Cell::Solid,
        &[
            "collision",
            "collide",
            "collider",
            "collidable",
            "collideable",
            "colliding",
            "solid",
            "obstacle",
            "impassable",
            "blocked",
            "blocking",
            "blocker",
            "barrier",
        ],
    ),
];

/// The words that name something to collect.
const PICKUP_STEMS: &[&str] =
    &["coin", "gem", "diamond", "cherry", "fruit", "pickup", "collectible", "collectable"];

/// The words that name what else a collision layer often holds besides walls.
const ACTOR_STEMS: &[&str] = &[
    "player",
    "hero",
    "spawn",
    "spawner",
    "start",
    "enemy",
    "enemies",
    "mob",
    "monster",
    "npc",
    "item",
    "health",
    "powerup",
    "key",
    "exit",
    "goal",
    "checkpoint",
    "trigger",
    "path",
    "patrol",
    "camera",
];

const SPAWN_NAMES: [&str; 7] =
    ["spawn", "spawnpoint", "start", "startpoint", "startposition", "startpos", "entrance"];
const NEGATING_WORDS: [&str; 3] = ["no", "not", "non"];
/// What may be run together with a word, before it and after it, as in "issolid" and "killzone".
const HEADS: [&str; 7] = ["", "is", "has", "map", "tile", "wall", "world"];
const TAILS: [&str; 13] = [
    "", "layer", "map", "tile", "zone", "box", "area", "plane", "block", "object", "start",
    "spawn", "point",
];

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

/// Whether a name has one of `stems` as a whole word, or as up to three, and does not negate it as
/// "no_collision" does. So a "KillerBee" is not like "kill".
pub fn is_like(name: &str, stems: &[&str]) -> bool {
    let words = words_of(name);
    if words.iter().any(|word| NEGATING_WORDS.contains(&word.as_str())) {
        return false;
    }
    let mut phrases = (1..=3).flat_map(|count| words.windows(count)).map(<[String]>::concat);
    phrases.any(|phrase| stems.iter().any(|stem| spells(&phrase, stem)))
}

/// Whether a word is a stem, perhaps in the plural or run together with a common word.
fn spells(word: &str, stem: &str) -> bool {
    word.split_once(stem).is_some_and(|(head, tail)| {
        HEADS.contains(&head) && TAILS.contains(&tail.strip_suffix('s').unwrap_or(tail))
    })
}

/// Returns the kind of cell that a name plainly stands for.
pub fn kind_of(name: &str) -> Option<Cell> {
    KIND_STEMS.into_iter().find(|(_, stems)| is_like(name, stems)).map(|(kind, _)| kind)
}

/// Whether a name is one that is often, but not always, given to something solid.
pub fn is_wall_like(name: &str) -> bool {
    is_like(name, &["wall", "platform", "terrain", "ground", "brick", "block", "pipe"])
        && !is_like(name, &["background", "foreground", "wallpaper"])
}

/// Returns the kind that a property gives, as `solid = true`, `walkable = false`, `bodyType = "static"` and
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
        Datum::Text(text) if is_like(name, &["body"]) && is_like(text, &["static"]) => {
            Some(Cell::Solid)
        }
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
    is_like(name, ACTOR_STEMS) || is_pickup(name)
}

pub fn is_pickup(name: &str) -> bool {
    is_like(name, PICKUP_STEMS)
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

/// The tag of an entity that was hidden in its editor.
pub const HIDDEN_TAG: &str = "hidden";

/// Returns an imported entity's type, or else its first tag, which is its class or its layer.
fn class_of(entity: &Entity) -> &str {
    entity.type_name().or(entity.tags().first().map(String::as_str)).unwrap_or_default()
}

/// Returns an imported entity's name, or its class if it has no name.
pub fn label_of(entity: &Entity) -> &str {
    if entity.name().is_empty() { class_of(entity) } else { entity.name() }
}

/// How unlikely an entity is to mark the player's start, if it may.
pub fn doubt_as_start(entity: &Entity) -> Option<u8> {
    let name = entity.name();
    let class = class_of(entity);
    // An object of the class "spawn" that has a name of its own is where that thing appears.
    let spawns_another =
        is_like(class, &["spawn"]) && !name.is_empty() && !is_like(name, &["start", "spawn"]);
    let is_player = is_player_name(name) || is_player_name(class);
    let is_spawn = is_spawn_name(name) || (is_spawn_name(class) && !spawns_another);
    let doubt = [is_player, is_spawn].into_iter().position(|fits| fits)? as u8;
    let is_hidden = entity.tags().iter().any(|tag| tag == HIDDEN_TAG);
    Some(doubt + 2 * u8::from(is_hidden))
}

/// Finds the entity that most likely marks the player's start.
pub fn best_start(entities: &[Entity]) -> Option<&Entity> {
    let candidates = entities.iter().filter_map(|entity| Some((doubt_as_start(entity)?, entity)));
    candidates.min_by_key(|&(doubt, _)| doubt).map(|(_, entity)| entity)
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
            ("KillerBee", None),
            ("Unblocked", None),
            ("killzones", Some(Cell::Hazard)),
            ("Background", None),
        ] {
            assert_eq!(kind_of(name), kind, "{name}");
        }
        assert!(is_wall_like("Ground 2") && !is_wall_like("back_ground"));
    }
}
