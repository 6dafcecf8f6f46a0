//! What each kind of detail costs each processor, and how much it would be missed.
//!
//! The times are an Old 3DS's, for a battle in stereo: the CPU's from the cycles in the call tree of
//! `make bench`, and the GPU's from the model's counts, midway between its two sets of rates. Only
//! their proportions matter, since the governor scales them to what it measures.

use crate::base::maths::FastMinMax;
use crate::render::boids::DEFAULT_FISH;

/// Something that can be shed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DetailKind {
    /// Fish beyond [`DEFAULT_FISH`].
    ExtraFish,
    Particles,
    /// Shafts of light and clouds.
    Fill,
    /// Distant growth and small things.
    Scenery,
    /// Depth of field, which costs the same however faint it is.
    Blur,
    /// The fish up to [`DEFAULT_FISH`].
    School,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Processor {
    /// The game's core.
    Cpu,
    Gpu,
}

/// Milliseconds for each [`Processor`].
type Times = [f32; 2];

/// All that is never shed, but for the fish.
const FIXED_MS: Times = [7.0, 5.3];
/// Culling, copying and drawing [`DEFAULT_FISH`].
const FISH_MS: Times = [1.1, 0.9];
/// Steering them, for whichever core does it.
const STEERING_MS: f32 = 2.0;
/// Nothing is shed for a processor that it would spare less than this, about 1% of a refresh.
const LEAST_SAVING_MS: f32 = 0.15;

impl Processor {
    pub const BOTH: [Self; 2] = [Self::Cpu, Self::Gpu];
}

impl DetailKind {
    /// From the most missed to the least.
    pub const ALL: [Self; 6] = [
        Self::School,
        Self::Blur,
        Self::Particles,
        Self::Fill,
        Self::Scenery,
        Self::ExtraFish,
    ];

    /// The time saved by shedding all that may go, and a judgement of what is lost by it.
    const fn saving_and_loss(self) -> (Times, f32) {
        const ALL_FISH_MS: Times = [FISH_MS[0] + STEERING_MS, FISH_MS[1]];
        match self {
            Self::ExtraFish => (ALL_FISH_MS, 0.5),
            Self::Fill => ([0.1, 0.2], 1.0),
            Self::Scenery => ([0.1, 0.15], 0.7),
            Self::Particles => ([0.3, 0.1], 2.0),
            Self::Blur => ([0.1, 1.7], 10.0),
            // They are what players came for.
            Self::School => (ALL_FISH_MS, f32::INFINITY),
        }
    }

    pub const fn saving_ms(self, processor: Processor) -> f32 {
        self.saving_and_loss().0[processor as usize]
    }

    pub fn is_worth_shedding_for(self, processor: Processor) -> bool {
        self.saving_ms(processor) >= LEAST_SAVING_MS
    }

    /// Every kind, from the one that saves the most time for what is lost.
    pub fn shedding_order(processor: Processor) -> [Self; Self::ALL.len()] {
        let gain = |kind: &Self| kind.saving_ms(processor) / kind.saving_and_loss().1;
        let mut order = Self::ALL;
        order.sort_unstable_by(|a, b| gain(b).total_cmp(&gain(a)));
        order
    }
}

/// How much is kept of each [`DetailKind`], from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shares([f32; DetailKind::ALL.len()]);

impl Shares {
    /// Everything but extra fish.
    pub const USUAL: Self = Self([1.0; _]).with(DetailKind::ExtraFish, 0.0);

    pub const fn of(&self, kind: DetailKind) -> f32 {
        self.0[kind as usize]
    }

    pub const fn with(mut self, kind: DetailKind, share: f32) -> Self {
        self.0[kind as usize] = share;
        self
    }

    /// What a frame takes with these shares and so many fish, of which the second core has time to
    /// steer `fish_beside`.
    pub fn frame_ms(&self, processor: Processor, fish: f32, fish_beside: f32) -> f32 {
        use DetailKind::{Blur, Fill, Particles, Scenery};
        let steered_here = match processor {
            Processor::Cpu => (fish - fish_beside).at_least(0.0),
            Processor::Gpu => 0.0,
        };
        let fish_ms = fish * FISH_MS[processor as usize] + steered_here * STEERING_MS;
        let ms = |kind: DetailKind| kind.saving_ms(processor) * self.of(kind);
        FIXED_MS[processor as usize]
            + fish_ms / DEFAULT_FISH as f32
            + (ms(Particles) + ms(Fill) + ms(Scenery))
            + Blur.saving_ms(processor) * f32::from(self.of(Blur) > 0.0)
    }
}
