//! One force field: its values on a frame, and its geometry.

use serde::{Deserialize, Serialize};

use crate::collision::{Detection, Sweep};
use crate::math::{StateHash, Vec2, direction, vec2};
use crate::pattern::{Area, Effect};
use crate::sim::ids::{Handle, Id};
use crate::value::{Scope, SpawnContext};

/// A running pattern that has force fields.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FieldOwner {
    /// The actor who runs the pattern.
    pub handle: Handle,
    /// That actor's id.
    pub id: Id,
    /// An index into the program's patterns.
    pub pattern: usize,
    pub spawn_context: SpawnContext,
}

impl FieldOwner {
    pub(super) fn hash(&self) -> StateHash {
        let Self { handle: _, id, pattern: _, spawn_context } = self;
        StateHash::default().word(id.0).word(spawn_context.start_frame)
    }
}

/// What a force field does to bullets, with its values worked out for this frame.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Force {
    /// It accelerates them towards its centre by this much.
    Attract(f32),
    /// It accelerates them by this vector.
    Push(Vec2),
    /// It turns them about its centre.
    Swirl { turn_deg: f32 },
    /// It lets them make only this share of their move.
    Slow(f32),
    /// It bounces them off its outline.
    Reflect,
    /// It ends them at its outline.
    Erase,
    /// It starts the routine at this address on each that enters.
    Run { address: Option<usize> },
}

impl Force {
    /// Works out an effect's values. `address` is that of its routine, if it has one.
    pub fn new(
        effect: &Effect,
        address: Option<usize>,
        handedness: f32,
        scope: &mut Scope<'_>,
    ) -> Self {
        match effect {
            Effect::Attract(strength) => Self::Attract(scope.number(strength)),
            Effect::Push(wind) => {
                let towards = direction(scope.number(&wind.towards));
                let push = towards * scope.number(&wind.strength) * vec2(handedness, 1.0);
                Self::Push(scope.spawn_context.placing.turned(push))
            }
            Effect::Swirl(turn) => Self::Swirl { turn_deg: scope.number(turn) * handedness },
            Effect::Slow(share) => Self::Slow(scope.number(share)),
            Effect::Reflect => Self::Reflect,
            Effect::Erase => Self::Erase,
            Effect::Run(_) => Self::Run { address },
        }
    }
}

/// A force field that is on during this frame.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ActiveField {
    /// The actor whose bullets it acts on.
    pub source: Id,
    /// An index into the program's patterns.
    pub pattern: usize,
    /// An index into that pattern's force fields.
    pub index: usize,
    /// An index into the store's owners.
    pub owner_index: u32,
    pub centre: Vec2,
    pub area: Area,
    pub force: Force,
    /// Whether it has just come on, so that no bullet counts as having entered it yet.
    pub is_new: bool,
}

/// The point at which a move is first inside a force field.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// The share of the move that is made by then.
    pub time: f32,
    /// The outward normal there.
    pub normal: Vec2,
}

impl ActiveField {
    pub(super) fn contains(&self, point: Vec2) -> bool {
        match self.area {
            Area::Circle(radius) => point.distance_squared(self.centre) < radius * radius,
            Area::Box(_) => (point - self.centre).abs().cmplt(self.area.half_size()).all(),
        }
    }

    /// Returns where the move by `by` from `from` is first inside. No speed skips it.
    pub(super) fn entry(&self, from: Vec2, by: Vec2) -> Option<Entry> {
        let Area::Circle(radius) = self.area else {
            return self.box_entry(from, by);
        };
        let circle = Sweep::whole_frame(self.centre, radius, Vec2::ZERO);
        let point = Sweep::whole_frame(from, 0.0, by);
        let impact = Detection::Swept.impact(&circle, &point)?;
        Some(Entry { time: impact.time, normal: impact.contact.normal })
    }

    /// Does the slab test. On each axis the move is between the box's two sides for one span of
    /// time. It is in the box where both spans overlap: from the later start to the earlier end.
    fn box_entry(&self, from: Vec2, by: Vec2) -> Option<Entry> {
        let offset = from - self.centre;
        let half_size = self.area.half_size();
        let outward = |axis: usize, side: f32| Vec2::AXES[axis] * side.signum();
        if self.contains(from) {
            let depth = half_size - offset.abs();
            let nearest_axis = usize::from(depth.y < depth.x);
            return Some(Entry { time: 0.0, normal: outward(nearest_axis, offset[nearest_axis]) });
        }
        let mut entry = Entry { time: 0.0, normal: Vec2::ZERO };
        let mut exit_time = 1.0f32;
        for axis in 0..2 {
            if by[axis] == 0.0 {
                if offset[axis].abs() < half_size[axis] {
                    continue;
                }
                return None;
            }
            let far_side = half_size[axis].copysign(by[axis]);
            let near_time = (-far_side - offset[axis]) / by[axis];
            let far_time = (far_side - offset[axis]) / by[axis];
            if near_time >= entry.time {
                entry = Entry { time: near_time, normal: outward(axis, -by[axis]) };
            }
            exit_time = exit_time.min(far_time);
        }
        (entry.time < exit_time).then_some(entry)
    }
}
