//! Draws sprites and decals: as instances where there is a GPU, and otherwise as textured meshes.

use eframe::egui_wgpu::{Callback, RenderState};
use egui::epaint::Vertex;
use egui::{Color32, ColorImage, Mesh, Painter, Rect, TextureHandle, TextureOptions, pos2};

use super::egui_types::to_pos;
use super::paint::paint_swatch;
use super::textures::{add_quad, mesh_of_decals};
use super::{gpu, limits};
use crate::draw::shapes::SHAPES;
use crate::draw::sprite::{Coverage, EXTENT_RADII, coverage};
use crate::draw::{Batch, Sprite};
use crate::math::Vec2;
use crate::pattern;
use crate::value::Colour;

/// The side of one shape in the meshes' atlas.
pub(super) const MESH_CELL_TEXELS: usize = 48;
/// The bullet of an icon points up and to the right. This is in shares of the icon's side.
const ICON_AXIS: [f32; 2] = [0.145, -0.145];

pub struct BulletPainter {
    has_gpu: bool,
    /// Two rows of all the shapes: the part that is tinted, and the white core.
    mesh_atlas: TextureHandle,
}

impl BulletPainter {
    pub fn new(context: &egui::Context) -> Self {
        let mesh_atlas =
            context.load_texture("bullet shapes", mesh_atlas(), TextureOptions::LINEAR);
        Self { has_gpu: false, mesh_atlas }
    }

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
        mut batches: Vec<Batch>,
    ) {
        let max_count =
            if self.has_gpu { limits::MAX_INSTANCES } else { limits::MAX_MESH_INSTANCES };
        limits::thin(&mut sprites, max_count);
        limits::thin_batches(&mut batches, max_count);
        if !self.has_gpu {
            painter.add(self.mesh_of_sprites(&sprites));
            for batch in &batches {
                painter.add(mesh_of_decals(painter.ctx(), &batch.bitmap, &batch.decals));
            }
        } else if !sprites.is_empty() || !batches.is_empty() {
            let draw = gpu::Draw { canvas, sprites, batches };
            painter.add(Callback::new_paint_callback(canvas, draw));
        }
    }

    /// Paints a bullet as the icon of a list row.
    pub fn paint_icon(
        &self,
        painter: &Painter,
        place: Rect,
        shape: pattern::Shape,
        colour: Colour,
    ) {
        paint_swatch(painter, place.shrink(2.0), |_| {});
        self.paint_shape(painter, place, shape, colour);
    }

    /// Paints a shape in the middle of a square, at a size that suits that.
    pub fn paint_shape(
        &self,
        painter: &Painter,
        place: Rect,
        shape: pattern::Shape,
        colour: Colour,
    ) {
        let [red, green, blue] = colour.0;
        let sprite = Sprite {
            centre: place.center().into(),
            axis: ICON_AXIS.map(|share| share * place.width()),
            rgba: [red, green, blue, 255],
            shape: shape as u32,
            stretch: 1.0,
        };
        painter.add(self.mesh_of_sprites(&[sprite]));
    }

    fn mesh_of_sprites(&self, sprites: &[Sprite]) -> Mesh {
        let mut mesh = Mesh::with_texture(self.mesh_atlas.id());
        for sprite in sprites {
            let [red, green, blue, alpha] = sprite.rgba;
            let centre = Vec2::from(sprite.centre);
            let axis = Vec2::from(sprite.axis) * EXTENT_RADII;
            let column = sprite.shape as f32;
            let tint = Color32::from_rgba_unmultiplied(red, green, blue, alpha);
            for (row, color) in [(0.0, tint), (1.0, Color32::from_white_alpha(alpha))] {
                add_quad(&mut mesh, |unit| Vertex {
                    pos: to_pos(
                        centre + axis.rotate((unit * 2.0 - 1.0) * Vec2::new(sprite.stretch, 1.0)),
                    ),
                    uv: pos2((column + unit.x) / SHAPES.len() as f32, (row + unit.y) / 2.0),
                    color,
                });
            }
        }
        mesh
    }
}

fn mesh_atlas() -> ColorImage {
    let radius_texels = MESH_CELL_TEXELS as f32 / (2.0 * EXTENT_RADII);
    let coverages: Vec<Coverage> = gpu::atlas_distances(MESH_CELL_TEXELS)
        .into_iter()
        .map(|distances| coverage(distances, radius_texels))
        .collect();
    let tinted = coverages.iter().map(|texel| grey(texel.body + texel.glow, texel.body));
    let cores = coverages.iter().map(|texel| grey(texel.core, texel.core));
    let size = [MESH_CELL_TEXELS * SHAPES.len(), MESH_CELL_TEXELS * 2];
    ColorImage::new(size, tinted.chain(cores).collect())
}

/// Makes a premultiplied grey from shares between 0 and 1.
fn grey(light: f32, alpha: f32) -> Color32 {
    let light = (light * 255.0).round() as u8;
    let alpha = (alpha * 255.0).round() as u8;
    Color32::from_rgba_premultiplied(light, light, light, alpha)
}
