//! Force fields while they play.

use smallvec::SmallVec;

use super::flight::Flight;
use super::script::{Owner, Runner};
use super::{Id, Team, World};
use crate::collision::{Detection, Sweep, reflect};
use crate::math::{StateHash, Vec2, direction, vec2};
use crate::pattern::{Anchor, Area, Effect, Program, SourceRef};
use crate::schema::Field;
use crate::value::{FrameContext, Scope, SpawnContext};

/// A running pattern that has fields.
#[derive(Clone, Copy, Debug)]
pub struct FieldOwner {
    pub id: Id,
    /// An index into the program's patterns.
    pub pattern: usize,
    pub spawn_context: SpawnContext,
}

/// A field that is on, with its values worked out for this frame.
#[derive(Clone, Copy, Debug)]
pub struct ActiveField {
    pub source: Id,
    pub pattern: usize,
    /// Among its pattern's fields.
    pub index: usize,
    pub centre: Vec2,
    pub area: Area,
    pub force: Force,
    /// It has just begun, so no bullet is in it yet.
    is_new: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Force {
    Attract(f32),
    Push(Vec2),
    Swirl { turn_deg: f32 },
    Slow(f32),
    Reflect,
    Erase,
    Run { address: Option<usize> },
}

impl FieldOwner {
    pub fn hash(&self) -> StateHash {
        StateHash::default().word(self.id.0).word(self.spawn_context.start_frame)
    }
}

impl ActiveField {
    fn contains(&self, point: Vec2) -> bool {
        match self.area {
            Area::Circle(radius) => point.distance_squared(self.centre) < radius * radius,
            Area::Box(_) => (point - self.centre).abs().cmplt(self.area.half_size()).all(),
        }
    }

    /// When a move is first inside, and the outward normal there. No speed skips it.
    fn entry(&self, from: Vec2, by: Vec2) -> Option<(f32, Vec2)> {
        let offset = from - self.centre;
        let half = self.area.half_size();
        if let Area::Circle(radius) = self.area {
            let impact = Detection::Swept.impact(
                &Sweep::whole_frame(self.centre, radius, Vec2::ZERO),
                &Sweep::whole_frame(from, 0.0, by),
            )?;
            return Some((impact.time, impact.contact.normal));
        }
        let outward = |axis: usize, side: f32| Vec2::AXES[axis] * side.signum();
        if self.contains(from) {
            let axis = usize::from(half.y - offset.y.abs() < half.x - offset.x.abs());
            return Some((0.0, outward(axis, offset[axis])));
        }
        let mut enters = (0.0, Vec2::ZERO);
        let mut leaves = 1.0f32;
        for axis in 0..2 {
            if by[axis] == 0.0 {
                (offset[axis].abs() < half[axis]).then_some(())?;
                continue;
            }
            let [near, far] = [-1.0, 1.0]
                .map(|side| (side * half[axis].copysign(by[axis]) - offset[axis]) / by[axis]);
            enters = if near >= enters.0 { (near, outward(axis, -by[axis])) } else { enters };
            leaves = leaves.min(far);
        }
        (enters.0 < leaves).then_some(enters)
    }

    /// For the effects that work on each frame that a bullet starts inside.
    fn bend(&self, flight: &mut Flight, position: Vec2, velocity: &mut Vec2) {
        let offset = position - self.centre;
        match self.force {
            _ if !self.contains(position) => {}
            Force::Attract(strength) => {
                *velocity += flight.accelerate(-offset.normalize_or_zero() * strength)
            }
            Force::Push(by) => *velocity += flight.accelerate(by),
            Force::Swirl { turn_deg } => {
                *velocity += direction(turn_deg).rotate(offset) - offset;
                flight.rotate(turn_deg);
            }
            Force::Slow(share) => *velocity *= share,
            Force::Reflect | Force::Erase | Force::Run { .. } => {}
        }
    }

    /// When and where it ends or turns a move. A mirror lets a bullet that was born inside it leave.
    fn barrier(&self, flight: &mut Flight, position: Vec2, velocity: Vec2) -> Option<(f32, Vec2)> {
        match self.force {
            Force::Erase => self.entry(position, velocity),
            Force::Reflect => {
                let is_native =
                    self.contains(position) && (flight.has_just_left() || self.has_entered(flight));
                self.note_entered(flight, is_native);
                self.entry(position, velocity)
                    .filter(|&(_, normal)| !is_native && velocity.dot(normal) < 0.0)
            }
            _ => None,
        }
    }

    fn has_entered(&self, flight: &Flight) -> bool {
        flight.fields_entered >> self.index & 1 == 1
    }

    fn note_entered(&self, flight: &mut Flight, is_inside: bool) {
        flight.fields_entered =
            flight.fields_entered & !(1 << self.index) | u32::from(is_inside) << self.index;
    }
}

impl World {
    /// Where a field's position is measured from, and the handedness of that. `None` once the caster is gone.
    pub(crate) fn anchor_of(&self, caster: Id, anchor: Anchor) -> Option<(Vec2, f32)> {
        let shooter = self.shooter(Owner::actor(caster))?;
        let point = match anchor {
            Anchor::Start if let Some(row) = self.enemy_row(caster) => {
                self.enemies[row].flight.home
            }
            Anchor::Start | Anchor::Shooter => shooter.pose.position,
            Anchor::Target => shooter.pose.target,
        };
        Some((point, shooter.handedness))
    }

