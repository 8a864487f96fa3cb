//! Renaming a thing together with everything that refers to it.
//!
//! Two things may have one name, as the children of a copied emitter do. So a use follows only if it
//! resolves to the very thing that is renamed, by the same rules as when the document is played.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::names::check_variable_name;
use super::resolve::Resolver;
use super::{Document, Names, numbered_arguments};
use crate::map::Map;
use crate::pattern::Pattern;
use crate::schema::link::Link;
use crate::schema::{
    Change, Leaf, Mention, NameKind, NodeMut, NodePath, PathStep, Reference, Reflect,
};
use crate::value::{Expression, Value};

/// The thing that is being renamed.
struct Target<'a> {
    definition: &'a Reference<'a>,
    kind: NameKind,
    old_name: &'a str,
}

/// A placement's value for a parameter that is being renamed.
struct Setting {
    /// The path of its name.
    path: NodePath,
    /// Whether it also sets a parameter of the same name in another phase, which must go on being set.
    is_shared: bool,
}

/// Gives the text at `path` a new name. If that defines something, its uses follow.
///
/// `linked` finds the patterns that a map links to, whose parameters its placements also set.
///
/// # Errors
/// If the uses could not follow, as when the name is taken. The document is then unchanged.
pub fn rename<'p>(
    document: &mut Document,
    path: &[PathStep],
    new_name: &str,
    linked: &dyn Fn(&Link) -> Option<&'p Pattern>,
) -> Result<(), String> {
    let names = Names::of(document);
    let mut changes = vec![(path.to_vec(), Leaf::Text(new_name.to_owned()))];
    let mut shared_settings = Vec::new();
    if let Some(definition) = names.references().iter().find(|reference| reference.path == path)
        && let Mention::Definition(kind, old_name) = definition.mention
        && old_name != new_name
    {
        let target = Target { definition, kind, old_name };
        let resolver = Resolver::new(&names, old_name);
        let uses: Vec<_> =
            names.references().iter().filter(|used| target.is_meant_by(used, &resolver)).collect();
        target.check_new_name(new_name, !uses.is_empty(), &names)?;
        for used in uses {
            changes.push((used.path.clone(), renamed(used.mention, old_name, new_name)?));
        }
        if let NameKind::Parameter = kind
            && let Some(map) = document.map()
        {
            for Setting { path, is_shared } in target.settings(map, &names, new_name, linked)? {
                if is_shared {
                    shared_settings.push(path.clone());
                }
                changes.push((path, Leaf::Text(new_name.to_owned())));
            }
        }
    }
    for setting in shared_settings {
        copy_to_end_of_list(document, &setting);
    }
    for (path, leaf) in changes {
        Change::Set(leaf).apply(document, &path);
    }
    Ok(())
}

/// Renames a tag on every bullet that carries it, and in every signal and force field.
pub fn rename_tag_everywhere(document: &mut Document, old_name: &str, new_name: &str) {
    let mut paths = Vec::new();
    for reference in Names::of(document).references() {
        if let Mention::Definition(NameKind::Tag, name) | Mention::Use(NameKind::Tag, name) =
            reference.mention
            && name == old_name
        {
            paths.push(reference.path.clone());
        }
    }
    for path in paths {
        Change::Set(Leaf::Text(new_name.to_owned())).apply(document, &path);
    }
}

/// What a use becomes.
fn renamed(mention: Mention<'_>, old_name: &str, new_name: &str) -> Result<Leaf, String> {
    Ok(match mention {
        Mention::Definition(..) | Mention::Use(..) => Leaf::Text(new_name.to_owned()),
        Mention::Link(..) => Leaf::Link(Link::to_key(new_name)),
        Mention::Expression(formula) => {
            let formula = formula.renamed(|name| if name == old_name { new_name } else { name });
            let formula = formula.map_err(|error| error.cause)?;
            Leaf::Value(Value::Expression(Arc::new(formula)))
        }
    })
}

/// Appends a copy of an item to its list. `name_path` leads to a field of that item.
fn copy_to_end_of_list(document: &mut Document, name_path: &[PathStep]) {
    if let [list_path @ .., PathStep::Index(index), _] = name_path
        && let Some(NodeMut::List(list)) = document.node_mut().at(list_path)
    {
        list.insert_copy(*index, usize::MAX);
    }
}

