//! Queues the tones of a paddle's marks, so that each sounds at its proper length however it was
//! pressed.

use arrayvec::ArrayVec;

/// A dot at 20 words a minute.
const DOT_MS: f64 = 60.0;
/// A player who gets further ahead of the tone than this many marks does not hear them all.
const MAX_QUEUED_MARKS: usize = 8;

/// The starts and ends of tones that are still to come.
#[derive(Clone, Debug, Default)]
pub struct PaddleKeyer {
    /// Each edge's time, and whether the tone starts then.
    edges: ArrayVec<(f64, bool), { 2 * MAX_QUEUED_MARKS }>,
    /// When the gap after the last queued mark is over.
    free_from_ms: f64,
}

impl PaddleKeyer {
    /// How long a mark sounds.
    pub fn mark_ms(is_dash: bool) -> f64 {
        if is_dash { 3.0 * DOT_MS } else { DOT_MS }
    }

    /// Adds a mark, which starts now unless another is sounding.
    pub fn add(&mut self, is_dash: bool, now_ms: f64) {
        if self.edges.remaining_capacity() >= 2 {
            let start_ms = now_ms.max(self.free_from_ms);
            let end_ms = start_ms + Self::mark_ms(is_dash);
            self.edges.extend([(start_ms, true), (end_ms, false)]);
            self.free_from_ms = end_ms + DOT_MS;
        }
    }

    /// Takes the next edge, if it comes before this time.
    pub fn edge_before(&mut self, time_ms: f64) -> Option<(f64, bool)> {
        self.edges.first().filter(|edge| edge.0 < time_ms)?;
        self.edges.pop_at(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_pressed_too_fast_sound_whole_and_a_dot_apart() {
        let mut keyer = PaddleKeyer::default();
        keyer.add(true, 100.0);
        keyer.add(false, 130.0);
        keyer.add(false, 1000.0);
        assert_eq!(keyer.edge_before(100.0), None);
        let times_ms: Vec<_> = std::iter::from_fn(|| Some(keyer.edge_before(2000.0)?.0)).collect();
        assert_eq!(times_ms, [100.0, 280.0, 340.0, 400.0, 1000.0, 1060.0]);
    }
}
