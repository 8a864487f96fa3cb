//! The part of a grid that can be seen.

use super::bitmap::Bitmap;
use super::sketch::{Quad, Sketch};
use crate::collision::tiles::Flip;
use crate::math::{Aabb, IVec2, Vec2, ivec2};

/// From afar, a grid is sampled about once for each square of this size on screen.
const BLOCK_POINTS: f32 = 2.0;

/// A rectangle of cells, with both its corners included.
#[derive(Clone, Copy, Debug)]
pub struct GridWindow {
    pub first: IVec2,
    pub last: IVec2,
    /// Where the grid's first cell starts in the world.
    origin: Vec2,
    cell_size: Vec2,
}

impl GridWindow {
    /// Returns the cells of a grid of `size` that `visible` overlaps, if there are any.
    pub fn of(visible: Aabb, origin: Vec2, cell_size: Vec2, size: IVec2) -> Option<Self> {
        let cell_at = |point: Vec2| ((point - origin) / cell_size).floor().as_ivec2();
        let first = cell_at(visible.min).max(IVec2::ZERO);
        let last = cell_at(visible.max).min(size - 1);
        first.cmple(last).all().then_some(Self { first, last, origin, cell_size })
    }

    pub fn size(self) -> IVec2 {
        self.last - self.first + 1
    }

    /// Returns the top left corner of a cell in the world.
    pub fn corner_of(self, place: IVec2) -> Vec2 {
        self.origin + place.as_vec2() * self.cell_size
    }

    /// Chooses the cells that stand for the others from afar.
    ///
    /// Where cells are smaller than a block, only one of every few is looked at. So the cost follows
    /// the size of the screen, and not that of the map.
    pub fn blocks(self, zoom: f32) -> Blocks {
        let cells_per_block = BLOCK_POINTS / (self.cell_size * zoom);
        let stride = cells_per_block.round().as_ivec2().clamp(IVec2::ONE, self.last + 1);
        // Samples keep to the same cells as the view pans, or they would shimmer.
        let first = self.first / stride * stride;
        Blocks {
            columns: (first.x..=self.last.x).step_by(stride.x as usize).collect(),
            rows: (first.y..=self.last.y).step_by(stride.y as usize).collect(),
            area: Aabb { min: self.corner_of(first), max: self.corner_of(self.last + 1) },
        }
    }

    /// Draws the cells as one small image, stretched over the window.
    pub fn draw_blocks(
        self,
        colour_at: impl Fn(IVec2) -> [u8; 4],
        tint: [u8; 4],
        sketch: &mut Sketch,
    ) {
        let blocks = self.blocks(sketch.view.zoom);
        blocks.draw(blocks.places().map(colour_at).collect(), tint, sketch);
    }
}

/// The columns and rows of a grid whose cells become the pixels of a small image.
#[derive(Debug)]
pub struct Blocks {
    pub columns: Vec<i32>,
    pub rows: Vec<i32>,
    /// What the image is stretched over.
    area: Aabb,
}

impl Blocks {
    /// Lists the cells, row by row.
    pub fn places(&self) -> impl Iterator<Item = IVec2> {
        self.rows.iter().flat_map(|&y| self.columns.iter().map(move |&x| ivec2(x, y)))
    }

    /// Draws a pixel for each of the cells.
    pub fn draw(&self, pixels: Vec<[u8; 4]>, tint: [u8; 4], sketch: &mut Sketch) {
        let size = ivec2(self.columns.len() as i32, self.rows.len() as i32);
        let quad = Quad { area: self.area, corner: IVec2::ZERO, texels: size, flip: Flip::NONE };
        sketch.image(&Bitmap::new(size, pixels), tint, quad);
    }
}
