//! Turns the keys and buttons that are down into the console's controls, by the player's keymap.

use super::gamepad::is_tilt;
use super::keyboard::{Meanings, is_for_the_system};
use crate::app::input::keymap::{
    ActiveKeymap, Control, ControlKind, InputMode, Job, KeyAction, Output, WindowCommand,
};
use crate::app::input::{Devices, EventKind, InputAction};
use crate::app::platform::Game;
use crate::base::maths::{FastMinMax, TICKS_PER_SECOND};

/// A notch of the wheel holds the throttle, or steers, for this long. Anything else it only taps.
const NOTCH_TICKS: u32 = 6;
/// A wheel that spins freely does not go on working for long after it has stopped.
const MAX_WAITING_NOTCHES: usize = 4;
/// A key that zooms does so this often while it is held.
const ZOOM_REPEAT_TICKS: u32 = 8;
/// After telling of one control that has no job, the game says nothing of others for this long.
const QUIET_TICKS: u32 = 10 * TICKS_PER_SECOND;

/// What is down, for as long as it takes to tell when that comes up.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// The key at this place, whatever it has come to mean meanwhile.
    Key(String),
    Button(Control),
}

struct Held {
    source: Source,
    meanings: Meanings,
    /// What it was pressed for. It does nothing while that action does not work, so that the press
    /// which closes a menu does not go on to fire.
    job: Option<(KeyAction, Control)>,
    /// Whether that action has stopped working since. Only a movement starts again without a new
    /// press: the key that climbs a ladder must not climb back when the next floor has loaded.
    is_spent: bool,
    ticks: u32,
}

impl Held {
    fn live_job(&self) -> Option<(KeyAction, Control)> {
        self.job.filter(|_| !self.is_spent)
    }
}

#[derive(Default)]
pub struct BoundControls {
    active: ActiveKeymap,
    held: Vec<Held>,
    /// The wheel's notches that wait, and how long the first has been acting.
    notches: Vec<(KeyAction, Control)>,
    notch_ticks: u32,
    /// The controls that the player has been told have no job.
    told: Vec<Control>,
    quiet_ticks: u32,
    /// The game's count of ticks, when [`Self::tick`] last did anything.
    tick: u32,
}

impl BoundControls {
    /// Follows the screen that is shown, and the player's settings.
    pub fn refresh(&mut self, game: &Game) {
        let has_changed = self.active.refresh(game.input_context(), game.settings());
        if !has_changed {
            return;
        }
        let is_play = self.mode().is_play();
        for held in &mut self.held {
            if let Some((action, control)) = held.job.filter(|it| !is_movement(it.0)) {
                held.is_spent |= self.active.output(action, control).is_none();
            } else if is_play {
                // A player who leans on W through a cutscene or a menu moves as soon as they can.
                let job = job_of(&self.active, &held.meanings);
                held.job = job.filter(|&(action, _)| is_movement(action)).or(held.job);
            }
        }
    }

    pub fn mode(&self) -> InputMode {
        self.active.context().mode
    }

    pub fn press(
        &mut self,
        source: Source,
        meanings: Meanings,
        mut send: impl FnMut(EventKind),
    ) -> Option<WindowCommand> {
        self.release(&source);
        let job = job_of(&self.active, &meanings);
        if job.is_none() && self.should_tell_of(meanings[0]) {
            send(EventKind::Unbound(meanings[0]));
        }
        self.held.push(Held {
            source,
            meanings,
            job,
            is_spent: false,
            ticks: 0,
        });
        self.act_at_once(job?, send)
    }

    pub fn release(&mut self, source: &Source) {
        self.held.retain(|held| held.source != *source);
    }

    /// Lets go of all but the gamepads, for a window that will not hear of their release.
    pub fn release_keys(&mut self) {
        (self.held).retain(|held| held.meanings[0].kind() == ControlKind::Gamepad);
        self.notches.clear();
    }

    /// Takes one notch of the wheel.
    pub fn turn_wheel(
        &mut self,
        control: Control,
        mut send: impl FnMut(EventKind),
    ) -> Option<WindowCommand> {
        let Some(action) = self.active.action_of(control) else {
            if self.mode() == InputMode::Binding {
                send(EventKind::Unbound(control));
            }
            return None;
        };
        if self.notches.len() < MAX_WAITING_NOTCHES {
            self.notches.push((action, control));
        }
        self.act_at_once((action, control), send)
    }

