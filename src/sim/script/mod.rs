//! Runs the step programs of a frame. A program that waits sleeps, and costs nothing.

mod interpret;
mod runner;
mod schedule;
mod shooter;
mod spread;
mod steer;
mod volley;

pub use runner::{Owner, Runner};
pub use schedule::Runners;
pub use shooter::Afterburst;
pub use spread::{Launch, lissajous_point, rose_point};

use std::collections::VecDeque;

use super::event::ProblemKind;
use super::{Cue, Event, World};
use crate::level::Scene;
use crate::math::Vec2;
use crate::pattern::SourceRef;
use crate::value::FrameContext;

/// Instructions and bullets that all programs together may take in one frame.
const MAX_WORK_PER_FRAME: u64 = 4_000_000;

/// The emit stage of one frame.
pub struct Script<'a> {
    pub world: &'a mut World,
    pub scene: &'a Scene,
    pub frame_context: &'a FrameContext,
    /// When inspecting, gets the emitter of each volley.
    pub fired: Option<&'a mut Vec<u32>>,
    pub work: u64,
    /// The memory of ribbons that are gone.
    pub spare_ribbons: &'a mut Vec<VecDeque<[Vec2; 2]>>,
}

impl Script<'_> {
    pub fn run(&mut self) {
        self.end_expired_bullets();
        self.fire_afterbursts();
        let mut places = self.world.runners.begin_frame(self.world.frame);
        while let Some(place) = self.world.runners.next_turn(&mut places) {
            let wake_frame = places[place]
                .as_mut()
                .and_then(|runner| self.resume(runner).then_some(runner.wake_frame));
            self.world.runners.end_turn(place, wake_frame, &mut places);
        }
        self.world.runners.end_frame(places);
        self.world.pools.iter_mut().for_each(|pool| _ = pool.remove_doomed());
        if self.world.runners.has_many_dead() {
            let mut runners = std::mem::take(&mut self.world.runners);
            runners.forget_the_dead(|owner| self.world.has(owner));
            self.world.runners = runners;
        }
    }

    fn send_cue(&mut self, cue: u32, shooter: &shooter::Shooter) {
        self.world.events.push(Event::Cue {
            cue: Cue(cue),
            by: shooter.owner.id,
            position: shooter.pose.position.into(),
        });
    }

    /// Counts work, and says whether the frame has room for it.
    fn spend(&mut self, work: u64, author: SourceRef) -> bool {
        self.work += work;
        if self.work > MAX_WORK_PER_FRAME {
            self.world.report(author, ProblemKind::TooMuchWork);
        }
        self.work <= MAX_WORK_PER_FRAME
    }
}
