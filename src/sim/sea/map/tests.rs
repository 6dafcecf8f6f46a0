//! Every map can be sailed and fought on.

use glam::Vec3;

use super::*;
use crate::base::assets::{RepoStorage, TextFile, parse_toml, read_romfs_text};
use crate::base::maths::Capsule;
use crate::sim::sea::{Seabed, World};

fn worlds() -> impl Iterator<Item = (&'static str, World)> {
    (MAPS.into_iter()).map(|name| (name, World::load(&RepoStorage, name).unwrap()))
}

fn above_seabed(world: &World, spot: Vec2, height_m: f32) -> Vec3 {
    Vec3::new(
        spot.x,
        world.seabed.height(spot.x, spot.y) + height_m,
        spot.y,
    )
}

/// Points all over a map, 6 m apart.
fn sample_points(world: &World) -> impl Iterator<Item = Vec2> + use<> {
    let side = *world.map.blocks * 5;
    (0..side * side).map(move |index| Vec2::new((index % side) as f32, (index / side) as f32) * 6.0)
}

#[test]
fn bases_lie_far_apart_in_clear_water() {
    for (name, world) in worlds() {
        let [first, second] = world.map.bases.map(|base| base.0);
        assert!((220.0..240.0).contains(&first.distance(second)), "{name}");
        for base in [first, second] {
            let ground = above_seabed(&world, base, 0.0);
            for solid in world.solids_near(ground, 30.0) {
                let [a, b] = [solid.a, solid.b].map(|end| end.with_y(ground.y));
                let clear_m = Capsule { a, b, ..*solid }.distance(ground);
                assert!(clear_m >= 30.0, "{name}: {solid:?} is near {base}");
            }
            for spot in sample_points(&world).filter(|spot| spot.distance(base) < 30.0) {
                assert!(above_seabed(&world, spot, 0.0).y < -16.0, "{name}: {spot}");
            }
        }
    }
}

#[test]
fn crates_lie_in_clear_water_and_favour_neither_base() {
    for (name, world) in worlds() {
        let crates = &world.map.crates;
        assert!((4..=8).contains(&crates.len()), "{name}");
        for spot in crates {
            let point = above_seabed(&world, spot.0, 5.0);
            assert_eq!(world.sphere_push_out(point, 3.5), None, "{name}: {spot:?}");
        }
        let [first, second] = world.map.bases.map(|base| {
            let mut ways: Vec<_> = crates.iter().map(|spot| spot.0.distance(base.0)).collect();
            ways.sort_by(f32::total_cmp);
            ways
        });
        assert!(
            first.iter().zip(second).all(|(a, b)| (a - b).abs() < 5.0),
            "{name}"
        );
    }
}

#[test]
fn every_leg_of_every_tour_is_clear() {
    for (name, world) in worlds() {
        for stop in 0..world.map.tour.len() {
            for step in 0..40u8 {
                let along = f32::from(step) / 40.0;
                let point = world.tour_stop(stop).lerp(world.tour_stop(stop + 1), along);
                assert_eq!(world.sphere_push_out(point, 2.5), None, "{name}: {point}");
            }
        }
    }
}

#[test]
fn most_of_the_surface_is_open_but_in_a_cavern_and_nothing_nears_it_in_the_roads() {
    for (name, world) in worlds() {
        let (radius, least) = if name == "roads" {
            (14.0, 100)
        } else {
            (2.0, 60)
        };
        let is_open = |spot: &Vec2| {
            world
                .sphere_push_out(Vec3::new(spot.x, 0.0, spot.y), radius)
                .is_none()
        };
        let open = sample_points(&world).filter(is_open).count();
        let percent = open * 100 / sample_points(&world).count();
        match world.roof {
            Some(_) => assert!((1..4).contains(&percent), "{name}: {percent}"),
            None => assert!(percent >= least, "{name}: {percent}"),
        }
    }
}

#[test]
fn most_maps_have_a_halocline() {
    let layered = worlds().filter(|(_, world)| world.halocline_y().is_some());
    assert!(layered.count() * 2 > MAPS.len());
}

#[test]
fn no_seabed_is_too_deep_or_too_steep_even_where_it_repeats() {
    for (name, world) in worlds() {
        let depths_m = if name == "trench" {
            120.0..126.0
        } else {
            0.0..52.0
        };
        assert!(depths_m.contains(&-world.seabed.range_m().0), "{name}");
        let cells = (*world.map.blocks * Seabed::CELLS_PER_BLOCK) as i32;
        for (east, south) in (0..cells * cells).map(|index| (index % cells, index / cells)) {
            let rise = |dx, dz| {
                world.seabed.corner(east + dx, south + dz) - world.seabed.corner(east, south)
            };
            let slope = Vec2::new(rise(1, 0), rise(0, 1)).length() / Seabed::CELL_M;
            assert!(slope < 2.6, "{name}: {slope} at cell {east}, {south}");
        }
    }
}

#[test]
fn a_blurb_too_long_for_the_menu_is_refused() {
    let reef = read_romfs_text(&RepoStorage, "maps/reef.toml")
        .unwrap()
        .text;
    let text = reef.replace("blurb = \"", "blurb = \"A very long way of saying: ");
    let file = TextFile::new("long.toml".to_owned(), Ok(text.into_bytes())).unwrap();
    let diagnostic = parse_toml::<Map>(&file).unwrap_err().to_string();
    assert!(
        diagnostic.contains(":3") && diagnostic.contains("44"),
        "{diagnostic}"
    );
}
