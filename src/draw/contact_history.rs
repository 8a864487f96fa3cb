//! What has happened lately, kept so that its marks can fade.

use std::collections::VecDeque;

use crate::math::Vec2;
use crate::sim::{ContactReport, Cue, Event, Inspection, MAX_DRAWN, Tunnelled, World};

const MAX_CUES: usize = 8;

/// A cue, and when and where it was sent.
#[derive(Clone, Copy, Debug)]
pub struct SentCue {
    pub cue: Cue,
    pub frame: u32,
    pub position: Vec2,
}

/// The contacts and cues of the last half second, oldest first. One frame is too short to see them.
#[derive(Clone, Debug, Default)]
pub struct ContactHistory {
    pub contacts: VecDeque<ContactReport>,
    pub tunnelled: VecDeque<Tunnelled>,
    pub cues: VecDeque<SentCue>,
}

impl ContactHistory {
    /// How long anything is kept.
    pub const FRAMES: u32 = 30;

    /// Adds the frame that has just been played, and forgets what is too old.
    pub fn add(&mut self, world: &World, inspection: &Inspection) {
        // Places, ids and cues are those of one room.
        if let Some(Event::RoomEntered { .. }) = world.events().first() {
            *self = Self::default();
        }
        let frame = world.frame();
        let is_recent = |then: u32| frame - then < Self::FRAMES;
        // A resting contact is reported anew on every frame.
        self.contacts.retain(|report| is_recent(report.frame) && !report.is_resting);
        self.contacts.extend(inspection.contacts.iter().take(MAX_DRAWN));
        keep_newest(&mut self.contacts, MAX_DRAWN);

        let cues = world.events().iter().filter_map(|event| match *event {
            Event::Cue { cue, position, .. } => {
                Some(SentCue { cue, frame, position: position.into() })
            }
            _ => None,
        });
        self.cues.extend(cues.take(MAX_CUES));
        keep_newest(&mut self.cues, MAX_CUES);
        self.cues.retain(|sent| is_recent(sent.frame));

        self.tunnelled.retain(|tunnelled| is_recent(tunnelled.frame));
        self.tunnelled.extend(&inspection.tunnelled);
        keep_newest(&mut self.tunnelled, MAX_DRAWN);
    }

    /// Returns how strongly a mark from frame `then` is drawn on frame `now`.
    pub fn opacity(then: u32, now: u32) -> f32 {
        let age = now.saturating_sub(then) as f32 / Self::FRAMES as f32;
        1.0 - age * age
    }
}

fn keep_newest<T>(items: &mut VecDeque<T>, count: usize) {
    items.drain(..items.len().saturating_sub(count));
}
