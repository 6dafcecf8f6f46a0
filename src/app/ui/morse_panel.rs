//! The morse panel: whom the message is for, its text, the current letter's marks, and its buttons.

use glam::Vec2;

use super::metalwork::{BRASS, boss, steel, well};
use super::order_list::OrderList;
use super::painter::TextStyle;
use super::shape::Shape;
use super::{AIR, ALARM, AMBER, INK, Layer, PHOSPHOR, Painter2d, morse_chart};
use crate::app::input::{Buttons, Input};
use crate::base::assets::Colour;
use crate::base::maths::FastMinMax;
use crate::chat::Audience;
use crate::chat::morse::{MAX_MESSAGE_CHARS, MessageComposer, MorsePattern, UNKNOWN_LETTER};
use crate::render::Image;

/// Where the panel lies on the touch screen, clear of the levers.
pub const FACE: Shape = Shape::rectangle(64.0, 4.0, 192.0, 188.0);
/// The part of it that shows the message.
pub const GLASS: Shape = Shape::rectangle(68.0, 8.0, 184.0, 152.0).rounded(4.0);
/// The edges of what the glass shows.
const LEFT: f32 = 72.0;
const RIGHT: f32 = 248.0;
const LETTERS_PER_LINE: usize = MAX_MESSAGE_CHARS / 2;
/// The marks of SOS, which fill their line.
const MARKS_SHOWN: usize = 9;

/// Something done to a message, other than keying it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Take back a character.
    Erase,
    /// Send it now.
    Send,
    /// End the word.
    Space,
    /// Change between the team and everybody.
    Audience,
}

/// The edits that have a brass button, and their names.
const BRASS_BUTTONS: [(Edit, &str); 3] = [
    (Edit::Erase, "ERASE"),
    (Edit::Send, "SEND"),
    (Edit::Space, "SPACE"),
];

impl Edit {
    pub const ALL: [Self; 4] = [Self::Erase, Self::Send, Self::Space, Self::Audience];

    /// What the player asked for in this tick, by button or by touch.
    pub fn from_input(input: &Input) -> Option<Self> {
        if input.pressed.is_empty() && input.tap.is_none() {
            return None;
        }
        Self::ALL.into_iter().find(|edit| {
            input.pressed.contains(edit.button())
                || input.tap.is_some_and(|tap| edit.shape().contains(tap))
        })
    }

    /// The button that does it.
    pub fn button(self) -> Buttons {
        [Buttons::LEFT, Buttons::UP, Buttons::RIGHT, Buttons::SELECT][self as usize]
    }

    /// Where a touch does it.
    pub fn shape(self) -> Shape {
        match self {
            Self::Audience => Shape::rectangle(66.0, 4.0, 188.0, 26.0),
            _ => Shape::rectangle(66.0 + 64.0 * f32::from(self as u8), 166.0, 60.0, 24.0)
                .rounded(4.0),
        }
    }
}

/// The top line of the glass.
#[derive(Clone, Copy, Hash)]
pub enum PanelHeading {
    /// Whom the message is for, where there is a choice.
    Switch(Audience),
    Label(&'static str),
}

/// What the glass shows.
pub struct MorseDisplay<'a> {
    pub composer: &'a MessageComposer,
    /// See [`MessageComposer::silence`].
    pub silence: f32,
    /// Whether the last mark is still sounding.
    pub is_down: bool,
    pub heading: PanelHeading,
    pub lists_orders: bool,
    /// The paddle's second button, if it is in use.
    pub dash_button: Option<Buttons>,
}

/// The message, and the letter that is being keyed.
#[derive(Hash)]
struct Draft<'a> {
    text: &'a str,
    /// The cell that the next mark belongs to, counted from the end of the text.
    cursor_offset: isize,
    current: MorsePattern,
    is_down: bool,
    /// Whether the list of orders has the message's first line.
    is_hidden: bool,
    dash_button: Option<Buttons>,
}

