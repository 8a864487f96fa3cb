//! Works out which section a hit belongs to, and what caused it.

use std::collections::BTreeMap;

use super::sections::{Sections, type_name};
use crate::document::Document;
use crate::level::Level;
use crate::sim::{Id, Shot, World};

/// What a designer would change to prevent a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// The emitter with this index in the program.
    Emitter(usize),
    /// A collision with an enemy that was placed as this entity.
    Enemy(usize),
    Terrain,
}

impl Cause {
    /// What the level calls it. An emitter without a name goes by its pattern's, and by its number there.
    pub fn name(self, level: &Level) -> String {
        let emitter = match self {
            Self::Terrain => return "walls and hazards".to_owned(),
            Self::Enemy(entity) => {
                return format!("touching {}", type_name(level.placement(entity).1));
            }
            Self::Emitter(emitter) => emitter,
        };
        let program = level.program();
        let compiled = &program.emitters[emitter];
        if !compiled.spec.name.is_empty() {
            return compiled.spec.name.clone();
        }
        let emitters = &program.patterns[compiled.pattern].emitters;
        let number = emitter - emitters.start + 1;
        match self.pattern_name(level) {
            Some(pattern) if emitters.len() == 1 => pattern.to_owned(),
            Some(pattern) => format!("{pattern} {number}"),
            None => format!("emitter {number}"),
        }
    }

    /// The key or the file's name of the pattern that an emitter of a map is in.
    pub fn pattern_name(self, level: &Level) -> Option<&str> {
        let Self::Emitter(emitter) = self else { return None };
        if matches!(**level.document(), Document::Pattern(_)) {
            return None;
        }
        let (link, _) = &level.patterns()[level.program().emitters[emitter].pattern];
        link.key().or_else(|| link.file()?.file_stem()?.to_str())
    }
}

/// The phases that each enemy of one run has been in. A bullet belongs to the phase that fired it, even
/// if it hits during the next.
#[derive(Default)]
pub struct PhaseLog(BTreeMap<Id, Vec<PhaseStart>>);

struct PhaseStart {
    phase: usize,
    /// Whatever has been born since the phase began has at least this id.
    first_id: u64,
}

impl PhaseLog {
    /// Notes the phases that have begun. It must be called on every frame.
    pub fn watch(&mut self, world: &World) {
        for enemy in world.enemy_states().iter().filter(|enemy| enemy.mount.is_none()) {
            let starts = self.0.entry(enemy.id).or_default();
            if starts.last().is_none_or(|last| last.phase != enemy.phase) {
                starts.push(PhaseStart { phase: enemy.phase, first_id: world.next_id() });
            }
        }
    }

    /// Returns the section and the cause of a hit. A part's hits belong to its parent.
    pub fn blame(
        &self,
        by: Option<Id>,
        shot: Option<Shot>,
        level: &Level,
        sections: &Sections,
    ) -> (usize, Cause) {
        let Some(by) = by else { return (sections.terrain(), Cause::Terrain) };
        let source = shot.map_or(by, |shot| shot.shooter);
        let born = if shot.is_some() { by.0 } else { u64::MAX };
        let emitter = shot.map(|shot| shot.emitter as usize);
        let table = level.spawn_table();
        let is_enemy = |&entity: &usize| level.map().entities[entity].enemy().is_some();
        let Some(entity) = table.entity_of(source.0).filter(is_enemy) else {
            return (sections.terrain(), emitter.map_or(Cause::Terrain, Cause::Emitter));
        };
        let whole = Id(table.spawns[entity].first_id + table.member_of(entity, source.0));
        let starts = self.0.get(&whole).map_or(&[][..], Vec::as_slice);
        let phase = starts.iter().rfind(|start| start.first_id <= born).map_or(0, |it| it.phase);
        (sections.of_enemy(entity, phase), emitter.map_or(Cause::Enemy(entity), Cause::Emitter))
    }
}
