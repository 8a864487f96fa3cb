//! The rules of a game: lives, bombs, and weapons by power.

use super::Link;
use crate::schema::{Field, NameKind, record};

const POWER: Field = Field::new("").count(0, 1_000_000);
const PATTERN: Field = Field::new("Pattern").refers_to(NameKind::Pattern);

record! {
    /// What the player has to spend, and what a hit costs.
    pub struct Rules {
        /// Each hit takes one. With none left, the level is lost.
        lives: Option<u32> = None => Field::new("Lives").count(1, 1000).optional("not counted", 3.0).section("Lives and bombs"),
        /// How many hits a life lasts. The last sends the player back to their checkpoint.
        hit_points: Option<u32> = None => Field::new("Hit points").count(1, 1000).optional("one hit", 4.0),
        /// What the bomb button does.
        bombs: Option<Bombs> = None => Field::new("Bombs").optional("none", 0.0),
        /// The power that the player starts with. Pickups add to it.
        power: u32 = 0 => POWER.labelled("First power").section("Weapons by power"),
        /// The power that a hit takes away.
        power_lost: u32 = 0 => POWER.labelled("Lost to a hit"),
        /// Weapons that take the place of the player's own as the power grows.
        weapons: Vec<Weapon> = Vec::new() => Field::new("Power level").items(32),
    }
}

record! {
    /// The player's bombs.
    pub struct Bombs {
        /// How many the player starts with. A new life has at least as many.
        count: u32 = 3 => Field::new("For each life").count(0, 1000),
        /// The enemies' bullets within this of the player vanish as it goes off.
        radius: f32 = 1000.0 => Field::new("Clears").length(),
        /// For this long nothing hurts the player, its pattern runs, and no other bomb can go off.
        frames: u32 = 180 => Field::new("Lasts").frames(1),
        /// What the player fires meanwhile, beside their weapon.
        pattern: Link = Link::default() => PATTERN,
    }
}

record! {
    /// A row of the table of weapons. The highest that the player's power has reached counts.
    pub struct Weapon {
        /// The power from which it is used.
        power: u32 = 0 => POWER.labelled("From power").always_written(),
        /// What runs while fire is held. Without one, the player's own weapon does.
        pattern: Link = Link::default() => PATTERN,
        /// What runs in place of that while focus is held too.
        focused: Link = Link::default() => PATTERN.labelled("Focused"),
    }
}

impl Rules {
    /// Returns the pattern that the table has for this power, unless the player's own weapon fires.
    pub fn weapon(&self, power: u32, is_focused: bool) -> Option<&Link> {
        let reached = self.weapons.iter().filter(|weapon| weapon.power <= power);
        let weapon = reached.max_by_key(|weapon| weapon.power)?;
        let link =
            if is_focused && !weapon.focused.is_none() { &weapon.focused } else { &weapon.pattern };
        (!link.is_none()).then_some(link)
    }

    /// Lists the patterns of the weapons and the bomb.
    #[cfg(feature = "editor")]
    pub fn patterns(&self) -> impl Iterator<Item = &Link> {
        let weapons = self.weapons.iter().flat_map(|weapon| [&weapon.pattern, &weapon.focused]);
        weapons.chain(self.bombs.as_ref().map(|bombs| &bombs.pattern))
    }
}
