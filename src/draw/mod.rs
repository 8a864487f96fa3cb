//! Turns a [`World`] into a plain list of sprites and figures, for the canvas or an image.

pub mod actors;
mod art;
mod contact_history;
mod contacts;
mod decals;
mod film;
pub mod forces;
pub mod hulls;
mod lasers;
pub mod layers;
mod overlay;
pub mod palette;
mod pixels;
mod png;
mod sketch;
pub mod sprite;
pub mod tiles;
mod view;

pub use art::{Art, Bitmap};
pub use contact_history::ContactHistory;
pub use decals::{Batch, Decal, Sheets};
pub use film::Film;
pub use overlay::{Overlay, Overlays, draw_path};
pub use png::{rasterise, rasterise_art, rasterise_cells};
pub use sketch::{Figure, Pen, Quad, Sketch, strip_triangles};
pub use sprite::Sprite;
pub use view::View;

use crate::map::Map;
use crate::math::{Aabb, Vec2, vec2};
use crate::sim::{Input, Inspection, World};
use crate::value::Pose;

/// One frame and what is known about it.
#[derive(Clone, Debug)]
pub struct FrameSnapshot {
    pub world: World,
    /// Of the step that led to this frame.
    pub inspection: Inspection,
    pub contact_history: ContactHistory,
    /// Where the selected emitter's bullets will fly.
    pub paths: Vec<Vec<Vec2>>,
    /// Of someone who fires the selected emitter.
    pub shooter_pose: Option<Pose>,
}

impl FrameSnapshot {
    /// A world that has not been inspected.
    pub fn at_rest(world: World) -> Self {
        Self {
            world,
            inspection: Inspection::default(),
            contact_history: ContactHistory::default(),
            paths: Vec::new(),
            shooter_pose: None,
        }
    }

    /// Plays one frame and keeps its marks.
    pub fn step_inspected(&mut self, input: Input) {
        self.world.step_inspected(input, &mut self.inspection);
        self.contact_history.add(&self.world, &self.inspection);
    }
}

/// Drawn in this order, in screen coordinates.
#[derive(Debug)]
pub struct DrawList {
    pub below: Sketch,
    pub sprites: Vec<Sprite>,
    pub batches: Vec<Batch>,
    pub above: Sketch,
}

/// What stands still. The editor draws it as it is being edited, ahead of the simulation.
#[derive(Clone, Copy, Debug)]
pub struct Scenery<'a> {
    pub map: &'a Map,
    pub bounds: Aabb,
    pub art: &'a Art,
    pub shows_collision: bool,
}

impl Scenery<'_> {
    pub fn draw_behind(&self, sketch: &mut Sketch) {
        sketch.rect(self.bounds, palette::FIELD, Pen::new(1.0, palette::FIELD_EDGE));
        layers::draw_layers(self.map, self.art, false, sketch);
        let has_art =
            self.art.failures.is_empty() && self.map.layers.iter().any(|layer| layer.visible);
        if self.shows_collision || !has_art {
            tiles::draw_terrain(&self.map.terrain(), has_art, sketch);
        }
    }
}

impl DrawList {
    /// For an image, where the map cannot have been edited since.
    pub fn of_snapshot(
        snapshot: &FrameSnapshot,
        art: &Art,
        view: View,
        overlays: Overlays,
    ) -> Self {
        let scene = snapshot.world.scene();
        Self::of(
            snapshot,
            Scenery {
                map: &scene.map,
                bounds: scene.terrain.bounds,
                art,
                shows_collision: scene.map.shows_collision,
            },
            view,
            overlays,
        )
    }

    pub fn of(
        snapshot: &FrameSnapshot,
        scenery: Scenery<'_>,
        view: View,
        overlays: Overlays,
    ) -> Self {
        let mut below = Sketch::new(view);
        let mut above = Sketch::new(view);
        scenery.draw_behind(&mut below);
        overlay::draw_below(snapshot, overlays, &mut below);
        forces::draw(&snapshot.world, &mut below);
        actors::draw_below(&snapshot.world, &mut below);
        lasers::draw(&snapshot.world, &mut below);
        layers::draw_layers(scenery.map, scenery.art, true, &mut above);
        dim_outside(scenery.bounds, 0.75, &mut above);
        actors::draw_above(&snapshot.world, &mut above);
        let camera = snapshot.world.stage().camera;
        if scenery.map.camera != crate::map::Camera::Whole {
            dim_outside(camera, 0.3, &mut above);
            above.rect(
                camera.grown(above.points(2.0)),
                palette::CLEAR,
                Pen::new(1.0, palette::SCREEN_EDGE),
            );
        }
        overlay::draw_above(snapshot, overlays, &mut above);
        contacts::draw(snapshot, overlays, &mut above);
        let world = &snapshot.world;
        let mut batches = scenery.art.sprites.batches(&snapshot.world);
        let sprites = sprite::of_bullets(world, view, &mut batches);
        for (enemy, frame) in
            world.enemies().filter_map(|enemy| Some((enemy, world.enemy_sprite(enemy.id)?)))
        {
            batches[frame.sheet].add(frame, enemy.position.into(), 1.0, view);
        }
        batches.retain(|batch| !batch.decals.is_empty());
        Self { below, sprites, batches, above }
    }
}

/// Bullets beyond the field still exist, but a game would not show them.
fn dim_outside(field: Aabb, opacity: f32, sketch: &mut Sketch) {
    let field = field.grown(sketch.points(1.0));
    let all = sketch.view.visible().union(field);
    let bands = [
        (all.min, vec2(all.max.x, field.min.y)),
        (vec2(all.min.x, field.max.y), all.max),
        (vec2(all.min.x, field.min.y), vec2(field.min.x, field.max.y)),
        (vec2(field.max.x, field.min.y), vec2(all.max.x, field.max.y)),
    ];
    for (min, max) in bands {
        sketch.rect(Aabb { min, max }, palette::BACKDROP.faded(opacity), Pen::NONE);
    }
}
