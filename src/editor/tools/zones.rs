//! The handles of a pattern's force fields.

use super::handles::snapped;
use super::hover::{FAINT, SELECTED};
use crate::document::Document;
use crate::draw::forces::draw_area;
use crate::draw::{Pen, Sketch, palette};
use crate::editor::selection::{Selection, Slot};
use crate::editor::tab::Tab;
use crate::math::{Vec2, vec2};
use crate::pattern::Area;
use crate::schema::Field;

/// A field's centre or rim, with the frame of reference that it had when it was taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grip {
    pub at: Vec2,
    slot: Slot,
    index: usize,
    area: Area,
    anchor: Vec2,
    handedness: f32,
    centre: Vec2,
    resizes: bool,
}

impl Grip {
    pub fn field(self) -> Selection {
        Selection::Field(self.slot, self.index)
    }

    pub fn move_to(self, at: Vec2, document: &mut Document) -> Option<()> {
        let field = document.pattern_mut(self.slot)?.fields.get_mut(self.index)?;
        let limit = Vec2::splat(Field::MAX_LENGTH_PX);
        match &mut field.area {
            _ if !self.resizes => {
                field.position = snapped((at - self.anchor) * vec2(self.handedness, 1.0))
                    .clamp(-limit, limit)
                    .into()
            }
            Area::Circle(radius) => *radius = at.distance(self.centre).round().min(limit.x),
            Area::Box(size) => *size = snapped((at - self.centre).abs() * 2.0).min(limit).into(),
        }
        Some(())
    }
}

impl Tab {
    /// The centre of each field of the pattern that the selection is in, and the rim of a selected one.
    pub fn grips(&self) -> Vec<Grip> {
        let world = &self.preview.snapshot.world;
        let caster = self.pattern_around_selection().and_then(|pattern| {
            world.field_owners().iter().find(|caster| caster.pattern == pattern)
        });
        let Some((slot, caster)) = self.selection.slot().zip(caster) else { return Vec::new() };
        let fields = self
            .document()
            .pattern(slot)
            .into_iter()
            .flat_map(|pattern| &pattern.fields)
            .enumerate();
        let centres = fields.filter_map(|(index, field)| {
            let (anchor, handedness) = world.anchor_of(caster.id, field.anchor)?;
            let centre = anchor + Vec2::from(field.position) * vec2(handedness, 1.0);
            Some(Grip {
                at: centre,
                slot,
                index,
                area: field.area,
                anchor,
                handedness,
                centre,
                resizes: false,
            })
        });
        let with_rim = |grip: Grip| {
            let rim = grip.area.half_size()
                * if let Area::Circle(_) = grip.area { Vec2::X } else { Vec2::ONE };
            (grip.field() == self.selection)
                .then_some(Grip { at: grip.centre + rim, resizes: true, ..grip })
                .into_iter()
                .chain([grip])
        };
        centres.flat_map(with_rim).collect()
    }
}

/// A field that is off at the playhead still shows where it will be.
pub fn draw(tab: &Tab, sketch: &mut Sketch) {
    for grip in tab.grips() {
        let is_selected = grip.field() == tab.selection;
        if !grip.resizes {
            draw_area(
                grip.centre,
                grip.area,
                palette::CLEAR,
                if is_selected { SELECTED } else { Pen::new(1.0, FAINT.ink.faded(0.35)) },
                sketch,
            );
        }
        let pen = if is_selected { SELECTED } else { FAINT };
        let radius = sketch.points(4.5);
        let knob = if grip.resizes { Area::Box([2.0 * radius; 2]) } else { Area::Circle(radius) };
        draw_area(grip.at, knob, palette::FIELD, pen, sketch);
    }
}