/// Paints the panel's face, moved by `shift` from where it lies on the screen.
pub fn paint(image: &mut Image, shift: Vec2) {
    let moved = |shape: Shape| shape.at(shape.centre + shift);
    steel(image, moved(FACE));
    well(image, moved(GLASS), Colour::hex(0x04201a), 3.5);
    for (edit, _) in BRASS_BUTTONS {
        let colour = if edit == Edit::Send {
            Colour::hex(0x58b878)
        } else {
            BRASS
        };
        boss(image, moved(edit.shape()), colour);
    }
}

/// Draws what the glass shows, and labels the panel's buttons.
pub fn draw(painter: &mut Painter2d, display: &MorseDisplay) {
    let composer = display.composer;
    let orders = if display.lists_orders {
        let letters = composer.text().chars().count();
        // The cursor goes on to the second line when the first is full.
        let lines_used = usize::from(letters > 0) + letters / LETTERS_PER_LINE;
        OrderList::beside(composer.text(), lines_used)
    } else {
        OrderList::NONE
    };
    painter.layer(Layer::Switches, &(display.heading, orders), draw_fixtures);
    let draft = Draft {
        text: composer.text(),
        cursor_offset: isize::from(composer.has_trailing_space())
            - isize::from(composer.is_last_letter_pending()),
        current: composer.pending_letter(),
        is_down: display.is_down,
        is_hidden: orders.lines[0].is_some(),
        dash_button: display.dash_button,
    };
    painter.layer(Layer::Readings, &draft, |painter, draft| {
        draw_message(painter, draft);
        draw_current_letter(painter, draft);
    });
    painter.fill(fuse(display.silence.at_most(1.0)), AMBER.opaque());
    morse_chart::draw(painter, draft.current);
}

/// A share of the line that burns down to sending.
fn fuse(share: f32) -> Shape {
    Shape::rectangle(LEFT, 63.0, (RIGHT - LEFT) * share, 1.0)
}

/// The top middle of a letter of the message.
fn cell(index: usize) -> Vec2 {
    let (column, line) = (index % LETTERS_PER_LINE, index / LETTERS_PER_LINE);
    Vec2::new(78.0 + 11.0 * column as f32, 25.0 + 12.0 * line as f32)
}

#[inline(never)]
fn underline(painter: &mut Painter2d, index: usize, colour: [u8; 4]) {
    let corner = cell(index) + Vec2::new(-5.0, 9.0);
    painter.fill(Shape::rectangle(corner.x, corner.y, 9.0, 1.0), colour);
}

/// Draws all that keying seldom changes.
fn draw_fixtures(painter: &mut Painter2d, &(heading, orders): &(PanelHeading, OrderList)) {
    match heading {
        PanelHeading::Switch(audience) => draw_switch(painter, audience),
        PanelHeading::Label(label) => {
            let style = TextStyle::new(PHOSPHOR.with_alpha(0.55)).centred();
            painter.text(Vec2::new(160.0, 12.0), style, label);
        }
    }
    for (first, line) in (0..).step_by(LETTERS_PER_LINE).zip(orders.lines) {
        if let Some(text) = line {
            let colour = if orders.is_understood { AMBER } else { AIR };
            let style = TextStyle::new(colour.opaque()).centred();
            painter.text(cell(first).with_x(160.0), style, text);
        } else {
            for index in first..first + LETTERS_PER_LINE {
                underline(painter, index, PHOSPHOR.with_alpha(0.2));
            }
        }
    }
    painter.fill(fuse(1.0), PHOSPHOR.with_alpha(0.2));
    for (edit, name) in BRASS_BUTTONS {
        let centre = edit.shape().centre;
        let keycap = painter.ui.keycaps.of(edit.button());
        painter.text(
            centre - Vec2::Y * 9.0,
            TextStyle::new(INK.opaque()).centred(),
            name,
        );
        painter.text(
            centre + Vec2::Y,
            TextStyle::new(INK.with_alpha(0.7)).centred(),
            keycap,
        );
    }
}

