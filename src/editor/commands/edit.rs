//! The commands that change a document.

use crate::collision::tiles::Flip;
use crate::document::links;
use crate::editor::model::edits::presets::{self, Preset};
use crate::editor::model::edits::{bosses, enemy_types, entities, flags, lists, styles};
use crate::editor::model::{Editing, Item};
use crate::editor::preview::{Excerpt, lookup};
use crate::editor::support::text::counted;
use crate::editor::tools::paint::marquee;
use crate::editor::tools::state::{Tool, ToolContext};
use crate::map::{EnemyType, Flag, Link};
use crate::pattern::{ForceField, Pattern, Routine};
use crate::schema::{NameKind, unused_name};

/// Deletes the selected cells, or else the selected items. Returns what to tell the designer.
pub fn delete(context: &mut ToolContext<'_>, label: &str) -> Option<String> {
    if context.toolbox.selected_cells().is_some() {
        marquee::erase(context);
        return None;
    }
    let use_count = uses_of_selected_pattern(&context.editing);
    let paths = context.editing.selection().paths().clone();
    let selected = context.editing.selected();
    let is_shared = super::is_shared(selected, context.editing.document()) == Some(true);
    context.editing.edit(label, |draft| lists::delete(draft, &paths));
    if is_shared {
        return Some(
            "It was the project's. Other rooms that use it keep a copy of their own.".to_owned(),
        );
    } else if let Item::Room(_) = selected {
        return Some("The room is no longer in the project. Its file stays.".to_owned());
    }
    (use_count > 0).then(|| {
        let places = counted(use_count as u64, "places");
        format!("It was in use in {places}, which now fire nothing. Undo brings it back.")
    })
}

fn uses_of_selected_pattern(editing: &Editing<'_>) -> usize {
    let Item::Pattern(Some(index)) = editing.selected() else { return 0 };
    let Some(map) = editing.map() else { return 0 };
    let link = Link::to_key(&map.patterns[index].key);
    links(map).iter().filter(|used| used.kind == NameKind::Pattern && used.link == link).count()
}

pub fn duplicate(editing: &mut Editing<'_>) {
    let paths = editing.selection().paths().clone();
    editing.edit("Duplicate", |draft| lists::duplicate(draft, &paths));
}

/// Adds a twin of each selected entity on the other side, and selects those.
pub fn duplicate_mirrored(editing: &mut Editing<'_>) {
    let originals = editing.selection().entities();
    editing.edit("Mirrored copy", |draft| {
        let Some(map) = draft.map_mut() else { return };
        let mut copies = Vec::new();
        for index in originals {
            copies.push(map.entities.len());
            map.entities.push(map.entities[index].clone());
        }
        entities::mirror(&copies, map);
        for index in copies {
            draft.select(Item::Entity(index));
        }
    });
}

/// Moves the selected item down the outline by so many rows, or up.
pub fn reorder(editing: &mut Editing<'_>, rows: isize) {
    let item = editing.selected();
    editing.edit("Reorder", |draft| lists::reorder(draft, item, rows));
}

/// Mutes the selected emitters, or unmutes them if the one in the inspector is muted.
pub fn toggle_mute(editing: &mut Editing<'_>) {
    let items = editing.selection().items().to_vec();
    let is_muted =
        editing.selected().emitter(editing.document()).is_some_and(|emitter| emitter.muted);
    editing.edit("Mute", |draft| {
        for item in items {
            if let Some(emitter) = item.emitter_mut(draft) {
                emitter.muted = !is_muted;
            }
        }
    });
}

/// Takes a step back or forward in the history. The cells that were selected may no longer be there.
pub fn undo_or_redo(context: &mut ToolContext<'_>, is_undo: bool) {
    if is_undo {
        context.editing.undo();
    } else {
        context.editing.redo();
    }
    context.toolbox.marquee = None;
}

/// Adds something to the pattern that the selection is in, and selects it.
pub fn add_to_pattern(
    editing: &mut Editing<'_>,
    label: &str,
    add: impl FnOnce(&mut Pattern) -> Option<Item>,
) {
    let Some(slot) = editing.selected().pattern_slot() else { return };
    editing.edit(label, |draft| {
        if let Some(added) = draft.pattern_mut(slot).and_then(add) {
            draft.select(added.in_slot(slot));
        }
    });
}

pub fn add_emitter(editing: &mut Editing<'_>, preset: Preset, as_child: bool) {
    let parent = match editing.selected() {
        Item::Emitter(_, number) if as_child => Some(number),
        _ => None,
    };
    add_to_pattern(editing, "Add an emitter", |pattern| {
        Some(Item::Emitter(None, preset.add_to(pattern, parent)?))
    });
}

