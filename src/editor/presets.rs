//! One-click emitters, and what new documents start with.

use lucide_icons::Icon;

use super::examples;
use super::links::Offer;
use super::selection::Selection;
use crate::file::Document;
use crate::map::Map;
use crate::pattern::{
    Aim, Bullet, Emitter, Fan, Layout, Lissajous, Pattern, Ring, Rose, Shape, Stack, Timing,
};
use crate::value::{Colour, constant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Straight,
    Fan,
    Aimed,
    Spiral,
    Rose,
    Lissajous,
}

impl Preset {
    pub const ALL: [Self; 6] =
        [Self::Straight, Self::Fan, Self::Aimed, Self::Spiral, Self::Rose, Self::Lissajous];

    pub fn name_icon_and_help(self) -> (&'static str, Icon, &'static str) {
        match self {
            Self::Straight => ("Straight", Icon::ArrowDown, "A steady stream in one direction."),
            Self::Fan => ("Fan", Icon::Wifi, "Several bullets spread over an arc."),
            Self::Aimed => ("Aimed", Icon::Crosshair, "A stack of shots at the player."),
            Self::Spiral => ("Spiral", Icon::Shell, "A ring that turns a little with each volley."),
            Self::Rose => ("Rose", Icon::Flower, "A flower that grows as it flies."),
            Self::Lissajous => ("Lissajous", Icon::Infinity, "A knot that grows as it flies."),
        }
    }

    pub fn emitter(self) -> Emitter {
        let basic =
            |every: f32, speed: f32, layout: Option<Layout>, shape: Shape, colour: Colour| {
                Emitter {
                    name: self.name_icon_and_help().0.to_lowercase(),
                    timing: Timing { every: constant(every), ..Timing::default() },
                    speed: constant(speed),
                    layouts: layout.into_iter().collect(),
                    bullet: Bullet { shape, colour, ..Bullet::default() },
                    ..Emitter::default()
                }
            };
        let figure = |layout: Layout, colour: Colour| {
            let mut emitter = basic(120.0, 1.5, Some(layout), Shape::Orb, colour);
            // Points near a figure's centre barely move, and would never leave the field.
            emitter.bullet.lifetime = Some(constant(300.0));
            (emitter.bullet.size, emitter.bullet.radius) = (constant(4.0), constant(2.5));
            emitter
        };
        match self {
            Self::Straight => basic(10.0, 3.5, None, Shape::Needle, Colour::YELLOW),
            Self::Fan => {
                let fan = Fan { count: constant(7.0), arc: constant(90.0), ..Fan::default() };
                basic(24.0, 2.5, Some(Layout::Fan(fan)), Shape::Petal, Colour::CYAN)
            }
            Self::Aimed => {
                let stack = Stack { count: constant(4.0), speed_step: constant(0.4) };
                Emitter {
                    aim: Aim::Player,
                    ..basic(45.0, 2.5, Some(Layout::Stack(stack)), Shape::Arrow, Colour::ORANGE)
                }
            }
            Self::Spiral => {
                let ring = Ring { count: constant(4.0), ..Ring::default() };
                Emitter {
                    spin: constant(11.0),
                    ..basic(5.0, 2.0, Some(Layout::Ring(ring)), Shape::Rice, Colour::VIOLET)
                }
            }
            Self::Rose => figure(
                Layout::Rose(Rose { count: constant(150.0), ..Rose::default() }),
                Colour::PINK,
            ),
            Self::Lissajous => figure(
                Layout::Lissajous(Lissajous { count: constant(180.0), ..Lissajous::default() }),
                Colour::GREEN,
            ),
        }
    }

    /// Returns the new emitter's place.
    pub fn add_to(self, pattern: &mut Pattern) -> usize {
        pattern.rearrange(|emitters| {
            let emitter = self.emitter();
            emitters.push(Emitter { name: unused_name(&emitter.name, emitters), ..emitter });
        });
        pattern.emitters.len() - 1
    }
}

/// `name`, or else "name 2", "name 3" and so on.
pub fn unused_name(name: &str, emitters: &[Emitter]) -> String {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
    let numbered = (2..).map(|number| format!("{stem} {number}").trim().to_owned());
    let mut names = std::iter::once(name.to_owned()).chain(numbered);
    names.find(|name| emitters.iter().all(|emitter| emitter.name != *name)).unwrap_or_default()
}

pub fn new_pattern() -> Document {
    Document::Pattern(Box::default())
}

/// An empty field, and a ship that can already shoot.
pub fn new_map() -> Document {
    let mut map = Map::default();
    if let Some(weapon) = Offer::copy_of("vulcan", &examples::named("vulcan").document) {
        weapon.give_to(Selection::Player, &mut map);
    }
    Document::Map(Box::new(map))
}
