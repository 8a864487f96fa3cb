//! What bullets look like: a bright core, a coloured rim and a soft glow.
//!
//! Each shape is a distance function, which the GPU, the fallback mesh and PNG output all share.

use super::decals::Batch;
use super::thinning::Thinning;
use super::view::View;
use crate::math::{Aabb, Vec2, direction, vec2};
use crate::pattern::Shape;
use crate::sim::{Bullet, ContactReport, Team, World};

/// A sprite's quad reaches this many radii from its centre.
pub const EXTENT_RADII: f32 = 3.0;
/// A bullet fades over the last frames of its lifetime, but stays visible while it can hurt.
const FADE_FRAMES: f32 = 12.0;
/// In those frames it is never fainter than this.
const MIN_FADED_OPACITY: f32 = 0.25;
/// The player's shots are fainter than the bullets that must be dodged.
const SHOT_OPACITY: f32 = 0.7;
/// The opacity of the other bullets while one is singled out.
const BYSTANDER_OPACITY: f32 = 0.3;
/// Ids are sorted through a table while that has at most this many slots for each.
const MAX_SLOTS_PER_ID: u64 = 8;

/// More could not be told apart, and would only make the window slow.
const MAX_SPRITES: usize = 150_000;

/// Every shape, in the order of their numbers.
pub const SHAPES: [Shape; 9] = [
    Shape::Orb,
    Shape::Ring,
    Shape::Rice,
    Shape::Needle,
    Shape::Star,
    Shape::Diamond,
    Shape::Arrow,
    Shape::Petal,
    Shape::Card,
];

/// One bullet on screen, laid out as the GPU takes it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "editor", derive(bytemuck::Pod, bytemuck::Zeroable))]
#[repr(C)]
pub struct Sprite {
    pub centre: [f32; 2],
    /// A vector along its heading that is one radius long.
    pub axis: [f32; 2],
    pub rgba: [u8; 4],
    /// An index into [`SHAPES`].
    pub shape: u32,
}

/// Chooses as many of the bullets in view as can be drawn quickly.
pub fn thinning(world: &World, view: View) -> Thinning {
    let mut count = world.bullet_count();
    if count > MAX_SPRITES {
        let visible = view.visible();
        count = world.bullets().filter(|bullet| is_in_view(bullet, visible)).count();
    }
    Thinning::to_fit(count as f64, MAX_SPRITES as f64)
}

/// Whether a bullet may show. The size of the designer's own art is not known here.
#[inline]
fn is_in_view(bullet: &Bullet<'_>, visible: Aabb) -> bool {
    visible.grown(bullet.size() * EXTENT_RADII).contains(bullet.position().into())
        || bullet.sprite().is_some()
}

/// Lists the visible bullets, oldest first, so that which lies on top never flickers. Those that have
/// art of their own go to the batches instead.
pub fn of_bullets(
    world: &World,
    view: View,
    thinning: Thinning,
    batches: &mut [Batch],
) -> Vec<Sprite> {
    let visible = view.visible();
    let count = world.bullet_count().min(MAX_SPRITES);
    let mut sprites = Vec::with_capacity(count);
    let mut ids = Vec::with_capacity(count);
    let mut own_art = Vec::new();
    for bullet in world.bullets().filter(|bullet| thinning.keeps(bullet.id())) {
        let position = Vec2::from(bullet.position());
        let size = bullet.size();
        let frames_left = (bullet.expiry() - world.frame()) as f32;
        let fade = (frames_left / FADE_FRAMES).clamp(MIN_FADED_OPACITY, 1.0);
        let opacity = if bullet.team() == Team::Player { SHOT_OPACITY * fade } else { fade };
        if let Some(frame) = bullet.sprite() {
            own_art.push((bullet.id(), frame, position, opacity));
        } else if visible.grown(size * EXTENT_RADII).contains(position) {
            let [red, green, blue] = bullet.colour();
            ids.push(bullet.id().0);
            sprites.push(Sprite {
                centre: view.screen_from_world(position).into(),
                axis: (bullet.forward() * size * view.zoom).into(),
                rgba: [red, green, blue, (opacity * 255.0) as u8],
                shape: bullet.shape() as u32,
            });
        }
    }
    own_art.sort_unstable_by_key(|&(id, ..)| id);
    for (_, frame, position, opacity) in own_art {
        batches[frame.sheet].add(frame, position, opacity, view);
    }
    sorted_indices(&ids).into_iter().map(|index| sprites[index as usize]).collect()
}

