//! The selected cells, on one layer or on all with their entities: moving, turning, clearing and cropping.

use std::sync::Arc;

use super::may_paint;
use crate::collision::tiles::Flip;
use crate::editor::model::Item;
use crate::editor::model::edits::cell_selection::CellSelection;
use crate::editor::model::edits::lists;
use crate::editor::model::edits::piece::{Piece, Scope, entities_within};
use crate::editor::model::edits::raster::Block;
use crate::editor::model::edits::surface::{Surface, SurfaceGrid};
use crate::editor::tools::state::{FloatingPiece, Gesture, Marquee, Press, Tool, ToolContext};
use crate::map::{Map, PlacedLayer};
use crate::math::{IVec2, Vec2};

/// Whether a new selection takes in all layers. On a layer that moves it never does, as nothing
/// else lies still against that.
fn spans_layers(context: &ToolContext<'_>) -> bool {
    let map = context.shown_map();
    let is_fixed = |index: usize| PlacedLayer::new(map, &map.layers[index]).is_fixed();
    context.toolbox.selects_all_layers && context.toolbox.surface.layer().is_none_or(is_fixed)
}

/// The grid in which a new selection is dragged out.
pub fn grid(context: &ToolContext<'_>) -> Option<SurfaceGrid> {
    if spans_layers(context) {
        Some(Surface::Collision.grid(context.editing.map()?))
    } else {
        context.grid()
    }
}

pub fn scope(context: &ToolContext<'_>) -> Scope {
    Scope { surface: context.toolbox.surface, viewpoint: context.world().viewpoint() }
}

/// Whether the selection may be changed. If not, the designer is told why.
fn may_change(context: &mut ToolContext<'_>) -> bool {
    context.toolbox.selected_cells().is_some_and(|selection| selection.spans_layers)
        || may_paint(context)
}

/// A press within the selected cells takes hold of them, and one elsewhere starts a new selection.
pub fn begin(context: &mut ToolContext<'_>, press: Press) -> Option<Gesture> {
    if let Some(from) = context.toolbox.selected_cells().cloned()
        && from.contains(press.at)
        && !press.is_secondary
    {
        let offset = from.block.first - from.grid.cell_at(press.at);
        return may_change(context).then_some(Gesture::MoveCells { from, offset });
    }
    context.toolbox.marquee = None;
    if press.is_secondary {
        return None;
    }
    if context.toolbox.tool == Tool::Wand {
        let grid = context.grid()?;
        let cell = grid.nearest_cell(press.at);
        let like = CellSelection::of_like_cells(
            context.editing.map()?,
            context.toolbox.surface,
            grid,
            cell,
        );
        context.toolbox.marquee = Some(like.into());
        return None;
    }
    let corner = grid(context)?.nearest_cell(press.at);
    Some(Gesture::SelectCells { from: corner, to: corner })
}

/// Selects a block of the [`grid`].
pub fn select(context: &mut ToolContext<'_>, block: Block) {
    let spans_layers = spans_layers(context);
    context.toolbox.marquee =
        grid(context).map(|grid| CellSelection::of_block(grid, block, spans_layers).into());
}

/// `offset` leads from the pointer's cell to the block's first.
pub fn drag(context: &mut ToolContext<'_>, at: Vec2, offset: IVec2) {
    let Some(selection) = context.toolbox.selected_cells() else { return };
    let first = selection.grid.cell_at(at) + offset;
    if first != selection.block.first {
        change_piece(context, "Move cells", |piece| piece.selection.block.first = first);
    }
}

/// Flips or turns the selection about its middle.
pub fn flip(context: &mut ToolContext<'_>, flip: Flip) {
    if may_change(context) {
        let label = if flip == Flip::CLOCKWISE { "Turn" } else { "Flip" };
        change_piece(context, label, |piece| piece.flip(flip));
    }
}

/// The selected piece, apart from the map beneath it.
pub fn lift(context: &ToolContext<'_>) -> Option<FloatingPiece> {
    let Marquee { selection, floating } = context.toolbox.marquee.as_ref()?;
    let scope = scope(context);
    let revision = context.editing.open_document().revision();
    if let Some(floating) = floating
        && (selection.spans_layers || floating.surface == scope.surface)
        && floating.piece.selection.spans_layers == selection.spans_layers
        && floating.revision == revision
    {
        return Some(floating.clone());
    }
    let mut beneath = context.editing.map()?.clone();
    let piece = Piece::of(selection, scope, &beneath);
    scope.erase(selection, &mut beneath);
    Some(FloatingPiece { surface: scope.surface, beneath: Arc::new(beneath), piece, revision })
}

/// Lifts the selected piece, changes it and puts it down again.
fn change_piece(context: &mut ToolContext<'_>, label: &str, change: impl FnOnce(&mut Piece)) {
    let Some(mut floating) = lift(context) else { return };
    change(&mut floating.piece);
    let is_accepted = context.editing.edit_map(label, |map| {
        *map = Map::clone(&floating.beneath);
        floating.piece.put_on(map);
    });
    if is_accepted {
        hold(context, floating.piece, floating.beneath);
    }
}

/// Selects a piece that has just been put on `beneath`, so that it can be moved on without harm.
pub fn hold(context: &mut ToolContext<'_>, piece: Piece, beneath: Arc<Map>) {
    let selection = piece.selection.clone();
    let revision = context.editing.open_document().revision();
    let floating = FloatingPiece { surface: context.toolbox.surface, beneath, piece, revision };
    context.toolbox.marquee = Some(Marquee { selection, floating: Some(floating) });
}

/// Deletes all that is selected. What a piece has only been moved over comes back.
pub fn erase(context: &mut ToolContext<'_>) {
    if !may_change(context) {
        return;
    }
    let Some(FloatingPiece { beneath, piece, .. }) = lift(context) else { return };
    context.editing.edit("Erase", |draft| {
        if let Some(map) = draft.map_mut() {
            let start = map.player.position;
            *map = Map::clone(&beneath);
            map.player.position = start;
        }
        let entities =
            piece.entities.iter().filter_map(|&(index, _)| Item::Entity(index).path(draft));
        let paths = entities.collect();
        lists::delete(draft, &paths);
    });
}

/// Lists the indices of the entities that go with the selection.
pub fn entities(context: &ToolContext<'_>) -> Vec<usize> {
    let Some(Marquee { selection, floating }) = &context.toolbox.marquee else { return Vec::new() };
    match floating {
        Some(FloatingPiece { piece, revision, .. })
            if selection.spans_layers
                && *revision == context.editing.open_document().revision() =>
        {
            piece.entities.iter().map(|&(index, _)| index).collect()
        }
        _ => entities_within(selection, context.shown_map()),
    }
}

/// Cuts the map down to the selected cells.
pub fn crop(context: &mut ToolContext<'_>) {
    let Some(area) = context.toolbox.selected_cells().map(CellSelection::area) else { return };
    context.editing.edit("Crop the map", |draft| {
        let Some(map) = draft.map_mut() else { return };
        let cell_size = Vec2::from(map.cell_size);
        let first = (area.min / cell_size).round().as_ivec2();
        let end = (area.max / cell_size).round().as_ivec2();
        let outcome = map.resize(end - first, -first);
        draft.require(outcome);
    });
    context.toolbox.marquee = None;
}
