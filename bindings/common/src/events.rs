//! Every kind of event in one record.

use runtime::{Event, Id, PickupKind, Shot, World};

/// What happened. Each kind says what the fields of its event hold, and later versions may add kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum EventKind {
    /// `id` fired a volley of `amount` bullets.
    Fired,
    /// `id` sent the cue `name`, for a sound or a shake.
    Cue,
    /// The player was hurt, by a bullet, an enemy or a kill region unless there is no `by`.
    PlayerHit,
    /// The player was sent back to a checkpoint.
    Died,
    /// The guest `id` was struck by a bullet.
    GuestHit,
    /// A bullet entered the graze ring of `id`.
    Grazed,
    /// The enemy `id` was struck by a bullet.
    EnemyHit,
    /// The enemy `id` went on to the phase `amount`, where the first is 0.
    PhaseChanged,
    /// The player collected the pickup `id`, which gives `amount` of `name`: "score", "power", "life", "bomb",
    /// "health" or "other".
    Collected,
    /// The player entered the region `id`, which is called `name`.
    RegionEntered,
    /// The level is finished, by the exit `id` and `name` if there is one.
    Finished,
    /// The enemy `id` was destroyed, for a score of `amount`.
    EnemyDestroyed,
    /// The player's bomb cleared `amount` bullets.
    Bombed,
    /// The player beat a phase of `id` without a hit or a bomb, for a score of `amount`.
    BonusWon,
    /// The player lost their last life.
    Lost,
    /// The player came into the room `name`, with the number `amount`. All ids of the last room are gone.
    RoomEntered,
    /// A bullet vanished at a wall, or bounced off it.
    WallHit,
    /// The enemy `id` appeared. `name` is that of its type.
    EnemyEntered,
    /// The enemy `id` is gone, for whatever reason.
    EnemyLeft,
    /// The patterns of the guest `id` have nothing left to fire.
    PatternsEnded,
}

/// An event of any kind. What does not apply is `None`, zero or empty.
#[derive(Clone, Debug)]
pub struct FlatEvent<'a> {
    pub kind: EventKind,
    /// Whom or what it is about.
    pub id: Option<Id>,
    /// The bullet, or what else hurt the player.
    pub by: Option<Id>,
    /// Whose pattern that bullet came from.
    pub shooter: Option<Id>,
    /// For a bullet, the name of its emitter.
    pub name: &'a str,
    pub tags: Vec<&'a str>,
    pub position: [f32; 2],
    pub normal: [f32; 2],
    pub damage: f32,
    pub amount: u32,
}

impl<'a> FlatEvent<'a> {
    /// The events of a world's last step.
    pub fn all_of(world: &'a World) -> impl Iterator<Item = Self> {
        world.events().iter().filter_map(|event| {
            Self::of_bullet(event, world).or_else(|| Self::of_other(event, world))
        })
    }

    fn new(kind: EventKind, id: Option<Id>, position: [f32; 2]) -> Self {
        Self {
            kind,
            id,
            by: None,
            shooter: None,
            name: "",
            tags: Vec::new(),
            position,
            normal: [0.0; 2],
            damage: 0.0,
            amount: 0,
        }
    }

    fn with_shot(self, bullet: Id, shot: Shot, world: &'a World) -> Self {
        Self {
            by: Some(bullet),
            shooter: Some(shot.shooter),
            name: world.emitter_name(shot),
            tags: world.tags(shot).collect(),
            damage: shot.damage,
            ..self
        }
    }

