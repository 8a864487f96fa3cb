//! The quads that a game draws.

use curtainfire::{DrawList, Guest, Instance, Level, Subject, Team, World};

use crate::support::*;

fn drawn(world: &World, zoom: f32, blend: f32) -> DrawList {
    let mut list = DrawList::new(|_| None);
    list.update(world, world.camera_at(blend), zoom, blend);
    list
}

fn quads_of(list: &DrawList, subject: Subject) -> Vec<Instance> {
    let batches = list.batches().iter().filter(|batch| batch.subject == subject);
    batches.flat_map(|batch| &list.instances()[batch.range()]).copied().collect()
}

fn centre_of(quad: &Instance) -> [f64; 2] {
    [0, 1].map(|axis| f64::from(quad.corner[axis] + (quad.across[axis] + quad.down[axis]) / 2.0))
}

/// The colour that the list gives a point, on black, from the nearest texel of each quad there.
fn colour_at(list: &DrawList, [x, y]: [f32; 2]) -> [u8; 3] {
    let mut colour = [0.0; 3];
    for batch in list.batches() {
        let texture = list.texture(batch.texture).unwrap();
        for &Instance { corner, across, down, part, tint } in &list.instances()[batch.range()] {
            let offset = [x - corner[0], y - corner[1]];
            let cross = |a: [f32; 2], b: [f32; 2]| a[0] * b[1] - a[1] * b[0];
            let shares =
                [cross(offset, down), cross(across, offset)].map(|area| area / cross(across, down));
            if !shares.iter().all(|share| (0.0..1.0).contains(share)) {
                continue;
            }
            let [column, row] = [0, 1].map(|axis| {
                ((part[axis] + part[axis + 2] * shares[axis]) * texture.size[axis] as f32) as usize
            });
            let texel = &texture.rgba[4 * (row * texture.size[0] as usize + column)..];
            let rgba = [0, 1, 2, 3]
                .map(|channel| f32::from(texel[channel]) * f32::from(tint[channel]) / 255.0);
            colour =
                [0, 1, 2].map(|channel| rgba[channel] + colour[channel] * (1.0 - rgba[3] / 255.0));
        }
    }
    colour.map(|channel| channel.round() as u8)
}

#[test]
fn the_layouts_are_those_that_c_is_told() {
    assert_eq!([size_of::<Instance>(), size_of::<curtainfire::DrawBatch>()], [44, 16]);
}

#[test]
fn bullets_are_drawn_oldest_first_however_they_are_stored() {
    let mut world = world(
        "Pattern(emitters: [(timing: (every: 3), spin: 17, layouts: [Ring(count: 5)], speed: 1, bullet: (lifetime: (random: (20, 60))))])",
    );
    let mut shuffled_frames = 0;
    for _ in 0..100 {
        play(&mut world, 1, &[]);
        shuffled_frames += u32::from(!world.bullets().map(|bullet| bullet.id()).is_sorted());
        let quads = quads_of(&drawn(&world, 1.5, 1.0), Subject::Bullets);
        assert_eq!(quads.len(), 2 * world.bullet_count());
        for (pair, position) in quads.chunks(2).zip(positions(&world)) {
            assert_near(position, centre_of(&pair[0]), 1e-3);
            assert_near(position, centre_of(&pair[1]), 1e-3);
        }
    }
    assert!(shuffled_frames > 50);
}

#[test]
fn a_bullet_has_a_white_core_a_rim_of_its_colour_and_a_glow_at_any_zoom() {
    let text = r##"Pattern(emitters: [(muzzle: (0, 200), speed: 0, bullet: (size: 10, colour: "#c86400"))])"##;
    let mut world = world(text);
    play(&mut world, 1, &[]);
    for zoom in [0.7, 1.0, 3.0, 20.0] {
        let list = drawn(&world, zoom, 1.0);
        let at = |radii: f32| colour_at(&list, [240.0 + 10.0 * radii, 320.01]);
        assert_eq!(
            [at(0.0), at(0.8), at(2.2)],
            [[255; 3], [200, 100, 0], [7, 8, 14]],
            "zoom {zoom}"
        );
        // Half a radius out, the glow is 0.3 / 4 of the colour, on the playfield's 7.
        assert!(at(1.5)[0].abs_diff(22) <= 4, "zoom {zoom}: {:?}", at(1.5));
    }
}

