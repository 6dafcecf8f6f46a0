//! Sails every boat with the camera behind it, and looks at where things fall in the picture.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};

use super::*;
use crate::base::assets::model::Model;
use crate::base::assets::{RepoStorage, load_toml};
use crate::base::maths::{Capsule, Rng};
use crate::render::{StereoCamera, shapes};
use crate::sim::combat::{Team, has_line_of_sight};
use crate::sim::loadout::{BOATS, BoatClass};
use crate::sim::sea::map::MAPS;
use crate::sim::sea::{Controls, Roof, World};

struct Voyage<'a> {
    world: &'a World,
    hulls: Vec<Capsule>,
    sub: Sub,
    /// The corners of its model.
    outline: Vec<Vec3>,
    half_beam_m: f32,
    lead: Option<Vec3>,
    look_rad: Vec2,
    is_direct: bool,
    camera: ChaseCamera,
    tick: u32,
}

impl<'a> Voyage<'a> {
    fn new(world: &'a World, boat: &str, at: Vec3, bearing_rad: f32) -> Self {
        let class = BoatClass::load(&RepoStorage, boat).unwrap();
        let model: Model = load_toml(&RepoStorage, "models", &class.model).unwrap();
        let corners = model.parts.iter().flat_map(|it| shapes::part(it).vertices);
        let sub = Sub::new(Team::Blue, class.stats(), at, bearing_rad);
        let outline = Vec::from_iter(corners.map(|it| it.position));
        let half_beam_m = outline.iter().map(|it| it.x).fold(0.0, f32::at_least);
        let subject = Subject {
            half_beam_m,
            is_direct: false,
            sub: &sub,
            lead: None,
            look_rad: Vec2::ZERO,
        };
        Self {
            camera: ChaseCamera::behind(&subject, Obstacles { world, hulls: &[] }),
            outline: outline.into_iter().step_by(3).collect(),
            half_beam_m,
            world,
            hulls: Vec::new(),
            sub,
            lead: None,
            look_rad: Vec2::ZERO,
            is_direct: false,
            tick: 0,
        }
    }

    /// Sails for a tick, with the throttle, the rudder and the ballast so set.
    fn sail(&mut self, [throttle, rudder, ballast]: [f32; 3]) {
        let controls = Controls {
            throttle,
            rudder,
            ballast,
            ..Controls::default()
        };
        self.tick += 1;
        (self.sub.boat).step(&self.sub.stats, controls, self.world, self.tick);
        let subject = Subject {
            half_beam_m: self.half_beam_m,
            is_direct: self.is_direct,
            sub: &self.sub,
            lead: self.lead,
            look_rad: self.look_rad,
        };
        let obstacles = Obstacles {
            world: self.world,
            hulls: &self.hulls,
        };
        self.camera.follow(&subject, obstacles);
    }

    fn project(&self, point: Vec3) -> Vec2 {
        let camera = &self.camera;
        let forward = direction(camera.bearing_rad, camera.pitch_rad);
        let right = direction(camera.bearing_rad, 0.0).cross(Vec3::Y);
        StereoCamera::new(camera.position, forward, right, 90.0, 0.0)
            .zoomed(ChaseCamera::ZOOM)
            .project(point - camera.position)
    }

    fn sight(&self) -> Vec2 {
        let boat = &self.sub.boat;
        self.project(self.lead.unwrap_or(boat.position + boat.forward() * 45.0))
    }

    fn boat_pixels(&self) -> impl Iterator<Item = Vec2> {
        let boat = &self.sub.boat;
        let attitude = boat.attitude();
        (self.outline.iter()).map(move |&corner| self.project(boat.position + attitude * corner))
    }

    /// How near the boat comes to the sight, in pixels.
    fn gap_px(&self) -> f32 {
        let sight = self.sight();
        (self.boat_pixels().map(|it| it.distance(sight))).fold(f32::MAX, f32::at_most)
    }

