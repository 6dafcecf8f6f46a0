//! The touch screen of a lesson: the morse panel when sending, or four answers when listening.

use glam::Vec2;

use crate::app::input::Buttons;
use crate::app::ui::menu::{Direction, Icon, MenuArt, NinePatch};
use crate::app::ui::morse_widgets::MorseWidgets;
use crate::app::ui::{AMBER, DIM, IVORY, MorseKey, PHOSPHOR, Painter2d, RED, Shape, text_style};
use crate::base::assets::Colour;
use crate::sim::lessons::{CardState, ExerciseRun, LessonSkill};

/// Makes the teacher key the card, or moves on from a card that is only being shown.
pub const HEAR: Buttons = Buttons::A;
/// Gives up on a card.
pub const SKIP: Buttons = Buttons::L;
/// The touch screen's buttons for [`HEAR`] and [`SKIP`].
pub const HEAR_BUTTON: Shape = Shape::rectangle(200.0, 206.0, 110.0, 24.0);
pub const SKIP_BUTTON: Shape = Shape::rectangle(100.0, 206.0, 92.0, 24.0);
/// The four answers, each on the side of the lamp whose direction chooses it.
pub const CHOICES: [(Direction, &str, Shape); 4] = [
    (
        Direction::Up,
        "↑",
        Shape::rectangle(102.0, 14.0, 116.0, 54.0),
    ),
    (
        Direction::Left,
        "←",
        Shape::rectangle(12.0, 77.0, 116.0, 54.0),
    ),
    (
        Direction::Right,
        "→",
        Shape::rectangle(192.0, 77.0, 116.0, 54.0),
    ),
    (
        Direction::Down,
        "↓",
        Shape::rectangle(102.0, 140.0, 116.0, 54.0),
    ),
];
pub const LAMP: Vec2 = Vec2::new(160.0, 104.0);
pub const LEFT_READOUT: Shape = Shape::rectangle(9.0, 14.0, 52.0, 44.0);
pub const RIGHT_READOUT: Shape = Shape::rectangle(259.0, 14.0, 52.0, 44.0);

/// Draws the whole touch screen.
pub fn draw(
    painter: &mut Painter2d,
    art: &MenuArt,
    widgets: &MorseWidgets,
    run: &ExerciseRun,
    key: &MorseKey,
) {
    art.draw_background(painter);
    match run.exercise.skill {
        LessonSkill::Send => widgets.draw_panel(painter, key, "PRACTICE"),
        LessonSkill::Listen => draw_choices(painter, art, widgets, run),
    }
    draw_readout(painter, art, LEFT_READOUT, "% RIGHT", run.grade.percent());
    draw_readout(painter, art, RIGHT_READOUT, "WPM", run.grade.wpm());
    let verb = match (run.state, run.exercise.skill) {
        (CardState::Asking(_), LessonSkill::Send) => "Show me",
        (CardState::Asking(_), LessonSkill::Listen) => "Repeat",
        _ => "Go on",
    };
    art.draw_footer_button(painter, HEAR_BUTTON, HEAR, verb);
    if run.can_skip() {
        art.draw_footer_button(painter, SKIP_BUTTON, SKIP, "Skip");
    }
}

fn draw_choices(painter: &mut Painter2d, art: &MenuArt, widgets: &MorseWidgets, run: &ExerciseRun) {
    let card = run.card();
    for (index, (choice, (_, arrow, shape))) in card.choices.iter().zip(CHOICES).enumerate() {
        let (plate, colour, icon) = match run.state {
            CardState::Introducing(_) => {
                art.draw_plate(painter, NinePatch::Steel, shape, [255; 4]);
                continue;
            }
            CardState::Asking(_) => (NinePatch::Glass, IVORY, None),
            CardState::Wrong(chosen) if chosen == index => {
                (NinePatch::Glass, RED, Some(Icon::Cross))
            }
            _ if *choice == card.text => (NinePatch::Lit, Colour::WHITE, Some(Icon::Tick)),
            _ => (NinePatch::Glass, DIM.scaled(0.6), None),
        };
        art.draw_plate(painter, plate, shape, [255; 4]);
        match icon {
            Some(icon) => art.draw_icon(painter, icon, shape.corner() + 12.0, colour.opaque()),
            None => painter.text(shape.corner() + 8.0, text_style(AMBER), arrow),
        }
        let (style, half_height) = if card.is_word() {
            (text_style(colour).large(), 8.0)
        } else {
            (text_style(colour).huge(), 12.0)
        };
        painter.text(
            shape.centre - Vec2::Y * half_height,
            style.centred(),
            choice,
        );
    }
    widgets.draw_lamp(painter, LAMP, run.is_lamp_lit.then_some(AMBER));
}

pub fn draw_readout(
    painter: &mut Painter2d,
    art: &MenuArt,
    shape: Shape,
    name: &str,
    value: Option<u32>,
) {
    art.draw_plate(painter, NinePatch::Glass, shape, [255; 4]);
    let anchor = shape.centre - Vec2::Y * 15.0;
    match value {
        Some(value) => painter.text(anchor, text_style(PHOSPHOR).large().centred(), value),
        None => painter.text(anchor, text_style(DIM).large().centred(), '-'),
    }
    painter.text(
        shape.centre + Vec2::Y * 7.0,
        text_style(AMBER).centred(),
        name,
    );
}
