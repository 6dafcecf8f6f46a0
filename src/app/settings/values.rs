//! The kinds of value that a setting can have: how each is read, written, shown and stepped.

use crate::base::controls::Buttons;
use crate::chat::{MAX_NAME_CHARS, PlayerName, parse_name};
use crate::render::boids::MAX_FISH;

/// The names of difficulties 1 to 3.
pub const DIFFICULTIES: [&str; 3] = ["Easy", "Normal", "Hard"];

/// The values that a setting may have, as text.
pub trait Values {
    type Value;

    /// Reads a word that is trimmed and in lower case.
    fn parse(&self, word: &str) -> Option<Self::Value>;

    /// Ends the sentence "`key` must be ...".
    fn expected(&self) -> String;

    /// The short form for `--help`.
    fn usage(&self) -> String;

    /// None for a value that a file gives by leaving the key out.
    fn to_toml(&self, value: &Self::Value) -> Option<String>;

    /// Reads a value as the player wrote it, or says why it is none.
    fn read(&self, key: &str, text: &str) -> Result<Self::Value, String> {
        let word = text.trim().to_ascii_lowercase();
        self.parse(&word).ok_or_else(|| self.refusal(key, text))
    }

    fn refusal(&self, key: &str, text: &str) -> String {
        format!("`{key}` must be {}, not `{text}`", self.expected())
    }
}

/// Values that the menu can show and step through.
pub trait MenuValues: Values {
    fn look(&self, value: &Self::Value) -> ValueLook;

    /// None if the value is at that end of its range.
    fn step(&self, value: &Self::Value, step: Step) -> Option<Self::Value>;
}

/// A change of a value in the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Down,
    Up,
    /// Up, and from the last value round to the first.
    Cycle,
}

impl Step {
    /// Steps among choices in ascending order. `now` need not be one of them.
    fn among<T: Copy + PartialOrd>(
        self,
        now: T,
        choices: impl IntoIterator<Item = T>,
    ) -> Option<T> {
        let choices = Vec::from_iter(choices);
        let above = choices.iter().find(|&&choice| choice > now);
        match self {
            Self::Down => choices.iter().rfind(|&&choice| choice < now),
            Self::Up => above,
            Self::Cycle => above.or(choices.first()),
        }
        .copied()
    }
}

/// How the menu shows a value.
pub enum ValueLook {
    Text(String),
    Switch(bool),
    Bars {
        lit: u8,
        total: u8,
    },
    /// By its name on the device in the player's hands.
    Button(Buttons),
}

fn quoted(word: impl std::fmt::Display) -> Option<String> {
    Some(format!("\"{word}\""))
}

/// "a, b or c".
pub fn or_list<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    match Vec::from_iter(words).as_slice() {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        words => words.concat(),
    }
}

/// On or off.
pub struct Switch;

impl Values for Switch {
    type Value = bool;

    fn parse(&self, word: &str) -> Option<bool> {
        match word {
            "on" | "true" => Some(true),
            "off" | "false" => Some(false),
            _ => None,
        }
    }

    fn expected(&self) -> String {
        "on or off".into()
    }

    fn usage(&self) -> String {
        "on|off".into()
    }

    fn to_toml(&self, &is_on: &bool) -> Option<String> {
        quoted(if is_on { "on" } else { "off" })
    }
}

impl MenuValues for Switch {
    fn look(&self, &is_on: &bool) -> ValueLook {
        ValueLook::Switch(is_on)
    }

    fn step(&self, &is_on: &bool, _: Step) -> Option<bool> {
        Some(!is_on)
    }
}

/// A whole number from 0 to a maximum.
pub struct UpTo {
    max: u8,
    has_bars: bool,
}

impl UpTo {
    /// Shown as digits.
    pub const fn number(max: u8) -> Self {
        Self {
            max,
            has_bars: false,
        }
    }

    /// Shown as a row of bars, which has room for ten.
    pub const fn bars(max: u8) -> Self {
        Self {
            max,
            has_bars: true,
        }
    }
}

impl Values for UpTo {
    type Value = u8;

    fn parse(&self, word: &str) -> Option<u8> {
        word.parse().ok().filter(|&level| level <= self.max)
    }

    fn expected(&self) -> String {
        format!("a whole number from 0 to {}", self.max)
    }

    fn usage(&self) -> String {
        format!("0..{}", self.max)
    }

    fn to_toml(&self, level: &u8) -> Option<String> {
        Some(level.to_string())
    }
}

impl MenuValues for UpTo {
    fn look(&self, &level: &u8) -> ValueLook {
        if self.has_bars {
            ValueLook::Bars {
                lit: level,
                total: self.max,
            }
        } else {
            ValueLook::Text(level.to_string())
        }
    }

    fn step(&self, &level: &u8, step: Step) -> Option<u8> {
        step.among(level, 0..=self.max)
    }
}

/// One of an enum's variants, each known by the word that the function gives.
pub struct OneOf<T: 'static>(pub &'static [T], pub fn(T) -> &'static str);

impl<T: Copy> OneOf<T> {
    fn words(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().copied().map(self.1)
    }
}

impl<T: Copy> Values for OneOf<T> {
    type Value = T;

    fn parse(&self, word: &str) -> Option<T> {
        self.0
            .iter()
            .copied()
            .find(|&choice| self.1(choice) == word)
    }

    fn expected(&self) -> String {
        or_list(self.words())
    }

