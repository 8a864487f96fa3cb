//! One texture with every built-in picture: bullets, the plates of hulls, lasers, and what plain figures
//! are made of.
//!
//! The pictures are grey, and a tint gives them their colour. A bullet is two quads, since its core stays
//! white. Each round picture is there at several sizes, with edges that are one texel soft, and the one
//! nearest to its size on screen is drawn. So an engine needs neither mipmaps nor a shader of ours.

mod packer;
mod patch;

use std::sync::{Arc, LazyLock};

use packer::{Grey, Packer, Samples};
pub use patch::Patch;

use super::bitmap::{Bitmap, premultiplied};
use super::instance::Instance;
use super::laser_profile::{PROFILE, stop_at};
use super::plates::{Plate, RIM_POINTS};
use super::shapes::{EXTENT_RADII, SHAPES, coverage, distances, polygon_distance};
use super::sprite::Sprite;
use crate::math::{Aabb, Vec2, vec2};
use crate::pattern::Shape;

/// The radii at which bullets are painted, in texels. The largest go first, which packs better.
const BULLET_RADII: [f32; 5] = [32.0, 16.0, 8.0, 4.0, 2.0];
/// The same for hulls and discs.
const HULL_RADII: [f32; 5] = [64.0, 32.0, 16.0, 8.0, 4.0];
/// A picture is enlarged by up to this factor before the next size is taken.
const MAX_ENLARGEMENT: f32 = 1.2;
const LASER_RADIUS_TEXELS: f32 = 16.0;
const TRIANGLE_TEXELS: f32 = 128.0;
/// Lines are painted at each whole width up to this.
const MAX_LINE_TEXELS: usize = 4;

/// The two pictures of a bullet. The core is drawn second, and in white.
#[derive(Clone, Copy, Debug)]
struct BulletPatches {
    tinted: Patch,
    core: Patch,
}

/// A laser of no length. The middle of each picture is the cross-section of any other laser.
#[derive(Clone, Copy, Debug)]
pub struct LaserPatches {
    pub body: Patch,
    pub glow: Patch,
    pub core: Patch,
}

/// The texture, and where each picture is in it.
#[derive(Debug)]
pub struct Atlas {
    pub bitmap: Arc<Bitmap>,
    bullets: [[BulletPatches; SHAPES.len()]; BULLET_RADII.len()],
    plates: [[Patch; Plate::ALL.len()]; HULL_RADII.len()],
    discs: [Patch; HULL_RADII.len()],
    lines: [Patch; MAX_LINE_TEXELS],
    pub laser: LaserPatches,
    /// The square from the origin to (1, 1).
    pub square: Patch,
    /// The half of that square which is nearer to the origin.
    pub triangle: Patch,
}

impl Atlas {
    /// Paints the atlas on the first call.
    pub fn get() -> &'static Self {
        static ATLAS: LazyLock<Atlas> = LazyLock::new(Atlas::paint);
        &ATLAS
    }

    fn paint() -> Self {
        let mut packer = Packer::new();
        let triangle = add_triangle(&mut packer);
        let bullets =
            BULLET_RADII.map(|radius| SHAPES.map(|shape| add_bullet(shape, radius, &mut packer)));
        let plates =
            HULL_RADII.map(|radius| Plate::ALL.map(|plate| add_plate(plate, radius, &mut packer)));
        let discs = HULL_RADII.map(|radius| add_disc(radius, &mut packer));
        let lines = std::array::from_fn(|index| add_line(index as f32 + 1.0, &mut packer));
        let laser = add_laser(&mut packer);
        let square =
            triangle.within(Aabb::around(Vec2::splat(0.25), Vec2::splat(1.0 / TRIANGLE_TEXELS)));
        let square = Patch { area: triangle.area, ..square };
        Self { bitmap: packer.finish(), bullets, plates, discs, lines, laser, square, triangle }
    }

    /// Returns the two quads of a bullet, in the order in which they are drawn.
    #[inline]
    pub fn bullet(&self, sprite: &Sprite) -> [Instance; 2] {
        let centre = Vec2::from(sprite.centre);
        let axis = Vec2::from(sprite.axis);
        let size = size_for(axis.length(), BULLET_RADII);
        let BulletPatches { tinted, core } = &self.bullets[size][sprite.shape as usize];
        let [red, green, blue, alpha] = sprite.rgba;
        let length = axis * sprite.stretch;
        [
            tinted.placed(centre, length, axis.perp(), premultiplied([red, green, blue], alpha)),
            core.placed(centre, length, axis.perp(), [alpha; 4]),
        ]
    }

    /// Returns a plate of an enemy that has this radius on screen.
    pub fn plate(&self, plate: Plate, radius_px: f32) -> Patch {
        self.plates[size_for(radius_px, HULL_RADII)][plate as usize]
    }

    /// Returns the unit disc, for this radius on screen.
    pub fn disc(&self, radius_px: f32) -> Patch {
        self.discs[size_for(radius_px, HULL_RADII)]
    }

    /// Returns a line that is one unit wide, from the origin to (1, 0), for this width on screen.
    pub fn line(&self, width_px: f32) -> Patch {
        self.lines[((width_px + 0.5) as usize).clamp(1, MAX_LINE_TEXELS) - 1]
    }
}

