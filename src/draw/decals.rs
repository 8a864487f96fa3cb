//! The designer's own sprites: their sheets, and a batch of quads for each.

use std::sync::Arc;

use super::View;
use super::art::Bitmap;
use crate::file::{Error, decode_sheet};
use crate::map::Link;
use crate::math::{Aabb, IVec2, Vec2, direction, vec2};
use crate::pattern::Sheet;
use crate::sim::{SpriteFrame, World};

/// One frame of a sheet on screen, laid out as the GPU takes it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "editor", derive(bytemuck::Pod, bytemuck::Zeroable))]
#[repr(C)]
pub struct Decal {
    /// Where the frame's top left is, and its top and left sides from there.
    pub corner: [f32; 2],
    pub across: [f32; 2],
    pub down: [f32; 2],
    /// Its x, y, width and height, as shares of the sheet.
    pub part: [f32; 4],
    /// Premultiplied, so that with no alpha it adds light.
    pub tint: [u8; 4],
}

/// All that is drawn from one sheet.
#[derive(Clone, Debug)]
pub struct Batch {
    pub bitmap: Arc<Bitmap>,
    pub decals: Vec<Decal>,
    is_missing: bool,
}

/// Each sheet of a level, decoded.
#[derive(Debug, Default)]
pub struct Sheets(Vec<(Sheet, Result<Arc<Bitmap>, Error>)>);

impl Sheets {
    /// Reads only those that it has not got.
    pub fn update(&mut self, sheets: &[Sheet]) {
        self.0.retain(|(known, _)| sheets.contains(known));
        for sheet in sheets {
            if self.0.iter().all(|(known, _)| known != sheet) {
                self.0.push((
                    sheet.clone(),
                    decode_sheet(sheet).map(|image| Bitmap::of(&image, None)),
                ));
            }
        }
    }

    pub fn forget(&mut self, link: &Link) {
        self.0.retain(|(known, _)| known.image != *link);
    }

    pub fn get(&self, sheet: &Sheet) -> Option<&Arc<Bitmap>> {
        self.0.iter().find(|(known, _)| known == sheet)?.1.as_ref().ok()
    }

    pub fn failures(&self) -> impl Iterator<Item = (&Link, &Error)> {
        self.0.iter().filter_map(|(sheet, loaded)| Some((&sheet.image, loaded.as_ref().err()?)))
    }

    /// One for each of the world's sheets, with nothing in it yet.
    pub fn batches(&self, world: &World) -> Vec<Batch> {
        let batch = |sheet: &Sheet| {
            let bitmap = self.get(sheet).cloned();
            Batch {
                is_missing: bitmap.is_none(),
                bitmap: bitmap.unwrap_or_else(placeholder),
                decals: Vec::new(),
            }
        };
        world.scene().program.sheets.iter().map(batch).collect()
    }
}

/// Stands in for a sheet that cannot be read. It is loud, since what it shows can hurt.
fn placeholder() -> Arc<Bitmap> {
    let pink = [255, 60, 230, 255];
    let dark = [70, 16, 64, 255];
    Bitmap::new(IVec2::splat(2), vec![pink, dark, dark, pink])
}

impl Batch {
    /// Leaves it out if it is off the screen.
    pub fn add(&mut self, frame: SpriteFrame, position: Vec2, opacity: f32, view: View) {
        let [x, y, width, height] = frame.part;
        let sheet = self.bitmap.size.as_vec2();
        let axis = direction(frame.rotation) * frame.scale * view.zoom;
        let across = axis * width;
        let down = axis.perp() * height;
        let centre = view.screen_from_world(position);
        let corner = centre - across * frame.pivot[0] - down * frame.pivot[1];
        if !Aabb::around(corner + (across + down) / 2.0, (across.abs() + down.abs()) / 2.0)
            .overlaps(view.viewport)
        {
            return;
        }
        let is_missing = self.is_missing;
        // The inset keeps the neighbouring frames from bleeding in.
        let (min, size) = if is_missing {
            (Vec2::ZERO, Vec2::ONE)
        } else {
            ((vec2(x, y) + 0.05) / sheet, (vec2(width, height) - 0.1) / sheet)
        };
        let [red, green, blue] = frame.tint.map(|channel| (f32::from(channel) * opacity) as u8);
        let tint = if is_missing {
            [255; 4]
        } else {
            [red, green, blue, if frame.is_additive { 0 } else { (255.0 * opacity) as u8 }]
        };
        self.decals.push(Decal {
            corner: corner.into(),
            across: across.into(),
            down: down.into(),
            part: [min.x, min.y, size.x, size.y],
            tint,
        });
    }
}
