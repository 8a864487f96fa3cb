//! Listing and rewriting the links of a document, a map or a pattern.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::map::Map;
use crate::schema::link::Link;
use crate::schema::{Mention, NameKind, NodeMut, NodePath, Reference, Reflect, references};

/// One place where a document links to a file, or to something that it embeds.
#[derive(Clone, Debug)]
pub struct LinkUse {
    pub path: NodePath,
    pub link: Link,
    /// What it leads to.
    pub kind: NameKind,
    /// The embedded pattern that it stands in, which has images of its own.
    pub pattern: Option<usize>,
}

/// What the text of a link can name, other than a file.
#[derive(Default)]
struct Keys {
    /// Everything that is embedded: what it is, which pattern holds it, and the key.
    own: BTreeSet<(NameKind, Option<usize>, String)>,
    /// Whether the document has a project, whose keys are not known while it is read.
    has_project: bool,
}

/// Whether the text of a link has neither a folder nor an extension. In a part of a project, such a
/// link names something that the project holds.
pub fn is_bare(text: &str) -> bool {
    !text.contains(['.', '/', '\\'])
}

/// Every link that leads somewhere, in the order in which they are written.
#[cfg(feature = "cli")]
pub fn links(root: &dyn Reflect) -> Vec<LinkUse> {
    links_among(&references(root))
}

/// Picks the links from a list of references.
pub fn links_among(found: &[Reference<'_>]) -> Vec<LinkUse> {
    let mut uses = Vec::new();
    for Reference { path, owner, mention, .. } in found {
        if let Mention::Link(kind, link) = *mention {
            let link = link.clone();
            uses.push(LinkUse { path: path.clone(), link, kind, pattern: owner.pattern });
        }
    }
    uses
}

fn keys_among(found: &[Reference<'_>]) -> Keys {
    let mut keys = Keys::default();
    for reference in found {
        match reference.mention {
            Mention::Definition(NameKind::Pattern, key) => {
                keys.own.insert((NameKind::Pattern, None, key.to_owned()));
            }
            Mention::Definition(NameKind::Image, key) => {
                keys.own.insert((NameKind::Image, reference.owner.pattern, key.to_owned()));
            }
            Mention::Link(NameKind::Project, _) => keys.has_project = true,
            _ => {}
        }
    }
    keys
}

impl LinkUse {
    /// Whether `text`, written in this place, would be read as a key.
    fn sees_key(&self, text: &str, keys: &Keys) -> bool {
        let may_be_shared =
            matches!(self.kind, NameKind::Pattern | NameKind::Image) && self.pattern.is_none();
        (keys.has_project && may_be_shared && is_bare(text))
            || keys.own.contains(&(self.kind, self.pattern, text.to_owned()))
    }
}

/// Replaces each link for which `change`, knowing the keys, has a new one.
fn rewrite(root: &mut dyn Reflect, mut change: impl FnMut(&LinkUse, &Keys) -> Option<Link>) {
    let found = references(root);
    let keys = keys_among(&found);
    for used in links_among(&found) {
        if let Some(changed) = change(&used, &keys)
            && let Some(NodeMut::Link(link)) = root.node_mut().leaf_at(&used.path)
        {
            *link = changed;
        }
    }
}

/// Replaces each link for which `change` has a new one.
#[cfg(feature = "cli")]
pub fn relink(root: &mut dyn Reflect, mut change: impl FnMut(&LinkUse) -> Option<Link>) {
    rewrite(root, |used, _| change(used));
}

/// Finishes the links of something that has just been read. A link that spells a key now leads to
/// what is embedded under it. Any other leads to the file that `locate` makes of its text.
pub fn resolve_keys(root: &mut dyn Reflect, locate: impl Fn(&str) -> PathBuf) {
    rewrite(root, |used, keys| {
        let text = used.link.as_str();
        if used.sees_key(text, keys) {
            Some(Link::to_key(text))
        } else {
            Some(Link::to_file(&locate(text)))
        }
    });
}

/// The same for a map that a project holds.
pub fn resolve_held_keys(map: &mut Map, locate: impl Fn(&str) -> PathBuf) {
    map.project = Link::to_key("project");
    resolve_keys(map, locate);
    map.project = Link::None;
}

/// Gives each link to a file the path that `change` makes of its present one.
#[cfg(feature = "cli")]
pub fn move_file_links(root: &mut dyn Reflect, change: impl Fn(&Path) -> PathBuf) {
    rewrite(root, |used, keys| {
        let path = change(used.link.file()?);
        let moved = Link::to_file(&path);
        if used.sees_key(moved.as_str(), keys) {
            // Otherwise it would be read back as that key.
            return Some(Link::to_file(&Path::new(".").join(path)));
        }
        Some(moved)
    });
}

/// The files that these links lead to, each once.
pub fn files_of<'a>(uses: impl IntoIterator<Item = &'a LinkUse>) -> BTreeSet<PathBuf> {
    uses.into_iter().filter_map(|used| used.link.file()).map(Path::to_owned).collect()
}

/// Removes the patterns or the images that `root` itself embeds and that nothing links to. Those of
/// its project stay, for the other rooms.
#[cfg(feature = "cli")]
pub fn remove_unused(root: &mut dyn Reflect, kind: NameKind) {
    use crate::schema::{Node, PathStep};

    let found = references(root);
    let uses = links_among(&found);
    let used_keys: BTreeSet<&str> = uses
        .iter()
        .filter(|used| used.kind == kind && used.pattern.is_none())
        .filter_map(|used| used.link.key())
        .collect();
    let mut unused = Vec::new();
    for reference in &found {
        if let Mention::Definition(defined, key) = reference.mention
            && let [list, PathStep::Index(index), _] = reference.path[..]
            && defined == kind
            && !used_keys.contains(key)
            && let shared = root.node().at(&[list, PathStep::Index(index), PathStep::Key("shared")])
            && !matches!(shared, Some(Node::Flag(&true)))
        {
            unused.push((list, index));
        }
    }
    for (list, index) in unused.into_iter().rev() {
        if let Some(NodeMut::List(list)) = root.node_mut().at(&[list]) {
            list.delete(index);
        }
    }
}
