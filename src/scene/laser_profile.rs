//! The colours across a laser.

/// The colour of a laser at one distance from its axis.
#[derive(Clone, Copy)]
pub struct Stop {
    /// The distance, in multiples of the laser's radius.
    pub radii: f32,
    /// How much of the laser's colour and of white it has.
    pub colour: f32,
    pub white: f32,
    /// How much it hides. Where it hides nothing, its colour is added as light.
    pub alpha: f32,
}

/// A laser's cross-section, from the edge of its glow to its axis.
pub const PROFILE: [Stop; 7] = [
    Stop { radii: 2.4, colour: 0.0, white: 0.0, alpha: 0.0 },
    Stop { radii: 1.6, colour: 0.12, white: 0.0, alpha: 0.0 },
    Stop { radii: 1.08, colour: 0.4, white: 0.0, alpha: 0.0 },
    Stop { radii: 0.92, colour: 1.0, white: 0.0, alpha: 1.0 },
    Stop { radii: 0.62, colour: 1.0, white: 0.0, alpha: 1.0 },
    Stop { radii: 0.3, colour: 0.0, white: 1.0, alpha: 1.0 },
    Stop { radii: 0.0, colour: 0.0, white: 1.0, alpha: 1.0 },
];

/// Returns the colour at any distance from the axis.
pub fn stop_at(radii: f32) -> Stop {
    let Some([outer, inner]) = PROFILE.array_windows().find(|[_, inner]| inner.radii <= radii)
    else {
        return PROFILE[0];
    };
    let inward = ((outer.radii - radii) / (outer.radii - inner.radii)).max(0.0);
    let between = |from: f32, to: f32| from + (to - from) * inward;
    Stop {
        radii,
        colour: between(outer.colour, inner.colour),
        white: between(outer.white, inner.white),
        alpha: between(outer.alpha, inner.alpha),
    }
}
