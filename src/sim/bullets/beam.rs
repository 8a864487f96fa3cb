//! A straight laser, which pivots on its bullet.

use serde::{Deserialize, Serialize};

use crate::collision::tiles::CollisionMap;
use crate::collision::{Capsule, Detection, Impact, Sweep, Swing};
use crate::math::{Aabb, Vec2, direction, shorter_turn_deg};
use crate::pattern;
use crate::value::{Scope, Value};

/// The ages at which each part of a beam's life ends.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Timeline {
    warning_end: u32,
    growth_end: u32,
    hold_end: u32,
    fade_end: u32,
}

/// How wide a beam is on one frame.
#[derive(Clone, Copy, Debug)]
pub struct Width {
    /// The share of its full width to draw.
    pub drawn_share: f32,
    /// The radius that hurts, which is 0 during the warning and the fade.
    pub hit_radius: f32,
}

impl Timeline {
    fn width_at(&self, age: u32, full_radius: f32) -> Width {
        let Self { warning_end, growth_end, hold_end, fade_end } = *self;
        if age <= warning_end {
            Width { drawn_share: 0.0, hit_radius: 0.0 }
        } else if age <= growth_end {
            let share = (age - warning_end) as f32 / (growth_end - warning_end) as f32;
            Width { drawn_share: share, hit_radius: full_radius * share }
        } else if age <= hold_end {
            Width { drawn_share: 1.0, hit_radius: full_radius }
        } else {
            let frames_left = (fade_end + 1).saturating_sub(age);
            let share = frames_left as f32 / (fade_end + 1 - hold_end) as f32;
            Width { drawn_share: share, hit_radius: 0.0 }
        }
    }
}

/// A straight laser. It warns as a thin line, grows, holds and fades.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Beam {
    length: f32,
    timeline: Timeline,
    /// How far it turns on each frame after the warning.
    sweep_deg: f32,
    is_stopped_by_walls: bool,
    age: u32,
    /// The heading on the last frame.
    heading_deg: f32,
    /// The handedness on the last frame.
    handedness: f32,
    /// The last frame's move, at its full length.
    swing: Swing,
    /// Its two ends after that move, as walls cut it.
    pub ends: [Vec2; 2],
}

impl Beam {
    /// Works out a beam's values. Their order is fixed, since each may draw a random number.
    pub fn new(
        spec: &pattern::Beam,
        is_stopped_by_walls: bool,
        handedness: f32,
        scope: &mut Scope<'_>,
    ) -> Self {
        let mut age = 0;
        let mut age_after = |frames: &Value| {
            age += scope.count(frames);
            age
        };
        let timeline = Timeline {
            warning_end: age_after(&spec.warning),
            growth_end: age_after(&spec.growth),
            hold_end: age_after(&spec.hold),
            fade_end: age_after(&spec.fade),
        };
        Self {
            length: scope.length(&spec.length),
            timeline,
            sweep_deg: scope.number(&spec.sweep),
            is_stopped_by_walls,
            age: 0,
            heading_deg: 0.0,
            handedness,
            swing: Swing {
                capsule: Capsule::default(),
                shift: Vec2::ZERO,
                turn_deg: 0.0,
                grows: false,
            },
            ends: [Vec2::ZERO; 2],
        }
    }

    /// Returns on how many frames it is seen.
    pub fn lifetime_frames(&self) -> u32 {
        self.timeline.fade_end.max(1)
    }

    /// Follows its bullet, which has just made the move `root` and faces `facing_deg`.
    pub fn follow(
        &mut self,
        root: &Sweep,
        facing_deg: f32,
        handedness: f32,
        collision_map: &CollisionMap,
    ) -> Width {
        self.age += 1;
        let frames_swept = self.age.saturating_sub(self.timeline.warning_end);
        let swept_deg = f64::from(self.sweep_deg) * f64::from(frames_swept) % 360.0;
        let heading_deg = facing_deg + swept_deg as f32 * handedness;
        // A bounce mirrors it at once, and sweeps nothing.
        let has_bounced = self.handedness != handedness;
        let turn_deg = if self.age > 1 && !has_bounced {
            shorter_turn_deg(self.heading_deg, heading_deg)
        } else {
            0.0
        };
        let width = self.timeline.width_at(self.age, root.circle.radius);
        let pivot = root.at(1.0).centre;
        let tip = pivot + direction(heading_deg) * self.length;
        let capsule = Capsule { ends: [pivot, tip], radius: width.hit_radius };
        self.handedness = handedness;
        self.heading_deg = heading_deg;
        self.swing = Swing { capsule, shift: root.velocity, turn_deg, grows: false };
        self.ends = self.cut(capsule, collision_map).map_or([pivot; 2], |cut| cut.ends);
        width
    }

    /// Returns the box around all that it swept in the last frame.
    pub fn bounds(&self) -> Aabb {
        self.swing.bounds()
    }

    /// Whether it is in the area, or could turn into it.
    pub fn can_reach(&self, area: Aabb) -> bool {
        area.grown(self.length).contains(self.swing.capsule.ends[0])
    }

    /// Returns how far a point of it moved in the last frame.
    #[cfg(feature = "cli")]
    pub fn move_at(&self, point: Vec2) -> Vec2 {
        let arm = point - self.swing.capsule.ends[0];
        self.swing.shift + arm - direction(-self.swing.turn_deg).rotate(arm)
    }

    /// Returns its first meeting with a moving circle in the last frame.
    pub fn impact(
        &self,
        circle: &Sweep,
        detection: Detection,
        collision_map: &CollisionMap,
    ) -> Option<Impact> {
        self.swing.impact(circle, detection, |capsule| self.cut(capsule, collision_map))
    }

    /// Shortens the beam, as it lies in `capsule`, to the first wall. Returns `None` if nothing is
    /// left of it.
    fn cut(&self, capsule: Capsule, collision_map: &CollisionMap) -> Option<Capsule> {
        let [pivot, tip] = capsule.ends;
        let mut length = self.length;
        if self.is_stopped_by_walls {
            let ray = Sweep::whole_frame(pivot, 0.0, tip - pivot);
            if let Some(wall) = collision_map.impact(&ray, Detection::Swept) {
                // Its round end must not reach through a thin wall.
                length = wall.time * self.length - capsule.radius;
            }
        }
        (length > 0.0).then(|| {
            let cut_tip = pivot + (tip - pivot) * (length / self.length);
            Capsule { ends: [pivot, cut_tip], ..capsule }
        })
    }
}
