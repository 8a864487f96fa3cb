//! Enemy types, and their placements on a map.

use super::entity::{ENTITY_TYPE, ID, NAME, POSITION, PROPERTIES, TAGS};
use super::entity::{FLAG, SETS};
use super::{Entrance, Link, Loot, Part, Pause, Property};
use crate::pattern::Sprite;
use crate::schema::{Field, NameKind, SHARED, choice, record, shareable};
use crate::value::{Colour, Value, constant, difficulty_of};

record! {
    /// What all the enemies of one kind share.
    pub struct EnemyType {
        /// What placements call it.
        name: String = String::new() => NAME.defines(NameKind::EnemyType).section("Enemy type"),
        /// Its shape in the editor and in renders. A game draws its own.
        hull: Hull = Hull::Drone => Field::new("Hull"),
        /// The colour of that shape.
        colour: Colour = Colour::hex(0xff8aa8) => Field::new("Colour"),
        /// Your own art, in place of that shape. A Turret's turns to the player.
        sprite: Option<Sprite> = None => Field::new("Sprite").optional("the hull", 0.0),
        /// The radius that shots hit and that hurts the player.
        radius: f32 = 14.0 => Field::new("Radius").length(),
        /// What destroying it is worth.
        score: u32 = 100 => Field::new("Score").number("points", 0.0, 1e9, 2.0),
        /// It stays on the map as that scrolls, and walls stop it. Otherwise it flies.
        ground: bool = false => Field::new("On the ground"),
        /// It walks under gravity and turns at walls, in place of any path. Its patterns turn with it.
        walker: Option<Walker> = None => Field::new("Walks").optional("follows its path", 0.0).since(2),
        /// The scroll and the stage's clock wait while it lives: a boss.
        holds_scroll: bool = false => Field::new("Holds scroll"),
        /// It flies in, and holds its fire, its timer and its wounds until it is in place.
        entrance: Option<Entrance> = None => Field::new("Entrance").optional("fights at once", 0.0).since(2),
        /// What it fires, one phase after another. It is gone when the last one ends.
        phases: Vec<Phase> = vec![Phase::default()] => Field::new("Phase").items(100).section("Phases"),
        /// Other enemies that it carries, such as turrets. They move and mirror with it, and go when it does.
        parts: Vec<Part> = Vec::new() => Field::new("Part").items(EnemyType::MAX_PARTS).section("Parts").since(2),
        /// What it leaves when it is destroyed.
        drops: Vec<Loot> = Vec::new() => Field::new("Drop").items(16).section("Drops"),
        /// It belongs to the project, and every room has it.
        shared: bool = false => SHARED,
    }
}

shareable!(EnemyType, EnemyType, name);

record! {
    /// How an enemy walks. It sets out to the right, or to the left if it is mirrored.
    pub struct Walker {
        /// How fast it walks.
        speed: f32 = 0.75 => Field::new("Walk speed").speed(),
        /// It turns back rather than walking off an edge.
        turns_at_ledges: bool = true => Field::new("Minds ledges"),
        /// How quickly it falls.
        gravity: f32 = 0.26 => Field::new("Gravity").acceleration().at_least(0.001),
        /// The fastest fall.
        fall_speed: f32 = 7.0 => Field::new("Fall cap").speed().at_least(0.01),
    }
}

choice! {
    /// How an enemy is drawn.
    #[derive(Copy)]
    pub enum Hull {
        /// A hexagon.
        Drone => Field::new("Drone"),
        /// A dart that points the way it flies.
        Fighter => Field::new("Fighter"),
        /// A gun on a base, which follows the player.
        Turret => Field::new("Turret"),
        /// A wide ship.
        Cruiser => Field::new("Cruiser"),
        /// A core in a turning ring of blades.
        Boss => Field::new("Boss"),
    }
}

