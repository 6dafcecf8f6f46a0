//! The diagnostics for files that are wrong.

use super::*;
use crate::base::assets::TextFile;
use crate::sim::heist::{Prop, validate};

fn room_error(id: &str, objects: &str) -> String {
    let files = TestFiles::new(objects, 10);
    validate::validate_room(&TextFile::from_text(&files.room), id, &files)
        .unwrap_err()
        .to_string()
}

fn deck_error(deck: &str) -> String {
    let files = TestFiles::new(&tins(&[20]), 20);
    let result = validate::DeckValidator::new(TextFile::from_text(deck), 1, &files).and_then(
        |mut validator| {
            while !matches!(validator.step(&files)?, validate::ValidationStep::Done) {}
            Ok(())
        },
    );
    result.unwrap_err().to_string()
}

fn many(count: usize, prop: &str) -> String {
    (0..count)
        .map(|index| object(&format!("n{index}"), prop, [0.0; 3]))
        .collect()
}

#[test]
fn an_error_in_a_room_is_named_with_its_line() {
    let tin = object("a", "tin", [0.0; 3]);
    let with = |effects| tin.clone() + &difference(10, effects);
    let moved = difference(10, "{ offset = [1, 0, 0] }");
    let ring = format!(
        "{tin}on = \"b\"\n{}on = \"a\"",
        object("b", "tin", [0.0; 3])
    );
    for (objects, expected) in [
        (
            object("a", "piano", [0.0; 3]),
            "9: there is no prop `piano`",
        ),
        (object("a", "tin", [9.0; 3]), "10: 9 is not from -6 to 6"),
        (tin.repeat(2), "12: `a` is taken"),
        (object("self", "tin", [0.0; 3]), "8: `self` is taken"),
        (
            tin.clone() + "on = \"b\"",
            "11: this room has no object `b`",
        ),
        (tin.clone() + "on = \"a\"", "11: `a` is on itself"),
        (ring, "11: `a` is on itself, by way of `b`"),
        (
            with("{ enable = \"b\" }"),
            "13: this room has no object `b`",
        ),
        (
            with("{ offset = [1, 0, 0], on = \"b\" }"),
            "13: this room has no object `b`",
        ),
        (
            with("{ disable = \"a\", on = \"a\" }"),
            "13: `enable` and `disable` name",
        ),
        (
            with("{ disable = \"a\", scale = [2, 2, 2] }"),
            "13: an effect is one of",
        ),
        (with("{}"), "13: an effect is one of"),
        (
            with("{ scale = [1, 0, 1] }"),
            "13: 0 is not from 0.05 to 20",
        ),
        (with(""), "12: a difference has from 1 to 12 effects"),
        (
            with("{ enable = \"self\" }"),
            "12: this difference changes nothing",
        ),
        (
            tin.clone() + &difference(0, ""),
            "12: 0 is not from 1 to 100",
        ),
        (
            tin.clone() + &moved.repeat(65),
            "204: a room has at most 64 differences",
        ),
        (many(97, "tin"), "393: a room has at most 96 objects"),
        (many(21, "crate"), "88: a room has at most 20 solid objects"),
    ] {
        let diagnostic = room_error("test", &objects);
        assert!(
            diagnostic.starts_with(&format!("test:{expected}")),
            "{diagnostic}"
        );
    }
}

#[test]
fn an_author_is_told_what_is_in_the_way() {
    let fence: String = (0..4)
        .map(|it| {
            object(
                &format!("n{it}"),
                "crate",
                [1.8 - 1.2 * it as f32, 0.0, 1.2],
            )
        })
        .collect();
    let walled_in = object("a", "locker", [-2.1, 0.0, -2.5])
        + &object("b", "crate", [-2.1, 0.0, -1.6])
        + &object("c", "crate", [-1.2, 0.0, -2.5]);
    let pushed = |effect| object("a", "crate", [0.0; 3]) + &difference(10, effect);
    for (objects, expected) in [
        (
            object("a", "crate", [1.2, 0.0, 0.9]),
            ":8: `a` blocks the door spot at +x",
        ),
        (
            fence,
            ": no way 1 m wide leads from the door spot at +x to +z",
        ),
        (walled_in, ":8: nobody can get to `a` to hide"),
        (
            object("a", "tin", [3.0, 0.0, 0.0]),
            ":8: `a` is outside the room",
        ),
        (
            pushed("{ offset = [0, 0, -2] }"),
            ":12: with this difference, `a` blocks the door spot at -z",
        ),
        (
            pushed("{ offset = [0, -2, 0] }"),
            ":12: with this difference, `a` is outside the room",
        ),
    ] {
        assert_eq!(room_error("test", &objects), format!("test{expected}"));
    }
}

