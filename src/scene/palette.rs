//! The colours of the playfield. It is dark in both of the editor's themes, as bullets need it to be.

use super::bitmap::premultiplied;
use crate::value::Colour;

/// A colour in sRGB with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink(pub [u8; 4]);

impl From<Colour> for Ink {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        Self([red, green, blue, 255])
    }
}

impl Ink {
    const fn hex(rgb: u32) -> Self {
        Self(((rgb << 8) | 0xff).to_be_bytes())
    }

    /// Multiplies its alpha by `opacity`.
    pub const fn faded(self, opacity: f32) -> Self {
        let Self([red, green, blue, alpha]) = self;
        Self([red, green, blue, (alpha as f32 * opacity) as u8])
    }

    /// Returns the colour that is `share` of the way from the playfield's to this one. Unlike a faded
    /// colour, it hides what is behind it.
    pub fn dimmed(self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let background = f32::from(PLAYFIELD.0[channel]);
            (background * (1.0 - share) + f32::from(self.0[channel]) * share).round() as u8
        }))
    }

    pub fn premultiplied(self) -> [u8; 4] {
        let Self([red, green, blue, alpha]) = self;
        premultiplied([red, green, blue], alpha)
    }

    pub fn is_clear(self) -> bool {
        self.0[3] == 0
    }
}

pub const CLEAR: Ink = Ink([0; 4]);
pub const WHITE: Ink = Ink::hex(0xffffff);
/// What lies around the playfield.
pub const BACKDROP: Ink = Ink::hex(0x121319);
/// The playfield itself.
pub const PLAYFIELD: Ink = Ink::hex(0x07080e);
pub const FIELD_EDGE: Ink = Ink::hex(0x343850);
pub const GRID: Ink = WHITE.faded(0.05);
pub const LABEL_BACKING: Ink = PLAYFIELD.faded(0.85);

// The collision grid.
pub const WALL: Ink = Ink::hex(0x272c42);
pub const WALL_FACE: Ink = Ink::hex(0x6a76a8);
pub const WALL_FACE_OVER_ART: Ink = Ink::hex(0xb9c4ff);
pub const PLATFORM: Ink = Ink::hex(0xc99a5b);
/// Marks art that looks like ground, and has no collision.
pub const FALSE_GROUND: Ink = Ink::hex(0xff4fd8);
pub const BLOCK: Ink = Ink::hex(0x8fd3c7);
pub const DOOR: Ink = Ink::hex(0xffd166);
pub const HAZARD: Ink = Ink::hex(0xf2613f);
pub const SPIKES: Ink = Ink::hex(0xf08a8a);

// Actors and entities.
pub const PLAYER: Ink = Ink::hex(0x7fe7ff);
pub const PLAYER_HULL: Ink = Ink::hex(0x1c4f6e);
pub const SCORE: Ink = Ink::hex(0x6fb4ff);
pub const POWER: Ink = Ink::hex(0xffa04d);
pub const LIFE: Ink = Ink::hex(0xff6b8e);
pub const BOMB: Ink = Ink::hex(0x6dffb0);
pub const SHIELD: Ink = Ink::hex(0x7fd4ff);
pub const MARKER: Ink = Ink::hex(0xc9a8ff);
pub const CHECKPOINT: Ink = Ink::hex(0x6dffb0);
pub const EXIT: Ink = Ink::hex(0xffe98a);
pub const SCREEN_EDGE: Ink = Ink::hex(0x9aa5d6);
pub const BODY: Ink = Ink::hex(0x8fa8ff);
pub const FIXED_BODY: Ink = Ink::hex(0x8b90a3);

// The selection and the overlays.
pub const SELECTION: Ink = Ink::hex(0xffc14d);
pub const CELLS: Ink = Ink::hex(0x38b6c9);
pub const CELL_COUNT: Ink = Ink::hex(0x8fe6f2);
pub const QUERY: Ink = Ink::hex(0xf5f0a0);
pub const CANDIDATE: Ink = Ink::hex(0xd0d4e8);
pub const NORMAL: Ink = Ink::hex(0x6dff8f);
pub const PENETRATION: Ink = Ink::hex(0xffa23e);
pub const HITBOX: Ink = Ink::hex(0xe8ff5a);
pub const SWEEP: Ink = Ink::hex(0xc792ff);
pub const TUNNELLED: Ink = Ink::hex(0xff4545);
/// What is missing, unfair or lost.
pub const ERROR: Ink = Ink::hex(0xff4545);
pub const PROBE: Ink = Ink::hex(0xff7ad9);
pub const PATH: Ink = Ink::hex(0xa9b4d8);
