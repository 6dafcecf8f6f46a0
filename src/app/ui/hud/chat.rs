//! The latest messages, at the left of the top screen.

use arrayvec::ArrayVec;
use glam::Vec2;

use super::layout::{LEFT_COLUMN, Layout, top_of};
use crate::app::ui::painter::TextStyle;
use crate::app::ui::shape::Shape;
use crate::app::ui::{
    AIR, ALARM, AMBER, Exact, Font, INK, IVORY, Layer, PHOSPHOR, Painter2d, blips,
};
use crate::base::maths::{FastMinMax, TICK_S, ramp};
use crate::chat::{Audience, Inbox, InboxEntry, SenderRelation};
use crate::render::TOP_SIZE;

const SHOWN_S: f32 = 10.0;
const LINE_PX: f32 = 14.0;
/// Past the sender's badge.
const NAME_INDENT_PX: f32 = 12.0;

/// Draws up to `lines` messages, down from a corner.
pub fn draw_chat(painter: &mut Painter2d, inbox: &Inbox, corner: Vec2, lines: usize) {
    let shown = inbox.shown();
    let latest = shown.clone().skip(shown.count().saturating_sub(lines));
    let lines = latest.map(|(entry, text, _)| ChatLine::new(entry, text, 1.0, TOP_SIZE.x));
    draw_lines(painter, lines.map(|line| (line, LINE_PX)), corner);
}

/// Draws as many of the latest messages as the left column has room for. They fade with age.
pub fn draw_chat_column(painter: &mut Painter2d, layout: &mut Layout, inbox: &Inbox) {
    let mut lines = ArrayVec::<_, { Layer::CHAT.len() }>::new();
    for (entry, text, ticks) in inbox.shown() {
        let alpha = ramp(ticks as f32 * TICK_S, SHOWN_S, SHOWN_S - 1.0);
        if alpha > 0.0 {
            if lines.is_full() {
                lines.remove(0);
            }
            let line = ChatLine::new(entry, text, alpha, LEFT_COLUMN.half.x * 2.0);
            let height = line.rows(painter.ui.font()).count() as f32 * LINE_PX;
            lines.push((line, height));
        }
    }
    while !lines.is_empty() {
        let height: f32 = lines.iter().map(|(_, height)| height).sum();
        if height <= LEFT_COLUMN.half.y * 2.0 && layout.claim(top_of(LEFT_COLUMN, height)) {
            return draw_lines(painter, lines.into_iter(), LEFT_COLUMN.corner());
        }
        lines.remove(0);
    }
}

/// Each line comes with its height.
fn draw_lines<'a>(
    painter: &mut Painter2d,
    lines: impl Iterator<Item = (ChatLine<'a>, f32)>,
    mut corner: Vec2,
) {
    let mut layers = Layer::CHAT.into_iter();
    for (line, height) in lines {
        let key = (line, Exact(corner));
        match layers.next() {
            Some(layer) => painter.layer(layer, &key, draw_line),
            None => draw_line(painter, &key),
        }
        corner.y += height;
    }
}

#[derive(Hash)]
struct ChatLine<'a> {
    sender: &'a str,
    text: &'a str,
    audience: Audience,
    relation: SenderRelation,
    alpha: Exact<f32>,
    max_width: Exact<f32>,
}

impl<'a> ChatLine<'a> {
    fn new(entry: &'a InboxEntry, text: &'a str, alpha: f32, max_width: f32) -> Self {
        Self {
            sender: &entry.display_name,
            text,
            audience: entry.message.audience,
            relation: entry.relation,
            alpha: Exact(alpha),
            max_width: Exact(max_width),
        }
    }

    /// What follows the sender's name.
    fn to(&self) -> &'static str {
        match self.audience {
            Audience::Team => "",
            Audience::Everybody => " to all",
        }
    }

    /// The text row by row, each with its indent. It breaks between words where it can.
    fn rows(&self, font: &Font) -> impl Iterator<Item = (f32, &'a str)> {
        let mut indent = NAME_INDENT_PX + font.width(self.sender) + font.width(self.to()) + 5.0;
        let mut rest = Some(self.text);
        let right = self.max_width.0 - 3.0;
        std::iter::from_fn(move || {
            let text = rest.take()?;
            let mut row = font.fitting(text, right - indent);
            if row.len() < text.len() {
                let is_first = indent > NAME_INDENT_PX;
                let whole_words = row.rfind(' ').or(is_first.then_some(0));
                row = &row[..whole_words.unwrap_or(row.len())];
                rest = Some(text[row.len()..].trim_start());
            }
            Some((std::mem::replace(&mut indent, NAME_INDENT_PX), row))
        })
    }
}

#[inline(never)]
fn draw_line(painter: &mut Painter2d, (line, Exact(corner)): &(ChatLine, Exact<Vec2>)) {
    let font = painter.ui.font();
    let Exact(alpha) = line.alpha;
    let ink = match line.audience {
        Audience::Team => PHOSPHOR,
        Audience::Everybody => IVORY,
    };
    let mut top = corner.y;
    for (indent, row) in line.rows(font) {
        let width = (indent + font.width(row) + 3.0).at_most(line.max_width.0);
        painter.fill(
            Shape::rectangle(corner.x, top, width, LINE_PX - 1.0),
            INK.with_alpha(0.62 * alpha),
        );
        let style = TextStyle::new(ink.with_alpha(alpha));
        painter.text_str(Vec2::new(corner.x + indent, top + 3.0), style, row);
        top += LINE_PX;
    }
    let colour = match line.relation {
        SenderRelation::Own => AMBER,
        SenderRelation::Friend => AIR,
        SenderRelation::Enemy => ALARM,
    }
    .with_alpha(alpha);
    let badge = *corner + Vec2::new(6.0, 6.5);
    match line.relation {
        SenderRelation::Enemy => blips::diamond(painter, badge, Vec2::splat(4.0), colour),
        _ => painter.fill(Shape::circle(badge.x, badge.y, 2.5), colour),
    }
    let room = line.max_width.0 - NAME_INDENT_PX - font.width(line.to());
    let sender = font.fitting(line.sender, room);
    let mut pen = *corner + Vec2::new(NAME_INDENT_PX, 3.0);
    for text in [sender, line.to()] {
        painter.text_str(pen, TextStyle::new(colour), text);
        pen.x += font.width(text);
    }
}
