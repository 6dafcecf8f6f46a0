//! A floor's access code, and the accomplice's tapping of it on the pipes.

use arrayvec::ArrayString;

use super::input::{HeistEvent, HeistEvents};
use crate::base::maths::{Rng, StateHasher};
use crate::chat::morse::{KeyingSpeed, MorsePlayback};

/// The letters of two or three marks. A letter of one mark says too little about the sender's
/// timing.
const CODE_LETTERS: &[u8] = b"ADGIKMNORSUW";
/// Those with both a dot and a dash, which show a listener at once how long each is.
const FIRST_LETTERS: &[u8] = b"ADGKNRUW";
/// Letters at about ten words a minute, with time to think between them.
const PACE: KeyingSpeed = KeyingSpeed {
    dot_ticks: 7,
    letter_gap_ticks: 45,
};

/// The few letters that open a floor's lock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AccessCode(ArrayString<8>);

impl AccessCode {
    /// Converts keyed text to capitals, drops its spaces, and cuts it off past any code's length.
    pub fn from_keyed(text: &str) -> Self {
        let mut code = ArrayString::new();
        for letter in text.chars().filter(|letter| !letter.is_whitespace()) {
            if code.try_push(letter.to_ascii_uppercase()).is_err() {
                break;
            }
        }
        Self(code)
    }

    fn random(rng: &mut Rng, letters: usize) -> Self {
        let mut code = ArrayString::new();
        while code.len() < letters {
            let choice = if code.is_empty() {
                FIRST_LETTERS
            } else {
                CODE_LETTERS
            };
            let letter = char::from(choice[rng.below(choice.len())]);
            if !code.contains(letter) {
                code.push(letter);
            }
        }
        Self(code)
    }
}

/// Taps a floor's code on the pipes, and tracks how much of it has been given away.
#[derive(Clone, Debug)]
pub struct CodeTapper {
    code: AccessCode,
    playback: Option<MorsePlayback>,
    is_down: bool,
    /// The most letters that have been tapped so far.
    revealed: usize,
}

impl CodeTapper {
    pub(super) fn new(rng: &mut Rng, letters: usize) -> Self {
        Self {
            code: AccessCode::random(rng, letters),
            playback: None,
            is_down: false,
            revealed: 0,
        }
    }

    /// As much of the code as the player has been told, for the caption.
    pub fn revealed(&self) -> &str {
        &self.code.0[..self.revealed]
    }

    /// How many letters the lock takes.
    pub fn code_len(&self) -> usize {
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

    pub(super) fn is_revealed(&self) -> bool {
        self.revealed == self.code_len()
    }

    pub(super) fn is_code(&self, keyed: AccessCode) -> bool {
        keyed == self.code
    }

    pub(super) fn start(&mut self) {
        self.playback = Some(MorsePlayback::default());
    }

    pub(super) fn update(&mut self, events: &mut HeistEvents) {
        let Some(playback) = &mut self.playback else {
            return;
        };
        let before = playback.heard(&self.code.0).len();
        let key = playback.tick(&self.code.0, PACE);
        let heard = playback.heard(&self.code.0);
        let is_down = key == Some(true);
        if std::mem::replace(&mut self.is_down, is_down) != is_down {
            events.push(HeistEvent::Tap { is_down });
        }
        if let Some(letter) = heard[before..].chars().next() {
            events.push(HeistEvent::Tapped(letter));
        }
        self.revealed = self.revealed.max(heard.len());
        if key.is_none() {
            self.playback = None;
        }
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            code,
            playback,
            is_down,
            revealed,
        } = *self;
        hasher.write_bytes(code.0.as_bytes());
        hasher.write_bytes(&[revealed as u8, is_down.into(), playback.is_some().into()]);
    }
}
