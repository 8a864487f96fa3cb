//! The sprites of the player, of pickups and of entity types.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::art::{Art, TileImage};
use super::bitmap::Bitmap;
use super::sketch::{Quad, Sketch};
use crate::collision::tiles::Flip;
use crate::level::Level;
use crate::map::{Entity, Map, Marker, Role, entity_type_indices};
use crate::math::{Aabb, IVec2, Vec2, vec2};
use crate::pattern::Sprite;
use crate::sim::SpriteFrame;

/// The decoded sprite sheets of a level, in their order.
pub struct Pictures<'a>(Vec<Option<&'a Arc<Bitmap>>>);

impl<'a> Pictures<'a> {
    pub fn of(level: &Level, art: &'a Art) -> Self {
        Self(level.program().sheets.iter().map(|sheet| art.sprites.get(sheet)).collect())
    }

    /// Draws a frame with its pivot at `position`. One that its sheet lacks is a placeholder.
    pub fn draw(&self, frame: SpriteFrame, position: Vec2, opacity: f32, sketch: &mut Sketch) {
        draw_frame(self.0[frame.sheet], frame, position, [(255.0 * opacity) as u8; 4], sketch);
    }

    /// Fills an area with copies of a frame from its top left. Those at the far sides are cut off.
    pub fn fill(&self, frame: SpriteFrame, area: Aabb, sketch: &mut Sketch) {
        /// A tiny picture in a huge block would never be finished.
        const MAX_COPIES: i32 = 4096;
        let [x, y, width, height] = frame.part;
        let texels = vec2(width, height);
        let copies =
            (area.size() / (texels * frame.scale)).ceil().as_ivec2().min(IVec2::splat(MAX_COPIES));
        for index in 0..copies.element_product().min(MAX_COPIES) {
            let place = IVec2::new(index % copies.x, index / copies.x);
            let corner = area.min + place.as_vec2() * texels * frame.scale;
            let shown = texels.min(((area.max - corner) / frame.scale).round()).max(Vec2::ONE);
            let part = [x, y, shown.x, shown.y];
            self.draw(SpriteFrame { part, pivot: [0.0; 2], ..frame }, corner, 1.0, sketch);
        }
    }

    /// Draws the pictures of a level's entities whose role passes `is_drawn`, where those were placed.
    /// Those that lie on a layer are drawn with that.
    pub fn draw_entities(
        &self,
        level: &Level,
        frame: u32,
        is_drawn: impl Fn(&Role) -> bool,
        sketch: &mut Sketch,
    ) {
        if level.map().entity_types.is_empty() {
            return;
        }
        for placed in level.entities() {
            if placed.definition().is_some_and(|kind| is_drawn(&kind.role))
                && placed.layer().is_none()
                && let Some(sprite) = placed.sprite(frame)
            {
                match placed.entity() {
                    Entity::Block(block) => self.fill(sprite, block.area(), sketch),
                    _ => self.draw(sprite, placed.position().into(), 1.0, sketch),
                }
            }
        }
    }
}

/// The decorations that lie on each of a map's layers, by the index of the layer.
pub struct Props<'a>(BTreeMap<usize, Vec<(&'a Marker, &'a Sprite)>>);

impl<'a> Props<'a> {
    pub fn of(map: &'a Map) -> Self {
        let mut on_layers = BTreeMap::<usize, Vec<_>>::new();
        let names_a_layer =
            |entity: &Entity| matches!(entity, Entity::Marker(marker) if marker.layer.is_some());
        if map.entities.iter().any(names_a_layer) {
            for (entity, type_index) in map.entities.iter().zip(entity_type_indices(map)) {
                if let Entity::Marker(marker) = entity
                    && let Some(kind) = type_index.map(|index| &map.entity_types[index])
                    && let Some(sprite) = &kind.sprite
                    && let Some(layer) = marker.layer_index(kind, map)
                {
                    on_layers.entry(layer).or_default().push((marker, sprite));
                }
            }
        }
        Self(on_layers)
    }

    pub fn on(&self, layer: usize) -> impl Iterator<Item = (&'a Marker, &'a Sprite)> {
        self.0.get(&layer).into_iter().flatten().copied()
    }
}

/// Draws a frame of a sheet with its pivot at `position`. One that the sheet lacks is a placeholder.
pub fn draw_frame(
    sheet: Option<&Arc<Bitmap>>,
    frame: SpriteFrame,
    position: Vec2,
    mut tint: [u8; 4],
    sketch: &mut Sketch,
) {
    let [x, y, width, height] = frame.part;
    let size_px = vec2(width, height * frame.stretch) * frame.scale;
    let mut pivot = Vec2::from(frame.pivot);
    let mut flip = Flip::NONE;
    if frame.is_mirrored {
        pivot.x = 1.0 - pivot.x;
        flip = Flip::HORIZONTAL;
    }
    let min = position - pivot * size_px;
    let area = Aabb { min, max: min + size_px };
    let mut quad =
        Quad { area, corner: vec2(x, y).as_ivec2(), texels: vec2(width, height).as_ivec2(), flip };
    let sheet = sheet.filter(|sheet| (quad.corner + quad.texels).cmple(sheet.size).all());
    let placeholder = TileImage::placeholder(size_px);
    if sheet.is_none() {
        quad = Quad { corner: IVec2::ZERO, texels: placeholder.texels, ..quad };
    } else if frame.is_additive {
        tint[3] = 0;
    }
    let bitmap = sheet.unwrap_or(placeholder.bitmap);
    if frame.rotation == 0.0 {
        sketch.image(bitmap, tint, quad);
    } else {
        sketch.turned_image(bitmap, tint, quad, position, frame.rotation);
    }
}
