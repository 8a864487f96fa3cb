//! What a bullet, or the enemy itself, does over time.

use super::{Aim, Effects, Shape};
use crate::schema::{Field, NameKind, choice, record};
use crate::value::{Colour, Easing, MAX_ARGUMENTS, Value, constant};

/// The declaration that every list of steps shares.
pub const STEPS: Field = Field::new("Step").items(10_000).nests();
const OVER: Field = Field::new("Over").frames(0);
const WAITS: Field = Field::new("Wait for it");
const LAGS: Field = Field::new("Starts late");
const ROUTINE: Field = Field::new("Routine").refers_to(NameKind::Routine);
pub(super) const ANY_NUMBER: Field = Field::new("").number("", -1e6, 1e6, 0.02);

pub(super) const ARGUMENTS: Field = ANY_NUMBER.labelled("Argument").items(MAX_ARGUMENTS as u32);

choice! {
    /// One thing to do. Steps run in order, and take no time unless they say so.
    pub enum Step {
        /// Does nothing for a while.
        Wait(Value = constant(30.0)) => Field::new("Wait").frames(0),
        /// Waits a frame or more, until it has come this near to its target.
        WaitNear(Value = constant(100.0)) => Field::new("Wait until near").length(),
        /// Waits a frame or more, until its next move would meet a wall.
        WaitWall => Field::new("Wait for a wall"),
        /// Waits a frame or more, until its next move would leave the playfield.
        WaitEdge => Field::new("Wait for the edge"),
        /// Slows down, stops or speeds up. It ends any acceleration.
        Speed(ChangeSpeed = ChangeSpeed::default()) => Field::new("Change speed"),
        /// Adds to its speed on each frame, for a while.
        Accelerate(Accelerate = Accelerate::default()) => Field::new("Accelerate"),
        /// Turns, or aims anew.
        Turn(Turn = Turn::default()) => Field::new("Turn"),
        /// Sets a second velocity, which adds to heading and speed, like a wind.
        Drift(Drift = Drift::default()) => Field::new("Drift"),
        /// Moves to a point, on top of any other motion.
        Glide(Glide = Glide::default()) => Field::new("Glide"),
        /// Changes its style, shape, colour, size or effects.
        Look(Look = Look::default()) => Field::new("Change look"),
        /// Fires one volley of the emitter with this name.
        Fire(String = String::new()) => Field::new("Fire").refers_to(NameKind::Emitter),
        /// Runs some steps again and again.
        Repeat(Repeat = Repeat::default()) => Field::new("Repeat"),
        /// Runs some steps only if a condition holds.
        If(If = If::default()) => Field::new("If"),
        /// Runs a named routine, and then goes on.
        Call(Call = Call::default()) => Field::new("Call"),
        /// Starts a routine on every live bullet with a tag, all on this frame.
        Signal(Signal = Signal::default()) => Field::new("Signal"),
        /// Sends this name to the game, for a sound or a shake.
        Cue(String = String::new()) => Field::new("Cue"),
        /// Goes on in the next frame, unless it has just waited. Later waits make up the time.
        NextFrame => Field::new("Next frame"),
        /// Ends its life. Child emitters that wait for its end fire: this is how a bullet bursts.
        Vanish => Field::new("Vanish"),
    }
}

record! {
    /// A change of speed.
    pub struct ChangeSpeed {
        /// The new speed. The expression `speed * 2` doubles it.
        to: Value = constant(0.0) => Field::new("To").speed().signed(),
        /// How long the change takes.
        frames: Value = constant(30.0) => OVER,
        /// Whether the next step waits until this one is done.
        waits: bool = true => WAITS,
        /// It begins after this frame's move rather than with it, as in BulletML.
        lags: bool = false => LAGS,
    }
}

record! {
    /// A steady change of speed.
    pub struct Accelerate {
        /// Added to its speed on each frame.
        by: Value = constant(0.05) => Field::new("By").acceleration(),
        /// For how long.
        frames: Value = constant(30.0) => OVER,
        /// Whether the next step waits until this one is done.
        waits: bool = true => WAITS,
        /// It begins after this frame's move rather than with it, as in BulletML.
        lags: bool = false => LAGS,
    }
}

record! {
    /// A change of heading.
    pub struct Turn {
        /// What to turn to, by the shorter way. An exact half turn goes over the top.
        aim: Aim = Aim::Player => Field::new("Aim"),
        /// Added to the aim. Positive is clockwise.
        offset: Value = constant(0.0) => Field::new("Offset").number("°", -1e8, 1e8, 0.5),
        /// How long the turn takes.
        frames: Value = constant(0.0) => OVER,
        /// Whether the next step waits until this one is done.
        waits: bool = true => WAITS,
        /// It begins after this frame's move rather than with it, as in BulletML.
        lags: bool = false => LAGS,
    }
}

