//! The radio's box: the speaker's portrait, and their line as it is typed out, with the controls in amber.

use arrayvec::{ArrayString, ArrayVec};
use glam::Vec2;

use super::layout::Layout;
use crate::app::ui::{
    AMBER, Exact, INK, IVORY, LETTERS_PER_TICK, Layer, PHOSPHOR, Painter2d, PortraitPlace, Shape,
    TextStyle, UiResources,
};
use crate::base::assets::Colour;
use crate::base::unicode::first_chars;
use crate::render::TOP_SIZE;
use crate::render::portrait::PortraitSize;
use crate::sim::DialogueLine;

/// The height of the screen that the portrait takes, and that the text does, with their margins.
pub const RADIO_PX: u8 = 44;
pub(super) const RADIO_TEXT_PX: u8 = 30;
/// The text starts beside the portrait, and is this wide.
const LEFT_PX: f32 = 51.0;
const WIDTH_PX: f32 = 343.0;
/// A line with more rows than this scrolls, a row in [`SCROLL_TICKS`].
const SHOWN_ROWS: usize = 2;
const SCROLL_TICKS: u32 = 130;
const ROW_PX: f32 = 12.0;
/// What follows the speaker's name.
const GAP: &str = "  ";
/// Room for a mission's longest line, even if it were all controls with long names.
const MAX_BYTES: usize = 400;
const MAX_RUNS: usize = 48;
const MAX_ROWS: usize = 8;

/// A line with its controls named, and where each run of one colour ends in it.
#[derive(Default)]
struct RichText {
    text: ArrayString<MAX_BYTES>,
    runs: ArrayVec<(usize, Colour), MAX_RUNS>,
}

impl RichText {
    fn of(line: &DialogueLine, ui: &UiResources) -> Self {
        let mut rich_text = Self::default();
        rich_text.add(&line.speaker, PHOSPHOR);
        rich_text.add(GAP, PHOSPHOR);
        for (piece, is_control) in ui.keycaps.pieces(&line.text, &ui.bindings) {
            rich_text.add(piece, if is_control { AMBER } else { IVORY });
        }
        rich_text
    }

    fn add(&mut self, piece: &str, colour: Colour) {
        _ = self.text.try_push_str(piece);
        if self.runs.last().is_some_and(|run| run.1 == colour) {
            self.runs.pop();
        }
        _ = self.runs.try_push((self.text.len(), colour));
    }
}

/// Types out a line that began `age_ticks` ago, in a box whose bottom is at `bottom`.
#[inline(never)]
pub fn draw_radio(
    painter: &mut Painter2d,
    layout: &mut Layout,
    (line, age_ticks): (&DialogueLine, u32),
    bottom: f32,
) {
    for (width, height) in [(LEFT_PX, RADIO_PX), (TOP_SIZE.x, RADIO_TEXT_PX)] {
        let height = f32::from(height);
        layout.reserve(Shape::rectangle(0.0, bottom - height, width, height));
    }
    // The count stops soon after the last letter, so that the layer stops changing.
    let most = if line.text.contains('{') {
        MAX_BYTES
    } else {
        line.text.len() + GAP.len()
    };
    let typed = most.min(age_ticks as usize * LETTERS_PER_TICK);
    let scrolls = (age_ticks / SCROLL_TICKS) as usize;
    painter.layer(
        Layer::Radio,
        &(line, typed, scrolls, Exact(bottom)),
        |painter, key| draw_box(painter, key.0, key.1, key.2, key.3.0),
    );
    portrait_place(bottom).draw(painter, &line.speaker, age_ticks, line.text.len());
}

fn portrait_place(bottom: f32) -> PortraitPlace {
    PortraitPlace {
        corner: Vec2::new(4.0, bottom + 2.0 - f32::from(RADIO_PX)),
        size: PortraitSize::Small,
    }
}

/// Shows the speaker, and the first `typed` letters after their name.
fn draw_box(
    painter: &mut Painter2d,
    line: &DialogueLine,
    typed: usize,
    scrolls: usize,
    bottom: f32,
) {
    let font = painter.ui.font();
    let RichText { text, runs } = &RichText::of(line, painter.ui);
    let rows: ArrayVec<_, MAX_ROWS> = font.wrap(text, WIDTH_PX).take(MAX_ROWS).collect();
    let rows = &rows[scrolls.min(rows.len().saturating_sub(SHOWN_ROWS))..];
    let rows = &rows[..rows.len().min(SHOWN_ROWS)];
    let height = rows.len() as f32 * ROW_PX + 4.0;
    let top = bottom - 1.0 - height;
    painter.fill(
        Shape::rectangle(LEFT_PX - 5.0, top, WIDTH_PX + 9.0, height),
        INK.with_alpha(0.72),
    );
    portrait_place(bottom).draw_frame(painter, &line.speaker);

    let letters = line.speaker.chars().count() + typed;
    let typed = first_chars(text, letters).len();
    for (number, row) in (0u8..).zip(rows) {
        let mut pen = Vec2::new(LEFT_PX, top + 4.0 + f32::from(number) * ROW_PX);
        let mut start = row.as_ptr().addr() - text.as_ptr().addr();
        let row_end = typed.min(start + row.len());
        for &(end, colour) in runs {
            if let Some(piece) = text
                .get(start..end.min(row_end))
                .filter(|it| !it.is_empty())
            {
                painter.text_str(pen, TextStyle::new(colour.opaque()), piece);
                start += piece.len();
                pen.x += if start < row_end {
                    font.width(piece)
                } else {
                    0.0
                };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::RepoStorage;
    use crate::render::GpuResources;

    #[test]
    fn the_speaker_and_the_controls_of_a_line_have_colours_of_their_own() {
        let ui = UiResources::load(&RepoStorage, &mut GpuResources::default()).unwrap();
        let line = DialogueLine {
            speaker: "Pip".into(),
            text: "Use {throttle}.".into(),
        };
        let RichText { text, runs } = RichText::of(&line, &ui);
        assert_eq!(&text, "Pip  Use X / B.");
        assert_eq!(
            runs[..],
            [(5, PHOSPHOR), (9, IVORY), (14, AMBER), (15, IVORY)]
        );
    }
}
