//! What a result is worth in experience. A new mode is one arm of [`Rates::of`].
//!
//! Firsts pay well, and only once. All else is paid for doing something, fades when a fixed scene is
//! repeated, and is held to a rate, so that no short cut beats playing.

use super::sea_watch::Tally;
use crate::app::save::Record;
use crate::base::maths::TICKS_PER_SECOND;
use crate::sim::lessons::Syllabus;
use crate::sim::mission::{Medal, Outcome, Scene};

/// The most that a minute of play earns, besides firsts.
pub const MOST_PER_MINUTE: u32 = 46;
/// By difficulty.
const PERCENT: [u32; 3] = [75, 100, 130];
const ONLINE_PERCENT: u32 = 120;
/// A fixed scene pays these shares for so many results, and from then on the last.
const FADING_PERCENT: [(u32, u32); 3] = [(3, 100), (6, 50), (10, 25)];
const FADED_PERCENT: u32 = 5;
/// A loss in which the player at least tried.
const EFFORT: u32 = 5;
const MOST_HITS: u32 = 20;
const MOST_SINKINGS: u32 = 8;

/// Each thing that paid, and how much.
pub type Lines = Vec<(&'static str, u32)>;

/// What each thing pays in one scene.
#[derive(Clone, Copy, Default)]
pub struct Rates {
    first_win: u32,
    /// For each of bronze, silver and gold, once at each difficulty.
    medal: u32,
    win: u32,
    draw: u32,
    loss: u32,
    hit: u32,
    sinking: u32,
    prize: u32,
    floor: u32,
    /// Whether it is different each time. Such a scene never fades, and pays for its outcome only to
    /// a player who had a hand in it.
    is_open: bool,
    /// Whether it never fades, though it pays for any win.
    is_generated: bool,
}

impl Rates {
    pub const EXERCISE: Self = Self {
        first_win: 25,
        medal: 5,
        win: 10,
        draw: 0,
        loss: 2,
        hit: 0,
        sinking: 0,
        prize: 0,
        floor: 0,
        is_open: false,
        is_generated: false,
    };

    pub const SPEED_RUN: Self = Self {
        medal: 15,
        ..Self::EXERCISE
    };

    pub fn of(scene: Scene) -> Self {
        let fixed = |first_win, win| Self {
            first_win,
            medal: 10,
            win,
            loss: EFFORT,
            hit: 1,
            ..Self::default()
        };
        let battle = Self {
            win: 60,
            draw: 35,
            loss: 15,
            hit: 5,
            sinking: 15,
            prize: 25,
            is_open: true,
            ..Self::default()
        };
        match scene {
            Scene::Mission(number) => {
                fixed(100 + 20 * u32::from(number), 40 + 5 * u32::from(number))
            }
            Scene::Periscope(number) => Self {
                hit: 2,
                ..fixed(80 + 20 * u32::from(number), 50)
            },
            Scene::ENDLESS => Self {
                floor: 90,
                is_open: true,
                ..Self::default()
            },
            Scene::Salvage(number) => Self {
                floor: 50,
                ..fixed(150 + 50 * u32::from(number), 60)
            },
            Scene::PATROL => Self {
                first_win: 200,
                medal: 10,
                ..Self::default()
            },
            Scene::Patrol(_) => Self {
                win: 50,
                loss: EFFORT,
                hit: 2,
                sinking: 6,
                floor: 70,
                is_generated: true,
                ..Self::default()
            },
            Scene::Battle(_) => Self {
                first_win: 40,
                ..battle
            },
            // Anybody can write a scene that is won at once, so those have no firsts.
            _ if scene.is_battle() => battle,
            Scene::Own(_) => Self {
                medal: 0,
                floor: 25,
                ..fixed(0, 30)
            },
            _ => Self::default(),
        }
    }

    /// What a record has earned in firsts.
    pub fn firsts(self, record: &Record) -> u32 {
        self.first_win * record.won.min(1) + self.medal * record.medal_steps()
    }

    /// The share that is paid after so many like results.
    fn fading_percent(self, earlier: u32) -> u32 {
        let is_fresh = self.is_open || self.is_generated;
        let step = (FADING_PERCENT.iter()).find(|(count, _)| is_fresh || earlier < *count);
        step.map_or(FADED_PERCENT, |&(_, percent)| percent)
    }
}

/// How a scene or an exercise went.
#[derive(Clone, Copy)]
pub struct Sortie {
    pub outcome: Outcome,
    /// From 1 to 3, or `None` online.
    pub difficulty: Option<u8>,
    pub tally: Tally,
    pub floors: u32,
    /// Whether the player did anything at all.
    pub has_tried: bool,
    /// How long it took, if it is timed.
    pub ticks: Option<u32>,
}

impl Sortie {
    /// An exercise or a round of the speed trainer, in which so many answers were right.
    pub fn of_morse(medal: Option<Medal>, right: u32) -> Self {
        Self {
            outcome: medal.map_or(Outcome::Lost, |_| Outcome::Won),
            difficulty: Some(2),
            tally: Tally::default(),
            floors: 0,
            has_tried: right > 0,
            ticks: None,
        }
    }
}

/// What a sortie earns, given its scene's record without it and with it.
pub fn earned(rates: Rates, sortie: Sortie, [before, after]: [&Record; 2]) -> Lines {
    let tally = sortie.tally;
    let is_won = sortie.outcome == Outcome::Won;
    let has_helped = tally.hits_and_blows() + tally.prizes > 0;
    let outcome = match sortie.outcome {
        _ if rates.is_open && !has_helped => ("Effort", EFFORT * tally.shots.min(1)),
        Outcome::Won => ("Victory", rates.win),
        Outcome::Draw => ("Draw", rates.draw),
        Outcome::Lost => ("Effort", rates.loss * u32::from(sortie.has_tried)),
    };
    let mut lines = vec![
        outcome,
        ("Hits", rates.hit * tally.hits_and_blows().min(MOST_HITS)),
        (
            "Sinkings",
            rates.sinking * tally.sinkings.min(MOST_SINKINGS),
        ),
        ("Prizes towed", rates.prize * tally.prizes),
        ("Floors cleared", rates.floor.saturating_mul(sortie.floors)),
    ];
    let level = |difficulty: u8| PERCENT[usize::from(difficulty.clamp(1, 3)) - 1];
    let earlier = if is_won { before.won } else { before.played };
    let share = sortie.difficulty.map_or(ONLINE_PERCENT, level) * rates.fading_percent(earlier);
    let whole: u64 = lines.iter().map(|&(_, points)| u64::from(points)).sum();
    let most = sortie.ticks.map_or(u64::MAX, |ticks| {
        u64::from(ticks) * u64::from(MOST_PER_MINUTE) / u64::from(60 * TICKS_PER_SECOND)
    });
    let paid = (whole * u64::from(share) / 10_000).min(most);
    for (_, points) in &mut lines {
        *points = (u64::from(*points) * paid / whole.max(1)) as u32;
    }
    let is_first_win = is_won && before.won == 0 && (has_helped || !rates.is_open);
    let medals = after.medal_steps() - before.medal_steps();
    lines.push(("First win", rates.first_win * u32::from(is_first_win)));
    lines.push(("New medal", rates.medal * medals));
    lines.retain(|&(_, points)| points > 0);
    lines
}

/// What a record from before there were ranks deserves. It has no hits or floors, so a middling
/// sortie stands in for each.
pub fn deserved(name: &str, record: &Record) -> u32 {
    /// Past this many results a record is taken to be damaged, and not to be a life's work.
    const MOST_RESULTS: u32 = 1000;
    let rates = match Scene::from_name(name) {
        _ if name.starts_with(Syllabus::RECORD_PREFIX) => Rates::EXERCISE,
        Some(scene) => Rates::of(scene),
        None if name == Scene::Bundled.to_string() => Rates::of(Scene::Bundled),
        None => Rates::default(),
    };
    let work = 6 * rates.hit + rates.sinking + 2 * rates.floor;
    let results = (0..record.played.min(MOST_RESULTS)).map(|earlier| {
        let outcome = if earlier < record.won {
            rates.win
        } else {
            rates.loss
        };
        (outcome + work) * rates.fading_percent(earlier) / 100
    });
    rates.firsts(record) + results.sum::<u32>()
}
