//! Joins the progress of two games that share a data folder, by a three-way merge.
//!
//! Each game gives only what it has changed, so progress that one has deleted or replaced does not
//! come back from the other.

use std::cmp::Reverse;

use super::progress::{HIGH_SCORES, Progress, Record};
use crate::sim::lessons::Syllabus;

/// `theirs`, with as much added or taken away as turned `base` into `ours`.
pub(super) fn shifted(theirs: u32, base: u32, ours: u32) -> u32 {
    let sum = i64::from(theirs) + i64::from(ours) - i64::from(base);
    sum.clamp(0, u32::MAX.into()) as u32
}

/// The value of the game that has changed it, or the `better` if both have.
pub(super) fn changed<T: PartialEq>(theirs: T, base: T, ours: T, better: fn(T, T) -> T) -> T {
    match (theirs == base, ours == base) {
        (true, _) => ours,
        (_, true) => theirs,
        _ => better(theirs, ours),
    }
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
        // Play takes away no purchase and no experience.
        let is_replaced = theirs.logbook.experience() < base.logbook.experience()
            || (base.bought.iter().zip(&theirs.bought)).any(|(base, it)| !base.is_subset(it));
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
        if is_replaced && base.salvage.saturating_sub(*salvage) > theirs.salvage {
            // It has spent salvage that had been deleted.
            *salvage = base.salvage;
            bought.clone_from(&base.bought);
        }
        *salvage = shifted(theirs.salvage, base.salvage, *salvage);
        if is_replaced || *loadout == base.outfit {
            loadout.clone_from(&theirs.outfit);
        }
        patrols.merge(&base.patrols, &theirs.patrols);
        for id in base.paint_choices.keys().chain(theirs.paint_choices.keys()) {
            if paint_choices.get(id) == base.paint_choices.get(id) {
                match theirs.paint_choices.get(id) {
                    Some(choices) => paint_choices.insert(id.clone(), choices.clone()),
                    None => paint_choices.remove(id),
                };
            }
        }
        for ((ours, base), theirs) in bought.iter_mut().zip(&base.bought).zip(&theirs.bought) {
            ours.retain(|id| theirs.contains(id) || !base.contains(id));
            ours.extend(theirs.difference(base).cloned());
        }
        let none = Record::default();
        let deleted = (base.records.keys()).filter(|name| !theirs.records.contains_key(*name));
        for name in theirs.records.keys().chain(deleted) {
            let [before, record] = [base, theirs].map(|it| it.records.get(name).unwrap_or(&none));
            let ours = records.entry(name.clone()).or_default();
            ours.merge(before, record);
            if name.starts_with(Syllabus::RECORD_PREFIX) {
                ours.keep_best_grade();
            }
        }
        records.retain(|_, record| *record != none);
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
        for (index, ours) in medals.iter_mut().enumerate() {
            *ours = changed(theirs.medals[index], base.medals[index], *ours, u8::max);
        }
        *scores = without(scores, &without(&base.scores, &theirs.scores));
        scores.extend(without(&theirs.scores, &base.scores));
        scores.sort_by_key(|&(score, _)| Reverse(score));
        scores.truncate(HIGH_SCORES);
    }
}
