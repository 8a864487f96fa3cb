//! A pattern's emitters and their children, numbered in the order that the outline shows them.

use super::Emitter;

/// An emitter with its position in the tree.
#[derive(Clone, Copy, Debug)]
pub struct EmitterNode<'a> {
    pub emitter: &'a Emitter,
    /// The number of the emitter whose bullets carry it.
    pub parent: Option<usize>,
    /// Its place among its siblings, from 0.
    pub place: usize,
    /// How many ancestors it has.
    pub depth: usize,
}

/// Appends `siblings` to `tree`, each followed by its descendants.
pub(super) fn flatten<'a>(
    siblings: &'a [Emitter],
    parent: Option<usize>,
    tree: &mut Vec<EmitterNode<'a>>,
) {
    let depth = parent.map_or(0, |parent| tree[parent].depth + 1);
    for (place, emitter) in siblings.iter().enumerate() {
        let number = tree.len();
        tree.push(EmitterNode { emitter, parent, place, depth });
        flatten(&emitter.children, Some(number), tree);
    }
}

/// Changes a list of emitters without changing the random numbers of any.
///
/// An emitter without a key is seeded by its place. So each is given its key before the change.
/// Afterwards new emitters get keys that none has, and keys that equal their place are left out again.
#[cfg(feature = "editor")]
pub(super) fn keeping_keys<T>(
    siblings: &mut Vec<Emitter>,
    change: impl FnOnce(&mut Vec<Emitter>) -> T,
) -> T {
    for (place, emitter) in (1..).zip(siblings.iter_mut()) {
        emitter.key = emitter.key.or(Some(place));
    }
    let outcome = change(siblings);
    let mut last_key = siblings.iter().filter_map(|emitter| emitter.key).max().unwrap_or(0);
    for (place, emitter) in (1..).zip(siblings.iter_mut()) {
        if emitter.key.is_none() {
            last_key = last_key.wrapping_add(1);
            emitter.key = Some(last_key);
        }
        if emitter.key == Some(place) {
            emitter.key = None;
        }
    }
    outcome
}
