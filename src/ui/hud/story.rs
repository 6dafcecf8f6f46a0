//! Words on the HUD: the task, notices, prompts and the frame of a cutscene.

use std::fmt::Display;

use glam::Vec2;

use super::{BED_ALPHA, MIDDLE, PLAIN, bar};
use crate::maths::TICKS_PER_SECOND;
use crate::mission::Task;
use crate::ui::shape::Shape;
use crate::ui::sheet::Type;
use crate::ui::{ALARM, AMBER, INK, IVORY, Sheet};

const LETTERBOX_PX: f32 = 22.0;

/// Shows what to do, at the top left, and a score or a gauge at the top right.
pub fn task(sheet: &mut Sheet, task: Option<&Task>, score: Option<u32>) {
    if let Some(score) = score {
        sheet.text(Vec2::new(394.0, 5.0), PLAIN.large().to_the_left(), score);
    }
    let Some(task) = task else { return };
    let kit = sheet.kit;
    let text = kit.spell(task.text);
    let mut corner = Vec2::new(6.0, 5.0);
    if let Some(ticks) = task.ticks_left {
        let seconds = ticks.div_ceil(TICKS_PER_SECOND);
        let colour = if seconds <= 20 { ALARM } else { IVORY };
        sheet.text(
            corner,
            Type::new(colour.opaque()).bedded(),
            format_args!("{}:{:02}", seconds / 60, seconds % 60),
        );
        corner.x += 34.0;
    }
    if let Some((done, all)) = task.progress {
        sheet.text(
            corner,
            Type::new(IVORY.opaque()).bedded(),
            format_args!("{done} of {all}"),
        );
    }
    // Beside the compass there is room for a short task only.
    let is_short =
        sheet.width(&text) < 132.0 && task.ticks_left.is_none() && task.progress.is_none();
    let top = if is_short { 5.0 } else { 22.0 };
    sheet.text(
        Vec2::new(6.0, top),
        Type::new(AMBER.opaque()).bedded(),
        text,
    );
    if let Some((name, share)) = task.gauge {
        sheet.text(
            Vec2::new(394.0, 5.0),
            Type::new(IVORY.opaque()).to_the_left().bedded(),
            name,
        );
        bar(
            sheet,
            Shape::rectangle(294.0, 17.0, 100.0, 5.0),
            share,
            AMBER,
        );
    }
}

/// Shows a short piece of news under the sight, fading as `left` falls from 1 to 0.
pub fn notice(sheet: &mut Sheet, text: &str, left: f32) {
    let (kit, style) = (sheet.kit, Type::new(IVORY.with_alpha(4.0 * left)));
    sheet.text(
        Vec2::new(MIDDLE, 70.0),
        style.centred().bedded(),
        kit.spell(text),
    );
}

/// Says what play is held up by, across the middle of the screen.
pub fn bulletin(sheet: &mut Sheet, text: &str) {
    let style = Type::new(AMBER.opaque()).centred().bedded();
    sheet.text(Vec2::new(MIDDLE, 52.0), style, text);
}

/// Names a control, and then what it would do. `align` is how much of that lies left of the anchor.
pub fn prompt(
    sheet: &mut Sheet,
    anchor: Vec2,
    align: f32,
    control: impl Display,
    deed: impl Display,
) {
    let indent = sheet.width(&control) + 5.0;
    let width = indent + sheet.width(&deed);
    let start = anchor - Vec2::X * width * align;
    let bed = Shape::rectangle(start.x - 3.0, start.y - 2.0, width + 5.0, 13.0);
    sheet.fill(bed, INK.with_alpha(BED_ALPHA));
    sheet.text(start, Type::new(AMBER.opaque()), control);
    sheet.text(start + Vec2::X * indent, Type::new(IVORY.opaque()), deed);
}

/// Captions a replay, on the bars of its letterbox.
pub fn replay(sheet: &mut Sheet, caption: impl Display) {
    sheet.fill(Shape::circle(12.0, 11.0, 3.0), ALARM.opaque());
    sheet.text(Vec2::new(20.0, 8.0), PLAIN, "REPLAY: THE FINAL HIT");
    sheet.text(
        Vec2::new(MIDDLE, 225.0),
        Type::new(AMBER.opaque()).centred(),
        caption,
    );
}

/// Frames a cutscene, and says how to skip it if it `can_skip`, more brightly by `urge`, from 0 to 1.
pub fn letterbox(sheet: &mut Sheet, can_skip: bool, urge: f32) {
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
        Type::new(IVORY.mix(AMBER, urge).with_alpha(0.6 + urge)).to_the_left(),
        format_args!("{skip}: skip"),
    );
}
