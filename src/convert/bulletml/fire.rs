//! The direction and the speed of a shot, which a `<fire>` and its `<bullet>` may both give.

use super::elements::{Basis, Element, Fault, Quantity, angle_of, child};
use super::formula::Formula;
use super::labels::Labels;
use super::orientation::{Direction, Orientation};
use crate::pattern::Aim;

/// A `<fire>` and the bullet that it fires.
#[derive(Clone, Copy)]
pub struct Fire<'a> {
    pub element: Element<'a>,
    /// The `<bulletRef>`, unless the bullet stands in the fire itself.
    pub reference: Option<Element<'a>>,
    pub bullet: Element<'a>,
}

impl<'a> Fire<'a> {
    pub fn of(element: Element<'a>, labels: &Labels<'a>) -> Result<Self, Fault> {
        if let Some(bullet) = child(element, "bullet") {
            return Ok(Self { element, reference: None, bullet });
        }
        let Some(reference) = child(element, "bulletRef") else {
            return Err(Fault::at(element, "<fire> needs a <bullet> or a <bulletRef>"));
        };
        Ok(Self { element, reference: Some(reference), bullet: labels.follow(reference)? })
    }

    /// Suggests a name for its emitter.
    pub fn name(self) -> &'a str {
        match self.element.attribute("label").or(self.bullet.attribute("label")) {
            None | Some("") => "shot",
            Some(label) => label,
        }
    }

    /// Reads the `direction` or the `speed`. The bullet's own wins, unless it is in sequence: then it
    /// goes on from the fire's.
    ///
    /// An emitter's fields see its `arguments`, which are the bullet's parameters. A formula of the
    /// fire's may use other parameters, so such a one is passed as a further argument.
    pub fn setting(self, name: &str, arguments: &mut Vec<Formula>) -> Result<Setting, Fault> {
        let has_parameters = !arguments.is_empty();
        let mut of_fire = Quantity::of_child(self.element, name)?;
        if let Some(Quantity { amount, .. }) = &mut of_fire
            && has_parameters
            && amount.uses_arguments()
        {
            arguments.push(amount.clone());
            *amount = Formula::argument(arguments.len());
        }
        Ok(match Quantity::of_child(self.bullet, name)? {
            Some(Quantity { basis: Basis::Sequence, amount }) if of_fire.is_some() => {
                Setting { base: of_fire, added: amount }
            }
            of_bullet => Setting { base: of_bullet.or(of_fire), added: Formula::ZERO },
        })
    }
}

/// The direction or the speed of a shot.
pub struct Setting {
    /// It is `None` if neither the fire nor the bullet gives one.
    base: Option<Quantity>,
    added: Formula,
}

impl Setting {
    /// Converts a direction. The default is at the player.
    pub fn into_direction(
        self,
        fire: Element<'_>,
        orientation: Orientation,
    ) -> Result<Direction, Fault> {
        let Quantity { basis, amount } =
            self.base.unwrap_or(Quantity { basis: Basis::Aim, amount: Formula::ZERO });
        let Direction { aim, offset_deg } = match basis {
            Basis::Aim => Direction { aim: Aim::Player, offset_deg: amount },
            Basis::Absolute => orientation.absolute(fire, amount)?,
            Basis::Relative => Direction { aim: Aim::Heading, offset_deg: amount },
            Basis::Sequence => {
                let aim = Aim::Sequence(angle_of(fire, &amount)?);
                Direction { aim, offset_deg: Formula::ZERO }
            }
        };
        Ok(Direction { aim, offset_deg: offset_deg.plus(&self.added) })
    }

    /// Converts a speed. The default is 1.
    pub fn into_speed(self) -> Formula {
        let Quantity { basis, amount } =
            self.base.unwrap_or(Quantity { basis: Basis::Absolute, amount: Formula::Number(1.0) });
        let speed = match basis {
            Basis::Aim | Basis::Absolute => amount,
            Basis::Relative => Formula::variable("speed").plus(&amount),
            Basis::Sequence => Formula::Text(format!("next_speed({amount})")),
        };
        speed.plus(&self.added)
    }
}
