//! What several panels share.

mod commands;
pub mod hit_marks;
mod icons;
mod name_field;
pub mod plot;

pub use commands::{command_button, menu_item, plain_menu_item};
pub use icons::{
    icon_of, paint_block, paint_entity_type, paint_hull, paint_terrain, paint_thumbnail,
    paint_tile, show_example_preview,
};
pub use name_field::NameField;

use std::path::PathBuf;

use super::render::{BulletPainter, RoomPictures, Thumbnails};
use crate::editor::commands::Action;
use crate::editor::model::edits::links::OpenPattern;

/// What a panel may use of the window.
pub struct PanelContext<'a> {
    /// What the panels ask for is done once they have all been drawn.
    pub actions: &'a mut Vec<Action>,
    pub open_patterns: &'a [OpenPattern],
    pub bullets: &'a BulletPainter,
    pub thumbnails: &'a Thumbnails,
    pub room_pictures: &'a RoomPictures,
    /// The files of the open documents that have changes.
    pub unsaved_files: &'a [PathBuf],
}
