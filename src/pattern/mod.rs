//! The pattern document, and the step programs that it compiles to.

mod bullet;
mod drawn;
mod emitter;
mod event;
mod force;
mod laser;
mod layout;
mod motion;
mod palette;
mod program;
mod sprite;
mod step;
mod style;
mod tree;

pub use bullet::*;
pub use drawn::*;
pub use emitter::*;
pub use event::*;
pub use force::*;
pub use laser::*;
pub use layout::*;
pub use motion::*;
pub use palette::*;
pub use program::{Arrival, CompiledEmitter, CompiledPattern, Op, Program, SourceRef};
pub use sprite::*;
pub use step::*;
pub use style::*;
pub use tree::EmitterNode;

use crate::collision::Tunnelling;
use crate::schema::link::{EmbeddedImage, Link};
use crate::schema::{Field, Namespace, PROJECT, Version, choice, record};

record! {
    /// A list of emitters, with a small stage to play them on.
    pub struct Pattern {
        /// The lowest version of the file format that has all that it uses.
        version: Version = Version::FIRST => Field::new("Version").hidden().always_written(),
        /// The file of the project whose styles it may use.
        project: Link = Link::default() => PROJECT,
        /// What the pattern is called.
        name: String = String::new() => Field::new("Name").section("Pattern"),
        /// Anything that the next designer should know.
        notes: String = String::new() => Field::new("Notes").multiline(),
        /// Named numbers for expressions. They appear as sliders, and a game can set them.
        parameters: Vec<Parameter> = Vec::new() => Field::new("Parameter").items(64).section("Parameters"),
        /// A path for the enemy itself, around where it is placed. Its heading starts straight down.
        motion: Motion = Motion::Straight => Field::new("Path").section("The enemy's own moves"),
        /// The enemy glides from one random point of a box to the next.
        wander: Option<Wander> = None => Field::new("Wanders").optional("stays", 0.0).since(2),
        /// What the enemy itself does, from frame 1: glide about, fire by name, send signals.
        steps: Vec<Step> = Vec::new() => STEPS,
        /// Where the pattern plays when it is not part of a map.
        stage: Stage = Stage::default() => Field::new("Stage").section("Stage"),
        /// Named looks and hitboxes, for emitters and steps.
        styles: Vec<Style> = Vec::new() => Field::new("Styles").items(1000).hidden().since(2),
        /// The emitters, which all run at once.
        emitters: Vec<Emitter> = Vec::new() => Field::new("Emitters").items(Pattern::MAX_EMITTERS).hidden(),
        /// What many bullets do together, at set times.
        events: Vec<TimedEvent> = Vec::new() => Field::new("Events").items(64).hidden().since(2),
        /// Named lists of steps, for calls and signals.
        routines: Vec<Routine> = Vec::new() => Field::new("Routines").items(Pattern::MAX_ROUTINES).namespace(Namespace::Routine).hidden(),
        /// Areas that act on its bullets.
        fields: Vec<ForceField> = Vec::new() => Field::new("Fields").items(Pattern::MAX_FIELDS).hidden(),
        /// Sprite sheets kept inside the pattern rather than in files of their own.
        images: Vec<EmbeddedImage> = Vec::new() => Field::new("Images").items(1000).hidden(),
    }
}

record! {
    /// The field on which a pattern plays by itself.
    pub struct Stage {
        /// The width and height of the playfield.
        size: [f32; 2] = [480.0, 640.0] => Field::new("Field size").number("px", 16.0, 100_000.0, 1.0),
        /// Who fires the pattern on this stage.
        fired_by: Shooter = Shooter::Enemy => Field::new("Fired by"),
        /// Where the enemy stands.
        enemy: [f32; 2] = [240.0, 120.0] => Field::new("Enemy").position(),
        /// Where the player starts.
        player: [f32; 2] = [240.0, 560.0] => Field::new("Player").position(),
        /// The radius of the part of the player that can be hit.
        player_radius: f32 = 3.0 => Field::new("Hit radius").length(),
        /// How fast the player flies.
        player_speed: f32 = 4.0 => Field::new("Speed").speed(),
        /// How fast the player flies while focus is held.
        focus_speed: f32 = 2.0 => Field::new("Focus speed").speed(),
        /// How fast bullets are kept from skipping over the player.
        tunnelling: Tunnelling = Tunnelling::Swept => Field::new("Tunnelling"),
    }
}

choice! {
    /// Who fires a pattern on its own stage.
    #[derive(Copy)]
    pub enum Shooter {
        /// The enemy fires it at the player.
        Enemy => Field::new("The enemy"),
        /// The player fires it without pause, to preview it as a weapon.
        Player => Field::new("The player"),
    }
}

impl Pattern {
    /// The first style with this name. An empty name stands for none.
    pub fn style(&self, name: &str) -> Option<&Style> {
        if name.is_empty() { None } else { self.styles.iter().find(|style| style.name == name) }
    }

    pub const MAX_EMITTERS: u32 = 1000;
    pub const MAX_ROUTINES: u32 = 1000;
    /// The limit on force fields, for each of which a bullet has one bit.
    pub const MAX_FIELDS: u32 = u32::BITS;

    /// Lists every emitter, each before its children. An emitter's number is its place in this list.
    pub fn tree(&self) -> Vec<EmitterNode<'_>> {
        let mut tree = Vec::new();
        tree::flatten(&self.emitters, None, &mut tree);
        tree
    }

    /// The emitter with this number.
    #[cfg(feature = "editor")]
    pub fn emitter_mut(&mut self, number: usize) -> Option<&mut Emitter> {
        let EmitterNode { parent, place, .. } = *self.tree().get(number)?;
        self.children_mut(parent)?.get_mut(place)
    }

    #[cfg(feature = "editor")]
    fn children_mut(&mut self, parent: Option<usize>) -> Option<&mut Vec<Emitter>> {
        match parent {
            Some(parent) => Some(&mut self.emitter_mut(parent)?.children),
            None => Some(&mut self.emitters),
        }
    }

    /// Adds, removes or reorders the children of `parent`, or the pattern's own emitters, without
    /// changing the random numbers of any. `change` returns a place among them, and this returns
    /// the number of the emitter in that place.
    #[cfg(feature = "editor")]
    pub fn rearrange(
        &mut self,
        parent: Option<usize>,
        change: impl FnOnce(&mut Vec<Emitter>) -> Option<usize>,
    ) -> Option<usize> {
        let siblings = self.children_mut(parent)?;
        let place = tree::keeping_keys(siblings, change)?;
        let first_sibling = parent.map_or(0, |parent| parent + 1);
        let before: usize = siblings[..place].iter().map(Emitter::family_size).sum();
        Some(first_sibling + before)
    }
}
