//! A shell with no screen: it runs a game as the console does, and keeps count of what the GPU holds.

use std::collections::BTreeMap;
use std::io;

use halocline::platform::frame::limits::{ALIGNMENT_BYTES, COMMAND_BUFFER_BYTES};
use halocline::platform::frame::{Frame, STREAM_BYTES, Upload, VRAM_BYTES};
use halocline::platform::wire::{LinkConditions, Network, SimNetwork};
use halocline::platform::{Event, Game, Options, Storage};

use crate::meter::{self, CpuCost};

const MIB: f64 = (1 << 20) as f64;
/// What the console has in the linear heap with nothing uploaded: two lent buffers, the commands, and
/// two pictures of each screen.
const FIXED_LINEAR_BYTES: usize =
    2 * STREAM_BYTES + COMMAND_BUFFER_BYTES + 2 * 3 * 240 * (400 + 400 + 320);

/// The checkout's `romfs/`.
pub struct RelativeRomfs;

impl Storage for RelativeRomfs {
    fn read_romfs(&self, name: &str) -> io::Result<Vec<u8>> {
        std::fs::read(format!("romfs/{name}"))
    }
}

pub struct HeadlessFrontEnd {
    pub game: Game,
    pub frame: Frame,
    streams: [Vec<u32>; 2],
    /// The size of each live upload, by whether it is a texture and its id.
    upload_bytes: BTreeMap<(bool, u16), usize>,
    peak_upload_bytes: usize,
}

impl HeadlessFrontEnd {
    /// Starts a game in stereo.
    pub fn new(options: &str, storage: Box<dyn Storage>, network: Box<dyn Network>) -> Self {
        let words = format!("--seed 1 --set slider=1 {options}");
        let options = Options::parse(words.split_whitespace()).expect("the options are right");
        Self {
            game: Game::new(options, storage, network, 0).expect("the game starts"),
            frame: Frame::default(),
            streams: [(); 2].map(|()| vec![0; STREAM_BYTES / 4]),
            upload_bytes: BTreeMap::new(),
            peak_upload_bytes: 0,
        }
    }

    /// The same, with nobody else on its network.
    pub fn offline(options: &str, storage: Box<dyn Storage>) -> Self {
        let network = SimNetwork::new(1, LinkConditions::default());
        Self::new(options, storage, Box::new(network.add_machine()))
    }

    /// A tick, with its sound, and no picture.
    pub fn tick(&mut self, events: &[Event]) {
        self.game.tick(events).expect("the game plays");
    }

    /// A tick and its picture.
    pub fn tick_and_draw(&mut self, events: &[Event]) {
        self.run_frame(events);
        self.track_uploads();
    }

    /// The same, and its cost.
    pub fn measure(&mut self, events: &[Event]) -> CpuCost {
        let cost = meter::measure(|| self.run_frame(events));
        self.track_uploads();
        cost
    }

    /// Plays until nothing is loading.
    pub fn finish_loading(&mut self) {
        while self.game.is_loading() {
            self.tick_and_draw(&[]);
        }
    }

    /// Ticks until something is.
    pub fn tick_until_loading(&mut self) {
        while !self.game.is_loading() {
            self.tick(&[]);
        }
    }

    fn run_frame(&mut self, events: &[Event]) {
        self.tick(events);
        self.streams.swap(0, 1);
        self.game.draw(&mut self.frame, &mut self.streams[0]);
    }

    fn track_uploads(&mut self) {
        for upload in self.frame.uploads.drain(..) {
            match upload {
                Upload::Buffer(id, bytes) => self.upload_bytes.insert((false, id.0), bytes.len()),
                Upload::Texture(id, texture) => {
                    self.upload_bytes.insert((true, id.0), texture.bytes.len())
                }
                Upload::RetireBuffer(id) => self.upload_bytes.remove(&(false, id.0)),
                Upload::RetireTexture(id) => self.upload_bytes.remove(&(true, id.0)),
            };
            let aligned = |bytes: &usize| bytes.next_multiple_of(ALIGNMENT_BYTES);
            self.peak_upload_bytes = self
                .peak_upload_bytes
                .max(self.upload_bytes.values().map(aligned).sum());
        }
    }

    /// Gives the figures of the most memory used so far, and returns the linear heap's and the heap's.
    pub fn report_memory(&self) -> [f64; 2] {
        let linear = (FIXED_LINEAR_BYTES + self.peak_upload_bytes) as f64 / MIB;
        let heap = meter::heap_peak() as f64 / MIB;
        meter::figure("vram_mib", VRAM_BYTES as f64 / MIB);
        meter::figure("linear_heap_mib", linear);
        meter::figure("heap_mib", heap);
        [linear, heap]
    }
}
