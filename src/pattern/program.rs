//! Compiles patterns to step programs, the only thing that the simulation runs.

use std::ops::Range;

use super::{Emitter, Pattern};
use crate::value::Value;

/// One instruction. Addresses are indices into [`Program::ops`].
#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    Wait(Value),
    /// Starts a loop that runs this many times, and at least once.
    Repeat(Value),
    /// Ends a loop, going back to this address while passes remain.
    Next(usize),
    Jump(usize),
    /// Fires one volley of this emitter.
    Fire(usize),
    /// Ends the program once it has fired this many volleys.
    EndAfter(Value),
}

/// Where in the documents an emitter came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EmitterSource {
    /// The order in which the patterns were compiled.
    pub pattern: usize,
    pub emitter: usize,
}

#[derive(Clone, Debug)]
pub struct CompiledEmitter {
    pub spec: Emitter,
    pub source: EmitterSource,
    /// How messages refer to it.
    pub title: String,
    pub key: u32,
    /// The address of its first instruction.
    pub entry: usize,
}

/// All the patterns of a level.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub ops: Vec<Op>,
    pub emitters: Vec<CompiledEmitter>,
    /// Each pattern's part of `emitters`.
    pub patterns: Vec<Range<usize>>,
}

impl Program {
    pub fn compile<'a>(patterns: impl IntoIterator<Item = &'a Pattern>) -> Self {
        let mut program = Self::default();
        for pattern in patterns {
            let first = program.emitters.len();
            for (place, emitter) in pattern.emitters.iter().enumerate() {
                program.add_emitter(pattern, place, emitter);
            }
            program.patterns.push(first..program.emitters.len());
        }
        program
    }

    fn add_emitter(&mut self, pattern: &Pattern, place: usize, emitter: &Emitter) {
        let (ops, timing) = (&mut self.ops, &emitter.timing);
        let entry = ops.len();
        ops.push(Op::Wait(timing.start.clone()));
        let cycle = ops.len();
        ops.extend(timing.burst.iter().map(|burst| Op::Repeat(burst.volleys.clone())));
        let volley = ops.len();
        ops.extend(timing.volleys.clone().map(Op::EndAfter));
        ops.extend([Op::Fire(self.emitters.len()), Op::Wait(timing.every.clone())]);
        if let Some(burst) = &timing.burst {
            ops.extend([Op::Next(volley), Op::Wait(burst.pause.clone())]);
        }
        ops.push(Op::Jump(cycle));

        let mut title = match emitter.name.as_str() {
            "" => format!("emitter {}", place + 1),
            name => format!("emitter \"{name}\""),
        };
        if !pattern.name.is_empty() {
            title += &format!(" of \"{}\"", pattern.name);
        }
        self.emitters.push(CompiledEmitter {
            spec: emitter.clone(),
            source: EmitterSource { pattern: self.patterns.len(), emitter: place },
            title,
            key: emitter.key.unwrap_or(place as u32 + 1),
            entry,
        });
    }
}
