//! Fuzzes every reader of files, and plays whatever the readers let by.
//!
//! `HALOCLINE_FUZZ=N` makes N rounds in place of one, and `HALOCLINE_FUZZ=A..B` those rounds. A round's
//! number is its seed.

mod extremes;
mod mutate;

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use super::check_file;
use crate::app::platform::{Game, Options};
use crate::app::save::tests::FakeSdCard;
use crate::app::settings::{self, Settings};
use crate::base::assets::{Diagnostic, Storage, TextFile};
use crate::base::maths::Rng;
use crate::gpu::frame::limits::{BUDGET_COMMAND_BYTES, BUDGET_DRAWS, BUDGET_TRIANGLES};
use crate::gpu::frame::{Frame, STREAM_BYTES};
use crate::gpu::pica::Pica;
use crate::net::transport::Sockets;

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
const OTHER_FILES: [(&str, &str); 13] = [
    ("settings.toml", "tests/samples/settings-v1.toml"),
    ("words.txt", "tests/samples/words-v1.txt"),
    ("servers.txt", "tests/samples/servers-v1.txt"),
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

fn rounds() -> Range<u64> {
    let wanted = std::env::var("HALOCLINE_FUZZ").unwrap_or("1".into());
    let (first, end) = wanted.split_once("..").unwrap_or(("0", &wanted));
    let number = |word: &str| word.parse().expect("HALOCLINE_FUZZ should be N or A..B");
    number(first)..number(end)
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap()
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

    /// Does something with the file. If that panics, the file is kept, and named in `failures`.
    fn guard<T>(&self, failures: &mut Vec<String>, action: impl FnOnce() -> T) -> Option<T> {
        let outcome = catch_unwind(AssertUnwindSafe(action)).ok();
        if outcome.is_none() {
            let folder = format!("halocline-fuzz/{}-{}", self.round, failures.len());
            let path = std::env::temp_dir().join(folder).join(self.name);
            crate::base::assets::RepoStorage
                .write(&path, &self.bytes())
                .unwrap();
            println!("the panic above came of {}", path.display());
            failures.push(path.display().to_string());
        }
        outcome
    }

    /// Checks the file. Each mistake must be one short line that names a file.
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

    /// Makes so many changes, and keeps those that pass the check, so that the file drifts to its limits.
    fn drift(&self, rng: &mut Rng, changes: usize, failures: &mut Vec<String>) -> usize {
        let (mut text, mut kept) = (String::from_utf8(self.bytes()).unwrap(), 0);
        for _ in 0..changes {
            let changed = self.guard(failures, || {
                let changed = mutate::change(rng, &text, &|text| self.first_diagnostic(text))?;
                self.check(changed.as_bytes()).ok().map(|()| changed)
            });
            if let Some(changed) = changed.flatten() {
                (text, kept) = (changed, kept + 1);
            }
        }
        self.put(text.as_bytes());
        kept
    }

    /// Plays a scene on the autopilot, with every frame of its loads and some of the rest held to what
    /// the GPU can draw, and to the frame's budget. Returns the report.
    fn play(&self, scene: &str, ticks: u32) -> serde_json::Value {
        let (seed, difficulty) = (self.round, 1 + self.round % 3);
        let words = format!(
            "--data d --scene {scene} --autopilot --seed {seed} \
             --set fish=64 --set difficulty={difficulty} --set slider=1"
        );
        let options = Options::parse(words.split_whitespace()).unwrap();
        let (mut pica, mut stream) = (Pica::new().unwrap(), vec![0; STREAM_BYTES / 4]);
        let mut report = None;
        let heap = allocation_counter::measure(|| {
            let (card, network) = (self.card.clone(), Sockets::loopback_only());
            let mut game = Game::new(options, Box::new(card), Box::new(network), 0).unwrap();
            let mut frame = Frame::default();
            game.mute();
            let (mut loaded, mut played) = (0, 0);
            // Play goes on past any outcome, into the ending and the results.
            while played < ticks || game.is_loading() {
                game.tick(&[]).unwrap();
                *(if game.is_loading() {
                    &mut loaded
                } else {
                    &mut played
                }) += 1;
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
    let (mut failures, mut verdicts) = (Vec::new(), [0; 2]);
    let own = CUSTOM_FILES.map(|(name, _)| (name, format!("tests/samples/own-v1/{name}")));
    let files = [
        &own[..],
        &OTHER_FILES.map(|(name, from)| (name, from.into())),
    ]
    .concat();
    for (round, (name, from)) in rounds().flat_map(|round| files.iter().map(move |it| (round, it)))
    {
        let (case, mut rng) = (FuzzCase::new(name, round), Rng::new(round, name));
        let whole = TextFile::new(from.clone(), Ok(sample(from))).unwrap().text;
        assert_eq!(case.first_diagnostic(&whole), "");
        for _ in 0..40 {
            let verdict = case.guard(&mut failures, || {
                let mut text = whole.clone();
                for _ in 0..rng.below(4) {
                    text = mutate::change(&mut rng, &text, &|_| String::new()).unwrap_or(text);
                }
                case.check(&mutate::save(&mut rng, &text)).is_ok()
            });
            verdicts[usize::from(verdict == Some(true))] += 1;
        }
    }
    println!("refused and read: {verdicts:?}");
    assert_eq!(failures, [""; 0]);
    assert!(verdicts.iter().all(|&count| count > 50));
}

#[test]
fn a_change_to_damaged_settings_takes_effect_and_touches_one_line_at_most() {
    let whole = String::from_utf8(sample("tests/samples/settings-v1.toml")).unwrap();
    let (mut failures, mut written) = (Vec::new(), 0);
    for round in rounds() {
        let (case, mut rng) = (
            FuzzCase::new("settings.toml", round),
            Rng::new(round, "edit"),
        );
        let lines = || TextFile::new(String::new(), Ok(case.bytes())).unwrap().text;
        for _ in 0..500 {
            let mut text = whole.clone();
            for _ in 0..rng.below(6) {
                text = mutate::change(&mut rng, &text, &|_| String::new()).unwrap_or(text);
            }
            let bytes = mutate::save(&mut rng, &text);
            case.put(&bytes);
            case.guard(&mut failures, || {
                let (card, folder) = (&case.card, Path::new("d"));
                let before = settings::file::read(card, folder).0;
                if settings::file::write(card, folder, &[("fish", "77".into())]).is_err() {
                    return assert_eq!(case.bytes(), bytes);
                }
                let (fish, after) = (Some(77), lines());
                assert_eq!(
                    settings::file::read(card, folder).0,
                    Settings { fish, ..before }
                );
                case.put(&bytes);
                let is_lost = |line: &&str| !after.lines().any(|kept| kept == *line);
                let before = lines();
                let lost: Vec<&str> = before.lines().filter(is_lost).collect();
                let comment = lost.first().and_then(|line| line.split_once('#'));
                assert!(lost.len() <= 1 && comment.is_none_or(|(_, it)| after.contains(it)));
                written += 1;
            });
        }
    }
    assert_eq!(failures, [""; 0]);
    assert!(written > 200);
}

#[test]
fn content_that_passes_its_check_loads_and_plays_within_the_consoles_limits() {
    let (mut failures, mut kept, mut played) = (Vec::new(), 0, 0);
    for (round, (name, scene)) in rounds().flat_map(|round| CUSTOM_FILES.map(|own| (round, own))) {
        let (case, mut rng) = (FuzzCase::new(name, round), Rng::new(round, name));
        kept += case.drift(&mut rng, 20 + 20 * (round as usize % 8), &mut failures);
        // A model, a room or a prop that is sound in itself may not suit what uses it.
        let scene_file = format!("d/{scene}.toml");
        case.guard(&mut failures, || {
            if check_file(&case.card, Path::new(&scene_file)).is_ok() {
                let report = case.play(scene, 900);
                assert_eq!(report["scene"], scene, "{}", report["notices"]);
                played += 1;
            }
        });
    }
    println!("changes kept: {kept}; scenes played: {played}");
    assert_eq!(failures, [""; 0]);
    assert!(kept > 20 && played > 2);
}

#[test]
fn a_save_with_a_good_checksum_and_anything_in_it_starts_a_game() {
    const HEAD: usize = 24;
    let (whole, mut failures) = (sample("tests/samples/save-v1.bin"), Vec::new());
    for round in rounds() {
        let (case, mut rng) = (FuzzCase::new("save-1a.bin", round), Rng::new(round, "save"));
        let (mut contents, mut kept) = (whole[HEAD..whole.len() - 4].to_vec(), 0);
        let seal = |contents: &[u8]| {
            let length = (contents.len() as u32).to_le_bytes();
            let bytes = [&whole[..HEAD - 4], &length, contents].concat();
            case.put(&[&bytes[..], &crc32fast::hash(&bytes).to_le_bytes()].concat());
        };
        for _ in 0..200 {
            let mut changed = contents.clone();
            mutate::damage(&mut rng, &mut changed);
            seal(&changed);
            let open = || crate::app::save::SaveSlots::open(&case.card, Path::new("d")).notice;
            if case.guard(&mut failures, open) == Some(None) {
                (contents, kept) = (changed, kept + 1);
            }
        }
        assert!(kept > 0);
        seal(&contents);
        let scene = ["title", "mission-2", "morse-school"][round as usize % 3];
        case.guard(&mut failures, || case.play(scene, 60));
    }
    assert_eq!(failures, [""; 0]);
}
