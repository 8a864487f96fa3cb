//! A level being played.

use common::FlatEvent;
use godot::prelude::*;
use runtime::World;

use crate::convert::{
    corners, guest_of, id_of, number_of, of_actor, of_boss, of_event, standing_of, strings,
    team_of, vector,
};

/// A level being played. Make one with `CurtainfireFile.new_world`. An id is -1 where there is none, and
/// the player's is 0. A call that returns a bool says whether its id or its name was found.
#[derive(GodotClass)]
#[class(no_init)]
pub struct CurtainfireWorld {
    pub world: World,
}

#[godot_api]
impl CurtainfireWorld {
    #[constant]
    const LEFT: u32 = 1;
    #[constant]
    const RIGHT: u32 = 2;
    #[constant]
    const UP: u32 = 4;
    #[constant]
    const DOWN: u32 = 8;
    #[constant]
    const JUMP: u32 = 16;
    #[constant]
    const FIRE: u32 = 32;
    #[constant]
    const FOCUS: u32 = 64;
    #[constant]
    const BOMB: u32 = 128;
    #[constant]
    const DASH: u32 = 256;

    pub fn of(world: World) -> Gd<Self> {
        Gd::from_object(Self { world })
    }

    /// Plays one frame with these buttons held. A stick that is not zero steers in place of the directions.
    #[func]
    fn step(&mut self, buttons: u32, stick: Vector2) {
        let input = common::input_of(buttons);
        self.world.step(if stick == Vector2::ZERO { input } else { input.stick(stick.to_array()) });
    }

    /// What happened during the last step. Each has `kind`, `id`, `by`, `shooter`, `name`, `tags`, `position`,
    /// `normal`, `damage` and `amount`.
    #[func]
    fn events(&self) -> Array<VarDictionary> {
        FlatEvent::all_of(&self.world).map(of_event).collect()
    }

    /// `frame`, `score`, `bullet_count`, `power`, `lives`, `bombs`, `hit_points`, `full_hit_points`, `is_finished`,
    /// `is_lost` and `is_platformer`. What the rules do not count is -1.
    #[func]
    fn standing(&self) -> VarDictionary {
        standing_of(&self.world)
    }

    /// `id`, `name`, `phase_name`, `phases_done`, `phase_count`, `health`, `frames_left`, `bonus` and `is_shielded`.
    /// The health is a share. It is empty while there is no boss.
    #[func]
    fn boss(&self) -> VarDictionary {
        self.world.boss().map(of_boss).unwrap_or_default()
    }

    /// `id`, `position`, `velocity`, `hit_radius` and `health` of the player, an enemy or a guest. It is empty if
    /// that is gone.
    #[func]
    fn actor(&self, id: i64) -> VarDictionary {
        self.world.actor(id_of(id)).map(of_actor).unwrap_or_default()
    }

    /// The level's live enemies and their parts, as `actor` gives them.
    #[func]
    fn enemies(&self) -> Array<VarDictionary> {
        self.world.enemies().map(of_actor).collect()
    }

    /// The part of the map that is on the screen, between the last step at 0 and this one at 1.
    #[func]
    fn camera(&self, blend: f32) -> Rect2 {
        let [min, max] = self.world.camera_at(blend).map(vector);
        Rect2::new(min, max - min)
    }

    /// A fingerprint of the state, for checking that two runs agree.
    #[func]
    fn state_hash(&self) -> GString {
        GString::from(&format!("{:016x}", self.world.state_hash()))
    }

    /// What has gone wrong in the patterns so far.
    #[func]
    fn problems(&self) -> PackedStringArray {
        strings(self.world.problems())
    }

    /// A snapshot, to rewind or roll back to.
    #[func]
    fn snapshot(&self) -> Gd<Self> {
        Self::of(self.world.clone())
    }

    /// The whole state, for a save game or a player who joins late.
    #[func]
    fn to_bytes(&self) -> PackedByteArray {
        self.world.to_bytes().into()
    }

    /// Whether a flag is on.
    #[func]
    fn flag(&self, name: String) -> bool {
        self.world.flag(&name).unwrap_or(false)
    }

    /// Switches a flag.
    #[func]
    fn set_flag(&mut self, name: String, is_on: bool) -> bool {
        self.world.set_flag(&name, is_on)
    }

    /// Changes the difficulty, which runs from 0 to 1.
    #[func]
    fn set_rank(&mut self, rank: f32) {
        self.world.set_rank(rank);
    }

