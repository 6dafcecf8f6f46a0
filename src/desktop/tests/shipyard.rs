//! The boats, their paints and the turntable that shows them.

use std::f32::consts::FRAC_PI_2;

use super::{difference, pixel};
use crate::base::assets::RepoStorage;
use crate::base::assets::model::Joint;
use crate::base::assets::paint::load_paints;
use crate::desktop::testing::boat_rig::{BOATS, BOSSES, BoatRig, model};
use crate::gpu::frame::RenderTarget;
use crate::gpu::frame::limits::BUDGET_TRIANGLES;
use crate::gpu::pica::Screenshot;
use crate::render::{TOP_SIZE, distance_m, shapes};

fn differences<'a>(a: &'a Screenshot, b: &'a Screenshot) -> impl Iterator<Item = u32> + 'a {
    let spots = (0..a.height).flat_map(|y| (0..a.width).map(move |x| (x, y)));
    spots.map(|(x, y)| difference(pixel(a, x, y), pixel(b, x, y)))
}

#[test]
fn each_boat_is_within_its_triangles_and_its_size_and_has_all_its_joints() {
    for (fleet, most_triangles, most_height_m) in [(&BOATS[..], 520, 3.05), (&BOSSES, 1400, 11.0)] {
        for &(name, length_m, radius_m) in fleet {
            let model = model(name);
            let mesh = shapes::model(&model);
            let (centre, half) = mesh.bounds();
            assert!(mesh.triangles.len() <= most_triangles, "{name}");
            assert!((half.z * 2.0 / length_m - 1.0).abs() < 0.06, "{name}");
            assert!(centre.z.abs() < 0.3, "{name}");
            assert!(centre.y + half.y <= most_height_m, "{name}");
            let (_, hull) = shapes::part(&model.parts[0]).bounds();
            assert!(
                ((hull.x + hull.y) / 2.0 / radius_m - 1.0).abs() < 0.3,
                "{name}"
            );
            for joint in [Joint::Screw, Joint::Rudder, Joint::Planes] {
                assert!(model.parts.iter().any(|part| part.joint == joint), "{name}");
            }
        }
    }
}

#[test]
fn no_two_boats_have_the_same_silhouette_from_astern_or_abeam() {
    let mut rig = BoatRig::new();
    let boats = BOATS.map(|(name, ..)| (name, rig.vessel(name, None)));
    for turn_rad in [0.0, FRAC_PI_2] {
        let mut seen: Vec<(&str, Vec<bool>)> = Vec::new();
        for (name, boat) in &boats {
            rig.at_sea(boat, 15.5, turn_rad, 1.0);
            let depths = rig.pica.left_depths().into_iter();
            let shape: Vec<_> = depths.map(|depth| distance_m(depth).is_some()).collect();
            for (other, its) in &seen {
                let pairs = || shape.iter().zip(its);
                let both = pairs().filter(|(a, b)| **a && **b).count();
                let either = pairs().filter(|(a, b)| **a || **b).count();
                assert!(both * 100 < either * 80, "{name}, {other}: {both}/{either}");
            }
            seen.push((name, shape));
        }
    }
}

#[test]
fn works_is_the_boats_own_colours_and_every_other_paint_differs_from_all_the_rest() {
    assert_paints_differ(&BOATS.map(|(name, ..)| name)[..2]);
}

#[test]
fn sweep_every_paint_differs_from_all_the_rest_on_the_other_boats() {
    assert_paints_differ(&BOATS.map(|(name, ..)| name)[2..]);
}

fn assert_paints_differ(boats: &[&str]) {
    let paints = load_paints(&RepoStorage).unwrap();
    assert_eq!((paints.len(), paints[0].id.as_str()), (24, "works"));
    let mut rig = BoatRig::new();
    for &name in boats {
        let mut picture = |paint| {
            let boat = rig.vessel(name, paint);
            rig.at_sea(&boat, 15.5, 1.0, 1.0)
        };
        let mut seen = vec![picture(None)];
        // Works only shades the boat's own colours with seams, which take at most a third of their light.
        let works = picture(paints.first());
        let mut levels = works.rgb.iter().zip(&seen[0].rgb);
        let shades = |own: u8| (u16::from(own) * 2 / 3) as u8..=own.saturating_add(3);
        let stray = levels.find(|&(new, &own)| !shades(own).contains(new));
        assert_eq!(stray, None, "{name}");
        assert!(
            differences(&works, &seen[0])
                .filter(|&step| step > 20)
                .count()
                > 50,
            "{name}"
        );
        seen.push(works);
        for paint in &paints[1..] {
            let new = picture(Some(paint));
            for old in &seen {
                let changed = differences(&new, old)
                    .filter(|&step| step > 60)
                    .take(401)
                    .count();
                assert!(changed > 400, "{name} in {}: {changed}", paint.id);
            }
            seen.push(new);
        }
    }
}

#[test]
fn a_distant_boat_is_one_draw_of_all_its_triangles() {
    let mut rig = BoatRig::new();
    let boat = rig.vessel("dabchick", None);
    let [near, far] = [15.0, 50.0].map(|range_m| {
        rig.at_sea(&boat, range_m, 1.0, 1.0);
        let draws = &rig.frame.draws;
        let triangles: usize = draws.iter().map(|draw| draw.triangles()).sum();
        (draws.len(), triangles)
    });
    assert_eq!((near.0, far), (4, (1, near.1)));
}

#[test]
fn a_ghost_is_fainter_than_the_boat() {
    let mut rig = BoatRig::new();
    let boat = rig.vessel("dabchick", None);
    let [none, ghost, solid] = [0.01, 0.3, 1.0].map(|share| rig.at_sea(&boat, 15.0, 1.0, share));
    let [ghost, solid] = [ghost, solid].map(|picture| differences(&picture, &none).sum::<u32>());
    assert!((solid / 5..solid / 2).contains(&ghost));
}

#[test]
fn the_turntable_shows_each_boat_behind_the_screen_and_within_the_budget() {
    let mut rig = BoatRig::new();
    for (name, length_m, _) in BOATS {
        let boat = rig.vessel(name, None);
        let picture = rig.on_turntable(&boat, length_m, 0.0);
        assert!(picture.rgb != rig.pica.screenshot(RenderTarget::Right).rgb);
        let depths = rig.pica.left_depths().into_iter();
        let mut distances = depths.filter_map(distance_m);
        assert!(distances.all(|metres| metres > 9.0), "{name}");
        let triangles = rig.frame.draws.iter().map(|draw| draw.triangles());
        assert!(triangles.sum::<usize>() < BUDGET_TRIANGLES / 4);
        assert!((rig.pica.fill()[0] as f32) < 5.0 * TOP_SIZE.element_product());
    }
}
