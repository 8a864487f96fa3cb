//! Fires one volley: aims it, lays it out and spawns its bullets.
//!
//! The order in which values are worked out here is fixed, since each may draw a random number.

use smallvec::SmallVec;

use super::aim::{Aimed, aim_volley};
use super::birthplace::birthplace;
use super::context::ScriptContext;
use super::dispatcher::PendingVolley;
use super::layout::ResolvedLayout;
use super::lead::pace_of;
use super::shooter::Shooter;
use super::skipping::Skipping;
use super::thread::{Gun, ScriptThread};
use crate::math::{Angles, AnyAngles, Vec2, direction, within_turn_deg};
use crate::pattern::{Bullet, CompiledEmitter, PaletteAxis, SourceRef};
use crate::sim::bullets::laser::LaserShape;
use crate::sim::bullets::motion::flight::Flight;
use crate::sim::bullets::motion::launch::Launch;
use crate::sim::bullets::motion::state::MotionState;
use crate::sim::bullets::pool::{BulletFlags, BulletInfo, BulletRow, NEVER, NewBullet};
use crate::sim::events::Event;
use crate::sim::ids::Handle;
use crate::sim::limits::{
    CULL_MARGIN_PX, MAX_LASERS, MAX_PRECISE_PX, MAX_SCRIPTED_BULLETS, RETURN_MARGIN_PX,
};
use crate::sim::problems::ProblemKind;
use crate::sim::streams;
use crate::value::{Colour, LastShot, Scope, SpawnContext};

/// An emitter with up to this many layouts fires without allocating.
const INLINE_LAYOUTS: usize = 16;

/// Who fires what.
#[derive(Clone, Copy)]
struct Volley<'a> {
    shooter: &'a Shooter,
    /// An index into the program's emitters.
    emitter: usize,
    compiled: &'a CompiledEmitter,
}

/// Fires the volleys that have been triggered, in order of their shooters' ids.
pub(super) fn fire_pending(context: &mut ScriptContext<'_>) {
    let pending = &mut *context.dispatcher.pending_volleys;
    pending.sort_unstable_by_key(|volley| (volley.shooter.handle.id(), volley.serial));
    // Firing triggers nothing by itself, so the list stays as it is.
    for index in 0..pending.len() {
        let PendingVolley { shooter, emitter, spawn_context, .. } =
            context.dispatcher.pending_volleys[index];
        let scope = Scope::new(context.frame_context, spawn_context, shooter.pose);
        fire(context, emitter, &shooter, &mut Gun::default(), &scope);
    }
    context.dispatcher.pending_volleys.clear();
}

/// Fires a gun's next volley from an emitter, unless that is muted, an event holds it or its condition fails. The gun
/// counts the volley and spins on either way.
pub(super) fn fire(
    context: &mut ScriptContext<'_>,
    emitter: usize,
    shooter: &Shooter,
    gun: &mut Gun,
    scope: &Scope<'_>,
) {
    let compiled = &context.env.level.program().emitters[emitter];
    let spec = &compiled.spec;
    let mut scope = scope.branch(streams::nth(gun.volleys));
    scope.spawn_context.volley = gun.volleys;
    scope.spawn_context.parent_index = scope.spawn_context.index;
    scope.spawn_context.index = 0;
    scope.spawn_context.count = 0;
    scope.last = gun.last;
    if !spec.arguments.is_empty() {
        scope.spawn_context.arguments = scope.arguments(&spec.arguments);
    }
    gun.volleys = gun.volleys.saturating_add(1);

    let condition = spec.timing.condition.as_ref();
    let frame = context.env.frame.saturating_sub(scope.spawn_context.start_frame);
    let is_held =
        spec.muted || compiled.ceasefires.iter().any(|ceasefire| ceasefire.holds_on(frame));
    if !is_held && condition.is_none_or(|condition| scope.number(condition) != 0.0) {
        let volley = Volley { shooter, emitter, compiled };
        let aimed = aim_volley(context, spec, shooter, gun, &mut scope);
        let count = lay_out(context, volley, &aimed, &mut gun.last, scope);
        gun.last.heading_deg = Some(within_turn_deg(aimed.launch.heading_deg));
        if count > 0 {
            announce(context, volley, aimed.muzzle, count);
        }
    }
    gun.spin_deg = AnyAngles::within_one_turn(gun.spin_deg + scope.number(&spec.spin));
    context.dispatcher.report_fault(context.frame_context, SourceRef::Emitter(emitter));
}

