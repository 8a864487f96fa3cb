//! Follows the scripts in `docs/scripts`, which do what the manual tells a designer to do.
//!
//! With `UPDATE_PICTURES=all`, or the name of one script, it also takes the manual's pictures. That
//! needs a graphics driver.

use egui::Rect;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use serde::Deserialize;
use tiny_skia::{Paint, PathBuilder, PixmapMut, Stroke, Transform};

use super::*;
use crate::editor::support::examples;

const WINDOW_SIZE: [f32; 2] = [1280.0, 800.0];
/// Scrolling and unfolding are over after so many frames.
const ANIMATION_FRAMES: usize = 30;
const OUTLINE_RGB: [u8; 3] = [80, 255, 140];

/// A place in the window.
#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Place {
    /// The last widget of this name. Menus and dialogs come after what they cover.
    Widget(String),
    /// One of several widgets of a name, counted from 0.
    Nth(String, usize),
    /// A point of a widget, in fractions of its width and height.
    Within(String, f32, f32),
    /// A point of the level, in pixels.
    Level(f32, f32),
}

/// One thing that a script does or checks.
#[derive(Debug, Deserialize)]
enum Step {
    OpenExample(String),
    /// Drops a file of the repository on the window.
    Drop(PathBuf),
    /// Answers the file dialog with a file of the repository.
    ChooseFile(PathBuf),
    /// Answers the file dialog with a name in an empty folder.
    NameFile(String),
    Click(Place),
    DoubleClick(Place),
    Drag(Place, Place),
    /// Types in the field of this name.
    Set(String, String),
    /// Types in the field that has the focus, and presses Enter.
    Type(String),
    Copy,
    Paste,
    /// Presses a key such as `Ctrl+N`.
    Press(String),
    /// Holds a key for so many frames.
    Hold(String, usize),
    ScrollTo(Place),
    /// Waits until a label has this text.
    Shows(String),
    /// Checks that the document's file would have this text.
    Holds(String),
    /// Takes the picture of this name in `docs/images`, with an outline around each place.
    Picture(String, Vec<Place>),
}

struct Reader {
    desk: Desk,
    takes_pictures: bool,
    clipboard: String,
}

impl Reader {
    fn node<'a>(&'a self, place: &'a Place) -> Option<egui_kittest::Node<'a>> {
        let harness = &self.desk.harness;
        match place {
            Place::Widget(name) | Place::Within(name, ..) => harness.get_all_by_label(name).last(),
            Place::Nth(name, index) => harness.get_all_by_label(name).nth(*index),
            Place::Level(..) => None,
        }
    }

    fn rect(&self, place: &Place) -> Rect {
        let point = match *place {
            Place::Widget(_) | Place::Nth(..) => return self.node(place).unwrap().rect(),
            Place::Within(_, x, y) => self.node(place).unwrap().rect().lerp_inside([x, y]),
            Place::Level(x, y) => self.desk.on_screen([x, y]),
        };
        Rect::from_center_size(point, egui::Vec2::splat(24.0))
    }

    /// Scrolls a place into view, and returns its centre.
    fn reach(&mut self, place: &Place) -> Pos2 {
        if let Some(node) = self.node(place).filter(|_| !matches!(place, Place::Within(..))) {
            node.scroll_to_me();
        }
        self.desk.harness.run_steps(ANIMATION_FRAMES);
        self.rect(place).center()
    }

    fn click(&mut self, point: Pos2) {
        for is_pressed in [true, false] {
            self.desk.queue_button(PointerButton::Primary, is_pressed, point);
        }
        self.desk.settle();
    }

    fn follow(&mut self, step: &Step) {
        match step {
            Step::OpenExample(key) => {
                self.desk.editor_mut().act(Action::OpenExample(examples::named(key)));
            }
            Step::Drop(path) => self.desk.drop_file(std::path::absolute(path).unwrap()),
            Step::ChooseFile(path) => self.desk.choose_path(&std::path::absolute(path).unwrap()),
            Step::NameFile(name) => self.desk.choose_path(&self.desk.path(name)),
            Step::Click(place) => {
                let point = self.reach(place);
                self.click(point);
            }
            Step::DoubleClick(place) => {
                let point = self.reach(place);
                self.click(point);
                self.click(point);
            }
            Step::Drag(from, to) => {
                let from = self.reach(from);
                self.desk.drag_between(from, self.rect(to).center());
            }
            Step::Set(name, text) => {
                self.desk.field(name).scroll_to_me();
                self.desk.set(name, text);
            }
            Step::Type(text) => self.desk.enter(text),
            Step::Copy => self.clipboard = self.desk.copy(),
            Step::Paste => self.desk.paste(self.clipboard.clone()),
            Step::Press(keys) => self.press(keys),
            Step::Hold(name, frames) => {
                let key = Key::from_name(name).unwrap();
                self.desk.harness.key_down(key);
                self.desk.harness.run_steps(*frames);
                self.desk.harness.key_up(key);
            }
            Step::ScrollTo(place) => {
                self.reach(place);
            }
            Step::Shows(text) => wait_until(text, || {
                self.desk.harness.step();
                self.desk.shows(text)
            }),
            Step::Holds(text) => {
                let saved = to_ron(self.desk.document());
                assert!(saved.contains(text), "{text} is not in {saved}");
            }
            Step::Picture(name, places) => self.take_picture(name, places),
        }
        self.desk.settle();
    }

