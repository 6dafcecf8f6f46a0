//! A simulated player who works every control at random, and keeps each behaviour long enough to
//! get somewhere.

use crate::app::input::{Buttons, Devices, Event, EventKind, FULL, TOUCH_SIZE};
use crate::base::maths::{Rng, TICKS_PER_SECOND as SECOND};

/// The buttons pressed in menus. Repeats make a button likelier.
const MENU_BUTTONS: &str = "UP UP DOWN DOWN DOWN LEFT LEFT RIGHT RIGHT A A A B L R X";

#[derive(Clone, Copy, PartialEq)]
enum Behaviour {
    Idle,
    /// Steers, and holds buttons for a second or so.
    Steer,
    /// Works everything at once, faster than a hand could.
    Mash,
    /// Taps the morse key, and sends what comes of it.
    Morse,
    /// Taps and drags.
    Stylus,
    /// Walks through the menus, a press or a letter at a time.
    Browse,
    /// Goes back, page after page.
    GoBack,
}

pub struct RandomPlayer {
    rng: Rng,
    /// Whether the player mostly watches the autopilot, and never quits a scene from the pause
    /// menu.
    pub is_calm: bool,
    /// About how many ticks of play pass between presses of START.
    ticks_between_pauses: u32,
    behaviour: Behaviour,
    ticks_left: u32,
    had_menus: bool,
    devices: Devices,
}

impl RandomPlayer {
    pub fn new(rng: Rng, patience: u32) -> Self {
        Self {
            rng,
            is_calm: false,
            ticks_between_pauses: patience,
            behaviour: Behaviour::Idle,
            ticks_left: 0,
            had_menus: false,
            devices: Devices::default(),
        }
    }

    /// The player's input for one tick.
    pub fn tick(&mut self, screen: &str, has_menus: bool) -> Vec<Event> {
        let mut kinds = Vec::new();
        if std::mem::replace(&mut self.had_menus, has_menus) != has_menus || self.ticks_left == 0 {
            self.change_behaviour(screen, has_menus);
            let at_rest = Devices {
                slider: self.devices.slider,
                ..Devices::default()
            };
            self.devices.change_to(at_rest, |it| kinds.push(it));
        }
        self.ticks_left -= 1;
        // Twice, so that a press or a touch may begin and end within the tick.
        for _ in 0..2 {
            let moved = self.next_devices();
            self.devices.change_to(moved, |it| kinds.push(it));
        }
        if !has_menus && self.one_in(self.ticks_between_pauses) {
            kinds.extend([EventKind::Press, EventKind::Release].map(|edge| edge(Buttons::START)));
        }
        if matches!(self.behaviour, Behaviour::Browse | Behaviour::Mash) && self.one_in(12) {
            kinds.extend(EventKind::typing(char::from(self.rng.below(128) as u8)));
        }
        if self.behaviour != Behaviour::Idle && self.one_in(300) {
            kinds.push(EventKind::Stall(
                self.rng.next_u32() as u16 >> self.rng.below(10),
            ));
        }
        let mut moment = 0;
        let timed = |kind| {
            moment += self.rng.below((FULL - moment) as usize) as i16;
            Event { moment, kind }
        };
        kinds.into_iter().map(timed).collect()
    }

    fn change_behaviour(&mut self, screen: &str, has_menus: bool) {
        use Behaviour::*;
        let behaviours: &[Behaviour] = match screen {
            "pause" if self.is_calm => &[GoBack],
            "pause" => &[GoBack, GoBack, Browse],
            _ if has_menus => &[Browse, Browse, Browse, Stylus, Mash, Morse, GoBack, Idle],
            _ if self.is_calm && !self.one_in(8) => &[Idle],
            _ => &[Steer, Steer, Steer, Steer, Mash, Morse, Stylus, Idle],
        };
        self.behaviour = behaviours[self.rng.below(behaviours.len())];
        let longest = if has_menus { 2 * SECOND } else { 6 * SECOND };
        self.ticks_left = 1 + self
            .rng
            .below(longest.min(self.ticks_between_pauses) as usize)
            as u32;
    }

    /// The state of the devices half a tick later.
    fn next_devices(&mut self) -> Devices {
        let mut now = self.devices;
        match self.behaviour {
            Behaviour::Idle => return now,
            Behaviour::Steer => {
                self.move_sticks(&mut now, 120);
                self.toggle(&mut now, Buttons::all() - Buttons::START - Buttons::Y, 25);
                if self.one_in(20) {
                    now.held &= Buttons::X;
                }
            }
            Behaviour::Mash => {
                self.move_sticks(&mut now, 6);
                self.move_stylus(&mut now, 6);
                let mut buttons = Buttons::all();
                buttons.set(Buttons::START, self.had_menus);
                self.toggle(&mut now, buttons, 2);
            }
            Behaviour::Morse => {
                now.held &= Buttons::Y;
                self.toggle(&mut now, Buttons::Y, 16);
                let edits = Buttons::UP | Buttons::LEFT | Buttons::RIGHT | Buttons::SELECT;
                self.toggle(&mut now, edits | Buttons::R, 150);
            }
            Behaviour::Stylus => self.move_stylus(&mut now, 16),
            Behaviour::Browse | Behaviour::GoBack => {
                let presses = self.one_in(10);
                now.held = match self.behaviour {
                    _ if !presses => Buttons::empty(),
                    Behaviour::GoBack => Buttons::B,
                    _ => {
                        let names: Vec<_> = MENU_BUTTONS.split(' ').collect();
                        Buttons::from_name(names[self.rng.below(names.len())]).unwrap()
                    }
                }
            }
        }
        if self.one_in(400) {
            now.slider = self.random_axis().abs();
        }
        now
    }

    fn toggle(&mut self, now: &mut Devices, buttons: Buttons, odds: u32) {
        if self.one_in(odds) {
            let which = self.rng.below(buttons.iter().count());
            now.held ^= buttons.iter().nth(which).unwrap_or_default();
        }
    }

    /// Moves the sticks, and turns the console.
    fn move_sticks(&mut self, now: &mut Devices, odds: u32) {
        if self.one_in(odds) {
            now.pad = [self.random_axis(), self.random_axis()];
        }
        if self.one_in(2 * odds) {
            now.c_stick = [self.random_axis(), self.random_axis()];
        }
        if self.one_in(2 * odds) {
            let most = if self.one_in(8) { 3000.0 } else { 60.0 };
            now.gyro_deg_per_s = [(); 3].map(|()| most * self.random_axis());
        }
    }

    /// Puts the stylus down, drags it or lifts it.
    fn move_stylus(&mut self, now: &mut Devices, odds: u32) {
        if self.one_in(odds) {
            let pixel = TOUCH_SIZE.map(|side| self.rng.below(side.into()) as u16);
            now.touch = (now.touch.is_none() || self.one_in(3)).then_some(pixel);
        }
    }

    /// A random axis value. It is often at rest or at an end, as a real one is.
    fn random_axis(&mut self) -> f32 {
        match self.rng.below(4) {
            0 => 0.0,
            _ => self.rng.between(-1.5, 1.5).clamp(-1.0, 1.0),
        }
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.rng.below(odds as usize) == 0
    }
}
