use super::PatternLink;
use crate::math::Vec2;
use crate::schema::{Field, choice, record};

choice! {
    /// Something placed on a map.
    pub enum Entity {
        /// Fires a pattern, hurts on touch and can be shot.
        Enemy(Enemy = Enemy::default()) => Field::new("Enemy"),
        /// A circle that bounces off other bodies, the player, walls and the field's edge.
        Body(Body = Body::default()) => Field::new("Body"),
    }
}

record! {
    /// An enemy that stands on the map.
    pub struct Enemy {
        /// What it is called in the outline.
        name: String = String::new() => Field::new("Name").section("Enemy"),
        /// Its centre.
        position: [f32; 2] = [0.0, 0.0] => Field::new("Position").position(),
        /// What it fires.
        pattern: PatternLink = PatternLink::default() => Field::new("Pattern"),
        /// The radius that shots hit and that hurts the player.
        radius: f32 = 14.0 => Field::new("Radius").length(),
        /// The damage that destroys it. With 0 nothing does.
        hit_points: f32 = 30.0 => Field::new("Hit points").number("HP", 0.0, 1e9, 0.5),
        /// What destroying it is worth.
        score: u32 = 100 => Field::new("Score").number("points", 0.0, 1e9, 2.0),
    }
}

record! {
    /// A free or fixed circular body.
    pub struct Body {
        /// What it is called in the outline.
        name: String = String::new() => Field::new("Name").section("Body"),
        /// Its centre at the start.
        position: [f32; 2] = [0.0, 0.0] => Field::new("Position").position(),
        /// Its velocity at the start.
        velocity: [f32; 2] = [0.0, 0.0] => Field::new("Velocity").speed().signed(),
        /// Its size.
        radius: f32 = 12.0 => Field::new("Radius").length(),
        /// The heavier of two bodies gives less ground.
        mass: f32 = 1.0 => Field::new("Mass").number("kg", 0.001, 1e6, 0.02),
        /// The share of its speed that a bounce keeps. Of two bodies, the lower counts.
        restitution: f32 = 1.0 => Field::new("Restitution").number("×", 0.0, 1.0, 0.005),
        /// Nothing moves it, and it ignores its velocity.
        fixed: bool = false => Field::new("Fixed"),
    }
}

impl Entity {
    pub fn position(&self) -> Vec2 {
        let (Self::Enemy(Enemy { position, .. }) | Self::Body(Body { position, .. })) = self;
        Vec2::from(*position)
    }

    pub fn position_mut(&mut self) -> &mut [f32; 2] {
        let (Self::Enemy(Enemy { position, .. }) | Self::Body(Body { position, .. })) = self;
        position
    }

    pub fn radius(&self) -> f32 {
        let (Self::Enemy(Enemy { radius, .. }) | Self::Body(Body { radius, .. })) = self;
        *radius
    }

    pub fn radius_mut(&mut self) -> &mut f32 {
        let (Self::Enemy(Enemy { radius, .. }) | Self::Body(Body { radius, .. })) = self;
        radius
    }
}
