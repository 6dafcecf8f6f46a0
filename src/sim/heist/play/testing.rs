//! Plays the game's own heists without drawing, for tests and benchmarks.

use super::{Heist, HeistAutopilot, HeistPhase};
use crate::base::assets::RepoStorage;
use crate::sim::heist::{AssetCache, HeistDef};

pub const SUBMARINES: [&str; 3] = ["salvage-1", "salvage-2", "salvage-3"];
/// An hour and a half of play.
const PATIENCE_TICKS: u32 = 324_000;

pub fn heist(name: &str, seed: u64, difficulty: u8) -> Heist {
    Heist::new(
        HeistDef::load(&RepoStorage, name).unwrap(),
        AssetCache::default(),
        seed,
        difficulty,
    )
}

pub fn load(heist: &mut Heist) {
    while !heist.load(&RepoStorage).unwrap() {}
}

/// A tick as a screen would play it, but with no time for loads and cutscenes.
fn step_autopilot(heist: &mut Heist, autopilot: &mut HeistAutopilot) {
    heist.end_cutscene();
    load(heist);
    heist.tick(&autopilot.input(heist));
}

/// Runs the autopilot until `is_done`, and returns how often it slept in a wrong room.
pub fn play_until(
    heist: &mut Heist,
    autopilot: &mut HeistAutopilot,
    is_done: impl Fn(&Heist) -> bool,
) -> u32 {
    let mut wrong_rooms = 0;
    for _ in 0..PATIENCE_TICKS {
        if is_done(heist) {
            return wrong_rooms;
        }
        let was_asleep = heist.phase() == HeistPhase::Asleep;
        step_autopilot(heist, autopilot);
        wrong_rooms += u32::from(was_asleep && heist.phase() == HeistPhase::Caught);
    }
    panic!(
        "it is still in {:?} on floor {}",
        heist.phase(),
        heist.depth
    );
}

/// Ends the night on a floor as a player would who had its code: by the hatch, or with the prize.
#[cfg(test)]
pub fn clear_floor(heist: &mut Heist) {
    use super::FloorOutcome::{ClimbedDown, TookPrize};
    let floor = &heist.floor_state.as_ref().unwrap().floor;
    let outcome = if floor.plan.prize.is_some() {
        TookPrize
    } else {
        ClimbedDown
    };
    heist.apply_outcome(outcome, floor.rooms.len());
}

/// Has the player caught.
#[cfg(test)]
pub fn catch(heist: &mut Heist) {
    heist.apply_outcome(super::FloorOutcome::Caught, 0);
}

/// Sets the guard who is farthest from the player on a chase.
#[cfg(test)]
pub fn raise_alarm(heist: &mut Heist) {
    let floor = heist.floor_state.as_mut().unwrap();
    let at = floor.player.at;
    let guards = floor.guards.members.iter_mut();
    let guard = guards.max_by_key(|it| it.at.distance(at) as u32).unwrap();
    guard.suspicion = 1.0;
    guard.alert = super::Alert::Chasing;
}

/// Has the player fall asleep: in the room that has changed, or in another.
#[cfg(test)]
pub fn fall_asleep(heist: &mut Heist, is_right_room: bool) {
    let now = heist.floor_state.as_mut().unwrap();
    let marked = now.night.as_ref().unwrap().marked_room;
    let room = (now.floor.rooms.ids()).find(|&room| (room == marked) == is_right_room);
    let door = now.floor.passage_door(room.unwrap());
    now.player.at = door.at + door.across * 0.7;
    let sleep = super::HeistInput {
        sleep: true,
        ..Default::default()
    };
    heist.tick(&Default::default());
    (0..60).for_each(|_| heist.tick(&sleep));
    assert_eq!(heist.phase(), HeistPhase::Asleep);
}

/// Stands the player at a point, facing along a bearing.
#[cfg(test)]
pub fn place_player(heist: &mut Heist, at: glam::Vec2, bearing_rad: f32) {
    heist.floor_state.as_mut().unwrap().player = super::Salvager::new(at, bearing_rad);
}
