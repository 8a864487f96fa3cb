//! The figures that are drawn into an image pixel by pixel.

use tiny_skia::Pixmap;

use super::art::{Bitmap, multiplied};
use super::sprite::{EXTENT_RADII, SHAPES, coverage, distances};
use super::{Decal, Quad, Sprite};
use crate::math::{Aabb, IVec2, Vec2, ivec2, vec2};

pub fn draw_quad(bitmap: &Bitmap, tint: [u8; 4], quad: &Quad, image: &mut Pixmap) {
    let size = ivec2(image.width() as i32, image.height() as i32);
    let [min, max] = [quad.area.min, quad.area.max].map(|corner| (corner + 0.5).floor());
    let [first, end] = [min, max].map(|corner| corner.as_ivec2().clamp(IVec2::ZERO, size));
    let pixels = image.data_mut().as_chunks_mut::<4>().0;
    for (x, y) in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| (x, y))) {
        let source = quad.source_of((ivec2(x, y).as_vec2() + 0.5 - min) / (max - min));
        let texel = multiplied(
            bitmap
                .at(quad.corner + (source * quad.texels.as_vec2()).as_ivec2().min(quad.texels - 1)),
            tint,
        );
        let pixel = &mut pixels[(y * size.x + x) as usize];
        let behind = multiplied(*pixel, [255 - texel[3]; 4]);
        *pixel = [0, 1, 2, 3].map(|channel| texel[channel].saturating_add(behind[channel]));
    }
}

pub fn draw_decal(bitmap: &Bitmap, decal: &Decal, image: &mut Pixmap) {
    let [corner, across, down] = [decal.corner, decal.across, decal.down].map(Vec2::from);
    let [left, top, width, height] = decal.part;
    let area = Aabb::around(corner + (across + down) / 2.0, (across.abs() + down.abs()) / 2.0);
    let size = ivec2(image.width() as i32, image.height() as i32);
    let [first, last] =
        [area.min, area.max].map(|corner| corner.as_ivec2().clamp(IVec2::ZERO, size));
    for (x, y) in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y))) {
        let offset = vec2(x as f32, y as f32) + 0.5 - corner;
        let local = vec2(
            offset.dot(across) / across.length_squared(),
            offset.dot(down) / down.length_squared(),
        );
        if local.cmpge(Vec2::ZERO).all() && local.cmplt(Vec2::ONE).all() {
            let place = ((vec2(left, top) + local * vec2(width, height)) * bitmap.size.as_vec2())
                .as_ivec2();
            let [red, green, blue, alpha] =
                multiplied(bitmap.at(place.clamp(IVec2::ZERO, bitmap.size - 1)), decal.tint)
                    .map(f32::from);
            blend(image, x, y, [red, green, blue], alpha / 255.0);
        }
    }
}

/// Row by row, from a side's first pixel centre up to the next side's, so that neighbours share none.
pub fn draw_triangle(corners: [(Vec2, [u8; 4]); 3], image: &mut Pixmap) {
    let first_pixel =
        |coordinate: f32, limit: u32| ((coordinate - 0.5).ceil() as i32).clamp(0, limit as i32);
    let mut corners = corners.map(|(point, rgba)| (point, glam::Vec4::from(rgba.map(f32::from))));
    corners.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    let [top, middle, bottom] = corners;
    for y in first_pixel(top.0.y, image.height())..first_pixel(bottom.0.y, image.height()) {
        let cross = |from: (Vec2, glam::Vec4), to: (Vec2, glam::Vec4)| {
            let along = (y as f32 + 0.5 - from.0.y) / (to.0.y - from.0.y);
            (from.0.lerp(to.0, along).x, from.1.lerp(to.1, along))
        };
        let long = cross(top, bottom);
        let short =
            if y as f32 + 0.5 < middle.0.y { cross(top, middle) } else { cross(middle, bottom) };
        let (left, right) = if long.0 < short.0 { (long, short) } else { (short, long) };
        for x in first_pixel(left.0, image.width())..first_pixel(right.0, image.width()) {
            let rgba = left.1.lerp(right.1, (x as f32 + 0.5 - left.0) / (right.0 - left.0));
            blend(image, x, y, rgba.truncate().into(), rgba.w / 255.0);
        }
    }
}

pub fn draw_sprite(sprite: &Sprite, image: &mut Pixmap) {
    let centre = Vec2::from(sprite.centre);
    let axis = Vec2::from(sprite.axis);
    let radius_px = axis.length();
    let opacity = f32::from(sprite.rgba[3]) / 255.0;
    if radius_px < 1e-3 {
        return;
    }
    let size = vec2(image.width() as f32, image.height() as f32);
    let [first, last] = [-1.0, 1.0]
        .map(|side| (centre + side * radius_px * EXTENT_RADII).clamp(Vec2::ZERO, size).as_ivec2());
    for (x, y) in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y))) {
        let offset = vec2(x as f32, y as f32) + 0.5 - centre;
        let local = vec2(offset.dot(axis), offset.dot(axis.perp())) / (radius_px * radius_px);
        let layers = coverage(distances(SHAPES[sprite.shape as usize], local), radius_px);
        let tinted = layers.body - layers.core + layers.glow;
        let light = [0, 1, 2].map(|channel| {
            (f32::from(sprite.rgba[channel]) * tinted + 255.0 * layers.core) * opacity
        });
        blend(image, x, y, light, layers.body * opacity);
    }
}

/// Hides `alpha` of an opaque pixel and adds `light` to it.
pub fn blend(image: &mut Pixmap, x: i32, y: i32, light: [f32; 3], alpha: f32) {
    let width = image.width() as i32;
    let height = image.height() as i32;
    if (0..width).contains(&x) && (0..height).contains(&y) {
        let pixel = &mut image.data_mut()[(y * width + x) as usize * 4..];
        for (channel, light) in pixel.iter_mut().zip(light) {
            *channel = (f32::from(*channel) * (1.0 - alpha) + light).round() as u8;
        }
    }
}
