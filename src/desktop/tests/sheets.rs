//! Contact sheets of the Salvager, the boats and the sea from above, for looking at. `docs/content.md` says how to make them.

use std::path::PathBuf;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::differences::best_view;
use super::shipyard::{BOATS, BOSSES, Yard};
use super::studio::{DECKS, Shot, kinds_of_room, studio_for_content};
use super::topside::{Lookout, WEATHERS};
use crate::content::palette::Mood;
use crate::desktop::pica::Picture;
use crate::gfx::aboard::{Figure, Stance};
use crate::maths::bearing_of;
use crate::salvage::Ground;
use crate::sea::map::MAPS;

/// Writes pictures in rows, to the folder that `SHEETS` names.
fn write(name: &str, columns: usize, pictures: &[Picture]) {
    let folder = PathBuf::from(std::env::var_os("SHEETS").expect("SHEETS names a folder"));
    std::fs::create_dir_all(&folder).unwrap();
    let (width, height) = (400 * columns, 240 * pictures.len().div_ceil(columns).max(1));
    let mut rgb = vec![0; width * height * 3];
    for (index, picture) in pictures.iter().enumerate() {
        for (y, row) in picture.rgb.chunks(400 * 3).enumerate() {
            let start = (index / columns * 240 + y) * width + index % columns * 400;
            rgb[start * 3..][..row.len()].copy_from_slice(row);
        }
    }
    let file = std::fs::File::create(folder.join(format!("{name}.png"))).unwrap();
    let mut encoder = png::Encoder::new(std::io::BufWriter::new(file), width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&rgb)
        .unwrap();
}

#[test]
#[ignore = "writes pictures to the folder that SHEETS names"]
fn sheets_of_rooms() {
    let mut studio = studio_for_content(DECKS[0]);
    for kind in kinds_of_room() {
        let floor = studio.lay_out_all(&kind);
        let place = |at: [f32; 3]| floor.rooms[0].to_world.transform_point3(at.into());
        // From each door spot, and back towards the passage.
        let views = [
            ([2.0, 0.0, 0.0], [-2.4, 1.0, 0.0]),
            ([0.3, 0.0, 2.2], [-0.3, 0.9, -2.8]),
            ([0.3, 0.0, -2.2], [-0.3, 0.9, 2.8]),
            ([-1.3, 0.0, 0.0], [2.4, 1.1, 0.0]),
        ];
        let mut pictures = Vec::new();
        for (mood, memory) in [(Mood::Day, 0.0), (Mood::Night, 0.0), (Mood::Night, 1.0)] {
            studio.build(&floor, mood);
            for (eye, target) in views {
                let shot = Shot {
                    memory,
                    ..Shot::new(place(eye).xz(), place(target))
                };
                pictures.push(studio.shoot(&floor, floor.dressing(), &shot));
            }
        }
        write(&kind, 4, &pictures);
    }
}

#[test]
#[ignore = "writes pictures to the folder that SHEETS names"]
fn sheets_of_differences() {
    let mut studio = studio_for_content(DECKS[0]);
    for kind in kinds_of_room() {
        let floor = studio.lay_out_all(&kind);
        studio.build(&floor, Mood::Night);
        let mut pictures = Vec::new();
        for index in 0..floor.rooms[0].kind.differences.len() {
            let (_, shot) = best_view(&mut studio, &floor, index);
            pictures.push(studio.shoot(&floor, floor.dressing(), &shot));
            pictures.push(studio.shoot(&floor, &floor.dressing_with(0, 1 << index), &shot));
        }
        write(&format!("{kind}-differences"), 4, &pictures);
    }
}

