//! Between what is selected in a document and the emitters of its compiled program.

use std::ops::Range;

use super::rehearsal::Rehearsal;
use super::selection::Selection;
use super::tab::Tab;
use crate::level::Scene;
use crate::map::{EnemyType, Link};

impl Tab {
    /// The pattern that the selection is part of, as an index into the program's.
    pub fn pattern_around_selection(&self) -> Option<usize> {
        let scene = &self.level.0;
        let map = &self.level.0.map;
        // A lone pattern is the only one that its stage embeds.
        let link = Link(map.patterns.get(self.selection.slot()?.unwrap_or(0))?.key.as_str().into());
        scene.pattern_index(&link)
    }

    fn emitters_around_selection(&self) -> Option<Range<usize>> {
        Some(self.level.0.program.patterns[self.pattern_around_selection()?].emitters.clone())
    }

    pub fn timeline_emitters(&self) -> Range<usize> {
        self.emitters_around_selection().unwrap_or_default()
    }

    /// As an index into the program's emitters.
    pub fn selected_emitter(&self) -> Option<usize> {
        if let Selection::Emitter(_, number) = self.selection {
            self.emitters_around_selection()?.nth(number)
        } else {
            None
        }
    }

    /// `part` is an emitter or a routine of the linked pattern. One in another file cannot be
    /// edited here, so whoever fires it is selected instead.
    pub fn selection_of_link(&self, link: &Link, part: Option<Selection>) -> Selection {
        let slot = match self.document().map() {
            None => None,
            Some(map)
                if let Some(slot) = map.patterns.iter().position(|kept| kept.key == *link.0) =>
            {
                Some(slot)
            }
            Some(map) => {
                let fires_it =
                    |kind: &EnemyType| kind.phases.iter().any(|phase| phase.pattern == *link);
                return map
                    .enemy_types
                    .iter()
                    .position(fires_it)
                    .map_or(Selection::Player, Selection::EnemyType);
            }
        };
        match part {
            Some(Selection::Emitter(_, number)) => Selection::Emitter(slot, number),
            Some(Selection::Routine(_, index)) => Selection::Routine(slot, index),
            Some(Selection::Field(_, index)) => Selection::Field(slot, index),
            _ => Selection::Pattern(slot),
        }
    }

    pub fn selection_of_emitter(&self, scene: &Scene, emitter: usize) -> Selection {
        let found = || {
            let pattern = scene.program.emitters.get(emitter)?.pattern;
            let number = emitter - scene.program.patterns[pattern].emitters.start;
            Some(self.selection_of_link(
                scene.patterns.keys().nth(pattern)?,
                Some(Selection::Emitter(None, number)),
            ))
        };
        found().unwrap_or(self.selection)
    }

    /// The pattern of the selected enemy's present phase or of a type's first, or the player's weapon.
    pub fn pattern_of_selection(&self) -> Option<Link> {
        let map = self.document().map()?;
        let (kind, phase) = match self.selection {
            Selection::Player => {
                return Some(map.player.weapon.clone()).filter(|link| !link.0.is_empty());
            }
            Selection::EnemyType(index) => (map.enemy_types.get(index)?, None),
            Selection::Entity(index) => {
                let live = self
                    .preview
                    .snapshot
                    .world
                    .enemy_states()
                    .iter()
                    .find(|enemy| enemy.entity == index);
                (map.type_of(map.entities.get(index)?.enemy()?), live.map(|enemy| enemy.phase))
            }
            _ => return None,
        };
        let phase = if let Some(Rehearsal::Phase { phase, .. }) = self.rehearsal {
            Some(phase)
        } else {
            phase
        };
        let phases = kind.phases.iter().skip(phase.unwrap_or(0)).chain(&kind.phases);
        phases.map(|phase| phase.pattern.clone()).find(|link| !link.0.is_empty())
    }

    /// Selects an emitter of the program that is on show.
    pub fn select_emitter(&mut self, emitter: usize) {
        self.selection = self.selection_of_emitter(self.preview.snapshot.world.scene(), emitter);
    }
}
