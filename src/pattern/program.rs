//! Step programs: the only thing that the simulation runs.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{
    Accelerate, Ceasefire, ChangeSpeed, Drift, Emitter, ForceField, Glide, Look, Motion, Parameter,
    Sheet, Turn,
};
use crate::value::Value;

/// One instruction. Addresses are indices into [`Program::ops`].
#[derive(Clone, Debug)]
// A plain tag is quicker to branch on than one that is folded into a field.
#[repr(u8)]
pub enum Op {
    /// Waits for the owner's frame with this number, where the first is 1.
    Start(Value),
    Wait(Value),
    /// Goes back to the instruction before, which waits a frame, unless this holds.
    Until(Arrival),
    /// Sends a cue to the game, by its index in [`Program::cues`].
    Cue(u32),
    /// Starts a loop, or for no passes goes to `end`. `None` is for ever.
    Repeat {
        times: Option<Value>,
        end: usize,
    },
    /// Ends a loop, going back to this address while passes remain.
    Next(usize),
    JumpUnless {
        condition: Value,
        to: usize,
    },
    Jump(usize),
    /// Runs a routine, by its index in [`Program::routines`].
    Call {
        routine: usize,
        arguments: Vec<Value>,
        alongside: bool,
    },
    NextFrame,
    /// Ends a routine, or the program.
    Return,
    /// Fires one volley of an emitter, by its index in [`Program::emitters`].
    Fire(usize),
    /// Ends the program once it has fired this many volleys.
    EndAfter(Value),
    /// Lets a locked aim be taken anew.
    Unlock,
    Speed(ChangeSpeed),
    Accelerate(Accelerate),
    Turn(Turn),
    Drift(Drift),
    Glide(Glide),
    Look(Look),
    /// Starts a routine on every bullet that has the tag.
    Signal {
        tag: String,
        routine: usize,
        /// Whether it reaches only the bullets that have the same source as the sender.
        own_only: bool,
        /// Whether an event has compiled to it, rather than a step.
        #[cfg_attr(not(feature = "editor"), allow(dead_code, reason = "only the editor reads it"))]
        is_event: bool,
    },
    Vanish,
}

impl Op {
    /// Returns the name of the step that it stands for, unless it only waits or steers the program.
    pub fn action_name(&self) -> Option<&'static str> {
        Some(match self {
            Self::Cue(_) => "Cue",
            Self::Fire(_) => "Fire",
            Self::Speed(_) => "Change speed",
            Self::Accelerate(_) => "Accelerate",
            Self::Turn(_) => "Turn",
            Self::Drift(_) => "Drift",
            Self::Glide(_) => "Glide",
            Self::Signal { .. } => "Signal",
            Self::Vanish => "Vanish",
            _ => return None,
        })
    }
}

/// Where a step waits to get to.
#[derive(Clone, Debug)]
pub enum Arrival {
    Near(Value),
    Wall,
    Edge,
}

/// The part of a level that a problem is reported against, by which the editor finds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SourceRef {
    /// An index into [`Program::emitters`].
    Emitter(usize),
    /// The enemy's own steps or path, by an index into [`Program::patterns`].
    Pattern(usize),
}

/// An emitter as the simulation uses it.
#[derive(Clone, Debug)]
pub struct CompiledEmitter {
    /// Its settings, with their expressions bound and its style written in, and without its steps and children.
    pub spec: Emitter,
    /// An index into [`Program::patterns`].
    pub pattern: usize,
    /// How messages refer to it.
    pub title: String,
    /// The seed of its random numbers.
    pub key: u32,
    /// The address of the code that its timing compiles to.
    pub entry: usize,
    /// The address of its bullets' steps.
    pub steps: Option<usize>,
    /// Indices into [`Program::emitters`].
    pub children: Vec<usize>,
    /// A bit for each of its pattern's force fields that acts on its bullets.
    pub fields: u32,
    /// An index into [`Program::cues`].
    pub cue: Option<u32>,
    /// An index into [`Program::sheets`].
    pub sheet: Option<usize>,
    pub ceasefires: Vec<Ceasefire>,
}

impl CompiledEmitter {
    /// Whether its bullets run programs, or can be told to.
    pub fn is_scripted(&self) -> bool {
        self.steps.is_some()
            || !self.children.is_empty()
            || !self.spec.bullet.tags.is_empty()
            || self.fields != 0
    }
}

/// A pattern as the simulation uses it.
#[derive(Clone, Debug, Default)]
pub struct CompiledPattern {
    pub title: String,
    /// Its part of [`Program::emitters`], in the order of its tree.
    #[cfg_attr(not(feature = "editor"), allow(dead_code, reason = "only the editor reads it"))]
    pub emitters: Range<usize>,
    /// Its part of [`Program::ops`].
    #[cfg_attr(not(feature = "editor"), allow(dead_code, reason = "only the editor reads it"))]
    pub ops: Range<usize>,
    /// The emitters that are no other's child.
    pub roots: Vec<usize>,
    /// The enemy's own path.
    pub motion: Motion,
    /// The address of the enemy's own steps.
    pub steps: Option<usize>,
    /// The address of the code that has the enemy wander, and of the code that times each event.
    pub timers: Vec<usize>,
    /// The name of each routine, with its index in [`Program::routines`].
    pub routines: Vec<(String, usize)>,
    /// Each force field, with the address of the routine that it runs.
    pub fields: Vec<(ForceField, Option<usize>)>,
}

/// All the patterns of a level.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub ops: Vec<Op>,
    pub emitters: Vec<CompiledEmitter>,
    pub patterns: Vec<CompiledPattern>,
    /// The address of each routine.
    pub routines: Vec<usize>,
    pub parameters: Vec<Parameter>,
    pub cues: Vec<String>,
    /// Whether any bullet bounces off or wraps round the edge.
    pub has_edge_rules: bool,
    /// Whether any bullet is drawn with effects.
    pub has_effects: bool,
    /// The sprite sheets of bullets, and then those of the map's enemies.
    pub sheets: Vec<Sheet>,
}

impl Program {
    /// The start of the tags by which events find their bullets. No designer can type it.
    pub const EVENT_TAG_PREFIX: char = '\0';

    /// How messages refer to an emitter, or to a pattern's enemy.
    pub fn title_of(&self, source: SourceRef) -> &str {
        match source {
            SourceRef::Emitter(emitter) => &self.emitters[emitter].title,
            SourceRef::Pattern(pattern) => &self.patterns[pattern].title,
        }
    }
}
