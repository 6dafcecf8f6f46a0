//! A room's turn from the lobby to a match and back: the countdown, the votes and the results.

use super::{Room, Rules};
use crate::combat::Team;
use crate::content::{Mistake, Storage};
use crate::contest::Mode;
use crate::fleet::BOATS;
use crate::net::SECOND;
use crate::net::atlas::Atlas;
use crate::net::bout::Bout;
use crate::net::exact::Legacy;
use crate::net::lobby::{Choice, Fixture, Results, Rig, Row};
use crate::net::post::Post;
use crate::net::protocol::Down;
use crate::sea::map::MAPS;

/// A match starts this long after all are ready, or this long after half are.
const COUNTDOWN_TICKS: [u32; 2] = [4 * SECOND, 30 * SECOND];

impl Room {
    /// Starts the roster's match, if it has one, or goes on with it from a legacy.
    pub fn start(
        &mut self,
        legacy: Option<&Legacy>,
        rules: &Rules,
        atlas: &mut Atlas,
        storage: &dyn Storage,
    ) -> Result<(), Mistake> {
        let Some(fixture) = self.roster.fixture else {
            return Ok(());
        };
        let arena = atlas.arena(fixture.map_name(), storage)?;
        let mustered = fixture.muster(
            &arena.place,
            &atlas.catalogue,
            rules.skill,
            self.dice.bits().into(),
        );
        let bout = self
            .bout
            .insert(Box::new(Bout::new(fixture.round, arena, mustered)));
        let standing = &mut bout.contest.standing;
        standing.limit_ticks = rules.match_ticks.unwrap_or(standing.limit_ticks);
        if let Some(legacy) =
            legacy.filter(|it| (it.round, it.standing.mode) == (fixture.round, fixture.mode))
        {
            bout.inherit(legacy);
        }
        // A verdict that the players have been told stands, even if it never reached the heir's legacy.
        if let Some(results) = self.roster.results {
            bout.contest.standing = results.standing;
        }
        (self.is_news, self.roster_rest_ticks) = (true, 0);
        Ok(())
    }

    /// Counts towards the next match, and says whether it is time.
    pub(super) fn count_down(&mut self) -> bool {
        let present = self.roster.present();
        let (all, ready) = (
            present.clone().count(),
            present.filter(|(_, it)| it.choice.is_ready).count(),
        );
        let is_counting = ready > 0 && 2 * ready >= all;
        let wait = COUNTDOWN_TICKS[usize::from(ready < all)];
        let ticks = self
            .countdown_ticks
            .map_or(wait, |ticks| wait.min(ticks - 1));
        self.countdown_ticks = Some(ticks).filter(|&ticks| is_counting && ticks > 0);
        let seconds = self
            .countdown_ticks
            .map(|ticks| ticks.div_ceil(SECOND) as u8);
        self.is_news |= std::mem::replace(&mut self.roster.starts_in_s, seconds) != seconds;
        is_counting && ticks == 0
    }

    /// Counts the votes, with a tie settled by lot, and finds boats for the bots.
    pub(super) fn draw_fixture(&mut self) -> Fixture {
        let (roster, dice) = (&self.roster, &mut self.dice);
        let votes = |is_for: &dyn Fn(Choice) -> bool| {
            roster.present().filter(|(_, it)| is_for(it.choice)).count()
        };
        let map = (0..MAPS.len() as u8)
            .max_by_key(|&map| (votes(&|it| it.map == Some(map)), dice.bits()));
        let modes = Mode::ALL
            .into_iter()
            .map(|mode| (votes(&|it| it.mode == Some(mode)), mode));
        let mode = modes
            .filter(|(votes, _)| *votes > 0)
            .max_by_key(|(votes, _)| (*votes, dice.bits()));
        let mut bots = || Rig {
            boat: dice.below(BOATS.len()) as u8,
            ..Rig::default()
        };
        self.round = self.round.wrapping_add(1);
        Fixture {
            round: self.round,
            map: map.unwrap_or(0),
            mode: mode.map_or(Mode::default(), |(_, mode)| mode),
            rigs: roster
                .seats
                .map(|seat| seat.map_or_else(&mut bots, |captain| captain.choice.rig)),
        }
    }

    pub(super) fn play(&mut self, post: &mut Post) {
        let Some(mut bout) = self.bout.take() else {
            return;
        };
        let seats = || self.guests().map(|(seat, _)| seat);
        if let Some((seat, message)) = bout.step(seats()) {
            self.relay(seat, None, message, post);
        }
        let guest = |seat: usize| self.berths.get(seat)?.as_ref()?.guest;
        bout.show(seats(), |seat, snapshot| {
            if let Some(guest) = guest(seat) {
                post.send(guest, Down::Snapshot(snapshot));
            }
        });
        if let Some(heir) = self.roster.heir.and_then(|(seat, _)| guest(seat.into()))
            && let Some(legacy) = bout.legacy()
        {
            post.send(heir, Down::Legacy(legacy));
        }
        if bout.contest.standing.verdict.is_some() && self.roster.results.is_none() {
            self.record(&bout, post);
        }
        if bout.is_over() {
            (self.roster.fixture, self.is_news) = (None, true);
            self.roster
                .seats
                .iter_mut()
                .flatten()
                .for_each(|captain| captain.choice.is_ready = false);
        } else {
            self.bout = Some(bout);
        }
    }

    fn record(&mut self, bout: &Bout, post: &mut Post) {
        let standing = bout.contest.standing;
        let rows = std::array::from_fn(|seat| Row {
            player: self.roster.seats[seat].map(|captain| captain.name),
            tally: bout.battle.subs[seat].tally,
        });
        self.roster.results = Some(Results {
            round: self.round,
            standing,
            ticks: bout.battle.tick,
            rows,
        });
        self.is_news = true;
        let verdict = match standing.verdict.flatten() {
            Some(Team::Blue) => "blue won",
            Some(Team::Red) => "red won",
            None => "a draw",
        };
        let ([blue, red], seconds) = (standing.points, bout.battle.tick / SECOND);
        self.log(
            post,
            format_args!("result: {verdict}, {blue} to {red}, after {seconds} s"),
        );
    }
}
