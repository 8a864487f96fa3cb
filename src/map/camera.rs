//! What part of a map is on the screen, and how that scrolls.

use super::{Enemy, Entry, Map};
use crate::math::{Aabb, FRAMES_PER_SECOND, RandomStream, Vec2};
use crate::schema::{Field, choice, record};
use crate::value::{FrameContext, Pose, Scope, SpawnContext, Value, constant};

const SIZE: Field = Field::new("Screen size").number("px", 16.0, 100_000.0, 1.0);
/// A boss that waits on the map stops the scroll once it is this far into the screen.
const HOLD_DEPTH: f32 = 0.2;
/// How far ahead of the screen's middle a scrolling stage's player is put back, as a share of it.
const START_LEAD: f32 = 0.375;

choice! {
    /// What part of the map is on the screen.
    pub enum Camera {
        /// All of it.
        Whole => Field::new("The whole map"),
        /// The screen moves by itself, and carries the ship, bullets and flyers along.
        Scrolling(Scrolling = Scrolling::default()) => Field::new("Scrolling stage"),
        /// The screen follows the player. Enemies wake as they come into it.
        Following(Following = Following::default()) => Field::new("Follows the player"),
    }
}

record! {
    /// A stage that scrolls until the map ends.
    pub struct Scrolling {
        /// The width and height of the screen, which is also the field.
        size: [f32; 2] = [480.0, 640.0] => SIZE,
        /// The way that the screen moves over the map.
        direction: Direction = Direction::Up => Field::new("Towards"),
        /// How fast it moves. Here `frame` is the stage's clock.
        speed: Value = constant(1.0) => Field::new("Scroll speed").number("px/frame", 0.0, 100.0, 0.01),
    }
}

record! {
    /// A camera that keeps the player near its middle.
    pub struct Following {
        /// The width and height of the screen.
        size: [f32; 2] = [400.0, 240.0] => SIZE,
    }
}

choice! {
    /// The way that a stage scrolls.
    #[derive(Copy)]
    pub enum Direction {
        /// From the bottom of the map.
        Up => Field::new("Up"),
        /// From its left.
        Right => Field::new("Right"),
        /// From its top.
        Down => Field::new("Down"),
        /// From its right.
        Left => Field::new("Left"),
    }
}

impl Scrolling {
    pub fn forward(&self) -> Vec2 {
        [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X][self.direction as usize]
    }

    pub fn axis(&self) -> usize {
        usize::from(self.forward().x == 0.0)
    }
}

/// The way of a scrolling camera over its map.
#[derive(Clone, Debug)]
pub struct Rail {
    pub start: Aabb,
    pub forward: Vec2,
    pub length_px: f32,
}

impl Rail {
    pub fn camera_at(&self, way_px: f32) -> Aabb {
        self.start.moved(self.forward * way_px.min(self.length_px))
    }

    /// How far the camera must go until `point` is `depth_px` behind its leading edge.
    pub fn way_to(&self, point: Vec2, depth_px: f32) -> f32 {
        (point - self.start.centre()).dot(self.forward) - self.depth_px() / 2.0 + depth_px
    }

    /// The screen's extent along the way.
    pub fn depth_px(&self) -> f32 {
        self.start.size().dot(self.forward.abs())
    }

    pub fn hold_depth_px(&self) -> f32 {
        self.depth_px() * HOLD_DEPTH
    }

    /// Where a player starts for the camera to start at `camera`.
    pub fn start_within(&self, camera: Aabb) -> Vec2 {
        camera.centre() - self.forward * (self.depth_px() * START_LEAD)
    }
}

/// Where a scrolling camera is on each frame of the stage's clock, at the default rank. Timed
/// waves are placed against it.
#[derive(Clone, Debug)]
pub struct ScrollTable {
    pub rail: Rail,
    ways_px: Vec<f32>,
}

impl ScrollTable {
    const MAX_FRAMES: u32 = 3600 * FRAMES_PER_SECOND;

    pub fn way_at(&self, clock: u32) -> f32 {
        self.ways_px[(clock as usize).min(self.ways_px.len() - 1)]
    }

    pub fn camera_at(&self, clock: u32) -> Aabb {
        self.rail.camera_at(self.way_at(clock))
    }

    /// The first frame on which it has gone this far, or else its last.
    pub fn clock_at(&self, way_px: f32) -> u32 {
        self.ways_px.partition_point(|&way| way < way_px).min(self.ways_px.len() - 1) as u32
    }

    /// The frame on which the map ends, or a scroll that stands for good stops.
    pub fn last_clock(&self) -> u32 {
        self.ways_px.len() as u32 - 1
    }

    pub fn entry_clock(&self, enemy: &Enemy, radius: f32) -> u32 {
        match enemy.entry {
            Entry::Frame(clock) => clock,
            Entry::InView => self.clock_at(self.rail.way_to(enemy.position.into(), -radius)),
        }
    }
}

impl Scrolling {
    /// The speed during the step that leaves the clock at `frame_context.frame`.
    pub fn speed_at(&self, frame_context: &FrameContext, seed: u64) -> f32 {
        let random = RandomStream::new(seed).branch(u64::MAX).branch(frame_context.frame.into());
        Scope::new(
            frame_context,
            SpawnContext { random, ..SpawnContext::default() },
            Pose::default(),
        )
        .number(&self.speed)
        .clamp(0.0, 100.0)
    }
}

impl Map {
    pub fn bounds(&self) -> Aabb {
        Aabb { min: Vec2::ZERO, max: self.cells.size().as_vec2() * Vec2::from(self.cell_size) }
    }

    pub fn scrolling(&self) -> Option<&Scrolling> {
        if let Camera::Scrolling(scrolling) = &self.camera { Some(scrolling) } else { None }
    }

    /// A screen of this size, or of the map's if that is smaller, as near `centre` as it can be.
    pub fn screen_around(&self, centre: Vec2, size: [f32; 2]) -> Aabb {
        Aabb::around(centre, Vec2::from(size).min(self.bounds().size()) / 2.0)
            .kept_within(self.bounds())
    }

    /// It starts at the near end of the map, unless the player starts beyond that first screen.
    pub fn rail(&self) -> Option<Rail> {
        let scrolling = self.scrolling()?;
        let player = Vec2::from(self.player.position);
        let forward = scrolling.forward();
        let axis = scrolling.axis();
        let screen =
            |ahead_px: f32| self.screen_around(player + forward * ahead_px, scrolling.size);
        let far_px = self.bounds().size()[axis] + player[axis].abs();
        let first = screen(-far_px);
        let last = screen(far_px);
        let start =
            if first.contains(player) { first } else { screen(scrolling.size[axis] * START_LEAD) };
        Some(Rail { start, forward, length_px: (last.min - start.min).dot(forward).max(0.0) })
    }

    pub fn scroll_table(&self) -> Option<ScrollTable> {
        let rail = self.rail()?;
        let scrolling = self.scrolling()?;
        let mut frame_context = FrameContext::typical(0.5);
        let mut ways_px = vec![0.0];
        let mut way_px = 0.0;
        while way_px < f64::from(rail.length_px)
            && frame_context.frame < ScrollTable::MAX_FRAMES
            && scrolling.speed != constant(0.0)
        {
            frame_context.frame += 1;
            way_px += f64::from(scrolling.speed_at(&frame_context, 0));
            ways_px.push((way_px as f32).min(rail.length_px));
        }
        ways_px.truncate(ways_px.partition_point(|&way| way < ways_px[ways_px.len() - 1]) + 1);
        Some(ScrollTable { rail, ways_px })
    }
}
