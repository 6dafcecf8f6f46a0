//! Fuzzes every reader of files, and plays whatever they accept.
//!
//! `HALOCLINE_FUZZ=N` makes N rounds in place of one, and `HALOCLINE_FUZZ=A..B` those rounds. A round's
//! number is its seed.

mod bundles;
mod extremes;
mod mutate;
mod waters;

use std::cell::Cell;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;

use proptest::collection::vec;
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};

use super::check_file;
use crate::app::platform::Sockets;
use crate::app::platform::{Game, Options};
use crate::app::save::SaveSlots;
use crate::app::settings::{self, Settings};
use crate::base::assets::{Diagnostic, RepoStorage, Storage, TextFile};
use crate::base::maths::Rng;
use crate::base::testing::FakeSdCard;
use crate::base::testing::seeded;
use crate::gpu::frame::limits::{BUDGET_COMMAND_BYTES, BUDGET_DRAWS, BUDGET_TRIANGLES};
use crate::gpu::frame::{Frame, STREAM_BYTES};
use crate::gpu::pica::Pica;
use mutate::{Edit, damage, damaged_file, edit};

/// The player's content in `tests/samples/own-v1/`, and a scene that uses each.
const CUSTOM_FILES: [(&str, &str); 6] = [
    ("maps/cove.toml", "maps/cove"),
    ("models/beacon.toml", "maps/cove"),
    ("missions/errand.toml", "missions/errand"),
    ("decks/ferry.toml", "decks/ferry"),
    ("rooms/pantry.toml", "decks/ferry"),
    ("props/hamper.toml", "decks/ferry"),
];
/// Other files by their names, and a sample of each.
const OTHER_FILES: [(&str, &str); 15] = [
    ("settings.toml", "tests/samples/settings-v1.toml"),
    ("words.txt", "tests/samples/words-v1.txt"),
    ("servers.txt", "tests/samples/servers-v1.txt"),
    ("server.toml", "tests/samples/server-v1.toml"),
    ("bans.txt", "tests/samples/bans-v1.txt"),
    ("args.txt", "tests/samples/args-v1.txt"),
    ("dive.txt", "tests/samples/input-v1.txt"),
    ("palettes/day.hex", "tests/samples/palette.hex"),
    ("palettes/night.gpl", "tests/samples/palette.gpl"),
    ("palettes/cutscene.pal", "tests/samples/palette.pal"),
    ("font.txt", "romfs/font.txt"),
    ("stealth.tune", "romfs/music/stealth.tune"),
    ("lessons.toml", "romfs/lessons.toml"),
    ("paints.toml", "romfs/paints.toml"),
    ("boats/pike.toml", "romfs/boats/pike.toml"),
];
/// The console's whole heap.
const HEAP_BYTES: u64 = 20 << 20;
/// A step may load and play a whole scene.
const MAX_SHRINK_STEPS: u32 = 200;

fn rounds() -> Range<u64> {
    let wanted = std::env::var("HALOCLINE_FUZZ").unwrap_or("1".into());
    let (first, end) = wanted.split_once("..").unwrap_or(("0", &wanted));
    let number = |word: &str| word.parse().expect("HALOCLINE_FUZZ should be N or A..B");
    number(first)..number(end)
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap()
}

fn text_of(bytes: Vec<u8>) -> String {
    TextFile::new(String::new(), Ok(bytes)).unwrap().text
}

/// A data folder, `d`, in which one file is being changed.
struct FuzzCase {
    card: FakeSdCard,
    name: &'static str,
    round: u64,
}

impl FuzzCase {
    fn new(name: &'static str, round: u64) -> Self {
        let card = FakeSdCard::default();
        for (own, _) in CUSTOM_FILES {
            let bytes = sample(&format!("tests/samples/own-v1/{own}"));
            card.write(&Path::new("d").join(own), &bytes).unwrap();
        }
        Self { card, name, round }
    }

    fn put(&self, bytes: &[u8]) {
        (self.card.write(&Path::new("d").join(self.name), bytes)).unwrap();
    }

    fn bytes(&self) -> Vec<u8> {
        self.card.bytes(&format!("d/{}", self.name)).unwrap()
    }

