//! Turns a [`World`] into a plain list of sprites and figures, for the canvas or an image.

pub mod actors;
mod contacts;
mod film;
mod overlay;
pub mod palette;
mod png;
mod sketch;
pub mod sprite;
pub mod tiles;
mod trail;
mod view;

pub use film::Film;
pub use overlay::{Overlay, Overlays, draw_path};
pub use png::rasterise;
pub use sketch::{Figure, Pen, Sketch};
pub use sprite::Sprite;
pub use trail::Trail;
pub use view::View;

use crate::collision::tiles::Terrain;
use crate::math::{Aabb, Vec2, vec2};
use crate::schema::value::Pose;
use crate::sim::{Input, Inspection, World};

/// One frame and what is known about it.
#[derive(Clone, Debug)]
pub struct Moment {
    pub world: World,
    /// Of the step that led to this frame.
    pub inspection: Inspection,
    pub trail: Trail,
    /// Where the selected emitter's bullets will fly.
    pub paths: Vec<Vec<Vec2>>,
    /// Of someone who fires the selected emitter.
    pub shooter_pose: Option<Pose>,
}

impl Moment {
    /// A world that has not been inspected.
    pub fn at_rest(world: World) -> Self {
        Self {
            world,
            inspection: Inspection::default(),
            trail: Trail::default(),
            paths: Vec::new(),
            shooter_pose: None,
        }
    }

    /// Plays one frame and keeps its marks.
    pub fn step_inspected(&mut self, input: Input) {
        self.world.step_inspected(input, &mut self.inspection);
        self.trail.add(self.world.frame(), &self.inspection);
    }
}

/// Drawn in this order, in screen coordinates.
#[derive(Debug)]
pub struct Picture {
    pub below: Sketch,
    pub sprites: Vec<Sprite>,
    pub above: Sketch,
}

impl Picture {
    /// For an image, where the terrain cannot have been edited since.
    pub fn of_moment(moment: &Moment, view: View, overlays: Overlays) -> Self {
        Self::of(moment, &moment.world.scene().terrain, view, overlays)
    }

    pub fn of(moment: &Moment, terrain: &Terrain, view: View, overlays: Overlays) -> Self {
        let (mut below, mut above) = (Sketch::new(view), Sketch::new(view));
        below.rect(terrain.bounds, palette::FIELD, Pen::new(1.0, palette::FIELD_EDGE));
        tiles::draw_terrain(terrain, &mut below);
        overlay::draw_below(moment, overlays, &mut below);
        actors::draw_below(&moment.world, &mut below);
        dim_outside(terrain.bounds, &mut above);
        actors::draw_above(&moment.world, &mut above);
        overlay::draw_above(moment, overlays, &mut above);
        contacts::draw(moment, overlays, &mut above);
        Self { below, sprites: sprite::of_bullets(&moment.world, view), above }
    }
}

/// Bullets beyond the field still exist, but a game would not show them.
fn dim_outside(field: Aabb, sketch: &mut Sketch) {
    let field = field.grown(sketch.points(1.0));
    let all = sketch.view.visible().union(field);
    let bands = [
        (all.min, vec2(all.max.x, field.min.y)),
        (vec2(all.min.x, field.max.y), all.max),
        (vec2(all.min.x, field.min.y), vec2(field.min.x, field.max.y)),
        (vec2(field.max.x, field.min.y), vec2(all.max.x, field.max.y)),
    ];
    for (min, max) in bands {
        sketch.rect(Aabb { min, max }, palette::BACKDROP.faded(0.75), Pen::NONE);
    }
}
