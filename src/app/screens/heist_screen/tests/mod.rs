//! Tests of the heist's screen, and the rig that they share.

mod chase;
mod dusk;
mod input;
mod staging;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::*;
use crate::app::input::{Buttons, EventKind};
use crate::audio::Clips;
use crate::base::assets::RepoStorage;
use crate::base::maths::{bearing_of, wrap_rad};
use crate::chat::morse::{KeyingSpeed, MorsePlayback};
use crate::render::interior::{PrizePose, StageState};
use crate::sim::heist::play::{FloorState, Prompt, RoomMark, testing};
use crate::sim::loadout::Loadout;
use crate::sim::mission::Scene;
use crate::sim::patrol::testing::PatrolFixture;
use crate::sim::patrol::{Choice, Phase, Role};

struct HeistRig {
    screen: HeistScreen,
    input: Input,
    comms: Comms,
    mixer: Mixer,
    settings: Settings,
}

impl HeistRig {
    fn new(def: HeistDef) -> Self {
        let params = SceneParams {
            scene: Scene::Salvage(1),
            mode: Default::default(),
            online_seat: None,
            seed: 1,
            difficulty: 1,
            loadout: Loadout::default(),
        };
        let mut profile = Profile::open(&RepoStorage, &Default::default()).unwrap();
        let resources = &mut GpuResources::default();
        let mut screen =
            HeistScreen::new(def, params, false, &RepoStorage, &mut profile, resources).unwrap();
        screen.is_scene_ready = true;
        Self {
            screen,
            input: Input::default(),
            comms: Comms::for_tests(),
            mixer: Mixer::new(Clips::default()),
            settings: Settings::default(),
        }
    }

    /// Lets the autopilot play the first boat until a condition holds, and then takes over.
    fn when(is_so: impl Fn(&Heist) -> bool) -> Self {
        let mut rig = Self::new(deck("salvage-1"));
        testing::play_until(&mut rig.screen.heist, &mut Default::default(), is_so);
        rig
    }

    /// Starts at the ladder of a floor, by day or by night.
    fn on_floor(def: HeistDef, depth: usize, is_night: bool) -> Self {
        let mut rig = Self::new(def);
        rig.screen.heist.skip_to(depth, is_night);
        testing::load(&mut rig.screen.heist);
        rig
    }

    fn tick(&mut self, kinds: &[EventKind]) {
        let events = self.input.tick_with(kinds);
        self.screen.tick(
            &self.input,
            &events,
            &self.settings,
            &mut self.comms,
            &mut self.mixer,
        );
    }

    fn key(&mut self, text: &str) {
        let mut playback = MorsePlayback::default();
        let speed = KeyingSpeed {
            dot_ticks: 7,
            letter_gap_ticks: 60,
        };
        while let Some(is_down) = playback.tick(text, speed) {
            self.tick(&[[EventKind::Release, EventKind::Press][usize::from(is_down)](Buttons::Y)]);
        }
    }

    fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick(&[]));
    }

    fn wait_for(&mut self, is_so: impl Fn(&Heist) -> bool) {
        let has_come = (0..3600).any(|_| {
            self.tick(&[]);
            is_so(&self.screen.heist)
        });
        assert!(has_come);
    }

    fn hold(&mut self, button: Buttons, ticks: u32) {
        self.tick(&[EventKind::Press(button)]);
        self.wait(ticks);
        self.tick(&[EventKind::Release(button)]);
    }

    /// Whether a point is well inside the picture.
    fn shows(&self, point: Vec3) -> bool {
        let camera = self.screen.staging.camera(&self.floor_state().player, 0.0);
        let way = point - camera.position;
        let off = Vec2::new(way.dot(camera.right), way.dot(camera.up)).abs();
        off.cmplt(camera.spread() * 0.8 * way.dot(camera.forward))
            .all()
    }

    /// The foot of the hatch or the strongbox.
    fn goal(&self) -> Vec3 {
        let floor = &self.floor_state().floor;
        floor.day_layout().objects[floor.goal_object()]
            .to_world
            .translation
            .into()
    }

    fn stage(&self) -> StageState {
        self.screen.staging.stage(self.floor_state())
    }

    fn floor_state(&self) -> &FloorState {
        self.screen.heist.floor_state().unwrap()
    }
}

fn deck(name: &str) -> HeistDef {
    HeistDef::load(&RepoStorage, name).unwrap()
}

/// The three boats, endless mode, and a patrol's boarding.
fn every_heist() -> Vec<HeistDef> {
    let mut patrol = PatrolFixture::load().at(Role::Prize, 1, Phase::Alongside);
    patrol.choose(Choice::Board);
    let names = testing::SUBMARINES.into_iter().chain(["endless"]);
    let boarding = PatrolFixture::heist(&patrol).def().clone();
    names.map(deck).chain([boarding]).collect()
}
