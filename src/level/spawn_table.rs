//! What the simulation needs to know about a map's entities, worked out once.

use std::ops::Range;
use std::sync::Arc;

use crate::map::{
    Assembly, Block, BlockRoute, Enemy, EnemyType, Entity, Entry, FittedPart, Link, Map, Route,
    ScrollTable, entity_type_indices,
};
use crate::pattern::Program;
use crate::value::Override;

/// The ids, types, routes and order of entry of a map's entities, which it knows by their indices.
#[derive(Clone, Debug, Default)]
pub struct SpawnTable {
    /// What is known about each entity.
    pub spawns: Vec<SpawnInfo>,
    /// The first id that no entity has.
    pub id_count: u64,
    /// For each enemy type and phase, an index into the program's patterns.
    pub patterns: Vec<Vec<Option<usize>>>,
    /// The parts of each enemy type.
    pub assemblies: Vec<Assembly>,
    /// Whether any type has a part.
    pub has_parts: bool,
    /// The enemies that enter on a frame, each after that frame, in order.
    pub timed: Vec<(u32, usize)>,
    /// The enemies that enter when in view, each after the distance that a stage's camera must go, in order.
    pub waiting: Vec<(f32, usize)>,
    /// The entities that are regions.
    pub regions: Vec<usize>,
    pub blocks: Vec<BlockInfo>,
    /// The enemies' own values for parameters, sorted by enemy and then by parameter.
    pub overrides: Arc<[Override]>,
    pub scroll_table: Option<ScrollTable>,
}

/// What is known about one entity before it enters.
#[derive(Clone, Debug)]
pub struct SpawnInfo {
    /// Its id. The members of a formation have the ids after it, and the parts of each member in turn
    /// those after them. So an id depends on the map alone.
    pub first_id: u64,
    /// An index into the map's enemy types.
    pub kind: Option<usize>,
    /// An index into the map's entity types.
    pub entity_type: Option<usize>,
    pub route: Route,
}

/// What is known about one block. Its flags are indices into the map's.
#[derive(Clone, Debug)]
pub struct BlockInfo {
    pub id: u32,
    /// An index into the map's entities.
    pub entity: usize,
    pub route: BlockRoute,
    pub opens_with: Option<usize>,
    pub closes_with: Option<usize>,
    pub moves_with: Option<usize>,
}

impl BlockInfo {
    fn of(block: &Block, id: u64, entity: usize, map: &Map) -> Self {
        let index_of = |name: &Option<String>| map.flag_index(name.as_ref()?);
        Self {
            id: id as u32,
            entity,
            route: BlockRoute::of(block),
            opens_with: index_of(&block.opens_with),
            closes_with: index_of(&block.closes_with),
            moves_with: index_of(&block.moves_with),
        }
    }
}

impl SpawnInfo {
    /// The time from the entry of the first of a formation until the last has left, if they leave.
    #[cfg(feature = "editor")]
    pub fn frames_present(&self, enemy: &Enemy) -> Option<u32> {
        if !self.route.leads_away() {
            return None;
        }
        let last_entry = (enemy.count - 1) * enemy.gap;
        let flight_frames = (self.route.length_px() / enemy.speed).ceil() as u32;
        Some(last_entry.saturating_add(flight_frames))
    }
}

