//! Which rows the outline has, and in what order.

use std::collections::HashSet;

use crate::document::{Document, PatternSlot};
use crate::editor::model::Item;
use crate::editor::preview::{Preview, titles};
use crate::editor::support::text::has_words;
use crate::editor::tools::state::Page;
use crate::map::{Entity, Entry, Map};
use crate::pattern::{EmitterNode, Pattern};

/// A heading in the outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Group {
    Rooms,
    Layers,
    Terrains,
    Stamps,
    Tilesets,
    EntityTypes,
    EnemyTypes,
    Enemies,
    Bodies,
    Pickups,
    Markers,
    Regions,
    Blocks,
    Flags,
    Patterns,
    Emitters,
    Events,
    Styles,
    Fields,
    Routines,
}

impl Group {
    const OF_ENTITIES: [Self; 6] =
        [Self::Enemies, Self::Blocks, Self::Bodies, Self::Pickups, Self::Markers, Self::Regions];

    pub fn title(self) -> &'static str {
        match self {
            Self::Rooms => "Rooms",
            Self::Layers => "Art layers",
            Self::Terrains => "Terrains",
            Self::Stamps => "Stamps",
            Self::Tilesets => "Tilesets",
            Self::EntityTypes => "Entity types",
            Self::EnemyTypes => "Enemy types",
            Self::Enemies => "Placed enemies",
            Self::Bodies => "Bodies",
            Self::Pickups => "Pickups",
            Self::Markers => "Markers",
            Self::Regions => "Regions",
            Self::Blocks => "Platforms and doors",
            Self::Flags => "Flags",
            Self::Patterns => "Patterns",
            Self::Emitters => "Emitters",
            Self::Events => "Events",
            Self::Styles => "Styles",
            Self::Fields => "Force fields",
            Self::Routines => "Routines",
        }
    }

    fn of_entity(entity: &Entity) -> Self {
        match entity {
            Entity::Enemy(_) => Self::Enemies,
            Entity::Body(_) => Self::Bodies,
            Entity::Pickup(_) => Self::Pickups,
            Entity::Marker(_) => Self::Markers,
            Entity::Region(_) => Self::Regions,
            Entity::Block(_) => Self::Blocks,
        }
    }

    /// The group that an item is listed in, if any.
    pub fn of(item: Item, document: &Document) -> Option<Self> {
        Some(match item {
            Item::Project | Item::Map | Item::Player | Item::Tile(..) | Item::Pattern(None) => {
                return None;
            }
            Item::Room(_) => Self::Rooms,
            Item::Entity(index) => Self::of_entity(document.map()?.entities.get(index)?),
            Item::EnemyType(_) => Self::EnemyTypes,
            Item::EntityType(_) => Self::EntityTypes,
            Item::Layer(_) | Item::Group(_) | Item::Rule(..) => Self::Layers,
            Item::Flag(_) => Self::Flags,
            Item::Terrain(_) => Self::Terrains,
            Item::Stamp(_) => Self::Stamps,
            Item::Tileset(_) => Self::Tilesets,
            Item::Emitter(None, _) => Self::Emitters,
            Item::Event(None, _) => Self::Events,
            Item::Style(None, _) => Self::Styles,
            Item::ForceField(None, _) => Self::Fields,
            Item::Routine(None, _) => Self::Routines,
            _ => Self::Patterns,
        })
    }
}

/// What is hidden from the outline of one tab.
#[derive(Debug, Default)]
pub struct OutlineState {
    pub filter: String,
    pub folded_groups: HashSet<Group>,
    /// The emitters whose children are hidden, and the layer groups whose layers are.
    pub folded_items: HashSet<Item>,
}

impl OutlineState {
    /// While there is a filter, nothing that it finds is folded away.
    pub fn is_unfolded(&self, group: Group) -> bool {
        !self.filter.is_empty() || !self.folded_groups.contains(&group)
    }

    pub fn shows_children_of(&self, item: Item) -> bool {
        !self.filter.is_empty() || !self.folded_items.contains(&item)
    }
}

