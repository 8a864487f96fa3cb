//! State hashes and random streams, both built on one step of SplitMix64.
//!
//! That step maps 64 bits to 64 bits one to one, and a change to any bit of its input flips about
//! half the bits of its output. Chained over words it makes a hash. Applied to a key and a counter it
//! makes random numbers, each of which depends on nothing but those two. So every emitter and bullet
//! can have a stream of its own in 16 bytes, and what one of them draws never shifts another's numbers.
//!
//! Replays depend on every bit of this, so it cannot follow a library's changes.

use serde::{Deserialize, Serialize};

use super::Vec2;

/// An `f32` holds this many random bits exactly.
const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS;

/// Mixes a word into a state. The rotation makes the order of the two matter, and the rest, with its
/// constants, is SplitMix64.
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
    /// Adds an integer or a flag.
    #[must_use]
    pub fn word(self, word: impl Into<u64>) -> Self {
        Self(mix(self.0, word.into()))
    }

    /// Adds a number by its exact bits.
    #[must_use]
    pub fn float(self, number: impl Into<f64>) -> Self {
        // Adding zero turns -0 into 0: `min` and `max` may return either.
        self.word((number.into() + 0.0).to_bits())
    }

    /// Adds x and then y.
    #[must_use]
    pub fn vector(self, vector: Vec2) -> Self {
        self.float(vector.x).float(vector.y)
    }

    /// Adds a length, and then that many bytes.
    #[must_use]
    pub fn bytes(self, bytes: &[u8]) -> Self {
        let (words, rest) = bytes.as_chunks();
        let hash = self.word(bytes.len() as u64);
        let hash = words.iter().fold(hash, |hash, &word| hash.word(u64::from_le_bytes(word)));
        rest.iter().fold(hash, |hash, &byte| hash.word(byte))
    }

    /// Adds a set whose order of storage must not show. A sum is the same in any order.
    #[must_use]
    pub fn unordered(self, members: impl Iterator<Item = Self>) -> Self {
        let sum = members.map(|member| member.0).fold(0, u64::wrapping_add);
        self.word(sum)
    }
}

/// A sequence of random numbers that depends only on the seed, and on the branches and splits that
/// led to it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct RandomStream {
    /// What sets this stream apart from all others.
    key: u64,
    /// How many numbers and splits it has given.
    draws: u64,
}

impl RandomStream {
    /// Starts the stream of a seed.
    pub fn new(seed: u64) -> Self {
        Self { key: mix(0, seed), draws: 0 }
    }

    /// Derives the independent stream that has this label. It is the same however many numbers this
    /// one has given.
    #[must_use]
    pub fn branch(&self, label: u64) -> Self {
        // Inverting the key keeps label n apart from draw n.
        Self { key: mix(!self.key, label), draws: 0 }
    }

    /// Derives a new independent stream on each call, at the cost of one draw.
    pub fn split(&mut self) -> Self {
        self.draws += 1;
        Self::new(mix(self.key, self.draws))
    }

    /// Draws the next number, from 0 up to but excluding 1.
    pub fn draw(&mut self) -> f32 {
        self.draws += 1;
        let top_bits = mix(self.key, self.draws) >> (u64::BITS - FRACTION_BITS);
        top_bits as f32 / (1 << FRACTION_BITS) as f32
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
