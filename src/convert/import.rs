//! A foreign file on its way to becoming a document.

use std::path::{Path, PathBuf};

use super::clues::Clue;
use super::names::{best_start, is_like, label_of, plain};
use super::text::Text;
use super::{bulletml, ldtk, tiled};
use crate::collision::tiles::Cell;
use crate::document::Document;
use crate::file::{Error, ErrorKind, image_size};
use crate::map::{Camera, Following, Hero, Map, OnHit, PlayerMover, Ship};
use crate::math::{Vec2, ivec2, vec2};
use crate::schema::Choice;

/// A map of more cells than this gets a camera that shows about half as many.
const WHOLE_MAP_CELLS: Vec2 = vec2(60.0, 40.0);
const SCREEN_CELLS: Vec2 = vec2(32.0, 18.0);

/// One line of an import's report.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    Guessed(String),
    Approximated(String),
    LeftOut(String),
    /// Something is wrong with the file, and the rest has been kept.
    Warning(String),
}

impl std::fmt::Display for Note {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Guessed(text) => write!(formatter, "guessed: {text}"),
            Self::Approximated(text) => write!(formatter, "approximated: {text}"),
            Self::LeftOut(text) => write!(formatter, "left out: {text}"),
            Self::Warning(text) => write!(formatter, "warning: {text}"),
        }
    }
}

/// Says each thing once, and stays short.
#[derive(Clone, Debug, Default)]
pub struct Notes(pub Vec<Note>);

impl Notes {
    const MAX: usize = 40;

    pub fn add(&mut self, note: Note) {
        match self.0.len() {
            _ if self.0.contains(&note) => {}
            ..Self::MAX => self.0.push(note),
            Self::MAX => self.0.push(Note::LeftOut("further notes like these".to_owned())),
            _ => {}
        }
    }

    pub fn left_out(&mut self, what: impl Into<String>) {
        self.add(Note::LeftOut(what.into()));
    }

    pub fn approximated(&mut self, what: impl Into<String>) {
        self.add(Note::Approximated(what.into()));
    }

    pub fn warn(&mut self, what: impl Into<String>) {
        self.add(Note::Warning(what.into()));
    }
}

/// What a reader of maps has found.
#[derive(Debug, Default)]
pub(super) struct Draft {
    pub map: Map,
    pub clues: Vec<Clue>,
    /// Whether it came from Curtainfire, so that its player and collision need no guessing.
    pub is_own: bool,
    pub notes: Notes,
}

#[derive(Debug)]
pub struct Import {
    pub path: PathBuf,
    /// Without what the choices below add.
    base: Document,
    /// What could be the collision, each with the kind that it is taken for.
    pub clues: Vec<Clue>,
    /// `None` where the file says how the player moves, or has none.
    pub is_platformer: Option<bool>,
    /// The names of an LDtk project's levels, and which this is.
    pub levels: (Vec<String>, usize),
    notes: Notes,
}

impl Import {
    pub const EXTENSIONS: [&str; 5] = ["xml", "tmx", "tmj", "json", "ldtk"];

    /// It goes by what the file holds, whatever its extension.
    pub fn read(path: &Path, level: Option<&str>) -> Result<Self, Error> {
        let mut text = Text::read(path)?;
        let mut levels = (Vec::new(), 0);
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let unknown = |text: &Text| {
            text.error("this is not a BulletML pattern, a Tiled map or an LDtk project")
        };
        let root = if text.is_xml() {
            text.prepare_xml()?;
            let xml = text.xml()?;
            match xml.root_element().tag_name().name() {
                "bulletml" => {
                    let (pattern, notes) = bulletml::convert(&text, xml.root_element(), name)?;
                    return Ok(Self {
                        path: path.to_owned(),
                        base: Document::Pattern(pattern.into()),
                        clues: Vec::new(),
                        is_platformer: None,
                        levels,
                        notes,
                    });
                }
                "map" => text.check_numbers(&xml).map(|()| tiled::as_json(xml.root_element()))?,
                _ => return Err(unknown(&text)),
            }
        } else if text.text.trim_start().starts_with('{') {
            text.json()?
        } else {
            return Err(unknown(&text));
        };
        let mut draft =
            match (root.get("defs"), root.get("tilewidth").filter(|_| root.get("width").is_some()))
            {
                (Some(_), _) => ldtk::read(&text, &root, level, &mut levels)?,
                (None, Some(_)) => tiled::read(&text, &root)?,
                (None, None) => return Err(unknown(&text)),
            };
        if draft.map.name.is_empty() && !draft.is_own {
            draft.map.name = name;
        }
        draft.check_images();
        let has_slopes = |clue: &Clue| {
            clue.tiles.values().any(|cell| cell.slope().is_some_and(|corner| corner.y > 0))
        };
        let climbs = draft.clues.iter().any(|clue| {
            matches!(clue.kind, Cell::Ladder | Cell::OneWay)
                || has_slopes(clue)
                || is_like(&clue.name, &["platform"])
        });
        let is_platformer =
            (!draft.is_own).then(|| climbs || is_like(&draft.map.name, &["platform"]));
        Ok(Self {
            path: path.to_owned(),
            base: Document::Map(draft.map.into()),
            clues: draft.clues,
            is_platformer,
            levels,
            notes: draft.notes,
        })
    }

