//! Takes one enemy through its stances: its entrance, and the pause and the fight of each phase.

use crate::collision::Circle;
use crate::math::Vec2;
use crate::pattern::{Motion, SourceRef};
use crate::sim::actors::enemy::{Enemy, Mount, Stance};
use crate::sim::bullets::motion::change::Ramp;
use crate::sim::bullets::motion::state::MotionState;
use crate::sim::env::Env;
use crate::sim::ids::{Handle, Id};
use crate::sim::script::control::PatternControl;
use crate::sim::script::shooter::DOWN_DEG;
use crate::sim::stage::Stage;
use crate::sim::streams;
use crate::value::{Easing, FrameContext, Pose, Scope};

/// The greatest result of an expression that counts as hit points.
const MAX_HIT_POINTS: f32 = 1e9;

/// Who enters where.
pub struct Arrival {
    pub id: Id,
    /// An index into the map's entities.
    pub entity: usize,
    pub mount: Option<Mount>,
    /// Where it is placed.
    pub centre: Vec2,
    /// 1, or -1 if it is mirrored.
    pub handedness: f32,
}

/// What an enemy needs of the world to change its stance.
pub struct Phases<'a, 'p> {
    pub patterns: &'a mut PatternControl<'p>,
    /// The top left corner of the playfield.
    pub origin: Vec2,
    pub player: Vec2,
    pub power: u32,
}

