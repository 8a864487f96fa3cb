//! Turns actions into routines and steps, and fires into emitters. Each can hold the other.

use std::collections::{HashMap, VecDeque};

use roxmltree::NodeId;

use super::changes;
use super::check::CycleFinder;
use super::elements::{
    Element, FRAMES, Fault, NUMBER, SPEED, angle_of, arguments_of, child, children, completed_for,
    formula_of, label_of, name_of, parameters_of, parameters_used_in, required_child, value_of,
};
use super::fire::Fire;
use super::formula::Formula;
use super::labels::Labels;
use super::looks::Looks;
use super::orientation::{Direction, Orientation};
use crate::convert::common::notes::Notes;
use crate::pattern::{Call, Emitter, If, Pattern, Repeat, Routine, Step, Timing, Trigger};
use crate::schema::unused_name;
use crate::value::{MAX_ARGUMENTS, constant};

/// The report names at most this many elements that nothing uses.
const MAX_UNUSED_NAMED: usize = 50;

/// Builds the pattern of one BulletML file.
pub struct Converter<'a> {
    root: Element<'a>,
    labels: &'a Labels<'a>,
    orientation: Orientation,
    pattern: Pattern,
    /// The index of the routine that each element has become.
    routines: HashMap<NodeId, usize>,
    /// The elements whose routines have no steps yet.
    pending: VecDeque<Element<'a>>,
    /// The name of the emitter that each fire has become.
    emitters: HashMap<NodeId, String>,
    looks: Looks,
    notes: Notes,
}

impl<'a> Converter<'a> {
    pub fn new(root: Element<'a>, labels: &'a Labels<'a>, name: String) -> Self {
        let orientation = Orientation::of(root);
        Self {
            root,
            labels,
            orientation,
            pattern: Pattern { name, stage: orientation.arena(), ..Pattern::default() },
            routines: HashMap::new(),
            pending: VecDeque::new(),
            emitters: HashMap::new(),
            looks: Looks::default(),
            notes: Notes::default(),
        }
    }

    /// Returns the pattern and the report.
    pub fn convert(mut self) -> Result<(Pattern, Notes), Fault> {
        self.call_top_actions()?;
        let mut cycles = CycleFinder::new(self.labels);
        while let Some(element) = self.pending.pop_front() {
            cycles.check(element)?;
            let steps = match name_of(element) {
                "bullet" => self.bullet_steps(element)?,
                "changeDirection" | "accel" => {
                    let term = Formula::argument(parameters_used_in(element) + 1);
                    vec![changes::step_of(element, &term, self.orientation)?]
                }
                _ => self.steps_of([element])?,
            };
            let index = self.routines[&element.id()];
            self.pattern.routines[index].steps = steps;
        }
        self.report_unused();
        self.notes.guessed("the bullets' looks and the stage, which BulletML does not describe");
        Ok((self.pattern, self.notes))
    }

    /// Makes the pattern's own steps, which start all the `top` actions together.
    fn call_top_actions(&mut self) -> Result<(), Fault> {
        let is_action = |element: &Element<'_>| name_of(*element) == "action";
        let actions = self.root.descendants().filter(is_action);
        let tops: Vec<Element<'a>> =
            actions.filter(|&action| label_of(action).starts_with("top")).collect();
        if tops.is_empty() {
            self.notes
                .warn("no <action> has a label that starts with \"top\", so nothing is fired");
            // Every action is kept, for the designer to call.
            for action in children(self.root).filter(is_action) {
                self.add_routine(action)?;
            }
        }
        let alongside = tops.len() > 1;
        for top in tops {
            let routine = self.add_routine(top)?;
            let arguments = arguments_of(top, &completed_for(top, Vec::new()))?;
            self.pattern.steps.push(Step::Call(Call { routine, arguments, alongside }));
        }
        Ok(())
    }

