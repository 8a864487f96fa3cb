//! The stage store: how far a level has got.

pub mod saved;
pub mod schedule;
pub mod walls;

use schedule::SpawnSchedule;
use walls::Walls;

use super::env::Env;
use super::events::Event;
use super::flags::Flags;
use super::ids::Id;
use super::journey::Passage;
use super::ledger::Ledger;
use crate::level::Level;
use crate::map::{Camera, Rail};
use crate::math::{Aabb, StateHash, Vec2};

/// What has been scrolled past is removed this far behind the screen.
const LEFT_BEHIND_PX: f32 = 50.0;
/// A following camera lets the player stray this share of the screen from its middle.
const DEAD_ZONE: f32 = 0.1;
/// The share of the way back to the dead zone that it makes up on each frame.
const CATCH_UP: f32 = 0.15;
/// However fast the player moves, they stay within this share of the screen from its middle.
const MAX_STRAY: f32 = 0.4;

/// A level's clock, its camera, its playfield, its walls and the enemies that have yet to enter.
#[derive(Clone, Debug)]
pub struct Stage {
    /// The frames so far, less those for which an enemy held the scroll.
    pub clock: u32,
    /// How far along its rail the camera has scrolled.
    scrolled_px: f64,
    pub camera: Aabb,
    /// The camera before the last step.
    pub last_camera: Aabb,
    /// The playfield: the camera in a scrolling stage, and otherwise the whole map.
    pub playfield: Aabb,
    /// The playfield's move in the last step.
    pub scroll: Vec2,
    pub walls: Walls,
    pub schedule: SpawnSchedule,
    /// The centre of the last checkpoint that the player entered.
    pub checkpoint: Option<Vec2>,
    /// The regions that the player is in.
    pub occupied_regions: Vec<Id>,
    /// The way by which the player is about to leave the room.
    pub leaving: Option<Passage>,
    pub is_finished: bool,
}

impl Stage {
    /// `start` is where the player is.
    pub fn new(level: &Level, flags: &Flags, start: Vec2) -> Self {
        let map = level.map();
        let playfield = rail_of(level).map_or(level.collision_map().bounds, |rail| rail.start);
        let camera = match &map.camera {
            Camera::Following(following) => map.screen_around(start, following.size),
            Camera::Whole | Camera::Scrolling(_) => playfield,
        };
        Self {
            clock: 0,
            scrolled_px: 0.0,
            camera,
            last_camera: camera,
            playfield,
            scroll: Vec2::ZERO,
            walls: Walls::new(level, flags),
            schedule: SpawnSchedule::new(level),
            checkpoint: None,
            occupied_regions: Vec::new(),
            leaving: None,
            is_finished: false,
        }
    }

    /// Moves the camera and the playfield along the rail, no further than its end.
    pub fn scroll_by(&mut self, rail: &Rail, distance_px: f32) {
        self.scrolled_px = (self.scrolled_px + f64::from(distance_px)).min(rail.length_px.into());
        let playfield = rail.camera_at(self.scrolled_px as f32);
        self.scroll = playfield.min - self.playfield.min;
        self.playfield = playfield;
        self.camera = playfield;
    }

    /// Whether the camera has scrolled at least this far along its rail.
    pub fn has_reached(&self, distance_px: f32) -> bool {
        self.scrolled_px >= f64::from(distance_px)
    }

    /// Whether the camera has scrolled so far past a circle that it will not be seen again.
    pub fn is_left_behind(&self, level: &Level, centre: Vec2, radius: f32) -> bool {
        let Some(rail) = rail_of(level) else {
            return false;
        };
        let depth_px = rail.depth_px() + radius + LEFT_BEHIND_PX;
        f64::from(rail.distance_to(centre, depth_px)) < self.scrolled_px
    }

    /// Eases a following camera towards the player.
    pub fn follow_player(&mut self, level: &Level, player: Vec2) {
        let Camera::Following(following) = &level.map().camera else {
            return;
        };
        let size = self.camera.size();
        let centre = self.camera.centre();
        let keep_within =
            |share: f32, centre: Vec2| centre.clamp(player - size * share, player + size * share);
        let eased = centre + (keep_within(DEAD_ZONE, centre) - centre) * CATCH_UP;
        self.camera = level.map().screen_around(keep_within(MAX_STRAY, eased), following.size);
    }

    /// Returns the last checkpoint if that is in the playfield, and otherwise the place in the
    /// playfield where the player started.
    pub fn respawn_point(&self, level: &Level) -> Vec2 {
        if let Some(checkpoint) = self.checkpoint
            && self.playfield.contains(checkpoint)
        {
            return checkpoint;
        }
        let scrolled =
            rail_of(level).map_or(Vec2::ZERO, |rail| self.playfield.min - rail.start.min);
        Vec2::from(level.map().player.position) + scrolled
    }

    /// Ends the level, unless it has ended already or is lost. `exit` is the region that ended it.
    pub fn finish(&mut self, exit: Option<Id>, ledger: &mut Ledger) {
        if !self.is_finished && !ledger.is_lost() {
            self.is_finished = true;
            ledger.events.push(Event::Finished { exit });
        }
    }

    /// Queues each formation whose frame has come, or whose place has come into view.
    pub fn schedule_spawns(&mut self, env: &Env<'_>, flags: &Flags) {
        let level = env.level;
        self.schedule.release_held(env, flags);
        while let Some((clock, entity)) = self.schedule.pop_timed(level, self.clock) {
            let planned_origin = match &level.spawn_table().scroll_table {
                Some(scroll_table) => scroll_table.camera_at(clock).min,
                None => self.playfield.min,
            };
            self.schedule.queue_formation(env, flags, entity, planned_origin);
        }
        for place in (0..self.schedule.waiting_count()).rev() {
            let (distance_px, entity) = self.schedule.waiting_at(level, place);
            let (placed, kind) = level.placement(entity);
            let position = Vec2::from(placed.position);
            match level.map().camera {
                // They wait in order of distance, so none of the rest is in view either.
                Camera::Scrolling(_) if f64::from(distance_px) > self.scrolled_px => break,
                Camera::Following(_) if !self.camera.grown(kind.radius).contains(position) => {
                    continue;
                }
                _ => {}
            }
            self.schedule.stop_waiting(place);
            if !self.is_left_behind(level, position, kind.radius) {
                self.schedule.queue_formation(env, flags, entity, self.playfield.min);
            }
        }
    }

    pub fn hash(&self) -> StateHash {
        let Self {
            clock,
            scrolled_px,
            camera,
            last_camera: _,
            playfield: _,
            scroll: _,
            ref walls,
            ref schedule,
            checkpoint,
            occupied_regions: _,
            leaving,
            is_finished,
        } = *self;
        let hash = StateHash::default()
            .word(clock)
            .float(scrolled_px)
            .vector(camera.min)
            .word(is_finished);
        let hash = walls.add_to(schedule.add_to(hash));
        let hash = leaving.map_or(hash, |passage| hash.word(passage.room as u64));
        checkpoint.map_or(hash, |point| hash.vector(point))
    }

    /// Returns the heap memory that a clone takes.
    #[cfg(feature = "cli")]
    pub fn bytes(&self) -> usize {
        self.walls.bytes() + self.schedule.bytes() + size_of_val(self.occupied_regions.as_slice())
    }
}

/// Returns the line that the camera scrolls along, if the level is a scrolling stage.
pub fn rail_of(level: &Level) -> Option<&Rail> {
    let scroll_table = level.spawn_table().scroll_table.as_ref()?;
    Some(&scroll_table.rail)
}
