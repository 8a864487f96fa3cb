//! What the names in a foreign map suggest. Case and separators never count.

use crate::collision::tiles::Cell;
use crate::map::{Datum, Entity, RegionKind};

pub fn plain(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Split at separators and where a capital follows a small letter.
fn words(name: &str) -> Vec<String> {
    let mut words = Vec::<String>::new();
    let mut last = ' ';
    for letter in name.chars() {
        match words.last_mut() {
            _ if !letter.is_alphabetic() => {}
            Some(word)
                if last.is_alphabetic() && !(last.is_lowercase() && letter.is_uppercase()) =>
            {
                word.extend(letter.to_lowercase())
            }
            _ => words.push(letter.to_lowercase().collect()),
        }
        last = letter;
    }
    words
}

/// Whether a word of it starts with one of `stems`. A long stem may stand anywhere.
pub fn is_like(name: &str, stems: &[&str]) -> bool {
    let words = words(name);
    let plain = plain(name);
    let is_denied = words.iter().any(|word| ["no", "not", "non"].contains(&word.as_str()));
    let has = |stem: &&str| {
        let is_denied = ["no", "non", "not", "un"]
            .iter()
            .any(|denial| plain.contains(&format!("{denial}{stem}")));
        !is_denied
            && (words.iter().any(|word| word.starts_with(stem))
                || (stem.len() > 4 && plain.contains(stem)))
    };
    !is_denied && stems.iter().any(has)
}

/// The kind of cell that a name plainly stands for.
pub fn kind_of(name: &str) -> Option<Cell> {
    const STEMS: [(Cell, &[&str]); 4] = [
        (Cell::OneWay, &["oneway", "jumpthrough", "jumpthru", "semisolid"]),
        (Cell::Ladder, &["ladder", "climbable"]),
        (Cell::Hazard, &["spike", "lava", "lethal", "kill", "danger", "hazard", "deadly"]),
        (
            Cell::Solid,
            &["collision", "collid", "solid", "obstacle", "impassable", "blocked", "blocking"],
        ),
    ];
    STEMS.into_iter().find(|(_, stems)| is_like(name, stems)).map(|(kind, _)| kind)
}

/// Such a name is often, but not always, that of something solid.
pub fn is_wall_like(name: &str) -> bool {
    is_like(name, &["wall", "platform", "terrain", "ground"])
        && !is_like(name, &["background", "foreground", "wallpaper"])
}

/// The kind that a property with this value gives.
pub fn kind_of_property(name: &str, value: &Datum) -> Option<Cell> {
    match (truth_of(value), value) {
        (Some(false), _)
            if is_like(name, &["walkable", "passable"]) && !is_like(name, &["impassable"]) =>
        {
            Some(Cell::Solid)
        }
        (Some(true), _) => kind_of(name),
        (None, Datum::Text(text)) if kind_of(name) == Some(Cell::Solid) => {
            kind_of(text).or(is_wall_like(text).then_some(Cell::Solid))
        }
        _ => None,
    }
}

pub fn truth_of(value: &Datum) -> Option<bool> {
    match value {
        Datum::Flag(flag) => Some(*flag),
        Datum::Whole(number) => Some(*number != 0),
        Datum::Number(number) => Some(*number != 0.0),
        Datum::Text(text) if ["true", "yes", "1"].contains(&plain(text).as_str()) => Some(true),
        Datum::Text(text) if ["false", "no", "0"].contains(&plain(text).as_str()) => Some(false),
        Datum::Text(_) | Datum::Colour(_) => None,
    }
}

/// What a collision layer often holds besides walls.
pub fn is_actor(name: &str) -> bool {
    is_like(
        name,
        &[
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
        ],
    )
}

pub fn region_kind_of(name: &str) -> RegionKind {
    match name {
        _ if is_like(name, &["checkpoint"]) => RegionKind::Checkpoint,
        _ if is_like(name, &["exit", "goal", "finish"]) => RegionKind::Exit,
        _ if is_like(name, &["kill", "death"]) => RegionKind::Kill,
        _ => RegionKind::Other,
    }
}

/// Its name, or else its first tag, which is its class.
pub fn label_of(entity: &Entity) -> &str {
    if entity.name().is_empty() {
        entity.tags().first().map_or("", String::as_str)
    } else {
        entity.name()
    }
}

/// The entity that most likely marks the player's start.
pub fn best_start(entities: &[Entity]) -> Option<usize> {
    let has = |entity: &Entity, fits: &dyn Fn(&str) -> bool| {
        fits(entity.name()) || entity.tags().first().is_some_and(|class| fits(class))
    };
    let is_spawn = |name: &str| {
        ["spawn", "spawnpoint", "start", "startpoint", "startposition"]
            .contains(&plain(name).trim_end_matches(char::is_numeric))
    };
    entities
        .iter()
        .position(|entity| has(entity, &|name| is_like(name, &["player", "hero"])))
        .or_else(|| entities.iter().position(|entity| has(entity, &is_spawn)))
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
