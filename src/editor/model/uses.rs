//! Finding where a thing is used, in its own document or in all of a project's.

use super::sharing::Definition;
use super::{DocumentId, Item, OpenDocument, Store};
use crate::document::Document;
use crate::schema::{Mention, NameKind, NodePath, PathStep, Reference, references};

/// An item of an open document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub id: DocumentId,
    pub item: Item,
}

/// Whether it is a kind of thing that others refer to.
pub fn can_be_used(item: Item, document: &Document) -> bool {
    matches!(item, Item::Room(_) | Item::Pattern(None)) || definition_of(item, document).is_some()
}

/// The thing that an item is, if a project could share it.
pub fn definition_of(item: Item, document: &Document) -> Option<Definition> {
    Definition::with_path(document, &item.entry_path(document)?)
}

/// Lists the items that use a thing. One that is itself shared is listed in only one of its rooms.
pub fn uses_of(store: &Store, used: Place) -> Vec<Place> {
    let Some(home) = store.get(used.id) else { return Vec::new() };
    let family = store.family_of(used.id);
    let mut places: Vec<Place> = Vec::new();
    let mut shared_users = Vec::new();
    for open in store
        .documents()
        .filter(|open| family.contains(&open.id()) || used.item == Item::Pattern(None))
    {
        let document = open.document();
        for path in paths_in(open, home, used.item) {
            let place = Place { id: open.id(), item: Item::at(document, &path) };
            if let Some(user) = shared_user(document, &path) {
                if shared_users.contains(&user) {
                    continue;
                }
                shared_users.push(user);
            }
            if !places.contains(&place) {
                places.push(place);
            }
        }
    }
    places
}

/// The paths at which a document uses an item of `home`.
fn paths_in(open: &OpenDocument, home: &OpenDocument, item: Item) -> Vec<NodePath> {
    let document = open.document();
    let mentions = |is_it: &dyn Fn(&Reference<'_>) -> bool| -> Vec<NodePath> {
        references(&**document).into_iter().filter(is_it).map(|reference| reference.path).collect()
    };
    if let Item::Room(_) = item {
        let name = item.name(home.document());
        return mentions(
            &|used| matches!(used.mention, Mention::Use(NameKind::Room, room) if Some(room) == name),
        );
    }
    // The rooms have copies of all that the project itself could list.
    if document.project().is_some() {
        return Vec::new();
    }
    match definition_of(item, home.document()) {
        Some(thing) if thing.is_shared => {
            let copies = Definition::all_in(document)
                .into_iter()
                .filter(|own| own.is_shared && own.key == thing.key);
            copies.flat_map(|copy| copy.uses_in(document)).collect()
        }
        Some(thing) if open.id() == home.id() => thing.uses_in(document),
        Some(_) => Vec::new(),
        None => mentions(
            &|used| matches!(used.mention, Mention::Link(NameKind::Pattern, link) if link.file().is_some() && link.file() == home.path()),
        ),
    }
}

/// The list and the name of the shared thing that a path leads into, if it does.
fn shared_user(document: &Document, path: &[PathStep]) -> Option<(PathStep, String)> {
    if let [player @ PathStep::Key("player"), ..] = *path {
        return document.map()?.player.shared.then_some((player, String::new()));
    }
    let user = Definition::with_path(document, path.get(..2)?).filter(|user| user.is_shared)?;
    Some((path[0], user.key.1))
}
