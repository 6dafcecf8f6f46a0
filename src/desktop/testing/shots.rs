//! Pictures of the moments at which the player fires, on every map and in every boat with the HUD
//! off, and how well each shows its target to the eye that sees it worse.

use std::fmt;

use glam::Vec2;

use super::{difference, pixel};
use crate::app::game::testing::{posing, probe};
use crate::app::options::Options;
use crate::base::maths::{FastMinMax, TICKS_PER_SECOND};
use crate::desktop::runner::Runner;
use crate::gpu::frame::RenderTarget;
use crate::gpu::pica::Screenshot;
use crate::render::TOP_SIZE;
use crate::sim::combat::{Battle, BattleEvent, MAX_SUBS, PLAYER, SubId, Target, Team};
use crate::sim::loadout::BOATS;
use crate::sim::sea::map::MAPS;

pub const SHOTS: usize = 24;
pub const EYES: [RenderTarget; 2] = [RenderTarget::Left, RenderTarget::Right];
/// A shot counts if it is this long after the last, so that a salvo is one moment.
const APART_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// A masked boat must stay hidden, so a shot counts only if its target has been unmasked for as long
/// as a person would take to fire at it.
const REACTION_TICKS: u32 = TICKS_PER_SECOND / 4;
/// A match that has not given its share of shots by now gives way to the next seed's.
const PATIENCE_TICKS: u32 = 150 * TICKS_PER_SECOND;
/// Fish swim from this long before a shot may count, while an enemy is within this.
const SETTLING_TICKS: u32 = TICKS_PER_SECOND;
const NEAR_M: f32 = 90.0;
/// A pixel stands out if red, green and blue differ by this much in all from what is behind it.
const STANDS_OUT: u32 = 120;
/// The target is looked for within this many pixels of where it is.
const SEARCH_PX: f32 = 70.0;
/// The half size of the middle of the screen, which the player's boat must keep out of.
const MIDDLE_HALF: Vec2 = Vec2::new(30.0, 40.0);

/// How plainly something shows: how many of its pixels stand out, and their mean difference, up to 765.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Prominence {
    pub pixels: usize,
    pub contrast: u32,
}

impl Prominence {
    /// That of what is near a spot in one pair of pictures and not in another, in the worse eye.
    pub fn of(with: &[Screenshot; 2], without: &[Screenshot; 2], spot: Vec2) -> Self {
        let [left, right] = [0, 1].map(|eye| {
            let mut changes =
                changes_within(&with[eye], &without[eye], spot, Vec2::splat(SEARCH_PX));
            changes.retain(|&change| change >= STANDS_OUT);
            Self {
                pixels: changes.len(),
                contrast: changes.iter().sum::<u32>() / changes.len().max(1) as u32,
            }
        });
        left.min(right)
    }
}

/// One moment, as the player saw it.
pub struct Shot {
    map: &'static str,
    boat: &'static str,
    range_m: f32,
    pub picture: Screenshot,
    pub target: Prominence,
    /// The share of the middle of the screen that the player's boat takes.
    pub own_share: f32,
}

impl fmt::Display for Shot {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "{:9} {:10} {:3.0} m: {:4} pixels, contrast {:3}; own boat {:.1}%",
            self.map,
            self.boat,
            self.range_m,
            self.target.pixels,
            self.target.contrast,
            100.0 * self.own_share
        )
    }
}

/// The autopilot's first shots at a boat, shared out among the maps.
pub fn first_shots() -> Vec<Shot> {
    let mut shots = Vec::new();
    for (index, map) in MAPS.into_iter().enumerate() {
        let wanted = SHOTS * (index + 1) / MAPS.len();
        for seed in 1..=4 {
            if shots.len() < wanted {
                play(map, seed, wanted, &mut shots);
            }
        }
    }
    shots
}

