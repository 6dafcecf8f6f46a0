//! Tells the player why the game has stopped: on the screen, and in `error.txt` on the card.

use std::fmt::Display;

use ctru::prelude::{Apt, Console, Gfx, Hid, KeyPad};

use crate::{card, system};

/// Has a panic recorded like any other failure.
pub fn record_panics() {
    std::panic::set_hook(Box::new(|panic| record(panic)));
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
    println!("\n Halocline has stopped.\n\n {cause}\n\n Press START to leave.");
    while apt.main_loop() && !hid.keys_down().contains(KeyPad::START) {
        gfx.wait_for_vblank();
        hid.scan_input();
    }
}
