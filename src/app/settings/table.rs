//! The table of settings. One row makes a field of [`Settings`], and is all that `settings.toml`,
//! `--set`, `--help` and the menu need.
//!
//! | Part of a row | Is |
//! |---|---|
//! | The field's name | Also the key in the file and in `--set` |
//! | `values` | What it may be, as one of the types in [`super::values`] |
//! | `menu` | Its tab and label, in the table's order, or `none` if the settings' pages leave it out. `needs FIELD` dims it while that switch is off. `mouse true` shows it only where there is a mouse, and `mouse false` only where there is none |
//! | `help` | The menu's caption and the line in `--help`. It may name a control, as `{fire}` |

use super::values::{
    Difficulty, FishCount, MenuValues, Name, OneButton, OneOf, SliderPosition, Step, Switch, UpTo,
    ValueLook, Values,
};
use super::window::{WindowMode, WindowSize, WindowView};
use crate::app::input::keymap::Keymap;
use crate::app::input::{ButtonMap, HeistButtonMap};
use crate::base::assets::palette::DEFAULT_STEPS;
use crate::base::controls::Buttons;
use crate::chat::PlayerName;
use crate::sim::match_rules::MatchMode;

settings! {
    difficulty: u8 {
        default: 2,
        values: Difficulty,
        menu: (Play, "Difficulty"),
        help: "How hard the enemy fights, from your next dive.",
    }
    mode: MatchMode {
        default: MatchMode::default(),
        values: OneOf(&MatchMode::ALL, MatchMode::key),
        menu: none,
        help: "What a battle is played for.",
    }
    invert_y: bool {
        default: false,
        values: Switch,
        menu: (Play, "Invert Y"),
        help: "When on, {stick} up dives, like a pilot's stick.",
    }
    gyro: bool {
        default: true,
        values: Switch,
        menu: (Play, "Gyroscope aiming", mouse false),
        help: "Turn the console to turn the periscope.",
    }
    mouse_sensitivity: u8 {
        default: USUAL_SENSITIVITY,
        values: UpTo::number(2 * USUAL_SENSITIVITY),
        menu: (Play, "Mouse sensitivity", mouse true),
        help: "How far a move of the mouse turns the view. Four steps double it.",
    }
    invert_mouse: bool {
        default: false,
        values: Switch,
        menu: (Play, "Invert mouse", mouse true),
        help: "When on, pushing the mouse away looks down, and dives.",
    }
    hud: bool {
        default: true,
        values: Switch,
        menu: (Play, "HUD"),
        help: "The sight, compass and gauges on the top screen.",
    }
    paddle: bool {
        default: false,
        values: Switch,
        menu: (Play, "Morse paddle"),
        help: "When on, {morse} keys a dot and another button keys a dash.",
    }
    button_dash: Buttons {
        default: Buttons::R,
        values: OneButton(DASH_BUTTONS),
        menu: (Play, "Paddle's dash", needs paddle),
        help: "The console's button. While no message is open, it has its usual job.",
    }
    name: Option<PlayerName> {
        default: None,
        values: Name,
        menu: none,
        help: "What other players see.",
    }
    internet_migration: bool {
        default: false,
        values: Switch,
        menu: none,
        help: "Across the internet, a guest may take over a room whose host has left, if both have this on. Your address is given to the room, your game may open a port, and the backup host is sent the whole match.",
    }
    sound: u8 {
        default: MAX_VOLUME,
        values: UpTo::bars(MAX_VOLUME),
        menu: (Sound, "Sound"),
        help: "The sea, the boats, and the morse key.",
    }
    music: u8 {
        default: 8,
        values: UpTo::bars(MAX_VOLUME),
        menu: (Sound, "Music"),
        help: "The tunes of the menus and the fights.",
    }
    captions: bool {
        default: false,
        values: Switch,
        menu: (Sound, "Captions"),
        help: "Writes the sounds that matter, with an arrow to their side.",
    }
    stereo: u8 {
        default: MAX_STEREO,
        values: UpTo::bars(MAX_STEREO),
        menu: (Screen, "3D strength"),
        help: "How much depth the 3D slider gives. Less is easier on the eyes.",
    }
    slider: Option<f32> {
        default: None,
        values: SliderPosition,
        menu: none,
        help: "Holds the 3D slider at this position, whatever the real one says.",
    }
    view: WindowView {
        default: WindowView::Mono,
        values: OneOf(&WindowView::ALL, WindowView::key),
        menu: none,
        help: "How the desktop window shows the top screen.",
    }
    window: WindowMode {
        default: WindowMode::Normal,
        values: OneOf(&WindowMode::ALL, WindowMode::key),
        menu: none,
        help: "How the desktop window opens.",
    }
    window_size: Option<[u16; 2]> {
        default: None,
        values: WindowSize,
        menu: none,
        help: "Its size while it does not fill the screen.",
    }
    shake: bool {
        default: true,
        values: Switch,
        menu: (Screen, "Screen shake"),
        help: "Blasts and blows shake the view.",
    }
    dof: bool {
        default: true,
        values: Switch,
        menu: (Screen, "Depth of field"),
        help: "Blurs what is far away.",
    }
    fish: Option<usize> {
        default: None,
        values: FishCount,
        menu: (Screen, "Fish"),
        help: "The most that swim round you, from your next dive. Auto is 4096, or more if a console has time.",
    }
    palette_steps: u8 {
        default: DEFAULT_STEPS as u8,
        values: UpTo::number(MAX_PALETTE_STEPS),
        menu: (Screen, "Palette steps"),
        help: "Shades between the Salvager's colours, from your next boarding. Fewer look bolder.",
    }
    governor: bool {
        default: true,
        values: Switch,
        menu: (Speed, "Keep up the pace"),
        help: "Thins the scenery, then the fish, if frames would be late. Play is never affected.",
    }
    timings: bool {
        default: false,
        values: Switch,
        menu: (Speed, "Show frame times"),
        help: "The mean and worst milliseconds of the CPU and the GPU, and what has been thinned.",
    }
}

