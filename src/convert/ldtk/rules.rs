//! The rules of an LDtk layer, as ours.
//!
//! A rule has a square pattern, in which each number asks something of a cell of an IntGrid. It gives one
//! of several rectangles of tiles. As here, the first rule lies on top.

use serde_json::Value as Json;

use super::baked::{Baked, Source, Test};
use super::int_grid::IntGrid;
use super::project::grid_px_of;
use super::tilesets::Sheet;
use crate::convert::common::json::{LooseJson, as_whole};
use crate::convert::common::notes::Notes;
use crate::map::{Condition, Outcome, Outside, Rule, Stagger, Tile, TileBlock, Variant, Variants};
use crate::math::{IVec2, Vec2, ivec2};

/// In a pattern, this asks for any value.
const ANYTHING: i64 = 1_000_001;
/// A multiple of this asks for a group: the one whose uid is one less than the factor.
const GROUP_STEP: i64 = 1000;
/// With more cells times rules than this, a layer keeps its tiles rather than its rules.
const MAX_TRIES: usize = 100_000_000;

/// Converts the rules of one level's layer.
pub struct RuleReader<'a> {
    pub level: &'a Json,
    pub layer: &'a Json,
    pub definition: &'a Json,
    pub grid: &'a IntGrid<'a>,
    pub sheet: &'a Sheet,
}

