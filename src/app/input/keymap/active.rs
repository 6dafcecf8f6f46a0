//! What each control does on the screen that is shown.

use super::action::{Job, KeyAction, Output, Scope};
use super::{Control, ControlKind, Device, Keymap};
use crate::app::input::Bindings;
use crate::app::settings::Settings;
use crate::app::ui::MorseKey;
use crate::base::controls::Buttons;

/// The kind of screen that takes the player's input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InputMode {
    #[default]
    Loading,
    Sea,
    Periscope,
    Aboard,
    Cutscene,
    Lesson,
    Replay,
    Menu,
    /// The pause menu's first page.
    Paused,
    /// A text field, which has the keys that type.
    Typing,
    /// The page that waits for a control to bind.
    Binding,
}

impl InputMode {
    /// Whether the player steers a boat or walks.
    pub fn is_play(self) -> bool {
        matches!(self, Self::Sea | Self::Periscope | Self::Aboard)
    }

    fn scope(self) -> Scope {
        match self {
            Self::Sea | Self::Periscope => Scope::SEA,
            Self::Aboard => Scope::ABOARD,
            Self::Lesson => Scope::LESSON,
            Self::Replay => Scope::REPLAY,
            Self::Menu | Self::Typing => Scope::MENU,
            Self::Paused => Scope::PAUSED,
            Self::Loading | Self::Cutscene | Self::Binding => Scope::empty(),
        }
    }
}

/// What the morse key is doing on a screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MorseState {
    #[default]
    Absent,
    /// No message is open, and the boat's actions have the first call on the paddle's button.
    Closed,
    /// No message is open, and the paddle's button would start one.
    Listening,
    /// A message, or a lock, has the buttons that edit.
    Open,
}

/// All that decides which actions work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InputContext {
    pub mode: InputMode,
    pub morse: MorseState,
    /// Whether START does what B does, as on most pages of the menus.
    pub start_goes_back: bool,
}

impl InputContext {
    /// Where an action stands in the line for a control, if it works here. The lowest has it.
    fn priority(self, action: KeyAction) -> Option<u8> {
        use KeyAction::*;
        let is_open = self.morse == MorseState::Open;
        let is_quiz = self.mode == InputMode::Lesson && self.morse == MorseState::Absent;
        Some(match action {
            _ if self.mode == InputMode::Binding => return (action == PauseGame).then_some(0),
            _ if action.scope() == Scope::EVERYWHERE => 0,
            FreeMouse => return self.mode.is_play().then_some(0),
            Send if is_open => 1,
            Hear | SkipCard if self.mode == InputMode::Lesson => 2,
            _ if is_open && action.scope().contains(Scope::MESSAGE) => 3,
            Morse | Dash if self.morse == MorseState::Absent => return None,
            // The menus' keys come first, so that a room can always be worked.
            Morse | Dash => 5,
            MenuUp | MenuDown | MenuLeft | MenuRight if is_quiz => 4,
            Choose | Back if self.mode == InputMode::Cutscene => 4,
            _ if action.scope().intersects(self.mode.scope()) => 4,
            _ => return None,
        })
    }

    fn allows(self, action: KeyAction, control: Control) -> bool {
        match self.mode {
            InputMode::Binding => action.fixed(control.kind()) == Some(control),
            InputMode::Typing => !matches!(control, Control::Character(_) | Control::Space),
            _ => true,
        }
    }

    /// What an action does here, if the console has a control free to do it with.
    fn output(self, action: KeyAction, settings: &Settings) -> Option<Output> {
        let bindings = settings.bindings();
        let is_open = self.morse == MorseState::Open;
        let taken = if is_open {
            Buttons::Y | MorseKey::buttons(settings)
        } else {
            Buttons::empty()
        };
        let opener = (Buttons::SELECT & bindings.unused()) - taken;
        let button = match action.job() {
            Job::Always(output) => return Some(output),
            Job::Sea(action) => bindings.of(action) - taken,
            Job::Aboard(action) => bindings.heist_buttons.of(action) - taken,
            Job::OpenMessage => opener,
            Job::Dash => {
                let dash = bindings.paddle_dash?;
                let is_busy = self.morse == MorseState::Closed && !bindings.unused().contains(dash);
                // The control is still down in the next tick, when the message has freed the button.
                if is_busy { opener } else { dash }
            }
        };
        (!button.is_empty()).then_some(Output::Button(button))
    }
}

