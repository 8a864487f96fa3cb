//! The fields of the selected item.

mod link_field;
mod map_extras;
mod parameters;
mod remarks;
mod sprite_editor;

use std::sync::Arc;

use egui::{ScrollArea, Ui};
use link_field::{LinkRequest, link_field};

use super::common::PanelContext;
use super::form::{FieldChange, Form, Vocabulary};
use crate::document::Document;
use crate::editor::model::edits::links::LinkField;
use crate::editor::model::edits::lists::change_field;
use crate::editor::model::{Item, Revision};
use crate::editor::support::widgets::{caption, hint};
use crate::editor::tools::state::ToolContext;
use crate::map::{Link, TileInfo};
use crate::math::IVec2;
use crate::schema::{Change, Field, Leaf, Node, PathStep, Reflect};
use crate::value::Curve;

/// What the inspector remembers about a tab.
#[derive(Default)]
pub struct InspectorState {
    /// The side that stays when the map is resized: on each axis 0, 1 or 2 for the start, the middle or the end.
    anchor: Option<IVec2>,
    vocabulary: Vocabulary,
    /// The revision and the item that the vocabulary was gathered for.
    gathered_for: Option<(Revision, Item)>,
}

/// Returns a curve that the designer wants to see on the Curves page.
pub fn show(
    ui: &mut Ui,
    context: &mut ToolContext<'_>,
    state: &mut InspectorState,
    panel: &mut PanelContext<'_>,
) -> Option<Arc<Curve>> {
    ui.horizontal(|ui| caption(ui, "Inspector"));
    map_extras::show_header(ui, context, panel.actions);
    parameters::show_sliders(ui, &mut context.editing);
    sprite_editor::show(ui, context);

    let item = context.editing.selected();
    let document = context.editing.document().clone();
    let subject = (context.editing.open_document().revision(), item);
    // A placement's parameters come from other files too, and are quick to gather.
    if state.gathered_for != Some(subject) || matches!(item, Item::Entity(_)) {
        state.vocabulary = Vocabulary::of(item, &document, context.level());
        state.gathered_for = Some(subject);
    }

    let mut link_request: Option<(LinkField, LinkRequest)> = None;
    let mut link_widget =
        |ui: &mut Ui, name: &str, field: &Field, link: &Link, path: &[PathStep]| {
            if let Some(request) = link_field(ui, name, field, link, context, panel.open_patterns) {
                link_request = Some((LinkField { item, path: path.to_vec() }, request));
            }
        };
    let mut form = Form::new(&state.vocabulary, &mut link_widget);
    form.rows.remarks = remarks::of(item, &document, context.preview.rank);
    let mut resize = None;
    let id = context.editing.open_document().id();
    ScrollArea::vertical().id_salt((id, std::mem::discriminant(&item))).auto_shrink(false).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            if let (Item::Map, Some(map)) = (item, document.map()) {
                resize = map_extras::show_size(ui, &mut form.rows, map, &mut state.anchor);
            }
            show_fields(ui, &mut form, item, &document);
        },
    );

    let Form { changes, opened_curve, .. } = form;
    for change in changes {
        apply(change, item, context);
    }
    if let Some(resize) = resize {
        resize.apply(&mut context.editing);
    }
    if let Some((field, request)) = link_request {
        request.carry_out(field, &mut context.editing, panel.actions);
    }
    opened_curve
}

fn show_fields(ui: &mut Ui, form: &mut Form<'_>, item: Item, document: &Document) {
    let is_embedded_pattern = matches!(item, Item::Pattern(Some(_)));
    if is_embedded_pattern {
        form.left_out = "stage";
    }
    // A tile that nothing has been said about has no entry in its tileset.
    let blank_tile = TileInfo::default();
    let node = match item.path(document) {
        Some(path) => document.node().at(&path).and_then(Node::innermost),
        None => Some(blank_tile.node()),
    };
    if let Some(Node::Record(record)) = node {
        ui.push_id(item, |ui| form.record(ui, record));
    }
    if is_embedded_pattern {
        ui.add_space(6.0);
        hint(
            ui,
            "This pattern is kept inside the map. Select one of its emitters in the outline to edit it while the map plays.",
        );
    }
}

fn apply(
    FieldChange { label, path, change, is_rename }: FieldChange,
    item: Item,
    context: &mut ToolContext<'_>,
) {
    if is_rename
        && let Change::Set(Leaf::Text(name)) = &change
        && let Some(item_path) = item.path(context.editing.document())
    {
        context.editing.rename([item_path, path].concat(), name, &context.live.level);
    } else {
        context.editing.edit(label.as_str(), |draft| change_field(draft, &[item], &path, &change));
    }
}
