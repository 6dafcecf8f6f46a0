//! What the player can do to the things within reach: doors, hiding places, the ladder and the lock.

use glam::Vec2;

use super::floor_state::FloorOutcome;
use super::input::HeistEvents;
use super::{FloorState, HeistEvent, HeistInput, Prompt, heading};

/// How near a door, and the way into a hiding place, must be to be used.
const DOOR_REACH_M: f32 = 1.6;
const HIDE_REACH_M: f32 = 0.9;

impl FloorState {
    /// What interacting would do now. `may_climb` is whether the player may go back up the ladder.
    pub(super) fn prompt(&self, may_climb: bool) -> Option<Prompt> {
        let (at, ahead) = (self.player.at, heading(self.player.bearing_rad));
        if self.player.hiding.is_some() {
            return Some(Prompt::ComeOut);
        }
        if self.floor.in_alcove(at) {
            let is_last = self.floor.plan.prize.is_some();
            return match (at.y > 0.0, ahead.y > 0.0) {
                (true, true) => (may_climb && self.floor.plan.depth > 0).then_some(Prompt::ClimbUp),
                (false, false) if self.is_unlocked && is_last => Some(Prompt::TakePrize),
                (false, false) if self.is_unlocked => Some(Prompt::ClimbDown),
                (false, false) if self.tapper.is_revealed() => Some(Prompt::KeyCode),
                (false, false) => Some(Prompt::Locked),
                _ => None,
            };
        }
        // Of the things in reach, pick the one that is most nearly straight ahead.
        let aim = |thing: Vec2| (thing - at).normalize_or_zero().dot(ahead);
        let room = self.room();
        let doors = self
            .floor
            .doors
            .iter()
            .enumerate()
            .filter(|&(index, door)| {
                door.at.distance(at) < DOOR_REACH_M
                    && door.rooms.contains(&room)
                    && !(self.doors.is_open(index) && self.doors.is_in_the_way(index, at))
            });
        let doors = doors.map(|(index, door)| match self.doors.is_open(index) {
            true => (aim(door.at), Prompt::Shut(index)),
            false => (aim(door.at), Prompt::Open(index)),
        });
        let hides = self.nav.hiding_places.iter().filter(|hide| {
            hide.entry.distance(at) < HIDE_REACH_M && self.floor.objects[hide.object].room == room
        });
        let things = doors.chain(hides.map(|hide| (aim(hide.at), Prompt::Hide(hide.object))));
        things
            .filter(|thing| thing.0 > 0.4)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|thing| thing.1)
    }

    /// Does what the prompt says, if the input asks for it.
    pub(super) fn interact(
        &mut self,
        input: &HeistInput,
        may_climb: bool,
        events: &mut HeistEvents,
    ) -> Option<FloorOutcome> {
        if !input.interact && input.keyed.is_none() {
            return None;
        }
        match (self.prompt(may_climb)?, input.keyed) {
            (Prompt::KeyCode, Some(keyed)) => {
                self.is_unlocked = self.tapper.is_code(keyed);
                events.push(if self.is_unlocked {
                    HeistEvent::Unlocked
                } else {
                    HeistEvent::LockRefused
                });
            }
            (Prompt::KeyCode, None) => {}
            _ if !input.interact => {}
            (Prompt::Open(door), _) => self.doors.open(door),
            (Prompt::Shut(door), _) => self.doors.shut(door),
            (Prompt::Hide(object), _) => {
                let hide = *self
                    .nav
                    .hiding_places
                    .iter()
                    .find(|hide| hide.object == object)?;
                let extent = self.floor.objects[object]
                    .prop
                    .bounds
                    .transformed(&self.layout().objects[object].to_world);
                self.player.hide(hide, extent.max.y);
                self.guards
                    .iter_mut()
                    .for_each(|guard| guard.notice_hiding(hide.entry));
                events.push(HeistEvent::Hid);
            }
            (Prompt::ComeOut, _) => {
                self.player.come_out();
                events.push(HeistEvent::CameOut);
            }
            (Prompt::Locked, _) => events.push(HeistEvent::LockRefused),
            (Prompt::ClimbUp, _) => return Some(FloorOutcome::ClimbedUp),
            (Prompt::ClimbDown, _) => return Some(FloorOutcome::ClimbedDown),
            (Prompt::TakePrize, _) => return Some(FloorOutcome::TookPrize),
        }
        None
    }
}
