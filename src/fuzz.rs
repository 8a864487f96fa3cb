//! Damages good files at random, and puts whatever is still accepted through saving, playing and drawing.
//!
//! For a long run set `FUZZ_CASES`, and `FUZZ_SEED` for other cases. `FUZZ_CORPUS` names a folder of more files
//! to start from. A failure names a file that holds its input.

use std::ffi::OsString;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use fastrand::Rng;

use crate::collision::broad::BroadPhase;
use crate::convert::Import;
use crate::document::Document;
use crate::draw::{AnnotatedScene, FrameSnapshot, Overlay};
use crate::file::{NoFiles, Source, to_ron};
use crate::level::{Level, Overrides};
use crate::math::{Aabb, Vec2};
use crate::scene::{Art, DrawList, View};
use crate::sim::{Button, Depth, Input, Options, Replay, World};
use crate::value::{Expression, FUNCTIONS, VARIABLES, Value};

/// A larger file would make each case slow.
const MAX_SAMPLE_BYTES: usize = 50_000;
/// How long each accepted document is played.
const PLAYED_FRAMES: u32 = 70;

/// Numbers at and beyond the limits of fields.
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

/// Pieces of text that are likely to upset a parser.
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

/// Reads a number from the environment.
fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}

fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[rng.usize(..items.len())]
}

/// Lists the files in a folder and all of its subfolders, in a fixed order.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            files.extend(files_in(&path));
        } else {
            files.push(path);
        }
    }
    files
}

/// A good file to start from.
struct Sample {
    extension: OsString,
    text: String,
}

fn samples_with(extensions: &[&str]) -> Vec<Sample> {
    let mut folders = ["patterns", "maps", "tests/fixtures"].map(PathBuf::from).to_vec();
    if let Some(corpus) = std::env::var_os("FUZZ_CORPUS") {
        folders.push(corpus.into());
    }
    let mut samples = Vec::new();
    for path in folders.iter().flat_map(|folder| files_in(folder)) {
        if let Some(extension) = path.extension()
            && extensions.iter().any(|&wanted| extension == wanted)
            && let Ok(text) = std::fs::read_to_string(&path)
            && text.len() < MAX_SAMPLE_BYTES
        {
            samples.push(Sample { extension: extension.to_owned(), text });
        }
    }
    samples
}

/// Splits text into names, numbers and single other characters.
fn tokens_of(text: &str) -> Vec<&str> {
    let is_numeric = |byte: u8| matches!(byte, b'0'..=b'9' | b'.' | b'-');
    let is_letter = |byte: u8| byte.is_ascii_alphabetic() || byte == b'_' || !byte.is_ascii();
    text.as_bytes()
        .chunk_by(|&a, &b| (is_numeric(a) && is_numeric(b)) || (is_letter(a) && is_letter(b)))
        .map(|token| str::from_utf8(token).unwrap())
        .collect()
}

/// Returns the tokens of the line that has the token `index`, from the line break before it.
fn line_around(tokens: &[&str], index: usize) -> Range<usize> {
    let start = tokens[..index].iter().rposition(|&token| token == "\n").unwrap_or(0);
    let rest = tokens[index..].iter().position(|&token| token == "\n");
    start..rest.map_or(tokens.len(), |length| index + length)
}

/// Makes a few random changes to `text`, some with pieces of `donor`. Most keep the syntax, as those
/// get furthest.
fn damaged(text: &str, donor: &str, rng: &mut Rng) -> String {
    let mut tokens = tokens_of(text);
    let donor = tokens_of(donor);
    for _ in 0..rng.usize(1..5) {
        let index = rng.usize(..tokens.len());
        let donor_index = rng.usize(..donor.len());
        let line = line_around(&tokens, index);
        match rng.u8(..20) {
            // The next number becomes an extreme one.
            0..11 => {
                let number = tokens[index..].iter_mut().find(|token| token.parse::<f64>().is_ok());
                if let Some(number) = number {
                    *number = pick(&NUMBERS, rng);
                }
            }
            // A line of the donor is put in.
            11..14 => {
                let inserted = &donor[line_around(&donor, donor_index)];
                tokens.splice(line.start..line.start, inserted.iter().copied());
            }
            // The line is emptied.
            14 => {
                tokens.splice(line, ["\n"]);
            }
            // The line is repeated.
            15 => {
                let repeated = tokens[line.clone()].repeat(rng.usize(2..9));
                tokens.splice(line, repeated);
            }
            16 | 17 => tokens[index] = donor[donor_index],
            _ => tokens[index] = pick(&SCRAPS, rng),
        }
        // There must always be a token to choose.
        tokens.push("");
    }
    tokens.concat()
}

