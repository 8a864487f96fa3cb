//! Bitmaps as egui textures, and quads as meshes.

use std::collections::HashMap;

use egui::emath::GuiRounding;
use egui::epaint::Vertex;
use egui::{
    Color32, ColorImage, Context, Id, Mesh, Painter, TextureFilter, TextureHandle, TextureId,
    TextureOptions,
};

use super::paint::{from_pos, to_pos};
use crate::draw::{Batch, Bitmap, Quad};
use crate::math::{Vec2, vec2};

/// Each with the last pass that drew it.
#[derive(Clone, Default)]
struct Textures(HashMap<u64, (TextureHandle, u64)>);

fn with_textures<R>(context: &Context, work: impl FnOnce(&mut Textures) -> R) -> R {
    context.data_mut(|data| work(data.get_temp_mut_or_default(Id::NULL)))
}

pub fn texture_of(context: &Context, bitmap: &Bitmap) -> TextureId {
    let known = with_textures(context, |textures| textures.0.remove(&bitmap.id));
    let handle = known.map(|(handle, _)| handle).unwrap_or_else(|| {
        let image = ColorImage::from_rgba_premultiplied(
            bitmap.size.to_array().map(|side| side as usize),
            bitmap.pixels.as_flattened(),
        );
        context.load_texture(
            "tiles",
            image,
            TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST },
        )
    });
    let id = handle.id();
    let pass = context.cumulative_pass_nr();
    with_textures(context, |textures| textures.0.insert(bitmap.id, (handle, pass)));
    id
}

/// Frees the textures that neither this pass nor the last has drawn.
pub fn release_unused(context: &Context) {
    let pass = context.cumulative_pass_nr();
    with_textures(context, |textures| textures.0.retain(|_, (_, drawn)| *drawn + 1 >= pass));
}

pub fn mesh_of(
    painter: &Painter,
    bitmap: &Bitmap,
    [red, green, blue, alpha]: [u8; 4],
    quads: &[Quad],
) -> Mesh {
    let mut mesh = Mesh::with_texture(texture_of(painter.ctx(), bitmap));
    let scale = painter.pixels_per_point();
    let color = Color32::from_rgba_premultiplied(red, green, blue, alpha);
    mesh.reserve_vertices(quads.len() * 4);
    mesh.reserve_triangles(quads.len() * 2);
    for quad in quads {
        let [min, max] = [quad.area.min, quad.area.max]
            .map(|corner| from_pos(to_pos(corner).round_to_pixels(scale)));
        // A tile that is shrunk is smoothed, which must not reach into its neighbours on the sheet.
        let is_shrunk =
            ((max - min) * scale).cmplt(quad.flip.size_after(quad.texels).as_vec2() - 0.01).any();
        let inset = if is_shrunk { 0.5 } else { 0.01 };
        let corner = quad.corner.as_vec2() + inset;
        let texels = quad.texels.as_vec2() - 2.0 * inset;
        let first = mesh.vertices.len() as u32;
        mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
        mesh.vertices.extend([Vec2::ZERO, vec2(1.0, 0.0), vec2(0.0, 1.0), Vec2::ONE].map(|unit| {
            Vertex {
                pos: to_pos(min + (max - min) * unit),
                uv: to_pos((corner + texels * quad.source_of(unit)) / bitmap.size.as_vec2()),
                color,
            }
        }));
    }
    mesh
}

/// For where there is no GPU to draw them as instances.
pub fn mesh_of_decals(context: &Context, batch: &Batch) -> Mesh {
    let mut mesh = Mesh::with_texture(texture_of(context, &batch.bitmap));
    for decal in &batch.decals {
        let [red, green, blue, alpha] = decal.tint;
        let [left, top, width, height] = decal.part;
        let first = mesh.vertices.len() as u32;
        mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
        mesh.vertices.extend([Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|unit| Vertex {
            pos: to_pos(
                Vec2::from(decal.corner)
                    + Vec2::from(decal.across) * unit.x
                    + Vec2::from(decal.down) * unit.y,
            ),
            uv: to_pos(vec2(left, top) + vec2(width, height) * unit),
            color: Color32::from_rgba_premultiplied(red, green, blue, alpha),
        }));
    }
    mesh
}
