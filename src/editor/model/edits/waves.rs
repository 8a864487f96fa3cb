//! The waves of a scrolling stage: ready-made paths, and copies that keep their place on the screen.

use crate::map::{AtEnd, Enemy, Entity, Entry, Map, ScrollTable, wave_clock};
use crate::math::{Vec2, vec2};

/// A path ends this far outside the screen, as a share of it, so that no enemy is seen to vanish.
const BEYOND: f32 = 0.08;

/// A ready-made path. Each leads from where the enemy enters towards the middle of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlightPath {
    Dive,
    Swoop,
    Hook,
    Zigzag,
    Cross,
    Hover,
}

impl FlightPath {
    pub const ALL: [Self; 6] =
        [Self::Dive, Self::Swoop, Self::Hook, Self::Zigzag, Self::Cross, Self::Hover];

    pub fn name_and_help(self) -> (&'static str, &'static str) {
        match self {
            Self::Dive => ("Dive", "Straight past the player."),
            Self::Swoop => ("Swoop", "In a curve, and out through the far side."),
            Self::Hook => ("Hook", "In, round, and back out."),
            Self::Zigzag => ("Zigzag", "Past the player, from side to side."),
            Self::Cross => ("Cross", "Across the screen, far from the player."),
            Self::Hover => ("Hover", "In, and there it stays."),
        }
    }

    /// Its points after the start, in shares of the screen. x runs across it from the side that is
    /// nearer to the enemy, and y from the edge that the ship flies towards.
    pub fn points(self, start: Vec2) -> Vec<Vec2> {
        let x = start.x.max(0.1);
        let y = start.y.clamp(0.15, 0.7);
        match self {
            Self::Dive => vec![vec2(x, 1.0 + BEYOND)],
            Self::Swoop => {
                vec![vec2(x + 0.05, y + 0.15), vec2(x + 0.35, y + 0.3), vec2(1.0 + BEYOND, y + 0.2)]
            }
            Self::Hook => vec![
                vec2(x, y + 0.15),
                vec2(x + 0.15, y + 0.27),
                vec2(x + 0.3, y + 0.15),
                vec2(x + 0.3, -BEYOND),
            ],
            Self::Zigzag => vec![
                vec2(x + 0.25, y + 0.1),
                vec2(x, 0.5f32.max(y + 0.2)),
                vec2(x + 0.25, 0.75f32.max(y + 0.3)),
                vec2(x, 1.0 + BEYOND),
            ],
            Self::Cross => vec![vec2(x + 0.25, y), vec2(1.0 + BEYOND, y + 0.1)],
            Self::Hover => vec![vec2(x, y + 0.05)],
        }
    }

    /// The path for an enemy that has been put outside the screen, where it would otherwise stay unseen.
    pub fn into_view(enemy: &Enemy, table: &ScrollTable) -> Self {
        let start = Screen::entered_by(enemy, table).share_at(enemy.position.into());
        if start.x < 0.0 {
            Self::Cross
        } else if start.y > 1.0 {
            Self::Hook
        } else {
            Self::Dive
        }
    }

    pub fn give_to(self, enemy: &mut Enemy, table: &ScrollTable) {
        let start = Vec2::from(enemy.position);
        let screen = Screen::entered_by(enemy, table);
        let flip = vec2(enemy.handedness(), 1.0);
        enemy.path.clear();
        for share in self.points(screen.share_at(start)) {
            // Adding zero gives no -0.
            let offset = (screen.point_at(share) - start).round() * flip + Vec2::ZERO;
            enemy.path.push(offset.into());
        }
        enemy.at_end = if self == Self::Hover { AtEnd::Stay } else { AtEnd::Leave };
    }
}

/// The screen as an entering enemy meets it, whichever way the stage scrolls.
struct Screen {
    /// The corner of the leading edge that is nearer to the enemy.
    corner: Vec2,
    /// From there along the leading edge, and from there to the trailing edge.
    across: Vec2,
    along: Vec2,
}

impl Screen {
    fn entered_by(enemy: &Enemy, table: &ScrollTable) -> Self {
        let area = table.camera_at(table.entry_clock(enemy, 0.0));
        let along = -table.rail.forward * area.size();
        let mut across = table.rail.forward.perp() * area.size();
        if across.dot(Vec2::from(enemy.position) - area.centre()) > 0.0 {
            across = -across;
        }
        Self { corner: area.centre() - (across + along) / 2.0, across, along }
    }

    fn point_at(&self, share: Vec2) -> Vec2 {
        self.corner + self.across * share.x + self.along * share.y
    }

    fn share_at(&self, point: Vec2) -> Vec2 {
        let share_of = |side: Vec2| (point - self.corner).dot(side) / side.length_squared();
        vec2(share_of(self.across), share_of(self.along))
    }
}

/// If all that was copied from a stage are waves, makes the copy a stage of one screen, on which each has its place.
pub fn put_on_one_screen(copied: &mut Map, source: &Map) {
    let Some(table) = source.scroll_table() else { return };
    let clocks: Option<Vec<u32>> =
        copied.entities.iter().map(|entity| wave_clock(copied, entity)).collect();
    let Some(clocks) = clocks.filter(|clocks| !clocks.is_empty()) else { return };
    for (entity, clock) in copied.entities.iter_mut().zip(clocks) {
        entity.set_position(entity.position() - table.camera_at(clock).min.round());
    }
    copied.camera = source.camera.clone();
}

/// Has the first of the waves that [`put_on_one_screen`] left enter at `clock`, and the others as long after it as before.
pub fn schedule(waves: &mut [Entity], clock: u32, table: &ScrollTable) {
    let clock_of = |enemy: &Enemy| table.entry_clock(enemy, 0.0);
    let first_clock = waves.iter().filter_map(Entity::enemy).map(clock_of).min().unwrap_or(0);
    for enemy in waves.iter_mut().filter_map(Entity::enemy_mut) {
        let own_clock = clock.saturating_add(clock_of(enemy) - first_clock);
        enemy.entry = Entry::Frame(own_clock);
        enemy.position =
            (Vec2::from(enemy.position) + table.camera_at(own_clock).min.round()).into();
    }
}
