//! Deleting, duplicating and reordering the entries of any list, by their paths.

use std::collections::BTreeSet;

use super::{entity_types, flags, groups, rules, styles, terrains};
use crate::document::{Document, relink};
use crate::editor::model::{Draft, Item};
use crate::map::{Entity, Link, Map, pin_keys, renumber, settle_keys};
use crate::math::Vec2;
use crate::schema::{
    Change, Leaf, List, NameKind, Node, NodeMut, NodePath, PathStep, Reflect, copy_into,
    unused_name,
};

/// Whether the order of its list means something to the designer, who can then change it.
pub fn can_reorder(item: Item) -> bool {
    matches!(
        item,
        Item::Emitter(..) | Item::Layer(_) | Item::Rule(..) | Item::Group(_) | Item::Room(_)
    )
}

pub fn can_delete(item: Item) -> bool {
    !matches!(item, Item::Project | Item::Map | Item::Player | Item::Tile(..) | Item::Pattern(None))
}

pub fn can_duplicate(item: Item) -> bool {
    can_delete(item)
        && !matches!(item, Item::Pattern(_) | Item::Tileset(_) | Item::Group(_) | Item::Room(_))
}

/// The path of an entry's list, and its index there.
fn split(path: &[PathStep]) -> Option<(&[PathStep], usize)> {
    match path {
        [list @ .., PathStep::Index(index)] => Some((list, *index)),
        _ => None,
    }
}

fn joined(path: &[PathStep], step: PathStep) -> NodePath {
    [path, &[step]].concat()
}

/// Changes the list that holds the entry at `path`. `change` is given the entry's index.
fn change_list(
    document: &mut Document,
    path: &[PathStep],
    change: impl FnOnce(&mut dyn List, usize),
) {
    let Some((list_path, index)) = split(path) else { return };
    if let Item::Rule(layer, _) = Item::at(document, path)
        && let Some(map) = document.map_mut()
    {
        rules::pin_keys(&mut map.layers[layer]);
    }
    if let Item::Emitter(slot, number) = Item::at(document, path) {
        // An emitter's random numbers would otherwise change with its place.
        if let Some(pattern) = document.pattern_mut(slot) {
            let parent = pattern.tree()[number].parent;
            pattern.rearrange(parent, |siblings| {
                change(siblings, index);
                None
            });
        }
    } else if let Some(NodeMut::List(list)) = document.node_mut().at(list_path) {
        change(list, index);
    }
}

/// Deletes the entries, and whatever cannot do without them. Selects a neighbour, or else the parent.
pub fn delete(draft: &mut Draft<'_>, paths: &BTreeSet<NodePath>) {
    if let Some(map) = draft.map_mut() {
        pin_keys(map);
    }
    // From the back, so that the paths before stay true.
    for path in paths.iter().rev() {
        let item = Item::at(draft, path);
        if let Some(map) = draft.map_mut() {
            detach(item, map);
        }
        if let Item::Style(slot, index) = item
            && let Some(pattern) = draft.pattern_mut(slot)
        {
            styles::detach(index, pattern);
        }
        if let Item::Room(index) = item
            && let Some(project) = draft.project_mut()
        {
            project.start.take_if(|start| *start == project.rooms[index].name);
        }
        change_list(draft, path, |list, index| list.delete(index));
    }
    if let Some(map) = draft.map_mut() {
        settle_keys(map, usize::MAX);
    }
    let Some((list_path, index)) = paths.first().and_then(|path| split(path)) else { return };
    let mut next = Item::at(draft, list_path);
    for neighbour in [index.saturating_sub(1), index] {
        let path = joined(list_path, PathStep::Index(neighbour));
        if draft.node().at(&path).is_some() && can_reorder(Item::at(draft, &path)) {
            next = Item::at(draft, &path);
        }
    }
    draft.select(next);
}

/// Removes the uses of something that is about to be deleted.
fn detach(item: Item, map: &mut Map) {
    match item {
        Item::EnemyType(index) => {
            let name = &map.enemy_types[index].name.clone();
            let namesakes = map.enemy_types.iter().filter(|kind| kind.name == *name).count();
            if namesakes == 1 {
                map.entities
                    .retain(|entity| entity.enemy().is_none_or(|enemy| enemy.kind != *name));
                for kind in &mut map.enemy_types {
                    kind.parts.retain(|part| part.kind != *name);
                }
                entity_types::detach_enemy_type(name, map);
            }
        }
        Item::Tileset(index) => {
            let name = &map.tilesets[index].name;
            for layer in &mut map.layers {
                layer.dressed_by.take_if(|dresser| dresser == name);
            }
            renumber::free_tileset(index, map);
        }
        Item::EntityType(index) => entity_types::detach(index, map),
        Item::Terrain(index) => terrains::detach(index, map),
        Item::Flag(index) => flags::detach(index, map),
        Item::Group(index) => groups::detach(index, map),
        Item::Layer(index) => terrains::detach_layer(index, map),
        Item::Pattern(Some(index)) => {
            let link = Link::to_key(&map.patterns[index].key);
            relink(map, |used| {
                (used.kind == NameKind::Pattern && used.link == link).then_some(Link::None)
            });
        }
        _ => {}
    }
}