    fn press(&mut self, keys: &str) {
        let mut modifiers = Modifiers::NONE;
        if keys.contains("Ctrl+") {
            modifiers |= Modifiers::COMMAND;
        }
        if keys.contains("Shift+") {
            modifiers |= Modifiers::SHIFT;
        }
        let name = keys.rsplit('+').next().unwrap();
        self.desk.press(modifiers, Key::from_name(name).unwrap());
    }

    /// Even when it takes none, it checks that the places would be in the picture.
    fn take_picture(&mut self, name: &str, places: &[Place]) {
        // It may name a file of this machine.
        self.desk.workspace_mut().notice = None;
        self.desk.harness.remove_cursor();
        if self.takes_pictures {
            self.wait_for_background();
        }
        self.desk.harness.run_steps(ANIMATION_FRAMES);
        let outlined: Vec<Rect> = places.iter().map(|place| self.rect(place)).collect();
        let window = Rect::from_min_size(Pos2::ZERO, WINDOW_SIZE.into())
            .translate(egui::Vec2::splat(desk::HARNESS_MARGIN));
        for (rect, place) in outlined.iter().zip(places) {
            assert!(window.contains(rect.center()), "{place:?} is not in the picture");
        }
        if !self.takes_pictures {
            return;
        }
        let mut screen = self.desk.harness.render().unwrap();
        for rect in outlined {
            draw_outline(&mut screen, rect.expand(3.0));
        }
        let [left, top, width, height] =
            [window.left(), window.top(), window.width(), window.height()].map(|px| px as u32);
        let picture = image::DynamicImage::from(screen).crop_imm(left, top, width, height);
        let file = fs::File::create(format!("docs/images/{name}.png")).unwrap();
        let encoder = PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::Sub);
        picture.into_rgb8().write_with_encoder(encoder).unwrap();
    }

    /// Waits until the timeline and any study of fairness are complete.
    fn wait_for_background(&mut self) {
        wait_until("the background work is over", || {
            self.desk.harness.step();
            let tab = self.desk.tab();
            tab.preview.is_surveyed() && !tab.fairness.is_working()
        });
    }
}

fn draw_outline(screen: &mut image::RgbaImage, rect: Rect) {
    let (width, height) = screen.dimensions();
    let rect = tiny_skia::Rect::from_ltrb(rect.left(), rect.top(), rect.right(), rect.bottom());
    let [red, green, blue] = OUTLINE_RGB;
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    let stroke = Stroke { width: 3.0, line_join: tiny_skia::LineJoin::Round, ..Stroke::default() };
    PixmapMut::from_bytes(screen, width, height).unwrap().stroke_path(
        &PathBuilder::from_rect(rect.unwrap()),
        &paint,
        &stroke,
        Transform::identity(),
        None,
    );
}

#[test]
fn the_editor_does_what_the_manual_says() {
    let updated = std::env::var("UPDATE_PICTURES").ok();
    let mut scripts_followed = 0;
    for entry in fs::read_dir("docs/scripts").unwrap() {
        let script = entry.unwrap().path();
        let name = script.file_stem().unwrap().to_str().unwrap();
        if updated.as_ref().is_some_and(|wanted| wanted != "all" && wanted != name) {
            continue;
        }
        let steps: Vec<Step> = ron::from_str(&fs::read_to_string(&script).unwrap()).unwrap();
        let desk = Desk::first_launch(WINDOW_SIZE, &[]);
        let mut reader =
            Reader { desk, takes_pictures: updated.is_some(), clipboard: String::new() };
        for step in &steps {
            println!("{name}: {step:?}");
            reader.follow(step);
        }
        scripts_followed += 1;
    }
    assert!(scripts_followed > 0);
}
