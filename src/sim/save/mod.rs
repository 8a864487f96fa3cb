//! A world as bytes.
//!
//! A save is two lines of RON: a header, and the state. The state names every field and holds nothing of
//! how the stores keep their data, so it is the same on every platform and survives a change of layout.
//! **The names of the serialised fields are a file format**: rename one with `#[serde(rename)]`, and give
//! a new one a default.

mod outline;
mod state;

use serde::{Deserialize, Serialize};
use state::SavedState;

use super::world::World;
use crate::file::{Error, ErrorKind};
use crate::level::Level;
use crate::math::StateHash;
use crate::schema::Version;

/// What the first line starts with.
const TAG: &str = "SavedWorld";

/// The first line of a save. A later version may add to it.
#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    /// The [outline](outline::of) of the level.
    #[serde(default)]
    level: u64,
    /// The hash of the second line.
    #[serde(default)]
    checksum: u64,
}

pub fn write(world: &World) -> Vec<u8> {
    let state = to_line(&SavedState::of(world));
    let header = Header {
        version: Version::SECOND.into(),
        level: outline::of(&world.level),
        checksum: StateHash::default().bytes(state.as_bytes()).0,
    };
    format!("{TAG}{}\n{state}\n", to_line(&header)).into_bytes()
}

fn to_line(value: &impl Serialize) -> String {
    ron::to_string(value).expect("numbers and lists can always be written")
}

pub fn read(level: &Level, bytes: &[u8]) -> Result<World, Error> {
    let invalid = |cause: String| Error::new(ErrorKind::Invalid, None, cause);
    let damaged = || invalid("this saved world is damaged or cut short".to_owned());
    let Some(bytes) = bytes.strip_prefix(TAG.as_bytes()) else {
        return Err(invalid("this is not a saved world".to_owned()));
    };
    let text = str::from_utf8(bytes).map_err(|_| damaged())?;
    let (header, state) = text.split_once('\n').ok_or_else(damaged)?;
    let header: Header = ron::from_str(header).map_err(|_| damaged())?;
    if header.version > Version::NEWEST.into()
        && let Err(cause) = Version::try_from(header.version)
    {
        return Err(Error::new(ErrorKind::TooNew, None, cause));
    }
    let state = state.trim();
    if StateHash::default().bytes(state.as_bytes()).0 != header.checksum {
        return Err(damaged());
    }
    if outline::of(level) != header.level {
        let cause = "this world was saved in another level, or in one that has since gained or lost \
                     an entity, a phase, an emitter or a step";
        return Err(Error::new(ErrorKind::Changed, None, cause));
    }
    let state: SavedState = ron::from_str(state)
        .map_err(|error| invalid(format!("this saved world has a mistake: {}", error.code)))?;
    Ok(state.restore(level))
}
