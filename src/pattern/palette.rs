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
        period: Option<u32> = None => Field::new("One pass").count(1, 1_000_000).optional("automatic", 12.0),
        /// The colours, in order.
        colours: Vec<Colour> = vec![Colour::PINK, Colour::CYAN] => Field::new("Colour").items(32).always_written(),
    }
}

choice! {
    /// What chooses a bullet's colour.
    #[derive(Copy)]
    pub enum PaletteAxis {
        /// Its place in the volley. A gradient goes once round the whole volley.
        Index => Field::new("Index"),
        /// The number of the volley.
        Volley => Field::new("Volley"),
        /// Its age, so that it changes as it flies. A gradient stays at its last colour.
        Age => Field::new("Age"),
    }
}

impl Palette {
    /// `count` is the size of the volley. `None` if there are no colours.
    pub fn colour_at(&self, position: u32, count: u32) -> Option<Colour> {
        let stops = self.colours.len() as u32;
        let last = self.colours.len().checked_sub(1)?;
        let period = self.period.unwrap_or(match (self.by, self.blends) {
            (PaletteAxis::Age, false) => stops * 20,
            (PaletteAxis::Age, true) => 120,
            (_, false) => stops,
            (PaletteAxis::Index, true) => count.max(1),
            (PaletteAxis::Volley, true) => stops * 10,
        });
        let (passed, spans) = match (self.by, self.blends) {
            (PaletteAxis::Age, true) => (position.min(period), last as u32),
            _ => (position % period, stops),
        };
        let stop = (passed * spans / period) as usize;
        let within = passed * spans % period;
        let part = if self.blends { within as f32 / period as f32 } else { 0.0 };
        Some(self.colours[stop].blend(self.colours[(stop + 1) % self.colours.len()], part))
    }
}
