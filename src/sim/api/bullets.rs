//! What a game reads of bullets, and does to them with bombs, shields and signals.

use super::sprites::SpriteFrame;
use crate::collision::Circle;
use crate::level::clamp_point;
use crate::math::{Vec2, heading_deg};
use crate::pattern::{CompiledEmitter, Effects, Look, Op, Program, Shape, SourceRef};
use crate::sim::blend::blended;
use crate::sim::bullets::look;
use crate::sim::bullets::pool::{BulletFlags, BulletRow, Pool};
use crate::sim::env::Env;
use crate::sim::events::Shot;
use crate::sim::ids::{BulletHandle, Id, Team};
use crate::sim::script::dispatcher::SignalHandler;
use crate::sim::world::World;

/// A live bullet.
#[derive(Clone, Copy)]
pub struct Bullet<'a> {
    world: &'a World,
    pool: &'a Pool,
    team: Team,
    row: usize,
}

/// How to draw a bullet on this frame, besides its shape, colour and size.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BulletEffects {
    /// From 0 for invisible to 1 for solid.
    pub opacity: f32,
    /// How much larger than its size it is drawn, which is 1 once any flash is over.
    pub scale: f32,
    /// How many times as long its shape is drawn.
    pub stretch: f32,
    /// Added to its heading, in degrees.
    pub rotation: f32,
    /// A higher number is drawn on top.
    pub order: i32,
}

impl BulletEffects {
    /// How much larger a bullet is as its flash begins, and how much of its opacity it then lacks.
    const FLASH_GROWTH: f32 = 1.5;
    const FLASH_FADE: f32 = 0.7;

    pub(crate) const NONE: Self =
        Self { opacity: 1.0, scale: 1.0, stretch: 1.0, rotation: 0.0, order: 0 };
}

impl<'a> Bullet<'a> {
    #[inline]
    pub(super) fn new(world: &'a World, BulletRow { team, row }: BulletRow) -> Self {
        Self { world, pool: &world.bullets.pools[team], team, row }
    }

    /// Its name for as long as it lives.
    #[inline]
    pub fn id(&self) -> Id {
        self.pool.infos[self.row].id
    }

    /// Whose side it is on.
    #[inline]
    pub fn team(&self) -> Team {
        self.team
    }

    /// Its centre, in pixels. y points down.
    #[inline]
    pub fn position(&self) -> [f32; 2] {
        self.pool.positions[self.row].into()
    }

    /// Between its last position at 0 and this one at 1, for a display that is not 60 Hz.
    #[inline]
    pub fn position_at(&self, blend: f32) -> [f32; 2] {
        let last_move = self.pool.velocities[self.row] + self.world.stage.scroll;
        blended(self.pool.positions[self.row], last_move, blend)
    }

    /// In pixels per frame, as the camera sees it.
    #[inline]
    pub fn velocity(&self) -> [f32; 2] {
        self.pool.velocities[self.row].into()
    }

    /// The way that it points, in degrees from -180 to 180: 0 is right and 90 is down.
    #[inline]
    pub fn heading(&self) -> f32 {
        heading_deg(self.forward())
    }

    /// The radius that collides, in pixels.
    #[inline]
    pub fn hit_radius(&self) -> f32 {
        self.pool.radii[self.row]
    }

    /// The radius to draw, in pixels.
    #[inline]
    pub fn size(&self) -> f32 {
        self.pool.infos[self.row].size
    }

    /// The shape to draw.
    #[inline]
    pub fn shape(&self) -> Shape {
        look::shape_of(self.pool, self.row, &self.compiled().spec.bullet)
    }

    /// Red, green and blue, in sRGB.
    #[inline]
    pub fn colour(&self) -> [u8; 3] {
        look::colour_of(self.pool, self.row, &self.compiled().spec.bullet).0
    }

    /// Its opacity, stretch, twirl, flash and draw order.
    pub fn effects(&self) -> BulletEffects {
        let appearance = self.pool.appearance(self.row);
        let address = appearance.and_then(|appearance| appearance.effects_address);
        let step = address.map(|address| &self.world.level.program().ops[address as usize]);
        let &Effects { opacity, twirl, stretch, order, flash } = match step {
            Some(Op::Look(Look { effects: Some(effects), .. })) => effects,
            _ => &self.compiled().spec.bullet.effects,
        };
        let flash_left = match appearance {
            Some(appearance) if appearance.age <= flash && flash > 0 => {
                (flash + 1 - appearance.age.max(1)) as f32 / flash as f32
            }
            _ => 0.0,
        };
        BulletEffects {
            opacity: opacity * (1.0 - BulletEffects::FLASH_FADE * flash_left),
            scale: 1.0 + BulletEffects::FLASH_GROWTH * flash_left,
            stretch,
            rotation: (f64::from(twirl) * f64::from(self.world.frame) % 360.0) as f32,
            order,
        }
    }

    /// The designer's own art, to draw in place of its shape.
    #[inline]
    pub fn sprite(&self) -> Option<SpriteFrame> {
        let emitter = self.compiled();
        let sheet = emitter.sheet?;
        let sprite = emitter.spec.bullet.sprite.as_ref()?;
        Some(SpriteFrame::of(
            sprite,
            sheet,
            sprite.looping_frame_at(self.world.frame),
            || self.heading(),
            self.colour(),
        ))
    }

