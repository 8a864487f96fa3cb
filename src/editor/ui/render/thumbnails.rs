//! Pictures of the examples, drawn in the background by the simulation itself.

use std::sync::{Arc, OnceLock};

use egui::{ColorImage, Context, TextureHandle, TextureOptions};

use crate::draw::{AnnotatedScene, FrameSnapshot, Overlays, rasterise};
use crate::editor::support::examples;
use crate::editor::support::job::{Job, Waker};
use crate::level::Level;
use crate::math::{Aabb, Vec2};
use crate::scene::{Art, View};
use crate::sim::{Input, World};

/// A thumbnail's size in pixels, which is about twice what the library shows.
pub const SIZE: [f32; 2] = [150.0, 180.0];
/// Bullets at their true size would be specks.
const BULLET_SCALE: f32 = 1.25;
/// A thumbnail shows one of this many frames, which lie this far apart.
const CANDIDATES: u32 = 14;
const CANDIDATE_GAP_FRAMES: u32 = 30;

/// A picture of each example, in their order. Each appears when it is ready.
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
                if let Some(image) = draw(&example.level()) {
                    slot.get_or_init(|| {
                        context.load_texture(example.key, image, TextureOptions::LINEAR)
                    });
                    context.request_repaint();
                }
            }
        }));
    }

    /// Returns the picture of an example, if it has been drawn.
    pub fn get(&self, index: usize) -> Option<&TextureHandle> {
        self.textures.get(index)?.get()
    }
}

/// Plays for a few seconds, and returns the candidate frame with the most bullets on screen.
fn fullest_frame(mut world: World) -> World {
    let mut fullest = world.clone();
    let mut most_bullets = 0;
    for _ in 0..CANDIDATES {
        for _ in 0..CANDIDATE_GAP_FRAMES {
            world.step(Input::default());
        }
        let screen = world.stage().camera;
        let bullets =
            world.bullets().filter(|bullet| screen.contains(bullet.position().into())).count();
        if bullets >= most_bullets {
            most_bullets = bullets;
            fullest = world.clone();
        }
    }
    fullest
}

/// Draws a level at a moment when it has many bullets.
pub(super) fn draw(level: &Level) -> Option<ColorImage> {
    let art = Art::of_level(level);
    let world = fullest_frame(World::new(level));
    let screen = world.stage().camera;
    let view = View {
        viewport: Aabb { min: Vec2::ZERO, max: SIZE.into() },
        centre: screen.centre(),
        zoom: (Vec2::from(SIZE) / screen.size()).max_element(),
    };
    let snapshot = FrameSnapshot::at_rest(world);
    let mut scene = AnnotatedScene::of_snapshot(&snapshot, &art, view, Overlays::default());
    for sprite in &mut scene.sprites {
        sprite.axis = sprite.axis.map(|part| part * BULLET_SCALE);
    }
    let pixmap = rasterise(&scene).ok()?;
    Some(ColorImage::from_rgba_premultiplied(SIZE.map(|side| side as usize), pixmap.data()))
}