fn draw_switch(painter: &mut Painter2d, chosen: Audience) {
    for (audience, name, colour, shape) in [
        (
            Audience::Team,
            "TEAM",
            PHOSPHOR,
            Shape::rectangle(LEFT, 10.0, 40.0, 12.0),
        ),
        (
            Audience::Everybody,
            "EVERYBODY",
            ALARM,
            Shape::rectangle(LEFT + 41.0, 10.0, 66.0, 12.0),
        ),
    ] {
        let (ground, ink) = if audience == chosen {
            (colour.opaque(), INK.opaque())
        } else {
            (PHOSPHOR.with_alpha(0.12), PHOSPHOR.with_alpha(0.55))
        };
        painter.fill(shape, ground);
        painter.text(
            shape.centre - Vec2::Y * 4.0,
            TextStyle::new(ink).centred(),
            name,
        );
    }
    painter.text(
        Vec2::new(RIGHT, 12.0),
        TextStyle::new(PHOSPHOR.with_alpha(0.55)).right_aligned(),
        painter.ui.keycaps.of(Edit::Audience.button()),
    );
}

fn draw_message(painter: &mut Painter2d, draft: &Draft) {
    let cursor = (draft.text.chars().count()).saturating_add_signed(draft.cursor_offset);
    if cursor < MAX_MESSAGE_CHARS && !draft.is_hidden {
        underline(painter, cursor, AMBER.opaque());
    }
    for (index, letter) in draft.text.chars().enumerate() {
        let colour = match letter {
            _ if index == cursor => AMBER.opaque(),
            UNKNOWN_LETTER => ALARM.opaque(),
            _ => PHOSPHOR.mix(Colour::WHITE, 0.6).opaque(),
        };
        painter.text_str(
            cell(index),
            TextStyle::new(colour).centred(),
            letter.encode_utf8(&mut [0; 4]),
        );
    }
}

/// Draws the current letter's marks, and their meaning if the chart does not show it. Between
/// letters there is a hint.
fn draw_current_letter(painter: &mut Painter2d, draft: &Draft) {
    const TOP: f32 = 51.0;
    let keycaps = &painter.ui.keycaps;
    let current = draft.current;
    if current == MorsePattern::EMPTY {
        let anchor = Vec2::new(160.0, TOP);
        let key = keycaps.of(Buttons::Y);
        let style = TextStyle::new(PHOSPHOR.with_alpha(0.55)).centred();
        return match draft.dash_button.map(|button| keycaps.of(button)) {
            _ if draft.text.chars().count() == MAX_MESSAGE_CHARS => {
                painter.text(anchor, style, "The message is full")
            }
            Some(dash) => painter.text(anchor, style, format_args!("Dot: {key}     Dash: {dash}")),
            None => painter.text(
                anchor,
                style,
                format_args!("Dot: tap {key}     Dash: hold it"),
            ),
        };
    }
    let count = current.marks().len();
    let (colour, meaning) = match current.prosign() {
        Some(signal) => (AMBER, signal),
        None if current.is_error() => (AMBER, "WORD ERASED"),
        None if current.is_dead_end() => (ALARM, "UNKNOWN"),
        None if count > 5 && current.marks().all(|is_dash| !is_dash) => {
            (AMBER, "8 DOTS ERASE A WORD")
        }
        None => (AMBER, ""),
    };
    // A long row is drawn smaller, to leave room for its meaning.
    let dot = if count > 6 || !meaning.is_empty() {
        3.0
    } else {
        6.0
    };
    let mut left = LEFT + 2.0;
    for (mark, is_dash) in (1..=MARKS_SHOWN).zip(current.marks()) {
        let length = if is_dash { 3.0 * dot } else { dot };
        let glow = if draft.is_down && mark == count {
            0.75
        } else {
            0.0
        };
        let shape = Shape::rectangle(left, TOP + 4.0 - dot / 2.0, length, dot);
        painter.fill(shape, colour.mix(Colour::WHITE, glow).opaque());
        left += length + dot;
    }
    painter.text_str(
        Vec2::new(RIGHT, TOP),
        TextStyle::new(colour.opaque()).right_aligned(),
        meaning,
    );
}
