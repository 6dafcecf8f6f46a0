//! The campaign, played as people play it: to the letter, late, wrongly, or with no thought at all.

mod beacons;
mod difficulty;
mod enemies;
mod lessons;
mod rescues;

use glam::Vec3;

use super::testing::{MINUTE, SceneFixture, is_won};
use super::{PlaySession, Scene};
use crate::base::maths::{bearing_of, wrap_rad};
use crate::sim::combat::{PLAYER, Sub};
use crate::sim::sea::{Boat, Controls};

/// Steers straight for a point, as a person follows a marker: with no thought for what is between.
fn steer_for(boat: &Boat, point: Vec3, throttle: f32) -> Controls {
    let off_rad = wrap_rad(bearing_of(point - boat.position) - boat.bearing_rad);
    Controls {
        throttle,
        rudder: off_rad * 3.0 - boat.turn_rad_per_s,
        ballast: (point.y - boat.position.y) * 0.3,
        ..Controls::default()
    }
}

/// A mission in progress.
struct Play<'a> {
    fixture: &'a SceneFixture,
    session: PlaySession,
}

impl<'a> Play<'a> {
    fn new(fixture: &'a SceneFixture, difficulty: u8, seed: u64) -> Self {
        let session = fixture.start(difficulty, seed);
        Self { fixture, session }
    }

    fn own(&self) -> &Sub {
        &self.session.battle.subs[PLAYER]
    }

    fn is_at(&self, task: &str) -> bool {
        (self.session.objective()).is_some_and(|view| view.text.contains(task))
    }

    fn is_on(&self) -> bool {
        self.session.debrief().is_none() && self.session.battle.tick < 10 * MINUTE
    }

    fn step(&mut self, controls: Controls) {
        self.session.skip_cutscene();
        self.session.step(&self.fixture.world, controls);
    }

    /// Lets the autopilot play until the task has these words in it.
    fn skip_to(&mut self, task: &str) {
        while !self.is_at(task) {
            assert!(self.is_on(), "`{task}` never came");
            self.fixture.step_autopilot(&mut self.session);
        }
    }

    /// Lets the autopilot play the rest, and returns whether it wins.
    fn finish(&mut self) -> bool {
        while self.is_on() {
            self.fixture.step_autopilot(&mut self.session);
        }
        is_won(&self.session)
    }

    /// The controls that make straight for the marker.
    fn follow_marker(&self, throttle: f32) -> Controls {
        let marker = self.session.objective().and_then(|view| view.marker);
        marker.map_or(Controls::default(), |point| {
            steer_for(&self.own().boat, point, throttle)
        })
    }
}

fn missions() -> impl Iterator<Item = SceneFixture> {
    (1..=Scene::MISSIONS).map(|number| SceneFixture::new(Scene::Mission(number)))
}
