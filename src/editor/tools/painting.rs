//! The tools that paint, and the ghost of what they would.

use super::raster::{self, Block, Run};
use super::stamp::Stamp;
use super::surface::{Lattice, Paint, Surface};
use super::{Gesture, Press, Tool, Toolbox};
use crate::editor::tab::Tab;
use crate::map::{AutoTiler, Map};
use crate::math::{Aabb, IVec2, RandomStream, Vec2};

/// A larger area is not worked out on every frame just to be shown.
const MAX_GHOST_CELLS: usize = 300_000;

/// A painting tool from its press to the pointer's place.
#[derive(Clone, Debug)]
pub struct Stroke {
    tool: Tool,
    paint: Paint,
    from: IVec2,
    to: IVec2,
    brush_size: IVec2,
}

/// What a click, or letting go, would do.
#[derive(Debug)]
pub struct Ghost {
    /// `None` if that is too much to show.
    pub map: Option<Map>,
    /// Of the brush or the shape, and its mirror images.
    pub outlines: Vec<Aabb>,
    pub caption: Option<String>,
}

impl Toolbox {
    pub fn stamp(&self) -> &Stamp {
        &self.stamps[usize::from(self.surface != Surface::Collision)]
    }

    pub fn load(&mut self, stamp: Stamp) {
        self.stamps[usize::from(self.surface != Surface::Collision)] = stamp;
    }

    /// Loads a stamp, and takes up a tool that lays it down.
    pub fn choose(&mut self, stamp: Stamp) {
        self.load(stamp);
        if !self.tool.paints() || self.tool == Tool::Eraser {
            self.take_up(Tool::Brush);
        }
    }

    pub fn tile_stamp(&self) -> &Stamp {
        &self.stamps[1]
    }

    /// Turns to the front layer if the tools are on the collision grid, where tiles cannot go.
    pub fn choose_tiles(&mut self, stamp: Stamp, map: &Map) {
        match (self.surface, map.layers.len().checked_sub(1)) {
            (Surface::Collision, None) => return self.stamps[1] = stamp,
            (Surface::Collision, Some(front)) => self.surface = Surface::Layer(front),
            (Surface::Layer(_), _) => {}
        }
        self.choose(stamp);
    }

    fn stroke_at(&self, place: IVec2, is_secondary: bool) -> Stroke {
        let stamp = (!is_secondary && self.tool != Tool::Eraser).then(|| self.stamp().clone());
        let is_block =
            self.stamp().size != IVec2::ONE && !self.is_random && self.tool != Tool::Eraser;
        let brush_size =
            if is_block { self.stamp().size } else { IVec2::splat(self.brush_size as i32) };
        let anchor = if matches!(self.tool, Tool::Brush | Tool::Line) {
            Block::around(place, brush_size).first
        } else {
            place
        };
        let dice = self.is_random.then(|| RandomStream::new(self.strokes));
        Stroke {
            tool: self.tool,
            paint: Paint { surface: self.surface, stamp, anchor, dice, mirrors: self.mirrors },
            from: place,
            to: place,
            brush_size,
        }
    }
}

impl Stroke {
    fn is_freehand(&self) -> bool {
        matches!(self.tool, Tool::Brush | Tool::Eraser)
    }

    /// `None` if they hold more than `most` cells.
    fn runs(&self, map: &Map, most: usize) -> Option<Vec<Run>> {
        let surface = self.paint.surface;
        let block = Block::between(self.from, self.to);
        let runs: Vec<Run> = match self.tool {
            Tool::Rectangle => block.runs().collect(),
            Tool::Ellipse => block.ellipse().collect(),
            Tool::Fill => {
                let size = surface.lattice(map).size;
                let old = surface.read(map, Run { first: self.from, length: 1 })[0];
                let like_start = |y: i32| {
                    surface
                        .read(map, Run { first: IVec2::Y * y, length: size.x })
                        .into_iter()
                        .map(|mark| mark == old)
                        .collect()
                };
                return raster::flood(self.from, size, most, like_start);
            }
            _ => raster::line(self.from, self.to)
                .flat_map(|place| Block::around(place, self.brush_size).runs())
                .collect(),
        };
        (runs.iter().map(|run| run.length as usize).sum::<usize>() <= most).then_some(runs)
    }

