//! The world above the surface fits the budget, and can be played by sight, in every weather.

use glam::{Affine3A, Vec3};

use super::{difference, pixel};
use crate::content::model::Model;
use crate::content::{Checkout, load};
use crate::desktop::pica::{Pica, Picture};
use crate::gfx::frame::limits::{BUDGET_DRAWS, BUDGET_FILL, BUDGET_TRIANGLES};
use crate::gfx::frame::{BufferId, Frame, STREAM_BYTES, Target};
use crate::gfx::topside::Topside;
use crate::gfx::underwater::{Light, Pose, Vessel};
use crate::gfx::{Canvas, Eyes, Lens, Quads, Stock, World, distance_m};
use crate::maths::{direction, rotation};
use crate::sea::map::MAPS;
use crate::sea::{Place, Weather};

pub const WEATHERS: [Weather; 4] = [Weather::Day, Weather::Dusk, Weather::Storm, Weather::Night];
const SHIPS: [&str; 5] = ["freighter", "tanker", "destroyer", "corvette", "tender"];

/// A periscope at a map's first base in one weather, and the GPU that draws for it.
pub struct Lookout {
    pub place: Place,
    topside: Topside,
    ships: [Vessel; SHIPS.len()],
    quad_indices: BufferId,
    stock: Stock,
    pica: Pica,
    frame: Frame,
}

/// A ship, broadside on, by its bearing off the line of sight and its range.
#[derive(Clone, Copy)]
pub struct Sighting {
    off_rad: f32,
    range_m: f32,
    is_hit: bool,
}

impl Lookout {
    pub fn new(map: &str, weather: Weather) -> Self {
        let (mut place, mut stock) = (Place::load(&Checkout, map).unwrap(), Stock::default());
        weather.settle_on(&mut place, &Checkout).unwrap();
        let model = |name| load::<Model>(&Checkout, "models", name).unwrap();
        Self {
            topside: Topside::new(&Checkout, &place, weather, &mut stock).unwrap(),
            ships: SHIPS.map(|name| Vessel::new(&model(name), None, &mut stock)),
            quad_indices: Quads::indices(&mut stock),
            pica: Pica::new().unwrap(),
            frame: Frame::default(),
            place,
            stock,
        }
    }

    pub fn look(
        &mut self,
        bearing_rad: f32,
        zoom: f32,
        tick: u32,
        sightings: &[Sighting],
    ) -> Picture {
        let (topside, place) = (&self.topside, &self.place);
        let afloat = |at: Vec3| at.with_y(place.surface.height(at.x, at.z, tick));
        let base = place.map.bases[0].0;
        let eye = afloat(Vec3::new(base.x, 0.0, base.y)) + Vec3::Y * 2.5;
        let forward = direction(bearing_rad, 0.0);
        let right = forward.cross(Vec3::Y);
        let lens = &Lens::new(eye, forward, right, topside.far_m(), 1.0).zoomed(zoom);
        let spot = |ship: &Sighting| {
            afloat(eye + direction(bearing_rad + ship.off_rad, 0.0) * ship.range_m)
        };
        let course_rad = bearing_rad + 1.3;

        let mut stream = vec![0; STREAM_BYTES / 4];
        let canvas = &mut Canvas::new(&mut self.frame, &mut stream);
        let solid = canvas.layer(|canvas| {
            topside.draw(canvas, lens, place, tick);
            for (ship, vessel) in sightings.iter().zip(self.ships.iter().cycle()) {
                let turn = rotation(Vec3::Y, -course_rad);
                let pose = Pose::still(Affine3A::from_rotation_translation(turn, spot(ship)));
                vessel.draw(canvas, lens, topside.light(), tick, &pose);
            }
        });
        let translucent = canvas.layer(|canvas| {
            let quads = &mut Quads::new(canvas, self.quad_indices);
            for ship in sightings {
                let (at, astern) = (spot(ship), -direction(course_rad, 0.0));
                let (stern, end) = (at + astern * 16.0, at + astern * 70.0);
                topside.wake(quads, lens, place, tick, end, stern, 6.0);
                topside.smoke(quads, lens, at + Vec3::Y * 8.0, tick, ship.is_hit);
                if ship.is_hit {
                    topside.wake(quads, lens, place, tick, eye, at, 1.2);
                    topside.plume(quads, lens, at - astern * 9.0, (tick % 100) as f32 / 100.0);
                }
            }
            topside.draw_weather(quads, lens, tick);
        });
        let world = World {
            clear: topside.clear(),
            light: &topside.light().uniforms(lens, tick),
            solid,
            translucent,
        };
        let eyes = Eyes {
            lens,
            depth_of_field: false,
            quad_indices: self.quad_indices,
        };
        eyes.show(canvas, &world, 0..0);
        self.stock.deliver(&mut self.frame);
        (self.pica.run(&self.frame, bytemuck::cast_slice(&stream))).unwrap();
        self.pica.picture(Target::Left)
    }
}

