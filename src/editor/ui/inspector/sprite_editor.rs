//! A sprite enlarged, with its hitbox to drag, beside its sheet to pick a frame from.

use egui::{
    Color32, CursorIcon, Painter, Pos2, Rect, Role, Sense, StrokeKind, TextureId, Ui, Vec2,
    WidgetInfo, pos2, vec2,
};

use crate::editor::support::widgets::hint;
use crate::editor::tools::state::ToolContext;
use crate::editor::ui::render::{texture_of, to_colour};
use crate::pattern::{Sheet, Sprite};
use crate::scene::palette;
use crate::schema::Field;
use crate::schema::link::find_image;

const SIDE: f32 = 112.0;
const HANDLE_SIDE: f32 = 12.0;
/// The enlarged frame takes this much of its square.
const FRAME_SHARE: f32 = 0.8;

/// A sprite sheet that is ready to be painted.
#[derive(Clone, Copy)]
struct SheetTexture {
    id: TextureId,
    size: Vec2,
}

/// Shows nothing unless the selected item has a sprite with an image.
pub fn show(ui: &mut Ui, context: &mut ToolContext<'_>) {
    let item = context.editing.selected();
    let document = context.editing.document();
    let Some((old_sprite, old_radius)) = item.sprite(document) else { return };
    let pattern = item.pattern_slot().and_then(|slot| document.pattern(slot));
    let images = pattern.map_or(&context.shown_map().images, |pattern| &pattern.images);
    let image = old_sprite.image.clone();
    let png = image.key().and_then(|key| find_image(images, key)).cloned();
    let Some(bitmap) = context.live.art.sprites.get(&Sheet { image, png }) else {
        return;
    };
    let size = vec2(bitmap.size.x as f32, bitmap.size.y as f32);
    let texture = SheetTexture { id: texture_of(ui, bitmap), size };

    let mut sprite = old_sprite.clone();
    let mut radius = old_radius;
    ui.horizontal(|ui| {
        show_frame(ui, texture, &mut sprite, radius.as_mut());
        show_sheet(ui, texture, &mut sprite);
    });
    let handles = if radius.is_some() { "the hitbox or its rim" } else { "the pivot" };
    hint(ui, &format!("Drag {handles}. Click a frame."));
    if sprite == *old_sprite && radius == old_radius {
        return;
    }
    context.editing.edit("Edit the sprite", |draft| {
        let Some((held_sprite, held_radius)) = item.sprite_mut(draft) else { return };
        *held_sprite = sprite;
        if let Some(held_radius) = held_radius
            && let Some(radius) = radius
        {
            *held_radius = radius;
        }
    });
}

/// Where a frame of the sprite lies in its sheet, in texels.
fn part_of(sprite: &Sprite, frame: u32) -> Rect {
    let [x, y, width, height] = sprite.frame_rect(frame);
    Rect::from_min_size(pos2(x, y), vec2(width, height))
}

/// Shows the first frame enlarged. A drag moves the pivot, which is the hitbox's centre.
fn show_frame(
    ui: &mut Ui,
    texture: SheetTexture,
    sprite: &mut Sprite,
    radius_px: Option<&mut f32>,
) {
    let (area, response) = ui.allocate_exact_size(Vec2::splat(SIDE), Sense::drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Pivot"));
    let part = part_of(sprite, 0);
    let zoom = FRAME_SHARE * SIDE / part.size().max_elem();
    let frame = Rect::from_center_size(area.center(), part.size() * zoom);
    if let Some(pointer) = response.on_hover_cursor(CursorIcon::Move).interact_pointer_pos() {
        // The pivot snaps to half texels.
        let texels = ((pointer - frame.min) / zoom * 2.0).round() / 2.0;
        sprite.pivot = (texels / part.size()).clamp(Vec2::ZERO, Vec2::splat(1.0)).into();
    }

    let centre = frame.lerp_inside(sprite.pivot);
    let uv_min = (part.min.to_vec2() / texture.size).to_pos2();
    let uv = Rect::from_min_size(uv_min, part.size() / texture.size);
    let painter = ui.painter_at(area);
    painter.rect_filled(area, 4.0, to_colour(palette::PLAYFIELD));
    painter.image(texture.id, frame, uv, Color32::WHITE);
    painter.circle_filled(centre, 2.0, to_colour(palette::HITBOX));
    if let Some(radius_px) = radius_px {
        show_hitbox(ui, &painter, area, centre, zoom / sprite.scale, radius_px);
    }
}

/// Shows the hitbox, with a handle on its rim that stays within `area`.
fn show_hitbox(
    ui: &Ui,
    painter: &Painter,
    area: Rect,
    centre: Pos2,
    points_per_px: f32,
    radius_px: &mut f32,
) {
    let handle_at = |radius_px: f32| {
        let on_rim = centre + vec2(radius_px * points_per_px, 0.0);
        Rect::from_center_size(area.shrink(4.0).clamp(on_rim), Vec2::splat(HANDLE_SIDE))
    };
    let response = ui.interact(handle_at(*radius_px), ui.scope_id().with("rim"), Sense::drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Hitbox rim"));
    let response = response.on_hover_cursor(CursorIcon::ResizeHorizontal);
    if let Some(pointer) = response.interact_pointer_pos() {
        // The radius snaps to half pixels.
        let distance_px = pointer.distance(centre) / points_per_px;
        *radius_px = ((distance_px * 2.0).round() / 2.0).min(Field::MAX_LENGTH_PX);
    }
    let rim = (1.5, to_colour(palette::HITBOX));
    painter.circle(
        centre,
        *radius_px * points_per_px,
        to_colour(palette::PLAYFIELD.faded(0.35)),
        rim,
    );
    let handle = handle_at(*radius_px).shrink(2.0);
    painter.rect(handle, 1.0, to_colour(palette::PLAYFIELD), rim, StrokeKind::Middle);
}

/// Shows the whole sheet, with the sprite's frames marked. A click picks the first frame.
fn show_sheet(ui: &mut Ui, texture: SheetTexture, sprite: &mut Sprite) {
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), SIDE), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Sprite sheet"));
    let zoom = ((area.size() - Vec2::splat(8.0)) / texture.size).min_elem();
    let sheet = Rect::from_center_size(area.center(), texture.size * zoom);
    if response.clicked()
        && let Some(pointer) = response.interact_pointer_pos()
        && sheet.shrink(0.5).contains(pointer)
    {
        let frame_size = Vec2::from(sprite.frame_size);
        let column_and_row = ((pointer - sheet.min) / zoom / frame_size).floor();
        sprite.corner = (column_and_row * frame_size).into();
    }

    let painter = ui.painter_at(area);
    let whole_uv = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
    painter.rect_filled(area, 4.0, to_colour(palette::PLAYFIELD));
    painter.image(texture.id, sheet, whole_uv, Color32::WHITE);
    for frame in 0..sprite.frames {
        let part = (part_of(sprite, frame) * zoom).translate(sheet.min.to_vec2());
        painter.rect_stroke(part, 0.0, (1.0, to_colour(palette::SELECTION)), StrokeKind::Inside);
    }
}