#[derive(Clone, Copy)]
pub enum Row<'a> {
    /// A heading, and how many rows it has.
    Group(Group, usize),
    /// The collision grid, which is painted on like a layer but is no item.
    Collision,
    /// The map itself, or a part of it that is in no pattern.
    MapPart(Item),
    /// A pattern itself, or a part of it that is no emitter.
    PatternPart(Item),
    /// An emitter, with its place in the tree so that drawing it need not walk the tree again.
    Emitter(Item, EmitterNode<'a>),
}

impl Row<'_> {
    pub fn item(&self) -> Option<Item> {
        match *self {
            Self::Group(..) | Self::Collision => None,
            Self::MapPart(item) | Self::PatternPart(item) | Self::Emitter(item, _) => Some(item),
        }
    }
}

/// Gathers the rows of a document that the folds and the filter leave.
pub struct RowList<'a, 's> {
    pub rows: Vec<Row<'a>>,
    document: &'a Document,
    state: &'s OutlineState,
    preview: &'s Preview,
}

impl<'a, 's> RowList<'a, 's> {
    /// Lists all the rows, from the top. A pattern file has no pages.
    pub fn of(
        document: &'a Document,
        selected: Item,
        page: Page,
        state: &'s OutlineState,
        preview: &'s Preview,
    ) -> Self {
        let mut list = Self { rows: Vec::new(), document, state, preview };
        match (document, page) {
            (Document::Pattern(pattern), _) => list.add_pattern_file(pattern),
            (Document::Project(_), _) => {}
            (Document::Map(map), Page::Layers) => list.add_layers_page(map, selected),
            (Document::Map(map), Page::Entities) => list.add_entities_page(map, selected),
        }
        list
    }

    fn add(&mut self, row: Row<'a>) {
        let title = || match row {
            Row::Emitter(_, node) => titles::of_emitter(&node),
            Row::MapPart(item) | Row::PatternPart(item) => {
                titles::of_item(item, self.document, self.preview)
            }
            Row::Group(group, _) => group.title().to_owned(),
            Row::Collision => "Collision".to_owned(),
        };
        if self.state.filter.is_empty() || has_words(&title(), &self.state.filter) {
            self.rows.push(row);
        }
    }

    /// Adds a heading and its rows, unless there are none.
    fn add_group(&mut self, group: Group, members: impl IntoIterator<Item = Row<'a>>) {
        let heading = self.rows.len();
        self.rows.push(Row::Group(group, 0));
        for row in members {
            self.add(row);
        }
        let listed = &self.rows[heading + 1..];
        let is_empty = listed.is_empty();
        let items = listed.iter().filter_map(Row::item);
        let count = match group {
            Group::Patterns => items.filter(|item| matches!(item, Item::Pattern(_))).count(),
            Group::Layers => items.filter(|item| matches!(item, Item::Layer(_))).count(),
            _ => listed.len(),
        };
        self.rows[heading] = Row::Group(group, count);
        if is_empty {
            self.rows.pop();
        } else if !self.state.is_unfolded(group) {
            self.rows.truncate(heading + 1);
        }
    }

    fn add_pattern_file(&mut self, pattern: &'a Pattern) {
        self.add(Row::PatternPart(Item::Pattern(None)));
        self.add_group(Group::Emitters, self.emitter_rows(pattern, None));
        for (group, rows) in other_rows(pattern, None) {
            self.add_group(group, rows);
        }
    }

    fn add_layers_page(&mut self, map: &'a Map, selected: Item) {
        self.add(Row::MapPart(Item::Map));
        self.add(Row::Collision);
        self.add_group(
            Group::Layers,
            self.layer_items(map, selected).into_iter().map(Row::MapPart),
        );
        self.add_group(Group::Terrains, map_rows(map.terrains.len(), Item::Terrain));
        self.add_group(Group::Stamps, map_rows(map.stamps.len(), Item::Stamp));
        self.add_group(Group::Tilesets, map_rows(map.tilesets.len(), Item::Tileset));
    }

