//! The parts of a level that hits are counted by: its waves, its bosses' phases and its walls.

use std::collections::BTreeMap;

use crate::document::Document;
use crate::level::Level;
use crate::map::{Enemy, EnemyType, Entry};
use crate::math::FRAMES_PER_SECOND;

/// Placements of one type that enter within this time of the first are one wave.
const WAVE_FRAMES: u32 = 2 * FRAMES_PER_SECOND;

/// What a section is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectionKind {
    /// A pattern that is played by itself.
    Pattern,
    Wave,
    /// The phase with this index.
    Phase(usize),
    /// Walls, hazards and kill regions.
    Terrain,
}

/// One part of a level.
#[derive(Clone, Debug)]
pub struct Section {
    pub kind: SectionKind,
    pub name: String,
    /// The keys of its placed enemies, by which it is known in another version of the level.
    keys: Vec<u32>,
}

/// The sections of a level, in the order that they come. The terrain is the last.
#[derive(Debug)]
pub struct Sections {
    pub all: Vec<Section>,
    /// For each placed enemy, by its index among the entities, its wave or its first phase.
    first_of_entity: BTreeMap<usize, usize>,
    /// The same, by its key.
    first_of_key: BTreeMap<u32, usize>,
}

/// A wave that later placements may still join.
struct OpenWave {
    section: usize,
    clock: u32,
    enemy_count: u32,
}

impl Sections {
    pub fn of(level: &Level) -> Self {
        let mut all: Vec<Section> = Vec::new();
        let mut first_of_entity = BTreeMap::new();
        let mut first_of_key = BTreeMap::new();
        let mut open_waves: BTreeMap<&str, OpenWave> = BTreeMap::new();
        for (clock, entity) in in_order_of_entry(level) {
            let (placed, kind) = level.placement(entity);
            let key = placed.key_at(entity);
            let mut first = all.len();
            if matches!(**level.document(), Document::Pattern(_)) {
                all.push(Section::new(SectionKind::Pattern, "This pattern".to_owned(), key));
            } else if kind.is_fought_by_phase() {
                for phase in 0..kind.phases.len().max(1) {
                    all.push(Section::new(SectionKind::Phase(phase), phase_name(kind, phase), key));
                }
            } else if let Some(wave) = open_waves.get_mut(kind.name.as_str())
                && clock - wave.clock <= WAVE_FRAMES
            {
                wave.enemy_count += placed.count;
                first = wave.section;
                all[first].name = wave_name(kind, wave.enemy_count);
                all[first].keys.push(key);
            } else {
                let wave = OpenWave { section: first, clock, enemy_count: placed.count };
                open_waves.insert(&kind.name, wave);
                all.push(Section::new(SectionKind::Wave, wave_name(kind, placed.count), key));
            }
            first_of_entity.insert(entity, first);
            first_of_key.insert(key, first);
        }
        let name = "Walls and hazards".to_owned();
        all.push(Section { kind: SectionKind::Terrain, name, keys: Vec::new() });
        Self { all, first_of_entity, first_of_key }
    }

    pub fn terrain(&self) -> usize {
        self.all.len() - 1
    }

    /// The section of a placed enemy while it is in this phase.
    pub fn of_enemy(&self, entity: usize, phase: usize) -> usize {
        let first = self.first_of_entity[&entity];
        if self.all[first].kind == SectionKind::Phase(0) { first + phase } else { first }
    }

    /// Finds what a section of another version of the level is in this one. A phase is known by its name,
    /// or else by its place.
    pub fn counterpart(&self, other: &Section) -> Option<usize> {
        if other.kind == SectionKind::Terrain {
            return Some(self.terrain());
        }
        let first = *other.keys.iter().find_map(|key| self.first_of_key.get(key))?;
        let own =
            (first..self.all.len()).take_while(|&at| self.all[at].keys == self.all[first].keys);
        let is_named_alike = |&at: &usize| self.all[at].name == other.name;
        let is_placed_alike = |&at: &usize| self.all[at].kind == other.kind;
        own.clone()
            .filter(is_named_alike)
            .min_by_key(|at| !is_placed_alike(at))
            .or_else(|| own.clone().find(is_placed_alike))
    }
}

impl Section {
    fn new(kind: SectionKind, name: String, key: u32) -> Self {
        Self { kind, name, keys: vec![key] }
    }
}

/// The placed enemies, each after what the stage's clock shows as it enters.
fn in_order_of_entry(level: &Level) -> Vec<(u32, usize)> {
    let table = level.spawn_table();
    let entry_clock = |enemy: &Enemy, kind: &EnemyType| match (enemy.entry, &table.scroll_table) {
        (_, Some(scroll_table)) => scroll_table.entry_clock(enemy, kind.radius),
        (Entry::Frame(clock), None) => clock,
        (Entry::InView, None) => 0,
    };
    let mut entries = Vec::new();
    for (index, entity) in level.map().entities.iter().enumerate() {
        if entity.enemy().is_some() {
            let (placed, kind) = level.placement(index);
            entries.push((entry_clock(placed, kind), index));
        }
    }
    entries.sort_unstable();
    entries
}

pub fn type_name(kind: &EnemyType) -> &str {
    if kind.name.is_empty() { "Enemy" } else { &kind.name }
}

fn wave_name(kind: &EnemyType, count: u32) -> String {
    if count > 1 { format!("{count} × {}", type_name(kind)) } else { type_name(kind).to_owned() }
}

fn phase_name(kind: &EnemyType, index: usize) -> String {
    match kind.phases.get(index) {
        Some(phase) if !phase.name.is_empty() => format!("{}: {}", type_name(kind), phase.name),
        _ => format!("{}: phase {}", type_name(kind), index + 1),
    }
}
