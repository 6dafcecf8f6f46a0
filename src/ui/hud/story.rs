//! Words on the HUD: the task, the radio, notices and the frame of a cutscene.

use glam::Vec2;

use super::{MIDDLE, PLAIN, bar};
use crate::maths::{TICK_S, TICKS_PER_SECOND, ramp};
use crate::mission::{Line, Task};
use crate::ui::shape::Shape;
use crate::ui::sheet::Type;
use crate::ui::{ALARM, AMBER, INK, IVORY, PHOSPHOR, Sheet};

const RADIO_WIDTH_PX: f32 = 376.0;
/// How long a dive opens with a list of the controls.
pub(super) const WELCOME_S: f32 = 8.0;
const LETTERS_PER_TICK: usize = 2;
const LETTERBOX_PX: f32 = 22.0;

/// Shows what to do, at the top left, and a score or a gauge at the top right.
pub fn task(sheet: &mut Sheet, task: Option<&Task>, score: Option<u32>) {
    if let Some(score) = score {
        sheet.text(Vec2::new(394.0, 5.0), PLAIN.large().to_the_left(), score);
    }
    let Some(task) = task else { return };
    let kit = sheet.kit;
    let text = kit.keycaps.spell(task.text, &kit.bindings);
    let mut corner = Vec2::new(6.0, 5.0);
    if let Some(ticks) = task.ticks_left {
        let seconds = ticks.div_ceil(TICKS_PER_SECOND);
        let colour = if seconds <= 20 { ALARM } else { IVORY };
        sheet.text(
            corner,
            Type::new(colour.opaque()).shadowed(),
            format_args!("{}:{:02}", seconds / 60, seconds % 60),
        );
        corner.x += 34.0;
    }
    if let Some((done, all)) = task.progress {
        sheet.text(corner, PLAIN, format_args!("{done} of {all}"));
    }
    // Beside the compass there is room for a short task only.
    let is_short =
        sheet.width(&text) < 136.0 && task.ticks_left.is_none() && task.progress.is_none();
    let top = if is_short { 5.0 } else { 22.0 };
    sheet.fill(
        Shape::rectangle(3.0, top - 2.0, sheet.width(&text) + 6.0, 13.0),
        INK.with_alpha(0.65),
    );
    sheet.text(Vec2::new(6.0, top), Type::new(AMBER.opaque()), text);
    if let Some((name, share)) = task.gauge {
        sheet.text(Vec2::new(394.0, 5.0), PLAIN.to_the_left(), name);
        bar(
            sheet,
            Shape::rectangle(294.0, 17.0, 100.0, 5.0),
            share,
            AMBER,
        );
    }
}

/// Types out a line that began `age_ticks` ago, in a box whose top is at `top`.
pub fn radio(sheet: &mut Sheet, line: &Line, age_ticks: u32, top: f32) {
    let kit = sheet.kit;
    let space = sheet.width(' ');
    let words = || {
        line.text
            .split(' ')
            .map(|word| kit.keycaps.spell(word, &kit.bindings))
    };
    // The speaker's name starts the first row.
    let indent = sheet.width(&line.speaker) + 7.0;
    let place = |sheet: &Sheet, pen: &mut Vec2, word: &dyn std::fmt::Display| {
        let width = sheet.width(word);
        if pen.x + width > RADIO_WIDTH_PX {
            *pen = Vec2::new(0.0, pen.y + 12.0);
        }
        std::mem::replace(pen, *pen + Vec2::X * (width + space))
    };
    let mut pen = Vec2::X * indent;
    words().for_each(|word| _ = place(sheet, &mut pen, &word));
    sheet.fill(
        Shape::rectangle(6.0, top, RADIO_WIDTH_PX + 12.0, pen.y + 17.0),
        INK.with_alpha(0.72),
    );
    sheet.fill(
        Shape::rectangle(6.0, top, 2.0, pen.y + 17.0),
        PHOSPHOR.opaque(),
    );

    let corner = Vec2::new(13.0, top + 4.0);
    sheet.text(corner, Type::new(PHOSPHOR.opaque()), &line.speaker);
    let (mut pen, mut letters) = (Vec2::X * indent, 0);
    for (word, written) in words().zip(line.text.split(' ')) {
        if letters > age_ticks as usize * LETTERS_PER_TICK {
            break;
        }
        letters += written.len() + 1;
        let colour = if written.contains('{') { AMBER } else { IVORY };
        let at = corner + place(sheet, &mut pen, &word);
        sheet.text(at, Type::new(colour.opaque()), word);
    }
}

