//! The fields of the selected items.

mod diagram;
mod fields;
mod flight_paths;
mod link_field;
mod map_extras;
mod parameters;
mod pattern_list;
mod readout;
mod relevance;
mod rule_editor;
mod sections;
mod sharing;
mod sprite_editor;
mod terrain_sample;
mod typed_fields;
mod variant_list;

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{Label, RichText, ScrollArea, Sides, Ui};
use fields::Fields;
use link_field::{LinkRequest, link_field};
use lucide_icons::Icon;
use rule_editor::RuleEditor;
pub use sections::CopiedSection;

use super::common::PanelContext;
use super::form::{Form, Rows, SectionRequest, Vocabulary};
use crate::document::Document;
use crate::editor::commands::Action;
use crate::editor::model::edits::links::LinkField;
use crate::editor::model::{Item, Revision, Selection};
use crate::editor::preview::titles;
use crate::editor::support::text::grouped;
use crate::editor::support::theme::ROW_HEIGHT;
use crate::editor::support::widgets::{hint, icon_button};
use crate::editor::tools::state::ToolContext;
use crate::editor::workspace::TabParts;
use crate::map::Link;
use crate::math::IVec2;
use crate::schema::{Field, NodePath, PathStep, Reflect, find_differences};
use crate::value::Curve;

/// What the inspector remembers about a tab.
#[derive(Default)]
pub struct InspectorState {
    /// The side that stays when the map is resized: on each axis 0, 1 or 2 for the start, the middle or the end.
    anchor: Option<IVec2>,
    rule_editor: RuleEditor,
    vocabulary: Vocabulary,
    /// The items that are edited, first the one whose fields are shown.
    items: Vec<Item>,
    /// The paths of the fields in which they differ.
    differing: BTreeSet<NodePath>,
    /// The revision and the selection that those three were gathered for.
    gathered_for: Option<(Revision, Selection)>,
}

impl InspectorState {
    fn gather(&mut self, context: &ToolContext<'_>) {
        let document = context.editing.document();
        let selection = context.editing.selection();
        let revision = context.editing.open_document().revision();
        let is_current = self
            .gathered_for
            .as_ref()
            .is_some_and(|(then, selected)| *then == revision && selected == selection);
        // A placement's parameters come from other files too, and are quick to gather.
        if !is_current || matches!(selection.primary(), Item::Entity(_)) {
            self.vocabulary = Vocabulary::of(selection.primary(), document, context.level());
        }
        if !is_current {
            self.items = selection.peers(document);
            self.differing = differences_among(&self.items, document);
            self.gathered_for = Some((revision, selection.clone()));
        }
    }
}

/// Returns the paths of the first item's fields in which any of the others differs.
fn differences_among(items: &[Item], document: &Document) -> BTreeSet<NodePath> {
    let mut found = BTreeSet::new();
    let mut nodes = items.iter().filter_map(|item| document.node().at(&item.path(document)?));
    if let Some(first) = nodes.next() {
        for other in nodes {
            find_differences(first, other, &mut NodePath::new(), &mut found);
        }
    }
    found
}

/// Returns a curve that the designer wants to see on the Curves page.
pub fn show(
    ui: &mut Ui,
    tab: &mut TabParts<'_>,
    state: &mut InspectorState,
    copied_section: &mut Option<CopiedSection>,
    panel: &mut PanelContext<'_>,
) -> Option<Arc<Curve>> {
    let context = &mut tab.context;
    readout::show(ui, context);
    state.gather(context);
    show_header(ui, context, state.items.len(), &mut tab.settings.unfolds_sections);
    if state.items.len() == 1 {
        map_extras::show_header(ui, context, panel.actions);
        sharing::show_header(ui, context, panel.actions);
    }
    parameters::show_sliders(ui, &mut context.editing);
    sprite_editor::show(ui, context);
    // Those may have changed the selection.
    state.gather(context);

    let id = context.editing.open_document().id();
    let item = context.editing.selected();
    let list = ScrollArea::vertical().id_salt((id, std::mem::discriminant(&item)));
    let shown = list.auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        show_own_sections(ui, context, state, panel.actions);
        state.gather(context);
        show_fields(ui, context, state, copied_section, tab.settings.unfolds_sections, panel)
    });
    shown.inner
}