impl SpawnTable {
    /// Works out the table of a map. `pattern_index` finds a link among the patterns of `program`.
    pub fn of(
        map: &Map,
        program: &Program,
        pattern_index: impl Fn(&Link) -> Option<usize>,
    ) -> Self {
        let patterns_of = |kind: &EnemyType| {
            kind.phases.iter().map(|phase| pattern_index(&phase.pattern)).collect()
        };
        let mut table = Self {
            id_count: 1,
            patterns: map.enemy_types.iter().map(patterns_of).collect(),
            assemblies: Assembly::of_each_type(map),
            scroll_table: map.scroll_table(),
            ..Self::default()
        };
        table.has_parts = table.assemblies.iter().any(|assembly| !assembly.parts.is_empty());
        let types_by_name = map.type_indices();

        let mut overrides = Vec::new();
        for ((index, entity), entity_type) in
            map.entities.iter().enumerate().zip(entity_type_indices(map))
        {
            let first_id = table.id_count;
            if let Entity::Enemy(enemy) = entity {
                let kind = types_by_name.get(enemy.kind.as_str()).copied();
                table.spawns.push(SpawnInfo {
                    first_id,
                    kind,
                    entity_type,
                    route: Route::of_kind(enemy, map.enemy_type(kind)),
                });
                table.id_count += u64::from(enemy.count) * (1 + table.parts(index).len() as u64);
                table.schedule(index, enemy, map.enemy_type(kind));
                add_overrides(enemy, first_id as u32, program, &mut overrides);
            } else {
                table.spawns.push(SpawnInfo {
                    first_id,
                    kind: None,
                    entity_type,
                    route: Route::default(),
                });
                table.id_count += 1;
            }
            match entity {
                Entity::Region(_) => table.regions.push(index),
                Entity::Block(block) => {
                    table.blocks.push(BlockInfo::of(block, first_id, index, map));
                }
                _ => {}
            }
        }
        table.timed.sort_unstable();
        table.waiting.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        table.overrides = overrides.into();
        table
    }

    /// Lists the enemy that is entity number `index` as timed or as waiting.
    fn schedule(&mut self, index: usize, enemy: &Enemy, kind: &EnemyType) {
        match enemy.entry {
            Entry::Frame(clock) => self.timed.push((clock, index)),
            Entry::InView => {
                let distance_px = match &self.scroll_table {
                    Some(table) => table.rail.distance_to(enemy.position.into(), -kind.radius),
                    None => 0.0,
                };
                self.waiting.push((distance_px, index));
            }
        }
    }

    /// The parts that each member of an entity's formation has.
    pub fn parts(&self, entity: usize) -> &[FittedPart] {
        self.spawns[entity].kind.map_or(&[], |kind| &self.assemblies[kind].parts)
    }

    /// The ids of an entity, with its formation and their parts.
    pub fn ids_of(&self, entity: usize) -> Range<u64> {
        let end = self.spawns.get(entity + 1).map_or(self.id_count, |next| next.first_id);
        self.spawns[entity].first_id..end
    }

    /// The first id after those of a formation's members.
    fn first_part_id(&self, entity: usize) -> u64 {
        let ids = self.ids_of(entity);
        ids.start + (ids.end - ids.start) / (1 + self.parts(entity).len() as u64)
    }

    /// The place in its formation of the member that has this id, or that has a part with it.
    pub fn member_of(&self, entity: usize, id: u64) -> u64 {
        match id.checked_sub(self.first_part_id(entity)) {
            Some(serial) => serial / self.parts(entity).len() as u64,
            None => id - self.spawns[entity].first_id,
        }
    }

    /// The ids of the parts of one member of a formation, given its id or that of one of them.
    pub fn part_ids(&self, entity: usize, id: u64) -> Range<u64> {
        let part_count = self.parts(entity).len() as u64;
        let start = self.first_part_id(entity) + self.member_of(entity, id) * part_count;
        start..start + part_count
    }

    /// The index of the entity that has this id, or whose formation or parts do.
    pub fn entity_of(&self, id: u64) -> Option<usize> {
        if id >= self.id_count {
            return None;
        }
        self.spawns.partition_point(|spawn| spawn.first_id <= id).checked_sub(1)
    }
}

/// Gives each member of a formation the placement's values. A value is for every parameter of its
/// name, whichever pattern has it.
fn add_overrides(enemy: &Enemy, first_id: u32, program: &Program, overrides: &mut Vec<Override>) {
    if enemy.parameters.is_empty() {
        return;
    }
    let mut values = Vec::new();
    for (index, parameter) in program.parameters.iter().enumerate() {
        if let Some(setting) = enemy.parameters.iter().find(|own| own.name == parameter.name) {
            values.push((index, parameter.kept_in_range(setting.value)));
        }
    }
    for source in first_id..first_id + enemy.count {
        for &(parameter, value) in &values {
            overrides.push(Override { source, parameter, value });
        }
    }
}
