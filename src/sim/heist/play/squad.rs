//! All the guards on a floor, and the clock that their patrols follow.

use glam::Vec2;

use super::guard::GuardContext;
use super::input::HeistEvents;
use super::patrols::{PatrolSchedule, WARNING_TICKS};
use super::{Alert, DoorStates, Guard, GuardParams, HeistEvent, Salvager};
use crate::base::id_vec::IdVec;
use crate::base::maths::{Rng, TICK_S};
use crate::sim::heist::{Floor, GuardId, NavMap, RoomId};
use crate::sim::time::nearest_ticks;

/// Once the player has waited this long in a lull, the schedule runs so many times as fast.
const PATIENCE_TICKS: u32 = nearest_ticks(3.0);
const FAST_FORWARD: u32 = 8;
/// At the start of a night the player is watching the lights go out, and not waiting.
const ARRIVAL_TICKS: u32 = nearest_ticks(3.0);
/// The end of a lull always takes its time, so that the bell gives its whole warning and the guards
/// get back to their posts.
const UNHURRIED_TICKS: u32 = WARNING_TICKS + nearest_ticks(1.0);

/// The guards, or by day the crew, who carry no lamps and ignore the player.
#[derive(Clone, Debug)]
pub struct GuardSquad {
    pub members: IdVec<GuardId, Guard>,
    pub params: GuardParams,
    pub(super) schedule: PatrolSchedule,
    /// The current time in the schedule.
    pub(super) patrol_tick: u32,
    /// How long the player has been waiting for this lull to end.
    waited_ticks: u32,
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
            waited_ticks: 0,
            is_night,
        }
    }

    /// How alert the most alert guard is.
    pub fn alert(&self) -> Alert {
        let alerts = self.members.iter().map(|guard| guard.alert);
        alerts.max().unwrap_or(Alert::Calm)
    }

    /// Whether one of them saw the player get into their hiding place, and will open it.
    pub fn saw_player_hide(&self) -> bool {
        self.members.iter().any(|guard| guard.saw_player_hide)
    }

    /// Seconds until the guards start to change rooms, or `None` while they do.
    pub fn lull_s(&self) -> Option<f32> {
        Some(self.lull_ticks_left()? as f32 * TICK_S)
    }

    fn lull_ticks_left(&self) -> Option<u32> {
        let watched_ticks = self.patrol_tick % self.schedule.watch_ticks;
        self.schedule.lull_ticks.checked_sub(watched_ticks)
    }

    /// Whether the guards are changing rooms, or about to.
    pub fn has_bell_rung(&self) -> bool {
        self.lull_ticks_left() <= Some(WARNING_TICKS)
    }

    /// Whether a guard will come into a room when the guards next change.
    pub(super) fn is_due_in(&self, room: RoomId) -> bool {
        self.schedule.is_next_in(room, self.patrol_tick)
    }

    /// Whether the schedule is running fast, for a player who waits.
    pub fn is_fast_forward(&self) -> bool {
        self.waited_ticks > PATIENCE_TICKS
    }

    /// Moves the schedule on, and rings the bell.
    pub(super) fn update_clock(&mut self, is_player_waiting: bool, events: &mut HeistEvents) {
        let may_hurry = self.is_night
            && self.patrol_tick > ARRIVAL_TICKS
            && self.alert() == Alert::Calm
            && self.lull_ticks_left() > Some(UNHURRIED_TICKS + FAST_FORWARD);
        self.waited_ticks = if is_player_waiting && may_hurry {
            self.waited_ticks + 1
        } else {
            0
        };
        self.patrol_tick += if self.is_fast_forward() {
            FAST_FORWARD
        } else {
            1
        };
        if self.is_night && self.schedule.bell_rings(self.patrol_tick) {
            events.push(HeistEvent::Bell);
        }
    }

    /// The chasing guard who is nearest to a point.
    pub fn nearest_chaser(&self, to: Vec2) -> Option<&Guard> {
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
        let mut context = GuardContext {
            floor,
            nav,
            doors,
            params: &self.params,
            events,
            patrol_tick: self.patrol_tick,
            is_fast_forward: self.is_fast_forward(),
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
        self.waited_ticks = 0;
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
