//! The left panel of a project: its rooms, its patterns and what it shares.

use egui::{
    Align, Image, Layout, Popup, Rect, Response, ScrollArea, TextureHandle, Ui, pos2, vec2,
};
use lucide_icons::Icon;

use super::rows::{Group, OutlineState};
use super::widgets::{INDENT, SWITCH_SIDE};
use super::{offer_commands, show_group, show_name_field};
use crate::editor::commands::{Action, Command, can_run};
use crate::editor::model::Item;
use crate::editor::model::edits::links::title_of;
use crate::editor::support::text::has_words;
use crate::editor::support::widgets::{
    caption, hint, icon_row, list_row, picture_row, search_box, with_kind,
};
use crate::editor::tools::state::ToolContext;
use crate::editor::ui::common::{PanelContext, command_button, paint_hull};
use crate::editor::ui::render::paint_swatch;
use crate::editor::workspace::projects::Target;
use crate::level::Atlas;
use crate::map::Link;
use crate::schema::{NameKind, Shareable};

const PICTURE_SIZE: egui::Vec2 = vec2(52.0, 32.0);
/// The part of a pattern's upright picture that fills that size.
const AROUND_ENEMY: Rect = Rect::from_min_max(pos2(0.1, 0.05), pos2(0.9, 0.46));

pub fn show(
    ui: &mut Ui,
    context: &mut ToolContext<'_>,
    state: &mut OutlineState,
    is_renaming: &mut bool,
    panel: &mut PanelContext<'_>,
) {
    let Some(atlas) = context.level().atlas().cloned() else { return };
    ui.horizontal(|ui| show_header(ui, context, panel.actions));
    search_box(ui, "Search the project", &mut state.filter);
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().id_salt(context.editing.open_document().id()).auto_shrink(false).show(
        ui,
        |ui| {
            let top = ui.cursor().top();
            if state.filter.is_empty()
                && icon_row(
                    ui,
                    Icon::Globe,
                    "Project settings",
                    context.editing.selected() == Item::Project,
                    0.0,
                )
                .clicked()
            {
                context.editing.select(Item::Project);
            }
            for index in
                listed(ui, Group::Rooms, atlas.project.rooms.iter().map(|room| &*room.name), state)
            {
                ui.push_id(index, |ui| {
                    if *is_renaming && context.editing.selected() == Item::Room(index) {
                        *is_renaming =
                            show_name_field(ui, &mut context.editing, &context.live.level);
                    } else {
                        show_room(ui, index, &atlas, context, panel);
                    }
                });
            }
            let patterns = panel.room_pictures.patterns();
            for index in listed(ui, Group::Patterns, patterns.iter().map(title_of), state) {
                show_pattern(ui, &patterns[index], panel);
            }
            show_shared_things(ui, &atlas, state, panel.actions);
            if ui.cursor().top() == top {
                hint(ui, "Nothing has all of those words.");
            }
        },
    );
}

fn show_header(ui: &mut Ui, context: &ToolContext<'_>, actions: &mut Vec<Action>) {
    ui.spacing_mut().item_spacing.x = 0.0;
    caption(ui, "Project");
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        for command in [Command::Delete, Command::SaveAll, Command::AddRoom, Command::NewRoom] {
            ui.add_enabled_ui(can_run(command, context), |ui| {
                command_button(ui, command, false, SWITCH_SIDE, actions);
            });
        }
    });
}

/// Shows a group's heading if the search finds any of its `names`. Returns the indices of those to list.
fn listed<'a>(
    ui: &mut Ui,
    group: Group,
    names: impl Iterator<Item = &'a str>,
    state: &mut OutlineState,
) -> Vec<usize> {
    let found: Vec<usize> = names
        .enumerate()
        .filter(|(_, name)| has_words(name, &state.filter))
        .map(|(index, _)| index)
        .collect();
    if !found.is_empty() {
        ui.push_id(group, |ui| show_group(ui, group, found.len(), state));
    }
    if state.is_unfolded(group) { found } else { Vec::new() }
}

fn paint_picture(ui: &Ui, place: Rect, picture: Option<TextureHandle>) {
    let Some(picture) = picture else { return paint_swatch(ui.painter(), place, |_| {}) };
    let size = picture.resolution_vec2() * (place.size() / picture.resolution_vec2()).min_elem();
    Image::new(&picture)
        .corner_radius(2)
        .paint_at(ui, Rect::from_center_size(place.center(), size));
}

