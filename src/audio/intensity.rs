//! How much is at stake, which chooses the parts of a tune that play.

use crate::base::maths::TICKS_PER_SECOND;

/// The music steps down only after this long with no cause to stay, so that a contact that comes and
/// goes does not make it flutter.
pub(super) const CALM_TICKS: u32 = 8 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Intensity {
    /// The hunt, or a quiet deck.
    #[default]
    Low,
    /// The fight, or a guard's search.
    High,
    /// The last boat afloat, or a chase.
    Peak,
}

/// The intensities at which a part plays, as a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Intensities(u8);

impl Intensities {
    pub const ALL: Self = Self(0b111);

    /// Reads a list such as `high,peak`.
    pub fn parse(list: &str) -> Result<Self, String> {
        list.split(',').try_fold(Self(0), |set, word| {
            let place = ["low", "high", "peak"].iter().position(|it| *it == word);
            let place = place.ok_or_else(|| format!("`{word}` is not `low`, `high` or `peak`"))?;
            Ok(Self(set.0 | 1 << place))
        })
    }

    pub fn contains(self, intensity: Intensity) -> bool {
        self.0 >> intensity as u8 & 1 == 1
    }
}

/// Follows what the game asks for, but only at bar lines: up at the next, and down after a wait.
#[derive(Clone, Debug, Default)]
pub struct IntensityFollower {
    pub current: Intensity,
    /// The most that was asked for in this bar, and since `current` last was.
    asked_in_bar: Intensity,
    asked_in_calm: Intensity,
    calm_ticks: u32,
}

impl IntensityFollower {
    pub fn ask(&mut self, intensity: Intensity) {
        self.asked_in_bar = self.asked_in_bar.max(intensity);
    }

    /// Forgets all but what has just been asked for.
    pub fn restart(&mut self) {
        self.current = Intensity::Low;
    }

    /// Ends a bar of this length, and returns whether the intensity rises for the next.
    pub fn end_bar(&mut self, bar_ticks: u32) -> bool {
        let asked = std::mem::take(&mut self.asked_in_bar);
        let before = self.current;
        self.asked_in_calm = self.asked_in_calm.max(asked);
        self.calm_ticks += bar_ticks;
        if asked >= before || self.calm_ticks >= CALM_TICKS {
            self.current = if asked >= before {
                asked
            } else {
                self.asked_in_calm
            };
            self.asked_in_calm = Intensity::Low;
            self.calm_ticks = 0;
        }
        self.current > before
    }
}
