//! Reads a replay's chunks, a tick at a time.

use super::Replay;
use super::bits::BitReader;
use super::records::{
    BODIES, EVENT_TRACK, Event, Field, Pose, PoseTrack, Record, TRACK_BIAS, TRACK_ORDER, TRACKS,
    Track, Values, body_due, fields_of,
};

/// A place in a replay, and every track as it stands there.
#[derive(Clone, Debug)]
pub struct Decoder {
    /// The last tick that was read.
    pub tick: u32,
    pub poses: [PoseTrack; BODIES],
    pub tracks: [Track; TRACKS],
    /// Whether the chunk has proved to be nonsense. The rest of it is then skipped.
    pub is_damaged: bool,
    chunk: usize,
    reader: BitReader,
}

impl Decoder {
    /// Ready to read the first tick of one of a replay's chunks.
    pub fn before(replay: &Replay, chunk: usize) -> Self {
        Self {
            tick: replay.chunks[chunk].ticks.start - 1,
            poses: Default::default(),
            tracks: [Track::default(); TRACKS],
            is_damaged: false,
            chunk,
            reader: BitReader::default(),
        }
    }

    /// Reads the next tick, which the replay must have.
    pub fn step(&mut self, replay: &Replay, on_event: &mut dyn FnMut(Event)) {
        self.tick += 1;
        if self.tick == replay.chunks[self.chunk].ticks.end {
            self.chunk += 1;
            self.reader = BitReader::default();
            self.is_damaged = false;
        }
        self.is_damaged = self.is_damaged || self.read_tick(replay, on_event).is_none();
    }

    fn read_tick(&mut self, replay: &Replay, on_event: &mut dyn FnMut(Event)) -> Option<()> {
        let chunk = &replay.chunks[self.chunk];
        let bytes = &replay.coded[chunk.bytes.clone()];
        let tick = self.tick;
        if let Some(body) = body_due(tick, replay.info.has_prize) {
            let predicted = self.poses[body].predicted(chunk.ticks.start);
            let values = self.read_values(predicted, Pose::FIELDS, bytes)?;
            self.poses[body].push(values, tick);
        }
        while self.reader.bit(bytes)? {
            let number = self.reader.signed(TRACK_ORDER, bytes)?;
            let track = usize::try_from(number.checked_add(TRACK_BIAS)?).ok()?;
            let fields = fields_of(track);
            let predicted = (self.tracks.get(track)?).predicted(tick, chunk.ticks.start, fields);
            let values = self.read_values(predicted, fields, bytes)?;
            self.tracks[track] = Track { values, tick };
            if track == EVENT_TRACK {
                on_event(Event::from_values(&values));
            }
        }
        let is_last = tick + 1 == chunk.ticks.end;
        (!is_last || self.reader.bytes_read() == bytes.len()).then_some(())
    }

    fn read_values(
        &mut self,
        mut values: Values,
        fields: &[Field],
        bytes: &[u8],
    ) -> Option<Values> {
        for (value, &(_, order)) in values.iter_mut().zip(fields) {
            *value = value.wrapping_add(self.reader.signed(order, bytes)?);
        }
        Some(values)
    }

    /// A track's record, as it has run on to this tick.
    pub fn record<R: Record>(&self, track: usize) -> R {
        self.tracks[track].record_at(self.tick)
    }
}