impl RuleReader<'_> {
    /// Returns the rules, unless the layer has none or they cannot stand for its tiles.
    pub fn read(&self, notes: &mut Notes) -> Option<Vec<Rule>> {
        let groups = self.definition.items("autoRuleGroups");
        let count: usize = groups.iter().map(|group| group.items("rules").len()).sum();
        if count == 0 {
            return None;
        }
        let name = self.layer.text("__identifier");
        let rules = self.read_groups(groups, count, notes);
        if rules.is_none() {
            notes.left_out(format!("the rules of the layer {name:?}, which pass a limit or do not match its tiles; those are kept as painted"));
        } else if self.definition["autoTilesKilledByOtherLayerUid"].is_number() {
            notes.approximated(format!("in the layer {name:?}, newly painted tiles of another layer do not hide those of rules"));
        }
        rules
    }

    fn read_groups(&self, groups: &[Json], count: usize, notes: &mut Notes) -> Option<Vec<Rule>> {
        let cells = self.grid.cells.size().element_product() as usize;
        if !self.grid.is_whole()
            || count > Rule::MAX_PER_LAYER as usize
            || cells * count > MAX_TRIES
        {
            return None;
        }
        let mut baked = Baked::of(self.layer, self.sheet, self.grid)?;
        let mut rules = Vec::new();
        for group in groups {
            let is_applied = self.is_applied(group);
            for (number, rule) in (1..).zip(group.items("rules")) {
                let name = format!("{} {number}", group.text("name"));
                let enabled = is_applied && rule.flag("active").unwrap_or(true);
                for mut source in self.convert(rule, &Rule { name, enabled, ..Rule::default() })? {
                    baked.keep_outcomes(&mut source);
                    rules.push(source.rule);
                }
            }
        }
        if rules.iter().any(|rule| !rule.kept.is_empty()) {
            notes.approximated("where a rule goes by chance its tiles are kept, and new ground gets chance of our own");
        }
        (baked.is_explained() && rules.len() <= Rule::MAX_PER_LAYER as usize).then_some(rules)
    }

    /// Whether a group of rules is in use in this level, by its biome or by choice.
    fn is_applied(&self, group: &Json) -> bool {
        let is_active = group.flag("active").unwrap_or(true);
        let required = group.items("requiredBiomeValues");
        let uid = &self.definition["biomeFieldUid"];
        let field = self
            .level
            .items("fieldInstances")
            .iter()
            .find(|field| uid.is_number() && field["defUid"] == *uid);
        if let Some(field) = field.filter(|_| is_active && !required.is_empty()) {
            let has =
                |biome: &Json| field["__value"] == *biome || field.items("__value").contains(biome);
            return if group.number("biomeRequirementMode") == Some(1.0) {
                required.iter().all(has)
            } else {
                required.iter().any(has)
            };
        }
        (is_active && group.flag("isOptional") != Some(true))
            || self.layer.items("optionalRules").contains(&group["uid"])
    }

    /// Makes our rule for one of LDtk's, or one for each if that has several stamps.
    fn convert(&self, json: &Json, named: &Rule) -> Option<Vec<Source>> {
        let choices = self.choices_of(json);
        if choices.is_empty() {
            return Some(Vec::new());
        }
        let tests = self.tests_of(json)?;
        let outside_value = as_whole(&json["outOfBoundsValue"]).map(|value| value as u16);
        let mut rule = with_settings(json, named);
        rule.conditions = tests.iter().flat_map(|test| self.conditions_of(test)).collect();
        rule.outside = match outside_value {
            Some(number) => self
                .grid
                .value(number)
                .map_or(Outside::Open, |value| Outside::Terrain(value.name.clone())),
            None => Outside::Fails,
        };
        // LDtk also drops whatever lies under a tile that hides all of its cell.
        let is_moved = rule.jitter != [0.0; 2] || shift_px_of(json) != Vec2::ZERO;
        let hides_cell = |tiles: &Vec<Tile>| tiles.iter().any(|&tile| self.sheet.is_opaque(tile));
        rule.replaces |= !is_moved
            && rule.opacity == 1.0
            && !rule.flips_x
            && !rule.flips_y
            && choices.iter().all(hides_cell);

        let uid = as_whole(&json["uid"]).unwrap_or(0);
        let source = |rule: Rule, own: std::ops::Range<usize>| Source {
            rule,
            uid,
            tests: tests.clone(),
            outside_value,
            choices: choices.clone(),
            own,
        };
        if json.text("tileMode") != "Stamp" {
            rule.tiles = Variants(
                choices.iter().map(|tiles| Variant { tile: tiles[0], weight: 1 }).collect(),
            );
            let rule = self.moved(rule, shift_px_of(json))?;
            return (choices.len() <= Outcome::MAX_VARIANTS)
                .then(|| vec![source(rule, 0..choices.len())]);
        }
        let mut sources = Vec::new();
        for (index, tiles) in choices.iter().enumerate() {
            let mut one = Rule { stamp: stamp_of(tiles)?, ..rule.clone() };
            // Each stamp gets an equal share of the cells that the earlier ones have left.
            let share = rule.chance / choices.len() as f32;
            one.chance =
                if rule.replaces { (share / (1.0 - share * index as f32)).min(1.0) } else { share };
            let pivot_cells = json.pair("pivotX", "pivotY") * (one.stamp.size() - 1).as_vec2();
            let corner_cells = self.definition.pair("tilePivotX", "tilePivotY") - pivot_cells;
            let distance_px = (corner_cells * grid_px_of(self.layer)).trunc() + shift_px_of(json);
            sources.push(source(self.moved(one, distance_px)?, index..index + 1));
        }
        Some(sources)
    }

    /// The tiles of each rectangle that a rule may give. Old projects have one list of ids.
    fn choices_of(&self, json: &Json) -> Vec<Vec<Tile>> {
        let tiles_of =
            |ids: &[Json]| ids.iter().filter_map(|id| self.sheet.tile(id)).collect::<Vec<_>>();
        let old = tiles_of(json.items("tileIds"));
        let mut choices: Vec<Vec<Tile>> = if json["tileRectsIds"].is_array() {
            json.items("tileRectsIds")
                .iter()
                .filter_map(Json::as_array)
                .map(|ids| tiles_of(ids))
                .collect()
        } else if json.text("tileMode") == "Stamp" {
            vec![old]
        } else {
            old.into_iter().map(|tile| vec![tile]).collect()
        };
        choices.retain(|tiles| !tiles.is_empty());
        choices
    }

    fn tests_of(&self, json: &Json) -> Option<Vec<Test>> {
        let side = as_whole(&json["size"])
            .filter(|side| (1..=i64::from(2 * Rule::MAX_REACH + 1)).contains(side))?
            as i32;
        let mut tests = Vec::new();
        for (index, entry) in (0..side * side).zip(json.items("pattern")) {
            let asked = as_whole(entry)?;
            let values = match asked.checked_abs()? {
                0 => continue,
                ANYTHING => None,
                code @ GROUP_STEP.. => {
                    let members = self
                        .grid
                        .values
                        .iter()
                        .filter(|value| value.group == code / GROUP_STEP - 1);
                    Some(members.map(|value| value.number).collect())
                }
                number => Some(vec![number as u16]),
            };
            tests.push(Test {
                step: ivec2(index % side, index / side) - side / 2,
                is: asked > 0,
                values,
            });
        }
        Some(tests)
    }

    /// A condition names one terrain. So a cell is one of several if it is some terrain, and none of the rest.
    fn conditions_of(&self, test: &Test) -> Vec<Condition> {
        let condition = |is: bool, terrain: Option<&String>| Condition {
            at: test.step.as_vec2().into(),
            is,
            terrain: terrain.cloned(),
        };
        let Some(numbers) = &test.values else { return vec![condition(test.is, None)] };
        let (named, others): (Vec<_>, Vec<_>) =
            self.grid.values.iter().partition(|value| numbers.contains(&value.number));
        if !test.is || named.len() == 1 {
            return named.iter().map(|value| condition(test.is, Some(&value.name))).collect();
        }
        [condition(true, None)]
            .into_iter()
            .chain(others.iter().map(|value| condition(false, Some(&value.name))))
            .collect()
    }

    /// A rule whose tiles are moved, by whole cells and by the pixels that remain, unless that is too far.
    fn moved(&self, rule: Rule, distance_px: Vec2) -> Option<Rule> {
        let grid_px = grid_px_of(self.layer);
        // Adding zero turns -0 into 0.
        let cells = (distance_px / grid_px).trunc() + Vec2::ZERO;
        let shift_px = (distance_px - cells * grid_px).round() + Vec2::ZERO;
        let longest_px = shift_px.abs().max(rule.jitter.into()).max_element();
        let is_within_reach =
            cells.abs().max_element() <= Rule::MAX_REACH as f32 && longest_px <= Rule::MAX_SHIFT_PX;
        is_within_reach.then(|| Rule { offset: cells.into(), shift: shift_px.into(), ..rule })
    }
}

