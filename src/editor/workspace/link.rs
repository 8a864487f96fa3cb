//! Linking a document to a file that the designer has chosen, once that has proved usable.

use std::path::{Path, PathBuf};

use super::Workspace;
use super::tasks::{Purpose, file_name};
use crate::editor::model::DocumentId;
use crate::editor::model::edits::entity_types::set_value;
use crate::editor::model::edits::links::{ChosenFile, LinkField, LinkTarget, locate, set_file};
use crate::file::{Disk, Error, Loader, decode_image};
use crate::map::{Datum, Link, Map};
use crate::math::ivec2;

pub(super) fn link_pattern(
    workspace: &mut Workspace,
    id: DocumentId,
    target: LinkTarget,
    path: PathBuf,
) {
    start(workspace, id, target, path, "This pattern cannot be used", |path| {
        Disk.pattern(&path)?;
        Ok(ChosenFile { path, image_size: None })
    });
}

pub(super) fn link_image(
    workspace: &mut Workspace,
    id: DocumentId,
    target: LinkTarget,
    path: PathBuf,
) {
    start(workspace, id, target, path, "This image cannot be used", |path| {
        let image = decode_image(&Map::default(), &Link::to_file(&path))?;
        Ok(ChosenFile {
            path,
            image_size: Some(ivec2(image.width() as i32, image.height() as i32)),
        })
    });
}

/// The editor never reads such a file, so any will do.
pub(super) fn link_file(workspace: &mut Workspace, id: DocumentId, field: &LinkField, path: &Path) {
    if let Some(mut parts) = workspace.parts_of(id) {
        let editing = &mut parts.context.editing;
        editing.edit("Choose a file", |draft| set_file(draft, field, &Link::to_file(path)));
        editing.commit();
    }
}

pub(super) fn set_file_value(
    workspace: &mut Workspace,
    id: DocumentId,
    entities: &[usize],
    field: &str,
    path: &Path,
) {
    let Some(mut parts) = workspace.parts_of(id) else { return };
    let editing = &mut parts.context.editing;
    editing.edit_map("Choose a file", |map| {
        for &index in entities {
            // The map may have been reloaded while the dialog was open.
            if let Some(entity) = map.entities.get_mut(index) {
                set_value(entity, field, Some(Datum::File(Link::to_file(path))));
            }
        }
    });
    editing.commit();
}

/// Points a document at a room or a project in place of a missing one. Problems says if it is none.
pub(super) fn locate_file(workspace: &mut Workspace, id: DocumentId, missing: &Link, path: &Path) {
    if let Some(mut parts) = workspace.parts_of(id) {
        let editing = &mut parts.context.editing;
        editing.edit("Locate a file", |draft| locate(draft, missing, path));
        editing.commit();
    }
}

fn start(
    workspace: &mut Workspace,
    id: DocumentId,
    target: LinkTarget,
    path: PathBuf,
    failure_title: &'static str,
    read: fn(PathBuf) -> Result<ChosenFile, Error>,
) {
    let title = format!("Reading {}", file_name(&path));
    workspace.tasks.start(
        Purpose::Read(id),
        title,
        move |_| read(path),
        move |workspace, outcome| match outcome {
            Ok(file) => {
                if let Some(mut parts) = workspace.parts_of(id) {
                    let editing = &mut parts.context.editing;
                    editing.edit(target.undo_label(), |draft| target.link_to(&file, draft));
                    editing.commit();
                }
            }
            Err(error) => workspace.report(failure_title, &error),
        },
    );
}
