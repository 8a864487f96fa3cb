//! Compiles emitters, steps and routines to one kind of program.

use std::collections::BTreeMap;

use crate::document::bind_expressions;
use crate::pattern::{
    AimLock, Arrival, AtEdge, Branch, CompiledEmitter, CompiledPattern, Effect, Emitter,
    ForceField, Op, Pattern, Program, Step,
};
use crate::value::Value;

/// Compiles all the patterns of a level into one program, in order.
pub fn compile<'a>(patterns: impl IntoIterator<Item = &'a Pattern>) -> Program {
    let mut program = Program::default();
    for pattern in patterns {
        let mut bound = pattern.clone();
        bind_expressions(&mut bound, Some(program.parameters.len()));
        let first_emitter = program.emitters.len();
        let first_routine = program.routines.len();
        let tree = bound.tree();
        let mut by_name = BTreeMap::new();
        for (number, branch) in tree.iter().enumerate() {
            for is_root in [false, branch.parent.is_none()] {
                by_name
                    .entry((branch.emitter.name.as_str(), is_root))
                    .or_insert(first_emitter + number);
            }
        }
        let compiler = Compiler {
            program: &mut program,
            pattern: &bound,
            tree,
            by_name,
            first_emitter,
            first_routine,
        };
        let compiled = compiler.pattern();
        program.patterns.push(compiled);
    }
    program
}

struct Compiler<'a> {
    program: &'a mut Program,
    pattern: &'a Pattern,
    tree: Vec<Branch<'a>>,
    first_emitter: usize,
    first_routine: usize,
    /// The first emitter of each name: of all, and with `true` of the roots.
    by_name: BTreeMap<(&'a str, bool), usize>,
}