/// How far a rule moves its tiles at the least.
fn shift_px_of(json: &Json) -> Vec2 {
    json.pair("tileXOffset", "tileYOffset") + json.pair("tileRandomXMin", "tileRandomYMin")
}

/// Reads the settings that are the same whatever a rule asks and gives.
fn with_settings(json: &Json, named: &Rule) -> Rule {
    let share = |key: &str| (json.number(key).unwrap_or(1.0) as f32).clamp(0.0, 1.0);
    let period = json.pair("xModulo", "yModulo").round().clamp(Vec2::ONE, Vec2::splat(256.0));
    let (stagger, phased_axes) = match json.text("checker") {
        "Horizontal" => (Stagger::Rows, Vec2::Y),
        "Vertical" => (Stagger::Columns, Vec2::X),
        _ => (Stagger::None, Vec2::ONE),
    };
    let jitter = json.pair("tileRandomXMax", "tileRandomYMax")
        - json.pair("tileRandomXMin", "tileRandomYMin");
    let patch_cells = (1.0 / json.number("perlinScale").unwrap_or(0.2) as f32).clamp(1.0, 1000.0);
    Rule {
        replaces: json.flag("breakOnMatch").unwrap_or(false),
        flips_x: json.flag("flipX").unwrap_or(false),
        flips_y: json.flag("flipY").unwrap_or(false),
        chance: share("chance"),
        opacity: share("alpha"),
        period: period.into(),
        phase: ((json.pair("xOffset", "yOffset").round() * phased_axes).rem_euclid(period)
            + Vec2::ZERO)
            .into(),
        stagger,
        patches: (json.flag("perlinActive") == Some(true)).then_some(patch_cells),
        jitter: jitter.round().max(Vec2::ZERO).into(),
        ..named.clone()
    }
}

/// The block in which some tiles lie as they do on their sheet, unless that is too large.
fn stamp_of(tiles: &[Tile]) -> Option<TileBlock> {
    let first = tiles.iter().map(|tile| tile.place()).reduce(IVec2::min)?;
    let size = tiles.iter().map(|tile| tile.place()).reduce(IVec2::max)? - first + 1;
    let tile_at = |step: IVec2| {
        tiles.iter().copied().find(|tile| tile.place() == first + step).unwrap_or_default()
    };
    TileBlock::from_fn(size, tile_at).ok().filter(|_| size.max_element() <= Rule::MAX_STAMP_SIDE)
}
