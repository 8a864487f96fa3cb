//! What part of a map is on the screen.

use crate::math::{RandomStream, Vec2};
use crate::schema::{Field, choice, record};
use crate::value::{FrameContext, Pose, Scope, SpawnContext, Value, constant};

const SIZE: Field = Field::new("Screen size").number("px", 16.0, 100_000.0, 1.0);
/// The fastest scroll, in pixels a frame.
const MAX_SCROLL_SPEED: f32 = 100.0;
/// The label of the random stream that a scroll speed draws from. It is part of the replay format:
/// with another, a stage of random speed would no longer play to its recorded hashes.
const SCROLL_SPEED_STREAM: u64 = u64::MAX;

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
        /// The width and height of the screen, which is also the playfield.
        size: [f32; 2] = [480.0, 640.0] => SIZE,
        /// The way that the screen moves over the map.
        direction: Direction = Direction::Up => Field::new("Towards"),
        /// How fast it moves. Here `frame` is the stage's clock.
        speed: Value = constant(1.0) => Field::new("Scroll speed").number("px/frame", 0.0, MAX_SCROLL_SPEED, 0.01),
        /// The stage does not end while an enemy is on the screen that can be shot down or has a time
        /// limit. Otherwise it waits only for bosses, and for enemies on a path that leads away.
        waits_for_enemies: bool = false => Field::new("Until clear").since(2),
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
    /// The unit vector along which the screen moves.
    pub fn forward(&self) -> Vec2 {
        match self.direction {
            Direction::Up => Vec2::NEG_Y,
            Direction::Right => Vec2::X,
            Direction::Down => Vec2::Y,
            Direction::Left => Vec2::NEG_X,
        }
    }

    /// The axis along which the screen moves: 0 for x and 1 for y.
    pub fn axis(&self) -> usize {
        match self.direction {
            Direction::Right | Direction::Left => 0,
            Direction::Up | Direction::Down => 1,
        }
    }

    /// The speed during the step that leaves the clock at `frame_context.frame`.
    pub fn speed_at(&self, frame_context: &FrameContext, seed: u64) -> f32 {
        let stream = RandomStream::new(seed).branch(SCROLL_SPEED_STREAM);
        let random = stream.branch(frame_context.frame.into());
        let spawn_context = SpawnContext { random, ..SpawnContext::default() };
        let mut scope = Scope::new(frame_context, spawn_context, Pose::default());
        scope.number(&self.speed).clamp(0.0, MAX_SCROLL_SPEED)
    }
}
