//! The select tool: what lies under the pointer, and what dragging it changes.

use super::Gesture;
use super::knobs::Knob;
use crate::editor::selection::Selection;
use crate::editor::tab::{Pick, Tab};
use crate::file::Document;
use crate::map::Entity;
use crate::math::{Vec2, direction};
use crate::schema::Field;
use crate::sim::Id;

/// A velocity's arrow shows the way that this many frames would take.
pub const VELOCITY_ARROW_FRAMES: f32 = 15.0;

/// A part of the document that can be dragged. Indices are those of entities.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    Player,
    Position(usize),
    Radius(usize),
    Velocity(usize),
    Emitter(Knob),
}

/// Whole pixels keep files tidy.
pub fn snapped(point: Vec2) -> Vec2 {
    point.round() + Vec2::ZERO
}

impl Handle {
    fn label(self) -> &'static str {
        match self {
            Self::Player => "Move the player",
            Self::Position(_) => "Move",
            Self::Radius(_) => "Resize",
            Self::Velocity(_) => "Set the velocity",
            Self::Emitter(_) => "Drag a handle",
        }
    }

    pub fn move_to(self, at: Vec2, document: &mut Document) -> Option<()> {
        match (self, document) {
            (Self::Emitter(knob), document) => knob.move_to(at, document)?,
            (Self::Player, Document::Pattern(pattern)) => pattern.stage.player = snapped(at).into(),
            (_, Document::Pattern(pattern)) => pattern.stage.enemy = snapped(at).into(),
            (Self::Player, Document::Map(map)) => map.player.position = snapped(at).into(),
            (Self::Position(index), Document::Map(map)) => {
                *map.entities.get_mut(index)?.position_mut() = snapped(at).into()
            }
            (Self::Radius(index), Document::Map(map)) => {
                let entity = map.entities.get_mut(index)?;
                *entity.radius_mut() =
                    entity.position().distance(at).round().clamp(1.0, Field::MAX_LENGTH_PX);
            }
            (Self::Velocity(index), Document::Map(map)) => {
                if let Entity::Body(body) = map.entities.get_mut(index)? {
                    let velocity = (at - Vec2::from(body.position)) / VELOCITY_ARROW_FRAMES;
                    body.velocity =
                        (snapped(velocity.clamp_length_max(Field::MAX_SPEED) * 10.0) / 10.0).into();
                }
            }
        }
        Some(())
    }
}

impl Tab {
    /// The small handles of the selected entity or emitter, and where they are.
    pub(super) fn knobs(&self) -> Vec<(Handle, Vec2)> {
        let (Selection::Entity(index), Some(map)) = (self.selection, self.document().map()) else {
            return self
                .emitter_knobs()
                .into_iter()
                .flatten()
                .map(|knob| (Handle::Emitter(knob), knob.at))
                .collect();
        };
        let Some(entity) = map.entities.get(index) else {
            return Vec::new();
        };
        let mut knobs =
            vec![(Handle::Radius(index), entity.position() + direction(-45.0) * entity.radius())];
        if let Entity::Body(body) = entity
            && !body.fixed
        {
            knobs.push((
                Handle::Velocity(index),
                entity.position() + Vec2::from(body.velocity) * VELOCITY_ARROW_FRAMES,
            ));
        }
        knobs
    }

    /// The handle under `at`, and the point of the document that it moves. Things that have moved
    /// since the start can be taken where they are now.
    pub fn handle_at(&self, at: Vec2, reach_px: f32) -> Option<(Handle, Vec2)> {
        let (world, map) = (&self.preview.moment.world, &self.level.0.map);
        let is_on = |centre: Vec2, radius: f32| centre.distance(at) <= radius.max(reach_px);
        // A resting body's velocity knob lies on its centre, where a drag should move the body.
        let is_usable = |&(handle, knob): &(Handle, Vec2)| match handle {
            Handle::Velocity(index) => {
                map.entities.get(index).is_some_and(|entity| entity.position() != knob)
            }
            _ => true,
        };
        let knob = self.knobs().into_iter().filter(is_usable).find(|&(_, knob)| is_on(knob, 0.0));
        let player_px = map.player.radius.max(10.0);
        let is_on_player =
            is_on(world.player.centre(), player_px) || is_on(map.player.position.into(), player_px);
        let live = world
            .enemies()
            .chain(world.bodies())
            .filter(|actor| is_on(actor.position.into(), actor.hit_radius));
        let is_start_shown = |index: usize| {
            self.selection == Selection::Entity(index)
                || matches!(map.entities[index], Entity::Enemy(_))
        };
        let mut starts = (0..map.entities.len()).filter(|&index| {
            is_start_shown(index)
                && is_on(map.entities[index].position(), map.entities[index].radius())
        });
        let entity = starts.next_back().or(live.last().map(|actor| Id::entity_index(actor.id)));
        knob.or(is_on_player.then(|| (Handle::Player, map.player.position.into())))
            .or_else(|| Some((Handle::Position(entity?), map.entities.get(entity?)?.position())))
    }

    pub(super) fn grab(&mut self, at: Vec2, reach_px: f32) -> Option<Gesture> {
        let moment = &self.preview.moment;
        let nearest = |a: &(f32, Pick), b: &(f32, Pick)| a.0.total_cmp(&b.0);
        let contacts = moment.trail.contacts.iter().filter(|report| !report.is_resting);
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
            self.selection = match (handle, self.document().map()) {
                (_, None) | (Handle::Emitter(_), _) => self.selection,
                (Handle::Player, _) => Selection::Player,
                (Handle::Position(index) | Handle::Radius(index) | Handle::Velocity(index), _) => {
                    Selection::Entity(index)
                }
            };
            let player = self.preview.moment.world.player.centre();
            return Some(
                if handle == Handle::Player
                    && self.preview.is_playing
                    && player.distance(at) <= anchor.distance(at)
                {
                    Gesture::Steer { grip: player - at }
                } else {
                    Gesture::Drag {
                        handle,
                        label: handle.label(),
                        pressed_at: at,
                        slack_px: reach_px / 2.0,
                        grip: anchor - at,
                    }
                },
            );
        }
        let gaps = self.preview.moment.world.bullets().map(|bullet| {
            (
                Vec2::from(bullet.position()).distance(at) - bullet.size(),
                bullet.id(),
                bullet.emitter(),
            )
        });
        match gaps.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(gap, ..)| gap < reach_px) {
            Some((_, id, emitter)) => {
                self.pick = Some(Pick::Bullet(id));
                self.select_emitter(emitter);
            }
            None => self.selection = Selection::whole(self.document()),
        }
        None
    }

    /// Shows a contact's numbers, and selects what caused it.
    pub fn pick_contact(&mut self, report: crate::sim::ContactReport) {
        use crate::sim::Party;
        self.pick = Some(Pick::Contact(report));
        match report.b {
            Party::Bullet(_, emitter) | Party::Shot(_, emitter) => self.select_emitter(emitter),
            Party::Enemy(id) | Party::Body(id) => {
                self.selection = Selection::Entity(id.entity_index())
            }
            Party::Player | Party::Surface(_) => self.selection = Selection::Player,
        }
    }
}
