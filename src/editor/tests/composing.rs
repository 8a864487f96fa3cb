//! Building a pattern: emitters, values, curves, the outline and the timeline.

use super::*;
use crate::editor::tools::gizmos;
use crate::pattern::{Aim, Area, Laser, Layout, Step, Trigger};
use crate::value::{Easing, Value, constant, formula};

/// Starts a new pattern with one preset, paused on its first frame.
fn with_preset(name: &str) -> Desk {
    let mut desk = Desk::new();
    desk.new_pattern();
    desk.click(&format!("Add {name}"));
    desk.set("Frame", "1");
    desk
}

fn emitter_names(desk: &Desk) -> Vec<&str> {
    desk.pattern().tree().iter().map(|branch| branch.emitter.name.as_str()).collect()
}

#[test]
fn a_turning_ring_of_fans_stops_aims_and_bursts_into_roses() {
    let mut desk = with_preset("Spiral");
    desk.set("Every", "120");
    desk.click("Layout 1 Count form");
    desk.click("By rank");
    desk.click("Add layout");
    desk.click("Fan");
    assert!(desk.shows("12 bullets a volley"));
    desk.click_each(&["Timing section", "Aim section", "Bullet section"]);
    for step in ["Change speed", "Turn", "Vanish"] {
        desk.click("Add step");
        desk.click(step);
    }
    desk.click("as child");
    desk.click("Add Rose");
    let parent = &desk.pattern().emitters[0];
    assert!(matches!(parent.steps[..], [Step::Speed(_), Step::Turn(_), Step::Vanish]));
    assert_eq!(parent.children[0].timing.trigger, Trigger::End);
    desk.set("Frame", "30");
    assert!(desk.world().bullets().all(|bullet| bullet.velocity() == [0.0; 2]));
    desk.key(Key::Period);
    assert_eq!(desk.world().bullet_count(), 12 * 40);
    desk.drag_on_screen("Rank", |from| from + egui::vec2(200.0, 0.0));
    assert_eq!(desk.world().bullet_count(), 15 * 40);
}

#[test]
fn a_wrong_expression_shows_its_cause_and_the_last_good_one_stays() {
    let mut desk = with_preset("Straight");
    desk.click("Speed form");
    desk.click("Expression");
    desk.set("Speed expression", "4 + rank * 2");
    desk.set("Speed expression", "4 + rnak");
    assert!(desk.shows("did you mean `rank`?"));
    assert_eq!(&desk.pattern().emitters[0].speed, &formula("4 + rank * 2"));
    assert_eq!(desk.world().bullets().next().unwrap().velocity(), [0.0, 5.0]);
    desk.set("Speed expression", "1 / volley");
    desk.click("Problems (1)");
    assert!(desk.shows("emitter \"straight\" got no finite number for Speed"));
}

#[test]
fn a_parameter_is_a_slider_and_losing_it_is_a_problem() {
    let mut desk = Desk::opening(&["patterns/sunflower.ron"]);
    desk.set("Frame", "1");
    desk.set("pace", "2");
    assert_eq!(desk.world().bullets().next().unwrap().velocity()[1].abs(), 4.8);
    desk.click("Sunflower");
    desk.click("Remove parameter 1");
    desk.click("Problems (1)");
    desk.click("In emitter \"seeds\", unknown name `twist`");
    assert_eq!(desk.tab().selection.primary(), Item::Emitter(None, 0));
}

#[test]
fn curve_keys_are_dragged_eased_added_and_removed() {
    let mut desk = with_preset("Straight");
    desk.click("Speed form");
    desk.click("Curve");
    let keys = |desk: &Desk| match &desk.pattern().emitters[0].speed {
        Value::Curve(curve) => curve.keys.clone(),
        other => panic!("{other:?}"),
    };
    let first = desk.harness.get_by_label("Key 1").rect().center();
    desk.drag_on_screen("Key 2", |from| egui::pos2((from.x + first.x) / 2.0, first.y));
    assert_eq!(keys(&desk)[1].at, 150.0);
    assert_eq!(keys(&desk)[1].value, 3.5);
    desk.click("Key easing");
    desk.click("Hold");
    desk.harness.run_steps(60);
    for _ in 0..2 {
        desk.harness.get_by_label("Curve chart").click();
    }
    desk.settle();
    assert!(keys(&desk).iter().map(|key| key.ease).eq([
        Easing::Linear,
        Easing::Linear,
        Easing::Hold
    ]));
    desk.click("Remove this key");
    assert_eq!(keys(&desk).len(), 2);
}

