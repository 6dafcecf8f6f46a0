//! The bench's probes, on simulated consoles whose rates are known. The GPU's time follows from what
//! the model counts in each frame.

use serde_json::Value;

use super::*;
use crate::app::bench::{CpuProbe, Probe};
use crate::app::game::testing::probe;
use crate::app::timing::{FrameTiming, HardwareModel, SYSTEM_TICKS_PER_MS};
use crate::base::maths::{FastMinMax, Rng};
use crate::gpu::frame::{Blend, Frame, FrameStep, Program, RenderTarget, STREAM_BYTES};
use crate::gpu::timing::{GPU_HZ, GpuWork};

/// One frame of the probes: its probe, whether it is the baseline, and what it gave the GPU.
#[derive(Clone, Copy)]
struct ProbeFrame {
    stage: (Probe, bool),
    work: GpuWork,
    /// The cycles for a fragment and the GB/s that a console would take for such a frame.
    rates: [f32; 2],
}

fn started() -> Runner {
    let words = "--scene bench --set fish=0".split_whitespace();
    let options = Options {
        model: HardwareModel::Old3ds,
        ..Options::parse(words).unwrap()
    };
    let mut runner = Runner::new(options).unwrap();
    while probe::bench_probes(&runner.game).run().is_none() {
        runner.tick(&[]).unwrap();
    }
    runner
}

fn rates_for(frame: &Frame) -> [f32; 2] {
    let fill = frame.draws.iter().find(|it| it.program == Program::Probe);
    let per_fragment = match fill {
        Some(draw) if draw.textures.iter().all(Option::is_some) => 2.2,
        Some(draw) if draw.material.blend == Blend::Alpha => 1.4,
        _ => 0.9,
    };
    let transfers = (frame.steps.iter()).any(|it| matches!(it, FrameStep::Downscale(_)));
    [per_fragment, if transfers { 1.1 } else { 1.8 }]
}

/// Plays the probes, and has the GPU model check every frame and draw each new kind.
fn probe_frames() -> Vec<ProbeFrame> {
    let mut runner = started();
    let mut stream = vec![0; STREAM_BYTES / 4];
    let mut frames: Vec<ProbeFrame> = Vec::new();
    let mut shown: Option<Screenshot> = None;
    while let Some(run) = probe::bench_probes(&runner.game).run() {
        let stage = run.current();
        let console = &mut *runner;
        console.game.draw(&mut console.frame, &mut stream);
        let bytes = bytemuck::cast_slice(&stream);
        if let Some(&known) = frames.iter().find(|it| it.stage == stage) {
            console.pica.validate(&console.frame, bytes).unwrap();
            frames.push(known);
        } else {
            console.pica.run(&console.frame, bytes).unwrap();
            let picture = runner.pica.screenshot(RenderTarget::Left);
            // The loading screen's water darkens slowly.
            let before = shown.iter().flat_map(|it| &it.rgb);
            let is_steady = before.zip(&picture.rgb).all(|(a, b)| a.abs_diff(*b) <= 2);
            assert!(is_steady, "{stage:?} shows");
            shown = Some(picture);
            frames.push(ProbeFrame {
                stage,
                work: runner.pica.work(),
                rates: rates_for(&runner.frame),
            });
        }
        runner.tick(&[]).unwrap();
    }
    frames
}

fn tick_ms(frame: &ProbeFrame) -> f32 {
    let cycles = match frame.stage {
        (Probe::Cpu(probe), false) => {
            let each = match probe {
                CpuProbe::Instructions => 1.1,
                CpuProbe::DataMisses => 120.0,
                CpuProbe::CodeMisses => 170.0,
            };
            each * probe.extra_work() as f32
        }
        _ => 0.0,
    };
    0.7 + cycles / SYSTEM_TICKS_PER_MS as f32
}

