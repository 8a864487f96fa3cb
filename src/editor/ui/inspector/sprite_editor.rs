//! A sprite enlarged, with its hitbox to drag, beside its sheet to pick a frame from.

use egui::{
    Color32, CursorIcon, Rect, Response, Role, Sense, StrokeKind, TextureId, Ui, Vec2, WidgetInfo,
    pos2, vec2,
};

use crate::draw::palette;
use crate::editor::support::widgets::hint;
use crate::editor::tools::state::ToolContext;
use crate::editor::ui::render::{texture_of, to_colour};
use crate::pattern::{Sheet, Sprite};
use crate::schema::Field;
use crate::schema::link::find_image;

const SIDE: f32 = 112.0;
const KNOB_SIDE: f32 = 12.0;

/// Shows nothing unless the selected item has a sprite with an image.
pub fn show(ui: &mut Ui, context: &mut ToolContext<'_>) {
    let item = context.editing.selected();
    let document = context.editing.document();
    let Some((old_sprite, old_radius)) = item.sprite(document) else { return };
    let pattern = item.slot().and_then(|slot| document.pattern(slot));
    let images = pattern.map_or(&context.shown_map().images, |pattern| &pattern.images);
    let image = old_sprite.image.clone();
    let png = image.key().and_then(|key| find_image(images, key)).cloned();
    let Some(bitmap) = context.live.art.sprites.get(&Sheet { image, png }) else {
        return;
    };
    let texture = texture_of(ui, bitmap);
    let sheet_size = vec2(bitmap.size.x as f32, bitmap.size.y as f32);

    let mut sprite = old_sprite.clone();
    let mut radius = old_radius;
    ui.horizontal(|ui| {
        show_frame(ui, texture, sheet_size, &mut sprite, radius.as_mut());
        show_sheet(ui, texture, sheet_size, &mut sprite);
    });
    hint(ui, "Drag the hitbox or its rim. Click a frame.");
    if sprite == *old_sprite && radius == old_radius {
        return;
    }
    context.editing.edit("Edit the sprite", |draft| {
        let Some((held_sprite, held_radius)) = item.sprite_mut(draft) else { return };
        *held_sprite = sprite;
        if let (Some(held_radius), Some(radius)) = (held_radius, radius) {
            *held_radius = radius;
        }
    });
}

fn part_of(sprite: &Sprite, frame: u32) -> Rect {
    let [x, y, width, height] = sprite.part(frame);
    Rect::from_min_size(pos2(x, y), vec2(width, height))
}

fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    response
}

fn show_frame(
    ui: &mut Ui,
    texture: TextureId,
    sheet_size: Vec2,
    sprite: &mut Sprite,
    radius: Option<&mut f32>,
) {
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
    let Some(radius) = radius else { return };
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
