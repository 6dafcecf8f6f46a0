//! Tells the player why the game has stopped: on the screen, and in `error.txt` on the card.

use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::OnceLock;

use ctru::prelude::{Apt, Console, Gfx, Hid, KeyPad};

use crate::{Outcome, card, system};

/// The letters across the top screen.
const COLUMNS: usize = 50;

/// What the first panic said, and where. Any others followed from it.
static PANIC: OnceLock<String> = OnceLock::new();

/// Has a panic recorded at once, in case the game can't be wound up after it.
pub fn record_panics() {
    panic::set_hook(Box::new(|panic| {
        let what = panic.payload_as_str().unwrap_or("a panic");
        let place = panic.location().map(ToString::to_string);
        let cause = format!(
            "a bug in the game: {what}, at {}",
            place.unwrap_or_default()
        );
        record(PANIC.get_or_init(|| cause));
    }));
}

/// Does `work`, and turns a panic into an error once all that it held has been let go.
pub fn surviving_panics(work: impl FnOnce() -> Outcome) -> Outcome {
    // Nothing that it was changing is used again.
    panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(PANIC.get().cloned().unwrap_or_default().into()))
}

/// Writes the cause to the card, and to a debugger or an emulator's log.
pub fn record(cause: &dyn Display) {
    let line = format!("halocline: {cause}\n");
    system::log(&line);
    // A card that can't be written is no reason to hide the first cause.
    let _ = card::write(&card::path("error.txt"), &line);
}

/// Shows the cause until START is pressed.
pub fn show(cause: &dyn Display, apt: &Apt, gfx: &Gfx, hid: &mut Hid) {
    let _console = Console::new(gfx.top_screen.borrow_mut());
    println!("\n Halocline has stopped.\n");
    let mut used = 0;
    for word in cause.to_string().split_whitespace() {
        if used > 0 && used + 1 + word.len() >= COLUMNS {
            println!();
            used = 0;
        }
        print!(" {word}");
        used += 1 + word.len();
    }
    println!("\n\n This is in /3ds/halocline/error.txt too.\n\n Press START to leave.");
    while apt.main_loop() && !hid.keys_down().contains(KeyPad::START) {
        gfx.wait_for_vblank();
        hid.scan_input();
    }
}
