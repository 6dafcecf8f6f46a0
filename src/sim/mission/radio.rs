//! The queue of radio messages, which shows one line at a time.

use std::collections::VecDeque;

use super::text::SharedLine;
use crate::sim::DialogueLine;

/// With this many lines waiting, more are dropped.
const MAX_QUEUED: usize = 8;

/// How long a line takes to read while steering: about 20 characters a second.
pub fn reading_ticks(line: &DialogueLine) -> u32 {
    80 + line.text.chars().count() as u32 * 3
}

/// The line that is being said, and those that wait.
#[derive(Clone, Debug)]
pub struct Radio {
    lines: VecDeque<SharedLine>,
    age_ticks: u32,
}

impl Radio {
    pub fn new() -> Self {
        Self {
            lines: VecDeque::with_capacity(MAX_QUEUED),
            age_ticks: 0,
        }
    }

    /// Queues a line.
    pub fn say(&mut self, line: &SharedLine) {
        if self.lines.len() < MAX_QUEUED {
            self.lines.push_back(line.clone());
        }
    }

    /// Drops every queued line. A new objective makes them stale.
    pub fn clear(&mut self) {
        self.lines.clear();
        self.age_ticks = 0;
    }

    /// How many lines are being said or waiting.
    pub fn backlog(&self) -> usize {
        self.lines.len()
    }

    /// Drops so many lines, from the one that is being said on.
    pub fn drop_oldest(&mut self, count: usize) {
        self.lines.drain(..count.min(self.lines.len()));
        self.age_ticks = 0;
    }

    pub fn update(&mut self) {
        let Some(line) = self.lines.front() else {
            return;
        };
        self.age_ticks += 1;
        if self.age_ticks >= reading_ticks(&line.0) {
            self.lines.pop_front();
            self.age_ticks = 0;
        }
    }

    /// What is being said, and for how many ticks it has been.
    pub fn line(&self) -> Option<(&DialogueLine, u32)> {
        self.lines.front().map(|line| (&*line.0, self.age_ticks))
    }
}