    /// Sets every pattern's parameter of this name.
    #[func]
    fn set_parameter(&mut self, name: String, value: f32) -> bool {
        self.world.set_parameter(&name, value)
    }

    /// Sets the player's power.
    #[func]
    fn set_power(&mut self, power: u32) {
        self.world.set_power(power);
    }

    /// Sets the player's lives, where the rules count them.
    #[func]
    fn set_lives(&mut self, lives: u32) {
        self.world.set_lives(lives);
    }

    /// Sets the player's bombs, where the rules have them.
    #[func]
    fn set_bombs(&mut self, bombs: u32) {
        self.world.set_bombs(bombs);
    }

    /// Puts the player here, at rest.
    #[func]
    fn place_player(&mut self, position: Vector2) {
        self.world.place_player(position.to_array());
    }

    /// Keeps the player from harm for the next steps.
    #[func]
    fn protect_player(&mut self, frames: u32) {
        self.world.protect_player(frames);
    }

    /// Takes hit points from an enemy during the next step.
    #[func]
    fn damage_enemy(&mut self, id: i64, damage: f32) -> bool {
        self.world.damage_enemy(id_of(id), damage)
    }

    /// Removes one team's bullets that touch a circle, and counts them.
    #[func]
    fn clear_bullets(&mut self, is_players: bool, centre: Vector2, radius: f32) -> i64 {
        self.world.clear_bullets(team_of(is_players), centre.to_array(), radius) as i64
    }

    /// Bounces a bullet off a mirror with this normal, and puts it on a team.
    #[func]
    fn reflect_bullet(&mut self, id: i64, normal: Vector2, is_players: bool) -> bool {
        self.world.reflect_bullet(id_of(id), normal.to_array(), team_of(is_players))
    }

    /// Has each bullet with a tag run a routine of its pattern in the next step, and counts them.
    #[func]
    fn send_signal(&mut self, tag: String, routine: String) -> i64 {
        self.world.signal(&tag, &routine) as i64
    }

    /// Says which part of a level of bullets only is on the screen.
    #[func]
    fn set_field(&mut self, field: Rect2) {
        self.world.set_field(corners(field));
    }

    /// Has enemy patterns aim at this point. With `Vector2.INF` they aim at the nearest opponent again.
    #[func]
    fn set_target(&mut self, target: Vector2) {
        self.world.set_target(Some(target.to_array()));
    }

    /// Adds something of the game's own, and returns its id. It may have `is_players`, `position`, `hit_radius`,
    /// `hit_box`, `capsule_end`, `graze_radius`, `turn` in degrees, `scale` and `is_mirrored`.
    #[func]
    fn add_guest(&mut self, guest: VarDictionary) -> i64 {
        number_of(Some(self.world.add_guest(guest_of(&guest))))
    }

    /// Changes all of a guest at once. It keeps its id and its patterns.
    #[func]
    fn replace_guest(&mut self, id: i64, guest: VarDictionary) -> bool {
        self.world.replace_guest(id_of(id), guest_of(&guest))
    }

    /// Has a guest travel to this point during the next step, meeting every bullet on the way.
    #[func]
    fn move_guest(&mut self, id: i64, position: Vector2) -> bool {
        self.world.move_guest(id_of(id), position.to_array())
    }

    /// Sets how far a guest's patterns are turned, in degrees.
    #[func]
    fn turn_guest(&mut self, id: i64, degrees: f32) -> bool {
        self.world.turn_guest(id_of(id), degrees)
    }

    /// Has bullets pass through a guest for the next steps.
    #[func]
    fn protect_guest(&mut self, id: i64, frames: u32) -> bool {
        self.world.protect_guest(id_of(id), frames)
    }

    /// Gives one guest its own value of a parameter.
    #[func]
    fn set_guest_parameter(&mut self, id: i64, name: String, value: f32) -> bool {
        self.world.set_guest_parameter(id_of(id), &name, value)
    }

    /// Starts a pattern on a guest, beside any that it runs already.
    #[func]
    fn start_pattern(&mut self, id: i64, name: String) -> bool {
        self.world.start_pattern(id_of(id), &name)
    }

    /// Stops all of a guest's patterns. Their bullets fly on.
    #[func]
    fn stop_patterns(&mut self, id: i64) -> bool {
        self.world.stop_patterns(id_of(id))
    }

    /// Removes a guest with its patterns, or a bullet.
    #[func]
    fn remove(&mut self, id: i64) -> bool {
        self.world.remove(id_of(id))
    }
}
