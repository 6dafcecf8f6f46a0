//! Tests that culling by cluster finds the same fish as testing each one would, in a safe order.

use std::collections::BTreeSet;

use super::*;
use crate::base::maths::FastMinMax;

/// A battle seen from several places, some of which have the edge of the box in view.
fn for_each_view(check: impl Fn(&School, &Frustum, &VisibleSet)) {
    let sea = TestSea::new(1);
    let mut visible = VisibleSet::default();
    let mut school = after_a_battle(DEFAULT_FISH, 1, 1, School::tick);
    for tick in 1..600 {
        let cruise = CruiseTick::in_battle(tick, 9.0);
        school.tick(&cruise.surroundings(&sea));
        if tick % 7 == 0 {
            let frustum = Frustum {
                eye: cruise.camera + cruise.forward * (tick % 3 * 15) as f32,
                ..cruise.frustum()
            };
            visible.cull(&school, &frustum);
            check(&school, &frustum, &visible);
        }
    }
}

/// The fish that were copied, the last to be drawn first, each with its band.
fn copied(school: &School, visible: &VisibleSet, room: usize) -> (Vec<(Fish, usize)>, usize) {
    let mut room = vec![[0; 4]; room];
    let (counts, bands) = visible.copy(school, &mut room);
    let band_of_each = (0..bands).flat_map(|band| std::iter::repeat_n(band, counts[band]));
    let fish = room.into_iter().rev().map(bytemuck::cast);
    (fish.zip(band_of_each).collect(), bands)
}

/// Where a fish was from the eye when it last steered.
fn from_eye(school: &School, frustum: &Frustum, fish: &Fish) -> Vec3 {
    to_metres(school.centre + fish.offset_from(school.centre)) - frustum.eye
}

/// How far inside the view and its margin a point is.
fn depth_in_view_m(frustum: &Frustum, at: Vec3) -> f32 {
    let ahead_m = at.dot(frustum.forward);
    let aside_m = at
        .dot(frustum.right)
        .abs()
        .at_least(at.dot(frustum.up).abs());
    (ahead_m + 0.96 - aside_m)
        .at_most(ahead_m - frustum.near_m)
        .at_most(frustum.far_m - at.length())
}

#[test]
fn every_fish_in_view_is_copied_once_and_no_other() {
    for_each_view(|school, frustum, visible| {
        let (copied, bands) = copied(school, visible, visible.max_fish());
        let words = |fish: &Fish| bytemuck::cast::<_, [u32; 4]>(*fish);
        let seen: BTreeSet<_> = copied.iter().map(|(fish, _)| words(fish)).collect();
        assert!(bands == VisibleSet::BANDS && seen.len() == copied.len() && seen.len() > 100);
        for fish in school.fish() {
            let depth_m = depth_in_view_m(frustum, from_eye(school, frustum, fish));
            let is_right = seen.contains(&words(fish)) == (depth_m > 0.0);
            assert!(is_right || depth_m.abs() < 0.06, "{depth_m} m inside");
        }
    });
}

#[test]
fn no_fish_is_nearer_than_its_band_and_those_fading_at_the_eye_come_last() {
    for_each_view(|school, frustum, visible| {
        for (fish, band) in copied(school, visible, visible.max_fish()).0 {
            let at = from_eye(school, frustum, &fish);
            assert!(at.length() > band as f32 - 0.06, "{at} in band {band}");
            let ahead_m = at.dot(frustum.forward);
            if ahead_m < frustum.faded_in_m || band < frustum.faded_in_m as usize {
                assert!((ahead_m - 0.5 - band as f32).abs() < 0.52);
            }
        }
    });
}

#[test]
fn with_too_little_room_the_nearest_bands_are_copied_whole() {
    for_each_view(|school, _, visible| {
        let (all, _) = copied(school, visible, visible.max_fish());
        let (some, bands) = copied(school, visible, all.len() / 2);
        assert!(!some.is_empty() && all.starts_with(&some) && all[some.len()].1 >= bands);
    });
}
