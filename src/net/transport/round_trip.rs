//! Measures a connection's round trip, from the stamp that starts each datagram's body.
//!
//! ```text
//! echo: u8   held: u8
//! ```
//!
//! `echo` is the low byte of the newest count that the sender has had, and `held` is how many ticks
//! ago that came, or 255.

use super::cipher::REPLAY_WINDOW;
use super::{TICKS_PER_SECOND, Tick};

const NO_ECHO: u8 = u8::MAX;
/// What is assumed until there is a measure.
const POOR_ROUND_TRIP_TICKS: f32 = 12.0;

pub type Stamp = [u8; 2];

pub struct RoundTrip {
    /// The low bits of the tick at which each recent datagram was sent.
    sent_at: [u16; REPLAY_WINDOW as usize],
    /// The low byte of the highest count received, and when it arrived.
    newest: Option<(u8, Tick)>,
    mean_ticks: Option<f32>,
}

impl RoundTrip {
    pub fn new() -> Self {
        Self {
            sent_at: [0; _],
            newest: None,
            mean_ticks: None,
        }
    }

    /// It is 0 until measured.
    pub fn ms(&self) -> u16 {
        ticks_to_ms(self.mean_ticks.unwrap_or(0.0))
    }

    /// The round trip, with room for jitter.
    pub fn generous_ticks(&self) -> u32 {
        (self.mean_ticks.unwrap_or(POOR_ROUND_TRIP_TICKS) * 1.5) as u32
    }

    /// The stamp for the datagram with this count.
    pub fn stamp(&mut self, count: u64, now: Tick) -> Stamp {
        self.sent_at[(count % REPLAY_WINDOW) as usize] = now as u16;
        self.newest.map_or([0, NO_ECHO], |(echo, came)| {
            [echo, (now - came).min(NO_ECHO.into()) as u8]
        })
    }

    /// Reads the stamp of the peer's newest datagram, when this end has sent `sent`.
    pub fn measure(&mut self, count: u64, [echo, held]: Stamp, sent: u64, now: Tick) {
        self.newest = Some((count as u8, now));
        let back = u64::from((sent as u8).wrapping_sub(echo));
        if held != NO_ECHO && (1..=REPLAY_WINDOW.min(sent)).contains(&back) {
            let went = self.sent_at[((sent - back) % REPLAY_WINDOW) as usize];
            let ticks = f32::from((now as u16).wrapping_sub(went).saturating_sub(held.into()));
            let mean = self.mean_ticks.unwrap_or(ticks);
            self.mean_ticks = Some(mean + (ticks - mean) * 0.125);
        }
    }
}

pub fn ticks_to_ms(ticks: f32) -> u16 {
    (ticks * 1000.0 / TICKS_PER_SECOND as f32) as u16
}