#[test]
fn every_weather_fits_the_budget_with_eight_ships_one_behind_another_and_four_hits() {
    let convoy: [_; 8] = std::array::from_fn(|ship| Sighting {
        off_rad: (ship as f32 - 3.5) * 0.04,
        range_m: 60.0 + 30.0 * ship as f32,
        is_hit: ship % 2 == 0,
    });
    for weather in WEATHERS {
        let mut lookout = Lookout::new("roads", weather);
        for (zoom, tick) in [1.0, 2.0, 4.0].into_iter().zip([20, 130, 225]) {
            lookout.look(0.2, zoom, tick, &convoy);
            let (cost, [fill, ..]) = (lookout.frame.cost(), lookout.pica.fill());
            let when = format!("{weather:?} at {zoom}: {cost:?}, {fill} fragments");
            assert!(cost.draws[0] <= BUDGET_DRAWS * 2 / 3, "{when}");
            assert!(cost.triangles[0] <= BUDGET_TRIANGLES * 2 / 3, "{when}");
            assert!(fill <= BUDGET_FILL, "{when}");
        }
    }
}

#[test]
fn the_sea_has_no_gap_below_the_horizon_whichever_way_one_looks() {
    let mut lookout = Lookout::new("roads", Weather::Storm);
    for step in 0..12u8 {
        let zoom = [1.0, 2.19, 2.2, 4.0][usize::from(step % 4)];
        lookout.look(f32::from(step) * 0.53, zoom, u32::from(step) * 97, &[]);
        let depths = lookout.pica.left_depths();
        let below = &depths[121 * 400..];
        assert!(below.iter().all(|&depth| distance_m(depth).is_some()));
    }
}

#[test]
fn a_ship_300_m_off_stands_out_in_every_weather_away_from_the_sun_and_moon() {
    let ship = Sighting {
        off_rad: 0.0,
        range_m: 300.0,
        is_hit: false,
    };
    for weather in WEATHERS {
        let mut lookout = Lookout::new("roads", weather);
        let [empty, sighted] = [&[][..], &[ship]].map(|ships| lookout.look(3.5, 4.0, 0, ships));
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
        let mut lookout = Lookout::new(map, Weather::Day);
        lookout.look(bearing_rad, 1.0, 0, &[]);
        let over_the_horizon = distance_m(lookout.pica.left_depths()[118 * 400 + 205]);
        assert!(
            over_the_horizon.is_some_and(|metres| range_m.contains(&metres)),
            "{map}: {over_the_horizon:?}"
        );
    }
}

#[test]
fn every_skyline_leaves_room_for_a_battle() {
    for map in MAPS {
        let mut lookout = Lookout::new(map, Weather::Day);
        for step in 0..6u8 {
            lookout.look(f32::from(step) * 1.05, 1.0, 0, &[]);
            let (cost, [fill, ..]) = (lookout.frame.cost(), lookout.pica.fill());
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
            let (mut stock, mut frame) = (Stock::default(), Frame::default());
            let model = load::<Model>(&Checkout, "models", name).unwrap();
            let light = Light::in_air(Place::reef().map.water, Vec3::Y, &mut stock);
            let lens = Lens::new(Vec3::Z * 40.0, Vec3::NEG_Z, Vec3::X, 90.0, 0.0);
            let canvas = &mut Canvas::new(&mut frame, &mut []);
            let pose = Pose::still(Affine3A::IDENTITY);
            Vessel::new(&model, None, &mut stock).draw(canvas, &lens, &light, 0, &pose);
            assert!((1..most).contains(&canvas.triangles()), "{name}");
        }
    }
}
