//! Flies, goes back after a hit, and tries another way.
//!
//! Aimed bullets and shot-down enemies depend on the path, so no forecast stays true for long. The
//! search plans two seconds, flies a little of the plan in the real simulation, and plans again.
//!
//! A hit is one of two things. If the plan saw it coming, the ship was in a dead end, and may have
//! entered that long ago. The search then goes back ever further, to the start if it must, until it
//! can plot a course from there to beyond the hit, and its plans follow that course. If that does not
//! help, one of the volleys may have been aimed to close the way, so the search has it fired again at
//! a ship that is elsewhere. If the plan did not see the hit coming, the forecast was wrong, and the
//! search backs up a little and plans more often.

use super::flight::Flight;
use super::forecast::Forecast;
use super::plan::{Goal, Plan};
use super::steering::Controls;
use super::stencil::Stencils;
use super::{course, steering};
use crate::fairness::Progress;
use crate::fairness::target::firing_position;
use crate::fairness::threats::ship_position;
use crate::map::Ship;
use crate::math::{RandomStream, Vec2, vec2};
use crate::sim::{Team, World};

/// The length of a plan.
const PLAN_FRAMES: u32 = 120;
/// The search flies this much of a plan before it plans again.
const STRIDE_FRAMES: u32 = 24;
/// It flies only this much when it comes within [`CAREFUL_FRAMES`] of its last hit.
const CAREFUL_STRIDE_FRAMES: u32 = 5;
const CAREFUL_FRAMES: u32 = 60;
/// A difficult part is over once the search is this far past its furthest hit.
const RECOVERY_FRAMES: u32 = 30;
/// How far the search backs up after a hit. Successive hits go round this list.
const BACK_UP_FRAMES: [u32; 5] = [30, 60, 120, 240, 15];
/// The search gives up after this many hits in one difficult part.
const MAX_SETBACKS: usize = 60;
/// It looks for a way round a dead end this often in one difficult part.
const MAX_DETOURS: u32 = 6;
/// It gives the ship this long to get elsewhere before a volley is fired again.
const RETAKE_FRAMES: u32 = 120;
/// A course is plotted again when this share of it has been flown, since aimed bullets may have changed.
const REPLOT_SHARE: u32 = 6;

/// Whether the search follows a course, which is then what is intended.
#[derive(Clone, Copy)]
enum Course {
    None,
    /// One is to be plotted on this frame, once a volley has been fired again.
    Due {
        frame: u32,
    },
    Followed {
        replot_frame: u32,
        end_frame: u32,
    },
}

impl Course {
    /// The state of a course that has been plotted on `frame`.
    fn followed(frame: u32, end_frame: u32) -> Self {
        let frames_to_replot = ((end_frame - frame) / REPLOT_SHARE).max(2 * STRIDE_FRAMES);
        Self::Followed { replot_frame: frame + frames_to_replot, end_frame }
    }
}

/// How an attempt has gone wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Setback {
    /// A hit that the plan saw coming.
    DeadEnd,
    /// A hit that it did not.
    Surprise,
    /// No course was found when one was due.
    NoCourse,
}

/// The state of one search. Each method that returns `None` does so because it was told to stop.
pub struct Search<'a> {
    ship: &'a Ship,
    frames: u32,
    progress: Progress<'a>,
    pub flight: Flight,
    /// Where the ship was, or is meant to be, on each frame from 0. Forecasts aim their bullets at that.
    intended: Vec<Vec2>,
    course: Course,
    home: Vec2,
    /// Where the ship heads in place of home, to try something else in a difficult part.
    diversion: Option<Vec2>,
    last_hit: u32,
    pub furthest_hit: u32,
    /// The hits, and the looks for a way round a dead end, in the present difficult part.
    setbacks: usize,
    detours: u32,
    random: RandomStream,
    stencils: Stencils,
}

