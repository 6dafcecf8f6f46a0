//! A section as it is written, part by part, and how that becomes one list of events.

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::chord::{Chord, ChordNote, fold_key, parse_key};
use super::{ScoreEvent, ScoreSection, ScoreSound, parse_integer};
use crate::audio::intensity::Intensities;
use crate::audio::sound::Drum;

// These keep the largest score within the console's memory.
const MAX_BARS: u32 = 32;
const MAX_CHORD: usize = 4;

/// Whatever a line of bars may be for.
#[derive(Clone, Copy)]
pub struct Player<'a> {
    pub name: &'a str,
    pub kind: PlayerKind,
    pub when: Intensities,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlayerKind {
    /// An index into the score's instruments, and the lowest key that it takes from a chord.
    Instrument {
        index: u8,
        lowest: u8,
    },
    Kit,
    /// The harmony, which makes no sound by itself.
    Chords,
}

#[derive(Clone, Copy)]
enum Written {
    Key(u8),
    OfChord(ChordNote),
    Drum(Drum),
    Chord(Chord),
}

#[derive(Clone, Copy)]
struct WrittenEvent {
    step: u32,
    steps: u32,
    what: Written,
}

/// What one player plays in a section.
#[derive(Clone)]
pub struct PartDraft<'a> {
    pub player: Player<'a>,
    /// The line that last added to it. That may be in the section that this one was copied from
    /// with `like`.
    pub line: usize,
    steps: u32,
    events: Vec<WrittenEvent>,
    /// How many of the last events a `-` would hold.
    sounding: usize,
    last_bar: &'a str,
}

impl<'a> PartDraft<'a> {
    pub fn new(player: Player<'a>, line: usize) -> Self {
        Self {
            player,
            line,
            steps: 0,
            events: Vec::new(),
            sounding: 0,
            last_bar: "",
        }
    }

    /// The same bars for another player, with those notes that are named so many semitones higher.
    pub fn copy_for(
        &self,
        player: Player<'a>,
        line: usize,
        semitones: i32,
    ) -> Result<Self, String> {
        if std::mem::discriminant(&player.kind) != std::mem::discriminant(&self.player.kind) {
            let [from, to] = [self.player.name, player.name];
            return Err(format!("`{to}` can't play the bars of `{from}`"));
        }
        let mut copy = Self {
            player,
            line,
            last_bar: "",
            ..self.clone()
        };
        for event in &mut copy.events {
            if let Written::Key(key) = &mut event.what {
                *key = fold_key(i32::from(*key) + semitones);
            }
        }
        Ok(copy)
    }

    pub fn add_bars(&mut self, bars: &'a str, bar_steps: u32) -> Result<(), String> {
        for (number, bar) in (1..).zip(bars.split('|').map(str::trim)) {
            if self.steps == MAX_BARS * bar_steps {
                return Err(format!("a section has at most {MAX_BARS} bars"));
            }
            if bar != "%" {
                self.last_bar = bar;
            }
            let words = self.last_bar.split_whitespace();
            let usual_steps = if self.player.kind == PlayerKind::Chords {
                (bar_steps / words.clone().count().max(1) as u32).max(1)
            } else {
                1
            };
            let start = self.steps;
            for word in words {
                self.add(word, usual_steps)?;
            }
            let steps = self.steps - start;
            if steps != bar_steps {
                return Err(format!("bar {number} has {steps} steps, not {bar_steps}"));
            }
        }
        Ok(())
    }

    fn add(&mut self, word: &str, usual_steps: u32) -> Result<(), String> {
        let (names, steps) = match word.split_once(':') {
            Some((names, steps)) => (names, parse_integer(steps, 1..=32)? as u32),
            None => (word, usual_steps),
        };
        match names {
            "." => self.sounding = 0,
            "-" if self.sounding == 0 => return Err("`-` has no note to hold".into()),
            "-" => {
                let held = self.events.iter_mut().rev().take(self.sounding);
                held.for_each(|event| event.steps += steps);
            }
            _ => {
                self.sounding = 0;
                for name in names.split('+') {
                    let step = self.steps;
                    let what = self.parse_name(name)?;
                    self.events.push(WrittenEvent { step, steps, what });
                    self.sounding += 1;
                }
                if self.sounding > MAX_CHORD {
                    return Err(format!("a chord has at most {MAX_CHORD} notes"));
                }
                if self.sounding > 1 && self.player.kind == PlayerKind::Chords {
                    return Err("`chords` has one chord at a time".into());
                }
            }
        }
        self.steps += steps;
        Ok(())
    }

