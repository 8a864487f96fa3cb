//! The figures that are drawn into an image pixel by pixel.

use glam::Vec4;
use tiny_skia::Pixmap;

use crate::math::{Aabb, IVec2, Vec2, ivec2, vec2};
use crate::scene::shapes::{EXTENT_RADII, SHAPES, coverage, distances};
use crate::scene::sprite::Sprite;
use crate::scene::{Bitmap, Instance, Quad, multiplied};

/// A smaller sprite covers nothing, and its radius is not safe to divide by.
const MIN_SPRITE_RADIUS_PX: f32 = 1e-3;

fn image_size(image: &Pixmap) -> IVec2 {
    ivec2(image.width() as i32, image.height() as i32)
}

/// Lists the pixels that `area` touches, row by row, but none that are far outside an image of `size`.
fn pixels_touching(area: Aabb, size: IVec2) -> impl Iterator<Item = IVec2> {
    let first = area.min.as_ivec2().clamp(IVec2::ZERO, size);
    let last = area.max.as_ivec2().clamp(IVec2::ZERO, size);
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)))
}

/// Draws a tile. Its corners are snapped to pixels, and each pixel takes the texel under its centre.
/// The image may be translucent.
pub fn draw_quad(bitmap: &Bitmap, tint: [u8; 4], quad: &Quad, image: &mut Pixmap) {
    let size = image_size(image);
    let min = (quad.area.min + 0.5).floor();
    let max = (quad.area.max + 0.5).floor();
    let first = min.as_ivec2().clamp(IVec2::ZERO, size);
    let end = max.as_ivec2().clamp(IVec2::ZERO, size);
    let (pixels, _) = image.data_mut().as_chunks_mut::<4>();
    for y in first.y..end.y {
        for x in first.x..end.x {
            let source = quad.source_of((ivec2(x, y).as_vec2() + 0.5 - min) / (max - min));
            let in_part = (source * quad.texels.as_vec2()).as_ivec2().min(quad.texels - 1);
            let texel = multiplied(bitmap.at(quad.corner + in_part), tint);
            let pixel = &mut pixels[(y * size.x + x) as usize];
            let behind = multiplied(*pixel, [255 - texel[3]; 4]);
            *pixel = [0, 1, 2, 3].map(|channel| texel[channel].saturating_add(behind[channel]));
        }
    }
}

/// Draws an instance as a GPU would. Each pixel's centre is solved for how far it lies along the two sides.
pub fn draw_instance(bitmap: &Bitmap, instance: &Instance, image: &mut Pixmap) {
    let [corner, across, down] = [instance.corner, instance.across, instance.down].map(Vec2::from);
    let [left, top, width, height] = instance.part;
    let area = across.perp_dot(down);
    for pixel in pixels_touching(instance.bounds(), image_size(image)) {
        let offset = pixel.as_vec2() + 0.5 - corner;
        let in_part = vec2(offset.perp_dot(down), across.perp_dot(offset)) / area;
        if in_part.cmpge(Vec2::ZERO).all() && in_part.cmplt(Vec2::ONE).all() {
            let point = (vec2(left, top) + in_part * vec2(width, height)) * bitmap.size.as_vec2();
            let rgba = sample(bitmap, point) * Vec4::from(instance.tint.map(f32::from)) / 255.0;
            blend(image, pixel.x, pixel.y, rgba.truncate().into(), rgba.w / 255.0);
        }
    }
}

/// Returns a bitmap's colour at a point that is measured in texels.
fn sample(bitmap: &Bitmap, point: Vec2) -> Vec4 {
    let texel = |place: IVec2| {
        Vec4::from(bitmap.at(place.clamp(IVec2::ZERO, bitmap.size - 1)).map(f32::from))
    };
    if !bitmap.is_smooth {
        return texel(point.as_ivec2());
    }
    let first = (point - 0.5).floor();
    let share = point - 0.5 - first;
    let row = |left: IVec2| texel(left).lerp(texel(left + IVec2::X), share.x);
    row(first.as_ivec2()).lerp(row(first.as_ivec2() + IVec2::Y), share.y)
}

