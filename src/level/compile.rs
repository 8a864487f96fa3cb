//! Compiles emitters, steps and routines to one kind of program.
//!
//! The simulation runs only flat lists of [`Op`]s, so that a running program is no more than an
//! address and a few counters, which are cheap to copy and to hash. Steps map to instructions
//! almost one to one. Loops and branches become jumps: a forward jump is first written as a
//! placeholder, and filled in once its target is known. An emitter's timing becomes the loop that a
//! designer could have written in steps. Names become indices, which are known beforehand since
//! emitters and routines are numbered in the order of the document.

use std::collections::{BTreeMap, BTreeSet};

use super::sprite_sheets::SheetList;
use crate::document::bind_expressions;
use crate::pattern::{
    AimLock, Arrival, AtEdge, CompiledEmitter, CompiledPattern, Effect, Effects, Emitter,
    EmitterNode, ForceField, Glide, If, Op, Pattern, Program, Step, Style, TimedEvent, Timing,
    Wander,
};
use crate::schema::link::ImagesByKey;
use crate::value::{Value, constant};

/// Compiles all the patterns of a level into one program, in order.
pub fn compile<'a>(patterns: impl IntoIterator<Item = &'a Pattern>) -> Program {
    let mut program = Program::default();
    let mut cue_indices = BTreeMap::new();
    let mut sheet_list = SheetList::default();
    for pattern in patterns {
        let bound = bind_expressions(pattern, Some(program.parameters.len()));
        let symbols = Symbols::of(&bound, &program);
        let compiler = Compiler {
            program: &mut program,
            cue_indices: &mut cue_indices,
            sheet_list: &mut sheet_list,
            pattern: &bound,
            images: ImagesByKey::of(&bound.images),
            symbols: &symbols,
        };
        compiler.add_pattern();
    }
    program.sheets = sheet_list.sheets;
    program
}

/// What the names of one pattern stand for, as indices into the program's emitters and routines.
/// Of two things with one name, the first counts.
struct Symbols<'a> {
    tree: Vec<EmitterNode<'a>>,
    first_emitter: usize,
    first_routine: usize,
    /// The children of each emitter, and under `None` the emitters that are no other's child.
    children: BTreeMap<Option<usize>, Vec<usize>>,
    children_by_name: BTreeMap<(Option<usize>, &'a str), usize>,
    emitters_by_name: BTreeMap<&'a str, usize>,
    routines_by_name: BTreeMap<&'a str, usize>,
}

impl<'a> Symbols<'a> {
    /// Numbers the parts of a pattern that is about to be added to `program`.
    fn of(pattern: &'a Pattern, program: &Program) -> Self {
        let mut symbols = Self {
            tree: pattern.tree(),
            first_emitter: program.emitters.len(),
            first_routine: program.routines.len(),
            children: BTreeMap::new(),
            children_by_name: BTreeMap::new(),
            emitters_by_name: BTreeMap::new(),
            routines_by_name: BTreeMap::new(),
        };
        for (index, node) in (symbols.first_emitter..).zip(&symbols.tree) {
            let parent = node.parent.map(|number| symbols.first_emitter + number);
            symbols.children.entry(parent).or_default().push(index);
            let name = node.emitter.name.as_str();
            if !name.is_empty() {
                symbols.children_by_name.entry((parent, name)).or_insert(index);
                symbols.emitters_by_name.entry(name).or_insert(index);
            }
        }
        for (index, routine) in (symbols.first_routine..).zip(&pattern.routines) {
            symbols.routines_by_name.entry(&routine.name).or_insert(index);
        }
        symbols
    }

    fn children_of(&self, parent: Option<usize>) -> Vec<usize> {
        self.children.get(&parent).cloned().unwrap_or_default()
    }

    /// The emitter that a step of `owner` fires by this name. The owner's own children come first,
    /// so that a copied family keeps to itself.
    fn emitter(&self, name: &str, owner: Option<usize>) -> Option<usize> {
        let own = self.children_by_name.get(&(owner, name));
        own.or_else(|| self.emitters_by_name.get(name)).copied()
    }

