//! Pictures of a project's rooms and patterns: small ones drawn in the background, and the art for large ones.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use egui::{Color32, ColorImage, Context, Painter, Rect, TextureHandle, TextureOptions, pos2};

use super::{paint, thumbnails, to_colour, to_rect};
use crate::document::Document;
use crate::draw::{AnnotatedScene, draw_room, rasterise};
use crate::editor::support::job::{JobSlot, Waker};
use crate::file::NoFiles;
use crate::level::{Atlas, Level, Overrides};
use crate::map::Link;
use crate::pattern::Pattern;
use crate::scene::{Art, Sketch, View, palette};

/// The longer side of a room's small picture. A room that is shown much larger is drawn from its art.
const SIDE_PX: f32 = 256.0;
const MAX_ENLARGEMENT: f32 = 1.25;
/// No more rooms than this are drawn from their art in one frame.
const MAX_DETAILED_ROOMS: usize = 12;

/// What a picture shows.
#[derive(Clone)]
enum Subject {
    Room(Level),
    Pattern(Arc<Pattern>),
}

impl Subject {
    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Room(own), Self::Room(level)) => own.is_same(level),
            (Self::Pattern(own), Self::Pattern(pattern)) => {
                Arc::ptr_eq(own, pattern) || own == pattern
            }
            _ => false,
        }
    }

    /// `art` keeps the images that rooms have in common.
    fn draw(&self, art: &mut Art) -> Option<ColorImage> {
        match self {
            Self::Pattern(pattern) => {
                let document = Document::Pattern(Box::new(Pattern::clone(pattern)));
                thumbnails::draw(&Level::build(document, Overrides::default(), &mut NoFiles))
            }
            Self::Room(level) => {
                art.update_for(level);
                let bounds = level.map().bounds();
                let view = View::of_image(bounds, (SIDE_PX / bounds.size().max_element()).min(1.0));
                let mut below = Sketch::new(view);
                draw_room(level, art, &mut below);
                let pixmap = rasterise(&AnnotatedScene::of_sketch(below)).ok()?;
                Some(ColorImage::from_rgba_premultiplied(
                    [pixmap.width() as usize, pixmap.height() as usize],
                    pixmap.data(),
                ))
            }
        }
    }
}

/// A room by its name, or a pattern by its link.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Room(String),
    Pattern(Link),
}

type Drawn = BTreeMap<Key, (Subject, TextureHandle)>;

/// The decoded images of a room that has been drawn large.
struct RoomArt {
    level: Level,
    art: Art,
    is_in_use: bool,
}

/// The pictures of the project that was last shown. An old picture stays until its successor is ready.
pub struct RoomPictures {
    atlas: Option<Arc<Atlas>>,
    /// The patterns that its rooms and shared things fire.
    patterns: Vec<Link>,
    drawn: Arc<Mutex<Drawn>>,
    job: JobSlot<()>,
    art: RefCell<HashMap<usize, RoomArt>>,
}

fn locked(drawn: &Mutex<Drawn>) -> MutexGuard<'_, Drawn> {
    drawn.lock().unwrap_or_else(PoisonError::into_inner)
}

impl RoomPictures {
    pub fn new(waker: &Waker) -> Self {
        Self {
            atlas: None,
            patterns: Vec::new(),
            drawn: Arc::default(),
            job: JobSlot::new(waker),
            art: RefCell::default(),
        }
    }

