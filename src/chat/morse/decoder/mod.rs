//! Decodes marks and gaps at any speed, by a beam search. Each hypothesis holds a text and the
//! [`TimingModel`] that it implies. An element costs the same work however many came before it.
//!
//! All that it assumes of language is that short patterns are commoner than long ones, and that
//! meaningless patterns and words of one letter are rare. A stranger starts as any of six kinds of
//! sender. Those compete with the last sender's model at every word, so a new player is followed.
//!
//! Some messages can't be told apart until the sender is known: `TT` at 15 words a minute has the
//! timing of `I` at 5, and is read as `I`.

use arrayvec::ArrayVec;

use super::timing_model::{Element, LogDuration, PRIORS, TimingModel};
use super::transcript::Transcript;
use super::{MAX_MESSAGE_CHARS, MorsePattern};
use crate::base::maths::FastMinMax;

/// A contact that opens for less than this has only bounced. It is less than a tick, so a script in
/// whole ticks never bounces, and less than half of the 30 ms gap of 40 words a minute.
pub const BOUNCE_MS: f32 = 12.5;

/// How many hypotheses survive each element, and how much more than the best any of them may cost.
const BEAM_WIDTH: usize = 16;
const BEAM_COST_MARGIN: f32 = 18.0;
/// Bounds the work for each press or release.
const MAX_BRANCHES_TRIED: usize = 2 * BEAM_WIDTH;
/// The beam, plus the priors that are added when the sender may have changed.
const MAX_HYPOTHESES: usize = BEAM_WIDTH + PRIORS;
/// Letters and spaces further back than this are no longer revised.
const REVISABLE_LETTERS: usize = MAX_MESSAGE_CHARS;

/// The costs of a space after a letter, of no space, and of a space that leaves a letter standing
/// alone.
const SPACE_COST: f32 = 1.5;
const NO_SPACE_COST: f32 = 0.25;
const SPACE_AFTER_ONE_LETTER_COST: f32 = 3.5;
/// The costs of assuming that another sender has taken the key: between messages, and between
/// words.
const NEW_SENDER_AT_REST_COST: f32 = 3.5;
const NEW_SENDER_AT_WORD_COST: f32 = 11.0;
/// A silence has ended a letter once the alternative costs this much more.
const LETTER_END_MARGIN: f32 = 2.0;

const MARKS: [Element; 2] = [Element::Dot, Element::Dash];
const GAPS: [Element; 3] = [Element::MarkGap, Element::LetterGap, Element::WordGap];

/// One way to read all that has been keyed.
#[derive(Clone, Debug)]
struct Hypothesis {
    /// The cost of everything but the pending letter.
    cost: f32,
    timing: TimingModel,
    /// The finished letters, with an empty pattern for a space.
    letters: ArrayVec<MorsePattern, { REVISABLE_LETTERS + 8 }>,
    pending: MorsePattern,
}

/// One way to extend a hypothesis.
#[derive(Clone, Copy)]
struct Branch {
    /// `cost`, plus the least that the pending letter can cost.
    lower_bound: f32,
    cost: f32,
    parent: u8,
    element: Element,
}

impl Hypothesis {
    fn pending_after(&self, element: Element) -> MorsePattern {
        match element {
            Element::Dot | Element::Dash => self.pending.with_mark(element == Element::Dash),
            Element::MarkGap => self.pending,
            Element::LetterGap | Element::WordGap => MorsePattern::EMPTY,
        }
    }

    /// The cost of taking the next element as this kind, whatever its length.
    fn cost_of(&self, element: Element) -> f32 {
        let starts_word = || {
            self.letters
                .last()
                .is_none_or(|&last| last == MorsePattern::EMPTY)
        };
        let parting = match element {
            Element::LetterGap => NO_SPACE_COST,
            Element::WordGap if starts_word() && self.pending.prosign().is_none() => {
                SPACE_AFTER_ONE_LETTER_COST
            }
            Element::WordGap => SPACE_COST,
            _ => return 0.0,
        };
        parting + self.pending.rarity(false)
    }

    fn push(&mut self, element: Element) {
        if matches!(element, Element::LetterGap | Element::WordGap)
            && self.pending != MorsePattern::EMPTY
        {
            self.letters.push(self.pending);
        }
        if element == Element::WordGap {
            self.letters.push(MorsePattern::EMPTY);
        }
        self.pending = self.pending_after(element);
    }
}