/// Copies the entries, and selects the copies. Each goes after its original where order means
/// something. Otherwise it goes last, so that the ids of entities stay as they are.
pub fn duplicate(draft: &mut Draft<'_>, paths: &BTreeSet<NodePath>) {
    let mut copies: Vec<NodePath> = Vec::new();
    let mut appended: Vec<NodePath> = Vec::new();
    for mut path in outermost(paths) {
        for copy in &copies {
            make_room(&mut path, copy);
        }
        let path = &path;
        let Some((list_path, from)) = split(path) else { continue };
        let item = Item::at(draft, path);
        let mut to = 0;
        change_list(draft, path, |list, _| {
            to = if can_reorder(item) { from + 1 } else { list.count() };
            list.insert_copy(from, to);
            if !matches!(item, Item::Entity(_)) {
                make_distinct(list, to);
            }
        });
        if let Item::Entity(_) = item
            && let Some(map) = draft.map_mut()
        {
            let copy: &mut Entity = &mut map.entities[to];
            copy.set_position(copy.position() + Vec2::from(map.cell_size));
        }
        let copy = joined(list_path, PathStep::Index(to));
        if can_reorder(item) { copies.push(copy) } else { appended.push(copy) }
    }
    for copy in copies.into_iter().chain(appended) {
        draft.select(Item::at(draft, &copy));
    }
}

/// Returns the paths that lie within no other. What is done to an emitter is done to its children too.
pub fn outermost(paths: &BTreeSet<NodePath>) -> Vec<NodePath> {
    let mut kept: Vec<NodePath> = Vec::new();
    for path in paths {
        if kept.last().is_none_or(|outer| !path.starts_with(outer)) {
            kept.push(path.clone());
        }
    }
    kept
}

/// Makes a path lead to the same thing after an entry has been inserted.
fn make_room(path: &mut NodePath, inserted: &[PathStep]) {
    if let Some((list_path, at)) = split(inserted)
        && path.starts_with(list_path)
        && let Some(PathStep::Index(index)) = path.get_mut(list_path.len())
        && *index >= at
    {
        *index += 1;
    }
}

/// Gives a copy a name of its own, and if it is an emitter random numbers of its own.
fn make_distinct(list: &mut dyn List, index: usize) {
    let name_at = |index: usize| match list.item(index)?.at(&[PathStep::Key("name")])? {
        Node::Text(name) => Some(name.as_str()),
        _ => None,
    };
    let name =
        unused_name(name_at(index).unwrap_or_default(), (0..list.count()).filter_map(name_at));
    if let Some(NodeMut::Record(copy)) = list.item_mut(index) {
        copy.reset("key");
        if let Some(NodeMut::Text(old)) = copy.get_mut("name") {
            *old = name;
        }
    }
}

/// Moves an item down the outline by so many rows of its own list, or up, and selects it.
pub fn reorder(draft: &mut Draft<'_>, item: Item, rows: isize) {
    if let Item::Group(index) = item
        && let Some(map) = draft.map_mut()
    {
        groups::move_group(index, rows < 0, map);
        return;
    }
    let Some(path) = item.entry_path(draft) else { return };
    let Some((list_path, mut index)) = split(&path) else { return };
    // The outline shows the front layer, which is the last, at the top.
    let places = if let Item::Layer(_) = item { -rows } else { rows };
    change_list(draft, &path, |list, _| {
        let goal = index.saturating_add_signed(places).min(list.count() - 1);
        while index != goal {
            let next = if goal > index { index + 1 } else { index - 1 };
            list.exchange(index, next);
            index = next;
        }
    });
    if let Item::Layer(_) = item
        && let Some(map) = draft.map_mut()
    {
        groups::follow_move(index, map);
    }
    draft.select(Item::at(draft, &joined(list_path, PathStep::Index(index))));
}

/// Changes the same field of each item. `field` is its path within an item. Of a pair of numbers, only
/// those that change in the first item are set, so that a new x leaves each item its own y.
pub fn change_field(document: &mut Document, items: &[Item], field: &[PathStep], change: &Change) {
    let mut changed_axes = None;
    for item in items {
        let Some(mut path) = item.make_path(document) else { continue };
        path.extend(field);
        if let Change::Set(Leaf::Pair(new)) = change
            && let Some(NodeMut::Pair(pair)) = document.node_mut().leaf_at(&path)
        {
            let axes = changed_axes.get_or_insert([pair[0] != new[0], pair[1] != new[1]]);
            *pair = std::array::from_fn(|axis| if axes[axis] { new[axis] } else { pair[axis] });
        } else {
            change.apply(document, &path);
        }
    }
}

/// Copies the fields at these paths from an item of `source` to each of `items` that has them too.
pub fn copy_fields(
    source: &Document,
    source_item: Item,
    fields: &[NodePath],
    document: &mut Document,
    items: &[Item],
) {
    let Some(source) = source_item.path(source).and_then(|path| source.node().at(&path)) else {
        return;
    };
    for item in items {
        let Some(item_path) = item.make_path(document) else { continue };
        for field in fields {
            let path = [&item_path[..], field].concat();
            if let Some(from) = source.at(field)
                && let Some(to) = document.node_mut().at(&path)
            {
                copy_into(from, to);
            }
        }
    }
}

/// Sets one field of one item.
pub fn set_field(document: &mut Document, item: Item, field: &[PathStep], contents: Leaf) {
    change_field(document, &[item], field, &Change::Set(contents));
}