    /// Call it on every frame. It starts on the small pictures that are out of date in `atlas`.
    pub fn update(&mut self, context: &Context, atlas: Option<&Arc<Atlas>>) {
        self.job.wait(Duration::ZERO);
        self.art.get_mut().retain(|_, room| std::mem::take(&mut room.is_in_use));
        let Some(atlas) =
            atlas.filter(|new| self.atlas.as_ref().is_none_or(|old| !Arc::ptr_eq(old, new)))
        else {
            return;
        };
        self.atlas = Some(atlas.clone());
        let mut wanted = subjects(atlas);
        self.patterns = wanted
            .keys()
            .filter_map(|key| if let Key::Pattern(link) = key { Some(link.clone()) } else { None })
            .collect();
        let mut drawn = locked(&self.drawn);
        drawn.retain(|key, _| wanted.contains_key(key));
        wanted.retain(|key, subject| drawn.get(key).is_none_or(|(old, _)| !old.is_same(subject)));
        drop(drawn);
        if wanted.is_empty() {
            return;
        }
        let drawn = self.drawn.clone();
        let context = context.clone();
        self.job.start(move |progress| {
            let mut art = Art::default();
            for (key, subject) in wanted.into_iter().take_while(|_| !progress.is_cancelled()) {
                if let Some(image) = subject.draw(&mut art) {
                    let texture = context.load_texture("room", image, TextureOptions::LINEAR);
                    locked(&drawn).insert(key, (subject, texture));
                    context.request_repaint();
                }
            }
        });
    }

    /// Waits until every small picture has been drawn.
    pub fn finish(&mut self) {
        self.job.wait(Duration::MAX);
    }

    pub fn patterns(&self) -> &[Link] {
        &self.patterns
    }

    pub fn of_room(&self, name: &str) -> Option<TextureHandle> {
        Some(locked(&self.drawn).get(&Key::Room(name.to_owned()))?.1.clone())
    }

    pub fn of_pattern(&self, link: &Link) -> Option<TextureHandle> {
        Some(locked(&self.drawn).get(&Key::Pattern(link.clone()))?.1.clone())
    }

    /// Lends out the decoded images of a room.
    pub fn with_art<R>(&self, level: &Level, index: usize, work: impl FnOnce(&Art) -> R) -> R {
        let mut all = self.art.borrow_mut();
        let room = all.entry(index).or_insert_with(|| RoomArt {
            level: level.alone(),
            art: Art::of_level(level),
            is_in_use: true,
        });
        if !room.level.is_same(&level.alone()) {
            room.level = level.alone();
            room.art.update_for(level);
        }
        room.is_in_use = true;
        work(&room.art)
    }

    /// Paints the rooms with these indices as a `view` of the world shows them.
    pub fn paint(
        &self,
        painter: &Painter,
        view: View,
        atlas: &Atlas,
        indices: impl Iterator<Item = usize>,
    ) {
        let mut detailed_left = MAX_DETAILED_ROOMS;
        for index in indices {
            let room = &atlas.rooms[index];
            let on_screen = to_rect(view.screen_area(room.area));
            if !painter.clip_rect().intersects(on_screen) {
                continue;
            }
            let small = self.of_room(atlas.name_of(index));
            let is_large = on_screen.size().max_elem() > SIDE_PX * MAX_ENLARGEMENT;
            if is_large && detailed_left > 0 && room.error.is_none() {
                detailed_left -= 1;
                let painter = painter.with_clip_rect(on_screen);
                let mut sketch =
                    Sketch::new(view.moved(-room.area.min).within(view.screen_area(room.area)));
                self.with_art(&room.level, index, |art| draw_room(&room.level, art, &mut sketch));
                paint(&painter, sketch);
            } else if let Some(small) = small.filter(|_| room.error.is_none()) {
                painter.image(
                    small.id(),
                    on_screen,
                    Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                    Color32::WHITE,
                );
            } else {
                painter.rect_filled(on_screen, 0.0, to_colour(palette::PLAYFIELD));
            }
        }
    }
}

fn subjects(atlas: &Atlas) -> BTreeMap<Key, Subject> {
    let mut subjects = BTreeMap::new();
    for (link, pattern) in atlas.shared.patterns() {
        subjects.insert(Key::Pattern(link.clone()), Subject::Pattern(pattern.clone()));
    }
    for (room, built) in atlas.project.rooms.iter().zip(&atlas.rooms) {
        subjects.insert(Key::Room(room.name.clone()), Subject::Room(built.level.clone()));
        for (link, pattern) in
            built.level.patterns().iter().filter(|(link, _)| link.file().is_some())
        {
            subjects.insert(Key::Pattern(link.clone()), Subject::Pattern(pattern.clone()));
        }
    }
    subjects
}
