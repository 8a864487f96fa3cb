//! A pattern's emitters and their children, numbered in the order that the outline shows them.

use super::{Emitter, Pattern};

#[derive(Clone, Copy, Debug)]
pub struct Branch<'a> {
    pub emitter: &'a Emitter,
    pub parent: Option<usize>,
    /// Its place among its siblings, from 0.
    pub place: usize,
    pub depth: usize,
}

impl Emitter {
    /// Itself and all of its descendants.
    pub fn family_size(&self) -> usize {
        1 + self.children.iter().map(Self::family_size).sum::<usize>()
    }
}

impl Pattern {
    /// Every emitter, each before its children. An emitter's number is its place in this list.
    pub fn tree(&self) -> Vec<Branch<'_>> {
        fn grow<'a>(
            emitters: &'a [Emitter],
            parent: Option<usize>,
            depth: usize,
            tree: &mut Vec<Branch<'a>>,
        ) {
            for (place, emitter) in emitters.iter().enumerate() {
                tree.push(Branch { emitter, parent, place, depth });
                grow(&emitter.children, Some(tree.len() - 1), depth + 1, tree);
            }
        }
        let mut tree = Vec::new();
        grow(&self.emitters, None, 0, &mut tree);
        tree
    }

    pub fn emitter_mut(&mut self, number: usize) -> Option<&mut Emitter> {
        let Branch { parent, place, .. } = *self.tree().get(number)?;
        self.children_mut(parent)?.get_mut(place)
    }

    fn children_mut(&mut self, parent: Option<usize>) -> Option<&mut Vec<Emitter>> {
        match parent {
            Some(parent) => Some(&mut self.emitter_mut(parent)?.children),
            None => Some(&mut self.emitters),
        }
    }

    /// Adds, removes or reorders the children of `parent`, or the pattern's own emitters, without
    /// changing the random numbers of any. `change` returns a place among them, and this its number.
    pub fn rearrange(
        &mut self,
        parent: Option<usize>,
        change: impl FnOnce(&mut Vec<Emitter>) -> Option<usize>,
    ) -> Option<usize> {
        let siblings = self.children_mut(parent)?;
        for (place, emitter) in (1..).zip(siblings.iter_mut()) {
            emitter.key.get_or_insert(place);
        }
        let chosen = change(siblings);
        let mut last_key = siblings.iter().filter_map(|emitter| emitter.key).max().unwrap_or(0);
        for (place, emitter) in (1..).zip(siblings.iter_mut()) {
            let key = emitter.key.unwrap_or_else(|| {
                last_key = last_key.wrapping_add(1);
                last_key
            });
            emitter.key = (key != place).then_some(key);
        }
        let before: usize = siblings[..chosen?].iter().map(Emitter::family_size).sum();
        Some(parent.map_or(0, |parent| parent + 1) + before)
    }
}
