//! Starts and stops the player's weapon.

use crate::sim::actors::player::Player;
use crate::sim::ids::Handle;
use crate::sim::input::{Button, Input};
use crate::sim::script::control::PatternControl;
use crate::sim::streams;

/// Starts the weapon's pattern when fire is pressed, and stops it when fire is let go.
pub fn update_weapon(player: &mut Player, input: Input, patterns: &mut PatternControl<'_>) {
    let env = patterns.env;
    let is_firing = env.level.always_fires() || input.is_held(Button::Fire);
    if is_firing == player.is_firing {
        return;
    }
    player.is_firing = is_firing;
    if !is_firing {
        patterns.stop(Handle::Player);
    } else if let Some(weapon) = env.level.pattern_index(&env.level.map().player.weapon) {
        patterns.start(Handle::Player, weapon, streams::weapon(env.options.seed, env.frame));
    }
}
