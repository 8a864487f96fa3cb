//! What a bullet that is a laser has besides: its beam or its ribbon.

use serde::{Deserialize, Serialize};

use super::beam::Beam;
use super::pool::{BulletRow, Pools};
use super::ribbon::{Ribbon, Segments};
use crate::collision::tiles::CollisionMap;
use crate::collision::{Capsule, Detection, Impact, Sweep, Swing};
use crate::level::Level;
use crate::math::{Aabb, StateHash, Vec2};
use crate::pattern::{self, AtWall};
use crate::sim::ids::{BulletHandle, Id};
#[cfg(feature = "editor")]
use crate::sim::renumbering::Renumbering;
use crate::value::Scope;

/// The geometry of a laser.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum LaserShape {
    Beam(Beam),
    Ribbon(Ribbon),
}

/// A live laser. Its full size and hit radius are those of its bullet.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LaserState {
    pub bullet: BulletHandle,
    shape: LaserShape,
    /// The share of its bullet's size to draw.
    pub drawn_share: f32,
    /// The radius that hurts, which is 0 while it hurts nobody.
    pub hit_radius: f32,
    /// The box around all that it swept in the last frame.
    pub bounds: Aabb,
}

impl LaserState {
    /// Returns the two ends of each straight part, from its tail to its head.
    pub fn segments(&self) -> impl Iterator<Item = [Vec2; 2]> {
        // A ribbon's ring buffer lies in two parts.
        let (older, newer) = match &self.shape {
            LaserShape::Beam(beam) => (std::slice::from_ref(&beam.ends), [].as_slice()),
            LaserShape::Ribbon(ribbon) => ribbon.segments.as_slices(),
        };
        older.iter().chain(newer).copied().filter(|[from, to]| from != to)
    }

    /// Returns how many straight parts it has at most.
    pub fn segment_count(&self) -> usize {
        match &self.shape {
            LaserShape::Beam(_) => 1,
            LaserShape::Ribbon(ribbon) => ribbon.segments.len(),
        }
    }

    /// Returns exactly what hurts at the end of the frame.
    pub fn capsules(&self) -> impl Iterator<Item = Capsule> {
        let capsules = self.segments().map(|ends| Capsule { ends, radius: self.hit_radius });
        capsules.filter(|capsule| capsule.radius > 0.0)
    }

    /// Whether it is in the area, or as a beam could turn into it.
    pub fn can_reach(&self, area: Aabb) -> bool {
        match &self.shape {
            LaserShape::Beam(beam) => beam.can_reach(area),
            LaserShape::Ribbon(_) => self.bounds.overlaps(area),
        }
    }

    /// Returns how far a point of it moved in the last frame. A ribbon's points stay where they are.
    #[cfg(feature = "cli")]
    pub fn move_at(&self, point: Vec2) -> Vec2 {
        match &self.shape {
            LaserShape::Beam(beam) => beam.move_at(point),
            LaserShape::Ribbon(_) => Vec2::ZERO,
        }
    }

    /// Returns its first meeting with a moving circle. The normal points out of the circle.
    pub fn impact(
        &self,
        circle: &Sweep,
        detection: Detection,
        collision_map: &CollisionMap,
    ) -> Option<Impact> {
        let ribbon = match &self.shape {
            LaserShape::Beam(beam) => return beam.impact(circle, detection, collision_map),
            LaserShape::Ribbon(ribbon) => ribbon,
        };
        let reach = circle.bounds();
        let head = ribbon.segments.back()?;
        let near = self.capsules().filter(|capsule| capsule.bounds().overlaps(reach));
        let impacts = near.filter_map(|capsule| {
            // Only the newest segment changed during the frame: it grew from its start.
            let grows = capsule.ends == *head;
            let swing = Swing { capsule, shift: Vec2::ZERO, turn_deg: 0.0, grows };
            swing.impact(circle, detection, Some)
        });
        // The earliest wins, and then the deepest.
        impacts.min_by(|a, b| {
            a.time.total_cmp(&b.time).then(b.contact.depth.total_cmp(&a.contact.depth))
        })
    }

    /// Follows the move that its bullet has just made.
    fn follow(
        &mut self,
        level: &Level,
        collision_map: &CollisionMap,
        pools: &Pools,
        at: BulletRow,
        scroll: Vec2,
    ) {
        let pool = &pools[at.team];
        let sweep = pool.sweep(at.row);
        match &mut self.shape {
            LaserShape::Beam(beam) => {
                let motion =
                    pool.motion(at.row).expect("a bullet with a handle has a motion state");
                let width =
                    beam.follow(&sweep, motion.facing_deg(), motion.handedness, collision_map);
                self.drawn_share = width.drawn_share;
                self.hit_radius = width.hit_radius;
                self.bounds = beam.bounds();
            }
            LaserShape::Ribbon(ribbon) => {
                ribbon.follow(&sweep, scroll);
                self.drawn_share = 1.0;
                self.hit_radius = sweep.circle.radius;
                self.bounds = ribbon.bounds().grown(self.hit_radius);
            }
        }
        if level.program().emitters[pool.emitter(at.row)].spec.bullet.harmless {
            self.hit_radius = 0.0;
        }
    }

