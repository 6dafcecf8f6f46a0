//! The table of what a key, a mouse button or a gamepad's control can be bound to.
//!
//! | Part of a row | Is |
//! |---|---|
//! | Name | After `key_` and `pad_`, its keys in `settings.toml` |
//! | Label | What the menus show, in 74 pixels |
//! | Scope | Where it works. Two actions whose scopes meet can't share a control |
//! | Job | What it does to the console's controls |
//! | Keys, gamepad | Its defaults. Hints name the first. With `fixed`, the first of each can't be taken away |

use bitflags::bitflags;

use super::control::Control::{self, *};
use super::control::ControlKind;
use crate::base::controls::{Buttons, HeistAction, InputAction};

const UP: [i8; 2] = [0, 1];
const DOWN: [i8; 2] = [0, -1];
const LEFT: [i8; 2] = [-1, 0];
const RIGHT: [i8; 2] = [1, 0];

// No default in play is on Q or Z, which AZERTY has in the places of A and W, nor on Ctrl, with which
// W closes a browser's tab.
key_actions! {
    AtSea "At sea" {
        Faster: "faster", "Ahead", SEA, Job::Sea(InputAction::Faster), [key('W')], [RightBumper];
        Slower: "slower", "Astern", SEA, Job::Sea(InputAction::Slower), [key('S')], [LeftBumper];
        SteerLeft: "steer_left", "Steer left", SEA, pad(LEFT), [key('A'), Left], [LeftStickLeft];
        SteerRight: "steer_right", "Steer right", SEA, pad(RIGHT), [key('D'), Right], [LeftStickRight];
        Rise: "rise", "Rise", SEA, pad(UP), [Space, Up], [LeftStickUp];
        Dive: "dive", "Dive", SEA, pad(DOWN), [key('C'), Down], [LeftStickDown];
        Fire: "fire", "Fire", SEA, Job::Sea(InputAction::Fire), [LeftMouse, key('F')], [RightTrigger];
        Homing: "homing", "Homing lock", SEA, Job::Sea(InputAction::Homing), [RightMouse, key('G')], [LeftTrigger];
        Masker: "masker", "Masker", SEA, Job::Sea(InputAction::Masker), [key('X')], [PadB];
        Ability: "ability", "Ability", SEA, Job::Sea(InputAction::Ability), [key('E')], [PadY];
        Sonar: "sonar", "Sonar", SEA, Job::Sea(InputAction::Sonar), [key('R')], [PadA, PadDown];
        Periscope: "periscope", "Periscope", SEA, Job::Sea(InputAction::Periscope), [key('P')], [PadUp];
        View: "view", "View", SEA, Job::Sea(InputAction::View), [key('V')], [PadLeft];
        Map: "map", "Map", SEA, Job::Sea(InputAction::Map), [key('M')], [PadRight];
    }
    Aboard "Aboard" {
        Forward: "forward", "Forward", ABOARD, walk(UP), [key('W'), Up], [LeftStickUp, PadUp];
        Backward: "backward", "Backward", ABOARD, walk(DOWN), [key('S'), Down], [LeftStickDown, PadDown];
        StepLeft: "step_left", "Step left", ABOARD, walk(LEFT), [key('A')], [LeftStickLeft];
        StepRight: "step_right", "Step right", ABOARD, walk(RIGHT), [key('D')], [LeftStickRight];
        TurnLeft: "turn_left", "Turn left", ABOARD, pad(LEFT), [Left], [PadLeft];
        TurnRight: "turn_right", "Turn right", ABOARD, pad(RIGHT), [Right], [PadRight];
        Use: "use", "Open, hide", ABOARD, Job::Aboard(HeistAction::Use), [key('E'), LeftMouse, Space], [PadA, RightTrigger];
        Creep: "creep", "Creep", ABOARD, Job::Aboard(HeistAction::Creep), [Shift, key('C')], [LeftBumper, PadB];
        Remember: "remember", "Remember", ABOARD, Job::Aboard(HeistAction::Remember), [key('R'), RightMouse], [LeftTrigger];
        Mark: "mark", "Mark room", ABOARD, Job::Aboard(HeistAction::Mark), [key('M'), MiddleMouse], [PadX];
        Sleep: "sleep", "Sleep", ABOARD, Job::Aboard(HeistAction::Sleep), [key('N')], [PadY];
    }
    Looking "Looking" {
        LookUp: "look_up", "Look up", SEA | ABOARD | REPLAY, look(UP), [key('I')], [RightStickUp];
        LookDown: "look_down", "Look down", SEA | ABOARD | REPLAY, look(DOWN), [key('K')], [RightStickDown];
        LookLeft: "look_left", "Look left", SEA | ABOARD | REPLAY, look(LEFT), [key('J')], [RightStickLeft];
        LookRight: "look_right", "Look right", SEA | ABOARD | REPLAY, look(RIGHT), [key('L')], [RightStickRight];
        FreeLook: "free_look", "Free look", SEA, Job::Always(Output::FreeLook), [Shift, MiddleMouse], [];
        ZoomIn: "zoom_in", "Zoom in", SEA, Job::Always(Output::Zoom(1)), [WheelUp], [];
        ZoomOut: "zoom_out", "Zoom out", SEA, Job::Always(Output::Zoom(-1)), [WheelDown], [];
        FreeMouse: "free_mouse", "Free mouse", SEA | ABOARD | MESSAGE, window(WindowCommand::ToggleMouse), [Tab], [];
    }
    Morse "Morse" {
        Morse: "morse", "Morse key", SEA | MESSAGE | LESSON, press(Buttons::Y), [key('Y'), key('T'), Mouse4], [PadX];
        Dash: "dash", "Paddle's dash", MESSAGE | LESSON, Job::Dash, [key('U'), Mouse5], [PadY];
        Message: "message", "New message", SEA, Job::OpenMessage, [Enter], [PadBack];
        Send: "send", "Send", MESSAGE, press(Buttons::UP), [Enter], [PadUp];
        Erase: "erase", "Erase", MESSAGE, press(Buttons::LEFT), [Backspace], [PadLeft];
        EndWord: "end_word", "End the word", MESSAGE, press(Buttons::RIGHT), [Space, key('H')], [PadRight];
        Audience: "audience", "Team or all", MESSAGE, press(Buttons::SELECT), [key('B')], [PadBack];
        Hear: "hear", "Lesson: hear", LESSON, press(Buttons::A), [Space, Enter], [PadA];
        SkipCard: "skip_card", "Lesson: skip", LESSON, press(Buttons::L), [Tab], [LeftBumper];
    }
    Replays "Replays" {
        ReplayPlay: "replay_play", "Play, pause", REPLAY, press(Buttons::A), [Space, Enter], [PadA];
        ReplayRewind: "replay_rewind", "Back 10 s", REPLAY, press(Buttons::LEFT), [Left, key('A')], [PadLeft];
        ReplayForward: "replay_forward", "On 10 s", REPLAY, press(Buttons::RIGHT), [Right, key('D')], [PadRight];
        ReplaySlower: "replay_slower", "Slower", REPLAY, press(Buttons::DOWN), [Down, key('S')], [PadDown, LeftTrigger];
        ReplayFaster: "replay_faster", "Faster", REPLAY, press(Buttons::UP), [Up, key('W')], [PadUp, RightTrigger];
        ReplayPrevious: "replay_previous", "Boat before", REPLAY, press(Buttons::L), [key('Q'), WheelUp], [LeftBumper];
        ReplayNext: "replay_next", "Next boat", REPLAY, press(Buttons::R), [key('E'), WheelDown], [RightBumper];
        ReplayView: "replay_view", "View", REPLAY, press(Buttons::X), [key('V')], [PadY];
        ReplayMap: "replay_map", "Map", REPLAY, press(Buttons::Y), [key('M')], [PadX];
        ReplayLeave: "replay_leave", "Leave", REPLAY, press(Buttons::B), [Backspace], [PadB];
    }
    Menus "Menus" {
        MenuUp: "menu_up", "Up", MENU | PAUSED, pad(UP), [Up, key('W'), WheelUp], [PadUp, LeftStickUp], fixed;
        MenuDown: "menu_down", "Down", MENU | PAUSED, pad(DOWN), [Down, key('S'), WheelDown], [PadDown, LeftStickDown], fixed;
        MenuLeft: "menu_left", "Left", MENU | PAUSED, pad(LEFT), [Left, key('A')], [PadLeft, LeftStickLeft], fixed;
        MenuRight: "menu_right", "Right", MENU | PAUSED, pad(RIGHT), [Right, key('D')], [PadRight, LeftStickRight], fixed;
        Choose: "choose", "Choose", MENU | PAUSED, press(Buttons::A), [Enter, Space, LeftMouse], [PadA], fixed;
        Back: "back", "Go back", MENU | PAUSED, press(Buttons::B), [Backspace, RightMouse], [PadB], fixed;
        PreviousTab: "previous_tab", "Tab before", MENU, press(Buttons::L), [key('Q'), PageUp], [LeftBumper];
        NextTab: "next_tab", "Next tab", MENU, press(Buttons::R), [key('E'), PageDown, Tab], [RightBumper];
        Shortcut: "shortcut", "Shortcut 1", MENU, press(Buttons::X), [key('X')], [PadY];
        OtherShortcut: "other_shortcut", "Shortcut 2", MENU, press(Buttons::Y), [key('Y')], [PadX];
        Quit: "quit", "Quit, paused", PAUSED, press(Buttons::SELECT), [key('Q')], [PadBack];
    }
    Window "Window" {
        PauseGame: "pause", "Pause", EVERYWHERE, press(Buttons::START), [Esc], [PadStart], fixed;
        FullScreen: "full_screen", "Full screen", EVERYWHERE, window(WindowCommand::FullScreen), [F11], [];
        StereoView: "stereo_view", "3D view", EVERYWHERE, window(WindowCommand::NextView), [F2], [];
        SliderDown: "slider_down", "Less 3D", EVERYWHERE, window(WindowCommand::MoveSlider(-1)), [key('[')], [];
        SliderUp: "slider_up", "More 3D", EVERYWHERE, window(WindowCommand::MoveSlider(1)), [key(']')], [];
    }
}

