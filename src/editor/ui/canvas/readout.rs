//! The numbers of the bullet or contact that has been picked.

use egui::{Align2, Frame, Grid, Rect, Ui, vec2};

use super::floating::float;
use crate::editor::tools::state::Pick;
use crate::math::Vec2;
use crate::sim::World;

struct Readout {
    title: String,
    /// Each row is a name and a value.
    rows: Vec<(&'static str, String)>,
}

pub fn show(ui: &Ui, canvas: Rect, pick: Pick, world: &World) {
    let Some(Readout { title, rows }) = readout_of(pick, world) else { return };
    float(ui, canvas, Align2::RIGHT_BOTTOM, |ui| {
        Frame::new().inner_margin(5).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            ui.strong(title);
            Grid::new("numbers").spacing(vec2(10.0, 2.0)).show(ui, |ui| {
                for (name, value) in rows {
                    ui.weak(name);
                    ui.label(value);
                    ui.end_row();
                }
            });
        });
    });
}

/// Returns `None` for a bullet that does not exist in this frame.
fn readout_of(pick: Pick, world: &World) -> Option<Readout> {
    match pick {
        Pick::Contact(report) => {
            let rows = vec![
                ("Frame", format!("{}, at t = {:.3}", report.frame, report.time)),
                ("Point", pair(report.contact.point, 2)),
                ("Normal", pair(report.contact.normal, 3)),
                ("Depth", format!("{:.3} px", report.contact.depth)),
            ];
            Some(Readout { title: format!("Contact: {} and {}", report.a, report.b), rows })
        }
        Pick::Bullet(id) => {
            let bullet = world.bullets().find(|bullet| bullet.id() == id)?;
            let rows = vec![
                ("Emitter", world.level.program().emitters[bullet.emitter()].spec.name.clone()),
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
