//! The select tool: what lies under the pointer, and what dragging it changes.

use super::knobs::Knob;
use super::zones::Grip;
use super::{Gesture, Press};
use crate::collision::Capsule;
use crate::document::Document;
use crate::editor::selection::Selection;
use crate::editor::tab::{Pick, Tab};
use crate::map::{Enemy, Entity, Map, Route};
use crate::math::{Aabb, Vec2, direction, vec2};
use crate::schema::Field;

/// A velocity's arrow shows the way that this many frames would take.
pub const VELOCITY_ARROW_FRAMES: f32 = 15.0;
/// How far beyond the end of a path, or the rim of an enemy, the knob for its next point is.
const NEXT_POINT_PX: f32 = 28.0;
/// The size that pickups and markers are taken to have.
const SMALL_RADIUS_PX: f32 = 7.0;

/// A part of the document that can be dragged. Indices are those of entities.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    Player,
    Position(usize),
    Radius(usize),
    Velocity(usize),
    /// Of a region.
    Corner {
        index: usize,
        opposite: Vec2,
    },
    /// Of an enemy's path.
    Point(usize, usize),
    /// One that is inserted when it is taken.
    NewPoint(usize, usize),
    Emitter(Knob),
    Field(Grip),
}

/// Whole pixels keep files tidy.
pub fn snapped(point: Vec2) -> Vec2 {
    point.round() + Vec2::ZERO
}

/// A point of the map, as an enemy's path holds it.
fn path_offset(enemy: &Enemy, at: Vec2) -> [f32; 2] {
    ((at - Vec2::from(enemy.position)) * vec2(enemy.handedness(), 1.0) + Vec2::ZERO).into()
}

/// The box around what stands for an entity on the canvas.
pub fn extent_of(entity: &Entity, map: &Map) -> Aabb {
    let radius = match entity {
        Entity::Enemy(enemy) => map.type_of(enemy).radius,
        Entity::Body(body) => body.radius,
        Entity::Pickup(_) | Entity::Marker(_) => SMALL_RADIUS_PX,
        Entity::Region(region) => return region.area(),
    };
    Aabb::around(entity.position(), Vec2::splat(radius))
}

impl Handle {
    fn label(self) -> &'static str {
        match self {
            Self::Player => "Move the player",
            Self::Position(_) => "Move",
            Self::Radius(_) | Self::Corner { .. } => "Resize",
            Self::Velocity(_) => "Set the velocity",
            Self::Point(..) | Self::NewPoint(..) => "Edit the path",
            Self::Emitter(_) | Self::Field(_) => "Drag a handle",
        }
    }

    fn entity(self) -> Option<usize> {
        match self {
            Self::Position(index)
            | Self::Radius(index)
            | Self::Velocity(index)
            | Self::Corner { index, .. }
            | Self::Point(index, _)
            | Self::NewPoint(index, _) => Some(index),
            Self::Player | Self::Emitter(_) | Self::Field(_) => None,
        }
    }

    pub fn move_to(self, at: Vec2, document: &mut Document) -> Option<()> {
        match (self, document) {
            (Self::Emitter(knob), document) => knob.move_to(at, document)?,
            (Self::Field(grip), document) => grip.move_to(at, document)?,
            (Self::Player, Document::Pattern(pattern)) => pattern.stage.player = at.into(),
            (_, Document::Pattern(pattern)) => pattern.stage.enemy = at.into(),
            (Self::Player, Document::Map(map)) => map.player.position = at.into(),
            (_, Document::Map(map)) => self.change(map.entities.get_mut(self.entity()?)?, at)?,
        }
        Some(())
    }

    fn change(self, entity: &mut Entity, at: Vec2) -> Option<()> {
        let from_centre = at - entity.position();
        match (self, entity) {
            (Self::Position(_), entity) => entity.set_position(at),
            (Self::Radius(_), Entity::Body(body)) => {
                body.radius = from_centre.length().round().clamp(1.0, Field::MAX_LENGTH_PX)
            }
            (Self::Velocity(_), Entity::Body(body)) => {
                let velocity =
                    (from_centre / VELOCITY_ARROW_FRAMES).clamp_length_max(Field::MAX_SPEED);
                body.velocity = (snapped(velocity * 10.0) / 10.0).into();
            }
            (Self::Corner { opposite, .. }, Entity::Region(region)) => {
                let area = Aabb::between(opposite, at);
                region.position = area.centre().into();
                region.size = area.size().max(Vec2::ONE).into();
            }
            (Self::Point(_, point), Entity::Enemy(enemy)) => {
                *enemy.path.get_mut(point)? = path_offset(enemy, at)
            }
            (Self::NewPoint(_, point), Entity::Enemy(enemy)) => {
                enemy.path.insert(point, path_offset(enemy, at))
            }
            _ => {}
        }
        Some(())
    }
}

