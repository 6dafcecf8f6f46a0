//! One part of the soak: sortie after sortie in one game, on a console that is now fast, now slow and
//! now asleep.

use std::fmt;

use super::hand::Hand;
use super::log::Log;
use super::rig::{OWN_SCENES, Rig, World};
use crate::contest::Mode;
use crate::desktop::Outcome;
use crate::fleet::{BOATS, Outfit};
use crate::maths::{Dice, Limit, TICKS_PER_SECOND as SECOND};
use crate::mission::Scene;
use crate::net::Reach;
use crate::options::Venue;
use crate::settings::Settings;
use crate::shell::frame::Cost;
use crate::shell::{Model, Timing};
use crate::timing::REFRESH_MS;

const MINUTE: u32 = 60 * SECOND;
/// A player who has left the scene is sent back after so long.
const LONGEST_ASTRAY_TICKS: u32 = 15 * SECOND;
/// Scenes are changed this many times between two looks at memory.
const CHANGES_PER_MOORING: u32 = 20;

/// What is soaked.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Scene(Scene),
    /// Matches on a server, over a bad network.
    Guest,
    /// Matches that the player hosts.
    Host,
    /// One scene after another.
    Changes,
}

fn scenes() -> impl Iterator<Item = Scene> {
    Scene::all().chain(OWN_SCENES.map(|name| Scene::named(name).unwrap()))
}

impl Part {
    pub fn all() -> impl Iterator<Item = Self> {
        let others = [Self::Guest, Self::Host, Self::Changes];
        scenes().map(Self::Scene).chain(others)
    }
}

impl fmt::Display for Part {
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
pub struct Length {
    /// In each part but [`Part::Changes`]. Loads, and time in other scenes, do not count.
    pub ticks: u32,
    pub changes: u32,
}

/// A part being soaked.
struct Watch {
    part: Part,
    rig: Rig,
    hand: Hand,
    dice: Dice,
    /// About how many frames pass between two sleeps.
    patience: u32,
    /// What each frame takes, for now.
    timing: Timing,
    log: Log,
}

/// Soaks a part. A failure names it, with the seed, the tick and where the player was.
pub fn soak(
    part: Part,
    seed: u64,
    length: Length,
    sabotage: fn(&mut World),
) -> Result<Log, String> {
    let mut dice = Dice::new(seed, &part.to_string());
    let model = [Model::Old3ds, Model::New3ds][usize::from(dice.below(4) == 0)];
    let mut rig = Rig::new(seed, model).map_err(|cause| format!("{part}, seed {seed}: {cause}"))?;
    rig.sabotage = sabotage;
    let patience = (length.ticks / 3).clamp(SECOND, MINUTE / 2);
    let mut watch = Watch {
        hand: Hand::new(Dice::new(dice.bits().into(), "hand"), patience),
        patience: 2 * patience,
        timing: Timing::default(),
        log: Log::default(),
        part,
        rig,
        dice,
    };
    let soaked = match part {
        Part::Changes => watch.change_scenes(length.changes),
        _ => watch.play(length.ticks),
    };
    let (game, tick) = (watch.rig.game(), watch.log.all_ticks);
    let place = format!("{}: {}", game.probe_scene(), game.probe_screen());
    soaked.map_err(|cause| format!("{part}, seed {seed}, tick {tick} ({place}): {cause}"))?;
    watch.log.gains = watch.rig.gains();
    Ok(watch.log)
}

impl Watch {
    /// Random input alone seldom wins, so for half of the time it is laid over the autopilot.
    fn play(&mut self, ticks: u32) -> Outcome {
        self.settle()?;
        let mut piloted_ticks = 0;
        while self.log.ticks < ticks {
            let (start, is_piloted) = (self.log.ticks, 2 * piloted_ticks < self.log.ticks);
            let longest = if is_piloted { 30 * MINUTE } else { 10 * MINUTE };
            let end = ticks.min(start + longest.min(ticks.div_ceil(2)));
            self.set_out(self.part, is_piloted)?;
            let mut last_there = self.log.all_ticks;
            while self.log.ticks < end && self.log.all_ticks - last_there < LONGEST_ASTRAY_TICKS {
                self.frame()?;
                if self.is_there() || self.rig.game().is_loading() {
                    last_there = self.log.all_ticks;
                }
            }
            self.moor()?;
            if self.log.all_ticks / 10 > self.log.ticks + MINUTE {
                return Err("the player is hardly ever there".into());
            }
            piloted_ticks += u32::from(is_piloted) * (self.log.ticks - start);
        }
        Ok(())
    }

    /// One change in five comes before the last has finished loading, and is not counted.
    fn change_scenes(&mut self, changes: u32) -> Outcome {
        self.settle()?;
        let scenes: Vec<_> = scenes().collect();
        while self.log.changes < changes {
            let (scene, is_piloted) = (scenes[self.dice.below(scenes.len())], self.one_in(2));
            self.set_out(Part::Scene(scene), is_piloted)?;
            if self.one_in(5) {
                (0..self.dice.below(30)).try_for_each(|_| self.frame())?;
                continue;
            }
            while self.rig.game().is_loading() {
                self.frame()?;
            }
            (0..self.dice.below(SECOND as usize)).try_for_each(|_| self.frame())?;
            self.log.changes += 1;
            if self.log.changes.is_multiple_of(CHANGES_PER_MOORING) {
                self.moor()?;
            }
        }
        self.moor()
    }

