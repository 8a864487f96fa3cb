//! What the timeline and the overlays say of a run.

use super::*;
use crate::draw::{AnnotatedScene, Overlay, OverlayView};
use crate::editor::tools::state::Pick;
use crate::editor::ui::texture_of;
use crate::editor::workspace::Tab;
use crate::map::Entry;
use crate::pattern::Shape;
use crate::scene::atlas::Atlas;
use crate::scene::{Figure, TileLayers, palette};

/// The second emitter's one bullet touches the player after (440 - 3 - 4) / 5 = 86.6 moves, and is
/// 2 px deep at the end of move 87. The first emitter's misses.
const ONE_HIT: &str = r##"Pattern(emitters: [
    (name: "wide", aim: Fixed(80)),
    (name: "guilty", timing: (volleys: 1), speed: 5, bullet: (shape: Star, colour: "#102030")),
])"##;

fn opened(text: &str) -> Desk {
    let mut desk = Desk::new();
    desk.open_text(text);
    desk.finish_survey();
    desk
}

/// Describes the frame on show with the default overlays and the editor's filter.
fn drawn(desk: &Desk, is_paused: bool, pointer: Option<[f32; 2]>) -> AnnotatedScene {
    drawn_with(&[Overlay::Normals, Overlay::Penetration], desk, is_paused, pointer)
}

fn drawn_with(
    overlays: &[Overlay],
    desk: &Desk,
    is_paused: bool,
    pointer: Option<[f32; 2]>,
) -> AnnotatedScene {
    let Tab { preview, live, toolbox, .. } = desk.tab();
    let map = live.level.map();
    let tiles = TileLayers { shows_collision: true, ..TileLayers::of(map, &live.art) };
    let shown = OverlayView {
        overlays: overlays.iter().copied().collect(),
        filter: preview.filter.clone(),
        is_paused,
        pointer: pointer.map(Into::into),
        picked: if let Some(Pick::Contact(report)) = toolbox.pick { Some(report) } else { None },
        is_as_in_game: false,
    };
    AnnotatedScene::of(&preview.snapshot, tiles, desk.view(), &shown)
}

/// The length on the screen of the shaft of each normal's arrow.
fn normals(list: &AnnotatedScene) -> Vec<f32> {
    let length = |figure: &Figure| match figure {
        Figure::Line { ends, pen } if pen.ink.0[..3] == palette::NORMAL.0[..3] => {
            Some(ends[0].distance(ends[1]))
        }
        _ => None,
    };
    list.above.figures.iter().filter_map(length).collect()
}

fn depth_labels(list: &AnnotatedScene) -> usize {
    let is_depth =
        |figure: &&Figure| matches!(figure, Figure::Text { text, .. } if text.ends_with(" px"));
    list.above.figures.iter().filter(is_depth).count()
}

#[test]
fn one_click_on_a_hit_shows_the_bullet_and_its_card() {
    let mut desk = opened(ONE_HIT);
    let whole_view = desk.view();
    desk.click("Hit on frame 87");
    assert_eq!(
        (desk.world().frame(), desk.tab().selection.primary()),
        (87, Item::Emitter(None, 1))
    );
    for text in ["Hit by a bullet of guilty", "240.00, 557.00", "0.000, -1.000", "2.000 px"] {
        assert!(desk.has(text), "{text}");
    }
    assert!(
        desk.view().centre.distance(vec2(240.0, 557.0)) < 0.01
            && desk.view().zoom > 2.0 * whole_view.zoom
    );

    // The hit has used the bullet up, but it is drawn where it touched.
    assert!(desk.world().bullets().all(|bullet| bullet.shape() != Shape::Star));
    let guilty = *drawn(&desk, true, None).sprites.last().unwrap();
    assert_eq!((guilty.shape, guilty.rgba), (Shape::Star as u32, [0x10, 0x20, 0x30, 255]));
    assert!(Pos2::from(guilty.centre).distance(desk.on_screen([240.0, 553.0])) < 0.1);

    desk.key(Key::Period);
    assert!(!desk.shows("Hit by") && desk.view().zoom == whole_view.zoom);
}

