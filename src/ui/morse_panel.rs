//! The morse panel: the message so far, the marks in hand, and a chart of the letters.

use glam::Vec2;

use super::metalwork::{BRASS, boss, steel, well};
use super::shape::Shape;
use super::sheet::Type;
use super::{AMBER, INK, PHOSPHOR, Sheet};
use crate::content::Colour;
use crate::gfx::Image;
use crate::input::{Buttons, Input};
use crate::morse::{Composer, MESSAGE_LETTERS, Pattern, UNKNOWN};

/// Where it lies on the touch screen, clear of the levers.
pub const FACE: Shape = Shape::rectangle(64.0, 4.0, 192.0, 188.0);
const GLASS: Shape = Shape::rectangle(68.0, 8.0, 184.0, 150.0).rounded(6.0);
const LETTERS_PER_LINE: usize = MESSAGE_LETTERS / 2;
const CHART_ROWS: u8 = 7;

/// Something done to a message, other than keying it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Take back a letter.
    Erase,
    /// End the word.
    Space,
    /// Send it now.
    Send,
}

const BUTTONS: [(Edit, Buttons, Shape); 3] = [
    (
        Edit::Erase,
        Buttons::LEFT,
        Shape::rectangle(66.0, 165.0, 60.0, 24.0).rounded(4.0),
    ),
    (
        Edit::Send,
        Buttons::UP,
        Shape::rectangle(130.0, 165.0, 60.0, 24.0).rounded(4.0),
    ),
    (
        Edit::Space,
        Buttons::RIGHT,
        Shape::rectangle(194.0, 165.0, 60.0, 24.0).rounded(4.0),
    ),
];

/// What the player asked for in this tick, by button or by touch.
pub fn edit(input: &Input) -> Option<Edit> {
    let asked = |(_, button, shape): &(Edit, Buttons, Shape)| {
        input.pressed.contains(*button) || input.tap.is_some_and(|tap| shape.holds(tap))
    };
    BUTTONS.into_iter().find(asked).map(|(edit, ..)| edit)
}

/// Paints its face, moved by `shift` from where it lies on the screen.
pub fn paint(image: &mut Image, shift: Vec2) {
    let moved = |shape: Shape| shape.at(shape.centre + shift);
    steel(image, moved(FACE));
    well(image, moved(GLASS), Colour::hex(0x04201a), 3.5);
    for (edit, _, shape) in BUTTONS {
        boss(
            image,
            moved(shape),
            if edit == Edit::Send {
                Colour::hex(0x58b878)
            } else {
                BRASS
            },
        );
    }
}

/// Draws what its glass shows.
pub fn draw(sheet: &mut Sheet, composer: &Composer, now_ms: f64) {
    let cell = |index: usize| {
        Vec2::new(
            78.0 + 11.0 * (index % LETTERS_PER_LINE) as f32,
            14.0 + 14.0 * (index / LETTERS_PER_LINE) as f32,
        )
    };
    let cursor = composer.text().chars().count() + usize::from(composer.has_trailing_space());
    for index in 0..MESSAGE_LETTERS {
        let colour = if index == cursor {
            AMBER.opaque()
        } else {
            PHOSPHOR.with_alpha(0.25)
        };
        sheet.fill(
            Shape::rectangle(cell(index).x - 5.0, cell(index).y + 10.0, 9.0, 1.0),
            colour,
        );
    }
    for (index, letter) in composer.text().chars().enumerate() {
        let colour = if letter == UNKNOWN {
            Colour::hex(0xff6048)
        } else {
            PHOSPHOR.mix(Colour::WHITE, 0.5)
        };
        sheet.text(cell(index), Type::new(colour.opaque()).centred(), letter);
    }

    let in_hand = composer.letter_in_hand(now_ms);
    let width: f32 = in_hand
        .marks()
        .take(8)
        .map(|dash| if dash { 20.0 } else { 10.0 })
        .sum();
    marks(
        sheet,
        Vec2::new(162.0 - width / 2.0, 47.0),
        5.0,
        in_hand,
        AMBER.opaque(),
    );
    sheet.fill(
        Shape::rectangle(73.0, 60.0, 174.0, 2.0),
        PHOSPHOR.with_alpha(0.2),
    );
    sheet.fill(
        Shape::rectangle(73.0, 60.0, 174.0 * composer.silence(now_ms).min(1.0), 2.0),
        AMBER.opaque(),
    );

    for (index, letter) in (0u8..).zip('A'..='Z') {
        let Some(pattern) = Pattern::of(letter) else {
            continue;
        };
        let colour = match pattern.starts_with(in_hand) {
            _ if pattern == in_hand => AMBER.opaque(),
            true => PHOSPHOR.opaque(),
            false => PHOSPHOR.with_alpha(0.22),
        };
        let corner = Vec2::new(
            77.0 + 44.0 * f32::from(index / CHART_ROWS),
            69.0 + 12.0 * f32::from(index % CHART_ROWS),
        );
        sheet.text(corner, Type::new(colour).centred(), letter);
        marks(sheet, corner + Vec2::new(6.0, 3.0), 2.0, pattern, colour);
    }

    let keycaps = sheet.kit.keycaps;
    for (edit, button, shape) in BUTTONS {
        let keycap = keycaps.of(button);
        let name = match edit {
            Edit::Erase => "ERASE",
            Edit::Space => "SPACE",
            Edit::Send => "SEND",
        };
        sheet.text(
            shape.centre - Vec2::Y * 9.0,
            Type::new(INK.opaque()).centred(),
            name,
        );
        sheet.text(
            shape.centre + Vec2::Y,
            Type::new(INK.with_alpha(0.7)).centred(),
            keycap,
        );
    }
}

/// Draws dots of a size, and dashes three times as long.
fn marks(sheet: &mut Sheet, mut corner: Vec2, dot: f32, pattern: Pattern, colour: [u8; 4]) {
    for dash in pattern.marks().take(8) {
        let length = if dash { 3.0 * dot } else { dot };
        sheet.fill(Shape::rectangle(corner.x, corner.y, length, dot), colour);
        corner.x += length + dot;
    }
}
