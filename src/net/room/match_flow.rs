//! A room's cycle from the lobby to a match and back: the idlers, the votes and the results.

use std::collections::BTreeSet;

use super::countdown::SOME_READY_TICKS;
use super::slot::MapTransfer;
use super::{HostRules, HostedRoom};
use crate::base::assets::{Diagnostic, Storage};
use crate::chat::ChatMessage;
use crate::net::SECOND;
use crate::net::hosted_match::HostedMatch;
use crate::net::lobby::LobbyChoice;
use crate::net::map_cache::MapCache;
use crate::net::migration::MigrationState;
use crate::net::outbox::ClientId;
use crate::net::protocol::{ChatSender, ServerMessage};
use crate::net::refusal::Refusal;
use crate::sim::combat::Team;
use crate::sim::loadout::{BOATS, LoadoutIds};
use crate::sim::match_rules::{MatchMode, MatchResults, MatchSetup, ResultRow, Seat};
use crate::sim::replay::{Recorder, ReplayInfo};
use crate::sim::sea::MapId;

/// Among strangers, a player who has done nothing for a whole countdown is moved out when it ends.
/// In a full room with no countdown, where they keep others out, it takes this long.
const FULL_ROOM_IDLE_TICKS: u64 = 90 * SECOND as u64;
/// They are warned for this long first.
const IDLE_WARNING_TICKS: u64 = 20 * SECOND as u64;

impl HostedRoom {
    /// Whether a match has been chosen, and waits for [`Self::start_match`].
    pub fn is_match_due(&self) -> bool {
        self.room_state.setup.is_some() && self.hosted_match.is_none()
    }