/// Returns the index of the smallest of these radii that will do.
#[inline]
fn size_for(radius_px: f32, radii: [f32; 5]) -> usize {
    radii[1..].iter().filter(|&&texels| radius_px <= texels * MAX_ENLARGEMENT).count()
}

/// Returns the share of a texel that a shape covers, from the signed distance to that in texels.
fn covered(distance_texels: f32) -> f32 {
    (0.5 - distance_texels).clamp(0.0, 1.0)
}

fn around_origin(reach: f32) -> Aabb {
    Aabb::around(Vec2::ZERO, Vec2::splat(reach))
}

fn add_bullet(shape: Shape, radius_texels: f32, packer: &mut Packer) -> BulletPatches {
    let coverage_at = |point: Vec2| coverage(distances(shape, point), radius_texels);
    let samples = Samples::of(around_origin(EXTENT_RADII), radius_texels, coverage_at);
    BulletPatches {
        tinted: packer
            .add(&samples, |part| Grey { light: part.body + part.glow, alpha: part.body }),
        core: packer.add(&samples, |part| Grey::white(part.core)),
    }
}

fn add_laser(packer: &mut Packer) -> LaserPatches {
    let stop_of = |point: Vec2| stop_at(point.length());
    let samples = Samples::of(around_origin(PROFILE[0].radii), LASER_RADIUS_TEXELS, stop_of);
    LaserPatches {
        body: packer.add(&samples, |stop| Grey::white(stop.alpha)),
        glow: packer.add(&samples, |stop| Grey {
            light: stop.colour + stop.white - stop.alpha,
            alpha: 0.0,
        }),
        core: packer.add(&samples, |stop| Grey::white(stop.white)),
    }
}

fn add_plate(plate: Plate, radius_texels: f32, packer: &mut Packer) -> Patch {
    let corners = plate.corners();
    let bounds = corners
        .iter()
        .map(|&corner| Aabb::between(corner, corner))
        .fold(Aabb::NOTHING, Aabb::union);
    // On average a picture is drawn a little smaller than it is.
    let rim_texels = RIM_POINTS * MAX_ENLARGEMENT;
    let distance_at = |point: Vec2| polygon_distance(&corners, point) * radius_texels;
    let samples = Samples::of(bounds.grown(rim_texels / radius_texels), radius_texels, distance_at);
    packer.add(&samples, |&distance| {
        let rim = if plate.has_rim() { covered(distance.abs() - rim_texels / 2.0) } else { 0.0 };
        let fill = covered(distance) * (1.0 - rim);
        Grey { light: rim + fill * plate.brightness(), alpha: rim + fill }
    })
}

fn add_disc(radius_texels: f32, packer: &mut Packer) -> Patch {
    let distance_at = |point: Vec2| (point.length() - 1.0) * radius_texels;
    let samples = Samples::of(around_origin(1.0 + 1.0 / radius_texels), radius_texels, distance_at);
    packer.add(&samples, |&distance| Grey::white(covered(distance)))
}

/// Filtering between its solid rows and the clear ones beside them gives a line its soft edges.
fn add_line(width_texels: f32, packer: &mut Packer) -> Patch {
    let samples = Samples::of(Aabb::between(vec2(-2.0, 0.0), vec2(2.0, 1.0)), width_texels, |_| ());
    let Patch { part, area } = packer.add(&samples, |()| Grey::white(1.0)).cross_section();
    Patch { part, area: area.moved(vec2(0.0, -0.5)) }
}

/// Its texels are so small on screen that its long side is as hard as the edges of a quad. So the
/// triangles of a polygon meet without a seam.
fn add_triangle(packer: &mut Packer) -> Patch {
    let square = Aabb::between(Vec2::ZERO, Vec2::ONE);
    let distance_at = |point: Vec2| (point.x + point.y - 1.0) * TRIANGLE_TEXELS;
    let samples = Samples::of(square.grown(1.0 / TRIANGLE_TEXELS), TRIANGLE_TEXELS, distance_at);
    packer.add(&samples, |&distance| Grey::white(covered(distance))).within(square)
}
