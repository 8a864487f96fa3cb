//! Colours, and how they are written.

use serde::{Deserialize, Serialize};

/// An sRGB colour, written `"#ff4d6d"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const RED: Self = Self::hex(0xff4d6d);
    pub const ORANGE: Self = Self::hex(0xff9440);
    pub const YELLOW: Self = Self::hex(0xffd84a);
    pub const GREEN: Self = Self::hex(0x4fe08a);
    pub const CYAN: Self = Self::hex(0x3fd4f0);
    pub const BLUE: Self = Self::hex(0x4f86ff);
    pub const VIOLET: Self = Self::hex(0xa970ff);
    pub const PINK: Self = Self::hex(0xff6ad5);

    /// The colour that is `part` of the way to `other`, from 0 to 1.
    pub fn blend(self, other: Self, part: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let from = f32::from(self.0[channel]);
            let to = f32::from(other.0[channel]);
            (from * (1.0 - part) + to * part).round() as u8
        }))
    }

    /// The colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }
}

impl Default for Colour {
    fn default() -> Self {
        Self::YELLOW
    }
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.trim().trim_start_matches('#');
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        match u32::from_str_radix(digits, 16) {
            Ok(rgb) if is_hex => Ok(Self::hex(rgb)),
            _ => Err(format!("{text:?} is not a colour: write six hex digits, as in \"#ff4d6d\"")),
        }
    }
}

impl From<Colour> for String {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}
