//! Step programs: the only thing that the simulation runs.

use std::ops::Range;

use super::{
    Accelerate, ChangeSpeed, Drift, Emitter, ForceField, Glide, Look, Motion, Parameter, Sheet,
    Sprite, Turn,
};
use crate::schema::link::{EmbeddedImage, find_image};
use crate::value::Value;

/// One instruction. Addresses are indices into [`Program::ops`].
#[derive(Clone, Debug)]
pub enum Op {
    /// Waits for the owner's frame with this number, where the first is 1.
    Start(Value),
    Wait(Value),
    /// Goes back to the instruction before, which waits a frame, unless this holds.
    Until(Arrival),
    /// An index into [`Program::cues`].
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

/// Where a step waits to get to.
#[derive(Clone, Debug)]
pub enum Arrival {
    Near(Value),
    Wall,
    Edge,
}

/// Who is to blame for a problem, and where the editor finds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceRef {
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
    /// A bit for each of its pattern's fields that acts on its bullets.
    pub fields: u32,
    /// An index into [`Program::cues`].
    pub cue: Option<u32>,
    /// An index into [`Program::sheets`].
    pub sheet: Option<usize>,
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
    /// Each with the address of the routine that it runs.
    pub fields: Vec<(ForceField, Option<usize>)>,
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
    pub cues: Vec<String>,
    /// Whether any bullet bounces off or wraps round the edge.
    pub has_edge_rules: bool,
    /// Of bullets, and then of the enemies of the map.
    pub sheets: Vec<Sheet>,
}

impl Program {
    /// `images` are those of the sprite's document. `None` if it has no image yet.
    pub fn sheet_of(&mut self, sprite: Option<&Sprite>, images: &[EmbeddedImage]) -> Option<usize> {
        let image = sprite?.image.clone();
        if image.is_none() {
            return None;
        }
        let png = image.key().and_then(|key| find_image(images, key)).cloned();
        let sheet = Sheet { link: (image.as_str().into(),), image, png };
        Some(index_in(&mut self.sheets, sheet))
    }

    pub fn cue_named(&mut self, name: &str) -> u32 {
        index_in(&mut self.cues, name.to_owned()) as u32
    }

    pub fn title_of(&self, author: SourceRef) -> &str {
        match author {
            SourceRef::Emitter(emitter) => &self.emitters[emitter].title,
            SourceRef::Pattern(pattern) => &self.patterns[pattern].title,
        }
    }
}

/// Adds it unless it is there.
fn index_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
