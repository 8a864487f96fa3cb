//! How a platformer hero answers the buttons.

use serde::{Deserialize, Serialize};

use super::agility::{Agility, has_wall};
use crate::collision::tiles::{Cell, Mover};
use crate::map::Hero;
use crate::math::{Aabb, DVec2, IVec2, StateHash, dvec2, vec2};
use crate::sim::input::{Button, Input};

/// How far a stick must lean to count as up or down.
const STICK_THRESHOLD: f64 = 0.5;
/// The line that looks for ladders stops this far inside the hero, so as to miss a cell that they
/// only touch.
const LADDER_INSET_PX: f32 = 0.01;
/// A hero on the ground looks this far down for a ladder to climb down.
const LADDER_BELOW_PX: f32 = 1.0;
/// A dash along the ground presses down this far, so that the ground is still found under it.
const GROUND_PRESS_PX: f64 = 1e-7;

/// What a hero remembers from one frame to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HeroState {
    velocity: DVec2,
    /// The frames in which a jump still works without ground, also known as coyote time.
    grace_frames_left: u32,
    /// The frames in which an early press of jump still counts.
    buffer_frames_left: u32,
    was_jump_held: bool,
    /// Whether they are rising from a jump whose button has not been let go.
    is_jumping: bool,
    pub is_climbing: bool,
    pub agility: Agility,
}

/// Where a hero is as a frame begins.
#[derive(Clone, Copy, Debug)]
pub struct Posture {
    pub centre: DVec2,
    /// How the last move ended.
    pub blocked: IVec2,
    /// 1, or -1 if they face left.
    pub facing: f32,
}

/// The numbers of a jump that follow from its height and its time: v = 2h / t, and g = v / t.
#[derive(Clone, Copy)]
struct Ballistics {
    jump_speed: f64,
    gravity: f64,
}

impl Ballistics {
    fn of(hero: &Hero, mover: &Mover<'_>) -> Self {
        let jump_height_px = f64::from(hero.jump_height * mover.collision_map.cell_size.y);
        let jump_speed = 2.0 * jump_height_px / f64::from(hero.jump_frames);
        Self { jump_speed, gravity: jump_speed / f64::from(hero.jump_frames) }
    }
}

impl HeroState {
    /// Returns a hero at full speed, who is free to jump on the next frame.
    #[cfg(feature = "editor")]
    pub fn running(hero: &Hero, facing: f32) -> Self {
        Self {
            velocity: dvec2(f64::from(hero.run_speed * facing), 0.0),
            // One frame is counted off before the jump is tried.
            grace_frames_left: 2,
            ..Self::default()
        }
    }

    /// The way that a dash or a wall jump is taking them, as -1 or 1, while they cannot steer.
    pub fn forced_facing(&self) -> Option<f32> {
        (self.agility.has_lost_control() && self.velocity.x != 0.0)
            .then(|| self.velocity.x.signum() as f32)
    }

    /// Returns the move that the hero tries, and sets the rules for it in `mover`.
    pub fn plan(
        &mut self,
        hero: &Hero,
        input: Input,
        posture: Posture,
        mover: &mut Mover<'_>,
    ) -> DVec2 {
        let Posture { centre, blocked, facing } = posture;
        let steering = input.steering().as_dvec2();
        let is_jump_held = input.is_held(Button::Jump);
        let is_grounded = blocked.y > 0;
        let was_dashing = self.agility.is_dashing();
        self.velocity = DVec2::select(blocked.cmpne(IVec2::ZERO), DVec2::ZERO, self.velocity);
        if !was_dashing {
            self.update_ladder(steering, centre, is_grounded, mover);
        }
        self.update_jump_timers(hero, is_jump_held, is_grounded);
        let has_footing = is_grounded || self.is_climbing;
        self.agility.begin_frame(blocked, has_footing);
        self.agility.feel_walls(hero, centre, has_footing, mover);
        self.update_dash(hero, input, facing, was_dashing, mover);
        mover.slides_vertically = false;
        if self.agility.is_dashing() {
            mover.lands_on_platforms = true;
            mover.hugs_ground = is_grounded;
            return dvec2(self.velocity.x, if is_grounded { GROUND_PRESS_PX } else { 0.0 });
        }

        let ballistics = Ballistics::of(hero, mover);
        let mut drops_through = false;
        if self.buffer_frames_left > 0 && self.grace_frames_left > 0 {
            drops_through = steering.y > STICK_THRESHOLD && mover.can_sink(centre);
            self.jump(if drops_through { 0.0 } else { ballistics.jump_speed });
        } else if self.buffer_frames_left > 0 {
            self.jump_in_the_air(hero, ballistics, mover);
        }
        // Letting go early cuts the jump short.
        if self.is_jumping && (!is_jump_held || self.velocity.y >= 0.0) {
            self.velocity.y *= f64::from(hero.jump_cut);
            self.is_jumping = false;
        }

        mover.lands_on_platforms = !drops_through && !self.is_climbing;
        mover.hugs_ground = is_grounded && self.velocity.y >= 0.0 && mover.lands_on_platforms;
        if self.is_climbing {
            return self.climb(hero, steering);
        }
        let mut fall_speed = f64::from(hero.fall_speed);
        if let Some(slide_speed) = hero.wall_slide
            && !is_grounded
            && self.velocity.y >= 0.0
            && steering.x != 0.0
            && has_wall(mover, centre, steering.x.signum())
        {
            self.agility.is_sliding = true;
            fall_speed = fall_speed.min(slide_speed.into());
            self.velocity.y = self.velocity.y.min(fall_speed);
        }
        self.run_and_fall(hero, steering, ballistics.gravity, fall_speed)
    }

