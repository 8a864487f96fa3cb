//! What a bullet that is a laser has besides: its beam or its ribbon.

use std::collections::VecDeque;

use super::script::Owner;
use super::{Id, Team, World};
use crate::collision::tiles::Terrain;
use crate::collision::{Capsule, Detection, Impact, Sweep, Swing};
use crate::math::{Aabb, StateHash, Vec2, direction, shorter_turn_deg};
use crate::pattern::{self, AtWall};
use crate::value::Scope;

#[derive(Clone, Debug)]
pub enum Form {
    Beam(Beam),
    /// Its moves, the oldest first, and how many it keeps.
    Ribbon(VecDeque<[Vec2; 2]>, usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Beam {
    length: f32,
    /// The ages at which the warning, the growth, the hold and the fade end.
    ends: [u32; 4],
    sweep_deg: f32,
    is_stopped_by_walls: bool,
    /// The rest is of the last frame.
    age: u32,
    heading_deg: f32,
    handedness: f32,
    /// Uncut.
    swing: Swing,
    /// Cut by walls.
    ends_px: [Vec2; 2],
}

/// Its size and hit radius are those of its bullet, times these shares.
#[derive(Clone, Debug)]
pub struct Ray {
    pub owner: Owner,
    pub form: Form,
    pub drawn_share: f32,
    /// 0 while it hurts nobody.
    pub hit_radius: f32,
    /// Of all that it swept in the last frame.
    pub bounds: Aabb,
}

impl Form {
    /// Also returns on how many frames it is seen, if it ends by itself.
    pub fn new(
        bullet: &pattern::Bullet,
        handedness: f32,
        spares: &mut Vec<VecDeque<[Vec2; 2]>>,
        scope: &mut Scope<'_>,
    ) -> Option<(Self, Option<u32>)> {
        Some(match &bullet.laser {
            pattern::Laser::Off => return None,
            pattern::Laser::Curved(ribbon) => (
                Self::Ribbon(
                    spares.pop().unwrap_or_default(),
                    scope.count(&ribbon.frames) as usize,
                ),
                None,
            ),
            pattern::Laser::Straight(beam) => {
                let mut age = 0;
                let ends = [&beam.warning, &beam.growth, &beam.hold, &beam.fade].map(|frames| {
                    age += scope.count(frames);
                    age
                });
                let beam = Beam {
                    length: scope.number(&beam.length),
                    ends,
                    sweep_deg: scope.number(&beam.sweep),
                    is_stopped_by_walls: !matches!(bullet.at_wall, AtWall::Pass),
                    age: 0,
                    heading_deg: 0.0,
                    handedness,
                    swing: Swing {
                        capsule: Capsule::default(),
                        shift: Vec2::ZERO,
                        turn_deg: 0.0,
                        grows: false,
                    },
                    ends_px: [Vec2::ZERO; 2],
                };
                (Self::Beam(beam), Some(age.max(1)))
            }
        })
    }
}

impl Beam {
    /// Its share of the full width, and whether it hurts.
    fn stage(&self) -> (f32, bool) {
        let [warning, growth, hold, fade] = self.ends;
        let age = self.age;
        match age {
            _ if age <= warning => (0.0, false),
            _ if age <= growth => ((age - warning) as f32 / (growth - warning) as f32, true),
            _ if age <= hold => (1.0, true),
            _ => ((fade + 1).saturating_sub(age) as f32 / (fade + 1 - hold) as f32, false),
        }
    }

    /// `None` if nothing is left of it.
    fn cut(&self, capsule: Capsule, terrain: &Terrain) -> Option<Capsule> {
        let [pivot, tip] = capsule.ends;
        let is_cut = self.is_stopped_by_walls;
        let wall = is_cut
            .then(|| terrain.impact(&Sweep::whole_frame(pivot, 0.0, tip - pivot), Detection::Swept))
            .flatten();
        // Its round end must not reach through a thin wall.
        let length = wall.map_or(self.length, |wall| wall.time * self.length - capsule.radius);
        (length > 0.0).then(|| Capsule {
            ends: [pivot, pivot + (tip - pivot) * (length / self.length)],
            ..capsule
        })
    }
}

impl Ray {
    /// Bounds the memory of ribbons.
    pub const LIMIT: usize = 10_000;

    pub fn new(owner: Owner, form: Form) -> Self {
        Self { owner, form, drawn_share: 0.0, hit_radius: 0.0, bounds: Aabb::NOTHING }
    }

    /// From its tail to its head.
    pub fn segments(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let (beam, ribbon) = match &self.form {
            Form::Beam(beam) => (Some(beam.ends_px), None),
            Form::Ribbon(moves, _) => (None, Some(moves)),
        };
        beam.into_iter()
            .chain(ribbon.into_iter().flatten().copied())
            .filter(|[from, to]| from != to)
    }

    /// Exactly what hurts at the end of the frame.
    pub fn capsules(&self) -> impl Iterator<Item = Capsule> {
        self.segments()
            .filter(|_| self.hit_radius > 0.0)
            .map(|ends| Capsule { ends, radius: self.hit_radius })
    }

    /// Whether it is in the area, or as a beam could turn into it.
    pub fn reaches(&self, area: Aabb) -> bool {
        match &self.form {
            Form::Beam(beam) => area.grown(beam.length).contains(beam.swing.capsule.ends[0]),
            Form::Ribbon(..) => self.bounds.overlaps(area),
        }
    }

    /// How far a point of it moved in the last frame.
    pub fn move_at(&self, point: Vec2) -> Vec2 {
        let Form::Beam(Beam { swing, .. }) = &self.form else { return Vec2::ZERO };
        let arm = point - swing.capsule.ends[0];
        swing.shift + arm - direction(-swing.turn_deg).rotate(arm)
    }

    /// The first meeting with a circle, which is A.
    pub fn impact(&self, leg: &Sweep, detection: Detection, terrain: &Terrain) -> Option<Impact> {
        match &self.form {
            Form::Beam(beam) => {
                beam.swing.impact(leg, detection, |capsule| beam.cut(capsule, terrain))
            }
            Form::Ribbon(moves, _) => {
                let near = leg.bounds();
                let head = moves.back()?;
                let swings = self.capsules().filter(|capsule| capsule.bounds().overlaps(near));
                let swings = swings.map(|capsule| Swing {
                    capsule,
                    shift: Vec2::ZERO,
                    turn_deg: 0.0,
                    grows: capsule.ends == *head,
                });
                let impacts = swings.filter_map(|swing| swing.impact(leg, detection, Some));
                impacts.min_by(|a, b| {
                    a.time.total_cmp(&b.time).then(b.contact.depth.total_cmp(&a.contact.depth))
                })
            }
        }
    }

    fn follow(&mut self, head: &Head, scroll: Vec2, terrain: &Terrain) {
        let to = head.leg.at(1.0).centre;
        match &mut self.form {
            Form::Beam(beam) => {
                beam.age += 1;
                let swept_deg = f64::from(beam.sweep_deg)
                    * f64::from(beam.age.saturating_sub(beam.ends[0]))
                    % 360.0;
                let heading_deg = head.heading_deg + swept_deg as f32 * head.handedness;
                let (share, hurts) = beam.stage();
                // A bounce mirrors it at once, and sweeps nothing.
                let has_bounced =
                    std::mem::replace(&mut beam.handedness, head.handedness) != head.handedness;
                let turn_deg = if beam.age > 1 && !has_bounced {
                    shorter_turn_deg(beam.heading_deg, heading_deg)
                } else {
                    0.0
                };
                self.drawn_share = share;
                self.hit_radius = if hurts { head.leg.circle.radius * share } else { 0.0 };
                let capsule = Capsule {
                    ends: [to, to + direction(heading_deg) * beam.length],
                    radius: self.hit_radius,
                };
                beam.heading_deg = heading_deg;
                beam.swing = Swing { capsule, shift: head.leg.velocity, turn_deg, grows: false };
                beam.ends_px = beam.cut(capsule, terrain).map_or([to; 2], |cut| cut.ends);
                self.bounds = beam.swing.bounds();
            }
            Form::Ribbon(moves, most) => {
                moves.iter_mut().for_each(|ends| *ends = ends.map(|end| end + scroll));
                // Only wrapping round the field breaks it.
                let is_joined = |from: &Vec2| {
                    from.distance(head.leg.circle.centre) <= 2.0 * head.leg.velocity.length() + 1.0
                };
                let from = moves
                    .back()
                    .map(|last| last[1])
                    .filter(is_joined)
                    .unwrap_or(head.leg.circle.centre);
                moves.push_back([from, to]);
                moves.drain(..moves.len().saturating_sub(*most));
                self.drawn_share = 1.0;
                self.hit_radius = head.leg.circle.radius;
                let bounds = moves.iter().fold(Aabb::NOTHING, |bounds, ends| {
                    bounds.union(Aabb::between(ends[0], ends[1]))
                });
                self.bounds = bounds.grown(self.hit_radius);
            }
        }
        self.hit_radius = if head.is_harmless { 0.0 } else { self.hit_radius };
    }

    pub fn hash(&self) -> StateHash {
        let hash = StateHash::default().word(self.owner.id.0).float(self.hit_radius);
        self.segments().fold(hash, |hash, [from, to]| hash.vector(from).vector(to))
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + if let Form::Ribbon(moves, _) = &self.form {
                moves.len() * size_of::<[Vec2; 2]>()
            } else {
                0
            }
    }
}

/// A laser's bullet, after its move.
struct Head {
    leg: Sweep,
    heading_deg: f32,
    handedness: f32,
    is_harmless: bool,
}

/// In order of id. One outlives its bullet until the next move.
#[derive(Clone, Debug, Default)]
pub struct Rays(pub Vec<Ray>);

impl Rays {
    pub fn get(&self, id: Id) -> Option<&Ray> {
        self.0.binary_search_by_key(&id, |ray| ray.owner.id).ok().map(|at| &self.0[at])
    }
}

impl World {
    /// The team and row of a bullet that has a flight, unless it is gone.
    pub(super) fn row_of(&self, owner: Owner) -> Option<(Team, usize)> {
        let (team, key) = owner.flight?;
        Some((team, self.pools[team as usize].row_of(key, owner.id)?))
    }

    /// Each with its bullet's team and row.
    pub(super) fn live_rays(&self) -> impl Iterator<Item = (&Ray, Team, usize)> {
        self.rays
            .0
            .iter()
            .filter_map(|ray| self.row_of(ray.owner).map(|(team, row)| (ray, team, row)))
    }

    /// Has each laser follow the move that its bullet has just made.
    pub(super) fn move_rays(&mut self, spares: &mut Vec<VecDeque<[Vec2; 2]>>) {
        let mut rays = std::mem::take(&mut self.rays);
        rays.0.retain_mut(|ray| {
            let Some((team, row)) = self.row_of(ray.owner) else {
                if let Form::Ribbon(moves, _) = &mut ray.form {
                    moves.clear();
                    spares.push(std::mem::take(moves));
                }
                return false;
            };
            let pool = &self.pools[team as usize];
            let scene = self.scene();
            let (heading_deg, handedness) = pool
                .flight(row)
                .map_or((0.0, 1.0), |flight| (flight.facing_deg(), flight.handedness));
            let head = Head {
                leg: pool.leg(row),
                heading_deg,
                handedness,
                is_harmless: scene.program.emitters[pool.details[row].emitter as usize]
                    .spec
                    .bullet
                    .harmless,
            };
            ray.follow(&head, self.progress.scroll, &scene.terrain);
            true
        });
        self.rays = rays;
    }
}