/// Shows the sections that the selected item has beside those of its schema.
fn show_own_sections(
    ui: &mut Ui,
    context: &mut ToolContext<'_>,
    state: &mut InspectorState,
    actions: &mut Vec<Action>,
) {
    let document = context.editing.document().clone();
    let Some(map) = document.map() else { return };
    let rows = &mut Rows::default();
    match context.editing.selected() {
        Item::Map => {
            if let Some(resize) = map_extras::show_size(ui, rows, map, &mut state.anchor) {
                resize.apply(&mut context.editing);
            }
        }
        Item::Terrain(index) => diagram::show(ui, rows, map, index, context),
        Item::Rule(layer, index) => state.rule_editor.show(ui, rows, map, [layer, index], context),
        Item::Entity(_) => {
            flight_paths::show(ui, rows, map, &mut context.editing);
            typed_fields::show(ui, rows, map, &state.items, context, actions);
        }
        _ => {}
    }
}

/// Shows the form of the selected items, and makes the changes that come of it. Returns a curve to open.
fn show_fields(
    ui: &mut Ui,
    context: &mut ToolContext<'_>,
    state: &InspectorState,
    copied_section: &mut Option<CopiedSection>,
    unfolds_sections: bool,
    panel: &mut PanelContext<'_>,
) -> Option<Arc<Curve>> {
    let item = context.editing.selected();
    let document = context.editing.document().clone();
    let fields = Fields::of(&state.items, &document, context.preview);
    let mut link_request: Option<(LinkField, LinkRequest)> = None;
    let mut link_widget =
        |ui: &mut Ui, name: &str, field: &Field, link: &Link, path: &[PathStep]| {
            if let Some(request) = link_field(ui, name, field, link, context, panel) {
                let field = LinkField { items: state.items.clone(), path: path.to_vec() };
                link_request = Some((field, request));
            }
        };
    let mut form = Form::new(&state.vocabulary, &mut link_widget);
    form.differing = &state.differing;
    form.rank = context.preview.rank;
    form.rows.copied_section = copied_section.as_ref().map(|copied| copied.title);
    ui.push_id(item, |ui| fields.show(ui, &mut form, unfolds_sections));

    let Form { changes, opened_curve, rows, .. } = form;
    for change in changes {
        fields.apply(change, context);
    }
    match (rows.request, &*copied_section) {
        (Some(SectionRequest::Copy(title)), _) => {
            let paths = fields.paths_of_section(title);
            *copied_section =
                Some(CopiedSection { title, document: document.clone(), item, fields: paths });
        }
        (Some(SectionRequest::Paste), Some(copied)) => {
            context.editing.edit("Paste a section", |draft| copied.paste(draft, &state.items));
        }
        _ => {}
    }
    if let Some((field, request)) = link_request {
        request.carry_out(field, &mut context.editing, panel.actions);
    }
    opened_curve
}

/// Says what is being edited. `edited_count` is how many of the selected items that is.
fn show_header(
    ui: &mut Ui,
    context: &ToolContext<'_>,
    edited_count: usize,
    unfolds_sections: &mut bool,
) {
    let item = context.editing.selected();
    let is_emitter = matches!(item, Item::Emitter(..));
    let own_title = titles::of_item(item, context.editing.document(), context.preview);
    let title = match edited_count {
        1 => own_title.clone(),
        count => format!(
            "{} {}",
            grouped(count as u64),
            if is_emitter { "emitters" } else { "entities" }
        ),
    };
    let show_title = |ui: &mut Ui| {
        ui.add(Label::new(RichText::new(&title).strong()).truncate());
    };
    let show_switch = |ui: &mut Ui| {
        let name = "Unfold every section";
        if is_emitter
            && icon_button(ui, Icon::ChevronsUpDown, name, *unfolds_sections, ROW_HEIGHT)
                .on_hover_text(name)
                .clicked()
        {
            *unfolds_sections = !*unfolds_sections;
        }
    };
    Sides::new().shrink_left().height(ROW_HEIGHT).show(ui, show_title, show_switch);
    if edited_count > 1 {
        hint(
            ui,
            &format!(
                "A change goes to all. They differ in the marked rows, which show the value of “{own_title}”. Click = to give it to all."
            ),
        );
    }
    let other_count = context.editing.selection().items().len().saturating_sub(edited_count);
    if other_count > 0 {
        hint(
            ui,
            &format!(
                "{other_count} more of other kinds move, copy and delete with it, but keep their fields."
            ),
        );
    }
}