    /// Runs a test on values of a strategy. After a failure `proptest` shrinks the value, and the file
    /// that the smallest one made is kept and named.
    fn run<S: Strategy>(&self, cases: u32, strategy: S, test: impl Fn(S::Value)) {
        let mut runner = TestRunner::new(Config {
            rng_seed: RngSeed::Fixed(Rng::new(self.round, self.name).next_u32().into()),
            max_shrink_iters: MAX_SHRINK_STEPS,
            ..seeded(cases)
        });
        let failed_file = Cell::new(Vec::new());
        let result = runner.run(&strategy, |value| {
            catch_unwind(AssertUnwindSafe(|| test(value))).map_err(|panic| {
                failed_file.set(self.bytes());
                resume_unwind(panic)
            })
        });
        if let Err(TestError::Fail(cause, _) | TestError::Abort(cause)) = result {
            let name = format!("halocline-fuzz/{}/{}", self.round, self.name);
            let path = std::env::temp_dir().join(name);
            RepoStorage.write(&path, &failed_file.take()).unwrap();
            panic!("{}: {cause}", path.display());
        }
    }

    /// Checks the file. Each diagnostic must be one short line that names a file.
    fn check(&self, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.put(bytes);
        let verdict = check_file(&self.card, &Path::new("d").join(self.name));
        for said in (verdict.as_ref().err().into_iter()).flat_map(Diagnostic::all) {
            let said = said.to_string();
            let is_named = said.starts_with("d/") || said.starts_with("romfs/");
            assert!(
                is_named && !said.contains('\n') && said.len() < 4000,
                "{said}"
            );
        }
        verdict.map(drop)
    }

    fn first_diagnostic(&self, text: &str) -> String {
        (self.check(text.as_bytes()).err()).map_or(String::new(), |it| it.to_string())
    }

    /// Tries each edit, and keeps those that pass the check, so that the file drifts to its limits.
    /// Returns how many were kept.
    fn drift(&self, mut text: String, edits: &[Edit]) -> usize {
        let mut kept = 0;
        for edit in edits {
            if let Some(changed) = edit.apply(&text, &|text| self.first_diagnostic(text))
                && self.check(changed.as_bytes()).is_ok()
            {
                text = changed;
                kept += 1;
            }
        }
        self.put(text.as_bytes());
        kept
    }

    /// Plays a scene on the autopilot, with every frame of its loads and some of the rest held to what
    /// the GPU can draw, and to the frame's budget. Returns the report.
    fn play(&self, scene: &str, ticks: u32) -> serde_json::Value {
        self.play_with(scene, ticks, |_| ())
    }

    /// As [`Self::play`], with something done to the game once that scene has loaded.
    fn play_with(
        &self,
        scene: &str,
        ticks: u32,
        prepare: impl FnOnce(&mut Game),
    ) -> serde_json::Value {
        let seed = self.round;
        let difficulty = 1 + self.round % 3;
        let words = format!(
            "--data d --scene {scene} --autopilot --seed {seed} \
             --set fish=64 --set difficulty={difficulty} --set slider=1"
        );
        let options = Options::parse(words.split_whitespace()).unwrap();
        let mut pica = Pica::new().unwrap();
        let mut stream = vec![0; STREAM_BYTES / 4];
        let mut report = None;
        let heap = allocation_counter::measure(|| {
            let card = self.card.clone();
            let network = Sockets::loopback_only();
            let mut game = Game::new(options, Box::new(card), Box::new(network), 0).unwrap();
            let mut frame = Frame::default();
            game.mute();
            let mut prepare = Some(prepare);
            let mut loaded = 0;
            let mut played = 0;
            // Play goes on past any outcome, into the ending and the results.
            while played < ticks || game.is_loading() {
                game.tick(&[]).unwrap();
                if let Some(prepare) = prepare.take_if(|_| !game.is_loading()) {
                    prepare(&mut game);
                }
                if game.is_loading() {
                    loaded += 1;
                } else {
                    played += 1;
                }
                if game.is_loading() || played % 30 == 0 {
                    game.draw(&mut frame, &mut stream);
                    let stream = bytemuck::cast_slice(&stream);
                    allocation_counter::opt_out(|| pica.validate(&frame, stream).unwrap());
                    let cost = frame.cost();
                    assert!(
                        cost.draws.iter().all(|&it| it <= BUDGET_DRAWS)
                            && cost.triangles.iter().all(|&it| it <= BUDGET_TRIANGLES)
                            && cost.command_bytes <= BUDGET_COMMAND_BYTES,
                        "tick {played}: {cost:?}"
                    );
                }
                assert!(loaded < 5000, "the load never ends");
            }
            report = game.report(&frame.cost());
        });
        assert!(
            heap.bytes_max < HEAP_BYTES,
            "{} bytes of heap",
            heap.bytes_max
        );
        serde_json::to_value(report).unwrap()
    }
}

