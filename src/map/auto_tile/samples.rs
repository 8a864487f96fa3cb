//! Reading a layer's terrains together with the collision grid.

use crate::collision::tiles::{Cell, CellGrid, Grid};
use crate::map::{Layer, Map, Terrain, TerrainId};
use crate::math::{IVec2, ivec2};

/// What auto-tiling sees in one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    /// It is none for the walls that a tileset dresses.
    pub terrain: TerrainId,
    /// Empty if the layer has nothing here, and solid if it fills the cell. Otherwise it is the
    /// slope, the ladder or the like that the collision grid has here.
    pub shape: Cell,
}

/// The grids from which a layer's samples come.
#[derive(Clone, Copy, Debug)]
pub struct TerrainSource<'a> {
    terrains: &'a [Terrain],
    pub painted: Option<&'a Grid<TerrainId>>,
    /// The collision grid, if its cells are the layer's.
    pub collision: Option<&'a CellGrid>,
    /// The terrain of the collision on which none is painted, if the layer shows that.
    pub walls: Option<TerrainId>,
    /// The size of the grid beyond which there is nothing.
    pub size: IVec2,
}

impl<'a> TerrainSource<'a> {
    pub fn of(map: &'a Map, layer: &'a Layer) -> Self {
        let layer = map.terrain_owner(layer);
        let walls = match layer.terrain.as_ref().and_then(|terrain| terrain.walls.as_ref()) {
            Some(name) => map.terrain_called(name),
            None => layer.dressed_by.as_ref().map(|_| TerrainId::NONE),
        };
        let size = if layer.dresses_collision() {
            map.cells.size()
        } else if layer.is_auto_tiled() {
            map.coverable_cells(layer)
        } else {
            IVec2::ZERO
        };
        let shares_cells =
            layer.is_auto_tiled() && (layer.dresses_collision() || map.is_aligned(layer));
        Self {
            terrains: &map.terrains,
            painted: layer.terrain.as_ref().map(|terrain| &terrain.cells.0),
            collision: shares_cells.then_some(&map.cells),
            walls,
            size,
        }
    }

    #[inline]
    pub fn at(&self, place: IVec2) -> Sample {
        let painted = self.painted.map_or(TerrainId::NONE, |grid| grid.get(place));
        self.sample(painted, self.collision.map_or(Cell::Empty, |grid| grid.get(place)))
    }

    /// What a cell with this terrain painted on it, and this collision, reads as.
    #[inline]
    pub fn sample(&self, painted: TerrainId, cell: Cell) -> Sample {
        match (self.terrain(painted), self.walls) {
            (Some(terrain), _) if terrain.collision == Cell::Solid && cell != Cell::Empty => {
                Sample { terrain: painted, shape: cell }
            }
            (Some(_), _) => Sample { terrain: painted, shape: Cell::Solid },
            (None, Some(terrain)) if cell != Cell::Empty => Sample { terrain, shape: cell },
            (None, _) => Sample::default(),
        }
    }

    #[inline]
    pub fn terrain(&self, id: TerrainId) -> Option<&'a Terrain> {
        self.terrains.get(id.index()?)
    }

    /// Whether a full cell has no edge towards its neighbour, which is `step` away.
    #[inline]
    pub(super) fn joins(&self, own: Sample, neighbour: Sample, step: IVec2) -> bool {
        let is_corner = step.x != 0 && step.y != 0;
        let touches =
            if is_corner { neighbour.shape.is_wall() } else { neighbour.shape.fills_side(-step) };
        if !touches || own.terrain == neighbour.terrain {
            return touches;
        }
        let collision_of = |sample: Sample| {
            self.terrain(sample.terrain).map_or(Cell::Solid, |terrain| terrain.collision)
        };
        self.terrain(own.terrain).is_none_or(|terrain| terrain.joins_others)
            && collision_of(own) == collision_of(neighbour)
    }
}

/// The samples of a rectangle of cells, which may reach beyond the grid.
pub(super) struct Samples {
    first: IVec2,
    columns: i32,
    samples: Vec<Sample>,
    /// Each bit that [`ground_bit`] gives any of them, and where: for each row, a bit for each column.
    planes: Vec<(u64, Vec<u64>)>,
}

/// The bit that stands for no ground, in a set of terrains.
pub(super) const OPEN_BIT: u64 = 1 << 63;

/// A sample as a member of a set of terrains. With those, a rule's condition is one test.
///
/// Ladders, spikes and the like stand in the open. A slope meets no condition, since neither the grass
/// for a floor nor the edge for a wall would fit it.
pub(super) fn ground_bit(sample: Sample) -> u64 {
    match sample.shape {
        Cell::Solid => 1 << sample.terrain.number(),
        slope if slope.is_wall() => 0,
        _ => OPEN_BIT,
    }
}

impl Samples {
    /// A row has one bit of a `u64` for each cell.
    pub const MAX_COLUMNS: i32 = 64;

    /// Reads the cells from `first` up to but excluding `end`.
    pub fn read(source: &TerrainSource<'_>, first: IVec2, end: IVec2) -> Self {
        let size = end - first;
        let mut samples = Vec::with_capacity(size.element_product() as usize);
        let mut planes: Vec<(u64, Vec<u64>)> = Vec::new();
        for y in 0..size.y {
            for x in 0..size.x {
                let sample = source.at((first + ivec2(x, y)).clamp(IVec2::ZERO, source.size - 1));
                samples.push(sample);
                let bit = ground_bit(sample);
                let index = planes.iter().position(|&(own, _)| own == bit).unwrap_or_else(|| {
                    planes.push((bit, vec![0; size.y as usize]));
                    planes.len() - 1
                });
                planes[index].1[y as usize] |= 1 << x;
            }
        }
        Self { first, columns: size.x, samples, planes }
    }

    #[inline]
    pub fn at(&self, place: IVec2) -> Sample {
        let within = place - self.first;
        self.samples[(within.y * self.columns + within.x) as usize]
    }

    /// Returns a bit for each cell from `place` rightward that is in a set of terrains.
    #[inline]
    pub fn row_within(&self, set: u64, place: IVec2) -> u64 {
        let within = place - self.first;
        let mut row = 0;
        for (bit, rows) in &self.planes {
            if bit & set != 0 {
                row |= rows[within.y as usize];
            }
        }
        row >> within.x
    }
}
