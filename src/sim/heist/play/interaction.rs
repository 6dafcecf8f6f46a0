//! Picks the door or hiding place that the player would use by interacting.

use glam::Vec2;

use super::{DoorStates, Prompt, Salvager, heading};
use crate::base::maths::FastMinMax;
use crate::sim::heist::{Floor, NavMap};

/// How near a door, and a hiding place or the way into it, must be to be used.
const DOOR_REACH_M: f32 = 1.6;
const HIDE_REACH_M: f32 = 1.2;
/// The cosine of the widest angle from straight ahead at which either can be used.
const MIN_AIM: f32 = 0.4;

/// Of the things in reach, the prompt for the one that is most nearly straight ahead.
pub(super) fn prompt_in_reach(
    player: &Salvager,
    floor: &Floor,
    nav: &NavMap,
    doors: &DoorStates,
) -> Option<Prompt> {
    let at = player.at;
    let ahead = heading(player.bearing_rad);
    let aim = |thing: Vec2| (thing - at).normalize_or_zero().dot(ahead);
    let room = floor.room_at(at);
    let near_doors = floor.doors.with_ids().filter(|&(id, door)| {
        door.at.distance(at) < DOOR_REACH_M
            && door.rooms.contains(&room)
            && !(doors.is_open(id) && doors.is_in_the_way(id, at))
    });
    let door_prompts = near_doors.map(|(id, door)| {
        let prompt = if doors.is_open(id) {
            Prompt::Shut(id)
        } else {
            Prompt::Open(id)
        };
        (aim(door.at), prompt)
    });
    let near_hides = nav.hiding_places.iter().filter(|hide| {
        floor.objects[hide.object].room == room
            && (hide.entry.distance(at) < HIDE_REACH_M
                || hide.footprint.overlaps_circle(at, HIDE_REACH_M))
    });
    let hide_prompts = near_hides.map(|hide| {
        let aim = aim(hide.at).at_least(aim(hide.footprint.nearest_point(at)));
        (aim, Prompt::Hide(hide.object))
    });
    door_prompts
        .chain(hide_prompts)
        .filter(|&(aim, _)| aim > MIN_AIM)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, prompt)| prompt)
}
