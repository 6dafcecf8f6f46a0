//! Draws every difference in the Salvager's rooms to prove that it can be seen by night and that
//! nothing else looks like one, and compares the visibility check that needs no GPU with the same
//! pictures.

use std::collections::BTreeMap;

use glam::Vec3Swizzles;

use crate::base::assets::palette::{DEFAULT_STEPS, PaletteKind, Palettes};
use crate::base::assets::{RepoStorage, Storage};
use crate::base::maths::Rng;
use crate::desktop::testing::best_view::{MIN_PIXELS, best_view};
use crate::desktop::testing::interior_rig::{
    DECKS, InteriorRig, InteriorShot, kinds_of_room, rig_for_content,
};
use crate::render::interior::VisibilityCheck;
use crate::render::interior::testing::{
    MAX_GAIN, MAX_SHIFT_DEG, hue_shift_deg, is_slate, saturation_gain,
};
use crate::sim::heist::{LightRole, RoomId};

#[test]
fn every_difference_alters_forty_pixels_by_night_from_where_a_player_can_stand() {
    let mut rig = rig_for_content(DECKS[0]);
    let mut faint = Vec::new();
    for kind in kinds_of_room() {
        let floor = rig.lay_out_all(&kind);
        rig.build(&floor, PaletteKind::Night);
        let room = &floor.rooms[RoomId(0)];
        assert!(
            !room.kind.differences.is_empty(),
            "nothing changes in {kind}"
        );
        let mut check = VisibilityCheck::new(room.kind.clone());
        while !(check.step()).unwrap_or_else(|it| {
            faint.push(format!("{kind}: {it:?}"));
            false
        }) {}
        for (index, difference) in room.kind.differences.iter().enumerate() {
            let (count, _) = best_view(&mut rig, &floor, index);
            let owner = &floor.objects[room.object(difference.owner)].name;
            let verdict = format!("{kind}: {owner}, cost {}: {count} pixels", difference.cost);
            println!("{verdict}");
            faint.extend((count < MIN_PIXELS).then_some(verdict));
        }
    }
    assert!(faint.is_empty(), "too faint:\n{}", faint.join("\n"));
}

#[test]
fn in_an_unchanged_room_nothing_is_drawn_in_another_colour_by_night_or_in_the_memory() {
    let mut rig = rig_for_content(DECKS[0]);
    let mut shifted = Vec::new();
    for kind in kinds_of_room() {
        let floor = rig.lay_out_all(&kind);
        // The sea has a night of its own.
        let mut layout = floor.day_layout().clone();
        for (placed, object) in layout.objects.iter_mut().zip(&floor.objects) {
            placed.enabled &= object.prop.role != Some(LightRole::Window);
        }
        let place = |at: [f32; 3]| floor.rooms[RoomId(0)].to_world.transform_point3(at.into());
        let views = [
            ([2.0, 0.0, 0.0], [-2.4, 1.3, 0.0]),
            ([0.3, 0.0, 2.2], [-0.3, 1.2, -2.8]),
            ([0.3, 0.0, -2.2], [-0.3, 1.2, 2.8]),
        ];
        let draw = |rig: &mut InteriorRig, layout, memory| {
            views.map(|(eye, target)| {
                let shot = InteriorShot {
                    memory,
                    ..InteriorShot::new(place(eye).xz(), place(target))
                };
                rig.render(&floor, layout, &shot)
            })
        };
        rig.build(&floor, PaletteKind::Day);
        let days = draw(&mut rig, &layout, 0.0);
        rig.build(&floor, PaletteKind::Night);
        let nights = draw(&mut rig, &layout, 0.0);
        let [memories, present] = [1.0, 0.0].map(|it| draw(&mut rig, floor.day_layout(), it));
        // The whole memory is faded, so only its hues must agree with the night's.
        let remembered = memories.iter().zip(&present).map(|it| (it, f32::MAX));
        let inspected = days.iter().zip(&nights).map(|it| (it, MAX_GAIN));
        for ((day, night), max_gain) in inspected.chain(remembered) {
            let mut pairs = BTreeMap::new();
            for pair in (day.rgb.as_chunks().0.iter()).zip(night.rgb.as_chunks().0) {
                *pairs.entry(pair).or_insert(0) += 1;
            }
            for ((&day, &night), pixels) in pairs.into_iter().filter(|it| it.1 >= MIN_PIXELS) {
                let [hue_deg, gain] = [hue_shift_deg, saturation_gain].map(|it| it(day, night));
                if hue_deg as u32 > MAX_SHIFT_DEG && !is_slate(night) || gain > max_gain {
                    shifted.push(format!(
                        "{kind}: {pixels} pixels, {day:02x?} to {night:02x?}, {hue_deg:.0} degrees, {gain:.3}"
                    ));
                }
            }
        }
    }
    assert!(shifted.is_empty(), "{}", shifted.join("\n"));
}

/// The game's files, and a room called `test`.
struct WithRoom(String);

impl Storage for WithRoom {
    fn read_romfs(&self, name: &str) -> std::io::Result<Vec<u8>> {
        match name {
            "rooms/test.toml" => Ok(self.0.clone().into()),
            _ => RepoStorage.read_romfs(name),
        }
    }
}

