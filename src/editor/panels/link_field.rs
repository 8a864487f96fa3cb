//! The inspector's field for a link to a pattern or an image.

use std::collections::BTreeSet;

use egui::{ComboBox, RichText, Ui};
use lucide_icons::Icon;

use super::Shell;
use crate::editor::command::Action;
use crate::editor::links::{self, Holder, Offer, Wanted, title_of};
use crate::editor::selection::Selection;
use crate::editor::tab::Tab;
use crate::editor::theme::{ROW_HEIGHT, colours};
use crate::editor::widgets::{caption, small_icon_button};
use crate::map::Link;
use crate::schema::Field;

/// What the field was asked to do.
pub enum LinkRequest {
    Give(Offer),
    GiveSheet(Link),
    Browse { is_image: bool },
    Act(Action),
}

impl LinkRequest {
    pub fn carry_out(self, holder: Holder, tab: &mut Tab, actions: &mut Vec<Action>) {
        let is_sprite = |is_image: bool| {
            is_image && matches!(holder.0, Selection::Emitter(..) | Selection::EnemyType(_))
        };
        match self {
            Self::GiveSheet(link) => tab.give_sheet(holder.0, link),
            Self::Browse { is_image } if is_sprite(is_image) => {
                actions.push(Action::Browse { wanted: Wanted::Sprite(holder.0), is_image })
            }
            Self::Give(offer) => tab.give(&offer, holder),
            Self::Browse { is_image } => {
                actions.push(Action::Browse { wanted: Wanted::For(holder), is_image })
            }
            Self::Act(action) => actions.push(action),
        }
    }
}

pub fn link_field(
    ui: &mut Ui,
    field: &Field,
    link: &Link,
    tab: &Tab,
    shell: &Shell<'_>,
) -> Option<LinkRequest> {
    let map = tab.shown_map();
    let is_image = field.is_image;
    let mut request = None;
    let error = if is_image {
        tab.art.all_failures().find(|&(failed, _)| failed == link).map(|(_, error)| error)
    } else {
        tab.broken_links.get(link)
    };
    let title = RichText::new(title_of(link)).color(if error.is_some() {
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
                    request = Some(LinkRequest::Browse { is_image });
                }
                if let Some(sheets) = sheets_on_offer(tab).filter(|_| is_image) {
                    let chosen = sheets.into_iter().filter(|sheet| {
                        ui.selectable_label(sheet == link, title_of(sheet)).clicked()
                    });
                    request = request.take().or(chosen.last().map(LinkRequest::GiveSheet));
                    return;
                }
                let none = [("", vec![Offer::Link(Link::default())])];
                let patterns = links::offers(map, shell.open_patterns)
                    .into_iter()
                    .filter(|(_, offers)| !is_image && !offers.is_empty());
                for (group, offers) in none.into_iter().chain(patterns) {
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
    if error.is_some() {
        let locate = Action::Browse { wanted: Wanted::Instead(link.clone()), is_image };
        request = request.or(small_icon_button(ui, Icon::FolderSearch, "Locate this file")
            .clicked()
            .then_some(LinkRequest::Act(locate)));
    } else if !is_image
        && !link.0.is_empty()
        && small_icon_button(ui, Icon::Pencil, "Edit this pattern").clicked()
    {
        request = Some(LinkRequest::Act(Action::EditPattern(link.clone())));
    }
    request
}

/// Those that the selection's document already uses. `None` unless it can have a sprite.
fn sheets_on_offer(tab: &Tab) -> Option<BTreeSet<Link>> {
    Some(match tab.selection {
        Selection::Emitter(slot, _) => {
            tab.document().pattern(slot)?.image_links().cloned().collect()
        }
        Selection::EnemyType(_) => tab.document().map()?.image_links().cloned().collect(),
        _ => return None,
    })
}