/// Adds the mark of unsaved changes to the title of a file that has some.
fn marked(title: &str, file: &Link, panel: &PanelContext<'_>) -> String {
    let is_unsaved = panel.unsaved_files.iter().any(|unsaved| unsaved.as_os_str() == file.as_str());
    format!("{title}{}", if is_unsaved { " *" } else { "" })
}

fn show_room(
    ui: &mut Ui,
    index: usize,
    atlas: &Atlas,
    context: &mut ToolContext<'_>,
    panel: &mut PanelContext<'_>,
) {
    let room = &atlas.project.rooms[index];
    let is_selected = context.editing.selected() == Item::Room(index);
    let (row, place) =
        picture_row(ui, &marked(&room.name, &room.file, panel), is_selected, PICTURE_SIZE);
    if ui.is_rect_visible(place) {
        paint_picture(ui, place, panel.room_pictures.of_room(&room.name));
    }
    let row = with_kind(row, "Room", &room.name, is_selected).on_hover_text(title_of(&room.file));
    if row.clicked() || row.secondary_clicked() {
        context.editing.select(Item::Room(index));
    }
    if row.double_clicked() {
        panel.actions.push(Action::Show(Target::Room(index, Vec::new())));
    }
    offer_commands(&row, context, panel.actions);
}

fn show_pattern(ui: &mut Ui, link: &Link, panel: &mut PanelContext<'_>) {
    let (row, place) = picture_row(ui, &marked(title_of(link), link, panel), false, PICTURE_SIZE);
    match panel.room_pictures.of_pattern(link) {
        Some(picture) => Image::new(&picture).uv(AROUND_ENEMY).corner_radius(2).paint_at(ui, place),
        None => paint_swatch(ui.painter(), place, |_| {}),
    }
    let row = with_kind(row, "Pattern", title_of(link), false);
    match link.key() {
        Some(key) => {
            lead_to(&row, Target::Shared((NameKind::Pattern, key.to_owned())), panel.actions);
        }
        None if row.clicked() => panel.actions.push(Action::EditPattern(link.clone())),
        None => {}
    }
}

fn show_shared_things(
    ui: &mut Ui,
    atlas: &Atlas,
    state: &mut OutlineState,
    actions: &mut Vec<Action>,
) {
    let project = &atlas.project;
    if has_words("Player", &state.filter)
        && icon_row(ui, Icon::Navigation2, "Player", false, 0.0).clicked()
    {
        actions.push(Action::Show(Target::Player));
    }
    for index in
        listed(ui, Group::EnemyTypes, project.enemy_types.iter().map(Shareable::name), state)
    {
        let kind = &project.enemy_types[index];
        let (row, place) = list_row(ui, &kind.name, false, INDENT, 0.0);
        paint_hull(ui, place, kind);
        lead_to(&row, Target::Shared((NameKind::EnemyType, kind.name.clone())), actions);
    }
    show_list(ui, Group::EntityTypes, Icon::Shapes, &project.entity_types, state, actions);
    show_list(ui, Group::Flags, Icon::ToggleRight, &project.flags, state, actions);
    show_list(ui, Group::Styles, Icon::SwatchBook, &project.styles, state, actions);
    show_list(ui, Group::Tilesets, Icon::Image, &project.tilesets, state, actions);
    show_list(ui, Group::Terrains, Icon::Sprout, &project.terrains, state, actions);
    if state.filter.is_empty() && project.enemy_types.is_empty() {
        ui.add_space(8.0);
        hint(
            ui,
            "To share an enemy type, a flag or a tileset, select it in a room and choose Move to the project.",
        );
    }
}

fn show_list<T: Shareable>(
    ui: &mut Ui,
    group: Group,
    icon: Icon,
    things: &[T],
    state: &mut OutlineState,
    actions: &mut Vec<Action>,
) {
    for index in listed(ui, group, things.iter().map(T::name), state) {
        let name = things[index].name();
        lead_to(
            &icon_row(ui, icon, name, false, INDENT),
            Target::Shared((T::KIND, name.to_owned())),
            actions,
        );
    }
}

/// A click on the row goes to a shared thing, and its menu lists what uses that.
fn lead_to(row: &Response, target: Target, actions: &mut Vec<Action>) {
    if row.clicked() {
        actions.push(Action::Show(target.clone()));
    }
    Popup::context_menu(row).show(|ui| {
        if ui.button(Command::FindUses.entry().label).clicked() {
            actions.push(Action::FindUses(target));
        }
    });
}