    /// Lists the layers from the front, each under its group. A layer lists its rules while the
    /// selection is within it.
    fn layer_items(&self, map: &Map, selected: Item) -> Vec<Item> {
        let mut items = Vec::new();
        let mut is_listed = vec![false; map.groups.len()];
        for (index, layer) in map.layers.iter().enumerate().rev() {
            if let Some(group) = map.group_index(layer) {
                if !std::mem::replace(&mut is_listed[group], true) {
                    items.push(Item::Group(group));
                }
                if !self.state.shows_children_of(Item::Group(group)) {
                    continue;
                }
            }
            items.push(Item::Layer(index));
            if matches!(selected, Item::Layer(own) | Item::Rule(own, _) if own == index) {
                items.extend((0..layer.rules().len()).map(|rule| Item::Rule(index, rule)));
            }
        }
        items.extend((0..map.groups.len()).filter(|&group| !is_listed[group]).map(Item::Group));
        items
    }

    /// An embedded pattern lists its parts while the selection is within it.
    fn add_entities_page(&mut self, map: &'a Map, selected: Item) {
        // Growing the list after the entities would copy them all.
        self.rows.reserve(
            map.entity_types.len()
                + map.enemy_types.len()
                + map.entities.len()
                + map.patterns.len(),
        );
        self.add(Row::MapPart(Item::Map));
        self.add(Row::MapPart(Item::Player));
        self.add_group(Group::EntityTypes, map_rows(map.entity_types.len(), Item::EntityType));
        self.add_group(Group::EnemyTypes, map_rows(map.enemy_types.len(), Item::EnemyType));
        self.add_group(Group::Flags, map_rows(map.flags.len(), Item::Flag));
        for group in Group::OF_ENTITIES {
            let mut members: Vec<usize> = (0..map.entities.len()).collect();
            members.retain(|&index| Group::of_entity(&map.entities[index]) == group);
            // Waves are listed in the order in which they come, after the enemies that wait on the map.
            members.sort_by_key(|&index| match map.entities[index].enemy()?.entry {
                Entry::Frame(clock) => Some(clock),
                Entry::InView => None,
            });
            self.add_group(group, members.into_iter().map(Item::Entity).map(Row::MapPart));
        }
        let mut pattern_rows = Vec::new();
        for (index, embedded) in map.patterns.iter().enumerate() {
            let slot = Some(index);
            pattern_rows.push(Row::PatternPart(Item::Pattern(slot)));
            if selected.pattern_slot() == Some(slot) {
                pattern_rows.extend(self.emitter_rows(&embedded.pattern, slot));
                for (_, rows) in other_rows(&embedded.pattern, slot) {
                    pattern_rows.extend(rows);
                }
            }
        }
        self.add_group(Group::Patterns, pattern_rows);
    }

    fn emitter_rows(&self, pattern: &'a Pattern, slot: PatternSlot) -> Vec<Row<'a>> {
        let mut rows = Vec::new();
        let mut next_shown = 0;
        for (number, node) in pattern.tree().into_iter().enumerate() {
            if number < next_shown {
                continue;
            }
            let item = Item::Emitter(slot, number);
            rows.push(Row::Emitter(item, node));
            if !self.state.shows_children_of(item) {
                next_shown = number + node.emitter.family_size();
            }
        }
        rows
    }
}

/// Lists the rows of one of a map's lists.
fn map_rows<'a>(count: usize, item: fn(usize) -> Item) -> impl Iterator<Item = Row<'a>> {
    (0..count).map(item).map(Row::MapPart)
}

/// Lists the rows of a pattern's parts that are no emitters, by group.
fn other_rows(pattern: &Pattern, slot: PatternSlot) -> [(Group, Vec<Row<'_>>); 4] {
    let rows = |count: usize, item: fn(PatternSlot, usize) -> Item| {
        (0..count).map(|index| Row::PatternPart(item(slot, index))).collect()
    };
    [
        (Group::Events, rows(pattern.events.len(), Item::Event)),
        (Group::Styles, rows(pattern.styles.len(), Item::Style)),
        (Group::Fields, rows(pattern.fields.len(), Item::ForceField)),
        (Group::Routines, rows(pattern.routines.len(), Item::Routine)),
    ]
}
