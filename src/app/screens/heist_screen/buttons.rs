//! Which button does what in a heist. These can't be rebound.

use crate::app::input::Buttons;

/// Opens a door, hides, or climbs.
pub const ACT: Buttons = Buttons::A;
pub const SLEEP: Buttons = Buttons::X;
pub const REMEMBER: Buttons = Buttons::L;
pub const CREEP: Buttons = Buttons::B;
/// Makes the Circle Pad look about instead of walking.
pub const LOOK: Buttons = Buttons::R;
/// Marks the room that the player is in on the deck plan.
pub const MARK: Buttons = Buttons::Y;

/// Each button's job, for the list of controls in the pause menu.
pub const CONTROLS: [(&str, Buttons); 8] = [
    ("Open, hide, climb", ACT),
    ("Sleep (hold)", SLEEP),
    ("Remember (hold)", REMEMBER),
    ("Creep (hold)", CREEP),
    ("Stand, look (hold)", LOOK),
    ("Mark this room", MARK),
    ("Step left", Buttons::LEFT),
    ("Step right", Buttons::RIGHT),
];
