//! Plays a replay into a [`Battle`], from any seat and at any speed.
//!
//! Two decoders read the same chunks. One is at the tick that is shown, and the other is two poses
//! ahead of it, so that boats can follow a curve through poses that are yet to come.

use std::ops::RangeInclusive;

use super::decoder::Decoder;
use super::records::*;
use super::restore::{self, Motion};
use super::{Replay, cause};
use crate::base::maths::floor;
use crate::chat::PlayerName;
use crate::sim::combat::{Battle, Prize, Sub, SubId, Team};
use crate::sim::loadout::Catalogue;
use crate::sim::match_rules::{SEATS, Scoreboard, Seat, TEAM_BOATS};
use crate::sim::sea::{BoatStats, Currents, World};

const LOOK_AHEAD_TICKS: u32 = 2 * POSE_TICKS;

impl Replay {
    /// The ticks that can be shown, if it is long enough to have any.
    pub fn playable_ticks(&self) -> Option<RangeInclusive<u32>> {
        let ticks = self.ticks();
        let playable = ticks.start + LEAD_IN_TICKS..=ticks.end.checked_sub(LOOK_AHEAD_TICKS + 1)?;
        (!playable.is_empty()).then_some(playable)
    }
}

#[derive(Clone, Debug)]
pub struct Playback {
    /// Chunks may be added to it while it plays.
    pub replay: Replay,
    /// The seat that the battle is seen from.
    seat: Seat,
    stats: [BoatStats; SEATS],
    /// Records hold motion over the ground, and a battle's velocities are through the water.
    currents: Option<Currents>,
    shown: Decoder,
    ahead: Decoder,
    /// How far past `shown`'s tick the picture is, from 0 up to 1.
    fraction: f32,
}

