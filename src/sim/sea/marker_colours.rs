//! The colours that are kept for markers, so that no fish is taken for one.

use glam::Vec3;

use super::map::Species;
use crate::base::assets::Colour;
use crate::base::maths::FastMinMax;

pub const ENEMY: Colour = Colour::hex(0xff1080);
pub const FRIEND: Colour = Colour::hex(0x0048ff);
/// Where to go and where to aim: the objective, beacons, the lead and the lock.
pub const GOAL: Colour = Colour::hex(0x90ff00);

/// No part of a fish comes nearer than this to one of them, where black to red is 1.
const APART: f32 = 0.3;
/// A fish is shaded from its back to its flank, and so many shades of that are looked at.
const SHADES: u8 = 8;

/// How near any shade of a fish comes to a marker's colour.
fn nearness(species: &Species) -> f32 {
    let shade = |step| (species.back).mix(species.flank, f32::from(step) / f32::from(SHADES));
    let distances = (0..=SHADES)
        .map(shade)
        .flat_map(|shade| [ENEMY, FRIEND, GOAL].map(|it| it.0.distance(shade.0)));
    distances.fold(f32::MAX, f32::at_most)
}

/// A species with as little grey mixed in as keeps it apart from the markers. Grey itself is far
/// from them all.
pub(super) fn kept_apart(mut species: Species) -> Species {
    while nearness(&species) < APART {
        for colour in [&mut species.back, &mut species.flank] {
            let grey = Colour(Vec3::splat(colour.0.element_sum() / 3.0));
            *colour = colour.mix(grey, 0.05);
        }
    }
    species
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;
    use crate::base::assets::{
        RepoStorage, TextFile, load_toml, model::Model, parse_toml, read_romfs_text,
    };
    use crate::sim::sea::map::{MAPS, Map};

    #[test]
    fn no_fish_of_the_games_maps_is_written_in_a_markers_colour() {
        #[derive(Deserialize)]
        struct Written {
            fish: Vec<Species>,
        }
        for name in MAPS {
            let Written { fish } = load_toml(&RepoStorage, "maps", name).unwrap();
            assert!(!fish.is_empty());
            for species in fish {
                assert!(nearness(&species) >= APART, "{name}: {species:?}");
            }
        }
    }

    #[test]
    fn no_light_of_the_games_maps_has_a_markers_colour() {
        for name in MAPS {
            let map: Map = load_toml(&RepoStorage, "maps", name).unwrap();
            let lamps = map.landmarks.iter().filter_map(|it| Some(it.light?.colour));
            for colour in lamps.chain(map.roof.iter().map(|roof| roof.light)) {
                let is_apart = |marker: &Colour| marker.0.distance(colour.0) >= APART;
                assert!(
                    [ENEMY, FRIEND, GOAL].iter().all(is_apart),
                    "{name}: {colour:?}"
                );
            }
        }
    }

    #[test]
    fn a_players_fish_in_a_markers_colour_is_dulled_and_any_other_is_left_alone() {
        let reef = read_romfs_text(&RepoStorage, "maps/reef.toml").unwrap();
        let text = (reef.text.replace("5088a8", "ff1080")).replace("d8f0f8", "90ff00");
        let usual: Map = parse_toml(&reef).unwrap();
        let own: Map = parse_toml(&TextFile { text, ..reef }).unwrap();
        assert!((APART..APART + 0.05).contains(&nearness(&own.fish[0])));
        assert_ne!(own.fish[0].back, usual.fish[0].back);
        assert_eq!(own.fish[1].flank, Colour::hex(0xfff060));
    }

    #[test]
    fn a_beacons_hoops_have_the_colour_of_its_marker() {
        let beacon: Model = load_toml(&RepoStorage, "models", "beacon").unwrap();
        let hoops = &beacon.parts[0].colours;
        assert!(hoops.contains(&GOAL));
        assert!(hoops.iter().all(|it| it.0.distance(GOAL.0) < APART));
    }
}
