//! Between the items of a document and the patterns and emitters of its level's program.

use std::ops::Range;

use crate::document::Document;
use crate::draw::{ContactFilter, Parties};
use crate::editor::model::{Item, Selection};
use crate::editor::support::settings::{Settings, Watched};
use crate::level::Level;
use crate::map::{EnemyType, Link, Map};
use crate::sim::World;

/// The map whose entities the canvas shows. For a pattern, that is its arena.
pub fn shown_map<'a>(document: &'a Document, level: &'a Level) -> &'a Map {
    document.map().unwrap_or(level.map())
}

/// The pattern that an item is part of, as an index into the program's.
pub fn pattern_of(item: Item, level: &Level) -> Option<usize> {
    match item.pattern_slot()? {
        Some(index) => level.pattern_index(&Link::to_key(&level.map().patterns.get(index)?.key)),
        None => Some(0),
    }
}

/// The emitters of the pattern that an item is part of, as indices into the program's.
pub fn emitters_around(item: Item, level: &Level) -> Range<usize> {
    let pattern = pattern_of(item, level).and_then(|index| level.program().patterns.get(index));
    pattern.map(|pattern| pattern.emitters.clone()).unwrap_or_default()
}

/// The index of an emitter in the program.
pub fn emitter_of(item: Item, level: &Level) -> Option<usize> {
    let Item::Emitter(_, number) = item else { return None };
    emitters_around(item, level).nth(number)
}

/// The item for a `part` of a linked pattern. A pattern in another file cannot be edited here, so
/// it is whoever fires that.
pub fn item_of_link(document: &Document, link: &Link, part: Item) -> Item {
    if document.project().is_some() {
        return Item::Project;
    }
    let Some(map) = document.map() else { return part };
    if let Some(index) = link.key().and_then(|key| map.embedded_index(key)) {
        return part.in_slot(Some(index));
    }
    let fires_it = |kind: &EnemyType| kind.phases.iter().any(|phase| phase.pattern == *link);
    map.enemy_types.iter().position(fires_it).map_or(Item::Player, Item::EnemyType)
}

/// The item for an emitter of a level's program.
pub fn item_of_emitter(document: &Document, level: &Level, emitter: usize) -> Option<Item> {
    let program = level.program();
    let pattern = program.emitters.get(emitter)?.pattern;
    let number = emitter - program.patterns[pattern].emitters.start;
    let (link, _) = level.patterns().get(pattern)?;
    Some(item_of_link(document, link, Item::Emitter(None, number)))
}

/// What an item fires: the player's weapon, or the pattern of an enemy's present phase or of a
/// type's first. `shown_phase` is one that is being previewed alone.
pub fn pattern_fired_by(
    item: Item,
    map: &Map,
    world: &World,
    shown_phase: Option<usize>,
) -> Option<Link> {
    let (kind, live_phase) = match item {
        Item::Player => return (!map.player.weapon.is_none()).then(|| map.player.weapon.clone()),
        Item::EnemyType(index) => (map.enemy_types.get(index)?, None),
        Item::Entity(index) => {
            let live = world.enemy_states().iter().find(|enemy| enemy.entity == index);
            (map.type_of(map.entities.get(index)?.enemy()?), live.map(|enemy| enemy.phase))
        }
        _ => return None,
    };
    let first = shown_phase.or(live_phase).unwrap_or(0);
    let mut links = kind.phases.iter().skip(first).chain(&kind.phases).map(|phase| &phase.pattern);
    links.find(|link| !link.is_none()).cloned()
}

/// The filter on contacts that the settings ask for.
pub fn contact_filter(settings: &Settings, selection: &Selection, level: &Level) -> ContactFilter {
    let parties = match settings.watched {
        Watched::Everything => None,
        Watched::Player => Some(Parties { has_player: true, ..Parties::default() }),
        Watched::Selection => Some(parties_of(selection, level)),
    };
    ContactFilter { parties, hides_resting: !settings.marks_resting }
}

/// What the selected items have put into a world.
fn parties_of(selection: &Selection, level: &Level) -> Parties {
    let selected = selection.primary();
    let mut parties = Parties { has_player: selected == Item::Player, ..Parties::default() };
    let table = level.spawn_table();
    for (index, spawn) in table.spawns.iter().enumerate() {
        if selection.has_entity(index) || spawn.kind.map(Item::EnemyType) == Some(selected) {
            parties.ids.push(table.ids_of(index));
        }
    }
    if let Item::Emitter(..) = selected {
        parties
            .emitters
            .extend(selection.items().iter().filter_map(|&item| emitter_of(item, level)));
        parties.emitters.sort_unstable();
    } else {
        parties.emitters.extend(emitters_around(selected, level));
    }
    parties
}
