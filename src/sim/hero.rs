//! How a platformer hero answers the buttons.

use super::{Button, Input};
use crate::collision::tiles::{Cell, Mover};
use crate::map::Hero;
use crate::math::{Aabb, DVec2, IVec2, StateHash, dvec2, vec2};

/// How far a stick must lean to count as up or down.
const STICK_THRESHOLD: f64 = 0.5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct HeroState {
    velocity: DVec2,
    /// Frames in which a jump still works without ground.
    grace_left: u32,
    /// Frames in which an early press still counts.
    buffer_left: u32,
    was_jump_held: bool,
    /// Rising from a jump whose button has not been let go.
    is_jumping: bool,
    pub is_climbing: bool,
}

impl HeroState {
    /// At full speed, and free to jump.
    pub fn running(hero: &Hero, facing: f32) -> Self {
        Self {
            velocity: dvec2(f64::from(hero.run_speed * facing), 0.0),
            grace_left: 2,
            ..Self::default()
        }
    }

    /// Returns the move that the hero tries, and sets the rules for it in `mover`.
    /// `blocked` is how the last move ended.
    pub fn plan(
        &mut self,
        hero: &Hero,
        input: Input,
        centre: DVec2,
        blocked: IVec2,
        mover: &mut Mover<'_>,
    ) -> DVec2 {
        let steering = input.steering().as_dvec2();
        let is_grounded = blocked.y > 0;
        self.velocity = DVec2::select(blocked.cmpne(IVec2::ZERO), DVec2::ZERO, self.velocity);
        self.update_ladder(steering, centre, is_grounded, mover);

        let is_jump_held = input.is_held(Button::Jump);
        let is_pressed = is_jump_held && !self.was_jump_held;
        self.was_jump_held = is_jump_held;
        let has_footing = is_grounded || self.is_climbing;
        self.buffer_left =
            if is_pressed { hero.buffer_frames + 1 } else { self.buffer_left.saturating_sub(1) };
        self.grace_left =
            if has_footing { hero.grace_frames + 1 } else { self.grace_left.saturating_sub(1) };

        // From the height and time of a jump: v = 2h / t, and g = v / t.
        let jump_speed = 2.0 * f64::from(hero.jump_height * mover.terrain.cell_size.y)
            / f64::from(hero.jump_frames);
        let gravity = jump_speed / f64::from(hero.jump_frames);
        let mut drops = false;
        if self.buffer_left > 0 && self.grace_left > 0 {
            drops = steering.y > STICK_THRESHOLD && mover.stands_on_platform(centre);
            self.buffer_left = 0;
            self.grace_left = 0;
            self.is_climbing = false;
            (self.velocity.y, self.is_jumping) =
                if drops { (0.0, false) } else { (-jump_speed, true) };
        }
        if self.is_jumping && (!is_jump_held || self.velocity.y >= 0.0) {
            self.velocity.y *= f64::from(hero.jump_cut);
            self.is_jumping = false;
        }

        mover.lands_on_platforms = !drops && !self.is_climbing;
        mover.hugs_ground = is_grounded && self.velocity.y >= 0.0 && mover.lands_on_platforms;
        mover.slides_vertically = false;
        if self.is_climbing {
            self.velocity = dvec2(steering.x * f64::from(hero.climb_speed), 0.0);
            return steering * f64::from(hero.climb_speed);
        }
        let acceleration = f64::from(hero.acceleration);
        self.velocity.x += (steering.x * f64::from(hero.run_speed) - self.velocity.x)
            .clamp(-acceleration, acceleration);
        let speed_before = self.velocity.y;
        self.velocity.y = (speed_before + gravity).min(hero.fall_speed.into());
        // The mean of the two speeds makes the jump reach exactly its height.
        dvec2(self.velocity.x, (speed_before + self.velocity.y) / 2.0)
    }

    fn update_ladder(
        &mut self,
        steering: DVec2,
        centre: DVec2,
        is_grounded: bool,
        mover: &Mover<'_>,
    ) {
        let is_down = steering.y > STICK_THRESHOLD;
        let has_ladder = |shift_px: f32| {
            let spine = Aabb::around(
                centre.as_vec2() + vec2(0.0, shift_px),
                vec2(0.0, mover.half_size.y as f32 - 0.01),
            );
            mover.terrain.cells_in(spine).any(|(_, cell)| cell == Cell::Ladder)
        };
        self.is_climbing = if is_down && is_grounded {
            has_ladder(1.0) && mover.stands_on_platform(centre)
        } else {
            // A jump off a ladder must rise before up catches it again.
            let grabs = steering.y.abs() > STICK_THRESHOLD && !self.is_jumping;
            (self.is_climbing || grabs) && has_ladder(0.0)
        };
    }

    /// A hero at rest adds nothing, and so neither does a ship.
    pub fn add_to(&self, hash: StateHash) -> StateHash {
        if *self == Self::default() {
            return hash;
        }
        let hash = hash
            .float(self.velocity.x)
            .float(self.velocity.y)
            .word(self.grace_left)
            .word(self.buffer_left);
        hash.word(self.was_jump_held).word(self.is_jumping).word(self.is_climbing)
    }
}
