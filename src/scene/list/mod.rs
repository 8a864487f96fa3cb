//! A frame as textured quads, for a game to draw.

mod figures;
mod quads;

pub use quads::{DrawBatch, Quads, Subject};

use super::art::Art;
use super::decoder::DecodeImage;
use super::frame::{Framing, Scene};
use super::instance::Instance;
use super::layers::TileLayers;
use super::sorter::Sorter;
use super::sprite::Sprite;
use super::view::View;
use crate::file::Error;
use crate::level::{Level, clamp_box};
use crate::map::Viewpoint;
use crate::math::{Aabb, Vec2};
use crate::sim::World;

const MAX_ZOOM: f32 = 256.0;

/// What the editor shows of a world, without its overlays and its text, as textured quads.
///
/// Draw the [`batches`](Self::batches) in order, each with its texture. Multiply the texture by an
/// instance's tint, and blend with premultiplied alpha: `ONE, ONE_MINUS_SRC_ALPHA`. That one blend serves
/// for glows and additive sprites too. Of two bullets the older is always drawn first, so none flickers.
///
/// ```
/// use curtainfire::{DrawList, Input, Level, World};
///
/// let mut world = World::new(&Level::load("patterns/spiral.ron")?);
/// // This level has no images to decode.
/// let mut list = DrawList::new(|_png| None);
/// world.step(Input::default());
/// list.update(&world, world.camera(), 1.0, 1.0);
/// for batch in list.batches() {
///     let texture = list.texture(batch.texture).unwrap();
///     for instance in &list.instances()[batch.range()] {
///         println!("{:?} of {:?} texels", instance.vertices(), texture.size);
///     }
/// }
/// # Ok::<(), curtainfire::Error>(())
/// ```
#[derive(Debug)]
pub struct DrawList {
    decode: DecodeImage,
    /// The level or the room that the art is of.
    level: Option<Level>,
    art: Art,
    sorter: Sorter<Sprite>,
    quads: Quads,
}

/// An image that a [`DrawBatch`] draws from.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Texture<'a> {
    /// Its width and height.
    pub size: [u32; 2],
    /// The red, green, blue and alpha of each pixel, row by row from the top, and premultiplied. Blend them as
    /// they are, without converting from sRGB.
    pub rgba: &'a [u8],
    /// Whether to sample it with a linear filter, rather than take the nearest pixel. It needs no mipmaps.
    pub is_smooth: bool,
}

impl DrawList {
    /// An empty list, which calls `decode` once for each image of a level.
    pub fn new(decode: DecodeImage) -> Self {
        Self {
            decode,
            level: None,
            art: Art::decoding_with(decode),
            sorter: Sorter::default(),
            quads: Quads::default(),
        }
    }

    /// Describes the part of a world between two opposite corners, such as its [camera](World::camera_at).
    /// Quads may reach beyond that, so clip to it.
    ///
    /// `zoom` is how many pixels of the screen one of the map will cover, which keeps edges sharp and thin
    /// lines thin. `blend` is as for [`Bullet::position_at`](crate::Bullet::position_at). Either counts as 1
    /// unless it is finite, and such an area as the camera.
    pub fn update(&mut self, world: &World, area: [[f32; 2]; 2], zoom: f32, blend: f32) {
        let level = world.level();
        self.load_art(level);
        let area = clamp_box(area).unwrap_or(world.stage().camera);
        let zoom = if zoom.is_finite() { zoom.clamp(1.0 / MAX_ZOOM, MAX_ZOOM) } else { 1.0 };
        let blend = if blend.is_finite() { blend.clamp(0.0, 1.0) } else { 1.0 };
        let viewport = Aabb { min: Vec2::ZERO, max: area.size() * zoom };
        let view = View { viewport, centre: area.centre(), zoom };
        let tile_layers = TileLayers {
            bounds: level.collision_map().bounds,
            viewpoint: Viewpoint { camera: area.min, frame: world.frame() },
            ..TileLayers::of(level.map(), &self.art)
        };
        let framing = Framing { view, blend, is_for_game: true };
        let scene = Scene::of(world, tile_layers, framing, &mut self.sorter);
        self.quads.fill(&scene);
        self.sorter.recycle(scene.sprites);
    }

    /// The rooms of a project share what they can. Any other level may be a reload, whose files have changed.
    fn load_art(&mut self, level: &Level) {
        match &self.level {
            Some(known) if known.is_same(level) => return,
            Some(known) if known.is_of_same_project(level) => {}
            _ => self.art = Art::decoding_with(self.decode),
        }
        self.art.update_for(level);
        self.level = Some(level.clone());
    }

    /// All quads, from back to front, in the pixels of the map.
    pub fn instances(&self) -> &[Instance] {
        &self.quads.instances
    }

    /// The runs of those that have one texture and one subject, in order.
    pub fn batches(&self) -> &[DrawBatch] {
        &self.quads.batches
    }

    /// The texture with this id. Its pixels never change, so upload it once. Once this returns `None` for an
    /// id, no batch will have that again and you can free it.
    pub fn texture(&self, id: u32) -> Option<Texture<'_>> {
        let bitmap = self.quads.bitmap(id)?;
        Some(Texture {
            size: bitmap.size.to_array().map(|side| side as u32),
            rgba: bitmap.pixels.as_flattened(),
            is_smooth: bitmap.is_smooth,
        })
    }

    /// The images that could not be read or decoded. Each is drawn as a chequered placeholder.
    pub fn problems(&self) -> impl Iterator<Item = &Error> {
        self.art.all_failures().map(|(_, error)| error)
    }
}
