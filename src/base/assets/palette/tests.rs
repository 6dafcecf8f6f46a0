//! Palettes as people save them.

use ::png::{BitDepth, ColorType, Encoder};
use proptest::prelude::*;

use super::*;
use crate::base::assets::RepoStorage;
use crate::base::testing::FakeSdCard;
use crate::base::testing::seeded;

const EMBER: [Rgb; 4] = [[16, 8, 32], [128, 40, 48], [240, 144, 64], [255, 248, 224]];

fn sample(ending: &str) -> io::Result<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    std::fs::read(folder.join(format!("palette.{ending}")))
}

fn parse(text: &str) -> Result<Palette, String> {
    Palette::parse(&TextFile::from_text(text)).map_err(|diagnostic| diagnostic.to_string())
}

#[test]
fn the_three_kinds_of_file_give_the_same_colours() {
    for ending in ["hex", "gpl", "pal"] {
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
        MAX_STEPPED_COLOURS - 1
    );
}

#[test]
fn a_players_palette_replaces_ours_with_its_good_lines_if_it_has_two() {
    let card = FakeSdCard::with_files(&[
        ("data/palettes/day.gpl", &sample("gpl").unwrap()),
        ("data/palettes/night.hex", b"101020\nblue\n"),
        ("data/palettes/cutscene.hex", b"000000\nred\nffffff"),
    ]);
    let ours = Palettes::load(&card, None, 0).unwrap();
    let theirs = Palettes::load(&card, Some(Path::new("data")), 0).unwrap();
    assert_eq!(theirs.get(PaletteKind::Day).colours(), EMBER);
    assert_eq!(
        theirs.get(PaletteKind::Cutscene).colours(),
        [[0; 3], [255; 3]]
    );
    assert!(
        PaletteKind::ALL[1..3]
            .iter()
            .all(|&kind| theirs.get(kind) == ours.get(kind))
    );
    let notices: Vec<_> = theirs.notices.iter().map(Diagnostic::to_string).collect();
    assert_eq!(
        notices,
        [
            "data/palettes/night.hex:2: `blue` is not a colour such as \"20a0c0\"",
            "data/palettes/cutscene.hex:2: `red` is not a colour such as \"20a0c0\""
        ]
    );
    assert!(ours.notices.is_empty());
}

fn read(name: &str, bytes: &[u8]) -> Result<Vec<Rgb>, String> {
    let palette = Palette::load(&FakeSdCard::with_files(&[(name, bytes)]), Path::new(name));
    palette.map(|it| it.0).map_err(|it| it.to_string())
}

#[test]
fn a_paint_net_palette_has_its_opacities_first_and_needs_no_heading() {
    let colours = "FF100820\r\n80802830 ; half\r\nfff09040\r\nfff8e0\r\n";
    let headed = format!(";paint.net Palette File\r\n;Description: # 1; ça\r\n{colours}");
    assert_eq!(read("a.TXT", colours.as_bytes()).unwrap(), EMBER);
    assert_eq!(read("a.hex", headed.as_bytes()).unwrap(), EMBER);
    let unsure = read("a.hex", b"100820ff\n000000\nffffff").unwrap_err();
    assert!(unsure.starts_with("a.hex:1: `100820ff` is not a colour"));
}

/// A RIFF palette of [`EMBER`], with other chunks before and after its colours.
fn riff(before: &[u8], after: &[u8]) -> Vec<u8> {
    let entries = EMBER.map(|[red, green, blue]| [red, green, blue, 4]);
    let data = b"data\x14\0\0\0\0\x03\x04\0";
    let form = [b"PAL ", before, data, entries.as_flattened(), after].concat();
    [b"RIFF", &(form.len() as u32).to_le_bytes(), &form[..]].concat()
}

