//! The commands that move things between a room and its project.

use crate::document::{Document, fill_player};
use crate::editor::model::{Item, uses};
use crate::editor::tools::state::ToolContext;
use crate::editor::workspace::Workspace;
use crate::map::Player;
use crate::schema::{Mention, references};

/// Whether an item is its project's. `None` if no project could hold it.
pub fn is_shared(item: Item, document: &Document) -> Option<bool> {
    match item {
        Item::Player => Some(document.map()?.player.shared),
        _ => Some(uses::definition_of(item, document)?.is_shared),
    }
}

/// The room that is selected in the world view, or that the canvas has followed the player to.
pub fn room_to_edit(context: &ToolContext<'_>) -> Option<usize> {
    match context.editing.selected() {
        Item::Room(index) if context.shows_world_view() => Some(index),
        _ if context.shows_world_view() || !context.is_only_watching() => None,
        _ => Some(context.preview.played().world.level.room_index()),
    }
}

/// Marks the selected thing as shared. The store then takes it to the project, with all that it needs.
pub fn move_to_project(workspace: &mut Workspace) {
    let mut editing = workspace.parts().context.editing;
    let item = editing.selected();
    let document = editing.document().clone();
    if let Some(map) = document.map().filter(|_| item == Item::Player) {
        // The step between lets Undo bring the project's player back.
        toggle_player(workspace);
        workspace.parts().context.editing.edit_map("Move to the project", |now| {
            now.player = Player { shared: true, ..map.player.clone() };
        });
        return;
    }
    let Some(definition) = uses::definition_of(item, &document) else { return };
    let is_bound = |mention: Mention<'_>| matches!(mention, Mention::Expression(formula) if formula.names().next().is_some());
    let mut own_references = references(&*document)
        .into_iter()
        .filter(|found| found.path.starts_with(definition.path()));
    if matches!(item, Item::Style(..)) && own_references.any(|found| is_bound(found.mention)) {
        return editing.refuse("this style uses a parameter, which other patterns lack".to_owned());
    }
    editing.edit("Move to the project", |draft| definition.set_shared(draft, true));
}

/// Gives the shown room a copy of the project's player as its own, or has it use the project's again.
pub fn toggle_player(workspace: &mut Workspace) {
    let project_id = workspace.store.project_of(workspace.tab().id);
    let Some(project) = project_id.and_then(|id| Some(workspace.store.get(id)?.document().clone()))
    else {
        return;
    };
    let Some(project) = project.project() else { return };
    let mut editing = workspace.parts().context.editing;
    editing.edit_map("Choose whose player", |map| {
        map.player.shared = !map.player.shared;
        if map.player.shared {
            fill_player(map, project);
        }
    });
    editing.commit();
}
