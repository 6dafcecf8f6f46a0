//! The parts of the screens that are painted only when what they show changes.
//!
//! See [`Painter2d::layer`](super::Painter2d::layer).

use std::hash::{Hash, Hasher};

use glam::Vec2;

use crate::render::CacheSlot;

/// A slot of the quad cache. Things that are never shown together share one. Those that change most
/// often come last, since a front end flushes the stream from the first slot that was written.
#[derive(Clone, Copy, Debug)]
pub enum Layer {
    /// The periscope's eyepiece, or the list of controls.
    Backdrop,
    /// The feed, or the name of the place.
    Feed,
    /// The panel's keycaps, or the hints under the deck plan.
    Keycaps,
    /// The whole morse chart, the map's grid, or the deck plan's rooms.
    Chart,
    /// The morse chart after a letter's first mark.
    DotChart,
    DashChart,
    Task,
    /// The halocline on the panel's depth dial.
    Halocline,
    Teams,
    Gauges,
    /// The panel's switches, or the headings and labels of what covers them.
    Switches,
    Radio,
    /// A notice, a match's rules, or the plate of a warning or a loss.
    Notice,
    Captions,
    Chat0,
    Chat1,
    Chat2,
    Chat3,
    /// The morse chart after more marks.
    NarrowedChart,
    /// A hint, or the prompt to sleep.
    Banner,
    Clock,
    /// The panel's numbers, the message being keyed, or the time until the guards move.
    Readings,
    Depth,
}

impl Layer {
    /// The chat's first rows, from the top.
    pub const CHAT: [Self; 4] = [Self::Chat0, Self::Chat1, Self::Chat2, Self::Chat3];

    const CAPACITIES: [(Self, u8); 23] = [
        (Self::Backdrop, 208),
        (Self::Feed, 96),
        (Self::Keycaps, 112),
        (Self::Chart, 255),
        (Self::DotChart, 152),
        (Self::DashChart, 152),
        (Self::Task, 80),
        (Self::Halocline, 32),
        (Self::Teams, 48),
        (Self::Gauges, 80),
        (Self::Switches, 112),
        (Self::Radio, 224),
        (Self::Notice, 64),
        (Self::Captions, 80),
        (Self::Chat0, 56),
        (Self::Chat1, 56),
        (Self::Chat2, 56),
        (Self::Chat3, 56),
        (Self::NarrowedChart, 104),
        (Self::Banner, 56),
        (Self::Clock, 32),
        (Self::Readings, 80),
        (Self::Depth, 16),
    ];

    #[inline(always)]
    pub(super) fn slot(self) -> CacheSlot {
        const SLOTS: [CacheSlot; Layer::CAPACITIES.len()] = {
            let mut quads = [0; _];
            let mut index = 0;
            while index < quads.len() {
                let (layer, capacity) = Layer::CAPACITIES[index];
                quads[layer as usize] = capacity;
                index += 1;
            }
            CacheSlot::lay_out(quads)
        };
        SLOTS[self as usize]
    }
}

/// Floats in a layer's key, which are hashed by their bits.
#[derive(Clone, Copy, Debug)]
pub struct Exact<T>(pub T);

impl Hash for Exact<f32> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.to_bits().hash(hasher);
    }
}

impl Hash for Exact<Vec2> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (Exact(self.0.x), Exact(self.0.y)).hash(hasher);
    }
}

/// A part of a layer's key that only a load can change. It is not hashed, since a load invalidates
/// every layer.
#[derive(Clone, Copy, Debug)]
pub struct Loaded<T>(pub T);

impl<T> Hash for Loaded<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// Hashes a key a word at a time, in very little code. Keys that differ in one word never collide.
pub(super) struct KeyHasher(u64);

impl KeyHasher {
    /// `painter` tells apart the things that share a layer.
    pub fn new(painter: usize) -> Self {
        Self((painter as u64) << 32)
    }
}

#[inline(never)]
fn mix(hash: u64, word: u32) -> u64 {
    let product = (hash ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product.rotate_left(32)
}

#[inline(never)]
fn mix_bytes(hash: u64, bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .fold(hash, |hash, &byte| mix(hash, byte.into()))
}

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = mix_bytes(self.0, bytes);
    }

    fn write_u32(&mut self, word: u32) {
        self.0 = mix(self.0, word);
    }

    fn write_u8(&mut self, byte: u8) {
        self.write_u32(byte.into());
    }

    fn write_u16(&mut self, half: u16) {
        self.write_u32(half.into());
    }

    /// Lengths and discriminants, which are small.
    fn write_usize(&mut self, number: usize) {
        self.write_u32(number as u32);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
