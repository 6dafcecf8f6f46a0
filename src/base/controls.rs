//! The console's buttons, the actions that a player can bind to them, and the names by which a
//! text refers to a control. Missions' files use those names, so they lie below the simulation.

use bitflags::bitflags;

// A row is all that the settings file, `--set`, `--help`, the Buttons menu and, at sea, `{name}` in a
// text need. An action's key in `settings.toml` is `button_` and its name.
input_actions! {
    /// Something that a button can be set to do at sea.
    InputAction on Buttons::BINDABLE;
    // Action: name, default button, label;
    Faster: "faster", X, "Ahead";
    Slower: "slower", B, "Astern";
    Fire: "fire", A, "Fire";
    Homing: "homing", R, "Homing lock";
    Masker: "masker", L, "Masker";
    Sonar: "sonar", DOWN, "Sonar";
    Periscope: "periscope", UP, "Periscope";
    View: "view", LEFT, "View";
    Map: "map", RIGHT, "Map";
    Ability: "ability", LR, "Ability";
}

input_actions! {
    /// Something that a button can be set to do aboard, in a heist.
    HeistAction on Buttons::BINDABLE_ABOARD;
    Use: "use", A, "Open, hide, climb";
    Sleep: "sleep", X, "Sleep (hold)";
    Remember: "remember", L, "Remember (hold)";
    Creep: "creep", B, "Creep (hold)";
    Look: "look", R, "Stand, look (hold)";
    Mark: "mark", Y, "Mark this room";
    StepLeft: "step_left", LEFT, "Step left";
    StepRight: "step_right", RIGHT, "Step right";
    LookUp: "look_up", UP, "Look up";
    LookDown: "look_down", DOWN, "Look down";
}

/// The actions of one mode of play, each of which has a button of its own.
pub trait Action: Copy + PartialEq + 'static {
    /// Every action, in the order of [`Self::index`].
    const TABLE: &'static [Self];
    /// The buttons that one can be given.
    const BUTTONS: Buttons;

    fn index(self) -> usize;

    /// The key in `settings.toml`.
    fn key(self) -> &'static str;

    fn default_button(self) -> Buttons;
}

bitflags! {
    /// The console's buttons.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Buttons: u16 {
        const A = 1;
        const B = 1 << 1;
        const X = 1 << 2;
        /// The morse key.
        const Y = 1 << 3;
        const L = 1 << 4;
        const R = 1 << 5;
        const ZL = 1 << 6;
        const ZR = 1 << 7;
        const START = 1 << 8;
        const SELECT = 1 << 9;
        const UP = 1 << 10;
        const DOWN = 1 << 11;
        const LEFT = 1 << 12;
        const RIGHT = 1 << 13;
        /// L and R pressed together, which at sea count as one more button.
        const LR = 1 << 14;
    }
}

impl Buttons {
    /// The buttons that can be given an action at sea. Y is always the morse key, and START always
    /// pauses.
    pub const BINDABLE: Self = Self::all().difference(Self::Y.union(Self::START));
    /// Those that can aboard, where Y keys only at a lock, and L and R make no chord.
    pub const BINDABLE_ABOARD: Self = Self::all().difference(Self::LR.union(Self::START));

    /// What scripts and settings call one button.
    pub fn name(self) -> &'static str {
        self.iter_names().next().map_or("", |(name, _)| name)
    }
}

/// A control that a text can name between braces, as in `Press {fire}.`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ControlName {
    Action(InputAction),
    Directions(Directions),
    /// Both of the throttle's buttons.
    Throttle,
    Morse,
    Dot,
    Dash,
    /// Opens an empty message.
    Message,
    Send,
    Pause,
    FreeMouse,
    FreeLook,
}

/// What a stick does, or a set of keys. On a console all but one are the Circle Pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Directions {
    /// Both [`Self::Turn`] and [`Self::Depth`].
    Steer,
    Turn,
    Depth,
    /// What tilts the Circle Pad up at sea, and down.
    Up,
    Down,
    /// The kind of control that the `invert_y` setting applies to.
    Stick,
    /// What turns and zooms the periscope.
    Aim,
    Look,
    Walk,
    /// What moves about a menu.
    Menu,
}

impl ControlName {
    /// The controls that a mission's text may name, in the order in which an error lists them.
    pub fn for_missions() -> impl Iterator<Item = Self> {
        use InputAction::Fire;
        let other_actions = InputAction::ALL.into_iter().filter(|it| *it != Fire);
        let steering = [Directions::Steer, Directions::Turn, Directions::Depth];
        [Self::Action(Fire)]
            .into_iter()
            .chain(steering.map(Self::Directions))
            .chain([Self::Throttle])
            .chain(other_actions.map(Self::Action))
            .chain([
                Self::Morse,
                Self::Dot,
                Self::Dash,
                Self::Message,
                Self::Send,
            ])
    }

    pub fn from_name(name: &str) -> Option<Self> {
        use Directions::{Aim, Down, Look, Menu, Stick, Up, Walk};
        let others = [Up, Down, Stick, Aim, Look, Walk, Menu].map(Self::Directions);
        let mut all = Self::for_missions()
            .chain([Self::Pause, Self::FreeMouse, Self::FreeLook])
            .chain(others);
        all.find(|control| control.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Action(action) => action.name(),
            Self::Directions(Directions::Steer) => "steer",
            Self::Directions(Directions::Turn) => "turn",
            Self::Directions(Directions::Depth) => "depth",
            Self::Directions(Directions::Up) => "up",
            Self::Directions(Directions::Down) => "down",
            Self::Directions(Directions::Stick) => "stick",
            Self::Directions(Directions::Aim) => "aim",
            Self::Directions(Directions::Look) => "look",
            Self::Directions(Directions::Walk) => "walk",
            Self::Directions(Directions::Menu) => "menu",
            Self::Throttle => "throttle",
            Self::Morse => "morse",
            Self::Dot => "dot",
            Self::Dash => "dash",
            Self::Message => "message",
            Self::Send => "send",
            Self::Pause => "pause",
            Self::FreeMouse => "free_mouse",
            Self::FreeLook => "free_look",
        }
    }
}

/// Makes an enum of actions from its table.
macro_rules! input_actions {
    (
        $(#[$doc:meta])*
        $type:ident on $bindable:expr;
        $($action:ident: $name:literal, $button:ident, $label:literal;)*
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $type {
            $($action,)*
        }

        impl $type {
            /// Every action, in the order of their discriminants.
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$action),*];

            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// What the menus show.
            pub fn label(self) -> &'static str {
                [$($label),*][self as usize]
            }
        }

        impl Action for $type {
            const TABLE: &'static [Self] = &Self::ALL;
            const BUTTONS: Buttons = $bindable;

            fn index(self) -> usize {
                self as usize
            }

            fn key(self) -> &'static str {
                [$(concat!("button_", $name)),*][self as usize]
            }

            fn default_button(self) -> Buttons {
                [$(Buttons::$button),*][self as usize]
            }
        }

        const _: () = {
            let defaults = Buttons::empty()$(.union(Buttons::$button))*;
            assert!(
                defaults.intersection($bindable).bits().count_ones() as usize == $type::ALL.len(),
                "each action needs a default button of its own, from those that it can be given"
            );
        };
    };
}
use input_actions;
