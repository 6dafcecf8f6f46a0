//! Sheets of the Salvager's rooms, differences and submarines.

use std::path::Path;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::write;
use crate::base::assets::palette::PaletteKind;
use crate::desktop::Outcome;
use crate::desktop::testing::best_view::best_view;
use crate::desktop::testing::interior_rig::{DECKS, InteriorShot, kinds_of_room, rig_for_content};
use crate::render::interior::{GuardFigure, LidPose, PlayerStance, PrizePose, StageState};
use crate::sim::heist::{NavMap, ObjectId, RoomId};

/// Each kind of room from four places: by day, by night and in the memory.
pub fn rooms(folder: &Path) -> Outcome {
    let mut rig = rig_for_content(DECKS[0]);
    for kind in kinds_of_room() {
        let floor = rig.lay_out_all(&kind);
        let place = |at: [f32; 3]| floor.rooms[RoomId(0)].to_world.transform_point3(at.into());
        // From each door spot, and back towards the passage.
        let views = [
            ([2.0, 0.0, 0.0], [-2.4, 1.0, 0.0]),
            ([0.3, 0.0, 2.2], [-0.3, 0.9, -2.8]),
            ([0.3, 0.0, -2.2], [-0.3, 0.9, 2.8]),
            ([-1.3, 0.0, 0.0], [2.4, 1.1, 0.0]),
        ];
        let mut pictures = Vec::new();
        for (palette_kind, memory) in [
            (PaletteKind::Day, 0.0),
            (PaletteKind::Night, 0.0),
            (PaletteKind::Night, 1.0),
        ] {
            rig.build(&floor, palette_kind);
            for (eye, target) in views {
                let shot = InteriorShot {
                    memory,
                    ..InteriorShot::new(place(eye).xz(), place(target))
                };
                pictures.push(rig.render(&floor, floor.day_layout(), &shot));
            }
        }
        write(folder, &kind, 4, &pictures)?;
    }
    Ok(())
}

/// Each difference of each kind of room, without it and with it.
pub fn differences(folder: &Path) -> Outcome {
    let mut rig = rig_for_content(DECKS[0]);
    for kind in kinds_of_room() {
        let floor = rig.lay_out_all(&kind);
        rig.build(&floor, PaletteKind::Night);
        let mut pictures = Vec::new();
        for index in 0..floor.rooms[RoomId(0)].kind.differences.len() {
            let (_, shot) = best_view(&mut rig, &floor, index);
            pictures.push(rig.render(&floor, floor.day_layout(), &shot));
            pictures.push(rig.render(&floor, &floor.layout_with(RoomId(0), 1 << index), &shot));
        }
        write(folder, &format!("{kind}-differences"), 4, &pictures)?;
    }
    Ok(())
}

/// Each submarine's last floor, its guards and hiding places, and its hull from outside.
pub fn submarines(folder: &Path) -> Outcome {
    for deck in &DECKS[..3] {
        let mut rig = rig_for_content(deck);
        (0..200).for_each(|_| rig.anchorage.tick());
        let plan = rig.def.floor_plan(rig.def.floor_count() - 1, 1).unwrap();
        let floor = rig.lay_out(&plan);
        let room = floor.rooms[RoomId(0)].bounds.centre();
        let level = |spot: Vec2, y| Vec3::new(spot.x, y, spot.y);
        let guard = |at: Vec2, bearing_rad, suspicion| GuardFigure {
            position: at,
            bearing_rad,
            suspicion,
            ..GuardFigure::default()
        };
        let passage = InteriorShot {
            doors: (0..floor.doors.len())
                .map(|door| [1.0, 0.5, 0.0][door % 3])
                .collect(),
            ..InteriorShot::new(floor.ladder, Vec3::new(-0.5, 1.2, -6.0))
        };
        let patrolled = InteriorShot {
            guards: vec![
                guard(Vec2::new(0.4, -2.0), 3.6, 0.7),
                guard(Vec2::new(-0.3, -7.0), 0.0, 0.0),
            ],
            ..passage.clone()
        };
        let in_room = InteriorShot {
            guards: vec![guard(room + Vec2::new(-0.4, -0.5), 2.2, 1.0)],
            ..InteriorShot::new(room + Vec2::X * 2.0, level(room, 1.35))
        };
        let is_window = |&it: &ObjectId| {
            floor.objects[it].prop.role == Some(crate::sim::heist::LightRole::Window)
        };
        let window = floor.objects.ids().find(is_window).unwrap();
        let glass = Vec3::from(floor.day_layout().objects[window].to_world.translation);
        let porthole = InteriorShot::new(glass.xz() - Vec2::X * glass.x.signum() * 0.7, glass);
        let strongbox = InteriorShot {
            stage: StageState {
                lid: LidPose {
                    open: 1.0,
                    wheel_rad: 0.0,
                },
                prize: PrizePose { taken_s: Some(2.0) },
                lit_bays: 0,
            },
            ..InteriorShot::new(
                floor.hatch + Vec2::Y * 0.6,
                level(floor.hatch - Vec2::Y, 1.0),
            )
        };
        rig.build(&floor, PaletteKind::Day);
        let mut pictures = Vec::from(
            [&passage, &porthole, &strongbox].map(|it| rig.render(&floor, floor.day_layout(), it)),
        );
        rig.build(&floor, PaletteKind::Night);
        let hide = NavMap::new(&floor, floor.day_layout()).hiding_places[0];
        let locker = floor.day_layout().objects[hide.object]
            .to_world
            .translation
            .xz();
        let ahead = (hide.entry - locker).normalize();
        let hiding = InteriorShot {
            stance: PlayerStance::Hiding(hide.object),
            guards: vec![guard(locker + ahead * 2.2, 0.5, 0.3)],
            ..InteriorShot::new(locker, level(locker + ahead, 1.5))
        };
        let lying = InteriorShot {
            stance: PlayerStance::Lying,
            eye: level(room + Vec2::X, 0.4),
            target: level(room, 0.5),
            ..InteriorShot::default()
        };
        let [fading, remembered] = [0.5, 1.0].map(|memory| InteriorShot {
            memory,
            ..in_room.clone()
        });
        for shot in [
            patrolled, porthole, hiding, in_room, fading, remembered, lying,
        ] {
            pictures.push(rig.render(&floor, floor.day_layout(), &shot));
        }
        pictures.push(rig.render_boat(Vec3::new(-10.0, 2.0, -9.0), Default::default()));
        pictures.push(rig.render_boat(Vec3::new(12.0, -2.0, 7.0), Default::default()));
        write(folder, deck, 3, &pictures)?;
    }
    Ok(())
}
