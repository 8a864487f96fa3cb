//! Everything that one frame shows, in the order in which it is painted.

use super::art::Art;
use super::decals::Batch;
use super::overlay::{Overlay, Overlays};
use super::sketch::{Pen, Sketch};
use super::snapshot::FrameSnapshot;
use super::sprite::{self, Sprite};
use super::view::View;
use super::{actors, contacts, forces, hitboxes, inspection, lasers, layers, palette, tiles};
use crate::map::{Camera, Map};
use crate::math::{Aabb, vec2};

/// How strongly the backdrop covers what lies outside the playfield, and outside the camera's view.
const OUTSIDE_PLAYFIELD_DIMMING: f32 = 0.75;
const OFF_SCREEN_DIMMING: f32 = 0.3;

/// A frame in screen coordinates. Its parts are painted in the order of the fields. Bullets are apart
/// from the figures because there may be very many, which a GPU draws in one call.
#[derive(Debug)]
pub struct DrawList {
    pub below: Sketch,
    /// The bullets that have a built-in shape.
    pub sprites: Vec<Sprite>,
    /// The bullets and enemies that have the designer's art.
    pub batches: Vec<Batch>,
    pub above: Sketch,
}

/// A map's tile layers and collision grid. They are given apart from the world, so that the editor can
/// show an edit before the simulation has caught up with it.
#[derive(Clone, Copy, Debug)]
pub struct TileLayers<'a> {
    pub map: &'a Map,
    /// The playfield.
    pub bounds: Aabb,
    pub art: &'a Art,
    pub shows_collision: bool,
}

impl TileLayers<'_> {
    /// Draws the playfield and the layers that lie behind the player. A map that lacks art always
    /// shows its collision.
    pub fn draw_behind(&self, sketch: &mut Sketch) {
        sketch.rect(self.bounds, palette::PLAYFIELD, Pen::new(1.0, palette::FIELD_EDGE));
        layers::draw_layers(self.map, self.art, false, sketch);
        let has_art =
            self.art.failures.is_empty() && self.map.layers.iter().any(|layer| layer.visible);
        if self.shows_collision || !has_art {
            tiles::draw_terrain(&self.map.terrain(), has_art, sketch);
        }
    }
}

impl DrawList {
    /// Describes a frame on its own level's map.
    pub fn of_snapshot(
        snapshot: &FrameSnapshot,
        art: &Art,
        view: View,
        overlays: Overlays,
    ) -> Self {
        let level = &snapshot.world.level;
        let map = level.map();
        let bounds = level.terrain().bounds;
        let tile_layers = TileLayers { map, bounds, art, shows_collision: map.shows_collision };
        Self::of(snapshot, tile_layers, view, overlays)
    }

    /// Describes a frame on these tile layers.
    pub fn of(
        snapshot: &FrameSnapshot,
        tile_layers: TileLayers<'_>,
        view: View,
        overlays: Overlays,
    ) -> Self {
        let world = &snapshot.world;
        let mut below = Sketch::new(view);
        tile_layers.draw_behind(&mut below);
        inspection::draw_below(snapshot, overlays, &mut below);
        forces::draw(world, &mut below);
        below.simplify_if_crowded(actors::places(world));
        actors::draw_below(world, &mut below);
        let laser_thinning = lasers::thinning(world, view);
        lasers::draw(world, laser_thinning, &mut below);

        let mut batches = tile_layers.art.sprites.batches(world);
        let bullet_thinning = sprite::thinning(world, view);
        let sprites = sprite::of_bullets(world, view, bullet_thinning, &mut batches);
        for enemy in world.enemies() {
            if let Some(frame) = world.enemy_sprite(enemy.id) {
                batches[frame.sheet].add(frame, enemy.position.into(), 1.0, view);
            }
        }
        batches.retain(|batch| !batch.decals.is_empty());

        let mut above = Sketch::new(view);
        layers::draw_layers(tile_layers.map, tile_layers.art, true, &mut above);
        // Bullets beyond the playfield still exist, but a game would not show them.
        dim_outside(tile_layers.bounds, OUTSIDE_PLAYFIELD_DIMMING, &mut above);
        above.simplify_if_crowded(actors::places(world));
        actors::draw_above(world, &mut above);
        if tile_layers.map.camera != Camera::Whole {
            draw_screen_edge(world.stage().camera, &mut above);
        }
        let mut notes = vec![bullet_thinning.note("bullets"), laser_thinning.note("lasers")];
        if overlays.has(Overlay::Hitboxes) {
            notes.push(hitboxes::draw(world, &mut above).note("hitboxes"));
        }
        inspection::draw_above(snapshot, overlays, &mut above);
        contacts::draw(snapshot, overlays, &mut above);
        above.footnotes(notes.into_iter().flatten().collect(), palette::SELECTION);
        Self { below, sprites, batches, above }
    }
}

fn draw_screen_edge(screen: Aabb, sketch: &mut Sketch) {
    dim_outside(screen, OFF_SCREEN_DIMMING, sketch);
    let edge = screen.grown(sketch.px_from_points(2.0));
    sketch.rect(edge, palette::CLEAR, Pen::new(1.0, palette::SCREEN_EDGE));
}

/// Covers all but `area` with four bands of the backdrop's colour.
fn dim_outside(area: Aabb, opacity: f32, sketch: &mut Sketch) {
    let inner = area.grown(sketch.px_from_points(1.0));
    let outer = sketch.view.visible().union(inner);
    let top = Aabb { min: outer.min, max: vec2(outer.max.x, inner.min.y) };
    let bottom = Aabb { min: vec2(outer.min.x, inner.max.y), max: outer.max };
    let left = Aabb { min: vec2(outer.min.x, inner.min.y), max: vec2(inner.min.x, inner.max.y) };
    let right = Aabb { min: vec2(inner.max.x, inner.min.y), max: vec2(outer.max.x, inner.max.y) };
    for band in [top, bottom, left, right] {
        sketch.rect(band, palette::BACKDROP.faded(opacity), Pen::NONE);
    }
}
