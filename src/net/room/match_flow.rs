//! A room's cycle from the lobby to a match and back: the countdown, the votes and the results.

use super::{HostRules, HostedRoom};
use crate::base::assets::{Diagnostic, Storage};
use crate::net::SECOND;
use crate::net::hosted_match::HostedMatch;
use crate::net::lobby::LobbyChoice;
use crate::net::map_cache::MapCache;
use crate::net::migration::MigrationState;
use crate::net::outbox::Outbox;
use crate::net::protocol::ServerMessage;
use crate::sim::combat::Team;
use crate::sim::loadout::{BOATS, LoadoutIds};
use crate::sim::match_rules::{MatchMode, MatchResults, MatchSetup, ResultRow, Seat};
use crate::sim::sea::map::MAPS;

/// A match starts this long after all are ready, or this long after half are.
const COUNTDOWN_TICKS: [u32; 2] = [4 * SECOND, 30 * SECOND];

impl HostedRoom {
    /// Starts the match in the room state, if there is one, continuing from `migration` if that is
    /// given.
    pub fn start_match(
        &mut self,
        migration: Option<&MigrationState>,
        rules: &HostRules,
        maps: &mut MapCache,
        storage: &dyn Storage,
    ) -> Result<(), Diagnostic> {
        let Some(setup) = self.room_state.setup else {
            return Ok(());
        };
        let arena = maps.arena(setup.map_name(), storage)?;
        let spawned = setup.spawn(
            &arena.world,
            &maps.catalogue,
            rules.skill,
            self.rng.next_u32().into(),
        );
        let hosted_match =
            self.hosted_match
                .insert(Box::new(HostedMatch::new(setup.round, arena, spawned)));
        let scoreboard = &mut hosted_match.match_state.scoreboard;
        scoreboard.limit_ticks = rules.match_ticks.unwrap_or(scoreboard.limit_ticks);
        if let Some(migration) =
            migration.filter(|it| (it.round, it.scoreboard.mode) == (setup.round, setup.mode))
        {
            hosted_match.restore(migration);
        }
        // A verdict that the players have seen stands, even if the last migration state came before
        // it.
        if let Some(results) = self.room_state.results {
            hosted_match.match_state.scoreboard = results.scoreboard;
        }
        self.is_dirty = true;
        self.publish_cooldown_ticks = 0;
        Ok(())
    }

    /// Runs the countdown, and returns whether the match should start.
    pub(super) fn count_down(&mut self) -> bool {
        let present = self.room_state.present();
        let all = present.clone().count();
        let ready = present.filter(|(_, it)| it.choice.is_ready).count();
        let is_counting = ready > 0 && 2 * ready >= all;
        let wait = COUNTDOWN_TICKS[usize::from(ready < all)];
        let ticks = self
            .countdown_ticks
            .map_or(wait, |ticks| wait.min(ticks - 1));
        self.countdown_ticks = Some(ticks).filter(|&ticks| is_counting && ticks > 0);
        let seconds = self
            .countdown_ticks
            .map(|ticks| ticks.div_ceil(SECOND) as u8);
        self.is_dirty |= std::mem::replace(&mut self.room_state.starts_in_s, seconds) != seconds;
        is_counting && ticks == 0
    }

    /// Counts the votes, breaking ties at random, and picks boats for the bots.
    pub(super) fn choose_setup(&mut self) -> MatchSetup {
        let room_state = &self.room_state;
        let rng = &mut self.rng;
        let votes = |is_for: &dyn Fn(LobbyChoice) -> bool| {
            room_state
                .present()
                .filter(|(_, it)| is_for(it.choice))
                .count()
        };
        let map = (0..MAPS.len() as u8)
            .max_by_key(|&map| (votes(&|it| it.map == Some(map)), rng.next_u32()));
        let modes = MatchMode::ALL
            .into_iter()
            .map(|mode| (votes(&|it| it.mode == Some(mode)), mode));
        let mode = modes
            .filter(|(votes, _)| *votes > 0)
            .max_by_key(|(votes, _)| (*votes, rng.next_u32()));
        let mut bots = || LoadoutIds {
            boat: rng.below(BOATS.len()) as u8,
            ..LoadoutIds::default()
        };
        self.round = self.round.next();
        MatchSetup {
            round: self.round,
            map: map.unwrap_or(0),
            mode: mode.map_or(MatchMode::default(), |(_, mode)| mode),
            loadouts: room_state
                .seats
                .map(|seat| seat.map_or_else(&mut bots, |player| player.choice.loadout)),
        }
    }

    pub(super) fn tick_match(&mut self, outbox: &mut Outbox) {
        let Some(mut hosted_match) = self.hosted_match.take() else {
            return;
        };
        let seats = || self.clients().map(|(seat, _)| seat);
        if let Some((seat, message)) = hosted_match.step(seats()) {
            self.relay_chat(seat, None, message, outbox);
        }
        let client_id = |seat: Seat| self.slots[seat].as_ref()?.client_id;
        hosted_match.send_snapshots(seats(), |seat, snapshot| {
            if let Some(client_id) = client_id(seat) {
                outbox.send(client_id, ServerMessage::Snapshot(snapshot));
            }
        });
        if let Some(backup_host) = self
            .room_state
            .backup_host
            .and_then(|(seat, _)| client_id(seat))
            && let Some(migration) = hosted_match.migration_state()
        {
            outbox.send(backup_host, ServerMessage::Migration(migration));
        }
        if hosted_match.match_state.scoreboard.verdict.is_some()
            && self.room_state.results.is_none()
        {
            self.record_results(&hosted_match, outbox);
        }
        if hosted_match.is_over() {
            self.room_state.setup = None;
            self.is_dirty = true;
            self.room_state
                .seats
                .iter_mut()
                .flatten()
                .for_each(|player| player.choice.is_ready = false);
        } else {
            self.hosted_match = Some(hosted_match);
        }
    }

    fn record_results(&mut self, hosted_match: &HostedMatch, outbox: &mut Outbox) {
        let scoreboard = hosted_match.match_state.scoreboard;
        let rows = Seat::ALL.map(|seat| ResultRow {
            player: self.room_state.seats[seat].map(|player| player.name),
            combat_stats: hosted_match.battle.subs[seat.sub()].combat_stats,
        });
        self.room_state.results = Some(MatchResults {
            round: self.round,
            scoreboard,
            ticks: hosted_match.battle.tick,
            rows,
        });
        self.is_dirty = true;
        let verdict = match scoreboard.verdict.flatten() {
            Some(Team::Blue) => "blue won",
            Some(Team::Red) => "red won",
            None => "a draw",
        };
        let [blue, red] = scoreboard.points;
        let seconds = hosted_match.battle.tick / SECOND;
        self.log(
            outbox,
            format_args!("result: {verdict}, {blue} to {red}, after {seconds} s"),
        );
    }
}
