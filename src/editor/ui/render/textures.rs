//! Bitmaps as egui textures, and quads as meshes.

use std::collections::HashMap;

use egui::emath::GuiRounding;
use egui::epaint::Vertex;
use egui::{
    ColorImage, Context, Id, Mesh, Painter, TextureFilter, TextureHandle, TextureId, TextureOptions,
};

use super::egui_types::{from_pos, from_premultiplied, to_pos};
use super::limits::fit_image;
use crate::math::{Vec2, vec2};
use crate::scene::{Bitmap, Instance, Quad};

/// Pixel art stays sharp when it is enlarged, and is smoothed when it is shrunk.
const PIXEL_ART: TextureOptions =
    TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };

#[derive(Clone)]
struct CachedTexture {
    handle: TextureHandle,
    texels: usize,
    /// The last of egui's passes that drew it.
    last_pass: u64,
}

/// The textures in use, by the id of their bitmap.
#[derive(Clone, Default)]
struct Cache(HashMap<u64, CachedTexture>);

/// The context is locked during `work`, which therefore must not use it.
fn with_cache<R>(context: &Context, work: impl FnOnce(&mut Cache) -> R) -> R {
    context.data_mut(|data| work(data.get_temp_mut_or_default(Id::NULL)))
}

/// Returns the texture of a bitmap, which is uploaded if it is new.
pub fn texture_of(context: &Context, bitmap: &Bitmap) -> TextureId {
    let cached = with_cache(context, |cache| cache.0.remove(&bitmap.id));
    let mut texture = cached.unwrap_or_else(|| upload(context, bitmap));
    texture.last_pass = context.cumulative_pass_nr();
    let id = texture.handle.id();
    with_cache(context, |cache| cache.0.insert(bitmap.id, texture));
    id
}

fn upload(context: &Context, bitmap: &Bitmap) -> CachedTexture {
    let cached_texels =
        with_cache(context, |cache| cache.0.values().map(|texture| texture.texels).sum());
    let max_side = context.input(|input| input.max_texture_side);
    let fitted = fit_image(bitmap, max_side, cached_texels);
    let image = ColorImage::from_rgba_premultiplied(fitted.size, fitted.pixels.as_flattened());
    let options = if bitmap.is_smooth { TextureOptions::LINEAR } else { PIXEL_ART };
    let handle = context.load_texture("tiles", image, options);
    CachedTexture { handle, texels: fitted.pixels.len(), last_pass: 0 }
}

/// Frees the textures that neither this pass nor the last has drawn.
pub fn release_unused(context: &Context) {
    let pass = context.cumulative_pass_nr();
    with_cache(context, |cache| cache.0.retain(|_, texture| texture.last_pass + 1 >= pass));
}

/// Adds two triangles. `vertex_at` is given each corner of the unit square.
#[inline]
fn add_quad(mesh: &mut Mesh, vertex_at: impl Fn(Vec2) -> Vertex) {
    let first = mesh.vertices.len() as u32;
    mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
    mesh.vertices.extend([Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(vertex_at));
}

/// Makes a mesh of parts of a bitmap. They are snapped to pixels, so that neighbours leave no seam.
pub fn mesh_of_tiles(painter: &Painter, bitmap: &Bitmap, tint: [u8; 4], quads: &[Quad]) -> Mesh {
    let mut mesh = Mesh::with_texture(texture_of(painter.ctx(), bitmap));
    let pixels_per_point = painter.pixels_per_point();
    let snapped = |point: Vec2| from_pos(to_pos(point).round_to_pixels(pixels_per_point));
    let color = from_premultiplied(tint);
    mesh.reserve_vertices(quads.len() * 4);
    mesh.reserve_triangles(quads.len() * 2);
    for quad in quads {
        let min = snapped(quad.area.min);
        let size = snapped(quad.area.max) - min;
        // A tile that is shrunk is smoothed, which must not reach into its neighbours on the sheet.
        let full_size_px = quad.flip.size_after(quad.texels).as_vec2();
        let is_shrunk = (size * pixels_per_point).cmplt(full_size_px - 0.01).any();
        let inset_texels = if is_shrunk { 0.5 } else { 0.01 };
        let corner = quad.corner.as_vec2() + inset_texels;
        let texels = quad.texels.as_vec2() - 2.0 * inset_texels;
        add_quad(&mut mesh, |unit| Vertex {
            pos: to_pos(min + size * unit),
            uv: to_pos((corner + texels * quad.source_of(unit)) / bitmap.size.as_vec2()),
            color,
        });
    }
    mesh
}

/// Makes a mesh of instances.
pub fn mesh_of_instances(context: &Context, bitmap: &Bitmap, instances: &[Instance]) -> Mesh {
    let mut mesh = Mesh::with_texture(texture_of(context, bitmap));
    for instance in instances {
        let corner = Vec2::from(instance.corner);
        let across = Vec2::from(instance.across);
        let down = Vec2::from(instance.down);
        let [left, top, width, height] = instance.part;
        add_quad(&mut mesh, |unit| Vertex {
            pos: to_pos(corner + across * unit.x + down * unit.y),
            uv: to_pos(vec2(left, top) + vec2(width, height) * unit),
            color: from_premultiplied(instance.tint),
        });
    }
    mesh
}