fn path_knobs(index: usize, enemy: &Enemy, radius: f32) -> Vec<(Handle, Vec2)> {
    let (line, count): (Vec<Vec2>, _) = (Route::of(enemy).points().collect(), enemy.path.len());
    let points =
        (0..count).map(|point| (Handle::Point(index, point), line[(point + 1) * Route::PIECES]));
    let middles = (0..line.len() / Route::PIECES).map(|span| {
        (Handle::NewPoint(index, span), line[span * Route::PIECES + Route::PIECES / 2])
    });
    let next = match line[..] {
        [.., before, end] => end + (end - before).normalize_or(Vec2::Y) * NEXT_POINT_PX,
        _ => Vec2::Y * (radius + NEXT_POINT_PX),
    };
    let is_open = line.len() / Route::PIECES == count;
    let knobs =
        points.chain(middles).chain(is_open.then_some((Handle::NewPoint(index, count), next)));
    knobs.map(|(handle, offset)| (handle, Vec2::from(enemy.position) + offset)).collect()
}

impl Tab {
    /// The map whose entities the canvas shows. For a pattern, that is its stage.
    pub fn shown_map(&self) -> &Map {
        self.document().map().unwrap_or(&self.level.0.map)
    }

    /// The small handles of the selected entity or emitter, and where in the document they are.
    pub fn knobs(&self) -> Vec<(Handle, Vec2)> {
        let (&[index], Some(map)) = (&self.chosen_entities()[..], self.document().map()) else {
            return self
                .emitter_knobs()
                .into_iter()
                .flatten()
                .map(|knob| (Handle::Emitter(knob), knob.at))
                .chain(self.grips().into_iter().map(|grip| (Handle::Field(grip), grip.at)))
                .collect();
        };
        match map.entities.get(index) {
            Some(Entity::Enemy(enemy)) => path_knobs(index, enemy, map.type_of(enemy).radius),
            Some(Entity::Body(body)) => {
                let centre = Vec2::from(body.position);
                let velocity = Vec2::from(body.velocity);
                // A resting body's velocity knob would lie on its centre, where a drag should move it.
                let arrow = (!body.fixed && velocity != Vec2::ZERO)
                    .then(|| (Handle::Velocity(index), centre + velocity * VELOCITY_ARROW_FRAMES));
                [(Handle::Radius(index), centre + direction(-45.0) * body.radius)]
                    .into_iter()
                    .chain(arrow)
                    .collect()
            }
            Some(Entity::Region(region)) => {
                let Aabb { min, max } = region.area();
                [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
                    .map(|corner| (Handle::Corner { index, opposite: min + max - corner }, corner))
                    .into()
            }
            _ => Vec::new(),
        }
    }

    /// The handle under `at`, and the point of the document that it moves. Things that have moved
    /// since the start can be taken where they are now.
    pub fn handle_at(&self, at: Vec2, reach_px: f32) -> Option<(Handle, Vec2)> {
        let world = &self.preview.snapshot.world;
        let map = self.shown_map();
        let is_on = |centre: Vec2, radius: f32| centre.distance(at) <= radius.max(reach_px);
        let ride = |handle: Handle| handle.entity().map_or(Vec2::ZERO, |index| self.ride_of(index));
        let knob = self.knobs().into_iter().find(|&(handle, knob)| is_on(knob + ride(handle), 0.0));
        let player_px = map.player.radius.max(10.0);
        let is_on_player = is_on(world.player_state().centre(), player_px)
            || is_on(map.player.position.into(), player_px);
        let live = world
            .enemies()
            .chain(world.bodies())
            .filter(|actor| is_on(actor.position.into(), actor.hit_radius));
        let start = |wants_region: bool| {
            map.entities.iter().enumerate().rposition(|(index, entity)| {
                let extent = extent_of(entity, map);
                match entity {
                    Entity::Region(_) => wants_region && extent.grown(reach_px / 2.0).contains(at),
                    Entity::Body(_) if self.selection != Selection::Entity(index) => false,
                    _ => is_on(entity.position() + self.ride_of(index), extent.size().x / 2.0),
                }
            })
        };
        let entity = || {
            start(false)
                .or_else(|| world.scene().spawn_table.entity_of(live.last()?.id.0))
                .or_else(|| start(true))
        };
        knob.or(is_on_player.then(|| (Handle::Player, map.player.position.into()))).or_else(|| {
            entity().and_then(|index| {
                Some((Handle::Position(index), map.entities.get(index)?.position()))
            })
        })
    }

    /// Moves a handle, and with an entity the others that are selected.
    pub(super) fn move_handle(&mut self, handle: Handle, label: &str, at: Vec2) {
        // A knob measures from where it was taken, so each move starts from the document then.
        if let Handle::Emitter(_) | Handle::Field(_) = handle {
            return self.edit_afresh(label, |document| handle.move_to(at, document).and(None));
        }
        let at = if matches!(handle, Handle::Radius(_) | Handle::Velocity(_)) {
            at
        } else {
            self.snapped(at)
        };
        let chosen = self.chosen_entities();
        self.edit(label, |document| {
            if let (Handle::Position(index), Some(map)) = (handle, document.map_mut()) {
                let by = at - map.entities.get(index)?.position();
                for other in chosen.into_iter().filter(|&other| other != index) {
                    let entity = map.entities.get_mut(other)?;
                    entity.set_position(entity.position() + by);
                }
            }
            handle.move_to(at, document).and(None)
        });
    }

    pub(super) fn remove_point(&mut self, press: Press) {
        if let Some((Handle::Point(index, point), _)) = self.handle_at(press.at, press.reach_px) {
            self.edit("Remove a point", |document| {
                document.map_mut()?.entities[index].enemy_mut()?.path.remove(point);
                None
            });
        }
    }

    pub(super) fn grab(&mut self, press: Press) -> Option<Gesture> {
        let Press { at, reach_px, .. } = press;
        let snapshot = &self.preview.snapshot;
        let nearest = |a: &(f32, Pick), b: &(f32, Pick)| a.0.total_cmp(&b.0);
        let contacts = snapshot.contact_history.contacts.iter().filter(|report| !report.is_resting);
        let contact = contacts
            .map(|report| (report.contact.point.distance(at), Pick::Contact(*report)))
            .min_by(nearest);
        // A contact lies on the rim of what it struck, so it must win there, but only when paused.
        if let Some((_, Pick::Contact(report))) =
            contact.filter(|&(distance, _)| distance < reach_px * 0.7 && !self.preview.is_playing)
        {
            self.pick_contact(report);
            return None;
        }
        self.pick = None;
        if let Some((handle, anchor)) = self.handle_at(at, reach_px) {
            return self.take_hold(handle, anchor, press);
        }
        let gaps = self.preview.snapshot.world.bullets().map(|bullet| {
            (
                Vec2::from(bullet.position()).distance(at) - bullet.size(),
                bullet.id(),
                bullet.emitter(),
            )
        });
        let lasers = self.preview.snapshot.world.lasers().flat_map(|laser| {
            let gap = move |ends: [Vec2; 2]| {
                Capsule { ends, radius: 0.0 }.nearest(at).centre.distance(at) - laser.size()
            };
            laser
                .ray
                .segments()
                .map(move |ends| (gap(ends), laser.bullet().id(), laser.bullet().emitter()))
        });
        match gaps
            .chain(lasers)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|&(gap, ..)| gap < reach_px)
        {
            Some((_, id, emitter)) => {
                self.pick = Some(Pick::Bullet(id));
                self.select_emitter(emitter);
            }
            None if self.document().map().is_some() => {
                return Some(Gesture::Band { from: at, to: at, adds: press.is_shift_held });
            }
            None => self.selection = Selection::whole(self.document()),
        }
        None
    }

