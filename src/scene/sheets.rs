//! The designer's own sprites: their sheets, and a batch of quads for each.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use super::bitmap::Bitmap;
use super::decoder::{Decoder, has_room};
use super::instance::Instance;
use super::view::View;
use crate::file::{Error, LinkedImage};
use crate::map::Link;
use crate::math::{Vec2, direction, vec2};
use crate::pattern::Sheet;
use crate::sim::{SpriteFrame, World};

/// A frame is sampled this far inside its edges, which keeps its neighbours from bleeding in.
const INSET_TEXELS: f32 = 0.05;

/// Stands in for a sheet that could not be read. It is loud, since what it shows can hurt.
static PLACEHOLDER: LazyLock<Arc<Bitmap>> =
    LazyLock::new(|| Bitmap::chequered([255, 60, 230, 255], [70, 16, 64, 255]));

/// All that is drawn from one sheet.
#[derive(Clone, Debug)]
pub struct SheetBatch {
    pub bitmap: Arc<Bitmap>,
    pub instances: Vec<Instance>,
    /// Whether the bitmap stands in for a sheet that could not be read.
    is_placeholder: bool,
}

impl SheetBatch {
    fn new(sheet: Option<Arc<Bitmap>>) -> Self {
        let is_placeholder = sheet.is_none();
        Self {
            bitmap: sheet.unwrap_or_else(|| PLACEHOLDER.clone()),
            instances: Vec::new(),
            is_placeholder,
        }
    }

    /// Adds a frame with its pivot at `position` in the world, unless it is off the screen.
    pub fn add(&mut self, frame: SpriteFrame, position: Vec2, opacity: f32, view: View) {
        self.instances.extend(self.instance_of(frame, position, opacity, view));
    }

    /// Returns what [`Self::add`] would add.
    pub fn instance_of(
        &self,
        frame: SpriteFrame,
        position: Vec2,
        opacity: f32,
        view: View,
    ) -> Option<Instance> {
        let [x, y, width, height] = frame.part;
        let axis = direction(frame.rotation) * frame.scale * view.zoom;
        let across = axis * if frame.is_mirrored { -width } else { width };
        let down = axis.perp() * height;
        let pivot = view.screen_from_world(position);
        let mut instance = Instance {
            corner: (pivot - across * frame.pivot[0] - down * frame.pivot[1]).into(),
            across: across.into(),
            down: down.into(),
            part: [0.0, 0.0, 1.0, 1.0],
            tint: [255; 4],
        };
        if !instance.bounds().overlaps(view.viewport) {
            return None;
        }
        // A placeholder is drawn whole and untinted.
        if !self.is_placeholder {
            let sheet_size = self.bitmap.size.as_vec2();
            let min = (vec2(x, y) + INSET_TEXELS) / sheet_size;
            let size = (vec2(width, height) - 2.0 * INSET_TEXELS) / sheet_size;
            instance.part = [min.x, min.y, size.x, size.y];
            let [red, green, blue] = frame.tint.map(|channel| (f32::from(channel) * opacity) as u8);
            let alpha = if frame.is_additive { 0 } else { (255.0 * opacity) as u8 };
            instance.tint = [red, green, blue, alpha];
        }
        Some(instance)
    }
}

/// The outcome of decoding a sprite sheet.
#[derive(Debug)]
struct DecodedSheet {
    bitmap: Result<Arc<Bitmap>, Error>,
    /// Whether there was no room for it. It is tried again when another has gone.
    is_left_out: bool,
}

/// The sprite sheets of a level, decoded.
#[derive(Debug, Default)]
pub struct Sheets(BTreeMap<Sheet, DecodedSheet>);

impl Sheets {
    /// Decodes those of `sheets` that are new, and drops any others that it has.
    pub fn update(&mut self, sheets: &[Sheet], decoder: Decoder) {
        let wanted: BTreeSet<&Sheet> = sheets.iter().collect();
        let count = self.0.len();
        self.0.retain(|sheet, _| wanted.contains(sheet));
        if self.0.len() < count {
            self.0.retain(|_, decoded| !decoded.is_left_out);
        }
        let held = self.0.values().filter_map(|decoded| decoded.bitmap.as_ref().ok());
        let mut held_bytes = held.map(|bitmap| bitmap.size_bytes()).sum();
        for sheet in sheets {
            if self.0.contains_key(sheet) {
                continue;
            }
            let is_left_out = !has_room(held_bytes);
            let bitmap = LinkedImage::of_sheet(sheet)
                .and_then(|image| decoder.decode(&image, None, held_bytes));
            held_bytes += bitmap.as_ref().map_or(0, |bitmap| bitmap.size_bytes());
            self.0.insert(sheet.clone(), DecodedSheet { bitmap, is_left_out });
        }
    }

    /// Makes the next update read this image again.
    pub fn forget(&mut self, link: &Link) {
        self.0.retain(|sheet, _| sheet.image != *link);
    }

    /// Returns a sheet's pixels, if it has been decoded.
    pub fn get(&self, sheet: &Sheet) -> Option<&Arc<Bitmap>> {
        self.0.get(sheet)?.bitmap.as_ref().ok()
    }

    /// Lists the images that could not be read.
    pub fn failures(&self) -> impl Iterator<Item = (&Link, &Error)> {
        self.0
            .iter()
            .filter_map(|(sheet, decoded)| Some((&sheet.image, decoded.bitmap.as_ref().err()?)))
    }

    /// Makes an empty batch for each of the world's sheets, in their order.
    pub fn batches(&self, world: &World) -> Vec<SheetBatch> {
        let sheets = &world.level.program().sheets;
        sheets.iter().map(|sheet| SheetBatch::new(self.get(sheet).cloned())).collect()
    }
}
