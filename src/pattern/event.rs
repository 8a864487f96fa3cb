//! What happens in a pattern at set times: events among its bullets, and its enemy's wandering.

use super::{STEPS, Step};
use crate::schema::{Field, NameKind, record};

record! {
    /// Something that many bullets do together, at a time of the pattern.
    pub struct TimedEvent {
        /// What it is called on the timeline.
        name: String = String::new() => Field::new("Name").section("Event"),
        /// The pattern's frame on which it happens.
        at: u32 = 120 => Field::new("At").frames(1),
        /// It happens again this often.
        every: Option<u32> = None => Field::new("Again every").frames(1).optional("once", 300.0),
        /// Its emitters leave out their volleys for this long from each time that it happens.
        holds_fire: u32 = 0 => Field::new("Holds fire for").frames(0),
        /// The emitters whose live bullets take part. With none, all do. Another enemy's bullets never do.
        emitters: Vec<String> = Vec::new() => Field::new("Emitter").items(64).refers_to(NameKind::Emitter).section("Only the bullets of"),
        /// What each of those bullets does, beside its own steps.
        steps: Vec<Step> = Vec::new() => STEPS.section("Steps"),
    }
}

record! {
    /// An enemy's glides to random points of a box.
    pub struct Wander {
        /// The width and height of the box. Its corners are dragged on the canvas.
        size: [f32; 2] = [240.0, 80.0] => Field::new("Box").length(),
        /// The middle of the box, measured from where the enemy is placed.
        centre: [f32; 2] = [0.0, 0.0] => Field::new("Box centre").length().signed(),
        /// How long it stands before each glide.
        rest: u32 = 60 => Field::new("Rests for").frames(0),
        /// How long each glide takes.
        frames: u32 = 60 => Field::new("Glides for").frames(1),
    }
}

/// The times at which an event keeps an emitter from firing.
#[derive(Clone, Copy, Debug)]
pub struct Ceasefire {
    first_frame: u32,
    period_frames: Option<u32>,
    length_frames: u32,
}

impl TimedEvent {
    pub fn ceasefire(&self) -> Option<Ceasefire> {
        let Self { at, every, holds_fire, .. } = *self;
        (holds_fire > 0).then_some(Ceasefire {
            first_frame: at,
            period_frames: every,
            length_frames: holds_fire,
        })
    }
}

impl Ceasefire {
    /// Whether it holds on this frame of its pattern.
    pub fn holds_on(self, frame: u32) -> bool {
        let Some(since) = frame.checked_sub(self.first_frame) else { return false };
        self.period_frames.map_or(since, |period| since % period) < self.length_frames
    }
}