    /// Finds the fields that are on in this frame, sorted by their source.
    pub(super) fn place_zones(&mut self, program: &Program, frame_context: &FrameContext) {
        let mut casters = std::mem::take(&mut self.casters);
        let mut zones = std::mem::take(&mut self.zones);
        casters.retain(|caster| self.has(Owner::actor(caster.id)));
        zones.clear();
        for caster in &casters {
            let fields = program.patterns[caster.pattern].fields.iter().enumerate();
            let frame = self.frame - caster.spawn_context.start_frame;
            for (index, (field, address)) in
                fields.filter(|(_, (field, _))| field.age_at(frame).is_some())
            {
                let (Some((anchor, handedness)), Some(shooter)) = (
                    self.anchor_of(caster.id, field.anchor),
                    self.shooter(Owner::actor(caster.id)),
                ) else {
                    continue;
                };
                let mirrored = vec2(handedness, 1.0);
                let mut scope = Scope::new(frame_context, caster.spawn_context, shooter.pose)
                    .branch(!(index as u64 + 1))
                    .branch(self.frame.into());
                let force = match &field.effect {
                    Effect::Attract(strength) => Force::Attract(scope.number(strength)),
                    Effect::Push(wind) => Force::Push(
                        direction(scope.number(&wind.towards))
                            * scope.number(&wind.strength)
                            * mirrored,
                    ),
                    Effect::Swirl(turn) => {
                        Force::Swirl { turn_deg: scope.number(turn) * handedness }
                    }
                    Effect::Slow(share) => Force::Slow(scope.number(share)),
                    Effect::Reflect => Force::Reflect,
                    Effect::Erase => Force::Erase,
                    Effect::Run(_) => Force::Run { address: *address },
                };
                let centre = anchor + Vec2::from(field.position) * mirrored;
                zones.push(ActiveField {
                    source: caster.id,
                    pattern: caster.pattern,
                    index,
                    centre,
                    area: field.area,
                    force,
                    is_new: field.age_at(frame) == Some(0),
                });
                self.report_fault(frame_context, SourceRef::Pattern(caster.pattern));
            }
        }
        zones.sort_unstable_by_key(|zone| (zone.source, zone.pattern, zone.index));
        // A guest may run one pattern twice.
        zones.dedup_by_key(|zone| (zone.source, zone.pattern, zone.index));
        self.casters = casters;
        self.zones = zones;
    }

    /// Changes the moves that the bullets are about to make, and lists those that end in an eraser.
    pub(super) fn apply_zones(&mut self, program: &Program, erased: &mut Vec<(Team, usize)>) {
        let zones = std::mem::take(&mut self.zones);
        for team in Team::ALL.into_iter().filter(|_| !zones.is_empty()) {
            for row in 0..self.pools[team as usize].len() {
                let detail = self.pools[team as usize].details[row];
                let emitter = &program.emitters[detail.emitter as usize];
                let key = |zone: &ActiveField| (zone.source.0 as u32, zone.pattern);
                let own = (detail.source, emitter.pattern);
                let near = zones[zones.partition_point(|zone| key(zone) < own)..]
                    .iter()
                    .take_while(|zone| key(zone) == own);
                let near = near.filter(|zone| emitter.fields >> zone.index & 1 == 1);
                erased.extend(
                    (emitter.fields != 0 && self.cross_zones(near, team, row) == Some(true))
                        .then_some((team, row)),
                );
            }
        }
        self.zones = zones;
    }

    /// The move is bent first, and then meets the earliest barrier. Returns whether that erases it.
    fn cross_zones<'a>(
        &mut self,
        zones: impl Iterator<Item = &'a ActiveField> + Clone,
        team: Team,
        row: usize,
    ) -> Option<bool> {
        let frame = self.frame;
        let pool = &mut self.pools[team as usize];
        let position = pool.positions[row];
        let mut velocity = pool.velocities[row];
        let owner = pool.owner(team, row);
        let author = SourceRef::Emitter(pool.details[row].emitter as usize);
        let flight = pool.flight_mut(row)?;
        zones.clone().for_each(|zone| zone.bend(flight, position, &mut velocity));
        velocity = velocity.clamp_length_max(2.0 * Field::MAX_SPEED);
        let barriers = zones
            .clone()
            .filter_map(|zone| Some((zone, zone.barrier(flight, position, velocity)?)));
        let barrier = barriers.min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0));
        let mut runners = SmallVec::<[Runner; 1]>::new();
        let unhindered = velocity * barrier.map_or(1.0, |(_, (time, _))| time);
        for zone in zones {
            let Force::Run { address: Some(address) } = zone.force else { continue };
            let is_inside = zone.entry(position, unhindered).is_some();
            if is_inside && (zone.is_new || !zone.has_entered(flight)) {
                let random =
                    flight.spawn_context.random.branch(!u64::from(frame)).branch(zone.index as u64);
                runners.push(Runner::new(
                    owner,
                    author,
                    address,
                    SpawnContext { random, ..flight.spawn_context },
                    frame.saturating_add(1),
                ));
            }
            zone.note_entered(flight, is_inside);
        }
        let is_erased = barrier.is_some_and(|(zone, _)| matches!(zone.force, Force::Erase));
        pool.velocities[row] = match barrier {
            Some((_, (time, normal))) if !is_erased => {
                flight.mirror(normal);
                unhindered + reflect(velocity, normal) * (1.0 - time)
            }
            _ => unhindered,
        };
        runners.into_iter().for_each(|runner| self.start(runner));
        Some(is_erased)
    }
}
