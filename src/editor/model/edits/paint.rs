//! Laying a stamp down on a surface.

use super::carried;
use super::raster::{Block, Run};
use super::stamp::{CellContents, Stamp};
use super::surface::Surface;
use crate::collision::tiles::{Cell, Flip};
use crate::map::{Map, TerrainId, TerrainSource, Tile, TileCollision};
use crate::math::{IVec2, RandomStream, ivec2};

/// What a tool lays down. It depends on the place alone, so the preview and the click agree.
#[derive(Clone, Debug)]
pub struct Paint {
    pub surface: Surface,
    /// What is painted. `None` erases.
    pub stamp: Option<Stamp>,
    /// The stamp repeats from here in all directions, so a stroke tiles it without seams.
    pub anchor: IVec2,
    /// With this, each cell gets one of the stamp's at random instead.
    pub rng: Option<RandomStream>,
    /// Whether the mirror image is painted too, across the map's middle in x and in y.
    pub mirrors: [bool; 2],
    /// Whether the collision follows the tiles and terrains that carry any.
    pub carries: bool,
}

impl Paint {
    /// Makes a paint without randomness or mirrors.
    pub fn plain(surface: Surface, stamp: Option<Stamp>, anchor: IVec2) -> Self {
        Self { surface, stamp, anchor, rng: None, mirrors: [false; 2], carries: true }
    }

    /// Lists the flip of each mirror image. The plain image comes last, and so wins where they overlap.
    pub fn images(&self) -> impl Iterator<Item = Flip> + use<> {
        let [across, down] = self.mirrors;
        let mut allowed = Flip::NONE.0;
        if across {
            allowed |= Flip::HORIZONTAL.0;
        }
        if down {
            allowed |= Flip::VERTICAL.0;
        }
        (0..=allowed).rev().filter(move |bits| bits & !allowed == 0).map(Flip)
    }

    /// Lists what a cell may get at random, which is nothing unless the paint is random.
    fn random_choices(&self) -> Vec<CellContents> {
        match &self.stamp {
            Some(stamp) if self.rng.is_some() => stamp
                .cells
                .iter()
                .copied()
                .filter(|&contents| contents != CellContents::NONE)
                .collect(),
            _ => Vec::new(),
        }
    }

    /// Returns what goes in each cell of a run, before any mirroring.
    fn contents_of(&self, run: Run, choices: &[CellContents]) -> Vec<CellContents> {
        let length = run.length as usize;
        let Some(stamp) = &self.stamp else { return vec![CellContents::NONE; length] };
        if let Some(rng) = self.rng
            && !choices.is_empty()
        {
            let row_rng = rng.branch(run.first.y as u64);
            let choose =
                |x: i32| choices[(row_rng.branch(x as u64).draw() * choices.len() as f32) as usize];
            return (run.first.x..run.first.x + run.length).map(choose).collect();
        }
        let start = (run.first - self.anchor).rem_euclid(stamp.size);
        match stamp.row(start.y) {
            &[only] => vec![only; length],
            row => row.iter().cycle().skip(start.x as usize).take(length).copied().collect(),
        }
    }

    /// Paints these runs, and their mirror images.
    pub fn apply(&self, runs: &[Run], map: &mut Map) {
        let size = self.surface.grid(map).size;
        let collision = TileCollision::of(map);
        let choices = self.random_choices();
        match self.surface {
            Surface::Collision => {}
            Surface::Layer(index) => map.layers[index].tiles.grow_to(size),
            Surface::Terrain(index) => self.prepare_terrain(index, size, map),
        }
        for flip in self.images() {
            for &run in runs {
                let mut row = self.contents_of(run, &choices);
                flip_row(&mut row, flip);
                let last = run.first + ivec2(run.length - 1, 0);
                let first = flip.place_after(run.first, size).min(flip.place_after(last, size));
                match self.surface {
                    Surface::Collision => self.write_cells(first, &row, map),
                    Surface::Layer(index) => self.write_tiles(index, first, &row, &collision, map),
                    Surface::Terrain(index) => self.write_terrain(index, first, &row, map),
                }
            }
        }
    }

    fn write_cells(&self, first: IVec2, row: &[CellContents], map: &mut Map) {
        let erases = self.stamp.is_none();
        let mut cells = map.cells.read(first, row.len());
        for (cell, contents) in cells.iter_mut().zip(row) {
            *cell = painted_over(*cell, contents.cell, erases);
        }
        map.cells.write(first, &cells);
    }