#[test]
#[ignore = "writes pictures to the folder that SHEETS names"]
fn sheets_of_submarines() {
    for deck in &DECKS[..3] {
        let mut studio = studio_for_content(deck);
        (0..200).for_each(|_| studio.berth.tick());
        let plan = studio
            .boarding
            .plan(studio.boarding.floor_count() - 1, 1)
            .unwrap();
        let floor = studio.lay_out(&plan);
        let (room, level) = (floor.rooms[0].bounds.centre(), |spot: Vec2, y| {
            Vec3::new(spot.x, y, spot.y)
        });
        let guard = |at: Vec2, bearing_rad, suspicion| Figure {
            at,
            bearing_rad,
            walked_m: 0.3,
            suspicion,
        };
        let passage = Shot {
            doors: (0..floor.doors.len())
                .map(|door| [1.0, 0.5, 0.0][door % 3])
                .collect(),
            ..Shot::new(floor.ladder, Vec3::new(-0.5, 1.2, -6.0))
        };
        let patrolled = Shot {
            guards: vec![
                guard(Vec2::new(0.4, -2.0), 3.6, 0.7),
                guard(Vec2::new(-0.3, -7.0), 0.0, 0.0),
            ],
            ..passage.clone()
        };
        let in_room = Shot {
            guards: vec![guard(room + Vec2::new(-0.4, -0.5), 2.2, 1.0)],
            ..Shot::new(room + Vec2::X * 2.0, level(room, 1.35))
        };
        let is_window =
            |&it: &usize| floor.objects[it].prop.role == Some(crate::salvage::Role::Window);
        let window = (0..floor.objects.len()).find(is_window).unwrap();
        let glass = Vec3::from(floor.dressing().objects[window].to_world.translation);
        let porthole = Shot::new(glass.xz() - Vec2::X * glass.x.signum() * 0.7, glass);
        let strongbox = Shot {
            prize: 1.0,
            ..Shot::new(
                floor.hatch + Vec2::Y * 0.6,
                level(floor.hatch - Vec2::Y, 1.0),
            )
        };
        studio.build(&floor, Mood::Day);
        let mut pictures = Vec::from(
            [&passage, &porthole, &strongbox].map(|it| studio.shoot(&floor, floor.dressing(), it)),
        );
        studio.build(&floor, Mood::Night);
        let hide = Ground::new(&floor, floor.dressing()).hides[0];
        let locker = floor.dressing().objects[hide.object]
            .to_world
            .translation
            .xz();
        let ahead = (hide.entry - locker).normalize();
        let hiding = Shot {
            stance: Stance::Hiding(hide.object),
            guards: vec![guard(locker + ahead * 2.2, 0.5, 0.3)],
            ..Shot::new(locker, level(locker + ahead, 1.5))
        };
        let lying = Shot {
            stance: Stance::Lying,
            eye: level(room + Vec2::X, 0.4),
            target: level(room, 0.5),
            ..Shot::default()
        };
        let [fading, remembered] = [0.5, 1.0].map(|memory| Shot {
            memory,
            ..in_room.clone()
        });
        for shot in [
            patrolled, porthole, hiding, in_room, fading, remembered, lying,
        ] {
            pictures.push(studio.shoot(&floor, floor.dressing(), &shot));
        }
        pictures.push(studio.shoot_boat(Vec3::new(-10.0, 2.0, -9.0), Mood::Cutscene));
        pictures.push(studio.shoot_boat(Vec3::new(12.0, -2.0, 7.0), Mood::Cutscene));
        write(deck, 3, &pictures);
    }
}

#[test]
#[ignore = "writes pictures to the folder that SHEETS names"]
fn sheets_of_boats() {
    let (mut yard, mut on_stand, mut at_sea) = (Yard::new(), Vec::new(), Vec::new());
    for (name, length_m, _) in BOATS.into_iter().chain(BOSSES) {
        let boat = yard.vessel(name, None);
        on_stand.push(yard.on_stand(&boat, length_m, 2.1));
        at_sea.push(yard.at_sea(&boat, 8.0 + length_m * 0.85, 0.5, 1.0));
    }
    write("boats-on-the-stand", 4, &on_stand[..BOATS.len()]);
    write("boats-at-sea", 4, &at_sea);
}

#[test]
#[ignore = "writes pictures to the folder that SHEETS names"]
fn sheets_of_skylines() {
    let mut pictures = Vec::new();
    for map in MAPS {
        for (weather, off_rad) in WEATHERS.into_iter().zip([0.0, -0.7, 0.6, 0.1]) {
            let mut lookout = Lookout::new(map, weather);
            let [from, to] = lookout.place.map.bases.map(|base| base.0);
            let bearing_rad = bearing_of(Vec3::new(to.x - from.x, 0.0, to.y - from.y));
            pictures.push(lookout.look(bearing_rad + off_rad, 1.0, 0, &[]));
        }
    }
    write("skylines", WEATHERS.len(), &pictures);
}
