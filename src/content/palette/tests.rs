//! Palettes as people save them.

use std::io;

use proptest::prelude::*;

use super::*;
use crate::content::Checkout;
use crate::testing::seeded;

const EMBER: [Rgb; 4] = [[16, 8, 32], [128, 40, 48], [240, 144, 64], [255, 248, 224]];

fn sample(ending: &str) -> io::Result<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    std::fs::read(folder.join(format!("palette.{ending}")))
}

fn parse(text: &str) -> Result<Palette, String> {
    Palette::parse(&TextFile::saying(text)).map_err(|mistake| mistake.to_string())
}

#[test]
fn the_three_kinds_of_file_give_the_same_colours() {
    for ending in ENDINGS {
        let file = TextFile::new(ending.into(), sample(ending)).unwrap();
        assert_eq!(Palette::parse(&file).unwrap().colours(), EMBER);
    }
}

#[test]
fn comments_case_blank_lines_and_opacities_are_let_pass() {
    for text in [
        "\n#000000\n\n  FF8000  \n",
        "GIMP Palette\nChannels: RGBA\n#\n0 0 0 255\tBlack\n255 128 0 255\tUntitled",
        "# mine\n000000 # ink\n#\n\u{a0}#ff8000",
        " gimp  PALETTE \nNAME : Ember\n0 0 0\n255 128 0",
        "jasc-pal\n0100\n2\n0 0 0 255\n255 128 0 255\n\n",
    ] {
        assert_eq!(parse(text).unwrap().colours(), [[0; 3], [255, 128, 0]]);
    }
}

#[test]
fn a_palette_that_cannot_be_read_is_named_with_the_line() {
    let long = "000000\n".repeat(300);
    for (text, said) in [
        (
            "000000\n\nfffff",
            "3: `fffff` is not a colour such as \"20a0c0\"",
        ),
        (
            "GIMP Palette\n# sea\n0 0 0\n0 256 0",
            "4: `0 256 0` is not three numbers from 0 to 255",
        ),
        (
            "JASC-PAL\n0100\n2\n0 0 0\n9 9",
            "5: `9 9` is not three numbers from 0 to 255",
        ),
        (
            "JASC-PAL\n0100\n3\n0 0 0\n9 9 9",
            "3: this says `3` colours, but 2 follow",
        ),
        (
            "JASC-PAL\n2\n0 0 0",
            "2: `JASC-PAL` is followed by `0100` and the number of colours",
        ),
        ("", "1: a palette has from 2 to 256 colours"),
        (&long, "257: a palette has from 2 to 256 colours"),
    ] {
        assert_eq!(parse(text).unwrap_err(), format!("test:{said}"));
    }
}

#[test]
fn steps_lie_evenly_between_neighbours() {
    let palette = parse("000000\n0040ff\n0040f7").unwrap();
    assert_eq!(palette.stepped(0), palette);
    let stepped = palette.stepped(3);
    assert_eq!(stepped.colours().len(), 9);
    assert_eq!(
        stepped.colours()[..6],
        [
            [0, 0, 0],
            [0, 16, 64],
            [0, 32, 128],
            [0, 48, 191],
            [0, 64, 255],
            [0, 64, 253]
        ]
    );
    assert_eq!(
        palette.stepped(usize::MAX).colours().len(),
        MOST_STEPPED - 1
    );
}

/// The checkout, and a data folder with a good palette, a useless one, and one with a bad line.
struct Card;

impl Storage for Card {
    fn romfs(&self, name: &str) -> io::Result<Vec<u8>> {
        Checkout.romfs(name)
    }

    fn file(&self, path: &Path) -> io::Result<Vec<u8>> {
        match path.to_str() {
            Some("data/palettes/day.gpl") => sample("gpl"),
            Some("data/palettes/night.hex") => Ok("101020\nblue\n".into()),
            Some("data/palettes/cutscene.hex") => Ok("000000\nred\nffffff".into()),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }
}

#[test]
fn a_players_palette_replaces_ours_with_its_good_lines_if_it_has_two() {
    let ours = Palettes::load(&Card, None, 0).unwrap();
    let theirs = Palettes::load(&Card, Some(Path::new("data")), 0).unwrap();
    assert_eq!(theirs.of(Mood::Day).colours(), EMBER);
    assert_eq!(theirs.of(Mood::Cutscene).colours(), [[0; 3], [255; 3]]);
    assert!(
        Mood::ALL[1..3]
            .iter()
            .all(|&mood| theirs.of(mood) == ours.of(mood))
    );
    let notices: Vec<_> = theirs.notices.iter().map(Mistake::to_string).collect();
    assert_eq!(
        notices,
        [
            "data/palettes/night.hex:2: `blue` is not a colour such as \"20a0c0\"",
            "data/palettes/cutscene.hex:2: `red` is not a colour such as \"20a0c0\""
        ]
    );
    assert!(ours.notices.is_empty());
}

#[test]
fn each_mood_has_thirty_two_colours_of_its_own_which_steps_make_125() {
    let palettes = Palettes::load(&Checkout, None, DEFAULT_STEPS).unwrap();
    for (index, mood) in Mood::ALL.into_iter().enumerate() {
        assert_eq!(palettes.of(mood).colours().len(), 125);
        assert!(
            Mood::ALL[..index]
                .iter()
                .all(|&it| palettes.of(it) != palettes.of(mood))
        );
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_text_is_a_palette_or_a_mistake_on_a_line(
        text in "(GIMP Palette\n|JASC-PAL\n0100\n[0-3]\n)?(([0-9]{1,3} ){2,4}\n|[#0-9a-gé]{5,7}\n){0,4}",
    ) {
        match parse(&text) {
            Ok(palette) => prop_assert!(palette.stepped(5).colours().len() >= 7),
            Err(said) => prop_assert!(said.split(':').nth(1).unwrap().parse::<usize>().is_ok()),
        }
    }
}
