//! One-click emitters, and what new documents start with.

use lucide_icons::Icon;

use super::links::PatternChoice;
use crate::document::Document;
use crate::editor::support::examples;
use crate::map::Map;
use crate::pattern::{
    Aim, Beam, Bullet, Emitter, Fan, ForceField, Laser, Layout, Lissajous, Motion, Pattern, Ribbon,
    Ring, Rose, Routine, Shape, Stack, Step, Timing, Trigger, Wave,
};
use crate::schema::unused_name;
use crate::value::{Colour, constant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Straight,
    Fan,
    Aimed,
    Spiral,
    Rose,
    Lissajous,
    Laser,
    Ribbon,
}

impl Preset {
    pub const ALL: [Self; 8] = [
        Self::Straight,
        Self::Fan,
        Self::Aimed,
        Self::Spiral,
        Self::Rose,
        Self::Lissajous,
        Self::Laser,
        Self::Ribbon,
    ];

    pub fn name_icon_and_help(self) -> (&'static str, Icon, &'static str) {
        match self {
            Self::Straight => ("Straight", Icon::ArrowDown, "A steady stream in one direction."),
            Self::Fan => ("Fan", Icon::Wifi, "Several bullets spread over an arc."),
            Self::Aimed => ("Aimed", Icon::Crosshair, "A stack of shots at the player."),
            Self::Spiral => ("Spiral", Icon::Shell, "A ring that turns a little with each volley."),
            Self::Rose => ("Rose", Icon::Flower, "A flower that grows as it flies."),
            Self::Lissajous => ("Lissajous", Icon::Infinity, "A knot that grows as it flies."),
            Self::Laser => {
                ("Laser", Icon::Zap, "A straight beam that warns, grows, sweeps and fades.")
            }
            Self::Ribbon => ("Ribbon", Icon::Waves, "A curved laser that follows its bullet."),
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
            emitter.bullet.size = constant(4.0);
            emitter.bullet.radius = constant(2.5);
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
            Self::Laser => {
                let fan = Fan { count: constant(3.0), arc: constant(70.0), ..Fan::default() };
                let mut emitter =
                    basic(180.0, 0.0, Some(Layout::Fan(fan)), Shape::Orb, Colour::BLUE);
                emitter.bullet.laser =
                    Laser::Straight(Beam { sweep: constant(0.2), ..Beam::default() });
                emitter.bullet.attached = true;
                emitter
            }
            Self::Ribbon => {
                let ring = Ring { count: constant(6.0), ..Ring::default() };
                let mut emitter =
                    basic(60.0, 3.0, Some(Layout::Ring(ring)), Shape::Orb, Colour::GREEN);
                emitter.bullet.laser = Laser::Curved(Ribbon::default());
                emitter.bullet.motion = Motion::Wave(Wave::default());
                emitter.bullet.size = constant(4.0);
                emitter.bullet.radius = constant(2.5);
                emitter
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

    /// Every bullet of the parent will carry it, so it is smaller, and fires once: when the parent
    /// ends, if it does.
    fn child_of(self, parent: &Emitter) -> Emitter {
        let mut child = self.emitter();
        if parent.bullet.lifetime.is_some() || parent.steps.contains(&Step::Vanish) {
            child.timing = Timing { trigger: Trigger::End, ..Timing::default() };
        } else if !parent.bullet.attached {
            child.timing.start = constant(60.0);
            child.timing.volleys = Some(constant(1.0));
        }
        if let [Layout::Rose(Rose { count, .. }) | Layout::Lissajous(Lissajous { count, .. })] =
            &mut child.layouts[..]
        {
            *count = constant(40.0);
            child.speed = constant(0.6);
            child.bullet.lifetime = Some(constant(90.0));
        }
        Emitter { aim: if child.aim == Aim::Player { Aim::Player } else { Aim::Heading }, ..child }
    }

    /// Returns the new emitter's number.
    pub fn add_to(self, pattern: &mut Pattern, parent: Option<usize>) -> Option<usize> {
        let tree = pattern.tree();
        let emitter =
            parent.map_or_else(|| self.emitter(), |parent| self.child_of(tree[parent].emitter));
        let name =
            unused_name(&emitter.name, tree.iter().map(|branch| branch.emitter.name.as_str()));
        pattern.rearrange(parent, |siblings| {
            siblings.push(Emitter { name, ..emitter });
            Some(siblings.len() - 1)
        })
    }
}

/// Returns its index.
pub fn add_routine(routine: Routine, pattern: &mut Pattern) -> usize {
    let name =
        unused_name(&routine.name, pattern.routines.iter().map(|routine| routine.name.as_str()));
    pattern.routines.push(Routine { name, ..routine });
    pattern.routines.len() - 1
}

/// Returns its index.
pub fn add_field(field: ForceField, pattern: &mut Pattern) -> usize {
    let name = unused_name(&field.name, pattern.fields.iter().map(|field| field.name.as_str()));
    pattern.fields.push(ForceField { name, ..field });
    pattern.fields.len() - 1
}

pub fn new_pattern() -> Document {
    Document::Pattern(Box::default())
}

/// An empty field, and a ship that can already shoot.
pub fn new_map() -> Document {
    let mut map = Map::default();
    if let Some(weapon) = PatternChoice::copy_of("vulcan", &examples::named("vulcan").document) {
        map.player.weapon = weapon.link_from(&mut map);
    }
    Document::Map(Box::new(map))
}
