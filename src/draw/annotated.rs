//! A scene with all that the tools add to it.

use super::overlay::{Overlay, OverlayView, Overlays};
use super::snapshot::FrameSnapshot;
use super::{contacts, hitboxes, hud, inspection};
use crate::map::Camera;
use crate::math::{Aabb, vec2};
use crate::scene::{
    Art, Framing, Pen, Quads, Scene, SheetBatch, Sketch, Sorter, Sprite, TileLayers, View, actors,
    palette,
};
use crate::sim::{ContactReport, World};

/// The opacity of the other bullets while one is singled out.
const BYSTANDER_OPACITY: f32 = 0.3;
/// How strongly the backdrop covers what lies outside the playfield, and outside the camera's view.
const OUTSIDE_PLAYFIELD_DIMMING: f32 = 0.75;
const OFF_SCREEN_DIMMING: f32 = 0.3;

/// A frame in screen coordinates. Its parts are painted in the order of the fields. Bullets are apart
/// from the figures because there may be very many, which a GPU draws in one call.
#[derive(Debug)]
pub struct AnnotatedScene {
    pub below: Sketch,
    /// The bullets that have a built-in shape.
    pub sprites: Vec<Sprite>,
    /// The bullets that have the designer's art.
    pub batches: Vec<SheetBatch>,
    pub above: Sketch,
    /// How many of the figures `above` there are up to those that dim the outside of the playfield.
    #[cfg(feature = "editor")]
    pub veil_figures: usize,
}

impl AnnotatedScene {
    /// Describes a frame on its own level's map.
    pub fn of_snapshot(
        snapshot: &FrameSnapshot,
        art: &Art,
        view: View,
        overlays: Overlays,
    ) -> Self {
        Self::on_own_map(snapshot, art, view, &OverlayView { overlays, ..OverlayView::default() })
    }

    /// The same, with more than a choice of overlays.
    pub fn on_own_map(
        snapshot: &FrameSnapshot,
        art: &Art,
        view: View,
        shown: &OverlayView,
    ) -> Self {
        let world = &snapshot.world;
        let tile_layers = TileLayers {
            bounds: world.level.collision_map().bounds,
            viewpoint: world.viewpoint(),
            ..TileLayers::of(world.level.map(), art)
        };
        Self::of(snapshot, tile_layers, view, shown)
    }

    /// Describes a frame on these tile layers.
    pub fn of(
        snapshot: &FrameSnapshot,
        tile_layers: TileLayers<'_>,
        view: View,
        shown: &OverlayView,
    ) -> Self {
        let world = &snapshot.world;
        let framing = Framing { view, blend: 1.0, is_for_game: shown.is_as_in_game };
        let mut scene = Scene::of(world, tile_layers, framing, &mut Sorter::default());
        let mut notes = std::mem::take(&mut scene.notes);
        let mut all = if shown.is_as_in_game {
            Self::of_draw_list(scene, snapshot, shown.overlays)
        } else {
            Self::of_figures(scene, snapshot, tile_layers.bounds, shown)
        };
        let above = &mut all.above;
        if tile_layers.map.camera != Camera::Whole {
            draw_screen_edge(world.stage().camera, above);
        }
        if shown.overlays.has(Overlay::Hitboxes) {
            notes.extend(hitboxes::draw(world, &shown.filter, above).note("hitboxes"));
        }
        inspection::draw_above(snapshot, shown, above);
        contacts::draw(snapshot, shown, above);
        hud::draw(world, above);
        above.footnotes(notes, palette::SELECTION);
        all
    }

    /// Has nothing but a sketch.
    pub fn of_sketch(below: Sketch) -> Self {
        Self {
            above: Sketch::new(below.view),
            below,
            sprites: Vec::new(),
            batches: Vec::new(),
            #[cfg(feature = "editor")]
            veil_figures: 0,
        }
    }

    /// Shows a scene through the very quads that a game would get.
    fn of_draw_list(scene: Scene, snapshot: &FrameSnapshot, overlays: Overlays) -> Self {
        let mut below = Sketch::new(scene.scenery.view);
        let mut quads = Quads::default();
        quads.fill(&scene);
        quads.draw(&mut below);
        inspection::draw_below(snapshot, overlays, &mut below);
        dim_outside(snapshot.world.level.collision_map().bounds, 1.0, &mut below);
        Self::of_sketch(below)
    }

    fn of_figures(
        mut scene: Scene,
        snapshot: &FrameSnapshot,
        playfield: Aabb,
        shown: &OverlayView,
    ) -> Self {
        let view = scene.scenery.view;
        if let Some(report) = &shown.picked {
            single_out(report, &snapshot.world, &mut scene);
        }
        scene.batches.retain(|batch| !batch.instances.is_empty());
        let mut below = scene.scenery;
        inspection::draw_below(snapshot, shown.overlays, &mut below);
        below.append(scene.force_fields);
        below.append(scene.actors);
        below.append(scene.lasers);

        let mut above = Sketch::new(view);
        above.append(scene.enemies);
        above.append(scene.foreground);
        // Bullets beyond the playfield still exist, but a game would not show them.
        dim_outside(playfield, OUTSIDE_PLAYFIELD_DIMMING, &mut above);
        #[cfg(feature = "editor")]
        let veil_figures = above.figures.len();
        above.append(scene.overhead);
        above.simplify_if_crowded(actors::places(&snapshot.world));
        Self {
            below,
            sprites: scene.sprites,
            batches: scene.batches,
            above,
            #[cfg(feature = "editor")]
            veil_figures,
        }
    }
}

