//! Everything that one frame shows of a world, in the order in which it is painted.

use super::layers::TileLayers;
use super::pictures::Pictures;
use super::sheets::SheetBatch;
use super::sketch::{Pen, Sketch};
use super::sorter::Sorter;
use super::sprite::{self, Sprite};
use super::thinning::Thinning;
use super::view::View;
use super::{actors, blocks, coverage, forces, lasers, palette, tiles};
use crate::map::Role;
use crate::math::Vec2;
use crate::sim::World;

/// How a world is looked at.
#[derive(Clone, Copy, Debug)]
pub struct Framing {
    pub view: View,
    /// How far things are along their last move, from 0 to 1.
    pub blend: f32,
    /// Whether it is for a draw list. A game leaves out nothing, however much there is.
    pub is_for_game: bool,
}

impl Framing {
    fn sketch(self) -> Sketch {
        if self.is_for_game { Sketch::for_game(self.view) } else { Sketch::new(self.view) }
    }

    /// A sketch for what keeps no last position, and so is only moved back with the playfield.
    fn scrolled_sketch(self, world: &World) -> Sketch {
        let view = self.view.moved(world.stage().scroll * (1.0 - self.blend));
        Self { view, ..self }.sketch()
    }
}

/// A frame in screen coordinates. Its parts are painted in the order of the fields. Bullets are apart
/// from the figures because there may be very many, which a GPU draws in one call.
#[derive(Debug)]
pub struct Scene {
    /// The layers behind the player, the walls, the decorations and the blocks.
    pub scenery: Sketch,
    pub force_fields: Sketch,
    /// Regions, pickups, bodies and the player.
    pub actors: Sketch,
    pub lasers: Sketch,
    /// The bullets that have a built-in shape.
    pub sprites: Vec<Sprite>,
    /// The bullets that have the designer's art, for each of the level's sheets.
    pub batches: Vec<SheetBatch>,
    /// The enemies that have the designer's art.
    pub enemies: Sketch,
    /// The layers in front of the player.
    pub foreground: Sketch,
    /// Hulls, health bars, and the point where a ship is hit.
    pub overhead: Sketch,
    /// A line for each kind of thing of which some are left out.
    pub notes: Vec<String>,
}

impl Scene {
    /// Describes a world on these tile layers.
    pub fn of(
        world: &World,
        tile_layers: TileLayers<'_>,
        framing: Framing,
        sorter: &mut Sorter<Sprite>,
    ) -> Self {
        let Framing { view, blend, is_for_game } = framing;
        let pictures = Pictures::of(&world.level, tile_layers.art);
        let mut scenery = framing.sketch();
        draw_behind(tile_layers, &mut scenery);
        pictures.draw_entities(&world.level, world.frame(), Role::is_scenery, &mut scenery);
        blocks::draw(world, blend, &pictures, &mut scenery);

        let mut force_fields = framing.scrolled_sketch(world);
        forces::draw(world, &mut force_fields);
        let mut actors = framing.sketch();
        actors.simplify_if_crowded(actors::places(world));
        actors::draw_below(world, blend, &pictures, &mut actors);

        let mut lasers = framing.scrolled_sketch(world);
        let laser_thinning =
            if is_for_game { Thinning::KEEPS_ALL } else { lasers::thinning(world, view) };
        lasers::draw(world, laser_thinning, &mut lasers);
        let mut batches = tile_layers.art.sprites.batches(world);
        let bullet_thinning =
            if is_for_game { Thinning::KEEPS_ALL } else { sprite::thinning(world, view) };
        let sprites = sprite::of_bullets(world, view, blend, bullet_thinning, &mut batches, sorter);
        let notes = [bullet_thinning.note("bullets"), laser_thinning.note("lasers")]
            .into_iter()
            .flatten()
            .collect();

        let mut enemies = framing.sketch();
        draw_enemy_sprites(world, blend, &batches, &mut enemies);
        let mut foreground = framing.sketch();
        tile_layers.draw(true, &mut foreground);
        let mut overhead = framing.sketch();
        overhead.simplify_if_crowded(actors::places(world));
        actors::draw_above(world, blend, &mut overhead);
        Self {
            scenery,
            force_fields,
            actors,
            lasers,
            sprites,
            batches,
            enemies,
            foreground,
            overhead,
            notes,
        }
    }
}

/// Draws the playfield, the layers that lie behind the player, and the collision that is to be seen.
/// A map that lacks art always shows all of its collision.
pub fn draw_behind(layers: TileLayers<'_>, sketch: &mut Sketch) {
    let TileLayers { map, art, .. } = layers;
    let fill = map.background.map_or(palette::PLAYFIELD, Into::into);
    let edge = if sketch.is_for_game { Pen::NONE } else { Pen::new(1.0, palette::FIELD_EDGE) };
    sketch.rect(layers.bounds, fill, edge);
    layers.draw(false, sketch);
    let has_art = art.failures.is_empty()
        && layers.visible(false).chain(layers.visible(true)).next().is_some();
    if layers.shows_collision || !has_art {
        tiles::draw_collision(&map.collision_map(), has_art, sketch);
    } else {
        coverage::draw_bare_collision(map, art, sketch);
    }
}

fn draw_enemy_sprites(world: &World, blend: f32, sheets: &[SheetBatch], sketch: &mut Sketch) {
    for enemy in world.enemies() {
        let Some(frame) = world.enemy_sprite(enemy.id) else { continue };
        let sheet = &sheets[frame.sheet];
        let position = Vec2::from(enemy.position_at(blend));
        if let Some(instance) = sheet.instance_of(frame, position, 1.0, sketch.view) {
            sketch.instance(&sheet.bitmap, instance);
        }
    }
}
