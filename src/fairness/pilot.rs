//! A model of a person at the keys. Its numbers are plausible guesses, not measurements of people.

use std::collections::VecDeque;

use super::{threats, warnings};
use crate::collision::Sweep;
use crate::map::Ship;
use crate::math::{Aabb, RandomStream, Vec2, direction};
use crate::sim::{Button, Input, World};

#[derive(Clone, Copy, Debug)]
pub struct Skill {
    pub name: &'static str,
    /// It acts on what the screen showed this long ago.
    pub delay_frames: u32,
    /// The most that it misjudges a position by.
    pub blur_px: f32,
    /// It keeps a key down for up to this much longer than it meant to.
    pub clumsy_frames: u32,
    /// How many of the nearest threats it follows.
    pub attention: usize,
}

pub const SKILLS: [Skill; 3] = [
    Skill { name: "novice", delay_frames: 24, blur_px: 6.0, clumsy_frames: 4, attention: 10 },
    Skill { name: "regular", delay_frames: 18, blur_px: 4.0, clumsy_frames: 3, attention: 16 },
    Skill { name: "expert", delay_frames: 12, blur_px: 2.0, clumsy_frames: 1, attention: 32 },
];

/// It looks at the screen, and can change keys, this often.
const GLANCE_FRAMES: u32 = 3;
const FORESIGHT_FRAMES: f32 = 36.0;
/// It minds anything that would pass closer than this.
const COMFORT_PX: f32 = 14.0;
const DASH_FRAMES: f32 = 18.0;
/// It feels at home this near to where it started.
const HOME_PX: f32 = 80.0;
/// The danger that it would take on to end a pixel nearer to that.
const HOMESICKNESS: f32 = 0.0004;

/// Holding a direction for a while, and then standing still.
#[derive(Clone, Copy, Debug)]
struct Move {
    towards: Vec2,
    is_focused: bool,
    frames: f32,
}

pub struct Pilot<'a> {
    skill: Skill,
    ship: &'a Ship,
    dice: RandomStream,
    moves: Vec<Move>,
    /// From the field's top left, like the threats.
    home: Vec2,
    /// Each with its frame. The first is the one that it acts on.
    glances: VecDeque<(u32, Vec<Sweep>)>,
    held: Input,
    held_until: u32,
    /// The share of its moves that looked like a hit when it last chose.
    pub pressure: f32,
}

impl<'a> Pilot<'a> {
    pub fn new(skill: Skill, ship: &'a Ship, start: &World, dice: RandomStream) -> Self {
        // It knows how clumsy it is.
        let tap_frames = (GLANCE_FRAMES + skill.clumsy_frames) as f32;
        let ways = (0..8).flat_map(|eighth| {
            let towards = direction(45.0 * eighth as f32);
            [(true, tap_frames), (false, tap_frames), (false, DASH_FRAMES)]
                .map(|(is_focused, frames)| Move { towards, is_focused, frames })
        });
        let stay = Move { towards: Vec2::ZERO, is_focused: false, frames: 0.0 };
        Self {
            skill,
            ship,
            dice,
            moves: std::iter::once(stay).chain(ways).collect(),
            home: start.player_state().centre() - start.stage().field.min,
            glances: VecDeque::new(),
            held: Input::default(),
            held_until: 0,
            pressure: 0.0,
        }
    }

    /// Call it on every frame.
    pub fn steer(&mut self, world: &World) -> Input {
        let frame = world.frame();
        if frame.is_multiple_of(GLANCE_FRAMES) {
            self.glance(world);
        }
        if frame >= self.held_until {
            let chosen = self.choose(world);
            let input = Input::default().stick(chosen.towards.into());
            self.held = input.button(Button::Focus, chosen.is_focused).button(Button::Fire, true);
            let late_frames = self.dice.draw() * (self.skill.clumsy_frames + 1) as f32;
            self.held_until = frame + GLANCE_FRAMES + late_frames as u32;
        }
        self.held
    }

