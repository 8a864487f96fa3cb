//! Force fields: areas that act on a pattern's bullets.

use super::Emitter;
use crate::math::{Vec2, vec2};
use crate::schema::{Field, NameKind, choice, record};
use crate::value::{Value, constant};

record! {
    /// An area that acts on the centres of its own pattern's bullets, while that pattern runs.
    pub struct ForceField {
        /// What it is called in the outline, and for the game.
        name: String = String::new() => Field::new("Name"),
        /// What it does to a bullet.
        effect: Effect = Effect::default() => Field::new("Effect").section("Effect").always_written(),
        /// Its form. One without size does nothing.
        area: Area = Area::default() => Field::new("Shape").section("Place"),
        /// Its centre, measured from its anchor.
        position: [f32; 2] = [0.0, 200.0] => Field::new("Position").length().signed(),
        /// What it moves along with.
        anchor: Anchor = Anchor::Start => Field::new("Anchor"),
        /// The pattern's frame on which it begins.
        start: u32 = 1 => Field::new("Start").frames(1).section("Life"),
        /// It is gone after this long.
        frames: Option<u32> = None => Field::new("Lasts").frames(1).optional("forever", 120.0),
        /// It begins anew this often.
        every: Option<u32> = None => Field::new("Every").frames(1).optional("once", 240.0),
        /// It acts only on this emitter's bullets.
        emitter: Option<String> = None => Field::new("Emitter").refers_to(NameKind::Emitter).optional("any", 0.0).section("Filter"),
        /// It acts only on bullets with this tag.
        tag: Option<String> = None => Field::new("Tag").refers_to(NameKind::Tag).optional("any", 0.0),
    }
}

choice! {
    /// What a field does.
    pub enum Effect {
        /// Speeds bullets up towards its centre. Below zero it repels them.
        Attract(Value = constant(0.05)) => Field::new("Attract").acceleration(),
        /// Speeds bullets up in one direction, like a wind.
        Push(Wind = Wind::default()) => Field::new("Push"),
        /// Carries bullets round its centre, like a turntable. Positive is clockwise.
        Swirl(Value = constant(1.0)) => Field::new("Swirl").turn_rate(),
        /// Multiplies their moves by this while they are inside.
        Slow(Value = constant(0.3)) => Field::new("Slow").number("×", 0.0, 10.0, 0.005),
        /// Bullets bounce off its outside.
        Reflect => Field::new("Reflect"),
        /// Bullets vanish in it, and set off no children.
        Erase => Field::new("Erase"),
        /// Each bullet that enters runs this routine, from the next frame.
        Run(String = String::new()) => Field::new("Run a routine").refers_to(NameKind::Routine),
    }
}

record! {
    /// A steady push.
    pub struct Wind {
        /// Added to a bullet's velocity on each frame.
        strength: Value = constant(0.05) => Field::new("Strength").acceleration(),
        /// Which way it blows: 0 is right and 90 is down.
        towards: Value = constant(0.0) => Field::new("Towards").angle(),
    }
}

choice! {
    /// The form of a field.
    #[derive(Copy)]
    pub enum Area {
        /// A circle of this radius.
        Circle(f32 = 80.0) => Field::new("Circle").length(),
        /// An upright box of this width and height.
        Box([f32; 2] = [160.0, 80.0]) => Field::new("Box").length(),
    }
}

choice! {
    /// What a field's position is measured from.
    #[derive(Copy)]
    pub enum Anchor {
        /// Where the enemy was placed. For a weapon, that is the player.
        Start => Field::new("The enemy's place"),
        /// Whoever fires the pattern, as they move.
        Shooter => Field::new("The enemy itself"),
        /// Whoever the pattern aims at.
        Target => Field::new("The player"),
    }
}

impl Area {
    pub fn scaled(self, scale: f32) -> Self {
        match self {
            Self::Circle(radius) => Self::Circle(radius * scale),
            Self::Box(size) => Self::Box(size.map(|side| side * scale)),
        }
    }

    /// Half of the width and height of the box around it.
    pub fn half_size(self) -> Vec2 {
        match self {
            Self::Circle(radius) => Vec2::splat(radius),
            Self::Box([width, height]) => vec2(width, height) / 2.0,
        }
    }
}

impl ForceField {
    /// Whether this emitter's bullets pass its filter.
    pub fn acts_on(&self, emitter: &Emitter) -> bool {
        self.emitter.as_ref().is_none_or(|name| *name == emitter.name)
            && self.tag.as_ref().is_none_or(|tag| emitter.bullet.tags.contains(tag))
    }

    /// The frames since it last began, if it is on in this frame of its pattern.
    pub fn age_at(&self, frame: u32) -> Option<u32> {
        let mut age = frame.checked_sub(self.start)?;
        if let Some(every) = self.every {
            age %= every;
        }
        let is_alive = self.frames.is_none_or(|frames| age < frames);
        let has_size = self.area.half_size().min_element() > 0.0;
        if is_alive && has_size { Some(age) } else { None }
    }
}