/// For each difference of a lit room with these objects: the pixels that it alters on the GPU, and
/// the verdict of the check that needs no GPU.
fn both_verdicts(objects: &str) -> Vec<(usize, Option<String>)> {
    let room = format!("name = Test\nobject = [{{ prop = lamp, at = [0, 2.5, 0] }},\n{objects}]");
    let storage = Box::leak(Box::new(WithRoom(room)));
    let palettes = Palettes::load(&RepoStorage, None, DEFAULT_STEPS).unwrap();
    let mut rig = InteriorRig::with(storage, DECKS[0], palettes);
    let floor = rig.lay_out_all("test");
    rig.build(&floor, PaletteKind::Night);
    let kind = &floor.rooms[RoomId(0)].kind;
    let pixels = (0..kind.differences.len()).map(|index| best_view(&mut rig, &floor, index).0);
    let mut verdicts: Vec<_> = pixels.map(|pixels| (pixels, None)).collect();
    let mut check = VisibilityCheck::new(kind.clone());
    loop {
        match check.step() {
            Ok(true) => return verdicts,
            Ok(false) => {}
            Err(unseen) => verdicts[unseen.difference].1 = Some(unseen.cause),
        }
    }
}

#[test]
fn a_difference_that_is_hidden_tiny_or_like_what_it_replaces_is_found_without_a_gpu() {
    const GONE: &str = "{ disable = self }";
    let hidden = Some("hidden");
    let seen = None;
    let cases = [
        (
            "crate",
            "at = [-1.9, 0, 0]",
            "{ offset = [0, 0, 0.2] }",
            seen,
        ),
        (
            "crate",
            "at = [-1.9, 0, -2.2], scale = [1.3, 2.5, 1.3]",
            "{ offset = [0, 0, 0.002] }",
            Some("5 mm"),
        ),
        (
            "crate",
            "at = [1.9, 0, -2.3]",
            "{ rotate = [0, 90, 0] }",
            hidden,
        ),
        // Inside a crate, behind one, under the deck, in a wall, and over the ceiling.
        ("cheese", "at = [-1.9, 0.2, 0]", GONE, hidden),
        (
            "mug",
            "at = [-2.36, 0, -2.4], scale = [0.5, 1, 0.5]",
            GONE,
            hidden,
        ),
        ("mug", "at = [0, -0.19, 1]", GONE, hidden),
        ("mug", "at = [2.55, 1, 2]", GONE, hidden),
        ("mug", "at = [1, 2.55, 1]", GONE, hidden),
        (
            "cheese",
            "at = [0, 1, 1], scale = [0.05, 0.05, 0.05]",
            GONE,
            Some("pixels at best"),
        ),
        (
            "cheese",
            "at = [1, 0, 1]",
            "{ disable = self }, { enable = twin }",
            hidden,
        ),
        (
            "cheese",
            "at = [1, 0, -1]",
            "{ offset = [-1, 0, 0] }, { offset = [1, 0, 0], on = o11 }",
            hidden,
        ),
        ("cheese", "at = [0, 0, -1]", GONE, seen),
        // Out of sight itself, but its light is not.
        (
            "lamp",
            "at = [1.9, 0.5, -2.3], scale = [0.3, 0.3, 0.3]",
            GONE,
            seen,
        ),
    ];
    let object = |(index, (prop, pose, effects, _)): (usize, &(&str, &str, &str, _))| {
        format!(
            "{{ name = o{index}, prop = {prop}, {pose}, difference = [{{ effects = [{effects}] }}] }},\n"
        )
    };
    let objects: String = cases.iter().enumerate().map(object).collect();
    let twin = "{ name = twin, prop = cheese, at = [1, 0, 1], enabled = false }";
    for (case, (pixels, cause)) in cases.iter().zip(both_verdicts(&(objects + twin))) {
        let is_right = match (case.3, &cause) {
            (Some(wanted), Some(cause)) => cause.contains(wanted),
            (wanted, cause) => wanted.is_none() && cause.is_none() && pixels >= MIN_PIXELS,
        };
        assert!(is_right, "{case:?}: {pixels} pixels, {cause:?}");
    }
}

#[test]
fn the_check_without_a_gpu_passes_what_alters_forty_pixels_and_refuses_what_alters_next_to_none() {
    let mut rng = Rng::new(1, "differences");
    let mut objects = String::new();
    let props = [
        "mug", "cheese", "book", "spanner", "duck", "clock", "sock", "bottle",
    ];
    for index in 0..48 {
        let at = [
            rng.between(-2.4, 2.4),
            rng.between(-0.05, 2.2),
            rng.between(-2.8, 2.8),
        ];
        let size = rng.between(0.23, 0.6);
        let effect = [
            "disable = self".into(),
            format!("offset = [0, 0, {}]", rng.between(0.01, 0.06)),
            format!("rotate = [0, {}, 0]", rng.between(20.0, 180.0)),
        ];
        objects += &format!(
            "{{ name = o{index}, prop = {}, at = {at:?}, scale = {:?}, difference = [{{ effects = [{{ {} }}] }}] }},\n",
            props[rng.below(props.len())],
            [size * size; 3],
            effect[index % 3]
        );
    }
    let verdicts = both_verdicts(&objects);
    for ((pixels, cause), object) in verdicts.iter().zip(objects.lines()) {
        println!("{pixels} {cause:?}");
        let allowed = if cause.is_some() {
            0..MIN_PIXELS
        } else {
            10..usize::MAX
        };
        assert!(
            allowed.contains(pixels),
            "{object}: {pixels} pixels, {cause:?}"
        );
    }
    let refused = verdicts.iter().filter(|(_, cause)| cause.is_some()).count();
    assert!((10..38).contains(&refused), "{refused}");
}
