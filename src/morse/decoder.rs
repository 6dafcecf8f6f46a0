//! Reads a whole message at once, by fitting a hand to its timings.
//!
//! Lengths are compared as logarithms, because a hand errs in proportion.

use super::Pattern;

/// A dash is three dots, and so is the gap between letters.
const LN_3: f32 = 1.098_612_3;
/// The dots that are tried run from 35 ms up by steps of 8%, to about 380 ms.
const LN_SHORTEST_DOT_MS: f32 = 3.555;
const LN_DOT_STEP: f32 = 0.077;
const DOTS_TRIED: usize = 32;
/// A lone mark could be either, so the fit leans a little towards a beginner's dot of 120 ms.
const LN_USUAL_DOT_MS: f32 = 4.787;
const USUAL_DOT_WEIGHT: f32 = 0.12;
/// A gap is one between words when it is about 1.7 times the usual one between letters.
const LN_WORD_OVER_LETTER: f32 = 0.53;

/// What comes before a mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gap {
    /// A silence, as the logarithm of its milliseconds.
    Timed(f32),
    /// The start of a letter, whatever the timing.
    Letter,
    /// The start of a word, whatever the timing.
    Word,
}

/// One press of the key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    /// What came before it.
    pub gap: Gap,
    /// The logarithm of its milliseconds.
    pub length: f32,
}

/// The logarithm that [`Mark`] and [`Gap`] hold.
pub fn ln_ms(milliseconds: f32) -> f32 {
    libm::logf(milliseconds.max(1.0))
}

/// Where one sender's short ends and their long begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hand {
    dash_from: f32,
    letter_from: f32,
    word_from: f32,
}

/// One letter of a message.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Letter {
    /// Whether a space comes before it.
    pub starts_word: bool,
    /// Its first mark's place in the message.
    pub first_mark: usize,
    /// Its marks.
    pub pattern: Pattern,
}

fn timed_gaps(marks: &[Mark]) -> impl Iterator<Item = f32> + Clone {
    marks.iter().filter_map(|mark| {
        if let Gap::Timed(gap) = mark.gap {
            Some(gap)
        } else {
            None
        }
    })
}

/// The mean of some lengths, and of `expected` counted once.
fn mean_near(expected: f32, lengths: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = lengths.fold((expected, 1.0), |(sum, n), length| (sum + length, n + 1.0));
    sum / count
}

/// How badly a dot of this length explains the message.
fn misfit(marks: &[Mark], dot: f32) -> f32 {
    let square = |x: f32| x * x;
    let of_marks = marks
        .iter()
        .map(|m| square(m.length - dot).min(square(m.length - dot - LN_3)));
    // A long gap may be any length, since beginners stop to think, so it says little.
    let of_gaps = timed_gaps(marks)
        .map(|gap| square(gap - dot).min(0.1 + square((dot + LN_3 - gap).max(0.0))));
    of_marks.sum::<f32>()
        + 0.6 * of_gaps.sum::<f32>()
        + USUAL_DOT_WEIGHT * square(dot - LN_USUAL_DOT_MS)
}

impl Hand {
    /// The hand that explains these marks best.
    pub fn fit(marks: &[Mark]) -> Self {
        let tried = (0..DOTS_TRIED).map(|step| LN_SHORTEST_DOT_MS + LN_DOT_STEP * step as f32);
        let best = tried
            .map(|dot| (misfit(marks, dot), dot))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        let dot = best.map_or(LN_USUAL_DOT_MS, |(_, dot)| dot);

        let lengths = marks.iter().map(|mark| mark.length);
        let gaps = timed_gaps(marks);
        let middle = dot + LN_3 / 2.0;
        let mut hand = Self {
            dash_from: middle,
            letter_from: middle + 0.1,
            word_from: f32::MAX,
        };
        for _ in 0..3 {
            let dots = mean_near(dot, lengths.clone().filter(|&m| m < hand.dash_from));
            let dashes = mean_near(dot + LN_3, lengths.clone().filter(|&m| m >= hand.dash_from));
            let within = mean_near(dot, gaps.clone().filter(|&gap| gap < hand.letter_from));
            let is_letter_gap = |gap: &f32| (hand.letter_from..hand.word_from).contains(gap);
            let between = mean_near(within + LN_3 + 0.2, gaps.clone().filter(is_letter_gap));
            hand = Self {
                dash_from: (dots + dashes) / 2.0,
                letter_from: ((within + between) / 2.0).min(within + 1.0),
                word_from: between + LN_WORD_OVER_LETTER,
            };
        }
        hand
    }

