//! The bullets as a saved world has them.

use serde::{Deserialize, Serialize};

use super::Bullets;
use super::attachments::Attachments;
use super::laser::Lasers;
use super::piercings::Piercings;
use super::pool::{NewBullet, Pools};
use crate::pattern::Program;
use crate::sim::ids::Team;

/// Each team's bullets in order of id, with nothing of the rows and the batches that they were in.
#[derive(Serialize, Deserialize)]
pub struct SavedBullets {
    of_enemies: Vec<NewBullet>,
    of_players: Vec<NewBullet>,
    lasers: Lasers,
    attachments: Attachments,
    piercings: Piercings,
}

impl SavedBullets {
    pub fn of(bullets: &Bullets) -> Self {
        let Bullets { pools, lasers, attachments, piercings } = bullets;
        let list_of = |team: Team| {
            let pool = &pools[team];
            let mut rows: Vec<usize> = (0..pool.len()).collect();
            rows.sort_unstable_by_key(|&row| pool.infos[row].id);
            let mut list: Vec<NewBullet> = rows.into_iter().map(|row| pool.copy(row)).collect();
            for motion in list.iter_mut().filter_map(|bullet| bullet.motion.as_mut()) {
                motion.forget_unused();
            }
            list
        };
        Self {
            of_enemies: list_of(Team::Enemy),
            of_players: list_of(Team::Player),
            lasers: lasers.clone(),
            attachments: attachments.clone(),
            piercings: piercings.clone(),
        }
    }

    /// The handles in the result have yet to be given their keys.
    pub fn restore(self, program: &Program) -> Bullets {
        let Self { of_enemies, of_players, lasers, attachments, piercings } = self;
        let mut pools = Pools::default();
        for (team, list) in [(Team::Enemy, of_enemies), (Team::Player, of_players)] {
            for mut bullet in list {
                if let Some(motion) = &mut bullet.motion {
                    motion
                        .relink(&program.emitters[bullet.info.emitter as usize].spec.bullet.motion);
                }
                pools[team].spawn(bullet);
            }
        }
        Bullets { pools, lasers, attachments, piercings }
    }
}
