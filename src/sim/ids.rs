//! The names of the things in a world.

use serde::{Deserialize, Serialize};

use std::fmt;

/// Names the player, an entity, a guest, a pickup or a bullet. Within a run no id is used
/// twice, so an old one cannot name something else. Going back to a snapshot takes back the ids
/// that were given since. It can be serialised with serde, to keep it beside a saved world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
// A plain tag is quicker to copy and to branch on than one that is folded into a field.
#[repr(u64)]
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

    pub fn bullet_mut(&mut self) -> Option<&mut BulletHandle> {
        if let Self::Bullet(bullet) = self { Some(bullet) } else { None }
    }
}

/// Finds a bullet that has a motion state, wherever in its pool it has moved to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "SavedHandle", into = "SavedHandle")]
pub struct BulletHandle {
    /// Tells the bullet from a later one that has been given the same key.
    pub id: Id,
    pub team: Team,
    /// The key of its motion state in that team's pool.
    pub key: u32,
}

impl BulletHandle {
    /// The key of a bullet without a motion state, which finds nothing.
    pub const NO_MOTION: u32 = u32::MAX;
    /// The key of a handle whose bullet has changed teams. It finds nothing, even if that changes back.
    pub const DISOWNED: u32 = u32::MAX - 1;
}

/// A [`BulletHandle`] as a saved world has it. The key is looked up anew.
#[derive(Serialize, Deserialize)]
struct SavedHandle {
    id: Id,
    team: Team,
    is_disowned: bool,
}

impl From<BulletHandle> for SavedHandle {
    fn from(BulletHandle { id, team, key }: BulletHandle) -> Self {
        Self { id, team, is_disowned: key == BulletHandle::DISOWNED }
    }
}

impl From<SavedHandle> for BulletHandle {
    fn from(SavedHandle { id, team, is_disowned }: SavedHandle) -> Self {
        Self { id, team, key: if is_disowned { Self::DISOWNED } else { Self::NO_MOTION } }
    }
}
