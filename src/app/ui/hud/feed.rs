//! The feed: who has just sunk whom, and with what.

use arrayvec::ArrayVec;
use glam::Vec2;

use super::layout::{Layout, RIGHT_COLUMN, top_of};
use super::{BACKING_ALPHA, ENEMY_NAME};
use crate::app::ui::{AIR, AMBER, INK, IVORY, Layer, Painter2d, Shape, text_style};
use crate::base::maths::{FastMinMax, TICKS_PER_SECOND};
use crate::chat::{PlayerName, SenderRelation};
use crate::sim::combat::{BattleEvent, Cause, SubId, Target};

/// As many as fit over the captions.
const ENTRIES: usize = 2;
const SHOWN_TICKS: u32 = 6 * TICKS_PER_SECOND;
const ENTRY_PX: f32 = 26.0;

#[derive(Clone, Copy, Debug)]
struct Sinking {
    target: Target,
    by: Option<SubId>,
    cause: Cause,
    ticks_left: u32,
}

/// Whose side a boat is on, and its name.
pub type Party = (SenderRelation, PlayerName);

/// The latest sinkings, the oldest first.
#[derive(Clone, Debug, Default)]
pub struct Feed(ArrayVec<Sinking, ENTRIES>);

impl Feed {
    /// Ages the entries by a tick, and adds those of its events.
    pub fn tick(&mut self, events: &[BattleEvent]) {
        for entry in &mut self.0 {
            entry.ticks_left = entry.ticks_left.saturating_sub(1);
        }
        if self.0.first().is_some_and(|entry| entry.ticks_left == 0) {
            self.0.remove(0);
        }
        for event in events {
            if let BattleEvent::Sunk {
                target, by, cause, ..
            } = *event
            {
                if self.0.is_full() {
                    self.0.remove(0);
                }
                self.0.push(Sinking {
                    target,
                    by,
                    cause,
                    ticks_left: SHOWN_TICKS,
                });
            }
        }
    }

    pub fn draw(
        &self,
        painter: &mut Painter2d,
        layout: &mut Layout,
        party: &dyn Fn(Target) -> Party,
    ) {
        let height = self.0.len() as f32 * ENTRY_PX;
        if self.0.is_empty() || !layout.claim(top_of(RIGHT_COLUMN, height)) {
            return;
        }
        let entries = self.0.iter().map(|entry| Entry {
            owner: entry.by.map(|by| party(Target::Sub(by))),
            cause: entry.cause,
            victim: party(entry.target),
        });
        let entries: ArrayVec<_, ENTRIES> = entries.collect();
        painter.layer(Layer::Feed, &entries, |painter, entries| {
            for (row, entry) in (0u8..).zip(entries) {
                entry.draw(painter, RIGHT_COLUMN.corner().y + f32::from(row) * ENTRY_PX);
            }
        });
    }
}

#[derive(Hash)]
struct Entry {
    owner: Option<Party>,
    cause: Cause,
    victim: Party,
}

impl Entry {
    /// "GALE's torpedo" over "sank BRINE".
    fn draw(&self, painter: &mut Painter2d, top: f32) {
        let font = painter.ui.font();
        let room = RIGHT_COLUMN.half.x * 2.0 - 8.0;
        let colour = |relation| match relation {
            SenderRelation::Own => AMBER,
            SenderRelation::Friend => AIR,
            SenderRelation::Enemy => ENEMY_NAME,
        };
        let (owner, link, owner_colour) = match &self.owner {
            Some((SenderRelation::Own, _)) => ("Your", " ", AMBER),
            Some((relation, name)) => (name.as_str(), "'s ", colour(*relation)),
            None => ("A", " ", IVORY),
        };
        let mut noun = self.cause.noun();
        if font.width(owner) + font.width(link) + font.width(noun) > room {
            // "homing torpedo" is the only one with a word to spare.
            noun = noun.trim_end_matches(" torpedo");
        }
        let owner = font.fitting(owner, room - font.width(link) - font.width(noun));
        let victim = match &self.victim {
            (SenderRelation::Own, _) => "you",
            (_, name) => font.fitting(name, room - font.width("sank ")),
        };
        let victim_colour = colour(self.victim.0);
        let rows = [
            [(owner, owner_colour), (link, owner_colour), (noun, IVORY)],
            [("sank", IVORY), (" ", IVORY), (victim, victim_colour)],
        ];
        let widths = rows.map(|row| row.iter().map(|(text, _)| font.width(text)).sum::<f32>());
        let right = RIGHT_COLUMN.centre.x + RIGHT_COLUMN.half.x;
        let width = widths[0].at_least(widths[1]) + 8.0;
        let height = ENTRY_PX - 1.0;
        let backing = Shape::rectangle(right - width, top, width, height);
        painter.fill(backing, INK.with_alpha(BACKING_ALPHA));
        let edge = Shape::rectangle(right - 2.0, top, 2.0, height);
        painter.fill(edge, victim_colour.opaque());
        for ((row, width), down) in rows.into_iter().zip(widths).zip([3.0, 14.0]) {
            let mut pen = Vec2::new(right - 4.0 - width, top + down);
            for (text, colour) in row {
                painter.text_str(pen, text_style(colour), text);
                pen.x += font.width(text);
            }
        }
    }
}
