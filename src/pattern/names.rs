//! Ties the names in a pattern to what they stand for.

use std::sync::Arc;

use super::{Pattern, Routine};
use crate::schema::{Field, Names, Node, PathStep, Reflect, ValidationError, nearest_name, walk};
use crate::value::{Binding, Limits, MAX_ARGUMENTS, VARIABLES, Value};

/// Each is compared with every name, to suggest one.
const MAX_MISTAKES: usize = 10;

impl Field {
    pub fn limits(&self) -> Limits {
        Limits { field: self.label, min: self.min, max: self.max }
    }
}

impl Pattern {
    /// What expressions may name besides the built-in variables. Without the index of its first
    /// parameter in a program, parameters stand for their written values.
    pub fn bindings(
        &self,
        routine: Option<&Routine>,
        first_parameter: Option<usize>,
    ) -> Vec<(String, Binding)> {
        let named = routine
            .iter()
            .flat_map(|routine| routine.arguments.iter().cloned())
            .zip((0..).map(Binding::Argument));
        let numbered =
            (0..MAX_ARGUMENTS).map(|index| (format!("arg{}", index + 1), Binding::Argument(index)));
        let parameters = self.parameters.iter().enumerate().map(|(index, parameter)| {
            (
                parameter.name.clone(),
                first_parameter.map_or(Binding::Number(parameter.value), |first| {
                    Binding::Parameter(first + index)
                }),
            )
        });
        named.chain(parameters).chain(numbered).collect()
    }

    /// What a text of this kind may be.
    pub fn names(&self, kind: Names) -> Vec<String> {
        let tree = self.tree();
        let mut names: Vec<String> = match kind {
            Names::Emitters => tree.iter().map(|branch| branch.emitter.name.clone()).collect(),
            Names::Routines => self.routines.iter().map(|routine| routine.name.clone()).collect(),
            Names::Tags => {
                tree.iter().flat_map(|branch| branch.emitter.bullet.tags.clone()).collect()
            }
            Names::EnemyTypes | Names::Tilesets => Vec::new(),
        };
        names.retain(|name| !name.is_empty());
        names.sort();
        names.dedup();
        names
    }

    /// Binds every expression, and returns the first few names that lead nowhere.
    pub fn bind(&mut self, first_parameter: Option<usize>) -> Vec<ValidationError> {
        let everywhere = self.bindings(None, first_parameter);
        let in_routines: Vec<_> = self
            .routines
            .iter()
            .map(|routine| self.bindings(Some(routine), first_parameter))
            .collect();
        let emitters = self.names(Names::Emitters);
        let routines = self.names(Names::Routines);
        let mut mistakes = Vec::new();
        walk(self.node(), &mut |field, path, node| {
            let is_listed = mistakes.len() < MAX_MISTAKES;
            let cause = match (node, field.names, path) {
                (Node::Value(Value::Expression(expression)), ..) => {
                    let known =
                        if let [PathStep::Key("routines"), PathStep::Index(index), ..] = path {
                            &in_routines[*index]
                        } else {
                            &everywhere
                        };
                    let expression = Arc::make_mut(expression);
                    let limits = field.limits();
                    expression
                        .bind_known(limits, known)
                        .filter(|_| is_listed)
                        .and_then(|_| expression.bind(limits, known).err())
                        .map(|error| error.cause)
                }
                _ if !is_listed => None,
                (Node::Text(name), Some(Names::Emitters), _) => missing("emitter", name, &emitters),
                (Node::Text(name), Some(Names::Routines), _) => missing("routine", name, &routines),
                (
                    Node::Text(name),
                    _,
                    [PathStep::Key("parameters"), ..] | [.., PathStep::Key("arguments"), _],
                ) => unusable(name),
                _ => None,
            };
            mistakes.extend(cause.map(|cause| ValidationError { path: path.to_vec(), cause }));
            true
        });
        mistakes
    }
}

/// `known` is sorted.
fn missing(what: &str, name: &str, known: &[String]) -> Option<String> {
    known.binary_search_by(|known| known.as_str().cmp(name)).err()?;
    match nearest_name(name, known.iter().map(String::as_str)) {
        _ if name.is_empty() => Some(format!("no {what} is chosen")),
        Some(nearest) => {
            Some(format!("there is no {what} \"{name}\": did you mean \"{nearest}\"?"))
        }
        None => Some(format!("there is no {what} \"{name}\"")),
    }
}

fn unusable(name: &str) -> Option<String> {
    let is_word = name.starts_with(|first: char| !first.is_numeric())
        && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    let is_taken = VARIABLES.iter().any(|variable| variable.name == name);
    match (is_word, is_taken) {
        (false, _) => Some(format!(
            "\"{name}\" cannot be used in expressions: a name has only letters, digits and `_`"
        )),
        (_, true) => Some(format!("`{name}` is a built-in variable: choose another name")),
        _ => None,
    }
}
