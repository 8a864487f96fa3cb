//! The present values of a level's parameters.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::level::Level;
use crate::math::StateHash;
use crate::pattern::Program;
use crate::value::Override;

/// With no more of the guests' own values than this, the outdated ones are not worth searching for.
const MIN_OVERRIDES_TO_PURGE: usize = 64;

/// The values that all patterns share, and those that a game has given to single guests.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parameters {
    /// The value of each of the program's parameters.
    pub shared: Arc<[f32]>,
    /// The level's overrides with those of the guests, in the same order, once a guest has any.
    with_guests: Option<Arc<[Override]>>,
    count_after_purge: usize,
}

impl Parameters {
    pub fn new(program: &Program) -> Self {
        let shared = program.parameters.iter().map(|parameter| parameter.value).collect();
        Self { shared, with_guests: None, count_after_purge: 0 }
    }

    /// The values that single enemies and guests have for themselves.
    pub fn overrides<'a>(&'a self, level: &'a Level) -> &'a Arc<[Override]> {
        self.with_guests.as_ref().unwrap_or(&level.spawn_table().overrides)
    }

    /// Sets every parameter of this name, within its range. Returns whether there is one.
    pub fn set(&mut self, program: &Program, name: &str, value: f32) -> bool {
        let mut is_found = false;
        for (index, value) in values_named(program, name, value) {
            Arc::make_mut(&mut self.shared)[index] = value;
            is_found = true;
        }
        is_found
    }

    /// Does the same for the patterns of one guest, whose bullets have this `source`.
    pub fn set_for(&mut self, source: u32, level: &Level, name: &str, value: f32) -> bool {
        let mut is_found = false;
        for (parameter, value) in values_named(level.program(), name, value) {
            let mut all = self.overrides(level).to_vec();
            match all.binary_search_by_key(&(source, parameter), |own| (own.source, own.parameter))
            {
                Ok(place) => all[place].value = value,
                Err(place) => all.insert(place, Override { source, parameter, value }),
            }
            self.with_guests = Some(all.into());
            is_found = true;
        }
        is_found
    }

    /// Forgets the values of guests that are no longer among the `live_sources`, if the values have doubled
    /// since that was last done. They cannot go with the guest, since its bullets still read them.
    pub fn purge(&mut self, level: &Level, live_sources: impl FnOnce() -> BTreeSet<u32>) {
        let Some(all) = &mut self.with_guests else { return };
        if all.len() > (2 * self.count_after_purge).max(MIN_OVERRIDES_TO_PURGE) {
            let live_sources = live_sources();
            let is_live = |own: &Override| {
                u64::from(own.source) < level.spawn_table().id_count
                    || live_sources.contains(&own.source)
            };
            *all = all.iter().copied().filter(is_live).collect();
            self.count_after_purge = all.len();
        }
    }

    /// Returns a hash for each shared value and, once a guest has any, for each override.
    pub fn hashes(&self) -> impl Iterator<Item = StateHash> {
        let Self { shared, with_guests, count_after_purge: _ } = self;
        let hash_override = |&Override { source, parameter, value }: &Override| {
            StateHash::default().word(source).word(parameter as u64).float(value)
        };
        let overrides = with_guests.iter().flat_map(|all| all.iter()).map(hash_override);
        shared.iter().map(|&value| StateHash::default().float(value)).chain(overrides)
    }
}

/// The index of each parameter of this name, with `value` kept in its range.
fn values_named(program: &Program, name: &str, value: f32) -> impl Iterator<Item = (usize, f32)> {
    let parameters = program.parameters.iter().enumerate();
    let named = parameters.filter(move |(_, parameter)| parameter.name == name);
    named.map(move |(index, parameter)| (index, parameter.kept_in_range(value)))
}
