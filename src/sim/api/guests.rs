//! How a game adds its own ships and enemies to a world.

use crate::level::clamp_point;
use crate::sim::actors::guests::Guest;
use crate::sim::ids::{Handle, Id};
use crate::sim::world::{BetweenSteps, World};

impl World {
    /// Adds something of the game's own. It stays until it is [removed](Self::remove).
    pub fn add_guest(&mut self, guest: Guest) -> Id {
        let id = self.ledger.new_id();
        self.actors.guests.add(id, guest);
        id
    }

    /// Has a guest travel to this point during the next step, meeting every bullet on the way.
    /// Returns `false` if there is no such guest, or the point is not finite.
    pub fn move_guest(&mut self, guest: Id, position: [f32; 2]) -> bool {
        let Some(state) = self.actors.guests.get_mut(guest) else { return false };
        let Some(goal) = clamp_point(position) else { return false };
        state.goal = goal;
        true
    }

    /// Gives a guest a new position, shape, turn and team at once, as for a respawn. It meets nothing on
    /// the way, and keeps its id and its patterns. Returns `false` if there is no such guest.
    pub fn replace_guest(&mut self, id: Id, guest: Guest) -> bool {
        let Some(state) = self.actors.guests.get_mut(id) else {
            return false;
        };
        state.replace(guest);
        true
    }

    /// Sets how far a guest's patterns are [turned](Guest::turned), for the volleys from the next step on.
    /// Returns `false` if there is no such guest.
    #[doc(alias = "aim")]
    pub fn turn_guest(&mut self, guest: Id, degrees: f32) -> bool {
        let Some(state) = self.actors.guests.get_mut(guest) else {
            return false;
        };
        state.guest = state.guest.turned(degrees);
        true
    }

    /// Has bullets pass through a guest for the next `frames` steps, in place of any respite that is left.
    /// It is still aimed at. Returns `false` if there is no such guest.
    #[doc(alias = "invulnerable")]
    pub fn protect_guest(&mut self, guest: Id, frames: u32) -> bool {
        let Some(state) = self.actors.guests.get_mut(guest) else {
            return false;
        };
        state.safe_until = self.frame.saturating_add(frames).saturating_add(1);
        true
    }

    /// Does what [`set_parameter`](Self::set_parameter) does, for one guest's patterns and their bullets
    /// alone. Returns `false`, and changes nothing, if the guest or the parameter is unknown or the value is NaN.
    pub fn set_guest_parameter(&mut self, guest: Id, name: &str, value: f32) -> bool {
        if self.actors.guests.get(guest).is_none() || value.is_nan() {
            return false;
        }
        let pools = &self.bullets.pools;
        let of_bullets = pools.rows().map(|at| pools[at.team].infos[at.row].source);
        let of_guests = self.actors.guests.all().iter().map(|state| state.id.0 as u32);
        self.scripts.purge_parameters(&self.level, of_bullets.chain(of_guests));
        self.scripts.parameters.set_for(guest.0 as u32, &self.level, name, value)
    }

    /// Starts one of the level's [patterns](crate::Level::pattern_names) on a guest, beside any that
    /// it runs already. Its frame 1 is the next step. Returns `false` if either is unknown.
    #[must_use = "a misspelt name starts nothing"]
    pub fn start_pattern(&mut self, guest: Id, name: &str) -> bool {
        let BetweenSteps { actors, mut patterns, .. } = self.between_steps();
        let env = patterns.env;
        let Some(state) = actors.guests.get_mut(guest) else { return false };
        let Some(pattern) = env.level.pattern_named(name) else { return false };
        patterns.start(Handle::Guest(guest), pattern, state.next_stream(env.options.seed));
        true
    }

    /// Stops all of a guest's patterns. Bullets fly on, unless they are attached to it. Returns
    /// `false` if there is no such guest.
    pub fn stop_patterns(&mut self, guest: Id) -> bool {
        let is_guest = self.actors.guests.get(guest).is_some();
        if is_guest {
            self.between_steps().patterns.stop(Handle::Guest(guest));
        }
        is_guest
    }

    /// Removes a guest with its patterns, or a bullet. Returns `false` if it is neither, or is gone.
    pub fn remove(&mut self, id: Id) -> bool {
        if self.actors.guests.get(id).is_some() {
            self.between_steps().patterns.stop(Handle::Guest(id));
            self.actors.guests.remove(id);
            return true;
        }
        let Some(at) = self.bullets.pools.find(id) else {
            return false;
        };
        self.bullets.pools[at.team].remove(at.row);
        true
    }

    /// Has enemy patterns aim at this point. With `None`, or a point that is not finite, they aim
    /// at the nearest of the player and the guests on the player's team.
    pub fn set_target(&mut self, target: Option<[f32; 2]>) {
        self.actors.guests.force_target(target.and_then(clamp_point));
    }
}
