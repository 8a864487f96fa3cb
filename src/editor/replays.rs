//! Saving the recorded input as a replay, and playing one.

use std::path::Path;

use super::app::Editor;
use super::preview::MAX_FRAMES;
use crate::file::{Error, ErrorKind, write_safely};
use crate::sim::{Replay, World};

pub const EXTENSION: &str = "replay";

impl Editor {
    /// Up to the last input or the playhead, whichever is later.
    pub fn save_replay(&mut self, path: &Path) -> Result<(), Error> {
        let tab = self.tab();
        let preview = &self.tab().preview;
        let frames = preview.recorded_frames().end.max(preview.frame);
        let replay =
            Replay::record(&tab.level, preview.options(), preview.inputs().take(frames as usize));
        write_safely(path, replay.to_ron().as_bytes())?;
        self.notice = Some(format!("Saved a replay of {frames} frames as {}", path.display()));
        Ok(())
    }

    /// On the open document, even if that has changed: seeing how is often the point.
    pub fn play_replay(&mut self, path: &Path) -> Result<(), Error> {
        let replay = Replay::load(path)?;
        let refuse = |cause: &str| {
            Error::new(
                ErrorKind::Invalid,
                Some(path),
                format!("{cause}, which only `curtainfire sim --replay` plays"),
            )
        };
        if replay.frames() > MAX_FRAMES {
            return Err(refuse("it is longer than an hour"));
        }
        let seed = replay
            .options()
            .seed
            .try_into()
            .map_err(|_| refuse("its seed has more than 32 bits"))?;
        let tab = self.tab_mut();
        tab.preview.play_recording(seed, replay.options().rank, replay.inputs().collect());
        match replay.check_from(World::with_options(&tab.level, tab.preview.options())) {
            Ok(()) => self.notice = Some(format!("Playing {}", path.display())),
            Err(error) => self.report("This replay plays differently now", &error),
        }
        Ok(())
    }
}
