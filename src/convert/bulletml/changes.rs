//! `<changeSpeed>`, `<changeDirection>` and `<accel>`, as steps.

use super::elements::{
    ACCELERATION, ANGLE, Basis, Element, FRAMES, Fault, Quantity, SPEED, TURN, children,
    formula_of, name_of, required_child, value_of,
};
use super::formula::Formula;
use super::orientation::{Direction, Orientation};
use crate::pattern::{Accelerate, Aim, ChangeSpeed, Drift, Step, Turn};
use crate::value::Value;

/// In libbulletml an action goes on while a change runs.
const WAITS: bool = false;
/// In libbulletml a change acts after each move, so it is first seen a frame later.
const LAGS: bool = true;

/// Returns the whole number of frames that a change takes.
pub fn term_of(change: Element<'_>) -> Result<Formula, Fault> {
    Ok(formula_of(required_child(change, "term")?)?.truncated())
}

/// Converts a change that takes `term` frames.
pub fn step_of(
    change: Element<'_>,
    term: &Formula,
    orientation: Orientation,
) -> Result<Step, Fault> {
    match name_of(change) {
        "changeSpeed" => change_speed(change, term),
        "changeDirection" => change_direction(change, term, orientation),
        // `check_elements` allows nothing else here.
        _ => accel(change, term, orientation),
    }
}

/// Whether a change adds something on each frame, so that its step uses its term twice.
pub fn uses_term_twice(change: Element<'_>) -> bool {
    name_of(change) != "changeSpeed"
        && children(change)
            .any(|amount| amount.attribute("type").map(str::trim) == Some("sequence"))
}

fn change_speed(change: Element<'_>, term: &Formula) -> Result<Step, Fault> {
    let frames = value_of(change, term, FRAMES)?;
    let Quantity { basis, amount } = Quantity::of(required_child(change, "speed")?)?;
    let target = match basis {
        // A change that ended before it began jumps to where it would have ended.
        Basis::Sequence if matches!(term, Formula::Number(..0.0)) => {
            Formula::variable("speed").plus(&amount.times(term))
        }
        Basis::Sequence => {
            let by = value_of(change, &amount, ACCELERATION)?;
            return Ok(Step::Accelerate(Accelerate { by, frames, waits: WAITS, lags: LAGS }));
        }
        Basis::Relative => Formula::variable("speed").plus(&amount),
        Basis::Aim | Basis::Absolute => amount,
    };
    let to = value_of(change, &target, SPEED)?;
    Ok(Step::Speed(ChangeSpeed { to, frames, waits: WAITS, lags: LAGS }))
}

fn change_direction(
    change: Element<'_>,
    term: &Formula,
    orientation: Orientation,
) -> Result<Step, Fault> {
    let frames = value_of(change, term, FRAMES)?;
    let Quantity { basis, amount } = Quantity::of(required_child(change, "direction")?)?;
    let Direction { aim, offset_deg } = match basis {
        Basis::Aim => Direction { aim: Aim::Player, offset_deg: amount },
        Basis::Absolute => orientation.absolute(change, amount)?,
        Basis::Relative => {
            // Unlike a turn along the heading, this takes the shorter way, and later shots remember it.
            let heading = value_of(change, &Formula::variable("heading"), ANGLE)?;
            Direction { aim: Aim::Fixed(heading), offset_deg: amount }
        }
        Basis::Sequence => Direction { aim: Aim::Heading, offset_deg: amount.times(term) },
    };
    let offset = value_of(change, &offset_deg, TURN)?;
    Ok(Step::Turn(Turn { aim, offset, frames, waits: WAITS, lags: LAGS }))
}

/// Converts an `<accel>`, which despite its name moves an extra velocity towards a target.
fn accel(change: Element<'_>, term: &Formula, orientation: Orientation) -> Result<Step, Fault> {
    let frames = value_of(change, term, FRAMES)?;
    let target = |child_name: &str, sign: f32, variable: &str| -> Result<Option<Value>, Fault> {
        let Some(Quantity { basis, amount }) = Quantity::of_child(change, child_name)? else {
            return Ok(None);
        };
        let amount = amount.times(&Formula::Number(sign.into()));
        let target = match basis {
            Basis::Sequence => Formula::variable(variable).plus(&amount.times(term)),
            Basis::Relative => Formula::variable(variable).plus(&amount),
            Basis::Aim | Basis::Absolute => amount,
        };
        value_of(change, &target, SPEED).map(Some)
    };
    // A horizontal file's axes are turned by a quarter, as its angles are.
    let [x, y] = match orientation {
        Orientation::Vertical => {
            [target("horizontal", 1.0, "drift_x")?, target("vertical", 1.0, "drift_y")?]
        }
        Orientation::Horizontal => {
            [target("vertical", 1.0, "drift_x")?, target("horizontal", -1.0, "drift_y")?]
        }
    };
    Ok(Step::Drift(Drift { x, y, frames, waits: WAITS, lags: LAGS }))
}
