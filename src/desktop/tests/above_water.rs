//! The world above the surface fits the budget, and can be played by sight, in every weather.

use glam::{Affine3A, Vec3};

use super::{difference, pixel};
use crate::base::assets::model::Model;
use crate::base::assets::{RepoStorage, load_toml};
use crate::desktop::testing::periscope_rig::{PeriscopeRig, SHIPS, ShipPlacement, WEATHERS};
use crate::gpu::frame::Frame;
use crate::gpu::frame::limits::{BUDGET_DRAWS, BUDGET_FILL, BUDGET_TRIANGLES};
use crate::render::underwater::{SeaLight, VesselMesh, VesselPose};
use crate::render::{FrameBuilder, GpuResources, StereoCamera, distance_m};
use crate::sim::sea::map::MAPS;
use crate::sim::sea::{Weather, World};

#[test]
fn every_weather_fits_the_budget_with_eight_ships_one_behind_another_and_four_hits() {
    let convoy: [_; 8] = std::array::from_fn(|ship| ShipPlacement {
        off_rad: (ship as f32 - 3.5) * 0.04,
        range_m: 60.0 + 30.0 * ship as f32,
        is_hit: ship % 2 == 0,
    });
    for weather in WEATHERS {
        let mut rig = PeriscopeRig::new("roads", weather);
        for (zoom, tick) in [1.0, 2.0, 4.0].into_iter().zip([20, 130, 225]) {
            rig.render(0.2, zoom, tick, &convoy);
            let cost = rig.frame.cost();
            let [fill, ..] = rig.pica.fill();
            let when = format!("{weather:?} at {zoom}: {cost:?}, {fill} fragments");
            assert!(cost.draws[0] <= BUDGET_DRAWS * 2 / 3, "{when}");
            assert!(cost.triangles[0] <= BUDGET_TRIANGLES * 2 / 3, "{when}");
            assert!(fill <= BUDGET_FILL, "{when}");
        }
    }
}

#[test]
fn the_sea_has_no_gap_below_the_horizon_whichever_way_one_looks() {
    let mut rig = PeriscopeRig::new("roads", Weather::Storm);
    for step in 0..12u8 {
        let zoom = [1.0, 2.19, 2.2, 4.0][usize::from(step % 4)];
        rig.render(f32::from(step) * 0.53, zoom, u32::from(step) * 97, &[]);
        let depths = rig.pica.left_depths();
        let below = &depths[121 * 400..];
        assert!(below.iter().all(|&depth| distance_m(depth).is_some()));
    }
}

#[test]
fn a_ship_300_m_off_stands_out_in_every_weather_away_from_the_sun_and_moon() {
    let ship = ShipPlacement {
        off_rad: 0.0,
        range_m: 300.0,
        is_hit: false,
    };
    for weather in WEATHERS {
        let mut rig = PeriscopeRig::new("roads", weather);
        let [empty, sighted] = [&[][..], &[ship]].map(|ships| rig.render(3.5, 4.0, 0, ships));
        let pixels = (0..240).flat_map(|y| (0..400).map(move |x| (x, y)));
        let plain = pixels
            .filter(|&(x, y)| difference(pixel(&empty, x, y), pixel(&sighted, x, y)) > 45)
            .count();
        assert!(plain > 800, "{weather:?}: {plain} pixels");
    }
}

#[test]
fn a_berg_and_a_mole_stand_out_of_the_water_where_a_boat_would_strike_them() {
    // A berg stands 46 m north of the one base, and a mole 51 m east of the other.
    for (map, bearing_rad, range_m) in [("ice", 0.0, 44.0..50.0), ("harbour", 1.57, 50.0..54.0)] {
        let mut rig = PeriscopeRig::new(map, Weather::Day);
        rig.render(bearing_rad, 1.0, 0, &[]);
        let over_the_horizon = distance_m(rig.pica.left_depths()[118 * 400 + 205]);
        assert!(
            over_the_horizon.is_some_and(|metres| range_m.contains(&metres)),
            "{map}: {over_the_horizon:?}"
        );
    }
}

#[test]
fn every_skyline_leaves_room_for_a_battle() {
    for map in MAPS {
        let mut rig = PeriscopeRig::new(map, Weather::Day);
        for step in 0..6u8 {
            rig.render(f32::from(step) * 1.05, 1.0, 0, &[]);
            let cost = rig.frame.cost();
            let [fill, ..] = rig.pica.fill();
            let when = format!("{map}: {cost:?}, {fill} fragments");
            assert!(cost.draws[0] <= BUDGET_DRAWS / 4, "{when}");
            assert!(cost.triangles[0] <= BUDGET_TRIANGLES * 3 / 5, "{when}");
            assert!(fill <= BUDGET_FILL * 2 / 3, "{when}");
        }
    }
}

#[test]
fn ships_and_props_keep_within_their_triangles() {
    let props = [
        "mine",
        "charge",
        "crate-repair",
        "crate-ammo",
        "homing",
        "beacon",
    ];
    for (names, most) in [(&SHIPS[..], 450), (&props, 120), (&["relay"], 250)] {
        for name in names {
            let mut resources = GpuResources::default();
            let mut frame = Frame::default();
            let model = load_toml::<Model>(&RepoStorage, "models", name).unwrap();
            let light = SeaLight::in_air(World::reef().map.water, Vec3::Y, &mut resources);
            let camera = StereoCamera::new(Vec3::Z * 40.0, Vec3::NEG_Z, Vec3::X, 90.0, 0.0);
            let builder = &mut FrameBuilder::new(&mut frame, &mut []);
            let pose = VesselPose::still(Affine3A::IDENTITY);
            VesselMesh::new(&model, None, &mut resources).draw(builder, &camera, &light, 0, &pose);
            assert!((1..most).contains(&builder.triangle_count()), "{name}");
        }
    }
}
