use std::collections::VecDeque;

use crate::math::Vec2;
use crate::sim::{ContactReport, Cue, Event, Inspection, MAX_DRAWN, Tunnelled, World};

const MAX_CUES: usize = 8;

/// The contacts of the last half second, oldest first. One frame is too short to see them.
#[derive(Clone, Debug, Default)]
pub struct ContactHistory {
    pub contacts: VecDeque<ContactReport>,
    pub tunnelled: VecDeque<Tunnelled>,
    /// Each with its frame and place.
    pub cues: VecDeque<(u32, Cue, Vec2)>,
}

impl ContactHistory {
    pub const FRAMES: u32 = 30;

    pub fn add(&mut self, world: &World, inspection: &Inspection) {
        let frame = world.frame();
        let is_recent = |then: u32| frame - then < Self::FRAMES;
        self.contacts.retain(|report| is_recent(report.frame) && !report.is_resting);
        self.contacts.extend(inspection.contacts.iter().take(MAX_DRAWN));
        self.contacts.drain(..self.contacts.len().saturating_sub(MAX_DRAWN));
        let cues = world.events().iter().filter_map(|event| match *event {
            Event::Cue { cue, position, .. } => Some((frame, cue, Vec2::from(position))),
            _ => None,
        });
        self.cues.extend(cues.take(MAX_CUES));
        self.cues.drain(..self.cues.len().saturating_sub(MAX_CUES));
        self.cues.retain(|&(then, ..)| is_recent(then));
        self.tunnelled.retain(|slip| is_recent(slip.frame));
        self.tunnelled.extend(&inspection.tunnelled);
        self.tunnelled.drain(..self.tunnelled.len().saturating_sub(MAX_DRAWN));
    }

    /// How strongly a mark from frame `then` is drawn on frame `now`.
    pub fn opacity(then: u32, now: u32) -> f32 {
        let age = now.saturating_sub(then) as f32 / Self::FRAMES as f32;
        1.0 - age * age
    }
}
