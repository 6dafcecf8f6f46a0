//! Plays the game's samples through the DSP, a tick to a buffer.

use ctru::linear::LinearAllocator;
use ctru::services::ndsp::wave::{Status, Wave};
use ctru::services::ndsp::{AudioFormat, Channel, InterpolationType, Ndsp};
use halocline::platform::SAMPLES_PER_TICK;

use crate::{Outcome, system};

/// Ticks follow the screen, which refreshes a little under 60 times a second.
const TICKS_PER_SECOND: f32 = 59.831;
/// With all of these waiting to be played, a tick's sound is dropped, which bounds the delay.
const BUFFERS: usize = 6;
/// After running dry, this much silence goes first, so that an uneven frame does not run dry again.
const CUSHION_TICKS: usize = 2;

type Samples = [[i16; 2]; SAMPLES_PER_TICK];

/// A DSP channel and its buffers.
pub struct Speaker<'ndsp> {
    channel: Channel<'ndsp>,
    /// Boxed, because the DSP's driver keeps a pointer to each wave that it has been given.
    waves: Box<[Wave<Vec<u8, LinearAllocator>>]>,
}

impl<'ndsp> Speaker<'ndsp> {
    pub fn new(ndsp: &'ndsp Ndsp) -> Outcome<Self> {
        let mut channel = ndsp.channel(0)?;
        channel.set_format(AudioFormat::PCM16Stereo);
        channel.set_interpolation(InterpolationType::Linear);
        channel.set_sample_rate(SAMPLES_PER_TICK as f32 * TICKS_PER_SECOND);
        let wave = |_| {
            Wave::new(
                [0; size_of::<Samples>()].to_vec_in(LinearAllocator),
                AudioFormat::PCM16Stereo,
                false,
            )
        };
        Ok(Self {
            channel,
            waves: (0..BUFFERS).map(wave).collect(),
        })
    }

    /// Queues a tick's sound.
    pub fn play(&mut self, samples: &Samples) {
        if self
            .waves
            .iter()
            .all(|wave| matches!(wave.status(), Status::Free | Status::Done))
        {
            (0..CUSHION_TICKS).for_each(|_| self.queue(&[[0; 2]; SAMPLES_PER_TICK]));
        }
        self.queue(samples);
    }

    fn queue(&mut self, samples: &Samples) {
        for wave in &mut self.waves {
            if let Ok(buffer) = wave.get_buffer_mut() {
                buffer.copy_from_slice(bytemuck::bytes_of(samples));
                system::flush(buffer);
                // It fails only for a busy wave, and this one has just lent its buffer.
                let _ = self.channel.queue_wave(wave);
                return;
            }
        }
    }
}
