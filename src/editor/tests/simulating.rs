//! Playing, scrubbing and flying, and the pages that look into a run.

use egui_kittest::wgpu::{WgpuTestRenderer, create_render_state, default_wgpu_setup};

use super::*;
use crate::collision::broad::BroadPhase;
use crate::editor::preview::Preview;
use crate::pattern::{Layout, Ring};
use crate::value::constant;

/// Opens a file in a window that can be rendered. Without `has_gpu`, bullets are drawn as a mesh.
fn rendered(file: &str, has_gpu: bool) -> Desk {
    let state = create_render_state(default_wgpu_setup(), Default::default());
    let builder = Harness::builder().renderer(WgpuTestRenderer::from_render_state(state.clone()));
    let mut desk = Desk::build(builder, vec![file.into()]);
    desk.editor_mut().window.bullets.use_gpu(has_gpu.then_some(&state));
    desk
}

#[test]
fn time_is_paused_stepped_scrubbed_and_restarted() {
    let mut desk = Desk::new();
    desk.key(Key::Space);
    let paused_at = desk.world().frame();
    for key in [Key::Period, Key::Period, Key::Comma] {
        desk.key(key);
    }
    assert_eq!(desk.world().frame(), paused_at + 1);
    desk.click_each(&["Bottom panel", "Scrubber"]);
    assert_eq!(desk.world().frame(), 900);
    desk.click("Restart");
    assert_eq!(desk.world().frame(), 0);
    assert_eq!(desk.world().bullet_count(), 0);
    desk.click("Play");
    assert!(desk.world().frame() > 0);
}

#[test]
fn the_wheel_zooms_about_the_pointer_and_the_middle_button_pans() {
    let mut desk = Desk::new();
    let anchor = desk.on_screen([100.0, 200.0]);
    let other = desk.on_screen([200.0, 200.0]);
    desk.harness.hover_at(anchor);
    desk.harness.event(wheel(200.0));
    desk.harness.run_steps(40);
    assert!(desk.on_screen([100.0, 200.0]).distance(anchor) < 0.1);
    let growth = desk.on_screen([200.0, 200.0]).distance(anchor) / other.distance(anchor);
    assert!((growth - 2.0).abs() < 0.01);

    let target = desk.on_screen([120.0, 230.0]);
    desk.button(PointerButton::Middle, true, [100.0, 200.0]);
    desk.harness.hover_at(target);
    desk.settle();
    assert!(desk.on_screen([100.0, 200.0]).distance(target) < 0.1);
    desk.key(Key::Home);
    assert_eq!(desk.on_screen([100.0, 200.0]), anchor);
}

#[test]
fn flying_is_recorded_and_replayed_under_an_edit() {
    let mut desk = Desk::new();
    desk.new_map();
    desk.key(Key::Enter);
    desk.harness.key_down(Key::ArrowUp);
    desk.harness.run_steps(60);
    desk.harness.key_up(Key::ArrowUp);
    desk.key(Key::Escape);
    desk.key(Key::Space);
    assert!(desk.world().player().position[1] < 330.0);
    desk.drag([200.0, 456.0], [280.0, 456.0]);
    assert_eq!(desk.world().player().position, [240.0, 464.0 + 6.0]);
}

#[test]
fn dragging_the_player_moves_the_start_only_while_paused() {
    let mut desk = Desk::new();
    desk.drag([240.0, 560.0], [240.0, 560.0]);
    desk.button(PointerButton::Primary, true, [240.0, 560.0]);
    desk.harness.hover_at(desk.on_screen([100.0, 500.0]));
    desk.settle();
    desk.button(PointerButton::Primary, false, [100.0, 500.0]);
    assert!(desk.world().player_state().centre().distance(vec2(100.0, 500.0)) < 0.01);
    assert!(!desk.open().is_modified());
    desk.set("Frame", "0");
    desk.drag([240.0, 560.0], [50.0, 60.0]);
    assert_eq!(desk.pattern().stage.player, [50.0, 60.0]);
}

#[test]
fn clicking_a_bullet_shows_its_numbers_and_selects_its_emitter() {
    let mut desk = Desk::opening(&["patterns/raiden.ron"]);
    desk.set("Frame", "126");
    desk.tap([286.0, 200.0]);
    assert_eq!(desk.tab().selection.primary(), Item::Emitter(None, 1));
    assert!(desk.shows("2.50 px/frame"));
    assert!(desk.shows("60.0°"));
}

#[test]
fn the_pipeline_page_pauses_on_a_contact_lists_it_and_switches_methods() {
    let mut desk = Desk::opening(&["patterns/raiden.ron"]);
    desk.click("Pipeline");
    desk.click("Pause on contact");
    desk.harness.run_steps(150);
    assert_eq!(desk.world().frame(), 126);
    assert!(!desk.tab().preview.is_playing);
    desk.click("126 the player, a bullet of sniper 4.00 px");
    assert!(desk.shows("0.000, -1.000"));

    // The player against 19 bullets and the enemy, then the circles of the one that is near.
    desk.click("Brute force 21");
    assert_eq!(desk.workspace().settings.broad_phase, BroadPhase::Brute);
    assert_eq!(desk.tab().preview.snapshot.inspection.pair_tests, 21);
}

