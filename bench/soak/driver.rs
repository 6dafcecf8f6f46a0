//! Drives one part of the soak: scene after scene in one game, on a console that is by turns fast,
//! slow and asleep.

use std::fmt;

use super::coverage::Coverage;
use super::random_player::RandomPlayer;
use super::rig::{CUSTOM_SCENES, SoakRig, SoakWorld};
use crate::app::game::testing::probe;
use crate::app::options::NetTarget;
use crate::app::platform::{FrameTiming, HardwareModel};
use crate::app::settings::Settings;
use crate::app::timing::REFRESH_MS;
use crate::base::maths::{FastMinMax, Rng, TICKS_PER_SECOND as SECOND};
use crate::desktop::Outcome;
use crate::gpu::frame::FrameCost;
use crate::net::NetworkKind;
use crate::sim::loadout::{BOATS, Loadout};
use crate::sim::match_rules::MatchMode;
use crate::sim::mission::Scene;

const MINUTE: u32 = 60 * SECOND;
/// A player who has left the scene is sent back after so long.
const MAX_TICKS_AWAY: u32 = 15 * SECOND;
/// The scene changes between two checks of memory.
const CHANGES_PER_CHECKPOINT: u32 = 20;

/// A part of the soak, which is one row of its table.
#[derive(Clone, Copy, PartialEq)]
pub enum SoakPart {
    Scene(Scene),
    /// Matches on a server, over a bad network.
    Guest,
    /// Matches that the player hosts.
    Host,
    /// One scene after another.
    Changes,
}

fn scenes() -> impl Iterator<Item = Scene> {
    Scene::all().chain(CUSTOM_SCENES.map(|name| Scene::from_name(name).unwrap()))
}

impl SoakPart {
    pub fn all() -> impl Iterator<Item = Self> {
        let others = [Self::Guest, Self::Host, Self::Changes];
        scenes().map(Self::Scene).chain(others)
    }
}

impl fmt::Display for SoakPart {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scene(scene) => write!(out, "{scene}"),
            Self::Guest => write!(out, "guest"),
            Self::Host => write!(out, "host"),
            Self::Changes => write!(out, "changes"),
        }
    }
}

/// How much to soak. The same length and seed give the same run.
#[derive(Clone, Copy)]
pub struct SoakLength {
    /// Ticks in each part except [`SoakPart::Changes`]. Loads, and time in other scenes, do not
    /// count.
    pub ticks: u32,
    pub changes: u32,
}

/// The state of a part being soaked.
struct SoakDriver {
    part: SoakPart,
    rig: SoakRig,
    player: RandomPlayer,
    rng: Rng,
    /// On average.
    frames_between_sleeps: u32,
    /// The frame time that is reported to the game, until another is drawn at random.
    timing: FrameTiming,
    coverage: Coverage,
}

/// Soaks a part. A failure names it, with the seed, the tick and where the player was.
pub fn soak(
    part: SoakPart,
    seed: u64,
    length: SoakLength,
    sabotage: fn(&mut SoakWorld),
) -> Result<Coverage, String> {
    let mut rng = Rng::new(seed, &part.to_string());
    let model = [HardwareModel::Old3ds, HardwareModel::New3ds][usize::from(rng.below(4) == 0)];
    let mut rig =
        SoakRig::new(seed, model).map_err(|cause| format!("{part}, seed {seed}: {cause}"))?;
    rig.sabotage = sabotage;
    let patience = (length.ticks / 3).clamp(SECOND, MINUTE / 2);
    let mut driver = SoakDriver {
        player: RandomPlayer::new(Rng::new(rng.next_u32().into(), "hand"), patience),
        frames_between_sleeps: 2 * patience,
        timing: FrameTiming::default(),
        coverage: Coverage::default(),
        part,
        rig,
        rng,
    };
    let soaked = match part {
        SoakPart::Changes => driver.change_scenes(length.changes),
        _ => driver.play(length.ticks),
    };
    let game = driver.rig.game();
    let tick = driver.coverage.all_ticks;
    let place = format!("{}: {}", probe::scene(game), probe::screen(game));
    soaked.map_err(|cause| format!("{part}, seed {seed}, tick {tick} ({place}): {cause}"))?;
    driver.coverage.heap_gains = driver.rig.heap_gains();
    Ok(driver.coverage)
}