bitflags! {
    /// Where an action works.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Scope: u8 {
        const SEA = 1;
        const ABOARD = 1 << 1;
        /// While a message is open. Its controls then come before those of the screen.
        const MESSAGE = 1 << 2;
        const LESSON = 1 << 3;
        const REPLAY = 1 << 4;
        const MENU = 1 << 5;
        /// The pause menu's first page.
        const PAUSED = 1 << 6;
        const EVERYWHERE = (1 << 7) - 1;
    }
}

/// What an action does to the console's controls, which may depend on the settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Always(Output),
    /// Presses whichever button has this action.
    Sea(InputAction),
    Aboard(HeistAction),
    /// Presses the paddle's button for a dash.
    Dash,
    /// Presses the button that opens a message, unless that has been given an action.
    OpenMessage,
}

/// What a control does just now. A way is to the right and up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Button(Buttons),
    Pad([i8; 2]),
    CStick([i8; 2]),
    Walk([i8; 2]),
    FreeLook,
    /// Zooms the periscope in by this many notches.
    Zoom(i8),
    Window(WindowCommand),
}

/// What a key asks of the window, and not of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowCommand {
    /// Moves the 3D slider by this many notches.
    MoveSlider(i8),
    NextView,
    /// Enters or leaves full screen.
    FullScreen,
    /// Frees a captured mouse without pausing, or captures a free one.
    ToggleMouse,
}

