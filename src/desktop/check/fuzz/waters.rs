//! Maps with darkness, lights, a roof and currents: damaged, drifted to their limits, and at them.

use super::extremes::{many, outcome};
use super::*;

const MAP: &str = "maps/cove.toml";
/// It uses every key of those rules.
const GROTTO: &str = r#"name = "Grotto"
blocks = 8
bases = [[50, 120], [190, 120]]
crates = [[120, 90]]

[water]
caustics = false
dark = { below_m = 20, sight_m = 24 }

[seabed]
depth_m = 50

[roof]
depth_m = 16
relief_m = 4
colours = ["584868", "c8a888"]
light = "90ffe8"
air_lasts_s = 40
pockets = [{ at = [120, 120], radius_m = 14 }]
pillars = [{ at = [100, 70], radius_m = 5 }]

[[roof.curtain]]
path = [[90, 170], [150, 170]]
depth_m = 30

[[current]]
path = [[40, 100], [120, 130], [200, 100]]
width_m = 30
speed_m_per_s = 4

[[landmark]]
model = "crystal"
at = [80, 150]
light = { colour = "ff80c0", height_m = 4, reach_m = 20 }

[[growth]]
model = "stalactite"
on = "roof"
"#;

#[test]
fn a_damaged_cavern_is_refused_by_name_and_one_that_passes_is_played_within_the_limits() {
    let [refused, kept] = [Cell::new(0), Cell::new(0)];
    for round in rounds() {
        let case = FuzzCase::new(MAP, round);
        assert_eq!(case.first_diagnostic(GROTTO), "");
        case.run(40, damaged_file(GROTTO.into(), 3), |bytes| {
            refused.update(|count| count + usize::from(case.check(&bytes).is_err()));
        });
        case.run(1, vec(edit(), 60), |edits| {
            kept.update(|count| count + case.drift(GROTTO.into(), &edits));
            assert_eq!(case.play("maps/cove", 600)["scene"], "maps/cove");
        });
    }
    assert!(refused.get() > 5 && kept.get() > 5, "{refused:?} {kept:?}");
}

#[test]
fn the_deepest_cavern_with_all_its_lights_and_currents_in_one_place_is_played_within_the_limits() {
    let pockets = many(8, |index| {
        format!("{{ at = [{}, 90], radius_m = 24 }},", 60 + 9 * index)
    });
    let currents = many(8, |index| {
        let path = [[0, 40 + 14 * index], [180, 140 - 14 * index]];
        format!("[[current]]\npath = {path:?}\nwidth_m = 100\nspeed_m_per_s = 6\n")
    });
    let lamps = "[[landmark]]\nmodel = street-lamp\nat = [60, 85]\nlight.reach_m = 36\n\
        row = { to = [120, 95], count = 32 }\n";
    let text = format!(
        "name = Abyss\nblocks = 6\nbases = [[45, 90], [135, 90]]\nwater.dark.below_m = 0\n\
         [seabed]\ndepth_m = 125\nrelief_m = 40\n[roof]\ndepth_m = 60\npockets = [{pockets}]\n\
         {currents}{}",
        lamps.repeat(4)
    );
    let report = outcome("maps/cove", &[("maps/cove", &text)]).unwrap();
    assert_eq!(report["scene"], "maps/cove");
}
