//! Which fields of an item come first, and which do not apply to it.

use crate::collision::Tunnelling;
use crate::document::Document;
use crate::editor::model::Item;
use crate::map::{EnemyType, Entity, Layer, Map, PlacedLayer, PlayerMover, RegionKind};
use crate::math::Vec2;
use crate::pattern::{Aim, AimLock, Emitter, Exceptions, Layout, PaletteAxis, Style, Trigger};
use crate::schema::PathStep::{Index, Key};
use crate::schema::{Field, NodePath, Record};
use crate::value::constant;

/// The fields of a phase that are for bosses.
const BOSS_FIELDS: [&str; 4] = ["survival", "bonus", "pause", "only_on"];

fn path(keys: &[&'static str]) -> NodePath {
    keys.iter().copied().map(Key).collect()
}

/// Returns the path of the count of an emitter's first layout that has one.
pub fn count_path(emitter: &Emitter) -> Option<NodePath> {
    let index = emitter.layouts.iter().position(|layout| *layout != Layout::Mirror)?;
    Some(vec![Key("layouts"), Index(index), Key("count")])
}

/// Lists the other fields of an emitter that are changed most.
pub fn main_fields() -> Vec<NodePath> {
    let keys: [&[&str]; 6] = [
        &["speed"],
        &["timing", "every"],
        &["bullet", "style"],
        &["bullet", "shape"],
        &["bullet", "palette"],
        &["bullet", "colour"],
    ];
    keys.map(path).into()
}

/// Lists the fields of an item that have no effect, as its other fields stand.
pub fn idle_fields(item: Item, document: &Document) -> Vec<NodePath> {
    if let Some(emitter) = item.emitter(document) {
        return idle_fields_of_emitter(emitter);
    }
    let Some(map) = document.map() else { return Vec::new() };
    if let Item::EnemyType(index) = item
        && let Some(kind) = map.enemy_types.get(index)
    {
        return idle_fields_of_type(kind);
    }
    let mut paths = Vec::new();
    let mut keys = Vec::new();
    match item {
        Item::Layer(index) => paths = idle_fields_of_layer(&map.layers[index], map),
        Item::Entity(index) => paths = idle_fields_of_placement(&map.entities[index], map),
        Item::Player | Item::EntityType(_) => {
            // Their pictures stand upright, in their own colours.
            paths.extend([path(&["sprite", "faces"]), path(&["sprite", "tinted"])]);
        }
        _ => {}
    }
    if item == Item::Player && map.player.sprite.is_none() && map.player.animations.is_empty() {
        keys.push("animations");
    }
    let has_parallax = |layer: &Layer| PlacedLayer::new(map, layer).parallax() != Vec2::ONE;
    if item == Item::Map && !map.layers.iter().any(has_parallax) {
        keys.push("parallax_origin");
    }
    match item {
        Item::Pattern(Some(_)) => keys.push("stage"),
        Item::Map if map.tunnelling != Tunnelling::Substeps => keys.push("substeps"),
        Item::Player if matches!(map.player.mover, PlayerMover::Platformer(_)) => {
            keys.push("graze_radius");
        }
        Item::Entity(index) => match map.entities.get(index) {
            Some(Entity::Body(body)) if body.fixed => keys.extend(["velocity", "mass"]),
            Some(Entity::Region(region))
                if region.to.is_none()
                    && (region.kind != RegionKind::Exit || map.project.is_none()) =>
            {
                keys.push("to");
            }
            Some(Entity::Block(block)) if block.path.is_empty() => {
                keys.extend(["speed", "rest", "at_end", "moves_with"]);
            }
            Some(Entity::Enemy(enemy)) => {
                if enemy.count == 1 {
                    keys.push("gap");
                }
                if map.type_of(enemy).walker.is_some() {
                    keys.extend(["path", "speed", "at_end"]);
                }
            }
            _ => {}
        },
        _ => {}
    }
    paths.extend(keys.into_iter().map(|key| path(&[key])));
    paths
}

fn idle_fields_of_layer(layer: &Layer, map: &Map) -> Vec<NodePath> {
    let has_tiles = layer.is_auto_tiled() || !layer.tiles.0.is_blank();
    let mut keys = Vec::new();
    if layer.image.is_none() {
        keys.push("image_scale");
        if has_tiles {
            keys.push("image");
        }
    } else if !has_tiles {
        keys.extend(["terrain", "dressed_by", "cell_size", "order"]);
    }
    if map.groups.is_empty() && layer.group.is_none() {
        keys.push("group");
    }
    let mut paths: Vec<NodePath> = keys.into_iter().map(|key| path(&[key])).collect();
    if layer.follows_another() {
        paths.push(path(&["terrain", "walls"]));
    }
    paths
}

/// Lists what an entity's type decides, and the properties that are values of that type's fields.
fn idle_fields_of_placement(entity: &Entity, map: &Map) -> Vec<NodePath> {
    let Some(kind) = map.entity_type_of(entity) else {
        let has_no_choice = map.entity_types.is_empty() && entity.type_name().is_none();
        let mut paths = Vec::from_iter(has_no_choice.then(|| path(&["entity_type"])));
        if matches!(entity, Entity::Marker(marker) if !marker.mirrored) {
            paths.push(path(&["mirrored"]));
        }
        paths.extend(["rotation", "scale", "picture_at", "layer"].map(|key| path(&[key])));
        return paths;
    };
    let mut paths = vec![path(&["kind"]), path(&["amount"])];
    for (index, own) in entity.properties().iter().enumerate() {
        if kind.fields.iter().any(|field| field.name == own.name) {
            paths.push(vec![Key("properties"), Index(index)]);
        }
    }
    paths
}

fn idle_fields_of_type(kind: &EnemyType) -> Vec<NodePath> {
    let is_plain = !kind.is_boss() && kind.phases.len() <= 1;
    let mut paths = Vec::new();
    if kind.walker.is_some() {
        paths.push(path(&["ground"]));
    }
    for (index, phase) in kind.phases.iter().enumerate() {
        let path_of = |key: &'static str| vec![Key("phases"), Index(index), Key(key)];
        if phase.survival {
            paths.push(path_of("hit_points"));
        }
        // A small enemy's one phase has no use for a boss's fields, unless it has been given them.
        if is_plain {
            let unused = BOSS_FIELDS.into_iter().filter(|key| phase.is_default(key));
            paths.extend(unused.map(path_of));
        }
    }
    paths
}

fn idle_fields_of_emitter(emitter: &Emitter) -> Vec<NodePath> {
    let bullet = &emitter.bullet;
    let mut paths = Vec::new();
    if emitter.timing.trigger != Trigger::Alive {
        paths.extend(["start", "every", "volleys", "burst"].map(|key| path(&["timing", key])));
    }
    // A fixed aim has nothing to follow. One that was locked or slowed all the same keeps its rows.
    if matches!(emitter.aim, Aim::Fixed(_))
        && emitter.lock == AimLock::Never
        && emitter.max_turn.is_none()
    {
        paths.extend([path(&["lock"]), path(&["max_turn"])]);
    }
    if let Some(palette) = &bullet.palette {
        paths.push(path(&["bullet", "colour"]));
        if palette.by == PaletteAxis::Random {
            paths.push(path(&["bullet", "palette", "period"]));
        }
    }
    if !bullet.style.is_empty() {
        paths.extend(Style::REPLACES.map(|key| path(&["bullet", key])));
    } else if bullet.except == Exceptions::default() {
        paths.push(path(&["bullet", "except"]));
    }
    if bullet.sprite.is_some() {
        paths.extend([path(&["bullet", "shape"]), path(&["bullet", "sprite", "once"])]);
    }
    if bullet.acceleration == constant(0.0) {
        paths.extend(["min_speed", "max_speed"].map(|key| path(&["bullet", key])));
    }
    paths
}

/// Whether an item is an emitter that no bullet carries.
pub fn is_root_emitter(item: Item, document: &Document) -> bool {
    let Item::Emitter(slot, number) = item else { return false };
    document
        .pattern(slot)
        .is_some_and(|pattern| pattern.tree().get(number).is_some_and(|node| node.parent.is_none()))
}

/// Returns what a variant is called in an emitter that has no parent, unless it needs one.
pub fn label_without_parent(field: &Field, variant: &'static Field) -> Option<&'static str> {
    match (field.key, variant.key) {
        ("trigger", "Alive") => Some("Regularly"),
        ("trigger", "End") => Some("When the enemy ends"),
        ("trigger", "Wall") => None,
        _ => Some(variant.label),
    }
}
