//! Reads the statements of a tune's text.

use super::section::{PartDraft, Player, PlayerKind, SectionDraft};
use super::{MusicScore, parse_integer};
use crate::audio::instrument::{Instrument, parse_number};
use crate::audio::intensity::Intensities;

const MAX_ECHO_TICKS: i32 = 45;
// These keep the largest score within the console's memory.
const MAX_INSTRUMENTS: usize = 12;
const MAX_KITS: usize = 4;
const MAX_SECTIONS: usize = 32;
/// The words that only start statements. A tune that is older than the others may use those as names.
const RESERVED: [&str; 8] = [
    "version",
    "step_ticks",
    "bar_steps",
    "echo_ticks",
    "instrument",
    "section",
    "order",
    "drums",
];

pub struct ScoreParser<'a> {
    score: MusicScore,
    level: f32,
    /// Of two with one name, the later counts.
    players: Vec<Player<'a>>,
    drafts: Vec<SectionDraft<'a>>,
}

/// The players that every tune has without declaring them.
const BUILT_IN: [(&str, PlayerKind); 2] =
    [("drums", PlayerKind::Kit), ("chords", PlayerKind::Chords)];

impl<'a> ScoreParser<'a> {
    pub fn new() -> Self {
        let when = Intensities::ALL;
        Self {
            score: MusicScore {
                step_ticks: 15,
                bar_steps: 8,
                echo_ticks: 30,
                has_layers: false,
                instruments: Vec::new(),
                sections: Vec::new(),
                order: Vec::new(),
                zones: Vec::new(),
                zone_of_key: Vec::new(),
            },
            level: 1.0,
            players: BUILT_IN
                .map(|(name, kind)| Player { name, kind, when })
                .into(),
            drafts: Vec::new(),
        }
    }

    pub fn parse_statement(&mut self, line: usize, statement: &'a str) -> Result<(), String> {
        let (first, rest) = statement
            .split_once(char::is_whitespace)
            .unwrap_or((statement, ""));
        if let Some(&player) = self.players.iter().rfind(|it| it.name == first) {
            return self.parse_part(line, player, rest.trim());
        }
        match first {
            "step_ticks" | "bar_steps" | "echo_ticks" if !self.drafts.is_empty() => {
                return Err(format!("`{first}` comes before the first section"));
            }
            "step_ticks" => self.score.step_ticks = parse_integer(rest, 2..=120)? as u32,
            "bar_steps" => self.score.bar_steps = parse_integer(rest, 1..=32)? as u32,
            "echo_ticks" => self.score.echo_ticks = parse_integer(rest, 1..=MAX_ECHO_TICKS)? as u16,
            "level" => {
                let section = self.drafts.last_mut().map(|draft| &mut draft.level);
                *section.unwrap_or(&mut self.level) = parse_number(rest.trim(), 1.0)?;
            }
            "instrument" | "kit" => self.parse_player(first == "kit", rest)?,
            "section" => self.parse_section(line, rest)?,
            "order" => {
                for word in rest.split_whitespace() {
                    let (name, semitones) = split_shift(word, 12)?;
                    let section = self.find_section(name)?;
                    self.score.order.push((section, semitones as i8));
                }
            }
            _ => return Err(format!("there is no instrument `{first}` above")),
        }
        Ok(())
    }

    /// The score, but for its zones. An error has its line and its cause.
    pub fn finish(mut self) -> Result<MusicScore, (usize, String)> {
        let finish = |draft: &SectionDraft| draft.finish(self.score.bar_steps, self.level);
        self.score.sections = self.drafts.iter().map(finish).collect::<Result<_, _>>()?;
        self.score.has_layers = self.players.iter().any(|it| it.when != Intensities::ALL);
        Ok(self.score)
    }

