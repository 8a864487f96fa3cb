//! What the pointer is in the middle of.

use std::sync::Arc;

use super::Tool;
use crate::document::PatternSlot;
use crate::editor::model::edits::cell_selection::CellSelection;
use crate::editor::model::edits::paint::Paint;
use crate::editor::model::edits::piece::Piece;
use crate::editor::model::edits::surface::Surface;
use crate::editor::model::{Item, Revision};
use crate::map::Map;
use crate::math::{Aabb, IVec2, Vec2};
use crate::pattern::Area;

/// A button going down, in world coordinates.
#[derive(Clone, Copy, Debug, Default)]
pub struct Press {
    pub at: Vec2,
    pub is_secondary: bool,
    pub is_alt_held: bool,
    pub is_shift_held: bool,
    /// How near to something counts as on it.
    pub reach_px: f32,
}

/// The state of a tool between a press and its release. Each `offset` leads from the pointer to the
/// thing that it holds.
#[derive(Clone, Debug)]
pub enum Gesture {
    Paint(Stroke),
    /// Drags out a block of cells, to select them.
    SelectCells {
        from: IVec2,
        to: IVec2,
    },
    /// Drags out a block of cells, to load the brush with them.
    PickCells {
        from: IVec2,
        to: IVec2,
    },
    /// Moves the selected cells, which began at `from`.
    MoveCells {
        from: CellSelection,
        offset: IVec2,
    },
    /// Drags out a box, to select the entities within or to add them to the selection.
    SelectEntities {
        from: Vec2,
        to: Vec2,
        adds: bool,
    },
    /// Drags a handle. Nothing moves until the pointer has left the `slack_px` around `pressed_at`.
    Drag {
        handle: Handle,
        label: &'static str,
        pressed_at: Vec2,
        slack_px: f32,
        offset: Vec2,
    },
    /// Drags a room of the world view, which covered `area`. It stays put until the pointer `has_moved`.
    MoveRoom {
        index: usize,
        area: Aabb,
        press: Press,
        has_moved: bool,
    },
    /// The player follows the pointer, and that is recorded.
    Steer {
        offset: Vec2,
    },
}

impl Gesture {
    /// `anchor` is the point of the document that the handle moves.
    pub fn drag(handle: Handle, label: &'static str, press: Press, anchor: Vec2) -> Self {
        Self::Drag {
            handle,
            label,
            pressed_at: press.at,
            slack_px: press.reach_px / 2.0,
            offset: anchor - press.at,
        }
    }
}

/// A painting tool, from its press to the pointer's place.
#[derive(Clone, Debug)]
pub struct Stroke {
    pub tool: Tool,
    pub paint: Paint,
    pub from: IVec2,
    pub to: IVec2,
    pub brush_size: IVec2,
}

/// The selected cells.
#[derive(Clone, Debug)]
pub struct Marquee {
    pub selection: CellSelection,
    pub floating: Option<FloatingPiece>,
}

impl From<CellSelection> for Marquee {
    fn from(selection: CellSelection) -> Self {
        Self { selection, floating: None }
    }
}

/// A piece that has been lifted. It can be moved again without harming what it passed over, as
/// long as nothing else has changed the document.
#[derive(Clone, Debug)]
pub struct FloatingPiece {
    /// What the tools were painting on.
    pub surface: Surface,
    /// The map without its cells.
    pub beneath: Arc<Map>,
    pub piece: Piece,
    /// The document's revision once it had been put down.
    pub revision: Revision,
}

/// A part of the document that can be dragged. Indices are those of entities.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    Player,
    Position(usize),
    /// The rim of a body.
    Radius(usize),
    /// The tip of a body's arrow.
    Velocity(usize),
    /// The tip of a walker's arrow.
    Pace(usize),
    /// The point that one of a hero's moves takes them to.
    Hero(HeroMove),
    /// A corner of a region or a block.
    Corner {
        index: usize,
        opposite: Vec2,
    },
    /// A point of a path, by the index of the entity and then of the point.
    Point(usize, usize),
    /// A point that is inserted into a path when it is taken, with the indices that it will have.
    NewPoint(usize, usize),
    Field(FieldGizmo),
    Emitter(EmitterGizmo),
    ForceField(ForceFieldGizmo),
    Boss(BossGizmo),
    Knot(KnotGizmo),
    Wander(WanderGizmo),
}

/// A move of a hero's that has a handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeroMove {
    Jump,
    WallJump,
    Dash,
}

/// A handle of one of an entity's named values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldGizmo {
    pub entity: usize,
    /// The value's place among the entity's, with those of its type first.
    pub field: usize,
    pub part: FieldPart,
}

/// What the handle of a field sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldPart {
    /// The point with this index.
    Point(usize),
    /// A point that is inserted at this index when it is taken.
    NewPoint(usize),
    /// Which entity it refers to.
    Reference,
}

/// Which drawn line of an item is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineOf {
    /// An emitter's layout with this index.
    Layout(usize),
    /// The path of an emitter's bullets, or of a pattern's enemy.
    Motion,
}

/// A drawn line, with the frame of reference that it is shown in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShownLine {
    pub item: Item,
    pub line: LineOf,
    pub origin: Vec2,
    /// The unit vector by which it is turned.
    pub turn: Vec2,
    /// 1, or -1 if it is mirrored.
    pub handedness: f32,
}

/// A point of a drawn line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KnotGizmo {
    pub at: Vec2,
    pub shown: ShownLine,
    pub index: usize,
    /// Whether it is inserted there when it is dragged.
    pub is_new: bool,
}

/// A corner of the box in which an enemy wanders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WanderGizmo {
    pub at: Vec2,
    pub opposite: Vec2,
    pub slot: PatternSlot,
    /// The point that the box is measured from.
    pub home: Vec2,
    /// 1, or -1 if the enemy is mirrored.
    pub handedness: f32,
}

/// What a boss's gizmo sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BossOffset {
    /// The place of the part with this index.
    Part(usize),
    /// Where it flies in from.
    Entrance,
    /// Where it moves before the phase with this index.
    Pause(usize),
}

/// An offset of an enemy type, with the frame of reference that it had when it was taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BossGizmo {
    pub at: Vec2,
    /// An index into the map's enemy types.
    pub kind: usize,
    pub offset: BossOffset,
    /// The point that the offset is measured from.
    pub anchor: Vec2,
    /// 1, or -1 if the enemy is mirrored.
    pub handedness: f32,
}

/// What an emitter's gizmo sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EmitterPart {
    Muzzle,
    Aim,
    Speed,
    /// The length of a straight laser.
    Length,
    /// The arc of the layout with this index.
    Arc(usize),
    /// The size of the layout with this index.
    Size(usize),
}

/// A handle of an emitter, with the frame of reference that it had when it was taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EmitterGizmo {
    pub part: EmitterPart,
    pub at: Vec2,
    pub slot: PatternSlot,
    pub emitter: usize,
    pub shooter: Vec2,
    pub muzzle: Vec2,
    /// The aim, with the emitter's offset.
    pub aim_deg: f32,
}

/// The centre or the rim of a force field, with the frame of reference that it had when it was taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ForceFieldGizmo {
    pub at: Vec2,
    pub slot: PatternSlot,
    pub index: usize,
    pub area: Area,
    pub anchor: Vec2,
    /// 1, or -1 if its owner is mirrored.
    pub handedness: f32,
    pub centre: Vec2,
    pub is_rim: bool,
}
