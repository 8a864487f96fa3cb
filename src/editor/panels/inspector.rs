//! The fields of the selection.

use std::sync::Arc;

use egui::{ComboBox, ScrollArea, Ui};
use lucide_icons::Icon;

use super::Shell;
use crate::collision::tiles::CellGrid;
use crate::editor::command::Action;
use crate::editor::form::Form;
use crate::editor::links::{self, Offer, title_of};
use crate::editor::selection::Selection;
use crate::editor::tab::Tab;
use crate::editor::theme::{ROW_HEIGHT, colours};
use crate::editor::widgets::{caption, hint, small_icon_button};
use crate::map::PatternLink;
use crate::schema::{Field, Node};

const SIDE: Field = Field::new("").number("cells", 1.0, CellGrid::MAX_SIDE as f32, 0.2);
const COLUMNS: Field =
    Field { label: "Width", help: "Columns are added or cut on the right.", ..SIDE };
const ROWS: Field = Field { label: "Height", help: "Rows are added or cut at the bottom.", ..SIDE };

/// What the widget of a pattern link was asked to do.
enum LinkRequest {
    Give(Offer),
    Browse,
    Edit(PatternLink),
}

pub fn show(ui: &mut Ui, tab: &mut Tab, shell: &mut Shell<'_>) {
    ui.horizontal(|ui| caption(ui, "Inspector"));
    let selection = tab.selection;
    let (mut document, mut link_request, mut grid_size) = (tab.document().clone(), None, None);
    let mut link_widget = |ui: &mut Ui, field: &Field, link: &Arc<str>| {
        link_request = link_chooser(ui, field, &PatternLink(link.clone()), tab, shell)
    };
    let mut form = Form::new(&mut link_widget);
    ScrollArea::vertical().id_salt((tab.serial, std::mem::discriminant(&selection))).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let fields = match selection.target(&mut document).map(|target| target.node()) {
            Some(Node::Choice(entity)) => entity.contents(),
            other => other,
        };
        if let Some(Node::Record(record)) = fields {
            ui.push_id(selection, |ui| form.record(ui, record));
        }
        if let (Selection::Map, Some(map)) = (selection, document.map()) {
            let before = map.cells.size().to_array().map(|cells| cells as u32);
            let mut size = before;
            form.section(ui, "Grid");
            for (field, cells) in [&COLUMNS, &ROWS].into_iter().zip(&mut size) {
                form.node(ui, field, Node::Whole(cells), false);
            }
            grid_size = (size != before).then_some(size);
        } else if let Selection::Pattern(Some(_)) = selection {
            ui.add_space(6.0);
            hint(ui, "This pattern is kept inside the map. Select one of its emitters in the outline to edit it while the map plays.");
        }
    });

    match (form.change, grid_size) {
        (_, Some([columns, rows])) => resize(tab, columns as usize, rows as usize),
        (Some(label), None) => tab.edit(&label, |edited| {
            *edited = document;
            None
        }),
        (None, None) => {}
    }
    match link_request {
        Some(LinkRequest::Give(offer)) => tab.give_pattern(&offer),
        Some(LinkRequest::Browse) => shell.actions.push(Action::BrowseForPattern),
        Some(LinkRequest::Edit(link)) => {
            match tab.level.0.map.patterns.iter().position(|kept| kept.key == *link.0) {
                Some(slot) if Selection::Emitter(Some(slot), 0).exists_in(tab.document()) => {
                    tab.selection = Selection::Emitter(Some(slot), 0)
                }
                Some(slot) => tab.selection = Selection::Pattern(Some(slot)),
                None => shell.actions.push(Action::OpenFile((*link.0).into())),
            }
        }
        None => {}
    }
}

fn resize(tab: &mut Tab, columns: usize, rows: usize) {
    match CellGrid::check_size(columns, rows) {
        Ok(()) => tab.edit_afresh("Resize the map", |document| {
            let map = document.map_mut()?;
            map.cells = map.cells.resized(columns, rows).ok()?;
            None
        }),
        Err(limit) => tab.refusal = Some(limit),
    }
}

fn link_chooser(
    ui: &mut Ui,
    field: &Field,
    link: &PatternLink,
    tab: &Tab,
    shell: &Shell<'_>,
) -> Option<LinkRequest> {
    let (map, error, mut request) = (tab.document().map()?, tab.broken_links.get(link), None);
    let title = egui::RichText::new(title_of(link)).color(if error.is_some() {
        colours(ui).error
    } else {
        colours(ui).text
    });
    let width = ui.available_width() - ROW_HEIGHT - 3.0;
    let list = ui.allocate_ui(egui::vec2(width, ROW_HEIGHT), |ui| {
        ComboBox::from_id_salt("link").width(width).truncate().selected_text(title).show_ui(
            ui,
            |ui| {
                if ui.selectable_label(false, "From a file…").clicked() {
                    request = Some(LinkRequest::Browse);
                }
                let none = [("", vec![Offer::Link(PatternLink::default())])];
                for (group, offers) in none
                    .into_iter()
                    .chain(links::offers(map, shell.open_patterns))
                    .filter(|(_, offers)| !offers.is_empty())
                {
                    if !group.is_empty() {
                        ui.add_space(4.0);
                        caption(ui, group);
                    }
                    for offer in offers {
                        let option =
                            ui.selectable_label(offer == Offer::Link(link.clone()), offer.title());
                        if option
                            .accessible_name(format!("{} {group}", offer.title()).trim_end())
                            .clicked()
                        {
                            request = Some(LinkRequest::Give(offer));
                        }
                    }
                }
            },
        )
    });
    list.inner
        .response
        .accessible_name(field.label)
        .on_hover_text(error.map_or(field.help.to_owned(), ToString::to_string));
    if !link.0.is_empty() && small_icon_button(ui, Icon::Pencil, "Edit this pattern").clicked() {
        request = Some(LinkRequest::Edit(link.clone()));
    }
    request
}