#[test]
fn handles_set_the_speed_arc_aim_muzzle_and_size() {
    let mut desk = with_preset("Fan");
    let drag = |desk: &mut Desk, name: &str, to: [f32; 2]| {
        let knobs = gizmos::emitter::gizmos(&desk.workspace_mut().parts().context);
        let knob = knobs
            .into_iter()
            .find(|knob| format!("{:?}", knob.part).to_lowercase().starts_with(name))
            .unwrap();
        desk.drag(knob.at.into(), to);
    };
    drag(&mut desk, "speed", [250.0, 240.0]);
    drag(&mut desk, "arc", [140.0, 120.0]);
    drag(&mut desk, "aim", [340.0, 220.0]);
    drag(&mut desk, "muzzle", [200.0, 150.0]);
    let emitter = &desk.pattern().emitters[0];
    assert!(matches!(&emitter.layouts[0], Layout::Fan(fan) if fan.arc == constant(180.0)));
    assert_eq!(emitter.speed, constant(4.0));
    assert_eq!(&emitter.aim, &Aim::Fixed(constant(45.0)));
    assert_eq!(emitter.muzzle, [-40.0, 30.0]);
    assert!(desk.tab().preview.snapshot.paths.len() >= 7);

    desk.click("Add Rose");
    drag(&mut desk, "size", [240.0 + 36.0 + 50.0, 120.0]);
    assert!(
        matches!(&desk.pattern().emitters[1].layouts[0], Layout::Rose(rose) if rose.size == constant(50.0))
    );
}

#[test]
fn the_outline_renames_reorders_mutes_and_solos() {
    let mut desk = Desk::opening(&["patterns/raiden.ron"]);
    desk.set("Frame", "121");
    desk.key(Key::F2);
    desk.enter("aimed");
    desk.ctrl(Key::ArrowDown);
    let top = desk.harness.get_by_label("fan").rect().center();
    desk.drag_on_screen("curl", |_| top);
    assert_eq!(emitter_names(&desk), ["curl", "fan", "aimed"]);

    desk.click("Solo curl");
    assert_eq!(desk.world().bullet_count(), 8);
    desk.click("Solo curl");
    desk.click("Mute curl");
    assert_eq!(desk.world().bullet_count(), 6 + 5);
    assert!(desk.pattern().emitters[0].muted);
}

#[test]
fn an_emitter_is_copied_as_text_with_what_it_needs() {
    let mut desk = Desk::opening(&["patterns/frost_fern.ron"]);
    let text = desk.copy();
    desk.new_pattern();
    for pasted in [
        format!("```ron\n{text}```"),
        "(name: \"twigs\", speed: 3),".to_owned(),
        "hello".to_owned(),
    ] {
        desk.paste(pasted);
    }
    assert!(desk.shows("The clipboard holds no emitter"));
    assert_eq!(emitter_names(&desk), ["trunks", "rime", "twigs"]);
    assert!(
        desk.pattern().routines.iter().map(|routine| routine.name.as_str()).eq(["grow", "split"])
    );
}

