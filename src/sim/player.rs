//! The player while they play: a box for walls, and a circle for everything else.

use super::hero::HeroState;
use super::{Button, Input};
use crate::collision::Sweep;
use crate::collision::tiles::{Moved, Mover, Terrain};
use crate::map::{self, PlayerMover};
use crate::math::{Aabb, DVec2, IVec2, StateHash, Vec2};

/// Being left less far behind the field than this is rounding.
const CRUSH_PX: f32 = 0.02;

#[derive(Clone, Debug)]
pub struct Player {
    position: DVec2,
    pub last_move: Vec2,
    /// On each axis, the direction in which the last move was stopped, or 0.
    pub blocked: IVec2,
    /// 1, or -1 for a hero who faces left.
    pub facing: f32,
    /// Nothing hurts the player before this frame.
    pub safe_until: u32,
    pub is_firing: bool,
    hero: HeroState,
}

/// One frame's move.
pub struct Stride<'a> {
    pub mover: Mover<'a>,
    pub intended: DVec2,
    pub moved: Moved,
}

impl Player {
    pub fn new(position: Vec2) -> Self {
        Self {
            position: position.as_dvec2(),
            last_move: Vec2::ZERO,
            blocked: IVec2::ZERO,
            facing: 1.0,
            safe_until: 0,
            is_firing: false,
            hero: HeroState::default(),
        }
    }

    pub fn respawn(&mut self, position: Vec2) {
        *self =
            Self { safe_until: self.safe_until, is_firing: self.is_firing, ..Self::new(position) };
    }

    pub fn centre(&self) -> Vec2 {
        self.position.as_vec2()
    }

    /// The last move, as a circle of this radius made it.
    pub fn leg(&self, radius: f32) -> Sweep {
        Sweep::whole_frame(self.centre() - self.last_move, radius, self.last_move)
    }

    /// The box that walls stop.
    pub fn body(&self, tuning: &map::Player, terrain: &Terrain) -> Aabb {
        Aabb::around(self.centre(), half_sizes(tuning, terrain).0.as_vec2())
    }

    /// The box that hazards hurt.
    pub fn hurt_box(&self, tuning: &map::Player, terrain: &Terrain) -> Aabb {
        Aabb::around(self.centre(), half_sizes(tuning, terrain).1.as_vec2())
    }

    /// What the hurt box swept in the last move: first across, then up or down.
    pub fn hurt_areas(&self, tuning: &map::Player, terrain: &Terrain) -> [Aabb; 2] {
        let end = self.hurt_box(tuning, terrain);
        let corner = end.moved(Vec2::NEG_Y * self.last_move.y);
        [end.moved(-self.last_move).union(corner), corner.union(end)]
    }

    pub fn is_climbing(&self) -> bool {
        self.hero.is_climbing
    }

    /// Takes a ship along with the field, and pushes a hero with its edge. Says whether a wall kept
    /// the player from staying within it.
    pub fn ride(
        &mut self,
        tuning: &map::Player,
        terrain: &Terrain,
        field: Aabb,
        scroll: Vec2,
    ) -> bool {
        let outside = |body: Aabb| body.kept_within(field).min - body.min;
        let by = if let PlayerMover::Ship(_) = tuning.mover {
            scroll
        } else {
            outside(self.body(tuning, terrain))
        };
        self.position = mover(tuning, terrain).travel(self.position, by.as_dvec2()).centre;
        outside(self.body(tuning, terrain)).dot(scroll.normalize_or_zero()) > CRUSH_PX
    }

    /// The bounds of `terrain` are those of the field.
    pub fn walk<'a>(
        &mut self,
        tuning: &map::Player,
        terrain: &'a Terrain,
        input: Input,
    ) -> Stride<'a> {
        let mut mover = mover(tuning, terrain);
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
                self.hero.plan(hero, input, self.position, self.blocked, &mut mover)
            }
        };
        let moved = mover.travel(self.position, delta);
        let intended = self.position + delta;
        self.last_move = (moved.centre - moved.start).as_vec2();
        self.position = moved.centre;
        self.blocked = moved.blocked;
        Stride { mover, intended, moved }
    }

    pub fn hash(&self) -> StateHash {
        let hash = StateHash::default()
            .float(self.position.x)
            .float(self.position.y)
            .vector(self.last_move);
        self.hero.add_to(hash.float(self.facing).word(self.safe_until).word(self.is_firing))
    }
}

/// The way of a full running jump from `from`, by the real mover. Empty for a ship.
pub fn jump_arc(tuning: &map::Player, terrain: &Terrain, from: Vec2, facing: f32) -> Vec<Vec2> {
    const MAX_FRAMES: usize = 240;
    let PlayerMover::Platformer(hero) = &tuning.mover else {
        return Vec::new();
    };
    let mut player = Player { hero: HeroState::running(hero, facing), ..Player::new(from) };
    let input = Input::default().stick([facing, 0.0]).button(Button::Jump, true);
    let mut arc = Vec::new();
    while arc.len() < MAX_FRAMES && player.blocked.y <= 0 {
        let moved = player.walk(tuning, terrain, input).moved;
        arc.extend(arc.is_empty().then_some(moved.start.as_vec2()));
        arc.push(player.centre());
    }
    arc
}

fn mover<'a>(tuning: &map::Player, terrain: &'a Terrain) -> Mover<'a> {
    Mover {
        terrain,
        half_size: half_sizes(tuning, terrain).0,
        nudge_px: tuning.nudge.into(),
        lands_on_platforms: false,
        hugs_ground: false,
        slides_vertically: true,
    }
}

/// Of the body and of the hurt box.
fn half_sizes(tuning: &map::Player, terrain: &Terrain) -> (DVec2, DVec2) {
    let (size_cells, hurt_share) = match &tuning.mover {
        PlayerMover::Ship(ship) => (ship.size, ship.hurt_size),
        PlayerMover::Platformer(hero) => (hero.size, hero.hurt_size),
    };
    let half_size = Vec2::from(size_cells).as_dvec2() * terrain.cell_size.as_dvec2() * 0.5;
    (half_size, half_size * Vec2::from(hurt_share).as_dvec2())
}