/// Adds the bullet of a contact as it was at that moment, and dims the others.
fn single_out(report: &ContactReport, world: &World, scene: &mut Scene) {
    let Some(look) = report.look else { return };
    let Some(track) = report.tracks[1] else { return };
    let Some(emitter) = report.b.emitter() else { return };
    let view = scene.scenery.view;
    for sprite in &mut scene.sprites {
        sprite.rgba[3] = (f32::from(sprite.rgba[3]) * BYSTANDER_OPACITY) as u8;
    }
    if let Some(frame) = world.sprite_of(emitter, look) {
        scene.batches[frame.sheet].add(frame, track.at_impact, 1.0, view);
        return;
    }
    let spec = &world.level.program().emitters[emitter].spec.bullet;
    let [red, green, blue] = look.colour(spec).0;
    scene.sprites.push(Sprite {
        centre: view.screen_from_world(track.at_impact).into(),
        axis: (look.forward * look.size(spec) * view.zoom).into(),
        rgba: [red, green, blue, u8::MAX],
        shape: look.shape(spec) as u32,
        stretch: spec.effects.stretch,
    });
}

fn draw_screen_edge(screen: Aabb, sketch: &mut Sketch) {
    dim_outside(screen, OFF_SCREEN_DIMMING, sketch);
    let edge = screen.grown(sketch.px_from_points(2.0));
    sketch.rect(edge, palette::CLEAR, Pen::new(1.0, palette::SCREEN_EDGE));
}

/// Covers all but `area` with four bands of the backdrop's colour.
fn dim_outside(area: Aabb, opacity: f32, sketch: &mut Sketch) {
    let inner = area.grown(sketch.px_from_points(1.0));
    let outer = sketch.view.visible().union(inner);
    let top = Aabb { min: outer.min, max: vec2(outer.max.x, inner.min.y) };
    let bottom = Aabb { min: vec2(outer.min.x, inner.max.y), max: outer.max };
    let left = Aabb { min: vec2(outer.min.x, inner.min.y), max: vec2(inner.min.x, inner.max.y) };
    let right = Aabb { min: vec2(inner.max.x, inner.min.y), max: vec2(outer.max.x, inner.max.y) };
    for band in [top, bottom, left, right] {
        sketch.rect(band, palette::BACKDROP.faded(opacity), Pen::NONE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Level;
    use crate::math::Vec2;
    use crate::scene::Figure;
    use crate::sim::{Input, World};

    fn draw_after(frames: u32, text: &str) -> AnnotatedScene {
        let mut world = World::new(&Level::from_bytes(text.as_bytes()).unwrap());
        for _ in 0..frames {
            world.step(Input::default());
        }
        let viewport = Aabb::between(Vec2::ZERO, vec2(480.0, 640.0));
        let view = View { viewport, centre: viewport.centre(), zoom: 1.0 };
        let overlays = [Overlay::Hitboxes].into_iter().collect();
        AnnotatedScene::of_snapshot(&FrameSnapshot::at_rest(world), &Art::default(), view, overlays)
    }

    fn texts(list: &AnnotatedScene) -> Vec<&str> {
        let figures = list.above.figures.iter();
        figures
            .filter_map(|figure| match figure {
                Figure::Text { text, .. } => Some(text.as_str()),
                _ => None,
            })
            .collect()
    }

    #[test]
    fn too_many_bullets_are_thinned_all_round_with_a_note() {
        let list = draw_after(
            1,
            "Pattern(emitters: [(speed: 50, layouts: [Ring(count: 1000), Stack(count: 200, speed_step: 0)])])",
        );
        assert_eq!(
            texts(&list),
            ["Too many bullets: 75% of them are drawn", "Too many hitboxes: 2% of them are drawn"]
        );
        let mut quadrants = [0; 4];
        for [x, y] in list.sprites.iter().map(|sprite| sprite.centre) {
            quadrants[usize::from(x > 240.0) + 2 * usize::from(y > 120.0)] += 1;
        }
        assert!(quadrants.iter().all(|count| (37_000..38_000).contains(count)), "{quadrants:?}");
    }

    #[test]
    fn thousands_of_lasers_make_a_bounded_picture_and_a_few_are_all_drawn() {
        let beams = |count: u32| {
            let text = format!(
                "Pattern(emitters: [(speed: 0, layouts: [Ring(count: {count})], bullet: (laser: Straight(warning: 0, growth: 0)))])"
            );
            let list = draw_after(3, &text);
            let is_strip = |figure: &&Figure| matches!(figure, Figure::Strip { .. });
            (list.below.figures.iter().filter(is_strip).count(), texts(&list).len())
        };
        assert_eq!(beams(100), (100, 0));
        let (strips, notes) = beams(10_000);
        assert!((100..3000).contains(&strips) && notes == 2, "{strips} and {notes}");
    }

    #[test]
    fn a_crowd_of_bodies_is_a_few_figures_with_a_speck_for_each() {
        let body = |at: usize| {
            format!("Body(radius: 1, position: ({}, {})),", 20 + at % 60 * 4, 20 + at / 60 * 4)
        };
        let list =
            draw_after(0, &format!("Map(entities: [{}])", (0..3000).map(body).collect::<String>()));
        let figures: Vec<_> = list.below.figures.iter().chain(&list.above.figures).collect();
        let runs: Vec<usize> = figures
            .iter()
            .filter_map(
                |figure| if let Figure::Specks(run) = figure { Some(run.len()) } else { None },
            )
            .collect();
        assert_eq!(runs.iter().sum::<usize>(), 3000);
        assert!(runs.len() < 30, "{runs:?}");
    }
}