    /// Returns the unit vector of its velocity or, while it stands still, of its heading.
    #[inline]
    pub(crate) fn forward(&self) -> Vec2 {
        look::forward_of(self.pool, self.row)
    }

    /// The name of the emitter that fired it.
    #[inline]
    pub fn emitter_name(&self) -> &str {
        &self.compiled().spec.name
    }

    /// Its shooter, its damage and its emitter, as an event would give them.
    #[inline]
    pub fn shot(&self) -> Shot {
        self.pool.infos[self.row].as_shot()
    }

    /// Whether its designer gave it this tag.
    #[inline]
    pub fn has_tag(&self, tag: &str) -> bool {
        self.compiled().spec.bullet.tags.iter().any(|own| own == tag)
    }

    /// Whether it is only for show, and hits nobody.
    #[inline]
    pub fn is_harmless(&self) -> bool {
        self.compiled().spec.bullet.harmless
    }

    /// Whether it is the root or the head of one of the [`lasers`](World::lasers), and collides only as that.
    #[inline]
    pub fn is_laser(&self) -> bool {
        self.pool.has(self.row, BulletFlags::LASER)
    }

    /// Whether its own circle hurts.
    #[inline]
    pub(crate) fn is_round_threat(&self) -> bool {
        !self.is_laser() && !self.is_harmless()
    }

    /// Returns the emitter that fired it.
    #[inline]
    fn compiled(&self) -> &CompiledEmitter {
        &self.world.level.program().emitters[self.emitter()]
    }

    /// Returns the index of its emitter in the program.
    #[inline]
    pub(crate) fn emitter(&self) -> usize {
        self.pool.emitter(self.row)
    }

    /// Returns the first frame on which it will not be seen.
    #[inline]
    pub(crate) fn expiry(&self) -> u32 {
        self.pool.expiries[self.row]
    }
}

impl std::fmt::Debug for Bullet<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Bullet");
        fields.field("id", &self.id()).field("position", &self.position()).finish_non_exhaustive()
    }
}

impl World {
    /// The live bullets of both teams, in no promised order.
    pub fn bullets(&self) -> impl Iterator<Item = Bullet<'_>> {
        Team::ALL.into_iter().flat_map(move |team| self.bullets_of(team))
    }

    /// The live bullets of one team.
    pub(crate) fn bullets_of(&self, team: Team) -> impl Iterator<Item = Bullet<'_>> {
        let pool = &self.bullets.pools[team];
        (0..pool.len()).map(move |row| Bullet { world: self, pool, team, row })
    }

    /// The bullet that has this id, unless it is gone. This searches all bullets.
    pub fn bullet(&self, id: Id) -> Option<Bullet<'_>> {
        Some(Bullet::new(self, self.bullets.pools.find(id)?))
    }

    /// The name of the emitter that fired a shot in this level.
    pub fn emitter_name(&self, shot: Shot) -> &str {
        let emitter = self.level.program().emitters.get(shot.emitter as usize);
        emitter.map_or("", |emitter| &emitter.spec.name)
    }

    /// The tags that the designer gave to a shot in this level.
    pub fn tags(&self, shot: Shot) -> impl Iterator<Item = &str> {
        let emitter = self.level.program().emitters.get(shot.emitter as usize);
        let tags = emitter.into_iter().flat_map(|emitter| &emitter.spec.bullet.tags);
        tags.map(String::as_str).filter(|tag| !tag.starts_with(Program::EVENT_TAG_PREFIX))
    }

    /// The number of live bullets of both teams.
    pub fn bullet_count(&self) -> usize {
        self.bullets.pools.count()
    }

    /// Removes a team's bullets that touch this circle, and returns how many there were. They set
    /// off no children. An infinite radius clears them all.
    pub fn clear_bullets(&mut self, team: Team, centre: [f32; 2], radius: f32) -> usize {
        match clamp_point(centre) {
            Some(centre) if radius >= 0.0 => self.bullets.clear(team, Circle { centre, radius }),
            _ => 0,
        }
    }

    /// Bounces a bullet off a mirror with this normal, and puts it on `team`. One that changes
    /// teams keeps its id and its path, and loses its steps and children. Returns `false` if the
    /// bullet is gone or the normal has no direction.
    pub fn reflect_bullet(&mut self, bullet: Id, normal: [f32; 2], team: Team) -> bool {
        let Some(at) = self.bullets.pools.find(bullet) else { return false };
        let Some(normal) = Vec2::from(normal).try_normalize() else { return false };
        self.bullets.reflect(at, normal);
        if team != at.team {
            for handle in self.bullet_handles_mut().filter(|handle| handle.id == bullet) {
                handle.key = BulletHandle::DISOWNED;
            }
            self.bullets.change_team(at, team);
        }
        true
    }

    /// As a Signal step does: on the next step, each bullet with this tag runs the routine of this
    /// name in its own pattern. Returns how many will.
    pub fn signal(&mut self, tag: &str, routine: &str) -> usize {
        let env = Env::new(&self.level, &self.options, self.frame);
        let program = env.level.program();
        let handler_of = |emitter: usize| {
            let pattern = &program.patterns[program.emitters[emitter].pattern];
            let &(_, routine) = pattern.routines.iter().find(|(name, _)| name == routine)?;
            Some(SignalHandler { routine, source: SourceRef::Emitter(emitter) })
        };
        let mut dispatcher = self.scripts.dispatcher(env, &mut self.problems);
        dispatcher.signal(&self.bullets.pools, tag, env.next_frame(), handler_of)
    }
}