    /// The document as the present choices make it, and its report.
    pub fn finish(&self) -> Result<(Document, Vec<Note>), Error> {
        let mut document = self.base.clone();
        let mut notes = Notes::default();
        if let Document::Map(map) = &mut document {
            super::clues::apply(&self.clues, map, &mut notes);
            if let Some(is_platformer) = self.is_platformer {
                furnish(map, is_platformer, &mut notes);
            }
            if map.entities.len() > Map::MAX_ENTITIES as usize {
                notes.warn(format!(
                    "only the first {} of {} objects are kept",
                    Map::MAX_ENTITIES,
                    map.entities.len()
                ));
                map.entities.truncate(Map::MAX_ENTITIES as usize);
            }
        }
        document.validate().map_err(|mistake| {
            Error::new(
                ErrorKind::Invalid,
                Some(&self.path),
                format!("this is past a limit: {}", mistake.cause),
            )
        })?;
        Ok((document, notes.0.into_iter().chain(self.notes.0.iter().cloned()).collect()))
    }

    /// Replaces the guess. Each choice is the name of a clue, with `=` and a kind if it is not the likely one.
    pub fn choose_collision(&mut self, choices: &[String]) -> Result<(), String> {
        self.clues.iter_mut().for_each(|clue| (clue.kind, clue.is_weak) = (Cell::Empty, false));
        for choice in choices.iter().filter(|&choice| choice != "none") {
            let kind_of = |word: &str| {
                Cell::ALL.into_iter().find(|cell| plain(cell.variant().key) == plain(word))
            };
            let (name, kind) = choice
                .rsplit_once('=')
                .and_then(|(name, kind)| Some((name, Some(kind_of(kind)?))))
                .unwrap_or((choice, None));
            if !self.clues.iter().any(|clue| plain(&clue.name) == plain(name)) {
                let known: Vec<String> =
                    self.clues.iter().map(|clue| format!("{:?}", clue.name)).collect();
                return Err(format!(
                    "nothing here is called {name:?}: --collision takes none or one of {}",
                    known.join(", ")
                ));
            }
            self.clues
                .iter_mut()
                .filter(|clue| plain(&clue.name) == plain(name))
                .for_each(|clue| clue.kind = kind.unwrap_or(clue.likely_kind));
        }
        Ok(())
    }
}

impl Draft {
    fn check_images(&mut self) {
        let links: std::collections::BTreeSet<_> = crate::document::links(&self.map)
            .into_iter()
            .filter(|used| {
                used.kind == crate::schema::NameKind::Image && used.link.file().is_some()
            })
            .map(|used| used.link)
            .collect();
        for link in links.into_iter().filter(|link| image_size(link).is_none()) {
            self.notes.warn(format!(
                "the image {} is missing or cannot be read; its tiles are kept",
                link.as_str()
            ));
        }
    }
}

/// Gives a foreign map a player and a camera that suit its cells.
fn furnish(map: &mut Map, is_platformer: bool, notes: &mut Notes) {
    let cell_size = Vec2::from(map.cell_size);
    let scale = map.cell_size[1] / 16.0;
    let hero = Hero::default();
    let ship = Ship::default();
    map.player.mover = match is_platformer {
        true => {
            let [run_speed, acceleration, fall_speed, climb_speed] =
                [hero.run_speed, hero.acceleration, hero.fall_speed, hero.climb_speed]
                    .map(|rate| rate * scale);
            map.player.on_hit = OnHit::Respawn;
            PlayerMover::Platformer(Hero {
                run_speed,
                acceleration,
                fall_speed,
                climb_speed,
                ..hero
            })
        }
        false => PlayerMover::Ship(Ship { speed: 2.0 * scale, focus_speed: scale, ..ship }),
    };
    notes.add(Note::Guessed(format!(
        "the player is a {}",
        if is_platformer { "platformer hero" } else { "ship, which moves in all directions" }
    )));
    match best_start(&map.entities) {
        Some(index) => {
            map.player.position = map.entities[index].position().into();
            notes.add(Note::Guessed(format!(
                "the player starts at the object {:?}",
                label_of(&map.entities[index])
            )));
        }
        None => {
            map.player.position = free_place(map, is_platformer).into();
            notes.add(Note::Guessed(
                "no object is called player or spawn, so the player starts in a free cell"
                    .to_owned(),
            ));
        }
    }
    if map.cells.size().as_vec2().cmpgt(WHOLE_MAP_CELLS).any() {
        map.camera = Camera::Following(Following { size: (SCREEN_CELLS * cell_size).into() });
    }
    map.shows_collision = map.layers.iter().all(|layer| !layer.visible);
}

/// Near the middle, and for a hero on a floor.
fn free_place(map: &Map, needs_floor: bool) -> Vec2 {
    let middle = map.cells.size() / 2;
    let reach = 128;
    let places = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| middle + ivec2(x, y)));
    let free =
        places.filter(|&place| map.cells.contains(place) && map.cells.get(place) == Cell::Empty);
    let best = free.min_by_key(|&place| {
        (
            needs_floor && map.cells.get(place + ivec2(0, 1)) != Cell::Solid,
            place.distance_squared(middle),
        )
    });
    (best.unwrap_or(middle).as_vec2() + 0.5) * Vec2::from(map.cell_size)
}