impl Playback {
    /// At its start, from its owner's seat. `None` for a replay that has no tick to show.
    pub fn new(replay: Replay, catalogue: &Catalogue, world: &World) -> Option<(Self, Battle)> {
        let start = *replay.playable_ticks()?.start();
        let info = &replay.info;
        let stats = Seat::ALL.map(|seat| {
            let mut stats = info.stats(seat, catalogue);
            stats.ability = stats.ability.filter(|_| replay.has_abilities());
            stats
        });
        let mut battle = Battle::new(world);
        for stats in &stats {
            let sub = Sub::new(Team::Blue, stats.clone(), Default::default(), 0.0);
            battle.subs.push(sub);
        }
        battle.hazards.crates.extend(info.crates());
        let seat = info.owner().unwrap_or(Seat::FIRST);
        let mut playback = Self {
            seat,
            stats,
            currents: world.currents.clone(),
            shown: Decoder::before(&replay, 0),
            ahead: Decoder::before(&replay, 0),
            fraction: 0.0,
            replay,
        };
        playback.seek(start, &mut battle);
        Some((playback, battle))
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The tick that is shown.
    pub fn tick(&self) -> u32 {
        self.shown.tick
    }

    /// The first and the last tick that can be shown.
    pub fn span(&self) -> [u32; 2] {
        let playable = self.replay.playable_ticks().unwrap_or(0..=0);
        [*playable.start(), *playable.end()]
    }

    /// Whether it shows the last tick that there is so far.
    pub fn is_at_end(&self) -> bool {
        self.tick() >= self.span()[1]
    }

    /// Whether it is at its end, with no more to come.
    pub fn is_over(&self) -> bool {
        self.is_at_end() && self.replay.ending.is_some()
    }

    /// Whether the part that is shown could not be read.
    pub fn is_damaged(&self) -> bool {
        self.shown.is_damaged
    }

    /// Moves on by some ticks, or part of one. Returns how many whole ticks that passed, whose
    /// events the battle then holds.
    pub fn advance(&mut self, ticks: f32, battle: &mut Battle) -> u32 {
        battle.events.clear();
        let due = self.fraction + ticks;
        let whole = (floor(due) as u32).min(self.span()[1] - self.tick());
        for _ in 0..whole {
            self.ahead.step(&self.replay, &mut |_| {});
            self.shown.step(&self.replay, &mut |event| {
                if battle.events.len() < battle.events.capacity() {
                    battle.events.extend(restore::event(event, self.seat));
                }
            });
        }
        if !battle.events.is_empty() {
            cause::fill_in(battle);
        }
        self.fraction = if self.is_at_end() {
            0.0
        } else {
            due - whole as f32
        };
        self.show(battle);
        whole
    }

    /// Goes to a tick, or the nearest that can be shown.
    pub fn seek(&mut self, tick: u32, battle: &mut Battle) {
        let [first, last] = self.span();
        let tick = tick.clamp(first, last);
        let replay = &self.replay;
        let begun = (replay.chunks).partition_point(|it| it.ticks.start + LEAD_IN_TICKS <= tick);
        let run_to = |decoder: &mut Decoder, tick: u32| {
            while decoder.tick < tick {
                decoder.step(replay, &mut |_| {});
            }
        };
        self.shown = Decoder::before(replay, begun - 1);
        run_to(&mut self.shown, tick);
        self.ahead = self.shown.clone();
        run_to(&mut self.ahead, tick + LOOK_AHEAD_TICKS);
        self.fraction = 0.0;
        self.watch(self.seat, battle);
    }

    /// Shows the same moment from a seat.
    pub fn watch(&mut self, seat: Seat, battle: &mut Battle) {
        self.seat = seat;
        for (id, sub) in battle.subs.with_ids_mut() {
            sub.team = Team::BOTH[id.0 / TEAM_BOATS];
            sub.stats = self.stats[seat.seat_of(id)].clone();
        }
        let teams = [seat.team(), seat.team().other()];
        battle.homes = Some(teams.map(|team| self.replay.info.home(team)));
        battle.events.clear();
        battle.detection.forget();
        self.show(battle);
    }

    /// The score at the moment shown, with the watched seat's team as blue.
    pub fn scoreboard(&self) -> Scoreboard {
        let score: Score = self.shown.record(SCORE_TRACK);
        let points = score.points.map(|points| points as u8);
        (self.replay.info.scoreboard(points, score.verdict)).seen_by(self.seat.team())
    }

    /// Who sails a boat at the moment shown, and whether that is a bot. The name has not been
    /// through the word filter.
    pub fn captain(&self, seat: Seat) -> (PlayerName, bool) {
        let captain: Captain = self.shown.record(CAPTAIN_TRACKS + seat.index());
        (restore::name(&captain), captain.is_bot != 0)
    }

    /// The last tick by which a captain had changed, or had been named again.
    pub fn captains_tick(&self) -> u32 {
        let tracks = &self.shown.tracks[CAPTAIN_TRACKS..ABILITY_TRACKS];
        tracks.iter().map(|track| track.tick).max().unwrap_or(0)
    }

    fn motion(&self, body: usize) -> Motion {
        let [shown, ahead] = [&self.shown, &self.ahead].map(|decoder| &decoder.poses[body]);
        let tracks = [&shown.earlier, &shown.last, &ahead.earlier, &ahead.last];
        let ticks = (self.tick() - shown.last.tick).min(POSE_TICKS - 1) as f32 + self.fraction;
        Motion::new(
            body,
            tracks.map(|track| Pose::from_values(&track.values)),
            ticks / POSE_TICKS as f32,
        )
    }

    /// A track's last record as it was written, and how many ticks ago that was.
    fn last<R: Record>(&self, track: usize) -> (R, f32) {
        let track = &self.shown.tracks[track];
        let ticks = (self.tick() - track.tick) as f32 + self.fraction;
        (R::from_values(&track.values), ticks)
    }

    fn show(&self, battle: &mut Battle) {
        let own = self.seat;
        let tick = self.tick();
        battle.tick = tick;
        let currents = self.currents.as_ref();
        let mut is_detected = [false; SEATS];
        for (id, sub) in battle.subs.with_ids_mut() {
            let boat = own.seat_of(id).index();
            let status: Status = self.shown.record(STATUS_TRACKS + boat);
            is_detected[id.0] = status.is_detected != 0;
            restore::sub(sub, &self.motion(boat), status, tick, own);
            sub.boat.velocity =
                restore::through_water(sub.boat.velocity, sub.boat.position, currents);
            sub.ability = restore::ability(self.shown.record(ABILITY_TRACKS + boat), sub);
            let (double, ticks) = self.last(DECOY_TRACKS + boat);
            sub.decoy = restore::decoy(double, ticks, currents).filter(|_| sub.is_masked);
        }
        battle.set_contacts(Team::Blue, |SubId(index)| is_detected[index]);

        battle.torpedoes.clear();
        for (run, ticks) in (TORPEDO_TRACKS..CAPTAIN_TRACKS).map(|track| self.last(track)) {
            if let Some(torpedo) = restore::torpedo(run, ticks, &battle.subs, own, currents) {
                battle.torpedoes.push(torpedo);
            }
        }
        battle.hazards.laid.clear();
        let mines = (MINE_TRACKS..TRACKS).map(|track| self.last(track));
        for mine in mines.map_while(|(run, ticks)| restore::mine(run, ticks, &battle.subs, own)) {
            battle.hazards.laid.push(mine);
        }

        let score: Score = self.shown.record(SCORE_TRACK);
        for (index, supply) in battle.hazards.crates.iter_mut().enumerate() {
            supply.respawn_ticks = (score.taken_crates[index / 16] >> (index % 16) & 1) as u16;
        }
        battle.prize = self.replay.info.has_prize.then(|| {
            let (position, _) = self.motion(PRIZE).position_and_velocity();
            Prize::new(position, restore::boat_id(score.tug, own))
        });
    }
}