impl<'a> Search<'a> {
    pub fn new(start: &World, ship: &'a Ship, frames: u32, progress: Progress<'a>) -> Self {
        let home = ship_position(start);
        Self {
            ship,
            frames,
            progress,
            flight: Flight::new(start),
            intended: vec![home],
            course: Course::None,
            home,
            diversion: None,
            last_hit: 0,
            furthest_hit: 0,
            setbacks: 0,
            detours: 0,
            random: RandomStream::new(0),
            stencils: Stencils::default(),
        }
    }

    /// Flies on from where the flight is, and returns whether it got to the end.
    pub fn run(&mut self, controls: Controls) -> Option<bool> {
        self.forget_setbacks();
        while self.flight.frame() < self.frames {
            self.flight.save_checkpoint();
            let mut setback = Some(Setback::NoCourse);
            if self.update_course()? {
                let foreseen =
                    if self.fly_a_stride(controls)? { Setback::DeadEnd } else { Setback::Surprise };
                setback = self.flight.is_hit().then_some(foreseen);
            }
            if let Some(setback) = setback {
                self.recover(setback)?;
                if self.setbacks > MAX_SETBACKS {
                    return Some(false);
                }
            } else if self.flight.frame() > self.furthest_hit + RECOVERY_FRAMES {
                self.forget_setbacks();
            }
        }
        Some(true)
    }

    fn forget_setbacks(&mut self) {
        self.setbacks = 0;
        self.detours = 0;
        self.diversion = None;
    }

    /// Plans, and flies the first part of the plan. Returns whether the plan ran into a dead end.
    fn fly_a_stride(&mut self, controls: Controls) -> Option<bool> {
        let frame = self.flight.frame();
        let end = self.frames.min(frame + PLAN_FRAMES);
        let goal = match self.course {
            Course::Followed { end_frame, .. } if end_frame >= end => {
                Goal::Waypoint(self.intended[end as usize])
            }
            _ => Goal::Near(self.favourite_place()),
        };
        let goes_on = || (self.progress)(frame);
        let forecast = Forecast::new(&self.flight.world, self.ship, &self.intended);
        let plan = Plan::new(forecast, end - frame, goal, &mut self.stencils, &goes_on)?;

        let is_careful = self.setbacks > 0 && frame.abs_diff(self.last_hit) < CAREFUL_FRAMES;
        let stride = if is_careful { CAREFUL_STRIDE_FRAMES } else { STRIDE_FRAMES };
        let stride = stride.min(end - frame) as usize;
        let inputs = steering::follow(&plan, &self.flight.world, self.ship, controls, stride);
        if matches!(goal, Goal::Near(_)) {
            if let Course::Followed { .. } = self.course {
                self.course = Course::None;
            }
            self.intended.truncate(frame as usize + 1);
        }
        self.intend(&plan.path);
        self.flight.fly_until_hit(inputs, &goes_on)?;
        Some(plan.is_dead_end)
    }

    /// Where the ship would like to be: facing an enemy, unless it is trying something else.
    fn favourite_place(&self) -> Vec2 {
        let usual = || firing_position(&self.flight.world, self.home).unwrap_or(self.home);
        self.diversion.unwrap_or_else(usual)
    }

    /// Notes where the ship is meant to be on the frames after the present one.
    fn intend(&mut self, path: &[Vec2]) {
        let first = self.flight.frame() as usize + 1;
        let end = first + path.len();
        if self.intended.len() < end {
            self.intended.resize(end, ship_position(&self.flight.world));
        }
        self.intended[first..end].copy_from_slice(path);
    }

