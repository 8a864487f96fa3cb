//! What bullets look like: a bright core, a coloured rim and a soft glow.

use super::shapes::EXTENT_RADII;
use super::sheets::SheetBatch;
use super::sorter::Sorter;
use super::thinning::Thinning;
use super::view::View;
use crate::math::{Aabb, Vec2, direction};
use crate::sim::{Bullet, BulletEffects, Team, World};

/// A bullet fades over the last frames of its lifetime, but stays visible while it can hurt.
const FADE_FRAMES: f32 = 12.0;
/// In those frames it is never fainter than this.
const MIN_FADED_OPACITY: f32 = 0.25;
/// The player's shots are fainter than the bullets that must be dodged.
const SHOT_OPACITY: f32 = 0.7;

/// More could not be told apart, and would only make the window slow.
const MAX_SPRITES: usize = 150_000;

/// One bullet on screen, laid out as the GPU takes it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "editor", derive(bytemuck::Pod, bytemuck::Zeroable))]
#[repr(C)]
pub struct Sprite {
    pub centre: [f32; 2],
    /// A vector along its heading that is one radius long.
    pub axis: [f32; 2],
    pub rgba: [u8; 4],
    /// An index into [`SHAPES`](super::shapes::SHAPES).
    pub shape: u32,
    /// How many times as long it is drawn.
    pub stretch: f32,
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

/// Lists the visible bullets by their draw order and then oldest first, so that which lies on top never flickers. Those that have
/// art of their own go to the batches instead.
pub fn of_bullets(
    world: &World,
    view: View,
    blend: f32,
    thinning: Thinning,
    batches: &mut [SheetBatch],
    sorter: &mut Sorter<Sprite>,
) -> Vec<Sprite> {
    let visible = view.visible();
    sorter.begin(world.bullet_count().min(MAX_SPRITES));
    let has_effects = world.level.program().has_effects;
    let mut own_art = Vec::new();
    for bullet in world.bullets().filter(|bullet| thinning.keeps(bullet.id())) {
        let position = Vec2::from(bullet.position_at(blend));
        let effects = if has_effects { bullet.effects() } else { BulletEffects::NONE };
        let size = bullet.size() * effects.scale;
        let frames_left = (bullet.expiry() - world.frame()) as f32;
        let fade = (frames_left / FADE_FRAMES).clamp(MIN_FADED_OPACITY, 1.0) * effects.opacity;
        let opacity = if bullet.team() == Team::Player { SHOT_OPACITY * fade } else { fade };
        if let Some(mut frame) = bullet.sprite() {
            frame.scale *= effects.scale;
            frame.rotation += effects.rotation;
            own_art.push(((effects.order, bullet.id()), frame, position, opacity));
        } else if visible.grown(size * EXTENT_RADII * effects.stretch.max(1.0)).contains(position) {
            let [red, green, blue] = bullet.colour();
            let mut forward = bullet.forward();
            if has_effects {
                forward = direction(effects.rotation).rotate(forward);
            }
            let sprite = Sprite {
                centre: view.screen_from_world(position).into(),
                axis: (forward * size * view.zoom).into(),
                rgba: [red, green, blue, (opacity * 255.0) as u8],
                shape: bullet.shape() as u32,
                stretch: effects.stretch,
            };
            sorter.add(sprite, bullet.id().0, has_effects.then_some(effects.order));
        }
    }
    own_art.sort_unstable_by_key(|&(key, ..)| key);
    for (_, frame, position, opacity) in own_art {
        batches[frame.sheet].add(frame, position, opacity, view);
    }
    sorter.finish()
}