    fn report_unused(&mut self) {
        let is_used = |id: NodeId| {
            self.routines.contains_key(&id) || self.emitters.contains_key(&id) || self.looks.has(id)
        };
        let unused: Vec<_> = children(self.root).filter(|element| !is_used(element.id())).collect();
        if unused.is_empty() {
            return;
        }
        let mut names = Vec::new();
        for &element in unused.iter().take(MAX_UNUSED_NAMED) {
            names.push(format!("<{}> {:?}", name_of(element), label_of(element)));
        }
        if unused.len() > MAX_UNUSED_NAMED {
            names.push(format!("and {} more", unused.len() - MAX_UNUSED_NAMED));
        }
        self.notes.left_out(format!("{}, which nothing uses", names.join(", ")));
    }

    /// Gives an element a routine unless it has one, and returns the routine's name. Its steps are
    /// written later, so that it can refer to itself.
    fn add_routine(&mut self, element: Element<'a>) -> Result<String, Fault> {
        let routines = &mut self.pattern.routines;
        if let Some(&index) = self.routines.get(&element.id()) {
            return Ok(routines[index].name.clone());
        }
        let index = routines.len();
        if index == Pattern::MAX_ROUTINES as usize {
            return Err(Fault::at(element, format!("a pattern may have at most {index} routines")));
        }
        let label = label_of(element);
        let wanted = if label.is_empty() { name_of(element) } else { label };
        let name = unused_name(wanted, routines.iter().map(|routine| routine.name.as_str()));
        routines.push(Routine { name: name.clone(), ..Routine::default() });
        self.routines.insert(element.id(), index);
        self.pending.push_back(element);
        Ok(name)
    }

    fn steps_of(
        &mut self,
        elements: impl IntoIterator<Item = Element<'a>>,
    ) -> Result<Vec<Step>, Fault> {
        let mut steps = Vec::new();
        for element in elements {
            match name_of(element) {
                "action" => steps.extend(self.steps_of(children(element))?),
                "repeat" => steps.extend(self.repeat_steps(element)?),
                _ => steps.push(self.step_of(element)?),
            }
        }
        Ok(steps)
    }

    /// Converts what a bullet does. As in libbulletml, its actions run one after another and then its
    /// references, and going from one to the next takes a frame.
    fn bullet_steps(&mut self, bullet: Element<'a>) -> Result<Vec<Step>, Fault> {
        let called = |name| children(bullet).filter(move |&element| name_of(element) == name);
        let mut steps = Vec::new();
        for (index, action) in called("action").chain(called("actionRef")).enumerate() {
            if index > 0 {
                steps.push(Step::NextFrame);
            }
            // An empty action takes its frame too.
            if name_of(action) == "action" && children(action).next().is_none() {
                steps.push(Step::Wait(constant(0.0)));
            }
            steps.extend(self.steps_of([action])?);
        }
        Ok(steps)
    }

    /// Converts an element of an action that becomes exactly one step.
    fn step_of(&mut self, element: Element<'a>) -> Result<Step, Fault> {
        match name_of(element) {
            "wait" => {
                let frames = formula_of(element)?.truncated();
                Ok(Step::Wait(value_of(element, &frames, FRAMES)?))
            }
            "vanish" => Ok(Step::Vanish),
            "fire" => Ok(Step::Fire(self.add_emitter(element)?)),
            "fireRef" | "actionRef" => {
                let target = self.labels.follow(element)?;
                let arguments = arguments_of(element, &parameters_of(element, target)?)?;
                // Only a call can pass parameters, so only a fire that has some needs a routine.
                if name_of(target) == "fire" && arguments.is_empty() {
                    return Ok(Step::Fire(self.add_emitter(target)?));
                }
                Ok(Step::Call(Call {
                    routine: self.add_routine(target)?,
                    arguments,
                    alongside: false,
                }))
            }
            "if" => self.if_step(element),
            _ => self.change_step(element),
        }
    }

    /// Converts a change. A random term that it needs twice is drawn once, as the argument of a routine.
    fn change_step(&mut self, change: Element<'a>) -> Result<Step, Fault> {
        let term = changes::term_of(change)?;
        let passed = parameters_used_in(change);
        if !term.is_random() || !changes::uses_term_twice(change) || passed == MAX_ARGUMENTS {
            return changes::step_of(change, &term, self.orientation);
        }
        let formulas: Vec<Formula> = (1..=passed).map(Formula::argument).chain([term]).collect();
        let arguments = arguments_of(change, &formulas)?;
        Ok(Step::Call(Call { routine: self.add_routine(change)?, arguments, alongside: false }))
    }

