//! The feed: who has just sunk whom, and with what.

use arrayvec::ArrayVec;
use glam::Vec2;

use super::layout::{Layout, RIGHT_COLUMN, top_of};
use super::{BACKING_ALPHA, ENEMY_NAME};
use crate::app::ui::{AIR, AMBER, Font, INK, IVORY, Layer, Painter2d, Shape, text_style};
use crate::base::assets::Colour;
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
    fn rows(&self, font: &Font) -> [[(&str, Colour); 3]; 2] {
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
        let mut noun = self.cause.noun(self.owner.is_some());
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
        [
            [(owner, owner_colour), (link, owner_colour), (noun, IVORY)],
            [("sank", IVORY), (" ", IVORY), (victim, victim_colour)],
        ]
    }

    fn draw(&self, painter: &mut Painter2d, top: f32) {
        let font = painter.ui.font();
        let rows = self.rows(font);
        let [_, [.., (_, victim_colour)]] = rows;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::ui::UiResources;
    use crate::base::assets::RepoStorage;
    use crate::render::GpuResources;
    use crate::sim::combat::PLAYER;

    #[test]
    fn an_entry_says_who_sank_whom_and_with_what() {
        let ui = UiResources::load(&RepoStorage, &mut GpuResources::default()).unwrap();
        let [you, gale, bert] = [
            (SenderRelation::Own, "Nemo"),
            (SenderRelation::Enemy, "GALE"),
            (SenderRelation::Friend, "Bert"),
        ]
        .map(|(relation, name)| (relation, PlayerName::from(name).unwrap()));
        for (owner, cause, victim, words) in [
            (Some(you), Cause::Torpedo, gale, "Your torpedo sank GALE"),
            (Some(gale), Cause::Ram, you, "GALE's ram sank you"),
            (Some(gale), Cause::Mine, bert, "GALE's mine sank Bert"),
            (Some(bert), Cause::Decoy, gale, "Bert's decoy sank GALE"),
            (None, Cause::Ram, bert, "A collision sank Bert"),
            (None, Cause::Rock, you, "A rock sank you"),
        ] {
            let entry = Entry {
                owner,
                cause,
                victim,
            };
            let rows = entry
                .rows(ui.font())
                .map(|row| row.map(|(text, _)| text).concat());
            assert_eq!(rows.join(" "), words);
        }
    }

    #[test]
    fn the_latest_sinkings_are_listed_and_each_goes_in_its_own_time() {
        let sunk = |boat| BattleEvent::Sunk {
            target: Target::Sub(SubId(boat)),
            by: Some(PLAYER),
            cause: Cause::Torpedo,
            at: glam::Vec3::ZERO,
        };
        let listed = |feed: &Feed| Vec::from_iter(feed.0.iter().map(|it| it.target));
        let mut feed = Feed::default();
        feed.tick(&[sunk(4), sunk(5)]);
        (0..SHOWN_TICKS / 2).for_each(|_| feed.tick(&[]));
        feed.tick(&[sunk(6)]);
        assert_eq!(listed(&feed), [5, 6].map(|it| Target::Sub(SubId(it))));
        (0..SHOWN_TICKS / 2).for_each(|_| feed.tick(&[]));
        assert_eq!(listed(&feed), [Target::Sub(SubId(6))]);
        (0..SHOWN_TICKS / 2).for_each(|_| feed.tick(&[]));
        assert_eq!(listed(&feed), []);
    }
}
