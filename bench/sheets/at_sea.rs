//! Sheets of the boats, the skylines, and the shots at a target.

use std::path::Path;

use glam::Vec3;

use super::write;
use crate::base::maths::bearing_of;
use crate::desktop::Outcome;
use crate::desktop::testing::boat_rig::{BOATS, BOSSES, BoatRig};
use crate::desktop::testing::periscope_rig::{PeriscopeRig, WEATHERS};
use crate::desktop::testing::shots::first_shots;
use crate::sim::sea::map::MAPS;

/// Every boat on the turntable, and every boat and boss at sea.
pub fn boats(folder: &Path) -> Outcome {
    let mut rig = BoatRig::new();
    let mut on_turntable = Vec::new();
    let mut at_sea = Vec::new();
    for (name, length_m, _) in BOATS.into_iter().chain(BOSSES) {
        let boat = rig.vessel(name, None);
        on_turntable.push(rig.on_turntable(&boat, length_m, 2.1));
        at_sea.push(rig.at_sea(&boat, 8.0 + length_m * 0.85, 0.5, 1.0));
    }
    write(
        folder,
        "boats-on-the-stand",
        4,
        &on_turntable[..BOATS.len()],
    )?;
    write(folder, "boats-at-sea", 4, &at_sea)?;
    Ok(())
}

/// Every map through the periscope, in each weather.
pub fn skylines(folder: &Path) -> Outcome {
    let mut pictures = Vec::new();
    for map in MAPS {
        for (weather, off_rad) in WEATHERS.into_iter().zip([0.0, -0.7, 0.6, 0.1]) {
            let mut rig = PeriscopeRig::new(map, weather);
            let [from, to] = rig.world.map.bases.map(|base| base.0);
            let bearing_rad = bearing_of(Vec3::new(to.x - from.x, 0.0, to.y - from.y));
            pictures.push(rig.render(bearing_rad + off_rad, 1.0, 0, &[]));
        }
    }
    write(folder, "skylines", WEATHERS.len(), &pictures)?;
    Ok(())
}

/// The moments at which the player fires, with the HUD off. It prints how well each shows its target.
pub fn shots(folder: &Path) -> Outcome {
    let shots = first_shots();
    shots.iter().for_each(|shot| println!("{shot}"));
    let pictures: Vec<_> = shots.into_iter().map(|shot| shot.picture).collect();
    write(folder, "shots", 4, &pictures)
}
