//! Joins the progress of two games that share a data folder, by a three-way merge.

use std::cmp::Reverse;

use super::progress::{HIGH_SCORES, Progress, Record};
use crate::sim::lessons::Syllabus;

/// `theirs`, with as much added or taken away as turned `base` into `ours`.
pub(super) fn shifted(theirs: u32, base: u32, ours: u32) -> u32 {
    let sum = i64::from(theirs) + i64::from(ours) - i64::from(base);
    sum.clamp(0, u32::MAX.into()) as u32
}

/// What is in `all` and not in `some`. Each of `some` cancels one equal item.
fn without<T: Clone + PartialEq>(all: &[T], some: &[T]) -> Vec<T> {
    let mut rest = all.to_vec();
    for item in some {
        if let Some(index) = rest.iter().position(|it| it == item) {
            rest.remove(index);
        }
    }
    rest
}

impl Progress {
    /// Takes in what another game has saved. Both began from `base`.
    pub(super) fn merge(&mut self, base: &Self, theirs: &Self) {
        let Self {
            salvage,
            outfit: loadout,
            bought,
            records,
            heists,
            logbook,
            paint_choices,
            patrols,
        } = self;
        logbook.merge(&base.logbook, &theirs.logbook);
        *salvage = shifted(theirs.salvage, base.salvage, *salvage);
        if *loadout == base.outfit {
            loadout.clone_from(&theirs.outfit);
        }
        patrols.merge(&theirs.patrols);
        for id in base.paint_choices.keys().chain(theirs.paint_choices.keys()) {
            if paint_choices.get(id) == base.paint_choices.get(id) {
                match theirs.paint_choices.get(id) {
                    Some(choices) => paint_choices.insert(id.clone(), choices.clone()),
                    None => paint_choices.remove(id),
                };
            }
        }
        for (ours, theirs) in bought.iter_mut().zip(&theirs.bought) {
            ours.extend(theirs.iter().cloned());
        }
        for (name, record) in &theirs.records {
            let before = base.records.get(name).cloned().unwrap_or_default();
            let ours = records.entry(name.clone()).or_default();
            ours.merge(&before, record);
            if name.starts_with(Syllabus::RECORD_PREFIX) {
                ours.keep_best_grade();
            }
        }
        *heists = without(heists, &without(&base.heists, &theirs.heists));
        heists.extend(without(&without(&theirs.heists, &base.heists), heists));
    }
}

impl Record {
    fn merge(&mut self, base: &Self, theirs: &Self) {
        let Self {
            played,
            won,
            medals,
            scores,
        } = self;
        *played = shifted(theirs.played, base.played, *played);
        *won = shifted(theirs.won, base.won, *won);
        for (ours, theirs) in medals.iter_mut().zip(theirs.medals) {
            *ours = theirs.max(*ours);
        }
        scores.extend(without(&theirs.scores, &base.scores));
        scores.sort_by_key(|&(score, _)| Reverse(score));
        scores.truncate(HIGH_SCORES);
    }
}
