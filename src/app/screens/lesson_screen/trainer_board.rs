//! Draws the speed trainer: the word with its fuse, the gauge of speed, and the touch screen.

use glam::Vec2;

use super::blackboard::{HEADER_Y, LAMP, SLATE, draw_board, draw_header_strip, draw_word};
use super::touch_screen::{
    self, CHOICES, HEAR, HEAR_BUTTON, LEFT_READOUT, RIGHT_READOUT, draw_readout,
};
use super::trainer::Trainer;
use crate::app::ui::menu::{Icon, MenuArt, NinePatch};
use crate::app::ui::morse_widgets::MorseWidgets;
use crate::app::ui::{
    AMBER, DIM, INK, IVORY, LINE, MorseKey, PHOSPHOR, Painter2d, RED, Shape, text_style,
};
use crate::base::maths::{TICKS_PER_SECOND, ramp};
use crate::sim::lessons::{LessonSkill, SpeedPhase, SpeedRun};

const FUSE: Shape = Shape::rectangle(107.0, 93.0, 246.0, 5.0);
const GAUGE_CARD: Shape = Shape::rectangle(35.0, 188.0, 330.0, 46.0);
const GAUGE: Shape = Shape::rectangle(107.0, 211.0, 246.0, 7.0);
/// A sender is shown each letter's marks below this speed.
const PROMPTED_BELOW_WPM: u32 = 9;
const RULES: [[&str; 4]; 2] = [
    [
        "Key each word before its fuse burns down.",
        "The fuse waits a moment for your first mark.",
        "Each word that is right makes the next faster.",
        "You have a minute, and three lives.",
    ],
    [
        "Each word is keyed once. Pick out its letters:",
        "touch each, or push towards it, as it comes.",
        "Each word that is right makes the next faster.",
        "You have a minute, and three lives.",
    ],
];

pub fn draw_top(
    painter: &mut Painter2d,
    art: &MenuArt,
    widgets: &MorseWidgets,
    trainer: &Trainer,
    key: &MorseKey,
) {
    let run = &trainer.run;
    let (order, verdict) = match run.phase {
        SpeedPhase::Ready => ("READY", None),
        SpeedPhase::Asking => (["SEND", "COPY"][run.skill as usize], None),
        SpeedPhase::Right(2) => ("QUICK!", Some(PHOSPHOR)),
        SpeedPhase::Right(_) => ("RIGHT", Some(PHOSPHOR)),
        SpeedPhase::Wrong => ("WRONG", Some(RED)),
        SpeedPhase::TooSlow => ("TOO SLOW", Some(RED)),
        SpeedPhase::Over => ("OVER", None),
    };
    let offset = draw_board(painter, art, verdict, run.phase_ticks);
    art.draw_plate(painter, NinePatch::Card, GAUGE_CARD, [255; 4]);
    let light = (run.is_lamp_lit.then_some(AMBER)).or(key.is_down().then_some(PHOSPHOR));
    widgets.draw_lamp(painter, LAMP, light);
    draw_header(painter, art, trainer);
    draw_gauge(painter, art, trainer);
    painter.text(
        Vec2::new(LAMP.x, 94.0),
        text_style(verdict.unwrap_or(AMBER)).centred(),
        order,
    );

    match (run.phase, run.skill) {
        (SpeedPhase::Ready, skill) => {
            for (row, rule) in (0u8..).zip(RULES[skill as usize]) {
                let anchor = SLATE.corner() + Vec2::Y * (4.0 + f32::from(row) * LINE);
                painter.text(anchor, text_style(IVORY), rule);
            }
            return;
        }
        (SpeedPhase::Asking, LessonSkill::Listen) => draw_copy(painter, run),
        (SpeedPhase::Asking, LessonSkill::Send) => {
            draw_word(painter, run.word(), offset, key.text(), |_| {
                run.wpm < PROMPTED_BELOW_WPM
            });
        }
        (SpeedPhase::Right(_), _) => draw_word(painter, run.word(), offset, run.word(), |_| true),
        _ => draw_word(painter, run.word(), offset, "", |_| true),
    }
    let under = Vec2::new(SLATE.centre.x, 92.0);
    match run.phase {
        SpeedPhase::Asking => draw_fuse(painter, run),
        SpeedPhase::Right(step @ 1..) => {
            painter.text(
                under,
                text_style(PHOSPHOR).centred(),
                format_args!("{step} faster"),
            );
        }
        SpeedPhase::Wrong | SpeedPhase::TooSlow if !trainer.last_decoded.is_empty() => {
            let read = &trainer.last_decoded;
            painter.text(
                under,
                text_style(RED).centred(),
                format_args!("The key read: {read}"),
            );
        }
        _ => {}
    }
}

fn seconds_left(run: &SpeedRun) -> u32 {
    run.clock_ticks.div_ceil(TICKS_PER_SECOND)
}

fn draw_header(painter: &mut Painter2d, art: &MenuArt, trainer: &Trainer) {
    let run = &trainer.run;
    draw_header_strip(painter, "SPEED", ["Sending", "Copying"][run.skill as usize]);
    let colour = if trainer.is_hurried() { RED } else { PHOSPHOR };
    let anchor = Vec2::new(290.0, HEADER_Y - 4.0);
    painter.text(
        anchor,
        text_style(colour).right_aligned(),
        format_args!("{} s", seconds_left(run)),
    );
    for life in 0..SpeedRun::LIVES {
        let centre = Vec2::new(320.0 + 15.0 * life as f32, HEADER_Y);
        let (icon, tint) = if life < run.lives {
            (Icon::Pip(3), [255; 4])
        } else {
            (Icon::Cross, RED.opaque())
        };
        art.draw_icon(painter, icon, centre, tint);
    }
}

