//! Counts what a soak has covered, for its table.

use std::collections::BTreeMap;
use std::fmt;

/// The counts of a part, or of several.
#[derive(Default)]
pub struct Coverage {
    /// Every tick, with those of loads and of other scenes.
    pub all_ticks: u32,
    /// The ticks spent in the part being soaked, and those of them with no menu open.
    pub ticks: u32,
    pub ticks_at_play: u32,
    /// The frames that were built and validated.
    pub frames: u32,
    pub changes: u32,
    /// See [`SoakRig::heap_gains`](super::rig::SoakRig::heap_gains).
    pub heap_gains: [i64; 3],
    /// How often each screen was reached, and how often a few other things happened.
    seen: BTreeMap<&'static str, u32>,
}

/// The counts that have a column of their own.
const COLUMNS: [&str; 6] = ["loading", "pause", "sleep", "restart", "results", "win"];

impl Coverage {
    pub fn note(&mut self, what: &'static str) {
        *self.seen.entry(what).or_default() += 1;
    }

    pub fn note_tick(&mut self, has_menus: bool) {
        self.ticks += 1;
        self.ticks_at_play += u32::from(!has_menus);
    }

    pub fn note_sleep(&mut self, is_loading: bool) {
        self.note(if is_loading {
            "sleep in a load"
        } else {
            "sleep"
        });
    }

    pub fn note_screens(&mut self, before: &str, after: &'static str) {
        if before != after {
            self.note(after);
        }
    }

    pub fn count(&self, what: &str) -> u32 {
        self.seen.get(what).copied().unwrap_or(0)
    }

    pub fn add(&mut self, other: &Self) {
        self.all_ticks += other.all_ticks;
        self.ticks += other.ticks;
        self.ticks_at_play += other.ticks_at_play;
        self.frames += other.frames;
        self.changes += other.changes;
        self.heap_gains = [0, 1, 2].map(|gain| self.heap_gains[gain].max(other.heap_gains[gain]));
        for (what, count) in &other.seen {
            *self.seen.entry(what).or_default() += count;
        }
    }

    /// The table's column heads. The last three are bytes that the heap has gained.
    pub fn heading() -> String {
        let counts = COLUMNS.map(|what| format!("{what:>8}")).concat();
        format!("    ticks at play   frames{counts}  in scene   early    late")
    }

    /// Every count, on one line.
    pub fn all_seen(&self) -> String {
        let counts = (self.seen.iter()).map(|(what, count)| format!("{what} {count}"));
        counts.collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at_play = 100 * u64::from(self.ticks_at_play) / u64::from(self.ticks.max(1));
        write!(out, "{:9} {at_play:6}% {:8}", self.ticks, self.frames)?;
        (COLUMNS.iter()).try_for_each(|what| write!(out, "{:8}", self.count(what)))?;
        let [in_scene, early, late] = self.heap_gains;
        write!(out, "{in_scene:10}{early:8}{late:8}")
    }
}
