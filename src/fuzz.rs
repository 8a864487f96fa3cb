//! Damages good files at random, and puts whatever is still accepted through saving, playing and drawing.
//!
//! For a long run set `FUZZ_CASES`, and `FUZZ_SEED` for other cases. `FUZZ_CORPUS` names a folder of more files
//! to start from. A failure names a file that holds its input.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use fastrand::Rng;

use crate::collision::broad::BroadPhase;
use crate::convert::Import;
use crate::document::Document;
use crate::draw::{Art, DrawList, FrameSnapshot, Overlay, View};
use crate::file::{Error, ErrorKind, Source};
use crate::level::{Level, Scene};
use crate::math::Aabb;
use crate::sim::{Button, Depth, Input, Options, Replay, World};
use crate::value::{Expression, FUNCTIONS, VARIABLES, Value};

const NUMBERS: [&str; 22] = [
    "0",
    "-1",
    "1",
    "2",
    "0.5",
    "-0",
    "1e-30",
    "64",
    "360",
    "-360",
    "4096",
    "9999",
    "10000",
    "-10000",
    "65537",
    "1000000",
    "1e8",
    "2147483647",
    "-2147483649",
    "4294967295",
    "1e38",
    "NaN",
];
const SCRAPS: [&str; 16] = [
    "\"",
    "(",
    ")",
    "[",
    "]",
    ",",
    "<",
    ">",
    "{",
    "/*",
    "\\",
    "\0",
    "弾",
    "\"1 / 0\"",
    "\"1e9 * rand\"",
    "null",
];

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
        .into_iter()
        .flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] })
        .collect()
}

/// Runs of letters, of a number's characters, or else single characters.
fn words(text: &str) -> Vec<&str> {
    let class = |byte: u8| match byte {
        b'0'..=b'9' | b'.' | b'-' => 1,
        b'a'..=b'z' | b'A'..=b'Z' | b'_' | 128.. => 2,
        _ => 0,
    };
    text.as_bytes()
        .chunk_by(|&a, &b| class(a) != 0 && class(a) == class(b))
        .map(|word| str::from_utf8(word).unwrap())
        .collect()
}

/// Mostly changes that keep the syntax, as those get furthest.
fn damaged(text: &str, donor: &str, dice: &mut Rng) -> String {
    let mut own = words(text);
    let theirs = words(donor);
    let is_number = |word: &str| word.parse::<f64>().is_ok();
    for _ in 0..dice.usize(1..5) {
        let at = dice.usize(..own.len());
        let from = dice.usize(..theirs.len());
        let line = |words: &[&str], at: usize| {
            words[..at].iter().rposition(|&word| word == "\n").unwrap_or(0)
                ..words[at..]
                    .iter()
                    .position(|&word| word == "\n")
                    .map_or(words.len(), |end| at + end)
        };
        match dice.u8(..20) {
            0..11 => own[at..]
                .iter_mut()
                .find(|word| is_number(word))
                .into_iter()
                .for_each(|word| *word = NUMBERS[dice.usize(..NUMBERS.len())]),
            11..14 => {
                _ = own.splice(
                    line(&own, at).start..line(&own, at).start,
                    theirs[line(&theirs, from)].to_vec(),
                )
            }
            14 => _ = own.splice(line(&own, at), ["\n"]),
            15 => _ = own.splice(line(&own, at), own[line(&own, at)].repeat(dice.usize(2..9))),
            16 | 17 => own[at] = theirs[from],
            _ => own[at] = SCRAPS[dice.usize(..SCRAPS.len())],
        }
        own.push("");
    }
    own.concat()
}

/// `check` is given a file, and says whether it was accepted.
fn fuzz(extensions: &[&str], quick_cases: u64, check: impl Fn(&Path, &mut Rng) -> bool) {
    let folders = ["patterns", "maps", "tests/fixtures"]
        .map(PathBuf::from)
        .into_iter()
        .chain(std::env::var_os("FUZZ_CORPUS").map(PathBuf::from));
    let files = folders
        .flat_map(|folder| files_in(&folder))
        .filter(|path| extensions.iter().any(|&known| path.extension() == Some(known.as_ref())));
    let texts = files.filter_map(|path| {
        Some((
            path.extension()?.to_owned(),
            std::fs::read_to_string(path).ok().filter(|text| text.len() < 50_000)?,
        ))
    });
    let (texts, folder, cases): (Vec<_>, _, _) =
        (texts.collect(), tempfile::tempdir().unwrap(), setting("FUZZ_CASES", quick_cases));
    let mut dice = Rng::with_seed(setting("FUZZ_SEED", 1));
    let mut accepted = 0;
    for _ in 0..cases {
        let (extension, text) = &texts[dice.usize(..texts.len())];
        let kin: Vec<&String> =
            texts.iter().filter(|(other, _)| other == extension).map(|(_, text)| text).collect();
        let donor = kin[dice.usize(..kin.len())];
        let file = folder.path().join("case");
        std::fs::write(&file, damaged(text, donor, &mut dice)).unwrap();
        match catch_unwind(AssertUnwindSafe(|| check(&file, &mut dice.fork()))) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(_) => panic!("the input is in {}", folder.keep().display()),
        }
    }
    println!("{accepted} of {cases} were accepted");
    assert!(accepted * 20 > cases, "the damage is too crude to test much");
}

