//! Several colours for the bullets of one emitter.

use crate::schema::{Field, choice, record};
use crate::value::Colour;

record! {
    /// Several colours for the bullets of one emitter.
    pub struct Palette {
        /// What moves on through the colours.
        by: PaletteAxis = PaletteAxis::Index => Field::new("Colour by"),
        /// Fades from each colour to the next, instead of jumping.
        blends: bool = false => Field::new("Gradient"),
        /// How many bullets, volleys or frames one pass through the colours takes.
        period: Option<u32> = None => Field::new("Cycle length").count(1, 1_000_000).optional("automatic", 12.0),
        /// The colours, in order.
        colours: Vec<Colour> = vec![Colour::PINK, Colour::CYAN] => Field::new("Colour").items(32).always_written(),
    }
}

choice! {
    /// What chooses a bullet's colour.
    #[derive(Copy)]
    pub enum PaletteAxis {
        /// Its place in the volley. A gradient goes once round the whole volley.
        Index => Field::new("Place in the volley"),
        /// The number of the volley.
        Volley => Field::new("Volley"),
        /// Its age, so that it changes as it flies. A gradient stays at its last colour.
        Age => Field::new("Age"),
        /// Chance. A gradient gives any colour between two neighbours.
        Random => Field::new("Chance").since(2),
    }
}

impl Palette {
    /// Without a period, each colour shows for this long as a bullet ages.
    const FRAMES_PER_COLOUR: u32 = 20;
    /// Without a period, a gradient over age takes this long.
    const GRADIENT_FRAMES: u32 = 120;
    /// Without a period, a gradient over volleys takes this many for each colour.
    const VOLLEYS_PER_COLOUR: u32 = 10;

    /// The colour at `position` on its axis, in a volley of `count`. `None` if it has no colours.
    pub fn colour_at(&self, position: u32, count: u32) -> Option<Colour> {
        if self.colours.is_empty() {
            return None;
        }
        let stops = self.colours.len() as u32;
        let period = self.period.unwrap_or_else(|| self.automatic_period(count));
        // The way through the palette is `progress / period` colours, kept whole to be exact.
        let progress = if self.blends && self.by == PaletteAxis::Age {
            position.min(period) * (stops - 1)
        } else {
            position % period * stops
        };
        let stop = (progress / period) as usize;
        let next = (stop + 1) % self.colours.len();
        let part = if self.blends { (progress % period) as f32 / period as f32 } else { 0.0 };
        Some(self.colours[stop].blend(self.colours[next], part))
    }

    fn automatic_period(&self, count: u32) -> u32 {
        let stops = self.colours.len() as u32;
        match self.by {
            PaletteAxis::Age if self.blends => Self::GRADIENT_FRAMES,
            PaletteAxis::Age => stops * Self::FRAMES_PER_COLOUR,
            PaletteAxis::Index if self.blends => count.max(1),
            PaletteAxis::Volley if self.blends => stops * Self::VOLLEYS_PER_COLOUR,
            PaletteAxis::Index | PaletteAxis::Volley | PaletteAxis::Random => stops,
        }
    }

    /// The colour for a random number from 0 to 1. `None` if it has no colours.
    pub fn colour_by_chance(&self, chance: f32) -> Option<Colour> {
        let last = self.colours.len().checked_sub(1)?;
        let spans = if self.blends { last } else { last + 1 };
        let place = chance * spans as f32;
        let stop = (place as usize).min(last);
        let part = if self.blends { place - stop as f32 } else { 0.0 };
        Some(self.colours[stop].blend(self.colours[(stop + 1).min(last)], part))
    }
}