    fn of_bullet(event: &Event, world: &'a World) -> Option<Self> {
        Some(match *event {
            Event::PlayerHit { by, shot, point, normal, .. } => {
                let hit = Self {
                    by,
                    normal,
                    ..Self::new(EventKind::PlayerHit, Some(world.player().id), point)
                };
                match by.zip(shot) {
                    Some((bullet, shot)) => hit.with_shot(bullet, shot, world),
                    None => hit,
                }
            }
            Event::GuestHit { guest, by, shot, point, normal, .. } => Self {
                normal,
                ..Self::new(EventKind::GuestHit, Some(guest), point).with_shot(by, shot, world)
            },
            Event::EnemyHit { enemy, by, shot, damage, point, normal, .. } => Self {
                normal,
                damage,
                ..Self::new(EventKind::EnemyHit, Some(enemy), point).with_shot(by, shot, world)
            },
            Event::Grazed { target, bullet, shot, point, .. } => {
                Self::new(EventKind::Grazed, Some(target), point).with_shot(bullet, shot, world)
            }
            Event::WallHit { bullet, shot, point, normal, .. } => Self {
                normal,
                ..Self::new(EventKind::WallHit, None, point).with_shot(bullet, shot, world)
            },
            _ => return None,
        })
    }

    fn of_other(event: &Event, world: &'a World) -> Option<Self> {
        let player = world.player();
        let about =
            |kind: EventKind, id: Id, position: [f32; 2]| Self::new(kind, Some(id), position);
        let where_is = |id: Id| world.actor(id).map_or([0.0; 2], |actor| actor.position);
        let name_of = |id: Id| world.entity(id).map_or("", |placed| placed.name());
        Some(match *event {
            Event::Fired { by, position, count, .. } => {
                Self { amount: count, ..about(EventKind::Fired, by, position) }
            }
            Event::Cue { cue, by, position, .. } => {
                Self { name: world.cue_name(cue), ..about(EventKind::Cue, by, position) }
            }
            Event::Died { position, .. } => about(EventKind::Died, player.id, position),
            Event::Lost { position, .. } => about(EventKind::Lost, player.id, position),
            Event::Bombed { position, cleared, .. } => {
                Self { amount: cleared, ..about(EventKind::Bombed, player.id, position) }
            }
            Event::Collected { pickup, position, kind, amount, .. } => Self {
                name: name_of_pickup(kind),
                amount,
                ..about(EventKind::Collected, pickup, position)
            },
            Event::RegionEntered { region, .. } => Self {
                name: name_of(region),
                ..about(EventKind::RegionEntered, region, player.position)
            },
            Event::Finished { exit, .. } => Self {
                name: exit.map_or("", name_of),
                ..Self::new(EventKind::Finished, exit, player.position)
            },
            Event::RoomEntered { room, .. } => Self {
                name: world.level().room_name().unwrap_or_default(),
                amount: room as u32,
                ..Self::new(EventKind::RoomEntered, None, player.position)
            },
            Event::EnemyEntered { enemy, position, .. } => Self {
                name: world.enemy_type(enemy).unwrap_or_default(),
                ..about(EventKind::EnemyEntered, enemy, position)
            },
            Event::PhaseChanged { enemy, phase, .. } => {
                Self { amount: phase, ..about(EventKind::PhaseChanged, enemy, where_is(enemy)) }
            }
            Event::BonusWon { enemy, score, .. } => {
                Self { amount: score, ..about(EventKind::BonusWon, enemy, where_is(enemy)) }
            }
            Event::EnemyDestroyed { enemy, position, score, .. } => {
                Self { amount: score, ..about(EventKind::EnemyDestroyed, enemy, position) }
            }
            Event::EnemyLeft { enemy, position, .. } => {
                about(EventKind::EnemyLeft, enemy, position)
            }
            Event::PatternsEnded { guest, .. } => {
                about(EventKind::PatternsEnded, guest, where_is(guest))
            }
            _ => return None,
        })
    }
}

fn name_of_pickup(kind: PickupKind) -> &'static str {
    match kind {
        PickupKind::Score => "score",
        PickupKind::Power => "power",
        PickupKind::Life => "life",
        PickupKind::Bomb => "bomb",
        PickupKind::Health => "health",
        _ => "other",
    }
}
