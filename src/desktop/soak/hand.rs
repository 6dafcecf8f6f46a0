//! A player who works every control at random, in moods that last long enough to get somewhere.

use crate::input::{Action, Buttons, Devices, Event, FULL, TOUCH_SIZE};
use crate::maths::{Dice, TICKS_PER_SECOND as SECOND};

/// What moves the cursor and chooses, with the likelier more often.
const MENU_BUTTONS: &str = "UP UP DOWN DOWN DOWN LEFT LEFT RIGHT RIGHT A A A B L R X";

#[derive(Clone, Copy, PartialEq)]
enum Mood {
    Idle,
    /// Steers, and holds buttons for a second or so.
    Helm,
    /// Works everything at once, faster than a hand could.
    Mash,
    /// Taps the morse key, and sends what comes of it.
    Key,
    /// Taps and drags.
    Stylus,
    /// Walks through the menus, a press or a letter at a time.
    Browse,
    /// Goes back, page after page.
    Retreat,
}

/// The player.
pub struct Hand {
    dice: Dice,
    /// Whether it mostly watches the autopilot, and never gives a sortie up.
    pub is_calm: bool,
    /// About how many ticks of play pass between presses of START.
    patience: u32,
    mood: Mood,
    ticks_left: u32,
    had_menus: bool,
    devices: Devices,
}

impl Hand {
    pub fn new(dice: Dice, patience: u32) -> Self {
        Self {
            dice,
            is_calm: false,
            patience,
            mood: Mood::Idle,
            ticks_left: 0,
            had_menus: false,
            devices: Devices::default(),
        }
    }

    /// What it does in a tick, on a screen that may be a menu.
    pub fn tick(&mut self, screen: &str, has_menus: bool) -> Vec<Event> {
        let mut actions = Vec::new();
        if std::mem::replace(&mut self.had_menus, has_menus) != has_menus || self.ticks_left == 0 {
            self.change_mood(screen, has_menus);
            let at_rest = Devices {
                slider: self.devices.slider,
                ..Devices::default()
            };
            self.devices.change_to(at_rest, |it| actions.push(it));
        }
        self.ticks_left -= 1;
        // Twice, so that a press or a touch may begin and end within the tick.
        for _ in 0..2 {
            let moved = self.moved();
            self.devices.change_to(moved, |it| actions.push(it));
        }
        if !has_menus && self.one_in(self.patience) {
            actions.extend([Action::Press, Action::Release].map(|edge| edge(Buttons::START)));
        }
        if matches!(self.mood, Mood::Browse | Mood::Mash) && self.one_in(12) {
            actions.extend(Action::typing(char::from(self.dice.below(128) as u8)));
        }
        if self.mood != Mood::Idle && self.one_in(300) {
            actions.push(Action::Stall(
                self.dice.bits() as u16 >> self.dice.below(10),
            ));
        }
        let mut moment = 0;
        let timed = |action| {
            moment += self.dice.below((FULL - moment) as usize) as i16;
            Event { moment, action }
        };
        actions.into_iter().map(timed).collect()
    }

    fn change_mood(&mut self, screen: &str, has_menus: bool) {
        use Mood::*;
        let moods: &[Mood] = match screen {
            "pause" if self.is_calm => &[Retreat],
            "pause" => &[Retreat, Retreat, Browse],
            _ if has_menus => &[Browse, Browse, Browse, Stylus, Mash, Key, Retreat, Idle],
            _ if self.is_calm && !self.one_in(8) => &[Idle],
            _ => &[Helm, Helm, Helm, Helm, Mash, Key, Stylus, Idle],
        };
        self.mood = moods[self.dice.below(moods.len())];
        let longest = if has_menus { 2 * SECOND } else { 6 * SECOND };
        self.ticks_left = 1 + self.dice.below(longest.min(self.patience) as usize) as u32;
    }

    /// The devices, half a tick later.
    fn moved(&mut self) -> Devices {
        let mut now = self.devices;
        match self.mood {
            Mood::Idle => return now,
            Mood::Helm => {
                self.fidget(&mut now, 120);
                self.toggle(&mut now, Buttons::all() - Buttons::START - Buttons::Y, 25);
                if self.one_in(20) {
                    now.held &= Buttons::X;
                }
            }
            Mood::Mash => {
                self.fidget(&mut now, 6);
                self.poke(&mut now, 6);
                let mut buttons = Buttons::all();
                buttons.set(Buttons::START, self.had_menus);
                self.toggle(&mut now, buttons, 2);
            }
            Mood::Key => {
                now.held &= Buttons::Y;
                self.toggle(&mut now, Buttons::Y, 16);
                let edits = Buttons::UP | Buttons::LEFT | Buttons::RIGHT | Buttons::SELECT;
                self.toggle(&mut now, edits | Buttons::R, 150);
            }
            Mood::Stylus => self.poke(&mut now, 16),
            Mood::Browse | Mood::Retreat => {
                let presses = self.one_in(10);
                now.held = match self.mood {
                    _ if !presses => Buttons::empty(),
                    Mood::Retreat => Buttons::B,
                    _ => {
                        let names: Vec<_> = MENU_BUTTONS.split(' ').collect();
                        Buttons::from_name(names[self.dice.below(names.len())]).unwrap()
                    }
                }
            }
        }
        if self.one_in(400) {
            now.slider = self.tilt().abs();
        }
        now
    }

    fn toggle(&mut self, now: &mut Devices, buttons: Buttons, odds: u32) {
        if self.one_in(odds) {
            let which = self.dice.below(buttons.iter().count());
            now.held ^= buttons.iter().nth(which).unwrap_or_default();
        }
    }

    /// Moves the sticks, and turns the console.
    fn fidget(&mut self, now: &mut Devices, odds: u32) {
        if self.one_in(odds) {
            now.pad = [self.tilt(), self.tilt()];
        }
        if self.one_in(2 * odds) {
            now.c_stick = [self.tilt(), self.tilt()];
        }
        if self.one_in(2 * odds) {
            let most = if self.one_in(8) { 3000.0 } else { 60.0 };
            now.gyro_deg_per_s = [(); 3].map(|()| most * self.tilt());
        }
    }

    /// Puts the stylus down, drags it or lifts it.
    fn poke(&mut self, now: &mut Devices, odds: u32) {
        if self.one_in(odds) {
            let pixel = TOUCH_SIZE.map(|side| self.dice.below(side.into()) as u16);
            now.touch = (now.touch.is_none() || self.one_in(3)).then_some(pixel);
        }
    }

    /// An axis: often at rest or at an end, as a real one is.
    fn tilt(&mut self) -> f32 {
        match self.dice.below(4) {
            0 => 0.0,
            _ => self.dice.between(-1.5, 1.5).clamp(-1.0, 1.0),
        }
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.dice.below(odds as usize) == 0
    }
}
