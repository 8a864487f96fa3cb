//! A `<fire>` and its bullet, as an emitter.

use roxmltree::Node;

use super::formula::Formula;
use super::steps::{ANGLE, NUMBER, SPEED, parameters_of, value, variable};
use super::{Converter, Fault, child, elements, formula_of, name_of, text_of, type_of};
use crate::pattern::{Aim, Bullet, Call, Emitter, Pattern, Shape, Step, Timing, Trigger};
use crate::schema::unused_name;
use crate::value::{Colour, MAX_ARGUMENTS, constant};

const COLOURS: [(Colour, &str); 8] = [
    (Colour::RED, "red"),
    (Colour::CYAN, "cyan"),
    (Colour::YELLOW, "yellow"),
    (Colour::VIOLET, "purple"),
    (Colour::GREEN, "green"),
    (Colour::ORANGE, "orange"),
    (Colour::BLUE, "blue"),
    (Colour::PINK, "pink"),
];

/// A `<direction>` or a `<speed>`, by its type.
type Given<'a> = Option<(&'a str, Formula)>;

fn given<'a>(holder: Node<'a, 'a>, name: &str) -> Result<Given<'a>, Fault<'a>> {
    child(holder, name).map(|node| Ok((type_of(node)?, formula_of(node)?))).transpose()
}

/// The bullet's own wins, but one of its own in sequence goes on from the fire's. Returns the
/// first, and what is added to it.
fn combined<'a>(of_fire: Given<'a>, of_bullet: Given<'a>) -> (Given<'a>, Formula) {
    match (of_fire, of_bullet) {
        (first @ Some(_), Some(("sequence", step))) => (first, step),
        (of_fire, of_bullet) => (of_bullet.or(of_fire), Formula::Number(0.0)),
    }
}

impl<'a> Converter<'a, '_> {
    /// Returns its name.
    pub(super) fn emitter_of(&mut self, fire: Node<'a, 'a>) -> Result<String, Fault<'a>> {
        if let Some(name) = self.emitters.get(&fire.id()) {
            return Ok(name.clone());
        }
        let holder = child(fire, "bullet")
            .or(child(fire, "bulletRef"))
            .ok_or((fire, "<fire> needs a <bullet> or a <bulletRef>".to_owned()))?;
        let bullet = self.labels.follow(holder)?;
        let index = self.pattern.emitters.len();
        if index == Pattern::MAX_EMITTERS as usize {
            return Err((fire, format!("a pattern may have at most {index} emitters")));
        }
        let label = [fire, bullet]
            .into_iter()
            .find_map(|node| node.attribute("label"))
            .filter(|label| !label.is_empty());
        let name = unused_name(
            label.unwrap_or("shot"),
            self.pattern.emitters.iter().map(|emitter| emitter.name.as_str()),
        );
        // It is listed before its steps are written, as those may fire it again.
        self.emitters.insert(fire.id(), name.clone());
        self.pattern.emitters.push(Emitter { name: name.clone(), ..Emitter::default() });
        self.pattern.emitters[index] =
            Emitter { name: name.clone(), ..self.emitter(fire, holder, bullet)? };
        Ok(name)
    }

    fn emitter(
        &mut self,
        fire: Node<'a, 'a>,
        holder: Node<'a, 'a>,
        bullet: Node<'a, 'a>,
    ) -> Result<Emitter, Fault<'a>> {
        let mut arguments = if holder == bullet { Vec::new() } else { parameters_of(holder)? };
        let passed = arguments.len();
        // The emitter's fields see the bullet's parameters, so the fire's own formulas are handed on after them.
        let mut of_fire = |name: &str| {
            Ok(given(fire, name)?.map(|(kind, formula)| match formula.last_argument() {
                1.. if passed > 0 => {
                    arguments.push(formula);
                    (kind, Formula::argument(arguments.len()))
                }
                _ => (kind, formula),
            }))
        };
        let (direction, turn) = combined(of_fire("direction")?, given(bullet, "direction")?);
        let (speed, speed_step) = combined(of_fire("speed")?, given(bullet, "speed")?);
        if arguments.len() > MAX_ARGUMENTS {
            return Err((holder, "this reference has too many parameters".to_owned()));
        }
        let (aim, offset) = match direction.unwrap_or(("aim", Formula::Number(0.0))) {
            ("absolute", to) => self.absolute(fire, to)?,
            ("relative", by) => (Aim::Heading, by),
            ("sequence", by) => (Aim::Sequence(value(fire, &by, ANGLE)?), Formula::Number(0.0)),
            (_, by) => (Aim::Player, by),
        };
        let speed = match speed.unwrap_or(("", Formula::Number(1.0))) {
            ("relative", by) => variable("speed").plus(&by),
            ("sequence", by) => variable(&format!("next_speed({by})")),
            (_, to) => to,
        };
        let steps = match elements(bullet).any(|node| name_of(node).starts_with("action")) {
            true if holder != bullet => {
                let arguments = (1..=passed)
                    .map(|number| value(holder, &Formula::argument(number), NUMBER))
                    .collect::<Result<_, _>>()?;
                vec![Step::Call(Call {
                    routine: self.routine_of(bullet)?,
                    arguments,
                    alongside: false,
                })]
            }
            _ => self.bullet_steps(bullet)?,
        };
        Ok(Emitter {
            timing: Timing { trigger: Trigger::Step, ..Timing::default() },
            aim,
            offset: value(fire, &offset.plus(&turn), ANGLE)?,
            speed: value(fire, &speed.plus(&speed_step), SPEED)?,
            bullet: self.look_of(fire, bullet),
            steps,
            arguments: arguments
                .iter()
                .map(|argument| value(holder, argument, NUMBER))
                .collect::<Result<_, _>>()?,
            ..Emitter::default()
        })
    }

    /// Each bullet gets a colour of its own, and a shape by what it does.
    fn look_of(&mut self, fire: Node<'a, 'a>, bullet: Node<'a, 'a>) -> Bullet {
        if !self.looks.contains(&bullet.id()) {
            self.looks.push(bullet.id());
        }
        let number = self.looks.iter().position(|&id| id == bullet.id()).unwrap_or(0);
        let appearance = [fire, bullet]
            .into_iter()
            .find_map(|node| child(node, "appearance"))
            .map(|node| text_of(node).trim().to_owned());
        let (colour, _) = COLOURS
            .into_iter()
            .find(|(_, name)| appearance.as_deref() == Some(name))
            .unwrap_or(COLOURS[number % COLOURS.len()]);
        let has = |names: &[&str]| bullet.descendants().any(|node| names.contains(&name_of(node)));
        let shape = if has(&["fire", "fireRef"]) {
            Shape::Ring
        } else if has(&["action", "actionRef"]) {
            Shape::Rice
        } else {
            Shape::Orb
        };
        Bullet {
            shape,
            colour,
            size: constant(4.5),
            radius: constant(3.0),
            tags: appearance.into_iter().collect(),
            ..Bullet::default()
        }
    }
}
