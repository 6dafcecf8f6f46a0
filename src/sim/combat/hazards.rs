//! What lies in the water: mines, depth charges and crates.

use glam::Vec3;

use super::MAX_SHIPS;
use super::ability::LaidMines;
use super::cause::Cause;
use super::damage::VesselsMut;
use super::event::BattleEvent;
use super::id::Team;
use super::ship::DepthCharge;
use super::sub::Sub;
use super::supply::{Crate, Supply};
use crate::base::maths::{FastMinMax, StateHasher, TICK_S};
use crate::sim::sea::World;
use crate::sim::time::ticks;

/// A hull this near to a mine's centre sets it off, masked or not, and so does a torpedo.
const MINE_TRIGGER_M: f32 = 3.0;
const MINE_BLAST_M: f32 = 10.0;
const MINE_DAMAGE: f32 = 30.0;
const CHARGE_SINK_M_PER_S: f32 = 6.0;
const CHARGE_BLAST_M: f32 = 10.0;
const CHARGE_DAMAGE: f32 = 18.0;
/// A hull this near to a crate takes it.
const CRATE_REACH_M: f32 = 3.5;
const CRATE_RESPAWN_TICKS: u16 = ticks(60.0) as u16;
const REPAIRED_HULL: f32 = 35.0;
const CRATED_HOMING: u8 = 2;

/// A moored mine. It harms either side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mine {
    pub position: Vec3,
}

/// All that lies in the water for a boat to meet.
#[derive(Clone, Debug)]
pub struct Hazards {
    pub mines: Vec<Mine>,
    pub laid: LaidMines,
    pub charges: Vec<DepthCharge>,
    pub crates: Vec<Crate>,
}

impl Hazards {
    pub(super) fn new() -> Self {
        Self {
            mines: Vec::new(),
            laid: LaidMines::new(),
            charges: Vec::with_capacity(MAX_SHIPS * 3),
            crates: Vec::new(),
        }
    }

    pub(super) fn step(&mut self, vessels: &mut VesselsMut, world: &World) {
        self.trigger_mines(vessels);
        if !self.laid.is_empty() {
            self.laid.step(vessels, world);
        }
        self.sink_charges(vessels, world);
        self.hand_out_crates(vessels);
    }

    fn trigger_mines(&mut self, vessels: &mut VesselsMut) {
        while let Some(index) = self.mines.iter().position(|mine| {
            (vessels.subs.iter()).any(|sub| sub.is_within(mine.position, MINE_TRIGGER_M))
        }) {
            self.detonate_mine(index, vessels);
        }
    }

    fn sink_charges(&mut self, vessels: &mut VesselsMut, world: &World) {
        for charge in &mut self.charges {
            charge.position.y -= CHARGE_SINK_M_PER_S * TICK_S;
        }
        let is_due = |charge: &DepthCharge| {
            charge.position.y < charge.fuse_height_m
                || world.sphere_push_out(charge.position, 0.5).is_some()
        };
        while let Some(index) = self.charges.iter().position(is_due) {
            let charge = self.charges.swap_remove(index);
            vessels.explode(
                charge.position,
                CHARGE_BLAST_M,
                CHARGE_DAMAGE,
                Cause::DepthCharge,
            );
        }
    }

    fn hand_out_crates(&mut self, vessels: &mut VesselsMut) {
        for supply in &mut self.crates {
            supply.respawn_ticks = supply.respawn_ticks.saturating_sub(1);
            let near = vessels.subs.with_ids_mut().find(|(_, sub)| {
                supply.respawn_ticks == 0 && sub.is_within(supply.position, CRATE_REACH_M)
            });
            let Some((id, sub)) = near else { continue };
            resupply(sub, supply.supply);
            supply.respawn_ticks = CRATE_RESPAWN_TICKS;
            vessels
                .events
                .push(BattleEvent::Supplied(id, supply.supply));
        }
    }

    /// Detonates a mine that a team's torpedo at this point has reached, and returns whether there
    /// was one.
    pub(super) fn shoot_mine(&mut self, at: Vec3, team: Team, vessels: &mut VesselsMut) -> bool {
        let reached = (self.mines.iter())
            .position(|mine| mine.position.distance_squared(at) < MINE_TRIGGER_M * MINE_TRIGGER_M);
        reached
            .map(|index| self.detonate_mine(index, vessels))
            .is_some()
            || !self.laid.is_empty() && self.laid.shoot(at, team, vessels)
    }

    fn detonate_mine(&mut self, index: usize, vessels: &mut VesselsMut) {
        let mine = self.mines.swap_remove(index);
        vessels.explode(mine.position, MINE_BLAST_M, MINE_DAMAGE, Cause::Mine);
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            mines,
            laid,
            charges,
            crates,
        } = self;
        laid.hash_into(hasher);
        for Mine { position } in mines {
            hasher.write_f32s(&position.to_array());
        }
        for DepthCharge {
            position,
            fuse_height_m: _, // Shows in where the charge goes off.
        } in charges
        {
            hasher.write_f32s(&position.to_array());
        }
        for Crate {
            respawn_ticks,
            // Fixed when the crate is spawned.
            position: _,
            supply: _,
        } in crates
        {
            hasher.write_u32((*respawn_ticks).into());
        }
    }
}

fn resupply(sub: &mut Sub, supply: Supply) {
    let plenty = sub.stats.knacks.crates.more();
    match supply {
        Supply::Repair => {
            sub.hull = (sub.hull + REPAIRED_HULL * plenty).at_most(sub.stats.hull);
            sub.leak_ticks = 0;
        }
        Supply::Ammo => {
            let crated = (f32::from(CRATED_HOMING) * plenty) as u8;
            let most = sub.stats.homing + crated;
            sub.homing = sub.homing.saturating_add(crated).min(most);
            sub.reload_ticks = [0; 2];
            sub.ability.used = sub.ability.used.saturating_sub(1);
        }
    }
}