    pub(super) fn hash(&self) -> StateHash {
        // The shape is hashed as its segments.
        let Self { bullet, shape: _, drawn_share: _, hit_radius, bounds: _ } = *self;
        let mut hash = StateHash::default().word(bullet.id.0).float(hit_radius);
        for [from, to] in self.segments() {
            hash = hash.vector(from).vector(to);
        }
        hash
    }
}

/// The lasers of both teams.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Lasers {
    /// The lasers in order of id. One outlives its bullet until the next move.
    all: Vec<LaserState>,
    /// The emptied buffers of ribbons that are gone, so that new ones allocate nothing.
    #[serde(skip)]
    spare_segments: Vec<Segments>,
}

impl Lasers {
    pub fn all(&self) -> &[LaserState] {
        &self.all
    }

    /// Returns the laser of the bullet with this id, if it is one.
    pub fn get(&self, id: Id) -> Option<&LaserState> {
        Some(&self.all[self.index_of(id)?])
    }

    fn index_of(&self, id: Id) -> Option<usize> {
        self.all.binary_search_by_key(&id, |laser| laser.bullet.id).ok()
    }

    /// Works out the shape of a new bullet's laser, if it is one.
    #[inline]
    pub fn new_shape(
        &mut self,
        bullet: &pattern::Bullet,
        handedness: f32,
        scope: &mut Scope<'_>,
    ) -> Option<LaserShape> {
        match &bullet.laser {
            pattern::Laser::Off => None,
            pattern::Laser::Curved(spec) => Some(LaserShape::Ribbon(Ribbon {
                segments: self.spare_segments.pop().unwrap_or_default(),
                max_segments: scope.count(&spec.frames) as usize,
            })),
            pattern::Laser::Straight(spec) => {
                let is_stopped_by_walls = !matches!(bullet.at_wall, AtWall::Pass);
                Some(LaserShape::Beam(Beam::new(spec, is_stopped_by_walls, handedness, scope)))
            }
        }
    }

    /// Adds the laser of the newest bullet.
    pub fn add(&mut self, bullet: BulletHandle, shape: LaserShape) {
        self.all.push(LaserState {
            bullet,
            shape,
            drawn_share: 0.0,
            hit_radius: 0.0,
            bounds: Aabb::NOTHING,
        });
    }

    pub fn handles_mut(&mut self) -> impl Iterator<Item = &mut BulletHandle> {
        self.all.iter_mut().map(|laser| &mut laser.bullet)
    }

    /// Notes the new handle of a bullet that has changed teams, if it is a laser.
    pub(super) fn update_handle(&mut self, bullet: BulletHandle) {
        if let Some(index) = self.index_of(bullet.id) {
            self.all[index].bullet = bullet;
        }
    }

    /// Has each laser follow the move that its bullet has just made, and removes those whose bullet
    /// is gone.
    pub fn follow_bullets(
        &mut self,
        level: &Level,
        collision_map: &CollisionMap,
        pools: &Pools,
        scroll: Vec2,
    ) {
        for gone in self.all.extract_if(.., |laser| pools.locate(laser.bullet).is_none()) {
            if let LaserShape::Ribbon(Ribbon { mut segments, .. }) = gone.shape {
                segments.clear();
                self.spare_segments.push(segments);
            }
        }
        for laser in &mut self.all {
            if let Some(at) = pools.locate(laser.bullet) {
                laser.follow(level, collision_map, pools, at, scroll);
            }
        }
    }

    #[cfg(feature = "editor")]
    pub(super) fn renumber(&mut self, renumbering: &Renumbering) {
        for laser in &mut self.all {
            laser.bullet.id = renumbering.id(laser.bullet.id);
        }
    }

    #[cfg(feature = "cli")]
    pub(super) fn bytes(&self) -> usize {
        let mut bytes =
            size_of_val(self.all.as_slice()) + size_of_val(self.spare_segments.as_slice());
        for laser in &self.all {
            if let LaserShape::Ribbon(ribbon) = &laser.shape {
                bytes += ribbon.segments.len() * size_of::<[Vec2; 2]>();
            }
        }
        bytes
    }
}
