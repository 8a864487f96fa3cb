//! Ties the names in expressions to a pattern's parameters and arguments, or to a map's flags.

use std::borrow::Cow;
use std::sync::Arc;

use crate::map::Map;
use crate::pattern::{Pattern, Routine};
use crate::schema::{Mention, NodeMut, Reference, Reflect, references};
use crate::value::{Binding, MAX_ARGUMENTS, Value};

/// The names by which any expression of a pattern can read its arguments: `arg1` and so on.
pub fn numbered_arguments() -> impl Iterator<Item = String> {
    (1..=MAX_ARGUMENTS).map(|number| format!("arg{number}"))
}

/// What expressions may name besides the built-in variables. Of two with one name, the first counts.
///
/// `first_parameter` is the index that the pattern's first parameter has in its level. Without it,
/// parameters stand for their written values.
pub fn bindings(
    pattern: &Pattern,
    routine: Option<&Routine>,
    first_parameter: Option<usize>,
) -> Vec<(String, Binding)> {
    let mut known = Vec::new();
    if let Some(routine) = routine {
        for (index, name) in routine.arguments.iter().enumerate() {
            known.push((name.clone(), Binding::Argument(index)));
        }
    }
    for (index, parameter) in pattern.parameters.iter().enumerate() {
        let binding = match first_parameter {
            Some(first) => Binding::Parameter(first + index),
            None => Binding::Number(parameter.value),
        };
        known.push((parameter.name.clone(), binding));
    }
    for (index, name) in numbered_arguments().enumerate() {
        known.push((name, Binding::Argument(index)));
    }
    known
}

/// Binds every expression of a pattern, and gives it the range of its field. A pattern that has
/// none is not copied.
pub fn bind_expressions(pattern: &Pattern, first_parameter: Option<usize>) -> Cow<'_, Pattern> {
    let everywhere = bindings(pattern, None, first_parameter);
    let in_routines: Vec<_> = pattern
        .routines
        .iter()
        .map(|routine| bindings(pattern, Some(routine), first_parameter))
        .collect();
    let places: Vec<_> = references(pattern)
        .into_iter()
        .filter(|reference| matches!(reference.mention, Mention::Expression(_)))
        .map(|reference| (reference.path, reference.field, reference.owner.routine))
        .collect();
    let mut bound = Cow::Borrowed(pattern);
    for (path, field, routine) in places {
        let known = routine.map_or(&everywhere, |index| &in_routines[index]);
        if let Some(NodeMut::Value(Value::Expression(formula))) =
            bound.to_mut().node_mut().leaf_at(&path)
        {
            // An unknown name is reported by the check of names, and counts as 0.
            Arc::make_mut(formula).bind_known(field.limits(), known).ok();
        }
    }
    bound
}

/// What a map's own expressions may name: its flags, which its level keeps as parameters from
/// `first_parameter` on.
pub fn flag_bindings(map: &Map, first_parameter: usize) -> Vec<(String, Binding)> {
    let flags = (first_parameter..).zip(&map.flags);
    flags.map(|(index, flag)| (flag.name.clone(), Binding::Parameter(index))).collect()
}

/// Binds those of a map's own expressions that name a flag. `found` are its references.
pub fn bind_flags(map: &mut Cow<'_, Map>, found: &[Reference<'_>], first_parameter: usize) {
    let known = flag_bindings(map, first_parameter);
    for reference in found.iter().filter(|reference| reference.owner.pattern.is_none()) {
        if let Mention::Expression(formula) = reference.mention
            && formula.names().any(|name| map.flag_index(name).is_some())
            && let Some(NodeMut::Value(Value::Expression(formula))) =
                map.to_mut().node_mut().leaf_at(&reference.path)
        {
            Arc::make_mut(formula).bind_known(reference.field.limits(), &known).ok();
        }
    }
}
