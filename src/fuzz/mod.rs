//! Damages good files at random, and puts whatever is still accepted through saving, playing and drawing.
//!
//! For a long run set `FUZZ_CASES`, and `FUZZ_SEED` for other cases. `FUZZ_CORPUS` names a folder of more files
//! to start from. A failure names a file that holds its input.

mod damage;
mod exercise;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use damage::{NUMBERS, damaged, pick};
use exercise::{exercise, play_and_draw};
use fastrand::Rng;

use crate::convert::{Format, Import, Levels};
use crate::file::Source;
use crate::level::Level;
use crate::sim::Replay;
use crate::value::{Expression, FUNCTIONS, VARIABLES, Value};

/// A larger file would make each case slow.
const MAX_SAMPLE_BYTES: usize = 50_000;

/// Reads a number from the environment.
fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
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
            && let Ok(text) = fs::read_to_string(&path)
            && text.len() < MAX_SAMPLE_BYTES
        {
            samples.push(Sample { extension: extension.to_owned(), text });
        }
    }
    samples
}

/// Copies a folder of the repository to the same place under `root`.
fn copy_folder(folder: &str, root: &Path) {
    for file in files_in(Path::new(folder)) {
        let copy = root.join(&file);
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
}

/// Runs cases in a folder, which is kept if one fails. `case` says whether its input was accepted.
fn run_cases(
    folder: tempfile::TempDir,
    default_cases: u64,
    mut case: impl FnMut(&mut Rng) -> bool,
) {
    let cases = setting("FUZZ_CASES", default_cases);
    let mut rng = Rng::with_seed(setting("FUZZ_SEED", 1));
    let mut accepted = 0;
    for _ in 0..cases {
        match catch_unwind(AssertUnwindSafe(|| case(&mut rng))) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(_) => panic!("the input is in {}", folder.keep().display()),
        }
    }
    println!("{accepted} of {cases} were accepted");
    assert!(accepted * 20 > cases, "the damage is too crude to test much");
}

/// Gives damaged files with these extensions to `check`, which says whether each was accepted.
fn fuzz(extensions: &[&str], default_cases: u64, check: impl Fn(&Path, &mut Rng) -> bool) {
    let samples = samples_with(extensions);
    let folder = tempfile::tempdir().unwrap();
    // A Tiled world links to the maps beside it.
    copy_folder("tests/fixtures/foreign", folder.path());
    let file = folder.path().join("tests/fixtures/case");
    run_cases(folder, default_cases, |rng| {
        let sample = &samples[rng.usize(..samples.len())];
        let donors: Vec<&Sample> =
            samples.iter().filter(|other| other.extension == sample.extension).collect();
        let donor = pick(&donors, rng);
        fs::write(&file, damaged(&sample.text, &donor.text, rng)).unwrap();
        check(&file, &mut rng.fork())
    });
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

/// One file of a project is damaged, among the others. What still loads must play as its export does.
#[test]
fn projects() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().to_owned();
    copy_folder("maps", &root);
    copy_folder("patterns", &root);
    run_cases(folder, 100, |rng| {
        let project = root.join(pick(&["maps/caverns", "maps/armada"], rng));
        let files = files_in(&project);
        let file = &files[rng.usize(..files.len())];
        let good = fs::read_to_string(file).unwrap();
        let donor = fs::read_to_string(&files[rng.usize(..files.len())]).unwrap();
        fs::write(file, damaged(&good, &donor, rng)).unwrap();
        let loaded = Level::load(project.join("project.ron"));
        if let Ok(level) = &loaded {
            assert_plays_as_its_export(level, &root.join("export.ron"), rng);
        }
        fs::write(file, good).unwrap();
        loaded.is_ok()
    });
}

fn assert_plays_as_its_export(project: &Level, export: &Path, rng: &mut Rng) {
    Format::Ron.export(project, export, None, |_| Ok(())).unwrap();
    let exported = Level::load(export).unwrap();
    assert_eq!(project.rooms().count(), exported.rooms().count());
    for (room, exported_room) in project.rooms().zip(exported.rooms()) {
        let seed = rng.u64(..);
        assert_eq!(
            play_and_draw(&room, &mut Rng::with_seed(seed)),
            play_and_draw(&exported_room, &mut Rng::with_seed(seed))
        );
    }
}

#[test]
fn imports() {
    fuzz(&Import::EXTENSIONS, 600, |file, rng| {
        let levels = if rng.bool() { Levels::First } else { Levels::AllIfSeveral };
        let Ok((document, _)) = Import::read(file, &levels).and_then(|import| import.finish())
        else {
            return false;
        };
        exercise(document, rng);
        true
    });
}

/// Random damage seldom makes two numbers of one sum extreme together. So this takes each key in turn, and
/// sets it everywhere to the end of the range, in a file that has padding and spacing to add to it.
#[test]
fn imports_with_the_extremes_of_each_key() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("case");
    let number = regex_lite::Regex::new(r#"(\w+": ?\[?|\w+=")-?[\d.]+"#).unwrap();
    let mut accepted = 0;
    for name in ["tower.ldtk", "cave.tmx", "field.tmj"] {
        let good = fs::read_to_string(Path::new("tests/fixtures/foreign").join(name)).unwrap();
        let good = good.replace(r#""tileGridSize""#, r#""pxWid": 16, "pxHei": 16, "tileGridSize""#);
        let keys: BTreeSet<&str> =
            number.captures_iter(&good).map(|found| found.get(1).unwrap().as_str()).collect();
        for key in keys {
            for extreme in [i32::MIN, i32::MAX] {
                let text = number.replace_all(&good, |found: &regex_lite::Captures<'_>| {
                    let is_gap = ["padding", "margin", "spacing"]
                        .iter()
                        .any(|gap| found[1].starts_with(gap));
                    match &found[1] {
                        own if own == key => format!("{own}{extreme}"),
                        own if is_gap => format!("{own}3"),
                        _ => found[0].to_owned(),
                    }
                });
                fs::write(&file, &*text).unwrap();
                let imported =
                    Import::read(&file, &Levels::First).and_then(|import| import.finish());
                if let Ok((document, _)) = imported {
                    document.validate().unwrap();
                    accepted += 1;
                }
            }
        }
    }
    assert!(accepted > 50);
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