record! {
    /// A change of drift.
    pub struct Drift {
        /// The new drift to the right.
        x: Option<Value> = Some(constant(0.0)) => Field::new("Right").speed().signed().optional("unchanged", 0.0),
        /// The new drift downward.
        y: Option<Value> = Some(constant(1.0)) => Field::new("Down").speed().signed().optional("unchanged", 1.0),
        /// How long the change takes.
        frames: Value = constant(60.0) => OVER,
        /// Whether the next step waits until this one is done.
        waits: bool = true => WAITS,
        /// It begins after this frame's move rather than with it, as in BulletML.
        lags: bool = false => LAGS,
    }
}

record! {
    /// A move to a point, measured from where the enemy was placed or the bullet was born.
    pub struct Glide {
        /// How far right of its start the point is.
        x: Value = constant(0.0) => Field::new("Right").length().signed(),
        /// How far below its start the point is.
        y: Value = constant(0.0) => Field::new("Down").length().signed(),
        /// How long the move takes.
        frames: Value = constant(60.0) => OVER.at_least(1.0),
        /// How the move is spread over that time.
        ease: Easing = Easing::InOut => Field::new("Easing"),
        /// Whether the next step waits until this one is done.
        waits: bool = true => WAITS,
    }
}

record! {
    /// A new look for a bullet.
    pub struct Look {
        /// A style to take all of these from, unless they are set below.
        style: String = String::new() => Field::new("Style").refers_to(NameKind::Style).since(2),
        /// The new shape.
        shape: Option<Shape> = None => Field::new("Shape").optional("unchanged", 0.0),
        /// The new colour.
        colour: Option<Colour> = None => Field::new("Colour").optional("unchanged", 0.0),
        /// The new drawn radius.
        size: Option<Value> = None => Field::new("Size").length().optional("unchanged", 6.0),
        /// The new hit radius.
        radius: Option<Value> = None => Field::new("Hit radius").length().optional("unchanged", 4.0),
        /// The new opacity, twirl, stretch and draw order.
        effects: Option<Effects> = None => Field::new("Effects").optional("unchanged", 0.0).since(2),
    }
}

record! {
    /// A loop.
    pub struct Repeat {
        /// How many times. An endless loop must wait somewhere.
        times: Option<Value> = None => Field::new("Times").count(0, 1_000_000).optional("forever", 3.0),
        /// What is repeated.
        steps: Vec<Step> = vec![Step::default()] => STEPS.always_written(),
    }
}

record! {
    /// A branch.
    pub struct If {
        /// Anything but 0 is true. Try the expression `index % 2 == 0`.
        condition: Value = constant(1.0) => ANY_NUMBER.labelled("Condition"),
        /// What runs if it holds.
        steps: Vec<Step> = Vec::new() => STEPS,
        /// What runs if it does not.
        otherwise: Vec<Step> = Vec::new() => STEPS.labelled("Else step"),
    }
}

record! {
    /// A call of a routine. As a routine's last step it adds no depth, so it may recurse for ever.
    pub struct Call {
        /// The routine's name.
        routine: String = String::new() => ROUTINE,
        /// A number for each of the routine's arguments, in order.
        arguments: Vec<Value> = Vec::new() => ARGUMENTS,
        /// The routine runs alongside, and the next step does not wait for it.
        alongside: bool = false => Field::new("Alongside"),
    }
}

record! {
    /// An order to many bullets at once. It runs beside their own steps.
    pub struct Signal {
        /// The tag that the bullets carry.
        tag: String = String::new() => Field::new("Tag").refers_to(NameKind::Tag),
        /// What each of them runs.
        routine: String = String::new() => ROUTINE,
        /// It reaches only the bullets of whoever runs this pattern, and not those of other enemies.
        own_only: bool = false => Field::new("Own bullets only").since(2),
    }
}

record! {
    /// Steps with a name, for calls and signals.
    pub struct Routine {
        /// What steps call it.
        name: String = String::new() => Field::new("Name").defines(NameKind::Routine),
        /// Names for the numbers that a call passes. Its expressions can use them.
        arguments: Vec<String> = Vec::new() => Field::new("Argument").items(MAX_ARGUMENTS as u32).defines(NameKind::Argument).section("Arguments"),
        /// What it does.
        steps: Vec<Step> = Vec::new() => STEPS.section("Steps"),
    }
}

record! {
    /// A named number that expressions can use, and that a game can change while it plays.
    pub struct Parameter {
        /// What expressions call it.
        name: String = "amount".to_owned() => Field::new("Name").defines(NameKind::Parameter).always_written(),
        /// Its value until a game sets another.
        value: f32 = 1.0 => ANY_NUMBER.labelled("Value").always_written(),
        /// The ends of its slider, between which a game's value is kept.
        range: [f32; 2] = [0.0, 10.0] => ANY_NUMBER.labelled("Range"),
    }
}

impl Parameter {
    /// Clamps `value` to its range, whose ends may be in either order.
    pub fn kept_in_range(&self, value: f32) -> f32 {
        let [a, b] = self.range;
        value.clamp(a.min(b), a.max(b))
    }
}
