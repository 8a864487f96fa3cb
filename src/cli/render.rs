//! `render`: draws a frame as a PNG, or a run of frames as a GIF.

use std::io;
use std::path::PathBuf;

use super::common::failure::Failure;
use super::common::load::warn_of_missing_images;
use super::common::play::{Play, Playback};
use super::common::progress::frame_bar;
use crate::collision::broad::BroadPhase;
use crate::draw::{
    AnnotatedScene, ContactHistory, FrameSnapshot, GifRecorder, Overlay, OverlayView, Overlays,
    rasterise, rasterise_art,
};
use crate::file::write_safely;
use crate::level::Level;
use crate::math::Aabb;
use crate::scene::layers::art_bounds;
use crate::scene::{Art, View};
use crate::sim::{Depth, Input, World};

/// A larger playfield is scaled down to this, unless a scale is asked for.
const FIT_SIDE_PX: f32 = 4096.0;
const MAX_SIDE_PX: f32 = 16_384.0;
const DEFAULT_PNG_FRAME: u32 = 120;
const DEFAULT_GIF_FRAMES: u32 = 240;

#[derive(Debug, clap::Args)]
pub struct Render {
    /// The .png or .gif file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The frame that a PNG shows [default: 120], or that a GIF starts after [default: 0]
    #[arg(long, value_name = "N")]
    frame: Option<u32>,
    /// How many frames a GIF covers; there are 60 in a second [default: 240]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=GifRecorder::MAX_FRAMES.into()))]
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
    /// As --art-only, with image layers and the pictures of entities too
    #[arg(long, conflicts_with_all = ["overlay", "frame", "frames", "art_only"])]
    scenery: bool,
    /// Draw a .png from the draw list that a game gets, to compare your own drawing with
    #[arg(long, conflicts_with_all = ["frames", "art_only", "scenery"])]
    as_game: bool,
    /// Image pixels for each pixel of the playfield
    #[arg(long, value_name = "S")]
    scale: Option<f32>,
    #[command(flatten)]
    play: Play,
}

/// The kind of image to write, and the frames that it shows.
#[derive(Clone, Copy, Debug)]
enum Target {
    Png { frame: u32 },
    Gif { first_frame: u32, last_frame: u32 },
}

impl Render {
    pub fn run(&self) -> Result<(), Failure> {
        let target = self.target()?;
        let draws_cells = self.overlays().has(Overlay::Cells);
        let broad_phase = if draws_cells { BroadPhase::Quadtree } else { BroadPhase::Auto };
        let mut playback = self.play.start(broad_phase, Some(&self.output))?;
        playback.snapshot.inspection.depth = Depth::Geometry;
        let level = playback.snapshot.world.level.clone();
        let mut art = Art::of_level(&level);
        warn_of_missing_images(&art);

        let is_still = self.art_only || self.scenery;
        let bytes = match target {
            Target::Png { .. } if is_still => self.draw_art(&level, &art)?,
            Target::Gif { .. } if is_still => {
                let flag = if self.scenery { "--scenery" } else { "--art-only" };
                return Err(Failure::Usage(format!("{flag} draws a .png")));
            }
            Target::Png { frame } => self.draw_png(&mut playback, &mut art, frame)?,
            Target::Gif { first_frame, last_frame } => {
                self.draw_gif(&mut playback, &mut art, first_frame, last_frame)?
            }
        };
        Ok(write_safely(&self.output, &bytes)?)
    }

