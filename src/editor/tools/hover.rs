//! What the pointer is doing, or would do.

use super::painting::Ghost;
use super::{Block, Gesture, Handle, Recruit, Tool, placements};
use crate::draw::hulls::draw_hull;
use crate::draw::{Overlay, Overlays, Pen, Sketch, actors, draw_path, palette};
use crate::editor::tab::{Pick, Tab};
use crate::map::Body;
use crate::math::{Aabb, Vec2};
use crate::sim::jump_arc;

pub(super) const SELECTED: Pen = Pen::new(1.5, palette::SELECTION);
pub(super) const FAINT: Pen = Pen::new(1.0, palette::SELECTION.faded(0.5));

/// `recruit` is being dragged from the library.
pub fn draw_marks(
    tab: &Tab,
    pointer: Option<Vec2>,
    ghost: Option<&Ghost>,
    recruit: Option<&Recruit>,
    overlays: Overlays,
    sketch: &mut Sketch,
) {
    if tab.preview.control.is_some() {
        return;
    }
    if tab.rehearsal.is_none() {
        placements::draw(tab, overlays, sketch);
    }
    draw_pick(tab, sketch);
    if tab.toolbox.tool == Tool::Select {
        super::zones::draw(tab, sketch);
    }
    for knob in
        tab.emitter_knobs().into_iter().flatten().filter(|_| tab.toolbox.tool == Tool::Select)
    {
        let is_hot = match tab.gesture {
            Some(Gesture::Drag { handle: Handle::Emitter(held), .. }) => held.part == knob.part,
            _ => pointer.is_some_and(|at| at.distance(knob.at) <= sketch.points(7.0)),
        };
        knob.draw(is_hot, sketch);
    }
    draw_cell_tools(tab, pointer, ghost, sketch);
    if let Some(Gesture::Band { from, to, .. }) = tab.gesture {
        sketch.rect(Aabb::between(from, to), palette::SELECTION.faded(0.08), FAINT);
    }
    let scene = &tab.level.0;
    let map = tab.shown_map();
    let Some(at) = pointer.filter(|_| tab.gesture.is_none()) else {
        return;
    };
    for facing in [-1.0, 1.0].into_iter().filter(|_| {
        overlays.has(Overlay::Paths)
            && scene.terrain.bounds.contains(at)
            && !scene.terrain.is_solid_at(at)
    }) {
        let arc = jump_arc(&map.player, &scene.terrain, at, facing);
        draw_path(&arc, 1.0, sketch);
        arc.last().into_iter().for_each(|&landing| sketch.dot(landing, 3.0, palette::PATH));
    }
    let place = tab.snapped(at);
    match (recruit, tab.toolbox.tool) {
        (None, _) if tab.is_on_knob(at, sketch.points(7.0)) => {}
        (Some(_), _) | (_, Tool::Enemy) => {
            let name = recruit.unwrap_or(&tab.toolbox.recruit).title();
            draw_hull(
                map.enemy_type(map.enemy_types.iter().position(|kind| kind.name == name)),
                place,
                Vec2::ZERO,
                0,
                0.6,
                sketch,
            );
        }
        (_, Tool::Player) => actors::draw_player(&tab.preview.snapshot.world, place, 0.5, sketch),
        (_, Tool::Body) => {
            sketch.circle(place, Body::default().radius, palette::BODY.faded(0.15), FAINT)
        }
        (_, Tool::Pickup) => actors::draw_pickup(tab.toolbox.pickup_kind, place, 0.6, sketch),
        (_, Tool::Marker | Tool::Region) => sketch.cross(place, 4.0, SELECTED),
        _ => {}
    }
}

fn draw_cell_tools(tab: &Tab, pointer: Option<Vec2>, ghost: Option<&Ghost>, sketch: &mut Sketch) {
    let Some(lattice) = tab.lattice().filter(|_| tab.toolbox.tool.works_on_cells()) else {
        return;
    };
    let whole = lattice.area_of(lattice.whole());
    for axis in (0..2).filter(|&axis| tab.toolbox.mirrors[axis] && tab.toolbox.tool.paints()) {
        let mut min = whole.min.max(sketch.view.visible().min);
        let mut max = whole.max.min(sketch.view.visible().max);
        (min[axis], max[axis]) = (whole.centre()[axis], whole.centre()[axis]);
        sketch.dashed_line(min, max, FAINT);
    }
    if let Some(ghost) = ghost {
        ghost.outlines.iter().for_each(|&outline| sketch.rect(outline, palette::CLEAR, SELECTED));
        if let (Some(caption), Some(at)) = (&ghost.caption, pointer) {
            sketch.label(at + sketch.points(8.0), Vec2::ONE, caption.clone(), palette::SELECTION);
        }
    }
    let marked = if let Some(Gesture::Mark { from, to, .. }) = tab.gesture {
        Some(Block::between(from, to))
    } else {
        tab.marked_block()
    };
    if let Some(block) = marked {
        sketch.rect(lattice.area_of(block), palette::SELECTION.faded(0.12), SELECTED);
        sketch.label(
            lattice.area_of(block).max,
            Vec2::ONE,
            format!("{} × {}", block.size.x, block.size.y),
            palette::SELECTION,
        );
    } else if let Some(at) = pointer.filter(|&at| !tab.toolbox.tool.paints() && whole.contains(at))
    {
        sketch.rect(
            lattice.area_of(Block::between(lattice.cell_at(at), lattice.cell_at(at))),
            palette::CLEAR,
            FAINT,
        );
    }
}

fn draw_pick(tab: &Tab, sketch: &mut Sketch) {
    match tab.pick {
        Some(Pick::Contact(report)) => {
            sketch.circle(report.contact.point, sketch.points(11.0), palette::CLEAR, SELECTED)
        }
        Some(Pick::Bullet(id))
            if let Some(bullet) =
                tab.preview.snapshot.world.bullets().find(|bullet| bullet.id() == id) =>
        {
            sketch.circle(
                bullet.position().into(),
                bullet.size() + sketch.points(5.0),
                palette::CLEAR,
                SELECTED,
            );
        }
        _ => {}
    }
}
