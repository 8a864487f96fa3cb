//! Pictures of the examples, drawn in the background by the simulation itself.

use std::sync::{Arc, OnceLock};

use egui::{ColorImage, Context, TextureHandle, TextureOptions};

use crate::draw::{Art, DrawList, FrameSnapshot, Overlays, View, rasterise};
use crate::editor::support::examples::{self, Example};
use crate::editor::support::job::{Job, Waker};
use crate::math::{Aabb, Vec2};
use crate::sim::{Input, World};

/// In pixels, and about twice the size that the library shows.
pub const SIZE: [f32; 2] = [150.0, 180.0];
/// Bullets at their true size would be specks.
const BULLET_SCALE: f32 = 1.25;

/// One for each example, in order.
pub struct Thumbnails {
    textures: Arc<[OnceLock<TextureHandle>]>,
    job: Option<Job<()>>,
}

impl Thumbnails {
    pub fn new() -> Self {
        Self { textures: examples::ALL.iter().map(|_| OnceLock::new()).collect(), job: None }
    }

    pub fn start_drawing(&mut self, context: &Context, waker: &Waker) {
        let slots = self.textures.clone();
        let context = context.clone();
        self.job = Some(Job::spawn(waker, move |progress| {
            for (slot, example) in slots.iter().zip(examples::ALL.iter()) {
                if progress.is_cancelled() {
                    return;
                }
                if let Some(image) = draw(example) {
                    slot.get_or_init(|| {
                        context.load_texture(example.key, image, TextureOptions::LINEAR)
                    });
                    context.request_repaint();
                }
            }
        }));
    }

    pub fn get(&self, index: usize) -> Option<&TextureHandle> {
        self.textures.get(index)?.get()
    }
}

/// Shows the fullest of a few frames.
fn draw(example: &Example) -> Option<ColorImage> {
    let mut world = World::new(&example.level());
    let art = Art::of_level(&world.level);
    let candidates = (1..=14).map(|_| {
        (0..30).for_each(|_| world.step(Input::default()));
        world.clone()
    });
    let fullest = candidates.max_by_key(|world| {
        world
            .bullets()
            .filter(|bullet| world.stage().camera.contains(bullet.position().into()))
            .count()
    })?;
    let field = fullest.stage().camera;
    let zoom = (Vec2::from(SIZE) / field.size()).max_element();
    let view =
        View { viewport: Aabb { min: Vec2::ZERO, max: SIZE.into() }, centre: field.centre(), zoom };
    let mut draw_list =
        DrawList::of_snapshot(&FrameSnapshot::at_rest(fullest), &art, view, Overlays::default());
    draw_list
        .sprites
        .iter_mut()
        .for_each(|sprite| sprite.axis = sprite.axis.map(|part| part * BULLET_SCALE));
    Some(ColorImage::from_rgba_premultiplied(
        SIZE.map(|side| side as usize),
        rasterise(&draw_list).ok()?.data(),
    ))
}