impl Compiler<'_> {
    fn pattern(mut self) -> CompiledPattern {
        let pattern = self.pattern;
        self.program.parameters.extend_from_slice(&pattern.parameters);
        for routine in &pattern.routines {
            let address = self.body(&routine.steps, None);
            self.program.routines.push(address);
        }
        (0..self.tree.len()).for_each(|number| self.emitter(number));
        CompiledPattern {
            title: self.titled("the enemy".to_owned()),
            emitters: self.first_emitter..self.program.emitters.len(),
            roots: self.children_of(None).collect(),
            motion: pattern.motion.clone(),
            steps: (!pattern.steps.is_empty()).then(|| self.body(&pattern.steps, None)),
            routines: pattern
                .routines
                .iter()
                .map(|routine| routine.name.clone())
                .zip(self.first_routine..)
                .collect(),
            fields: pattern
                .fields
                .iter()
                .map(|field| (field.clone(), self.routine_of(field)))
                .collect(),
        }
    }

    fn routine_of(&self, field: &ForceField) -> Option<usize> {
        let Effect::Run(name) = &field.effect else { return None };
        Some(self.program.routines[self.routine_named(name)?])
    }

    /// As an index into the program's routines.
    fn routine_named(&self, name: &str) -> Option<usize> {
        Some(
            self.first_routine
                + self.pattern.routines.iter().position(|routine| routine.name == name)?,
        )
    }

    fn wait_until(&mut self, arrival: Arrival) -> Op {
        self.program.ops.push(Op::Wait(Value::Constant(1.0)));
        Op::Until(arrival)
    }

    fn titled(&self, part: String) -> String {
        if self.pattern.name.is_empty() {
            part
        } else {
            format!("{part} of \"{}\"", self.pattern.name)
        }
    }

    /// As indices into the program's emitters.
    fn children_of(&self, parent: Option<usize>) -> impl Iterator<Item = usize> {
        let siblings =
            parent.map_or(&self.pattern.emitters, |parent| &self.tree[parent].emitter.children);
        siblings
            .iter()
            .scan(self.first_emitter + parent.map_or(0, |parent| parent + 1), |next, emitter| {
                Some(std::mem::replace(next, *next + emitter.family_size()))
            })
    }

    fn emitter(&mut self, number: usize) {
        let Branch { emitter, place, .. } = self.tree[number];
        let compiled = CompiledEmitter {
            spec: Emitter { steps: Vec::new(), children: Vec::new(), ..emitter.clone() },
            pattern: self.program.patterns.len(),
            title: self.titled(if emitter.name.is_empty() {
                format!("emitter {}", number + 1)
            } else {
                format!("emitter \"{}\"", emitter.name)
            }),
            key: emitter.key.unwrap_or(place as u32 + 1),
            entry: self.timing(emitter, self.first_emitter + number),
            steps: (!emitter.steps.is_empty()).then(|| self.body(&emitter.steps, Some(number))),
            children: self.children_of(Some(number)).collect(),
            fields: self
                .pattern
                .fields
                .iter()
                .enumerate()
                .map(|(bit, field)| u32::from(field.acts_on(emitter)) << bit)
                .sum(),
            cue: emitter.cue.as_ref().map(|name| self.program.cue_named(name)),
            sheet: self.program.sheet_of(emitter.bullet.sprite.as_ref(), &self.pattern.images),
        };
        self.program.has_edge_rules |= !matches!(emitter.bullet.at_edge, AtEdge::Leave);
        self.program.emitters.push(compiled);
    }

    fn timing(&mut self, emitter: &Emitter, index: usize) -> usize {
        let entry = self.program.ops.len();
        let timing = &emitter.timing;
        let volley = |compiler: &mut Self| {
            compiler.program.ops.extend(timing.volleys.clone().map(Op::EndAfter));
            compiler.program.ops.extend([Op::Fire(index), Op::Wait(timing.every.clone())]);
        };
        self.program.ops.push(Op::Start(timing.start.clone()));
        self.repeat(None, |compiler| {
            compiler.program.ops.extend((emitter.lock == AimLock::Burst).then_some(Op::Unlock));
            match &timing.burst {
                Some(burst) => {
                    compiler.repeat(Some(&burst.volleys), volley);
                    compiler.program.ops.push(Op::Wait(burst.pause.clone()));
                }
                None => volley(compiler),
            }
        });
        self.program.ops.push(Op::Return);
        entry
    }

    fn repeat(&mut self, times: Option<&Value>, body: impl FnOnce(&mut Self)) {
        let start = self.program.ops.len();
        self.program.ops.push(Op::Return);
        body(self);
        self.program.ops.push(Op::Next(start + 1));
        self.program.ops[start] = Op::Repeat { times: times.cloned(), end: self.program.ops.len() };
    }

    /// Returns its address. `owner` is the emitter whose bullets run it.
    fn body(&mut self, steps: &[Step], owner: Option<usize>) -> usize {
        let address = self.program.ops.len();
        self.steps(steps, owner);
        self.program.ops.push(Op::Return);
        address
    }

    fn steps(&mut self, steps: &[Step], owner: Option<usize>) {
        for step in steps {
            let op = self.step(step, owner);
            self.program.ops.extend(op);
        }
    }

    /// `None` for a step that has written its own code, or that names nothing.
    fn step(&mut self, step: &Step, owner: Option<usize>) -> Option<Op> {
        Some(match step {
            Step::Wait(frames) => Op::Wait(frames.clone()),
            Step::WaitNear(distance) => self.wait_until(Arrival::Near(distance.clone())),
            Step::WaitWall => self.wait_until(Arrival::Wall),
            Step::WaitEdge => self.wait_until(Arrival::Edge),
            Step::Cue(name) => Op::Cue(self.program.cue_named(name)),
            Step::Speed(change) => Op::Speed(change.clone()),
            Step::Turn(turn) => Op::Turn(turn.clone()),
            Step::Drift(drift) => Op::Drift(drift.clone()),
            Step::Glide(glide) => Op::Glide(glide.clone()),
            Step::Look(look) => Op::Look(look.clone()),
            Step::Vanish => Op::Vanish,
            Step::NextFrame => Op::NextFrame,
            Step::Accelerate(change) => Op::Accelerate(change.clone()),
            Step::Call(call) => Op::Call {
                routine: self.routine_named(&call.routine)?,
                arguments: call.arguments.clone(),
                alongside: call.alongside,
            },
            Step::Signal(signal) => Op::Signal {
                tag: signal.tag.clone(),
                routine: self.routine_named(&signal.routine)?,
            },
            Step::Fire(name) => {
                // Its own children come first, so that a copied family keeps to itself.
                let is_named =
                    |index: &usize| self.tree[index - self.first_emitter].emitter.name == *name;
                let own = owner.and_then(|_| self.children_of(owner).find(is_named));
                let root_or_first = || {
                    self.by_name
                        .get(&(name.as_str(), owner.is_none()))
                        .or(self.by_name.get(&(name.as_str(), false)))
                        .copied()
                };
                Op::Fire(own.or_else(root_or_first).filter(|_| !name.is_empty())?)
            }
            Step::Repeat(repeat) => {
                self.repeat(repeat.times.as_ref(), |compiler| compiler.steps(&repeat.steps, owner));
                return None;
            }
            Step::If(branch) => {
                let start = self.program.ops.len();
                self.program.ops.push(Op::Return);
                self.steps(&branch.steps, owner);
                let skip = self.program.ops.len();
                self.program.ops.extend((!branch.otherwise.is_empty()).then_some(Op::Return));
                self.program.ops[start] = Op::JumpUnless {
                    condition: branch.condition.clone(),
                    to: self.program.ops.len(),
                };
                if !branch.otherwise.is_empty() {
                    self.steps(&branch.otherwise, owner);
                    self.program.ops[skip] = Op::Jump(self.program.ops.len());
                }
                return None;
            }
        })
    }
}
