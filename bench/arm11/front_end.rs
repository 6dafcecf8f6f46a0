//! A front end with no screen. It runs a game as the console does, and tracks how much GPU memory
//! is in use.

use std::collections::BTreeMap;
use std::io;

use super::meter::{self, CpuCost};
use crate::app::platform::{Event, Game, Options, Storage};
use crate::gpu::frame::limits::{ALIGNMENT_BYTES, COMMAND_BUFFER_BYTES};
use crate::gpu::frame::{Frame, STREAM_BYTES, Upload, VRAM_BYTES};
use crate::net::testing::{LinkConditions, SimNetwork};
use crate::net::transport::Network;

const MIB: f64 = (1 << 20) as f64;
/// What the console has in the linear heap with nothing uploaded: two vertex stream buffers, the
/// command buffer, and two framebuffers for each screen.
const FIXED_LINEAR_BYTES: usize =
    2 * STREAM_BYTES + COMMAND_BUFFER_BYTES + 2 * 3 * 240 * (400 + 400 + 320);

/// Reads `romfs/` from the working directory, because the meter opens only relative paths.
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

    /// Starts a game with nobody else on its network.
    pub fn offline(options: &str, storage: Box<dyn Storage>) -> Self {
        let network = SimNetwork::new(1, LinkConditions::default());
        Self::new(options, storage, Box::new(network.add_machine()))
    }

    /// Runs a tick, with its sound, and draws nothing.
    pub fn tick(&mut self, events: &[Event]) {
        self.game.tick(events).expect("the game plays");
    }

    pub fn tick_and_draw(&mut self, events: &[Event]) {
        self.run_frame(events);
        self.track_uploads();
    }

    /// Runs a tick, builds its frame, and returns the cost of both.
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

    /// Reports the peak memory figures, and returns the peaks of the linear heap and the heap in
    /// MiB.
    pub fn report_memory(&self) -> [f64; 2] {
        let linear = (FIXED_LINEAR_BYTES + self.peak_upload_bytes) as f64 / MIB;
        let heap = meter::heap_peak() as f64 / MIB;
        meter::figure("vram_mib", VRAM_BYTES as f64 / MIB);
        meter::figure("linear_heap_mib", linear);
        meter::figure("heap_mib", heap);
        [linear, heap]
    }
}