/// Tells the game, and any inspection, of a volley.
fn announce(context: &mut ScriptContext<'_>, volley: Volley<'_>, muzzle: Vec2, count: u32) {
    if muzzle.abs().max_element() > MAX_PRECISE_PX {
        context.dispatcher.report(SourceRef::Emitter(volley.emitter), ProblemKind::TooFarOut);
    }
    if matches!(volley.shooter.handle, Handle::Guest(_))
        && vanishes_at_once(context, volley, muzzle)
    {
        context.dispatcher.report(SourceRef::Emitter(volley.emitter), ProblemKind::OutsideField);
    }
    let by = volley.shooter.handle.id();
    context.ledger.events.push(Event::Fired { by, position: muzzle.into(), count });
    if let Some(cue) = volley.compiled.cue {
        context.send_cue(cue, volley.shooter);
    }
    if let Some(log) = &mut context.log {
        log.fired.push(volley.emitter as u32);
    }
}

/// Whether a volley's muzzle is where its bullets are removed.
fn vanishes_at_once(context: &ScriptContext<'_>, volley: Volley<'_>, muzzle: Vec2) -> bool {
    let spec = &volley.compiled.spec.bullet;
    let margin_px = if spec.returns || spec.attached { RETURN_MARGIN_PX } else { CULL_MARGIN_PX };
    !spec.is_laser() && !context.stage.playfield.grown(margin_px).contains(muzzle)
}

