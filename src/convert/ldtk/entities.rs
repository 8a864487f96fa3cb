//! LDtk's entities as markers and regions, and their definitions as entity types.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::fields::{FieldReader, default_of, enum_of};
use super::project::{Project, grid_px_of, offset_px_of, point_of};
use crate::collision::tiles::CellGrid;
use crate::convert::common::collision_sources::{CollisionSource, Origin, SourceKey};
use crate::convert::common::draft::{Draft, MAX_TILE_PX, image_link, limited_size};
use crate::convert::common::entity_types::{MAX_FIELDS, MAX_TYPES, place, role_of};
use crate::convert::common::json::LooseJson;
use crate::convert::common::names::{kind_of, region_kind_of};
use crate::convert::common::outline::Outline;
use crate::map::{Datum, Entity, EntityType, Map, Marker, Property, Region, RegionKind};
use crate::math::{Aabb, Vec2};
use crate::pattern::Sprite;

/// How many cells all the entities of a level may cover together, as collision.
const MAX_MARKING_COST: usize = 200_000_000;

/// Gives a map the project's entity types and a level's entities, and offers those as collision.
pub fn add_all(project: Project<'_>, level: &Json, draft: &mut Draft) {
    for definition in project.definitions.items("entities").iter().take(MAX_TYPES) {
        let kind = type_of(project, definition, definition.text("identifier"), &Json::Null);
        if draft.map.entity_types.iter().all(|known| known.name != kind.name) {
            draft.map.entity_types.push(kind);
        }
    }
    let layers = level.items("layerInstances").iter().rev();
    let all = layers
        .flat_map(|layer| layer.items("entityInstances").iter().map(move |entity| (entity, layer)));
    let placed: Vec<(&Json, &Json)> = all.collect();
    let ids = referenced_ids(&placed);
    let mut areas = BTreeMap::<&str, Vec<Aabb>>::new();
    for &(entity, layer) in &placed {
        let area = area_of(entity, layer);
        let origin_px = offset_px_of(layer) - area.centre();
        let fields = FieldReader { project, grid_px: grid_px_of(layer), origin_px, ids: &ids };
        add_entity(entity, layer, &fields, draft);
        areas.entry(entity.text("__identifier")).or_default().push(area);
    }
    add_sources(areas, draft);
}

fn area_of(entity: &Json, layer: &Json) -> Aabb {
    let size = entity.pair("width", "height").abs();
    let min = offset_px_of(layer) + point_of(&entity["px"]) - point_of(&entity["__pivot"]) * size;
    Aabb { min, max: min + size }
}

/// Numbers the entities that a field refers to, by their iids.
fn referenced_ids<'a>(placed: &[(&'a Json, &Json)]) -> BTreeMap<&'a str, u32> {
    let kept = placed.iter().take(Map::MAX_ENTITIES as usize).map(|&(entity, _)| entity);
    let numbers: BTreeMap<&str, u32> =
        kept.clone().map(|entity| entity.text("iid")).zip(1..).collect();
    let fields = kept.flat_map(|entity| entity.items("fieldInstances"));
    let values = fields.flat_map(|field| field.items("__value").iter().chain([&field["__value"]]));
    let iids = values.filter_map(|value| value["entityIid"].as_str());
    iids.filter_map(|iid| Some((iid, *numbers.get(iid)?))).collect()
}

/// An entity that is a region if it can be resized or is named like one, and otherwise a marker.
fn blank_entity(definition: &Json, name: &str) -> Entity {
    let is_resizable =
        ["resizableX", "resizableY"].iter().any(|key| definition.flag(key) == Some(true));
    let kind = region_kind_of(name);
    let name = name.to_owned();
    if is_resizable || kind != RegionKind::Other {
        Entity::Region(Region { name, kind, ..Region::default() })
    } else {
        Entity::Marker(Marker { name, ..Marker::default() })
    }
}

fn add_entity(entity: &Json, layer: &Json, fields: &FieldReader<'_>, draft: &mut Draft) {
    let name = entity.text("__identifier");
    let definition = fields.project.definition("entities", entity.number("defUid"));
    let area = area_of(entity, layer);
    let mut properties = fields.read(entity);
    if let Some(iid) = entity["iid"].as_str() {
        properties.push(Property { name: "iid".to_owned(), value: Datum::Text(iid.to_owned()) });
    }
    let own_tags = entity.items("__tags").iter().filter_map(Json::as_str);
    let tags = own_tags.chain([layer.text("__identifier")]).map(str::to_owned).collect();
    let id = fields.ids.get(entity.text("iid")).copied().unwrap_or(0);
    let identity = Marker {
        name: name.to_owned(),
        position: area.centre().into(),
        tags,
        properties,
        id,
        ..Marker::default()
    };
    let mut converted = blank_entity(definition, name);
    converted.take_identity_of(&Entity::Marker(identity));
    converted.set_size(area.size());

    let kind = type_of(fields.project, definition, name, entity);
    if entity["__tile"].is_object() && kind.sprite.is_none() {
        draft.notes.warn(
            "LDtk's own icons are not at hand, so the entities that show one have no picture",
        );
    } else if kind.sprite.is_some() && area.size() != kind.size.into() {
        draft.notes.approximated(format!(
            "the picture of {name:?} is drawn once, however large a placement is"
        ));
    }
    if kind.sprite.is_some()
        && definition.number("tileOpacity").is_some_and(|opacity| opacity < 1.0)
    {
        draft.notes.left_out("the opacity of entities' pictures");
    }
    place(converted, kind, draft);
}

