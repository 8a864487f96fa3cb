//! Edits of a layer's rules.

use super::stamp::Stamp;
use crate::map::{Condition, Layer, Map, Rule, Tile, TileBlock, Variants};
use crate::math::IVec2;
use crate::schema::unused_name;

/// The rule with this index on the layer with that.
pub fn rule_mut(map: &mut Map, layer: usize, index: usize) -> Option<&mut Rule> {
    map.layers.get_mut(layer)?.terrain.as_mut()?.rules.get_mut(index)
}

/// Adds a rule above a layer's others. It starts out as the commonest kind: something that stands
/// on the ground.
pub fn add_rule(layer: &mut Layer) {
    pin_keys(layer);
    let name = unused_name("rule", layer.rules().iter().map(|own| own.name.as_str()));
    let conditions = vec![
        Condition { at: [0.0, 0.0], is: false, terrain: None },
        Condition { at: [0.0, 1.0], is: true, terrain: None },
    ];
    layer
        .terrain
        .get_or_insert_default()
        .rules
        .insert(0, Rule { name, conditions, ..Rule::default() });
}

/// Replaces what a rule asks of the cell that is `step` away. `asked` is whether that must be a
/// terrain or must not, and which.
pub fn set_condition(rule: &mut Rule, step: IVec2, asked: Option<(bool, Option<String>)>) {
    rule.conditions.retain(|condition| condition.step() != step);
    if let Some((is, terrain)) = asked {
        rule.conditions.push(Condition { at: step.as_vec2().into(), is, terrain });
    }
    // The cell itself is asked about first, as that rules most cells out.
    rule.conditions.sort_by_key(|condition| {
        let step = condition.step();
        (step != IVec2::ZERO, step.y, step.x)
    });
}

/// Gives a rule tiles that were picked on a sheet. Several are a stamp, unless `adds` makes them
/// variants beside those that it has.
pub fn set_tiles(rule: &mut Rule, tiles: &Stamp, adds: bool) -> Result<(), String> {
    rule.stamp = TileBlock::default();
    if !adds {
        rule.tiles = Variants::default();
    }
    if tiles.size != IVec2::ONE && !adds {
        rule.stamp = tiles.to_tiles()?;
        return Ok(());
    }
    for contents in tiles.cells.iter().filter(|contents| contents.tile != Tile::NONE) {
        rule.tiles.add(contents.tile);
    }
    Ok(())
}

/// Gives each of a layer's rules the key that its place stands for, before the places change.
pub fn pin_keys(layer: &mut Layer) {
    for (index, rule) in layer.terrain.iter_mut().flat_map(|terrain| &mut terrain.rules).enumerate()
    {
        rule.key = Some(rule.key_at(index));
    }
}

/// Gives the rules that an edit has added to a layer keys that no other has.
pub(super) fn settle_keys(map: &mut Map, previous: &Map) {
    if map.layers.len() != previous.layers.len() {
        return;
    }
    for (layer, old) in map.layers.iter_mut().zip(&previous.layers) {
        let has_grown = layer.name == old.name && layer.rules().len() > old.rules().len();
        let Some(terrain) = layer.terrain.as_mut().filter(|_| has_grown) else { continue };
        let mut highest = terrain.rules.iter().filter_map(|rule| rule.key).max().unwrap_or(0);
        for rule in terrain.rules.iter_mut().filter(|rule| rule.key.is_none()) {
            highest += 1;
            rule.key = Some(highest);
        }
    }
}