const fn key(capital: char) -> Control {
    Character(capital)
}

const fn press(button: Buttons) -> Job {
    Job::Always(Output::Button(button))
}

const fn pad(way: [i8; 2]) -> Job {
    Job::Always(Output::Pad(way))
}

const fn look(way: [i8; 2]) -> Job {
    Job::Always(Output::CStick(way))
}

const fn walk(way: [i8; 2]) -> Job {
    Job::Always(Output::Walk(way))
}

const fn window(command: WindowCommand) -> Job {
    Job::Always(Output::Window(command))
}

struct Row {
    /// By [`ControlKind`], as are the defaults.
    setting_keys: [&'static str; 2],
    label: &'static str,
    group: ActionGroup,
    scope: Scope,
    job: Job,
    defaults: [&'static [Control]; 2],
    is_first_fixed: bool,
}

impl KeyAction {
    /// The action that has a job.
    pub fn with_job(job: Job) -> Option<Self> {
        Self::ALL.into_iter().find(|action| action.job() == job)
    }

    /// The key in `settings.toml`.
    pub fn setting_key(self, kind: ControlKind) -> &'static str {
        self.row().setting_keys[kind as usize]
    }

    pub fn name(self) -> &'static str {
        &self.setting_key(ControlKind::Key)["key_".len()..]
    }

