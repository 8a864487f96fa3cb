//! What the editor and the reference say about the two choices of a curve.
//!
//! They are declared in `value`, which knows nothing of the schema.

use super::{Field, reflect_choice};
use crate::value::{Axis, Easing};

reflect_choice! {
    Axis {
        /// Frames since the pattern started.
        Frame => Field::new("Frame"),
        /// The number of the volley, from 0.
        Volley => Field::new("Volley"),
        /// The bullet's place in its volley, from 0.
        Index => Field::new("Index"),
        /// Frames since the bullet, or whoever fires, was born.
        Age => Field::new("Age"),
        /// The difficulty, from 0 to 1.
        Rank => Field::new("Rank"),
    }
}

reflect_choice! {
    Easing {
        /// At one rate.
        Linear => Field::new("Linear"),
        /// Starts slowly.
        In => Field::new("Ease in"),
        /// Ends slowly.
        Out => Field::new("Ease out"),
        /// Starts and ends slowly.
        InOut => Field::new("Ease in and out"),
        /// Stays, then jumps at the end.
        Hold => Field::new("Hold"),
    }
}
