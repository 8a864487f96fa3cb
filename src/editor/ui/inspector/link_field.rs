//! The inspector's field for a link to a pattern, an image or another file.

use std::collections::BTreeSet;

use egui::{ComboBox, PopupCloseBehavior, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::pattern_list;
use crate::document::links;
use crate::editor::commands::Action;
use crate::editor::model::edits::links::{
    LinkField, LinkTarget, PatternChoice, set_file, set_image, set_new_pattern, set_pattern,
    title_of,
};
use crate::editor::model::{Editing, Item};
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::small_icon_button;
use crate::editor::tools::state::ToolContext;
use crate::editor::ui::common::PanelContext;
use crate::editor::workspace::paths::PathPurpose;
use crate::file::{Error, image_size};
use crate::map::Link;
use crate::schema::{Field, NameKind};

/// What the field was asked to do.
pub enum LinkRequest {
    SetPattern(PatternChoice),
    NewPattern,
    SetImage(Link),
    ClearFile,
    /// Asks for a file of this kind.
    Browse(NameKind),
    /// Asks for a file of this kind, to stand in for a missing one wherever that is used.
    Locate(NameKind, Link),
    EditPattern(Link),
}

impl LinkRequest {
    pub fn carry_out(self, field: LinkField, editing: &mut Editing<'_>, actions: &mut Vec<Action>) {
        let browse = |kind: NameKind, target: LinkTarget| match kind {
            NameKind::Image => Action::Browse(PathPurpose::LinkImage(target)),
            _ => Action::Browse(PathPurpose::LinkPattern(target)),
        };
        match self {
            Self::SetPattern(choice) => {
                editing.edit("Choose a pattern", |draft| set_pattern(draft, &field, &choice));
            }
            Self::NewPattern => {
                editing.edit("New pattern", |draft| set_new_pattern(draft, &field));
            }
            Self::SetImage(link) => {
                let size = image_size(&link);
                editing.edit("Choose an image", |draft| set_image(draft, &field, link, size));
            }
            Self::ClearFile => {
                editing.edit("Choose a file", |draft| set_file(draft, &field, &Link::None));
            }
            Self::Browse(NameKind::File) => {
                actions.push(Action::Browse(PathPurpose::LinkFile(field)));
            }
            Self::Browse(kind) => actions.push(browse(kind, LinkTarget::Field(field))),
            Self::Locate(kind, missing) => actions.push(browse(kind, LinkTarget::Missing(missing))),
            Self::EditPattern(link) => actions.push(Action::EditPattern(link)),
        }
    }
}

pub fn link_field(
    ui: &mut Ui,
    name: &str,
    field: &Field,
    link: &Link,
    context: &ToolContext<'_>,
    panel: &PanelContext<'_>,
) -> Option<LinkRequest> {
    let kind = field.refers_to?;
    let error = error_of(kind, link, context);
    let colour = if error.is_some() { colours(ui).error } else { colours(ui).text };
    let title = RichText::new(title_of(link)).color(colour);
    let width = ui.available_width() - ROW_HEIGHT - 3.0;
    let list = ui.allocate_ui(vec2(width, ROW_HEIGHT), |ui| {
        let list = ComboBox::from_id_salt("link").width(width).truncate().selected_text(title);
        // A click in the search box must leave the list open.
        let list = list.close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        list.height(f32::INFINITY).show_ui(ui, |ui| {
            let request = show_options(ui, kind, link, context, panel);
            if request.is_some() {
                ui.close();
            }
            request
        })
    });
    let tooltip = error.map_or(field.help.to_owned(), ToString::to_string);
    list.inner.response.accessible_name(name).on_hover_text(tooltip);

    if error.is_some() {
        if small_icon_button(ui, Icon::FolderSearch, "Locate this file").clicked() {
            return Some(LinkRequest::Locate(kind, link.clone()));
        }
    } else if kind == NameKind::Pattern
        && !link.is_none()
        && small_icon_button(ui, Icon::Pencil, "Edit this pattern").clicked()
    {
        return Some(LinkRequest::EditPattern(link.clone()));
    }
    list.inner.inner.flatten()
}

fn show_options(
    ui: &mut Ui,
    kind: NameKind,
    link: &Link,
    context: &ToolContext<'_>,
    panel: &PanelContext<'_>,
) -> Option<LinkRequest> {
    let browses = ui.selectable_label(false, "From a file…").clicked();
    let chosen = match kind {
        NameKind::Image => image_options(ui, link, &context.editing),
        NameKind::File => {
            ui.selectable_label(link.is_none(), "None").clicked().then_some(LinkRequest::ClearFile)
        }
        _ => {
            let makes_new = ui.selectable_label(false, "New pattern").clicked();
            let choice = pattern_list::show(ui, link, context, panel);
            if makes_new {
                Some(LinkRequest::NewPattern)
            } else {
                choice.map(LinkRequest::SetPattern)
            }
        }
    };
    if browses { Some(LinkRequest::Browse(kind)) } else { chosen }
}

/// Why a link's file cannot be used.
fn error_of<'a>(kind: NameKind, link: &Link, context: &'a ToolContext<'_>) -> Option<&'a Error> {
    if kind == NameKind::Image {
        return context
            .live
            .art
            .all_failures()
            .find(|&(failed, _)| failed == link)
            .map(|(_, error)| error);
    }
    if kind == NameKind::File {
        return None;
    }
    context
        .level()
        .broken_links()
        .iter()
        .find(|broken| broken.link == *link)
        .map(|broken| &broken.error)
}

/// A sprite is offered the images that its map or pattern already uses, and a tileset no image at all.
fn image_options(ui: &mut Ui, link: &Link, editing: &Editing<'_>) -> Option<LinkRequest> {
    let mut options = BTreeSet::from([Link::None]);
    if let item @ (Item::Emitter(..) | Item::EnemyType(_) | Item::EntityType(_) | Item::Player) =
        editing.selected()
    {
        let in_sight = links(&**editing.document()).into_iter().filter(|used| {
            used.kind == NameKind::Image && used.pattern == item.pattern_slot().flatten()
        });
        options = in_sight.map(|used| used.link).collect();
    }
    let mut chosen = None;
    for option in options {
        if ui.selectable_label(option == *link, title_of(&option)).clicked() {
            chosen = Some(LinkRequest::SetImage(option));
        }
    }
    chosen
}
