//! The fields of the selection.

use std::sync::Arc;

use egui::{ComboBox, ScrollArea, Ui};
use lucide_icons::Icon;

use super::Shell;
use crate::collision::tiles::CellGrid;
use crate::editor::command::Action;
use crate::editor::form::{Form, Vocabulary};
use crate::editor::links::{self, Offer, title_of};
use crate::editor::selection::Selection;
use crate::editor::settings::Drawer;
use crate::editor::tab::Tab;
use crate::editor::theme::{ROW_HEIGHT, colours};
use crate::editor::widgets::{caption, counted, hint, small_icon_button};
use crate::map::PatternLink;
use crate::pattern::Pattern;
use crate::schema::value::Value;
use crate::schema::{Choice, Field, Node};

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
    let pattern = selection.slot().and_then(|slot| tab.document().pattern(slot));
    let routine = if let Selection::Routine(_, index) = selection {
        pattern.and_then(|pattern| pattern.routines.get(index))
    } else {
        None
    };
    let mut form = Form::new(
        pattern.map(|pattern| Vocabulary::of(pattern, routine)).unwrap_or_default(),
        &mut link_widget,
    );
    form.remarks = remarks(tab);
    form.left_out = if let Selection::Pattern(Some(_)) = selection { "stage" } else { "" };
    if let Some(pattern) = selection.slot().and_then(|slot| document.pattern_mut(slot)) {
        form.change = parameter_sliders(ui, pattern);
    }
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

    let (change, opened_curve) = (form.change, form.opened_curve);
    if opened_curve.is_some() {
        (tab.curve_view.wanted, shell.settings.drawer, shell.settings.is_drawer_open) =
            (opened_curve, Drawer::Curves, true);
    }
    match (change, grid_size) {
        (_, Some([columns, rows])) => resize(tab, columns as usize, rows as usize),
        (Some(label), None) => tab.replace(&label, document),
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

/// They stay above whatever part of the pattern is selected. Returns the label of a change.
fn parameter_sliders(ui: &mut Ui, pattern: &mut Pattern) -> Option<String> {
    let mut change = None;
    ScrollArea::vertical()
        .id_salt("parameters")
        .max_height(5.0 * (ROW_HEIGHT + 4.0))
        .min_scrolled_height(0.0)
        .show(ui, |ui| {
            for parameter in &mut pattern.parameters {
                ui.horizontal(|ui| {
                    ui.add_space(4.0);
                    ui.allocate_ui(egui::vec2(80.0, ROW_HEIGHT), |ui| {
                        ui.set_min_width(80.0);
                        ui.add(
                            egui::Label::new(
                                egui::RichText::new(&parameter.name).color(colours(ui).accent),
                            )
                            .truncate(),
                        );
                    });
                    ui.spacing_mut().slider_width = ui.available_width() - 64.0;
                    let slider = egui::Slider::new(
                        &mut parameter.value,
                        parameter.range[0]..=parameter.range[1],
                    )
                    .clamping(egui::SliderClamping::Edits)
                    .max_decimals(2);
                    if ui
                        .add(slider)
                        .accessible_name(&parameter.name)
                        .on_hover_text("A parameter: expressions use it, and a game can set it.")
                        .changed()
                    {
                        change = Some(format!("Change {}", parameter.name));
                    }
                });
            }
        });
    change
}

/// What a folded section holds, and how many bullets the layouts make.
fn remarks(tab: &Tab) -> Vec<(&'static str, String)> {
    let Selection::Emitter(slot, number) = tab.selection else {
        return Vec::new();
    };
    let mut pattern = tab.document().pattern(slot).cloned().unwrap_or_default();
    pattern.bind(None);
    let Some(emitter) = pattern.emitter_mut(number) else {
        return Vec::new();
    };
    let counts = emitter
        .layouts
        .iter()
        .map(|layout| layout.count().typical(tab.preview.rank).round() as u64);
    let varies = emitter.layouts.iter().any(|layout| {
        !matches!(layout.count(), Value::Constant(_) | Value::Rank(_) | Value::Difficulty(_))
    });
    let bullets = counted(counts.fold(1, u64::saturating_mul), "bullets");
    let mut remarks = vec![
        ("Layout", format!("{}{bullets} a volley", if varies { "about " } else { "" })),
        ("Motion", emitter.bullet.motion.variant().label.to_owned()),
    ];
    remarks.extend(
        (!emitter.steps.is_empty())
            .then(|| ("Steps", counted(emitter.steps.len() as u64, "steps"))),
    );
    remarks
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