    fn parse_player(&mut self, is_kit: bool, rest: &'a str) -> Result<(), String> {
        let mut words = rest.split_whitespace();
        let name = words.next().ok_or("an instrument needs a name")?;
        let declared = &self.players[BUILT_IN.len()..];
        if RESERVED.contains(&name) || declared.iter().any(|it| it.name == name) {
            return Err(format!("the name `{name}` is taken"));
        }
        let when = words.clone().find_map(|word| word.strip_prefix("when="));
        let when = when.map_or(Ok(Intensities::ALL), Intensities::parse)?;
        let mut settings = words.filter(|word| !word.starts_with("when="));
        let index = self.score.instruments.len();
        let kind = if is_kit {
            if declared.len() - index == MAX_KITS {
                return Err(format!("a tune has at most {MAX_KITS} kits"));
            }
            if let Some(word) = settings.next() {
                return Err(format!("`{word}` is not a setting of a kit"));
            }
            PlayerKind::Kit
        } else {
            if index == MAX_INSTRUMENTS {
                return Err(format!("a tune has at most {MAX_INSTRUMENTS} instruments"));
            }
            let instrument = Instrument::parse(settings)?;
            let lowest = instrument.lowest_key;
            self.score.instruments.push(instrument);
            let index = index as u8;
            PlayerKind::Instrument { index, lowest }
        };
        self.players.push(Player { name, kind, when });
        Ok(())
    }

    fn parse_section(&mut self, line: usize, rest: &'a str) -> Result<(), String> {
        let words: Vec<_> = rest.split_whitespace().collect();
        let (name, like, left_out) = match words[..] {
            [name] => (name, None, &[][..]),
            [name, "like", other] => (name, Some(other), &[][..]),
            [name, "like", other, "without", _, ..] => (name, Some(other), &words[4..]),
            _ => return Err("write `section NAME` or `section NAME like OTHER`".into()),
        };
        let like = like.map(|other| self.find_section(other)).transpose()?;
        if self.find_section(name).is_ok() {
            return Err(format!("the name `{name}` is taken"));
        }
        if self.drafts.len() == MAX_SECTIONS {
            return Err(format!("a tune has at most {MAX_SECTIONS} sections"));
        }
        let mut draft = SectionDraft {
            name,
            line,
            level: 1.0,
            parts: like.map_or(Vec::new(), |other| self.drafts[other].parts.clone()),
        };
        for part in left_out {
            (draft.take_part(part)).ok_or_else(|| format!("there is no `{part}` to leave out"))?;
        }
        self.drafts.push(draft);
        Ok(())
    }

    fn find_section(&self, name: &str) -> Result<usize, String> {
        let place = self.drafts.iter().position(|draft| draft.name == name);
        place.ok_or_else(|| format!("there is no section `{name}` above"))
    }

    fn parse_part(&mut self, line: usize, player: Player<'a>, bars: &'a str) -> Result<(), String> {
        let here = (self.drafts.len().checked_sub(1)).ok_or("notes come after a `section`")?;
        let earlier = self.drafts[here].take_part(player.name);
        let part = if let Some(source) = bars.strip_prefix("as ") {
            let (source, semitones) = split_shift(source.trim(), 24)?;
            let (section, name) = match source.split_once('.') {
                Some((section, name)) => (self.find_section(section)?, name),
                None => (here, source),
            };
            let part = self.drafts[section].part(name);
            let part = part.ok_or_else(|| format!("there is no part `{source}` above"))?;
            part.copy_for(player, line, semitones)?
        } else {
            // A part copied from another section is replaced. A part begun in this section is
            // continued.
            let begun = earlier.filter(|part| part.line > self.drafts[here].line);
            let mut part = begun.unwrap_or_else(|| PartDraft::new(player, line));
            part.line = line;
            part.add_bars(bars, self.score.bar_steps)?;
            part
        };
        self.drafts[here].parts.push(part);
        Ok(())
    }
}

/// Splits `name:2` into the name and its semitones.
fn split_shift(word: &str, most: i32) -> Result<(&str, i32), String> {
    let (name, shift) = word.split_once(':').unwrap_or((word, "0"));
    Ok((name, parse_integer(shift, -most..=most)?))
}
