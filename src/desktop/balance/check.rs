//! A measured figure, checked against the range that it should lie in.

/// A figure, and the least and most that it should be.
pub struct BalanceCheck {
    pub name: String,
    pub value: f32,
    pub wanted: [f32; 2],
}

impl BalanceCheck {
    pub fn is_met(&self) -> bool {
        (self.wanted[0]..=self.wanted[1]).contains(&self.value)
    }
}

pub fn percent(part: usize, whole: usize) -> f32 {
    (part * 1000 / whole.max(1)) as f32 / 10.0
}
