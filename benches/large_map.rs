//! Editing a map of 4096 x 4096 cells in a window of 1920 x 1080.

use curtainfire::Workbench;
use divan::Bencher;

const SIDE: i32 = 4096;
const RULES: usize = 60;
const ZOOMS: [f32; 12] = [0.012, 0.05, 0.12, 0.2, 0.26, 0.32, 0.4, 0.47, 0.5, 0.75, 1.0, 4.0];

fn main() {
    let mut bench = filled(false);
    let history = allocation_counter::measure(|| {
        for number in 0..100 {
            stroke(&mut bench, number);
        }
    });
    println!("100 strokes of history hold {:.1} MB\n", history.bytes_current as f64 / 1e6);
    divan::main();
}

/// Opens a map in which every cell is solid and has a tile: the same one, or one of twelve at random.
fn filled(is_varied: bool) -> Workbench {
    let mut bench = Workbench::with_map(SIDE);
    let tile = if is_varied { None } else { Some(0) };
    bench.load_brush(true, tile);
    bench.paint(true, [[0, 0]]);
    bench
}

/// Paints 300 cells of tiles that carry collision, in 30 moves of the pointer.
fn stroke(bench: &mut Workbench, number: i32) {
    bench.load_brush(true, Some(1 + number % 11));
    let start_x = number * 37 % 3700;
    let start_y = number * 101 % 3700;
    bench.paint(false, (0..=30).map(|step| [start_x + step * 10, start_y + step * 7]));
}

#[divan::bench]
fn a_stroke(bencher: Bencher<'_, '_>) {
    let mut bench = filled(false);
    let mut number = 0;
    bencher.bench_local(|| {
        stroke(&mut bench, number);
        number += 1;
    });
}

#[divan::bench]
fn an_undo_and_a_redo(bencher: Bencher<'_, '_>) {
    let mut bench = filled(false);
    stroke(&mut bench, 0);
    bencher.bench_local(|| {
        bench.undo();
        bench.redo();
    });
}

#[divan::bench(args = ZOOMS, sample_count = 20)]
fn a_redraw_at_zoom(bencher: Bencher<'_, '_>, zoom: f32) {
    let mut bench = filled(true);
    bench.zoom_to(zoom);
    bencher.bench_local(|| bench.redraw());
}

/// Paints or repaints 60 cells of terrain across the view, and draws the window with their tiles.
#[divan::bench(args = [0.5, 1.0])]
fn with_rules_a_stroke_and_its_tiles(bencher: Bencher<'_, '_>, zoom: f32) {
    let mut bench = Workbench::with_rules(SIDE, RULES);
    bench.look_at([2000, 2000], zoom);
    bench.redraw();
    let mut number = 0;
    bencher.bench_local(|| {
        // Each stroke must change its cells, so the terrain changes once the view is full.
        bench.load_terrain((number / 30 % 3) as usize);
        bench.paint(
            false,
            (0..=30).map(|step| [1970 + step * 2, 1975 + number % 30 + step * 2 / 3]),
        );
        number += 1;
        bench.redraw()
    });
}

#[divan::bench(args = ZOOMS, sample_count = 20)]
fn with_rules_a_redraw_at_zoom(bencher: Bencher<'_, '_>, zoom: f32) {
    let mut bench = Workbench::with_rules(SIDE, RULES);
    bench.look_at([2000, 2000], zoom);
    bench.redraw();
    bencher.bench_local(|| bench.redraw());
}

/// Draws a place that has never been on the screen, so that every tile in view is resolved.
#[divan::bench(args = [0.47, 0.5, 0.75, 1.0], sample_count = 15)]
fn with_rules_a_jump_at_zoom(bencher: Bencher<'_, '_>, zoom: f32) {
    let mut bench = Workbench::with_rules(SIDE, RULES);
    let mut corner = 0;
    bencher.bench_local(|| {
        corner = corner % 3800 + 250;
        bench.look_at([corner, corner], zoom);
        bench.redraw()
    });
}

#[divan::bench(args = ["collision", "one tile", "random tiles"], sample_count = 3)]
fn filling_it_all(bencher: Bencher<'_, '_>, with: &str) {
    let blank = || {
        let mut bench = Workbench::with_map(SIDE);
        let on_layer = with != "collision";
        let tile = if with == "random tiles" { None } else { Some(0) };
        bench.load_brush(on_layer, tile);
        bench
    };
    bencher.with_inputs(blank).bench_local_refs(|bench| bench.paint(true, [[0, 0]]));
}

#[divan::bench(args = ["one tile", "random tiles"], sample_count = 3)]
fn saving(bencher: Bencher<'_, '_>, with: &str) {
    let mut bench = filled(with == "random tiles");
    let folder = tempfile::tempdir().expect("a folder");
    bencher.bench_local(|| assert!(bench.save(&folder.path().join("map.ron"))));
}

#[divan::bench(args = ["one tile", "random tiles"], sample_count = 3)]
fn opening(bencher: Bencher<'_, '_>, with: &str) {
    let mut bench = filled(with == "random tiles");
    let folder = tempfile::tempdir().expect("a folder");
    assert!(bench.save(&folder.path().join("map.ron")));
    bencher.bench_local(|| assert!(bench.open(&folder.path().join("map.ron"))));
}
