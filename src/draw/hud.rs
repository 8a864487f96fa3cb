//! The standing of the game, on a band above the screen and one below it.
//!
//! A band lies outside the screen where the view has room, so that it hides no bullet. Otherwise it is
//! drawn at the edge of the view. Lengths are in screen points.

use crate::level::Level;
use crate::map::{EnemyType, Rules};
use crate::math::{Aabb, FRAMES_PER_SECOND, Vec2, vec2};
use crate::scene::palette::{self, Ink};
use crate::scene::{Pen, Sketch};
use crate::sim::{Boss, World};

/// The height of a band.
pub const BAND_POINTS: f32 = 24.0;
const BAR_POINTS: f32 = 5.0;
/// The gap between the phases of the bar, and between a band and the screen.
const GAP_POINTS: f32 = 2.0;
/// However small the screen is drawn, a band is wide enough for its words.
const MIN_WIDTH_POINTS: f32 = 300.0;
/// Beside the present phase, each of the others takes this share of the bar.
const OTHER_PHASE_SHARE: f32 = 0.04;

/// Whether a level has a boss or rules, and so needs room for the bands.
pub fn is_needed(level: &Level) -> bool {
    let map = level.map();
    map.player.rules != Rules::default() || map.enemy_types.iter().any(EnemyType::is_boss)
}

/// Draws the boss or the outcome above the screen, and what the player has below it.
pub fn draw(world: &World, sketch: &mut Sketch) {
    let screen = world.stage().camera;
    let is_thumbnail = sketch.view.viewport.size().x < MIN_WIDTH_POINTS;
    if is_thumbnail || !screen.overlaps(sketch.view.visible()) {
        return;
    }
    let reach_px = sketch.px_from_points(BAND_POINTS / 2.0 + GAP_POINTS);
    let above = band_at(screen.min.y - reach_px, screen, sketch);
    let below = band_at(screen.max.y + reach_px, screen, sketch);
    if world.is_finished() {
        let text = format!("Finished, with {} points", world.score());
        sketch.rect(above, palette::LABEL_BACKING, Pen::NONE);
        sketch.text(above.centre(), text, palette::EXIT);
    } else if let Some(boss) = world.boss() {
        draw_boss(&boss, above, sketch);
    }
    let has_rules = world.level.map().player.rules != Rules::default();
    let has_room = below.min.y >= screen.max.y;
    if has_rules || (has_room && is_needed(&world.level)) {
        draw_player(world, below, sketch);
    }
}

/// Returns a band as wide as the screen, with its middle as near to `y` as the view allows.
fn band_at(y: f32, screen: Aabb, sketch: &Sketch) -> Aabb {
    let visible = sketch.view.visible();
    let width = screen.size().x.max(sketch.px_from_points(MIN_WIDTH_POINTS));
    let size = vec2(width, sketch.px_from_points(BAND_POINTS)).min(visible.size());
    Aabb::around(vec2(screen.centre().x, y), size / 2.0).kept_within(visible)
}

fn draw_boss(boss: &Boss<'_>, band: Aabb, sketch: &mut Sketch) {
    sketch.rect(band, palette::LABEL_BACKING, Pen::NONE);
    let bar_top = band.max.y - sketch.px_from_points(BAR_POINTS);
    draw_health(boss, Aabb { min: vec2(band.min.x, bar_top), ..band }, sketch);

    let line = Aabb { max: vec2(band.max.x, bar_top), ..band };
    let mut facts = Vec::new();
    if boss.is_shielded {
        facts.push("shielded".to_owned());
    } else if boss.bonus > 0 {
        facts.push(format!("bonus {}", boss.bonus));
    }
    if let Some(frames) = boss.frames_left {
        facts.push(format!("{} s", frames.div_ceil(FRAMES_PER_SECOND)));
    }
    let facts = facts.join("   ");
    let room_px = line.size().x - sketch.half_size_of_label(&facts).x * 2.0;
    let title = if boss.phase_name.is_empty() { boss.name } else { boss.phase_name };
    let title = shortened(title, room_px, sketch);
    write_at_side(line, -1.0, title, palette::WHITE, sketch);
    write_at_side(line, 1.0, facts, palette::SCORE, sketch);
}

