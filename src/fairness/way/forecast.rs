//! Plays ahead with a ship that cannot be hurt, to see what it would meet.

use super::moves::Move;
use crate::collision::Sweep;
use crate::fairness::target::holding_fire;
use crate::fairness::threats::{ship_position, threats_in, walls_to_avoid};
use crate::map::Ship;
use crate::math::{Aabb, Vec2};
use crate::sim::World;

/// What the ship must keep clear of on one frame, measured from the playfield's top left.
pub struct Dangers {
    pub threats: Vec<Sweep>,
    /// The places of the ship's centre at which its box would be in a wall or a hazard.
    pub walls: Vec<Aabb>,
}

/// A copy of the world that is played on, a frame at a time.
#[derive(Clone)]
pub struct Forecast<'a> {
    pub world: World,
    pub ship: &'a Ship,
    /// Where the ship heads on each frame from 0, which decides where aimed bullets go and what is shot
    /// down. After the last, it stands still.
    intended: &'a [Vec2],
    /// The places that the ship can have got to since the forecast began.
    within_reach: Aabb,
}

impl<'a> Forecast<'a> {
    pub fn new(world: &World, ship: &'a Ship, intended: &'a [Vec2]) -> Self {
        let mut future = world.clone();
        future.protect_player(u32::MAX);
        let within_reach = Aabb::around(ship_position(world), Vec2::ZERO);
        Self { world: future, ship, intended, within_reach }
    }

    /// The ship's greatest speed.
    pub fn ship_speed(&self) -> f32 {
        self.ship.speed.max(self.ship.focus_speed)
    }

    /// Plays the next frame, and returns the dangers that come within `margin_px` of anywhere in `area`
    /// that the ship could be.
    pub fn step(&mut self, area: Aabb, margin_px: f32) -> Dangers {
        let mut input = holding_fire(&self.world);
        if let Some(&next) = self.intended.get(self.world.frame() as usize + 1) {
            input = Move::by_stick(next - ship_position(&self.world), self.ship, input).input;
        }
        self.world.step(input);
        self.within_reach = self.within_reach.grown(self.ship_speed());

        let area = area.intersection(self.within_reach).grown(margin_px);
        let threats = threats_in(&self.world, area.grown(self.world.level.map().player.radius));
        Dangers { threats, walls: self.walls_in(area) }
    }

    /// The walls that the ship's box could touch from within `area`. Cells side by side are joined.
    fn walls_in(&self, area: Aabb) -> Vec<Aabb> {
        let corner = self.world.stage().playfield.min;
        let [ship_min, ship_max] = self.world.player_box().map(Vec2::from);
        let half_ship = (ship_max - ship_min) / 2.0;
        let widened = |area: Aabb| Aabb { min: area.min - half_ship, max: area.max + half_ship };
        let mut walls: Vec<Aabb> = Vec::new();
        for cell in walls_to_avoid(&self.world, widened(area).moved(corner)) {
            let wall = widened(cell.moved(-corner));
            match walls.last_mut() {
                Some(last) if are_side_by_side(*last, wall) => *last = last.union(wall),
                _ => walls.push(wall),
            }
        }
        walls
    }
}

fn are_side_by_side(a: Aabb, b: Aabb) -> bool {
    a.min.y == b.min.y && a.max.y == b.max.y && a.overlaps(b)
}
