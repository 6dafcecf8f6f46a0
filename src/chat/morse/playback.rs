//! Plays a text as morse, one tick at a time.

use super::MorsePattern;

/// How fast a text is keyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyingSpeed {
    /// A dot, and the rest between the marks of a letter. A dash is three.
    pub dot_ticks: u8,
    /// The rest after a letter. A space adds a third as much again.
    pub letter_gap_ticks: u8,
}

impl KeyingSpeed {
    /// With the standard's gap of three dots between letters.
    pub const fn standard(dot_ticks: u8) -> Self {
        Self {
            dot_ticks,
            letter_gap_ticks: 3 * dot_ticks,
        }
    }
}

/// How far the keying of a text has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MorsePlayback {
    keyed_bytes: usize,
    /// How many marks of the next letter have begun.
    marks: usize,
    is_down: bool,
    ticks_left: u16,
}

impl MorsePlayback {
    /// Advances one tick, and returns whether the key is down in it. Returns `None` once the text
    /// and the gap after it are over. A character that has no morse passes in silence.
    pub fn tick(&mut self, text: &str, speed: KeyingSpeed) -> Option<bool> {
        if self.ticks_left == 0 {
            let letter = text.get(self.keyed_bytes..)?.chars().next()?;
            let [dot, gap] = [speed.dot_ticks, speed.letter_gap_ticks].map(u16::from);
            let pattern = MorsePattern::for_letter(letter).unwrap_or(MorsePattern::EMPTY);
            (self.is_down, self.ticks_left) = match pattern.marks().nth(self.marks) {
                Some(_) if self.is_down => (false, dot),
                Some(dash) => {
                    self.marks += 1;
                    (true, if dash { 3 * dot } else { dot })
                }
                None => {
                    self.keyed_bytes += letter.len_utf8();
                    self.marks = 0;
                    (false, if letter == ' ' { gap * 4 / 3 } else { gap })
                }
            };
        }
        self.ticks_left = self.ticks_left.saturating_sub(1);
        Some(self.is_down)
    }

    /// As much of the text as has been heard.
    pub fn heard<'a>(&self, text: &'a str) -> &'a str {
        text.get(..self.keyed_bytes).unwrap_or(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keyed(text: &str) -> String {
        let mut playback = MorsePlayback::default();
        std::iter::from_fn(|| playback.tick(text, KeyingSpeed::standard(1)))
            .map(|is_down| if is_down { '=' } else { '_' })
            .collect()
    }

    #[test]
    fn a_text_is_keyed_with_the_standards_timing() {
        assert_eq!(keyed("AN E"), "=_===___===_=_______=___");
    }

    #[test]
    fn a_hidden_word_makes_no_sound() {
        assert_eq!(keyed("**E"), "______=___");
    }

    #[test]
    fn a_letter_appears_once_its_last_mark_has_sounded() {
        let mut playback = MorsePlayback::default();
        let heard = [(); 5].map(|()| {
            playback.tick("IT", KeyingSpeed::standard(1));
            playback.heard("IT")
        });
        assert_eq!(heard, ["", "", "", "I", "I"]);
    }
}
