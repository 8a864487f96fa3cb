//! What the parts of a document are called, wherever the editor speaks of them.

use super::Preview;
use crate::document::Document;
use crate::editor::model::Item;
use crate::editor::support::text::seconds;
use crate::level::Level;
use crate::map::{Enemy, Entity, Entry, RegionKind};
use crate::pattern::EmitterNode;
use crate::schema::Choice;
use crate::sim::{Id, Party};

fn name_or(name: &str, fallback: impl FnOnce() -> String) -> String {
    if name.is_empty() { fallback() } else { name.to_owned() }
}

/// Returns an item's name, or else what it is. The preview says when a wave enters.
pub fn of_item(item: Item, document: &Document, preview: &Preview) -> String {
    let map = document.map();
    let title = match item {
        Item::Entity(index) => map
            .filter(|map| index < map.entities.len())
            .map(|map| of_entity(&map.entities, index, preview)),
        Item::Emitter(slot, number) => {
            document.pattern(slot).and_then(|pattern| pattern.tree().get(number).map(of_emitter))
        }
        Item::Pattern(Some(index)) => {
            map.and_then(|map| map.patterns.get(index)).map(|embedded| embedded.key.clone())
        }
        _ => item.name(document).filter(|name| !name.is_empty()).map(str::to_owned),
    };
    title.unwrap_or_else(|| match item {
        Item::Project => "Project settings".to_owned(),
        Item::Room(index) => format!("Room {}", index + 1),
        Item::Map => "Map settings".to_owned(),
        Item::Player => "Player".to_owned(),
        Item::Pattern(_) => "Pattern and stage".to_owned(),
        Item::Tile(_, [column, row]) => format!("Tile {column}, {row}"),
        Item::Entity(index) => format!("Entity {}", index + 1),
        Item::EnemyType(index) => format!("Enemy type {}", index + 1),
        Item::Layer(index) => format!("Layer {}", index + 1),
        Item::EntityType(index) => format!("Entity type {}", index + 1),
        Item::Flag(index) => format!("Flag {}", index + 1),
        Item::Group(index) => format!("Group {}", index + 1),
        Item::Rule(_, index) => format!("Rule {}", index + 1),
        Item::Terrain(index) => format!("Terrain {}", index + 1),
        Item::Stamp(index) => format!("Stamp {}", index + 1),
        Item::Tileset(index) => format!("Tileset {}", index + 1),
        Item::Emitter(_, number) => format!("Emitter {}", number + 1),
        Item::Routine(_, index) => format!("Routine {}", index + 1),
        Item::ForceField(_, index) => format!("Field {}", index + 1),
        Item::Style(_, index) => format!("Style {}", index + 1),
        Item::Event(_, index) => format!("Event {}", index + 1),
    })
}

pub fn of_emitter(node: &EmitterNode<'_>) -> String {
    name_or(&node.emitter.name, || format!("Emitter {}", node.place + 1))
}

/// Returns the title of an emitter of a level's program, which may be in another file.
pub fn of_compiled_emitter(emitter: usize, level: &Level) -> String {
    let program = level.program();
    let Some(compiled) = program.emitters.get(emitter) else { return "Emitter".to_owned() };
    name_or(&compiled.spec.name, || {
        let (_, pattern) = &level.patterns()[compiled.pattern];
        of_emitter(&pattern.tree()[emitter - program.patterns[compiled.pattern].emitters.start])
    })
}

/// Returns an entity's name, or else what it is. Its place in the list tells it from others of that sort.
pub fn of_entity(entities: &[Entity], index: usize, preview: &Preview) -> String {
    let entity = &entities[index];
    name_or(entity.name(), || {
        if let Some(enemy) = entity.enemy() {
            return of_wave(enemy, index, preview);
        }
        if let Some(type_name) = entity.type_name() {
            return format!("{type_name} {}", index + 1);
        }
        let sort = sort_of(entity);
        let has_twin = entities.iter().filter(|other| sort_of(other) == sort).nth(1).is_some();
        if has_twin { format!("{sort} {}", index + 1) } else { sort.to_owned() }
    })
}

fn sort_of(entity: &Entity) -> &'static str {
    match entity {
        Entity::Block(block) if block.is_door() => "Door",
        Entity::Block(block) if !block.path.is_empty() => "Platform",
        Entity::Pickup(pickup) if pickup.sets.is_some() => "Key",
        Entity::Region(region) if region.kind != RegionKind::Other => region.kind.variant().label,
        _ => entity.variant().label,
    }
}

/// Returns a text such as "5 × scout at 2.0 s". The time is that on the timeline, which is later than
/// the stage's clock once a boss has held that.
pub fn of_wave(enemy: &Enemy, index: usize, preview: &Preview) -> String {
    let count = if enemy.count > 1 { format!("{} × ", enemy.count) } else { String::new() };
    let type_name = name_or(&enemy.kind, || "Enemy".to_owned());
    match enemy.entry {
        Entry::Frame(clock) => {
            format!("{count}{type_name} at {}", seconds(preview.frame_of_clock(clock)))
        }
        Entry::InView => format!("{count}{type_name} {}", index + 1),
    }
}

/// Returns what one side of a contact in the preview's picture is called.
pub fn of_party(party: Party, preview: &Preview) -> String {
    let level = &preview.snapshot.world.level;
    match party {
        Party::Player => "the player".to_owned(),
        Party::Surface(_)
            if let Some(index) = party.id().and_then(|id| level.spawn_table().entity_of(id.0)) =>
        {
            of_entity(&level.map().entities, index, preview)
        }
        Party::Surface(_) => party.kind().to_owned(),
        Party::Bullet(_, emitter) | Party::Shot(_, emitter) => {
            format!("a bullet of {}", of_compiled_emitter(emitter, level))
        }
        Party::Enemy(id) if let Some(name) = part_name(id, level) => name.to_owned(),
        Party::Enemy(id) | Party::Body(id) => match level.spawn_table().entity_of(id.0) {
            Some(index) if level.document().map().is_some() => {
                of_entity(&level.map().entities, index, preview)
            }
            _ => "the enemy".to_owned(),
        },
    }
}

/// Returns the name of a part's type, unless this is the id of no part.
fn part_name(id: Id, level: &Level) -> Option<&str> {
    let table = level.spawn_table();
    let entity = table.entity_of(id.0)?;
    let place = id.0.checked_sub(table.part_ids(entity, id.0).start)?;
    Some(&table.parts(entity)[place as usize].spec.kind)
}
