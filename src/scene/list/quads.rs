//! A scene as instances in batches.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::figures::{for_each_quad, of_tile};
use crate::math::Vec2;
use crate::scene::atlas::Atlas;
use crate::scene::bitmap::Bitmap;
use crate::scene::frame::Scene;
use crate::scene::instance::Instance;
use crate::scene::sketch::{Figure, Sketch};
use crate::scene::sprite::Sprite;

/// What a [`DrawBatch`] shows. A game can leave out what it draws itself, or draw its own things in between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(u32)]
pub enum Subject {
    /// The background, layers, walls, decorations and blocks.
    Scenery = 0,
    /// The player, enemies, bodies, pickups, checkpoints and exits.
    Actors = 1,
    /// Bullets, lasers and force fields.
    Bullets = 2,
}

/// A run of a [`DrawList`](crate::DrawList)'s instances that can be drawn in one call. It has the same layout in C.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct DrawBatch {
    /// The id of its [texture](crate::DrawList::texture).
    pub texture: u32,
    /// What it shows.
    pub subject: Subject,
    /// The index of its first instance.
    pub first: u32,
    /// How many it has, which is never 0.
    pub count: u32,
}

impl DrawBatch {
    /// The indices of its instances.
    pub fn range(&self) -> Range<usize> {
        self.first as usize..(self.first + self.count) as usize
    }
}

/// The instances of a frame in the pixels of the map, and the bitmaps that they draw from.
#[derive(Debug, Default)]
pub struct Quads {
    pub instances: Vec<Instance>,
    pub batches: Vec<DrawBatch>,
    /// Those of this frame, and those of earlier ones that may be drawn again, by id.
    bitmaps: BTreeMap<u32, Arc<Bitmap>>,
    /// What takes the scene's screen coordinates to the map's.
    scale: f32,
    offset: Vec2,
}

impl Quads {
    /// Replaces the contents with those of a scene that was made for a game.
    pub fn fill(&mut self, scene: &Scene) {
        let Scene {
            scenery,
            force_fields,
            actors,
            lasers,
            sprites,
            batches,
            enemies,
            foreground,
            overhead,
            notes: _,
        } = scene;
        self.instances.clear();
        self.batches.clear();
        // What nobody else holds was made for one frame, or is of a level that has been left.
        self.bitmaps.retain(|_, bitmap| Arc::strong_count(bitmap) > 1);
        self.scale = 1.0 / scenery.view.zoom;
        self.offset = scenery.view.world_from_screen(Vec2::ZERO);

        self.add_sketch(scenery, Subject::Scenery);
        self.add_sketch(force_fields, Subject::Bullets);
        self.add_sketch(actors, Subject::Actors);
        self.add_sketch(lasers, Subject::Bullets);
        self.add_sprites(sprites);
        for batch in batches {
            self.add(&batch.bitmap, Subject::Bullets, batch.instances.iter().copied());
        }
        self.add_sketch(enemies, Subject::Actors);
        self.add_sketch(foreground, Subject::Scenery);
        self.add_sketch(overhead, Subject::Actors);
    }

    pub fn bitmap(&self, id: u32) -> Option<&Arc<Bitmap>> {
        self.bitmaps.get(&id)
    }

    /// Draws them on a sketch, so that the tools can show just what a game will.
    pub fn draw(&self, sketch: &mut Sketch) {
        let view = sketch.view;
        let offset = view.screen_from_world(Vec2::ZERO);
        for batch in &self.batches {
            for instance in &self.instances[batch.range()] {
                sketch.instance(
                    &self.bitmaps[&batch.texture],
                    instance.transformed(view.zoom, offset),
                );
            }
        }
    }

    fn add_sketch(&mut self, sketch: &Sketch, subject: Subject) {
        let atlas = Atlas::get();
        for figure in &sketch.figures {
            match figure {
                Figure::Tiles { bitmap, tint, quads } => {
                    self.add(
                        bitmap,
                        subject,
                        quads.iter().map(|quad| of_tile(quad, bitmap, *tint)),
                    );
                }
                Figure::Instances { bitmap, instances } => {
                    self.add(bitmap, subject, instances.iter().copied());
                }
                _ => for_each_quad(figure, &mut |quad| self.add(&atlas.bitmap, subject, [quad])),
            }
        }
    }

    fn add_sprites(&mut self, sprites: &[Sprite]) {
        let atlas = Atlas::get();
        let Self { scale, offset, .. } = *self;
        let first = self.instances.len();
        self.instances.reserve(2 * sprites.len());
        for sprite in sprites {
            let [tinted, core] = atlas.bullet(sprite);
            self.instances
                .extend([tinted.transformed(scale, offset), core.transformed(scale, offset)]);
        }
        self.close_batch(first, &atlas.bitmap, Subject::Bullets);
    }

    /// Adds instances that are in screen coordinates.
    fn add(
        &mut self,
        bitmap: &Arc<Bitmap>,
        subject: Subject,
        instances: impl IntoIterator<Item = Instance>,
    ) {
        let Self { scale, offset, .. } = *self;
        let first = self.instances.len();
        self.instances
            .extend(instances.into_iter().map(|instance| instance.transformed(scale, offset)));
        self.close_batch(first, bitmap, subject);
    }

    /// Makes a batch of the instances from `first` on. They join the last one if they can.
    fn close_batch(&mut self, first: usize, bitmap: &Arc<Bitmap>, subject: Subject) {
        let first = first as u32;
        let count = self.instances.len() as u32 - first;
        let texture = bitmap.id as u32;
        match self.batches.last_mut() {
            _ if count == 0 => {}
            Some(last) if last.texture == texture && last.subject == subject => last.count += count,
            _ => {
                self.bitmaps.entry(texture).or_insert_with(|| bitmap.clone());
                self.batches.push(DrawBatch { texture, subject, first, count });
            }
        }
    }
}