/// The type for a definition, with the picture of one of its placements unless that is null.
fn type_of(project: Project<'_>, definition: &Json, name: &str, entity: &Json) -> EntityType {
    let sized = if definition.is_null() { entity } else { definition };
    let size = limited_size(sized.pair("width", "height"));
    // An enum may give each placement the picture of its value.
    let field_tiles = definition
        .items("fieldDefs")
        .iter()
        .filter(|field| field.text("editorDisplayMode") == "EntityTile");
    let of_enums = field_tiles.map(|field| &enum_of(project, field)["values"][0]["tileRect"]);
    let mut rectangles = [&entity["__tile"], &definition["tileRect"]].into_iter().chain(of_enums);
    let sprite = rectangles
        .find(|rectangle| rectangle.is_object())
        .and_then(|rectangle| sprite_of(project, rectangle, definition, size));
    let fields =
        definition.items("fieldDefs").iter().filter_map(|field| default_of(project, field));
    EntityType {
        name: if name.is_empty() { "Entity" } else { name }.to_owned(),
        role: role_of(&blank_entity(definition, name), sprite.is_some()),
        size: size.into(),
        sprite,
        fields: fields.take(MAX_FIELDS).collect(),
        shared: false,
    }
}

/// A rectangle of a tileset, fitted into a box of `size` as its entity's definition says.
fn sprite_of(
    project: Project<'_>,
    rectangle: &Json,
    definition: &Json,
    size: Vec2,
) -> Option<Sprite> {
    let tileset = project.definition("tilesets", rectangle.number("tilesetUid"));
    let image = image_link(project.path, tileset.text("relPath"));
    let [corner, frame_size] = if rectangle["srcRect"].is_array() {
        let numbers = rectangle.items("srcRect");
        [0, 2].map(|first| point_of(&numbers.get(first..).unwrap_or_default().into()))
    } else {
        [rectangle.pair("x", "y"), rectangle.pair("w", "h")]
    };
    let texels =
        |pair: Vec2, least: f32| pair.round().clamp(Vec2::splat(least), Vec2::splat(MAX_TILE_PX));
    let frame_size = texels(frame_size, 1.0);
    let scale = match definition.text("tileRenderMode") {
        "FitInside" | "Stretch" | "Cover" => (size / frame_size).min_element().clamp(0.01, 100.0),
        _ => 1.0,
    };
    // The picture and the box meet at the entity's pivot.
    let pivot =
        0.5 - (size / (frame_size * scale) - 1.0) * (definition.pair("pivotX", "pivotY") - 0.5);
    (!image.is_none()).then(|| Sprite {
        image,
        corner: texels(corner, 0.0).into(),
        frame_size: frame_size.into(),
        scale,
        pivot: pivot.clamp(Vec2::NEG_ONE, Vec2::splat(2.0)).into(),
        ..Sprite::default()
    })
}

/// Offers the placements of each entity as collision. A region that already kills is not taken for a hazard.
fn add_sources(areas: BTreeMap<&str, Vec<Aabb>>, draft: &mut Draft) {
    let cell_size = Vec2::from(draft.map.cell_size);
    let mut cost = 0;
    for (name, areas) in areas.into_iter().take(MAX_TYPES) {
        let mut cells = CellGrid::empty(draft.map.cells.size());
        let outlines: Vec<Outline> = areas.into_iter().map(Outline::rectangle).collect();
        cost +=
            outlines.iter().map(|outline| outline.marking_cost(cell_size, &cells)).sum::<usize>();
        if cost > MAX_MARKING_COST {
            draft.notes.left_out(
                "collision from entities that cover more than 200 million cells together",
            );
            return;
        }
        for outline in &outlines {
            outline.mark(cell_size, &mut cells);
        }
        let kind = kind_of(name).filter(|_| region_kind_of(name) == RegionKind::Other);
        draft.collision_sources.push(CollisionSource {
            is_approximate: !outlines.iter().all(|outline| outline.fits(cell_size)),
            ..CollisionSource::new(SourceKey::new(Origin::Entities, name, kind), cells)
        });
    }
}
