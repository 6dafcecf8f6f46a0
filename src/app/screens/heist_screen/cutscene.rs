//! Plays a heist's cutscene: lines of dialogue in turn, each over a shot of the submarine from
//! outside.

use std::ops::Range;

use glam::{Vec2, Vec3};

use crate::app::input::{Buttons, Input, SkipGuard};
use crate::app::ui::{
    INK, IVORY, LETTERS_PER_TICK, LINE, PHOSPHOR, Painter2d, PortraitPlace, Shape, text_style,
};
use crate::audio::{Mixer, Sound};
use crate::base::maths::{TICK_S, direction, ramp};
use crate::base::unicode::first_chars;
use crate::render::interior::BoatPose;
use crate::render::portrait::PortraitSize;
use crate::sim::DialogueLine;
use crate::sim::heist::play::{Heist, HeistPhase};

/// Each shot's bearing from the boat, how fast that drifts, its elevation and its distance.
const SHOTS: [[f32; 4]; 4] = [
    [0.8, 0.05, 0.1, 16.0],
    [-1.9, 0.04, 0.3, 15.0],
    [2.3, -0.05, -0.05, 15.5],
    [-0.5, -0.06, 0.2, 17.5],
];
/// The speaker stands up out of the strip that holds their words.
const PORTRAIT: PortraitPlace = PortraitPlace {
    corner: Vec2::new(8.0, 152.0),
    size: PortraitSize::Large,
};
const TEXT_LEFT_PX: f32 = 98.0;
const TEXT_WIDTH_PX: f32 = 294.0;
/// In the last line of the dusk, when the boat's lights flicker, and when they go out from bow to stern.
const FLICKER_TICKS: Range<u32> = 20..26;
const LIGHTS_OUT_TICKS: Range<u32> = 36..84;
/// The touch screen's buttons for B and A. A touch anywhere else also goes to the next line.
pub const SKIP_BUTTON: Shape = Shape::rectangle(10.0, 200.0, 110.0, 26.0);
pub const NEXT_BUTTON: Shape = Shape::rectangle(200.0, 200.0, 110.0, 26.0);

/// How far a cutscene has got.
#[derive(Default)]
pub struct CutscenePlayer {
    line: usize,
    ticks: u32,
    skip_guard: SkipGuard,
}

impl CutscenePlayer {
    /// A goes to the next line, and B skips to the end.
    pub const BUTTONS: Buttons = Buttons::A.union(Buttons::B);

    /// A cutscene that interrupts play, and so ignores the first presses.
    pub fn after_play() -> Self {
        Self {
            skip_guard: SkipGuard::UP,
            ..Self::default()
        }
    }

    /// Advances by a tick, and returns whether the cutscene is still playing.
    pub fn tick(&mut self, lines: &[DialogueLine], input: &Input, mixer: &mut Mixer) -> bool {
        let Some(line) = lines.get(self.line) else {
            return false;
        };
        if self.ticks == 0 {
            mixer.play(Sound::Radio);
        }
        self.ticks += 1;
        let (pressed, tap) = if self.skip_guard.blocks(input) {
            (Buttons::empty(), None)
        } else {
            (input.pressed, input.tap)
        };
        if pressed.contains(Buttons::B) || tap.is_some_and(|tap| SKIP_BUTTON.contains(tap)) {
            mixer.play(Sound::Back);
            return false;
        }
        let is_asked = pressed.contains(Buttons::A) || tap.is_some();
        if is_asked || !pressed.is_empty() {
            mixer.play(if is_asked {
                Sound::Click
            } else {
                Sound::Refuse
            });
        }
        let is_read = self.ticks as usize > 110 + 3 * line.text.chars().count();
        let moves_on = is_read || is_asked;
        let is_last = self.line + 1 == lines.len();
        if moves_on && !is_last {
            self.line += 1;
            self.ticks = 0;
            return true;
        }
        !moves_on
    }

    /// How long the last line of the dusk has been shown, while it is.
    fn nightfall_ticks(&self, heist: &Heist) -> Option<u32> {
        (heist.phase() == HeistPhase::Dusk && self.line + 1 == heist.lines()?.len())
            .then_some(self.ticks)
    }

    /// Whether the dusk has ended in the dark.
    pub fn is_dark(&self, heist: &Heist) -> bool {
        self.nightfall_ticks(heist) >= Some(LIGHTS_OUT_TICKS.end)
    }

    /// Whether it went dark in this tick.
    pub fn has_just_darkened(&self, heist: &Heist) -> bool {
        self.nightfall_ticks(heist) == Some(LIGHTS_OUT_TICKS.end)
    }

    /// How the boat lies, and how many of its portholes and lamps are out.
    pub fn boat_pose(&self, heist: &Heist) -> BoatPose {
        let Range { start, end } = LIGHTS_OUT_TICKS;
        BoatPose {
            darkness: match self.nightfall_ticks(heist) {
                Some(ticks) if FLICKER_TICKS.contains(&ticks) => 1.0,
                Some(ticks) => ramp(ticks as f32, start as f32, end as f32),
                None => 0.0,
            },
            is_crippled: heist.def().is_crippled,
        }
    }

    /// The camera's position, relative to the middle of the boat.
    pub fn eye(&self) -> Vec3 {
        let [bearing_rad, drift, elevation_rad, metres] = SHOTS[self.line % SHOTS.len()];
        direction(
            bearing_rad + drift * self.ticks as f32 * TICK_S,
            elevation_rad,
        ) * metres
    }

    /// Types out the current line at the bottom of the top screen.
    pub fn draw(&self, painter: &mut Painter2d, lines: &[DialogueLine]) {
        let Some(line) = lines.get(self.line) else {
            return;
        };
        let rows = || painter.ui.font().wrap(&line.text, TEXT_WIDTH_PX);
        let height = rows().count().max(2) as f32 * LINE + 22.0;
        let rows = rows();
        let mut corner = Vec2::new(TEXT_LEFT_PX, 240.0 - height + 5.0);
        painter.fill(
            Shape::rectangle(0.0, 240.0 - height, 400.0, height),
            INK.opaque(),
        );
        painter.text(corner, text_style(PHOSPHOR), &line.speaker);
        let mut letters = self.ticks as usize * LETTERS_PER_TICK;
        for row in rows {
            corner.y += LINE;
            painter.text(corner, text_style(IVORY), first_chars(row, letters));
            letters = letters.saturating_sub(row.chars().count());
        }
        PORTRAIT.draw_frame(painter, &line.speaker);
        PORTRAIT.draw(painter, &line.speaker, self.ticks, line.text.len());
    }
}
