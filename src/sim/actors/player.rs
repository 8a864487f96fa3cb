//! The player while they play: a box for walls, and a circle for everything else.

use serde::{Deserialize, Serialize};

use super::hero::{HeroState, Posture};
use super::target::Target;
use crate::collision::tiles::{Carried, CollisionMap, Moved, Mover};
use crate::collision::{Contact, Sweep};
use crate::level::Level;
use crate::map::{self, Activity, PlayerMover};
use crate::math::{Aabb, DVec2, IVec2, StateHash, Vec2};
use crate::sim::flags::Flags;
use crate::sim::input::{Button, Input};
use crate::sim::journey::Passage;
use crate::sim::stage::walls::Walls;

/// Being left less far behind the playfield than this is rounding.
const CRUSH_PX: f32 = 0.02;
/// This is added to the square of the player's reach, so that a reach of 0 survives rounding.
const REACH_SLOP_SQUARED: f32 = 1e-3;

/// The player's ship or hero.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Player {
    /// The centre is in double precision, so that the box rests exactly against a wall.
    position: DVec2,
    /// The last move, without the playfield's own.
    pub last_move: Vec2,
    /// The part of that which they made themselves, and not on a block or before one.
    pub own_move: Vec2,
    /// How far blocks have moved them on a frame on which they have yet to walk.
    carried: Vec2,
    /// On each axis, the direction in which the last move was stopped, or 0.
    pub blocked: IVec2,
    /// 1, or -1 for a hero who faces left.
    pub facing: f32,
    /// Nothing hurts the player before this frame.
    pub safe_until: u32,
    /// What they chose their weapon by, while they fire.
    pub firing: Option<WeaponChoice>,
    /// What their sprite shows them doing, and for how many frames it has. Nothing else reads these.
    pub activity: Activity,
    pub activity_frames: u32,
    hero: HeroState,
}

/// What decides which weapon the player fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WeaponChoice {
    pub power: u32,
    pub is_focused: bool,
}

/// How one frame's move went.
pub struct PlayerMove<'a> {
    /// The rules that it was made by.
    pub mover: Mover<'a>,
    /// Where it would have ended with nothing in the way.
    pub intended: DVec2,
    pub moved: Moved,
}

impl Player {
    pub fn new(position: Vec2) -> Self {
        Self {
            position: position.as_dvec2(),
            last_move: Vec2::ZERO,
            own_move: Vec2::ZERO,
            carried: Vec2::ZERO,
            blocked: IVec2::ZERO,
            facing: 1.0,
            safe_until: 0,
            firing: None,
            activity: Activity::Idle,
            activity_frames: 0,
            hero: HeroState::default(),
        }
    }

    /// Returns a hero at full speed, who is free to jump on the next frame.
    #[cfg(feature = "editor")]
    pub fn running(position: Vec2, hero: &map::Hero, facing: f32) -> Self {
        Self { hero: HeroState::running(hero, facing), ..Self::new(position) }
    }

    /// Puts the player here at rest. Their invulnerability and their weapon carry on.
    pub fn respawn(&mut self, position: Vec2) {
        *self = Self { safe_until: self.safe_until, firing: self.firing, ..Self::new(position) };
    }

    pub fn centre(&self) -> Vec2 {
        self.position.as_vec2()
    }

    pub fn exact_centre(&self) -> DVec2 {
        self.position
    }

    /// Puts the player in another room, where their weapon starts afresh. Across an edge they go on as
    /// if nothing had stopped them, and otherwise they are at rest.
    pub fn pass(&mut self, passage: Passage) {
        if passage.side == IVec2::ZERO {
            *self =
                Self { facing: self.facing, safe_until: self.safe_until, ..Self::new(Vec2::ZERO) };
        }
        self.blocked = IVec2::select(passage.side.cmpeq(IVec2::ZERO), self.blocked, IVec2::ZERO);
        self.position = passage.position;
        self.firing = None;
    }

    /// Whether any point of the last move was within `reach_px` of a point.
    pub fn has_passed_near(&self, point: Vec2, reach_px: f32) -> bool {
        let stride = self.last_move;
        let from = self.centre() - stride;
        let nearest_share = if stride == Vec2::ZERO {
            0.0
        } else {
            ((point - from).dot(stride) / stride.length_squared()).clamp(0.0, 1.0)
        };
        let nearest = from + stride * nearest_share;
        point.distance_squared(nearest) <= reach_px * reach_px + REACH_SLOP_SQUARED
    }

    pub(super) fn as_target(&self) -> Target {
        Target { position: self.centre(), last_move: self.last_move }
    }

    /// Returns the last move, as a circle of this radius made it.
    pub fn sweep(&self, radius: f32) -> Sweep {
        Sweep::whole_frame(self.centre() - self.last_move, radius, self.last_move)
    }

