//! Where and how a layer is seen, once its group, its parallax, its drift and its repeats have had their say.

use std::sync::LazyLock;

use super::{Layer, LayerGroup, Map};
use crate::math::{Aabb, DVec2, IVec2, Vec2};

/// The camera and the time for which layers are placed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    /// The top left corner of what the game's camera shows.
    pub camera: Vec2,
    pub frame: u32,
}

impl Viewpoint {
    /// The one from which all of a map's layers lie where they were painted.
    pub fn at_rest(map: &Map) -> Self {
        Self { camera: map.parallax_origin.into(), frame: 0 }
    }
}

/// A layer together with its group.
#[derive(Clone, Copy, Debug)]
pub struct PlacedLayer<'a> {
    map: &'a Map,
    pub layer: &'a Layer,
    group: &'a LayerGroup,
}

/// A grid of equal cells on the map, whose contents may repeat.
#[derive(Clone, Copy, Debug)]
pub struct RepeatedGrid {
    /// The top left corner of its first cell.
    pub origin: Vec2,
    pub cell_size: Vec2,
    /// Its columns and rows, with all the repeats.
    pub size: IVec2,
    /// The columns and rows of one copy.
    pub period: IVec2,
}

impl<'a> PlacedLayer<'a> {
    pub fn new(map: &'a Map, layer: &'a Layer) -> Self {
        static NO_GROUP: LazyLock<LayerGroup> = LazyLock::new(LayerGroup::default);
        let group = map.group_index(layer).map_or(&*NO_GROUP, |index| &map.groups[index]);
        Self { map, layer, group }
    }

    pub fn is_visible(self) -> bool {
        self.layer.visible && self.group.visible
    }

    #[cfg(feature = "editor")]
    pub fn is_locked(self) -> bool {
        self.layer.locked || self.group.locked
    }

    pub fn opacity(self) -> f32 {
        self.layer.opacity * self.group.opacity
    }

    pub fn parallax(self) -> Vec2 {
        Vec2::from(self.layer.parallax) * Vec2::from(self.group.parallax)
    }

    /// Whether its cells always lie where they were painted, and nowhere else.
    pub fn is_fixed(self) -> bool {
        self.parallax() == Vec2::ONE && self.layer.drift == [0.0; 2] && !self.repeats()
    }

    pub fn repeats(self) -> bool {
        self.layer.repeats_x || self.layer.repeats_y
    }

    /// Lays out its tiles, which fill a grid of `size`. Where it repeats, one copy reaches as far as
    /// anything is painted.
    pub fn tile_grid(self, size: IVec2, viewpoint: Viewpoint) -> RepeatedGrid {
        let mut period = size;
        let owner = self.map.terrain_owner(self.layer);
        if self.repeats() && !owner.dresses_collision() {
            let terrain = owner.terrain.as_ref().map(|terrain| terrain.cells.0.extent());
            let painted = self.layer.tiles.0.extent().max(terrain.unwrap_or_default());
            period =
                IVec2::select([self.layer.repeats_x, self.layer.repeats_y].into(), painted, size);
        }
        self.grid(self.map.cell_size_of(self.layer), period.max(IVec2::ONE), viewpoint)
    }

    /// Lays out its tiles for painting on, without repeats. They lie where they are seen, but along
    /// an axis on which they repeat they start at the camera's corner.
    pub fn single_tile_grid(self, size: IVec2, viewpoint: Viewpoint) -> RepeatedGrid {
        let mut grid = self.grid(self.map.cell_size_of(self.layer), size, viewpoint);
        let repeats = [self.layer.repeats_x, self.layer.repeats_y].into();
        grid.origin =
            Vec2::select(repeats, viewpoint.camera + Vec2::from(self.layer.offset), grid.origin);
        grid.size = size;
        grid
    }

    /// Lays out its image, which has this many pixels. Each cell is one copy.
    pub fn image_grid(self, image_size: Vec2, viewpoint: Viewpoint) -> RepeatedGrid {
        self.grid(image_size * self.layer.image_scale, IVec2::ONE, viewpoint)
    }

    /// Where its top left corner is seen. After an hour of drifting, single precision would judder.
    pub fn origin(self, viewpoint: Viewpoint) -> DVec2 {
        let camera = viewpoint.camera - Vec2::from(self.map.parallax_origin);
        let lag = camera.as_dvec2() * (DVec2::ONE - self.parallax().as_dvec2());
        let drift = Vec2::from(self.layer.drift).as_dvec2() * f64::from(viewpoint.frame);
        Vec2::from(self.layer.offset).as_dvec2() + lag + drift
    }

    /// Along an axis on which it repeats, the grid starts before the map does and covers it.
    fn grid(self, cell_size: Vec2, period: IVec2, viewpoint: Viewpoint) -> RepeatedGrid {
        /// Keeps the counts of a tiny image on a huge map from overflowing.
        const MAX_CELLS: f64 = 1e9;
        let mut origin = self.origin(viewpoint);
        let mut size = period;
        for (axis, repeats) in [self.layer.repeats_x, self.layer.repeats_y].into_iter().enumerate()
        {
            if repeats {
                let cell_px = f64::from(cell_size[axis]);
                origin[axis] = -(-origin[axis]).rem_euclid(cell_px * f64::from(period[axis]));
                let length_px = f64::from(self.map.bounds().max[axis]) - origin[axis];
                size[axis] = (length_px / cell_px).ceil().min(MAX_CELLS) as i32;
            }
        }
        RepeatedGrid { origin: origin.as_vec2(), cell_size, size, period }
    }
}

impl RepeatedGrid {
    /// The first and the last cell that an area overlaps, if there are any.
    pub fn cells_in(self, area: Aabb) -> Option<[IVec2; 2]> {
        let cell_at = |point: Vec2| ((point - self.origin) / self.cell_size).floor().as_ivec2();
        let first = cell_at(area.min).max(IVec2::ZERO);
        let last = cell_at(area.max).min(self.size - 1);
        first.cmple(last).all().then_some([first, last])
    }

    /// Cuts the cells from `first` to `last` inclusive at the borders between copies. Gives the first
    /// cell and the size of each piece.
    pub fn copies_within(self, first: IVec2, last: IVec2) -> impl Iterator<Item = (IVec2, IVec2)> {
        let first_copy = first / self.period;
        let last_copy = last / self.period;
        (first_copy.y..=last_copy.y).flat_map(move |y| {
            (first_copy.x..=last_copy.x).map(move |x| {
                let corner = IVec2::new(x, y) * self.period;
                let start = corner.max(first);
                (start, (corner + self.period).min(last + 1) - start)
            })
        })
    }

    /// The area of a cell on the map.
    pub fn area_of(self, cell: IVec2) -> Aabb {
        let corner_of = |cell: IVec2| self.origin + cell.as_vec2() * self.cell_size;
        Aabb { min: corner_of(cell), max: corner_of(cell + 1) }
    }

    /// The place within one copy that a cell shows.
    #[inline]
    pub fn source_of(self, cell: IVec2) -> IVec2 {
        if cell.cmplt(self.period).all() { cell } else { cell % self.period }
    }
}
