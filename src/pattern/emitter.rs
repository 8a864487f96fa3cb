use super::{Bullet, Layout};
use crate::schema::{Field, choice, record};
use crate::value::{Value, constant};

record! {
    /// Timing x aim x layouts x bullet.
    pub struct Emitter {
        /// What the emitter is called in the outline and in messages.
        name: String = String::new() => Field::new("Name"),
        /// Seeds the emitter's random numbers. Left out, it is the place in the list, from 1.
        key: Option<u32> = None => Field::new("Key").hidden(),
        /// When it fires.
        timing: Timing = Timing::default() => Field::new("Timing").section("Timing"),
        /// Which way each volley points.
        aim: Aim = Aim::default() => Field::new("Aim").section("Aim"),
        /// Turns every volley away from the aim. Positive is clockwise.
        offset: Value = constant(0.0) => Field::new("Offset").angle(),
        /// Turns each volley this much further than the one before: the classic spiral.
        spin: Value = constant(0.0) => Field::new("Spin").number("°/volley", -360.0, 360.0, 0.1),
        /// Where bullets start, measured from the centre of whoever fires.
        muzzle: [f32; 2] = [0.0, 0.0] => Field::new("Muzzle").length().signed(),
        /// Each layout multiplies the bullets of those above it: a ring of fans of stacks. With
        /// none, a volley is one bullet.
        layouts: Vec<Layout> = Vec::new() => Field::new("Layout").count(0, 16).section("Layout"),
        /// How fast bullets leave. Negative flies backwards.
        speed: Value = constant(2.0) => Field::new("Speed").speed().signed().section("Bullet"),
        /// What it fires.
        bullet: Bullet = Bullet::default() => Field::new("Bullet"),
    }
}

record! {
    /// When an emitter fires.
    pub struct Timing {
        /// The frame of the first volley. There are 60 frames in a second.
        start: Value = constant(1.0) => Field::new("Start").frames(1),
        /// The time from one volley to the next.
        every: Value = constant(30.0) => Field::new("Every").frames(1),
        /// Stops after this many volleys in all.
        volleys: Option<Value> = None => Field::new("Volleys").count(0, 1_000_000).optional("forever", 10.0),
        /// Fires in groups, with a rest after each.
        burst: Option<Burst> = None => Field::new("Bursts").optional("steady fire", 0.0),
    }
}

record! {
    /// A group of volleys, and the rest after it.
    pub struct Burst {
        /// How many volleys make one burst.
        volleys: Value = constant(3.0) => Field::new("Per burst").count(1, 1_000_000),
        /// The extra time between bursts, on top of the usual gap.
        pause: Value = constant(60.0) => Field::new("Pause").frames(0),
    }
}

choice! {
    /// Which way a volley points, before its offset and spin.
    pub enum Aim {
        /// Always the same way: 0 is right and 90 is down.
        Fixed(Value = constant(90.0)) => Field::new("Fixed angle").angle(),
        /// At the player. The player's own weapon aims at the nearest enemy.
        Player => Field::new("At the player"),
        /// Where the player will be if they keep moving as they are.
        Ahead => Field::new("Ahead of the player"),
    }
}