/// Spawns a bullet for each combination of places in the layouts, and returns how many there was
/// room for.
///
/// The layouts are the digits of a counter, the last changing fastest. Each bullet's launch is the
/// aimed one, changed by each layout in turn as its digit says.
fn lay_out(
    context: &mut ScriptContext<'_>,
    volley: Volley<'_>,
    aimed: &Aimed,
    last: &mut LastShot,
    mut scope: Scope<'_>,
) -> u32 {
    let mut layouts = SmallVec::<[ResolvedLayout<'_>; INLINE_LAYOUTS]>::new();
    let mut digits = SmallVec::<[u32; INLINE_LAYOUTS]>::new();
    let mut wanted = 1u64;
    for layout in &volley.compiled.spec.layouts {
        let layout = ResolvedLayout::new(layout, &mut scope);
        wanted = wanted.saturating_mul(layout.count.into());
        layouts.push(layout);
        digits.push(0);
    }
    let count = reserve(context, volley, wanted);
    scope.spawn_context.count = u32::try_from(wanted).unwrap_or(u32::MAX);
    for index in 0..count {
        scope.spawn_context.index = index;
        let bullet_scope = scope.branch(streams::nth(index));
        let mut launch = apply_layouts(aimed.launch, &layouts, &digits, &scope);
        if let Some(lead) = &aimed.lead {
            let pace = pace_of(&volley.compiled.spec, &launch, bullet_scope);
            let swivelled = aimed.launch.swivelled(lead.correction_deg(pace));
            launch = apply_layouts(swivelled, &layouts, &digits, &scope);
        }
        let speed = spawn_bullet(context, volley, &launch, bullet_scope);
        last.speed = Some(speed);
        count_up(&mut digits, &layouts);
    }
    count
}

/// Changes a volley's launch by each layout in turn, as its digit says.
#[inline(always)]
fn apply_layouts(
    mut launch: Launch,
    layouts: &[ResolvedLayout<'_>],
    digits: &[u32],
    scope: &Scope<'_>,
) -> Launch {
    let mut random = scope.spawn_context.random.branch(streams::LAYOUTS);
    for (layout, &digit) in layouts.iter().zip(digits) {
        // Bullets that share their first digits share those layouts' random numbers.
        random = random.branch(streams::nth(digit));
        layout.apply(digit, &mut launch, random, scope);
    }
    launch.position = scope.spawn_context.placing.scaled_about(launch.axis_point, launch.position);
    launch
}

/// Adds one to the counter whose digits each run up to their layout's count.
fn count_up(digits: &mut [u32], layouts: &[ResolvedLayout<'_>]) {
    for (digit, layout) in digits.iter_mut().zip(layouts).rev() {
        *digit += 1;
        if *digit < layout.count {
            return;
        }
        *digit = 0;
    }
}

/// Returns how many of the wanted bullets the limits allow. The rest are counted and reported.
fn reserve(context: &mut ScriptContext<'_>, volley: Volley<'_>, wanted: u64) -> u32 {
    let source = SourceRef::Emitter(volley.emitter);
    let bullets = &*context.bullets;
    let mut count = wanted;
    let mut keep_within = |limit: usize, used: usize, problem: ProblemKind| {
        let room = limit.saturating_sub(used) as u64;
        if count > room {
            count = room;
            context.dispatcher.report(source, problem);
        }
    };
    keep_within(
        context.env.options.max_bullets,
        bullets.pools.count(),
        ProblemKind::TooManyBullets,
    );
    if volley.compiled.is_scripted() {
        keep_within(
            MAX_SCRIPTED_BULLETS,
            bullets.pools.motion_count(),
            ProblemKind::TooManyScriptedBullets,
        );
    }
    if volley.compiled.spec.bullet.is_laser() {
        keep_within(MAX_LASERS, bullets.lasers.all().len(), ProblemKind::TooManyLasers);
    }
    if !context.spend(count, source) {
        count = 0;
    }
    context.totals.dropped = context.totals.dropped.saturating_add(wanted - count);
    count as u32
}

/// Spawns one bullet, with its laser, attachment and threads. Returns the emitter's speed for it,
/// which is that before the layouts.
fn spawn_bullet(
    context: &mut ScriptContext<'_>,
    volley: Volley<'_>,
    launch: &Launch,
    mut scope: Scope<'_>,
) -> f32 {
    let Volley { shooter, emitter, compiled } = volley;
    let spec = &compiled.spec.bullet;
    let frame = context.env.frame;
    scope.pose.position = launch.position;
    scope.pose.heading_deg = launch.heading_deg;
    let emitter_speed = scope.number(&compiled.spec.speed);
    let speed = launch.scaled(emitter_speed + launch.extra_speed);

    let is_coloured_by_age =
        spec.palette.as_ref().is_some_and(|palette| palette.by == PaletteAxis::Age);
    let needs_age = is_coloured_by_age || spec.effects.flash > 0;
    let needs_state = compiled.is_scripted() || spec.is_laser() || spec.attached || needs_age;
    let motion = MotionState::of_bullet(spec, launch, speed, needs_state, &mut scope);
    let forward =
        motion.as_ref().map_or_else(|| direction(launch.heading_deg), MotionState::forward);
    let mut bullet = NewBullet {
        position: launch.position + motion.as_ref().map_or(Vec2::ZERO, MotionState::figure_offset),
        velocity: forward * speed * scope.spawn_context.placing.scale,
        radius: scope.length(&spec.radius),
        expiry: match &spec.lifetime {
            Some(frames) => frame.saturating_add(scope.count(frames)),
            None => NEVER,
        },
        info: BulletInfo {
            id: context.ledger.new_id(),
            emitter: emitter as u32,
            source: scope.spawn_context.source,
            size: scope.length(&spec.size),
            heading_deg: launch.heading_deg,
            damage: scope.number(&spec.damage),
            colour: first_colour(spec, &scope),
            flags: BulletFlags::empty(),
        },
        // The state is large, so it is moved once: straight into the pool.
        motion: None,
    };
    if context.env.level.has_walls() {
        let centre = shooter.pose.position;
        let from = if compiled.spec.needs_clear_line { centre } else { launch.position };
        bullet.position = birthplace(context, spec, from, bullet.position, bullet.radius);
    }
    if let Some(skipping) = &mut context.skipping
        && Skipping::is_for(compiled)
        && let Some(flight) = Flight::of(&bullet, motion.as_ref(), forward, speed)
        && skipping.skips(&bullet, &flight, frame)
    {
        return emitter_speed;
    }
    let laser = context.bullets.lasers.new_shape(spec, launch.handedness, &mut scope);
    if let Some(LaserShape::Beam(beam)) = &laser {
        bullet.expiry = bullet.expiry.min(frame.saturating_add(beam.lifetime_frames()));
    }
    bullet.info.flags.set(BulletFlags::COLOURED_BY_AGE, is_coloured_by_age);
    bullet.info.flags.set(BulletFlags::LASER, laser.is_some());
    let row = context.bullets.pools[shooter.team].spawn_without_motion(&bullet);

    // Only a bullet with a motion state can have anything besides.
    if let Some(motion) = motion {
        let spawn_context = motion.spawn_context;
        context.bullets.pools[shooter.team].give_motion(row, motion);
        let handle = context.bullets.pools.handle(BulletRow { team: shooter.team, row });
        let owner = Handle::Bullet(handle);
        if let Some(shape) = laser {
            context.bullets.lasers.add(handle, shape);
        }
        if spec.attached {
            context.bullets.attachments.attach(handle, shooter.handle);
        }
        if let Some(address) = compiled.steps {
            let source = SourceRef::Emitter(emitter);
            context.dispatcher.start(ScriptThread::new(
                owner,
                source,
                address,
                spawn_context,
                frame,
            ));
        }
        context.dispatcher.start_emitters(&compiled.children, owner, &spawn_context, frame);
    }
    emitter_speed
}

/// Returns the colour of a new bullet: its palette's, or else its own.
fn first_colour(spec: &Bullet, scope: &Scope<'_>) -> Colour {
    let Some(palette) = &spec.palette else {
        return spec.colour;
    };
    let SpawnContext { volley, index, count, .. } = scope.spawn_context;
    let colour = match palette.by {
        PaletteAxis::Index | PaletteAxis::Age => palette.colour_at(index, count),
        PaletteAxis::Volley => palette.colour_at(volley, count),
        PaletteAxis::Random => palette.colour_by_chance(scope.branch(streams::COLOUR).random()),
    };
    colour.unwrap_or(spec.colour)
}