impl Target<'_> {
    fn is(&self, definition: Option<&Reference<'_>>) -> bool {
        definition.is_some_and(|definition| definition.path == self.definition.path)
    }

    /// Whether `used` refers to it.
    fn is_meant_by(&self, used: &Reference<'_>, resolver: &Resolver<'_>) -> bool {
        let first_named = |kind: NameKind| resolver.first_named(kind, used);
        match used.mention {
            Mention::Use(kind, name) if kind == self.kind && name == self.old_name => match kind {
                // Only these two can be referred to while they have no name.
                NameKind::EnemyType | NameKind::Tileset => self.is(first_named(kind)),
                _ if name.is_empty() => false,
                NameKind::Emitter => self.is(resolver.emitter_fired_by(used)),
                NameKind::Tag => self.is(resolver.only_bearer_for(used)),
                _ => self.is(first_named(kind)),
            },
            Mention::Link(kind, link) => {
                kind == self.kind && link.key() == Some(self.old_name) && self.is(first_named(kind))
            }
            Mention::Expression(formula) => {
                formula.names().any(|name| name == self.old_name)
                    && self.is([NameKind::Argument, NameKind::Parameter, NameKind::Flag]
                        .into_iter()
                        .find_map(first_named))
            }
            Mention::Use(..) | Mention::Definition(..) => false,
        }
    }

    /// Refuses a name with which a use would be lost, or would come to mean something else.
    fn check_new_name(&self, name: &str, is_used: bool, names: &Names<'_>) -> Result<(), String> {
        let owner = self.definition.owner;
        let noun = self.kind.noun();
        if let NameKind::Parameter | NameKind::Argument = self.kind {
            return self.check_new_variable_name(name, names);
        }
        if name.is_empty() {
            let needs_name = is_used || matches!(self.kind, NameKind::Pattern | NameKind::Image);
            if needs_name {
                return Err(format!("this {noun} is in use, so it needs a name"));
            }
            // An enemy without a type would come to have this one.
            let is_empty_use = |used: &Reference<'_>| matches!(used.mention, Mention::Use(kind, "") if kind == self.kind);
            if self.kind == NameKind::EnemyType && names.references().iter().any(is_empty_use) {
                return Err(format!("this {noun} needs a name while some enemies have no type"));
            }
            return Ok(());
        }
        let may_be_shared = match self.kind {
            NameKind::Tag => true,
            NameKind::Emitter => {
                let is_new_name_used = names.references().iter().any(|used| {
                    used.owner.pattern == owner.pattern
                        && matches!(used.mention, Mention::Use(NameKind::Emitter, other) if other == name)
                });
                !is_used && !is_new_name_used
            }
            _ => false,
        };
        if !may_be_shared && names.definitions_of(self.kind, owner, name).next().is_some() {
            return Err(format!("another {noun} is called \"{name}\""));
        }
        Ok(())
    }

    fn check_new_variable_name(&self, name: &str, names: &Names<'_>) -> Result<(), String> {
        check_variable_name(name)?;
        let reads_as_name = Expression::parse(name).is_ok_and(|formula| formula.names().eq([name]));
        if !reads_as_name || numbered_arguments().any(|numbered| numbered == name) {
            return Err(format!("`{name}` has a meaning in expressions: choose another name"));
        }
        // An argument hides a parameter of the same name, so the two must differ as well.
        let owner = self.definition.owner;
        for other in names.references() {
            let Mention::Definition(kind @ (NameKind::Parameter | NameKind::Argument), taken) =
                other.mention
            else {
                continue;
            };
            let are_both_arguments = self.kind == NameKind::Argument && kind == NameKind::Argument;
            let is_in_sight = if are_both_arguments {
                other.owner == owner
            } else {
                other.owner.pattern == owner.pattern
            };
            if is_in_sight && taken == name {
                return Err(format!("another {} is called \"{name}\"", kind.noun()));
            }
        }
        Ok(())
    }

    /// Finds the placements' values for this parameter. It fails if one of them would come to set a
    /// parameter of another phase, which has `new_name` already.
    fn settings<'p>(
        &self,
        map: &Map,
        names: &Names<'_>,
        new_name: &str,
        linked: &dyn Fn(&Link) -> Option<&'p Pattern>,
    ) -> Result<Vec<Setting>, String> {
        let Some(index) = self.definition.owner.pattern else { return Ok(Vec::new()) };
        let own_link = Link::to_key(&map.patterns[index].key);
        let embedded: BTreeMap<&str, &Pattern> =
            map.patterns.iter().map(|held| (held.key.as_str(), &held.pattern)).collect();
        let has_parameter = |link: &Link, name: &str| {
            let pattern = match link.key() {
                Some(key) => embedded.get(key).copied(),
                None => linked(link),
            };
            pattern.is_some_and(|pattern| pattern.parameters.iter().any(|own| own.name == name))
        };

        let mut settings = Vec::new();
        for used in names.references() {
            let Mention::Use(NameKind::Parameter, name) = used.mention else { continue };
            let Some(enemy) = map.enemy_at(&used.path) else { continue };
            if name != self.old_name {
                continue;
            }
            let phases = &map.type_of(enemy).phases;
            if phases.iter().all(|phase| phase.pattern != own_link) {
                continue;
            }
            let other_phase_has = |name: &str| {
                let mut others = phases.iter().filter(|phase| phase.pattern != own_link);
                others.any(|phase| has_parameter(&phase.pattern, name))
            };
            if other_phase_has(new_name) {
                return Err(format!(
                    "another phase of \"{}\" has a parameter called \"{new_name}\"",
                    enemy.kind
                ));
            }
            settings.push(Setting { path: used.path.clone(), is_shared: other_phase_has(name) });
        }
        Ok(settings)
    }
}