    fn take_hold(&mut self, mut handle: Handle, anchor: Vec2, press: Press) -> Option<Gesture> {
        match handle {
            Handle::Field(grip) => self.selection = grip.field(),
            _ if self.document().map().is_none() => {}
            Handle::Player => self.selection = Selection::Player,
            Handle::Position(index) if press.is_shift_held => {
                self.toggle_entity(index);
                return None;
            }
            Handle::Position(index) if self.chosen_entities().contains(&index) => {
                self.selection = Selection::Entity(index)
            }
            Handle::Position(index) => self.choose_entities([index]),
            Handle::NewPoint(index, point) => {
                self.move_handle(handle, handle.label(), anchor);
                if self.refusal.is_some() {
                    return None;
                }
                handle = Handle::Point(index, point);
            }
            _ => {}
        }
        let player = self.preview.snapshot.world.player_state().centre();
        let at = press.at;
        let steers = handle == Handle::Player
            && self.preview.is_playing
            && player.distance(at) <= anchor.distance(at);
        Some(if steers {
            Gesture::Steer { grip: player - at }
        } else {
            Gesture::drag(handle, handle.label(), press, anchor)
        })
    }

    /// Shows a contact's numbers, and selects what caused it.
    pub fn pick_contact(&mut self, report: crate::sim::ContactReport) {
        use crate::sim::Party;
        self.pick = Some(Pick::Contact(report));
        match report.b {
            Party::Bullet(_, emitter) | Party::Shot(_, emitter) => self.select_emitter(emitter),
            Party::Enemy(id) | Party::Body(id) => {
                self.choose_entities(self.level.0.spawn_table.entity_of(id.0))
            }
            Party::Player | Party::Surface(_) => self.selection = Selection::Player,
        }
    }
}