    fn parse_name(&self, name: &str) -> Result<Written, String> {
        match self.player.kind {
            PlayerKind::Instrument { .. } => match ChordNote::parse(name) {
                Some(note) => Ok(Written::OfChord(note)),
                None => parse_key(name).map(Written::Key),
            },
            PlayerKind::Kit => Drum::deserialize(StrDeserializer::<Error>::new(name))
                .map(Written::Drum)
                .map_err(|error| error.to_string()),
            PlayerKind::Chords => (Chord::parse(name).map(Written::Chord))
                .ok_or_else(|| format!("`{name}` is not a chord such as C, Fsm or Bb7/D")),
        }
    }

    /// Its events, again and again for so many steps.
    fn repeated(&self, steps: u32) -> impl Iterator<Item = WrittenEvent> {
        (0..steps).step_by(self.steps as usize).flat_map(|start| {
            self.events.iter().map(move |&event| WrittenEvent {
                step: start + event.step,
                ..event
            })
        })
    }

    /// Adds what it sounds to a section's events. `harmony` has the chord at each step.
    fn perform(
        &self,
        harmony: &[Option<Chord>],
        events: &mut Vec<ScoreEvent>,
    ) -> Result<(), String> {
        let (instrument, lowest) = match self.player.kind {
            PlayerKind::Instrument { index, lowest } => (index, lowest),
            PlayerKind::Kit | PlayerKind::Chords => (0, 0),
        };
        let note = |key| ScoreSound::Note { instrument, key };
        for WrittenEvent { step, steps, what } in self.repeated(harmony.len() as u32) {
            let mut event = ScoreEvent {
                step: step as u16,
                steps: steps as u16,
                sound: note(0),
                when: self.player.when,
            };
            match what {
                Written::Chord(_) => continue,
                Written::Key(key) => event.sound = note(key),
                Written::Drum(drum) => event.sound = ScoreSound::Drum(drum),
                Written::OfChord(place) => {
                    // Held through a change of chord, it moves to the new one's note.
                    event.steps = 0;
                    for run in harmony[step as usize..][..steps as usize].chunk_by(|a, b| a == b) {
                        let name = self.player.name;
                        let chord = run[0].ok_or_else(|| format!("`{name}` needs `chords`"))?;
                        let sound = note(fold_key(chord.key(place, lowest)));
                        if event.steps > 0 && event.sound != sound {
                            events.push(event);
                            event.step += std::mem::take(&mut event.steps);
                        }
                        event.sound = sound;
                        event.steps += run.len() as u16;
                    }
                }
            }
            events.push(event);
        }
        Ok(())
    }
}

pub struct SectionDraft<'a> {
    pub name: &'a str,
    pub line: usize,
    pub level: f32,
    pub parts: Vec<PartDraft<'a>>,
}

impl<'a> SectionDraft<'a> {
    pub fn part(&self, name: &str) -> Option<&PartDraft<'a>> {
        self.parts.iter().find(|part| part.player.name == name)
    }

    pub fn take_part(&mut self, name: &str) -> Option<PartDraft<'a>> {
        let place = (self.parts.iter()).position(|part| part.player.name == name);
        place.map(|place| self.parts.remove(place))
    }

    /// Repeats each part to the length of the longest. An error has its line and its cause.
    pub fn finish(&self, bar_steps: u32, level: f32) -> Result<ScoreSection, (usize, String)> {
        let longest = self.parts.iter().map(|part| part.steps).max();
        let steps = longest.ok_or_else(|| (self.line, format!("`{}` has no bars", self.name)))?;
        let mut harmony = vec![None; steps as usize];
        for part in &self.parts {
            if !steps.is_multiple_of(part.steps) {
                let name = part.player.name;
                let own = part.steps / bar_steps;
                let all = steps / bar_steps;
                let cause = format!("the {own} bars of `{name}` do not go evenly into {all}");
                return Err((part.line.max(self.line), cause));
            }
            if part.player.kind == PlayerKind::Chords {
                for event in part.repeated(steps) {
                    if let Written::Chord(chord) = event.what {
                        harmony[event.step as usize..][..event.steps as usize].fill(Some(chord));
                    }
                }
            }
        }
        let mut events = Vec::new();
        for part in &self.parts {
            (part.perform(&harmony, &mut events))
                .map_err(|cause| (part.line.max(self.line), cause))?;
        }
        events.sort_by_key(|event| event.step);
        events.shrink_to_fit();
        Ok(ScoreSection {
            steps,
            level: level * self.level,
            events,
        })
    }
}
