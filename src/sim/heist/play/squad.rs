//! All the guards on a floor, and the clock that their patrols follow.

use glam::Vec2;

use super::guard::GuardContext;
use super::input::HeistEvents;
use super::patrols::PatrolSchedule;
use super::{Alert, DoorStates, Guard, GuardParams, HeistEvent, Salvager};
use crate::base::id_vec::IdVec;
use crate::base::maths::{Rng, TICK_S};
use crate::sim::heist::{Floor, GuardId, NavMap, RoomId};

/// The guards, or by day the crew, who carry no lamps and ignore the player.
#[derive(Clone, Debug)]
pub struct GuardSquad {
    pub members: IdVec<GuardId, Guard>,
    pub params: GuardParams,
    pub(super) schedule: PatrolSchedule,
    /// The current time in the schedule.
    pub(super) patrol_tick: u32,
    is_night: bool,
}

impl GuardSquad {
    pub(super) fn new(
        floor: &Floor,
        nav: &NavMap,
        is_night: bool,
        difficulty: u8,
        seed: u64,
    ) -> Self {
        let params = GuardParams::for_difficulty(difficulty);
        let pace_m_per_s = floor.plan.pace_m_per_s * params.pace_scale;
        let mut rng = Rng::new(seed, if is_night { "rounds" } else { "chores" });
        let schedule = PatrolSchedule::new(floor, nav, pace_m_per_s, &mut rng);
        let members = schedule
            .patrols
            .iter()
            .map(|patrol| Guard::on_patrol(patrol, 0));
        Self {
            members: members.collect(),
            params,
            schedule,
            patrol_tick: 0,
            is_night,
        }
    }

    /// How alert the most alert guard is.
    pub fn alert(&self) -> Alert {
        let alerts = self.members.iter().map(|guard| guard.alert);
        alerts.max().unwrap_or(Alert::Calm)
    }

    /// Seconds until the guards start to change rooms, or `None` while they do.
    pub fn lull_s(&self) -> Option<f32> {
        let watched_ticks = self.patrol_tick % self.schedule.watch_ticks;
        let left_ticks = self.schedule.lull_ticks.checked_sub(watched_ticks)?;
        Some(left_ticks as f32 * TICK_S)
    }

    /// The chasing guard who is nearest to a point.
    pub(super) fn nearest_chaser(&self, to: Vec2) -> Option<&Guard> {
        let chasers = self
            .members
            .iter()
            .filter(|guard| guard.alert == Alert::Chasing);
        chasers.min_by(|a, b| a.at.distance(to).total_cmp(&b.at.distance(to)))
    }

    /// Moves the guards, and returns whether one has caught the player.
    pub(super) fn update(
        &mut self,
        floor: &Floor,
        nav: &NavMap,
        doors: &mut DoorStates,
        player: &mut Salvager,
        made_a_noise: bool,
        events: &mut HeistEvents,
    ) -> bool {
        self.patrol_tick += 1;
        if self.is_night && self.schedule.bell_rings(self.patrol_tick) {
            events.push(HeistEvent::Bell);
        }
        let mut context = GuardContext {
            floor,
            nav,
            doors,
            params: &self.params,
            events,
            patrol_tick: self.patrol_tick,
        };
        let mut is_caught = false;
        for (guard, patrol) in self.members.iter_mut().zip(&self.schedule.patrols) {
            guard.update_movement(patrol, &mut context);
            if self.is_night && !guard.is_friend {
                is_caught |= guard.update_senses(player, made_a_noise, &mut context);
            }
            // He shoulders the player aside, gently enough that one can squeeze by in a doorway.
            let away = player.at - guard.at;
            if player.hiding.is_none() && away.length_squared() < 0.5 {
                let shove = away.normalize_or(Vec2::X) * (1.2 * TICK_S);
                player.move_by(shove, nav, context.doors);
            }
        }
        is_caught
    }

    /// Skips ahead to the start of a watch, with every guard calm and on his patrol.
    pub(super) fn skip_to(&mut self, patrol_tick: u32) {
        self.patrol_tick = patrol_tick;
        for (guard, patrol) in self.members.iter_mut().zip(&self.schedule.patrols) {
            *guard = Guard::on_patrol(patrol, patrol_tick);
        }
    }

    /// Skips ahead until a room's guard is in it, and stands him facing a sleeper there.
    pub(super) fn bring_to_sleeper(
        &mut self,
        room: RoomId,
        sleeper: Vec2,
        nav: &NavMap,
    ) -> Option<&mut Guard> {
        let (visitor, patrol_tick) = self.schedule.next_visit(room, self.patrol_tick)?;
        self.skip_to(patrol_tick);
        let visitor = &mut self.members[visitor];
        let misfit = |spot: Vec2| {
            (spot.distance(sleeper) - 1.7).abs() + f32::from(!nav.has_line_of_sight(sleeper, spot))
        };
        let spots = nav
            .standing_spots(Some(room))
            .map(|spot| (misfit(spot), spot));
        let best = spots.min_by(|a, b| a.0.total_cmp(&b.0));
        visitor.place_at(best.map_or(visitor.at, |best| best.1), sleeper);
        Some(visitor)
    }
}
