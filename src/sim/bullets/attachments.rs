//! Bullets that move with whoever fired them.

use serde::{Deserialize, Serialize};

use super::pool::Pools;
use crate::math::Vec2;
use crate::sim::ids::{BulletHandle, Handle};
#[cfg(feature = "editor")]
use crate::sim::renumbering::Renumbering;

/// A bullet that adds its parent's move to its own, and ends with its parent.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Attachment {
    bullet: BulletHandle,
    /// This is `None` once the parent has let go of it.
    parent: Option<Handle>,
}

/// The attached bullets in order of birth, so that each parent has moved before its children.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Attachments(Vec<Attachment>);

impl Attachments {
    pub fn attach(&mut self, bullet: BulletHandle, parent: Handle) {
        self.0.push(Attachment { bullet, parent: Some(parent) });
    }

    /// Has the bullets that are attached to `parent` end on their next move.
    pub fn release(&mut self, parent: Handle) {
        for attachment in &mut self.0 {
            if attachment.parent == Some(parent) {
                attachment.parent = None;
            }
        }
    }

    /// Lists the handles that it keeps of bullets.
    pub fn handles_mut(&mut self) -> impl Iterator<Item = &mut BulletHandle> {
        self.0.iter_mut().flat_map(|Attachment { bullet, parent }| {
            std::iter::once(bullet).chain(parent.as_mut().and_then(Handle::bullet_mut))
        })
    }

    /// Adds each parent's move to its bullets' velocities, and marks dead those whose parent is
    /// gone. `move_of` returns a parent's move on this frame, unless it is gone.
    pub fn carry(&mut self, pools: &mut Pools, move_of: impl Fn(Handle, &Pools) -> Option<Vec2>) {
        self.0.retain(|attachment| {
            let Some(at) = pools.locate(attachment.bullet) else {
                return false;
            };
            let parent_move = attachment.parent.and_then(|parent| move_of(parent, pools));
            let pool = &mut pools[at.team];
            match parent_move {
                Some(parent_move) => {
                    pool.wake(at.row);
                    pool.velocities[at.row] += parent_move;
                }
                None => pool.mark_dead(at.row),
            }
            true
        });
    }

    #[cfg(feature = "editor")]
    pub(super) fn renumber(&mut self, renumbering: &Renumbering) {
        for Attachment { bullet, parent } in &mut self.0 {
            bullet.id = renumbering.id(bullet.id);
            *parent = parent.map(|parent| renumbering.handle(parent));
        }
    }

    #[cfg(feature = "cli")]
    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.0.as_slice())
    }
}