fn play(map: &'static str, seed: u64, wanted: usize, shots: &mut Vec<Shot>) {
    let options = format!(
        "--scene battle-{map} --seed {seed} --autopilot --set mode=timed --set hud=off --set slider=1"
    );
    let mut runner = Runner::new(Options::parse(options.split_whitespace()).unwrap()).unwrap();
    runner.game.mute();
    while runner.game.is_loading() {
        runner.tick(&[]).unwrap();
    }
    posing::dress_boat(&mut runner.game, PLAYER, boat_of(shots.len()));
    let mut due_tick = 0;
    let mut exposed_ticks = [0; MAX_SUBS];
    for tick in 0..PATIENCE_TICKS {
        // The fish are most of a tick's cost, so they swim only when a shot that counts may be near.
        let battle = &runner.game.sea_screen().unwrap().session.battle;
        if tick + SETTLING_TICKS >= due_tick && has_enemy_near(battle) {
            runner.tick(&[]).unwrap();
        } else {
            posing::tick_without_fish(&mut runner.game);
        }
        let battle = &runner.game.sea_screen().unwrap().session.battle;
        for (ticks, sub) in exposed_ticks.iter_mut().zip(&battle.subs) {
            *ticks = if sub.is_masked { 0 } else { *ticks + 1 };
        }
        let counts = |target: &SubId| tick >= due_tick && exposed_ticks[target.0] >= REACTION_TICKS;
        if let Some(target) = fired_at(battle).filter(counts) {
            shots.push(measure(&mut runner, map, boat_of(shots.len()), target));
            posing::dress_boat(&mut runner.game, PLAYER, boat_of(shots.len()));
            due_tick = tick + APART_TICKS;
            if shots.len() == wanted {
                return;
            }
        }
    }
}

fn boat_of(shot: usize) -> &'static str {
    BOATS[shot % BOATS.len()]
}

fn has_enemy_near(battle: &Battle) -> bool {
    let own = battle.subs[PLAYER].boat.position;
    (battle.boats_of(Team::Red)).any(|sub| sub.boat.position.distance(own) < NEAR_M)
}

/// The boat that the player has fired at in this tick.
fn fired_at(battle: &Battle) -> Option<SubId> {
    let is_own = |event: &BattleEvent| matches!(event, BattleEvent::Launch { by: PLAYER, .. });
    battle.events.iter().find(|event| is_own(event))?;
    let torpedo = battle.torpedoes.iter().rfind(|it| it.by == PLAYER)?;
    let aimed_at = || Some(battle.perception(PLAYER).firing_solution()?.0);
    match torpedo.target.or_else(aimed_at)? {
        Target::Sub(id) => Some(id),
        Target::Ship(_) => None,
    }
}

/// Draws the moment as it is, then without the target, and then without the player's boat too.
fn measure(runner: &mut Runner, map: &'static str, boat: &'static str, target: SubId) -> Shot {
    let screen = runner.game.sea_screen().unwrap();
    let [own, at] = [PLAYER, target].map(|id| screen.session.battle.subs[id].boat.position);
    let camera = screen.camera(0.0);
    let spot = camera.project(at - camera.position);
    let mut draw = |hidden: Option<SubId>, has_blur: bool| {
        if let Some(id) = hidden {
            posing::sea_screen(&mut runner.game).unwrap().hide_boat(id);
        }
        probe::profile_mut(&mut runner.game).settings.dof = has_blur;
        runner.draw().unwrap();
        EYES.map(|eye| runner.pica.screenshot(eye))
    };
    let [picture, no_target] = [None, Some(target)].map(|hidden| draw(hidden, true));
    // The blur takes the fill that a boat's beams leave, so it would change with the boat.
    let [own_alone, neither] = [None, Some(PLAYER)].map(|hidden| draw(hidden, false));
    let own_shares = [0, 1].map(|eye| {
        let middle = changes_within(&own_alone[eye], &neither[eye], TOP_SIZE / 2.0, MIDDLE_HALF);
        middle.iter().filter(|&&change| change > 0).count() as f32 / middle.len() as f32
    });
    let target = Prominence::of(&picture, &no_target, spot);
    let [picture, _] = picture;
    Shot {
        map,
        boat,
        range_m: own.distance(at),
        picture,
        target,
        own_share: own_shares[0].at_least(own_shares[1]),
    }
}

/// How much two pictures differ in each pixel of a rectangle.
fn changes_within(a: &Screenshot, b: &Screenshot, centre: Vec2, half: Vec2) -> Vec<u32> {
    let [low, high] = [centre - half, centre + half].map(|it| it.min(TOP_SIZE));
    let rows = low.y as usize..high.y as usize;
    rows.flat_map(|y| (low.x as usize..high.x as usize).map(move |x| (x, y)))
        .map(|(x, y)| difference(pixel(a, x, y), pixel(b, x, y)))
        .collect()
}
