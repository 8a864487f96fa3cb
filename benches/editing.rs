//! From an edit or a move of the playhead to the triangles of a 1920 x 1080 window, without the driver.

use curtainfire::{StageEdit, Workbench};
use divan::Bencher;

const STAGE_FRAMES: u32 = 5 * 60 * 60;
const MOTIONS: [&str; 9] = [
    "Straight",
    "Spiral(turn: 0.1)",
    "Parabola(gravity: 0.001)",
    "Wave()",
    "Orbit()",
    "Rose()",
    "Lissajous()",
    "Homing(turn: 0.1)",
    "Formula()",
];
/// The last boss enters this long before the stage's end.
const BOSS_FRAMES: u32 = 20 * 60;
/// The waves enter two seconds apart, after the two bosses.
const LAST_WAVE: usize = 2 + 149;
/// Each is an edit of the played stage, with what it stands for.
const STAGE_EDITS: [(&str, StageEdit); 5] = [
    ("its notes", StageEdit::Notes),
    ("its last wave", StageEdit::Formation(LAST_WAVE)),
    ("a wall on its last screen", StageEdit::Wall { row: 10 }),
    ("the pattern of a boss of 20 s", StageEdit::Pattern(2)),
    ("a pattern from its start", StageEdit::Pattern(0)),
];

fn main() {
    divan::main();
    // A run of one benchmark, as for a profile, does nothing else.
    if std::env::args().len() > 2 {
        return;
    }
    let mut stage = played_stage();
    println!(
        "The stage ends with {} bullets, and its checkpoints take {} MB",
        stage.show_frame(STAGE_FRAMES),
        stage.checkpoint_bytes() / 1_000_000
    );
    println!("The edited pattern holds {} bullets", spirals(MOTIONS[0]).show_frame(1800));
    println!("The stress pattern holds {}", stress().show_frame(900));
}

/// Opens a level that is given as text in an editor.
fn open(text: &str) -> Workbench {
    let file = tempfile::NamedTempFile::new().expect("a file");
    std::fs::write(&file, text).expect("room for it");
    Workbench::with_file(file.path(), false)
}

fn emitters(motion: &str) -> String {
    format!(
        "emitters: [(timing: (every: 5), spin: 7, layouts: [Ring(count: 24), Mirror], speed: 1.7, bullet: (motion: {motion}))]"
    )
}

/// Opens a pattern of two mirrored spirals, whose bullets have this motion.
fn spirals(motion: &str) -> Workbench {
    open(&format!("Pattern({})", emitters(motion)))
}

/// Opens and plays five minutes of scrolling past walls, with a wave every two seconds and those
/// spirals all the way.
fn played_stage() -> Workbench {
    let rows: Vec<String> = (0..1165)
        .map(|y| format!("{0}{1}{0}", "#".repeat(y % 4), ".".repeat(30 - y % 4 * 2)))
        .collect();
    let wave = |frame: u32| {
        format!(
            r#"Enemy(kind: "wasp", position: (60, {}), entry: Frame({frame}), count: 5, path: [(100, 200), (380, 250)]),"#,
            18_000 - frame
        )
    };
    let mut bench = open(&format!(
        r#"Map(cells: {rows:?}, camera: Scrolling(speed: 1), player: (position: (240, 18560)),
            enemy_types: [(name: "wasp", phases: [(pattern: "aimed")]), (name: "boss", phases: [(pattern: "spirals")]),
                (name: "last boss", phases: [(pattern: "finale")])],
            entities: [Enemy(kind: "boss", position: (240, 18120), entry: Frame(0)),
                Enemy(kind: "last boss", position: (240, 1320), entry: Frame({})), {}],
            patterns: [(key: "aimed", pattern: (emitters: [(aim: Player, layouts: [Fan()])])), (key: "spirals", pattern: ({})),
                (key: "finale", pattern: (emitters: [(layouts: [Ring()])]))])"#,
        STAGE_FRAMES - BOSS_FRAMES,
        (0..STAGE_FRAMES).step_by(120).map(wave).collect::<String>(),
        emitters(MOTIONS[1]),
    ));
    bench.show_frame(STAGE_FRAMES);
    bench
}

/// Opens the pattern of 100,000 bullets, with the cells overlay on.
fn stress() -> Workbench {
    Workbench::with_file(
        concat!(env!("CARGO_MANIFEST_DIR"), "/patterns/stress_100k.ron").as_ref(),
        true,
    )
}

#[divan::bench(args = MOTIONS, sample_count = 30)]
fn an_edit_at_30_seconds(bencher: Bencher<'_, '_>, motion: &str) {
    let mut bench = spirals(motion);
    let mut degrees = 0.0;
    bencher.bench_local(|| {
        degrees += 1.0;
        bench.set_offset(degrees);
        bench.show_frame(1800)
    });
}

#[divan::bench(args = STAGE_EDITS.map(|(name, _)| name), sample_count = 20, sample_size = 1)]
fn an_edit_at_the_end_of_five_minutes(bencher: Bencher<'_, '_>, name: &str) {
    let (_, edit) = STAGE_EDITS.into_iter().find(|&(known, _)| known == name).expect("an edit");
    let mut bench = played_stage();
    let mut amount = 0;
    bencher.bench_local(|| {
        amount += 1;
        bench.edit_stage(edit, amount);
        bench.show_frame(STAGE_FRAMES)
    });
}

#[divan::bench]
fn a_scrub_in_five_minutes(bencher: Bencher<'_, '_>) {
    let mut bench = played_stage();
    let mut rng = fastrand::Rng::with_seed(1);
    bencher.bench_local(|| bench.show_frame(rng.u32(..STAGE_FRAMES)));
}

/// Measures the work of the simulation's thread and then the window's, one after the other.
#[divan::bench]
fn a_step_and_a_redraw_of_100_000_with_the_quadtree(bencher: Bencher<'_, '_>) {
    let mut bench = stress();
    let mut frame = 900;
    bench.show_frame(frame);
    bencher.bench_local(|| {
        frame += 1;
        bench.show_frame(frame)
    });
}

#[divan::bench]
fn a_redraw_of_100_000_with_the_quadtree(bencher: Bencher<'_, '_>) {
    let mut bench = stress();
    bench.show_frame(900);
    bencher.bench_local(|| bench.redraw());
}
