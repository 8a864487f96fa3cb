//! BulletML as an ordinary pattern, which plays as libbulletml 0.0.6 does.
//!
//! Each `<fire>` becomes an emitter that a step fires, and each label that is referred to a routine.

mod check;
mod fire;
mod formula;
mod steps;

use std::collections::{HashMap, VecDeque};

use check::{Cycles, Labels, check_elements};
use formula::Formula;
use roxmltree::{Node, NodeId};

use super::import::Notes;
use super::text::Text;
use crate::file::Error;
use crate::pattern::{Call, Pattern, Routine, Stage, Step};
use crate::schema::unused_name;

const MAX_UNUSED_NAMED: usize = 50;

/// Where a mistake is, and its cause.
type Fault<'a> = (Node<'a, 'a>, String);

fn name_of<'a>(node: Node<'a, '_>) -> &'a str {
    node.tag_name().name()
}

fn elements<'a>(node: Node<'a, 'a>) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(Node::is_element)
}

fn child<'a>(node: Node<'a, 'a>, name: &str) -> Option<Node<'a, 'a>> {
    elements(node).find(|&child| name_of(child) == name)
}

fn required<'a>(node: Node<'a, 'a>, name: &str) -> Result<Node<'a, 'a>, Fault<'a>> {
    child(node, name).ok_or_else(|| (node, format!("<{}> needs a <{name}>", name_of(node))))
}

fn text_of(node: Node<'_, '_>) -> String {
    node.children().filter_map(|child| child.text()).collect()
}

fn formula_of<'a>(node: Node<'a, 'a>) -> Result<Formula, Fault<'a>> {
    Formula::parse(&text_of(node)).map_err(|cause| (node, cause))
}

/// The `type` of a direction, a speed or a part of an acceleration.
fn type_of<'a>(node: Node<'a, 'a>) -> Result<&'a str, Fault<'a>> {
    match node.attribute("type").map(str::trim).unwrap_or_default() {
        known @ ("" | "aim" | "absolute" | "relative" | "sequence") => Ok(known),
        other => Err((
            node,
            format!("the type {other:?} is not one of aim, absolute, relative and sequence"),
        )),
    }
}

struct Converter<'a, 'b> {
    labels: &'b Labels<'a>,
    is_horizontal: bool,
    pattern: Pattern,
    /// The index of the routine that each element has become.
    routines: HashMap<NodeId, usize>,
    /// Those whose steps have yet to be written.
    unwritten: VecDeque<Node<'a, 'a>>,
    /// The name of the emitter that each fire has become.
    emitters: HashMap<NodeId, String>,
    /// The bullets that have been given a look, in order.
    looks: Vec<NodeId>,
    notes: Notes,
}

pub fn convert<'a>(
    text: &Text,
    root: Node<'a, 'a>,
    name: String,
) -> Result<(Pattern, Notes), Error> {
    convert_root(root, name).map_err(|(node, cause)| text.error_at(node.range().start, cause))
}

fn convert_root<'a>(root: Node<'a, 'a>, name: String) -> Result<(Pattern, Notes), Fault<'a>> {
    check_elements(root)?;
    let is_top = |node: &Node<'_, '_>| {
        name_of(*node) == "action"
            && node.attribute("label").is_some_and(|label| label.starts_with("top"))
    };
    let (labels, tops): (_, Vec<Node<'a, 'a>>) =
        (Labels::of(root), elements(root).filter(is_top).collect());

    let is_horizontal = root.attribute("type") == Some("horizontal");
    let stage = if is_horizontal {
        Stage {
            size: [800.0, 640.0],
            enemy: [660.0, 320.0],
            player: [100.0, 320.0],
            ..Stage::default()
        }
    } else {
        Stage { enemy: [240.0, 160.0], ..Stage::default() }
    };
    let mut converter = Converter {
        labels: &labels,
        is_horizontal,
        pattern: Pattern { name, stage, ..Pattern::default() },
        routines: HashMap::new(),
        unwritten: VecDeque::new(),
        emitters: HashMap::new(),
        looks: Vec::new(),
        notes: Notes::default(),
    };
    if tops.is_empty() {
        converter
            .notes
            .warn("no <action> has a label that starts with \"top\", so nothing is fired");
    }
    // Without one, every action is kept, for the designer to call.
    for action in elements(root).filter(|&node| tops.is_empty() && name_of(node) == "action") {
        converter.routine_of(action)?;
    }
    for &top in &tops {
        let routine = converter.routine_of(top)?;
        converter.pattern.steps.push(Step::Call(Call {
            routine,
            arguments: Vec::new(),
            alongside: tops.len() > 1,
        }));
    }
    let mut cycles = Cycles::new(&labels);
    while let Some(node) = converter.unwritten.pop_front() {
        cycles.may_wait(node)?;
        let steps = match name_of(node) {
            "bullet" => converter.bullet_steps(node)?,
            _ => converter.steps([node])?,
        };
        converter.pattern.routines[converter.routines[&node.id()]].steps = steps;
    }
    let is_used = |node: &Node<'_, '_>| {
        converter.routines.contains_key(&node.id())
            || converter.emitters.contains_key(&node.id())
            || converter.looks.contains(&node.id())
    };
    let mut unused_nodes = elements(root).filter(|node| !is_used(node));
    let mut unused: Vec<String> = unused_nodes
        .by_ref()
        .take(MAX_UNUSED_NAMED)
        .map(|node| {
            format!("<{}> {:?}", name_of(node), node.attribute("label").unwrap_or_default())
        })
        .collect();
    if let more @ 1.. = unused_nodes.count() {
        unused.push(format!("and {more} more"));
    }
    if !unused.is_empty() {
        converter.notes.left_out(format!("{}, which nothing uses", unused.join(", ")));
    }
    converter.notes.add(super::Note::Guessed(
        "the bullets' looks and the stage, which BulletML does not describe".to_owned(),
    ));
    Ok((converter.pattern, converter.notes))
}

impl<'a> Converter<'a, '_> {
    /// Returns its name. Its steps are written later, so that it can refer to itself.
    fn routine_of(&mut self, node: Node<'a, 'a>) -> Result<String, Fault<'a>> {
        let routines = &mut self.pattern.routines;
        if let Some(&index) = self.routines.get(&node.id()) {
            return Ok(routines[index].name.clone());
        }
        if routines.len() == Pattern::MAX_ROUTINES as usize {
            return Err((node, format!("a pattern may have at most {} routines", routines.len())));
        }
        let label =
            node.attribute("label").filter(|label| !label.is_empty()).unwrap_or(name_of(node));
        let name = unused_name(label, routines.iter().map(|routine| routine.name.as_str()));
        self.routines.insert(node.id(), routines.len());
        routines.push(Routine { name: name.clone(), ..Routine::default() });
        self.unwritten.push_back(node);
        Ok(name)
    }
}
