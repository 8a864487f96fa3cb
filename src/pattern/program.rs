//! Step programs: the only thing that the simulation runs.

use std::ops::Range;

use super::{Accelerate, ChangeSpeed, Drift, Emitter, Glide, Look, Motion, Parameter, Turn};
use crate::schema::Mistake;
use crate::schema::value::Value;

/// One instruction. Addresses are indices into [`Program::ops`].
#[derive(Clone, Debug)]
pub enum Op {
    /// Waits for the owner's frame with this number, where the first is 1.
    Start(Value),
    Wait(Value),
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
    /// `routine` is an index into [`Program::routines`].
    Call {
        routine: usize,
        arguments: Vec<Value>,
        alongside: bool,
    },
    NextFrame,
    /// Ends a routine, or the program.
    Return,
    /// Fires one volley of this emitter.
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
    Signal {
        tag: String,
        routine: usize,
    },
    Vanish,
}

/// Who is to blame for a problem, and where the editor finds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    /// An index into [`Program::emitters`].
    Emitter(usize),
    /// The enemy's own steps or path, by an index into [`Program::patterns`].
    Pattern(usize),
}

#[derive(Clone, Debug)]
pub struct CompiledEmitter {
    /// With its expressions bound, and without its steps and children.
    pub spec: Emitter,
    /// An index into [`Program::patterns`].
    pub pattern: usize,
    /// How messages refer to it.
    pub title: String,
    pub key: u32,
    /// The address of its timing.
    pub entry: usize,
    /// The address of its bullets' steps.
    pub steps: Option<usize>,
    /// Indices into [`Program::emitters`].
    pub children: Vec<usize>,
}

impl CompiledEmitter {
    /// Whether its bullets run programs, or can be told to.
    pub fn is_scripted(&self) -> bool {
        self.steps.is_some() || !self.children.is_empty() || !self.spec.bullet.tags.is_empty()
    }
}

#[derive(Clone, Debug, Default)]
pub struct CompiledPattern {
    pub title: String,
    /// Its part of [`Program::emitters`], in the order of its tree.
    pub emitters: Range<usize>,
    /// Those that are no other's child.
    pub roots: Vec<usize>,
    /// The enemy's own path, and the address of its steps.
    pub motion: Motion,
    pub steps: Option<usize>,
    /// The name of each, with an index into [`Program::routines`].
    pub routines: Vec<(String, usize)>,
    /// Names that lead nowhere. Such a step does nothing, and such a variable is 0.
    pub mistakes: Vec<Mistake>,
}

/// All the patterns of a level.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub ops: Vec<Op>,
    pub emitters: Vec<CompiledEmitter>,
    pub patterns: Vec<CompiledPattern>,
    /// The address of each.
    pub routines: Vec<usize>,
    pub parameters: Vec<Parameter>,
}

impl Program {
    pub fn title_of(&self, author: Author) -> &str {
        match author {
            Author::Emitter(emitter) => &self.emitters[emitter].title,
            Author::Pattern(pattern) => &self.patterns[pattern].title,
        }
    }
}