/// A point of a triangle, and its colour.
#[derive(Clone, Copy)]
struct Vertex {
    point: Vec2,
    rgba: Vec4,
}

impl Vertex {
    /// Returns where the side from here to `end` crosses the height `y`.
    fn crossing(self, end: Self, y: f32) -> Self {
        let along = (y - self.point.y) / (end.point.y - self.point.y);
        Self { point: self.point.lerp(end.point, along), rgba: self.rgba.lerp(end.rgba, along) }
    }
}

/// Draws a triangle whose colour blends between its corners.
///
/// Each row is filled between the long side, from the top corner to the bottom one, and whichever of
/// the other two is at that height. A pixel belongs to the triangle if its centre does, counting the
/// top and left edges only. So neighbours share no pixel, and none is blended twice.
pub fn draw_triangle(corners: [(Vec2, [u8; 4]); 3], image: &mut Pixmap) {
    let size = image_size(image);
    let first_centre_from = |edge: f32, limit: i32| ((edge - 0.5).ceil() as i32).clamp(0, limit);
    let mut vertices =
        corners.map(|(point, rgba)| Vertex { point, rgba: rgba.map(f32::from).into() });
    vertices.sort_by(|a, b| a.point.y.total_cmp(&b.point.y));
    let [top, middle, bottom] = vertices;
    for row in first_centre_from(top.point.y, size.y)..first_centre_from(bottom.point.y, size.y) {
        let y = row as f32 + 0.5;
        let long = top.crossing(bottom, y);
        let short =
            if y < middle.point.y { top.crossing(middle, y) } else { middle.crossing(bottom, y) };
        let [left, right] =
            if long.point.x < short.point.x { [long, short] } else { [short, long] };
        let columns =
            first_centre_from(left.point.x, size.x)..first_centre_from(right.point.x, size.x);
        for column in columns {
            let along = (column as f32 + 0.5 - left.point.x) / (right.point.x - left.point.x);
            let rgba = left.rgba.lerp(right.rgba, along);
            blend(image, column, row, rgba.truncate().into(), rgba.w / 255.0);
        }
    }
}

/// Draws a bullet, by evaluating its shape's distance function at each pixel near it.
pub fn draw_sprite(sprite: &Sprite, image: &mut Pixmap) {
    let centre = Vec2::from(sprite.centre);
    let axis = Vec2::from(sprite.axis);
    let radius_px = axis.length();
    if radius_px < MIN_SPRITE_RADIUS_PX {
        return;
    }
    let shape = SHAPES[sprite.shape as usize];
    let opacity = f32::from(sprite.rgba[3]) / 255.0;
    let area =
        Aabb::around(centre, Vec2::splat(radius_px * EXTENT_RADII * sprite.stretch.max(1.0)));
    for pixel in pixels_touching(area, image_size(image)) {
        let offset = pixel.as_vec2() + 0.5 - centre;
        let in_radii = vec2(offset.dot(axis) / sprite.stretch, offset.dot(axis.perp()))
            / (radius_px * radius_px);
        let covered = coverage(distances(shape, in_radii), radius_px);
        let coloured = covered.body - covered.core + covered.glow;
        let light = [0, 1, 2].map(|channel| {
            (f32::from(sprite.rgba[channel]) * coloured + 255.0 * covered.core) * opacity
        });
        blend(image, pixel.x, pixel.y, light, covered.body * opacity);
    }
}

/// Hides `alpha` of a pixel and adds `light` to it. A pixel outside the image is ignored.
pub fn blend(image: &mut Pixmap, x: i32, y: i32, light: [f32; 3], alpha: f32) {
    let width = image.width() as i32;
    let height = image.height() as i32;
    if (0..width).contains(&x) && (0..height).contains(&y) {
        let pixel = &mut image.data_mut()[(y * width + x) as usize * 4..];
        let [red, green, blue] = light;
        for (channel, light) in pixel.iter_mut().zip([red, green, blue, 255.0 * alpha]) {
            *channel = (f32::from(*channel) * (1.0 - alpha) + light).round() as u8;
        }
    }
}
