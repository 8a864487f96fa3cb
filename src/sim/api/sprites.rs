//! What a game reads of the designer's own art for bullets, enemies, the player and entities.

use crate::level::{Level, Placed};
use crate::map::{Activity, Hull, PlayerMover, Role};
use crate::map::{Entity, Marker};
use crate::math::heading_deg;
use crate::pattern::Sprite;
use crate::sim::actors::pickups::Pickup;
use crate::sim::ids::Id;
use crate::sim::world::World;

/// The tint that leaves an image as it is.
const WHITE: [u8; 3] = [255; 3];

/// How to draw something on this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpriteFrame {
    /// Its place among the level's [sheets](Level::sprite_sheets).
    pub sheet: usize,
    /// The x, y, width and height of its part of that image.
    pub part: [f32; 4],
    /// The point of that part that lies on the position, as a share of its size.
    pub pivot: [f32; 2],
    /// The size of one of its pixels.
    pub scale: f32,
    /// Multiplies its height alone. It is 1, but for a marker that has been stretched.
    pub stretch: f32,
    /// Clockwise about the pivot, in degrees.
    pub rotation: f32,
    /// Red, green and blue, by which its pixels are multiplied.
    pub tint: [u8; 3],
    /// It adds light, and hides nothing behind it.
    pub is_additive: bool,
    /// It is flipped left to right about the pivot. That of a bullet never is, and of enemies only a walker's.
    pub is_mirrored: bool,
}

impl SpriteFrame {
    /// Describes one of a sprite's own frames. The heading is asked for only if the
    /// sprite turns with it.
    pub(super) fn of(
        sprite: &Sprite,
        sheet: usize,
        frame: u32,
        heading_deg: impl FnOnce() -> f32,
        colour: [u8; 3],
    ) -> Self {
        Self {
            sheet,
            part: sprite.frame_rect(frame),
            pivot: sprite.pivot,
            scale: sprite.scale,
            stretch: 1.0,
            rotation: sprite.faces.map_or(0.0, |faces_deg| heading_deg() - faces_deg),
            tint: if sprite.tinted { colour } else { WHITE },
            is_additive: sprite.additive,
            is_mirrored: false,
        }
    }

    /// Describes a sprite that never turns and has no colour, once it has played for `age` frames.
    fn upright(sprite: &Sprite, sheet: usize, age: u32, is_mirrored: bool) -> Self {
        let frame = Self::of(sprite, sheet, sprite.frame_at(age), || 0.0, WHITE);
        Self { rotation: 0.0, is_mirrored, ..frame }
    }

    /// Describes the picture of a marker's type, as the marker has it. It names no sheet.
    pub(crate) fn of_marker(marker: &Marker, sprite: &Sprite, age: u32) -> Self {
        let [across, down] = marker.scale;
        let mut upright = Self::upright(sprite, 0, age, marker.mirrored);
        if let Some([x, y]) = marker.picture_at {
            upright.part[0] += x - sprite.corner[0];
            upright.part[1] += y - sprite.corner[1];
        }
        Self {
            scale: sprite.scale * across,
            stretch: down / across,
            rotation: marker.rotation,
            ..upright
        }
    }

    /// Describes the picture of the entity type with this index, if that has one.
    pub(crate) fn of_entity_type(level: &Level, index: usize, age: u32) -> Option<Self> {
        let sprite = level.map().entity_types.get(index)?.sprite.as_ref()?;
        Some(Self::upright(sprite, level.sheets().entity_types[index]?, age, false))
    }
}

impl Placed<'_> {
    /// The picture of its entity type on a frame, if that has one.
    pub fn sprite(self, frame: u32) -> Option<SpriteFrame> {
        let picture = SpriteFrame::of_entity_type(self.level, self.type_index()?, frame)?;
        if let Entity::Marker(marker) = self.entity() {
            let own = SpriteFrame::of_marker(marker, self.definition()?.sprite.as_ref()?, frame);
            return Some(SpriteFrame { sheet: picture.sheet, ..own });
        }
        Some(SpriteFrame { is_mirrored: self.entity().is_mirrored(), ..picture })
    }
}

