//! What an emitter's sections say beside their titles, so that it shows while they are folded.

use crate::document::{Document, bind_expressions};
use crate::editor::model::Item;
use crate::editor::support::text::counted;
use crate::pattern::{Emitter, Pattern};
use crate::schema::Choice;
use crate::value::Value;

/// Each remark, with the title of its section.
pub fn of(item: Item, document: &Document, rank: f32) -> Vec<(&'static str, String)> {
    let pattern = item.pattern_slot().and_then(|slot| document.pattern(slot));
    let (Some(pattern), Some(emitter)) = (pattern, item.emitter(document)) else {
        return Vec::new();
    };
    let mut remarks = vec![
        ("Layout", volley_size(emitter, pattern, rank)),
        ("Motion", emitter.bullet.motion.variant().label.to_owned()),
    ];
    if !emitter.steps.is_empty() {
        remarks.push(("Steps", counted(emitter.steps.len() as u64, "steps")));
    }
    remarks
}

/// How many bullets the layouts make.
fn volley_size(emitter: &Emitter, pattern: &Pattern, rank: f32) -> String {
    // The counts may name parameters, so they are bound in a pattern of their own.
    let layouts_alone = Pattern {
        parameters: pattern.parameters.clone(),
        emitters: vec![Emitter { layouts: emitter.layouts.clone(), ..Emitter::default() }],
        ..Pattern::default()
    };
    let layouts_alone = bind_expressions(&layouts_alone, None);
    let mut bullets: u64 = 1;
    let mut varies = false;
    for layout in &layouts_alone.emitters[0].layouts {
        let count = layout.count();
        bullets = bullets.saturating_mul(count.typical(rank).round() as u64);
        varies |= !matches!(count, Value::Constant(_) | Value::Rank(_) | Value::Difficulty(_));
    }
    let about = if varies { "about " } else { "" };
    format!("{about}{} a volley", counted(bullets, "bullets"))
}
