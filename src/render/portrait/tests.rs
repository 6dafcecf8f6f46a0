//! Everybody has a portrait of their own, which blinks and speaks, and a bad file is refused by line.

use std::collections::BTreeSet;

use super::format::PortraitDef;
use super::*;
use crate::base::assets::{PORTRAIT_PARTS, RepoStorage, TextFile, read_romfs_text};
use crate::gpu::frame::{TextureFilter, TextureFormat, Wrap, texel_index};
use crate::sim::heist::HeistDef;
use crate::sim::loadout::Catalogue;
use crate::sim::mission::{Scene, SceneInfo, parse_script};
use crate::sim::patrol::{PatrolRules, Role};

fn reader() -> PortraitReader {
    PortraitReader::load(&RepoStorage).unwrap()
}

fn parse(text: &str) -> Result<PortraitDef, String> {
    (reader().parse(&TextFile::from_text(text), &RepoStorage)).map_err(|it| it.to_string())
}

/// The colours of a rectangle of a small portrait's texture.
fn pixels(painted: &PaintedPortrait, [left, top]: [u16; 2], [width, height]: [u16; 2]) -> Vec<u32> {
    let side = PortraitSize::Small.texture_side();
    let texture =
        (painted.image).to_texture(TextureFormat::Rgba8, TextureFilter::Nearest, Wrap::Clamp);
    let texels = texture.bytes.as_chunks().0;
    let spots = (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y)));
    let texel = |(x, y): (u16, u16)| texels[texel_index(x.into(), y.into(), side, side)];
    spots.map(|it| u32::from_le_bytes(texel(it)) >> 8).collect()
}

/// The face at the radio's size, once it has been seen to blink and to speak.
fn lively_face(def: &PortraitDef, name: &str) -> Vec<u32> {
    let painted = PaintedPortrait::new(def, PortraitSize::Small);
    for patch in [painted.blink, painted.mouths[0], painted.mouths[1]] {
        let [over, under] = [patch.texel, patch.pixel].map(|it| pixels(&painted, it, patch.size));
        let changed = over.iter().zip(under).filter(|(a, b)| *a != b).count();
        assert!(changed >= 6, "{name} changes {changed} pixels in {patch:?}");
    }
    pixels(&painted, [0, 0], [40, 40])
}

#[test]
fn every_speaker_and_crew_member_has_a_portrait_that_blinks_and_speaks() {
    let crew = Catalogue::load(&RepoStorage).unwrap().crew;
    let mut names = BTreeSet::from_iter(crew.iter().map(|it| it.name.to_string()));
    for scene in Scene::all().filter(|it| !it.is_battle()) {
        if scene.is_heist() {
            let def = HeistDef::load(&RepoStorage, &scene.file_stem()).unwrap();
            let lines = [def.opening, def.dusk, def.ending].concat();
            names.extend(lines.into_iter().map(|line| line.speaker));
        } else {
            let info = SceneInfo::load(&RepoStorage, scene).unwrap();
            names.extend(info.radio_speakers().into_iter().map(String::from));
            names.extend(info.briefing.into_iter().map(|line| line.speaker));
        }
    }
    let rules = PatrolRules::load(&RepoStorage).unwrap();
    for leg in rules.kinds.iter().filter(|it| it.role != Role::Dock) {
        let file = read_romfs_text(&RepoStorage, &format!("patrol/{}.toml", leg.id)).unwrap();
        let info = SceneInfo::from(parse_script(&file).unwrap());
        names.extend(info.radio_speakers().into_iter().map(String::from));
    }
    assert!(
        ["Foreman", "Purser", "Bailiff"]
            .iter()
            .all(|&it| names.contains(it))
    );
    let reader = reader();
    for name in names {
        let def = reader.read(&RepoStorage, &name).unwrap();
        lively_face(
            &def.unwrap_or_else(|| panic!("{name} has no portrait")),
            &name,
        );
    }
}

#[test]
fn a_stranger_gets_a_face_of_their_own_whatever_the_case_of_their_name() {
    let reader = reader();
    let stranger = |name: &str| reader.stranger(&RepoStorage, name).unwrap();
    assert_eq!(stranger("Old Tom"), stranger("OLD  tom"));
    let faces = (0..24).map(|it| format!("Hand {it}"));
    let faces = BTreeSet::from_iter(faces.map(|name| lively_face(&stranger(&name), &name)));
    assert_eq!(faces.len(), 24);
    for name in ["Old Tom", "../font", "", "_parts"] {
        assert_eq!(reader.read(&RepoStorage, name), Ok(None), "{name}");
    }
}