/// Adds the bullet of a contact as it was at that moment, and dims the others.
pub fn single_out(
    report: &ContactReport,
    world: &World,
    view: View,
    sprites: &mut Vec<Sprite>,
    batches: &mut [Batch],
) {
    let (Some(look), Some(track), Some(emitter)) =
        (report.look, report.tracks[1], report.b.emitter())
    else {
        return;
    };
    for sprite in &mut *sprites {
        sprite.rgba[3] = (f32::from(sprite.rgba[3]) * BYSTANDER_OPACITY) as u8;
    }
    if let Some(frame) = world.sprite_of(emitter, look) {
        batches[frame.sheet].add(frame, track.at_impact, 1.0, view);
        return;
    }
    let spec = &world.level.program().emitters[emitter].spec.bullet;
    let [red, green, blue] = look.colour(spec).0;
    sprites.push(Sprite {
        centre: view.screen_from_world(track.at_impact).into(),
        axis: (look.forward * look.size(spec) * view.zoom).into(),
        rgba: [red, green, blue, u8::MAX],
        shape: look.shape(spec) as u32,
    });
}

/// Returns the indices of `ids`, in order of the ids, which must all differ.
///
/// Live bullets mostly have nearly consecutive ids. Each index can then go straight to the slot of its
/// id in a table, and dropping the empty slots leaves them sorted in linear time.
fn sorted_indices(ids: &[u64]) -> Vec<u32> {
    const EMPTY: u32 = u32::MAX;
    let mut least = u64::MAX;
    let mut most = 0;
    for &id in ids {
        least = least.min(id);
        most = most.max(id);
    }
    if ids.is_empty() || most - least > MAX_SLOTS_PER_ID * ids.len() as u64 {
        let mut indices: Vec<u32> = (0..ids.len() as u32).collect();
        indices.sort_unstable_by_key(|&index| ids[index as usize]);
        return indices;
    }
    let mut slots = vec![EMPTY; (most - least) as usize + 1];
    for (id, index) in ids.iter().zip(0..) {
        slots[(id - least) as usize] = index;
    }
    slots.retain(|&index| index != EMPTY);
    slots
}

/// Returns the signed distances from a point to a shape's outline and to its core. Both are in radii,
/// and negative inside. The shape heads along +x.
///
/// Subtracting from a distance grows the shape and rounds its corners. The core is the same shape,
/// shrunk by the width of the rim.
pub fn distances(shape: Shape, point: Vec2) -> [f32; 2] {
    let kite = |front: f32, side: Vec2, back: f32| {
        polygon_distance(&[vec2(front, 0.0), side, vec2(back, 0.0), vec2(side.x, -side.y)], point)
    };
    let (outline, rim) = match shape {
        Shape::Orb => (point.length() - 1.0, 0.42),
        Shape::Ring => ((point.length() - 0.8).abs() - 0.24, 0.2),
        Shape::Rice => (lens_distance(point, vec2(1.28, 0.58)) - 0.12, 0.35),
        Shape::Needle => (kite(1.85, vec2(0.1, 0.3), -1.85) - 0.12, 0.26),
        Shape::Star => {
            let corners: [Vec2; 10] = std::array::from_fn(|index| {
                let radius = if index % 2 == 0 { 1.25 } else { 0.55 };
                direction(index as f32 * 36.0) * radius
            });
            (polygon_distance(&corners, point) - 0.1, 0.32)
        }
        Shape::Diamond => (kite(1.4, vec2(0.0, 0.7), -1.4) - 0.06, 0.36),
        Shape::Arrow => (kite(1.4, vec2(-0.95, 0.8), -0.45) - 0.1, 0.32),
        Shape::Petal => {
            let from_widest = point - vec2(0.35, 0.0);
            let is_head = from_widest.x > 0.0;
            let inner = if is_head {
                from_widest.length() - 0.7
            } else {
                lens_distance(from_widest, vec2(1.75, 0.7))
            };
            (inner - 0.08, 0.38)
        }
        Shape::Card => {
            let corners =
                [vec2(1.05, 0.65), vec2(-1.05, 0.65), vec2(-1.05, -0.65), vec2(1.05, -0.65)];
            (polygon_distance(&corners, point) - 0.08, 0.36)
        }
    };
    [outline, outline + rim]
}

