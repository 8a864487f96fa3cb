//! What a BulletML file must get right before it is converted.

use std::collections::HashMap;

use roxmltree::{Node, NodeId};

use super::formula::Formula;
use super::{Fault, elements, name_of, text_of};
use crate::schema::nearest_name;
use crate::value::MAX_NESTING;

const STEPS: &[&str] = &[
    "repeat",
    "fire",
    "fireRef",
    "changeSpeed",
    "changeDirection",
    "accel",
    "wait",
    "vanish",
    "action",
    "actionRef",
    "if",
];

/// Refuses any element that would otherwise be dropped without a word.
pub fn check_elements<'a>(root: Node<'a, 'a>) -> Result<(), Fault<'a>> {
    for node in root.descendants().filter(Node::is_element).skip(1) {
        let name = name_of(node);
        let parent = node.parent_element().map_or("", name_of);
        let allowed: &[&str] = match parent {
            "bulletml" => &["action", "bullet", "fire"],
            "action" | "then" | "else" => STEPS,
            "repeat" if name != "times" => STEPS,
            "repeat" => &["times"],
            "bullet" => &["direction", "speed", "action", "actionRef", "appearance"],
            "fire" => &["direction", "speed", "bullet", "bulletRef", "appearance"],
            "changeDirection" => &["direction", "term"],
            "changeSpeed" => &["speed", "term"],
            "accel" => &["horizontal", "vertical", "term"],
            "actionRef" | "bulletRef" | "fireRef" => &["param"],
            "if" => &["cond", "then", "else"],
            _ => &[],
        };
        if !allowed.contains(&name) {
            let advice = nearest_name(name, allowed.iter().copied())
                .map(|nearest| format!(": did you mean <{nearest}>?"));
            return Err((
                node,
                format!(
                    "<{name}> is not supported within <{parent}>{}",
                    advice.unwrap_or_default()
                ),
            ));
        }
        if node.ancestors().count() > MAX_NESTING {
            return Err((node, format!("elements may nest at most {MAX_NESTING} deep")));
        }
    }
    Ok(())
}

/// The labelled actions, bullets and fires, by their kind and label.
#[derive(Debug)]
pub struct Labels<'a>(HashMap<(&'a str, &'a str), Node<'a, 'a>>);

impl<'a> Labels<'a> {
    /// Of two with one label, the later counts.
    pub fn of(root: Node<'a, 'a>) -> Self {
        let named = root
            .descendants()
            .filter(|&node| ["action", "bullet", "fire"].contains(&name_of(node)));
        Self(
            named
                .filter_map(|node| Some(((name_of(node), node.attribute("label")?), node)))
                .collect(),
        )
    }

    /// What a reference leads to. Any other element is itself.
    pub fn follow(&self, node: Node<'a, 'a>) -> Result<Node<'a, 'a>, Fault<'a>> {
        let Some(kind) = name_of(node).strip_suffix("Ref") else {
            return Ok(node);
        };
        let label = node.attribute("label").unwrap_or_default();
        self.0.get(&(kind, label)).copied().ok_or_else(|| {
            let mut known: Vec<&str> =
                self.0.keys().filter(|key| key.0 == kind).map(|key| key.1).collect();
            known.sort_unstable();
            let advice = nearest_name(label, known.into_iter())
                .map(|nearest| format!(": did you mean {nearest:?}?"));
            (node, format!("no <{kind}> has the label {label:?}{}", advice.unwrap_or_default()))
        })
    }
}

/// Looks for cycles that would run for ever within one frame.
#[derive(Debug)]
pub struct Cycles<'a, 'b> {
    labels: &'b Labels<'a>,
    /// Whether each may wait, or `None` while that is being found out.
    seen: HashMap<NodeId, Option<bool>>,
    depth: usize,
}

impl<'a, 'b> Cycles<'a, 'b> {
    pub fn new(labels: &'b Labels<'a>) -> Self {
        Self { labels, seen: HashMap::new(), depth: 0 }
    }

    /// Follows what runs in the frame in which `node` starts. Returns whether it may wait, or may not run at all.
    pub fn may_wait(&mut self, node: Node<'a, 'a>) -> Result<bool, Fault<'a>> {
        let target = self.labels.follow(node)?;
        match self.seen.insert(target.id(), None) {
            Some(None) => {
                return Err((
                    node,
                    format!(
                        "{:?} leads back to itself without ever waiting",
                        target.attribute("label").unwrap_or_default()
                    ),
                ));
            }
            Some(Some(known)) => return Ok(self.remember(target, known)),
            None if self.depth > 8 * MAX_NESTING => {
                return Err((node, "these references nest too deep".to_owned()));
            }
            None => self.depth += 1,
        }
        let mut inside = elements(target).filter(|&child| {
            STEPS.contains(&name_of(child)) || name_of(child).starts_with("bullet")
        });
        let may_wait = match name_of(target) {
            "wait" => !matches!(Formula::parse(&text_of(target)), Ok(Formula::Number(..1.0))),
            "if" => true,
            // A new bullet's first action runs at once, but its waits are its own.
            "bullet" => inside
                .min_by_key(|&action| name_of(action) != "action")
                .map(|first| self.may_wait(first))
                .transpose()
                .map(|_| false)?,
            _ => inside
                .find_map(|child| {
                    Some(self.may_wait(child)).filter(|outcome| !matches!(outcome, Ok(false)))
                })
                .transpose()?
                .is_some(),
        };
        self.depth -= 1;
        Ok(self.remember(target, may_wait))
    }

    fn remember(&mut self, node: Node<'_, '_>, may_wait: bool) -> bool {
        self.seen.insert(node.id(), Some(may_wait));
        may_wait
    }
}