    /// Returns the box that walls stop.
    pub fn body(&self, tuning: &map::Player, collision_map: &CollisionMap) -> Aabb {
        Aabb::around(self.centre(), body_half_size(tuning, collision_map).as_vec2())
    }

    /// Returns the box that hazards hurt.
    pub fn hurt_box(&self, tuning: &map::Player, collision_map: &CollisionMap) -> Aabb {
        let share = match &tuning.mover {
            PlayerMover::Ship(ship) => ship.hurt_size,
            PlayerMover::Platformer(hero) => hero.hurt_size,
        };
        let half_size = body_half_size(tuning, collision_map) * Vec2::from(share).as_dvec2();
        Aabb::around(self.centre(), half_size.as_vec2())
    }

    /// Returns what the hurt box swept in the last move: first across, then up or down.
    pub fn hurt_areas(&self, tuning: &map::Player, collision_map: &CollisionMap) -> [Aabb; 2] {
        let end = self.hurt_box(tuning, collision_map);
        let start = end.moved(-self.last_move);
        let corner = end.moved(Vec2::NEG_Y * self.last_move.y);
        [start.union(corner), corner.union(end)]
    }

    /// Returns the first contact of the last move with a hazard. Its normal is along the axis of
    /// the lesser overlap, and points to the side that the player came from.
    pub fn hazard_contact(
        &self,
        tuning: &map::Player,
        collision_map: &CollisionMap,
    ) -> Option<Contact> {
        for area in self.hurt_areas(tuning, collision_map) {
            let Some(hazard) = collision_map.harm_in(area) else {
                continue;
            };
            let overlap = Aabb { min: area.min.max(hazard.min), max: area.max.min(hazard.max) };
            let axis = usize::from(overlap.size().y <= overlap.size().x);
            let start = self.hurt_box(tuning, collision_map).moved(-self.last_move);
            let side = (start.centre() - hazard.centre())[axis].signum();
            // Adding zero turns -0 into 0.
            let normal = Vec2::AXES[axis] * side + Vec2::ZERO;
            return Some(Contact { point: overlap.centre(), normal, depth: overlap.size()[axis] });
        }
        None
    }

    #[cfg(feature = "cli")]
    pub fn is_climbing(&self) -> bool {
        self.hero.is_climbing
    }

    #[cfg(feature = "cli")]
    pub fn agility(&self) -> super::agility::Agility {
        self.hero.agility
    }

    /// Takes a ship along with the playfield, and pushes a hero with its edge. Returns the area
    /// whose walls had a say in that.
    pub fn ride(
        &mut self,
        tuning: &map::Player,
        collision_map: &CollisionMap,
        playfield: Aabb,
        scroll: Vec2,
    ) -> Aabb {
        let by = match tuning.mover {
            PlayerMover::Ship(_) => scroll,
            PlayerMover::Platformer(_) => way_into(playfield, self.body(tuning, collision_map)),
        };
        let mover = mover(tuning, collision_map);
        let before = self.body(tuning, collision_map);
        let moved = mover.travel(self.position, by.as_dvec2());
        let way_out_px = moved.start.distance(self.position) as f32;
        self.position = moved.centre;
        if !mover.is_clear(moved.start) {
            // The search for a way out of the wall has gone to the ends of the map.
            return collision_map.bounds;
        }
        before
            .grown(way_out_px + by.length() + tuning.nudge)
            .union(self.body(tuning, collision_map))
    }

    /// Whether a wall has kept the player from staying within the scrolling playfield.
    pub fn is_crushed(
        &self,
        tuning: &map::Player,
        collision_map: &CollisionMap,
        playfield: Aabb,
        scroll: Vec2,
    ) -> bool {
        let way_back = way_into(playfield, self.body(tuning, collision_map));
        way_back.dot(scroll.normalize_or_zero()) > CRUSH_PX
    }

    /// Moves a level's blocks on by a frame, and the player with them. This comes before [`Self::walk`].
    pub fn move_with_blocks(&mut self, level: &Level, walls: &mut Walls, flags: &Flags) -> Carried {
        if walls.blocks.is_empty() {
            return Carried::default();
        }
        let tuning = &level.map().player;
        walls.advance(level, flags, |collision_map, door| {
            mover(tuning, collision_map).overlaps(self.position, door)
        });
        let is_hero = matches!(tuning.mover, PlayerMover::Platformer(_));
        let mover = Mover {
            lands_on_platforms: is_hero && !self.hero.is_climbing,
            slides_vertically: !is_hero,
            ..mover(tuning, &walls.collision_map)
        };
        let carried =
            mover.follow_blocks(self.position, is_hero && self.blocked.y > 0, &walls.moves);
        self.carried = (carried.centre - self.position).as_vec2();
        self.position = carried.centre;
        carried
    }

