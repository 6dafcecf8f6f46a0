//! A heist: all the state of play aboard, from the opening to the rating.
//!
//! Whoever holds a [`Heist`] does one of two things in each tick. While
//! [`Heist::is_changing_scene`], it calls [`Heist::load`]; the old scene stays whole until the
//! first of those calls, so that its last picture can be taken. Otherwise it calls [`Heist::tick`],
//! and reads the [`FloorState`] and the [`Heist::events`]. A cutscene has no floor, only
//! [`Heist::lines`], and lasts until [`Heist::end_cutscene`]. The [`HeistAutopilot`] gives
//! [`HeistInput`] as a player would.

mod autopilot;
mod checkpoint;
mod code;
mod doors;
mod eyelids;
mod floor_state;
mod guard;
mod input;
mod interaction;
mod memory;
mod nooks;
mod patrols;
mod perception;
mod player;
mod rating;
mod squad;
#[cfg(any(test, feature = "bench"))]
pub mod testing;
#[cfg(test)]
mod tests;

use glam::Vec2;

pub use autopilot::HeistAutopilot;
pub use checkpoint::Checkpoint;
pub use code::{AccessCode, CodeTapper};
pub use doors::DoorStates;
pub use eyelids::Eyelids;
pub use floor_state::{FloorState, WINK_TICKS};
pub use guard::{Alert, Guard, GuardParams};
pub use input::{HeistEvent, HeistInput, Prompt, RoomMark, SleepAction};
pub use memory::MemoryMeter;
pub use player::Salvager;
pub use rating::Rating;
pub use squad::GuardSquad;

use super::{AssetCache, Floor, HeistDef, Night};
use crate::base::assets::{Diagnostic, Storage};
use crate::base::maths::{StateHasher, unit_vector};
use crate::sim::DialogueLine;
use crate::sim::time::nearest_ticks;
use floor_state::FloorOutcome;
use input::HeistEvents;

/// How long the player is shown their captor, and the prize.
const CAUGHT_TICKS: u32 = nearest_ticks(2.5);
const PRIZE_TICKS: u32 = nearest_ticks(4.5);
/// Endless mode ends when the player has been caught so many times.
const LIVES: u32 = 3;

/// Where a heist has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeistPhase {
    /// The cutscene before the inspection.
    Opening,
    /// The player wanders by day.
    Inspection,
    /// The cutscene before the first night.
    Dusk,
    /// The player searches a floor.
    Night,
    /// The player has lain down, and the room's guard comes.
    Asleep,
    /// A guard has the player. The floor's night is about to start again.
    Caught,
    /// The player holds the prize.
    Prize,
    /// The last cutscene.
    Ending,
    /// Nothing is left but the rating. It is the same scene as the ending.
    Over,
}

/// One game of the Salvager.
pub struct Heist {
    def: HeistDef,
    assets: AssetCache,
    seed: u64,
    difficulty: u8,
    phase: HeistPhase,
    phase_ticks: u32,
    depth: usize,
    floor_state: Option<FloorState>,
    /// The phase and depth to change to.
    next_scene: Option<(HeistPhase, usize)>,
    is_from_below: bool,
    /// The captures on this floor.
    captures_here: u16,
    checkpoint: Option<Checkpoint>,
    rating: Rating,
    events: HeistEvents,
}

impl Heist {
    /// Starts about to load the opening. The difficulty is from 1 to 3.
    pub fn new(def: HeistDef, assets: AssetCache, seed: u64, difficulty: u8) -> Self {
        Self {
            def,
            assets,
            seed,
            difficulty,
            phase: HeistPhase::Opening,
            phase_ticks: 0,
            depth: 0,
            floor_state: None,
            next_scene: Some((HeistPhase::Opening, 0)),
            is_from_below: false,
            captures_here: 0,
            checkpoint: None,
            rating: Rating::default(),
            events: HeistEvents::default(),
        }
    }

