//! A project of 200 rooms in a window of 1920 x 1080. They are copies of the first room of Caverns.

use std::path::{Path, PathBuf};

use curtainfire::{StageEdit, Workbench};
use divan::Bencher;
use tempfile::TempDir;

const COLUMNS: usize = 10;
const ROOMS: usize = 200;
const ROOM_PX: [usize; 2] = [960, 272];

fn main() {
    divan::main();
}

/// Writes the project, and returns its folder and its file.
fn project() -> (TempDir, PathBuf) {
    let maps = Path::new(env!("CARGO_MANIFEST_DIR")).join("maps");
    let caverns = maps.join("caverns");
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| {
        let text = std::fs::read_to_string(caverns.join(name)).unwrap();
        text.replace("\"../", &format!("\"{}/", maps.display().to_string().replace('\\', "/")))
    };
    for name in ["warden_rain.ron", "warden_rings.ron"] {
        std::fs::write(folder.path().join(name), read(name)).unwrap();
    }
    let mut rooms = String::new();
    for index in 0..ROOMS {
        std::fs::write(folder.path().join(format!("{index}.ron")), read("mouth.ron")).unwrap();
        let position = (index % COLUMNS * ROOM_PX[0], index / COLUMNS * ROOM_PX[1]);
        rooms +=
            &format!("(name: \"Room {index}\", file: \"{index}.ron\", position: {position:?}),");
    }
    let text = read("project.ron");
    let (head, rest) = text.split_once("rooms: [").unwrap();
    let (_, tail) = rest.split_once("],").unwrap();
    let file = folder.path().join("project.ron");
    std::fs::write(&file, format!("{head}rooms: [{rooms}],{tail}")).unwrap();
    (folder, file)
}

/// From starting the editor to its first picture of the world.
#[divan::bench(sample_count = 5)]
fn opening(bencher: Bencher<'_, '_>) {
    let (_folder, file) = project();
    bencher.bench_local(|| Workbench::with_project(&file));
}

#[divan::bench(args = [0.1, 0.2, 0.33, 0.4, 1.0], sample_count = 20)]
fn a_redraw_of_the_world_at_zoom(bencher: Bencher<'_, '_>, zoom: f32) {
    let (_folder, file) = project();
    let mut bench = Workbench::with_project(&file);
    bench.finish_pictures();
    bench.zoom_to(zoom);
    bench.redraw();
    bencher.bench_local(|| bench.redraw());
}

/// An edit, and the redraw that shows it. One of a shared type changes every room.
#[divan::bench(args = [StageEdit::Wall { row: 8 }, StageEdit::EnemyType], sample_count = 20)]
fn an_edit_in_a_room(bencher: Bencher<'_, '_>, edit: StageEdit) {
    let (_folder, file) = project();
    let mut bench = Workbench::with_project(&file);
    bench.finish_pictures();
    bench.edit_room(ROOMS / 2 + COLUMNS / 2);
    let mut amount = 0;
    bencher.bench_local(|| {
        amount += 1;
        bench.edit_stage(edit, amount);
        bench.commit();
        bench.show_frame(0)
    });
}
