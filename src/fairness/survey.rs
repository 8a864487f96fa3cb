//! One run with the ship standing at its start, unharmed: where the bullets go, and which come too fast.

use super::{Progress, threats};
use crate::collision::Circle;
use crate::math::{Aabb, IVec2, Vec2, ivec2};
use crate::sim::{Input, Team, World};

/// The field's longer side has this many cells.
const CELLS_A_SIDE: f32 = 40.0;
/// A quarter of a second.
pub const REACTION_FRAMES: u32 = 15;

#[derive(Clone, Debug)]
pub struct Survey {
    /// Row by row.
    pub cells: Vec<Spot>,
    /// The frames on which a bullet is born that would reach the ship within [`REACTION_FRAMES`],
    /// each with where.
    pub ambushes: Vec<(u32, Vec2)>,
    /// The sum of the live bullets over all frames.
    pub bullet_frames: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// From the field's top left.
    pub area: Aabb,
    /// The threats in it, added up over all frames.
    pub heat: u32,
    /// Whether one would have hit a ship at its centre.
    pub is_struck: bool,
}

pub fn survey(start: &World, frames: u32, progress: Progress<'_>) -> Option<Survey> {
    let field = start.stage().field;
    let ship_radius = start.player().hit_radius;
    let pitch_px = field.size().max_element() / CELLS_A_SIDE;
    let size = (field.size() / pitch_px).as_ivec2().max(IVec2::ONE);
    let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| ivec2(x, y)));
    let spot = |place: IVec2| Spot {
        area: Aabb::between(place.as_vec2() * pitch_px, (place + 1).as_vec2() * pitch_px),
        heat: 0,
        is_struck: false,
    };
    let (mut cells, mut ambushes): (Vec<Spot>, Vec<(u32, Vec2)>) =
        (places.map(spot).collect(), Vec::new());

    let mut world = start.clone();
    let mut births = Vec::new();
    world.protect_player(frames);
    for frame in 1..=frames {
        progress(frame).then_some(())?;
        let first_newborn = world.next_id();
        world.step(Input::default());
        for circle in threats(&world).map(|threat| threat.at(1.0)) {
            let place = (circle.centre / pitch_px).floor().as_ivec2();
            if place.cmpge(IVec2::ZERO).all() && place.cmplt(size).all() {
                let spot = &mut cells[(place.y * size.x + place.x) as usize];
                spot.heat = spot.heat.saturating_add(1);
                spot.is_struck |=
                    spot.area.centre().distance(circle.centre) < circle.radius + ship_radius;
            }
        }
        births.push(first_newborn);
        ambushes.extend(sudden_laser(&world, &births).filter(|ambush| !ambushes.contains(ambush)));
        let newborn = world.bullets().filter(|bullet| {
            bullet.id().0 >= first_newborn
                && bullet.team() == Team::Enemy
                && bullet.is_round_threat()
        });
        let sudden = newborn.filter(|bullet| {
            let way = Vec2::from(bullet.velocity()) * REACTION_FRAMES as f32;
            let to_ship = world.player_state().centre() - Vec2::from(bullet.position_at(0.0));
            let along = (to_ship.dot(way) / way.length_squared().max(1e-9)).clamp(0.0, 1.0);
            to_ship.distance(way * along) < bullet.hit_radius() + ship_radius
        });
        ambushes.extend(
            sudden
                .min_by_key(|bullet| bullet.id())
                .map(|bullet| (frame, bullet.position_at(0.0).into())),
        );
    }
    ambushes.sort_by_key(|&(frame, _)| frame);
    Some(Survey { cells, ambushes, bullet_frames: world.totals.bullet_frames })
}

/// The frame of birth of a young laser that touches the ship, and where the ship is. `births` has the
/// first id of each frame so far.
fn sudden_laser(world: &World, births: &[u64]) -> Option<(u32, Vec2)> {
    let ship = Circle { centre: world.player_state().centre(), radius: world.player().hit_radius };
    let mut lasers = world.lasers().filter(|laser| laser.bullet().team() == Team::Enemy);
    lasers.find_map(|laser| {
        let frame = births.partition_point(|&first| first <= laser.bullet().id().0) as u32;
        let is_young = world.frame() - frame < REACTION_FRAMES;
        (is_young && laser.ray.capsules().any(|capsule| capsule.contact(ship).is_some()))
            .then_some((frame, ship.centre))
    })
}