/// Turns marks, and the gaps between them, into text.
#[derive(Clone, Debug)]
pub struct MorseDecoder {
    /// Never empty, and the likeliest first.
    hypotheses: Vec<Hypothesis>,
    /// The buffer in which the next hypotheses are built.
    spare: Vec<Hypothesis>,
    /// The text that is no longer revised, which every hypothesis continues.
    settled: Transcript,
    priors: [(f32, TimingModel); PRIORS],
    /// Whether any element has been timed.
    has_timing: bool,
}

impl MorseDecoder {
    /// A decoder with no timing learnt, which appends to `settled`.
    pub fn new(settled: Transcript) -> Self {
        let mut decoder = Self {
            hypotheses: Vec::with_capacity(MAX_HYPOTHESES),
            spare: Vec::with_capacity(MAX_HYPOTHESES),
            settled,
            priors: TimingModel::priors(),
            has_timing: false,
        };
        decoder.reset(decoder.priors[0].1);
        decoder
    }

    /// The key was down for this long.
    pub fn mark(&mut self, milliseconds: f32) {
        self.step(&MARKS, Some(LogDuration::new(milliseconds)));
    }

    /// The key was up for this long, between two marks.
    pub fn gap(&mut self, milliseconds: f32) {
        if self.step(&GAPS, Some(LogDuration::new(milliseconds))) == Element::WordGap {
            let best = self.hypotheses[0].clone();
            self.add_priors(&best, NEW_SENDER_AT_WORD_COST);
        }
    }

    /// Adds an element whose kind a button has given, so that its length says nothing.
    pub fn known_element(&mut self, element: Element) {
        self.step(&[element], None);
    }

    /// Stops revising what has been keyed, and returns the text for editing. The timing is
    /// remembered, but the next marks may turn out to be another sender's.
    pub fn settle(&mut self) -> &mut Transcript {
        let best = self.best(false).clone();
        write(&best, &mut self.settled);
        self.reset(best.timing);
        &mut self.settled
    }

    /// Forgets the marks of the last letter, and keeps only the best hypothesis.
    pub fn drop_pending_letter(&mut self) {
        self.hypotheses.truncate(1);
        self.hypotheses[0].pending = MorsePattern::EMPTY;
    }

    /// Writes the best hypothesis into `text`. `may_go_on` says that its last letter may get more
    /// marks.
    pub fn write_best(&self, may_go_on: bool, text: &mut Transcript) {
        text.copy_from(&self.settled);
        write(self.best(may_go_on), text);
    }

    /// The marks of the likeliest last letter.
    pub fn pending(&self) -> MorsePattern {
        self.hypotheses[0].pending
    }

    /// What the pending letter would be after a mark of this length.
    pub fn pending_after_mark(&self, milliseconds: f32) -> MorsePattern {
        let branches = self.branches(&MARKS, Some(LogDuration::new(milliseconds)));
        let best = branches.min_by(|a, b| a.lower_bound.total_cmp(&b.lower_bound));
        best.map_or(MorsePattern::EMPTY, |best| {
            self.hypotheses[usize::from(best.parent)].pending_after(best.element)
        })
    }

    /// Whether a gap of this length would surely end the letter.
    pub fn is_letter_gap(&self, milliseconds: f32) -> bool {
        let mut least = [f32::MAX; 2];
        for branch in self.branches(&GAPS, Some(LogDuration::new(milliseconds))) {
            // Both sides are judged without the cost of the next letter, which one of them has yet
            // to pay.
            let ends = branch.element != Element::MarkGap;
            let cost = if ends {
                branch.cost
            } else {
                branch.lower_bound
            };
            least[usize::from(ends)] = least[usize::from(ends)].at_most(cost);
        }
        least[1] + LETTER_END_MARGIN < least[0]
    }

    /// The sender's speed, by the best hypothesis.
    pub fn words_per_minute(&self) -> f32 {
        self.hypotheses[0].timing.words_per_minute()
    }

    fn best(&self, may_go_on: bool) -> &Hypothesis {
        let cost = |hypothesis: &Hypothesis| match hypothesis.pending {
            MorsePattern::EMPTY => hypothesis.cost + MorsePattern::EMPTY.rarity(true),
            pending => hypothesis.cost + pending.rarity(may_go_on),
        };
        let best = self
            .hypotheses
            .iter()
            .min_by(|a, b| cost(a).total_cmp(&cost(b)));
        best.unwrap_or(&self.hypotheses[0])
    }

