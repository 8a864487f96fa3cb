//! Everything that one frame shows, in the order in which it is painted.

use super::art::Art;
use super::decals::Batch;
use super::layers::TileLayers;
use super::overlay::{Overlay, OverlayView, Overlays};
use super::pictures::Pictures;
use super::sketch::{Pen, Sketch};
use super::snapshot::FrameSnapshot;
use super::sprite::{self, Sprite};
use super::view::View;
use super::{
    actors, blocks, contacts, coverage, forces, hitboxes, hud, inspection, lasers, palette, tiles,
};
use crate::map::{Camera, Role};
use crate::math::{Aabb, vec2};

/// How strongly the backdrop covers what lies outside the playfield, and outside the camera's view.
const OUTSIDE_PLAYFIELD_DIMMING: f32 = 0.75;
const OFF_SCREEN_DIMMING: f32 = 0.3;

/// A frame in screen coordinates. Its parts are painted in the order of the fields. Bullets are apart
/// from the figures because there may be very many, which a GPU draws in one call.
#[derive(Debug)]
pub struct DrawList {
    pub below: Sketch,
    /// The bullets that have a built-in shape.
    pub sprites: Vec<Sprite>,
    /// The bullets and enemies that have the designer's art.
    pub batches: Vec<Batch>,
    pub above: Sketch,
    /// How many of the figures `above` there are up to those that dim the outside of the playfield.
    #[cfg(feature = "editor")]
    pub veil_figures: usize,
}

/// Draws the playfield, the layers that lie behind the player, and the collision that is to be seen.
/// A map that lacks art always shows all of its collision.
pub fn draw_behind(layers: TileLayers<'_>, sketch: &mut Sketch) {
    let TileLayers { map, art, .. } = layers;
    let fill = map.background.map_or(palette::PLAYFIELD, Into::into);
    sketch.rect(layers.bounds, fill, Pen::new(1.0, palette::FIELD_EDGE));
    layers.draw(false, sketch);
    let has_art = art.failures.is_empty()
        && layers.visible(false).chain(layers.visible(true)).next().is_some();
    if layers.shows_collision || !has_art {
        tiles::draw_collision(&map.collision_map(), has_art, sketch);
    } else {
        coverage::draw_bare_collision(map, art, sketch);
    }
}

impl DrawList {
    /// Describes a frame on its own level's map.
    pub fn of_snapshot(
        snapshot: &FrameSnapshot,
        art: &Art,
        view: View,
        overlays: Overlays,
    ) -> Self {
        let world = &snapshot.world;
        let tile_layers = TileLayers {
            bounds: world.level.collision_map().bounds,
            viewpoint: world.viewpoint(),
            ..TileLayers::of(world.level.map(), art)
        };
        Self::of(snapshot, tile_layers, view, &OverlayView { overlays, ..OverlayView::default() })
    }

    /// Describes a frame on these tile layers.
    pub fn of(
        snapshot: &FrameSnapshot,
        tile_layers: TileLayers<'_>,
        view: View,
        shown: &OverlayView,
    ) -> Self {
        let world = &snapshot.world;
        let overlays = shown.overlays;
        let mut below = Sketch::new(view);
        draw_behind(tile_layers, &mut below);
        let pictures = Pictures::of(&world.level, tile_layers.art);
        pictures.draw_entities(&world.level, world.frame(), Role::is_scenery, &mut below);
        blocks::draw(world, &pictures, &mut below);
        inspection::draw_below(snapshot, overlays, &mut below);
        forces::draw(world, &mut below);
        below.simplify_if_crowded(actors::places(world));
        actors::draw_below(world, &pictures, &mut below);
        let laser_thinning = lasers::thinning(world, view);
        lasers::draw(world, laser_thinning, &mut below);

        let mut batches = tile_layers.art.sprites.batches(world);
        let bullet_thinning = sprite::thinning(world, view);
        let mut sprites = sprite::of_bullets(world, view, bullet_thinning, &mut batches);
        if let Some(report) = &shown.picked {
            sprite::single_out(report, world, view, &mut sprites, &mut batches);
        }
        for enemy in world.enemies() {
            if let Some(frame) = world.enemy_sprite(enemy.id) {
                batches[frame.sheet].add(frame, enemy.position.into(), 1.0, view);
            }
        }
        batches.retain(|batch| !batch.decals.is_empty());

        let mut above = Sketch::new(view);
        tile_layers.draw(true, &mut above);
        // Bullets beyond the playfield still exist, but a game would not show them.
        dim_outside(tile_layers.bounds, OUTSIDE_PLAYFIELD_DIMMING, &mut above);
        #[cfg(feature = "editor")]
        let veil_figures = above.figures.len();
        above.simplify_if_crowded(actors::places(world));
        actors::draw_above(world, &mut above);
        if tile_layers.map.camera != Camera::Whole {
            draw_screen_edge(world.stage().camera, &mut above);
        }
        let mut notes = vec![bullet_thinning.note("bullets"), laser_thinning.note("lasers")];
        if overlays.has(Overlay::Hitboxes) {
            notes.push(hitboxes::draw(world, &shown.filter, &mut above).note("hitboxes"));
        }
        inspection::draw_above(snapshot, shown, &mut above);
        contacts::draw(snapshot, shown, &mut above);
        hud::draw(world, &mut above);
        above.footnotes(notes.into_iter().flatten().collect(), palette::SELECTION);
        Self {
            below,
            sprites,
            batches,
            above,
            #[cfg(feature = "editor")]
            veil_figures,
        }
    }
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
    use crate::draw::Figure;
    use crate::level::Level;
    use crate::math::Vec2;
    use crate::sim::{Input, World};

    fn draw_after(frames: u32, text: &str) -> DrawList {
        let mut world = World::new(&Level::from_bytes(text.as_bytes()).unwrap());
        for _ in 0..frames {
            world.step(Input::default());
        }
        let viewport = Aabb::between(Vec2::ZERO, vec2(480.0, 640.0));
        let view = View { viewport, centre: viewport.centre(), zoom: 1.0 };
        let overlays = [Overlay::Hitboxes].into_iter().collect();
        DrawList::of_snapshot(&FrameSnapshot::at_rest(world), &Art::default(), view, overlays)
    }

    fn texts(list: &DrawList) -> Vec<&str> {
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