/// With `overlap_beyond`, all but so many fragments are filled while vertices are shaded. Those are the
/// loading screen's, which is drawn after the probe.
fn gpu_ms(ProbeFrame { work, rates, .. }: &ProbeFrame, overlap_beyond: Option<usize>) -> f32 {
    let beside = work.vertex_instructions_beside_geometry;
    let vertices = (work.vertex_instructions - beside) as f32 / 4.0 + beside as f32 / 3.0;
    let shading = vertices * 2.4 + work.geometry_instructions as f32 * 1.7;
    let fill = work.fragments as f32 * rates[0];
    let overlapped = overlap_beyond.map_or(0, |rest| work.fragments.saturating_sub(rest));
    let cycles = shading + fill - shading.at_most(overlapped as f32 * rates[0]);
    0.3 + cycles / GPU_HZ * 1e3 + work.transfer_bytes as f32 / rates[1] / 1e6
}

/// The rates that the game finds, when `timing` gives each frame's times.
fn measured(mut timing: impl FnMut(usize) -> FrameTiming) -> Value {
    let mut runner = started();
    let mut index = 0;
    while probe::bench_probes(&runner.game).run().is_some() {
        runner.game.record_timing(&timing(index));
        runner.tick(&[]).unwrap();
        index += 1;
    }
    serde_json::to_value(probe::bench_probes(&runner.game).rates()).unwrap()
}

#[test]
fn the_probes_stay_hidden_and_find_a_consoles_rates_through_noise_and_a_stall() {
    let frames = probe_frames();
    let screen_fragments = frames[0].work.fragments;
    for (overlaps, lag) in [(false, 1), (true, 1), (false, 2)] {
        let mut rng = Rng::new(1, "noise");
        let found = measured(|index| {
            let stall_ms = if (70..90).contains(&index) { 30.0 } else { 0.0 };
            let mut noise_ms = || rng.between(0.0, 0.03) + stall_ms * rng.between(0.0, 1.0);
            let drawn = &frames[index.saturating_sub(lag)];
            FrameTiming {
                tick_ms: tick_ms(&frames[index]) + noise_ms(),
                gpu_ms: gpu_ms(drawn, overlaps.then_some(screen_fragments)) + noise_ms(),
                ..FrameTiming::default()
            }
        });
        assert_eq!(found["gpu"]["overlaps_shading_and_fill"], overlaps);
        for (key, known) in [
            ("/cpu/cycles_per_instruction", 1.1),
            ("/cpu/cycles_per_data_miss", 120.0),
            ("/cpu/cycles_per_code_miss", 170.0),
            ("/gpu/cycles_per_instruction", 2.4),
            ("/gpu/cycles_per_geometry_instruction", 1.7),
            ("/gpu/cycles_per_fragment", 2.2),
            ("/gpu/cycles_per_opaque_fragment", 0.9),
            ("/gpu/cycles_per_blended_fragment", 1.4),
            ("/gpu/transfer_gb_per_s", 1.1),
            ("/gpu/clear_gb_per_s", 1.8),
        ] {
            let rate = found.pointer(key).and_then(Value::as_f64).unwrap();
            assert!((rate / known - 1.0).abs() < 0.015, "{key} is {rate}");
        }
    }
    for frame in frames.iter().filter(|it| !it.stage.1) {
        let Probe::Gpu(probe) = frame.stage.0 else {
            continue;
        };
        let baseline = (frames.iter()).find(|it| it.stage == (frame.stage.0, true));
        let mut claimed = baseline.unwrap().work;
        claimed += probe.extra_work();
        let [counted, claimed] = [frame.work, claimed].map(|it| it.ms()[1]);
        assert!((counted - claimed).abs() < 0.01, "{probe:?}");
    }
}

#[test]
fn an_emulator_that_charges_nothing_for_some_work_has_no_rate_for_it() {
    let mut rng = Rng::new(1, "noise");
    let found = measured(|_| FrameTiming {
        tick_ms: rng.between(1.0, 1.01),
        ..FrameTiming::default()
    });
    let rates = ["cpu", "gpu"].map(|it| found[it].as_object().unwrap().values());
    assert_eq!(
        Vec::from_iter(rates.into_iter().flatten()),
        [&Value::Null; 11]
    );
}