    fn reset(&mut self, timing: TimingModel) {
        let blank = Hypothesis {
            cost: 0.0,
            timing: timing.after_rest(),
            letters: ArrayVec::new(),
            pending: MorsePattern::EMPTY,
        };
        self.hypotheses.clear();
        self.hypotheses
            .extend(self.has_timing.then(|| blank.clone()));
        self.add_priors(&blank, NEW_SENDER_AT_REST_COST);
    }

    fn add_priors(&mut self, after: &Hypothesis, penalty: f32) {
        self.hypotheses
            .extend(self.priors.iter().map(|&(cost, timing)| Hypothesis {
                cost: after.cost + penalty + cost,
                timing,
                ..after.clone()
            }));
    }

    fn branches(
        &self,
        elements: &[Element],
        length: Option<LogDuration>,
    ) -> impl Iterator<Item = Branch> {
        (0..)
            .zip(&self.hypotheses)
            .flat_map(move |(from, hypothesis)| {
                elements.iter().map(move |&element| {
                    let misfit =
                        length.map_or(0.0, |length| hypothesis.timing.cost(element, length));
                    let cost = hypothesis.cost + hypothesis.cost_of(element) + misfit;
                    Branch {
                        lower_bound: cost + hypothesis.pending_after(element).rarity(true),
                        cost,
                        parent: from,
                        element,
                    }
                })
            })
    }

    /// Adds an element that is one of these kinds, and returns the likeliest kind.
    fn step(&mut self, elements: &[Element], length: Option<LogDuration>) -> Element {
        self.make_room();
        self.has_timing |= length.is_some();
        let mut branches = ArrayVec::<Branch, { MAX_HYPOTHESES * GAPS.len() }>::new();
        // An insertion sort, so that ties keep their order on every machine.
        for branch in self.branches(elements, length) {
            let place = branches.partition_point(|other| other.lower_bound <= branch.lower_bound);
            branches.insert(place, branch);
        }
        let best = branches[0];
        self.spare.clear();
        for branch in branches.into_iter().take(MAX_BRANCHES_TRIED) {
            if self.spare.len() == BEAM_WIDTH
                || branch.lower_bound > best.lower_bound + BEAM_COST_MARGIN
            {
                break;
            }
            let mut next = self.hypotheses[usize::from(branch.parent)].clone();
            next.cost = branch.cost - best.cost;
            next.push(branch.element);
            if let Some(length) = length {
                next.timing.learn(branch.element, length);
            }
            // A hypothesis in the same state as a better one can never overtake it.
            let is_outdone = |better: &Hypothesis| {
                better.pending == next.pending && better.timing.is_similar(&next.timing)
            };
            if !self.spare.iter().any(is_outdone) {
                self.spare.push(next);
            }
        }
        std::mem::swap(&mut self.hypotheses, &mut self.spare);
        best.element
    }

    /// Settles the oldest letters, and drops any hypothesis that has run far ahead of the best.
    fn make_room(&mut self) {
        let is_full = |hypothesis: &Hypothesis| hypothesis.letters.remaining_capacity() < 2;
        while self.hypotheses[0].letters.len() > REVISABLE_LETTERS {
            let oldest = self.hypotheses[0].letters[0];
            self.settled.write(oldest);
            self.hypotheses
                .retain_mut(|hypothesis| hypothesis.letters.pop_at(0) == Some(oldest));
        }
        self.hypotheses.retain(|hypothesis| !is_full(hypothesis));
    }
}

fn write(hypothesis: &Hypothesis, text: &mut Transcript) {
    hypothesis
        .letters
        .iter()
        .for_each(|&letter| text.write(letter));
    if hypothesis.pending != MorsePattern::EMPTY {
        text.write(hypothesis.pending);
    }
}

/// Decodes a line of signed milliseconds: positive with the key down, negative with it up. A gap
/// shorter than [`BOUNCE_MS`] is the key's chatter, and part of the mark.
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
        let bounce = spans.pop_if(|last| span > 0.0 && *last < 0.0 && -*last < BOUNCE_MS);
        let span = span - bounce.unwrap_or(0.0);
        match spans.last_mut() {
            _ if span == 0.0 => {}
            Some(last) if (*last > 0.0) == (span > 0.0) => *last += span,
            None if span < 0.0 => {}
            _ => spans.push(span),
        }
    }
    spans.pop_if(|last| *last < 0.0);
    let mut decoder = MorseDecoder::new(Transcript::unbounded());
    for span in spans {
        if span > 0.0 {
            decoder.mark(span);
        } else {
            decoder.gap(-span);
        }
    }
    Ok(decoder.settle().words().into())
}

#[cfg(test)]
mod tests;
