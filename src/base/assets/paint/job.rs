//! A paint in the player's own colours.

use std::fmt;

use super::{Coat, CoatPattern, Paint, whole};
use crate::base::assets::Colour;

/// The colours that a player chooses among. Saves and replays store their places, so the list is frozen.
#[rustfmt::skip]
pub const SWATCHES: [u32; 47] = [
    0xffffff, 0xd8dce0, 0xa0a8b0, 0x687078, 0x384048, 0x14181c, 0xf8ecc8, 0xd8b078, 0xa06838, 0x603818, 0xd8a820,
    0xffa8a0, 0xffc090, 0xffe098, 0xfff8a8, 0xd0f0a0, 0xa0e8b0, 0x98f0e0, 0xa8e0ff, 0xa8c0ff, 0xc8b0ff, 0xe8b0f8, 0xffc0d8,
    0xe83028, 0xff7018, 0xffb018, 0xf8e020, 0x88c828, 0x28a848, 0x18c0b0, 0x30a8f0, 0x3860d0, 0x7848d8, 0xb848d0, 0xe878a8,
    0x881818, 0x983c10, 0x987010, 0x787818, 0x486818, 0x105830, 0x106860, 0x185880, 0x182868, 0x382078, 0x601878, 0x782848,
];
/// As many as the shipyard has room for, with the trim's.
const MAX_COLOURS: usize = 8;
/// A replay has 32 bytes for the whole of a job.
const MAX_ID_BYTES: usize = 32 - 1 - MAX_COLOURS;

/// A paint's id, and a choice for each of its [colours](Paint::colours): 0 for the paint's own, or a
/// place in [`SWATCHES`] from 1.
///
/// As text it is the id, `/`, and for each choice the character that far after `0`. A bare id is the
/// paint as it is sold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PaintJob<'a> {
    pub id: &'a str,
    pub choices: Vec<u8>,
}

impl<'a> PaintJob<'a> {
    pub fn parse(text: &'a str) -> Self {
        let (id, choices) = text.split_once('/').unwrap_or((text, ""));
        Self {
            id,
            choices: choices.bytes().map(|it| it.wrapping_sub(b'0')).collect(),
        }
    }

    /// The colour that is chosen for a slot, unless that is the paint's own or one that this game lacks.
    pub fn colour(&self, slot: usize) -> Option<Colour> {
        let index = usize::from(*self.choices.get(slot)?).checked_sub(1)?;
        SWATCHES.get(index).copied().map(Colour::hex)
    }

    /// The job's paint in its colours, if that is among `paints`.
    pub fn find<'b>(&self, paints: impl IntoIterator<Item = &'b Paint>) -> Option<Paint> {
        let mut paint = paints.into_iter().find(|it| it.id == self.id)?.clone();
        let colours = paint.colours();
        for coat in &mut paint.coats {
            let slot = colours.iter().position(|it| *it == Some(coat.colour));
            coat.colour = slot.and_then(|it| self.colour(it)).unwrap_or(coat.colour);
        }
        if let Some(colour) = self.colour(0).filter(|_| paint.coats.is_empty()) {
            paint.coats.push(Coat {
                pattern: CoatPattern::Plain,
                colour,
                repeats: Default::default(),
                along: whole(),
                down: whole(),
            });
        }
        paint.trim = self.colour(colours.len() - 1).or(paint.trim);
        Some(paint)
    }
}

impl fmt::Display for PaintJob<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let choices = self
            .choices
            .iter()
            .map(|it| char::from(it.wrapping_add(b'0')));
        write!(out, "{}/{}", self.id, String::from_iter(choices))
    }
}

impl Paint {
    /// The colours that a player can change: each of the hull's once, and last the trim's. `None` is
    /// whatever the boat was built in.
    pub fn colours(&self) -> Vec<Option<Colour>> {
        let mut colours = Vec::new();
        for coat in &self.coats {
            if !colours.contains(&Some(coat.colour)) {
                colours.push(Some(coat.colour));
            }
        }
        colours.resize(colours.len().max(1), None);
        colours.push(self.trim);
        colours
    }
}

/// Why a paint could not be given the player's colours, if it couldn't.
pub(super) fn why_unfit(paint: &Paint) -> Option<String> {
    let id = &paint.id;
    if id.contains('/') || id.len() > MAX_ID_BYTES {
        Some(format!(
            "the id `{id}` may have no `/`, and at most {MAX_ID_BYTES} letters"
        ))
    } else if paint.colours().len() > MAX_COLOURS {
        Some(format!(
            "the coats of `{id}` have over {} colours",
            MAX_COLOURS - 1
        ))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::RepoStorage;
    use crate::base::assets::paint::load_paints;

    fn painted(job: &str) -> (Vec<Colour>, Option<Colour>) {
        let paint = PaintJob::parse(job)
            .find(&load_paints(&RepoStorage).unwrap())
            .unwrap();
        (paint.coats.iter().map(|it| it.colour).collect(), paint.trim)
    }

    #[test]
    fn a_choice_changes_every_coat_of_its_colour_and_nothing_else() {
        let (mut coats, trim) = painted("orca");
        coats[1..3].fill(Colour::hex(SWATCHES[23]));
        let job = PaintJob {
            id: "orca",
            choices: vec![0, 24],
        };
        assert_eq!(painted(&job.to_string()), (coats, trim));
    }

    #[test]
    fn the_first_paint_takes_a_colour_for_the_hull_and_one_for_the_fins() {
        let [white, grey] = [0, 1].map(|it| Colour::hex(SWATCHES[it]));
        assert_eq!(painted("works/12"), (vec![white], Some(grey)));
        assert_eq!(painted("works/00"), (vec![], None));
    }

    #[test]
    fn choices_that_this_game_does_not_know_leave_the_paint_as_it_is_sold() {
        assert_eq!(painted("orca/~é 11111"), painted("orca"));
    }
}