    fn target(&self) -> Result<Target, Failure> {
        let extension = self.output.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("png") if self.frames.is_some() => {
                Err(Failure::Usage("--frames is for a .gif; a .png takes --frame".into()))
            }
            Some("png") => Ok(Target::Png { frame: self.frame.unwrap_or(DEFAULT_PNG_FRAME) }),
            Some("gif") if self.as_game => Err(Failure::Usage("--as-game draws a .png".into())),
            Some("gif") => {
                let skipped = self.frame.unwrap_or(0);
                let length = self.frames.unwrap_or(DEFAULT_GIF_FRAMES);
                Ok(Target::Gif {
                    first_frame: skipped.saturating_add(1),
                    last_frame: skipped.saturating_add(length),
                })
            }
            _ => Err(Failure::Usage(format!("{} must end in .png or .gif", self.output.display()))),
        }
    }

    fn overlays(&self) -> Overlays {
        self.overlay.iter().copied().collect()
    }

    fn draw_png(
        &self,
        playback: &mut Playback,
        art: &mut Art,
        frame: u32,
    ) -> Result<Vec<u8>, Failure> {
        let mut view = self.view_of(self.shown_area(&playback.snapshot.world), FIT_SIDE_PX)?;
        playback.run(frame, &frame_bar(frame), |snapshot, input| {
            self.step(snapshot, input, frame);
            Ok(())
        })?;
        let world = &playback.snapshot.world;
        if world.journey.passages > 0 {
            art.update_for(&world.level);
            view = self.view_of(self.shown_area(world), FIT_SIDE_PX)?;
        }
        view.centre = self.shown_area(world).centre();
        let shown = OverlayView {
            overlays: self.overlays(),
            is_as_in_game: self.as_game,
            ..OverlayView::default()
        };
        let scene = AnnotatedScene::on_own_map(&playback.snapshot, art, view, &shown);
        Ok(rasterise(&scene)?.encode_png().map_err(io::Error::other)?)
    }

    fn draw_gif(
        &self,
        playback: &mut Playback,
        art: &mut Art,
        first_frame: u32,
        last_frame: u32,
    ) -> Result<Vec<u8>, Failure> {
        let mut view = self.view_of(self.shown_area(&playback.snapshot.world), FIT_SIDE_PX)?;
        let mut gif = GifRecorder::new(view.viewport.size(), self.overlays())?;
        playback.run(last_frame, &frame_bar(last_frame), |snapshot, input| {
            self.step(snapshot, input, first_frame);
            if snapshot.world.frame() >= first_frame {
                view.centre = self.shown_area(&snapshot.world).centre();
                art.update_for(&snapshot.world.level);
                gif.add(snapshot, art, view)?;
            }
            Ok(())
        })?;
        Ok(gif.finish()?)
    }

    fn draw_art(&self, level: &Level, art: &Art) -> Result<Vec<u8>, Failure> {
        let Aabb { min, max } = art_bounds(level.map());
        let view = self.view_of(Aabb { min: min.floor(), max: max.ceil() }, MAX_SIDE_PX)?;
        Ok(rasterise_art(level, art, view, self.scenery)?.encode_png().map_err(io::Error::other)?)
    }

    /// Plays one frame. Inspecting is slow, so it is done only where its marks can still be seen on
    /// the first frame that is drawn.
    fn step(&self, snapshot: &mut FrameSnapshot, input: Input, first_drawn_frame: u32) {
        let is_too_early = snapshot.world.frame() + ContactHistory::FRAMES < first_drawn_frame;
        if self.overlay.is_empty() || is_too_early {
            snapshot.world.step(input);
        } else {
            snapshot.step_inspected(input);
        }
    }

    /// Returns the part of the world that the image shows.
    fn shown_area(&self, world: &World) -> Aabb {
        if self.whole { world.level.collision_map().bounds } else { world.stage().camera }
    }

    /// Fits an image to `area`. Without `--scale`, it has at most `fit_side_px` a side.
    fn view_of(&self, area: Aabb, fit_side_px: f32) -> Result<View, Failure> {
        let side_px = area.size().max_element();
        let zoom = self.scale.unwrap_or((fit_side_px / side_px).min(1.0));
        if !(1.0..=MAX_SIDE_PX).contains(&(side_px * zoom)) {
            return Err(Failure::Usage(format!(
                "--scale {zoom} does not give an image of 1 to {MAX_SIDE_PX} pixels a side"
            )));
        }
        Ok(View::of_image(area, zoom))
    }
}
