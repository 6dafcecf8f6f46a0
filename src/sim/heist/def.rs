//! The format of a deck file, as in `romfs/decks/`, and the plan that it gives for each floor.

use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::decor::Decor;
use super::dimensions::{MAX_FLOORS, MAX_ROOMS};
use super::room::PASSAGE;
use crate::base::assets::{
    AssetId, BoundedUsize, Diagnostic, FormatVersion, Storage, TextFile, at_most, parse_toml,
    read_romfs_text, short,
};
use crate::base::maths::{Rng, StateHasher};
use crate::sim::dialogue::{DialogueLine, LineError, SPEAKER_LETTERS, TEXT_LETTERS};

const MIN_ROOMS: usize = 4;

/// A submarine to be robbed: its story and its floors.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeistDef {
    #[serde(rename = "version")]
    _version: Option<FormatVersion>,
    #[serde(deserialize_with = "short::<_, 22>")]
    pub name: String,
    /// A line about the job.
    #[serde(default, deserialize_with = "short::<_, 60>")]
    pub summary: String,
    /// The submarine's model, seen from outside.
    #[serde(default = "default_boat")]
    pub boat: AssetId,
    /// The sea outside.
    #[serde(default = "default_map")]
    pub map: AssetId,
    /// The prop in its strongbox.
    #[serde(default = "default_prize")]
    pub prize: AssetId,
    /// What is said before the inspection.
    #[serde(default, deserialize_with = "lines")]
    pub opening: Vec<DialogueLine>,
    /// What is said between the inspection and the night.
    #[serde(default, deserialize_with = "lines")]
    pub dusk: Vec<DialogueLine>,
    /// What is said once the prize is taken.
    #[serde(default, deserialize_with = "lines")]
    pub ending: Vec<DialogueLine>,
    #[serde(default)]
    pub(super) decor: Decor,
    /// What became of everybody, which is told after the results and before the credits.
    #[serde(default, deserialize_with = "lines")]
    pub epilogue: Vec<DialogueLine>,
    #[serde(default)]
    after_campaign: Retelling,
    /// Seeds the floors' layouts, except in endless mode.
    #[serde(default)]
    seed: u32,
    /// The kinds of room that endless mode's floors pick from.
    #[serde(default, deserialize_with = "at_most::<_, _, 32>")]
    pub(super) pool: Vec<Spanned<AssetId>>,
    #[serde(rename = "floor", deserialize_with = "floors")]
    pub(super) floors: Vec<FloorDef>,
    /// How often the player may be caught, on a boarding. See [`Self::keep_one_floor`].
    #[serde(skip)]
    pub(super) tries: Option<u32>,
    /// What the story calls the prize, where that is not its prop's name.
    #[serde(skip)]
    pub prize_name: Option<String>,
    /// Whether the story has just put a torpedo into the boat, which is only for show.
    #[serde(skip)]
    pub is_crippled: bool,
}

/// The lines for a player who has won the campaign, and so can be spoken to of its secrets.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Retelling {
    #[serde(deserialize_with = "lines")]
    opening: Vec<DialogueLine>,
    #[serde(deserialize_with = "lines")]
    dusk: Vec<DialogueLine>,
    #[serde(deserialize_with = "lines")]
    ending: Vec<DialogueLine>,
    #[serde(deserialize_with = "lines")]
    epilogue: Vec<DialogueLine>,
}

/// A line as a deck file writes it. Braces mean nothing here.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct LineDef(DialogueLine);

impl TryFrom<String> for LineDef {
    type Error = String;

    fn try_from(line: String) -> Result<Self, String> {
        DialogueLine::parse(&line).map(Self).map_err(|error| match error {
LineError::Unprintable(cause) => cause,
LineError::NoSpeaker => "write a line as \"Speaker: words\"".into(),
LineError::TooLong(..) => format!(
    "there is room for {SPEAKER_LETTERS} characters of a speaker, and {TEXT_LETTERS} of words"
),
})
    }
}