impl SoakDriver {
    /// Random input alone seldom wins, so for half of the time it is laid over the autopilot.
    fn play(&mut self, ticks: u32) -> Outcome {
        self.load_title_and_check()?;
        let mut piloted_ticks = 0;
        while self.coverage.ticks < ticks {
            let start = self.coverage.ticks;
            let is_piloted = 2 * piloted_ticks < self.coverage.ticks;
            let longest = if is_piloted { 30 * MINUTE } else { 10 * MINUTE };
            let end = ticks.min(start + longest.min(ticks.div_ceil(2)));
            self.start_scene(self.part, is_piloted)?;
            let mut last_there = self.coverage.all_ticks;
            while self.coverage.ticks < end && self.coverage.all_ticks - last_there < MAX_TICKS_AWAY
            {
                self.frame()?;
                if self.is_in_part() || self.rig.game().is_loading() {
                    last_there = self.coverage.all_ticks;
                }
            }
            self.return_to_title()?;
            if self.coverage.all_ticks / 10 > self.coverage.ticks + MINUTE {
                return Err("the player is hardly ever there".into());
            }
            piloted_ticks += u32::from(is_piloted) * (self.coverage.ticks - start);
        }
        Ok(())
    }

    /// Changes scene `changes` times. One change in five interrupts the last one's load, and is not
    /// counted.
    fn change_scenes(&mut self, changes: u32) -> Outcome {
        self.load_title_and_check()?;
        let scenes: Vec<_> = scenes().collect();
        while self.coverage.changes < changes {
            let scene = scenes[self.rng.below(scenes.len())];
            let is_piloted = self.one_in(2);
            self.start_scene(SoakPart::Scene(scene), is_piloted)?;
            if self.one_in(5) {
                (0..self.rng.below(30)).try_for_each(|_| self.frame())?;
                continue;
            }
            while self.rig.game().is_loading() {
                self.frame()?;
            }
            (0..self.rng.below(SECOND as usize)).try_for_each(|_| self.frame())?;
            self.coverage.changes += 1;
            if self.coverage.changes.is_multiple_of(CHANGES_PER_CHECKPOINT) {
                self.return_to_title()?;
            }
        }
        self.return_to_title()
    }

    /// Starts a scene with a random boat and settings, and sometimes with an SD card that is nearly
    /// full.
    fn start_scene(&mut self, part: SoakPart, is_piloted: bool) -> Outcome {
        self.player.is_calm = is_piloted;
        self.coverage.note("loading");
        let rng = &mut self.rng;
        self.rig.with(|world| {
            let room = (rng.below(8) == 0).then(|| rng.below(400));
            world.card.steps_left.set(room);
            let profile = probe::profile_mut(&mut world.game);
            profile.progress.outfit.boat = BOATS[rng.below(BOATS.len())].into();
            let settings = &mut profile.settings;
            settings.difficulty = 1 + rng.below(3) as u8;
            settings.mode = MatchMode::ALL[rng.below(MatchMode::ALL.len())];
            for switch in ["captions", "paddle", "timings"] {
                settings.set(switch, ["on", "off", "off"][rng.below(3)])?;
            }
            match part {
                SoakPart::Scene(scene) => probe::send_to(&mut world.game, scene, is_piloted),
                SoakPart::Guest => {
                    let address = world.start_server()?;
                    probe::send_online(&mut world.game, NetTarget::Join(address));
                }
                _ => probe::send_online(&mut world.game, NetTarget::Host(NetworkKind::Wireless)),
            }
            Ok(())
        })
    }

