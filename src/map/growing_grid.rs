//! The grids of a layer.

use super::{TerrainId, Tile};
use crate::collision::tiles::Grid;
use crate::math::IVec2;
use crate::schema::{Node, NodeMut, Reflect};

/// A grid that is only as large as painting has made it. Its size means nothing.
#[derive(Clone, Debug)]
pub struct GrowingGrid<T: Eq>(pub Grid<T>);

/// The tiles that are painted on a layer by hand.
pub type Tiles = GrowingGrid<Tile>;
/// The terrains that are painted on a layer.
pub type TerrainGrid = GrowingGrid<TerrainId>;

impl<T: Copy + Default + Eq> GrowingGrid<T> {
    /// Refuses a size that is past the limits of a grid.
    pub fn check_size(size: IVec2) -> Result<(), String> {
        Grid::<T>::check_size(size.x as usize, size.y as usize)
    }

    /// Gives the grid this size, and leaves its contents where they are.
    #[cfg(feature = "editor")]
    pub fn grow_to(&mut self, size: IVec2) {
        if size != self.0.size() {
            self.0 = self.0.shifted(size, IVec2::ZERO);
        }
    }
}

impl<T: Copy + Default + Eq> Default for GrowingGrid<T> {
    fn default() -> Self {
        Self(Grid::empty(IVec2::ONE))
    }
}

impl<T: Copy + Default + Eq> PartialEq for GrowingGrid<T> {
    fn eq(&self, other: &Self) -> bool {
        if self.0.size() == other.0.size() {
            self.0 == other.0
        } else {
            self.0.all_occupied().eq(other.0.all_occupied())
        }
    }
}

impl<T: Eq> Reflect for GrowingGrid<T> {
    fn node(&self) -> Node<'_> {
        Node::Opaque
    }

    fn node_mut(&mut self) -> NodeMut<'_> {
        NodeMut::Opaque
    }
}