    /// About how much of the middle 60x80 pixels the boat takes, by squares of 4x4.
    fn share_in_the_middle(&self) -> f32 {
        let squares = self
            .boat_pixels()
            .map(|it| ((it - Vec2::new(170.0, 80.0)) / 4.0).floor());
        let inside =
            squares.filter(|it| (0.0..15.0).contains(&it.x) && (0.0..20.0).contains(&it.y));
        BTreeSet::from_iter(inside.map(|it| it.as_uvec2().to_array())).len() as f32 / (15.0 * 20.0)
    }

    fn top_row(&self) -> f32 {
        (self.boat_pixels().map(|it| it.y)).fold(f32::MAX, f32::at_most)
    }
}

fn open_water() -> (World, Vec3) {
    let world = World::load(&RepoStorage, "roads").unwrap();
    (world, Vec3::new(300.0, 0.0, 300.0))
}

#[test]
fn every_boat_keeps_to_the_bottom_third_and_under_the_sight_at_any_pitch_speed_and_turn() {
    let (world, middle) = open_water();
    for boat in BOATS {
        let mut voyage = Voyage::new(&world, boat, middle.with_y(-15.0), 0.0);
        for levers in [[1.0, 1.0, -1.0], [1.0, -1.0, 1.0], [-1.0, 0.0, 0.0]] {
            for tick in 0..130 {
                voyage.sail(levers);
                if tick % 10 == 0 {
                    // A mast may stand a few rows higher.
                    let [top, gap] = [voyage.top_row(), voyage.gap_px()];
                    let middle = voyage.project(voyage.sub.boat.position);
                    let at = format!("{boat} {levers:?} {tick}: {top} {gap} {middle}");
                    assert!(top > 152.0 && gap > 10.0 && middle.y < 235.0, "{at}");
                    assert_eq!(voyage.camera.boat_opacity, 1.0, "{at}");
                }
            }
        }
    }
}

#[test]
fn a_target_high_or_low_near_or_far_is_in_the_picture_and_clear_of_any_boat_at_any_depth() {
    let (world, middle) = open_water();
    for boat in BOATS {
        for depth_m in [1.0, 4.0, 6.0, 9.0, 22.0] {
            for (ahead_m, rise_m) in [(25.0, 0.0), (30.0, -15.0), (70.0, -12.0), (35.0, 18.0)] {
                let at = middle.with_y(-depth_m);
                let mut voyage = Voyage::new(&world, boat, at, 0.0);
                voyage.lead = Some(at + Vec3::new(0.0, f32::at_most(rise_m, depth_m), -ahead_m));
                // These have a thin mast or a lure well forward, which comes nearer in a steep dive,
                // and clears the sight only when the camera has settled.
                let has_mast = ["grebe", "angler", "mantis"].contains(&boat);
                (0..if has_mast { 120 } else { 90 }).for_each(|_| voyage.sail([0.0; 3]));
                let [sight, gap] = [voyage.sight().y, voyage.gap_px()];
                let middle = voyage.share_in_the_middle();
                let (least_px, most) = if has_mast { (6.0, 0.025) } else { (12.0, 0.02) };
                assert!(
                    (55.0..160.0).contains(&sight) && gap > least_px && middle < most,
                    "{boat} {depth_m} {ahead_m} {rise_m}: {sight} {gap} {middle}"
                );
            }
        }
    }
}

#[test]
fn a_mouse_that_looks_up_down_or_round_keeps_every_boat_in_the_bottom_third() {
    let (world, middle) = open_water();
    for boat in BOATS {
        let mut voyage = Voyage::new(&world, boat, middle.with_y(-22.0), 0.0);
        voyage.is_direct = true;
        for look_rad in [
            (0.0, 0.0),
            (0.0, 0.3),
            (0.0, -0.35),
            (1.5, 0.0),
            (3.0, -0.2),
        ] {
            voyage.look_rad = look_rad.into();
            (0..90).for_each(|_| voyage.sail([0.0; 3]));
            let top = voyage.top_row();
            let middle = voyage.project(voyage.sub.boat.position).y;
            // A mast may stand higher, in a steep dive.
            assert!(
                top > 140.0 && middle > 185.0,
                "{boat} {look_rad:?}: {top} {middle}"
            );
        }
    }
}

