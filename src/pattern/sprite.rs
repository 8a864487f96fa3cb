//! The designer's own art for bullets, enemies, the player and entities.

use crate::schema::link::{Link, Png};
use crate::schema::{Field, NameKind, record};

record! {
    /// Frames of an image, drawn in place of the built-in shape. It changes nothing about the game.
    pub struct Sprite {
        /// The sprite sheet.
        image: Link = Link::default() => Field::new("Image").refers_to(NameKind::Image),
        /// The top left of the first frame.
        corner: [f32; 2] = [0.0, 0.0] => Field::new("Corner").texels(0),
        /// The width and height of one frame.
        frame_size: [f32; 2] = [16.0, 16.0] => Field::new("Frame size").texels(1),
        /// How many frames loop. Each lies to the right of the last.
        frames: u32 = 1 => Field::new("Frames").count(1, 1024),
        /// After this many, the frames go on in the next row.
        per_row: Option<u32> = None => Field::new("Per row").count(1, 1024).optional("one row", 4.0),
        /// How long each frame shows.
        frame_time: u32 = 6 => Field::new("Frame time").frames(1),
        /// It stays on its last frame, rather than starting again. That counts from when an enemy enters, or a level starts. A bullet's frames always loop.
        once: bool = false => Field::new("Plays once").since(2),
        /// The point of a frame that lies on the centre of the hitbox, as a share of its size.
        pivot: [f32; 2] = [0.5, 0.5] => Field::new("Pivot").number("×", -1.0, 2.0, 0.002),
        /// The size of one of its pixels.
        scale: f32 = 1.0 => Field::new("Scale").number("×", 0.01, 100.0, 0.005),
        /// It turns with the heading. This is the way that the art points: 270 is up.
        faces: Option<f32> = None => Field::new("Turns from").angle().optional("upright", 270.0),
        /// Its pixels are multiplied by the colour.
        tinted: bool = false => Field::new("Tinted"),
        /// It adds light, and hides nothing behind it.
        additive: bool = false => Field::new("Additive"),
    }
}

impl Sprite {
    /// The x, y, width and height of one of its frames.
    pub fn frame_rect(&self, frame: u32) -> [f32; 4] {
        let per_row = self.per_row.unwrap_or(self.frames);
        let [x, y] = self.corner;
        let [width, height] = self.frame_size;
        let column = (frame % per_row) as f32;
        let row = (frame / per_row) as f32;
        [x + column * width, y + row * height, width, height]
    }

    /// The frame that shows once it has played for this many frames of the game.
    pub fn frame_at(&self, age: u32) -> u32 {
        if self.once {
            (age / self.frame_time).min(self.frames - 1)
        } else {
            self.looping_frame_at(age)
        }
    }

    /// The frame that shows on this frame of the game, if it loops.
    pub fn looping_frame_at(&self, game_frame: u32) -> u32 {
        game_frame / self.frame_time % self.frames
    }
}

/// An image that sprites draw from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sheet {
    pub image: Link,
    /// The image's bytes, if it is embedded.
    pub png: Option<Png>,
}
