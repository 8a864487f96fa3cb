use std::path::PathBuf;

use super::play::Play;
use super::{Failure, art_of};
use crate::collision::broad::BroadPhase;
use crate::draw::layers::art_bounds;
use crate::draw::{
    Art, ContactHistory, DrawList, Film, FrameSnapshot, Overlay, Overlays, View, rasterise,
    rasterise_art,
};
use crate::file::write_safely;
use crate::map::Map;
use crate::math::Aabb;
use crate::sim::Depth;

/// A larger field is scaled down to this, unless a scale is asked for.
const FIT_SIDE_PX: f32 = 4096.0;
const MAX_SIDE_PX: f32 = 16_384.0;

#[derive(Debug, clap::Args)]
pub struct Render {
    /// The .png or .gif file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The frame that a PNG shows [default: 120], or that a GIF starts after [default: 0]
    #[arg(long, value_name = "N")]
    frame: Option<u32>,
    /// How many frames a GIF covers; there are 60 in a second [default: 240]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=Film::MAX_FRAMES.into()))]
    frames: Option<u32>,
    /// Draw overlays: cells, normals, penetration and hitboxes, or those named in --overlay=A,B
    #[arg(
        long,
        value_name = "NAMES",
        num_args = 0..=1,
        require_equals = true,
        value_delimiter = ',',
        default_missing_value = "cells,normals,penetration,hitboxes"
    )]
    overlay: Vec<Overlay>,
    /// Draw the whole map rather than what its camera sees
    #[arg(long)]
    whole: bool,
    /// Draw only the visible tile layers, on a clear background
    #[arg(long, conflicts_with_all = ["overlay", "frame", "frames"])]
    art_only: bool,
    /// Image pixels for each pixel of the field
    #[arg(long, value_name = "S")]
    scale: Option<f32>,
    #[command(flatten)]
    play: Play,
}

impl Render {
    pub fn run(&self) -> Result<(), Failure> {
        let extension = self.output.extension().unwrap_or_default().to_ascii_lowercase();
        let (first, last) = match (extension.to_str(), self.frames) {
            (Some("png"), None) => (self.frame.unwrap_or(120), self.frame.unwrap_or(120)),
            (Some("gif"), frames) => (
                self.frame.unwrap_or(0).saturating_add(1),
                self.frame.unwrap_or(0).saturating_add(frames.unwrap_or(240)),
            ),
            (Some("png"), Some(_)) => {
                return Err(Failure::Usage("--frames is for a .gif; a .png takes --frame".into()));
            }
            _ => {
                return Err(Failure::Usage(format!(
                    "{} must end in .png or .gif",
                    self.output.display()
                )));
            }
        };
        let overlays: Overlays = self.overlay.iter().copied().collect();
        let (mut snapshot, playback) = self.play.start(if overlays.has(Overlay::Cells) {
            BroadPhase::Quadtree
        } else {
            BroadPhase::Auto
        })?;
        snapshot.inspection.depth = Depth::Geometry;
        let art = art_of(snapshot.world.scene());
        if self.art_only {
            return self.draw_art(&snapshot.world.scene().map, &art);
        }
        let shown = |snapshot: &FrameSnapshot| {
            if self.whole {
                snapshot.world.scene().terrain.bounds
            } else {
                snapshot.world.stage().camera
            }
        };
        let start = self.view(shown(&snapshot), FIT_SIDE_PX)?;
        let view = |snapshot: &FrameSnapshot| View { centre: shown(snapshot).centre(), ..start };
        let mut film =
            (extension == "gif").then(|| Film::new(start.viewport.size(), overlays)).transpose()?;
        playback.run(&mut snapshot, last, true, |snapshot, input| {
            if self.overlay.is_empty() || snapshot.world.frame() + ContactHistory::FRAMES < first {
                snapshot.world.step(input);
            } else {
                snapshot.step_inspected(input);
            }
            Ok(film
                .iter_mut()
                .filter(|_| snapshot.world.frame() >= first)
                .try_for_each(|film| film.add(snapshot, &art, view(snapshot)))?)
        })?;
        let bytes = match film {
            Some(film) => film.finish()?,
            None => rasterise(&DrawList::of_snapshot(&snapshot, &art, view(&snapshot), overlays))?
                .encode_png()
                .map_err(std::io::Error::other)?,
        };
        Ok(write_safely(&self.output, &bytes)?)
    }

    fn draw_art(&self, map: &Map, art: &Art) -> Result<(), Failure> {
        if !self.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            return Err(Failure::Usage("--art-only draws a .png".into()));
        }
        let Aabb { min, max } = art_bounds(map);
        let view = self.view(Aabb { min: min.floor(), max: max.ceil() }, MAX_SIDE_PX)?;
        Ok(write_safely(
            &self.output,
            &rasterise_art(map, art, view)?.encode_png().map_err(std::io::Error::other)?,
        )?)
    }

    fn view(&self, field: Aabb, fit_side_px: f32) -> Result<View, Failure> {
        let side_px = field.size().max_element();
        let zoom = self.scale.unwrap_or((fit_side_px / side_px).min(1.0));
        if !(1.0..=MAX_SIDE_PX).contains(&(side_px * zoom)) {
            return Err(Failure::Usage(format!(
                "--scale {zoom} does not give an image of 1 to {MAX_SIDE_PX} pixels a side"
            )));
        }
        Ok(View::of_image(field, zoom))
    }
}