#[test]
fn a_card_follows_an_edit_and_goes_with_its_contact() {
    let mut desk = opened(ONE_HIT);
    desk.click("Hit on frame 87");
    desk.set("Hit radius", "5");
    assert!(desk.has("3.000 px"));
    desk.set("Offset", "40");
    assert!(!desk.shows("Hit by"));
}

#[test]
fn an_enemys_steps_and_signals_are_marks_that_lead_to_their_frames() {
    let mut desk = opened(
        r#"Pattern(emitters: [(bullet: (tags: ["all"]))], routines: [(name: "stop", steps: [Speed()])],
            steps: [Wait(99), Glide(x: 50, frames: 200), Signal(tag: "all", routine: "stop")])"#,
    );
    desk.click("Glide on frame 100");
    assert_eq!(desk.world().frame(), 100);
    desk.click("Signal to all on frame 300");
    assert_eq!(desk.world().frame(), 300);
    // That is a step of the bullets, not of the enemy.
    assert!(!desk.shows("Change speed on frame"));
}

#[test]
fn phases_are_bands_and_a_wave_after_a_boss_has_one_time_everywhere() {
    let mut desk = opened(
        r#"Map(camera: Scrolling(speed: 0), enemy_types: [(name: "wasp"),
                (name: "boss", holds_scroll: true, phases: [(name: "Dawn", frames: 120), (name: "Dusk", frames: 180)])],
            entities: [Enemy(kind: "boss", position: (240, 99), entry: Frame(60)), Enemy(kind: "wasp", position: (99, 99), entry: Frame(120))])"#,
    );
    desk.click("Dusk on frame 180");
    assert_eq!((desk.world().frame(), desk.world().enemy_states()[0].phase), (180, 1));

    // The boss holds the clock for 300 frames.
    desk.click("wasp at 7.0 s");
    assert_eq!(desk.field("On a frame").accesskit_node().numeric_value(), Some(420.0));
    assert!((desk.rect("Wave 2").center().x - desk.x_of_frame(420.0, 1800.0)).abs() < 0.5);
    desk.set("On a frame", "600");
    assert_eq!(desk.map().entities[1].enemy().unwrap().entry, Entry::Frame(300));
    desk.finish_survey();
    assert!(desk.has("wasp at 10.0 s"));
}

#[test]
fn one_filter_serves_the_marks_the_list_and_the_pause() {
    // The body meets the edge on frame 10, and the bullet the player on frame 87.
    let mut desk = opened(
        r#"Map(enemy_types: [(name: "gun", phases: [(pattern: "p")])],
            patterns: [(key: "p", pattern: (emitters: [(name: "shot", timing: (volleys: 1), speed: 5)]))],
            entities: [Enemy(kind: "gun", position: (240, 120)), Body(position: (31, 300), velocity: (-2, 0))])"#,
    );
    let next_pause = |desk: &mut Desk| {
        desk.set("Frame", "0");
        desk.key(Key::Space);
        wait_until("it pauses", || {
            desk.harness.step();
            !desk.tab().preview.is_playing
        });
        desk.settle();
        desk.world().frame()
    };
    desk.click_each(&["Pipeline", "Pause on contact"]);
    assert_eq!(next_pause(&mut desk), 10);
    assert!(desk.shows("edge, Body") && normals(&drawn(&desk, true, None)).len() == 1);

    desk.click_each(&["Overlays", "The player"]);
    desk.key(Key::Escape);
    assert!(!desk.shows("edge, Body") && normals(&drawn(&desk, true, None)).is_empty());
    assert_eq!(next_pause(&mut desk), 87);

    desk.click_each(&["Body", "Overlays", "The selection"]);
    desk.key(Key::Escape);
    assert!(normals(&drawn(&desk, true, None)).is_empty());
    assert_eq!(next_pause(&mut desk), 10);

    // A frame later it still fades while playing, but is gone from a paused picture.
    desk.key(Key::Period);
    assert_eq!(normals(&drawn(&desk, false, None)).len(), 1);
    assert!(normals(&drawn(&desk, true, None)).is_empty());
}