    fn usage(&self) -> String {
        Vec::from_iter(self.words()).join("|")
    }

    fn to_toml(&self, &choice: &T) -> Option<String> {
        quoted(self.1(choice))
    }
}

impl<T: Copy + PartialEq> MenuValues for OneOf<T> {
    fn look(&self, &choice: &T) -> ValueLook {
        ValueLook::Text(self.1(choice).into())
    }

    fn step(&self, choice: &T, step: Step) -> Option<T> {
        let now = self.0.iter().position(|other| other == choice)?;
        step.among(now, 0..self.0.len()).map(|index| self.0[index])
    }
}

/// Any one of these buttons.
pub struct OneButton(pub Buttons);

impl Values for OneButton {
    type Value = Buttons;

    fn parse(&self, word: &str) -> Option<Buttons> {
        (self.0.iter()).find(|button| button.name().eq_ignore_ascii_case(word))
    }

    fn expected(&self) -> String {
        or_list(self.0.iter().map(Buttons::name))
    }

    fn usage(&self) -> String {
        Vec::from_iter(self.0.iter().map(Buttons::name)).join("|")
    }

    fn to_toml(&self, button: &Buttons) -> Option<String> {
        quoted(button.name())
    }
}

impl MenuValues for OneButton {
    fn look(&self, &button: &Buttons) -> ValueLook {
        ValueLook::Button(button)
    }

    fn step(&self, button: &Buttons, step: Step) -> Option<Buttons> {
        let choices = self.0.iter().map(|choice| choice.bits());
        (step.among(button.bits(), choices)).map(Buttons::from_bits_truncate)
    }
}

/// From 1 to 3, or one of [`DIFFICULTIES`].
pub struct Difficulty;

impl Values for Difficulty {
    type Value = u8;

    fn parse(&self, word: &str) -> Option<u8> {
        let is_meant = |&(level, name): &(u8, &str)| {
            word == level.to_string() || name.eq_ignore_ascii_case(word)
        };
        (1..)
            .zip(DIFFICULTIES)
            .find(is_meant)
            .map(|(level, _)| level)
    }

    fn expected(&self) -> String {
        "1, 2 or 3".into()
    }

    fn usage(&self) -> String {
        "1..3".into()
    }

    fn to_toml(&self, level: &u8) -> Option<String> {
        Some(level.to_string())
    }
}

impl MenuValues for Difficulty {
    fn look(&self, &level: &u8) -> ValueLook {
        ValueLook::Text(DIFFICULTIES[usize::from(level) - 1].into())
    }

    fn step(&self, &level: &u8, step: Step) -> Option<u8> {
        step.among(level, 1..=3)
    }
}

/// A number of fish, or None to leave it to the game.
pub struct FishCount;

impl Values for FishCount {
    type Value = Option<usize>;

    fn parse(&self, word: &str) -> Option<Option<usize>> {
        if word == "auto" {
            return Some(None);
        }
        word.parse()
            .ok()
            .filter(|&count| count <= MAX_FISH)
            .map(Some)
    }

    fn expected(&self) -> String {
        format!("auto, or a count from 0 to {MAX_FISH}")
    }

    fn usage(&self) -> String {
        format!("auto|0..{MAX_FISH}")
    }

    fn to_toml(&self, count: &Option<usize>) -> Option<String> {
        count.map_or(quoted("auto"), |count| Some(count.to_string()))
    }
}

impl MenuValues for FishCount {
    fn look(&self, count: &Option<usize>) -> ValueLook {
        ValueLook::Text(count.map_or("Auto".into(), |count| count.to_string()))
    }

    /// The menu offers a few counts, and then Auto. The file may name any count.
    fn step(&self, count: &Option<usize>, step: Step) -> Option<Option<usize>> {
        const AUTO: usize = usize::MAX;
        let choices = [0, 512, 1024, 2048, 4096, 6144, 8192, MAX_FISH, AUTO];
        let next = step.among(count.unwrap_or(AUTO), choices)?;
        Some((next != AUTO).then_some(next))
    }
}

/// From 0 to 1, or None to follow the real slider.
pub struct SliderPosition;

impl Values for SliderPosition {
    type Value = Option<f32>;

    fn parse(&self, word: &str) -> Option<Option<f32>> {
        let position = word.parse().ok()?;
        (0.0..=1.0).contains(&position).then_some(Some(position))
    }

    fn expected(&self) -> String {
        "from 0 to 1".into()
    }

    fn usage(&self) -> String {
        "0..1".into()
    }

    fn to_toml(&self, position: &Option<f32>) -> Option<String> {
        position.map(|position| position.to_string())
    }
}

/// A player's name, or None if they have never chosen one.
pub struct Name;

impl Values for Name {
    type Value = Option<PlayerName>;

    fn parse(&self, word: &str) -> Option<Self::Value> {
        parse_name(word).ok().map(Some)
    }

    fn expected(&self) -> String {
        format!("1 to {MAX_NAME_CHARS} letters, digits or spaces")
    }

    fn usage(&self) -> String {
        "TEXT".into()
    }

    fn to_toml(&self, name: &Self::Value) -> Option<String> {
        name.and_then(quoted)
    }

    /// A name keeps its case, and its refusal says what is wrong with it.
    fn read(&self, key: &str, text: &str) -> Result<Self::Value, String> {
        let refusal = |cause| format!("{}: {cause}", self.refusal(key, text));
        parse_name(text).map(Some).map_err(refusal)
    }
}
