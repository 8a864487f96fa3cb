//! Emitters: when they fire, and where they aim.

use super::{ANY_NUMBER, ARGUMENTS, Bullet, Layout, Pattern, STEPS, Step};
use crate::schema::{Field, NameKind, choice, record};
use crate::value::{Value, constant};

record! {
    /// Timing x aim x layouts x bullet.
    pub struct Emitter {
        /// What the emitter is called in the outline and in messages.
        name: String = String::new() => Field::new("Name").defines(NameKind::Emitter),
        /// Seeds the emitter's random numbers. Left out, it is the place in the list, from 1.
        key: Option<u32> = None => Field::new("Key").hidden(),
        /// A muted emitter fires nothing, in the editor and in a game.
        muted: bool = false => Field::new("Muted").hidden(),
        /// When it fires.
        timing: Timing = Timing::default() => Field::new("Timing").section("Timing"),
        /// A name that each volley sends to the game, for a sound or a shake.
        cue: Option<String> = None => Field::new("Cue").optional("silent", 0.0),
        /// Which way each volley points.
        aim: Aim = Aim::default() => Field::new("Aim").section("Aim"),
        /// Turns every volley away from the aim. Positive is clockwise.
        offset: Value = constant(0.0) => Field::new("Offset").angle(),
        /// Turns each volley this much further than the one before: the classic spiral.
        spin: Value = constant(0.0) => Field::new("Spin").number("°/volley", -360.0, 360.0, 0.1),
        /// Keeps an aim once it is taken, instead of following the target.
        lock: AimLock = AimLock::Never => Field::new("Lock the aim"),
        /// The aim follows its target no faster than this.
        max_turn: Option<Value> = None => Field::new("Top turn rate").turn_rate().at_least(0.0).optional("instant", 0.5),
        /// Where bullets start, measured from the centre of whoever fires.
        muzzle: [f32; 2] = [0.0, 0.0] => Field::new("Muzzle").length().signed(),
        /// A wall between whoever fires and the place where the muzzle or a layout puts a bullet holds
        /// that bullet back. Otherwise it is born beyond the wall.
        needs_clear_line: bool = false => Field::new("Walls block").since(2),
        /// Each layout multiplies the bullets of those above it: a ring of fans of stacks. With
        /// none, a volley is one bullet.
        layouts: Vec<Layout> = Vec::new() => Field::new("Layout").items(16).section("Layout"),
        /// How fast bullets leave. Negative flies backwards.
        speed: Value = constant(2.0) => Field::new("Speed").speed().signed().section("Bullet"),
        // Emitters nest, so reading a file takes many times their size in stack.
        /// What it fires.
        bullet: Box<Bullet> = Box::default() => Field::new("Bullet"),
        /// What each bullet does, from the frame that it is born.
        steps: Vec<Step> = Vec::new() => STEPS.section("Steps"),
        /// Numbers that its fields and its bullets see as `arg1` and so on, worked out as a volley starts.
        /// With none, they see those of the routine that fires.
        arguments: Vec<Value> = Vec::new() => ARGUMENTS,
        /// Emitters that each bullet carries.
        children: Vec<Emitter> = Vec::new() => Field::new("Children").items(Pattern::MAX_EMITTERS).nests().hidden(),
    }
}

record! {
    /// When an emitter fires.
    pub struct Timing {
        /// What sets it off. Only the first choice follows the times below.
        trigger: Trigger = Trigger::Alive => Field::new("Fires"),
        /// The frame of the first volley, counted from the birth of whoever fires. 60 make a second.
        start: Value = constant(1.0) => Field::new("Start").frames(1),
        /// The time from one volley to the next.
        every: Value = constant(30.0) => Field::new("Every").frames(1),
        /// Stops after this many volleys in all.
        volleys: Option<Value> = None => Field::new("Volleys").count(0, 1_000_000).optional("forever", 10.0),
        /// Fires in groups, with a rest after each.
        burst: Option<Burst> = None => Field::new("Bursts").optional("steady fire", 0.0),
        /// A volley is skipped while this is 0. Try the expression `rank > 0.6`.
        condition: Option<Value> = None => ANY_NUMBER.labelled("Only if").optional("always", 1.0),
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
        /// Where the player will be if they keep moving as they are. Each bullet allows for its own
        /// speed and acceleration, but not for a curved path or for its steps.
        Ahead => Field::new("Ahead of the player"),
        /// The way that the parent bullet is heading. In a turn, the bullet's own heading.
        Heading => Field::new("Along the heading"),
        /// This far on from the last shot or aimed turn of the same steps. The first goes at the player.
        Sequence(Value = constant(10.0)) => Field::new("From the last").angle(),
    }
}

choice! {
    /// How long an aim is kept.
    #[derive(Copy)]
    pub enum AimLock {
        /// Each volley aims anew.
        Never => Field::new("Never"),
        /// A whole burst goes where its first volley did.
        Burst => Field::new("For the burst"),
        /// Every volley goes where the very first did.
        Forever => Field::new("For good"),
    }
}

choice! {
    /// What sets an emitter off. Its parent is the bullet that carries it, or else the enemy.
    #[derive(Copy)]
    pub enum Trigger {
        /// By its timing, as long as its parent lives.
        Alive => Field::new("While the parent lives"),
        /// Once, when its parent's lifetime ends, it vanishes by a step, or it is destroyed.
        End => Field::new("When the parent ends"),
        /// Once each time that its parent bullet hits a wall. The heading is that of the bounce.
        Wall => Field::new("At a wall"),
        /// Only when a Fire step names it.
        Step => Field::new("When a step says"),
    }
}

impl Emitter {
    /// The number of emitters that it and all of its descendants make.
    pub fn family_size(&self) -> usize {
        1 + self.children.iter().map(Self::family_size).sum::<usize>()
    }

    /// A copy without the two lists that nest, and that may be far larger than the rest.
    pub fn without_steps_and_children(&self) -> Self {
        Self {
            name: self.name.clone(),
            timing: self.timing.clone(),
            cue: self.cue.clone(),
            aim: self.aim.clone(),
            offset: self.offset.clone(),
            spin: self.spin.clone(),
            max_turn: self.max_turn.clone(),
            layouts: self.layouts.clone(),
            speed: self.speed.clone(),
            bullet: self.bullet.clone(),
            arguments: self.arguments.clone(),
            steps: Vec::new(),
            children: Vec::new(),
            ..*self
        }
    }
}
