//! A sprite enlarged, with its hitbox to drag, beside its sheet to pick a frame from.

use egui::{
    Color32, CursorIcon, Rect, Response, Role, Sense, StrokeKind, TextureId, Ui, Vec2, WidgetInfo,
    pos2, vec2,
};

use crate::document::Document;
use crate::draw::palette;
use crate::editor::canvas::{texture_of, to_colour};
use crate::editor::tab::Tab;
use crate::editor::widgets::hint;
use crate::pattern::{Sheet, Sprite};
use crate::schema::Field;
use crate::schema::link::find_image;

const SIDE: f32 = 112.0;
const KNOB_SIDE: f32 = 12.0;

/// Shows nothing unless the selection has a sprite with an image. Returns the label of a change.
pub fn show(ui: &mut Ui, tab: &Tab, document: &mut Document) -> Option<String> {
    let (sprite, radius) = tab.selection.sprite_mut(document)?;
    let pattern = tab.selection.slot().and_then(|slot| tab.document().pattern(slot));
    let images = pattern.map_or(&tab.shown_map().images, |pattern| &pattern.images);
    let bitmap = tab.art.sprites.get(&Sheet {
        link: sprite.image.clone(),
        png: find_image(images, &sprite.image.0).cloned(),
    })?;
    let texture = texture_of(ui, bitmap);
    let sheet_size = vec2(bitmap.size.x as f32, bitmap.size.y as f32);
    let before = (sprite.clone(), radius.as_deref().copied());
    let radius = ui.horizontal(|ui| {
        let radius = show_frame(ui, texture, sheet_size, sprite, radius);
        show_sheet(ui, texture, sheet_size, sprite);
        radius
    });
    hint(ui, "Drag the hitbox or its rim. Click a frame.");
    (before != (sprite.clone(), radius.inner)).then(|| "Edit the sprite".to_owned())
}

fn part_of(sprite: &Sprite, frame: u32) -> Rect {
    let [x, y, width, height] = sprite.part(frame);
    Rect::from_min_size(pos2(x, y), vec2(width, height))
}

fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    response
}

/// Returns the hit radius as it is then.
fn show_frame(
    ui: &mut Ui,
    texture: TextureId,
    sheet_size: Vec2,
    sprite: &mut Sprite,
    radius: Option<&mut f32>,
) -> Option<f32> {
    let (area, response) = ui.allocate_exact_size(Vec2::splat(SIDE), Sense::drag());
    let part = part_of(sprite, 0);
    let painter = ui.painter_at(area);
    let ink = to_colour(palette::HITBOX);
    let zoom = 0.8 * SIDE / part.size().max_elem();
    let frame = Rect::from_center_size(area.center(), part.size() * zoom);
    if let Some(pointer) =
        named(response, "Pivot").on_hover_cursor(CursorIcon::Move).interact_pointer_pos()
    {
        // On half pixels of the art.
        let texels = ((pointer - frame.min) / zoom * 2.0).round() / 2.0;
        sprite.pivot = (texels / part.size()).clamp(Vec2::ZERO, Vec2::splat(1.0)).into();
    }
    let centre = frame.lerp_inside(sprite.pivot);
    let points_per_px = zoom / sprite.scale;
    painter.rect_filled(area, 4.0, to_colour(palette::FIELD));
    painter.image(
        texture,
        frame,
        Rect::from_min_size((part.min.to_vec2() / sheet_size).to_pos2(), part.size() / sheet_size),
        Color32::WHITE,
    );
    painter.circle_filled(centre, 2.0, ink);
    let radius = radius?;
    let knob = |radius: f32| {
        Rect::from_center_size(
            area.shrink(4.0).clamp(centre + vec2(radius * points_per_px, 0.0)),
            Vec2::splat(KNOB_SIDE),
        )
    };
    let rim =
        named(ui.interact(knob(*radius), ui.scope_id().with("rim"), Sense::drag()), "Hitbox rim");
    if let Some(pointer) = rim.on_hover_cursor(CursorIcon::ResizeHorizontal).interact_pointer_pos()
    {
        *radius = ((pointer.distance(centre) / points_per_px * 2.0).round() / 2.0)
            .min(Field::MAX_LENGTH_PX);
    }
    painter.circle(
        centre,
        *radius * points_per_px,
        to_colour(palette::FIELD.faded(0.35)),
        (1.5, ink),
    );
    painter.rect(
        knob(*radius).shrink(2.0),
        1.0,
        to_colour(palette::FIELD),
        (1.5, ink),
        StrokeKind::Middle,
    );
    Some(*radius)
}

fn show_sheet(ui: &mut Ui, texture: TextureId, sheet_size: Vec2, sprite: &mut Sprite) {
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), SIDE), Sense::click());
    let zoom = ((area.size() - Vec2::splat(8.0)) / sheet_size).min_elem();
    let sheet = Rect::from_center_size(area.center(), sheet_size * zoom);
    let painter = ui.painter_at(area);
    let frame_size = Vec2::from(sprite.frame_size);
    let response = named(response, "Sprite sheet");
    if let Some(pointer) = response
        .interact_pointer_pos()
        .filter(|&at| response.clicked() && sheet.shrink(0.5).contains(at))
    {
        sprite.corner = (((pointer - sheet.min) / zoom / frame_size).floor() * frame_size).into();
    }
    painter.rect_filled(area, 4.0, to_colour(palette::FIELD));
    painter.image(
        texture,
        sheet,
        Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
        Color32::WHITE,
    );
    for frame in 0..sprite.frames {
        let part = (part_of(sprite, frame) * zoom).translate(sheet.min.to_vec2());
        painter.rect_stroke(part, 0.0, (1.0, to_colour(palette::SELECTION)), StrokeKind::Inside);
    }
}
