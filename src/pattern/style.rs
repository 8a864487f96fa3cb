//! Styles: a bullet's look and hitbox under a name.

use super::{Bullet, Look, Pattern, Shape};
use crate::schema::{Field, NameKind, SHARED, record, shareable};
use crate::value::{Colour, Value, constant};

const OPACITY: Field = Field::new("Opacity").number("×", 0.0, 1.0, 0.005);
const TWIRL: Field = Field::new("Twirl").turn_rate();
const STRETCH: Field = Field::new("Stretch").number("×", 0.1, 10.0, 0.01);
const ORDER: Field =
    Field { whole: true, ..Field::new("Draw order").number("", -100.0, 100.0, 0.1) };
const FLASH: Field = Field { max: 600.0, ..Field::new("Birth flash").frames(0) };
const AS_STYLE: &str = "as its style";

record! {
    /// A look and a hitbox that several emitters can share.
    pub struct Style {
        /// What emitters and steps call it.
        name: String = String::new() => Field::new("Name").defines(NameKind::Style).section("Style"),
        /// What it looks like.
        shape: Shape = Shape::Orb => Field::new("Shape"),
        /// The colour of its rim and glow.
        colour: Colour = Colour::RED => Field::new("Colour"),
        /// The radius that is drawn.
        size: Value = constant(6.0) => Field::new("Size").length(),
        /// The radius that collides.
        radius: Value = constant(4.0) => Field::new("Hit radius").length(),
        /// How it is drawn besides.
        effects: Effects = Effects::default() => Field::new("Effects").section("Effects"),
        /// It belongs to the project, and every pattern has it.
        shared: bool = false => SHARED,
    }
}

shareable!(Style, Style, name);

record! {
    /// How a bullet is drawn, besides its shape, colour and size. None of this changes what it hits.
    pub struct Effects {
        /// How solid it looks: 0 is invisible.
        opacity: f32 = 1.0 => OPACITY,
        /// Its picture turns this fast, clockwise.
        twirl: f32 = 0.0 => TWIRL,
        /// Its built-in shape is drawn this many times as long.
        stretch: f32 = 1.0 => STRETCH,
        /// A higher number is drawn on top. Among equals the youngest is.
        order: i32 = 0 => ORDER,
        /// It appears large and faint, and takes this long to settle.
        flash: u32 = 0 => FLASH,
    }
}

record! {
    /// Where an emitter's bullets differ from their style.
    pub struct Exceptions {
        /// Another shape.
        shape: Option<Shape> = None => Field::new("Own shape").optional(AS_STYLE, 0.0),
        /// Another colour.
        colour: Option<Colour> = None => Field::new("Own colour").optional(AS_STYLE, 0.0),
        /// Another drawn radius.
        size: Option<Value> = None => Field::new("Own size").length().optional(AS_STYLE, 6.0),
        /// Another hit radius.
        radius: Option<Value> = None => Field::new("Own hit radius").length().optional(AS_STYLE, 4.0),
        /// Another opacity.
        opacity: Option<f32> = None => OPACITY.labelled("Own opacity").optional(AS_STYLE, 0.5),
        /// Another twirl.
        twirl: Option<f32> = None => TWIRL.labelled("Own twirl").optional(AS_STYLE, 0.0),
        /// Another stretch.
        stretch: Option<f32> = None => STRETCH.labelled("Own stretch").optional(AS_STYLE, 1.0),
        /// Another draw order.
        order: Option<i32> = None => ORDER.labelled("Own order").optional(AS_STYLE, 0.0),
        /// Another flash.
        flash: Option<u32> = None => FLASH.labelled("Own flash").optional(AS_STYLE, 0.0),
    }
}

impl Style {
    /// The keys of a bullet's fields that a style takes the place of.
    pub const REPLACES: [&str; 5] = ["shape", "colour", "size", "radius", "effects"];

    /// Returns the look and the hitbox that a bullet of this pattern has, from its own fields or from
    /// its style and its exceptions.
    pub fn of(bullet: &Bullet, pattern: &Pattern) -> Self {
        let Some(style) = pattern.style(&bullet.style) else {
            return Self {
                name: String::new(),
                shape: bullet.shape,
                colour: bullet.colour,
                size: bullet.size.clone(),
                radius: bullet.radius.clone(),
                effects: bullet.effects.clone(),
                shared: false,
            };
        };
        let own = bullet.except.clone();
        let effects = &style.effects;
        Self {
            name: style.name.clone(),
            shared: false,
            shape: own.shape.unwrap_or(style.shape),
            colour: own.colour.unwrap_or(style.colour),
            size: own.size.unwrap_or_else(|| style.size.clone()),
            radius: own.radius.unwrap_or_else(|| style.radius.clone()),
            effects: Effects {
                opacity: own.opacity.unwrap_or(effects.opacity),
                twirl: own.twirl.unwrap_or(effects.twirl),
                stretch: own.stretch.unwrap_or(effects.stretch),
                order: own.order.unwrap_or(effects.order),
                flash: own.flash.unwrap_or(effects.flash),
            },
        }
    }

    /// Writes it into a bullet's own fields, in place of any style that the bullet names.
    pub fn write_into(self, bullet: &mut Bullet) {
        bullet.style.clear();
        bullet.except = Exceptions::default();
        bullet.shape = self.shape;
        bullet.colour = self.colour;
        bullet.size = self.size;
        bullet.radius = self.radius;
        bullet.effects = self.effects;
    }

    /// Returns a step that has this style's fields wherever `look` has none.
    pub fn beneath(&self, look: Look) -> Look {
        Look {
            style: String::new(),
            shape: look.shape.or(Some(self.shape)),
            colour: look.colour.or(Some(self.colour)),
            size: look.size.or_else(|| Some(self.size.clone())),
            radius: look.radius.or_else(|| Some(self.radius.clone())),
            effects: look.effects.or_else(|| Some(self.effects.clone())),
        }
    }
}