    /// Starts the match in the room state, if there is one, continuing from `migration` if that is
    /// given.
    #[cold]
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
        let arena = maps.arena(setup.map, storage)?;
        let bundle = maps.bundle_for_replay(setup.map, storage)?;
        let map_name = arena.world.map.name.clone();
        let spawned = setup.spawn(
            &arena.world,
            &maps.catalogue,
            self.bot_skills(rules.skill),
            self.rng.next_u32().into(),
        );
        let hosted_match =
            self.hosted_match
                .insert(Box::new(HostedMatch::new(setup.round, arena, spawned)));
        hosted_match.map_bundle = maps.bundle_bytes(setup.map).cloned();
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
        let classes = setup
            .loadouts
            .map(|it| *BOATS.get(usize::from(it.boat)).unwrap_or(&BOATS[0]));
        let scoreboard = &hosted_match.match_state.scoreboard;
        let info = ReplayInfo::new(&map_name, classes, &hosted_match.battle, scoreboard);
        let mut recorder = Recorder::new(info, bundle);
        // A server has many rooms, and no frames to keep steady.
        if !self.outbox.keeps_log() {
            recorder.reserve();
        }
        (self.replays).start(setup.round, recorder, hosted_match, &self.room_state);
        self.is_dirty = true;
        self.next_publish = 0;
        Ok(())
    }

    #[inline(never)]
    pub(super) fn tick_lobby(&mut self) {
        let is_among_strangers =
            !self.room_state.options.is_private && self.seat_of(ClientId::Local).is_none();
        let is_due = self.countdown.tick(&self.room_state, is_among_strangers);
        let ticks_left = self.countdown.ticks_left();
        let seconds = ticks_left.map(|ticks| ticks.div_ceil(SECOND) as u8);
        self.is_dirty |= std::mem::replace(&mut self.room_state.starts_in_s, seconds) != seconds;
        if is_among_strangers {
            self.move_idlers_out(ticks_left.or(is_due.then_some(0)));
        }
        self.seat_watchers();
        if is_due {
            self.even_sides();
            let setup = self.choose_setup();
            let mode = setup.mode.key();
            self.log(format_args!("match started: {mode} on {}", setup.map));
            self.room_state.setup = Some(setup);
            self.room_state.results = None;
        }
    }

    fn move_idlers_out(&mut self, countdown_ticks: Option<u32>) {
        let is_full = self.slots.iter().all(Option::is_some);
        for (seat, _) in self.clients() {
            let Some((slot, player)) =
                (self.slots[seat].as_mut()).zip(self.room_state.seats[seat].as_mut())
            else {
                continue;
            };
            let idle_ticks = self.now - slot.active_at;
            let is_exempt = player.choice.is_ready || Some(player.key) == self.owner;
            let ticks_left = match countdown_ticks {
                _ if is_exempt => None,
                Some(ticks) => Some(u64::from(ticks))
                    .filter(|ticks| idle_ticks + ticks >= SOME_READY_TICKS.into()),
                None if is_full => Some(FULL_ROOM_IDLE_TICKS.saturating_sub(idle_ticks)),
                None => {
                    // A room that fills up later must still give the whole warning.
                    let longest = FULL_ROOM_IDLE_TICKS - IDLE_WARNING_TICKS;
                    slot.active_at = self.now - idle_ticks.min(longest);
                    None
                }
            };
            let is_idle = ticks_left.is_some_and(|ticks| ticks <= IDLE_WARNING_TICKS);
            self.is_dirty |= std::mem::replace(&mut player.is_idle, is_idle) != is_idle;
            if ticks_left == Some(0) {
                self.turn_out(seat, Refusal::Idle, "was moved out for idling");
            }
        }
    }

    /// Counts the votes, breaking ties at random, and picks boats for the bots.
    fn choose_setup(&mut self) -> MatchSetup {
        let room_state = &self.room_state;
        let rng = &mut self.rng;
        let votes = |is_for: &dyn Fn(LobbyChoice) -> bool| {
            room_state
                .present()
                .filter(|(_, it)| is_for(it.choice))
                .count()
        };
        // A custom map is in the draw only if somebody has voted for it.
        let voted = room_state.present().filter_map(|(_, it)| it.choice.map);
        let map = BTreeSet::from_iter(voted.chain(MapId::BUILT_IN))
            .into_iter()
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
            map: map.unwrap_or(MapId::BUILT_IN[0]),
            mode: mode.map_or(MatchMode::default(), |(_, mode)| mode),
            loadouts: room_state
                .seats
                .map(|seat| seat.map_or_else(&mut bots, |player| player.choice.loadout)),
        }
    }

    pub(super) fn tick_match(&mut self) {
        let Some(mut hosted_match) = self.hosted_match.take() else {
            return;
        };
        let is_player = |seat| self.client_in(seat).is_some();
        if let Some((seat, message)) = hosted_match.step(&is_player) {
            self.relay_bot_chat(seat, message);
        }
        self.snapshots.clear();
        for &seat in hosted_match.seats_due() {
            // The hosting player takes theirs from the match.
            if let Some(slot) = &self.slots[seat]
                && let Some(ClientId::Remote(connection_id)) = slot.client_id()
                // Snapshots are no use without the map, and would leave its download little of the line.
                && slot.map_transfer != MapTransfer::Sending(self.round)
            {
                let head = hosted_match.snapshot(seat, ());
                (self.snapshots).add(connection_id, head, hosted_match.world());
            }
        }
        if let Some((seat, _)) = self.room_state.backup_host
            && hosted_match.is_migration_due(seat)
        {
            self.send_migration(seat, &hosted_match);
        }
        if hosted_match.match_state.scoreboard.verdict.is_some()
            && self.room_state.results.is_none()
        {
            self.record_results(&hosted_match);
        }
        self.replays.record(&hosted_match, &self.room_state);
        if hosted_match.is_over() {
            self.return_to_lobby();
        } else {
            self.hosted_match = Some(hosted_match);
        }
    }

    #[cold]
    fn relay_bot_chat(&mut self, seat: Seat, message: ChatMessage) {
        let sender = ChatSender {
            seat,
            name: seat.call_sign(),
            key: None,
        };
        self.relay_chat(sender, message);
    }

    #[cold]
    fn send_migration(&mut self, backup_host: Seat, hosted_match: &HostedMatch) {
        if let Some(client_id) = self.client_in(backup_host) {
            let message = ServerMessage::Migration(hosted_match.migration_state());
            self.outbox.send(client_id, message);
        }
    }

    #[cold]
    fn return_to_lobby(&mut self) {
        self.room_state.setup = None;
        self.is_dirty = true;
        for player in self.room_state.seats.iter_mut().flatten() {
            player.choice.is_ready = false;
        }
        for slot in self.slots.iter_mut().flatten() {
            slot.active_at = self.now;
        }
    }

    #[cold]
    fn record_results(&mut self, hosted_match: &HostedMatch) {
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
        self.log(format_args!(
            "result: {verdict}, {blue} to {red}, after {seconds} s"
        ));
    }
}