    fn outlines(&self, lattice: Lattice) -> Vec<Aabb> {
        let block = match self.tool {
            Tool::Rectangle | Tool::Ellipse | Tool::Fill => Block::between(self.from, self.to),
            _ => Block::around(self.to, self.brush_size),
        };
        let mirrored = |flip: crate::collision::tiles::Flip| {
            Block::between(
                flip.place_after(block.first, lattice.size),
                flip.place_after(block.first + block.size - 1, lattice.size),
            )
        };
        self.paint.images().map(|flip| lattice.area_of(mirrored(flip))).collect()
    }
}

impl Tab {
    pub fn lattice(&self) -> Option<Lattice> {
        Some(self.toolbox.surface.lattice(self.document().map()?))
    }

    pub(super) fn begin_stroke(&mut self, press: Press) -> Option<Gesture> {
        if !self.may_paint() {
            return None;
        }
        let stroke = self.toolbox.stroke_at(self.lattice()?.cell_at(press.at), press.is_secondary);
        self.toolbox.strokes += 1;
        if stroke.is_freehand() || stroke.tool == Tool::Fill {
            self.lay_down(&stroke);
        }
        Some(Gesture::Paint(stroke))
    }

    /// Says why not, if not.
    pub(super) fn may_paint(&mut self) -> bool {
        self.refusal = self.document().map().and_then(|map| self.toolbox.surface.objection(map));
        self.refusal.is_none()
    }

    pub(super) fn continue_stroke(&mut self, stroke: &mut Stroke, at: Vec2) {
        let Some(place) = self
            .lattice()
            .map(|lattice| lattice.cell_at(at))
            .filter(|&place| place != stroke.to && stroke.tool != Tool::Fill)
        else {
            return;
        };
        if stroke.is_freehand() {
            stroke.from = stroke.to;
        }
        stroke.to = place;
        if stroke.is_freehand() {
            self.lay_down(stroke);
        }
    }

    pub(super) fn end_stroke(&mut self, stroke: &Stroke) {
        if !stroke.is_freehand() && stroke.tool != Tool::Fill {
            self.lay_down(stroke);
        }
    }

    fn lay_down(&mut self, stroke: &Stroke) {
        self.edit(if stroke.paint.stamp.is_some() { "Paint" } else { "Erase" }, |document| {
            let map = document.map_mut()?;
            stroke.paint.apply(&stroke.runs(map, usize::MAX)?, map);
            None
        });
    }

    /// Loads the brush with what a block shows, auto-tiles included.
    pub(super) fn pick_up(&mut self, block: Block) -> Option<()> {
        let map = self.document().map()?;
        let stamp = match self.toolbox.surface {
            Surface::Collision => Surface::Collision.copy(map, block),
            Surface::Layer(index) => {
                let dressed = AutoTiler::new(map, &map.layers[index]);
                Stamp::from_fn(block.size, |place| dressed.tile(block.first + place).into())
            }
        };
        self.toolbox.tileset =
            stamp.marks.iter().find_map(|mark| mark.tile.tileset()).unwrap_or(self.toolbox.tileset);
        (!stamp.is_blank()).then(|| self.toolbox.choose(stamp))
    }

    /// It is made by the same code as the edit, on a copy of the map.
    pub fn ghost(&self, pointer: Option<Vec2>) -> Option<Ghost> {
        let map = self.document().map()?;
        let lattice = self.lattice()?;
        let stroke = match &self.gesture {
            Some(Gesture::Paint(stroke)) => stroke.clone(),
            None if self.toolbox.tool.paints()
                && self.preview.control.is_none()
                && self.toolbox.surface.objection(map).is_none() =>
            {
                self.toolbox.stroke_at(
                    Some(lattice.cell_at(pointer?))
                        .filter(|&place| lattice.whole().contains(place))?,
                    false,
                )
            }
            _ => return None,
        };
        let is_laid = self.gesture.is_some() && (stroke.is_freehand() || stroke.tool == Tool::Fill);
        let painted = if is_laid { None } else { stroke.runs(map, MAX_GHOST_CELLS) }.map(|runs| {
            let mut painted = map.clone();
            stroke.paint.apply(&runs, &mut painted);
            painted
        });
        let size = Block::between(stroke.from, stroke.to).size;
        let caption = match stroke.tool {
            _ if is_laid => None,
            Tool::Fill => painted.is_none().then(|| "too large to preview".to_owned()),
            _ => (size != IVec2::ONE).then(|| format!("{} × {}", size.x, size.y)),
        };
        Some(Ghost { map: painted, outlines: stroke.outlines(lattice), caption })
    }
}