fn exercise(document: Document, dice: &mut Rng) {
    assert_eq!(
        Source::decode(None, crate::file::to_ron(&document).as_bytes()).unwrap().parse().unwrap(),
        document
    );
    let level = Level::build(document, Default::default(), &mut crate::file::NoFiles);
    let options = Options::default().max_bullets(300).rank(dice.f32());
    let broad_phase = [BroadPhase::Brute, BroadPhase::Quadtree, BroadPhase::Grid][dice.usize(..3)];
    let mut plain = World::with_options(&level, options);
    let mut snapshot =
        FrameSnapshot::at_rest(World::with_options(&level, Options { broad_phase, ..options }));
    snapshot.inspection.depth = Depth::Geometry;
    // A runaway program takes a frame's whole allowance, and once is enough.
    for _ in 0..70 {
        let input = Input::default()
            .stick([dice.f32() * 2.0 - 1.0, dice.f32() - 0.5])
            .button(Button::Jump, dice.bool())
            .button(Button::Fire, true);
        plain.step(input);
        snapshot.step_inspected(input);
        if !plain.problems().is_empty() {
            break;
        }
    }
    assert_eq!(plain.state_hash(), snapshot.world.state_hash());
    let actors =
        plain.enemies().chain(plain.bodies()).chain([plain.player()]).map(|actor| actor.position);
    let lasers = plain.lasers().flat_map(|laser| laser.segments()).flatten();
    assert!(
        plain
            .bullets()
            .map(|bullet| bullet.position())
            .chain(actors)
            .chain(lasers)
            .flatten()
            .all(f32::is_finite)
    );
    let camera = plain.stage().camera;
    let viewport = Aabb::between([0.0; 2].into(), [400.0; 2].into());
    let view =
        View { viewport, centre: camera.centre(), zoom: 400.0 / camera.size().max_element() };
    DrawList::of_snapshot(
        &snapshot,
        &Art::of_scene(&level.0),
        view,
        Overlay::ALL.into_iter().collect(),
    );
}

#[test]
fn documents() {
    fuzz(&["ron"], 600, |file, dice| {
        Source::read(file)
            .and_then(|source| source.parse())
            .map(|document| exercise(document, dice))
            .is_ok()
    });
}

#[test]
fn imports() {
    fuzz(&Import::EXTENSIONS, 600, |file, dice| {
        Import::read(file, None)
            .and_then(|import| import.finish())
            .map(|(document, _)| exercise(document, dice))
            .is_ok()
    });
}

#[test]
fn replays() {
    let level = Level::load("patterns/aimed.ron").unwrap();
    fuzz(&["replay"], 300, |file, _| Replay::load(file).map(|replay| replay.check(&level)).is_ok());
}

#[test]
fn expressions() {
    let operators = [
        "+", "-", "*", "/", "%", "^", "<", ">=", "==", " and ", " or ", "not ", "(", ")", ",", "é",
        " ",
    ];
    let calls: Vec<String> =
        FUNCTIONS.iter().map(|function| format!("{}(", function.name)).collect();
    let operands: Vec<&str> = VARIABLES
        .iter()
        .map(|variable| variable.name)
        .chain(NUMBERS)
        .chain(calls.iter().map(String::as_str))
        .collect();
    let mut dice = Rng::with_seed(setting("FUZZ_SEED", 1));
    let cases = setting("FUZZ_CASES", 600) * 50;
    let mut accepted = 0;
    for _ in 0..cases {
        let pieces = (0..dice.usize(1..12)).map(|at| {
            if at % 2 == 0 && dice.u8(..9) > 0 {
                operands[dice.usize(..operands.len())]
            } else {
                operators[dice.usize(..operators.len())]
            }
        });
        let text: String = pieces.collect();
        if let Ok(expression) = Expression::parse(&text) {
            assert!(Value::Expression(expression.into()).typical(0.5).is_finite(), "{text}");
            accepted += 1;
        }
    }
    assert!(accepted * 20 > cases);
}