#[test]
fn tunnelling_is_switched_live_and_what_slips_through_is_marked() {
    let mut desk = Desk::opening(&["maps/tunnelling.ron"]);
    desk.set("Frame", "200");
    let beyond_the_wall = |desk: &Desk| {
        desk.world()
            .bullets()
            .filter(|bullet| bullet.position()[0] > 330.0 && bullet.position()[1] < 240.0)
            .count()
    };
    assert_eq!(beyond_the_wall(&desk), 0);
    assert_eq!(desk.tab().preview.snapshot.contact_history.tunnelled.len(), 0);
    desk.click("Pipeline");
    desk.click("Tunnelling mode");
    desk.click("Discrete");
    assert!(beyond_the_wall(&desk) > 0);
    assert!(!desk.tab().preview.snapshot.contact_history.tunnelled.is_empty());
}

#[test]
#[ignore = "needs a graphics driver"]
fn bullets_are_drawn_by_the_instanced_call_and_by_the_mesh() {
    for has_gpu in [true, false] {
        let mut desk = rendered("patterns/raiden.ron", has_gpu);
        desk.set("Frame", "126");
        let calls = desk
            .harness
            .output()
            .shapes
            .iter()
            .filter(|clipped| matches!(clipped.shape, egui::Shape::Callback(_)));
        assert_eq!(calls.count(), usize::from(has_gpu));

        // The fan's outer bullet is a yellow orb of radius 6 at (286.25, 200.1).
        let image = desk.harness.render().unwrap();
        let [core, rim, outside] = [286.25, 291.25, 306.0]
            .map(|x| desk.on_screen([x, 200.1]))
            .map(|at| image.get_pixel(at.x as u32, at.y as u32).0);
        assert_eq!(core, [255; 4]);
        assert!(rim[0] > 200, "{rim:?}");
        assert!(rim[2] < 130, "{rim:?}");
        assert!(outside[0] < 20, "{outside:?}");
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn sprites_look_the_same_as_instances_and_as_a_mesh() {
    let [instanced, mesh] = [true, false].map(|has_gpu| {
        let mut desk = rendered("patterns/butterflies.ron", has_gpu);
        desk.set("Frame", "200");
        let image = desk.harness.render().unwrap();
        let [min, max] = [[0.0; 2], [480.0, 640.0]].map(|at| desk.on_screen(at));
        image::imageops::crop_imm(
            &image,
            min.x as u32,
            min.y as u32,
            (max - min).x as u32,
            (max - min).y as u32,
        )
        .to_image()
    });
    let bright = mesh.pixels().filter(|pixel| pixel.0[2] > 150).count();
    let different =
        instanced.pixels().zip(mesh.pixels()).filter(|(a, b)| a.0[2].abs_diff(b.0[2]) > 40).count();
    assert!(bright > 5000, "{different} of {bright}");
    assert!(different * 20 < bright, "{different} of {bright}");
}

#[test]
fn a_saved_replay_brings_the_flight_back_and_says_when_the_pattern_has_changed() {
    let mut desk = Desk::new();
    desk.key(Key::Enter);
    desk.harness.key_down(Key::ArrowLeft);
    desk.harness.run_steps(20);
    desk.harness.key_up(Key::ArrowLeft);
    desk.key(Key::Escape);
    let run = |desk: &mut Desk, command: &str| {
        desk.click("Simulate");
        desk.click(command);
        desk.choose_path(&desk.path("flight"));
    };
    run(&mut desk, "Save a replay…");
    let recorded = desk.tab().preview.recorded_frames();
    let flown_to = desk.world().player().position;
    assert!(recorded.len() >= 20);
    desk.workspace_mut().tab_mut().preview.clear_recording();

    run(&mut desk, "Play a replay…");
    desk.harness.run_steps(recorded.end as usize);
    assert_eq!(desk.tab().preview.recorded_frames(), recorded);
    assert_eq!(desk.world().player().position, flown_to);
    assert!(!desk.shows("has changed"));

    desk.set("Every", "5");
    run(&mut desk, "Play a replay…");
    assert!(desk.shows("has changed"));
}

#[test]
fn charts_of_a_pattern_too_dense_to_measure_say_where_they_stop() {
    let mut desk = Desk::new();
    desk.open_text(
        "Pattern(emitters: [(timing: (volleys: 1), speed: 0, layouts: [Ring(count: 10)])])",
    );
    desk.click("Chart");
    let wait_for = |desk: &mut Desk, is_done: fn(&Preview) -> bool| {
        while !is_done(&desk.tab().preview) {
            std::thread::yield_now();
        }
        desk.settle();
    };
    wait_for(&mut desk, |preview| preview.with_samples(<[_]>::len) == 1800);
    assert!(!desk.shows("Not measured"));

    desk.click("Pause");
    desk.workspace_mut().parts().context.editing.edit("Crowd it", |draft| {
        let ring = Ring { count: constant(100_000.0), ..Default::default() };
        draft.pattern_mut(None).unwrap().emitters[0].layouts = vec![Layout::Ring(ring)];
    });
    desk.settle();
    wait_for(&mut desk, |preview| preview.survey_stop().is_some());
    // The survey ends after 50 million moves.
    assert_eq!(desk.tab().preview.survey_stop(), Some(500));
    let counts: Vec<u32> =
        desk.tab().preview.with_samples(|samples| samples.iter().map(|it| it.bullets).collect());
    assert_eq!(counts, [100_000; 500]);
    assert!(desk.shows("Not measured"));
}
