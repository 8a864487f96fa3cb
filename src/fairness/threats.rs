//! Everything that a ship must keep clear of, reduced to one shape: a circle and its last move.

use crate::collision::Sweep;
use crate::collision::tiles::Terrain;
use crate::math::{Aabb, IVec2, Vec2, vec2};
use crate::sim::{Laser, Team, World};

/// A laser counts as a row of circles that are at most this far apart.
const LASER_CIRCLE_PITCH_PX: f32 = 6.0;

/// The ship's centre, measured from the playfield's top left like the threats.
pub fn ship_position(world: &World) -> Vec2 {
    world.player_state().centre() - world.stage().field.min
}

/// The last move of each enemy bullet, enemy, body and laser that can hurt now.
pub fn threats(world: &World) -> impl Iterator<Item = Sweep> {
    let lasers = world
        .lasers()
        .filter(|laser| is_hostile(*laser) && laser.hit_radius() > 0.0)
        .flat_map(|laser| laser_circles(laser, laser.hit_radius(), world));
    round_threats(world).chain(lasers)
}

/// The lasers that show a warning and will soon hurt, in the same form as [`threats`].
pub fn warnings(world: &World) -> impl Iterator<Item = Sweep> {
    world
        .lasers()
        .filter(|laser| is_hostile(*laser) && laser.is_warning() && !laser.bullet().is_harmless())
        .flat_map(|laser| laser_circles(laser, laser.bullet().hit_radius(), world))
}

/// The cells in `area`, on the map, that stop or hurt a ship. A slope or spikes count as a whole cell.
pub fn cells_to_avoid(terrain: &Terrain, area: Aabb) -> impl Iterator<Item = IVec2> {
    terrain
        .cells_in(area)
        .filter(|(_, cell)| cell.is_wall() || cell.harmful_part().is_some())
        .map(|(place, _)| place)
}

/// Whether the laser is an enemy's.
pub fn is_hostile(laser: Laser<'_>) -> bool {
    laser.bullet().team() == Team::Enemy
}

/// The bullets, enemies and bodies, which are circles already.
fn round_threats(world: &World) -> impl Iterator<Item = Sweep> {
    let corner = world.stage().field.min;
    let last_move = move |position: [f32; 2], velocity: [f32; 2], radius: f32| {
        let velocity = Vec2::from(velocity);
        Sweep::whole_frame(Vec2::from(position) - velocity - corner, radius, velocity)
    };
    let bullets = world
        .bullets()
        .filter(|bullet| bullet.team() == Team::Enemy && bullet.is_round_threat())
        .map(move |bullet| last_move(bullet.position(), bullet.velocity(), bullet.hit_radius()));
    let actors = world
        .enemies()
        .chain(world.bodies())
        .map(move |actor| last_move(actor.position, actor.velocity, actor.hit_radius));
    bullets.chain(actors)
}

/// Covers the part of a laser that is on the playfield with a row of circles.
///
/// The circles are a little thicker than the laser. Their radius is such that a ship which sits in
/// the notch between two, touching both, is just clear of the laser itself.
fn laser_circles<'a>(
    laser: Laser<'a>,
    laser_radius: f32,
    world: &'a World,
) -> impl Iterator<Item = Sweep> + 'a {
    let playfield = world.stage().field;
    let ship_radius = world.scene().map.player.radius;
    let notch = vec2(laser_radius + ship_radius, LASER_CIRCLE_PITCH_PX / 2.0);
    let radius = notch.length() - ship_radius;
    let within_reach = playfield.grown(radius + ship_radius);
    let centres = laser.ray.segments().enumerate().flat_map(|(segment, [from, to])| {
        let steps = (from.distance(to) / LASER_CIRCLE_PITCH_PX).ceil() as u32;
        // A later segment starts where the one before it has already put a circle.
        let first_step = u32::from(segment > 0);
        (first_step..=steps).map(move |step| from.lerp(to, step as f32 / steps as f32))
    });
    centres.filter(move |&centre| within_reach.contains(centre)).map(move |centre| {
        let last_move = laser.ray.move_at(centre);
        Sweep::whole_frame(centre - last_move - playfield.min, radius, last_move)
    })
}