#[test]
fn a_riff_palette_is_read_past_other_chunks_and_a_damaged_one_is_named() {
    let others = b"plth\x04\0\0\0dataJUNK\x03\0\0\0abc\0";
    assert_eq!(read("a.pal", &riff(b"", b"")).unwrap(), EMBER);
    assert_eq!(read("a.pal", &riff(others, others)).unwrap(), EMBER);
    for (bytes, said) in [
        (
            &riff(b"", b"")[..35],
            "is cut short: it says 4 colours, but 2 follow",
        ),
        (
            &riff(b"JUNK\xff\xff\xff\xff", b""),
            "is a RIFF palette with no `data` chunk of RGB colours",
        ),
        (b"RIFF\x04\0\0\0WAVE", "is a RIFF file, but not a palette"),
    ] {
        assert_eq!(read("a.pal", bytes).unwrap_err(), format!("a.pal: {said}"));
    }
}

/// A PNG of rows of square swatches, each given as its samples. Its indexed colours are [`EMBER`]'s
/// from last to first, and then a transparent one.
fn picture(kind: (ColorType, BitDepth), side: usize, rows: &[Vec<Vec<u16>>]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut data = Vec::new();
    let depth = kind.1 as usize;
    for row in rows {
        let samples = row.iter().flat_map(|swatch| swatch.repeat(side));
        let bits = samples.flat_map(|it| (0..depth).rev().map(move |bit| (it >> bit & 1) as u8));
        let bits: Vec<u8> = bits.collect();
        let byte = |bits: &[u8]| {
            (bits.iter().zip((0..8).rev()))
                .map(|(bit, by)| bit << by)
                .sum()
        };
        data.extend(bits.chunks(8).map(byte).collect::<Vec<u8>>().repeat(side));
    }
    let [width, height] = [rows[0].len(), rows.len()].map(|count| (count * side) as u32);
    let mut encoder = Encoder::new(&mut file, width, height);
    encoder.set_color(kind.0);
    encoder.set_depth(kind.1);
    if kind.0 == ColorType::Indexed {
        encoder.set_palette([EMBER[3], EMBER[2], EMBER[1], EMBER[0], [9; 3]].concat());
        encoder.set_trns(vec![255, 255, 255, 255, 0]);
    }
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&data)
        .unwrap();
    file
}

const RGB: (ColorType, BitDepth) = (ColorType::Rgb, BitDepth::Eight);

fn swatches(colours: &[Rgb]) -> Vec<Vec<u16>> {
    colours.iter().map(|it| it.map(u16::from).into()).collect()
}

#[test]
fn a_png_of_any_colour_type_depth_and_scale_gives_its_swatches_in_order() {
    use BitDepth::*;
    use ColorType::*;
    let greys = [[255; 3], [0; 3], [255; 3]];
    for (colour_type, depths, wanted) in [
        (Rgb, &[Eight, Sixteen][..], &EMBER[..]),
        (Rgba, &[Eight, Sixteen], &EMBER),
        (Indexed, &[Four, Eight], &EMBER),
        (Grayscale, &[One, Two, Four, Eight, Sixteen], &greys),
        (GrayscaleAlpha, &[Eight, Sixteen], &greys),
    ] {
        for (&depth, side) in depths
            .iter()
            .flat_map(|it| [1, 8, 32].map(|side| (it, side)))
        {
            let level = |byte: u8| (u16::from(byte) * 257) >> (16 - depth as u16);
            let samples = |(index, &[red, green, blue]): (u16, &[u8; 3])| match colour_type {
                Rgb => [red, green, blue].map(level).into(),
                Rgba => [red, green, blue, 255].map(level).into(),
                Indexed => vec![3 - index],
                Grayscale => vec![level(red)],
                GrayscaleAlpha => vec![level(red), level(255)],
            };
            let row = (0..).zip(wanted).map(samples).collect();
            let read = read("a.png", &picture((colour_type, depth), side, &[row]));
            assert_eq!(read.unwrap(), wanted, "{colour_type:?} {depth:?} {side}x");
        }
    }
}

#[test]
fn a_grid_of_swatches_is_read_by_rows_without_its_transparent_cells() {
    let rows = [[3, 2, 1], [0, 4, 4]].map(|row| row.map(|index| vec![index]).to_vec());
    let grid = picture((ColorType::Indexed, BitDepth::Eight), 8, &rows);
    assert_eq!(read("a.png", &grid).unwrap(), EMBER);
}

