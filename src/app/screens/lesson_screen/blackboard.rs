//! The top screen of a lesson: the card that is asked, the teacher's lamp, and advice.

use glam::Vec2;

use super::tape::Tape;
use crate::app::ui::menu::{Icon, MenuArt, NinePatch};
use crate::app::ui::morse_widgets::{MorseWidgets, draw_marks, marks_width};
use crate::app::ui::{
    AMBER, DIM, INK, IVORY, LINE, MorseKey, PHOSPHOR, Painter2d, RED, Shape, text_style,
};
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, ease, ramp};
use crate::chat::MessageText;
use crate::chat::morse::MorsePattern;
use crate::sim::lessons::{CardState, ExerciseRun, KeyingFault, LessonSkill};

/// Leaves the boat in sight below it. The reef takes most of a frame's fill, so the board is small.
const BOARD: Shape = Shape::rectangle(35.0, 30.0, 330.0, 80.0);
/// Where on the board the card is written.
pub const SLATE: Shape = Shape::rectangle(107.0, 41.0, 248.0, 42.0);
pub const LAMP: Vec2 = Vec2::new(71.0, 62.0);
/// The middle of the header above the board.
pub const HEADER_Y: f32 = 18.0;
/// How long the board shines or shakes after an answer.
const FLASH_TICKS: f32 = 24.0;

fn hint(fault: KeyingFault, has_paddle: bool) -> &'static str {
    match fault {
        KeyingFault::TooFew => "Some marks are missing. Watch the lamp, and send them all.",
        KeyingFault::TooMany => "That was too many marks. Watch the lamp, and try again.",
        KeyingFault::ShortDash | KeyingFault::LongDot if has_paddle => {
            "For a dot, {dot}. For a dash, {dash}."
        }
        KeyingFault::ShortDash => "Hold longer for a dash: three times as long as a dot.",
        KeyingFault::LongDot => "Let go sooner for a dot: it is only a quick tap.",
        KeyingFault::Muddled => "Dots and dashes changed places. Follow the marks from the left.",
        KeyingFault::RanTogether => "The marks were right. Now pause between letters.",
        KeyingFault::BrokenUp => "The marks were right. Keep those of one letter closer together.",
        KeyingFault::Uneven => "Nearly. Keep an even beat in a letter, and pause between letters.",
    }
}

/// The state of the top screen that is only for show.
#[derive(Default)]
pub struct Blackboard {
    pub tape: Tape,
    /// What the morse key decoded from the last answer.
    pub last_decoded: MessageText,
    /// Set to 1 when a button with no job here is pressed, and then fades. It lights the advice.
    pub refusal_glow: f32,
}

/// Whether the pupil must work out the card by ear.
fn is_answer_hidden(run: &ExerciseRun) -> bool {
    run.exercise.skill == LessonSkill::Listen && matches!(run.state, CardState::Asking(_))
}

impl Blackboard {
    pub fn tick(&mut self, run: &ExerciseRun, key: &MorseKey) {
        self.refusal_glow = ease(self.refusal_glow, 0.0, 0.3);
        // A listener who could read the tape would have nothing to learn.
        let shows_teacher = run.is_lamp_lit && !is_answer_hidden(run);
        self.tape.advance(key.is_down(), shows_teacher);
    }

