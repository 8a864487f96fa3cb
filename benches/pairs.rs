//! All overlapping pairs among circles of radius 4, 500 to each 480 x 640, from nothing each time.

use curtainfire::benchmarks::PairFinder;
use divan::Bencher;
use parry2d::bounding_volume::Aabb;
use parry2d::math::Vector;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};

const RADIUS: f32 = 4.0;
const COUNTS: [usize; 3] = [500, 10_000, 100_000];
/// Scenes take turns, so that the processor cannot learn the branches of one.
const SCENES: usize = 16;

fn main() {
    divan::main();
}

/// Circles that are scattered at random.
struct Scene {
    centres: Vec<[f32; 2]>,
    playfield: [f32; 2],
    /// How many pairs overlap, as broccoli counts them.
    pairs: usize,
}

impl Scene {
    fn new(count: usize, seed: u64) -> Self {
        let playfield = [480.0, 640.0].map(|side: f32| side * (count as f32 / 500.0).sqrt());
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut scene = Self {
            centres: (0..count).map(|_| playfield.map(|side| side * rng.f32())).collect(),
            playfield,
            pairs: 0,
        };
        scene.pairs = with_broccoli(&scene, &mut Vec::new());
        scene
    }

    /// Gives 1 if the two circles overlap, and otherwise 0.
    fn meet(&self, a: usize, b: usize) -> usize {
        let [x, y] = [0, 1].map(|axis| self.centres[a][axis] - self.centres[b][axis]);
        usize::from(x * x + y * y < 4.0 * RADIUS * RADIUS)
    }
}

/// Times a method of counting pairs. Every method must come to the same count.
fn measure(bencher: Bencher<'_, '_>, count: usize, mut find: impl FnMut(&Scene) -> usize) {
    let scenes: Vec<Scene> = (0..SCENES as u64).map(|seed| Scene::new(count, seed)).collect();
    let mut turns = scenes.iter().cycle();
    bencher.bench_local(|| {
        let scene = turns.next().expect("the scenes repeat for ever");
        assert_eq!(find(scene), scene.pairs);
    });
}

/// Times our quadtree of so many levels, or else our grid.
fn ours(bencher: Bencher<'_, '_>, count: usize, levels: Option<u32>) {
    let mut finder = PairFinder::default();
    measure(bencher, count, |scene| {
        let mut pairs = 0;
        finder.find(&scene.centres, RADIUS, scene.playfield, levels, |a, b| {
            pairs += scene.meet(a, b);
        });
        pairs
    });
}

#[divan::bench(args = COUNTS)]
fn our_grid(bencher: Bencher<'_, '_>, count: usize) {
    ours(bencher, count, None);
}

#[divan::bench(args = COUNTS)]
fn our_quadtree_of_8_levels(bencher: Bencher<'_, '_>, count: usize) {
    ours(bencher, count, Some(8));
}

fn with_broccoli(scene: &Scene, boxes: &mut Vec<(broccoli::axgeom::Rect<f32>, u32)>) -> usize {
    boxes.clear();
    let bounds = scene
        .centres
        .iter()
        .map(|[x, y]| broccoli::rect(x - RADIUS, x + RADIUS, y - RADIUS, y + RADIUS));
    boxes.extend(bounds.zip(0..));
    let mut pairs = 0;
    broccoli::Tree::new(boxes)
        .find_colliding_pairs(|a, b| pairs += scene.meet(a.1 as usize, b.1 as usize));
    pairs
}

#[divan::bench(args = COUNTS)]
fn peer_broccoli(bencher: Bencher<'_, '_>, count: usize) {
    let mut boxes = Vec::new();
    measure(bencher, count, |scene| with_broccoli(scene, &mut boxes));
}

#[divan::bench(args = COUNTS, sample_count = 32)]
fn peer_parry2d(bencher: Bencher<'_, '_>, count: usize) {
    let mut workspace = BvhWorkspace::default();
    measure(bencher, count, |scene| {
        let boxes = scene
            .centres
            .iter()
            .map(|&centre| Aabb::from_half_extents(centre.into(), Vector::splat(RADIUS)));
        let tree = Bvh::from_iter(BvhBuildStrategy::default(), boxes.enumerate());
        let mut pairs = 0;
        tree.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |a, b| {
            pairs += scene.meet(a as usize, b as usize);
        });
        pairs
    });
}
