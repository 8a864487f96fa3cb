//! What a game reads of lasers, force fields and cues.

use super::bullets::Bullet;
use crate::math::Vec2;
use crate::pattern::Area;
use crate::sim::bullets::laser::LaserState;
use crate::sim::events::Cue;
use crate::sim::world::World;

/// A live beam or ribbon: some segments with round ends.
#[derive(Clone, Copy, Debug)]
pub struct Laser<'a> {
    pub(crate) state: &'a LaserState,
    bullet: Bullet<'a>,
}

impl<'a> Laser<'a> {
    /// The bullet at a beam's root or a ribbon's head, which has its id, team, colour and tags.
    pub fn bullet(&self) -> Bullet<'a> {
        self.bullet
    }

    /// The two ends of each, in pixels: one for a beam, and from tail to head for a ribbon.
    pub fn segments(&self) -> impl Iterator<Item = [[f32; 2]; 2]> + use<'a> {
        self.state.segments().map(|ends| ends.map(Vec2::into))
    }

    /// Half of the thickness to draw, in pixels.
    pub fn size(&self) -> f32 {
        self.bullet.size() * self.state.drawn_share
    }

    /// Half of the thickness that hurts. It is 0 during a warning and a fade.
    pub fn hit_radius(&self) -> f32 {
        self.state.hit_radius
    }

    /// Whether it is still a thin line that shows where it will be.
    pub fn is_warning(&self) -> bool {
        self.state.drawn_share == 0.0
    }
}

/// A force field that was on during the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ForceField<'a> {
    /// What the designer called it.
    pub name: &'a str,
    /// Its centre, in pixels.
    pub position: [f32; 2],
    /// Its width and height.
    pub size: [f32; 2],
    /// Whether it is a circle rather than a box.
    pub is_round: bool,
}

impl World {
    /// The live lasers of both teams, the oldest first.
    pub fn lasers(&self) -> impl Iterator<Item = Laser<'_>> {
        self.bullets.live_lasers().map(|(state, at)| Laser { state, bullet: Bullet::new(self, at) })
    }

    /// The force fields that are on.
    pub fn force_fields(&self) -> impl Iterator<Item = ForceField<'_>> {
        let patterns = &self.level.program().patterns;
        self.forces.active.iter().map(|active| ForceField {
            name: &patterns[active.pattern].fields[active.index].0.name,
            position: active.centre.into(),
            size: (active.area.half_size() * 2.0).into(),
            is_round: matches!(active.area, Area::Circle(_)),
        })
    }

    /// The name of a cue from this level's events.
    pub fn cue_name(&self, cue: Cue) -> &str {
        self.level.program().cues.get(cue.0 as usize).map_or("", String::as_str)
    }
}
