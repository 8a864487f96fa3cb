use std::path::PathBuf;

use super::Failure;
use super::play::Play;
use crate::collision::broad::BroadPhase;
use crate::draw::{Moment, Overlay, Picture, Trail, View, rasterise};
use crate::file::write_safely;
use crate::math::{Aabb, Vec2};
use crate::sim::Depth;

/// A larger field is scaled down to this, unless a scale is asked for.
const FIT_SIDE_PX: f32 = 4096.0;
const MAX_SIDE_PX: f32 = 8192.0;

#[derive(Debug, clap::Args)]
pub struct Render {
    /// The .png file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The frame to draw; there are 60 in a second
    #[arg(long, value_name = "N", default_value_t = 120)]
    frame: u32,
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
    /// Image pixels for each pixel of the field
    #[arg(long, value_name = "S")]
    scale: Option<f32>,
    #[command(flatten)]
    play: Play,
}

impl Render {
    pub fn run(&self) -> Result<(), Failure> {
        if !self.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            return Err(Failure::Usage(format!("{} must end in .png", self.output.display())));
        }
        let shows_cells = self.overlay.contains(&Overlay::Cells);
        let mut moment = Moment::at_rest(self.play.start(if shows_cells {
            BroadPhase::Quadtree
        } else {
            BroadPhase::Auto
        })?);
        let view = self.view(moment.world.scene().terrain.bounds)?;
        let Moment { world, inspection, trail, .. } = &mut moment;
        inspection.depth = Depth::Geometry;
        self.play.run(world, self.frame, true, |world, input| {
            if self.overlay.is_empty() || self.frame - world.frame() > Trail::FRAMES {
                world.step(input);
            } else {
                world.step_inspected(input, inspection);
                trail.add(world.frame(), inspection);
            }
            Ok(())
        })?;
        let picture = Picture::of(
            &moment,
            &moment.world.scene().terrain,
            view,
            self.overlay.iter().copied().collect(),
        );
        let png = rasterise(&picture).and_then(|image| image.encode_png().ok());
        Ok(write_safely(
            &self.output,
            &png.ok_or_else(|| std::io::Error::other("the image cannot be encoded"))?,
        )?)
    }

    fn view(&self, field: Aabb) -> Result<View, Failure> {
        let side_px = field.size().max_element();
        let zoom = self.scale.unwrap_or((FIT_SIDE_PX / side_px).min(1.0));
        if !(1.0..=MAX_SIDE_PX).contains(&(side_px * zoom)) {
            return Err(Failure::Usage(format!(
                "--scale {zoom} does not give an image of 1 to {MAX_SIDE_PX} pixels a side"
            )));
        }
        let viewport = Aabb { min: Vec2::ZERO, max: (field.size() * zoom).round().max(Vec2::ONE) };
        Ok(View { viewport, centre: field.centre(), zoom })
    }
}
