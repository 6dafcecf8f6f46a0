//! What everybody in a room knows of it: who is there, what they have chosen, and the last result.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::protocol::RoomCode;
use super::team_of;
use crate::base::unicode::{eq_ignore_case, first_chars};
use crate::chat::{MAX_NAME_CHARS, PlayerName, is_name_char};
use crate::net::transport::NetAddress;
use crate::sim::bots::Skill;
use crate::sim::combat::{Battle, CombatStats, Team};
use crate::sim::loadout::{BOATS, CREW_SLOTS, Catalogue, Loadout};
use crate::sim::match_rules::{MatchMode, MatchState, SEATS, Scoreboard, call_sign};
use crate::sim::sea::World;
use crate::sim::sea::map::MAPS;

/// A boat and its crew, by their places in the catalogue. Whatever is out of range is left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LoadoutIds {
    /// One of [`BOATS`].
    pub boat: u8,
    /// Each hand's place, plus 1.
    pub crew: [u8; CREW_SLOTS],
}

impl LoadoutIds {
    /// An outfit's.
    pub fn of(loadout: &Loadout, catalogue: &Catalogue) -> Self {
        let member = |id: &String| catalogue.crew.iter().position(|member| member.id == *id);
        Self {
            boat: BOATS.iter().position(|id| *id == loadout.boat).unwrap_or(0) as u8,
            crew: std::array::from_fn(|berth| {
                loadout
                    .crew
                    .get(berth)
                    .and_then(member)
                    .map_or(0, |place| place as u8 + 1)
            }),
        }
    }

    /// As an outfit, in the works' paint.
    pub fn to_loadout(self, catalogue: &Catalogue) -> Loadout {
        let member = |place: &u8| catalogue.crew.get(usize::from(*place).checked_sub(1)?);
        Loadout {
            boat: BOATS
                .get(usize::from(self.boat))
                .unwrap_or(&BOATS[0])
                .to_string(),
            crew: self
                .crew
                .iter()
                .filter_map(member)
                .map(|member| member.id.clone())
                .collect(),
            ..Loadout::default()
        }
    }
}

/// All that a player chooses in the lobby.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LobbyChoice {
    /// What they will sail.
    pub loadout: LoadoutIds,
    /// Their vote among [`MAPS`].
    pub map: Option<u8>,
    /// Their vote for the mode.
    pub mode: Option<MatchMode>,
    /// Whether they are ready for the next match.
    pub is_ready: bool,
}

impl LobbyChoice {
    /// With nothing out of range.
    pub(super) fn sanitized(mut self) -> Self {
        self.map = self.map.filter(|&map| usize::from(map) < MAPS.len());
        if usize::from(self.loadout.boat) >= BOATS.len() {
            self.loadout.boat = 0;
        }
        self
    }
}

/// A player in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomPlayer {
    /// No other in the room has it.
    pub name: PlayerName,
    /// What they have chosen.
    pub choice: LobbyChoice,
    /// Whether they have dropped, and their seat is being kept.
    pub is_away: bool,
    /// Whether the room is in their game.
    pub is_host: bool,
}

/// A match: all that is needed to load it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchSetup {
    /// One more than the room's last.
    pub round: u8,
    /// One of [`MAPS`].
    pub map: u8,
    /// Its rules.
    pub mode: MatchMode,
    /// The boat in each seat.
    pub loadouts: [LoadoutIds; SEATS],
}

impl MatchSetup {
    /// Its map's name.
    pub fn map_name(&self) -> &'static str {
        MAPS[usize::from(self.map) % MAPS.len()]
    }

    /// Its start, with bots of a skill.
    pub fn spawn(
        &self,
        world: &World,
        catalogue: &Catalogue,
        skill: Skill,
        seed: u64,
    ) -> (Battle, MatchState) {
        let seats = self
            .loadouts
            .map(|loadout| (catalogue.stats(&loadout.to_loadout(catalogue)), skill));
        MatchState::spawn(world, self.mode, seats, seed)
    }
}

/// A seat's line in the results.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ResultRow {
    /// Who had it at the end, unless a bot did.
    pub player: Option<PlayerName>,
    /// Its boat's record.
    pub tally: CombatStats,
}

/// What came of a match.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchResults {
    /// Which it was.
    pub round: u8,
    /// Its points and its verdict.
    pub standing: Scoreboard,
    /// How long it took.
    pub ticks: u32,
    /// By seat.
    pub rows: [ResultRow; SEATS],
}

/// A room, as its host tells it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RoomState {
    /// What it is called.
    pub code: RoomCode,
    /// Whether only those who know the code can find it.
    pub is_private: bool,
    /// How often it has changed hands.
    pub migrations: u8,
    /// The players. The first four seats are blue, and bots take the empty ones.
    pub seats: [Option<RoomPlayer>; SEATS],
    /// The seconds until the next match, once they are counting.
    pub starts_in_s: Option<u8>,
    /// The match that is on.
    pub setup: Option<MatchSetup>,
    /// The last one's, from its verdict until the next starts.
    pub results: Option<MatchResults>,
    /// The seat that takes over if a hosting player leaves, and where to call it.
    pub backup_host: Option<(u8, NetAddress)>,
}

impl RoomState {
    /// The players who have not dropped, with their seats.
    pub fn present(&self) -> impl Iterator<Item = (usize, &RoomPlayer)> + Clone {
        let seats = self.seats.iter().enumerate();
        seats.filter_map(|(seat, player)| Some((seat, player.as_ref().filter(|it| !it.is_away)?)))
    }

    /// Who is sailing a seat's boat: its player, or its bot.
    pub fn name(&self, seat: usize) -> PlayerName {
        let player = self.seats[seat].filter(|captain| !captain.is_away);
        player.map_or_else(|| call_sign(seat), |captain| captain.name)
    }

    /// The empty seats of a team.
    pub fn vacancies(&self, team: Team) -> impl Iterator<Item = usize> {
        (0..SEATS).filter(move |&seat| team_of(seat) == team && self.seats[seat].is_none())
    }

    /// A name, with a number on its end if a player or a bot here has it.
    pub(super) fn unique_name(&self, wanted: PlayerName) -> PlayerName {
        let players = self.seats.iter().flatten().map(|player| player.name);
        let taken = players.chain((0..SEATS).map(call_sign));
        let numbered = (2..=SEATS + 1).map(|number| {
            let mut name = wanted;
            name.truncate(first_chars(&wanted, MAX_NAME_CHARS - 2).len());
            _ = write!(name, " {number}");
            name
        });
        let is_free = |name: &PlayerName| !taken.clone().any(|other| eq_ignore_case(&other, name));
        [wanted]
            .into_iter()
            .chain(numbered)
            .find(is_free)
            .unwrap_or(wanted)
    }
}

/// Any text as a name, with `?` for each character that a name can't hold. Only a changed game sends those.
pub fn sanitize_name(text: &str) -> PlayerName {
    let shown = |letter| if is_name_char(letter) { letter } else { '?' };
    let mut kept = PlayerName::new();
    let letters = text.trim().chars().map(shown);
    letters
        .take(MAX_NAME_CHARS)
        .for_each(|letter| kept.push(letter));
    let name = Some(kept.trim()).filter(|name| !name.is_empty());
    PlayerName::from(name.unwrap_or("CAPTAIN")).unwrap_or_default()
}