    /// Takes the shortest way out of any wall that they are in, within the playfield if that has room.
    /// Returns whether they were in one.
    pub fn get_clear(
        &mut self,
        tuning: &map::Player,
        collision_map: &CollisionMap,
        playfield: Aabb,
    ) -> bool {
        let on_map = mover(tuning, collision_map);
        if on_map.is_clear(self.position) {
            return false;
        }
        let within_playfield = CollisionMap { bounds: playfield, ..collision_map.clone() };
        self.position = on_map.way_out(mover(tuning, &within_playfield).way_out(self.position));
        true
    }

    /// Moves by one frame's input. The bounds of `collision_map` are those of the playfield.
    pub fn walk<'a>(
        &mut self,
        tuning: &map::Player,
        collision_map: &'a CollisionMap,
        input: Input,
    ) -> PlayerMove<'a> {
        let mut mover = mover(tuning, collision_map);
        let delta = match (input.placement(), &tuning.mover) {
            (Some(position), _) => {
                self.position = position.as_dvec2();
                self.hero = HeroState::default();
                DVec2::ZERO
            }
            (None, PlayerMover::Ship(ship)) => {
                let speed =
                    if input.is_held(Button::Focus) { ship.focus_speed } else { ship.speed };
                input.steering().as_dvec2().clamp_length_max(1.0) * f64::from(speed)
            }
            (None, PlayerMover::Platformer(hero)) => {
                if input.steering().x != 0.0 {
                    self.facing = input.steering().x.signum();
                }
                let posture =
                    Posture { centre: self.position, blocked: self.blocked, facing: self.facing };
                let delta = self.hero.plan(hero, input, posture, &mut mover);
                self.facing = self.hero.forced_facing().unwrap_or(self.facing);
                delta
            }
        };
        let moved = mover.travel(self.position, delta);
        let intended = self.position + delta;
        self.own_move = (moved.centre - moved.start).as_vec2();
        self.last_move = self.own_move;
        if self.carried != Vec2::ZERO {
            self.last_move += std::mem::take(&mut self.carried);
        }
        self.position = moved.centre;
        self.blocked = moved.blocked;
        PlayerMove { mover, intended, moved }
    }

    /// Notes what the last move shows them doing.
    pub fn update_activity(&mut self, tuning: &map::Player) {
        let is_hero = matches!(tuning.mover, PlayerMover::Platformer(_));
        let activity = if self.hero.is_climbing {
            Activity::Climb
        } else if self.hero.agility.is_dashing() {
            Activity::Dash
        } else if self.hero.agility.is_sliding {
            Activity::Slide
        } else if is_hero && self.blocked.y <= 0 {
            if self.own_move.y < 0.0 { Activity::Jump } else { Activity::Fall }
        } else if self.own_move.x != 0.0 {
            Activity::Run
        } else {
            Activity::Idle
        };
        if activity != self.activity {
            self.activity = activity;
            self.activity_frames = 0;
        } else if activity != Activity::Climb || self.last_move != Vec2::ZERO {
            self.activity_frames = self.activity_frames.saturating_add(1);
        }
    }

    pub(super) fn hash(&self) -> StateHash {
        let Self {
            position,
            last_move,
            own_move: _,
            carried: _,
            blocked: _,
            facing,
            safe_until,
            firing,
            activity: _,
            activity_frames: _,
            ref hero,
        } = *self;
        let hash = StateHash::default()
            .float(position.x)
            .float(position.y)
            .vector(last_move)
            .float(facing)
            .word(safe_until)
            .word(firing.is_some());
        hero.add_to(hash)
    }
}

/// Returns the shortest move that brings `body` inside the playfield.
fn way_into(playfield: Aabb, body: Aabb) -> Vec2 {
    body.kept_within(playfield).min - body.min
}

/// Returns the rules by which a ship moves. A hero changes them for each move.
fn mover<'a>(tuning: &map::Player, collision_map: &'a CollisionMap) -> Mover<'a> {
    Mover {
        collision_map,
        half_size: body_half_size(tuning, collision_map),
        nudge_px: tuning.nudge.into(),
        lands_on_platforms: false,
        hugs_ground: false,
        slides_vertically: true,
    }
}

fn body_half_size(tuning: &map::Player, collision_map: &CollisionMap) -> DVec2 {
    let size_cells = match &tuning.mover {
        PlayerMover::Ship(ship) => ship.size,
        PlayerMover::Platformer(hero) => hero.size,
    };
    Vec2::from(size_cells).as_dvec2() * collision_map.cell_size.as_dvec2() * 0.5
}
