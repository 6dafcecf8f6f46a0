//! The latest messages, at the left of the top screen.

use glam::Vec2;

use crate::app::ui::painter::TextStyle;
use crate::app::ui::shape::Shape;
use crate::app::ui::{AIR, ALARM, AMBER, INK, IVORY, PHOSPHOR, Painter2d, blips};
use crate::base::maths::{TICK_S, ramp};
use crate::chat::{Audience, Inbox, SenderRelation};

const SHOWN_S: f32 = 10.0;
const LINE_PX: f32 = 14.0;

/// Draws up to `lines` messages, down from a corner. They fade with age if `fades`.
pub fn draw_chat(
    painter: &mut Painter2d,
    inbox: &Inbox,
    mut corner: Vec2,
    lines: usize,
    fades: bool,
) {
    let alpha = |ticks: u32| {
        if fades {
            ramp(ticks as f32 * TICK_S, SHOWN_S, SHOWN_S - 1.0)
        } else {
            1.0
        }
    };
    let shown = inbox.shown().filter(|(.., ticks)| alpha(*ticks) > 0.0);
    for (entry, text, ticks) in shown.clone().skip(shown.count().saturating_sub(lines)) {
        let alpha = alpha(ticks);
        let (to, ink) = match entry.message.audience {
            Audience::Team => ("", PHOSPHOR),
            Audience::Everybody => (" to all", IVORY),
        };
        let sender = format_args!("{}{to}", entry.display_name);
        let indent = 12.0 + painter.width(sender) + 5.0;
        painter.fill(
            Shape::rectangle(
                corner.x,
                corner.y,
                indent + painter.width(text) + 3.0,
                LINE_PX - 1.0,
            ),
            INK.with_alpha(0.62 * alpha),
        );
        let colour = match entry.relation {
            SenderRelation::Own => AMBER,
            SenderRelation::Friend => AIR,
            SenderRelation::Enemy => ALARM,
        }
        .with_alpha(alpha);
        let badge = corner + Vec2::new(6.0, 6.5);
        match entry.relation {
            SenderRelation::Enemy => blips::diamond(painter, badge, Vec2::splat(4.0), colour),
            _ => painter.fill(Shape::circle(badge.x, badge.y, 2.5), colour),
        }
        painter.text(
            corner + Vec2::new(12.0, 3.0),
            TextStyle::new(colour),
            sender,
        );
        painter.text(
            corner + Vec2::new(indent, 3.0),
            TextStyle::new(ink.with_alpha(alpha)),
            text,
        );
        corner.y += LINE_PX;
    }
}