#[test]
fn a_damaged_file_of_any_kind_is_read_or_refused_by_name() {
    let [refused, read] = [Cell::new(0), Cell::new(0)];
    let custom = CUSTOM_FILES.map(|(name, _)| (name, format!("tests/samples/own-v1/{name}")));
    let others = OTHER_FILES.map(|(name, from)| (name, from.into()));
    for round in rounds() {
        for (name, from) in custom.iter().chain(&others) {
            let case = FuzzCase::new(name, round);
            let original = text_of(sample(from));
            assert_eq!(case.first_diagnostic(&original), "");
            case.run(40, damaged_file(original, 3), |bytes| {
                let count = case.check(&bytes).map_or(&refused, |()| &read);
                count.update(|count| count + 1);
            });
        }
    }
    assert!(
        refused.get() > 50 && read.get() > 50,
        "{refused:?} {read:?}"
    );
}

#[test]
fn a_change_to_damaged_settings_takes_effect_and_touches_one_line_at_most() {
    let original = text_of(sample("tests/samples/settings-v1.toml"));
    let folder = Path::new("d");
    let written = Cell::new(0);
    for round in rounds() {
        let case = FuzzCase::new("settings.toml", round);
        case.run(500, damaged_file(original.clone(), 5), |bytes| {
            case.put(&bytes);
            let card = &case.card;
            let old_settings = settings::file::read(card, folder).0;
            if settings::file::write(card, folder, &[("fish", "77".into())]).is_err() {
                return assert_eq!(case.bytes(), bytes);
            }
            let new_settings = settings::file::read(card, folder).0;
            let after = text_of(case.bytes());
            // A failure keeps the file that is on the card, which must be the one before the change.
            case.put(&bytes);
            assert_eq!(
                new_settings,
                Settings {
                    fish: Some(77),
                    ..old_settings
                }
            );
            let is_lost = |line: &&str| !after.lines().any(|kept| kept == *line);
            let before = text_of(bytes);
            let lost: Vec<&str> = before.lines().filter(is_lost).collect();
            let comment = lost.first().and_then(|line| line.split_once('#'));
            assert!(lost.len() <= 1 && comment.is_none_or(|(_, it)| after.contains(it)));
            written.update(|count| count + 1);
        });
    }
    assert!(written.get() > 200, "{written:?}");
}

#[test]
fn content_that_passes_its_check_loads_and_plays_within_the_consoles_limits() {
    let [kept, played] = [Cell::new(0), Cell::new(0)];
    for (round, (name, scene)) in rounds().flat_map(|round| CUSTOM_FILES.map(|it| (round, it))) {
        let case = FuzzCase::new(name, round);
        let original = text_of(case.bytes());
        case.run(1, vec(edit(), 20 + 20 * (round as usize % 8)), |edits| {
            kept.update(|count| count + case.drift(original.clone(), &edits));
            // A model, a room or a prop that is valid in itself may not suit what uses it.
            if check_file(&case.card, Path::new(&format!("d/{scene}.toml"))).is_ok() {
                let report = case.play(scene, 900);
                assert_eq!(report["scene"], scene, "{}", report["notices"]);
                played.update(|count| count + 1);
            }
        });
    }
    assert!(kept.get() > 20 && played.get() > 2, "{kept:?} {played:?}");
}

#[test]
fn a_save_with_a_good_checksum_and_anything_in_it_starts_a_game() {
    const HEAD: usize = 24;
    let originals = [1, 3].map(|version| sample(&format!("tests/samples/save-v{version}.bin")));
    let kept = Cell::new(0);
    for (round, original) in rounds().flat_map(|round| originals.iter().map(move |it| (round, it)))
    {
        let case = FuzzCase::new("save-1a.bin", round);
        let put_with_checksum = |contents: &[u8]| {
            let length = (contents.len() as u32).to_le_bytes();
            let bytes = [&original[..HEAD - 4], &length, contents].concat();
            case.put(&[&bytes[..], &crc32fast::hash(&bytes).to_le_bytes()].concat());
        };
        case.run(1, vec(damage(), 200), |damages| {
            let mut contents = original[HEAD..original.len() - 4].to_vec();
            for damage in damages {
                let mut changed = contents.clone();
                damage.apply(&mut changed);
                put_with_checksum(&changed);
                if SaveSlots::open(&case.card, Path::new("d")).notice.is_none() {
                    contents = changed;
                    kept.update(|count| count + 1);
                }
            }
            put_with_checksum(&contents);
            case.play(
                ["title", "mission-2", "morse-school"][round as usize % 3],
                60,
            );
        });
        assert!(kept.take() > 0);
    }
}
