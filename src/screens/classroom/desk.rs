//! The touch screen of a lesson: the morse panel for a sender, or a listener's choices.

use glam::Vec2;

use super::{Classroom, HEAR, SKIP};
use crate::classroom::{Skill, Step};
use crate::content::Colour;
use crate::screens::Shack;
use crate::screens::menus::{DIM, RED, ink};
use crate::ui::menu::{Art, Icon, Nudge, Plate, Shape};
use crate::ui::panel::MORSE_KEY;
use crate::ui::{AMBER, INK, IVORY, PHOSPHOR, Sheet};

/// The twins of [`HEAR`] and [`SKIP`].
pub const HEAR_KEY: Shape = Shape::rectangle(200.0, 206.0, 110.0, 24.0);
pub const SKIP_KEY: Shape = Shape::rectangle(100.0, 206.0, 92.0, 24.0);
/// A listener's choices, which lie round the lamp as the directions that take them do.
pub const CHOICES: [(Nudge, &str, Shape); 4] = [
    (Nudge::Up, "↑", Shape::rectangle(102.0, 14.0, 116.0, 54.0)),
    (Nudge::Left, "←", Shape::rectangle(12.0, 77.0, 116.0, 54.0)),
    (
        Nudge::Right,
        "→",
        Shape::rectangle(192.0, 77.0, 116.0, 54.0),
    ),
    (
        Nudge::Down,
        "↓",
        Shape::rectangle(102.0, 140.0, 116.0, 54.0),
    ),
];
const LAMP: Vec2 = Vec2::new(160.0, 104.0);
/// The two readouts.
const ACCURACY: Shape = Shape::rectangle(9.0, 14.0, 52.0, 44.0);
const SPEED: Shape = Shape::rectangle(259.0, 14.0, 52.0, 44.0);

impl Classroom {
    /// Covers the touch screen.
    pub fn draw_bottom(&self, sheet: &mut Sheet, art: &Art, shack: &Shack) {
        let drill = &self.drill;
        art.face(sheet);
        match drill.exercise.skill {
            Skill::Send => {
                self.fittings.panel(sheet, shack.key.is_down());
                shack.key.draw_alone(sheet);
                sheet.text(MORSE_KEY.centre - Vec2::Y * 4.0, ink(INK).centred(), "KEY");
            }
            Skill::Listen => self.draw_choices(sheet, art),
        }
        readout(sheet, art, ACCURACY, "% RIGHT", drill.grade.percent());
        readout(sheet, art, SPEED, "WPM", drill.grade.wpm());
        let verb = match (drill.step, drill.exercise.skill) {
            (Step::Asking(_), Skill::Send) => "Show me",
            (Step::Asking(_), Skill::Listen) => "Repeat",
            _ => "Go on",
        };
        art.foot_key(sheet, HEAR_KEY, HEAR, verb);
        if drill.can_skip() {
            art.foot_key(sheet, SKIP_KEY, SKIP, "Skip");
        }
    }

    fn draw_choices(&self, sheet: &mut Sheet, art: &Art) {
        let (drill, card) = (&self.drill, self.drill.card());
        for (index, (choice, (_, arrow, shape))) in card.choices.iter().zip(CHOICES).enumerate() {
            let (plate, colour, icon) = match drill.step {
                Step::Meeting(_) => {
                    art.plate(sheet, Plate::Steel, shape, [255; 4]);
                    continue;
                }
                Step::Asking(_) => (Plate::Glass, IVORY, None),
                Step::Wrong(chosen) if chosen == index => (Plate::Glass, RED, Some(Icon::Cross)),
                _ if *choice == card.text => (Plate::Lit, Colour::WHITE, Some(Icon::Tick)),
                _ => (Plate::Glass, DIM.times(0.6), None),
            };
            art.plate(sheet, plate, shape, [255; 4]);
            match icon {
                Some(icon) => art.icon(sheet, icon, shape.corner() + 12.0, colour.opaque()),
                None => sheet.text(shape.corner() + 8.0, ink(AMBER), arrow),
            }
            let (style, half_height) = match card.is_word() {
                true => (ink(colour).large(), 8.0),
                false => (ink(colour).huge(), 12.0),
            };
            sheet.text(
                shape.centre - Vec2::Y * half_height,
                style.centred(),
                choice,
            );
        }
        self.fittings
            .lamp(sheet, LAMP, drill.is_lit.then_some(AMBER));
    }
}

fn readout(sheet: &mut Sheet, art: &Art, shape: Shape, name: &str, value: Option<u32>) {
    art.plate(sheet, Plate::Glass, shape, [255; 4]);
    let anchor = shape.centre - Vec2::Y * 15.0;
    match value {
        Some(value) => sheet.text(anchor, ink(PHOSPHOR).large().centred(), value),
        None => sheet.text(anchor, ink(DIM).large().centred(), '-'),
    }
    sheet.text(shape.centre + Vec2::Y * 7.0, ink(AMBER).centred(), name);
}