pub const MAX_VOLUME: u8 = 10;
pub const USUAL_SENSITIVITY: u8 = 10;
pub const MAX_STEREO: u8 = 10;
/// With more than this between each pair, a palette no longer looks posterised.
pub const MAX_PALETTE_STEPS: u8 = 7;
/// What the paddle's dash can be put on: any one button that neither pauses, keys nor edits a message.
const DASH_BUTTONS: Buttons = Buttons::BINDABLE
    .difference(Buttons::SELECT.union(Buttons::UP))
    .difference(Buttons::LEFT.union(Buttons::RIGHT))
    .difference(Buttons::LR);

/// A tab of the settings' pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingsTab {
    Play,
    Sound,
    /// Lists the bindable actions, and so takes no row of the table.
    Buttons,
    Screen,
    Speed,
}

/// A row of the table, as the file and the command line see it.
pub(super) struct Setting {
    pub key: &'static str,
    pub help: &'static str,
    pub usage: fn() -> String,
    pub set: fn(&mut Settings, &str) -> Result<(), String>,
    pub to_toml: fn(&Settings) -> Option<String>,
}

/// A row of the table, as the menu sees it.
#[derive(Debug)]
pub struct SettingRow {
    key: &'static str,
    pub tab: SettingsTab,
    pub label: &'static str,
    pub help: &'static str,
    /// Whether it is shown on a machine that has a mouse, or on one that has not.
    pub is_shown: fn(bool) -> bool,
    pub look: fn(&Settings) -> ValueLook,
    /// False while the setting has no effect.
    pub is_active: fn(&Settings) -> bool,
    /// The settings after a step, unless the value is at the end of its range.
    pub stepped: fn(&Settings, Step) -> Option<Settings>,
    /// Copies this one setting from the first argument to the second.
    pub copy: fn(&Settings, &mut Settings),
}

impl PartialEq for SettingRow {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for SettingRow {}

/// Makes [`Settings`], `SETTINGS` and the menu's rows from the table.
macro_rules! settings {
    ($($field:ident: $type:ty {
        default: $default:expr,
        values: $values:expr,
        menu: $menu:tt,
        help: $help:literal,
    })*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Settings {
            $(#[doc = $help] pub $field: $type,)*
            /// A button for each row of the tables in [`crate::base::controls`]: at sea, and aboard.
            pub buttons: ButtonMap,
            pub heist_buttons: HeistButtonMap,
            /// The keys, mouse buttons and gamepad controls of a desktop or a browser.
            pub keymap: Keymap,
        }

        impl Default for Settings {
            fn default() -> Self {
                Self {
                    $($field: $default,)*
                    buttons: ButtonMap::default(),
                    heist_buttons: HeistButtonMap::default(),
                    keymap: Keymap::default(),
                }
            }
        }

        pub(super) static SETTINGS: &[Setting] = &[$(Setting {
            key: stringify!($field),
            help: $help,
            usage: || $values.usage(),
            set: |settings, text| {
                settings.$field = $values.read(stringify!($field), text)?;
                Ok(())
            },
            to_toml: |settings| $values.to_toml(&settings.$field),
        }),*];

        static MENU_ROWS: &[Option<SettingRow>] = &[$(menu_row!($field, $values, $help, $menu)),*];
    };
}
use settings;

macro_rules! menu_row {
    ($field:ident, $values:expr, $help:literal, none) => {
        None
    };
    ($field:ident, $values:expr, $help:literal, ($tab:ident, $label:literal $(, needs $switch:ident)? $(, mouse $mouse:literal)?)) => {
        Some(SettingRow {
            key: stringify!($field),
            tab: match SettingsTab::$tab {
                SettingsTab::Buttons => panic!("the Buttons tab shows only the bindable actions"),
                tab => tab,
            },
            label: $label,
            help: $help,
            is_shown: |_has_mouse| true $(&& _has_mouse == $mouse)?,
            look: |settings| $values.look(&settings.$field),
            is_active: |_settings| true $(&& _settings.$switch)?,
            stepped: |settings, step| {
                let $field = $values.step(&settings.$field, step)?;
                Some(Settings { $field, ..settings.clone() })
            },
            copy: |from, to| to.$field.clone_from(&from.$field),
        })
    };
}
use menu_row;

impl SettingsTab {
    pub fn rows(self) -> impl Iterator<Item = &'static SettingRow> {
        (MENU_ROWS.iter().flatten()).filter(move |row| row.tab == self)
    }
}