    /// Call it before each of the game's ticks. Further calls before the same tick do nothing.
    pub fn tick(&mut self, game: &Game, mut send: impl FnMut(EventKind)) {
        if std::mem::replace(&mut self.tick, game.ticks()) == game.ticks() {
            return;
        }
        self.quiet_ticks = self.quiet_ticks.saturating_sub(1);
        if let Some(&(action, _)) = self.notches.first() {
            self.notch_ticks += 1;
            // It is up for a tick in between, so that the next notch is a new press.
            if self.notch_ticks > self.notch_length(action) {
                self.notches.remove(0);
                self.notch_ticks = 0;
            }
        } else {
            self.notch_ticks = 0;
        }
        for held in &mut self.held {
            held.ticks += 1;
            let output = held
                .live_job()
                .and_then(|(action, it)| self.active.output(action, it));
            if let Some(Output::Zoom(notches)) = output
                && held.ticks % ZOOM_REPEAT_TICKS == 0
            {
                send(EventKind::Wheel(notches));
            }
        }
    }

    /// The console's controls, as what is down and the sticks' `tilts` hold them. Opposites cancel.
    pub fn devices(&self, tilts: impl Iterator<Item = (Control, f32)>) -> Devices {
        let mut devices = Devices::default();
        // For each stick and each of its axes, the furthest push to either side.
        let mut pushes = [[[0.0f32; 2]; 2]; 3];
        let mut push = |output, amount: f32| {
            let (stick, way) = match output {
                Output::Pad(way) => (0, way),
                Output::CStick(way) => (1, way),
                Output::Walk(way) => (2, way),
                _ => return,
            };
            for axis in (0..2).filter(|&axis| way[axis] != 0) {
                let side = &mut pushes[stick][axis][usize::from(way[axis] > 0)];
                *side = side.at_least(amount);
            }
        };
        let notch = (self.notches.first().copied()).filter(|_| self.notch_ticks > 0);
        for (action, control) in self.held.iter().filter_map(Held::live_job).chain(notch) {
            match self.active.output(action, control) {
                Some(Output::Button(button)) => devices.held |= button,
                Some(Output::FreeLook) => devices.is_free_looking = true,
                Some(output) if !is_tilt(control) => push(output, 1.0),
                _ => {}
            }
        }
        for (control, tilt) in tilts {
            let action = self.active.action_of(control);
            if let Some(output) = action.and_then(|it| self.active.output(it, control)) {
                push(output, tilt);
            }
        }
        let [pad, c_stick, walk] = pushes.map(|stick| stick.map(|[less, more]| more - less));
        Devices {
            pad,
            c_stick,
            walk,
            ..devices
        }
    }

    fn act_at_once(
        &self,
        (action, control): (KeyAction, Control),
        mut send: impl FnMut(EventKind),
    ) -> Option<WindowCommand> {
        match self.active.output(action, control)? {
            Output::Window(command) => return Some(command),
            Output::Zoom(notches) => send(EventKind::Wheel(notches)),
            _ => {}
        }
        None
    }

    fn notch_length(&self, action: KeyAction) -> u32 {
        if self.mode().is_play() && is_movement(action) {
            NOTCH_TICKS
        } else {
            1
        }
    }

    /// Whether the game should hear of a control that has no job. In play it does once for each.
    fn should_tell_of(&mut self, control: Control) -> bool {
        if !self.mode().is_play() {
            return self.mode() == InputMode::Binding;
        }
        // With Alt or Ctrl down, any key is part of a shortcut.
        let is_shortcut = (self.held.iter())
            .any(|held| held.job.is_none() && held.meanings[0].starts_shortcuts());
        let is_meant = !is_for_the_system(control) && !is_shortcut && !is_tilt(control);
        let tells = is_meant && self.quiet_ticks == 0 && !self.told.contains(&control);
        if tells {
            self.told.push(control);
            self.quiet_ticks = QUIET_TICKS;
        }
        tells
    }
}

fn job_of(active: &ActiveKeymap, meanings: &Meanings) -> Option<(KeyAction, Control)> {
    (meanings.iter()).find_map(|&control| Some((active.action_of(control)?, control)))
}

/// Whether an action goes further the longer it is held, and so loses nothing by a late start.
fn is_movement(action: KeyAction) -> bool {
    matches!(
        action.job(),
        Job::Always(Output::Pad(_) | Output::CStick(_) | Output::Walk(_))
            | Job::Sea(InputAction::Faster | InputAction::Slower)
    ) || action == KeyAction::Creep
}
