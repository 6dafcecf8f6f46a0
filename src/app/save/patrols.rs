//! The unfinished patrols, and enough about the ended ones that no other game can bring one back.

use serde::{Deserialize, Serialize};

use crate::sim::patrol::{PatrolKey, PatrolState};

/// With this many unfinished, the menus start no more. The command line and another game still may.
pub const SAVED_PATROLS: usize = 5;

/// The one that was played last is last.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SavedPatrols(Vec<Entry>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Entry {
    key: PatrolKey,
    /// How many patrols of this key have ended or been deleted.
    attempt: u32,
    unfinished: Option<PatrolState>,
}

impl Entry {
    /// It only ever grows, so of two entries with one key the greater is kept.
    fn order(&self) -> impl Ord {
        let unfinished = self.unfinished.as_ref();
        (self.attempt, unfinished.map(PatrolState::advancement))
    }

    fn end(&mut self) {
        self.attempt = self.attempt.saturating_add(1);
        self.unfinished = None;
    }
}

impl SavedPatrols {
    /// The latest first.
    pub fn unfinished(&self) -> impl Iterator<Item = &PatrolState> {
        self.0.iter().rev().filter_map(|it| it.unfinished.as_ref())
    }

    pub fn latest(&self) -> Option<&PatrolState> {
        self.unfinished().next()
    }

    pub fn get(&self, key: PatrolKey) -> Option<&PatrolState> {
        self.entry(key)?.unfinished.as_ref()
    }

    pub fn is_full(&self) -> bool {
        self.unfinished().count() >= SAVED_PATROLS
    }

    /// The number of a key's unfinished patrol, or else of its next.
    pub fn attempt(&self, key: PatrolKey) -> u32 {
        self.entry(key).map_or(0, |it| it.attempt)
    }

    /// Keeps a patrol, or notes that it is over, if it is further on than what is here. Returns
    /// whether it was.
    pub fn offer(&mut self, attempt: u32, state: &PatrolState) -> bool {
        let mut entry = Entry {
            key: state.key(),
            attempt,
            unfinished: Some(state.clone()),
        };
        let is_further = self.is_behind(&entry);
        if is_further {
            if state.is_over() {
                entry.end();
            }
            self.put(entry);
        }
        is_further
    }

    /// Keeps an unfinished patrol as the latest, whatever is here.
    pub fn replace(&mut self, state: PatrolState) {
        self.put(Entry {
            key: state.key(),
            attempt: self.attempt(state.key()),
            unfinished: Some(state),
        });
    }

    pub fn discard(&mut self, key: PatrolKey) {
        (self.0.iter_mut().filter(|it| it.key == key)).for_each(Entry::end);
    }

    /// Takes in what another game has saved. In a tie theirs stands, since it was saved first.
    pub(super) fn merge(&mut self, base: &Self, theirs: &Self) {
        for entry in std::mem::replace(self, theirs.clone()).0 {
            if !base.0.contains(&entry) && self.is_behind(&entry) {
                self.put(entry);
            }
        }
    }

    fn entry(&self, key: PatrolKey) -> Option<&Entry> {
        self.0.iter().find(|it| it.key == key)
    }

    fn is_behind(&self, entry: &Entry) -> bool {
        (self.entry(entry.key)).is_none_or(|known| known.order() < entry.order())
    }

    fn put(&mut self, entry: Entry) {
        self.0.retain(|it| it.key != entry.key);
        self.0.push(entry);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::patrol::Phase;

    /// Patrols, each by its seed, difficulty, phase and ticks.
    fn saved(patrols: &[(u64, u8, Phase, u32)]) -> SavedPatrols {
        let mut saved = SavedPatrols::default();
        for &(seed, difficulty, phase, ticks) in patrols {
            let state = PatrolState {
                phase,
                ticks,
                ..PatrolState::new(seed, difficulty, Default::default())
            };
            assert!(saved.offer(saved.attempt(state.key()), &state));
        }
        saved
    }

    #[test]
    fn of_the_patrols_that_another_game_has_deleted_only_the_one_in_play_is_kept() {
        let base = saved(&[(7, 1, Phase::AtSea, 9), (8, 1, Phase::AtSea, 3)]);
        let mut ours = saved(&[(7, 1, Phase::AtSea, 9), (8, 1, Phase::AtSea, 4)]);
        ours.merge(&base, &saved(&[]));
        assert_eq!(ours, saved(&[(8, 1, Phase::AtSea, 4)]));
    }

    #[test]
    fn whichever_game_saves_last_every_patrol_is_kept_at_its_furthest_and_an_ended_one_stays_so() {
        let at_sea = |seed, difficulty, ticks| (seed, difficulty, Phase::AtSea, ticks);
        let won = (7, 1, Phase::Won, 50);
        let refitting = (7, 1, Phase::Refitting, 5);
        for (one, other, kept) in [
            (vec![at_sea(7, 1, 9)], vec![], vec![(7, 1, 9)]),
            (vec![at_sea(7, 1, 9)], vec![refitting], vec![(7, 1, 5)]),
            (vec![at_sea(7, 1, 99)], vec![won], vec![]),
            (
                vec![at_sea(7, 1, 99)],
                vec![won, at_sea(7, 1, 2)],
                vec![(7, 1, 2)],
            ),
            (
                vec![at_sea(7, 1, 9), at_sea(8, 1, 3)],
                vec![at_sea(7, 1, 4), at_sea(7, 2, 6)],
                vec![(7, 1, 9), (7, 2, 6), (8, 1, 3)],
            ),
        ] {
            for (ours, theirs) in [(&one, &other), (&other, &one)] {
                let mut ours = saved(ours);
                ours.merge(&saved(&[]), &saved(theirs));
                let found = ours
                    .unfinished()
                    .map(|it| (it.seed, it.difficulty, it.ticks));
                let mut found = Vec::from_iter(found);
                found.sort();
                assert_eq!(found, kept);
            }
        }
    }
}