/// The player's keymap, as it applies to one context.
#[derive(Default)]
pub struct ActiveKeymap {
    context: InputContext,
    keymap: Keymap,
    bindings: Bindings,
    invert_y: bool,
    /// Both of these are in the order of priority, and empty until the first refresh.
    outputs: Vec<(KeyAction, Output)>,
    controls: Vec<(Control, KeyAction)>,
}

impl ActiveKeymap {
    /// Follows the context and the settings, and returns whether either has changed.
    pub fn refresh(&mut self, context: InputContext, settings: &Settings) -> bool {
        let is_current = !self.outputs.is_empty()
            && self.context == context
            && self.keymap == settings.keymap
            && self.bindings == settings.bindings()
            && self.invert_y == settings.invert_y;
        if !is_current {
            *self = Self::new(context, settings);
        }
        !is_current
    }

    pub fn new(context: InputContext, settings: &Settings) -> Self {
        let mut outputs: Vec<_> = (KeyAction::ALL.into_iter())
            .filter(|&action| context.priority(action).is_some())
            .filter_map(|action| Some((action, context.output(action, settings)?)))
            .collect();
        outputs.sort_by_key(|&(action, _)| context.priority(action));
        let mut controls = Vec::new();
        for &(action, _) in &outputs {
            let own = ControlKind::ALL.map(|kind| settings.keymap.controls(action, kind));
            let allowed = (own.into_iter().flatten()).filter(|&it| context.allows(action, it));
            controls.extend(allowed.map(|control| (control, action)));
        }
        Self {
            context,
            keymap: settings.keymap.clone(),
            bindings: settings.bindings(),
            invert_y: settings.invert_y,
            outputs,
            controls,
        }
    }

    pub fn context(&self) -> InputContext {
        self.context
    }

    pub fn is_y_inverted(&self) -> bool {
        self.invert_y
    }

    /// Each action that works, with what it does.
    pub fn outputs(&self) -> &[(KeyAction, Output)] {
        &self.outputs
    }

    pub fn action_of(&self, control: Control) -> Option<KeyAction> {
        let found = self.controls.iter().find(|(bound, _)| *bound == control);
        found.map(|&(_, action)| action)
    }

    /// What a control does for an action, while that works.
    pub fn output(&self, action: KeyAction, control: Control) -> Option<Output> {
        let &(_, output) = self.outputs.iter().find(|(own, _)| *own == action)?;
        // The game inverts the pad. That is meant for sticks and arrows: Space still rises.
        let is_inverted = self.invert_y && self.context.mode == InputMode::Sea;
        Some(match output {
            Output::Pad([x, y]) if is_inverted && !control.is_direction() => Output::Pad([x, -y]),
            output => output,
        })
    }

    /// The control by which hints name an action. For an action of this screen it is one that works
    /// just now.
    pub fn hinted_control(&self, action: KeyAction, device: Device) -> Option<Control> {
        let mut controls = self.keymap.controls(action, device.kind()?);
        // A room's footer stays on show while an open message has its keys.
        if self.context.mode != InputMode::Menu {
            controls.retain(|&mut control| !self.is_shadowed(action, control));
        }
        let is_at_hand = |control: &&Control| device == Device::Mouse || !control.is_on_mouse();
        controls
            .iter()
            .find(is_at_hand)
            .or(controls.first())
            .copied()
    }

    /// Whether a control does something else in place of an action, or will once a message is open.
    fn is_shadowed(&self, action: KeyAction, control: Control) -> bool {
        let winner = self.action_of(control);
        if let Some(output) = self.output(action, control) {
            return winner.and_then(|it| self.output(it, control)) != Some(output);
        }
        let opened = InputContext {
            morse: MorseState::Open,
            ..self.context
        };
        let priorities = winner
            .and_then(|it| opened.priority(it))
            .zip(opened.priority(action));
        priorities.is_some_and(|(winners, own)| winners < own)
    }
}
