//! The top screen of a lesson: what is asked, the teacher's lamp, and what the teacher has to say.

use glam::Vec2;

use super::Classroom;
use super::fittings::{marks, span};
use crate::classroom::{Fault, Skill, Step};
use crate::content::Colour;
use crate::maths::{Limit, ramp};
use crate::morse::Pattern;
use crate::screens::Shack;
use crate::screens::menus::{DIM, LINE, RED, ink};
use crate::ui::menu::{Art, Icon, Plate, Shape};
use crate::ui::{AMBER, INK, IVORY, PHOSPHOR, Sheet};

/// It leaves the boat in sight below it. The reef takes most of a frame's fill, so it is kept small.
const BOARD: Shape = Shape::rectangle(35.0, 30.0, 330.0, 80.0);
/// Where on the board the card is written.
const SLATE: Shape = Shape::rectangle(107.0, 41.0, 248.0, 42.0);
const LAMP: Vec2 = Vec2::new(71.0, 62.0);
/// The middle of the line over the board.
const HEAD_Y: f32 = 18.0;
/// How long the board shines or shakes after an answer.
const FLASH_TICKS: f32 = 24.0;

fn hint(fault: Fault, has_paddle: bool) -> &'static str {
    match fault {
        Fault::TooFew => "Some marks are missing. Watch the lamp, and send them all.",
        Fault::TooMany => "That was too many marks. Watch the lamp, and try again.",
        Fault::ShortDash | Fault::LongDot if has_paddle => "For a dot, {dot}. For a dash, {dash}.",
        Fault::ShortDash => "Hold longer for a dash: three times as long as a dot.",
        Fault::LongDot => "Let go sooner for a dot: it is only a quick tap.",
        Fault::Muddled => "Dots and dashes changed places. Follow the marks from the left.",
        Fault::RanTogether => "The marks were right. Now pause between letters.",
        Fault::BrokenUp => "The marks were right. Keep those of one letter closer together.",
        Fault::Uneven => "Nearly. Keep an even beat in a letter, and pause between letters.",
    }
}

impl Classroom {
    /// Draws over the top screen.
    pub fn draw_top(&self, sheet: &mut Sheet, art: &Art, shack: &Shack) {
        let drill = &self.drill;
        let flash = ramp(drill.age as f32, FLASH_TICKS, 0.0);
        let verdict = match drill.step {
            Step::Right => Some(PHOSPHOR),
            Step::Wrong(_) | Step::Asking(Some(_)) => Some(RED),
            _ => None,
        };
        art.plate(sheet, Plate::Card, BOARD, [255; 4]);
        if let Some(colour) = verdict.filter(|_| flash > 0.0) {
            art.plate(
                sheet,
                Plate::Halo,
                BOARD.grown(4.0 * (1.0 - flash)),
                colour.with_alpha(flash),
            );
        }
        self.draw_head(sheet, art);
        let light = (drill.is_lit.then_some(AMBER)).or(shack.key.is_down().then_some(PHOSPHOR));
        self.fittings.lamp(sheet, LAMP, light);

        let (order, colour) = match (drill.step, drill.exercise.skill) {
            (Step::Meeting(_), _) => ("NEW", AMBER),
            (Step::Right, _) => ("RIGHT", PHOSPHOR),
            (Step::Wrong(_), _) => ("IT WAS", RED),
            (Step::Asking(Some(_)), _) => ("AGAIN", RED),
            (_, Skill::Send) => ("SEND", AMBER),
            (_, Skill::Listen) => ("LISTEN", AMBER),
        };
        sheet.text(Vec2::new(LAMP.x, 94.0), ink(colour).centred(), order);
        let nudge = match verdict {
            Some(RED) if flash > 0.5 => Vec2::X * ((drill.age & 2) as f32 * 2.0 - 2.0),
            Some(PHOSPHOR) => Vec2::Y * -16.0 * flash * (1.0 - flash),
            _ => Vec2::ZERO,
        };
        if self.is_secret() {
            let middle = Vec2::new(SLATE.centre.x, BOARD.centre.y - 12.0);
            sheet.text(middle, ink(DIM).huge().centred(), '?');
        } else {
            self.draw_card(sheet, nudge, shack.key.text());
            self.tape.draw(sheet, Vec2::new(SLATE.corner().x, 88.0));
        }
        self.draw_advice(sheet, art);
    }

