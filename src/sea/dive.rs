//! The state of play in a free dive: all that the report's `hash` covers.

use glam::Vec3;

use super::{Boat, Controls, Design, Place, Torpedo};
use crate::maths::{Dice, Digest, bearing_of};

/// Two tubes at the shortest reload keep no more than this running.
const MAX_TORPEDOES: usize = 32;
/// The second tube waits this long after the first, so that one press fires one.
const SALVO_GAP_TICKS: u16 = 30;
/// A softer touch than this makes no noise.
const BUMP_M_PER_S: f32 = 0.8;

/// Something to see and hear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    /// A torpedo left a tube here.
    Launch(Vec3),
    /// One blew up here.
    Blast(Vec3),
    /// The hull struck here, at so many metres a second.
    Bump(Vec3, f32),
}

/// A boat and its torpedoes.
#[derive(Clone, Debug)]
pub struct Dive {
    /// The ticks played.
    pub tick: u32,
    /// The kind of boat.
    pub design: Design,
    /// The boat.
    pub boat: Boat,
    /// Those that are running.
    pub torpedoes: Vec<Torpedo>,
    /// What the last tick brought.
    pub happenings: Vec<Happening>,
}

impl Dive {
    /// Starts near the tour's first stop, facing its second.
    pub fn new(place: &Place, design: Design, seed: u64) -> Self {
        let position = place.tour_stop(0) + Dice::new(seed, "start").in_ball();
        let bearing_rad = bearing_of(place.tour_stop(1) - position);
        Self {
            tick: 0,
            design,
            boat: Boat {
                position,
                bearing_rad,
                ..Boat::default()
            },
            torpedoes: Vec::with_capacity(MAX_TORPEDOES),
            happenings: Vec::with_capacity(MAX_TORPEDOES + 2),
        }
    }

    /// Plays a tick.
    pub fn step(&mut self, place: &Place, controls: Controls) {
        self.happenings.clear();
        if let Some((point, speed)) = self.boat.step(&self.design, controls, place, self.tick)
            && speed > BUMP_M_PER_S
        {
            self.happenings.push(Happening::Bump(point, speed));
        }
        self.torpedoes.retain_mut(|torpedo| {
            let blows_up = torpedo.step(place);
            self.happenings
                .extend(blows_up.then_some(Happening::Blast(torpedo.position)));
            !blows_up
        });
        if controls.fire {
            self.fire();
        }
        self.tick = self.tick.wrapping_add(1);
    }

    fn fire(&mut self) {
        let boat = &mut self.boat;
        let Some(tube) = boat.reload_ticks.iter().position(|&ticks| ticks == 0) else {
            return;
        };
        boat.reload_ticks = boat.reload_ticks.map(|ticks| ticks.max(SALVO_GAP_TICKS));
        boat.reload_ticks[tube] = *self.design.reload_ticks as u16;
        let side = *self.design.radius_m * if tube == 0 { -0.9 } else { 0.9 };
        let mouth =
            boat.position + boat.attitude() * Vec3::new(side, -0.4, -*self.design.length_m * 0.3);
        self.torpedoes
            .push(Torpedo::launch(mouth, boat.forward(), boat.speed_m_per_s()));
        self.happenings.push(Happening::Launch(mouth));
    }

    /// The hash of the state of play.
    pub fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        digest.number(self.tick);
        self.boat.digest(&mut digest);
        self.torpedoes
            .iter()
            .for_each(|torpedo| torpedo.digest(&mut digest));
        digest.finish()
    }
}

#[cfg(test)]
mod tests;