    pub fn draw(
        &self,
        painter: &mut Painter2d,
        art: &MenuArt,
        widgets: &MorseWidgets,
        run: &ExerciseRun,
        key: &MorseKey,
    ) {
        let verdict = match run.state {
            CardState::Right => Some(PHOSPHOR),
            CardState::Wrong(_) | CardState::Asking(Some(_)) => Some(RED),
            _ => None,
        };
        let offset = draw_board(painter, art, verdict, run.state_ticks);
        draw_header(painter, art, run);
        let light = (run.is_lamp_lit.then_some(AMBER)).or(key.is_down().then_some(PHOSPHOR));
        widgets.draw_lamp(painter, LAMP, light);

        let (order, colour) = match (run.state, run.exercise.skill) {
            (CardState::Introducing(_), _) => ("NEW", AMBER),
            (CardState::Right, _) => ("RIGHT", PHOSPHOR),
            (CardState::Wrong(_), _) => ("IT WAS", RED),
            (CardState::Asking(Some(_)), _) => ("AGAIN", RED),
            (_, LessonSkill::Send) => ("SEND", AMBER),
            (_, LessonSkill::Listen) => ("LISTEN", AMBER),
        };
        painter.text(Vec2::new(LAMP.x, 94.0), text_style(colour).centred(), order);
        if is_answer_hidden(run) {
            let middle = Vec2::new(SLATE.centre.x, BOARD.centre.y - 12.0);
            painter.text(middle, text_style(DIM).huge().centred(), '?');
        } else {
            draw_card(painter, run, offset, key.text());
            self.tape.draw(painter, Vec2::new(SLATE.corner().x, 88.0));
        }
        self.draw_advice(painter, art, run);
    }

    fn draw_advice(&self, painter: &mut Painter2d, art: &MenuArt, run: &ExerciseRun) {
        let ui = painter.ui;
        let card = run.card();
        let advice = match (run.state, card.note.as_deref()) {
            (CardState::Asking(Some(fault)), _) => hint(fault, ui.bindings.paddle_dash.is_some()),
            (CardState::Introducing(_), _) => "Listen to each new letter, or watch the lamp.",
            _ if is_answer_hidden(run) => {
                "What is the lamp sending? Touch the answer, or push towards it."
            }
            (_, Some(note)) => note,
            (CardState::Wrong(_), _) => "Not that one. Here it is once more.",
            _ if card.is_word() || run.exercise.skill == LessonSkill::Listen => &run.lesson.about,
            _ => "A new letter. Watch the lamp, then send it: {dot} for a dot, {dash} for a dash.",
        };
        let lines = || {
            let named = |line| ui.name_controls(line);
            ui.font().wrap(advice, 340.0).map(named)
        };
        let has_fault = matches!(run.state, CardState::Asking(Some(_)));
        let width = lines().fold(0.0, |width, line| painter.width(line).at_least(width));
        let half = (width / 2.0) as i32 as f32 + 10.0;
        let height = (lines().count() + usize::from(has_fault)) as f32 * LINE + 9.0;
        let plate = Shape::rectangle(200.0 - half, 232.0 - height, 2.0 * half, height);
        art.draw_plate(painter, NinePatch::Card, plate, [255; 4]);
        if self.refusal_glow > 0.02 {
            art.draw_plate(
                painter,
                NinePatch::Halo,
                plate,
                AMBER.with_alpha(self.refusal_glow),
            );
        }
        let mut anchor = Vec2::new(200.0, 239.0 - height);
        if has_fault {
            painter.text(
                anchor,
                text_style(RED).centred(),
                format_args!("The key read: {}", self.last_decoded),
            );
            anchor.y += LINE;
        }
        for line in lines() {
            painter.text(anchor, text_style(IVORY).centred(), line);
            anchor.y += LINE;
        }
    }
}

/// Draws the board, which shines in the colour of a verdict that is `age_ticks` old. Returns how far
/// that shakes what is written on it.
pub fn draw_board(
    painter: &mut Painter2d,
    art: &MenuArt,
    verdict: Option<Colour>,
    age_ticks: u32,
) -> Vec2 {
    let flash = ramp(age_ticks as f32, FLASH_TICKS, 0.0);
    art.draw_plate(painter, NinePatch::Card, BOARD, [255; 4]);
    if let Some(colour) = verdict.filter(|_| flash > 0.0) {
        art.draw_plate(
            painter,
            NinePatch::Halo,
            BOARD.grown(4.0 * (1.0 - flash)),
            colour.with_alpha(flash),
        );
    }
    match verdict {
        Some(RED) if flash > 0.5 => Vec2::X * ((age_ticks & 2) as f32 * 2.0 - 2.0),
        Some(PHOSPHOR) => Vec2::Y * -16.0 * flash * (1.0 - flash),
        _ => Vec2::ZERO,
    }
}

