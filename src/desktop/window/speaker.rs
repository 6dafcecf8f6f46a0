//! Plays the game's sound on the default device, whenever there is one.

use std::sync::Once;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, Device, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig,
    SupportedBufferSize,
};

use super::reconnect::Reconnect;
use super::warn_missing;
use crate::base::maths::FastMinMax;
use crate::desktop::Outcome;
use crate::frontend::{Resampler, TickSamples};

/// The device's buffer: short enough for the morse key, and long enough for a busy machine.
const BUFFER_MS: u32 = 8;
/// Ticks that may wait for the device to ask for them.
const TICKS_IN_FLIGHT: usize = 64;
/// One error may pass, but a device that gives this many in a tick is broken.
const ERRORS_PER_TICK: usize = 4;
/// A device that reports no error, but refuses this many ticks in a row, is broken too.
const REFUSED_TICKS: u32 = 300;
/// A device that is missing is looked for this often.
const RETRY_EVERY: Duration = Duration::from_secs(1);

/// Where the sound goes.
pub enum Speaker {
    Connected(AudioDevice),
    /// No device is open, and one is being looked for.
    Searching(Reconnect<AudioDevice>),
}

impl Speaker {
    /// Opens the default device, or says why play is silent for now.
    pub fn open() -> Self {
        AudioDevice::on_default_device().map_or_else(Self::disconnected, Self::Connected)
    }

    /// Queues a tick's sound. A device that has failed is closed, or cpal would retry without rest.
    pub fn play(&mut self, samples: &TickSamples) {
        match self {
            Self::Connected(output) => {
                if let Err(cause) = output.play(samples) {
                    *self = Self::disconnected(cause);
                }
            }
            Self::Searching(search) => {
                if let Some(output) = search.poll() {
                    *self = Self::Connected(output);
                }
            }
        }
    }

    fn disconnected(cause: impl std::fmt::Display) -> Self {
        // A device that comes and goes must not fill the terminal.
        static SAID: Once = Once::new();
        SAID.call_once(|| warn_missing("sound", cause));
        let open = || AudioDevice::on_default_device().ok();
        Self::Searching(Reconnect::start(RETRY_EVERY, open))
    }
}

/// An open sound device.
pub struct AudioDevice {
    ticks: SyncSender<TickSamples>,
    errors: Receiver<cpal::Error>,
    refused_ticks: u32,
    _stream: Stream,
}

impl AudioDevice {
    fn play(&mut self, samples: &TickSamples) -> Outcome {
        for (count, error) in (1..).zip(self.errors.try_iter()) {
            let is_final = matches!(
                error.kind(),
                ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated
            );
            if is_final || count == ERRORS_PER_TICK {
                return Err(error.into());
            }
        }
        // A device that has fallen a second behind loses this tick, and does not hold play up.
        self.refused_ticks = match self.ticks.try_send(*samples) {
            Ok(()) => 0,
            Err(_) => self.refused_ticks + 1,
        };
        if self.refused_ticks == REFUSED_TICKS {
            return Err("the device has stopped".into());
        }
        Ok(())
    }

    fn on_default_device() -> Outcome<Self> {
        silence_alsa_errors();
        let device = cpal::default_host()
            .default_output_device()
            .ok_or("there is no device")?;
        let offer = device.default_output_config()?;
        let start = match offer.sample_format() {
            SampleFormat::I8 => Self::start::<i8>,
            SampleFormat::I16 => Self::start::<i16>,
            SampleFormat::I24 => Self::start::<cpal::I24>,
            SampleFormat::I32 => Self::start::<i32>,
            SampleFormat::I64 => Self::start::<i64>,
            SampleFormat::U8 => Self::start::<u8>,
            SampleFormat::U16 => Self::start::<u16>,
            SampleFormat::U24 => Self::start::<cpal::U24>,
            SampleFormat::U32 => Self::start::<u32>,
            SampleFormat::U64 => Self::start::<u64>,
            SampleFormat::F32 => Self::start::<f32>,
            SampleFormat::F64 => Self::start::<f64>,
            format => return Err(format!("the device takes {format}, which is not PCM").into()),
        };
        let wanted = offer.sample_rate() * BUFFER_MS / 1000;
        let short = StreamConfig {
            buffer_size: BufferSize::Fixed(match *offer.buffer_size() {
                SupportedBufferSize::Range { min, max } => wanted.max(min).min(max),
                SupportedBufferSize::Unknown => wanted,
            }),
            ..offer.config()
        };
        start(&device, short).or_else(|_| start(&device, offer.config()))
    }

    fn start<T>(device: &Device, config: StreamConfig) -> Outcome<Self>
    where
        T: SizedSample + FromSample<f32>,
    {
        let (ticks, arrived) = mpsc::sync_channel(TICKS_IN_FLIGHT);
        let mut resampler = Resampler::new(config.sample_rate);
        let channels = usize::from(config.channels.max(1));
        let fill = move |out: &mut [T], _: &_| {
            arrived.try_iter().for_each(|tick| resampler.push(&tick));
            let levels = resampler.pull(out.len() / channels);
            for (out, level) in out.chunks_exact_mut(channels).zip(levels) {
                write_channels(level, out);
            }
        };
        let (complaints, errors) = mpsc::sync_channel(ERRORS_PER_TICK);
        let complain = move |error: cpal::Error| {
            if error.kind() != ErrorKind::Xrun {
                silence_alsa_errors();
                let _ = complaints.try_send(error);
            }
        };
        let stream = device.build_output_stream(config, fill, complain, None)?;
        stream.play()?;
        Ok(Self {
            ticks,
            errors,
            refused_ticks: 0,
            _stream: stream,
        })
    }
}

/// Stops ALSA printing pages about a missing or broken card. It holds for the calling thread only.
fn silence_alsa_errors() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

/// Writes a stereo sample to however many channels there are.
fn write_channels<T: SizedSample + FromSample<f32>>([left, right]: [f32; 2], out: &mut [T]) {
    // At exactly 1, a 24-bit sample would wrap round.
    let sample = |level: f32| T::from_sample(level.at_most(1.0 - f32::EPSILON));
    match out {
        [] => {}
        [only] => *only = sample((left + right) / 2.0),
        [first, second, others @ ..] => {
            (*first, *second) = (sample(left), sample(right));
            others.fill(T::EQUILIBRIUM);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_channel_hears_both_sides_and_those_past_two_are_silent() {
        let mut mono = [0i16];
        let mut quad = [0u8; 4];
        write_channels([0.5, 0.0], &mut mono);
        write_channels([1.0, -1.0], &mut quad);
        assert_eq!((mono, quad), ([8192], [255, 0, 128, 128]));
    }
}