    fn write_tiles(
        &self,
        layer: usize,
        first: IVec2,
        row: &[CellContents],
        collision: &TileCollision,
        map: &mut Map,
    ) {
        let erases = self.stamp.is_none();
        let is_painted = |contents: &CellContents| erases || contents.tile != Tile::NONE;
        let mut tiles = map.layers[layer].tiles.0.read(first, row.len());
        let affects_collision =
            self.carries && !collision.is_empty() && map.is_aligned(&map.layers[layer]);
        let before = affects_collision.then(|| carried::of_row(collision, &tiles));
        for (tile, contents) in tiles.iter_mut().zip(row) {
            *tile = painted_over(*tile, contents.tile, erases);
        }
        map.layers[layer].tiles.0.write(first, &tiles);
        if let Some(before) = before {
            let after = carried::of_row(collision, &tiles);
            carried::update_row(collision, map, first, [&before, &after], |x| is_painted(&row[x]));
        }
    }

    /// Makes room for terrains on a layer. One that a tileset dresses gets them only once one is painted.
    fn prepare_terrain(&self, layer: usize, size: IVec2, map: &mut Map) {
        let terrain = &mut map.layers[layer].terrain;
        if self
            .stamp
            .iter()
            .flat_map(|stamp| &*stamp.cells)
            .any(|contents| contents.terrain != TerrainId::NONE)
        {
            terrain.get_or_insert_default();
        }
        if let Some(terrain) = terrain {
            terrain.cells.grow_to(size);
        }
    }

    /// Paints terrains, and gives their cells the collision that goes with them. Erasing also takes
    /// away the tiles that were painted on top, so that nothing is left of what was seen.
    fn write_terrain(&self, layer: usize, first: IVec2, row: &[CellContents], map: &mut Map) {
        let erases = self.stamp.is_none();
        let source = TerrainSource::of(map, &map.layers[layer]);
        let shapes_collision = self.carries && source.collision.is_some();
        let mut terrains = source
            .painted
            .map_or(vec![TerrainId::NONE; row.len()], |grid| grid.read(first, row.len()));
        let mut cells = map.cells.read(first, row.len());
        for ((terrain, cell), contents) in terrains.iter_mut().zip(&mut cells).zip(row) {
            if !erases && *contents == CellContents::NONE {
                continue;
            }
            let had_collision = source.walls.is_some()
                || source.terrain(*terrain).is_some_and(|old| old.collision != Cell::Empty);
            if contents.cell != Cell::Empty || had_collision {
                *cell = contents.cell;
            }
            // The walls need no terrain of their own, and so go on following the collision.
            let is_wall = source.walls == Some(contents.terrain) && contents.cell != Cell::Empty;
            *terrain = if is_wall { TerrainId::NONE } else { contents.terrain };
        }
        if shapes_collision {
            map.cells.write(first, &cells);
        }
        let layer = &mut map.layers[layer];
        if let Some(terrain) = &mut layer.terrain {
            terrain.cells.0.write(first, &terrains);
        }
        if erases && self.carries {
            layer.tiles.0.write(first, &vec![Tile::NONE; row.len()]);
        }
    }
}

/// Returns what a cell or a tile becomes. Empty paint leaves it as it is, unless the paint erases.
/// Choosing among values, with no write to skip, lets a loop of these be vector code.
#[inline]
fn painted_over<T: Copy + Default + Eq>(old: T, paint: T, erases: bool) -> T {
    let kept = if erases { T::default() } else { old };
    if paint == T::default() { kept } else { paint }
}

/// Turns a row into its mirror image.
fn flip_row(row: &mut [CellContents], flip: Flip) {
    if flip == Flip::NONE {
        return;
    }
    for contents in row.iter_mut() {
        *contents = contents.flipped(flip);
    }
    if flip.has(Flip::HORIZONTAL) {
        row.reverse();
    }
}

/// Puts a stamp down with its first cell at `first`. `carries` is as in a [`Paint`].
pub fn put_down(surface: Surface, stamp: &Stamp, first: IVec2, carries: bool, map: &mut Map) {
    let runs: Vec<Run> = Block { first, size: stamp.size }.runs().collect();
    Paint { carries, ..Paint::plain(surface, Some(stamp.clone()), first) }.apply(&runs, map);
}
