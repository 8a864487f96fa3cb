//! The camera, the stage's clock and regions.

use super::Frame;
use crate::map::{Camera, Entity, RegionKind};
use crate::math::Vec2;
use crate::sim::{Event, Id};
use crate::value::FrameContext;

/// A following camera lets the player stray this share of the screen from its middle.
const DEAD_ZONE: f32 = 0.1;
/// The share of the rest that it makes up on each frame.
const CATCH_UP: f32 = 0.15;

impl Frame<'_> {
    /// Moves the field, and everything that flies with it. The rest of the frame then works as the
    /// camera sees it, so rings stay round and aimed shots hit.
    pub(super) fn scroll(&mut self) {
        let world = &mut *self.world;
        let scene = self.scene;
        world.progress.scroll = Vec2::ZERO;
        if world.is_scroll_held(scene) {
            return;
        }
        world.progress.clock = world.progress.clock.saturating_add(1);
        let (Some(scrolling), Some(scroll_table)) =
            (scene.map.scrolling(), &scene.spawn_table.scroll_table)
        else {
            return;
        };
        let frame_context =
            FrameContext { frame: world.progress.clock, ..world.frame_context(false) };
        let progress = &mut world.progress;
        progress.way_px = (progress.way_px
            + f64::from(scrolling.speed_at(&frame_context, world.options.seed)))
        .min(scroll_table.rail.length_px.into());
        let field = scroll_table.rail.camera_at(progress.way_px as f32);
        (progress.scroll, progress.field, progress.camera) =
            (field.min - progress.field.min, field, field);
        world.pools.iter_mut().for_each(|pool| pool.carry(progress.scroll));
    }

    pub(super) fn follow_player(&mut self) {
        let Camera::Following(following) = &self.scene.map.camera else {
            return;
        };
        let camera = self.world.progress.camera;
        let player = self.world.player.centre();
        let near = |share: f32, centre: Vec2| {
            centre.clamp(player - camera.size() * share, player + camera.size() * share)
        };
        let eased =
            camera.centre() + (near(DEAD_ZONE, camera.centre()) - camera.centre()) * CATCH_UP;
        self.world.progress.camera = self.scene.map.screen_around(near(0.4, eased), following.size);
    }

    /// Returns whether the player has entered a kill region.
    pub(super) fn visit_regions(&mut self) -> bool {
        let body = self.world.player.body(&self.scene.map.player, &self.scene.terrain);
        let swept = body.union(body.moved(-self.world.player.last_move));
        let mut is_killed = false;
        for &index in &self.scene.spawn_table.regions {
            let Entity::Region(region) = &self.scene.map.entities[index] else {
                continue;
            };
            let id = Id(self.scene.spawn_table.spawns[index].first_id);
            let area = region.area();
            let progress = &mut self.world.progress;
            let is_inside = (swept.min.cmplt(area.max) & area.min.cmplt(swept.max)).all();
            match (is_inside, progress.inside.contains(&id)) {
                (false, true) => progress.inside.retain(|&other| other != id),
                (true, false) => {
                    progress.inside.push(id);
                    self.world.events.push(Event::RegionEntered { region: id });
                    match region.kind {
                        RegionKind::Checkpoint => progress.checkpoint = Some(area.centre()),
                        RegionKind::Exit => self.finish(Some(id)),
                        RegionKind::Kill => {
                            is_killed |= self.hurt_player(Some(id), body.centre(), Vec2::NEG_Y)
                        }
                        RegionKind::Other => {}
                    }
                }
                _ => {}
            }
        }
        is_killed
    }

    /// At the last checkpoint if that is in the field, and otherwise where in the field they started.
    pub(super) fn respawn_player(&mut self) {
        let progress = &self.world.progress;
        let start = Vec2::from(self.scene.map.player.position);
        let scrolled =
            self.scene.spawn_table.scroll_table.as_ref().map_or(Vec2::ZERO, |scroll_table| {
                progress.field.min - scroll_table.rail.start.min
            });
        let place = progress
            .checkpoint
            .filter(|&point| progress.field.contains(point))
            .unwrap_or(start + scrolled);
        self.world.events.push(Event::Died { position: self.world.player.centre().into() });
        self.world.player.respawn(place);
    }

    pub(super) fn finish(&mut self, exit: Option<Id>) {
        if !std::mem::replace(&mut self.world.progress.is_finished, true) {
            self.world.events.push(Event::Finished { exit });
        }
    }
}
