//! Runs step programs. A runner that waits sleeps in a heap until its frame, and costs nothing.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::{Id, World};
use crate::file::Scene;
use crate::map::PatternLink;
use crate::math::{RandomStream, StateHash};
use crate::pattern::Op;
use crate::value::Scope;

/// One running emitter.
#[derive(Clone, Debug)]
pub struct Runner {
    /// The frame that its program has reached.
    wake_frame: u32,
    pub owner: Id,
    /// Orders the runners of one owner.
    place: u32,
    address: usize,
    /// Passes still to come in each open loop.
    loops: SmallVec<[u32; 4]>,
    /// Volleys fired so far.
    pub volley: u32,
    pub spin_deg: f32,
    pub scope: Scope,
}

impl Runner {
    fn turn(&self) -> (u32, Id, u32) {
        (self.wake_frame, self.owner, self.place)
    }

    pub fn hash(&self) -> StateHash {
        let hash = StateHash::default().word(self.wake_frame).word(self.owner.0).word(self.place);
        self.loops
            .iter()
            .fold(hash.word(self.volley).float(self.spin_deg), |hash, &passes| hash.word(passes))
    }
}

/// The runner whose turn comes first is the greatest, and so is on top of the heap.
impl Ord for Runner {
    fn cmp(&self, other: &Self) -> Ordering {
        other.turn().cmp(&self.turn())
    }
}

impl PartialOrd for Runner {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Runner {
    fn eq(&self, other: &Self) -> bool {
        self.turn() == other.turn()
    }
}

impl Eq for Runner {}

impl World {
    /// The pattern's frame 1 will be the world's next frame.
    pub(super) fn start_pattern(&mut self, scene: &Scene, owner: Id, link: &PatternLink) {
        let random = RandomStream::new(self.options.seed).branch(owner.0).branch(self.frame.into());
        for (place, emitter) in (0..).zip(&scene.program.emitters[scene.emitters_of(link)]) {
            self.runners.push(Runner {
                wake_frame: self.frame,
                owner,
                place,
                address: emitter.entry,
                loops: SmallVec::new(),
                volley: 0,
                spin_deg: 0.0,
                scope: Scope {
                    rank: self.options.rank,
                    random: random.branch(emitter.key.into()),
                    fixed_random: self.options.fixed_random,
                },
            });
        }
    }

    pub(super) fn run_due_programs(&mut self, scene: &Scene) {
        while self.runners.peek().is_some_and(|next| next.wake_frame <= self.frame)
            && let Some(mut runner) = self.runners.pop()
        {
            if self.resume(scene, &mut runner) {
                self.runners.push(runner);
            }
        }
    }

    /// Runs up to the next wait, and says whether the program goes on after it.
    fn resume(&mut self, scene: &Scene, runner: &mut Runner) -> bool {
        let Some(shooter) = self.shooter(runner.owner) else {
            return false;
        };
        loop {
            runner.address += 1;
            match &scene.program.ops[runner.address - 1] {
                Op::Wait(frames) => {
                    // Even a wait that is already over yields, so that turns stay in order.
                    let wake_frame = runner.wake_frame.checked_add(runner.scope.count(frames));
                    runner.wake_frame = wake_frame.unwrap_or_default();
                    return wake_frame.is_some();
                }
                Op::Repeat(times) => runner.loops.push(runner.scope.count(times).saturating_sub(1)),
                Op::Next(start) => {
                    if let Some(passes) =
                        runner.loops.pop().and_then(|passes| passes.checked_sub(1))
                    {
                        runner.loops.push(passes);
                        runner.address = *start;
                    }
                }
                Op::Jump(address) => runner.address = *address,
                Op::Fire(emitter) => self.fire(scene, *emitter, &shooter, runner),
                Op::EndAfter(volleys) => {
                    // A copy of the stream gives a random limit the same value every time.
                    let mut scope =
                        Scope { random: runner.scope.random.branch(u64::MAX), ..runner.scope };
                    if runner.volley >= scope.count(volleys) {
                        return false;
                    }
                }
            }
        }
    }
}