/// Gives damaged files with these extensions to `check`, which says whether each was accepted.
fn fuzz(extensions: &[&str], default_cases: u64, check: impl Fn(&Path, &mut Rng) -> bool) {
    let samples = samples_with(extensions);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("case");
    let cases = setting("FUZZ_CASES", default_cases);
    let mut rng = Rng::with_seed(setting("FUZZ_SEED", 1));
    let mut accepted = 0;
    for _ in 0..cases {
        let sample = &samples[rng.usize(..samples.len())];
        let donors: Vec<&Sample> =
            samples.iter().filter(|other| other.extension == sample.extension).collect();
        let donor = pick(&donors, &mut rng);
        std::fs::write(&file, damaged(&sample.text, &donor.text, &mut rng)).unwrap();
        match catch_unwind(AssertUnwindSafe(|| check(&file, &mut rng.fork()))) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(_) => panic!("the input is in {}", folder.keep().display()),
        }
    }
    println!("{accepted} of {cases} were accepted");
    assert!(accepted * 20 > cases, "the damage is too crude to test much");
}

/// Saves, plays and draws a document. It must reopen unchanged, and play the same with any broad
/// phase, under inspection and through a save.
fn exercise(document: Document, rng: &mut Rng) {
    let saved = Source::decode(None, to_ron(&document).as_bytes()).unwrap();
    assert_eq!(saved.parse().unwrap(), document);

    let level = Level::build(document, Overrides::default(), &mut NoFiles);
    let options = Options::default().max_bullets(300).rank(rng.f32());
    let broad_phase = pick(&[BroadPhase::Brute, BroadPhase::Quadtree, BroadPhase::Grid], rng);
    let mut plain = World::with_options(&level, options);
    let mut inspected =
        FrameSnapshot::at_rest(World::with_options(&level, Options { broad_phase, ..options }));
    inspected.inspection.depth = Depth::Geometry;
    let saved_frame = rng.u32(..PLAYED_FRAMES);
    for frame in 0..PLAYED_FRAMES {
        if frame == saved_frame {
            plain = World::from_bytes(&level, &plain.to_bytes()).unwrap();
        }
        let input = Input::default()
            .stick([rng.f32() * 2.0 - 1.0, rng.f32() - 0.5])
            .button(Button::Jump, rng.bool())
            .button(Button::Fire, true);
        plain.step(input);
        inspected.step_inspected(input);
        // A runaway program takes a frame's whole allowance, and once is enough.
        if !plain.problems().is_empty() {
            break;
        }
    }
    assert_eq!(plain.state_hash(), inspected.world.state_hash());
    assert_positions_are_finite(&plain);
    draw_with_every_overlay(&inspected);
    DrawList::new(|_| None).update(
        &plain,
        plain.camera(),
        400.0 / plain.stage().camera.size().max_element(),
        rng.f32(),
    );
}

fn assert_positions_are_finite(world: &World) {
    let actors = world.enemies().chain(world.bodies()).chain([world.player()]);
    let mut positions: Vec<[f32; 2]> = actors.map(|actor| actor.position).collect();
    positions.extend(world.bullets().map(|bullet| bullet.position()));
    positions.extend(world.lasers().flat_map(|laser| laser.segments()).flatten());
    assert!(positions.into_iter().flatten().all(f32::is_finite));
}

fn draw_with_every_overlay(snapshot: &FrameSnapshot) {
    const SIDE_PX: f32 = 400.0;
    let camera = snapshot.world.stage().camera;
    let view = View {
        viewport: Aabb::between(Vec2::ZERO, Vec2::splat(SIDE_PX)),
        centre: camera.centre(),
        zoom: SIDE_PX / camera.size().max_element(),
    };
    let art = Art::of_level(&snapshot.world.level);
    AnnotatedScene::of_snapshot(snapshot, &art, view, Overlay::ALL.into_iter().collect());
}

#[test]
fn documents() {
    fuzz(&["ron"], 600, |file, rng| {
        let Ok(document) = Source::read(file).and_then(|source| source.parse()) else {
            return false;
        };
        exercise(document, rng);
        true
    });
}

#[test]
fn imports() {
    fuzz(&Import::EXTENSIONS, 600, |file, rng| {
        let Ok((document, _)) =
            Import::read(file, &crate::convert::Levels::First).and_then(|import| import.finish())
        else {
            return false;
        };
        exercise(document, rng);
        true
    });
}

#[test]
fn replays() {
    let level = Level::load("patterns/aimed.ron").unwrap();
    fuzz(&["replay"], 300, |file, _| {
        let Ok(replay) = Replay::load(file) else { return false };
        // It may well play differently now, but it must not panic.
        replay.check(&level).ok();
        true
    });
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
    let mut rng = Rng::with_seed(setting("FUZZ_SEED", 1));
    let cases = setting("FUZZ_CASES", 600) * 50;
    let mut accepted = 0;
    for _ in 0..cases {
        // Operands and operators mostly take turns, as they do in a valid expression.
        let mut text = String::new();
        for index in 0..rng.usize(1..12) {
            let is_operand = index % 2 == 0 && rng.u8(..9) > 0;
            text += pick(if is_operand { &operands[..] } else { &operators[..] }, &mut rng);
        }
        if let Ok(expression) = Expression::parse(&text) {
            assert!(Value::Expression(expression.into()).typical(0.5).is_finite(), "{text}");
            accepted += 1;
        }
    }
    assert!(accepted * 20 > cases);
}
