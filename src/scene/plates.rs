//! The convex plates that the shapes of enemies are made of.
//!
//! A plate's corners are in multiples of the enemy's radius, with x along the way that it faces.

use crate::math::{Vec2, direction, vec2};

/// The width of a plate's bright edge on screen.
pub const RIM_POINTS: f32 = 1.25;

const FIGHTER_WING: [Vec2; 4] =
    [vec2(0.5, 0.2), vec2(-0.5, 1.15), vec2(-1.0, 1.0), vec2(-0.5, 0.0)];
const FIGHTER_BODY: [Vec2; 4] =
    [vec2(1.3, 0.0), vec2(-0.2, 0.45), vec2(-0.9, 0.0), vec2(-0.2, -0.45)];
const TURRET_BARREL: [Vec2; 4] =
    [vec2(0.0, -0.2), vec2(1.45, -0.2), vec2(1.45, 0.2), vec2(0.0, 0.2)];
const CRUISER_WING: [Vec2; 4] =
    [vec2(0.25, 0.3), vec2(0.1, 1.2), vec2(-0.4, 1.2), vec2(-0.65, 0.3)];
const CRUISER_POD: [Vec2; 4] =
    [vec2(0.85, 1.1), vec2(0.0, 1.35), vec2(-0.75, 1.1), vec2(0.0, 0.85)];
const CRUISER_BODY: [Vec2; 5] =
    [vec2(1.1, 0.0), vec2(0.45, 0.58), vec2(-0.85, 0.42), vec2(-0.85, -0.42), vec2(0.45, -0.58)];
const BOSS_BLADE: [Vec2; 4] = [vec2(0.6, -0.25), vec2(1.45, 0.05), vec2(0.95, 0.3), vec2(0.6, 0.2)];

/// One piece of a hull.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plate {
    DroneBody,
    DroneCore,
    FighterWing,
    FighterBody,
    TurretBase,
    TurretBarrel,
    TurretDome,
    CruiserWing,
    CruiserPod,
    CruiserBody,
    BossBlade,
    BossDisc,
    BossHub,
    Core,
}

impl Plate {
    /// Every plate, in the order of their numbers.
    pub const ALL: [Self; 14] = [
        Self::DroneBody,
        Self::DroneCore,
        Self::FighterWing,
        Self::FighterBody,
        Self::TurretBase,
        Self::TurretBarrel,
        Self::TurretDome,
        Self::CruiserWing,
        Self::CruiserPod,
        Self::CruiserBody,
        Self::BossBlade,
        Self::BossDisc,
        Self::BossHub,
        Self::Core,
    ];

    /// Its corners, clockwise.
    pub fn corners(self) -> Vec<Vec2> {
        match self {
            Self::DroneBody => regular_polygon(6, 1.1),
            Self::DroneCore => regular_polygon(6, 0.4),
            Self::FighterWing => FIGHTER_WING.into(),
            Self::FighterBody => FIGHTER_BODY.into(),
            Self::TurretBase => regular_polygon(8, 1.1),
            Self::TurretBarrel => TURRET_BARREL.into(),
            Self::TurretDome => regular_polygon(10, 0.62),
            Self::CruiserWing => CRUISER_WING.into(),
            Self::CruiserPod => CRUISER_POD.into(),
            Self::CruiserBody => CRUISER_BODY.into(),
            Self::BossBlade => BOSS_BLADE.into(),
            Self::BossDisc => regular_polygon(12, 0.85),
            Self::BossHub => regular_polygon(6, 0.58),
            Self::Core => regular_polygon(6, 0.26),
        }
    }

    /// The share of the enemy's colour that it is filled with.
    pub fn brightness(self) -> f32 {
        match self {
            Self::BossDisc => 0.16,
            Self::TurretBase | Self::CruiserWing => 0.18,
            Self::FighterWing => 0.22,
            Self::DroneBody => 0.25,
            Self::CruiserBody | Self::BossBlade => 0.3,
            Self::TurretDome => 0.35,
            Self::FighterBody | Self::CruiserPod | Self::BossHub => 0.4,
            Self::TurretBarrel => 0.5,
            Self::DroneCore | Self::Core => 1.0,
        }
    }

    pub fn has_rim(self) -> bool {
        self.brightness() < 1.0
    }
}

fn regular_polygon(sides: u32, radius: f32) -> Vec<Vec2> {
    (0..sides).map(|corner| direction(360.0 * corner as f32 / sides as f32) * radius).collect()
}
