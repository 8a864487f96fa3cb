//! What goes wrong in patterns while they run.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::env::Env;
use super::limits::{MAX_LASERS, MAX_PRECISE_PX, MAX_SCRIPTED_BULLETS, MAX_THREADS};
#[cfg(feature = "editor")]
use super::renumbering::Renumbering;
use crate::pattern::SourceRef;
use crate::value::{FrameContext, MAX_NESTING};

/// Something that went wrong in a pattern while it ran. It displays as a sentence for a log.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// The emitter or pattern that is at fault.
    pub(crate) source: SourceRef,
    pub(crate) frame: u32,
    pub(crate) kind: ProblemKind,
    pub(crate) message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "frame {}: {}", self.frame, self.message)
    }
}

/// The cause of a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ProblemKind {
    TooManyBullets,
    TooManyThreads,
    TooManyScriptedBullets,
    TooManySignals,
    TooManyLasers,
    TooMuchWork,
    NeverWaits,
    CallsTooDeep,
    TooFarOut,
    OutsideField,
    /// An expression in the field with this label gave no finite number.
    NotFinite(#[serde(skip)] &'static str),
}

impl ProblemKind {
    /// Completes a sentence that starts with the title of the emitter or pattern.
    fn predicate(self, max_bullets: usize) -> String {
        match self {
            Self::TooManyBullets => {
                format!("had shots dropped: the limit of {max_bullets} live bullets was reached")
            }
            Self::TooManyThreads => format!(
                "multiplies too fast: the limit of {MAX_THREADS} emitters and lists of steps that run at once was reached"
            ),
            Self::TooManyScriptedBullets => format!(
                "multiplies too fast: the limit of {MAX_SCRIPTED_BULLETS} bullets with steps or children was reached"
            ),
            Self::TooManySignals => format!(
                "signals too often: one frame's signals would start more than {MAX_THREADS} routines, so each bullet ran its routine only once"
            ),
            Self::TooManyLasers => {
                format!("had shots dropped: the limit of {MAX_LASERS} live lasers was reached")
            }
            Self::TooMuchWork => {
                "was stopped: one frame took too much work, as when bullets fire bullets without a wait".to_owned()
            }
            Self::NeverWaits => {
                "was stopped: it has a loop that never waits. Add a Wait step".to_owned()
            }
            Self::CallsTooDeep => {
                format!("was stopped: its calls nest more than {MAX_NESTING} deep")
            }
            Self::TooFarOut => format!(
                "fires more than {MAX_PRECISE_PX} px from the map's corner, where rounding puts rings out of shape. Split the map into the rooms of a project"
            ),
            Self::OutsideField => {
                "was fired by a guest outside the playfield, so its bullets vanished at once. Set the field to where the screen is".to_owned()
            }
            Self::NotFinite(field) => {
                format!("got no finite number for {field}, as from a division by zero, and used 0")
            }
        }
    }
}

/// The problems of a run so far, once for each source and cause.
#[derive(Clone, Debug, Default)]
pub struct Problems(Vec<Problem>);

impl Problems {
    pub fn all(&self) -> &[Problem] {
        &self.0
    }

    pub fn has(&self, source: SourceRef, kind: ProblemKind) -> bool {
        self.0.iter().any(|known| known.source == source && known.kind == kind)
    }

    /// Words each problem anew, with the names of the edited level in `env`.
    #[cfg(feature = "editor")]
    pub fn follow_edit(&mut self, env: &Env<'_>, renumbering: &Renumbering) {
        for Problem { source, frame, kind, message: _ } in std::mem::take(&mut self.0) {
            self.report(&Env { frame, ..*env }, renumbering.source(source), kind);
        }
    }

    /// Notes a problem, unless it is known.
    #[cold]
    pub fn report(&mut self, env: &Env<'_>, source: SourceRef, kind: ProblemKind) {
        if self.has(source, kind) {
            return;
        }
        let title = env.level.program().title_of(source);
        let predicate = kind.predicate(env.options.max_bullets);
        let message = format!("{title} {predicate}");
        self.0.push(Problem { source, frame: env.frame, kind, message });
    }

    /// Blames `source` if an expression has failed since the last call.
    #[inline]
    pub fn report_fault(&mut self, env: &Env<'_>, frame_context: &FrameContext, source: SourceRef) {
        if let Some(field) = frame_context.fault.get() {
            frame_context.fault.set(None);
            self.report(env, source, ProblemKind::NotFinite(field));
        }
    }
}
