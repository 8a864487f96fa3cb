//! What drawing reads of a world, beyond what a game can.

use crate::sim::actors::body::Body;
use crate::sim::actors::enemy::Enemy;
use crate::sim::actors::player::Player;
use crate::sim::forces::field::ActiveField;
use crate::sim::stage::Stage;
use crate::sim::world::World;

impl World {
    pub(crate) fn stage(&self) -> &Stage {
        &self.stage
    }

    pub(crate) fn player_state(&self) -> &Player {
        &self.actors.player
    }

    pub(crate) fn enemy_states(&self) -> &[Enemy] {
        &self.actors.enemies.all
    }

    /// Returns the enemy that carries a part.
    pub(crate) fn parent_of(&self, part: &Enemy) -> Option<&Enemy> {
        self.actors.enemies.parent_of(part)
    }

    pub(crate) fn body_states(&self) -> &[Body] {
        &self.actors.bodies
    }

    /// Returns the force fields that were on in the last step.
    pub(crate) fn active_fields(&self) -> &[ActiveField] {
        &self.forces.active
    }
}