record! {
    /// A part of an enemy's life. It ends with its hit points, its time, or a Vanish step.
    pub struct Phase {
        /// What it is called, such as the name of a spell card.
        name: String = String::new() => NAME,
        /// What it fires.
        pattern: Link = Link::default() => Field::new("Pattern").refers_to(NameKind::Pattern),
        /// The damage that ends it. With 0 none does.
        hit_points: Value = constant(30.0) => Field::new("Hit points").number("HP", 0.0, 1e9, 0.5).varies_since(2),
        /// Nothing hurts it. Outlasting its time limit counts as beating it.
        survival: bool = false => Field::new("Survival").since(2),
        /// It ends by itself after this long. An enemy that outlasts its last phase gives nothing.
        frames: Option<u32> = None => Field::new("Time limit").frames(1).optional("none", 1200.0),
        /// What becomes of the enemy's bullets, and those of its parts, when it ends.
        bullets: Cancel = Cancel::Stay => Field::new("Then bullets"),
        /// The score for beating it without a hit or a bomb.
        bonus: u32 = 0 => Field::new("Bonus").number("points", 0.0, 1e9, 20.0).since(2),
        /// A rest before it starts, in which the enemy neither fires nor is hurt.
        pause: Option<Pause> = None => Field::new("Pause first").optional("starts at once", 0.0).since(2),
        /// It is played on some difficulties only.
        only_on: Option<Difficulties> = None => Field::new("Only on").optional("every difficulty", 0.0).since(2),
    }
}

choice! {
    /// What becomes of an enemy's bullets.
    #[derive(Copy)]
    pub enum Cancel {
        /// They fly on.
        Stay => Field::new("Stay"),
        /// They are removed.
        Vanish => Field::new("Vanish"),
        /// They turn into pickups of 10 points, which fly to the player.
        Pickups => Field::new("Become pickups"),
    }
}

record! {
    /// Where, when and how often an enemy type appears.
    pub struct Enemy {
        /// What it is called in the outline.
        name: String = String::new() => NAME.section("Enemy"),
        /// The entity type that gives it a role, a picture and fields.
        entity_type: Option<String> = None => ENTITY_TYPE,
        /// The name of its type. Without one it has the defaults, and fires nothing.
        kind: String = String::new() => Field::new("Type").refers_to(NameKind::EnemyType),
        /// Its centre as it enters.
        position: [f32; 2] = [0.0, 0.0] => POSITION,
        /// Flips its path and its patterns left to right.
        mirrored: bool = false => Field::new("Mirrored"),
        /// When it appears.
        entry: Entry = Entry::InView => Field::new("Enters").section("Entry"),
        /// It does not appear until this flag is on.
        waits_for: Option<String> = None => FLAG.labelled("Waits for").optional("no flag", 0.0),
        /// It does not appear at all if this flag is on by then, so that a boss stays beaten.
        unless: Option<String> = None => FLAG.labelled("Not after").optional("no flag", 0.0),
        /// The flag that is turned on when the last of its formation is destroyed.
        sets: Option<String> = None => SETS,
        /// How many come, one after another from the same place.
        count: u32 = 1 => Field::new("Formation of").count(1, 100),
        /// The time between the members of a formation.
        gap: u32 = 20 => Field::new("Apart by").frames(0),
        /// How fast it follows its path.
        speed: f32 = 2.0 => Field::new("Speed").speed().section("Path"),
        /// What it does at the end of its path.
        at_end: AtEnd = AtEnd::Leave => Field::new("At the end"),
        /// The points that a smooth path leads through, measured from its position. They are
        /// dragged on the canvas.
        path: Vec<[f32; 2]> = Vec::new() => Field::new("Point").position().items(64),
        /// The difficulties on which it appears.
        difficulties: Difficulties = Difficulties::default() => Field::new("Difficulties").section("Difficulties"),
        /// Values of its own for the parameters of its patterns.
        parameters: Vec<Setting> = Vec::new() => Field::new("Parameter").items(64).section("Parameters"),
        /// Words for the game.
        tags: Vec<String> = Vec::new() => TAGS,
        /// Named values for the game.
        properties: Vec<Property> = Vec::new() => PROPERTIES,
        /// What other entities refer to it by. With 0, none does.
        id: u32 = 0 => ID,
        /// The seed of its random numbers. Without one that is its place among the entities, from 1.
        key: Option<u32> = None => Field::new("Key").count(0, u32::MAX).optional("its place", 0.0).hidden().since(2),
    }
}