#[test]
fn the_timeline_drags_start_period_and_end_and_loops() {
    let mut desk = Desk::opening(&["patterns/raiden.ron"]);
    desk.click("Speed, length and seed");
    desk.set("Timeline length", "10");
    desk.key(Key::Escape);
    let [start, second, fourth] = [100.0, 150.0, 250.0].map(|frame| desk.x_of_frame(frame, 600.0));
    desk.drag_on_screen("sniper start", |from| egui::pos2(start - 3.0, from.y));
    desk.drag_on_screen("sniper period", |from| egui::pos2(second, from.y));
    desk.drag_on_screen("sniper end", |from| egui::pos2(fourth + 5.0, from.y));
    let timing = &desk.pattern().emitters[0].timing;
    assert_eq!(timing.start, constant(100.0));
    assert_eq!(timing.every, constant(50.0));
    assert_eq!(&timing.volleys, &Some(constant(4.0)));

    desk.set("Frame", "100");
    desk.click("Loop");
    desk.drag_on_screen("Loop end", |from| egui::pos2(second, from.y));
    assert_eq!(desk.tab().preview.loop_frames, Some(100..150));
    desk.click_each(&["Speed, length and seed", "8×"]);
    desk.key(Key::Escape);
    desk.key(Key::Space);
    let mut frames = Vec::new();
    for _ in 0..30 {
        desk.harness.step();
        frames.push(desk.world().frame());
    }
    assert_eq!(frames.iter().min(), Some(&100));
    assert_eq!(frames.iter().max(), Some(&150));
}

#[test]
fn the_palette_runs_commands_and_opens_examples() {
    let mut desk = Desk::new();
    for typed in ["ex waltz", "add liss"] {
        desk.ctrl(Key::K);
        desk.enter(typed);
    }
    assert_eq!(emitter_names(&desk), ["skirt", "ribbon", "lissajous"]);
    desk.ctrl_shift(Key::O);
    desk.click("Open Fan");
    assert_eq!(desk.open().title(), "Fan");
}

#[test]
fn the_file_menu_writes_a_gif_of_the_loop() {
    let mut desk = Desk::new();
    desk.workspace_mut().tab_mut().preview.set_loop(100, 106);
    desk.click("File");
    desk.click("Export a GIF…");
    desk.choose_path(&desk.path("loop"));
    let decoder = gif::Decoder::new(fs::File::open(desk.path("loop.gif")).unwrap()).unwrap();
    assert_eq!(decoder.into_iter().count(), 3);
}

#[test]
fn a_laser_and_a_force_field_are_added_and_shaped_on_the_canvas() {
    let mut desk = Desk::new();
    desk.new_pattern();
    desk.click("Add Laser");
    desk.set("Frame", "10");
    desk.drag([240.0, 620.0], [240.0, 420.0]);
    assert!(
        matches!(&desk.pattern().emitters[0].bullet.laser, Laser::Straight(beam) if beam.length.typical(0.5) == 300.0)
    );
    assert_eq!(desk.world().lasers().count(), 3);
    desk.click("Add Field");
    desk.drag([240.0, 320.0], [100.0, 300.0]);
    desk.drag([180.0, 300.0], [150.0, 300.0]);
    assert_eq!(desk.pattern().fields[0].position, [-140.0, 180.0]);
    assert_eq!(desk.pattern().fields[0].area, Area::Circle(50.0));
    assert_eq!(
        desk.world().force_fields().map(|field| field.position).collect::<Vec<_>>(),
        [[100.0, 300.0]]
    );
}

#[test]
fn a_sprite_is_chosen_fitted_saved_and_missed() {
    let mut desk = Desk::new();
    desk.open_text("Pattern(emitters: [(bullet: (sprite: ()))])");
    image::RgbaImage::new(60, 20).save(desk.path("strip.png")).unwrap();
    desk.click("Sprite Image");
    desk.click("From a file…");
    desk.choose_path(&desk.path("strip.png"));
    // The frame fills 89.6 points, which is 4.48 for each of its pixels.
    desk.drag_on_screen("Hitbox rim", |rim| rim + egui::vec2(4.48 * 3.0, 0.0));
    desk.drag_on_screen("Pivot", |centre| centre - egui::vec2(0.0, 4.48 * 5.0));
    let bullet = &desk.pattern().emitters[0].bullet;
    let sprite = bullet.sprite.as_ref().unwrap();
    assert_eq!(sprite.frames, 3);
    assert_eq!(sprite.frame_size, [20.0; 2]);
    assert_eq!(sprite.pivot, [0.5, 0.25]);
    assert_eq!(bullet.radius.typical(0.5), 7.0);
    desk.ctrl(Key::S);
    assert!(desk.read(OPENED).contains(r#"image: "strip.png""#));
    fs::remove_file(desk.path("strip.png")).unwrap();
    desk.scan_disk();
    assert!(desk.shows("Problems (1)"));
}
