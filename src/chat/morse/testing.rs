//! Simulated senders and random messages, to score the decoder on.

use super::MorsePattern;
use crate::base::maths::{FastMinMax, Rng};

/// A sender's timing.
#[derive(Clone, Copy, Debug)]
pub struct SimSender {
    /// A dot, a dash, and the gaps after a mark, a letter and a word.
    pub usual_ms: [f32; 5],
    /// The standard deviation of the logarithm of each element's length.
    pub jitter: f32,
}

impl SimSender {
    /// With the standard's timing.
    pub fn exact(words_per_minute: f32) -> Self {
        Self {
            usual_ms: [1.0, 3.0, 1.0, 3.0, 7.0].map(|dots| dots * 1200.0 / words_per_minute),
            jitter: 0.0,
        }
    }

    /// A practised operator.
    pub fn steady(rng: &mut Rng) -> Self {
        Self {
            jitter: 0.08,
            ..Self::exact(rng.between(5.0, 25.0))
        }
    }

    /// An operator with uneven proportions, and twice the jitter.
    pub fn rough(rng: &mut Rng) -> Self {
        let dot_ms = 1200.0 / rng.between(5.0, 25.0);
        let dots = [(1.0, 1.0), (2.6, 3.8), (0.8, 1.2), (3.0, 4.5), (7.0, 10.0)];
        Self {
            usual_ms: dots.map(|(low, high)| dot_ms * rng.between(low, high)),
            jitter: 0.17,
        }
    }

    /// A beginner on a button, who stops for about a second between letters.
    pub fn beginner(rng: &mut Rng) -> Self {
        let dot_ms = rng.between(75.0, 130.0);
        let pause_ms = rng.between(700.0, 1300.0);
        Self {
            usual_ms: [
                dot_ms,
                dot_ms * rng.between(3.0, 4.3),
                rng.between(100.0, 230.0),
                pause_ms,
                pause_ms * rng.between(2.0, 2.8),
            ],
            jitter: 0.22,
        }
    }

    /// The marks and gaps of a text, in signed milliseconds. Dots and dashes in square brackets are
    /// keyed as one letter.
    pub fn key(&self, text: &str, rng: &mut Rng) -> Vec<f32> {
        let [dot, dash, mark_gap, letter_gap, word_gap] = self.usual_ms;
        let mut spans = Vec::new();
        let mut letters = text.chars();
        while let Some(letter) = letters.next() {
            let dashes: Vec<bool> = match letter {
                ' ' => Vec::new(),
                '[' => letters
                    .by_ref()
                    .take_while(|&mark| mark != ']')
                    .map(|mark| mark == '-')
                    .collect(),
                _ => MorsePattern::for_letter(letter).unwrap().marks().collect(),
            };
            spans.extend(
                dashes
                    .iter()
                    .flat_map(|&is_dash| [if is_dash { dash } else { dot }, -mark_gap]),
            );
            *spans.last_mut().unwrap() = if letter == ' ' {
                -word_gap
            } else {
                -letter_gap
            };
        }
        spans.pop();
        let mut normal = || (0..12).map(|_| rng.between(-0.5, 0.5)).sum::<f32>();
        spans
            .iter()
            .map(|span| span * libm::expf(self.jitter * normal()))
            .collect()
    }

    /// The same as a line for [`super::decode_line`], with each edge moved to a sixtieth of a second.
    pub fn line(&self, text: &str, rng: &mut Rng) -> String {
        let mut time = rng.between(0.0, 1.0);
        let mut edge = 0.0;
        let mut on_ticks = |span: &f32| {
            time += span.abs() * 0.06;
            let ticks = (libm::floorf(time) - edge).at_least(1.0);
            edge += ticks;
            format!("{:.0} ", (ticks / 0.06).copysign(*span))
        };
        self.key(text, rng).iter().map(&mut on_ticks).collect()
    }
}

/// The same spans from a key that chatters at a share of its edges, by one to three bounces within
/// 10 ms. A burst starts as the key goes down. As it comes up, half start then and half end then.
pub fn add_chatter(spans: &[f32], share: f32, rng: &mut Rng) -> Vec<f32> {
    let mut edges_ms = Vec::new();
    let mut true_ms = 100.0;
    for &span in spans.iter().chain([&0.0]) {
        let bounces = usize::from(rng.between(0.0, 1.0) < share) * (1 + rng.below(3));
        let length_ms = rng.between(2.0, 10.0) * f32::from(bounces > 0);
        let is_early = span <= 0.0 && rng.below(2) == 0;
        let start_ms = true_ms - length_ms * f32::from(is_early);
        let step_ms = length_ms / (2 * bounces.max(1)) as f32;
        edges_ms.extend((0..=2 * bounces).map(|flip| start_ms + step_ms * flip as f32));
        true_ms += span.abs();
    }
    let lengths_ms = edges_ms.windows(2).map(|pair| (pair[1] - pair[0]).abs());
    let signs = [1.0, -1.0].into_iter().cycle();
    lengths_ms.zip(signs).map(|(ms, sign)| ms * sign).collect()
}

/// One to four words: some English, and as many call signs, grid squares and random characters.
pub fn random_message(rng: &mut Rng) -> String {
    const WORDS: &str = "THE TO IS IT ME WE AT ON NO YES TWO ONE WAIT STOP TURN DEEP SHIP MINE EAST WEST \
        SOUTH KELP ARCH COVER UNDER QUIET SONAR ABOVE THEIR SORRY READY? AGAIN BEHIND SURFACE";
    const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const DIGITS: &str = "0123456789";
    let word = |rng: &mut Rng| -> String {
        let sets: &[&str] = match rng.below(6) {
            0 => &[LETTERS, DIGITS, LETTERS, LETTERS],
            1 => &["ABCDEFGH", "12345678"],
            2 => &[LETTERS, LETTERS, LETTERS, ".,:?'-/()\"=+@"],
            _ => {
                let words: Vec<_> = WORDS.split_whitespace().collect();
                return words[rng.below(words.len())].into();
            }
        };
        sets.iter()
            .map(|set| char::from(set.as_bytes()[rng.below(set.len())]))
            .collect()
    };
    (0..=rng.below(4))
        .map(|_| word(rng))
        .collect::<Vec<_>>()
        .join(" ")
}