#[test]
fn between_two_steps_things_are_that_far_along_their_move() {
    let mut world = world("Pattern(emitters: [(speed: 8)])");
    play(&mut world, 2, &[]);
    assert_near(
        [240.0, 130.0],
        centre_of(&quads_of(&drawn(&world, 1.0, 0.25), Subject::Bullets)[0]),
        1e-3,
    );
}

#[test]
fn a_game_gets_every_bullet_and_no_player_but_its_own() {
    let text = r#"Pattern(name: "a", emitters: [(speed: 50, layouts: [Ring(count: 1000), Stack(count: 200, speed_step: 0)])])"#;
    let mut world = World::new(&level(text).bullets_only());
    let gun = world.add_guest(Guest::new(Team::Enemy, [240.0, 320.0]));
    assert!(world.start_pattern(gun, "a"));
    play(&mut world, 1, &[]);
    let list = drawn(&world, 1.0, 1.0);
    let batches: Vec<_> = list.batches().iter().map(|batch| (batch.subject, batch.count)).collect();
    assert_eq!(batches, [(Subject::Scenery, 1), (Subject::Bullets, 400_000)]);
}

/// A map of one tile, whose sheet is a file that does not have to be an image.
fn tiled(tile: &str) -> World {
    let folder = std::path::absolute("maps/tiles/ruins.png").unwrap();
    let text = format!(
        r##"Map(shows_collision: false, player: (position: (200, 200)), layers: [(tiles: ["{tile}"])],
        tilesets: [(name: "a", image: {folder:?}, tile_size: (2, 2), scale: 8, transparent: "#040404")])"##
    );
    let file = std::env::temp_dir().join(format!("curtainfire-{}-{tile}.ron", std::process::id()));
    std::fs::write(&file, text).unwrap();
    let level = Level::load(&file);
    std::fs::remove_file(file).unwrap();
    World::new(&level.unwrap())
}

/// Two by two pixels, whose greys are 1, 2, 3 and 4.
fn numbered(_: &[u8]) -> Option<([u32; 2], Vec<u8>)> {
    Some(([2, 2], (1..=4).flat_map(|grey| [grey, grey, grey, 255]).collect()))
}

#[test]
fn tiles_come_from_the_games_decoder_flipped_and_with_their_clear_colour() {
    // The clear one shows the playfield, whose red is 7.
    for (tile, expected) in [
        ("0,0", [1, 2, 3, 7]),
        ("0,0h", [2, 1, 7, 3]),
        ("0,0d", [1, 3, 2, 7]),
        ("0,0dh", [3, 1, 7, 2]),
    ] {
        let world = tiled(tile);
        let mut list = DrawList::new(numbered);
        list.update(&world, world.camera(), 1.0, 1.0);
        let reds = [[4.0, 4.0], [12.0, 4.0], [4.0, 12.0], [12.0, 12.0]]
            .map(|point| colour_at(&list, point)[0]);
        assert_eq!((reds, list.problems().count()), (expected, 0), "{tile}");
    }
}

#[test]
fn a_texture_lasts_as_long_as_its_level_and_a_bad_image_is_named() {
    let world = tiled("0,0v");
    let mut list = DrawList::new(numbered);
    list.update(&world, world.camera(), 1.0, 1.0);
    let sheet = list.batches()[1].texture;
    list.update(&world, [[100.0; 2], [200.0; 2]], 1.0, 1.0);
    assert_eq!(list.texture(sheet).unwrap().size, [2, 2]);
    list.update(&crate::support::world("Map()"), [[f32::NAN; 2]; 2], f32::NAN, f32::INFINITY);
    assert!(list.texture(sheet).is_none());
    assert!(
        list.instances().iter().all(|quad| centre_of(quad).iter().all(|part| part.is_finite()))
    );

    let mut list = DrawList::new(|_| Some(([2, 2], vec![0; 15])));
    list.update(&world, world.camera(), 1.0, 1.0);
    let problem = list.problems().next().unwrap().to_string();
    assert!(
        problem
            .ends_with("ruins.png: the decoder gave 15 bytes for 2 x 2 pixels, which need 4 each"),
        "{problem}"
    );
}