    /// The lesson's name, and a pip for each card.
    fn draw_head(&self, sheet: &mut Sheet, art: &Art) {
        let (drill, number) = (&self.drill, self.drill.exercise.lesson + 1);
        sheet.fill(
            Shape::rectangle(39.0, HEAD_Y - 8.0, 322.0, 17.0),
            INK.with_alpha(0.7),
        );
        sheet.text(
            Vec2::new(45.0, HEAD_Y - 4.0),
            ink(AMBER),
            format_args!("LESSON {number}"),
        );
        sheet.text(
            Vec2::new(107.0, HEAD_Y - 4.0),
            ink(IVORY),
            &drill.lesson.name,
        );
        for (index, card) in drill.cards.iter().enumerate() {
            let centre = Vec2::new(364.0 - 13.0 * (drill.cards.len() - index) as f32, HEAD_Y);
            let (icon, tint) = match (card.is_right, card.misses) {
                (true, 0) => (Icon::Tick, PHOSPHOR),
                (true, _) => (Icon::Tick, AMBER),
                (false, 1..) if index < drill.at => (Icon::Cross, RED),
                _ if index == drill.at => (Icon::Pip(1), Colour::WHITE),
                _ => (Icon::Pip(0), Colour::WHITE),
            };
            art.icon(sheet, icon, centre, tint.opaque());
        }
    }

    /// Writes the card over its marks, with as much of it lit as the key has read.
    fn draw_card(&self, sheet: &mut Sheet, nudge: Vec2, read: &str) {
        let (drill, text) = (&self.drill, self.drill.text());
        let width = |letter, dot: f32| {
            Pattern::of(letter).map_or(0.0, |marks| (span(marks) * dot).at_least(18.0)) + 4.0 * dot
        };
        let whole = |dot| text.chars().map(|letter| width(letter, dot)).sum::<f32>();
        let dot = [7.0, 5.0, 4.0, 3.0]
            .into_iter()
            .find(|&dot| whole(dot) <= 2.0 * SLATE.half.x)
            .unwrap_or(2.0);
        // Letters of earlier lessons are sent from memory, until the pupil needs help.
        let shows_all = drill.step != Step::Asking(None) || drill.was_helped;
        let (mut read, mut is_sent) = (read.chars().filter(|&letter| letter != ' '), true);
        let mut corner = Vec2::new(SLATE.centre.x - whole(dot) / 2.0, SLATE.corner().y) + nudge;
        for letter in text.chars() {
            let middle = corner + Vec2::X * width(letter, dot) / 2.0;
            corner.x += width(letter, dot);
            let Some(pattern) = Pattern::of(letter) else {
                continue;
            };
            is_sent &= read.next() == Some(letter);
            let [face, under] = match is_sent || drill.step == Step::Right {
                true => [PHOSPHOR; 2],
                false => [IVORY, AMBER],
            };
            sheet.text(middle, ink(face).huge().centred(), letter);
            if shows_all || drill.lesson.letters.contains(letter) {
                marks(sheet, middle + Vec2::Y * 32.0, dot, pattern, under.opaque());
            }
        }
    }

    fn draw_advice(&self, sheet: &mut Sheet, art: &Art) {
        let (drill, kit, card) = (&self.drill, sheet.kit, self.drill.card());
        let advice = match (drill.step, card.note.as_deref()) {
            (Step::Asking(Some(fault)), _) => hint(fault, kit.bindings.has_paddle),
            (Step::Meeting(_), _) => "Listen to each new letter, or watch the lamp.",
            _ if self.is_secret() => {
                "What is the lamp sending? Touch the answer, or push towards it."
            }
            (_, Some(note)) => note,
            (Step::Wrong(_), _) => "Not that one. Here it is once more.",
            _ if card.is_word() || drill.exercise.skill == Skill::Listen => &drill.lesson.about,
            _ => "A new letter. Watch the lamp, then send it: {dot} for a dot, {dash} for a dash.",
        };
        let lines = || {
            let spell = |line| kit.spell(line);
            kit.font().wrap(advice, 340.0).map(spell)
        };
        let has_fault = matches!(drill.step, Step::Asking(Some(_)));
        let width = lines().fold(0.0, |width, line| sheet.width(line).at_least(width));
        let half = (width / 2.0) as i32 as f32 + 10.0;
        let height = (lines().count() + usize::from(has_fault)) as f32 * LINE + 9.0;
        let plate = Shape::rectangle(200.0 - half, 232.0 - height, 2.0 * half, height);
        art.plate(sheet, Plate::Card, plate, [255; 4]);
        if self.rebuffed > 0.02 {
            art.plate(sheet, Plate::Halo, plate, AMBER.with_alpha(self.rebuffed));
        }
        let mut anchor = Vec2::new(200.0, 239.0 - height);
        if has_fault {
            sheet.text(
                anchor,
                ink(RED).centred(),
                format_args!("The key read: {}", self.read),
            );
            anchor.y += LINE;
        }
        for line in lines() {
            sheet.text(anchor, ink(IVORY).centred(), line);
            anchor.y += LINE;
        }
    }
}
