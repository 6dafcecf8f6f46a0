//! The career, played through a whole game.

mod aboard;
mod at_sea;
mod online;
mod pace;
mod pages;

use glam::Vec3;

use super::*;
use crate::app::game::Game;
use crate::app::game::testing::*;
use crate::app::options::Options;
use crate::app::profile::Profile;
use crate::app::save::testing::{note_win, save_of};
use crate::base::maths::TICKS_PER_SECOND as SECOND;
use crate::base::testing::FakeSdCard;
use crate::sim::combat::{Battle, PLAYER, SubId, Target, Torpedo};
use crate::sim::mission::PlaySession;

fn logbook(game: &mut Game) -> Logbook {
    probe::profile_mut(game).progress.logbook.clone()
}

fn feats(game: &mut Game) -> Vec<Feat> {
    logbook(game).feats().iter().collect()
}

fn on_card(card: &FakeSdCard) -> Logbook {
    let options = Options::parse(["--data", "d"]).unwrap();
    Profile::open(card, &options).unwrap().progress.logbook
}

fn card_with(progress: &Progress) -> FakeSdCard {
    FakeSdCard::with_files(&[("d/save-1a.bin", &save_of(progress))])
}

fn at_rank(number: u8) -> Progress {
    let mut progress = Progress::default();
    (progress.logbook).gain(Rank::try_from(number).unwrap().threshold());
    progress
}

#[track_caller]
fn play_until(game: &mut Game, is_done: impl Fn(&Game) -> bool) {
    for _ in 0..20 * 60 * SECOND {
        if is_done(game) {
            return;
        }
        game.mark_catch_up_tick();
        step(game, &[]);
    }
    panic!("it never came");
}

/// The first of the other side.
const ENEMY: usize = 4;
/// On the Roads, which has open water there, over the layer.
const MIDDLE: Vec3 = Vec3::new(300.0, -10.0, 300.0);
const UNDER_THE_LAYER: f32 = -24.0;

/// A battle in which each boat is held where it is put, and the bots have nothing to fire.
struct Stage {
    game: Game,
    fresh: PlaySession,
    places: [Vec3; 8],
    /// Whether the first enemy may lock on.
    is_armed: bool,
}

impl Stage {
    fn new(card: &FakeSdCard, options: &str) -> Self {
        let mut game = start(card, &format!("--scene battle-roads {options}"));
        game.mute();
        let screen = posing::sea_screen(&mut game).unwrap();
        screen.recording = None;
        Self {
            fresh: screen.session.clone(),
            game,
            places: Self::places(),
            is_armed: false,
        }
    }

    /// The friends are far behind the player, and the enemies 40 m and more ahead.
    fn places() -> [Vec3; 8] {
        std::array::from_fn(|index| match index {
            0 => MIDDLE,
            1..ENEMY => MIDDLE + Vec3::new(25.0 * index as f32, 0.0, 250.0),
            _ => MIDDLE + Vec3::new(15.0 * (index - ENEMY) as f32, 0.0, -40.0),
        })
    }

    /// The feats that a new player earns in a new battle by doing something.
    fn earns(&mut self, act: impl FnOnce(&mut Self)) -> Vec<Feat> {
        posing::sea_screen(&mut self.game).unwrap().session = self.fresh.clone();
        let profile = probe::profile_mut(&mut self.game);
        profile.progress = Progress::default();
        profile.career.begin(Scene::Battle("roads"));
        self.places = Self::places();
        self.is_armed = false;
        self.wait(2);
        act(self);
        feats(&mut self.game)
    }

    fn battle(&mut self) -> &mut Battle {
        &mut posing::sea_screen(&mut self.game).unwrap().session.battle
    }

    fn pose(&mut self) {
        let (places, is_armed) = (self.places, self.is_armed);
        for (index, sub) in self.battle().subs.iter_mut().enumerate() {
            sub.boat.position = places[index];
            sub.boat.velocity = Vec3::ZERO;
            sub.boat.bearing_rad = if index == 0 {
                0.0
            } else {
                std::f32::consts::PI
            };
            if index > 0 {
                sub.reload_ticks = [99; 2];
                sub.homing = u8::from(is_armed && index == ENEMY);
                sub.air_s = 0.0;
                sub.sonar_ticks = 99;
            }
        }
    }

    fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.pose();
            step(&mut self.game, &[]);
        }
    }

    fn press(&mut self, button: &str) {
        self.pose();
        let events = events_for(&self.game, button);
        step(&mut self.game, &events);
        self.wait(1);
    }

    /// Fires, and lets the torpedo reach a point at once.
    fn fire_at(&mut self, point: Vec3) {
        self.battle().subs[PLAYER].reload_ticks = [0; 2];
        self.press("A");
        let torpedoes = &mut self.battle().torpedoes;
        let mut torpedo = torpedoes.last().expect("a tube has fired").clone();
        torpedo.position = point;
        torpedoes.clear();
        torpedoes.push(torpedo);
        self.wait(1);
    }

    fn hit(&mut self, boat: usize) {
        let sub = &mut self.battle().subs[SubId(boat)];
        sub.hull = sub.stats.hull;
        self.fire_at(self.places[boat]);
    }

    fn sink(&mut self, boat: usize) {
        self.battle().subs[SubId(boat)].hull = 1.0;
        self.fire_at(self.places[boat]);
    }

    /// Puts a torpedo of one boat's in the water, some metres short of another.
    fn launch(&mut self, by: usize, at: usize, short_m: f32, is_homing: bool) {
        let position = self.places[at] - Vec3::X * short_m;
        let battle = self.battle();
        let target = is_homing.then_some(Target::Sub(SubId(at)));
        let torpedo = Torpedo::launch(
            SubId(by),
            &battle.subs[SubId(by)],
            position,
            Vec3::X,
            target,
        );
        battle.torpedoes.push(torpedo);
    }

    /// Sinks all four enemies, as the player's friends might.
    fn let_friends_win(&mut self) {
        for boat in ENEMY..8 {
            self.battle().damage(Target::Sub(SubId(boat)), 9999.0, None);
        }
        self.wait(1);
    }
}

#[test]
fn promotions_are_told_afresh_once_another_game_has_deleted_the_progress() {
    let mut logbook = Logbook::default();
    logbook.gain(Rank::LAST.threshold());
    let mut career = Career::new(&logbook);
    assert_eq!(career.take_promotion(&Logbook::default()), None);
    assert_eq!(career.take_promotion(&logbook), Some(Rank::FIRST));
}
