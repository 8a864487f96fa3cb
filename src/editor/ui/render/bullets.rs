//! Draws sprites: on the GPU where there is one, and otherwise as one textured mesh.

use eframe::egui_wgpu::{Callback, RenderState};
use egui::epaint::Vertex;
use egui::{Color32, ColorImage, Mesh, Painter, Rect, TextureHandle, TextureOptions, pos2};

use super::gpu;
use super::paint::to_pos;
use super::textures::mesh_of_decals;
use crate::draw::sprite::{Coverage, EXTENT_RADII, SHAPES, coverage, distances};
use crate::draw::{Batch, Sprite};
use crate::math::{Vec2, vec2};
use crate::pattern;

const MESH_CELL_TEXELS: usize = 48;

pub struct BulletPainter {
    has_gpu: bool,
    /// The tinted layer of each shape, and under it the white one.
    mesh_atlas: TextureHandle,
}

/// The distances at each texel of a strip of all the shapes, row by row.
pub(super) fn atlas_distances(cell_texels: usize) -> impl Iterator<Item = [f32; 2]> {
    let local =
        move |texel: usize| ((texel as f32 + 0.5) / cell_texels as f32 * 2.0 - 1.0) * EXTENT_RADII;
    (0..cell_texels).flat_map(move |y| {
        SHAPES.into_iter().flat_map(move |shape| {
            (0..cell_texels).map(move |x| distances(shape, vec2(local(x), local(y))))
        })
    })
}

impl BulletPainter {
    pub fn new(context: &egui::Context) -> Self {
        let radius_texels = MESH_CELL_TEXELS as f32 / (2.0 * EXTENT_RADII);
        let layers: Vec<Coverage> = atlas_distances(MESH_CELL_TEXELS)
            .map(|distances| coverage(distances, radius_texels))
            .collect();
        let grey = |light: f32, alpha: f32| {
            let [light, alpha] = [light, alpha].map(|share| (share * 255.0).round() as u8);
            Color32::from_rgba_premultiplied(light, light, light, alpha)
        };
        let tinted = layers.iter().map(|layer| grey(layer.body + layer.glow, layer.body));
        let texels =
            tinted.chain(layers.iter().map(|layer| grey(layer.core, layer.core))).collect();
        let image =
            ColorImage::new([MESH_CELL_TEXELS * SHAPES.len(), MESH_CELL_TEXELS * 2], texels);
        Self {
            has_gpu: false,
            mesh_atlas: context.load_texture("bullet shapes", image, TextureOptions::LINEAR),
        }
    }

    pub fn use_gpu(&mut self, state: Option<&RenderState>) {
        state.into_iter().for_each(gpu::install);
        self.has_gpu = state.is_some();
    }

    /// For benchmarks, which stop before the drawing.
    pub fn assume_gpu(&mut self) {
        self.has_gpu = true;
    }

    /// For the canvas, once in a frame.
    pub fn paint(
        &self,
        painter: &Painter,
        canvas: Rect,
        sprites: Vec<Sprite>,
        batches: Vec<Batch>,
    ) {
        if !self.has_gpu {
            self.paint_mesh(painter, &sprites);
            batches.iter().for_each(|batch| _ = painter.add(mesh_of_decals(painter.ctx(), batch)));
        } else if !sprites.is_empty() || !batches.is_empty() {
            painter
                .add(Callback::new_paint_callback(canvas, gpu::Draw { canvas, sprites, batches }));
        }
    }

    /// A bullet as the icon of a list row.
    pub fn paint_icon(&self, painter: &Painter, place: Rect, bullet: &pattern::Bullet) {
        super::paint_swatch(painter, place.shrink(2.0), |_| {});
        let [red, green, blue] = bullet.first_colour().0;
        let sprite = Sprite {
            centre: place.center().into(),
            axis: [3.2, -3.2],
            rgba: [red, green, blue, 255],
            shape: bullet.shape as u32,
        };
        self.paint_mesh(painter, &[sprite]);
    }

    fn paint_mesh(&self, painter: &Painter, sprites: &[Sprite]) {
        let mut mesh = Mesh::with_texture(self.mesh_atlas.id());
        for sprite in sprites {
            let [red, green, blue, alpha] = sprite.rgba;
            let centre = Vec2::from(sprite.centre);
            let axis = Vec2::from(sprite.axis) * EXTENT_RADII;
            for (row, color) in [
                (0.0, Color32::from_rgba_unmultiplied(red, green, blue, alpha)),
                (1.0, Color32::from_white_alpha(alpha)),
            ] {
                let first = mesh.vertices.len() as u32;
                mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
                mesh.vertices.extend(
                    [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(1.0, 1.0)].map(|unit| {
                        Vertex {
                            pos: to_pos(centre + axis.rotate(unit * 2.0 - 1.0)),
                            uv: pos2(
                                (sprite.shape as f32 + unit.x) / SHAPES.len() as f32,
                                (row + unit.y) / 2.0,
                            ),
                            color,
                        }
                    }),
                );
            }
        }
        painter.add(mesh);
    }
}
