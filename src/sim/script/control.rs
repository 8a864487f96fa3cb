//! Starts and stops whole patterns on the player, enemies and guests.

use super::store::Scripts;
use super::thread::ScriptThread;
use crate::math::RandomStream;
use crate::pattern::SourceRef;
use crate::sim::bullets::attachments::Attachments;
use crate::sim::env::Env;
use crate::sim::forces::ForceFields;
use crate::sim::forces::field::FieldOwner;
use crate::sim::ids::Handle;
use crate::sim::problems::Problems;
use crate::sim::streams;
use crate::value::SpawnContext;

/// The stores in which a running pattern has a part.
pub struct PatternControl<'a> {
    pub env: Env<'a>,
    pub scripts: &'a mut Scripts,
    pub forces: &'a mut ForceFields,
    pub attachments: &'a mut Attachments,
    pub problems: &'a mut Problems,
}

impl PatternControl<'_> {
    /// Returns what a pattern that `owner` starts now hands down to its threads and bullets.
    pub fn root_context(&self, owner: Handle, random: RandomStream) -> SpawnContext {
        SpawnContext {
            random,
            source: owner.id().0 as u32,
            start_frame: self.env.frame,
            birth_frame: self.env.frame,
            ..SpawnContext::default()
        }
    }

    /// Starts a pattern, by its index in the program. Its frame 1 is the world's next frame.
    pub fn start(&mut self, owner: Handle, pattern: usize, random: RandomStream) {
        let compiled = &self.env.level.program().patterns[pattern];
        let spawn_context = self.root_context(owner, random);
        let first_frame = self.env.next_frame();
        if !compiled.fields.is_empty() {
            self.forces.owners.push(FieldOwner {
                handle: owner,
                id: owner.id(),
                pattern,
                spawn_context,
            });
        }
        let mut dispatcher = self.scripts.dispatcher(self.env, self.problems);
        if let Some(address) = compiled.steps {
            let steps_context =
                SpawnContext { random: random.branch(streams::PATTERN_STEPS), ..spawn_context };
            let source = SourceRef::Pattern(pattern);
            dispatcher.start(ScriptThread::new(owner, source, address, steps_context, first_frame));
        }
        dispatcher.start_emitters(&compiled.roots, owner, &spawn_context, first_frame);
        for &address in &compiled.timers {
            let context = SpawnContext { random: random.branch(streams::TIMERS), ..spawn_context };
            let source = SourceRef::Pattern(pattern);
            let thread = ScriptThread::new(owner, source, address, context, first_frame);
            dispatcher.start(ScriptThread { is_timer: true, ..thread });
        }
    }

    /// Stops all of an actor's patterns. Its attached bullets go too, or every new start would add
    /// another set.
    pub fn stop(&mut self, owner: Handle) {
        self.scripts.stop_threads_of(owner);
        self.forces.remove_owner(owner);
        self.attachments.release(owner);
    }
}
