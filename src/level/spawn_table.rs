//! What the simulation needs to know about a map's entities, worked out once.

use std::sync::Arc;

use crate::map::{Enemy, Entity, Entry, Link, Map, Route, ScrollTable};
use crate::pattern::Program;
use crate::value::Override;

#[derive(Clone, Debug, Default)]
pub struct SpawnTable {
    /// One for each entity.
    pub spawns: Vec<SpawnInfo>,
    /// The first id that no entity has.
    pub id_count: u64,
    /// For each enemy type and phase, an index into the program's patterns.
    pub patterns: Vec<Vec<Option<usize>>>,
    /// The enemies that enter on a frame, with that frame, in order.
    pub timed: Vec<(u32, usize)>,
    /// The others. In a scrolling stage, in order of the way that the camera must go.
    pub waiting: Vec<(f32, usize)>,
    pub regions: Vec<usize>,
    pub overrides: Arc<[Override]>,
    pub scroll_table: Option<ScrollTable>,
}

#[derive(Clone, Debug)]
pub struct SpawnInfo {
    /// The members of a formation have the ids after it. So an id depends on the map alone.
    pub first_id: u64,
    /// An index into the map's enemy types.
    pub kind: Option<usize>,
    pub route: Route,
}

impl SpawnInfo {
    /// From the entry of the first of a formation until the last has left, if they do.
    pub fn frames_on_stage(&self, enemy: &Enemy) -> Option<u32> {
        let flight_frames = (self.route.length_px() / enemy.speed).ceil() as u32;
        self.route
            .leads_away()
            .then(|| ((enemy.count - 1) * enemy.gap).saturating_add(flight_frames))
    }
}

impl SpawnTable {
    pub fn of(
        map: &Map,
        program: &Program,
        pattern_index: impl Fn(&Link) -> Option<usize>,
    ) -> Self {
        let patterns = map
            .enemy_types
            .iter()
            .map(|kind| kind.phases.iter().map(|phase| pattern_index(&phase.pattern)).collect())
            .collect();
        let mut spawn_table =
            Self { id_count: 1, patterns, scroll_table: map.scroll_table(), ..Self::default() };
        let mut overrides = Vec::new();
        for (index, entity) in map.entities.iter().enumerate() {
            let first_id = spawn_table.id_count;
            let kind = entity.enemy().and_then(|enemy| map.type_index(enemy));
            spawn_table.spawns.push(SpawnInfo {
                first_id,
                kind,
                route: entity.enemy().map(Route::of).unwrap_or_default(),
            });
            spawn_table.id_count += entity.enemy().map_or(1, |enemy| enemy.count.into());
            spawn_table.regions.extend(matches!(entity, Entity::Region(_)).then_some(index));
            let Some(enemy) = entity.enemy() else {
                continue;
            };
            match (enemy.entry, &spawn_table.scroll_table) {
                (Entry::Frame(clock), _) => spawn_table.timed.push((clock, index)),
                (Entry::InView, None) => spawn_table.waiting.push((0.0, index)),
                (Entry::InView, Some(scroll_table)) => spawn_table.waiting.push((
                    scroll_table.rail.way_to(entity.position(), -map.enemy_type(kind).radius),
                    index,
                )),
            }
            for source in (first_id as u32..spawn_table.id_count as u32)
                .filter(|_| !enemy.parameters.is_empty())
            {
                overrides.extend(program.parameters.iter().enumerate().filter_map(
                    |(index, parameter)| {
                        let setting = enemy
                            .parameters
                            .iter()
                            .find(|setting| setting.name == parameter.name)?;
                        Some(Override {
                            source,
                            parameter: index,
                            value: parameter.kept_in_range(setting.value),
                        })
                    },
                ));
            }
        }
        spawn_table.timed.sort_unstable();
        spawn_table.waiting.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self { overrides: overrides.into(), ..spawn_table }
    }

    /// The index of the entity that has this id, or whose formation does.
    pub fn entity_of(&self, id: u64) -> Option<usize> {
        self.spawns
            .partition_point(|spawn_info| spawn_info.first_id <= id)
            .checked_sub(1)
            .filter(|_| id < self.id_count)
    }
}
