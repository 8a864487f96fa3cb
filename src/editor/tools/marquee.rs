//! A selected block of cells: moving, turning, clearing and cropping to it.

use std::sync::Arc;

use super::raster::Block;
use super::stamp::Stamp;
use super::surface::{Paint, Surface};
use super::{Gesture, Press, Tool};
use crate::collision::tiles::Flip;
use crate::document::Document;
use crate::editor::tab::Tab;
use crate::map::Map;
use crate::math::IVec2;

#[derive(Clone, Debug)]
pub struct Marquee {
    pub block: Block,
    floating: Option<Floating>,
}

/// Cells that have been lifted. They can be moved again without harming what they passed over, as
/// long as nothing else has changed the document.
#[derive(Clone, Debug)]
struct Floating {
    surface: Surface,
    beneath: Arc<Map>,
    stamp: Stamp,
    made: Arc<Document>,
}

impl From<Block> for Marquee {
    fn from(block: Block) -> Self {
        Self { block, floating: None }
    }
}

fn paint_block(surface: Surface, stamp: Option<Stamp>, block: Block, map: &mut Map) {
    Paint::plain(surface, stamp, block.first).apply(&block.runs().collect::<Vec<_>>(), map);
}

impl Tab {
    pub fn marked_block(&self) -> Option<Block> {
        self.toolbox
            .marquee
            .as_ref()
            .filter(|_| self.toolbox.tool == Tool::Marquee)
            .map(|marquee| marquee.block)
    }

    pub(super) fn begin_marquee(&mut self, press: Press) -> Option<Gesture> {
        let lattice = self.lattice()?;
        let marked = self.marked_block();
        match marked
            .filter(|block| block.contains(lattice.cell_at(press.at)) && !press.is_secondary)
        {
            Some(block) => self.may_paint().then(|| Gesture::Carry {
                from: block,
                grip: block.first - lattice.cell_at(press.at),
            }),
            None => {
                self.toolbox.marquee = None;
                (!press.is_secondary).then(|| Gesture::Mark {
                    from: lattice.nearest_cell(press.at),
                    to: lattice.nearest_cell(press.at),
                    picks: false,
                })
            }
        }
    }

    /// Lifts the marked cells, flips them and puts them down with their first cell at `first`.
    pub(super) fn move_marked(&mut self, label: &str, first: IVec2, flip: Flip) -> Option<()> {
        let Marquee { block, floating } = self.toolbox.marquee.clone()?;
        let surface = self.toolbox.surface;
        let (beneath, stamp) = match floating.filter(|kept| {
            kept.surface == surface && Arc::ptr_eq(&kept.made, self.history.document())
        }) {
            Some(Floating { beneath, stamp, .. }) => (beneath, stamp),
            None => {
                let mut map = self.document().map()?.clone();
                let stamp = surface.copy(&map, block);
                paint_block(surface, None, block, &mut map);
                (Arc::new(map), stamp)
            }
        };
        let stamp = if flip == Flip::NONE { stamp } else { stamp.flipped(flip) };
        let block = Block { first, size: stamp.size };
        let mut map = Map::clone(&beneath);
        paint_block(surface, Some(stamp.clone()), block, &mut map);
        self.replace(label, Document::Map(map.into()));
        self.toolbox.marquee = Some(Marquee {
            block,
            floating: Some(Floating {
                surface,
                beneath,
                stamp,
                made: self.history.document().clone(),
            }),
        });
        Some(())
    }

    /// Acts on the marked cells, the selected entities or else the brush.
    pub fn flip(&mut self, flip: Flip) {
        match self.marked_block() {
            Some(block) if self.may_paint() => {
                let first = block.first + (block.size - flip.size_after(block.size)) / 2;
                self.move_marked(
                    if flip == Flip::CLOCKWISE { "Turn" } else { "Flip" },
                    first,
                    flip,
                );
            }
            Some(_) => {}
            None if self.toolbox.tool.paints() => {
                self.toolbox.load(self.toolbox.stamp().flipped(flip))
            }
            None => self.mirror_entities(),
        }
    }

    pub fn clear_marked(&mut self) {
        let (surface, Some(block), true) =
            (self.toolbox.surface, self.marked_block(), self.may_paint())
        else {
            return;
        };
        self.edit("Erase", |document| {
            paint_block(surface, None, block, document.map_mut()?);
            None
        });
    }

    pub fn crop_to_marked(&mut self) -> Option<()> {
        let area = self.lattice()?.area_of(self.marked_block()?);
        let cell_size = crate::math::Vec2::from(self.document().map()?.cell_size);
        let [first, end] =
            [area.min, area.max].map(|corner| (corner / cell_size).round().as_ivec2());
        self.reshape("Crop the map", |map| map.resize(end - first, -first));
        self.toolbox.marquee = None;
        Some(())
    }
}