fn lines<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<DialogueLine>, D::Error> {
    let lines = at_most::<_, LineDef, 16>(source)?;
    Ok(lines.into_iter().map(|line| line.0).collect())
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct FloorDef {
    #[serde(deserialize_with = "short::<_, 22>")]
    name: String,
    pub rooms: Vec<Spanned<AssetId>>,
    pick: Option<BoundedUsize<MIN_ROOMS, MAX_ROOMS>>,
    pub budget: BoundedUsize<1, 1000>,
    pub dearest: BoundedUsize<1, 100>,
    guards: BoundedUsize<1, MAX_ROOMS>,
    pace_m_per_s: GuardPace,
    pub decor: Decor,
    /// Its byte offset in its file, for diagnostics.
    #[serde(skip)]
    pub source_offset: usize,
}

impl Default for FloorDef {
    fn default() -> Self {
        Self {
            name: String::new(),
            rooms: Vec::new(),
            pick: None,
            budget: BoundedUsize(60),
            dearest: BoundedUsize(100),
            guards: BoundedUsize(2),
            pace_m_per_s: GuardPace(1.0),
            decor: Decor::default(),
            source_offset: 0,
        }
    }
}

fn floors<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<FloorDef>, D::Error> {
    let placed = |floor: Spanned<FloorDef>| FloorDef {
        source_offset: floor.span().start,
        ..floor.into_inner()
    };
    Ok(Vec::deserialize(source)?.into_iter().map(placed).collect())
}

fn default_id(name: &str) -> AssetId {
    name.parse().expect("a default is a plain name")
}

fn default_boat() -> AssetId {
    default_id("walrus")
}

fn default_map() -> AssetId {
    default_id("reef")
}

fn default_prize() -> AssetId {
    default_id("gold")
}

/// A guard's pace. One who all but stood still could block a door for ever.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f32")]
struct GuardPace(f32);

impl TryFrom<f32> for GuardPace {
    type Error = String;

    fn try_from(pace: f32) -> Result<Self, String> {
        if (0.3..=3.0).contains(&pace) {
            Ok(Self(pace))
        } else {
            Err(format!("{pace} is not from 0.3 to 3"))
        }
    }
}

/// What one floor is generated from, in one game.
#[derive(Clone, Debug, PartialEq)]
pub struct FloorPlan {
    pub name: String,
    /// How many floors are above it.
    pub depth: usize,
    /// The kind of each room, in no order.
    pub rooms: Vec<String>,
    /// What its marked room has to spend.
    pub budget: u32,
    /// No difference that costs more is used.
    pub max_cost: u32,
    /// How many guards patrol it.
    pub guards: usize,
    /// How fast the guards walk on patrol.
    pub pace_m_per_s: f32,
    /// The prop in its strongbox, on a last floor. Any other has a hatch.
    pub prize: Option<AssetId>,
    pub decor: Decor,
    /// Picks who its guards are, which is only for show.
    pub first_guard: usize,
    /// Seeds its nights. It differs for each floor and each game.
    pub seed: u64,
    /// Seeds the order of its rooms and doors.
    pub(super) layout_seed: u64,
}

impl FloorPlan {
    /// The prop at its far end.
    pub(super) fn goal(&self) -> &'static str {
        if self.prize.is_some() {
            "strongbox"
        } else {
            "hatch"
        }
    }
}

impl HeistDef {
    /// Reads `romfs/decks/NAME.toml`.
    pub fn load(storage: &dyn Storage, name: &str) -> Result<Self, Diagnostic> {
        Self::parse(&read_romfs_text(storage, &format!("decks/{name}.toml"))?)
    }

    pub fn parse(file: &TextFile) -> Result<Self, Diagnostic> {
        let mut def: Self = parse_toml(file)?;
        if !(1..=MAX_FLOORS).contains(&def.floors.len()) {
            let source_offset = def.floors.get(MAX_FLOORS).map_or(0, |it| it.source_offset);
            let cause = format!("a deck file has from 1 to {MAX_FLOORS} floors");
            return Err(file.diagnostic_at(source_offset, cause));
        }
        for floor in &mut def.floors {
            let pool = def.pool.len();
            if pool > 0 && floor.rooms.is_empty() {
                floor.pick.get_or_insert_default();
            }
            let cause = match (floor.pick, floor.rooms.len()) {
                (None, MIN_ROOMS..=MAX_ROOMS) if pool == 0 => continue,
                (Some(pick), 0) if *pick <= pool => continue,
                (Some(pick), 0) => format!("a `pool` of {pool} is too few to pick {} from", *pick),
                _ if pool > 0 => "with a `pool`, a floor has `pick` and no `rooms`".into(),
                _ => format!("a floor has from {MIN_ROOMS} to {MAX_ROOMS} `rooms`, and no `pick`"),
            };
            let source_offset =
                (floor.rooms.first()).map_or(floor.source_offset, |it| it.span().start);
            return Err(file.diagnostic_at(source_offset, cause));
        }
        let kinds = def.floors.iter().flat_map(|floor| &floor.rooms);
        if let Some(kind) = kinds
            .chain(&def.pool)
            .find(|kind| kind.get_ref() == PASSAGE)
        {
            return Err(file.diagnostic_at(kind.span().start, "the passage is not a room"));
        }
        Ok(def)
    }