pub fn draw_header_strip(painter: &mut Painter2d, over: impl std::fmt::Display, name: &str) {
    painter.fill(
        Shape::rectangle(39.0, HEADER_Y - 8.0, 322.0, 17.0),
        INK.with_alpha(0.7),
    );
    painter.text(Vec2::new(45.0, HEADER_Y - 4.0), text_style(AMBER), over);
    painter.text(Vec2::new(107.0, HEADER_Y - 4.0), text_style(IVORY), name);
}

/// Draws the lesson's name, and a pip for each card.
fn draw_header(painter: &mut Painter2d, art: &MenuArt, run: &ExerciseRun) {
    let number = run.exercise.lesson + 1;
    draw_header_strip(painter, format_args!("LESSON {number}"), &run.lesson.name);
    for (index, card) in run.cards.iter().enumerate() {
        let centre = Vec2::new(364.0 - 13.0 * (run.cards.len() - index) as f32, HEADER_Y);
        let (icon, tint) = match (card.is_right, card.misses) {
            (true, 0) => (Icon::Tick, PHOSPHOR),
            (true, _) => (Icon::Tick, AMBER),
            (false, 1..) if index < run.card_index => (Icon::Cross, RED),
            _ if index == run.card_index => (Icon::Pip(1), Colour::WHITE),
            _ => (Icon::Pip(0), Colour::WHITE),
        };
        art.draw_icon(painter, icon, centre, tint.opaque());
    }
}

fn draw_card(painter: &mut Painter2d, run: &ExerciseRun, offset: Vec2, read: &str) {
    // Letters of earlier lessons are sent from memory, until the pupil needs help.
    let shows_all = run.state != CardState::Asking(None) || run.was_helped;
    let read = if run.state == CardState::Right {
        run.text()
    } else {
        read
    };
    draw_word(painter, run.text(), offset, read, |letter| {
        shows_all || run.lesson.letters.contains(letter)
    });
}

/// Draws a word's letters over their dots and dashes, lighting those that have been `read`.
pub fn draw_word(
    painter: &mut Painter2d,
    text: &str,
    offset: Vec2,
    read: &str,
    shows_marks: impl Fn(char) -> bool,
) {
    let width = |letter, dot: f32| {
        MorsePattern::for_letter(letter)
            .map_or(0.0, |marks| (marks_width(marks) * dot).at_least(18.0))
            + 4.0 * dot
    };
    let whole = |dot| text.chars().map(|letter| width(letter, dot)).sum::<f32>();
    let dot = [7.0, 5.0, 4.0, 3.0]
        .into_iter()
        .find(|&dot| whole(dot) <= 2.0 * SLATE.half.x)
        .unwrap_or(2.0);
    let mut read = read.chars().filter(|&letter| letter != ' ');
    let mut is_sent = true;
    let mut corner = Vec2::new(SLATE.centre.x - whole(dot) / 2.0, SLATE.corner().y) + offset;
    for letter in text.chars() {
        let middle = corner + Vec2::X * width(letter, dot) / 2.0;
        corner.x += width(letter, dot);
        let Some(pattern) = MorsePattern::for_letter(letter) else {
            continue;
        };
        is_sent &= read.next() == Some(letter);
        let [face, under] = if is_sent {
            [PHOSPHOR; 2]
        } else {
            [IVORY, AMBER]
        };
        painter.text(middle, text_style(face).huge().centred(), letter);
        if shows_marks(letter) {
            draw_marks(
                painter,
                middle + Vec2::Y * 32.0,
                dot,
                pattern,
                under.opaque(),
            );
        }
    }
}
