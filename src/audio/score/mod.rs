//! A tune as notes, ready to play. `docs/making/music.md` has the format of its text.

mod chord;
mod parser;
mod section;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::instrument::Instrument;
use super::intensity::Intensities;
use super::key_zone::{KeyZone, Note, ZONE_KEYS};
use super::sound::Drum;
use crate::base::assets::{Diagnostic, FormatVersion, TextFile};
pub(super) use chord::parse_key;
use parser::ScoreParser;

/// A tune's clips may take 2 MiB of the console's linear heap.
const MAX_TUNE_SAMPLES: u64 = 1 << 20;

/// A tune, ready to play.
#[derive(Clone, Debug)]
pub struct MusicScore {
    pub(super) step_ticks: u32,
    pub(super) bar_steps: u32,
    pub(super) echo_ticks: u16,
    /// Whether any part depends on the intensity.
    pub(super) has_layers: bool,
    pub(super) instruments: Vec<Instrument>,
    pub(super) sections: Vec<ScoreSection>,
    /// Indices into `sections`, each with its transposition in semitones. Never empty.
    pub(super) order: Vec<(usize, i8)>,
    /// The clips that its notes need.
    pub(super) zones: Vec<KeyZone>,
    /// For each instrument and each key that it plays, an index into `zones`.
    pub(super) zone_of_key: Vec<[u8; 128]>,
}

/// Some bars of every part, with their events in order of time.
#[derive(Clone, Debug)]
pub(super) struct ScoreSection {
    pub steps: u32,
    /// What the gain of each of its notes and drums is multiplied by.
    pub level: f32,
    pub events: Vec<ScoreEvent>,
}

/// A note or a drum that starts at `step` and is held for `steps`.
#[derive(Clone, Copy, Debug)]
pub(super) struct ScoreEvent {
    pub step: u16,
    pub steps: u16,
    pub sound: ScoreSound,
    pub when: Intensities,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ScoreSound {
    /// `key` is a MIDI key number: middle C is 60.
    Note {
        instrument: u8,
        key: u8,
    },
    Drum(Drum),
}

impl MusicScore {
    /// Reads a `.tune` file.
    pub fn parse(file: &TextFile) -> Result<Self, Diagnostic> {
        let on = |line, cause| Diagnostic::on_line(&file.name, line, cause);
        let mut statements = file.statements();
        let (mut last, first) = statements.next().unwrap_or((1, ""));
        let version = first.strip_prefix("version");
        let version = version.ok_or_else(|| on(last, "a tune starts with `version 1`".into()))?;
        version
            .trim()
            .parse::<FormatVersion>()
            .map_err(|cause| on(last, cause))?;
        let mut parser = ScoreParser::new();
        for (line, statement) in statements {
            parser
                .parse_statement(line, statement)
                .map_err(|cause| on(line, cause))?;
            last = line;
        }
        let mut score = parser.finish().map_err(|(line, cause)| on(line, cause))?;
        if score.order.is_empty() {
            return Err(on(
                last,
                "a tune ends with the `order` of its sections".into(),
            ));
        }
        score.divide_into_zones();
        let samples = score.zones.iter().map(|zone| u64::from(zone.samples()));
        if samples.sum::<u64>() > MAX_TUNE_SAMPLES {
            let cause = "the tune's notes need too much memory: shorten the longest of them";
            return Err(on(last, cause.into()));
        }
        Ok(score)
    }

    /// The note that an event plays in a section that is transposed. A drum has none.
    pub(super) fn note(&self, event: &ScoreEvent, semitones: i8) -> Option<Note> {
        let ScoreSound::Note { instrument, key } = event.sound else {
            return None;
        };
        Some(Note {
            instrument,
            key: key.wrapping_add_signed(semitones),
            // Releasing a tick early separates a note from the next at the same pitch.
            held_ticks: u32::from(event.steps) * self.step_ticks - 1,
        })
    }

    fn divide_into_zones(&mut self) {
        let mut longest_ticks = vec![[0; 128]; self.instruments.len()];
        for &(section, semitones) in BTreeSet::from_iter(&self.order) {
            let events = self.sections[section].events.iter();
            for note in events.filter_map(|event| self.note(event, semitones)) {
                let known = &mut longest_ticks[usize::from(note.instrument)][usize::from(note.key)];
                *known = note.held_ticks.max(*known);
            }
        }
        self.zone_of_key = vec![[0; 128]; self.instruments.len()];
        for (index, keys) in longest_ticks.into_iter().enumerate() {
            let played = (0..).zip(keys).filter(|&(_, ticks)| ticks > 0);
            let notes = played.map(|(key, held_ticks)| Note {
                instrument: index as u8,
                key,
                held_ticks,
            });
            let mut rest = &notes.collect::<Vec<_>>()[..];
            while let Some(lowest) = rest.first() {
                let is_near = |note: &Note| usize::from(note.key - lowest.key) < ZONE_KEYS;
                let near;
                (near, rest) = rest.split_at(rest.partition_point(is_near));
                for note in near {
                    self.zone_of_key[index][usize::from(note.key)] = self.zones.len() as u8;
                }
                (self.zones).push(KeyZone::new(&self.instruments[index], near));
            }
        }
    }
}

fn parse_integer(word: &str, range: RangeInclusive<i32>) -> Result<i32, String> {
    let word = word.trim();
    let low = range.start();
    let high = range.end();
    let number = word.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("`{word}` is not a whole number from {low} to {high}"))
}