#[test]
fn the_eye_ducks_through_an_arch_behind_its_boat_which_stays_in_the_bottom_third() {
    let (world, middle) = open_water();
    for boat in ["dabchick", "walrus", "garfish"] {
        let at = middle.with_y(-20.0);
        let mut voyage = Voyage::new(&world, boat, at, 0.0);
        let crown = at + Vec3::new(0.0, 10.0, -25.0);
        let leg = |east_m| Capsule {
            a: crown,
            b: crown + Vec3::new(east_m, -5.0, 0.0),
            radius: 3.0,
        };
        voyage.hulls = vec![leg(-12.0), leg(12.0)];
        while voyage.camera.position.z > crown.z - 15.0 {
            voyage.sail([0.7, 0.0, 0.0]);
            let (eye, top) = (voyage.camera.position, voyage.top_row());
            let middle = voyage.project(voyage.sub.boat.position).y;
            assert!(
                top > 145.0 && middle > 185.0,
                "{boat} {}: {top} {middle}",
                voyage.tick
            );
            assert!(voyage.hulls.iter().all(|leg| leg.distance(eye) > 0.5));
        }
    }
}

#[test]
fn as_a_boat_surfaces_and_dives_the_eye_stays_under_water_and_the_sight_stays_clear() {
    let (world, middle) = open_water();
    for boat in ["dabchick", "nautilus", "walrus"] {
        let mut voyage = Voyage::new(&world, boat, middle.with_y(-11.0), 0.0);
        for tick in 0..660 {
            voyage.sail([0.5, 0.0, if tick < 360 { 1.0 } else { -1.0 }]);
            let eye = voyage.camera.position;
            assert!(eye.y < world.surface.height(eye.x, eye.z, tick) - 0.3);
            if tick % 10 == 0 {
                let gap = voyage.gap_px();
                assert!(gap > 6.0, "{boat} {tick}: {gap}");
            }
        }
    }
}

#[test]
fn eight_metres_under_a_roof_a_boat_is_still_in_the_bottom_third_and_under_the_sight() {
    let mut world = World::load(&RepoStorage, "cavern").unwrap();
    let roof = world.map.roof.as_mut().unwrap();
    (roof.relief_m.0, roof.depth_m.0) = (0.0, 14.0);
    roof.curtains.clear();
    world.roof = Roof::new(&world.map, world.seabed.range_m().0);
    let at = Vec3::new(65.0, -22.0, 180.0);
    let mut voyage = Voyage::new(&world, "dabchick", at, 1.57);
    (0..90).for_each(|_| voyage.sail([0.0; 3]));
    let [top, gap] = [voyage.top_row(), voyage.gap_px()];
    let column = voyage.project(voyage.sub.boat.position).x;
    assert!(
        top > 152.0 && gap > 10.0 && (column - 200.0).abs() < 20.0,
        "{top} {gap} {column}"
    );
    assert!(world.sphere_push_out(voyage.camera.position, 1.5).is_none());
}

#[test]
fn the_eye_keeps_out_of_a_large_hull_that_passes_astern() {
    let (world, middle) = open_water();
    let mut voyage = Voyage::new(&world, "pike", middle.with_y(-20.0), 0.0);
    let usual = voyage.camera.position;
    for tick in 0..500u16 {
        let centre = usual + Vec3::X * (f32::from(tick) * 0.12 - 30.0);
        let hull = Capsule {
            a: centre - Vec3::X * 10.0,
            b: centre + Vec3::X * 10.0,
            radius: 4.0,
        };
        voyage.hulls = vec![hull];
        voyage.sail([0.0; 3]);
        assert!(hull.distance(voyage.camera.position) > 0.5, "{tick}");
    }
}

