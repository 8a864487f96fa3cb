//! The path of a stage's camera, in space and in time.
//!
//! Distances are along the rail, from where the camera starts.

use super::{Map, Scrolling};
use crate::math::{Aabb, FRAMES_PER_SECOND, Vec2};
use crate::value::{FrameContext, constant};

/// A boss that waits on the map stops the scroll once it is this share of the way into the screen.
const HOLD_DEPTH: f32 = 0.2;
/// How far behind the screen's middle the player starts, as a share of the screen.
const START_LEAD: f32 = 0.375;

/// The straight line along which a stage's camera moves.
#[derive(Clone, Debug)]
pub struct Rail {
    /// What the camera shows on frame 0.
    pub start: Aabb,
    pub forward: Vec2,
    pub length_px: f32,
}

impl Rail {
    /// A rail starts at the near end of the map, unless the player starts beyond that first screen.
    pub(super) fn new(map: &Map, scrolling: &Scrolling) -> Self {
        let player = Vec2::from(map.player.position);
        let forward = scrolling.forward();
        let axis = scrolling.axis();
        let screen = |ahead_px: f32| map.screen_around(player + forward * ahead_px, scrolling.size);
        // Screens are kept within the map, so going further than it is long finds its ends.
        let far_px = map.bounds().size()[axis] + player[axis].abs();
        let first = screen(-far_px);
        let last = screen(far_px);
        let start =
            if first.contains(player) { first } else { screen(scrolling.size[axis] * START_LEAD) };
        let length_px = (last.min - start.min).dot(forward).max(0.0);
        Self { start, forward, length_px }
    }

    /// What the camera shows once it has gone this far.
    pub fn camera_at(&self, distance_px: f32) -> Aabb {
        self.start.moved(self.forward * distance_px.min(self.length_px))
    }

    /// How far the camera must go until `point` is `depth_px` behind its leading edge.
    pub fn distance_to(&self, point: Vec2, depth_px: f32) -> f32 {
        (point - self.start.centre()).dot(self.forward) - self.depth_px() / 2.0 + depth_px
    }

    /// The screen's extent along the rail.
    pub fn depth_px(&self) -> f32 {
        self.start.size().dot(self.forward.abs())
    }

    /// How far behind the leading edge a waiting boss stops the scroll.
    pub fn hold_depth_px(&self) -> f32 {
        self.depth_px() * HOLD_DEPTH
    }

    /// Where a player starts for the camera to start at `camera`.
    #[cfg(feature = "editor")]
    pub fn start_within(&self, camera: Aabb) -> Vec2 {
        camera.centre() - self.forward * (self.depth_px() * START_LEAD)
    }
}

/// Where a stage's camera is on each frame of its clock, at the default rank. Timed waves are
/// placed against it.
#[derive(Clone, Debug)]
pub struct ScrollTable {
    pub rail: Rail,
    /// How far the camera has gone on each frame. It never falls, and has frame 0 at least.
    distances_px: Vec<f32>,
}

impl ScrollTable {
    /// A scroll that has not ended after an hour is not followed further.
    const MAX_FRAMES: u32 = 3600 * FRAMES_PER_SECOND;
    const DEFAULT_RANK: f32 = 0.5;

    pub(super) fn new(rail: Rail, scrolling: &Scrolling) -> Self {
        let never_moves = scrolling.speed == constant(0.0);
        let mut frame_context = FrameContext::typical(Self::DEFAULT_RANK);
        let mut distances_px = vec![0.0];
        // The sum is kept in f64, so that small speeds still count far from the start.
        let mut distance_px = 0.0;
        while !never_moves
            && distance_px < f64::from(rail.length_px)
            && frame_context.frame < Self::MAX_FRAMES
        {
            frame_context.frame += 1;
            distance_px += f64::from(scrolling.speed_at(&frame_context, 0));
            distances_px.push((distance_px as f32).min(rail.length_px));
        }
        // A scroll that stops for good ends on the frame that it stops.
        let final_distance_px = distances_px[distances_px.len() - 1];
        let last_clock = distances_px.partition_point(|&distance| distance < final_distance_px);
        distances_px.truncate(last_clock + 1);
        Self { rail, distances_px }
    }

    /// How far the camera has gone by this frame.
    pub fn distance_at(&self, clock: u32) -> f32 {
        self.distances_px[clock.min(self.last_clock()) as usize]
    }

    /// What the camera shows on this frame.
    pub fn camera_at(&self, clock: u32) -> Aabb {
        self.rail.camera_at(self.distance_at(clock))
    }

    /// The frame on which the map ends, or a scroll that stands for good stops.
    pub fn last_clock(&self) -> u32 {
        self.distances_px.len() as u32 - 1
    }

    /// The first frame on which the camera has gone this far, or else the last.
    #[cfg(feature = "cli")]
    pub fn clock_at(&self, distance_px: f32) -> u32 {
        let clock = self.distances_px.partition_point(|&distance| distance < distance_px) as u32;
        clock.min(self.last_clock())
    }

    /// The frame on which an enemy of this radius enters.
    #[cfg(feature = "cli")]
    pub fn entry_clock(&self, enemy: &super::Enemy, radius: f32) -> u32 {
        match enemy.entry {
            super::Entry::Frame(clock) => clock,
            super::Entry::InView => {
                self.clock_at(self.rail.distance_to(enemy.position.into(), -radius))
            }
        }
    }
}