    pub fn def(&self) -> &HeistDef {
        &self.def
    }

    pub fn assets(&self) -> &AssetCache {
        &self.assets
    }

    /// What the prize is called. It may be empty until the last floor has been loaded.
    pub fn prize_name(&self) -> &str {
        let of_prop = || Some(&*self.assets.prop(&self.def.prize).ok()?.name);
        (self.def.prize_name.as_deref().or_else(of_prop)).unwrap_or_default()
    }

    pub fn phase(&self) -> HeistPhase {
        self.phase
    }

    pub fn phase_ticks(&self) -> u32 {
        self.phase_ticks
    }

    /// The floor in play. There is none in a cutscene, or partway through a load.
    pub fn floor_state(&self) -> Option<&FloorState> {
        self.floor_state.as_ref()
    }

    /// What is said, if this is a cutscene.
    pub fn lines(&self) -> Option<&[DialogueLine]> {
        match self.phase {
            HeistPhase::Opening => Some(&self.def.opening),
            HeistPhase::Dusk => Some(&self.def.dusk),
            HeistPhase::Ending => Some(&self.def.ending),
            _ => None,
        }
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[HeistEvent] {
        &self.events.0
    }

    pub fn rating(&self) -> &Rating {
        &self.rating
    }

    /// How many more times the player may be caught, in endless mode or on a boarding.
    pub fn lives(&self) -> Option<u32> {
        self.tries()
            .map(|tries| tries.saturating_sub(self.rating.caught))
    }

    fn tries(&self) -> Option<u32> {
        self.def.tries.or(self.def.is_endless().then_some(LIVES))
    }

    /// Whether the prize was stolen, once the ending has begun. Endless mode has none.
    pub fn is_won(&self) -> Option<bool> {
        matches!(self.phase, HeistPhase::Ending | HeistPhase::Over).then(|| self.lives() != Some(0))
    }

    /// Whether it is won, from the moment of the prize or of the last capture.
    pub fn result(&self) -> Option<bool> {
        match self.phase {
            HeistPhase::Prize => Some(true),
            HeistPhase::Caught if self.lives() == Some(0) => Some(false),
            _ => self.is_won(),
        }
    }

    /// What [`HeistInput::interact`] would do now.
    pub fn prompt(&self) -> Option<Prompt> {
        self.playable_floor()?.prompt(self.may_wander())
    }

    /// What holding [`HeistInput::sleep`] would do now.
    pub fn sleep_action(&self) -> Option<SleepAction> {
        self.playable_floor()?.sleep_action()
    }

    /// The floor, while the player is free to move on it.
    fn playable_floor(&self) -> Option<&FloorState> {
        let is_free = matches!(self.phase, HeistPhase::Inspection | HeistPhase::Night)
            && self.next_scene.is_none();
        self.floor_state.as_ref().filter(|_| is_free)
    }

    fn may_wander(&self) -> bool {
        self.phase == HeistPhase::Inspection && !self.def.is_endless()
    }

    /// Whether the scene is over: another floor, a nightfall, a restart or a cutscene is to be loaded.
    pub fn is_changing_scene(&self) -> bool {
        self.next_scene.is_some()
    }

    /// Drops the old scene, and loads one file of the next or generates it. Returns true once it is
    /// ready.
    pub fn load(&mut self, storage: &dyn Storage) -> Result<bool, Diagnostic> {
        let Some((phase, depth)) = self.next_scene else {
            return Ok(true);
        };
        self.events.0.clear();
        // After a capture the floor is the same, and all its files have been read.
        let last_night = self
            .floor_state
            .take()
            .filter(|_| self.phase == HeistPhase::Caught)
            .and_then(|floor_state| floor_state.night);
        self.enter(phase);
        self.depth = depth;
        if let Some(plan) = self
            .def
            .floor_plan(depth, self.seed)
            .filter(|_| self.lines().is_none())
        {
            if !self.assets.load_next(storage, &plan)? {
                return Ok(false);
            }
            let floor = Floor::generate(&self.assets, &plan)?;
            let generate_night = || match last_night {
                Some(last) => last.next(&floor),
                None => (0..self.captures_here).fold(Night::first(&floor), |it, _| it.next(&floor)),
            };
            let night = (phase == HeistPhase::Night).then(generate_night);
            let mut floor_state =
                FloorState::new(floor, night, self.difficulty, self.rating.caught);
            floor_state.is_unlocked &= self.may_wander();
            if std::mem::take(&mut self.is_from_below) {
                floor_state.arrive_from_below();
            }
            self.floor_state = Some(floor_state);
        }
        self.next_scene = None;
        Ok(true)
    }

    /// Moves on from a cutscene.
    pub fn end_cutscene(&mut self) {
        match self.phase {
            _ if self.next_scene.is_some() => {}
            HeistPhase::Opening => self.next_scene = Some((HeistPhase::Inspection, 0)),
            HeistPhase::Dusk => self.next_scene = Some((HeistPhase::Night, 0)),
            HeistPhase::Ending => self.enter(HeistPhase::Over),
            _ => {}
        }
    }

    /// Goes straight to a floor, by day or by night.
    #[cfg(test)]
    pub fn skip_to(&mut self, depth: usize, is_night: bool) {
        let deepest = if self.def.is_endless() {
            depth
        } else {
            self.def.floor_count() - 1
        };
        self.captures_here = 0;
        self.next_scene = Some((
            if is_night {
                HeistPhase::Night
            } else {
                HeistPhase::Inspection
            },
            depth.min(deepest),
        ));
    }

    fn enter(&mut self, phase: HeistPhase) {
        self.phase = phase;
        self.phase_ticks = 0;
    }

    /// Plays a tick. Nothing moves while the scene is changing.
    pub fn tick(&mut self, input: &HeistInput) {
        self.events.0.clear();
        if self.next_scene.is_some() {
            return;
        }
        self.phase_ticks += 1;
        let may_wander = self.may_wander();
        let Some(floor_state) = &mut self.floor_state else {
            return;
        };
        let used_ticks = floor_state.memory.used_ticks;
        let outcome = match self.phase {
            HeistPhase::Inspection | HeistPhase::Night => {
                floor_state.update(input, may_wander, &mut self.events)
            }
            HeistPhase::Asleep => floor_state.update_asleep(self.phase_ticks, &mut self.events),
            _ => {
                floor_state.update_paused(&mut self.events);
                None
            }
        };
        self.rating.memory_ticks += floor_state.memory.used_ticks - used_ticks;
        self.rating.night_ticks += u32::from(self.phase == HeistPhase::Night);
        let rooms = floor_state.floor.rooms.len();
        match (outcome, self.phase) {
            (Some(outcome), _) => self.apply_outcome(outcome, rooms),
            (_, HeistPhase::Caught) if self.phase_ticks < CAUGHT_TICKS => {}
            (_, HeistPhase::Prize) if self.phase_ticks < PRIZE_TICKS => {}
            (_, HeistPhase::Caught) if self.lives() != Some(0) => {
                self.next_scene = Some((HeistPhase::Night, self.depth))
            }
            (_, HeistPhase::Caught | HeistPhase::Prize) => {
                self.next_scene = Some((HeistPhase::Ending, self.depth))
            }
            _ => {}
        }
    }

    fn apply_outcome(&mut self, outcome: FloorOutcome, rooms: usize) {
        let is_endless = self.def.is_endless();
        match outcome {
            FloorOutcome::ClimbedUp => {
                self.events.push(HeistEvent::Climbed);
                self.next_scene = Some((self.phase, self.depth - 1));
                self.is_from_below = true;
            }
            FloorOutcome::ClimbedDown => {
                self.events.push(HeistEvent::Climbed);
                if self.phase == HeistPhase::Night {
                    self.rating.clear_floor(rooms);
                }
                self.captures_here = 0;
                self.next_scene = Some((
                    if is_endless {
                        HeistPhase::Inspection
                    } else {
                        self.phase
                    },
                    self.depth + 1,
                ));
            }
            FloorOutcome::Nightfall if is_endless && self.depth > 0 => {
                self.next_scene = Some((HeistPhase::Night, self.depth))
            }
            FloorOutcome::Nightfall => self.next_scene = Some((HeistPhase::Dusk, 0)),
            FloorOutcome::Slept => {
                self.events.push(HeistEvent::Slept);
                self.enter(HeistPhase::Asleep);
            }
            FloorOutcome::Woke => self.enter(HeistPhase::Night),
            FloorOutcome::Caught => {
                self.events.push(HeistEvent::Caught);
                self.rating.caught += 1;
                self.captures_here = self.captures_here.saturating_add(1);
                self.enter(HeistPhase::Caught);
            }
            FloorOutcome::TookPrize => {
                self.events.push(HeistEvent::TookPrize);
                self.rating.clear_floor(rooms);
                self.enter(HeistPhase::Prize);
            }
        }
        if self.next_scene.is_some() || self.phase == HeistPhase::Caught {
            self.set_checkpoint();
        }
    }

    /// Where the heist would resume if it were left now. There is none before the first floor is
    /// left, or once the result is settled.
    pub fn checkpoint(&self) -> Option<Checkpoint> {
        self.checkpoint.filter(|_| self.result().is_none())
    }

    /// Skips to a checkpoint, and returns whether it could: a custom deck file may have lost that
    /// floor.
    pub fn resume(&mut self, checkpoint: Checkpoint) -> bool {
        let depth = checkpoint.depth.into();
        let has_lives = self
            .tries()
            .is_none_or(|tries| checkpoint.rating.caught < tries);
        if !has_lives || self.def.floor_plan(depth, self.seed).is_none() {
            return false;
        }
        let phase = if checkpoint.is_night {
            HeistPhase::Night
        } else {
            HeistPhase::Inspection
        };
        self.next_scene = Some((phase, depth));
        self.rating = checkpoint.rating;
        self.captures_here = checkpoint.captures_here;
        self.checkpoint = Some(checkpoint);
        true
    }

    /// Records the floor that comes next, or after a capture, this one again.
    fn set_checkpoint(&mut self) {
        let (phase, depth) = self.next_scene.unwrap_or((self.phase, self.depth));
        self.checkpoint = Some(Checkpoint {
            seed: self.seed,
            difficulty: self.difficulty,
            depth: depth.try_into().unwrap_or(u16::MAX),
            is_night: phase != HeistPhase::Inspection,
            captures_here: self.captures_here,
            rating: self.rating,
        });
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            // Fixed for the whole heist.
            def: _,
            assets: _,
            seed: _,
            difficulty: _,
            phase,
            phase_ticks,
            depth,
            floor_state,
            next_scene,
            // These only decide how the next floor starts, which is hashed in its turn.
            is_from_below: _,
            captures_here: _,
            // Output.
            checkpoint: _,
            events: _,
            rating,
        } = self;
        hasher.write_u32(*phase as u32);
        hasher.write_u32(*phase_ticks);
        hasher.write_u32(*depth as u32);
        hasher.write_u32(next_scene.is_some().into());
        rating.hash_into(hasher);
        if let Some(floor_state) = floor_state {
            floor_state.hash_into(hasher);
        }
    }
}

/// The horizontal unit vector of a bearing.
fn heading(bearing_rad: f32) -> Vec2 {
    -unit_vector(bearing_rad).perp()
}

/// The bearing of a horizontal vector.
fn bearing(way: Vec2) -> f32 {
    libm::atan2f(way.x, -way.y)
}
