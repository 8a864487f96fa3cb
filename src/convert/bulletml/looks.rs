//! Colours and shapes for bullets, which BulletML does not describe.

use roxmltree::NodeId;

use super::elements::{Element, child, name_of, text_of};
use crate::pattern::{Bullet, Shape};
use crate::value::{Colour, constant};

/// The colours that are handed out in turn, each with the `<appearance>` that asks for it.
const COLOURS: [(Colour, &str); 8] = [
    (Colour::RED, "red"),
    (Colour::CYAN, "cyan"),
    (Colour::YELLOW, "yellow"),
    (Colour::VIOLET, "purple"),
    (Colour::GREEN, "green"),
    (Colour::ORANGE, "orange"),
    (Colour::BLUE, "blue"),
    (Colour::PINK, "pink"),
];
const SIZE_PX: f32 = 4.5;
const HIT_RADIUS_PX: f32 = 3.0;

/// The `<bullet>`s that have been given a look, in order.
#[derive(Debug, Default)]
pub struct Looks(Vec<NodeId>);

impl Looks {
    pub fn has(&self, bullet: NodeId) -> bool {
        self.0.contains(&bullet)
    }

    /// Gives a bullet a colour of its own, and a shape that shows what it does.
    pub fn look_of<'a>(&mut self, fire: Element<'a>, bullet: Element<'a>) -> Bullet {
        let number = self.0.iter().position(|&id| id == bullet.id()).unwrap_or(self.0.len());
        if number == self.0.len() {
            self.0.push(bullet.id());
        }
        let appearance = child(fire, "appearance").or(child(bullet, "appearance"));
        let appearance = appearance.map(|element| text_of(element).trim().to_owned());
        let asked_for = COLOURS.into_iter().find(|&(_, name)| appearance.as_deref() == Some(name));
        let (colour, _) = asked_for.unwrap_or(COLOURS[number % COLOURS.len()]);
        Bullet {
            shape: shape_of(bullet),
            colour,
            size: constant(SIZE_PX),
            radius: constant(HIT_RADIUS_PX),
            tags: appearance.into_iter().collect(),
            ..Bullet::default()
        }
    }
}

fn shape_of(bullet: Element<'_>) -> Shape {
    let has = |names: [&str; 2]| bullet.descendants().any(|node| names.contains(&name_of(node)));
    if has(["fire", "fireRef"]) {
        Shape::Ring
    } else if has(["action", "actionRef"]) {
        Shape::Rice
    } else {
        Shape::Orb
    }
}
