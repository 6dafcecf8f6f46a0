//! A mission's castaways: how their tapping carries, and how one is taken aboard.

use glam::Vec3;

use crate::base::maths::{StateHasher, ramp};
use crate::sim::combat::Sub;
use crate::sim::loadout::{Catalogue, CrewMember};
use crate::sim::mission::Scene;
use crate::sim::mission::radio::Radio;
use crate::sim::mission::script::{CastawayDef, Shelter};
use crate::sim::sea::World;
use crate::sim::time::ticks;

/// Tapping is heard from this far, and from half as far through the halocline.
const EARSHOT_M: f32 = 120.0;
/// A line can be passed at this speed or less, which any boat makes at a quarter throttle.
const SLOW_M_PER_S: f32 = 4.0;
const WINCH_TICKS: u16 = ticks(2.0) as u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Waiting,
    Aboard,
    /// Rescued on an earlier sortie.
    Absent,
}

#[derive(Clone, Debug)]
pub struct Castaway {
    def: CastawayDef,
    pub position: Vec3,
    state: State,
    /// How well the player hears them, from 0 to 1.
    pub loudness: f32,
    is_announced: bool,
    /// How long they have been on the winch. It runs back if the boat leaves.
    winch_ticks: u16,
}

impl Castaway {
    /// A hull this near is alongside.
    pub const ALONGSIDE_M: f32 = 8.0;

    pub(super) fn new(def: &CastawayDef, world: &World) -> Self {
        Self {
            def: def.clone(),
            position: def.at.get_ref().position(world),
            state: State::Waiting,
            loudness: 0.0,
            is_announced: false,
            winch_ticks: 0,
        }
    }

    pub fn name(&self) -> &str {
        self.def.name.get_ref()
    }

    /// The crew member that they are, if their mission is this scene of the campaign.
    pub fn crew_member<'a>(
        &self,
        scene: Scene,
        catalogue: &'a Catalogue,
    ) -> Option<&'a CrewMember> {
        (catalogue.crew.iter()).find(|it| it.found_in() == Some(scene) && it.name == self.name())
    }

    pub fn shelter(&self) -> Shelter {
        self.def.shelter
    }

    pub fn is_waiting(&self) -> bool {
        self.state == State::Waiting
    }

    /// Whether they were rescued on this sortie.
    pub fn is_aboard(&self) -> bool {
        self.state == State::Aboard
    }

    /// Whether their shelter is in the water, with or without them.
    pub fn has_shelter(&self) -> bool {
        self.state != State::Absent
    }

    /// How far the rescue has got, from 0 to 1.
    pub fn winched(&self) -> f32 {
        f32::from(self.winch_ticks) / f32::from(WINCH_TICKS)
    }

    /// What the player has earned by them.
    pub fn salvage(&self) -> u32 {
        *self.def.salvage as u32 * u32::from(self.is_aboard())
    }

    /// Leaves them out of the mission.
    pub fn omit(&mut self) {
        self.state = State::Absent;
        self.loudness = 0.0;
    }

    #[inline(never)]
    pub(super) fn update(&mut self, own: &Sub, world: &World, radio: &mut Radio) {
        if !self.is_waiting() {
            return;
        }
        let range_m = own.boat.position.distance(self.position);
        let is_muffled = world.crosses_halocline(own.boat.position, self.position);
        self.loudness = ramp(range_m * (1.0 + f32::from(is_muffled)), EARSHOT_M, 0.0);
        // What the mission itself has to say comes first.
        if !self.is_announced && self.loudness > 0.0 && radio.line().is_none() {
            self.is_announced = true;
            self.def.heard.iter().for_each(|line| radio.say(line));
        }
        let is_alongside = range_m < own.stats.length_m + Self::ALONGSIDE_M
            && own.capsule().distance(self.position) < Self::ALONGSIDE_M
            && own.boat.velocity.length() <= SLOW_M_PER_S;
        self.winch_ticks =
            (self.winch_ticks).saturating_add_signed(if is_alongside { 1 } else { -1 });
        if self.winch_ticks == WINCH_TICKS {
            self.state = State::Aboard;
            self.loudness = 0.0;
            self.def.rescued.iter().for_each(|line| radio.say(line));
        }
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            state,
            winch_ticks,
            // Fixed for the whole mission.
            def: _,
            position: _,
            // Output.
            loudness: _,
            is_announced: _,
        } = *self;
        hasher.write_u32(state as u32);
        hasher.write_u32(winch_ticks.into());
    }
}
