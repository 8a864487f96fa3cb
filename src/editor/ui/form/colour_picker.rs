//! A picker for any colour: a square of saturation and brightness, a strip of hues, and hex.
//!
//! egui's own has controls for programmers that cannot be left out, and an icon that our fonts lack.

use egui::ecolor::{hsv_from_rgb, rgb_from_hsv};
use egui::epaint::Mesh;
use egui::{Color32, Rect, Role, Sense, TextEdit, Ui, Vec2, WidgetInfo, vec2};

use crate::editor::ui::common::NameField;
use crate::value::Colour;

const SQUARE_SIZE: Vec2 = vec2(220.0, 150.0);
const STRIP_SIZE: Vec2 = vec2(SQUARE_SIZE.x, 18.0);
/// A gradient is a mesh of this many cells a side. A multiple of six has a vertex on each pure hue.
const GRADIENT_CELLS: u32 = 12;

pub(super) fn to_egui(Colour([red, green, blue]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// Hue, saturation and brightness, each from 0 to 1.
#[derive(Clone, Copy)]
struct Hsv {
    hue: f32,
    saturation: f32,
    brightness: f32,
}

impl Hsv {
    fn of(colour: Colour) -> Self {
        let (hue, saturation, brightness) =
            hsv_from_rgb(colour.0.map(|channel| f32::from(channel) / 255.0));
        Self { hue, saturation, brightness }
    }

    fn colour(self) -> Colour {
        let shares = rgb_from_hsv((self.hue, self.saturation, self.brightness));
        Colour(shares.map(|share| (share * 255.0).round() as u8))
    }
}

pub(super) fn show(ui: &mut Ui, colour: &mut Colour) {
    // Grey has no hue, so what was picked is kept for as long as it gives the colour.
    let id = ui.scope_id().with("picked");
    let kept = ui.data(|data| data.get_temp::<Hsv>(id)).filter(|kept| kept.colour() == *colour);
    let mut hsv = kept.unwrap_or_else(|| Hsv::of(*colour));

    let in_square = |at: Vec2| Hsv { saturation: at.x, brightness: 1.0 - at.y, ..hsv };
    let marked = vec2(hsv.saturation, 1.0 - hsv.brightness);
    if let Some(at) = show_gradient(ui, "Saturation and brightness", SQUARE_SIZE, marked, in_square)
    {
        hsv = in_square(at);
        *colour = hsv.colour();
    }
    let in_strip = |at: Vec2| Hsv { hue: at.x, saturation: 1.0, brightness: 1.0 };
    if let Some(at) = show_gradient(ui, "Hue", STRIP_SIZE, vec2(hsv.hue, 0.5), in_strip) {
        hsv.hue = at.x;
        *colour = hsv.colour();
    }
    ui.data_mut(|data| data.insert_temp(id, hsv));

    // Half-typed hex is no colour, so it is kept apart while it is being typed.
    let mut hex = NameField::load(ui, &String::from(*colour));
    let editor = TextEdit::singleline(&mut hex.text).desired_width(SQUARE_SIZE.x);
    let response = ui.add(editor).accessible_name("Hex");
    hex.store(ui, &response);
    if response.changed()
        && let Ok(typed) = Colour::try_from(hex.text)
    {
        *colour = typed;
    }
}

/// Shows an area of colours with a ring on one, and returns where it is pressed. Places in it run
/// from 0 to 1.
fn show_gradient(
    ui: &mut Ui,
    name: &str,
    size: Vec2,
    marked: Vec2,
    colour_at: impl Fn(Vec2) -> Hsv,
) -> Option<Vec2> {
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, name));
    ui.painter().add(gradient(rect, &colour_at));
    let centre = rect.lerp_inside(marked);
    ui.painter().circle(centre, 6.0, to_egui(colour_at(marked).colour()), (1.5, Color32::WHITE));
    ui.painter().circle_stroke(centre, 7.5, (1.0, Color32::BLACK));
    let pointer = response.interact_pointer_pos()?;
    Some(((pointer - rect.min) / size).clamp(Vec2::ZERO, Vec2::ONE))
}

fn gradient(rect: Rect, colour_at: impl Fn(Vec2) -> Hsv) -> Mesh {
    let mut mesh = Mesh::default();
    let vertices_per_row = GRADIENT_CELLS + 1;
    for row in 0..vertices_per_row {
        for column in 0..vertices_per_row {
            let at = vec2(column as f32, row as f32) / GRADIENT_CELLS as f32;
            mesh.colored_vertex(rect.lerp_inside(at), to_egui(colour_at(at).colour()));
            if row > 0 && column > 0 {
                let corner = row * vertices_per_row + column;
                let above = corner - vertices_per_row;
                mesh.add_triangle(above - 1, above, corner);
                mesh.add_triangle(above - 1, corner, corner - 1);
            }
        }
    }
    mesh
}