/// Returns the signed distance to a lens along x: the overlap of two circles, which has two tips.
fn lens_distance(point: Vec2, half_size: Vec2) -> f32 {
    let radius = half_size.length_squared() / (2.0 * half_size.y);
    let tip = vec2(half_size.x, 0.0);
    // The centre of the arc on the point's side.
    let centre = vec2(0.0, half_size.y - radius);
    let point = point.abs();
    let is_beyond_tip = (tip - centre).perp_dot(point - centre) < 0.0;
    if is_beyond_tip { point.distance(tip) } else { point.distance(centre) - radius }
}

/// Returns the signed distance to a polygon. A point is inside if a ray from it to the right crosses
/// an odd number of sides.
fn polygon_distance(corners: &[Vec2], point: Vec2) -> f32 {
    let mut nearest = f32::INFINITY;
    let mut is_inside = false;
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let along = ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
        nearest = nearest.min(point.distance(from.lerp(to, along)));
        if (from.y > point.y) != (to.y > point.y) {
            let crossing_x = from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y);
            is_inside ^= point.x < crossing_x;
        }
    }
    if is_inside { -nearest } else { nearest }
}

/// How much of a pixel each layer of a sprite covers.
#[derive(Clone, Copy, Debug)]
pub struct Coverage {
    pub body: f32,
    pub core: f32,
    /// The glow is added as light, without hiding what is behind.
    pub glow: f32,
}

/// Turns [`distances`] into coverage. The body's edge is smoothed over one pixel, and the core's over at
/// least a fifth of the radius. `bullets.wgsl` does the same on the GPU.
pub fn coverage([outline, core]: [f32; 2], radius_px: f32) -> Coverage {
    let body = (0.5 - outline * radius_px).clamp(0.0, 1.0);
    let halo = (1.0 - outline).clamp(0.0, 1.0);
    Coverage {
        body,
        core: (0.5 - core * radius_px.min(5.0)).clamp(0.0, 1.0) * body,
        glow: halo * halo * 0.3 * (1.0 - body),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A knob would be a waist before the tip. The midpoint of two points on either side of a waist
    /// lies outside, which cannot be so for a convex shape.
    #[test]
    fn rice_and_petals_are_convex() {
        for shape in [Shape::Rice, Shape::Petal] {
            let half_width = |x: f32| {
                let heights = (0..4000).map(|step| step as f32 / 4000.0);
                heights.take_while(|&y| distances(shape, vec2(x, y))[0] < 0.0).last()
            };
            let widths: Vec<f32> =
                (-40..40).filter_map(|step| half_width(step as f32 / 20.0)).collect();
            assert!(widths.len() > 40);
            for three in widths.windows(3) {
                assert!(three[1] >= (three[0] + three[2]) / 2.0 - 0.001, "{shape:?}: {three:?}");
            }
        }
    }
}
