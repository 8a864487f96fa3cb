//! The handles of the selection's drawn lines.

use super::{emitter, rounded, wander};
use crate::document::Document;
use crate::editor::model::Item;
use crate::editor::tools::state::{KnotGizmo, LineOf, ShownLine, ToolContext};
use crate::math::{Polyline, Vec2, direction, vec2};
use crate::pattern::{Knots, Layout, Motion};
use crate::schema::Field;

/// How far beyond the end of an open line the handle for its next point is.
const NEXT_POINT_PX: f32 = 28.0;
/// The aim at which a line lies as it is stored.
const UPRIGHT_DEG: f32 = 90.0;

impl ShownLine {
    /// Returns where on the canvas a point of the line is.
    pub fn place(&self, point: Vec2) -> Vec2 {
        self.origin + self.turn.rotate(point * vec2(self.handedness, 1.0))
    }

    fn point_at(&self, place: Vec2) -> Vec2 {
        (self.turn * vec2(1.0, -1.0)).rotate(place - self.origin) * vec2(self.handedness, 1.0)
    }

    fn knots_mut<'a>(&self, document: &'a mut Document) -> Option<&'a mut Knots> {
        let motion = match (self.item, self.line) {
            (Item::Pattern(slot), _) => &mut document.pattern_mut(slot)?.motion,
            (item, LineOf::Motion) => &mut item.emitter_mut(document)?.bullet.motion,
            (item, LineOf::Layout(index)) => {
                let Layout::Drawn(figure) = item.emitter_mut(document)?.layouts.get_mut(index)?
                else {
                    return None;
                };
                return Some(figure.line.knots_mut());
            }
        };
        if let Motion::Drawn(path) = motion { Some(path.line.knots_mut()) } else { None }
    }
}

/// Lists the drawn lines of the selected emitter or pattern.
pub fn lines<'a>(context: &'a ToolContext<'_>) -> Vec<(ShownLine, &'a Knots)> {
    let item = context.editing.selected();
    let document = context.editing.document();
    let mut lines = Vec::new();
    if let Item::Pattern(slot) = item
        && let Some(Motion::Drawn(path)) = document.pattern(slot).map(|pattern| &pattern.motion)
        && let Some((origin, handedness)) = wander::home_of_enemy(context)
    {
        let shown = ShownLine { item, line: LineOf::Motion, origin, turn: Vec2::X, handedness };
        lines.push((shown, path.line.knots()));
    }
    if let Some(emitter) = item.emitter(document)
        && let Some(frame) = emitter::gizmos(context).first()
    {
        let turn = direction(frame.aim_deg - UPRIGHT_DEG);
        let shown =
            |line: LineOf| ShownLine { item, line, origin: frame.muzzle, turn, handedness: 1.0 };
        for (index, layout) in emitter.layouts.iter().enumerate() {
            if let Layout::Drawn(figure) = layout {
                lines.push((shown(LineOf::Layout(index)), figure.line.knots()));
            }
        }
        if let Motion::Drawn(path) = &emitter.bullet.motion {
            lines.push((shown(LineOf::Motion), path.line.knots()));
        }
    }
    lines
}

/// For each line, one for each point, one to insert a point in each span, and one to add a point at an end.
pub fn gizmos(context: &ToolContext<'_>) -> Vec<KnotGizmo> {
    let mut gizmos = Vec::new();
    for (shown, knots) in lines(context) {
        let mut add = |at: Vec2, index: usize, is_new: bool| {
            gizmos.push(KnotGizmo { at, shown, index, is_new });
        };
        let mut end = shown.origin;
        for (index, &point) in knots.points.iter().enumerate() {
            end = shown.place(point.into());
            add(end, index, false);
        }
        let polyline = knots.polyline(|point| shown.place(point));
        let middles = polyline.points().skip(Polyline::PIECES / 2).step_by(Polyline::PIECES);
        for (span, middle) in middles.enumerate() {
            add(middle, span + 1, true);
        }
        if !knots.closed || polyline.is_empty() {
            let onward = polyline.last_direction().normalize_or(Vec2::Y);
            add(end + onward * NEXT_POINT_PX, knots.points.len(), true);
        }
    }
    gizmos
}

pub(super) fn move_to(gizmo: KnotGizmo, at: Vec2, document: &mut Document) {
    let Some(knots) = gizmo.shown.knots_mut(document) else { return };
    let limit = Vec2::splat(Field::MAX_LENGTH_PX);
    let point = rounded(gizmo.shown.point_at(at)).clamp(-limit, limit).into();
    if gizmo.is_new {
        knots.points.insert(gizmo.index, point);
    } else {
        knots.points[gizmo.index] = point;
    }
}

pub(super) fn remove(gizmo: KnotGizmo, document: &mut Document) {
    if let Some(knots) = gizmo.shown.knots_mut(document) {
        knots.points.remove(gizmo.index);
    }
}
