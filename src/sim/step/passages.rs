//! The ways from one room of a project to another: edges that touch, exits, and the end of a stage.

use crate::level::Level;
use crate::map::{Entity, Region, RegionKind};
use crate::math::{IVec2, Vec2};
use crate::sim::actors::player::Player;
use crate::sim::flags::Flags;
use crate::sim::ids::Id;
use crate::sim::journey::Passage;
use crate::sim::ledger::Ledger;
use crate::sim::stage::walls::Walls;
use crate::sim::stage::{Stage, rail_of};

/// Two sides that are no further apart than this touch.
pub const TOUCH_PX: f32 = 0.05;
/// A player who crosses an edge may be moved this many cells, to fit the floor on the other side.
const MAX_STEP_CELLS: f32 = 0.5;

/// What an exit does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// The game is over.
    Finish,
    Pass(Passage),
    /// It names a room or a marker that is not there.
    Nothing,
}

/// What entering an exit leads to or, without one, the end of a stage.
pub fn outcome_of_exit(level: &Level, exit: Option<&Region>) -> Outcome {
    let Some(atlas) = level.atlas() else { return Outcome::Finish };
    let (room, marker) = match exit.and_then(|exit| exit.to.as_ref()) {
        Some(to) => (atlas.find_room(&to.room), to.marker.as_ref()),
        None if rail_of(level).is_some() && level.room_index() + 1 < atlas.rooms.len() => {
            (Some(level.room_index() + 1).filter(|&next| atlas.rooms[next].error.is_none()), None)
        }
        None => return Outcome::Finish,
    };
    let Some(room) = room else { return Outcome::Nothing };
    let map = atlas.rooms[room].level.map();
    let position = match marker {
        // A stage can only be entered where its scroll begins.
        Some(name) if map.scrolling().is_none() => {
            map.entities.iter().find(|entity| entity.name() == name).map(Entity::position)
        }
        _ => Some(map.player.position.into()),
    };
    position.map_or(Outcome::Nothing, |at| {
        Outcome::Pass(Passage { room, position: at.as_dvec2(), side: IVec2::ZERO })
    })
}

/// Acts on an exit that has been entered, by its id, or with `None` on the end of a stage.
pub fn take_exit(
    level: &Level,
    exit: Option<(Id, &Region)>,
    stage: &mut Stage,
    ledger: &mut Ledger,
) {
    match outcome_of_exit(level, exit.map(|(_, region)| region)) {
        Outcome::Finish => stage.finish(exit.map(|(id, _)| id), ledger),
        Outcome::Pass(passage) if !ledger.is_lost() => stage.leaving = Some(passage),
        Outcome::Pass(_) | Outcome::Nothing => {}
    }
}

/// The ids of the exits to other rooms that the player is in. Arriving in one is not entering it.
pub fn exits_around(level: &Level, player: &Player) -> impl Iterator<Item = Id> {
    let body = player.body(&level.map().player, level.collision_map());
    let table = level.spawn_table();
    table.regions.iter().filter_map(move |&entity| match &level.map().entities[entity] {
        Entity::Region(region)
            if region.kind == RegionKind::Exit
                && region.to.is_some()
                && region.area().overlaps_strictly(body) =>
        {
            Some(Id(table.spawns[entity].first_id))
        }
        _ => None,
    })
}

/// The way into the room beyond an edge that has just stopped the player, if they fit in there. Otherwise
/// the edge is a wall. A scrolling stage has no such ways.
pub fn across_edge(level: &Level, player: &Player, flags: &Flags) -> Option<Passage> {
    let atlas =
        level.atlas().filter(|_| player.blocked != IVec2::ZERO && rail_of(level).is_none())?;
    let own = atlas.rooms[level.room_index()].area;
    let body = player.body(&level.map().player, level.collision_map());
    let bounds = level.collision_map().bounds;
    for axis in 0..2 {
        let side = IVec2::AXES[axis] * player.blocked[axis];
        let gap_px = if side[axis] > 0 { bounds.max - body.max } else { body.min - bounds.min };
        if side == IVec2::ZERO || gap_px[axis] > TOUCH_PX {
            continue;
        }
        let beyond = player.exact_centre() + (side.as_vec2() * body.size()).as_dvec2();
        for (room, other) in atlas.rooms.iter().enumerate() {
            let apart_px =
                if side[axis] > 0 { other.area.min - own.max } else { own.min - other.area.max };
            let position = beyond + (own.min - other.area.min).as_dvec2();
            let is_beside = apart_px[axis].abs() <= TOUCH_PX
                && other.level.map().bounds().contains(position.as_vec2());
            if !is_beside || other.error.is_some() || rail_of(&other.level).is_some() {
                continue;
            }
            let next = level.in_room(room);
            let mut arrived = player.clone();
            arrived.pass(Passage { room, position, side });
            let collision_map = Walls::new(&next, flags).collision_map;
            arrived.get_clear(&next.map().player, &collision_map, collision_map.bounds);
            let step_px = (arrived.exact_centre() - position).as_vec2().abs();
            if step_px.cmple(Vec2::from(next.map().cell_size) * MAX_STEP_CELLS).all() {
                return Some(Passage { room, position: arrived.exact_centre(), side });
            }
        }
    }
    None
}
