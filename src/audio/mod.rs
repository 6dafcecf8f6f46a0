//! Sound: clips synthesized from short descriptions, and tunes played from scores, on the 24
//! channels of the console's DSP. The processor touches no sample once the clips are made.
//!
//! | Part | Job |
//! |---|---|
//! | [`clip`], [`rendered_sound`], [`layer`], [`score`], [`instrument`], [`key_zone`] | Make the clips |
//! | [`soundtrack`] | Gives each scene its own tunes and ambience |
//! | [`mixer`], [`music`], [`intensity`], [`ambience`], [`voice`], [`tone`], [`limiter`] | Decide what sounds in each tick |
//! | [`channel_pool`] | Shares the channels among them |
//! | [`frame`] | A tick's sound as plain data: what changes on which channel, and when |
//! | [`scheduler`] | Hands those changes to a [`Dsp`], on the DSP's clock |
//! | `software_dsp` | The model of the DSP that a desktop listens to |

mod ambience;
mod channel_pool;
mod clip;
mod fixed_point;
mod frame;
mod instrument;
mod intensity;
mod key_zone;
mod layer;
mod limiter;
mod mixer;
mod music;
mod rendered_sound;
mod scheduler;
mod score;
#[cfg(any(test, feature = "frontend"))]
mod software_dsp;
mod sound;
mod soundtrack;
#[cfg(test)]
mod tests;
mod tone;
mod voice;

#[cfg(any(test, feature = "frontend"))]
pub use ambience::AmbienceDef;
pub use clip::{ClipSynthesizer, Clips};
#[cfg(any(test, feature = "bench"))]
pub use frame::DSP_FRAME_SAMPLES;
pub use frame::{Biquad, CHANNELS, ChannelId, ClipId, SoundFrame, WaveBuffer};
pub use intensity::Intensity;
pub use mixer::{FRIENDLY_SCREWS_VOLUME, Mixer};
pub use scheduler::{Dsp, Scheduler};
pub use score::MusicScore;
#[cfg(any(test, feature = "frontend"))]
pub use software_dsp::{SoundRenderer, TickSamples};
pub use sound::Sound;
pub use soundtrack::{Soundtrack, SoundtrackLoader};
#[cfg(test)]
pub use tests::HeardMixer;
pub use voice::distance_attenuation;

/// The DSP's samples in a tick. A console's DSP makes 32,728 a second, and a desktop runs its model
/// a thousandth faster, so that this number is whole.
pub const SAMPLES_PER_TICK: usize = 546;
pub const SAMPLE_RATE: u32 = SAMPLES_PER_TICK as u32 * crate::base::maths::TICKS_PER_SECOND;
