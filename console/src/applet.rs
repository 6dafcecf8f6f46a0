//! Yields to the system once a frame, for HOME, the lid and the power button.

use std::ffi::c_void;

use ctru::prelude::Apt;
use ctru_sys::{APT_HookType, APTHOOK_ONSLEEP, APTHOOK_ONSUSPEND, aptHookCookie};

/// What happened while the system had control.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AppletEvent {
    /// The system wanted nothing.
    Nothing,
    /// The game is back from the HOME menu, or from sleep.
    Resumed,
    /// The game must exit, and may have lost the screens already.
    Closing,
}

/// Lets the system handle HOME, the lid and the power button. If that suspends the game,
/// `before_leaving` runs first, because a console that sleeps may never wake. Only a hook learns of
/// a sleep in time.
pub fn yield_to_system(apt: &Apt, mut before_leaving: impl FnMut()) -> AppletEvent {
    unsafe extern "C" fn hook(event: APT_HookType, leave: *mut c_void) {
        if event == APTHOOK_ONSUSPEND || event == APTHOOK_ONSLEEP {
            // SAFETY: this is the pointer that is given below, and nothing else uses it meanwhile.
            unsafe { (*leave.cast::<&mut dyn FnMut()>())() }
        }
    }
    let mut applet_event = AppletEvent::Nothing;
    let mut leave: &mut dyn FnMut() = &mut || {
        applet_event = AppletEvent::Resumed;
        before_leaving();
    };
    let mut cookie = aptHookCookie::default();
    // SAFETY: the cookie and the closure stay where they are until the hook is taken off. libctru
    // calls hooks only on this thread, from within `main_loop`.
    let is_running = unsafe {
        ctru_sys::aptHook(&raw mut cookie, Some(hook), (&raw mut leave).cast());
        let is_running = apt.main_loop();
        ctru_sys::aptUnhook(&raw mut cookie);
        is_running
    };
    if is_running {
        applet_event
    } else {
        AppletEvent::Closing
    }
}

/// Whether the system has told the game to exit. Waiting for the screens may then block for ever.
pub fn is_closing() -> bool {
    // SAFETY: this only reads a flag.
    unsafe { ctru_sys::aptShouldClose() }
}
