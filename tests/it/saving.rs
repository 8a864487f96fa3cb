//! Whatever goes wrong while a file is written, the old one stays whole. Saves and exports share that code.

use std::fs;
use std::io::Read;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::Command;

use crate::cli::{command, outcome};

const OLD: &str = "Pattern(name: \"precious\")";
const PROGRAM: &str = env!("CARGO_BIN_EXE_curtainfire");
const EXPORT: &str = "export in.ron -o out.ron";

/// Makes a folder with `in.ron`, which exports to 100 kB, and an old `out.ron`.
fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.ron"), format!("Pattern(notes: \"{}\")", "x".repeat(100_000)))
        .unwrap();
    fs::write(folder.path().join("out.ron"), OLD).unwrap();
    folder
}

/// An export whose writes the system stops after the first few kilobytes.
fn with_little_room(folder: &Path, before: &str) -> Command {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &format!("{before} ulimit -c 0; ulimit -f 8; exec \"$0\" {EXPORT}"), PROGRAM])
        .current_dir(folder);
    shell
}

fn written(folder: &Path) -> String {
    fs::read_to_string(folder.join("out.ron")).unwrap()
}

#[test]
fn a_kill_halfway_through_leaves_the_old_file_and_the_next_save_works() {
    let folder = folder();
    assert!(with_little_room(folder.path(), "").status().unwrap().signal().is_some());
    let is_partial =
        |entry: fs::DirEntry| (1000..50_000).contains(&entry.metadata().unwrap().len());
    assert!(
        folder.path().read_dir().unwrap().flatten().any(is_partial),
        "it was killed while it wrote"
    );
    assert_eq!(written(folder.path()), OLD);
    assert_eq!(outcome(command(EXPORT).current_dir(&folder)).0, 0);
    assert!(written(folder.path()).len() > 100_000);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2, "the half-written file is gone");
}

#[test]
fn running_out_of_room_says_so_and_leaves_nothing_behind() {
    let folder = folder();
    let (status, _, message) = outcome(&mut with_little_room(folder.path(), "trap '' XFSZ;"));
    assert!(
        status == 1
            && message.contains("out.ron: cannot write it: the disk takes no file this large"),
        "{message}"
    );
    assert_eq!(written(folder.path()), OLD);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_read_only_folder_says_so() {
    let folder = folder();
    // Root may write anywhere, so then another user runs a copy that they can reach.
    let is_root = folder.path().metadata().unwrap().uid() == 0;
    let copy = folder.path().join("program");
    if is_root && fs::hard_link(PROGRAM, &copy).is_err() {
        assert!(Command::new("cp").arg(PROGRAM).arg(&copy).status().unwrap().success());
    }
    let mut program = Command::new(if is_root { &copy } else { Path::new(PROGRAM) });
    if is_root {
        program.uid(65534);
    }
    fs::set_permissions(&folder, PermissionsExt::from_mode(0o555)).unwrap();
    let (status, _, message) = outcome(program.args(EXPORT.split(' ')).current_dir(&folder));
    fs::set_permissions(&folder, PermissionsExt::from_mode(0o755)).unwrap();
    assert!(status == 1 && message.contains("no permission"), "{message}");
    assert_eq!(written(folder.path()), OLD);
}

#[test]
fn a_game_that_holds_the_file_reads_the_old_one_whole() {
    let folder = folder();
    let mut held = fs::File::open(folder.path().join("out.ron")).unwrap();
    let mut text = String::new();
    held.lock().unwrap();
    assert_eq!(outcome(command(EXPORT).current_dir(&folder)).0, 0);
    held.read_to_string(&mut text).unwrap();
    assert!(text == OLD && written(folder.path()).len() > 100_000);
}

#[test]
fn a_link_to_a_file_that_is_not_there_yet_is_followed_and_a_circle_is_refused() {
    let folder = folder();
    let export_to =
        |name: &str| outcome(command(&format!("export in.ron -o {name}")).current_dir(&folder));
    symlink("new.ron", folder.path().join("link.ron")).unwrap();
    symlink("circle.ron", folder.path().join("circle.ron")).unwrap();
    assert!(
        export_to("link.ron").0 == 0
            && folder.path().join("link.ron").is_symlink()
            && folder.path().join("new.ron").is_file()
    );
    assert!(export_to("circle.ron").2.contains("circle"));
}