    /// Goes to the title with the default settings and boat, where memory use must always be the
    /// same.
    fn return_to_title(&mut self) -> Outcome {
        self.coverage.note("loading");
        self.rig.with(|world| {
            let profile = probe::profile_mut(&mut world.game);
            profile.settings = Settings::default();
            profile.progress.outfit = Loadout::default();
            probe::send_to(&mut world.game, Scene::Title, false);
            world.stop_server();
            Ok(())
        })?;
        self.load_title_and_check()
    }

    /// Lets the title load with no input, and checks memory.
    fn load_title_and_check(&mut self) -> Outcome {
        while !self.rig.is_steady() {
            self.coverage.all_ticks += 1;
            self.rig.with(|world| {
                world.tick_network()?;
                Ok(world.game.tick(&[])?)
            })?;
            self.draw()?;
        }
        self.rig.check_memory_at_title()
    }

    fn is_in_part(&self) -> bool {
        let game = self.rig.game();
        !game.is_loading()
            && match self.part {
                SoakPart::Scene(scene) => probe::scene(game) == scene,
                SoakPart::Guest | SoakPart::Host => {
                    game.is_online() && probe::scene(game) != Scene::Title
                }
                SoakPart::Changes => true,
            }
    }

    /// Runs one pass of the console's main loop.
    fn frame(&mut self) -> Outcome {
        let is_loading = self.rig.game().is_loading();
        if self.one_in(if is_loading {
            150
        } else {
            self.frames_between_sleeps
        }) {
            let ticks = self.rng.below(90 * SECOND as usize) as u32 >> self.rng.below(8);
            self.rig.with(|world| world.sleep(ticks))?;
            self.coverage.note_sleep(is_loading);
        }
        if self.timing.refreshes == 0 || self.one_in(self.frames_between_sleeps / 4) {
            self.timing = self.random_timing();
        }
        for ticks_left in (0..if is_loading { 1 } else { self.timing.refreshes }).rev() {
            self.tick(ticks_left > 0)?;
            if self.rig.game().is_loading() {
                break;
            }
        }
        self.draw()
    }

    fn tick(&mut self, is_hurried: bool) -> Outcome {
        let game = self.rig.game();
        let scene = probe::scene(game);
        let screen = probe::screen(game);
        let had_menus = probe::has_menus(game);
        let events = self.player.tick(screen, had_menus);
        self.coverage.all_ticks += 1;
        if self.is_in_part() {
            self.coverage.note_tick(had_menus);
        }
        let has_quit = self.rig.with(|world| {
            if is_hurried {
                world.game.mark_catch_up_tick();
            }
            world.tick_network()?;
            world.game.tick(&events)?;
            Ok(probe::refuse_to_end(&mut world.game))
        })?;
        let game = self.rig.game();
        self.coverage.note_screens(screen, probe::screen(game));
        if has_quit {
            self.coverage.note("quit");
        }
        match (screen, probe::screen(game)) {
            (_, "loading") if had_menus && probe::scene(game) == scene && scene != Scene::Title => {
                self.coverage.note("restart")
            }
            ("voyage" | "aboard", "results") => {
                let report = serde_json::to_value(game.report(&FrameCost::default()))?;
                if report["outcome"] == "won" {
                    self.coverage.note("win");
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn draw(&mut self) -> Outcome {
        self.coverage.frames += 1;
        self.rig.draw()?;
        let timing = self.timing;
        self.rig.with(|world| {
            world.game.record_timing(&timing);
            Ok(())
        })
    }

    /// A random frame time. Half of them fit in one refresh, and the others take up to four.
    fn random_timing(&mut self) -> FrameTiming {
        let most_ms = REFRESH_MS * if self.one_in(2) { 0.7 } else { 3.5 };
        let [cpu_ms, gpu_ms] = [(); 2].map(|()| self.rng.between(1.0, most_ms));
        FrameTiming {
            tick_ms: cpu_ms / 2.0,
            build_ms: cpu_ms / 2.0,
            gpu_ms,
            refreshes: 1 + (cpu_ms.at_least(gpu_ms) / REFRESH_MS) as u32,
            ..FrameTiming::default()
        }
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.rng.below(odds as usize) == 0
    }
}