    fn glance(&mut self, world: &World) {
        let corner = world.stage().field.min;
        let frame = world.frame();
        let screen = world.stage().camera.moved(-corner);
        let ship = world.player_state().centre() - corner;
        let delay = self.skill.delay_frames as f32;
        let on_screen =
            threats(world).chain(warnings(world)).filter(|threat| threat.bounds().overlaps(screen));
        let mut seen: Vec<(f32, Sweep)> = on_screen
            .map(|threat| {
                (nearest_pass(&threat, ship, Vec2::ZERO, delay, delay + FORESIGHT_FRAMES).0, threat)
            })
            .filter(|&(gap_px, _)| gap_px < self.ship.speed * DASH_FRAMES + COMFORT_PX)
            .collect();
        seen.sort_by(|a, b| a.0.total_cmp(&b.0));
        let judged = seen.into_iter().take(self.skill.attention).map(|(_, mut threat)| {
            threat.circle.centre +=
                direction(360.0 * self.dice.draw()) * self.dice.draw() * self.skill.blur_px;
            threat
        });
        self.glances.push_back((frame, judged.collect()));
        while self.glances.get(1).is_some_and(|&(then, _)| then + self.skill.delay_frames <= frame)
        {
            self.glances.pop_front();
        }
    }

    fn choose(&mut self, world: &World) -> Move {
        let weighed = self.moves.iter().map(|&way| (way, self.weigh(way, world)));
        let mut best = (self.moves[0], f32::INFINITY);
        let mut deadly = 0;
        for (way, (cost, is_deadly)) in weighed {
            deadly += u32::from(is_deadly);
            best = if cost < best.1 { (way, cost) } else { best };
        }
        self.pressure = deadly as f32 / self.moves.len() as f32;
        best.0
    }

    /// How much it dislikes a move, and whether that looks like a hit. It expects straight flight.
    fn weigh(&self, way: Move, world: &World) -> (f32, bool) {
        let field = world.stage().field;
        let radius = world.scene().map.player.radius;
        let speed = if way.is_focused { self.ship.focus_speed } else { self.ship.speed };
        let from = world.player_state().centre() - field.min;
        let to = (from + way.towards * speed * way.frames).clamp(Vec2::ZERO, field.size());
        let velocity = (to - from) / way.frames.max(1.0);
        let mut cost = (to.distance(self.home) - HOME_PX).max(0.0) * HOMESICKNESS;
        let mut is_deadly = false;
        let mut mind = |gap_px: f32, in_frames: f32| {
            let nearness = (1.0 - gap_px / COMFORT_PX).clamp(0.0, 1.0);
            cost += (nearness * nearness + if gap_px < 0.0 { 4.0 } else { 0.0 }) * 8.0
                / (8.0 + in_frames);
            is_deadly |= gap_px < 0.0;
        };
        let old_enough =
            |(then, _): &&(u32, Vec<Sweep>)| then + self.skill.delay_frames <= world.frame();
        if let Some((then, seen)) = self.glances.front().filter(old_enough) {
            // A threat's leg starts a frame before it was seen.
            let now = (world.frame() - then + 1) as f32;
            for threat in seen {
                let moving = nearest_pass(threat, from, velocity, now, now + way.frames);
                let standing =
                    nearest_pass(threat, to, Vec2::ZERO, now + way.frames, now + FORESIGHT_FRAMES);
                let (gap_px, time) = if moving.0 < standing.0 { moving } else { standing };
                mind(gap_px - radius, time - now);
            }
        }
        if world.scene().has_walls {
            let [min, max] = world.player_box().map(Vec2::from);
            let terrain = &world.scene().terrain;
            for frames in [DASH_FRAMES / 3.0, DASH_FRAMES, FORESIGHT_FRAMES] {
                let moved = velocity * frames.min(way.frames) + world.stage().scroll * frames;
                let mut cells = terrain.cells_in(Aabb { min, max }.moved(moved));
                if cells.any(|(_, cell)| cell.is_wall() || cell.harmful_part().is_some()) {
                    mind(-1.0, frames);
                }
            }
        }
        (cost, is_deadly)
    }
}

/// The least gap between a threat's rim and a point that is at `point` at `start`, and its time.
fn nearest_pass(threat: &Sweep, point: Vec2, velocity: Vec2, start: f32, end: f32) -> (f32, f32) {
    let offset = threat.at(start).centre - point;
    let closing = threat.velocity - velocity;
    let frames =
        (-offset.dot(closing) / closing.length_squared().max(1e-9)).clamp(0.0, end - start);
    ((offset + closing * frames).length() - threat.circle.radius, start + frames)
}
