//! Tests of the model of the DSP.

use super::super::software_dsp::{MAX_CLIP_BYTES, SoftwareDsp};
use super::*;

const FIRST: ChannelId = ChannelId(0);
const CLIP: ClipId = ClipId(0);

fn dsp_with(clip: &[i16]) -> SoftwareDsp {
    let mut dsp = SoftwareDsp::default();
    dsp.upload(clip).unwrap();
    dsp
}

fn left(dsp: &mut SoftwareDsp) -> [i16; DSP_FRAME_SAMPLES] {
    dsp.run_frame().unwrap().map(|[left, _]| left)
}

#[test]
fn buffers_start_after_a_frame_and_follow_each_other_with_no_gap() {
    let mut dsp = dsp_with(&[100, 200, 300, 400, 500, 600]);
    dsp.play(
        FIRST,
        CLIP,
        &[WaveBuffer::once(4, 6), WaveBuffer::looped(2)],
    );
    dsp.set_rate(FIRST, 0.5);
    assert_eq!(left(&mut dsp), [0; DSP_FRAME_SAMPLES]);
    let wanted = [0, 0, 0, 250, 500, 550, 600, 350, 100, 150, 200, 150, 100];
    assert_eq!(left(&mut dsp)[..wanted.len()], wanted);
}

#[test]
fn a_gain_takes_a_frame_to_change_and_too_loud_a_sum_is_cut_off() {
    let mut dsp = dsp_with(&[20_000; 2]);
    for channel in [FIRST, ChannelId(CHANNELS as u8 - 1)] {
        dsp.play(channel, CLIP, &[WaveBuffer::looped(2), WaveBuffer::EMPTY]);
    }
    left(&mut dsp);
    assert_eq!(left(&mut dsp)[10], i16::MAX);
    dsp.set_master_volume(0.5);
    dsp.set_gains(FIRST, [0.0; 2]);
    assert!(left(&mut dsp)[DSP_FRAME_SAMPLES / 2 - 1].abs_diff(15_000) < 2);
    assert_eq!(left(&mut dsp), [10_000; DSP_FRAME_SAMPLES]);
}

#[test]
fn what_a_console_would_play_wrongly_is_refused() {
    fn play(dsp: &mut SoftwareDsp, clip: u16, start: u32, end: u32) {
        let buffers = [WaveBuffer::once(0, 2), WaveBuffer::once(start, end)];
        dsp.play(FIRST, ClipId(clip), &buffers);
    }
    const RINGING: Biquad = Biquad {
        feedback: [Biquad::ONE, 0],
        ..Biquad::PASS_ALL
    };
    type Mistake = fn(&mut SoftwareDsp);
    let mistakes: [(Mistake, &str); 11] = [
        (
            |dsp| {
                play(dsp, 0, 0, 2);
                dsp.retire_clips(CLIP);
            },
            "that is playing",
        ),
        (
            |dsp| {
                dsp.retire_clips(CLIP);
                dsp.free_retired_clips();
            },
            "may be reading",
        ),
        (|dsp| dsp.stop(ChannelId(CHANNELS as u8)), "channel 24"),
        (|dsp| play(dsp, 1, 0, 2), "outside clip 1"),
        (|dsp| play(dsp, 0, 2, 5), "outside clip 0"),
        (|dsp| play(dsp, 0, 1, 4), "an odd sample"),
        (|dsp| dsp.set_rate(FIRST, 0.0), "a rate of 0"),
        (|dsp| dsp.set_gains(FIRST, [0.0, 1.1]), "gains"),
        (|dsp| dsp.set_gains(FIRST, [f32::NAN, 0.0]), "gains"),
        (|dsp| dsp.set_filter(FIRST, &RINGING), "rings"),
        (|dsp| dsp.set_master_volume(-1.0), "master volume"),
    ];
    for (mistake, said) in mistakes {
        let mut dsp = dsp_with(&[0; 4]);
        mistake(&mut dsp);
        assert!(dsp.run_frame().unwrap_err().contains(said), "{said}");
    }
    assert!(dsp_with(&vec![0; MAX_CLIP_BYTES / 2]).upload(&[0]).is_err());
}
