//! Edits of layer groups. A group's layers lie next to each other.

use crate::map::{LayerGroup, Map};
use crate::schema::unused_name;

/// Puts a layer in a new group, and returns the index of that.
pub fn add_group(layer: usize, map: &mut Map) -> usize {
    let name = unused_name("group", map.groups.iter().map(|own| own.name.as_str()));
    map.layers[layer].group = Some(name.clone());
    map.groups.push(LayerGroup { name, ..LayerGroup::default() });
    map.groups.len() - 1
}

fn members(group: usize, map: &Map) -> impl DoubleEndedIterator<Item = usize> {
    (0..map.layers.len()).filter(move |&index| map.group_index(&map.layers[index]) == Some(group))
}

/// Moves a layer to the front of a group's, and returns its new index.
pub fn join(layer: usize, group: usize, map: &mut Map) -> usize {
    let mut moved = map.layers.remove(layer);
    let index = members(group, map).next_back().map_or(layer, |front| front + 1);
    moved.group = Some(map.groups[group].name.clone());
    map.layers.insert(index, moved);
    index
}

/// Has a layer that has just been moved join the group that it is within, or leave one that it has
/// parted from.
pub fn follow_move(layer: usize, map: &mut Map) {
    let group_at = |index: Option<usize>| map.layers.get(index?)?.group.clone();
    let behind = group_at(layer.checked_sub(1));
    let in_front = group_at(Some(layer + 1));
    let own = &map.layers[layer].group;
    let is_alone = map.layers.iter().filter(|other| other.group == *own).count() == 1;
    if behind.is_some() && behind == in_front {
        map.layers[layer].group = behind;
    } else if *own != behind && *own != in_front && !is_alone {
        map.layers[layer].group = None;
    }
}

/// Moves a group's layers past the next layer or group, to the front or to the back.
pub fn move_group(group: usize, is_to_front: bool, map: &mut Map) {
    let Some(back) = members(group, map).next() else { return };
    let front = members(group, map).next_back().unwrap_or(back);
    let next = if is_to_front { Some(front + 1) } else { back.checked_sub(1) };
    let Some(next) = next.and_then(|next| map.layers.get(next)) else { return };
    let is_with_next =
        |layer: &&crate::map::Layer| next.group.is_some() && layer.group == next.group;
    if is_to_front {
        let passed = map.layers[front + 1..].iter().take_while(is_with_next).count().max(1);
        map.layers[back..=front + passed].rotate_right(passed);
    } else {
        let passed = map.layers[..back].iter().rev().take_while(is_with_next).count().max(1);
        map.layers[back - passed..=front].rotate_left(passed);
    }
}

/// Takes the layers out of a group that is about to be deleted.
pub fn detach(group: usize, map: &mut Map) {
    for index in members(group, map).collect::<Vec<_>>() {
        map.layers[index].group = None;
    }
}
