//! The elements of an action, as steps.

use roxmltree::Node;

use super::formula::Formula;
use super::{Converter, Fault, child, elements, formula_of, name_of, required, type_of};
use crate::pattern::{Accelerate, Aim, Call, ChangeSpeed, Drift, If, Repeat, Step, Turn};
use crate::schema::Field;
use crate::value::{MAX_ARGUMENTS, Value};

const FRAMES: Field = Field::new("").frames(0);
pub const ANGLE: Field = Field::new("").angle();
pub const SPEED: Field = Field::new("").speed().signed();
pub const NUMBER: Field = Field::new("").number("", -1e6, 1e6, 0.0);
const TURN: Field = Field::new("").number("", -1e8, 1e8, 0.0);

pub fn value<'a>(node: Node<'a, 'a>, formula: &Formula, field: Field) -> Result<Value, Fault<'a>> {
    formula.value(field).map_err(|cause| (node, cause))
}

pub fn parameters_of<'a>(reference: Node<'a, 'a>) -> Result<Vec<Formula>, Fault<'a>> {
    match elements(reference).nth(MAX_ARGUMENTS) {
        Some(extra) => {
            Err((extra, format!("a reference may have at most {MAX_ARGUMENTS} parameters")))
        }
        None => elements(reference).map(formula_of).collect(),
    }
}

pub fn variable(name: &str) -> Formula {
    Formula::Text(name.to_owned())
}