pub fn add_routine(editing: &mut Editing<'_>) {
    let routine = Routine { name: "routine".to_owned(), ..Routine::default() };
    add_to_pattern(editing, "Add a routine", |pattern| {
        Some(Item::Routine(None, presets::add_routine(routine, pattern)))
    });
}

pub fn add_force_field(editing: &mut Editing<'_>) {
    let force_field = ForceField { name: "field".to_owned(), ..ForceField::default() };
    add_to_pattern(editing, "Add a field", |pattern| {
        Some(Item::ForceField(None, presets::add_force_field(force_field, pattern)))
    });
}

pub fn add_event(editing: &mut Editing<'_>) {
    add_to_pattern(editing, "Add an event", |pattern| {
        Some(Item::Event(None, presets::add_freeze(pattern)))
    });
}

/// Adds a style. If an emitter is selected, the style has its look, and the emitter takes the style.
pub fn add_style(editing: &mut Editing<'_>) {
    let emitter =
        if let Item::Emitter(_, number) = editing.selected() { Some(number) } else { None };
    add_to_pattern(editing, "Add a style", |pattern| {
        Some(Item::Style(None, styles::add_from(emitter, pattern)))
    });
}

pub fn add_enemy_type(editing: &mut Editing<'_>) {
    let kind = EnemyType { name: "enemy".to_owned(), ..EnemyType::default() };
    editing.edit("Add an enemy type", |draft| {
        if let Some(map) = draft.map_mut() {
            let index = enemy_types::add_enemy_type(kind, map);
            draft.select(Item::EnemyType(index));
        }
    });
}

pub fn add_flag(editing: &mut Editing<'_>) {
    editing.edit("Add a flag", |draft| {
        if let Some(map) = draft.map_mut() {
            let name = unused_name("flag", map.flags.iter().map(|flag| flag.name.as_str()));
            let index = flags::add_flag(&Flag { name, ..Flag::default() }, map);
            draft.select(Item::Flag(index));
        }
    });
}

/// Adds a boss's type, and places one on the screen that is on show. It enters at the playhead.
pub fn add_boss(context: &mut ToolContext<'_>) {
    let stage = context.world().stage();
    let clock = stage.clock;
    let screen = stage.camera;
    context.editing.edit("Add a boss", |draft| {
        if let Some(map) = draft.map_mut() {
            let index = bosses::add_boss(clock, screen, map);
            draft.select(Item::EnemyType(index));
        }
    });
    context.toolbox.take_up(Tool::Select);
}

/// Flips the selected cells, or else the brush, or else the selected entities.
pub fn flip(context: &mut ToolContext<'_>, flip: Flip) {
    if context.toolbox.selected_cells().is_some() {
        marquee::flip(context, flip);
    } else if context.toolbox.tool.paints() {
        let flipped = context.toolbox.stamp().flipped(flip);
        context.toolbox.load(flipped);
    } else {
        let selected = context.editing.selection().entities();
        context.editing.edit_map("Mirror", |map| entities::mirror(&selected, map));
    }
}

/// Selects every emitter of the selected pattern, or else every cell or entity, whichever the tool
/// works on.
pub fn select_all(context: &mut ToolContext<'_>) {
    let selected = context.editing.selected();
    if let Some(slot) = selected.pattern_slot()
        && !context.toolbox.tool.works_on_cells()
    {
        let count =
            context.editing.document().pattern(slot).map_or(0, |pattern| pattern.tree().len());
        // The first comes last, to be the one that the inspector shows.
        context.editing.select_all((0..count).rev().map(|number| Item::Emitter(slot, number)));
    } else if context.toolbox.tool.works_on_cells() {
        if let Some(grid) = marquee::grid(context) {
            marquee::select(context, grid.whole());
        }
        context.toolbox.take_up(Tool::Marquee);
    } else {
        let count = context.shown_map().entities.len();
        context.editing.select_entities(0..count);
    }
}

/// The pattern that the selected enemy, enemy type or player fires.
pub fn pattern_of_selection(context: &ToolContext<'_>) -> Option<Link> {
    let shown_phase = match context.live.overrides.excerpt {
        Some(Excerpt::Phase { phase, .. }) => Some(phase),
        _ => None,
    };
    lookup::pattern_fired_by(
        context.editing.selected(),
        context.editing.map()?,
        context.world(),
        shown_phase,
    )
}
