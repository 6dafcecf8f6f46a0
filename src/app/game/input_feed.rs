//! Gathers each tick's events from the front end and `--input`, and records them for `--record`.

use crate::app::input::{Event, EventKind, Input, InputRecorder, InputScript};
use crate::app::options::Options;
use crate::base::assets::{Diagnostic, Storage};

/// The event list's capacity, so that a steady tick does not allocate.
const EVENTS_PER_TICK: usize = 64;

pub struct InputFeed {
    /// This tick's, and any that came during the load before it.
    pub events: Vec<Event>,
    /// The controls as the events have left them.
    pub state: Input,
    script: InputScript,
    recorder: Option<InputRecorder>,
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
            script,
            recorder,
        })
    }

    /// Moves the events so far to the start of the first tick after a load.
    pub fn hold_events_for_load(&mut self, is_first_load: bool) {
        if !is_first_load {
            // These were meant for the menu that has just closed.
            self.events
                .retain(|event| !matches!(event.kind, EventKind::Press(_) | EventKind::Touch(_)));
        }
        self.events.iter_mut().for_each(|event| event.moment = 0);
    }

    /// Merges the script's events with the player's, and records them all.
    pub fn add_scripted_events(&mut self, tick: u32) {
        self.events.extend(self.script.due(tick));
        self.events.sort_by_key(|event| event.moment);
        if let Some(recorder) = &mut self.recorder {
            for &event in &self.events {
                recorder.record(tick, event);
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