#[test]
fn a_cutscenes_eye_is_moved_out_of_a_hull_or_the_seabed() {
    let (world, middle) = open_water();
    let mut spots = (0..40u8).map(|step| middle + Vec3::X * 5.0 * f32::from(step));
    let is_bare = |spot: &Vec3| world.solids_near(*spot, 10.0).next().is_none();
    let middle = spots.find(is_bare).unwrap();
    let hull = Capsule::sphere(middle.with_y(-8.0), 4.0);
    let obstacles = Obstacles {
        world: &world,
        hulls: &[hull],
    };
    let underground = middle.with_y(world.seabed.height(middle.x, middle.z) - 1.0);
    for eye in [hull.a + Vec3::X, underground] {
        let clear = obstacles.push_out(eye, 2.0);
        assert!(hull.distance(clear) > 1.9 && world.sphere_push_out(clear, 1.9).is_none());
        assert!(clear.distance(eye) < 6.0);
    }
}

/// Each boat starts beside something solid, and is steered at random, so it scrapes and rams far
/// more than a player would. Now and then the player looks about.
#[test]
fn sweep_among_rock_ice_and_piers_the_eye_stays_outside_sees_its_boat_and_seldom_jerks() {
    for map in MAPS {
        let world = World::load(&RepoStorage, map).unwrap();
        let mut rng = Rng::new(1, map);
        let solids: Vec<_> = world.solids_near(Vec3::ZERO, 1000.0).collect();
        let (mut ticks, mut hidden, mut squeezed, mut jerks) = (0, 0, 0, 0);
        let mut longest_hidden = 0;
        for boat in BOATS.into_iter().cycle().take(24) {
            let mut spots =
                std::iter::repeat_with(|| solids[rng.below(solids.len())].a + rng.in_ball() * 20.0);
            let is_free = |at: &Vec3| at.y < -2.0 && world.sphere_push_out(*at, 5.5).is_none();
            let at = spots.find(is_free).unwrap();
            let mut voyage = Voyage::new(&world, boat, at, rng.between(-3.0, 3.0));
            let (mut levers, mut looking) = ([0.0; 3], 0.0);
            let (mut offset, mut step) = (voyage.camera.position - at, Vec3::ZERO);
            let mut hidden_for = 0;
            for tick in 0..1200 {
                if tick % 150 == 0 {
                    levers = [-0.3, -1.0, -1.0].map(|least| rng.between(least, 1.0));
                    looking = if rng.below(8) == 0 { 2.0 * TICK_S } else { 0.0 };
                }
                voyage.look_rad.x += looking * ramp(((tick % 150) as f32 - 75.0).abs(), 75.0, 60.0);
                voyage.sail(levers);
                let (eye, boat) = (voyage.camera.position, voyage.sub.boat.position);
                assert!(
                    world.sphere_push_out(eye, 0.0).is_none(),
                    "{map}: in something at {eye}, behind {boat}"
                );
                let is_hidden = !has_line_of_sight(&world, eye, boat);
                hidden_for = if is_hidden { hidden_for + 1 } else { 0 };
                longest_hidden = hidden_for.max(longest_hidden);
                let next = eye - boat - offset;
                ticks += 1;
                hidden += u32::from(is_hidden);
                squeezed += u32::from(voyage.camera.boat_opacity < 1.0);
                jerks += u32::from(next.distance(step) > 0.25);
                step = next;
                offset = eye - boat;
            }
        }
        // A boat that is out of sight or see-through is that for a moment, and seldom.
        assert!(
            hidden * 200 < ticks
                && longest_hidden < 30
                && squeezed * 10 < ticks
                && jerks * 200 < ticks,
            "{map}: {hidden} {longest_hidden} {squeezed} {jerks} of {ticks}"
        );
    }
}
