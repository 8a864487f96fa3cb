//! The hits to expect, and whether two such numbers differ by more than chance.

use super::pilot::SKILLS;

/// A smaller difference in hits is of no interest, however certain it is.
const MIN_DIFFERENCE: f64 = 0.15;

/// The hits of each pilot's runs, as far as their mean and their spread need them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate([Sums; SKILLS.len()]);

#[derive(Clone, Copy, Debug, Default)]
struct Sums {
    runs: f64,
    hits: f64,
    squares: f64,
}

impl Sums {
    /// The variance of the mean. It is not known after one run.
    fn variance_of_mean(self) -> f64 {
        if self.runs < 2.0 {
            return f64::INFINITY;
        }
        let squared_deviations = self.squares - self.hits * self.hits / self.runs;
        squared_deviations.max(0.0) / (self.runs - 1.0) / self.runs
    }
}

impl Estimate {
    /// Counts a run of the pilot with this index in [`SKILLS`].
    pub fn add(&mut self, skill: usize, hits: usize) {
        let hits = hits as f64;
        let sums = &mut self.0[skill];
        sums.runs += 1.0;
        sums.hits += hits;
        sums.squares += hits * hits;
    }

    /// The hits that one pilot takes in the mean, if it has flown.
    pub fn of_skill(&self, skill: usize) -> Option<f32> {
        let Sums { runs, hits, .. } = self.0[skill];
        (runs > 0.0).then(|| (hits / runs) as f32)
    }

    /// The mean over the pilots that have flown, if any has.
    pub fn mean(&self) -> Option<f32> {
        let means: Vec<f32> = (0..SKILLS.len()).filter_map(|skill| self.of_skill(skill)).collect();
        (!means.is_empty()).then(|| means.iter().sum::<f32>() / means.len() as f32)
    }

    /// Whether it is more than another by so many standard errors of their difference. Only the pilots who
    /// have flown both count.
    pub fn exceeds(&self, other: &Self, standard_errors: f64) -> bool {
        let mut pilots = 0.0;
        let mut difference = 0.0;
        let mut variance = 0.0;
        for (own, other) in self.0.into_iter().zip(other.0) {
            if own.runs > 0.0 && other.runs > 0.0 {
                pilots += 1.0;
                difference += own.hits / own.runs - other.hits / other.runs;
                variance += own.variance_of_mean() + other.variance_of_mean();
            }
        }
        difference > MIN_DIFFERENCE * pilots && difference > standard_errors * variance.sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(runs: &[usize]) -> Estimate {
        let mut estimate = Estimate::default();
        for &hits in runs {
            estimate.add(0, hits);
        }
        estimate
    }

    #[test]
    fn a_difference_counts_only_beyond_its_standard_errors() {
        // The means are 4 and 1, each with a variance of 2 / 2, so they are 3 / √2 = 2.12 errors apart.
        let high = of(&[3, 5]);
        let low = of(&[0, 2]);
        assert_eq!(high.mean(), Some(4.0));
        assert!(high.exceeds(&low, 2.1));
        assert!(!high.exceeds(&low, 2.2));
        assert!(!low.exceeds(&high, 0.0));
        assert!(!of(&[9]).exceeds(&low, 1.0), "one run says nothing of its spread");
    }
}
