//! Starts and stops the player's weapon and their bomb.

use crate::collision::Circle;
use crate::sim::actors::player::{Player, WeaponChoice};
use crate::sim::bullets::Bullets;
use crate::sim::events::Event;
use crate::sim::ids::{Handle, Team};
use crate::sim::input::{Button, Input};
use crate::sim::ledger::Ledger;
use crate::sim::script::control::PatternControl;
use crate::sim::streams;

/// Runs the weapon for the player's power and focus while fire is held.
pub fn update_weapon(
    player: &mut Player,
    input: Input,
    power: u32,
    patterns: &mut PatternControl<'_>,
) {
    let env = patterns.env;
    let is_firing = env.level.always_fires() || input.is_held(Button::Fire);
    let wanted =
        is_firing.then_some(WeaponChoice { power, is_focused: input.is_held(Button::Focus) });
    let before = std::mem::replace(&mut player.firing, wanted);
    if before == wanted {
        return;
    }
    let tuning = &env.level.map().player;
    let pattern_of = |choice: Option<WeaponChoice>| {
        let WeaponChoice { power, is_focused } = choice?;
        env.level.pattern_index(tuning.rules.weapon(power, is_focused).unwrap_or(&tuning.weapon))
    };
    let weapon = pattern_of(wanted);
    if weapon == pattern_of(before) {
        return;
    }
    if before.is_some() {
        patterns.stop(Handle::Player);
    }
    if let Some(weapon) = weapon {
        patterns.start(Handle::Player, weapon, streams::weapon(env.options.seed, env.frame));
    }
}

/// Ends a bomb whose time is over, and sets one off if the button has just been pressed. Returns the area
/// that is then to be [cleared](clear_for_bomb).
pub fn update_bomb(
    player: &mut Player,
    input: Input,
    ledger: &mut Ledger,
    patterns: &mut PatternControl<'_>,
) -> Option<Circle> {
    let env = patterns.env;
    let stock = ledger.bombs.as_mut()?;
    let bombs = env.level.map().player.rules.bombs.as_ref()?;
    if stock.last_frame.take_if(|last_frame| env.frame >= *last_frame).is_some() {
        patterns.stop(Handle::Bomb);
    }
    let was_held = std::mem::replace(&mut stock.is_held, input.is_held(Button::Bomb));
    if was_held || !stock.is_held || stock.left == 0 || stock.last_frame.is_some() {
        return None;
    }
    let last_frame = env.frame.saturating_add(bombs.frames);
    stock.left -= 1;
    stock.last_frame = Some(last_frame);
    player.safe_until = player.safe_until.max(last_frame.saturating_add(1));
    ledger.last_mistake_frame = env.next_frame();
    if let Some(pattern) = env.level.pattern_index(&bombs.pattern) {
        patterns.start(Handle::Bomb, pattern, streams::bomb(env.options.seed, env.frame));
    }
    Some(Circle { centre: player.centre(), radius: bombs.radius })
}

/// Removes the enemies' bullets within a bomb's area, and tells the game.
pub fn clear_for_bomb(area: Circle, bullets: &mut Bullets, ledger: &mut Ledger) {
    let cleared = bullets.clear(Team::Enemy, area) as u32;
    ledger.events.push(Event::Bombed { position: area.centre.into(), cleared });
}
