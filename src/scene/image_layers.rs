//! Layers that are one image.

use std::sync::Arc;

use super::art::TileImage;
use super::bitmap::Bitmap;
use super::sketch::{Quad, Sketch};
use crate::collision::tiles::Flip;
use crate::map::{PlacedLayer, Viewpoint};
use crate::math::{Aabb, IVec2, Vec2, ivec2};

/// With more copies in view than this, each is too small to make out, and their mean colour is drawn.
const MAX_COPIES: i64 = 10_000;
/// The size of what stands in for an image that cannot be read.
const PLACEHOLDER_PX: Vec2 = Vec2::splat(128.0);

/// Draws a layer's image with its repeats. If the layer moves, that ends at `bounds`, the map's edge.
pub fn draw_image_layer(
    placed: PlacedLayer<'_>,
    bitmap: Option<&Arc<Bitmap>>,
    viewpoint: Viewpoint,
    bounds: Aabb,
    tint: [u8; 4],
    sketch: &mut Sketch,
) {
    let size_px = bitmap.map_or(PLACEHOLDER_PX, |bitmap| bitmap.size.as_vec2());
    let bitmap = bitmap.unwrap_or(TileImage::placeholder(size_px).bitmap);
    let grid = placed.image_grid(size_px, viewpoint);
    let visible = sketch.view.visible();
    let shown = if placed.is_fixed() { visible } else { visible.intersection(bounds) };
    let Some([first, last]) = grid.cells_in(shown) else { return };
    let copies = last - first + 1;
    if i64::from(copies.x) * i64::from(copies.y) > MAX_COPIES {
        let mean = Bitmap::new(IVec2::ONE, vec![bitmap.mean(IVec2::ZERO, bitmap.size)]);
        let area = grid.area_of(first).union(grid.area_of(last)).intersection(shown);
        sketch.image(
            &mean,
            tint,
            Quad { area, corner: IVec2::ZERO, texels: IVec2::ONE, flip: Flip::NONE },
        );
        return;
    }
    let texel_px = grid.cell_size / bitmap.size.as_vec2();
    for y in first.y..=last.y {
        for x in first.x..=last.x {
            let origin = grid.area_of(ivec2(x, y)).min;
            // Each copy is cut down to the whole texels that are shown.
            let corner = ((shown.min - origin) / texel_px).floor().as_ivec2().max(IVec2::ZERO);
            let end = ((shown.max - origin) / texel_px).ceil().as_ivec2().min(bitmap.size);
            if corner.cmplt(end).all() {
                let area = Aabb {
                    min: origin + corner.as_vec2() * texel_px,
                    max: origin + end.as_vec2() * texel_px,
                };
                sketch.image(
                    bitmap,
                    tint,
                    Quad { area, corner, texels: end - corner, flip: Flip::NONE },
                );
            }
        }
    }
}
