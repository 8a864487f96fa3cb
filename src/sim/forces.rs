//! Force fields while they play.

use super::flight::Flight;
use super::script::{Owner, Runner};
use super::{Id, Team, World};
use crate::collision::{Detection, Leg, reflect};
use crate::math::{StateHash, Vec2, direction, vec2};
use crate::pattern::{Anchor, Area, Author, Effect, Program};
use crate::schema::value::{Ambient, Lineage, Scope};

/// A running pattern that has fields.
#[derive(Clone, Copy, Debug)]
pub struct Caster {
    pub id: Id,
    /// An index into the program's patterns.
    pub pattern: usize,
    pub lineage: Lineage,
}

/// A field that is on, with its values worked out for this frame.
#[derive(Clone, Copy, Debug)]
pub struct Zone {
    pub source: Id,
    pub pattern: usize,
    /// Among its pattern's fields.
    pub index: usize,
    pub centre: Vec2,
    pub area: Area,
    pub force: Force,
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

impl Caster {
    pub fn hash(&self) -> StateHash {
        StateHash::default().word(self.id.0).word(self.lineage.start_frame)
    }
}

impl Zone {
    fn contains(&self, point: Vec2) -> bool {
        match self.area {
            Area::Circle(radius) => point.distance_squared(self.centre) < radius * radius,
            Area::Box(_) => (point - self.centre).abs().cmplt(self.area.half_size()).all(),
        }
    }

    /// When a move is first inside, and the outward normal there. No speed skips it.
    fn entry(&self, from: Vec2, by: Vec2) -> Option<(f32, Vec2)> {
        let (offset, half) = (from - self.centre, self.area.half_size());
        if let Area::Circle(radius) = self.area {
            let impact = Detection::Swept.impact(
                &Leg::whole_frame(self.centre, radius, Vec2::ZERO),
                &Leg::whole_frame(from, 0.0, by),
            )?;
            return Some((impact.time, impact.contact.normal));
        }
        let outward = |axis: usize, side: f32| Vec2::AXES[axis] * side.signum();
        if self.contains(from) {
            let axis = usize::from(half.y - offset.y.abs() < half.x - offset.x.abs());
            return Some((0.0, outward(axis, offset[axis])));
        }
        let (mut enters, mut leaves) = ((0.0, Vec2::ZERO), 1.0f32);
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

    /// Changes a bullet's move. Returns whether it has just entered.
    fn act(&self, flight: &mut Flight, position: Vec2, velocity: &mut Vec2) -> bool {
        let (bit, is_inside) = (1 << self.index, self.contains(position));
        let mut accelerate = |by: Vec2| *velocity += flight.accelerate(by);
        match self.force {
            Force::Attract(strength) if is_inside => {
                accelerate((self.centre - position).normalize_or_zero() * strength)
            }
            Force::Push(by) if is_inside => accelerate(by),
            Force::Swirl { turn_deg } if is_inside => {
                let offset = position - self.centre;
                *velocity += direction(turn_deg).rotate(offset) - offset;
                flight.rotate(turn_deg);
            }
            Force::Slow(share) if is_inside => *velocity *= share,
            Force::Erase => return self.entry(position, *velocity).is_some(),
            Force::Run { .. } => {
                let (was_inside, entry) =
                    (flight.fields_entered & bit != 0, self.entry(position, *velocity));
                flight.fields_entered = if entry.is_some() {
                    flight.fields_entered | bit
                } else {
                    flight.fields_entered & !bit
                };
                return entry.is_some() && !was_inside;
            }
            Force::Reflect
                if let Some((time, normal)) = self.entry(position, *velocity)
                    && velocity.dot(normal) < 0.0 =>
            {
                flight.mirror(normal);
                *velocity = *velocity * time + reflect(*velocity, normal) * (1.0 - time);
            }
            _ => {}
        }
        false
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
    pub(super) fn place_zones(&mut self, program: &Program, ambient: &Ambient) {
        let (mut casters, mut zones) =
            (std::mem::take(&mut self.casters), std::mem::take(&mut self.zones));
        casters.retain(|caster| self.has(Owner::actor(caster.id)));
        zones.clear();
        for caster in &casters {
            let (fields, frame) = (
                program.patterns[caster.pattern].fields.iter().enumerate(),
                self.frame - caster.lineage.start_frame,
            );
            for (index, (field, address)) in fields.filter(|(_, (field, _))| field.is_on(frame)) {
                let (Some((anchor, handedness)), Some(shooter)) = (
                    self.anchor_of(caster.id, field.anchor),
                    self.shooter(Owner::actor(caster.id)),
                ) else {
                    continue;
                };
                let mirrored = vec2(handedness, 1.0);
                let mut scope = Scope::new(ambient, caster.lineage, shooter.pose)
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
                zones.push(Zone {
                    source: caster.id,
                    pattern: caster.pattern,
                    index,
                    centre,
                    area: field.area,
                    force,
                });
                self.report_fault(ambient, Author::Pattern(caster.pattern));
            }
        }
        zones.sort_unstable_by_key(|zone| (zone.source, zone.pattern, zone.index));
        // A guest may run one pattern twice.
        zones.dedup_by_key(|zone| (zone.source, zone.pattern, zone.index));
        (self.casters, self.zones) = (casters, zones);
    }

    /// Changes the moves that the bullets are about to make.
    pub(super) fn apply_zones(&mut self, program: &Program) {
        let zones = std::mem::take(&mut self.zones);
        for team in Team::ALL.into_iter().filter(|_| !zones.is_empty()) {
            for row in 0..self.pools[team as usize].len() {
                let detail = self.pools[team as usize].details[row];
                let (emitter, key) = (&program.emitters[detail.emitter as usize], |zone: &Zone| {
                    (zone.source.0 as u32, zone.pattern)
                });
                let own = (detail.source, emitter.pattern);
                let near = zones[zones.partition_point(|zone| key(zone) < own)..]
                    .iter()
                    .take_while(|zone| key(zone) == own);
                near.filter(|zone| emitter.fields >> zone.index & 1 == 1)
                    .for_each(|zone| self.apply_zone(zone, team, row));
            }
        }
        self.zones = zones;
    }

    fn apply_zone(&mut self, zone: &Zone, team: Team, row: usize) {
        let pool = &mut self.pools[team as usize];
        let (position, mut velocity) = (pool.positions[row], pool.velocities[row]);
        let Some(flight) = pool.flight_mut(row) else { return };
        let (has_entered, lineage) = (zone.act(flight, position, &mut velocity), flight.lineage);
        pool.velocities[row] = velocity.clamp_length_max(2.0 * crate::schema::Field::MAX_SPEED);
        match zone.force {
            Force::Erase if has_entered => _ = pool.doom(row),
            Force::Run { address: Some(address) } if has_entered => {
                let (owner, author) =
                    (pool.owner(team, row), Author::Emitter(pool.details[row].emitter as usize));
                let lineage = Lineage {
                    random: lineage.random.branch(!u64::from(self.frame)).branch(zone.index as u64),
                    ..lineage
                };
                self.start(Runner::new(
                    owner,
                    author,
                    address,
                    lineage,
                    self.frame.saturating_add(1),
                ));
            }
            _ => {}
        }
    }
}
