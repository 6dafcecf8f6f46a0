//! What a key edge costs, and a tick and a frame with the morse panel open.

use std::hint::black_box;

use super::front_end::RelativeRomfs;
use super::meter;
use crate::app::input::Input;
use crate::app::platform::{Buttons, Event, EventKind};
use crate::app::settings::Settings;
use crate::app::ui::{MorseKey, UiResources, paint_layer};
use crate::audio::{Clips, Mixer};
use crate::chat::morse::MorsePattern;
use crate::gpu::frame::{Frame, STREAM_BYTES};
use crate::render::{FrameBuilder, GpuResources};

/// Each is as long as a message may be.
const TEXTS: [&str; 2] = [
    "K7QX AT B4, 2 SUBS NORTH. READY?",
    "00000000001111111111555555555599",
];
/// Simulated senders: the ticks of a dot, a dash and the three gaps, and the relative error of
/// each. The last is not valid morse at all, which gives the decoder the most readings to weigh.
const SENDER_TIMINGS: [([f32; 5], f32); 3] = [
    ([4.0, 12.0, 4.0, 12.0, 28.0], 0.15),
    ([6.0, 21.0, 9.0, 60.0, 140.0], 0.45),
    ([9.0, 12.0, 12.0, 18.0, 30.0], 0.8),
];

/// A morse key, and the state that its update and drawing need.
struct Trial {
    key: MorseKey,
    input: Input,
    settings: Settings,
    mixer: Mixer,
    ui: UiResources,
}

pub fn measure() {
    let trial = Trial::new();
    meter::watch_code();
    trial.measure();
}

impl Trial {
    fn new() -> Self {
        Self {
            key: MorseKey::default(),
            input: Input::default(),
            settings: Settings::default(),
            mixer: Mixer::new(Clips::load(&RelativeRomfs).expect("the sounds load")),
            ui: UiResources::load(&RelativeRomfs, &mut GpuResources::default())
                .expect("the font loads"),
        }
    }

    fn measure(mut self) {
        let mut edges = Vec::new();
        let mut worst_between = 0;
        let mut worst_panel = 0;
        let mut seed = 1u32;
        for (usual, spread) in SENDER_TIMINGS {
            for text in TEXTS {
                for (index, span) in spans(text).into_iter().enumerate() {
                    seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                    let error = spread * (seed as f32 / 2_147_483_648.0 - 1.0);
                    let kind = [EventKind::Press, EventKind::Release][index % 2](Buttons::Y);
                    edges.push(self.cost_of_tick(&[Event { moment: 0, kind }]));
                    for _ in 1..(usual[span] * (1.0 + error)) as u32 {
                        worst_between = worst_between.max(self.cost_of_tick(&[]));
                    }
                }
                // A space ends the letter, which brings back the whole chart.
                for kind in [EventKind::Press, EventKind::Release].map(|edge| edge(Buttons::RIGHT))
                {
                    self.cost_of_tick(&[Event { moment: 0, kind }]);
                }
                worst_panel = worst_panel.max(self.cost_of_panel());
                self.key.send();
            }
        }
        meter::profile(1.0);
        let mean = edges.iter().sum::<u64>() / edges.len() as u64;
        let worst = edges.into_iter().max().unwrap_or(0);
        println!(
            "Morse, in instructions: a key edge {mean}, at worst {worst}; \
             a tick between edges at worst {worst_between}; drawing a full panel {worst_panel}\n"
        );
        meter::figure("morse_edge_instructions", worst as f64);
    }

    fn cost_of_tick(&mut self, events: &[Event]) -> u64 {
        self.input.tick(events);
        let input = &self.input;
        let settings = &self.settings;
        let mixer = &mut self.mixer;
        meter::measure(|| _ = black_box(self.key.tick(input, events, false, settings, mixer)))
            .instructions
    }

    fn cost_of_panel(&self) -> u64 {
        let mut frame = Frame::default();
        let mut stream = vec![0; STREAM_BYTES / 4];
        let builder = &mut FrameBuilder::new(&mut frame, &mut stream);
        meter::measure(|| _ = paint_layer(builder, &self.ui, |sheet| self.key.draw(sheet, true)))
            .instructions
    }
}

/// Each mark and gap of a text, as an index into a sender's five lengths.
fn spans(text: &str) -> Vec<usize> {
    let mut spans = Vec::new();
    for pattern in text.chars().map(MorsePattern::for_letter) {
        let marks = pattern.into_iter().flat_map(MorsePattern::marks);
        spans.extend(marks.flat_map(|is_dash| [usize::from(is_dash), 2]));
        spans.pop();
        spans.push(if pattern.is_some() { 3 } else { 4 });
    }
    spans
}
