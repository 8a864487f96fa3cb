//! A level's file.

use std::path::Path;

use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::prelude::*;
use runtime::{Error, ErrorKind, Level, Options, Watcher, World};

use crate::convert::strings;
use crate::world::CurtainfireWorld;

/// A level that has been read from a file, and from which worlds are made.
#[derive(GodotClass)]
#[class(init)]
pub struct CurtainfireFile {
    level: Option<Level>,
    /// A packed game has no file to watch.
    watcher: Option<Watcher>,
    is_bullets_only: bool,
    error: String,
}

#[godot_api]
impl CurtainfireFile {
    /// Reads an export, and returns whether that worked. With `bullets_only` its player, its enemies and its
    /// scrolling are left out.
    #[func]
    fn open(&mut self, path: GString, bullets_only: bool) -> bool {
        self.is_bullets_only = bullets_only;
        self.watcher = None;
        self.level = None;
        let level = self.read(&path);
        self.accept(level)
    }

    /// Reads the level again if one of its files has changed, and returns whether there is a new one. If the
    /// change has broken it, the last good one is kept and `error` says why, until the next call.
    #[func]
    fn poll(&mut self) -> bool {
        self.error.clear();
        let Some(polled) = self.watcher.as_mut().and_then(|watcher| watcher.poll().transpose())
        else {
            return false;
        };
        let level = polled.cloned().map_err(|error| error.to_string());
        self.accept(level)
    }

    /// Why the last call failed, with the place of the mistake. It is empty if that worked.
    #[func]
    fn error(&self) -> GString {
        GString::from(&self.error)
    }

    /// Makes frame 0, or null if nothing is open. A rank of 0.25 is Easy, 0.5 Normal, 0.75 Hard and 1 Lunatic.
    #[func]
    fn new_world(&self, seed: i64, rank: f32) -> Option<Gd<CurtainfireWorld>> {
        let options = Options::default().seed(seed as u64).rank(rank);
        Some(CurtainfireWorld::of(common::new_world(self.level.as_ref()?, options)))
    }

    /// Makes the world that `CurtainfireWorld.to_bytes` saved, or null if it is damaged or of another level.
    #[func]
    fn world_from_bytes(&mut self, bytes: PackedByteArray) -> Option<Gd<CurtainfireWorld>> {
        let restored = World::from_bytes(self.level.as_ref()?, bytes.as_slice());
        self.error = restored.as_ref().err().map(ToString::to_string).unwrap_or_default();
        let mut world = restored.ok()?;
        world.report_lifecycle(true);
        Some(CurtainfireWorld::of(world))
    }

    /// The Name that each of its patterns has in the editor.
    #[func]
    fn pattern_names(&self) -> PackedStringArray {
        strings(self.level.iter().flat_map(Level::pattern_names))
    }

    /// The names of its patterns' parameters.
    #[func]
    fn parameter_names(&self) -> PackedStringArray {
        strings(self.level.iter().flat_map(Level::parameters).map(|parameter| parameter.name))
    }

    /// The names of the cues that its patterns send.
    #[func]
    fn cue_names(&self) -> PackedStringArray {
        strings(self.level.iter().flat_map(Level::cue_names))
    }

    /// The tags of its patterns' bullets.
    #[func]
    fn bullet_tags(&self) -> PackedStringArray {
        strings(self.level.iter().flat_map(Level::bullet_tags))
    }

    fn read(&mut self, path: &GString) -> Result<Level, String> {
        let Some(file) = FileAccess::open(path, ModeFlags::READ) else {
            return Err(format!(
                "{path}: there is no such file. If this game is packed, add *.ron to its preset's filter for non-resource files"
            ));
        };
        let on_disk = file.get_path_absolute().to_string();
        if Path::new(&on_disk).is_file() {
            let watcher = Watcher::load(on_disk).map_err(describe)?;
            return Ok(self.watcher.insert(watcher).level().clone());
        }
        Level::from_bytes(FileAccess::get_file_as_bytes(path).as_slice())
            .map_err(|error| format!("{path}:{error}"))
    }

    fn accept(&mut self, level: Result<Level, String>) -> bool {
        self.error.clear();
        match level {
            Ok(level) if self.is_bullets_only => self.level = Some(level.bullets_only()),
            Ok(level) => self.level = Some(level),
            Err(message) => self.error = message,
        }
        self.error.is_empty()
    }
}

fn describe(error: Error) -> String {
    let advice = if error.kind() == ErrorKind::Io {
        ". Curtainfire's File > Export writes one file that needs no other"
    } else {
        ""
    };
    format!("{error}{advice}")
}