    pub fn label(self) -> &'static str {
        self.row().label
    }

    pub fn group(self) -> ActionGroup {
        self.row().group
    }

    pub fn scope(self) -> Scope {
        self.row().scope
    }

    pub fn job(self) -> Job {
        self.row().job
    }

    pub fn defaults(self, kind: ControlKind) -> &'static [Control] {
        self.row().defaults[kind as usize]
    }

    /// The control that it always has, so that nobody is locked out of the menus.
    pub fn fixed(self, kind: ControlKind) -> Option<Control> {
        let first = self.defaults(kind).first().copied();
        first.filter(|_| self.row().is_first_fixed)
    }

    /// The other actions that can't share a control with it.
    pub fn rivals(self) -> impl Iterator<Item = Self> {
        (Self::ALL.into_iter()).filter(move |&other| self.is_rival(other))
    }

    pub fn is_rival(self, other: Self) -> bool {
        other != self && other.scope().intersects(self.scope())
    }

    fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }
}

impl ActionGroup {
    pub fn actions(self) -> impl Iterator<Item = KeyAction> {
        (KeyAction::ALL.into_iter()).filter(move |action| action.group() == self)
    }
}

/// Makes [`KeyAction`], [`ActionGroup`] and `ROWS` from the table.
macro_rules! key_actions {
    ($($group:ident $title:literal {
        $($action:ident: $name:literal, $label:literal, $($scope:ident)|+, $job:expr,
            $keys:expr, $pad:expr $(, $fixed:ident)?;)*
    })*) => {
        /// Something that a key, a mouse button or a gamepad's control can be set to do.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum KeyAction {
            $($($action,)*)*
        }

        impl KeyAction {
            /// Every action, in the order of their discriminants.
            pub const ALL: [Self; [$($($name,)*)*].len()] = [$($(Self::$action,)*)*];
        }

        /// A list of actions in the Buttons menu.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum ActionGroup {
            $($group,)*
        }

        impl ActionGroup {
            pub const ALL: [Self; [$($title),*].len()] = [$(Self::$group),*];

            pub fn label(self) -> &'static str {
                [$($title),*][self as usize]
            }
        }

        static ROWS: [Row; KeyAction::ALL.len()] = [$($(Row {
            setting_keys: [concat!("key_", $name), concat!("pad_", $name)],
            label: $label,
            group: ActionGroup::$group,
            scope: Scope::empty()$(.union(Scope::$scope))+,
            job: $job,
            defaults: [&$keys, &$pad],
            is_first_fixed: !concat!($(stringify!($fixed))?).is_empty(),
        },)*)*];
    };
}
use key_actions;
