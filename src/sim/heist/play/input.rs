//! What passes between a heist and whoever plays it: input goes in, and prompts and events come
//! out.

use arrayvec::ArrayVec;
use glam::Vec2;

use super::{AccessCode, Alert};
use crate::sim::heist::{DoorId, ObjectId, RoomId};

/// One tick of what the player, or the autopilot, does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HeistInput {
    /// Forward, from -1 to 1. Past [`super::Salvager::CREEP`] the guards can hear it.
    pub walk: f32,
    /// To the right, from -1 to 1.
    pub strafe: f32,
    /// Clockwise, from -1 to 1.
    pub turn: f32,
    /// A further turn in this tick, in radians: clockwise, and upward.
    pub look: Vec2,
    /// Held to go no faster than is silent.
    pub creep: bool,
    /// Pressed in this tick, to do what [`super::Heist::prompt`] says.
    pub interact: bool,
    /// Held to do what [`super::Heist::sleep_action`] says.
    pub sleep: bool,
    /// Held to see the floor as it was.
    pub remember: bool,
    /// A room whose [`RoomMark`] is to be cycled.
    pub mark: Option<RoomId>,
    /// What was keyed, which counts while the prompt is [`Prompt::KeyCode`].
    pub keyed: Option<AccessCode>,
}

impl HeistInput {
    /// Whether it neither moves the player nor turns their head.
    pub(super) fn is_idle(&self) -> bool {
        [self.walk, self.strafe, self.turn] == [0.0; 3] && self.look == Vec2::ZERO
    }
}

/// What [`HeistInput::interact`] would do now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Open(DoorId),
    Shut(DoorId),
    Hide(ObjectId),
    ComeOut,
    /// Take the ladder to the floor above.
    ClimbUp,
    /// Take the hatch to the floor below.
    ClimbDown,
    /// Nothing: the hatch or the strongbox is locked, and the player has no code.
    Locked,
    /// Nothing: the player has the code, and must step into the alcove to key it unseen.
    StepUp,
    /// Nothing, but the lock is waiting for [`HeistInput::keyed`].
    KeyCode,
    /// Take the prize from the open strongbox.
    TakePrize,
}

/// What holding [`HeistInput::sleep`] would do now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SleepAction {
    /// End the inspection.
    WaitForNight,
    /// Sleep in this room.
    Sleep(RoomId),
    /// Have the code tapped again.
    Listen,
}

/// What the player has pencilled on a room of the deck plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum RoomMark {
    #[default]
    Blank,
    /// The room seems as it was.
    Unchanged,
    /// It may be the changed room.
    Suspect,
}

impl RoomMark {
    pub(super) fn next(self) -> Self {
        match self {
            Self::Blank => Self::Unchanged,
            Self::Unchanged => Self::Suspect,
            Self::Suspect => Self::Blank,
        }
    }
}

/// Something that happened in a tick, for sounds and captions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HeistEvent {
    /// The player's foot came down.
    Footstep {
        /// Whether a guard could hear it.
        is_loud: bool,
    },
    /// A guard's foot came down here.
    GuardStep(Vec2),
    /// The door here began to open.
    DoorOpened(Vec2),
    /// The door here closed.
    DoorShut(Vec2),
    /// The bell rang: in three seconds the guards start to change rooms.
    Bell,
    /// The guard here became more alert, or calm again. [`Alert::Chasing`] is the alarm.
    Alerted(Vec2, Alert),
    /// The player got into a hiding place.
    Hid,
    /// A guard saw that, and will pull them out.
    SeenHiding,
    /// The player got out.
    CameOut,
    /// The player took the ladder or the hatch.
    Climbed,
    /// The memory began to show.
    MemoryShown,
    /// The last of the memory was used, or it was asked for with none left.
    MemoryEmpty,
    /// The player fell asleep.
    Slept,
    /// The accomplice winks at the player, and is about to tap.
    AccompliceWinked,
    /// A tap on the pipes began, or ended.
    Tap { is_down: bool },
    /// The taps have spelt this letter.
    Tapped(char),
    /// The lock was tried, or given a wrong code.
    LockRefused,
    /// The lock took the code.
    Unlocked,
    /// The player was caught.
    Caught,
    /// The player took the prize.
    TookPrize,
}

/// The events of one tick. There is room for every door and guard to do something at once.
#[derive(Clone, Debug, Default)]
pub(super) struct HeistEvents(pub ArrayVec<HeistEvent, 32>);

impl HeistEvents {
    pub fn push(&mut self, event: HeistEvent) {
        if !self.0.is_full() {
            self.0.push(event);
        }
    }
}
