//! Draws sprites and decals: as instances where there is a GPU, and otherwise as textured meshes.

use eframe::egui_wgpu::{Callback, RenderState};
use egui::{Mesh, Painter, Rect};

use super::paint::paint_swatch;
use super::textures::mesh_of_instances;
use super::{gpu, limits};
use crate::math::Vec2;
use crate::pattern;
use crate::scene::atlas::Atlas;
use crate::scene::{Instance, SheetBatch, Sprite};
use crate::value::Colour;

/// The bullet of an icon points up and to the right. This is in shares of the icon's side.
const ICON_AXIS: [f32; 2] = [0.145, -0.145];

#[derive(Default)]
pub struct BulletPainter {
    has_gpu: bool,
}

impl BulletPainter {
    /// Draws instances on this GPU from now on, or meshes if there is none.
    pub fn use_gpu(&mut self, state: Option<&RenderState>) {
        if let Some(state) = state {
            gpu::install(state);
        }
        self.has_gpu = state.is_some();
    }

    /// Acts as if there were a GPU. It is for benchmarks, which stop before the drawing.
    pub fn assume_gpu(&mut self) {
        self.has_gpu = true;
    }

    /// Paints the canvas's bullets. There is one set of instance buffers, so call it once in a frame.
    pub fn paint(
        &self,
        painter: &Painter,
        canvas: Rect,
        mut sprites: Vec<Sprite>,
        mut batches: Vec<SheetBatch>,
    ) {
        let max_count =
            if self.has_gpu { limits::MAX_INSTANCES } else { limits::MAX_MESH_INSTANCES };
        limits::thin(&mut sprites, max_count);
        limits::thin_batches(&mut batches, max_count);
        if !self.has_gpu {
            painter.add(mesh_of_sprites(painter, &sprites));
            for batch in &batches {
                painter.add(mesh_of_instances(painter.ctx(), &batch.bitmap, &batch.instances));
            }
        } else if !sprites.is_empty() || !batches.is_empty() {
            let draw = gpu::Draw { canvas, sprites, batches };
            painter.add(Callback::new_paint_callback(canvas, draw));
        }
    }
}

/// Paints a bullet as the icon of a list row.
pub fn paint_bullet_icon(painter: &Painter, place: Rect, shape: pattern::Shape, colour: Colour) {
    paint_swatch(painter, place.shrink(2.0), |_| {});
    paint_bullet(painter, place, shape, colour);
}

/// Paints a shape in the middle of a square, at a size that suits that.
pub fn paint_bullet(painter: &Painter, place: Rect, shape: pattern::Shape, colour: Colour) {
    let [red, green, blue] = colour.0;
    let sprite = Sprite {
        centre: place.center().into(),
        axis: ICON_AXIS.map(|share| share * place.width()),
        rgba: [red, green, blue, 255],
        shape: shape as u32,
        stretch: 1.0,
    };
    painter.add(mesh_of_sprites(painter, &[sprite]));
}

/// Makes a mesh of the quads that a game would draw.
fn mesh_of_sprites(painter: &Painter, sprites: &[Sprite]) -> Mesh {
    let atlas = Atlas::get();
    // The atlas chooses its picture by the size in pixels.
    let pixels_per_point = painter.pixels_per_point();
    let in_pixels = |sprite: &Sprite| Sprite {
        centre: sprite.centre.map(|points| points * pixels_per_point),
        axis: sprite.axis.map(|points| points * pixels_per_point),
        ..*sprite
    };
    let quads = sprites.iter().flat_map(|sprite| atlas.bullet(&in_pixels(sprite)));
    let instances: Vec<Instance> =
        quads.map(|quad| quad.transformed(1.0 / pixels_per_point, Vec2::ZERO)).collect();
    mesh_of_instances(painter.ctx(), &atlas.bitmap, &instances)
}
