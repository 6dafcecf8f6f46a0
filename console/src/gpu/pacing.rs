//! Starts each frame on the GPU as soon as that can't tear the picture, and no sooner.
//!
//! A screen has two buffers. A finished frame waits in the back one for the next refresh, and the
//! frame after it ends by writing to the other, which is on show until then. So the GPU is started
//! once the last frame is on the screen. If that has already happened, this frame is late and goes
//! at once, where `C3D_FRAME_SYNCDRAW` would have it wait for yet another refresh.

use citro3d_sys as c3d;

/// The top screen and the touch screen.
const SCREENS: [u8; 2] = [0, 1];

/// The count of refreshes when the GPU was last started.
pub struct Pacer(u32);

fn refresh_count(screen: u8) -> u32 {
    // SAFETY: this reads a counter, and both screens exist.
    unsafe { c3d::C3D_FrameCounter(screen.into()) }
}

impl Pacer {
    pub fn new() -> Self {
        Self(refresh_count(0))
    }

    /// With the GPU idle, waits until it may start, and returns the refreshes since it last did.
    pub fn wait(&mut self) -> u32 {
        let counts = SCREENS.map(refresh_count);
        // One refresh always shows what is waiting, so a flag that is stuck can't hang the game.
        let is_waiting = |screen: u8| {
            // SAFETY: this reads the page that is shared with the graphics service, which is open.
            let is_pending = unsafe { ctru_sys::gspIsPresentPending(screen.into()) };
            is_pending && refresh_count(screen) == counts[usize::from(screen)]
        };
        while refresh_count(0) == self.0 || SCREENS.into_iter().any(is_waiting) {
            // SAFETY: the graphics service is open, and every refresh is an event.
            unsafe { ctru_sys::gspWaitForAnyEvent() };
        }
        let count = refresh_count(0);
        count.wrapping_sub(std::mem::replace(&mut self.0, count))
    }
}
