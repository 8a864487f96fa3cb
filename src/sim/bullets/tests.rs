//! Checks that a pool, whose motions sleep or are steered by vector code, moves its bullets just
//! as the scalar code moves each alone.

use proptest::prelude::*;
use proptest::sample::Index;
use ron::extensions::Extensions;

use super::motion::change::Ramp;
use super::motion::faults::Faults;
use super::motion::launch::Launch;
use super::motion::state::MotionState;
use super::pool::{BulletFlags, BulletInfo, NEVER, NewBullet, Pool};
use crate::math::{StateHash, Vec2, vec2};
use crate::pattern::{Bullet, LissajousPath, Motion};
use crate::sim::ids::Id;
use crate::testing::any_motion_text;
use crate::value::{Colour, FrameContext, Pose, Scope, SpawnContext, constant};

/// What a new bullet is like.
#[derive(Clone, Debug)]
struct Recipe {
    motion: Motion,
    heading_deg: f32,
    speed: f32,
    acceleration: f32,
    handedness: f32,
}

/// Something that is done to a pool between frames.
#[derive(Clone, Debug)]
enum Action {
    Spawn(Recipe),
    Remove(Index),
    Change(Index, Change),
}

/// Something that a step, a wall or a force field does to a motion.
#[derive(Clone, Copy, Debug)]
enum Change {
    Turn(f32, Ramp),
    Speed(f32, Ramp),
    Drift(f32, Ramp),
    Rotate(f32),
    Mirror,
}

impl Change {
    fn apply(self, motion: &mut MotionState) {
        match self {
            Self::Turn(by_deg, ramp) => motion.turn(by_deg, ramp),
            Self::Speed(by, ramp) => motion.change_speed(by, ramp),
            Self::Drift(to, ramp) => motion.change_drift(0, to, ramp),
            Self::Rotate(by_deg) => motion.rotate(by_deg),
            Self::Mirror => motion.mirror(Vec2::X),
        }
    }
}

fn any_motion() -> impl Strategy<Value = Motion> {
    let parse = |text: String| {
        ron::Options::default()
            .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
            .from_str::<Motion>(&text)
            .unwrap()
    };
    any_motion_text().prop_map(parse)
}

fn any_recipe() -> impl Strategy<Value = Recipe> {
    let acceleration = prop_oneof![Just(0.0), -0.2f32..0.2];
    let handedness = prop_oneof![Just(1f32), Just(-1f32)];
    (any_motion(), -800f32..800.0, 0f32..6.0, acceleration, handedness).prop_map(
        |(motion, heading_deg, speed, acceleration, handedness)| Recipe {
            motion,
            heading_deg,
            speed,
            acceleration,
            handedness,
        },
    )
}

fn any_action() -> impl Strategy<Value = Action> {
    let ramp = || {
        (0u32..50, any::<bool>(), 0u32..3).prop_map(|(frames, lags, late_frames)| Ramp {
            frames,
            lags,
            late_frames,
        })
    };
    let change = prop_oneof![
        (-400f32..400.0, ramp()).prop_map(|(by_deg, ramp)| Change::Turn(by_deg, ramp)),
        (-4f32..4.0, ramp()).prop_map(|(by, ramp)| Change::Speed(by, ramp)),
        (-4f32..4.0, ramp()).prop_map(|(to, ramp)| Change::Drift(to, ramp)),
        (-400f32..400.0).prop_map(Change::Rotate),
        Just(Change::Mirror),
    ];
    prop_oneof![
        1 => any_recipe().prop_map(Action::Spawn),
        1 => any::<Index>().prop_map(Action::Remove),
        10 => (any::<Index>(), change).prop_map(|(index, change)| Action::Change(index, change)),
    ]
}

/// A bullet that only the scalar code ever moves.
struct Twin {
    position: Vec2,
    motion: MotionState,
}

/// A pool, and a twin for each bullet that it has ever had.
#[derive(Default)]
struct Bench {
    pool: Pool,
    /// The twins, by the number of their bullet's id.
    twins: Vec<Twin>,
    /// The motion of each emitter.
    motions: Vec<Motion>,
    frame_context: FrameContext,
}

