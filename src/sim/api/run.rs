//! Starting a world, stepping it, and asking how the run stands.

use crate::file::Error;
use crate::level::{Level, clamp_box};
use crate::sim::blend::blended;
use crate::sim::events::Event;
use crate::sim::input::Input;
use crate::sim::options::Options;
use crate::sim::problems::Problem;
use crate::sim::save;
use crate::sim::world::World;

impl World {
    /// Frame 0 of the level, with the default options.
    pub fn new(level: &Level) -> Self {
        Self::build(level, Options::default())
    }

    /// Frame 0 of the level.
    pub fn with_options(level: &Level, options: Options) -> Self {
        Self::build(level, options)
    }

    /// The whole state, for a save game or a player who joins late. It is the same on every platform, and
    /// later versions read it. It holds neither the level nor the last step's events.
    ///
    /// ```
    /// use curtainfire::{Input, Level, World};
    ///
    /// let level = Level::load("patterns/spiral.ron")?;
    /// let mut world = World::new(&level);
    /// world.step(Input::default());
    /// let restored = World::from_bytes(&level, &world.to_bytes())?;
    /// assert_eq!(restored.state_hash(), world.state_hash());
    /// # Ok::<(), curtainfire::Error>(())
    /// ```
    #[doc(alias = "save")]
    pub fn to_bytes(&self) -> Vec<u8> {
        save::write(self)
    }

    /// The world that [`to_bytes`](Self::to_bytes) saved, which goes on just as that would have. In a
    /// project, `level` may be any room. Its numbers and its art may have changed since.
    ///
    /// # Errors
    /// If the bytes are damaged or from a later version. [`ErrorKind::Changed`](crate::ErrorKind::Changed)
    /// if the level has other entities, phases, emitters or steps, or its enemies enter in another order.
    ///
    /// # Panics
    /// A checksum finds damage, but not forgery. Bytes that were made to pass it can cause a panic.
    #[doc(alias = "restore")]
    pub fn from_bytes(level: &Level, bytes: &[u8]) -> Result<Self, Error> {
        save::read(level, bytes)
    }

    /// Plays one frame, a sixtieth of a second.
    pub fn step(&mut self, input: Input) {
        self.play_frame(input, None, None);
    }

    /// The level that is being played. In a project it is the room that the player is in, so draw its art.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The number of steps so far.
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// What happened during the last step, in the order that it did.
    pub fn events(&self) -> &[Event] {
        &self.ledger.events
    }

    /// Has the [`events`](Self::events) of later steps include [`Event::EnemyEntered`], [`Event::EnemyLeft`]
    /// and [`Event::PatternsEnded`]. They are left out at first, since a game may take any event for a
    /// sign that something was fired or hit. This changes nothing in the run.
    pub fn report_lifecycle(&mut self, is_wanted: bool) {
        self.options.reports_lifecycle = is_wanted;
    }

    /// Whether the player has reached an exit, or the stage has ended.
    pub fn is_finished(&self) -> bool {
        self.stage.is_finished
    }

    /// The player's power: what the rules start with, plus the pickups collected, less what hits have cost.
    pub fn power(&self) -> u32 {
        self.ledger.power
    }

    /// Sets the [`power`](Self::power), as after a death or for the next stage.
    pub fn set_power(&mut self, power: u32) {
        self.ledger.power = power;
    }

    /// The sum of the scores of destroyed enemies, bonuses and collected pickups.
    pub fn score(&self) -> u64 {
        self.ledger.score
    }

    /// What has gone wrong in the patterns so far, once for each emitter and cause.
    pub fn problems(&self) -> &[Problem] {
        self.problems.all()
    }

    /// A fingerprint of the game's state, for checking that two runs agree. Replay files hold these,
    /// so later versions keep to them.
    #[doc(alias = "checksum")]
    pub fn state_hash(&self) -> u64 {
        self.hash().0
    }

    /// Changes the difficulty, as [`Options::rank`](crate::Options::rank) sets it.
    #[doc(alias = "set_difficulty")]
    pub fn set_rank(&mut self, rank: f32) {
        self.options = self.options.rank(rank);
    }

    /// Sets every pattern's parameter of this name from the next step on, keeping it within the
    /// range that its designer gave. Returns `false`, and changes nothing, if no pattern has one
    /// or the value is NaN.
    pub fn set_parameter(&mut self, name: &str, value: f32) -> bool {
        if value.is_nan() {
            return false;
        }
        self.scripts.parameters.set(self.level.program(), name, value)
    }

    /// The top left and bottom right corners of the part of the map that is on the screen.
    pub fn camera(&self) -> [[f32; 2]; 2] {
        self.stage.camera.corners()
    }

    /// Between the last camera at 0 and this one at 1.
    pub fn camera_at(&self, blend: f32) -> [[f32; 2]; 2] {
        let last = self.stage.last_camera;
        let now = self.stage.camera;
        [blended(now.min, now.min - last.min, blend), blended(now.max, now.max - last.max, blend)]
    }

    /// Says which part of a [`bullets_only`](crate::Level::bullets_only) level is on the screen, by
    /// two opposite corners. Bullets that leave it by 50 pixels are removed. Any other level keeps
    /// its own playfield, and ignores this.
    #[doc(alias = "set_playfield")]
    pub fn set_field(&mut self, corners: [[f32; 2]; 2]) {
        if !self.level.has_player()
            && let Some(playfield) = clamp_box(corners)
        {
            self.stage.playfield = playfield;
            self.stage.camera = playfield;
        }
    }
}