#[test]
fn resting_on_a_floor_is_marked_only_when_asked_for() {
    let mut desk = Desk::new();
    desk.ctrl(Key::N);
    desk.click("Platformer room");
    desk.set("Frame", "60");
    assert!(normals(&drawn(&desk, true, None)).is_empty());
    desk.click_each(&["Overlays", "Mark resting on a floor too"]);
    assert_eq!(normals(&drawn(&desk, true, None)).len(), 1);
}

#[test]
fn in_a_crowd_marks_shrink_and_few_have_labels() {
    let bodies = |count: usize| {
        let body = |row: usize| {
            format!(
                "Body(radius: 4, position: (5, {}), velocity: ({}, 0)),",
                20 + row * 18,
                -2.0 - row as f32 / 10.0
            )
        };
        let mut desk =
            opened(&format!("Map(entities: [{}])", (0..count).map(body).collect::<String>()));
        desk.set("Frame", "1");
        desk
    };
    let few = drawn(&bodies(5), true, None);
    let desk = bodies(28);
    let crowd = drawn(&desk, true, None);
    assert_eq!((normals(&few).len(), depth_labels(&few)), (5, 5));
    assert_eq!((normals(&crowd).len(), depth_labels(&crowd)), (28, 3));
    assert!(normals(&crowd)[0] < 0.7 * normals(&few)[0]);
    // The shallowest has one while it is pointed at.
    assert_eq!(depth_labels(&drawn(&desk, true, Some([1.0, 20.0]))), 4);
}

#[test]
fn the_filter_also_serves_hitboxes_and_what_tunnelled() {
    // Move 4 takes the bullet from 80 px before the player to 40 px past.
    let mut desk = opened(
        r#"Map(tunnelling: Discrete, player: (position: (240, 560)),
            enemy_types: [(name: "gun", phases: [(pattern: "p")])],
            patterns: [(key: "p", pattern: (emitters: [(timing: (volleys: 1), speed: 120)]))],
            entities: [Enemy(kind: "gun", position: (240, 120)), Body(position: (31, 300))])"#,
    );
    let marks = |desk: &Desk| {
        let list = drawn_with(&[Overlay::Hitboxes, Overlay::Sweeps], desk, false, None);
        let figures = || list.above.figures.iter();
        let hitboxes = figures().filter(
            |figure| matches!(figure, Figure::Circle { pen, .. } if pen.ink == palette::HITBOX),
        );
        let labels = figures()
            .filter(|figure| matches!(figure, Figure::Text { text, .. } if text == "tunnelled"));
        (hitboxes.count(), labels.count())
    };
    desk.set("Frame", "4");
    // The enemy, its bullet, the body and the player.
    assert_eq!(marks(&desk), (4, 1));
    desk.click_each(&["Overlays", "The player"]);
    desk.key(Key::Escape);
    assert_eq!(marks(&desk), (1, 1));
    desk.click_each(&["Body", "Overlays", "The selection"]);
    desk.key(Key::Escape);
    assert_eq!(marks(&desk), (1, 0));
}

#[test]
fn the_canvas_can_be_painted_from_a_games_draw_list() {
    let mut desk = opened(ONE_HIT);
    let atlas_vertices = |desk: &Desk| {
        let atlas = texture_of(&desk.harness.ctx, &Atlas::get().bitmap);
        let canvas = desk.view().viewport;
        let meshes =
            desk.harness.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
                egui::Shape::Mesh(mesh) if mesh.texture_id == atlas => Some(mesh),
                _ => None,
            });
        let on_canvas =
            |vertex: &&egui::epaint::Vertex| canvas.contains(<[f32; 2]>::from(vertex.pos).into());
        meshes.flat_map(|mesh| &mesh.vertices).filter(on_canvas).count()
    };
    let bullets = desk.world().bullet_count();
    assert_eq!(atlas_vertices(&desk), 8 * bullets);
    desk.click_each(&["View", "As a game draws it"]);
    // The playfield, the ship and the enemy are quads of the atlas now too.
    assert!(atlas_vertices(&desk) > 8 * bullets + 4 * 20);
}
