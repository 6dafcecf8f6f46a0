//! A floor's access code, and the plant's tapping of it on the pipes.

use arrayvec::ArrayString;

use super::steps::{Happening, Happenings};
use crate::maths::{Dice, Digest};
use crate::morse::{Pace, Playback};

/// The letters of two or three marks. One of a single mark says too little of the hand that keys it.
const EASY: &[u8] = b"ADGIKMNORSUW";
/// Those of them that have a dot and a dash, which show a listener at once how long each is.
const MIXED: &[u8] = b"ADGKNRUW";
/// Letters at about ten words a minute, with time to think between them.
const PACE: Pace = Pace {
    dot_ticks: 7,
    letter_gap_ticks: 45,
};

/// A few letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Code(ArrayString<8>);

impl Code {
    /// What a text comes to at a lock: its spaces are dropped, and all past what any code could be.
    pub fn keyed(text: &str) -> Self {
        let mut code = ArrayString::new();
        for letter in text.chars().filter(|letter| !letter.is_whitespace()) {
            if code.try_push(letter.to_ascii_uppercase()).is_err() {
                break;
            }
        }
        Self(code)
    }

    fn draw(dice: &mut Dice, letters: usize) -> Self {
        let mut code = ArrayString::new();
        while code.len() < letters {
            let choice = if code.is_empty() { MIXED } else { EASY };
            let letter = char::from(choice[dice.below(choice.len())]);
            if !code.contains(letter) {
                code.push(letter);
            }
        }
        Self(code)
    }
}

/// The code, and how much of it has been given away.
#[derive(Clone, Debug)]
pub struct Pipes {
    code: Code,
    playback: Option<Playback>,
    is_down: bool,
    /// How many of its letters have been tapped, at the most.
    told: usize,
}

impl Pipes {
    pub(super) fn new(dice: &mut Dice, letters: usize) -> Self {
        Self {
            code: Code::draw(dice, letters),
            playback: None,
            is_down: false,
            told: 0,
        }
    }

    /// As much of the code as the player has been told, for the caption.
    pub fn told(&self) -> &str {
        &self.code.0[..self.told]
    }

    /// How many letters the lock takes.
    pub fn letters(&self) -> usize {
        self.code.0.len()
    }

    /// Whether the code is being tapped.
    pub fn is_tapping(&self) -> bool {
        self.playback.is_some()
    }

    /// Whether a tap is sounding.
    pub fn is_down(&self) -> bool {
        self.is_down
    }

    pub(super) fn is_told(&self) -> bool {
        self.told == self.letters()
    }

    pub(super) fn is_code(&self, keyed: Code) -> bool {
        keyed == self.code
    }

    pub(super) fn start(&mut self) {
        self.playback = Some(Playback::default());
    }

    pub(super) fn tick(&mut self, happenings: &mut Happenings) {
        let Some(playback) = &mut self.playback else {
            return;
        };
        let before = playback.heard(&self.code.0).len();
        let key = playback.tick(&self.code.0, PACE);
        let heard = playback.heard(&self.code.0);
        let is_down = key == Some(true);
        if std::mem::replace(&mut self.is_down, is_down) != is_down {
            happenings.add(Happening::Tap { is_down });
        }
        if let Some(letter) = heard[before..].chars().next() {
            happenings.add(Happening::Tapped(letter));
        }
        self.told = self.told.max(heard.len());
        if key.is_none() {
            self.playback = None;
        }
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.bytes(self.code.0.as_bytes());
        digest.bytes(&[
            self.told as u8,
            self.is_down.into(),
            self.is_tapping().into(),
        ]);
    }
}