choice! {
    /// When an enemy appears.
    #[derive(Copy)]
    pub enum Entry {
        /// When the camera reaches it, or from the start if the camera shows the whole map.
        InView => Field::new("When in view"),
        /// On this frame of the stage's clock. A flyer keeps its place on the screen, however
        /// fast the map has scrolled.
        Frame(u32 = 60) => Field::new("On a frame").frames(0),
    }
}

choice! {
    /// What an enemy does at the end of its path.
    #[derive(Copy)]
    pub enum AtEnd {
        /// It is gone, and gives nothing.
        Leave => Field::new("Leave"),
        /// It stays there.
        Stay => Field::new("Stay"),
        /// Its path closes, and it goes round again.
        Loop => Field::new("Loop"),
        /// It goes back and forth.
        Patrol => Field::new("Patrol"),
    }
}

record! {
    /// The four quarters of the rank.
    pub struct Difficulties {
        /// It appears at a rank up to 0.25.
        easy: bool = true => Field::new("Easy"),
        /// It appears above that, up to 0.5.
        normal: bool = true => Field::new("Normal"),
        /// It appears above that, up to 0.75.
        hard: bool = true => Field::new("Hard"),
        /// It appears above 0.75.
        lunatic: bool = true => Field::new("Lunatic"),
    }
}

record! {
    /// One placement's value for a parameter.
    pub struct Setting {
        /// The name of the parameter in the pattern.
        name: String = String::new() => NAME.refers_to(NameKind::Parameter),
        /// Its value here, which is kept within its range.
        value: f32 = 1.0 => Field::new("Value").number("", -1e6, 1e6, 0.02).always_written(),
    }
}

impl Difficulties {
    /// Whether the enemy appears at this rank.
    pub fn include(&self, rank: f32) -> bool {
        [self.easy, self.normal, self.hard, self.lunatic][difficulty_of(rank)]
    }
}

impl EnemyType {
    /// The limit on its parts, with the parts of those.
    pub const MAX_PARTS: u32 = 64;

    /// Whether it stays on the map as that scrolls.
    pub fn is_on_ground(&self) -> bool {
        self.ground || self.walker.is_some()
    }

    /// Whether its health and its phase are shown across the screen.
    pub fn is_boss(&self) -> bool {
        self.holds_scroll || self.entrance.is_some()
    }

    /// Whether the tools show it phase by phase.
    #[cfg(feature = "cli")]
    pub fn is_fought_by_phase(&self) -> bool {
        self.is_boss() || self.phases.len() > 1
    }

    /// Lists the indices of the phases that are played at this rank.
    pub fn phases_at(&self, rank: f32) -> impl Iterator<Item = usize> {
        (0..self.phases.len()).filter(move |&index| {
            self.phases[index].only_on.as_ref().is_none_or(|only_on| only_on.include(rank))
        })
    }

    /// Returns the index of the phase that follows another at this rank.
    pub fn phase_after(&self, phase: usize, rank: f32) -> Option<usize> {
        self.phases_at(rank).find(|&index| index > phase)
    }

    /// Returns the index of its first phase at this rank, unless it has phases for other ranks only.
    pub fn first_phase(&self, rank: f32) -> Option<usize> {
        if self.phases.is_empty() { Some(0) } else { self.phases_at(rank).next() }
    }
}

impl Enemy {
    /// Returns the seed of its random numbers, given its index among the entities.
    pub fn key_at(&self, index: usize) -> u32 {
        self.key.unwrap_or(index as u32 + 1)
    }

    /// The factor for its x offsets: 1, or -1 when it is mirrored.
    pub fn handedness(&self) -> f32 {
        if self.mirrored { -1.0 } else { 1.0 }
    }

    /// Whether it moves along with a scrolling camera. A flyer that waits on the map without a
    /// path does not, or it would hang at the edge of the screen.
    pub fn rides_along(&self, kind: &EnemyType) -> bool {
        !kind.is_on_ground() && (self.entry != Entry::InView || !self.path.is_empty())
    }
}
