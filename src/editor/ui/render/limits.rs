//! Keeps what a frame hands to the GPU within its limits, whatever the document.
//!
//! A buffer holds at most 256 MiB. egui puts all of a frame's meshes in one, and doubles it when it is too
//! small, so a frame must stay under 128 MiB, or 6.7 million vertices. Tile layers bound themselves (see
//! `scene::layers`), to 1.2 million on the canvas and as many on the minimap. The other figures under and
//! over the bullets get a million each, and bullets that are meshes 1.2 million. The rest is for panels.

use std::borrow::Cow;

use crate::math::{IVec2, ivec2};
use crate::scene::palette::Ink;
use crate::scene::{Bitmap, Figure, Pen, SheetBatch};

/// The most vertices for the figures of one sketch, apart from its tiles.
pub const MAX_FIGURE_VERTICES: usize = 1_000_000;
/// Of those, so many are kept for the note that says that some figures are left out.
const NOTE_VERTICES: usize = 256;
/// The most sprites, and the most decals, that are drawn as instances. A decal takes 44 bytes.
pub const MAX_INSTANCES: usize = 2_500_000;
/// The most of each that are drawn as meshes. A sprite takes eight vertices, and a decal four.
pub const MAX_MESH_INSTANCES: usize = 100_000;
/// The room for one cache of textures, which is 1 GiB.
const MAX_CACHED_TEXELS: usize = 256 << 20;
/// A texture may be this large however full its cache is.
const MIN_ALLOWED_TEXELS: usize = 64 * 64;
const FIGURE_KINDS: usize = 8;

/// Keeps at most `max_count` items, evenly spread, so that no part of a pattern looks empty.
pub fn thin<T>(items: &mut Vec<T>, max_count: usize) {
    keep_one_in(items.len().div_ceil(max_count), items);
}

/// Keeps about `max_count` decals in all, and some of each batch.
pub fn thin_batches(batches: &mut [SheetBatch], max_count: usize) {
    let count: usize = batches.iter().map(|batch| batch.instances.len()).sum();
    for batch in batches {
        keep_one_in(count.div_ceil(max_count), &mut batch.instances);
    }
}

fn keep_one_in<T>(stride: usize, items: &mut Vec<T>) {
    if stride > 1 {
        *items = std::mem::take(items).into_iter().step_by(stride).collect();
    }
}

/// What it takes to draw a figure.
struct Cost {
    /// Which variant of [`Figure`] it is.
    kind: usize,
    /// The most vertices that egui makes of it.
    vertices: usize,
}

/// Returns `None` for tiles, which are never left out.
fn cost_of(figure: &Figure, pixels_per_point: f32) -> Option<Cost> {
    // A smoothed fill has two vertices at each point of its outline, and a stroke up to four.
    let per_point =
        |fill: Ink, pen: Pen| 2 * usize::from(fill.0[3] > 0) + 4 * usize::from(pen.width > 0.0);
    let (kind, vertices) = match figure {
        Figure::Tiles { .. } => return None,
        // A sharp corner is cut off, which makes two points of it.
        Figure::Rect { fill, pen, .. } => (0, 8 * per_point(*fill, *pen)),
        Figure::Polygon { corners, fill, pen } => (1, 2 * corners.len() * per_point(*fill, *pen)),
        Figure::Circle { radius, fill, pen, .. } => {
            (2, circle_points(radius * pixels_per_point) * per_point(*fill, *pen))
        }
        Figure::Line { .. } => (3, 8),
        Figure::Text { text, .. } => (4, 4 * text.len()),
        Figure::Strip { vertices, .. } => (5, vertices.len()),
        Figure::Specks(specks) => (6, 4 * specks.len()),
        Figure::Instances { instances, .. } => (7, 4 * instances.len()),
    };
    Some(Cost { kind, vertices })
}

/// Returns the most points that egui puts on a circle.
fn circle_points(radius_px: f32) -> usize {
    match radius_px {
        ..=5.0 => 16,
        ..18.0 => 32,
        ..50.0 => 64,
        _ => 128,
    }
}

/// Leaves out figures until the rest fit in [`MAX_FIGURE_VERTICES`], and returns whether it had to.
///
/// Only the kinds of figure that crowd the sketch are thinned, so a flood of lasers does not take the
/// walls or the labels with it. Within a kind, what is kept is spread evenly.
pub fn thin_figures(figures: &mut Vec<Figure>, pixels_per_point: f32) -> bool {
    let mut wanted = [0; FIGURE_KINDS];
    for cost in figures.iter().filter_map(|figure| cost_of(figure, pixels_per_point)) {
        wanted[cost.kind] += cost.vertices;
    }
    let Some(allowance) = allowance_for_each_kind(wanted) else { return false };
    let mut seen = [0; FIGURE_KINDS];
    let mut kept = [0; FIGURE_KINDS];
    figures.retain(|figure| {
        let Some(Cost { kind, vertices }) = cost_of(figure, pixels_per_point) else { return true };
        let is_due = kept[kind] * wanted[kind] <= seen[kind] * allowance;
        let is_kept = is_due && kept[kind] + vertices <= allowance;
        seen[kind] += vertices;
        if is_kept {
            kept[kind] += vertices;
        }
        is_kept
    });
    true
}

/// Shares out the vertices: modest kinds get all that they want, and the others split what is left.
/// Returns `None` if there is enough for all.
fn allowance_for_each_kind(mut wanted: [usize; FIGURE_KINDS]) -> Option<usize> {
    wanted.sort_unstable();
    let mut left = MAX_FIGURE_VERTICES - NOTE_VERTICES;
    for (served, vertices) in wanted.into_iter().enumerate() {
        let equal_share = left / (FIGURE_KINDS - served);
        if vertices > equal_share {
            return Some(equal_share);
        }
        left -= vertices;
    }
    None
}

/// The pixels of a bitmap, at a size that the GPU can take.
pub struct FittedImage<'a> {
    pub size: [usize; 2],
    pub pixels: Cow<'a, [[u8; 4]]>,
}

/// Halves a bitmap until it fits in `max_side`, and in half of the room that `cached_texels` leave. So the
/// cache never fills. Texture coordinates are shares of the whole, so the image only loses sharpness.
pub fn fit_image(bitmap: &Bitmap, max_side: usize, cached_texels: usize) -> FittedImage<'_> {
    let max_texels = (MAX_CACHED_TEXELS.saturating_sub(cached_texels) / 2).max(MIN_ALLOWED_TEXELS);
    let mut size = bitmap.size;
    while size.max_element() as usize > max_side || size.element_product() as usize > max_texels {
        size = (size / 2).max(IVec2::ONE);
    }
    let pixels = if size == bitmap.size {
        Cow::Borrowed(&bitmap.pixels[..])
    } else {
        Cow::Owned(resampled(bitmap, size))
    };
    FittedImage { size: [size.x as usize, size.y as usize], pixels }
}

fn resampled(bitmap: &Bitmap, size: IVec2) -> Vec<[u8; 4]> {
    let scale = bitmap.size.as_dvec2() / size.as_dvec2();
    let mut pixels = Vec::with_capacity(size.element_product() as usize);
    for y in 0..size.y {
        for x in 0..size.x {
            let middle = (ivec2(x, y).as_dvec2() + 0.5) * scale;
            pixels.push(bitmap.at(middle.as_ivec2()));
        }
    }
    pixels
}