/// Shows a short piece of news under the sight, fading as `left` falls from 1 to 0.
pub fn notice(sheet: &mut Sheet, text: &str, left: f32) {
    let kit = sheet.kit;
    let style = Type::new(IVORY.with_alpha(4.0 * left)).centred().shadowed();
    sheet.text(
        Vec2::new(MIDDLE, 72.0),
        style,
        kit.keycaps.spell(text, &kit.bindings),
    );
}

/// Says what play is held up by, across the middle of the screen.
pub fn bulletin(sheet: &mut Sheet, text: &str) {
    let width = sheet.width(text) + 20.0;
    sheet.fill(
        Shape::rectangle(MIDDLE - width / 2.0, 46.0, width, 20.0),
        INK.with_alpha(0.8),
    );
    sheet.text(
        Vec2::new(MIDDLE, 52.0),
        Type::new(AMBER.opaque()).centred(),
        text,
    );
}

/// Captions a replay, on the bars of its letterbox.
pub fn replay(sheet: &mut Sheet, caption: impl std::fmt::Display) {
    sheet.fill(Shape::circle(12.0, 11.0, 3.0), ALARM.opaque());
    sheet.text(Vec2::new(20.0, 8.0), PLAIN, "REPLAY: THE FINAL HIT");
    sheet.text(
        Vec2::new(MIDDLE, 225.0),
        Type::new(AMBER.opaque()).centred(),
        caption,
    );
}

/// Frames a cutscene, and says how to skip it if it `can_skip`.
pub fn letterbox(sheet: &mut Sheet, can_skip: bool) {
    for top in [0.0, 240.0 - LETTERBOX_PX] {
        sheet.fill(
            Shape::rectangle(0.0, top, 400.0, LETTERBOX_PX),
            INK.opaque(),
        );
    }
    if !can_skip {
        return;
    }
    let skip = sheet.kit.keycaps.of(crate::input::Buttons::A);
    sheet.text(
        Vec2::new(392.0, 225.0),
        Type::new(IVORY.with_alpha(0.6)).to_the_left(),
        format_args!("{skip}: skip"),
    );
}

/// Names the scene in its first seconds, and with `lists_controls` the controls too.
pub fn welcome(sheet: &mut Sheet, name: &str, tick: u32, lists_controls: bool) {
    let seconds = tick as f32 * TICK_S;
    if seconds < 3.5 {
        sheet.text(
            Vec2::new(MIDDLE, 76.0),
            Type::new(IVORY.with_alpha(ramp(seconds, 3.5, 2.7)))
                .large()
                .centred()
                .shadowed(),
            name,
        );
    }
    if seconds < WELCOME_S && lists_controls {
        let (kit, alpha) = (sheet.kit, ramp(seconds, WELCOME_S, WELCOME_S - 1.0));
        let columns = [
            (
                66.0,
                [
                    ("{throttle}", "throttle"),
                    ("{steer}", "steer, depth"),
                    ("{fire}", "torpedo"),
                    ("{morse}", "morse key"),
                ],
            ),
            (
                326.0,
                [
                    ("{homing}", "hold to lock"),
                    ("{masker}", "masker"),
                    ("{sonar}", "sonar"),
                    ("{pause}", "pause"),
                ],
            ),
        ];
        for (middle, rows) in columns {
            sheet.fill(
                Shape::rectangle(middle - 62.0, 142.0, 134.0, 54.0),
                INK.with_alpha(0.5 * alpha),
            );
            for (top, (keys, deed)) in [146.0, 158.0, 170.0, 182.0].into_iter().zip(rows) {
                sheet.text(
                    Vec2::new(middle - 3.0, top),
                    Type::new(AMBER.with_alpha(alpha)).to_the_left(),
                    kit.keycaps.spell(keys, &kit.bindings),
                );
                sheet.text(
                    Vec2::new(middle + 4.0, top),
                    Type::new(IVORY.with_alpha(alpha)),
                    deed,
                );
            }
        }
    }
}
