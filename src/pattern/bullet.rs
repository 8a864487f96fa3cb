//! How a bullet looks, collides and moves.
//!
//! A field is declared as `key: Type = default => Field`, and its doc comment is its tooltip in the
//! editor. The calls on a [`Field`] whose arguments are not plain to see are:
//!
//! - `number(unit, min, max, drag_step)`, `count(min, max)` and `frames(min)`, which give the
//!   range.
//! - `items(max)`, which limits the length of a list.
//! - `optional(text, number)`, which gives the text that stands for `None`, and the number that the
//!   field starts at when it is switched on. A field that is not a number ignores the second.

use super::{Effects, Exceptions, Laser, Motion, Palette, Sprite};
use crate::schema::{Field, NameKind, choice, record};
use crate::value::{Colour, Value, constant};

record! {
    /// How a bullet looks, collides and moves.
    pub struct Bullet {
        /// A named look and hitbox, in place of its own shape, colour, size, hit radius and effects.
        style: String = String::new() => Field::new("Style").refers_to(NameKind::Style).since(2),
        /// What it looks like. Long shapes turn with their heading.
        shape: Shape = Shape::Orb => Field::new("Shape"),
        /// The colour of its rim and glow.
        colour: Colour = Colour::RED => Field::new("Colour"),
        /// Several colours to cycle or fade through, in place of the one colour.
        palette: Option<Palette> = None => Field::new("Palette").optional("one colour", 0.0),
        /// The radius that is drawn. Make it larger than the hit radius, so that near misses feel
        /// fair.
        size: Value = constant(6.0) => Field::new("Size").length(),
        /// The radius that collides.
        radius: Value = constant(4.0) => Field::new("Hit radius").length(),
        /// The hit points that it takes from an enemy.
        damage: Value = constant(1.0) => Field::new("Damage").number("HP", 0.0, 1e9, 0.1),
        /// How many frames it lasts before it vanishes.
        lifetime: Option<Value> = None => Field::new("Lifetime").frames(1).optional("unlimited", 240.0),
        /// What it does when it meets a solid tile or a slope.
        at_wall: AtWall = AtWall::Vanish => Field::new("At a wall"),
        /// What it does at the edge of the playfield.
        at_edge: AtEdge = AtEdge::Leave => Field::new("At the edge"),
        /// It passes through the player and enemies.
        harmless: bool = false => Field::new("Harmless"),
        /// It flies on through enemies, and hurts each once as it enters.
        pierces: bool = false => Field::new("Pierces").since(2),
        /// It is removed 2000 px outside the playfield instead of 50 px, so it can fly out and come
        /// back.
        returns: bool = false => Field::new("May return"),
        /// It moves along with whoever fired it, and vanishes when they do.
        attached: bool = false => Field::new("Attached"),
        /// Words by which signals and force fields pick it out.
        tags: Vec<String> = Vec::new() => Field::new("Tag").items(16).defines(NameKind::Tag),
        /// How it is drawn besides.
        effects: Effects = Effects::default() => Field::new("Effects").section("Effects").since(2),
        /// Where it differs from its style.
        except: Exceptions = Exceptions::default() => Field::new("Exceptions").section("Unlike its style").since(2),
        /// Makes it a beam or a ribbon.
        laser: Laser = Laser::Off => Field::new("Laser").section("Laser and sprite"),
        /// Your own art, in place of its shape and size.
        sprite: Option<Sprite> = None => Field::new("Sprite").optional("a built-in shape", 0.0),
        /// The path that it flies.
        motion: Motion = Motion::Straight => Field::new("Path").section("Motion"),
        /// Added to its speed on each frame after the first.
        acceleration: Value = constant(0.0) => Field::new("Acceleration").acceleration(),
        /// It stops slowing down at this speed. If this is below zero, it stops and then flies
        /// backwards.
        min_speed: Value = constant(0.0) => Field::new("Slowest").speed().signed(),
        /// It stops speeding up at this speed.
        max_speed: Option<Value> = None => Field::new("Fastest").speed().optional("unlimited", 6.0),
    }
}

choice! {
    /// The look of a bullet. It collides as a circle whatever its shape.
    #[derive(Copy, Eq, Hash)]
    #[non_exhaustive]
    pub enum Shape {
        /// A glowing ball.
        Orb => Field::new("Orb"),
        /// A hollow circle.
        Ring => Field::new("Ring"),
        /// A short grain that points along its heading.
        Rice => Field::new("Rice"),
        /// A long, thin dart.
        Needle => Field::new("Needle"),
        /// A five-pointed star.
        Star => Field::new("Star"),
        /// A shard of ice.
        Diamond => Field::new("Diamond"),
        /// An arrowhead.
        Arrow => Field::new("Arrow"),
        /// A drop with its round end first.
        Petal => Field::new("Petal"),
        /// A paper charm.
        Card => Field::new("Card"),
        /// A throwing knife.
        Knife => Field::new("Knife").since(2),
        /// A thin ring with a glint, for large bullets that must not hide others.
        Bubble => Field::new("Bubble").since(2),
        /// A butterfly that flies head first.
        Butterfly => Field::new("Butterfly").since(2),
        /// A heart with its tip first.
        Heart => Field::new("Heart").since(2),
        /// A sickle with its back first.
        Crescent => Field::new("Crescent").since(2),
        /// A cross with four equal arms.
        Cross => Field::new("Cross").since(2),
    }
}

choice! {
    /// What a bullet does at a wall.
    pub enum AtWall {
        /// It is removed.
        Vanish => Field::new("Vanish"),
        /// It is reflected.
        Bounce(Bounce = Bounce::default()) => Field::new("Bounce"),
        /// It ignores walls.
        Pass => Field::new("Pass through"),
    }
}

record! {
    /// How long a bullet keeps bouncing.
    pub struct Bounce {
        /// After this many bounces it vanishes at the next wall.
        times: Option<Value> = None => Field::new("Bounces").count(0, 1_000_000).optional("forever", 2.0),
    }
}

choice! {
    /// What a bullet does at the edge of the playfield.
    pub enum AtEdge {
        /// It flies out, and is removed.
        Leave => Field::new("Leave"),
        /// It is reflected.
        Bounce(Edges = Edges::default()) => Field::new("Bounce"),
        /// It comes back in at the opposite edge.
        Wrap(Edges = Edges::default()) => Field::new("Wrap around"),
    }
}

record! {
    /// Which edges keep a bullet in, and how often.
    pub struct Edges {
        /// How many times it bounces or wraps. After that it flies out.
        times: Value = constant(1.0) => Field::new("Times").count(0, 1_000_000),
        /// Whether the left and right edges count.
        sides: bool = true => Field::new("At the sides"),
        /// Whether the top edge counts.
        top: bool = true => Field::new("At the top"),
        /// Whether the bottom edge counts.
        bottom: bool = false => Field::new("At the bottom"),
    }
}

impl Bullet {
    /// Whether it is a beam or a ribbon.
    pub fn is_laser(&self) -> bool {
        !matches!(self.laser, Laser::Off)
    }

    /// The colour that stands for its palette in the editor's lists, if it has one.
    #[cfg(feature = "editor")]
    pub fn first_of_palette(&self) -> Option<Colour> {
        self.palette.as_ref()?.colours.first().copied()
    }
}