/// Draws a short block for each phase that is to come, the present one's health, and a dark block for each
/// that is over. A phase that nothing hurts is grey.
fn draw_health(boss: &Boss<'_>, bar: Aabb, sketch: &mut Sketch) {
    let others = boss.phase_count.saturating_sub(1) as f32;
    let other_width = bar.size().x * OTHER_PHASE_SHARE.min(0.5 / others);
    let gap_px = sketch.px_from_points(GAP_POINTS).min(other_width / 2.0);
    let ink = match boss.health {
        None => palette::CANDIDATE,
        Some(_) if boss.is_shielded => palette::SHIELD,
        Some(_) => palette::LIFE,
    };
    let mut left = bar.min.x;
    for phase in (0..boss.phase_count).rev() {
        let (width, filled, ink) = match phase.cmp(&boss.phases_done) {
            std::cmp::Ordering::Less => (other_width, 0.0, palette::LIFE),
            std::cmp::Ordering::Greater => (other_width, 1.0, palette::LIFE),
            std::cmp::Ordering::Equal => {
                (bar.size().x - others * other_width, boss.health.unwrap_or(1.0), ink)
            }
        };
        let block = |share: f32| Aabb {
            min: vec2(left, bar.min.y),
            max: vec2(left + (width - gap_px) * share, bar.max.y),
        };
        sketch.rect(block(1.0), ink.dimmed(0.25), Pen::NONE);
        if filled > 0.0 {
            sketch.rect(block(filled), ink, Pen::NONE);
        }
        left += width;
    }
}

fn draw_player(world: &World, band: Aabb, sketch: &mut Sketch) {
    sketch.rect(band, palette::LABEL_BACKING, Pen::NONE);
    let lives = world.lives().map(|lives| match lives {
        0 => ("No lives left".to_owned(), palette::ERROR),
        _ => (format!("Lives {lives}"), palette::LIFE),
    });
    let health =
        world.hit_points().map(|[left, full]| (format!("Health {left} of {full}"), palette::LIFE));
    let bombs = world.bombs().map(|bombs| (format!("Bombs {bombs}"), palette::BOMB));
    let power = (format!("Power {}", world.power()), palette::POWER);
    let mut rest = band;
    for (text, ink) in lives.into_iter().chain(health).chain(bombs).chain([power]) {
        let width_px = sketch.half_size_of_label(&text).x * 2.0;
        write_at_side(rest, -1.0, text, ink, sketch);
        rest.min.x += width_px + sketch.px_from_points(6.0);
    }
    write_at_side(band, 1.0, format!("Score {}", world.score()), palette::SCORE, sketch);
}

/// Writes at the left of a line if `side` is -1, and at its right if it is 1.
fn write_at_side(line: Aabb, side: f32, text: String, ink: Ink, sketch: &mut Sketch) {
    let from_middle_px = line.size().x / 2.0 - sketch.half_size_of_label(&text).x;
    sketch.text(line.centre() + Vec2::X * side * from_middle_px, text, ink);
}

/// Cuts a text to about this width.
fn shortened(text: &str, width_px: f32, sketch: &Sketch) -> String {
    let share = width_px / (sketch.half_size_of_label(text).x * 2.0);
    if share >= 1.0 {
        return text.to_owned();
    }
    let kept = (text.chars().count() as f32 * share) as usize;
    text.chars().take(kept.saturating_sub(2)).chain("...".chars()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::{Figure, View};

    #[test]
    fn it_says_how_the_fight_stands_from_the_first_frame_and_covers_none_of_the_screen() {
        let text = r#"Map(player: (rules: (lives: 3, bombs: (count: 2), power: 4)), entities: [Enemy()],
            enemy_types: [(entrance: (), phases: [(name: "Dawn", frames: 90, bonus: 500), ()])])"#;
        let world = World::new(&Level::from_bytes(text.as_bytes()).unwrap());
        let screen = world.stage().camera;
        let view = View { viewport: screen.grown(30.0), centre: screen.centre(), zoom: 1.0 };
        let mut sketch = Sketch::new(view);
        draw(&world, &mut sketch);
        let mut texts = Vec::new();
        for figure in &sketch.figures {
            match figure {
                Figure::Text { text, .. } => texts.push(text.as_str()),
                Figure::Rect { area, .. } => assert!(!area.overlaps(screen), "{area:?}"),
                _ => panic!("{figure:?}"),
            }
        }
        assert_eq!(texts, ["Dawn", "bonus 500   2 s", "Lives 3", "Bombs 2", "Power 4", "Score 0"]);
    }
}