    /// How often this hand would send PARIS in a minute.
    pub fn words_per_minute(&self) -> f32 {
        1200.0 / libm::expf(self.dash_from - LN_3 / 2.0)
    }

    /// Whether a mark of this length is a dash.
    pub fn is_dash(&self, length: f32) -> bool {
        length >= self.dash_from
    }

    /// Whether this gap ends the letter before it.
    pub fn ends_letter(&self, gap: Gap) -> bool {
        !matches!(gap, Gap::Timed(gap) if gap < self.letter_from)
    }

    /// The letters that the marks make.
    pub fn read(self, marks: &[Mark]) -> impl Iterator<Item = Letter> {
        let mut next_mark = 0;
        marks
            .chunk_by(move |_, next| !self.ends_letter(next.gap))
            .map(move |group| {
                let first_mark = next_mark;
                next_mark += group.len();
                let is_word_gap = match group[0].gap {
                    Gap::Timed(gap) => gap >= self.word_from,
                    gap => gap == Gap::Word,
                };
                let pattern = group
                    .iter()
                    .fold(Pattern::EMPTY, |p, mark| p.then(self.is_dash(mark.length)));
                Letter {
                    starts_word: is_word_gap && first_mark > 0,
                    first_mark,
                    pattern,
                }
            })
    }
}

impl Letter {
    /// The letter, after its space if it has one.
    pub fn chars(self) -> impl Iterator<Item = char> {
        self.starts_word
            .then_some(' ')
            .into_iter()
            .chain([self.pattern.letter()])
    }
}

/// Decodes a line of signed milliseconds: positive with the key down, negative with it up.
pub fn decode_line(line: &str) -> Result<String, String> {
    let mut spans: Vec<f32> = Vec::new();
    for word in line
        .split([' ', '\t', ',', ';'])
        .filter(|word| !word.is_empty())
    {
        let span = word
            .parse::<f32>()
            .ok()
            .filter(|span| span.abs() <= 3_600_000.0);
        let span = span.ok_or_else(|| format!("`{word}` is not a number of milliseconds"))?;
        match spans.last_mut() {
            _ if span == 0.0 => {}
            Some(last) if (*last > 0.0) == (span > 0.0) => *last += span,
            _ => spans.push(span),
        }
    }
    let mut marks = Vec::new();
    let mut gap = Gap::Word;
    for span in spans {
        if span > 0.0 {
            marks.push(Mark {
                gap,
                length: ln_ms(span),
            });
        } else if !marks.is_empty() {
            gap = Gap::Timed(ln_ms(-span));
        }
    }
    Ok(Hand::fit(&marks)
        .read(&marks)
        .flat_map(Letter::chars)
        .collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maths::Dice;

    /// `text` as keyed with this dot and this gap between letters, each length off by up to 15%.
    fn keyed(text: &str, dot_ms: f32, letter_gap_ms: f32) -> String {
        let mut dice = Dice::new(1, text);
        let mut spans = Vec::new();
        for letter in text.chars() {
            let Some(pattern) = Pattern::of(letter) else {
                *spans.last_mut().unwrap() *= 7.0 / 3.0;
                continue;
            };
            spans.extend(
                pattern
                    .marks()
                    .flat_map(|dash| [if dash { 3.0 } else { 1.0 } * dot_ms, -dot_ms]),
            );
            *spans.last_mut().unwrap() = -letter_gap_ms;
        }
        spans
            .iter()
            .map(|span| format!("{:.0} ", span * dice.between(0.85, 1.15)))
            .collect()
    }

    #[test]
    fn a_message_decodes_at_any_speed_with_none_set() {
        for dot_ms in [48.0, 80.0, 140.0, 240.0] {
            for text in ["SOS", "ENEMY AT B4", "MOO 5 SHIPS?"] {
                assert_eq!(
                    decode_line(&keyed(text, dot_ms, 3.0 * dot_ms)).unwrap(),
                    text
                );
            }
        }
    }

    #[test]
    fn a_beginner_may_stop_for_a_second_between_letters() {
        assert_eq!(
            decode_line(&keyed("FOLLOW ME", 110.0, 1000.0)).unwrap(),
            "FOLLOW ME"
        );
    }

    #[test]
    fn a_word_that_is_no_number_is_named() {
        assert_eq!(
            decode_line("50 -50 long").unwrap_err(),
            "`long` is not a number of milliseconds"
        );
        assert_eq!(decode_line("").unwrap(), "");
    }
}