    /// Converts a `<repeat>`. libbulletml runs it at least once, from its first action to its end.
    fn repeat_steps(&mut self, repeat: Element<'a>) -> Result<Vec<Step>, Fault> {
        let times = formula_of(required_child(repeat, "times")?)?.truncated().at_least_one();
        let Some(first_action) = child(repeat, "action").or(child(repeat, "actionRef")) else {
            return Err(Fault::at(repeat, "<repeat> needs an <action>"));
        };
        let contents = || children(repeat).filter(|&element| name_of(element) != "times");
        if contents().next() != Some(first_action) {
            self.notes.left_out("what stands before the <action> of a <repeat>, which never runs");
        }
        let steps = self.steps_of(contents().skip_while(|&element| element != first_action))?;
        if times == Formula::Number(1.0) {
            return Ok(steps);
        }
        let times = Some(value_of(repeat, &times, FRAMES)?);
        Ok(vec![Step::Repeat(Repeat { times, steps })])
    }

    fn if_step(&mut self, element: Element<'a>) -> Result<Step, Fault> {
        let branch = |name| child(element, name).into_iter().flat_map(children);
        let condition = formula_of(required_child(element, "cond")?)?;
        Ok(Step::If(If {
            condition: value_of(element, &condition, NUMBER)?,
            steps: self.steps_of(branch("then"))?,
            otherwise: self.steps_of(branch("else"))?,
        }))
    }

    /// Gives a `<fire>` an emitter unless it has one, and returns the emitter's name.
    fn add_emitter(&mut self, element: Element<'a>) -> Result<String, Fault> {
        if let Some(name) = self.emitters.get(&element.id()) {
            return Ok(name.clone());
        }
        let fire = Fire::of(element, self.labels)?;
        let emitters = &mut self.pattern.emitters;
        let index = emitters.len();
        if index == Pattern::MAX_EMITTERS as usize {
            return Err(Fault::at(element, format!("a pattern may have at most {index} emitters")));
        }
        let name = unused_name(fire.name(), emitters.iter().map(|emitter| emitter.name.as_str()));
        // It is listed before its steps are written, as those may fire it again.
        emitters.push(Emitter { name: name.clone(), ..Emitter::default() });
        self.emitters.insert(element.id(), name.clone());
        self.pattern.emitters[index] = Emitter { name: name.clone(), ..self.emitter_of(fire)? };
        Ok(name)
    }

    fn emitter_of(&mut self, fire: Fire<'a>) -> Result<Emitter, Fault> {
        let parameters = match fire.reference {
            Some(reference) => parameters_of(reference, fire.bullet)?,
            None => Vec::new(),
        };
        let mut arguments = parameters.clone();
        let direction = fire.setting("direction", &mut arguments)?;
        let speed = fire.setting("speed", &mut arguments)?;
        let caller = fire.reference.unwrap_or(fire.bullet);
        if arguments.len() > MAX_ARGUMENTS {
            return Err(Fault::at(caller, "this reference has too many parameters"));
        }
        let Direction { aim, offset_deg } =
            direction.into_direction(fire.element, self.orientation)?;

        let has_actions = children(fire.bullet).any(|inner| name_of(inner).starts_with("action"));
        let steps = if has_actions && fire.reference.is_some() {
            // Other fires may share the bullet, so its actions become a routine.
            let forwarded: Vec<Formula> = (1..=parameters.len()).map(Formula::argument).collect();
            let arguments = arguments_of(caller, &forwarded)?;
            let routine = self.add_routine(fire.bullet)?;
            vec![Step::Call(Call { routine, arguments, alongside: false })]
        } else {
            self.bullet_steps(fire.bullet)?
        };
        Ok(Emitter {
            timing: Timing { trigger: Trigger::Step, ..Timing::default() },
            aim,
            offset: angle_of(fire.element, &offset_deg)?,
            speed: value_of(fire.element, &speed.into_speed(), SPEED)?,
            bullet: Box::new(self.looks.look_of(fire.element, fire.bullet)),
            steps,
            arguments: arguments_of(caller, &arguments)?,
            ..Emitter::default()
        })
    }
}
