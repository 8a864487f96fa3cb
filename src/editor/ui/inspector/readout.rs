//! A card with the numbers of the bullet or contact that has been picked.

use egui::{Frame, Grid, Label, Margin, Panel, RichText, Sides, Ui, vec2};
use lucide_icons::Icon;

use crate::editor::preview::{Preview, titles};
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::small_icon_button;
use crate::editor::tools::state::{Pick, ToolContext};
use crate::math::Vec2;
use crate::sim::{ContactReport, Party};

const VALUE_WIDTH: f32 = 190.0;

struct Readout {
    title: String,
    /// Each row is a name and a value.
    rows: Vec<(&'static str, String)>,
}

/// Shows the card at the foot of the inspector, if something is picked.
pub fn show(ui: &mut Ui, context: &mut ToolContext<'_>) {
    let readout = context.toolbox.pick.and_then(|pick| readout_of(pick, context.preview));
    let Some(Readout { title, rows }) = readout else { return };
    let colours = colours(ui);
    let card = Frame::new().fill(colours.raised).stroke((1.0, colours.accent)).corner_radius(6);
    let card = card.inner_margin(8).outer_margin(Margin::symmetric(0, 4));
    Panel::bottom("readout").show_separator_line(false).frame(card).show(ui, |ui| {
        let show_title =
            |ui: &mut Ui| ui.add(Label::new(RichText::new(title).color(colours.accent)).wrap());
        let show_close = |ui: &mut Ui| small_icon_button(ui, Icon::X, "Close the card").clicked();
        let (_, is_closed) = Sides::new().shrink_left().show(ui, show_title, show_close);
        ui.spacing_mut().interact_size.y = 16.0;
        Grid::new("numbers").max_col_width(VALUE_WIDTH).spacing(vec2(10.0, 2.0)).show(ui, |ui| {
            for (name, value) in rows {
                ui.weak(name);
                ui.label(value);
                ui.end_row();
            }
        });
        if is_closed {
            context.toolbox.pick = None;
        }
    });
}

fn title_of(report: &ContactReport, preview: &Preview) -> String {
    let [a, b] = [report.a, report.b].map(|party| titles::of_party(party, preview));
    match report.a {
        Party::Surface(_) if report.is_hit && report.a.id().is_some() => {
            "Crushed by a block".to_owned()
        }
        Party::Surface(_) if report.is_hit => "Hit by a hazard".to_owned(),
        _ if report.is_hit => format!("Hit by {b}"),
        _ => format!("Contact: {a} and {b}"),
    }
}

/// Returns `None` for what does not exist in this frame.
fn readout_of(pick: Pick, preview: &Preview) -> Option<Readout> {
    let world = &preview.snapshot.world;
    match pick {
        Pick::Hit { .. } => None,
        Pick::Contact(report) => {
            let mut rows = Vec::new();
            if let Some(emitter) = report.b.emitter() {
                rows.push(("Emitter", titles::of_compiled_emitter(emitter, &world.level)));
            }
            rows.extend([
                ("Frame", format!("{}, at t = {:.3}", report.frame, report.time)),
                ("Point", pair(report.contact.point, 2)),
                ("Normal", pair(report.contact.normal, 3)),
                ("Depth", format!("{:.3} px", report.contact.depth)),
            ]);
            (report.frame == world.frame())
                .then(|| Readout { title: title_of(&report, preview), rows })
        }
        Pick::Bullet(id) => {
            let bullet = world.bullets().find(|bullet| bullet.id() == id)?;
            let rows = vec![
                ("Emitter", titles::of_compiled_emitter(bullet.emitter(), &world.level)),
                ("Position", pair(bullet.position().into(), 2)),
                ("Speed", format!("{:.2} px/frame", Vec2::from(bullet.velocity()).length())),
                ("Heading", format!("{:.1}°", bullet.heading().rem_euclid(360.0))),
                ("Hit radius", format!("{:.1} px", bullet.hit_radius())),
            ];
            Some(Readout { title: format!("Bullet {id}"), rows })
        }
    }
}

fn pair(vector: Vec2, decimals: usize) -> String {
    // Adding zero turns -0 into 0.
    format!("{:.decimals$}, {:.decimals$}", vector.x + 0.0, vector.y + 0.0)
}
