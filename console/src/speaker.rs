//! Sets the DSP's channels through libctru's `ndsp`, as the game's [`Scheduler`] says.
//!
//! The scheduler advances on `ndsp`'s own thread, just before that sends a frame's settings to the
//! DSP. So a sound never starts half set up, and a stalled game fades out.

use std::ffi::c_void;
use std::sync::{Mutex, MutexGuard, PoisonError};

use ctru::services::ndsp::Ndsp;
use ctru_sys::ndspWaveBuf;
use halocline::platform::sound::{
    Biquad, CHANNELS, ChannelId, ClipId, Dsp, Scheduler, SoundFrame, WaveBuffer,
};

use crate::Outcome;
use crate::linear_heap::{Linear, linear};

/// The DSP's samples in a second. libctru divides a channel's rate by it.
const DSP_HERTZ: f32 = ctru_sys::SYSCLOCK_SOC as f32 / 512.0;

static SCHEDULER: Mutex<Option<Scheduler<Channels>>> = Mutex::new(None);

fn scheduler() -> MutexGuard<'static, Option<Scheduler<Channels>>> {
    SCHEDULER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The DSP, while it runs.
pub struct Speaker(Option<Ndsp>);

impl Speaker {
    /// Starts the DSP. It does not start without the player's `dspfirm.cdc`.
    pub fn open() -> Option<Self> {
        extern "C" fn before_frame(_: *mut c_void) {
            scheduler().iter_mut().for_each(Scheduler::advance);
        }
        let ndsp = Ndsp::new().ok()?;
        *scheduler() = Some(Scheduler::new(Channels {
            clips: Vec::new(),
            retired: Vec::new(),
            waves: Box::default(),
        }));
        // SAFETY: the callback is given no data, and uses only a static.
        unsafe { ctru_sys::ndspSetCallback(Some(before_frame), std::ptr::null_mut()) };
        Some(Self(Some(ndsp)))
    }

    /// Takes a tick's sound.
    pub fn play(&mut self, frame: &mut SoundFrame) -> Outcome {
        Ok(scheduler().iter_mut().try_for_each(|it| it.submit(frame))?)
    }
}

impl Drop for Speaker {
    /// The clips and their wave buffers are freed only once the DSP has stopped.
    fn drop(&mut self) {
        let channels = scheduler().take();
        drop(self.0.take());
        drop(channels);
    }
}

/// What the DSP reads. It exists only while `ndsp` runs.
struct Channels {
    clips: Vec<Linear<i16>>,
    /// The last scene's clips, until the DSP is sure to have stopped reading them.
    retired: Vec<Linear<i16>>,
    /// Boxed, because libctru keeps a pointer to each that it has been given.
    waves: Box<[[ndspWaveBuf; 2]; CHANNELS]>,
}

// SAFETY: the pointers in the wave buffers lead only to the clips and to each other.
unsafe impl Send for Channels {}

/// The channel's number, which libctru uses as an index unchecked.
fn id(channel: ChannelId) -> i32 {
    assert!(usize::from(channel.0) < CHANNELS);
    channel.0.into()
}

impl Dsp for Channels {
    fn upload(&mut self, samples: &[i16]) -> Result<(), String> {
        self.clips.push(linear(samples)?);
        Ok(())
    }

    fn retire_clips(&mut self, first: ClipId) {
        let first = usize::from(first.0).min(self.clips.len());
        self.retired.extend(self.clips.drain(first..));
    }

    /// The linear heap has no lock, so this must be on the game's thread, as the scheduler promises.
    fn free_retired_clips(&mut self) {
        self.retired.clear();
    }

    /// libctru counts only the frames whose settings it has sent, though it calls back for others.
    fn frames_sent(&self) -> u32 {
        // SAFETY: this only reads a counter.
        unsafe { ctru_sys::ndspGetFrameCount() }
    }

    fn play(&mut self, channel: ChannelId, clip: ClipId, buffers: &[WaveBuffer; 2]) {
        // SAFETY: the channel exists. A reset also sets its format to 16-bit mono.
        unsafe {
            ctru_sys::ndspChnReset(id(channel));
            ctru_sys::ndspChnSetInterp(id(channel), ctru_sys::NDSP_INTERP_LINEAR);
        }
        for (wave, buffer) in self.waves[usize::from(channel.0)].iter_mut().zip(buffers) {
            let samples = &self.clips[usize::from(clip.0)][buffer.range()];
            *wave = ndspWaveBuf {
                nsamples: samples.len() as u32,
                looping: buffer.loops,
                ..Default::default()
            };
            wave.__bindgen_anon_1.data_vaddr = samples.as_ptr().cast();
            // SAFETY: the reset made libctru let go of this wave buffer, which stays where it is
            // until the DSP has stopped. The flushed samples stay until some frames after this channel
            // has. libctru ignores an empty buffer.
            unsafe { ctru_sys::ndspChnWaveBufAdd(id(channel), wave) };
        }
    }

    fn set_rate(&mut self, channel: ChannelId, rate: f32) {
        // SAFETY: the channel exists.
        unsafe { ctru_sys::ndspChnSetRate(id(channel), rate * DSP_HERTZ) }
    }

    fn set_gains(&mut self, channel: ChannelId, gains: [f32; 2]) {
        // The rest are for the rear speakers and the two effect buses.
        let mut mix = [0.0; 12];
        mix[..2].copy_from_slice(&gains);
        // SAFETY: the channel exists, and libctru copies twelve gains.
        unsafe { ctru_sys::ndspChnSetMix(id(channel), mix.as_mut_ptr()) }
    }

    fn set_filter(&mut self, channel: ChannelId, filter: &Biquad) {
        let [b0, b1, b2] = filter.feedforward.map(f32::from);
        let [a1, a2] = filter.feedback.map(|factor| -f32::from(factor));
        let a0 = Biquad::ONE.into();
        // SAFETY: the channel exists.
        unsafe {
            ctru_sys::ndspChnIirBiquadSetParamsCustomFilter(id(channel), a0, a1, a2, b0, b1, b2);
        }
    }

    fn stop(&mut self, channel: ChannelId) {
        // SAFETY: the channel exists.
        unsafe { ctru_sys::ndspChnWaveBufClear(id(channel)) }
    }

    fn set_master_volume(&mut self, volume: f32) {
        // SAFETY: this takes no pointer.
        unsafe { ctru_sys::ndspSetMasterVol(volume) }
    }
}