    /// Leaves the ground, a ladder or a wall at this upward speed. With none, the hero only lets go.
    fn jump(&mut self, speed: f64) {
        self.buffer_frames_left = 0;
        self.grace_frames_left = 0;
        self.is_climbing = false;
        self.is_jumping = speed > 0.0;
        // Subtracting from zero gives no -0.
        self.velocity.y = 0.0 - speed;
    }

    /// Kicks off a wall, or else takes an air jump. Only a fresh press does that, so that one which
    /// waits for a landing is not spent on it.
    fn jump_in_the_air(&mut self, hero: &Hero, ballistics: Ballistics, mover: &Mover<'_>) {
        if let Some(wall_jump) = &hero.wall_jump
            && let Some(away) = self.agility.kick(wall_jump)
        {
            let cell_size = mover.collision_map.cell_size;
            let height_px = f64::from(wall_jump.height * cell_size.y);
            self.jump((2.0 * ballistics.gravity * height_px).sqrt());
            self.velocity.x =
                away * f64::from(wall_jump.push * cell_size.x) / f64::from(wall_jump.frames);
        } else if self.buffer_frames_left > hero.buffer_frames && self.agility.take_air_jump(hero) {
            self.jump(ballistics.jump_speed);
        }
    }

    /// Begins a dash, or slows to a run as one ends.
    fn update_dash(
        &mut self,
        hero: &Hero,
        input: Input,
        facing: f32,
        was_dashing: bool,
        mover: &Mover<'_>,
    ) {
        let Some(dash) = &hero.dash else { return };
        if self.agility.start_dash(dash, input.is_held(Button::Dash)) {
            let distance_px = f64::from(dash.distance * mover.collision_map.cell_size.x * facing);
            self.velocity = dvec2(distance_px / f64::from(dash.frames), 0.0);
            self.is_climbing = false;
            self.is_jumping = false;
        } else if was_dashing && !self.agility.is_dashing() {
            let run_speed = f64::from(hero.run_speed);
            self.velocity.x = self.velocity.x.clamp(-run_speed, run_speed);
        }
    }

    /// Grabs, keeps or lets go of a ladder.
    fn update_ladder(
        &mut self,
        steering: DVec2,
        centre: DVec2,
        is_grounded: bool,
        mover: &Mover<'_>,
    ) {
        let has_ladder = |below_px: f32| {
            let half_line = vec2(0.0, mover.half_size.y as f32 - LADDER_INSET_PX);
            let centre_line = Aabb::around(centre.as_vec2() + vec2(0.0, below_px), half_line);
            mover.collision_map.cells_in(centre_line).any(|(_, cell)| cell == Cell::Ladder)
        };
        self.is_climbing = if is_grounded && steering.y > STICK_THRESHOLD {
            has_ladder(LADDER_BELOW_PX) && mover.can_sink(centre)
        } else {
            // A jump off a ladder must rise before up catches it again.
            let grabs = steering.y.abs() > STICK_THRESHOLD && !self.is_jumping;
            (self.is_climbing || grabs) && has_ladder(0.0)
        };
    }

    /// Restarts or counts down the two timers. A jump happens when both are running.
    fn update_jump_timers(&mut self, hero: &Hero, is_jump_held: bool, is_grounded: bool) {
        if is_jump_held && !self.was_jump_held {
            self.buffer_frames_left = hero.buffer_frames + 1;
        } else {
            self.buffer_frames_left = self.buffer_frames_left.saturating_sub(1);
        }
        if is_grounded || self.is_climbing {
            self.grace_frames_left = hero.grace_frames + 1;
        } else {
            self.grace_frames_left = self.grace_frames_left.saturating_sub(1);
        }
        self.was_jump_held = is_jump_held;
    }

    /// Returns the move on a ladder. Only its sideways part carries over when they let go.
    fn climb(&mut self, hero: &Hero, steering: DVec2) -> DVec2 {
        let climb = steering * f64::from(hero.climb_speed);
        self.velocity = dvec2(climb.x, 0.0);
        climb
    }

    /// Returns the move on the ground or in the air.
    fn run_and_fall(
        &mut self,
        hero: &Hero,
        steering: DVec2,
        gravity: f64,
        fall_speed: f64,
    ) -> DVec2 {
        if !self.agility.has_lost_control() {
            let acceleration = f64::from(hero.acceleration);
            let wanted_speed = steering.x * f64::from(hero.run_speed);
            self.velocity.x += (wanted_speed - self.velocity.x).clamp(-acceleration, acceleration);
        }
        let fall_before = self.velocity.y;
        self.velocity.y = (fall_before + gravity).min(fall_speed);
        // The mean of the two speeds makes the jump reach exactly its height.
        dvec2(self.velocity.x, (fall_before + self.velocity.y) / 2.0)
    }

    /// Hashes the state. A hero at rest adds nothing, and so neither does a ship.
    pub fn add_to(&self, hash: StateHash) -> StateHash {
        let Self {
            velocity,
            grace_frames_left,
            buffer_frames_left,
            was_jump_held,
            is_jumping,
            is_climbing,
            agility,
        } = *self;
        if *self == Self::default() {
            return hash;
        }
        let hash = hash
            .float(velocity.x)
            .float(velocity.y)
            .word(grace_frames_left)
            .word(buffer_frames_left)
            .word(was_jump_held)
            .word(is_jumping)
            .word(is_climbing);
        agility.add_to(hash)
    }
}
