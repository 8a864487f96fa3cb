//! Everything that a ship must keep clear of, reduced to one shape: a circle and its last move.

use crate::collision::Sweep;
use crate::collision::tiles::BlockBox;
use crate::math::{Aabb, Vec2, vec2};
use crate::sim::{Laser, Team, World};

/// A laser counts as a row of circles that are at most this far apart.
const LASER_CIRCLE_PITCH_PX: f32 = 6.0;

/// The ship's centre, measured from the playfield's top left like the threats.
pub fn ship_position(world: &World) -> Vec2 {
    world.player_state().centre() - world.stage().playfield.min
}

/// The last move of each enemy bullet, enemy, body and laser that can hurt now.
pub fn threats(world: &World) -> impl Iterator<Item = Sweep> {
    round_threats(world).chain(laser_threats(world))
}

/// Those of the [`threats`] that are no part of a laser.
pub fn round_threats(world: &World) -> impl Iterator<Item = Sweep> {
    bullet_threats(world).chain(actor_threats(world))
}

/// Those of the [`threats`] whose last move touches `area`. The search asks on every frame of every
/// forecast, so each kind has a loop of its own.
pub fn threats_in(world: &World, area: Aabb) -> Vec<Sweep> {
    let mut near = Vec::new();
    let corner = world.stage().playfield.min;
    for bullet in world.bullets_of(Team::Enemy) {
        let threat = last_move(bullet.position(), bullet.velocity(), bullet.hit_radius(), corner);
        if threat.bounds().overlaps(area) && bullet.is_round_threat() {
            near.push(threat);
        }
    }
    let others = actor_threats(world).chain(laser_threats(world));
    near.extend(others.filter(|threat| threat.bounds().overlaps(area)));
    near
}

/// The circles of each laser that hurts or shows a warning, and whether it only warns.
pub fn visible_lasers(world: &World) -> impl Iterator<Item = (impl Iterator<Item = Sweep>, bool)> {
    let warns = |laser: Laser<'_>| laser.is_warning() && !laser.bullet().is_harmless();
    let lasers = world.lasers().filter(|&laser| is_hostile(laser));
    lasers.filter(move |&laser| warns(laser) || laser.hit_radius() > 0.0).map(move |laser| {
        let radius = if warns(laser) { laser.bullet().hit_radius() } else { laser.hit_radius() };
        (laser_circles(laser, radius, world), warns(laser))
    })
}

/// The cells and blocks in `area`, on the map, that stop or hurt a ship. A slope or spikes count as a whole cell.
pub fn walls_to_avoid(world: &World, area: Aabb) -> impl Iterator<Item = Aabb> {
    let collision_map = &world.stage().walls.collision_map;
    let cells = collision_map
        .cells_in(area)
        .filter(|(_, cell)| cell.is_wall() || cell.harmful_part().is_some())
        .map(|(place, _)| collision_map.cell_bounds(place));
    cells.chain(collision_map.solid_blocks_in(area).map(BlockBox::bounds))
}

/// Whether the laser is an enemy's.
pub fn is_hostile(laser: Laser<'_>) -> bool {
    laser.bullet().team() == Team::Enemy
}

/// The move that has brought a circle to `position`, measured from the playfield's `corner`.
fn last_move(position: [f32; 2], velocity: [f32; 2], radius: f32, corner: Vec2) -> Sweep {
    let velocity = Vec2::from(velocity);
    Sweep::whole_frame(Vec2::from(position) - velocity - corner, radius, velocity)
}

fn bullet_threats(world: &World) -> impl Iterator<Item = Sweep> {
    let corner = world.stage().playfield.min;
    let bullets = world.bullets_of(Team::Enemy).filter(|bullet| bullet.is_round_threat());
    bullets.map(move |bullet| {
        last_move(bullet.position(), bullet.velocity(), bullet.hit_radius(), corner)
    })
}

fn actor_threats(world: &World) -> impl Iterator<Item = Sweep> {
    let corner = world.stage().playfield.min;
    let actors = world.enemies().chain(world.bodies());
    actors.map(move |actor| last_move(actor.position, actor.velocity, actor.hit_radius, corner))
}

fn laser_threats(world: &World) -> impl Iterator<Item = Sweep> {
    world
        .lasers()
        .filter(|laser| is_hostile(*laser) && laser.hit_radius() > 0.0)
        .flat_map(|laser| laser_circles(laser, laser.hit_radius(), world))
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
    let playfield = world.stage().playfield;
    let ship_radius = world.level.map().player.radius;
    let notch = vec2(laser_radius + ship_radius, LASER_CIRCLE_PITCH_PX / 2.0);
    let radius = notch.length() - ship_radius;
    let within_reach = playfield.grown(radius + ship_radius);
    let centres = laser.state.segments().enumerate().flat_map(|(segment, [from, to])| {
        let steps = (from.distance(to) / LASER_CIRCLE_PITCH_PX).ceil() as u32;
        // A later segment starts where the one before it has already put a circle.
        let first_step = u32::from(segment > 0);
        (first_step..=steps).map(move |step| from.lerp(to, step as f32 / steps as f32))
    });
    centres.filter(move |&centre| within_reach.contains(centre)).map(move |centre| {
        let last_move = laser.state.move_at(centre);
        Sweep::whole_frame(centre - last_move - playfield.min, radius, last_move)
    })
}

/// The moment at which a threat comes nearest to a moving point.
#[derive(Clone, Copy)]
pub struct NearestPass {
    /// The distance from the point to the threat's rim. It is negative inside the threat.
    pub gap_px: f32,
    /// The time in frames, from the start of the threat's sweep.
    pub time: f32,
}

impl NearestPass {
    /// Returns the nearer of two passes, or `other` if they are as near.
    pub fn or_nearer(self, other: Self) -> Self {
        if self.gap_px < other.gap_px { self } else { other }
    }
}

/// Finds the nearest pass between the times `start` and `end`, for a threat that flies straight on
/// and a point that leaves `point` at `start`.
pub fn nearest_pass(
    threat: &Sweep,
    point: Vec2,
    velocity: Vec2,
    start: f32,
    end: f32,
) -> NearestPass {
    let offset = threat.at(start).centre - point;
    let relative_velocity = threat.velocity - velocity;
    let frames_to_nearest =
        -offset.dot(relative_velocity) / relative_velocity.length_squared().max(1e-9);
    let frames = frames_to_nearest.clamp(0.0, end - start);
    let distance = (offset + relative_velocity * frames).length();
    NearestPass { gap_px: distance - threat.circle.radius, time: start + frames }
}
