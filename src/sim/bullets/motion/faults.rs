//! The formulas of paths that gave no finite number on one frame.

use smallvec::SmallVec;

/// An expression in a bullet's path that gave no finite number.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    /// The bullet's emitter, as an index into the program's emitters.
    pub emitter: u32,
    /// The label of the expression's field.
    pub field: &'static str,
}

/// A set of faults.
#[derive(Default)]
pub struct Faults(SmallVec<[Fault; 4]>);

impl Faults {
    #[cold]
    pub fn add(&mut self, emitter: u32, field: &'static str) {
        let fault = Fault { emitter, field };
        if let Err(place) = self.0.binary_search(&fault) {
            self.0.insert(place, fault);
        }
    }

    /// Returns them in an order that does not depend on how the bullets are stored.
    pub fn into_sorted(self) -> impl Iterator<Item = Fault> {
        self.0.into_iter()
    }
}