/// Draws the letters that have been picked out, and a blank for each of the rest.
fn draw_copy(painter: &mut Painter2d, run: &SpeedRun) {
    const PITCH: f32 = 32.0;
    let left = SLATE.centre.x - PITCH * (run.word().chars().count() - 1) as f32 / 2.0;
    for (index, letter) in run.word().chars().enumerate() {
        let anchor = Vec2::new(left + PITCH * index as f32, SLATE.corner().y + 4.0);
        if index < run.copied {
            painter.text(anchor, text_style(PHOSPHOR).huge().centred(), letter);
        }
        let colour = if index == run.copied {
            AMBER
        } else {
            DIM.scaled(0.6)
        };
        painter.fill(
            Shape::rectangle(anchor.x - 11.0, anchor.y + 29.0, 22.0, 3.0),
            colour.opaque(),
        );
    }
}

fn draw_fuse(painter: &mut Painter2d, run: &SpeedRun) {
    let Vec2 { x, y } = FUSE.corner();
    let left = 1.0 - run.burnt();
    let length = 2.0 * FUSE.half.x * left;
    painter.fill(FUSE, DIM.with_alpha(0.2));
    let colour = RED.mix(AMBER, ramp(left, 0.15, 0.4));
    painter.fill(
        Shape::rectangle(x, y, length, 2.0 * FUSE.half.y),
        colour.opaque(),
    );
    if left < 1.0 {
        let spark = Shape::circle(
            x + length,
            FUSE.centre.y,
            3.5 + (run.phase_ticks / 4 % 2) as f32,
        );
        painter.fill(spark, IVORY.opaque());
    }
}

/// Draws the speed on a scale, with the medals and the player's best marked along it.
fn draw_gauge(painter: &mut Painter2d, art: &MenuArt, trainer: &Trainer) {
    let run = &trainer.run;
    let Vec2 { x: left, y: top } = GAUGE.corner();
    let along = |wpm: f32| {
        let ends = [SpeedRun::SLOWEST_WPM - 1, SpeedRun::FASTEST_WPM].map(|it| it as f32);
        (2.0 * GAUGE.half.x * ramp(wpm, ends[0], ends[1])) as i32 as f32
    };
    for (rank, wpm) in (1..).zip(SpeedRun::medal_wpm(run.skill)) {
        let tint = IVORY.with_alpha(if run.top_wpm >= wpm { 1.0 } else { 0.4 });
        art.draw_icon(
            painter,
            Icon::Pip(rank),
            Vec2::new(left + along(wpm as f32), top - 9.0),
            tint,
        );
    }
    let bar = |wpm: f32| Shape::rectangle(left, top, along(wpm), 2.0 * GAUGE.half.y);
    painter.fill(GAUGE, DIM.with_alpha(0.2));
    painter.fill(bar(trainer.needle_wpm), AMBER.opaque());
    painter.fill(bar(run.top_wpm as f32), PHOSPHOR.opaque());
    painter.fill(
        Shape::rectangle(left + along(trainer.needle_wpm) - 1.0, top - 2.0, 2.0, 11.0),
        IVORY.opaque(),
    );
    if run.best_wpm > 0 {
        let x = left + along(run.best_wpm as f32);
        let (colour, word) = if run.top_wpm > run.best_wpm {
            (PHOSPHOR, "beaten!")
        } else {
            (DIM, "best")
        };
        painter.fill(
            Shape::rectangle(x - 1.0, top, 2.0, 7.0),
            INK.mix(colour, 0.6).opaque(),
        );
        painter.text(
            Vec2::new(x, top + 10.0),
            text_style(colour).right_aligned(),
            word,
        );
    }
    let middle = Vec2::new(LAMP.x, GAUGE_CARD.corner().y + 7.0);
    painter.text(middle, text_style(IVORY).huge().centred(), run.wpm);
    painter.text(middle + Vec2::Y * 26.0, text_style(AMBER).centred(), "WPM");
}

/// Draws the whole touch screen.
pub fn draw_bottom(
    painter: &mut Painter2d,
    art: &MenuArt,
    widgets: &MorseWidgets,
    run: &SpeedRun,
    key: &MorseKey,
) {
    art.draw_background(painter);
    if run.skill == LessonSkill::Send {
        widgets.draw_panel(painter, key, "SPEED");
    } else {
        for (letter, (_, arrow, shape)) in run.choices.into_iter().zip(CHOICES) {
            let is_asked = run.phase == SpeedPhase::Asking;
            art.draw_plate(
                painter,
                if is_asked {
                    NinePatch::Glass
                } else {
                    NinePatch::Steel
                },
                shape,
                [255; 4],
            );
            if is_asked {
                painter.text(shape.corner() + 8.0, text_style(AMBER), arrow);
                painter.text(
                    shape.centre - Vec2::Y * 12.0,
                    text_style(IVORY).huge().centred(),
                    letter,
                );
            }
        }
        widgets.draw_lamp(
            painter,
            touch_screen::LAMP,
            run.is_lamp_lit.then_some(AMBER),
        );
    }
    draw_readout(painter, art, LEFT_READOUT, "TIME", Some(seconds_left(run)));
    draw_readout(painter, art, RIGHT_READOUT, "WPM", Some(run.wpm));
    if run.phase == SpeedPhase::Ready {
        art.draw_footer_button(painter, HEAR_BUTTON, HEAR, "Start");
    }
}
