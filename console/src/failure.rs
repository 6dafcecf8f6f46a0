//! Tells the player why the game has stopped: on the screen, and in `error.txt` on the card.

use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::OnceLock;

use ctru::prelude::{Apt, Console, Gfx, Hid, KeyPad};

use crate::{Outcome, card, system};

/// The characters across the top screen, within a margin, and the lines that it has for the cause.
const COLUMNS: usize = 48;
const ROWS: usize = 18;

/// What the first panic said, and where. Any others followed from it.
static PANIC: OnceLock<String> = OnceLock::new();

/// Installs a hook that records a panic at once, in case the game can't be shut down after it.
pub fn record_panics() {
    // By default, running out of memory would end the program with no message.
    std::alloc::set_alloc_error_hook(|wanted| panic!("no memory for {} bytes", wanted.size()));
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

/// Runs `work`, and turns a panic into an error after unwinding.
pub fn catch_panics<T>(work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    // Unwind safety: after a panic, only the player's settings, progress and recording are used
    // again.
    panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(PANIC.get().cloned().unwrap_or_default().into()))
}

/// Fails if a thread has panicked, since the game would go on with no controls or no wireless.
pub fn check_other_threads() -> Outcome {
    PANIC
        .get()
        .map_or(Ok(()), |cause| Err(cause.clone().into()))
}

/// Writes the cause to a debugger or an emulator's log, and to the SD card. Returns whether the
/// card took it.
pub fn record(cause: &dyn Display) -> bool {
    let line = format!("halocline: {cause}\n");
    system::log(&line);
    card::write(&card::path("error.txt"), &line).is_ok()
}

/// Shows the cause until START is pressed.
pub fn show(cause: &dyn Display, is_recorded: bool, apt: &Apt, gfx: &Gfx, hid: &mut Hid) {
    // Blanks the touch screen, which would otherwise keep showing controls that do nothing.
    let _blank = Console::new(gfx.bottom_screen.borrow_mut());
    let _console = Console::new(gfx.top_screen.borrow_mut());
    println!("\n Halocline has stopped.\n");
    let cause = cause.to_string();
    for line in wrapped(&cause).iter().take(ROWS) {
        println!(" {line}");
    }
    if cause.contains("args.txt") {
        println!(
            "\n Mend or delete /3ds/halocline/args.txt on a\n computer. The game needs no such file."
        );
    }
    if is_recorded {
        println!("\n This is in /3ds/halocline/error.txt too.");
    }
    println!("\n Press START to leave.");
    // Discards any press from before the message was shown.
    hid.scan_input();
    while apt.main_loop() {
        gfx.wait_for_vblank();
        hid.scan_input();
        if hid.keys_down().contains(KeyPad::START) {
            break;
        }
    }
}

/// Wraps text to the screen, with `?` for characters that its font lacks and for control codes.
fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let shown = |letter: char| Some(letter).filter(char::is_ascii_graphic).unwrap_or('?');
        for piece in word.chars().map(shown).collect::<Vec<_>>().chunks(COLUMNS) {
            match lines.last_mut() {
                Some(line) if line.len() + 1 + piece.len() <= COLUMNS => {
                    line.push(' ');
                    line.extend(piece);
                }
                _ => lines.push(piece.iter().collect()),
            }
        }
    }
    lines
}