impl<'p> Phases<'_, 'p> {
    pub fn env(&self) -> Env<'p> {
        self.patterns.env
    }

    /// Returns an enemy that has just entered, unless it has no phase at this rank. It is not yet
    /// [fighting](Self::fight).
    pub fn enter(&self, arrival: Arrival) -> Option<Enemy> {
        let Arrival { id, entity, mount, centre, handedness } = arrival;
        let env = self.env();
        let frame_context = self.frame_context();
        let mut scope = Scope::new(&frame_context, Default::default(), self.pose_at(centre));
        let mut enemy = Enemy {
            id,
            circle: Circle { centre, radius: 0.0 },
            hit_points: 0.0,
            full_hit_points: 0.0,
            entity,
            mount,
            parts_entered: 0,
            phase: 0,
            stance: Stance::Entering,
            age: 0,
            phase_age: 0,
            fight_frame: 0,
            pattern: None,
            motion: MotionState::of_enemy(&Motion::Straight, handedness, &mut scope),
            gait: None,
            home_offset: Vec2::ZERO,
            last_move: Vec2::ZERO,
        };
        let kind = enemy.kind(env.level);
        enemy.circle.radius = kind.radius;
        enemy.phase = kind.first_phase(env.options.rank)?;
        self.fill_hit_points(&mut enemy, &frame_context);
        match &kind.entrance {
            Some(entrance) if entrance.frames > 0 => {
                enemy.circle.centre += enemy.mirrored(entrance.from);
                glide_home(&mut enemy, entrance.frames, Easing::Out);
            }
            Some(_) => {}
            None => self.pause(&mut enemy),
        }
        Some(enemy)
    }

    /// Swaps an enemy's hit points for those of another phase, which is then about to start.
    pub fn change_phase(&mut self, enemy: &mut Enemy, phase: usize) {
        self.cease_fire(enemy);
        enemy.phase = phase;
        self.fill_hit_points(enemy, &self.frame_context());
        self.pause(enemy);
    }

    /// Stops an enemy's pattern and its motion, and has it wait.
    pub fn cease_fire(&mut self, enemy: &mut Enemy) {
        self.patterns.stop(Handle::Enemy(enemy.id));
        enemy.pattern = None;
        enemy.stance = Stance::Waiting;
        self.set_motion(enemy, &Motion::Straight, &self.frame_context());
    }

    /// Ends an enemy's entrance or pause, if that is over.
    pub fn get_ready(&self, enemy: &mut Enemy, stage: &Stage) {
        let level = self.env().level;
        if enemy.stance == Stance::Entering && enemy.is_in_place(level, stage) {
            self.pause(enemy);
        }
        if enemy.stance == Stance::Pausing
            && let Some(pause) = enemy.present_phase(level).and_then(|phase| phase.pause.as_ref())
            && enemy.phase_age >= pause.frames
        {
            enemy.stance = Stance::Waiting;
        }
    }

    /// Starts the phase of an enemy that is ready. Its pattern's frame 1 is the world's next frame.
    pub fn fight(&mut self, enemy: &mut Enemy) {
        if enemy.stance != Stance::Waiting {
            return;
        }
        let env = self.env();
        let level = env.level;
        enemy.stance = Stance::Fighting;
        enemy.phase_age = 0;
        enemy.fight_frame = env.frame;
        enemy.pattern = enemy.pattern_of_phase(level);
        let Some(pattern) = enemy.pattern else { return };
        let frame_context = self.frame_context();
        self.set_motion(enemy, &level.program().patterns[pattern].motion, &frame_context);
        self.patterns.problems.report_fault(&env, &frame_context, SourceRef::Pattern(pattern));
        self.patterns.start(Handle::Enemy(enemy.id), pattern, enemy.stream(&env));
    }

    /// Begins the pause before an enemy's phase. Without one, the enemy is ready at once.
    fn pause(&self, enemy: &mut Enemy) {
        enemy.phase_age = 0;
        let phase = enemy.present_phase(self.env().level);
        let Some(pause) = phase.and_then(|phase| phase.pause.as_ref()) else {
            enemy.stance = Stance::Waiting;
            return;
        };
        enemy.stance = Stance::Pausing;
        if let Some(offset) = pause.move_to {
            let offset = enemy.mirrored(offset);
            enemy.motion.home += offset - enemy.home_offset;
            enemy.home_offset = offset;
            glide_home(enemy, pause.frames, Easing::InOut);
        }
    }

    fn fill_hit_points(&self, enemy: &mut Enemy, frame_context: &FrameContext) {
        let written = match enemy.present_phase(self.env().level) {
            Some(phase) if !phase.survival => {
                let mut scope = self.scope(enemy, frame_context).branch(streams::HIT_POINTS);
                scope.number(&phase.hit_points).min(MAX_HIT_POINTS)
            }
            _ => 0.0,
        };
        enemy.hit_points = if written > 0.0 { written } else { f32::INFINITY };
        enemy.full_hit_points = enemy.hit_points;
    }

    /// Starts a motion from rest. The enemy's home carries over.
    fn set_motion(&self, enemy: &mut Enemy, motion: &Motion, frame_context: &FrameContext) {
        let home = enemy.motion.home;
        let mut scope = self.scope(enemy, frame_context);
        enemy.motion = MotionState::of_enemy(motion, enemy.motion.handedness, &mut scope);
        enemy.motion.home = home;
    }

    fn frame_context(&self) -> FrameContext {
        self.patterns.scripts.frame_context(&self.env(), self.origin, self.power)
    }

    fn pose_at(&self, position: Vec2) -> Pose {
        Pose { position, heading_deg: DOWN_DEG, target: self.player, ..Pose::default() }
    }

    /// Returns what the values of an enemy's phase see as that begins.
    fn scope<'f>(&self, enemy: &Enemy, frame_context: &'f FrameContext) -> Scope<'f> {
        let root = self.patterns.root_context(Handle::Enemy(enemy.id), enemy.stream(&self.env()));
        Scope::new(frame_context, root, self.pose_at(enemy.circle.centre))
    }
}

fn glide_home(enemy: &mut Enemy, frames: u32, ease: Easing) {
    let ramp = Ramp { frames, lags: false, late_frames: 0 };
    enemy.motion.glide(enemy.motion.home - enemy.circle.centre, ramp, ease);
}
