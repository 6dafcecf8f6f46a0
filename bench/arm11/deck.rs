//! Whole frames of the Salvager's largest floor by night, while the player remembers.

use std::io;

use halocline::shell::{Action, Buttons, Event, Storage};

use crate::frames::Frames;
use crate::meter;
use crate::shell::{Checkout, Shell};

/// A night has 150 ticks of memory. They are spent in glimpses, so as to take in many views: each is
/// held for this long, and takes as long to fade.
const GLIMPSES: u32 = 50;
const HELD_TICKS: u32 = 3;
const TICKS_BETWEEN: u32 = 60;
const FRAMES: usize = 200;
/// The opening, the inspection, dusk and the night.
const LOADS: usize = 4;

/// The last submarine with only its last floor, which has the most rooms and guards.
pub struct Vault;

impl Storage for Vault {
    fn romfs(&self, name: &str) -> io::Result<Vec<u8>> {
        let bytes = Checkout.romfs(name)?;
        if name != "decks/salvage-3.toml" {
            return Ok(bytes);
        }
        let text = String::from_utf8_lossy(&bytes);
        let parts: Vec<_> = text.split("[[floor]]").collect();
        Ok([parts[0], parts[parts.len() - 1]].join("[[floor]]").into())
    }
}

pub fn measure() {
    let mut shell = Shell::alone("--scene salvage-3 --autopilot", Box::new(Vault));
    shell.finish_loading();
    for _ in 1..LOADS {
        shell.await_a_load();
        shell.finish_loading();
    }
    (0..TICKS_BETWEEN).for_each(|_| shell.play(&[]));
    meter::watch_data();
    let mut frames = Frames::default();
    for tick in 0..GLIMPSES * TICKS_BETWEEN {
        let action = match tick % TICKS_BETWEEN {
            0 => Some(Action::Press(Buttons::L)),
            HELD_TICKS => Some(Action::Release(Buttons::L)),
            _ => None,
        };
        let event = action.map(|action| Event { moment: 0, action });
        match shell.game.is_remembering() {
            true => frames.add(&mut shell, event.as_slice()),
            false => shell.tick(event.as_slice()),
        }
        if frames.count() == FRAMES {
            break;
        }
    }
    assert_eq!(frames.count(), FRAMES, "the memory should have shown");
    frames.report("The vault deck, remembering", "deck", &shell);
}