impl<'a> Converter<'a, '_> {
    pub(super) fn steps(
        &mut self,
        nodes: impl IntoIterator<Item = Node<'a, 'a>>,
    ) -> Result<Vec<Step>, Fault<'a>> {
        let mut steps = Vec::new();
        nodes.into_iter().try_for_each(|node| self.add_step(node, &mut steps))?;
        Ok(steps)
    }

    /// Its actions run one after another, and then its references.
    pub(super) fn bullet_steps(&mut self, bullet: Node<'a, 'a>) -> Result<Vec<Step>, Fault<'a>> {
        let of_kind =
            |kind: &'static str| elements(bullet).filter(move |&node| name_of(node) == kind);
        let mut steps = Vec::new();
        for (index, action) in of_kind("action").chain(of_kind("actionRef")).enumerate() {
            if index > 0 {
                steps.push(Step::NextFrame);
            }
            self.add_step(action, &mut steps)?;
        }
        Ok(steps)
    }

    fn add_step(&mut self, node: Node<'a, 'a>, steps: &mut Vec<Step>) -> Result<(), Fault<'a>> {
        steps.push(match name_of(node) {
            "action" => return elements(node).try_for_each(|inner| self.add_step(inner, steps)),
            "wait" => Step::Wait(value(node, &formula_of(node)?.truncated(), FRAMES)?),
            "vanish" => Step::Vanish,
            "fire" => Step::Fire(self.emitter_of(node)?),
            "fireRef" if elements(node).next().is_none() => {
                Step::Fire(self.emitter_of(self.labels.follow(node)?)?)
            }
            "fireRef" | "actionRef" => {
                let arguments = parameters_of(node)?
                    .iter()
                    .map(|parameter| value(node, parameter, NUMBER))
                    .collect::<Result<_, _>>()?;
                Step::Call(Call {
                    routine: self.routine_of(self.labels.follow(node)?)?,
                    arguments,
                    alongside: false,
                })
            }
            "repeat" => {
                let times = formula_of(required(node, "times")?)?.truncated().at_least_one();
                let first = child(node, "action")
                    .or(child(node, "actionRef"))
                    .ok_or((node, "<repeat> needs an <action>".to_owned()))?;
                if elements(node)
                    .take_while(|&inner| inner != first)
                    .any(|inner| name_of(inner) != "times")
                {
                    self.notes.left_out(
                        "what stands before the <action> of a <repeat>, which never runs",
                    );
                }
                let body = self.steps(
                    elements(node)
                        .skip_while(|&inner| inner != first)
                        .filter(|&inner| name_of(inner) != "times"),
                )?;
                if times == Formula::Number(1.0) {
                    steps.extend(body);
                    return Ok(());
                }
                Step::Repeat(Repeat { times: Some(value(node, &times, FRAMES)?), steps: body })
            }
            "if" => {
                let [steps, otherwise] = ["then", "else"]
                    .map(|part| self.steps(child(node, part).into_iter().flat_map(elements)));
                Step::If(If {
                    condition: value(node, &formula_of(required(node, "cond")?)?, NUMBER)?,
                    steps: steps?,
                    otherwise: otherwise?,
                })
            }
            _ => self.change(node)?,
        });
        Ok(())
    }

    /// What is added to an absolute direction. BulletML's 0 is up, or in a horizontal file left.
    pub(super) fn zero_deg(&self) -> f32 {
        if self.is_horizontal { -180.0 } else { -90.0 }
    }

    /// A fixed aim and an offset. A formula stays as it was written, in the offset.
    pub(super) fn absolute(
        &self,
        node: Node<'a, 'a>,
        direction: Formula,
    ) -> Result<(Aim, Formula), Fault<'a>> {
        let zero = Formula::Number(self.zero_deg());
        let (angle, offset) = if let Formula::Number(_) = direction {
            (direction.plus(&zero), Formula::Number(0.0))
        } else {
            (zero, direction)
        };
        Ok((Aim::Fixed(value(node, &angle, ANGLE)?), offset))
    }

    fn change(&self, node: Node<'a, 'a>) -> Result<Step, Fault<'a>> {
        let term = formula_of(required(node, "term")?)?.truncated();
        let frames = value(node, &term, FRAMES)?;
        let waits = false;
        let lags = true;
        let part = |name: &str| {
            required(node, name).and_then(|part| Ok((type_of(part)?, formula_of(part)?)))
        };
        Ok(match name_of(node) {
            "changeSpeed" => match part("speed")? {
                ("sequence", by) => Step::Accelerate(Accelerate {
                    by: value(node, &by, Field::new("").acceleration())?,
                    frames,
                    waits,
                    lags,
                }),
                ("relative", by) => Step::Speed(ChangeSpeed {
                    to: value(node, &variable("speed").plus(&by), SPEED)?,
                    frames,
                    waits,
                    lags,
                }),
                (_, to) => {
                    Step::Speed(ChangeSpeed { to: value(node, &to, SPEED)?, frames, waits, lags })
                }
            },
            "changeDirection" => {
                let (aim, offset) = match part("direction")? {
                    ("sequence", by) => (Aim::Heading, by.times(&term)),
                    // Unlike a turn along the heading, this takes the shorter way, and later shots remember it.
                    ("relative", by) => (Aim::Fixed(value(node, &variable("heading"), ANGLE)?), by),
                    ("absolute", to) => self.absolute(node, to)?,
                    (_, by) => (Aim::Player, by),
                };
                Step::Turn(Turn { aim, offset: value(node, &offset, TURN)?, frames, waits, lags })
            }
            _ => {
                let axis = |name: &str, sign: f32, own: &str| {
                    child(node, name)
                        .map(|_| {
                            let (kind, amount) = part(name)?;
                            let amount = amount.times(&Formula::Number(sign));
                            let to = match kind {
                                "sequence" => variable(own).plus(&amount.times(&term)),
                                "relative" => variable(own).plus(&amount),
                                _ => amount,
                            };
                            value(node, &to, SPEED)
                        })
                        .transpose()
                };
                let (x, y) = if self.is_horizontal {
                    (axis("vertical", 1.0, "drift_x")?, axis("horizontal", -1.0, "drift_y")?)
                } else {
                    (axis("horizontal", 1.0, "drift_x")?, axis("vertical", 1.0, "drift_y")?)
                };
                Step::Drift(Drift { x, y, frames, waits, lags })
            }
        })
    }
}
