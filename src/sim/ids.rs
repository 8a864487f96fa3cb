//! The names of the things in a world.

use std::fmt;

/// Names the player, an entity, a guest, a pickup or a bullet. Within a run no id is used
/// twice, so an old one cannot name something else. Going back to a snapshot takes back the ids
/// that were given since.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub(crate) u64);

impl Id {
    pub(crate) const PLAYER: Self = Self(0);

    /// The number that it displays as, and that `curtainfire sim --trace` prints.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The id with this number. One that was never given out names nothing.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Whose side a bullet is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "faction")]
pub enum Team {
    /// It hurts the player.
    Enemy,
    /// It hurts enemies.
    Player,
}

impl Team {
    pub(crate) const ALL: [Self; 2] = [Self::Enemy, Self::Player];
}

/// Names something that can run a script, and says which store to find it in.
///
/// A handle may outlive what it names. It then finds nothing, because no id is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    Player,
    /// The player too, but their bomb's pattern starts and stops apart from their weapon's.
    Bomb,
    Enemy(Id),
    Guest(Id),
    Bullet(BulletHandle),
}

impl Handle {
    #[inline]
    pub fn id(self) -> Id {
        match self {
            Self::Player | Self::Bomb => Id::PLAYER,
            Self::Enemy(id) | Self::Guest(id) => id,
            Self::Bullet(bullet) => bullet.id,
        }
    }
}

/// Finds a bullet that has a motion state, wherever in its pool it has moved to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BulletHandle {
    /// Tells the bullet from a later one that has been given the same key.
    pub id: Id,
    pub team: Team,
    /// The key of its motion state in that team's pool.
    pub key: u32,
}
