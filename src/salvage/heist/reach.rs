//! What the player can do to the things within reach: doors, hiding places, the ladder and the lock.

use glam::Vec2;

use super::deck::Turn;
use super::steps::Happenings;
use super::{Deck, Happening, Prompt, Steps, heading};

/// How near a door, and the way into a hiding place, must be to be used.
const DOOR_REACH_M: f32 = 1.6;
const HIDE_REACH_M: f32 = 0.9;

impl Deck {
    /// What acting would do now. `may_climb` is whether the floors are open to wander.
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
                (false, false) if self.pipes.is_told() => Some(Prompt::KeyCode),
                (false, false) => Some(Prompt::Locked),
                _ => None,
            };
        }
        // Of the things in reach, it is the one that is most nearly straight ahead.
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
        let hides = self.ground.hides.iter().filter(|hide| {
            hide.entry.distance(at) < HIDE_REACH_M && self.floor.objects[hide.object].room == room
        });
        let things = doors.chain(hides.map(|hide| (aim(hide.at), Prompt::Hide(hide.object))));
        things
            .filter(|thing| thing.0 > 0.4)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|thing| thing.1)
    }

    /// Does what the prompt says, if the steps ask for it.
    pub(super) fn act(
        &mut self,
        steps: &Steps,
        may_climb: bool,
        happenings: &mut Happenings,
    ) -> Option<Turn> {
        if !steps.act && steps.keyed.is_none() {
            return None;
        }
        match (self.prompt(may_climb)?, steps.keyed) {
            (Prompt::KeyCode, Some(keyed)) => {
                self.is_unlocked = self.pipes.is_code(keyed);
                happenings.add(if self.is_unlocked {
                    Happening::Unlocked
                } else {
                    Happening::Refused
                });
            }
            (Prompt::KeyCode, None) => {}
            _ if !steps.act => {}
            (Prompt::Open(door), _) => self.doors.open(door),
            (Prompt::Shut(door), _) => self.doors.shut(door),
            (Prompt::Hide(object), _) => {
                let hide = *self
                    .ground
                    .hides
                    .iter()
                    .find(|hide| hide.object == object)?;
                let extent = self.floor.objects[object]
                    .prop
                    .extent
                    .moved(&self.dressing().objects[object].to_world);
                self.player.hide(hide, extent.max.y);
                self.guards
                    .iter_mut()
                    .for_each(|guard| guard.see_them_hide(hide.entry));
                happenings.add(Happening::Hid);
            }
            (Prompt::ComeOut, _) => {
                self.player.come_out();
                happenings.add(Happening::CameOut);
            }
            (Prompt::Locked, _) => happenings.add(Happening::Refused),
            (Prompt::ClimbUp, _) => return Some(Turn::Up),
            (Prompt::ClimbDown, _) => return Some(Turn::Down),
            (Prompt::TakePrize, _) => return Some(Turn::Prize),
        }
        None
    }
}