#[test]
fn the_largest_png_fits_the_consoles_heap_and_a_larger_one_is_refused_from_its_header() {
    let ramp: Vec<Rgb> = (0..=255).map(|level| [level, 0, 255 - level]).collect();
    let largest = picture(RGB, 32, &[swatches(&ramp)]);
    let heap = allocation_counter::measure(|| assert_eq!(read("a.png", &largest).unwrap(), ramp));
    assert!(heap.bytes_max < 2 << 20, "{heap:?}");

    for (width, height) in [(8193, 1), (513, 512), (65_536, 65_536)] {
        let mut header = Vec::new();
        drop(Encoder::new(&mut header, width, height).write_header());
        let said = read("a.png", &header).unwrap_err();
        assert!(
            said.starts_with(&format!("a.png: is {width}x{height}, too large")),
            "{said}"
        );
    }
    let photo = picture(RGB, 1, &[swatches(&ramp), swatches(&[EMBER[0]; 256])]);
    for (bytes, said) in [
        (&photo[..], "a.png: a palette has from 2 to 256 colours"),
        (&photo[..50], "a.png: is a PNG that can't be read"),
        (b"\xff\xd8\xff\xe0\0", "a.png: is not a PNG inside"),
    ] {
        assert!(
            read("a.png", bytes).unwrap_err().starts_with(said),
            "{said}"
        );
    }
}

#[test]
fn of_several_files_for_one_palette_the_first_good_one_is_used_and_named() {
    let card = FakeSdCard::with_files(&[
        ("d/Palettes/day.hex", b""),
        ("d/Palettes/day.pal", &riff(b"", b"")),
        ("d/Palettes/day.txt", b"000000\nffffff"),
        (
            "d/Palettes/Night.PNG",
            &picture(RGB, 8, &[swatches(&EMBER)]),
        ),
    ]);
    let palettes = Palettes::load(&card, Some(Path::new("d")), 0).unwrap();
    assert_eq!(palettes.get(PaletteKind::Day).colours(), EMBER);
    assert_eq!(palettes.get(PaletteKind::Night).colours(), EMBER);
    let notices: Vec<_> = palettes.notices.iter().map(Diagnostic::to_string).collect();
    let unused = "is not used, because `day.pal` is: keep only the one that you want";
    assert_eq!(
        notices,
        [
            "d/Palettes/day.hex:1: a palette has from 2 to 256 colours".into(),
            format!("d/Palettes/day.txt: {unused}"),
        ]
    );
}

#[test]
fn each_kind_has_thirty_two_colours_of_its_own_which_steps_make_125() {
    let palettes = Palettes::load(&RepoStorage, None, DEFAULT_STEPS).unwrap();
    for (index, kind) in PaletteKind::ALL.into_iter().enumerate() {
        assert_eq!(palettes.get(kind).colours().len(), 125);
        assert!(
            PaletteKind::ALL[..index]
                .iter()
                .all(|&it| palettes.get(it) != palettes.get(kind))
        );
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_text_is_a_palette_or_a_diagnostic_on_a_line(
        text in "(GIMP Palette\n|JASC-PAL\n0100\n[0-3]\n)?(([0-9]{1,3} ){2,4}\n|[#0-9a-gé]{5,7}\n){0,4}",
    ) {
        match parse(&text) {
            Ok(palette) => prop_assert!(palette.stepped(5).colours().len() >= 7),
            Err(said) => prop_assert!(said.split(':').nth(1).unwrap().parse::<usize>().is_ok()),
        }
    }

    #[test]
    fn a_damaged_picture_or_riff_file_is_a_palette_or_a_diagnostic(
        is_png: bool, place: prop::sample::Index, byte: u8, length in 4..200usize,
    ) {
        let mut bytes = if is_png { picture(RGB, 8, &[swatches(&EMBER)]) } else { riff(b"", b"") };
        bytes.truncate(length);
        *place.get_mut(&mut bytes) = byte;
        match read("a.pal", &bytes) {
            Ok(colours) => prop_assert!((2..=4).contains(&colours.len())),
            Err(said) => prop_assert!(said.starts_with("a.pal:")),
        }
    }
}