#[test]
fn the_passage_never_changes_and_is_clear_from_bay_to_bay() {
    assert_eq!(
        room_error("passage", &tins(&[10])),
        "test:12: nothing changes in the passage"
    );
    // Each leaves a way past it, but not where one bay meets the next.
    let ends = object("a", "crate", [-0.7, 0.0, -2.6]) + &object("b", "crate", [0.7, 0.0, 2.6]);
    assert!(room_error("passage", &ends).contains("no way 1 m wide"));
}

#[test]
fn an_error_in_a_prop_is_named_with_its_line() {
    let crowd = format!(
        "{}\ncopies = 16\nat = [[0, 0, 0], [0, 1, 0], [0, 2, 0]]",
        block(1.0, 1.0, "")
    );
    for (text, expected) in [
        (block(1.0, 1.0, "hides = true"), "3: `hides` needs `solid`"),
        (block(1.0, 1.0, "solid = [4, 1]"), "3: 4 is not from 0 to 3"),
        (
            block(1.0, 1.0, "role = \"door\""),
            "3: unknown variant `door`",
        ),
        (crowd, "4: a prop has from 1 to 400 triangles, not 576"),
    ] {
        let diagnostic = Prop::parse(&TextFile::from_text(&text), "a", 0)
            .unwrap_err()
            .to_string();
        assert!(
            diagnostic.starts_with(&format!("test:{expected}")),
            "{diagnostic}"
        );
    }
}

#[test]
fn an_error_in_a_deck_file_is_named_with_its_line() {
    let good = format!("{DECK}{}", floor_toml(&rooms(4), 20, 20));
    let pool = format!("{DECK}pool = {}\n", kinds(4));
    for (deck, expected) in [
        (
            good.replace("\"boat\"", "\"raft\""),
            "4: there is no model `raft`",
        ),
        (
            good.replace("\"sea\"", "\"pond\""),
            "5: there is no map `pond`",
        ),
        (
            good.replace("\"tin\"", "\"crown\""),
            "6: there is no prop `crown`",
        ),
        (
            good.replace("test-2", "ballroom"),
            "8: there is no room `ballroom`",
        ),
        (
            good.replace("test-2", "passage"),
            "8: the passage is not a room",
        ),
        (
            format!("{good}decor.passage = \"test-1\""),
            "13: `test-1` lacks `passage = true`",
        ),
        (
            format!("{good}decor.dressing = \"tinsel\""),
            "13: there is no room `tinsel`",
        ),
        (
            format!("{good}decor.door = \"crate\""),
            "13: `crate` is solid",
        ),
        (
            format!("{good}decor.sign = \"Caf\u{e9}\""),
            "13: a sign has up to 12",
        ),
        (
            good.replace("dearest = 20", "dearest = 15"),
            "8: `test-0` has no difference that costs 15 or less",
        ),
        (
            good.replace("_s = 1", "_s = 0"),
            "12: 0 is not from 0.3 to 3",
        ),
        (
            good.replace("[[", "dusk = [\"Hush\"]\n[["),
            "7: write a line as",
        ),
        (
            format!("{DECK}{}", floor_toml(&rooms(3), 20, 20)),
            "8: a floor has from 4 to 8 `rooms`",
        ),
        (
            format!("{DECK}{}", floor_toml(&rooms(9), 20, 20)),
            "8: a floor has from 4 to 8 `rooms`",
        ),
        (
            format!("{DECK}floor = []"),
            "1: a deck file has from 1 to 32 floors",
        ),
        (
            pool.clone() + &floor_toml("pick = 5", 20, 20),
            "8: a `pool` of 4 is too few to pick 5",
        ),
        (
            pool + &floor_toml(&rooms(4), 20, 20),
            "9: with a `pool`, a floor has `pick`",
        ),
    ] {
        let diagnostic = deck_error(&deck);
        assert!(
            diagnostic.starts_with(&format!("test:{expected}")),
            "{diagnostic}"
        );
    }
}

#[test]
fn the_asset_cache_reads_each_file_once_and_no_more_than_one_at_a_time() {
    struct Counted(TestFiles, std::cell::RefCell<Vec<String>>);
    impl Storage for Counted {
        fn read_romfs(&self, name: &str) -> io::Result<Vec<u8>> {
            self.1.borrow_mut().push(name.into());
            self.0.read_romfs(name)
        }
    }
    let storage = Counted(
        TestFiles::new(&(tins(&[10, 10]) + &many(2, "crate")), 10),
        Vec::new().into(),
    );
    let plan = storage.0.def().floor_plan(0, 0).unwrap();
    let mut assets = AssetCache::default();
    let mut all = Vec::new();
    while !assets.load_next(&storage, &plan).unwrap() {
        assert!(storage.1.borrow().len() <= 1);
        all.extend(storage.1.take());
    }
    // Four rooms and the passage, two props in them, four fittings and the prize.
    assert_eq!(all.len(), 11, "{all:?}");
    assert!(Floor::generate(&assets, &plan).is_ok());
}
