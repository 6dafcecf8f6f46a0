//! The state of a room that all its players share: who is there, what they have chosen, and the
//! last result.

use std::fmt::Write;

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

use crate::base::unicode::{eq_ignore_case, first_chars};
use crate::chat::word_filter::WordFilter;
use crate::chat::{MAX_NAME_CHARS, PlayerName, is_name_char};
use crate::net::transport::NetAddress;
use crate::sim::combat::Team;
use crate::sim::loadout::{BOATS, LoadoutIds};
use crate::sim::match_rules::{MatchMode, MatchResults, MatchSetup, SEATS, Seat};
use crate::sim::sea::map::MAPS;

pub const MAX_CODE_LETTERS: usize = 16;

/// A room's name.
pub type RoomCode = ArrayString<MAX_CODE_LETTERS>;

/// Parses a room code that a player has typed. An error is a sentence to show them.
pub fn parse_room_code(text: &str) -> Result<RoomCode, String> {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    RoomCode::from(&text.trim().to_ascii_uppercase())
        .ok()
        .filter(|code| !code.is_empty() && code.chars().all(is_allowed))
        .ok_or_else(|| format!("a room's code is 1 to {MAX_CODE_LETTERS} letters, digits, - or _"))
}

/// All that a player chooses in the lobby.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LobbyChoice {
    pub loadout: LoadoutIds,
    /// The player's vote for the map, as an index into [`MAPS`].
    pub map: Option<u8>,
    /// The player's vote for the mode.
    pub mode: Option<MatchMode>,
    pub is_ready: bool,
}

impl LobbyChoice {
    /// Resets any index that is out of range.
    pub(super) fn sanitized(mut self) -> Self {
        self.map = self.map.filter(|&map| usize::from(map) < MAPS.len());
        if usize::from(self.loadout.boat) >= BOATS.len() {
            self.loadout.boat = 0;
        }
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomPlayer {
    /// Unique in the room.
    pub name: PlayerName,
    pub choice: LobbyChoice,
    /// Whether the player has dropped, and their seat is reserved.
    pub is_away: bool,
    /// Whether this player's game hosts the room.
    pub is_host: bool,
}

/// A room, as its host sends it to every player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RoomState {
    pub code: RoomCode,
    /// Whether the room is unlisted, so that only its code finds it.
    pub is_private: bool,
    /// How many times the room has moved to a new host.
    pub migrations: u8,
    /// The players. The first four seats are blue, and bots take the empty ones.
    pub seats: [Option<RoomPlayer>; SEATS],
    /// The seconds until the next match, during a countdown.
    pub starts_in_s: Option<u8>,
    /// The match in progress.
    pub setup: Option<MatchSetup>,
    /// The last match's results, from its verdict until the next match starts.
    pub results: Option<MatchResults>,
    /// The seat and the address of the player who takes over if the hosting player leaves.
    pub backup_host: Option<(Seat, NetAddress)>,
}

impl RoomState {
    /// The players who have not dropped, with their seats.
    pub fn present(&self) -> impl Iterator<Item = (Seat, &RoomPlayer)> + Clone {
        let seats = Seat::ALL.into_iter().zip(&self.seats);
        seats.filter_map(|(seat, player)| Some((seat, player.as_ref().filter(|it| !it.is_away)?)))
    }

    /// The name of whoever steers a seat's boat: its player, or its bot.
    pub fn name(&self, seat: Seat) -> PlayerName {
        let player = self.seats[seat].filter(|player| !player.is_away);
        player.map_or_else(|| seat.call_sign(), |player| player.name)
    }

    /// The empty seats of a team.
    pub fn vacancies(&self, team: Team) -> impl Iterator<Item = Seat> {
        Seat::ALL
            .into_iter()
            .filter(move |&seat| seat.team() == team && self.seats[seat].is_none())
    }

    /// `wanted`, with a number added if a player or a bot in the room has that name.
    pub(super) fn unique_name(&self, wanted: PlayerName) -> PlayerName {
        let players = self.seats.iter().flatten().map(|player| player.name);
        let taken = players.chain(Seat::ALL.map(Seat::call_sign));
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

/// Makes a name of any text, with `?` for each character that a name can't hold. Only a modified
/// game sends those.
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

/// Sanitizes and filters a name from the network.
pub fn displayable_name(name: &str, filter: &WordFilter) -> PlayerName {
    let mut clean = PlayerName::new();
    _ = filter.censor(&sanitize_name(name), &mut clean);
    clean
}
