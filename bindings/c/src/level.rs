//! Loading levels.

use std::mem::MaybeUninit;

use runtime::Level;

use crate::border::{CfStatus, CfText, Failure, Outcome, Texts, borrowed, call, required};
use crate::handles::Handles;

/// A loaded export. Any number of worlds can play it, and they outlive it.
pub type CfLevel = u32;

/// The names that `cf_level_names` lists.
pub const CF_NAMES_OF_PATTERNS: u32 = 0;
pub const CF_NAMES_OF_PARAMETERS: u32 = 1;
pub const CF_NAMES_OF_CUES: u32 = 2;
pub const CF_NAMES_OF_TAGS: u32 = 3;

struct HeldLevel {
    level: Level,
    texts: Texts,
}

static LEVELS: Handles<HeldLevel> = Handles::new("level");

pub fn level_of(handle: CfLevel) -> Outcome<Level> {
    LEVELS.with(handle, |held| Ok(held.level.clone()))
}

fn hand_out(
    result: Option<&mut MaybeUninit<CfLevel>>,
    make: impl FnOnce() -> Outcome<Level>,
) -> CfStatus {
    call(|| {
        required(result, "result")?
            .write(LEVELS.add(HeldLevel { level: make()?, texts: Texts::default() })?);
        Ok(())
    })
}

/// Reads an export, or any pattern, map or project with the files that it links to.
#[unsafe(no_mangle)]
pub extern "C" fn cf_level_load(
    path: CfText,
    result: Option<&mut MaybeUninit<CfLevel>>,
) -> CfStatus {
    hand_out(result, || Ok(Level::load(path.read("path")?)?))
}

/// Reads an export from memory, which you may free afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cf_level_from_bytes(
    bytes: *const u8,
    length: usize,
    result: Option<&mut MaybeUninit<CfLevel>>,
) -> CfStatus {
    // SAFETY: the header's rule for pointers.
    hand_out(result, || Ok(Level::from_bytes(unsafe { borrowed(bytes, length) }?)?))
}

/// Makes a level with the same patterns and walls, and no player, enemies or scrolling, for a game that adds guests.
#[unsafe(no_mangle)]
pub extern "C" fn cf_level_bullets_only(
    level: CfLevel,
    result: Option<&mut MaybeUninit<CfLevel>>,
) -> CfStatus {
    hand_out(result, || Ok(level_of(level)?.bullets_only()))
}

/// Makes a level that knows the patterns of another too.
#[unsafe(no_mangle)]
pub extern "C" fn cf_level_with_patterns_of(
    level: CfLevel,
    other: CfLevel,
    result: Option<&mut MaybeUninit<CfLevel>>,
) -> CfStatus {
    hand_out(result, || Ok(level_of(level)?.with_patterns_of(&level_of(other)?)))
}

/// Lists names, one on each line. `kind` is a CF_NAMES_OF constant. The text lasts as long as the level.
#[unsafe(no_mangle)]
pub extern "C" fn cf_level_names(
    level: CfLevel,
    kind: u32,
    result: Option<&mut MaybeUninit<CfText>>,
) -> CfStatus {
    call(|| {
        LEVELS.with(level, |HeldLevel { level, texts }| {
            let names: Vec<&str> = match kind {
                CF_NAMES_OF_PATTERNS => level.pattern_names().collect(),
                CF_NAMES_OF_PARAMETERS => {
                    level.parameters().map(|parameter| parameter.name).collect()
                }
                CF_NAMES_OF_CUES => level.cue_names().collect(),
                CF_NAMES_OF_TAGS => level.bullet_tags().collect(),
                _ => {
                    return Err(Failure::new(
                        CfStatus::BadArgument,
                        format!("{kind} is no kind of name"),
                    ));
                }
            };
            required(result, "result")?.write(texts.keep_lines(names));
            Ok(())
        })
    })
}

/// Frees a level.
#[unsafe(no_mangle)]
pub extern "C" fn cf_level_free(level: CfLevel) -> CfStatus {
    call(|| LEVELS.remove(level))
}
