//! The map that a level plays: the document's own or a pattern's arena, with a caller's changes.

use std::borrow::Cow;
use std::sync::Arc;

use crate::collision::Tunnelling;
use crate::collision::tiles::CellGrid;
use crate::map::{
    Camera, Enemy, EnemyType, Entity, Link, Map, Phase, Player, PlayerMover, Rules, Ship,
};
use crate::math::IVec2;
use crate::pattern::{Pattern, Shooter};
use crate::value::constant;

/// The key by which the map of an arena links to its pattern.
pub(super) const ARENA_KEY: &str = "stage";
/// How far beyond the player's hit radius a bullet grazes in an arena.
const ARENA_GRAZE_PX: f32 = 13.0;

/// Ways in which a level differs from its document.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub player_start: Option<[f32; 2]>,
    pub mover: Option<PlayerMover>,
    pub tunnelling: Option<Tunnelling>,
    /// Where the first entity stands, which in an arena is the enemy.
    pub enemy_position: Option<[f32; 2]>,
    /// There is no player, no entity and no scrolling, since the game brings its own.
    pub bullets_only: bool,
    /// Patterns of other levels, which a game can run by name.
    pub more_patterns: Vec<(Link, Arc<Pattern>)>,
}

impl Overrides {
    /// Whether any of them is more than a place in one room.
    pub(super) fn concern_every_room(&self) -> bool {
        self.mover.is_some()
            || self.tunnelling.is_some()
            || self.bullets_only
            || !self.more_patterns.is_empty()
    }

    /// Changes a map, which is copied only if there is anything to change.
    pub(super) fn apply_to(&self, map: &mut Cow<'_, Map>) {
        let Self {
            player_start,
            mover,
            tunnelling,
            enemy_position,
            bullets_only,
            more_patterns: _,
        } = self;
        let is_plain = player_start.is_none()
            && mover.is_none()
            && tunnelling.is_none()
            && enemy_position.is_none()
            && !bullets_only;
        if is_plain {
            return;
        }
        let map = map.to_mut();
        if let Some(start) = self.player_start {
            map.player.position = start;
        }
        if let Some(mover) = &self.mover {
            map.player.mover = mover.clone();
        }
        if let Some(tunnelling) = self.tunnelling {
            map.tunnelling = tunnelling;
        }
        if let Some(position) = self.enemy_position
            && let Some(enemy) = map.entities.first_mut()
        {
            enemy.set_position(position.into());
        }
        if self.bullets_only {
            map.entities.clear();
            map.camera = Camera::Whole;
            map.player.weapon = Link::None;
            map.player.rules = Rules::default();
        }
    }
}

/// A map with one enemy and the player, one of whom fires the pattern.
pub(super) fn arena_of(pattern: &Pattern) -> Map {
    let arena = &pattern.stage;
    let link = Link::to_key(ARENA_KEY);
    let (enemy_pattern, weapon) = match arena.fired_by {
        Shooter::Enemy => (link, Link::None),
        Shooter::Player => (Link::None, link),
    };
    let phase = Phase { pattern: enemy_pattern, hit_points: constant(0.0), ..Phase::default() };
    let ship =
        Ship { speed: arena.player_speed, focus_speed: arena.focus_speed, ..Ship::default() };
    let player = Player {
        position: arena.player,
        radius: arena.player_radius,
        graze_radius: arena.player_radius + ARENA_GRAZE_PX,
        weapon,
        // Every contact should show, so a hit gives no respite.
        invulnerable_frames: 0,
        mover: PlayerMover::Ship(ship),
        ..Player::default()
    };
    Map {
        cells: CellGrid::empty(IVec2::ONE),
        tunnelling: arena.tunnelling,
        player,
        enemy_types: vec![EnemyType { phases: vec![phase], ..EnemyType::default() }],
        entities: vec![Entity::Enemy(Enemy { position: arena.enemy, ..Enemy::default() })],
        ..Map::default()
    }
}