    /// Goes back, to try another way. The remedies take turns, since it is not known which is needed.
    fn recover(&mut self, setback: Setback) -> Option<()> {
        if setback != Setback::NoCourse {
            self.last_hit = self.flight.frame();
            self.furthest_hit = self.furthest_hit.max(self.last_hit);
        }
        let attempt = self.setbacks;
        self.setbacks += 1;
        let is_even = attempt.is_multiple_of(2);
        if setback == Setback::DeadEnd
            && is_even
            && self.detours < MAX_DETOURS
            && self.find_detour()?
        {
            return Some(());
        }
        let retakes = match setback {
            Setback::DeadEnd => !is_even && attempt > 2,
            Setback::NoCourse => !attempt.is_multiple_of(4),
            Setback::Surprise => false,
        };
        if !(retakes && self.retake_a_volley()) {
            let turn = attempt % BACK_UP_FRAMES.len();
            self.flight.back_up(BACK_UP_FRAMES[turn]);
            if setback == Setback::NoCourse || turn == BACK_UP_FRAMES.len() - 1 {
                self.course = Course::None;
            }
        }
        // The square root favours the bottom of the playfield, away from most enemies.
        let share = vec2(self.random.draw(), self.random.draw().sqrt());
        self.diversion = Some(share * self.flight.world.stage().playfield.size());
        Some(())
    }

    /// Goes back to before the birth of a random bullet, so that the larger volleys are chosen more
    /// often. Returns whether there was one.
    fn retake_a_volley(&mut self) -> bool {
        let mut ids: Vec<_> = self.flight.world.bullets_of(Team::Enemy).map(|it| it.id()).collect();
        ids.sort_unstable();
        let Some(&id) = ids.get((self.random.draw() * ids.len() as f32) as usize) else {
            return false;
        };
        let [before, after] = self.flight.frames_around_birth(id);
        self.flight.back_up(self.flight.frame() - before + RETAKE_FRAMES);
        self.course = Course::Due { frame: after };
        true
    }

    /// Goes back twice as far each time, until a course leads past the furthest hit. Returns whether one does.
    fn find_detour(&mut self) -> Option<bool> {
        let mut back_frames = (2 * PLAN_FRAMES) << self.detours;
        self.detours += 1;
        loop {
            let from = self.flight.checkpoint_before(back_frames).clone();
            let path = self.plot_course(&from)?;
            if !path.is_empty() {
                self.flight.back_up(back_frames);
                self.adopt_course(&path);
                return Some(true);
            }
            if from.frame() == 0 {
                // There is likely to be none, so few more looks are worth their time.
                self.detours += MAX_DETOURS / 2;
                return Some(false);
            }
            back_frames = back_frames.saturating_mul(2);
        }
    }

    /// Plots a course if it is time to. Returns `false` if one was due, and there is none.
    fn update_course(&mut self) -> Option<bool> {
        let frame = self.flight.frame();
        let is_time = match self.course {
            Course::None => false,
            Course::Due { frame: due } => frame >= due,
            Course::Followed { replot_frame, end_frame } => {
                frame >= replot_frame && frame + PLAN_FRAMES < end_frame
            }
        };
        if !is_time {
            return Some(true);
        }
        let path = self.plot_course(&self.flight.world.clone())?;
        if !path.is_empty() {
            self.adopt_course(&path);
        } else if let Course::Followed { end_frame, .. } = self.course {
            self.course = Course::followed(frame, end_frame);
        } else {
            return Some(false);
        }
        Some(true)
    }

    /// Plots the places of the ship on the frames after that of `from`, to beyond the furthest hit.
    /// There are none if it cannot get there.
    fn plot_course(&mut self, from: &World) -> Option<Vec<Vec2>> {
        let frame = from.frame();
        let wanted = self.frames.min(self.furthest_hit + PLAN_FRAMES).saturating_sub(frame);
        let needed = self.frames.min(self.furthest_hit + RECOVERY_FRAMES).saturating_sub(frame);
        let forecast = Forecast::new(from, self.ship, &self.intended);
        let goes_on = || (self.progress)(frame);
        course::plot(&forecast, needed..wanted, self.home, &mut self.stencils, &goes_on)
    }

    fn adopt_course(&mut self, path: &[Vec2]) {
        let frame = self.flight.frame();
        let end = frame + path.len() as u32;
        self.intend(path);
        self.course = Course::followed(frame, end);
        self.diversion = path.last().copied();
    }
}