impl World {
    /// Returns what the layers are placed for on this frame.
    #[cfg(feature = "cli")]
    pub(crate) fn viewpoint(&self) -> crate::map::Viewpoint {
        crate::map::Viewpoint { camera: self.stage.camera.min, frame: self.frame }
    }

    /// Returns the part of the designer's art for a bullet of this emitter, if that has any.
    #[cfg(feature = "cli")]
    pub(crate) fn sprite_of(&self, emitter: usize, look: crate::sim::Look) -> Option<SpriteFrame> {
        let emitter = self.level.program().emitters.get(emitter)?;
        let sprite = emitter.spec.bullet.sprite.as_ref()?;
        let heading = || heading_deg(look.forward);
        Some(SpriteFrame::of(
            sprite,
            emitter.sheet?,
            sprite.looping_frame_at(self.frame),
            heading,
            look.colour(&emitter.spec.bullet).0,
        ))
    }

    /// The designer's own art for a live enemy: that of its enemy type, or else of its entity type.
    pub fn enemy_sprite(&self, enemy: Id) -> Option<SpriteFrame> {
        let level = &self.level;
        let enemy = self.actors.enemies.get(enemy)?;
        let kind = enemy.kind(level);
        let (sprite, sheet) = match &kind.sprite {
            Some(sprite) => (sprite, level.sheets().enemy_types[enemy.type_index(level)?]?),
            None if level.map().entity_types.is_empty() || enemy.fitting(level).is_some() => {
                return None;
            }
            None => {
                let placed = self.entity(enemy.id)?;
                (
                    placed.definition()?.sprite.as_ref()?,
                    level.sheets().entity_types[placed.type_index()?]?,
                )
            }
        };
        let towards = if kind.hull == Hull::Turret {
            self.actors.player.centre() - enemy.circle.centre
        } else {
            enemy.last_move
        };
        let frame = sprite.frame_at(enemy.age);
        let frame = SpriteFrame::of(sprite, sheet, frame, || heading_deg(towards), kind.colour.0);
        if kind.walker.is_none() {
            return Some(frame);
        }
        Some(SpriteFrame { rotation: 0.0, is_mirrored: enemy.motion.handedness < 0.0, ..frame })
    }

    /// The designer's own art for the player, in the animation of what they are doing.
    pub fn player_sprite(&self) -> Option<SpriteFrame> {
        let tuning = &self.level.map().player;
        let player = &self.actors.player;
        let sprite = tuning.sprite.as_ref()?;
        let animation_of =
            |state: Activity| tuning.animations.iter().find(|each| each.state == state);
        let mut age = player.activity_frames;
        let activity = match player.activity {
            Activity::Slide if animation_of(Activity::Slide).is_none() => Activity::Fall,
            Activity::Dash if animation_of(Activity::Dash).is_none() => Activity::Run,
            own => own,
        };
        let mut animation = animation_of(activity);
        if animation.is_none() && activity == Activity::Fall {
            animation = animation_of(Activity::Jump);
            if animation.is_some_and(|jump| jump.once) {
                age = u32::MAX;
            }
        }
        let is_mirrored = match tuning.mover {
            PlayerMover::Platformer(_) => player.facing < 0.0,
            PlayerMover::Ship(_) => animation.is_some() && player.last_move.x < 0.0,
        };
        let animation = animation.or(animation_of(Activity::Idle));
        let shown =
            animation.map_or_else(|| sprite.clone(), |animation| animation.applied_to(sprite));
        Some(SpriteFrame::upright(&shown, self.level.sheets().player?, age, is_mirrored))
    }

    /// The designer's own art for a pickup: the picture of its entity type. One that has no type, or
    /// was dropped, looks like the first type of pickup that gives the same.
    pub fn pickup_sprite(&self, pickup: &Pickup) -> Option<SpriteFrame> {
        let types = &self.level.map().entity_types;
        if types.is_empty() {
            return None;
        }
        let index = self.entity(pickup.id).and_then(Placed::type_index).or_else(|| {
            types.iter().position(
                |kind| matches!(&kind.role, Role::Pickup(reward) if reward.kind == pickup.kind),
            )
        })?;
        SpriteFrame::of_entity_type(&self.level, index, self.frame)
    }
}