#[test]
fn shapes_lie_over_each_other_and_an_inner_one_is_cut_to_its_parent() {
    let text = "back 0000ff\nPOLY coat 0,0 40,0 40,80 0,80\nin poly 00ff00 0,40 80,40 80,80 0,80\ncoat ff0000";
    let painted = PaintedPortrait::new(&parse(text).unwrap(), PortraitSize::Small);
    let quarters = [[5, 5], [35, 5], [5, 35], [35, 35]].map(|it| pixels(&painted, it, [1, 1])[0]);
    assert_eq!(quarters, [0xff0000, 0x0000ff, 0x00ff00, 0x0000ff]);
}

#[test]
fn a_portrait_can_be_like_another_in_other_colours() {
    let cook = reader().read(&RepoStorage, "cook").unwrap().unwrap();
    assert_eq!(parse("like Cook"), Ok(cook.clone()));
    let twin = parse("like cook\nhair ffffff").unwrap();
    assert!(twin.shapes == cook.shapes && twin != cook);
}

#[test]
fn a_mistake_is_refused_with_its_line_and_its_cause() {
    for (line, cause) in [
        ("square ink 1,1 2,2", "`square` is not a word"),
        ("edge", "a shape needs"),
        ("oval pink 1,1 2,2", "`pink` is not a colour"),
        ("oval ink 1,1", "a centre and radii"),
        ("blob ink 1,1 2,2", "has 3 to 32 points"),
        ("line ink 1,1 2,2", "a width from"),
        ("poly ink 1,1 2,2 nan,3", "`nan,3` is not a point"),
        ("part wig", "no part `wig`"),
        ("like nobody", "no portrait `nobody`"),
        ("skin", "is not a colour"),
        ("define wig", "only the game's own file of parts"),
    ] {
        let said = parse(&format!("version 1\n{line}")).unwrap_err();
        assert!(
            said.starts_with("test:2: ") && said.contains(cause),
            "{said}"
        );
    }
    assert!(
        parse(&"part halo\n".repeat(201))
            .unwrap_err()
            .contains("at most 200")
    );
}

#[test]
fn a_portrait_that_would_take_too_much_memory_or_time_is_refused_at_once() {
    let scribble = format!("both line ink 1 {}\n", "10,160! 11,-80! ".repeat(16));
    for (line, refusal) in [
        (&*scribble, "test:2: a portrait has at most"),
        ("oval ink 1,1 1,1\n", "test:201: a portrait has at most"),
    ] {
        let said = parse(&line.repeat(900)).unwrap_err();
        assert!(
            said.starts_with(refusal) && said.lines().count() == 1,
            "{said}"
        );
    }
    let said = parse("like cook\nlike cook").unwrap_err();
    assert_eq!(said, "test:2: a portrait can be `like` only one other");

    let longest = format!("both line ink 1 {}\n", "10,80 11,0 ".repeat(16)).repeat(3);
    let def = parse(&longest).unwrap();
    let paint = || drop(PaintedPortrait::new(&def, PortraitSize::Large));
    assert!(allocation_counter::measure(paint).bytes_max < 1 << 20);
}

#[test]
fn the_games_parts_pass_as_a_portrait() {
    let parts = read_romfs_text(&RepoStorage, PORTRAIT_PARTS).unwrap();
    parse(&parts.text).unwrap();
}

#[test]
fn shapes_far_off_the_picture_or_with_no_size_are_painted_without_harm() {
    let text = "talk edge both line ink 12 -80,-80 160,160 -80,160\nshut edge oval ink 160,160 0,0\n\
        open both blob ink -80,-80 160,-80 160,160 -80,160\nquiet in edge oval white 3,3 -80,160\n\
        talk poly ink 5,5 5,5 5,5";
    for text in [text, "", "shut oval ink -80,-80 1,1"] {
        for size in [PortraitSize::Small, PortraitSize::Large] {
            let painted = PaintedPortrait::new(&parse(text).unwrap(), size);
            for patch in [painted.blink, painted.mouths[0], painted.mouths[1]] {
                let fits = |axis: usize| {
                    usize::from(patch.pixel[axis] + patch.size[axis]) <= size.pixels()
                };
                assert!(fits(0) && fits(1));
            }
        }
    }
}

#[test]
fn the_manual_lists_every_part() {
    let manual = include_str!("../../../docs/making/portraits.md");
    for part in reader().parts() {
        assert!(manual.contains(&format!("`{part}`")), "{part}");
    }
}
