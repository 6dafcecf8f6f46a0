//! A round of the speed trainer: words against the clock, each a little faster than the last.
//!
//! A sender keys each word before its fuse burns down, and the fuse is as long as the word takes at
//! the round's speed. A copier hears it once at that speed, and picks out its letters in turn.

use super::syllabus::DOT_TICKS_AT_1_WPM;
use super::{LessonSkill, Syllabus, length_in_dots, letters};
use crate::base::maths::{Rng, StateHasher};
use crate::chat::morse::{KeyingSpeed, MorsePattern, MorsePlayback};
use crate::sim::mission::Medal;
use crate::sim::time::ticks;

/// The words have the letters of at least this many lessons.
const LEAST_LESSONS: usize = 3;
/// A round starts this far under the player's best.
const RUN_UP_WPM: u32 = 5;
const ROUND_TICKS: u32 = ticks(60.0);
/// Each word that is the round's fastest yet puts this much back on the clock.
const BONUS_TICKS: u32 = ticks(3.0);
/// A sender's fuse is lit by their first mark, or else after this long.
const LOOK_TICKS: u32 = ticks(2.5);
/// The silence before a word is keyed to a copier.
const LEAD_TICKS: u32 = ticks(0.5);
/// A copier has this long after the word's end, for each letter.
const GRACE_TICKS: u32 = ticks(0.9);
/// A sender who has keyed enough letters, and rests this long, has finished.
const GARBLED_TICKS: u32 = ticks(0.9);
/// How long a right answer and a miss are shown.
const SHOWN_TICKS: [u32; 2] = [ticks(0.6), ticks(1.6)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpeedPhase {
    /// Waiting for the player to start.
    Ready,
    Asking,
    /// The word was right, and the speed has gone up by this much.
    Right(u32),
    Wrong,
    TooSlow,
    Over,
}

/// A round in progress.
#[derive(Clone, Debug)]
pub struct SpeedRun {
    pub skill: LessonSkill,
    pub phase: SpeedPhase,
    /// Ticks since `phase` last changed.
    pub phase_ticks: u32,
    /// The speed that is asked, in words a minute.
    pub wpm: u32,
    /// The highest speed at which a word has come right, or 0.
    pub top_wpm: u32,
    /// The player's best before this round, or 0.
    pub best_wpm: u32,
    pub right: u32,
    pub lives: u32,
    /// It runs only while a word is asked.
    pub clock_ticks: u32,
    /// How many of the word's letters a copier has picked out.
    pub copied: usize,
    /// The next of those, among three that sound like it.
    pub choices: [char; 4],
    pub is_lamp_lit: bool,
    /// The one that is asked is the last. Never empty.
    words: Vec<String>,
    known_letters: String,
    burnt_ticks: u32,
    /// How long a sender's key has been up.
    rest_ticks: u32,
    playback: MorsePlayback,
    rng: Rng,
}

impl SpeedRun {
    pub const SLOWEST_WPM: u32 = 5;
    /// A dot is then under three ticks long.
    pub const FASTEST_WPM: u32 = 30;
    pub const LIVES: u32 = 3;

    /// The speeds that earn bronze, silver and gold.
    pub fn medal_wpm(skill: LessonSkill) -> [u32; 3] {
        match skill {
            LessonSkill::Send => [8, 12, 16],
            LessonSkill::Listen => [8, 13, 18],
        }
    }

    /// A round for a player who has passed the first `lessons` lessons in this skill.
    pub fn new(
        syllabus: &Syllabus,
        skill: LessonSkill,
        lessons: usize,
        best_wpm: u32,
        mut rng: Rng,
    ) -> Self {
        let known_letters = syllabus.letters_of(lessons.max(LEAST_LESSONS));
        let mut words = syllabus.speed_words(&known_letters);
        rng.shuffle(&mut words);
        Self {
            skill,
            phase: SpeedPhase::Ready,
            phase_ticks: 0,
            wpm: (best_wpm.saturating_sub(RUN_UP_WPM)).clamp(Self::SLOWEST_WPM, Self::FASTEST_WPM),
            top_wpm: 0,
            best_wpm,
            right: 0,
            lives: Self::LIVES,
            clock_ticks: ROUND_TICKS,
            copied: 0,
            choices: [' '; 4],
            is_lamp_lit: false,
            words,
            known_letters,
            burnt_ticks: 0,
            rest_ticks: 0,
            playback: MorsePlayback::default(),
            rng,
        }
    }

    pub fn word(&self) -> &str {
        self.words.last().map_or("", String::as_str)
    }

    pub fn medal(&self) -> Option<Medal> {
        let medals = [Medal::Bronze, Medal::Silver, Medal::Gold].into_iter();
        let earned = (medals.zip(Self::medal_wpm(self.skill))).filter(|it| it.1 <= self.top_wpm);
        earned.map(|(medal, _)| medal).next_back()
    }

    /// Whether no more words will be asked, so that the result can't change.
    pub fn is_final(&self) -> bool {
        self.phase != SpeedPhase::Asking && (self.lives == 0 || self.clock_ticks == 0)
    }

    /// How long so many dots take at the speed that is asked.
    pub fn dots_to_ticks(&self, dots: usize) -> u32 {
        ((dots * DOT_TICKS_AT_1_WPM) as u32).div_ceil(self.wpm)
    }

    fn word_ticks(&self) -> u32 {
        self.dots_to_ticks(length_in_dots(self.word()))
    }

    fn fuse_ticks(&self) -> u32 {
        let letters = self.word().chars().count() as u32;
        self.word_ticks() + GRACE_TICKS * letters * u32::from(self.skill == LessonSkill::Listen)
    }

    /// How much of the word's time is gone, from 0 to 1.
    pub fn burnt(&self) -> f32 {
        self.burnt_ticks as f32 / self.fuse_ticks().max(self.burnt_ticks) as f32
    }

    pub fn start(&mut self) {
        if self.phase == SpeedPhase::Ready {
            self.ask();
        }
    }

    pub fn update(&mut self) {
        self.phase_ticks = self.phase_ticks.saturating_add(1);
        let is_right = matches!(self.phase, SpeedPhase::Right(_));
        match self.phase {
            SpeedPhase::Ready | SpeedPhase::Over => {}
            SpeedPhase::Asking => self.update_question(),
            _ if self.phase_ticks < SHOWN_TICKS[usize::from(!is_right)] => {}
            _ if self.is_final() => self.enter(SpeedPhase::Over),
            _ => self.ask(),
        }
    }

    /// The word in hand may be finished after the clock has run out.
    fn update_question(&mut self) {
        self.clock_ticks = self.clock_ticks.saturating_sub(1);
        let wait_ticks = [LOOK_TICKS, LEAD_TICKS][self.skill as usize];
        if self.burnt_ticks == 0 && self.phase_ticks < wait_ticks {
            return;
        }
        self.burnt_ticks += 1;
        if self.skill == LessonSkill::Listen {
            // A dot is seldom a whole number of ticks, so the word is played at 1 a minute, sped up.
            let speed = KeyingSpeed::standard(DOT_TICKS_AT_1_WPM as u8);
            let word = self.words.last().map_or("", String::as_str);
            for _ in 0..self.wpm {
                self.is_lamp_lit = self.playback.tick(word, speed) == Some(true);
            }
        }
        if self.burnt_ticks > self.fuse_ticks() {
            self.miss(SpeedPhase::TooSlow);
        }
    }

    /// Takes one tick of a sender's key, and what it has decoded.
    pub fn observe_key(&mut self, is_down: bool, read: &str) {
        if self.phase != SpeedPhase::Asking {
            return;
        }
        self.rest_ticks = if is_down { 0 } else { self.rest_ticks + 1 };
        if is_down {
            self.burnt_ticks = self.burnt_ticks.max(1);
        } else if letters(read).eq(letters(self.word())) {
            self.score(4 * self.burnt_ticks < 3 * self.fuse_ticks());
        } else if letters(read).count() >= letters(self.word()).count()
            && self.rest_ticks > GARBLED_TICKS
        {
            self.miss(SpeedPhase::Wrong);
        }
    }

    /// Takes a copier's choice, and returns whether one could be made.
    pub fn choose(&mut self, choice: usize) -> bool {
        let is_open = self.phase == SpeedPhase::Asking && self.burnt_ticks > 0;
        let Some(&letter) = self.choices.get(choice).filter(|_| is_open) else {
            return false;
        };
        if self.word().chars().nth(self.copied) != Some(letter) {
            self.miss(SpeedPhase::Wrong);
            return true;
        }
        self.copied += 1;
        if self.copied == self.word().chars().count() {
            self.score(self.burnt_ticks < self.word_ticks() + GRACE_TICKS);
        } else {
            self.offer_letters();
        }
        true
    }

    /// An answer that came with time to spare takes two steps up.
    fn score(&mut self, is_quick: bool) {
        self.right += 1;
        if self.wpm > self.top_wpm && self.clock_ticks > 0 {
            self.clock_ticks += BONUS_TICKS;
        }
        self.top_wpm = self.top_wpm.max(self.wpm);
        let step = (1 + u32::from(is_quick)).min(Self::FASTEST_WPM - self.wpm);
        self.wpm += step;
        self.enter(SpeedPhase::Right(step));
    }

    fn miss(&mut self, how: SpeedPhase) {
        self.lives -= 1;
        self.wpm = (self.wpm - 1).max(Self::SLOWEST_WPM);
        self.enter(how);
    }

    fn ask(&mut self) {
        self.words.rotate_right(1);
        self.copied = 0;
        self.burnt_ticks = 0;
        self.rest_ticks = 0;
        self.playback = MorsePlayback::default();
        self.offer_letters();
        self.enter(SpeedPhase::Asking);
    }

    /// Mixes the word's next letter with those that differ from it by the fewest marks.
    fn offer_letters(&mut self) {
        let answer = self.word().chars().nth(self.copied).unwrap_or(' ');
        let marks = |letter| {
            MorsePattern::for_letter(letter)
                .unwrap_or(MorsePattern::EMPTY)
                .marks()
        };
        let mut others = [(usize::MAX, '?'); 3];
        for letter in self.known_letters.chars().filter(|&it| it != answer) {
            let differences = marks(letter)
                .zip(marks(answer))
                .filter(|(a, b)| a != b)
                .count();
            let distance = differences + marks(letter).len().abs_diff(marks(answer).len());
            others[2] = others[2].min((8 * distance + self.rng.below(12), letter));
            others.sort_unstable();
        }
        self.choices = [answer, others[0].1, others[1].1, others[2].1];
        self.rng.shuffle(&mut self.choices);
    }

    fn enter(&mut self, phase: SpeedPhase) {
        self.phase = phase;
        self.phase_ticks = 0;
        self.is_lamp_lit = false;
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            skill,
            phase_ticks,
            wpm,
            top_wpm,
            right,
            lives,
            clock_ticks,
            copied,
            burnt_ticks,
            rest_ticks,
            // Fixed for the whole round.
            best_wpm: _,
            known_letters: _,
            // These follow from the rest, and from the word.
            phase: _,
            choices: _,
            is_lamp_lit: _,
            words: _,
            playback: _,
            rng: _,
        } = *self;
        hasher.write_bytes(self.word().as_bytes());
        let counts = [
            phase_ticks,
            wpm,
            top_wpm,
            right,
            lives,
            clock_ticks,
            burnt_ticks,
            rest_ticks,
        ];
        for number in counts.into_iter().chain([skill as u32, copied as u32]) {
            hasher.write_u32(number);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::RepoStorage;

    fn started(skill: LessonSkill, lessons: usize, best_wpm: u32, seed: u64) -> SpeedRun {
        let syllabus = Syllabus::load(&RepoStorage).unwrap();
        let mut run = SpeedRun::new(&syllabus, skill, lessons, best_wpm, Rng::new(seed, "test"));
        run.start();
        run
    }

    /// Plays a round as a sender who needs as long for each word as it takes at `wpm`.
    fn send_at(wpm: u32) -> SpeedRun {
        let mut run = started(LessonSkill::Send, 12, 0, 1);
        while run.phase != SpeedPhase::Over {
            run.update();
            let word = run.word().to_owned();
            let is_done =
                run.phase_ticks >= (length_in_dots(&word) * DOT_TICKS_AT_1_WPM) as u32 / wpm;
            run.observe_key(!is_done, if is_done { &word } else { "" });
        }
        run
    }

    #[test]
    fn a_round_finds_the_speed_at_which_somebody_sends() {
        for (wpm, medal) in [
            (6, None),
            (9, Some(Medal::Bronze)),
            (13, Some(Medal::Silver)),
            (20, Some(Medal::Gold)),
        ] {
            let run = send_at(wpm);
            assert!(
                (wpm - 1..=wpm + 1).contains(&run.top_wpm),
                "{wpm}: {}",
                run.top_wpm
            );
            assert_eq!(run.medal(), medal);
        }
    }

    #[test]
    fn even_a_perfect_round_ends_and_an_idle_one_ends_with_nothing() {
        let perfect = send_at(60);
        assert_eq!(
            (perfect.top_wpm, perfect.lives, perfect.clock_ticks),
            (SpeedRun::FASTEST_WPM, SpeedRun::LIVES, 0)
        );
        for skill in LessonSkill::ALL {
            let mut run = started(skill, 12, 0, 1);
            (0..2 * ROUND_TICKS).for_each(|_| run.update());
            assert_eq!((run.phase, run.top_wpm), (SpeedPhase::Over, 0));
        }
    }

    #[test]
    fn guessing_letters_earns_no_medal() {
        for seed in 0..50 {
            let mut run = started(LessonSkill::Listen, 12, 0, seed);
            let mut rng = Rng::new(seed, "guesses");
            while run.phase != SpeedPhase::Over {
                run.update();
                run.choose(rng.below(4));
            }
            assert_eq!(run.medal(), None, "{seed}");
        }
    }

    #[test]
    fn a_word_is_keyed_to_a_copier_at_the_speed_that_is_shown() {
        let mut run = started(LessonSkill::Listen, 12, 25, 1);
        *run.words.last_mut().unwrap() = "PARIS".into();
        let lit = Vec::from_iter((0..300).filter(|_| {
            run.update();
            run.is_lamp_lit
        }));
        // The standard word is 50 dots long, of which the last 7 are the gap after it.
        let ticks = lit[lit.len() - 1] - lit[0] + 1_u32;
        assert!(
            run.wpm == 20 && ticks.abs_diff(3600 / 20 * 43 / 50) <= 1,
            "{ticks}"
        );
    }

    #[test]
    fn a_beginner_is_asked_only_for_letters_that_they_have_learnt() {
        let [beginner, graduate] =
            [0, 12].map(|lessons| started(LessonSkill::Listen, lessons, 0, 1));
        assert!(beginner.words.len() >= 25 && graduate.words.len() >= 100);
        let asked = beginner.words.concat() + &String::from_iter(beginner.choices);
        assert!(asked.chars().all(|letter| "ETSOANIKDRF".contains(letter)));
    }
}