    /// Starts a sortie in any boat, with any settings, and now and then with a card that is nearly full.
    fn set_out(&mut self, part: Part, is_piloted: bool) -> Outcome {
        self.hand.is_calm = is_piloted;
        self.log.note("loading");
        let dice = &mut self.dice;
        self.rig.with(|world| {
            let room = (dice.below(8) == 0).then(|| dice.below(400));
            world.card.steps_left.set(room);
            let profile = world.game.profile_mut();
            profile.progress.outfit.boat = BOATS[dice.below(BOATS.len())].into();
            let settings = &mut profile.settings;
            settings.difficulty = 1 + dice.below(3) as u8;
            settings.mode = Mode::ALL[dice.below(Mode::ALL.len())];
            for switch in ["captions", "paddle", "timings"] {
                settings.set(switch, ["on", "off", "off"][dice.below(3)])?;
            }
            match part {
                Part::Scene(scene) => world.game.send_to(scene, is_piloted),
                Part::Guest => {
                    let address = world.serve()?;
                    world.game.send_online(Venue::Join(address));
                }
                _ => world.game.send_online(Venue::Host(Reach::Wireless)),
            }
            Ok(())
        })
    }

    /// Goes to the title with the first settings and boat, where memory is always to be the same.
    fn moor(&mut self) -> Outcome {
        self.log.note("loading");
        self.rig.with(|world| {
            let profile = world.game.profile_mut();
            (profile.settings, profile.progress.outfit) = (Settings::default(), Outfit::default());
            world.game.send_to(Scene::Title, false);
            world.stop_serving();
            Ok(())
        })?;
        self.settle()
    }

    /// Lets the title load, with no hand on the controls, and looks at memory.
    fn settle(&mut self) -> Outcome {
        while !self.rig.is_steady() {
            self.log.all_ticks += 1;
            self.rig.with(|world| {
                world.tick_network()?;
                Ok(world.game.tick(&[])?)
            })?;
            self.draw()?;
        }
        self.rig.compare_moorings()
    }

    /// Whether the player is in what is to be soaked.
    fn is_there(&self) -> bool {
        let game = self.rig.game();
        !game.is_loading()
            && match self.part {
                Part::Scene(scene) => game.probe_scene() == scene,
                Part::Guest | Part::Host => game.is_online() && game.probe_scene() != Scene::Title,
                Part::Changes => true,
            }
    }

    /// As the console's main loop goes.
    fn frame(&mut self) -> Outcome {
        let is_loading = self.rig.game().is_loading();
        if self.one_in(if is_loading { 150 } else { self.patience }) {
            let ticks = self.dice.below(90 * SECOND as usize) as u32 >> self.dice.below(8);
            self.rig.with(|world| world.sleep(ticks))?;
            self.log.note_sleep(is_loading);
        }
        if self.timing.refreshes == 0 || self.one_in(self.patience / 4) {
            self.timing = self.any_timing();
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
        let (scene, screen) = (game.probe_scene(), game.probe_screen());
        let had_menus = game.has_menus();
        let events = self.hand.tick(screen, had_menus);
        self.log.all_ticks += 1;
        if self.is_there() {
            self.log.note_tick(had_menus);
        }
        let has_quit = self.rig.with(|world| {
            if is_hurried {
                world.game.hurry();
            }
            world.tick_network()?;
            world.game.tick(&events)?;
            Ok(world.game.refuse_to_end())
        })?;
        let game = self.rig.game();
        self.log.note_screens(screen, game.probe_screen());
        if has_quit {
            self.log.note("quit");
        }
        match (screen, game.probe_screen()) {
            (_, "loading") if had_menus && game.probe_scene() == scene && scene != Scene::Title => {
                self.log.note("restart")
            }
            ("voyage" | "aboard", "results") => {
                let report = serde_json::to_value(game.report(&Cost::default()))?;
                if report["outcome"] == "won" {
                    self.log.note("win");
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn draw(&mut self) -> Outcome {
        self.log.frames += 1;
        self.rig.draw()?;
        let timing = self.timing;
        self.rig.with(|world| {
            world.game.measure(&timing);
            Ok(())
        })
    }

    /// Half of the time there is room for all, and otherwise a frame may take up to four refreshes.
    fn any_timing(&mut self) -> Timing {
        let most_ms = REFRESH_MS * if self.one_in(2) { 0.7 } else { 3.5 };
        let [cpu_ms, gpu_ms] = [(); 2].map(|()| self.dice.between(1.0, most_ms));
        Timing {
            tick_ms: cpu_ms / 2.0,
            build_ms: cpu_ms / 2.0,
            gpu_ms,
            refreshes: 1 + (cpu_ms.at_least(gpu_ms) / REFRESH_MS) as u32,
            ..Timing::default()
        }
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.dice.below(odds as usize) == 0
    }
}
