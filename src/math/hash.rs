//! State hashes and random streams, both built on the SplitMix64 finaliser.
//!
//! They are part of the file format in effect, so they cannot follow a library's changes.

use super::Vec2;

fn mix(state: u64, word: u64) -> u64 {
    let mut bits = (state.rotate_left(23) ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// A running hash of simulation state.
#[derive(Clone, Copy, Debug, Default)]
pub struct StateHash(pub u64);

impl StateHash {
    #[must_use]
    pub fn word(self, word: impl Into<u64>) -> Self {
        Self(mix(self.0, word.into()))
    }

    #[must_use]
    pub fn float(self, number: impl Into<f64>) -> Self {
        // Adding zero turns -0 into 0: `min` and `max` may return either.
        self.word((number.into() + 0.0).to_bits())
    }

    #[must_use]
    pub fn vector(self, vector: Vec2) -> Self {
        self.float(vector.x).float(vector.y)
    }

    /// Adds a set whose order of storage must not show.
    #[must_use]
    pub fn unordered(self, members: impl Iterator<Item = Self>) -> Self {
        self.word(members.fold(0u64, |sum, member| sum.wrapping_add(member.0)))
    }
}

/// Random numbers that depend only on the stream's ancestry and its count of draws.
#[derive(Clone, Copy, Debug, Default)]
pub struct RandomStream {
    key: u64,
    draws: u64,
}

impl RandomStream {
    pub fn new(seed: u64) -> Self {
        Self { key: mix(0, seed), draws: 0 }
    }

    /// An independent stream, the same however many numbers this one has given.
    #[must_use]
    pub fn branch(&self, label: u64) -> Self {
        Self { key: mix(!self.key, label), draws: 0 }
    }

    /// An independent stream, and another one each time.
    pub fn split(&mut self) -> Self {
        self.draws += 1;
        Self::new(mix(self.key, self.draws))
    }

    /// The next number, from 0 up to but excluding 1.
    pub fn draw(&mut self) -> f32 {
        self.draws += 1;
        (mix(self.key, self.draws) >> 40) as f32 / (1 << 24) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mixer_is_splitmix64() {
        // The first output of the reference generator from seed 0.
        assert_eq!(mix(0, 0), 0xe220_a839_7b1d_cdaf);
    }

    #[test]
    fn first_draws_of_sibling_streams_are_uniform() {
        let mut bins = [0; 10];
        for label in 0..10_000 {
            bins[(RandomStream::new(1).branch(label).draw() * 10.0) as usize] += 1;
        }
        // Four standard deviations of a binomial with n = 10,000 and p = 0.1.
        assert!(bins.iter().all(|count| (880..=1120).contains(count)), "{bins:?}");
    }
}