    /// Makes it a short job that can be failed: only the floor at `depth`, with the rooms that a seed
    /// picks from any pool, and with the prize on it.
    pub fn keep_one_floor(&mut self, depth: usize, seed: u32, tries: u32) {
        let mut floor = self.floors.swap_remove(depth.min(self.floors.len() - 1));
        if let Some(pick) = floor.pick.take() {
            Rng::new(seed.into(), "rooms").shuffle(&mut self.pool);
            floor.rooms = self.pool.drain(..).take(*pick).collect();
        }
        self.floors = vec![floor];
        self.seed = seed;
        self.tries = Some(tries);
        self.is_crippled = true;
    }

    /// The heist as it is told to one who has won the campaign, wherever it has other lines for them.
    pub fn after_campaign(mut self) -> Self {
        let retold = std::mem::take(&mut self.after_campaign);
        // The campaign's last mission cripples the boats whose story it retells.
        self.is_crippled |= !retold.opening.is_empty();
        for (usual, other) in [
            (&mut self.opening, retold.opening),
            (&mut self.dusk, retold.dusk),
            (&mut self.ending, retold.ending),
            (&mut self.epilogue, retold.epilogue),
        ] {
            if !other.is_empty() {
                *usual = other;
            }
        }
        self
    }

    /// Whether its floors go on for ever, laid out from the game's seed.
    pub fn is_endless(&self) -> bool {
        !self.pool.is_empty()
    }

    /// How many floors the file lists. Endless mode goes on with more like the last.
    pub fn floor_count(&self) -> usize {
        self.floors.len()
    }

    /// How many rooms are on the floor that the file lists at this depth.
    pub fn room_count(&self, depth: usize) -> usize {
        let count = |floor: &FloorDef| floor.pick.map_or(floor.rooms.len(), |pick| *pick);
        self.floors.get(depth).map_or(0, count)
    }

    /// The plan of the floor that has `depth` others above it, in the game with this seed.
    pub fn floor_plan(&self, depth: usize, seed: u64) -> Option<FloorPlan> {
        let endless = self.is_endless();
        let floor_def = self
            .floors
            .get(depth)
            .or(self.floors.last().filter(|_| endless))?;
        let mix = |seed: u64| {
            let mut hasher = StateHasher::default();
            hasher.write_bytes(&seed.to_le_bytes());
            hasher.write_u32(self.seed);
            hasher.write_u32(depth as u32);
            hasher.finish()
        };
        let mut rooms: Vec<_> = floor_def.rooms.iter().chain(&self.pool).collect();
        if let Some(pick) = floor_def.pick {
            Rng::new(mix(seed), "rooms").shuffle(&mut rooms);
            rooms.truncate(*pick);
        }
        let name = Some(floor_def.name.clone())
            .filter(|name| !name.is_empty() && depth < self.floors.len());
        Some(FloorPlan {
            name: name.unwrap_or_else(|| format!("Deck {}", depth + 1)),
            depth,
            rooms: rooms.iter().map(|kind| kind.to_string()).collect(),
            budget: *floor_def.budget as u32,
            max_cost: *floor_def.dearest as u32,
            guards: *floor_def.guards,
            pace_m_per_s: floor_def.pace_m_per_s.0,
            prize: (!endless && depth + 1 == self.floors.len()).then(|| self.prize.clone()),
            // An endless boat goes through its floors' looks again and again.
            decor: self.floors[depth % self.floors.len()].decor.or(&self.decor),
            first_guard: (self.seed % 256) as usize * 3 + depth % 256 * 2 + 5,
            seed: mix(seed),
            layout_seed: mix(if endless { seed } else { 0 }),
        })
    }
}
