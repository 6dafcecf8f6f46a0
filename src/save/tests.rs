//! Saves, on a card that fails.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::envelope::{Opened, open, seal};
use super::*;
use crate::combat::Tally;
use crate::content::{Checkout, Storage};
use crate::fleet::Outfit;
use crate::mission::{Debrief, Medal, Orders, Outcome, Scene};

/// A card in memory. Its clones are the same card.
#[derive(Clone, Default)]
pub struct Card {
    files: Rc<RefCell<BTreeMap<PathBuf, Vec<u8>>>>,
    /// The bytes, and halves of a rename, that it takes before it fails, if it is to.
    pub steps_left: Rc<Cell<Option<usize>>>,
    /// Whether a write leaves the old contents beyond its end.
    keeps_tails: bool,
}

impl Card {
    /// A card with these files.
    pub fn holding(files: &[(&str, &[u8])]) -> Self {
        let card = Self::default();
        card.files.borrow_mut().extend(
            files
                .iter()
                .map(|(name, bytes)| (name.into(), bytes.to_vec())),
        );
        card
    }

    /// A file's bytes.
    pub fn bytes(&self, name: &str) -> Option<Vec<u8>> {
        self.file(Path::new(name)).ok()
    }

    fn step(&self) -> io::Result<()> {
        let left = self.steps_left.get();
        self.steps_left.set(left.map(|left| left.saturating_sub(1)));
        if left == Some(0) {
            Err(io::ErrorKind::StorageFull.into())
        } else {
            Ok(())
        }
    }
}

impl Storage for Card {
    fn romfs(&self, name: &str) -> io::Result<Vec<u8>> {
        Checkout.romfs(name)
    }

    fn file(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files
            .borrow()
            .get(path)
            .cloned()
            .ok_or(io::ErrorKind::NotFound.into())
    }

    fn file_within(&self, path: &Path, _: usize) -> io::Result<Vec<u8>> {
        self.file(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let files = self.files.borrow();
        let within = files
            .keys()
            .filter_map(|path| path.strip_prefix(folder).ok());
        let names = within.filter_map(|path| path.iter().next()?.to_str());
        let mut names: Vec<String> = names.map(String::from).collect();
        names.dedup();
        Ok(names)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut files = self.files.borrow_mut();
        let file = files.entry(path.into()).or_default();
        if !self.keeps_tails {
            file.clear();
        }
        for (index, &byte) in bytes.iter().enumerate() {
            self.step()?;
            file.resize(file.len().max(index + 1), 0);
            file[index] = byte;
        }
        Ok(())
    }

    /// As on the console: a delete, and then a rename.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let bytes = self.file(from)?;
        let mut files = self.files.borrow_mut();
        self.step()?;
        files.remove(to);
        self.step()?;
        files.remove(from);
        files.insert(to.into(), bytes);
        Ok(())
    }
}

/// A save with this much salvage.
pub fn save_with(salvage: u32) -> Vec<u8> {
    seal(1, salvage.into(), &rich(salvage))
}

fn rich(salvage: u32) -> Progress {
    let mut progress = Progress::default();
    progress.salvage = salvage;
    progress
}

fn start(card: &Card) -> slots::Found {
    Slots::open(card, Path::new(""))
}

fn finish(
    progress: &mut Progress,
    scene: Scene,
    difficulty: u8,
    medal: Option<Medal>,
    score: Option<u32>,
) -> Option<usize> {
    let orders = Orders {
        berth: None,
        mode: Default::default(),
        scene,
        seed: 1,
        difficulty,
        outfit: Outfit::default(),
    };
    let outcome = if medal.is_some() {
        Outcome::Won
    } else {
        Outcome::Lost
    };
    progress.log(
        &orders,
        &Debrief {
            outcome,
            reason: String::new(),
            ticks: 1,
            medal,
            terms_met: [false; 2],
            score,
            salvage: 500,
            tally: Tally::default(),
        },
    )
}

#[test]
fn power_lost_at_any_byte_of_a_write_costs_at_most_that_write() {
    // Long and short saves follow each other, so that each is written over both.
    let history = [900_000, 800_000, 3, 4, 700_000].map(rich);
    for (keeps_tails, done) in [false, true]
        .into_iter()
        .flat_map(|tails| (0..history.len()).map(move |done| (tails, done)))
    {
        let length = seal(1, 1, &history[done]).len();
        for written in 0..=length {
            let card = Card {
                keeps_tails,
                ..Card::default()
            };
            let mut slots = start(&card).slots.unwrap();
            history[..done]
                .iter()
                .for_each(|progress| slots.save(&card, progress).unwrap());
            card.steps_left.set(Some(written));
            assert_eq!(slots.save(&card, &history[done]).is_ok(), written == length);
            card.steps_left.set(None);

            let found = start(&card);
            let before = history[..done].last().cloned().unwrap_or_default();
            assert!(
                found.progress == history[done] || written < length && found.progress == before,
                "{written} bytes of save {done}"
            );
            found.slots.unwrap().save(&card, &rich(77)).unwrap();
            assert_eq!(start(&card).progress, rich(77));
        }
    }
}

