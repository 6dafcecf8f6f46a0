//! A sheet for each scene: the moments that matter in the autopilot's play of it.

use std::path::Path;

use super::write;
use crate::app::game::Game;
use crate::app::game::testing::probe;
use crate::app::options::Options;
use crate::base::maths::TICKS_PER_SECOND as SECOND;
use crate::desktop::Outcome;
use crate::desktop::runner::Runner;
use crate::gpu::frame::RenderTarget;
use crate::sim::combat::{BattleEvent, PLAYER, Target};
use crate::sim::mission::Scene;

/// Any scene is pictured at these seconds, and one that has no end stops at the last.
const TIMES_S: [u32; 4] = [12, 30, 55, 90];
/// Any other stops at its results, or after this.
pub(super) const LONGEST_TICKS: u32 = 420 * SECOND;
/// A picture is taken this long after its cause, when a blast has grown and the fish have gathered.
const DELAY_TICKS: u32 = SECOND / 2;
/// A new screen takes this long to dissolve in, and to count up its figures.
const SCREEN_TICKS: u32 = 3 * SECOND / 2;
const BOSS_NEAR_M: f32 = 50.0;

/// Something that is pictured the first time that it happens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Moment {
    Second(u32),
    /// What [`probe::screen`] names: the day or the night aboard, for instance.
    Screen(&'static str),
    Cutscene,
    AboveWater,
    BossNear,
    BossSunk,
    PlayerHit,
    BoatSunk,
    ShipHit,
    ShipSunk,
}

pub fn all(folder: &Path) -> Outcome {
    Scene::all().try_for_each(|scene| one(folder, scene))
}

/// Writes the top screen at each moment, and then the touch screen, early in play and at the end. It
/// prints each moment's tick, which `--ticks` takes, and its fill.
pub fn one(folder: &Path, scene: Scene) -> Outcome {
    let mut runner = start(&format!("--scene {scene} --seed 1"))?;
    let has_end = !scene.steers_itself() && scene != Scene::Reef;
    let last_tick = if has_end {
        LONGEST_TICKS
    } else {
        TIMES_S[TIMES_S.len() - 1] * SECOND
    };
    let (mut seen, mut tops, mut bottoms) = (Vec::new(), Vec::new(), Vec::new());
    let mut tick = play(&mut runner, 1)?;
    while tick <= last_tick {
        let mut moments = moments(&runner.game, tick);
        moments.retain(|moment| !seen.contains(moment));
        if moments.is_empty() {
            // The fish rest in such a tick, and they are most of its cost.
            runner.game.mark_catch_up_tick();
            tick += play(&mut runner, 1)?;
            continue;
        }
        let is_last = moments.contains(&Moment::Screen("results"));
        let is_new = moments.iter().any(|it| matches!(it, Moment::Screen(_)));
        tick += play(&mut runner, if is_new { SCREEN_TICKS } else { DELAY_TICKS })?;
        runner.draw()?;
        let fill = runner.fill_screens();
        println!("{scene} at {tick}: {moments:?}, fill {fill:.2}");
        tops.push(runner.pica.screenshot(RenderTarget::Left));
        if is_last || moments.contains(&Moment::Second(TIMES_S[1])) {
            bottoms.push(runner.pica.screenshot(RenderTarget::Bottom));
        }
        if is_last {
            break;
        }
        seen.extend(moments);
    }
    tops.extend(bottoms);
    write(folder, &format!("scene-{scene}"), 4, &tops)
}

/// Starts a silent run in mono, which the autopilot plays.
pub(super) fn start(options: &str) -> Outcome<Runner> {
    let options = format!("{options} --autopilot --set slider=0");
    let mut runner = Runner::new(Options::parse(options.split_whitespace())?)?;
    runner.game.mute();
    Ok(runner)
}

/// Plays some ticks, and any load among them. It returns their number.
pub(super) fn play(runner: &mut Runner, ticks: u32) -> Outcome<u32> {
    for _ in 0..ticks {
        while runner.game.is_loading() {
            runner.tick(&[])?;
        }
        runner.tick(&[])?;
    }
    Ok(ticks)
}

/// All that is so in this tick.
pub(super) fn moments(game: &Game, tick: u32) -> Vec<Moment> {
    let past = TIMES_S.into_iter().filter(|second| second * SECOND <= tick);
    let mut moments = Vec::from_iter(past.map(Moment::Second));
    if !game.is_loading() {
        moments.push(Moment::Screen(probe::screen(game)));
    }
    let Some(screen) = game.sea_screen() else {
        return moments;
    };
    let (session, battle) = (&screen.session, &screen.session.battle);
    let camera = screen.camera(0.0);
    let is_boss_near = session.bosses().any(|(id, _)| {
        let offset = battle.subs[id].boat.position - camera.position;
        offset.length() < BOSS_NEAR_M && offset.normalize().dot(camera.forward) > 0.9
    });
    moments.extend(session.cutscene().map(|_| Moment::Cutscene));
    moments.extend(screen.is_above_water().then_some(Moment::AboveWater));
    moments.extend(is_boss_near.then_some(Moment::BossNear));
    moments.extend(battle.events.iter().filter_map(|event| match *event {
        BattleEvent::Hit { target, .. } => match target {
            Target::Sub(id) => (id == PLAYER).then_some(Moment::PlayerHit),
            Target::Ship(_) => Some(Moment::ShipHit),
        },
        BattleEvent::Sunk { target, by, .. } => match target {
            // A wreck is no longer among the bosses.
            Target::Sub(id) if battle.subs[id].stats.is_giant() => Some(Moment::BossSunk),
            Target::Sub(_) => (by == Some(PLAYER)).then_some(Moment::BoatSunk),
            Target::Ship(_) => Some(Moment::ShipSunk),
        },
        _ => None,
    }));
    moments
}
