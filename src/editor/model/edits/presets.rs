//! One-click emitters.

use lucide_icons::Icon;

use crate::pattern::{
    Aim, Beam, Bullet, ChangeSpeed, Emitter, Fan, ForceField, Laser, Layout, Lissajous, Motion,
    Pattern, Ribbon, Ring, Rose, Routine, Shape, Shooter, Stack, Step, TimedEvent, Timing, Trigger,
    Wave,
};
use crate::schema::unused_name;
use crate::value::{Colour, constant};

/// An emitter that the library adds with one click.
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
        let emitter = match self {
            Self::Straight => stream(10.0, 3.5, None, Shape::Needle, Colour::YELLOW),
            Self::Fan => stream(24.0, 2.5, Some(fan(7.0, 90.0)), Shape::Petal, Colour::CYAN),
            Self::Aimed => aimed(),
            Self::Spiral => spiral(),
            Self::Rose => {
                let rose = Rose { count: constant(150.0), ..Rose::default() };
                figure(Layout::Rose(rose), Colour::PINK)
            }
            Self::Lissajous => {
                let knot = Lissajous { count: constant(180.0), ..Lissajous::default() };
                figure(Layout::Lissajous(knot), Colour::GREEN)
            }
            Self::Laser => laser(),
            Self::Ribbon => ribbon(),
        };
        let (name, ..) = self.name_icon_and_help();
        Emitter { name: name.to_lowercase(), ..emitter }
    }

    /// Makes the emitter for every bullet of `parent` to carry. So it is smaller, and fires once: when the
    /// bullet ends, if it does.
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
        if child.aim != Aim::Player {
            child.aim = Aim::Heading;
        }
        child
    }

    /// Adds it to a pattern, at the top or under a parent. Returns the new emitter's number.
    pub fn add_to(self, pattern: &mut Pattern, parent: Option<usize>) -> Option<usize> {
        let tree = pattern.tree();
        let mut emitter =
            parent.map_or_else(|| self.emitter(), |parent| self.child_of(tree[parent].emitter));
        if pattern.stage.fired_by == Shooter::Player && emitter.aim == Aim::default() {
            emitter.aim = forward_aim(pattern);
        }
        let name =
            unused_name(&emitter.name, tree.iter().map(|branch| branch.emitter.name.as_str()));
        pattern.rearrange(parent, |siblings| {
            siblings.push(Emitter { name, ..emitter });
            Some(siblings.len() - 1)
        })
    }
}

/// Returns the way that a weapon fires: that of its first emitter with a fixed aim, or else up.
fn forward_aim(weapon: &Pattern) -> Aim {
    let fixed = weapon.emitters.iter().find(|emitter| matches!(emitter.aim, Aim::Fixed(_)));
    fixed.map_or(Aim::Fixed(constant(270.0)), |emitter| emitter.aim.clone())
}

/// Makes an emitter that fires a volley at regular times.
fn stream(
    every_frames: f32,
    speed: f32,
    layout: Option<Layout>,
    shape: Shape,
    colour: Colour,
) -> Emitter {
    Emitter {
        timing: Timing { every: constant(every_frames), ..Timing::default() },
        speed: constant(speed),
        layouts: layout.into_iter().collect(),
        bullet: Box::new(Bullet { shape, colour, ..Bullet::default() }),
        ..Emitter::default()
    }
}

fn fan(count: f32, arc_deg: f32) -> Layout {
    Layout::Fan(Fan { count: constant(count), arc: constant(arc_deg), ..Fan::default() })
}

fn ring(count: f32) -> Layout {
    Layout::Ring(Ring { count: constant(count), ..Ring::default() })
}

fn aimed() -> Emitter {
    let stack = Layout::Stack(Stack { count: constant(4.0), speed_step: constant(0.4) });
    let mut emitter = stream(45.0, 2.5, Some(stack), Shape::Arrow, Colour::ORANGE);
    emitter.aim = Aim::Player;
    emitter
}

fn spiral() -> Emitter {
    let mut emitter = stream(5.0, 2.0, Some(ring(4.0)), Shape::Rice, Colour::VIOLET);
    emitter.spin = constant(11.0);
    emitter
}

/// Makes an emitter whose small bullets draw a figure that grows.
fn figure(layout: Layout, colour: Colour) -> Emitter {
    let mut emitter = stream(120.0, 1.5, Some(layout), Shape::Orb, colour);
    // Points near a figure's centre barely move, and would never leave the playfield.
    emitter.bullet.lifetime = Some(constant(300.0));
    emitter.bullet.size = constant(4.0);
    emitter.bullet.radius = constant(2.5);
    emitter
}

fn laser() -> Emitter {
    let mut emitter = stream(180.0, 0.0, Some(fan(3.0, 70.0)), Shape::Orb, Colour::BLUE);
    emitter.bullet.laser = Laser::Straight(Beam { sweep: constant(0.2), ..Beam::default() });
    emitter.bullet.attached = true;
    emitter
}

fn ribbon() -> Emitter {
    let mut emitter = stream(60.0, 3.0, Some(ring(6.0)), Shape::Orb, Colour::GREEN);
    emitter.bullet.laser = Laser::Curved(Ribbon::default());
    emitter.bullet.motion = Motion::Wave(Wave::default());
    emitter.bullet.size = constant(4.0);
    emitter.bullet.radius = constant(2.5);
    emitter
}

/// Adds a routine under a name that is not yet used, and returns its index.
pub fn add_routine(routine: Routine, pattern: &mut Pattern) -> usize {
    let name =
        unused_name(&routine.name, pattern.routines.iter().map(|routine| routine.name.as_str()));
    pattern.routines.push(Routine { name, ..routine });
    pattern.routines.len() - 1
}

/// Adds a force field under a name that is not yet used, and returns its index.
pub fn add_force_field(field: ForceField, pattern: &mut Pattern) -> usize {
    let name = unused_name(&field.name, pattern.fields.iter().map(|field| field.name.as_str()));
    pattern.fields.push(ForceField { name, ..field });
    pattern.fields.len() - 1
}

/// Adds an event that stops every bullet for a second and then lets it go on, and returns its index.
pub fn add_freeze(pattern: &mut Pattern) -> usize {
    let change_speed = |to: f32, frames: f32| {
        Step::Speed(ChangeSpeed {
            to: constant(to),
            frames: constant(frames),
            ..Default::default()
        })
    };
    let name = unused_name("freeze", pattern.events.iter().map(|event| event.name.as_str()));
    let steps = vec![change_speed(0.0, 0.0), Step::Wait(constant(60.0)), change_speed(2.0, 60.0)];
    pattern.events.push(TimedEvent { name, steps, ..TimedEvent::default() });
    pattern.events.len() - 1
}
