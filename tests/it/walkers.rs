//! Enemies that walk, with a box of 12 px on cells of 16, at 1 px in a frame.

use curtainfire::World;

use crate::support::*;

fn walker(drawing: &str, position: (f32, f32), tuning: &str, others: &str) -> World {
    world(&format!(
        "Map(player: (position: (0, 0)), enemy_types: [(radius: 6, walker: (speed: 1, {tuning}))],
            entities: [Enemy(position: {position:?}), {others}], {})",
        cells(drawing)
    ))
}

/// The least and the greatest x and y of its centre, once it has had time to land.
fn range(world: &mut World) -> [[f32; 2]; 2] {
    play(world, 60, &[]);
    let mut range = [[f32::MAX; 2], [f32::MIN; 2]];
    for _ in 0..600 {
        play(world, 1, &[]);
        let position = world.enemies().next().unwrap().position;
        range[0] = [0, 1].map(|axis| range[0][axis].min(position[axis]));
        range[1] = [0, 1].map(|axis| range[1][axis].max(position[axis]));
    }
    range
}

#[test]
fn it_falls_to_the_floor_and_turns_at_walls() {
    let mut world = walker("...... ...... #....# ######", (40.0, 8.0), "", "");
    assert_eq!(range(&mut world), [[22.0, 42.0], [74.0, 42.0]]);
}

#[test]
fn it_turns_at_ledges_only_if_asked() {
    let ledge = "...... ...... ..##.. ...... ######";
    let [min, max] = range(&mut walker(ledge, (48.0, 26.0), "", ""));
    assert_near(min, [38.0, 26.0], 1.0);
    assert_near(max, [58.0, 26.0], 1.0);
    let fallen = range(&mut walker(ledge, (48.0, 26.0), "turns_at_ledges: false", ""));
    assert_eq!(fallen, [[6.0, 58.0], [90.0, 58.0]]);
}

#[test]
fn it_crosses_slopes_of_both_kinds_without_taking_them_for_ledges() {
    let [min, max] =
        range(&mut walker("......... ......... ..J#bl... #########", (10.0, 42.0), "", ""));
    assert_near(min, [6.0, 26.0], 1e-3);
    assert_near(max, [138.0, 42.0], 1e-3);
}

#[test]
fn it_rides_a_lift_and_keeps_to_it() {
    let lift = "Block(position: (48, 40), size: (32, 16), path: [(0, 30)])";
    let [min, max] = range(&mut walker(&"...... ".repeat(8), (48.0, 26.0), "", lift));
    assert_near(min, [38.0, 26.0], 1.0);
    assert_near(max, [58.0, 56.0], 1.0);
}