    fn routine(&self, name: &str) -> Option<usize> {
        self.routines_by_name.get(name).copied()
    }
}

/// Adds one pattern to a program.
///
/// Where a method takes an `owner`, that is the emitter whose bullets run the steps. The enemy's own
/// steps and routines have none.
struct Compiler<'a> {
    program: &'a mut Program,
    /// The index that each name has in the program's cues.
    cue_indices: &'a mut BTreeMap<String, u32>,
    sheet_list: &'a mut SheetList,
    pattern: &'a Pattern,
    images: ImagesByKey<'a>,
    symbols: &'a Symbols<'a>,
}

impl Compiler<'_> {
    fn add_pattern(mut self) {
        let Self { pattern, symbols, .. } = self;
        let first_address = self.next_address();
        self.program.parameters.extend_from_slice(&pattern.parameters);
        for routine in &pattern.routines {
            let address = self.emit_body(&routine.steps, None);
            self.program.routines.push(address);
        }
        for (number, node) in symbols.tree.iter().enumerate() {
            self.add_emitter(number, node);
        }
        let steps = self.emit_body_if_any(&pattern.steps, None);
        let mut timers = Vec::new();
        if let Some(wander) = &pattern.wander {
            timers.push(self.emit_wander(wander));
        }
        for (number, event) in pattern.events.iter().enumerate() {
            timers.push(self.add_event(number, event));
        }

        let routine_names = pattern.routines.iter().map(|routine| routine.name.clone());
        let with_address = |field: &ForceField| (field.clone(), self.address_run_by(field));
        let compiled = CompiledPattern {
            title: self.title("the enemy"),
            emitters: symbols.first_emitter..self.program.emitters.len(),
            ops: first_address..self.next_address(),
            roots: symbols.children_of(None),
            motion: pattern.motion.clone(),
            steps,
            timers,
            routines: routine_names.zip(symbols.first_routine..).collect(),
            fields: pattern.fields.iter().map(with_address).collect(),
        };
        self.program.patterns.push(compiled);
    }

    /// Emits an endless loop of glides to random points of a box, and returns its address.
    fn emit_wander(&mut self, wander: &Wander) -> usize {
        let address = self.next_address();
        let anywhere = |axis: usize| {
            let half = wander.size[axis] / 2.0;
            Value::Random([wander.centre[axis] - half, wander.centre[axis] + half])
        };
        let frames = constant(wander.frames as f32);
        let glide = Glide { x: anywhere(0), y: anywhere(1), frames, ..Glide::default() };
        self.emit_loop(None, |compiler| {
            compiler.emit(Op::Wait(constant(wander.rest as f32)));
            compiler.emit(Op::Glide(glide));
        });
        self.emit(Op::Return);
        address
    }

    /// Adds an event as a tag on its emitters, a routine, and code that signals the one to the other.
    /// Returns the address of that code.
    fn add_event(&mut self, number: usize, event: &TimedEvent) -> usize {
        let tag = format!("{}{}.{number}", Program::EVENT_TAG_PREFIX, self.program.patterns.len());
        let emitters: BTreeSet<usize> = if event.emitters.is_empty() {
            (self.symbols.first_emitter..self.program.emitters.len()).collect()
        } else {
            event.emitters.iter().filter_map(|name| self.symbols.emitter(name, None)).collect()
        };
        for index in emitters {
            let emitter = &mut self.program.emitters[index];
            emitter.spec.bullet.tags.push(tag.clone());
            emitter.ceasefires.extend(event.ceasefire());
        }
        let routine = self.program.routines.len();
        let body = self.emit_body(&event.steps, None);
        self.program.routines.push(body);

        let address = self.next_address();
        let signal = Op::Signal { tag, routine, own_only: true, is_event: true };
        self.emit(Op::Start(constant(event.at as f32)));
        match event.every {
            Some(frames) => self.emit_loop(None, |compiler| {
                compiler.emit(signal);
                compiler.emit(Op::Wait(constant(frames as f32)));
            }),
            None => self.emit(signal),
        }
        self.emit(Op::Return);
        address
    }

    /// The address of the routine that a force field runs, if it runs one.
    fn address_run_by(&self, force_field: &ForceField) -> Option<usize> {
        let Effect::Run(name) = &force_field.effect else { return None };
        Some(self.program.routines[self.symbols.routine(name)?])
    }

    /// How messages refer to a part of this pattern.
    fn title(&self, part: &str) -> String {
        match self.pattern.name.as_str() {
            "" => part.to_owned(),
            name => format!("{part} of \"{name}\""),
        }
    }

    /// Adds the emitter that has this number in the pattern's tree.
    fn add_emitter(&mut self, number: usize, node: &EmitterNode<'_>) {
        let emitter = node.emitter;
        let index = self.symbols.first_emitter + number;
        let entry = self.emit_timing(emitter, index);
        let steps = self.emit_body_if_any(&emitter.steps, Some(index));
        let cue = emitter.cue.as_ref().map(|name| self.cue_index(name));
        let sprite = emitter.bullet.sprite.as_ref();
        let sheet = sprite.and_then(|sprite| self.sheet_list.add(sprite, &self.images));
        let title = match emitter.name.as_str() {
            "" => self.title(&format!("emitter {}", number + 1)),
            name => self.title(&format!("emitter \"{name}\"")),
        };
        let mut force_field_bits = 0;
        for (bit, force_field) in self.pattern.fields.iter().enumerate() {
            if force_field.acts_on(emitter) {
                force_field_bits |= 1 << bit;
            }
        }
        self.program.has_edge_rules |= emitter.bullet.at_edge != AtEdge::Leave;
        let mut spec = emitter.without_steps_and_children();
        Style::of(&emitter.bullet, self.pattern).write_into(&mut spec.bullet);
        self.program.has_effects |= spec.bullet.effects != Effects::default();
        self.program.emitters.push(CompiledEmitter {
            spec,
            pattern: self.program.patterns.len(),
            title,
            key: emitter.key.unwrap_or(node.place as u32 + 1),
            entry,
            steps,
            children: self.symbols.children_of(Some(index)),
            fields: force_field_bits,
            cue,
            sheet,
            ceasefires: Vec::new(),
        });
    }

    /// The index of a cue, which is added if it is new.
    fn cue_index(&mut self, name: &str) -> u32 {
        if let Some(&index) = self.cue_indices.get(name) {
            return index;
        }
        let index = self.program.cues.len() as u32;
        self.program.cues.push(name.to_owned());
        self.cue_indices.insert(name.to_owned(), index);
        index
    }

    fn next_address(&self) -> usize {
        self.program.ops.len()
    }

    fn emit(&mut self, op: Op) {
        self.program.ops.push(op);
    }

    /// Keeps a place for a forward jump, and returns its address.
    fn emit_placeholder(&mut self) -> usize {
        let address = self.next_address();
        self.emit(Op::Return);
        address
    }

    /// Emits an emitter's timing as an endless loop of volleys or of bursts, and returns its address.
    fn emit_timing(&mut self, emitter: &Emitter, index: usize) -> usize {
        let address = self.next_address();
        let timing = &emitter.timing;
        self.emit(Op::Start(timing.start.clone()));
        self.emit_loop(None, |compiler| {
            if emitter.lock == AimLock::Burst {
                compiler.emit(Op::Unlock);
            }
            if let Some(burst) = &timing.burst {
                compiler.emit_loop(Some(&burst.volleys), |compiler| {
                    compiler.emit_volley(timing, index);
                });
                compiler.emit(Op::Wait(burst.pause.clone()));
            } else {
                compiler.emit_volley(timing, index);
            }
        });
        self.emit(Op::Return);
        address
    }

    fn emit_volley(&mut self, timing: &Timing, emitter_index: usize) {
        if let Some(volleys) = &timing.volleys {
            self.emit(Op::EndAfter(volleys.clone()));
        }
        self.emit(Op::Fire(emitter_index));
        self.emit(Op::Wait(timing.every.clone()));
    }

    /// Emits a loop around what `emit_inside` emits. Without `times` it is endless.
    fn emit_loop(&mut self, times: Option<&Value>, emit_inside: impl FnOnce(&mut Self)) {
        let start = self.emit_placeholder();
        emit_inside(self);
        self.emit(Op::Next(start + 1));
        self.program.ops[start] = Op::Repeat { times: times.cloned(), end: self.next_address() };
    }

    fn emit_if(&mut self, step: &If, owner: Option<usize>) {
        let test = self.emit_placeholder();
        self.emit_steps(&step.steps, owner);
        let mut otherwise = self.next_address();
        if !step.otherwise.is_empty() {
            let skip = self.emit_placeholder();
            otherwise = self.next_address();
            self.emit_steps(&step.otherwise, owner);
            self.program.ops[skip] = Op::Jump(self.next_address());
        }
        self.program.ops[test] =
            Op::JumpUnless { condition: step.condition.clone(), to: otherwise };
    }

    /// Emits steps that end in a return, and returns their address.
    fn emit_body(&mut self, steps: &[Step], owner: Option<usize>) -> usize {
        let address = self.next_address();
        self.emit_steps(steps, owner);
        self.emit(Op::Return);
        address
    }

    fn emit_body_if_any(&mut self, steps: &[Step], owner: Option<usize>) -> Option<usize> {
        if steps.is_empty() { None } else { Some(self.emit_body(steps, owner)) }
    }

    fn emit_steps(&mut self, steps: &[Step], owner: Option<usize>) {
        for step in steps {
            self.emit_step(step, owner);
        }
    }

    /// Emits one step. One that names nothing emits nothing.
    fn emit_step(&mut self, step: &Step, owner: Option<usize>) {
        match step {
            Step::Wait(frames) => self.emit(Op::Wait(frames.clone())),
            Step::WaitNear(distance) => self.emit_wait_until(Arrival::Near(distance.clone())),
            Step::WaitWall => self.emit_wait_until(Arrival::Wall),
            Step::WaitEdge => self.emit_wait_until(Arrival::Edge),
            Step::Speed(change) => self.emit(Op::Speed(change.clone())),
            Step::Accelerate(change) => self.emit(Op::Accelerate(change.clone())),
            Step::Turn(turn) => self.emit(Op::Turn(turn.clone())),
            Step::Drift(drift) => self.emit(Op::Drift(drift.clone())),
            Step::Glide(glide) => self.emit(Op::Glide(glide.clone())),
            Step::Look(look) => {
                let look = match self.pattern.style(&look.style) {
                    Some(style) => style.beneath(look.clone()),
                    None => look.clone(),
                };
                self.program.has_effects |= look.effects.is_some();
                self.emit(Op::Look(look));
            }
            Step::NextFrame => self.emit(Op::NextFrame),
            Step::Vanish => self.emit(Op::Vanish),
            Step::If(step) => self.emit_if(step, owner),
            Step::Repeat(repeat) => {
                let times = repeat.times.as_ref();
                self.emit_loop(times, |compiler| compiler.emit_steps(&repeat.steps, owner));
            }
            Step::Cue(name) => {
                let cue = self.cue_index(name);
                self.emit(Op::Cue(cue));
            }
            Step::Fire(name) => {
                if let Some(emitter) = self.symbols.emitter(name, owner) {
                    self.emit(Op::Fire(emitter));
                }
            }
            Step::Call(call) => {
                if let Some(routine) = self.symbols.routine(&call.routine) {
                    let arguments = call.arguments.clone();
                    self.emit(Op::Call { routine, arguments, alongside: call.alongside });
                }
            }
            Step::Signal(signal) => {
                if let Some(routine) = self.symbols.routine(&signal.routine) {
                    let tag = signal.tag.clone();
                    let own_only = signal.own_only;
                    self.emit(Op::Signal { tag, routine, own_only, is_event: false });
                }
            }
        }
    }

    fn emit_wait_until(&mut self, arrival: Arrival) {
        self.emit(Op::Wait(Value::Constant(1.0)));
        self.emit(Op::Until(arrival));
    }
}
