//! The notices that wait for the screen, which shows each in turn for long enough to read.

use std::collections::VecDeque;

use crate::base::unicode::composed;

/// More than this would keep the screen covered for minutes.
const MAX_WAITING: usize = 16;
/// Five or six lines of the notice's box.
const MAX_LETTERS: usize = 280;
/// The box's lines break only between words, and hold this many of the widest letter.
const MAX_WORD_LETTERS: usize = 48;
/// A notice is shown for this long, and this much longer for each letter.
const BASE_TICKS: usize = 3 * 60;
const TICKS_PER_LETTER: usize = 3;

/// Notices in order. The first is on the screen.
#[derive(Default)]
pub struct NoticeQueue {
    waiting: VecDeque<String>,
    shown_ticks: usize,
}

impl NoticeQueue {
    /// Adds a notice unless it is queued already. A full queue drops the oldest that is not on the
    /// screen.
    pub fn push(&mut self, notice: &str) {
        let notice = fitted(notice);
        if self.waiting.contains(&notice) {
            return;
        }
        if self.waiting.len() == MAX_WAITING {
            self.waiting.remove(1);
        }
        self.waiting.push_back(notice);
    }

    pub fn shown(&self) -> Option<&str> {
        self.waiting.front().map(String::as_str)
    }

    pub fn tick(&mut self) {
        let Some(shown) = self.waiting.front() else {
            return;
        };
        self.shown_ticks += 1;
        if self.shown_ticks >= BASE_TICKS + TICKS_PER_LETTER * shown.chars().count() {
            self.waiting.pop_front();
            self.shown_ticks = 0;
        }
    }
}

/// Shortens a notice to fit its box. A long word keeps its end, where a path has its file and line.
fn fitted(notice: &str) -> String {
    let word = |word: &str| match word.chars().count().checked_sub(MAX_WORD_LETTERS) {
        Some(excess @ 1..) => "...".chars().chain(word.chars().skip(excess + 3)).collect(),
        _ => word.to_owned(),
    };
    let notice = composed(notice);
    let mut text = notice.split(' ').map(word).collect::<Vec<_>>().join(" ");
    if let Some((end, _)) = text.char_indices().nth(MAX_LETTERS) {
        text.replace_range(end.., "...");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_queue_keeps_what_is_being_read_and_the_latest_notice() {
        let mut queue = NoticeQueue::default();
        (0..1000).for_each(|number| queue.push(&(number / 2).to_string()));
        assert_eq!(queue.waiting.len(), MAX_WAITING);
        assert_eq!(queue.shown(), Some("0"));
        assert_eq!(queue.waiting.back().unwrap(), "499");
    }

    #[test]
    fn a_long_path_keeps_its_file_and_line() {
        let notice = fitted(&format!("{}cove.toml:7: wrong", "folder/".repeat(30)));
        assert!(notice.starts_with("...") && notice.ends_with("/cove.toml:7: wrong"));
        assert_eq!(notice.find(' '), Some(MAX_WORD_LETTERS));
        assert_eq!(fitted(&"é ".repeat(999)).chars().count(), MAX_LETTERS + 3);
    }
}
