//! The text being typed on the keyboard page, and which letters each field accepts.

use crate::app::profile::Profile;
use crate::audio::Sound;
use crate::base::shared_seed::SEED_DIGITS;
use crate::base::unicode::{composed, describe_char, is_letter_or_digit, straightened};
use crate::chat::{MAX_NAME_CHARS, is_name_char};
use crate::net::{MAX_PASSWORD_CHARS, RoomCode};
use crate::sim::mission::Scene;

const ADDRESS_LETTERS: usize = 80;

/// What is being typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextField {
    Name,
    Address,
    Code,
    Password,
    /// The seed of a patrol, or of the Salvager's endless mode.
    Seed(Scene),
}

impl TextField {
    fn capacity(self) -> usize {
        match self {
            Self::Name => MAX_NAME_CHARS,
            Self::Address => ADDRESS_LETTERS,
            Self::Code => RoomCode::new().capacity(),
            Self::Password => MAX_PASSWORD_CHARS,
            Self::Seed(_) => SEED_DIGITS,
        }
    }

    pub fn accepts(self, letter: char) -> bool {
        match self {
            Self::Name | Self::Password => is_name_char(letter),
            Self::Address => is_letter_or_digit(letter) || "-_.:[]/~".contains(letter),
            Self::Code => letter.is_ascii_alphanumeric() || "-_".contains(letter),
            Self::Seed(_) => letter.is_ascii_digit(),
        }
    }

    fn refusal(self, letter: char) -> String {
        let field = match self {
            Self::Name => "A name",
            Self::Address => "An address",
            Self::Code => "A room's code",
            Self::Password => "A password",
            Self::Seed(_) => "A seed",
        };
        format!("{field} can have no {}.", describe_char(letter))
    }
}

/// What a key of the keyboard does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyStroke {
    Letter(char),
    Erase,
    Clear,
    /// Changes between capitals and small letters.
    Shift,
    /// Changes between plain letters and those with accents.
    Accents,
}

/// The text so far.
#[derive(Debug, Default)]
pub struct Draft {
    pub text: String,
    pub has_small_letters: bool,
    pub has_accents: bool,
    pub is_edited: bool,
    /// Why the last letter or the text was refused.
    pub error: Option<String>,
}

impl Draft {
    /// The draft that a newly opened keyboard starts with.
    pub fn new(field: TextField, profile: &Profile) -> Self {
        Self {
            text: match field {
                TextField::Name if !profile.needs_name() => {
                    profile.settings.shown_name().to_string()
                }
                _ => String::new(),
            },
            has_small_letters: matches!(field, TextField::Address | TextField::Password),
            ..Self::default()
        }
    }

    /// Takes a letter from a real keyboard, and returns the sound to play.
    pub fn type_letter(&mut self, field: TextField, letter: char) -> Sound {
        self.is_edited = true;
        self.error = None;
        self.push(field, letter);
        self.error = self.validate(field).err().or(self.error.take());
        match self.error {
            Some(_) => Sound::Refuse,
            None => Sound::Click,
        }
    }

    /// Takes a key of the on-screen keyboard, and returns the sound to play.
    pub fn press(&mut self, field: TextField, stroke: KeyStroke) -> Sound {
        self.is_edited = true;
        self.error = None;
        match stroke {
            KeyStroke::Letter(letter) if !field.accepts(letter) => {
                self.error = Some(field.refusal(letter));
                return Sound::Refuse;
            }
            KeyStroke::Letter(letter) => {
                if !self.push(field, letter) {
                    return Sound::Refuse;
                }
            }
            KeyStroke::Erase | KeyStroke::Clear if self.text.is_empty() => return Sound::Refuse,
            KeyStroke::Erase => _ = self.text.pop(),
            KeyStroke::Clear => self.text.clear(),
            KeyStroke::Shift => self.has_small_letters ^= true,
            KeyStroke::Accents => self.has_accents ^= true,
        }
        self.error = self.validate(field).err();
        Sound::Click
    }

    /// The trimmed text, or why it can't be submitted.
    pub fn finished_text(&self, field: TextField) -> Result<&str, String> {
        self.validate(field)?;
        match self.text.trim() {
            "" => Err("Type something first.".into()),
            text => Ok(text),
        }
    }

    /// The text as a seed, if it is one.
    pub fn seed(&self) -> Option<u32> {
        let is_digits = self.text.bytes().all(|byte| byte.is_ascii_digit());
        self.text.parse().ok().filter(|_| is_digits)
    }

    /// Adds a letter, or joins an accent to the last one, if there is room. One that the field can't
    /// hold goes in too, so that typing on past it can't make a name with a letter missing.
    fn push(&mut self, field: TextField, letter: char) -> bool {
        let text = straightened(&composed(&format!("{}{letter}", self.text)));
        if text.chars().count() > field.capacity() {
            self.error = Some(format!(
                "There is room for {} characters.",
                field.capacity()
            ));
            return false;
        }
        self.text = match field {
            TextField::Name | TextField::Password | TextField::Seed(_) => text,
            TextField::Address => {
                // A path's capitals count.
                let host = text.find("//").map_or(0, |at| at + 2);
                let path = text[host..].find('/').map_or(text.len(), |at| host + at);
                text[..path].to_lowercase() + &text[path..]
            }
            // A long code is shown with a space in it.
            TextField::Code => text.to_ascii_uppercase().replace(' ', ""),
        };
        true
    }

    /// Names the first letter of the text that the field can't hold.
    fn validate(&self, field: TextField) -> Result<(), String> {
        match self.text.chars().find(|&letter| !field.accepts(letter)) {
            Some(letter) => Err(format!("{} Erase it to go on.", field.refusal(letter))),
            None => Ok(()),
        }
    }
}
