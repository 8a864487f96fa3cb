//! Which way a BulletML file's game scrolls, and what that means for its angles.

use super::elements::{Element, Fault, angle_of};
use super::formula::Formula;
use crate::pattern::{Aim, Stage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    Vertical,
    Horizontal,
}

/// A direction as an emitter or a turn has it.
pub struct Direction {
    pub aim: Aim,
    pub offset_deg: Formula,
}

impl Orientation {
    pub fn of(root: Element<'_>) -> Self {
        if root.attribute("type") == Some("horizontal") { Self::Horizontal } else { Self::Vertical }
    }

    /// Returns an arena in which the enemy faces the player.
    pub fn arena(self) -> Stage {
        match self {
            Self::Vertical => Stage { enemy: [240.0, 160.0], ..Stage::default() },
            Self::Horizontal => Stage {
                size: [800.0, 640.0],
                enemy: [660.0, 320.0],
                player: [100.0, 320.0],
                ..Stage::default()
            },
        }
    }

    /// Converts an absolute direction. BulletML's 0 is up, or in a horizontal file left, and ours is
    /// right. A formula goes into the offset, where it can stay as it was written.
    pub fn absolute(self, element: Element<'_>, angle_deg: Formula) -> Result<Direction, Fault> {
        let mut aim_deg = match self {
            Self::Vertical => Formula::Number(-90.0),
            Self::Horizontal => Formula::Number(-180.0),
        };
        let mut offset_deg = angle_deg;
        if let Formula::Number(_) = offset_deg {
            aim_deg = offset_deg.plus(&aim_deg);
            offset_deg = Formula::ZERO;
        }
        Ok(Direction { aim: Aim::Fixed(angle_of(element, &aim_deg)?), offset_deg })
    }
}
