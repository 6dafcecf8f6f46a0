//! Gathers each tick's events from the front end and `--input`, and records them for `--record`.

use crate::app::input::{Chord, ChordRule, Event, EventKind, Input, InputRecorder, InputScript};
use crate::app::options::Options;
use crate::base::assets::{Diagnostic, Storage};

/// The event list's capacity, so that a steady tick does not allocate.
const EVENTS_PER_TICK: usize = 64;

pub struct InputFeed {
    /// This tick's, and any that came during the load before it.
    pub events: Vec<Event>,
    /// The controls as the events have left them.
    pub state: Input,
    chord: Chord,
    script: InputScript,
    recorder: Option<InputRecorder>,
    /// Whether the last tick's events were kept out of the recording.
    was_secret: bool,
}

impl InputFeed {
    /// `seed` goes into the recording's first comment.
    pub fn new(options: &Options, storage: &dyn Storage, seed: u64) -> Result<Self, Diagnostic> {
        let script = match &options.input {
            Some(path) => InputScript::read(storage, path)?,
            None => InputScript::default(),
        };
        let recorder = (options.record.is_some())
            .then(|| InputRecorder::new(&format!("recorded with --seed {seed}")));
        Ok(Self {
            events: Vec::with_capacity(EVENTS_PER_TICK),
            state: Input::default(),
            chord: Chord::default(),
            script,
            recorder,
            was_secret: false,
        })
    }

    /// Moves the events so far to the start of the first tick after a load.
    pub fn hold_events_for_load(&mut self, is_first_load: bool) {
        if !is_first_load {
            // These were meant for the menu that has just closed, or were made blind.
            use EventKind::{Mouse, Press, Touch, Wheel};
            (self.events)
                .retain(|it| !matches!(it.kind, Press(_) | Touch(_) | Mouse(_) | Wheel(_)));
        }
        self.events.iter_mut().for_each(|event| event.moment = 0);
    }

    /// Makes one button of L and R, if they are pressed together and the rule allows. Call it before
    /// any scripted events are added.
    pub fn join_chord(&mut self, rule: impl FnOnce() -> ChordRule) {
        if !self.events.is_empty() || self.chord != Chord::Idle {
            self.chord.apply(&mut self.events, rule());
        }
    }

    /// Merges the script's events with the player's, and records them all. While a password is typed
    /// none is recorded, since touches and presses would spell it as well as letters.
    pub fn add_scripted_events(&mut self, tick: u32, is_secret: bool) {
        self.events.extend(self.script.due(tick));
        self.events.sort_by_key(|event| event.moment);
        let was_secret = std::mem::replace(&mut self.was_secret, is_secret);
        let Some(recorder) = &mut self.recorder else {
            return;
        };
        if !is_secret {
            for &event in &self.events {
                recorder.record(tick, event);
            }
        } else if !was_secret {
            // Otherwise a replay would hold down for ever what is let go in the gap.
            let releases = self.state.held.iter().map(EventKind::Release);
            for kind in releases.chain([EventKind::Untouch, EventKind::Pad([0, 0])]) {
                recorder.record(tick, Event { moment: 0, kind });
            }
        }
    }

    pub fn apply_events(&mut self) {
        self.state.tick(&self.events);
    }

    pub fn recording(&self) -> Option<&str> {
        self.recorder.as_ref().map(InputRecorder::text)
    }
}