impl Bench {
    fn spawn(&mut self, recipe: Recipe) {
        let Recipe { motion, heading_deg, speed, acceleration, handedness } = recipe;
        // The bullets of one emitter have the same formulas.
        let emitter = self.motions.iter().position(|known| *known == motion).unwrap_or_else(|| {
            self.motions.push(motion.clone());
            self.motions.len() - 1
        }) as u32;
        let position = vec2(self.twins.len() as f32, 0.0);
        let bullet = Bullet {
            motion,
            acceleration: constant(acceleration),
            min_speed: constant(-1.0),
            max_speed: Some(constant(5.0)),
            ..Bullet::default()
        };
        let launch = Launch::new(position, heading_deg, handedness);
        let pose = Pose { position, heading_deg, ..Pose::default() };
        let mut scope = Scope::new(&self.frame_context, SpawnContext::default(), pose);
        let motion = MotionState::of_bullet(&bullet, &launch, speed, true, &mut scope).unwrap();
        let info = BulletInfo {
            id: Id(self.twins.len() as u64),
            emitter,
            source: 0,
            size: 1.0,
            heading_deg,
            damage: 1.0,
            colour: Colour([0; 3]),
            flags: BulletFlags::empty(),
        };
        self.pool.spawn(NewBullet {
            position,
            velocity: Vec2::ZERO,
            radius: 1.0,
            expiry: NEVER,
            info,
            motion: Some(motion.clone()),
        });
        self.twins.push(Twin { position, motion });
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Spawn(recipe) => self.spawn(recipe),
            Action::Remove(index) => {
                self.pool.mark_dead(index.index(self.pool.len()));
                self.pool.remove_dead();
            }
            Action::Change(index, change) => {
                let row = index.index(self.pool.len());
                change.apply(self.pool.wake(row).unwrap());
                change.apply(&mut self.twins[self.pool.infos[row].id.0 as usize].motion);
            }
        }
    }

    /// Moves the pool and the twins by one frame, and compares them.
    fn step(&mut self) -> Result<(), TestCaseError> {
        self.frame_context.frame += 1;
        let frame_context = &self.frame_context;
        let target = || vec2(300.0 - 2.0 * frame_context.frame as f32, 150.0);
        self.pool.steer(frame_context, |_| target(), &mut Faults::default());
        self.pool.advance();
        for row in 0..self.pool.len() {
            let twin = &mut self.twins[self.pool.infos[row].id.0 as usize];
            let velocity = twin.motion.next_move(twin.position, frame_context, target);
            twin.position += velocity;
            prop_assert_eq!(bits(self.pool.velocities[row]), bits(velocity));
            prop_assert_eq!(bits(self.pool.positions[row]), bits(twin.position));
            let motion = self.pool.motion(row).unwrap();
            prop_assert_eq!(motion.facing_deg(), twin.motion.facing_deg());
            prop_assert_eq!(motion.add_to(StateHash(0)).0, twin.motion.add_to(StateHash(0)).0);
        }
        Ok(())
    }
}

fn bits(vector: Vec2) -> [u32; 2] {
    vector.to_array().map(f32::to_bits)
}

proptest! {
    #![proptest_config(crate::testing::seeded(60))]

    #[test]
    fn a_pool_moves_each_bullet_bit_for_bit_as_the_scalar_code_does(
        recipes in prop::collection::vec(any_recipe(), 250..320),
        rounds in prop::collection::vec((prop::collection::vec(any_action(), 0..120), 0u32..50), 8),
    ) {
        let mut bench = Bench::default();
        for recipe in recipes {
            bench.spawn(recipe);
        }
        let mut most_batched = 0;
        for (actions, frames) in rounds {
            for action in actions {
                bench.act(action);
            }
            for _ in 0..frames {
                bench.step()?;
                most_batched = most_batched.max(bench.pool.batch_sizes().iter().sum());
            }
        }
        prop_assert!(most_batched > 64, "only {most_batched} took the vector path, in blocks of 32");
    }
}

/// At 360° a frame, the 64th multiple of the angle passes a hundred million after 4,341 frames.
#[test]
fn a_figure_leaves_its_batch_before_its_angles_grow_too_large() {
    let curve = LissajousPath { a: constant(64.0), rate: constant(359.9), ..Default::default() };
    let motion = Motion::Lissajous(curve);
    let mut bench = Bench::default();
    bench.spawn(Recipe {
        motion,
        heading_deg: 10.0,
        speed: 0.0,
        acceleration: 0.0,
        handedness: 1.0,
    });
    for frame in 1..12_000 {
        bench.step().unwrap();
        let batched: usize = bench.pool.batch_sizes().iter().sum();
        match frame {
            2..4200 => assert_eq!(batched, 1),
            4341.. => assert_eq!(batched, 0),
            _ => {}
        }
    }
}