#[test]
fn any_flipped_bit_falls_back_to_the_other_slot_and_says_so() {
    for bit in 0..save_with(2).len() * 8 {
        let mut latest = save_with(2);
        latest[bit / 8] ^= 1 << (bit % 8);
        let card = Card::holding(&[("save-1a.bin", &save_with(1)), ("save-1b.bin", &latest)]);
        let found = start(&card);
        assert_eq!(found.progress, rich(1));
        assert!(found.notice.unwrap().starts_with("save-1b.bin is damaged"));
        found.slots.unwrap().save(&card, &rich(3)).unwrap();
        assert_eq!(
            (card.bytes("save-1a.bin"), start(&card).notice),
            (Some(save_with(1)), None)
        );
    }
}

#[test]
fn two_damaged_slots_or_a_newer_save_are_kept_and_progress_goes_to_the_next_pair() {
    let newer = seal(2, 9, &rich(9));
    for (a, b, salvage, told) in [
        (&b"HALO"[..], &b""[..], 0, "is damaged"),
        (&save_with(5), &newer, 5, "newer version"),
    ] {
        let card = Card::holding(&[("save-1a.bin", a), ("save-1b.bin", b)]);
        let found = start(&card);
        let notice = found.notice.unwrap();
        assert!(
            notice.contains(told) && notice.contains("saved in save-2a.bin"),
            "{notice}"
        );
        assert_eq!(found.progress.salvage, salvage);
        let mut slots = found.slots.unwrap();
        (20..24).for_each(|salvage| slots.save(&card, &rich(salvage)).unwrap());
        assert_eq!(
            [
                card.bytes("save-1a.bin").unwrap(),
                card.bytes("save-1b.bin").unwrap()
            ],
            [a, b]
        );
        assert_eq!(start(&card).progress, rich(23));
        card.files
            .borrow_mut()
            .retain(|path, _| !path.to_string_lossy().contains("save-1"));
        assert_eq!(
            start(&card).progress,
            rich(23),
            "with the kept files moved away"
        );
    }
}

#[test]
fn a_card_that_stays_full_never_touches_the_last_good_save() {
    let card = Card::holding(&[("save-1a.bin", &save_with(1))]);
    let mut slots = start(&card).slots.unwrap();
    card.steps_left.set(Some(10));
    assert!((2..6).all(|salvage| slots.save(&card, &rich(salvage)).is_err()));
    assert_eq!(start(&card).progress, rich(1));
}

#[test]
fn a_thing_is_bought_once_and_only_with_enough_salvage() {
    let mut progress = rich(1000);
    let sales = [("pike", 1001), ("sprat", 400), ("sprat", 400)]
        .map(|(id, price)| progress.buy(Shelf::Boats, id, price));
    assert_eq!((sales, progress.salvage), ([false, true, false], 600));
    assert!(!progress.owns(Shelf::Paints, "sprat", 1));
}

#[test]
fn a_win_opens_the_next_mission_and_the_best_medal_and_scores_are_kept() {
    let mut progress = Progress::default();
    finish(&mut progress, Scene::Mission(1), 2, None, None);
    assert!(!progress.is_open(2));
    for medal in [Medal::Gold, Medal::Bronze] {
        finish(&mut progress, Scene::Mission(1), 2, Some(medal), None);
    }
    let record = progress.record(Scene::Mission(1));
    assert_eq!(
        [1, 2, 3].map(|difficulty| record.medal(difficulty)),
        [None, Some(Medal::Gold), None]
    );
    assert!(progress.is_open(2) && !progress.is_open(3));
    let places = [50, 70, 0, 60, 60, 90, 10, 80]
        .map(|score| finish(&mut progress, Scene::Periscope(1), 1, None, Some(score)));
    assert_eq!(
        places,
        [
            Some(0),
            Some(0),
            None,
            Some(1),
            Some(2),
            Some(0),
            None,
            Some(1)
        ]
    );
    assert_eq!(
        progress.record(Scene::Periscope(1)).scores.len(),
        HIGH_SCORES
    );
}

#[test]
fn a_version_1_save_opens_and_keeps_the_ids_that_this_game_does_not_know() {
    let sample = Checkout
        .file(Path::new(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/tests/samples/save-v1.bin"
        )))
        .unwrap();
    let Opened::Sound(7, mut progress) = open(&sample) else {
        panic!("{:?}", open(&sample));
    };
    assert_eq!(
        (
            progress.salvage,
            progress.missions_won(),
            progress.outfit.boat.as_str()
        ),
        (1250, 2, "sprat")
    );
    assert_eq!(
        progress.record(Scene::Mission(2)).medal(2),
        Some(Medal::Silver)
    );
    assert_eq!(
        progress.record(Scene::Periscope(1)).scores,
        [(4200, 2), (1800, 1)]
    );
    progress.buy(Shelf::Boats, "limpet", 500);
    let again = String::from_utf8_lossy(&seal(1, 8, &progress)).into_owned();
    assert!(again.contains("kraken") && again.contains("mission-99"));
}
