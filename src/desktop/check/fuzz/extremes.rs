//! Content that is at many of its limits at once, which chance changes would never make.

use super::*;

pub fn many(count: usize, one: impl Fn(usize) -> String) -> String {
    (0..count).map(one).collect()
}

/// A sample, as far as some text of it, with some of its keys given other values.
fn sample_until(name: &str, end: &str, changes: &[(&str, &str)]) -> String {
    let whole = String::from_utf8(sample(&format!("tests/samples/own-v1/{name}.toml"))).unwrap();
    let line = |line: &str| match (changes.iter()).find(|it| line.split(' ').next() == Some(it.0)) {
        Some((key, value)) => format!("{key} = {value}\n"),
        None => format!("{line}\n"),
    };
    whole.split(end).next().unwrap().lines().map(line).collect()
}

/// Plays a scene with these files, and returns the report, or else what its check said.
pub fn outcome(scene: &str, files: &[(&str, &str)]) -> Result<serde_json::Value, String> {
    let case = FuzzCase::new("", 0);
    for (name, text) in files {
        let path = format!("d/{name}.toml");
        case.card.write(Path::new(&path), text.as_bytes()).unwrap();
    }
    check_file(&case.card, Path::new(&format!("d/{scene}.toml"))).map_err(|it| it.to_string())?;
    Ok(case.play(scene, 900))
}

/// Ten triangles that share no vertex.
const SHARDS: &str = "version = 1\n[[part]]\ncolours = []\nfaceted = true\ncopies = 10\n\
    shape.plate.outline = [[0, 0, 0], [2, 2, 0], [0, 2, 2]]";

fn map(more: &str) -> Result<serde_json::Value, String> {
    let changes = [("blocks", "20"), ("heaps", "400"), ("radius_m", "[8, 8]")];
    let bare = sample_until("maps/cove", "[ice]", &changes);
    let text = bare + more;
    let double = format!("{SHARDS}\nmirror = true");
    let models = [("models/ten", SHARDS), ("models/twenty", &double)];
    outcome("maps/cove", &[("maps/cove", &text), models[0], models[1]])
}

pub fn spot(index: usize) -> String {
    format!("[{}, {}]", 60 + index * 67 % 520, 220 + index * 131 % 360)
}

fn landmarks(spot: impl Fn(usize) -> String) -> String {
    many(125, |index| {
        let from = spot(index);
        let to = spot(index + 1);
        format!("[[landmark]]\nmodel = ten\nat = {from}\nrow = {{ to = {to}, count = 40 }}\n")
    })
}

fn growth(footing: &str) -> String {
    many(15, |index| {
        let model = ["ten", "twenty"][index % 2];
        format!(
            "[[growth]]\nmodel = {model}\nclumps = 1333\neach = 1\nscale = [8, 8]\ntints = []\non = {footing}\n"
        )
    })
}

fn ridges(more: &str) -> String {
    many(32, |index| {
        let path = many(16, |step| spot(index + 5 * step) + ",");
        format!("[[ridge]]\npath = [{path}]\ndepth_m = 30\nwidth_m = 20\nbank_m = 20\n{more}\n")
    })
}

#[test]
fn a_map_with_all_of_everything_fits_the_console() {
    let rock = many(32, |index| {
        let one = spot(index);
        let other = spot(index + 31);
        let size = "height_m = 60\nradius_m = 5";
        format!("[[arch]]\nfeet = [{one}, {other}]\n{size}\n[[spire]]\nat = {one}\n{size}\n")
    });
    map(&[rock, ridges(""), landmarks(spot), growth("seabed")].concat()).unwrap();
}

#[test]
fn what_is_piled_in_one_place_or_runs_for_miles_is_thinned_or_refused() {
    map(&growth("{ patch = { at = [315, 315], radius_m = 3 } }")).unwrap();
    let piled = map(&landmarks(|_| "[315, 315]".into())).unwrap_err();
    assert!(piled.contains("triangles"), "{piled}");
    let molten = map(&ridges("lava = ff0000")).unwrap_err();
    assert!(molten.contains("lava"), "{molten}");
}

#[test]
fn a_mission_that_fills_the_sea_and_does_everything_every_second_plays_on() {
    let force = |name: &str, of: &str, count: usize| {
        let at = "[70, 120, 14],".repeat(count);
        format!("[[force]]\nname = {name}\nof = {of}\nat = [{at}]\n")
    };
    let trigger = "[[trigger]]\nwhen = { all = [] }\nagain_s = [1, 1, 1]\nthen = [\
        { spawn = boats }, { spawn = ships }, { spawn = crates }, { spawn = mines }, \
        { lay_mine = boats }, { rouse = [boats, 3] }, drop_charges, resupply, { say = 'A: B' }]\n";
    let text = [
        sample_until("missions/errand", "[[force]]", &[]),
        force("boats", "{ boats = [leviathan, sprat] }", 23),
        force("ships", "{ ships = [destroyer, freighter] }", 24),
        force("crates", "{ crates = [ammo] }", 16),
        force("mines", "mines", 64),
        "[[stage]]\ntask = Wait\nuntil = { after_s = 900 }\n".into(),
        trigger.repeat(16),
    ];
    let report = outcome("missions/errand", &[("missions/errand", &text.concat())]).unwrap();
    assert_eq!(report["scene"], "missions/errand");
}

#[test]
fn a_floor_of_the_fullest_rooms_fits_the_console_and_a_prop_of_too_many_parts_is_refused() {
    let floor = format!(
        "[[floor]]\nrooms = [{}]\nbudget = 1000\ndearest = 100\nguards = 8\npace_m_per_s = 3",
        "pantry,".repeat(8)
    );
    let deck = sample_until("decks/ferry", "[[floor]]", &[("opening", "[]")]) + &floor;
    let objects = many(96, |index| {
        // At several heights, or they would hide each other.
        let at = [index % 10, 7 + index % 6, index / 10].map(|step| step as f32 * 0.3 - 1.5);
        let gone = "[[object.difference]]\ncost = 1\neffects = [{ disable = self }]\n";
        let gone = gone.repeat((index < 64).into());
        format!("[[object]]\nprop = chip\nname = o{index}\nat = {at:?}\n{gone}")
    });
    let room = sample_until("rooms/pantry", "[[object]]", &[]) + &objects;
    let heist = |role: &str, parts: usize| {
        let part = "[[part]]\ncolours = []\nmirror = true\n\
            shape.plate.outline = [[0, 0, 0], [0.1, 0, 0], [0, 0.1, 0]]\n";
        let prop = format!(
            "version = 1\nname = Chip\nrole = {role}\n{}",
            part.repeat(parts)
        );
        let files = [
            ("decks/ferry", &*deck),
            ("rooms/pantry", &room),
            ("props/chip", &prop),
        ];
        outcome("decks/ferry", &files)
    };
    for role in ["lamp", "window", "shaft"] {
        assert_eq!(heist(role, 20).unwrap()["salvage"]["phase"], "day");
    }
    assert!(heist("lamp", 150).unwrap_err().contains("parts"));
}

/// As many triangles as a model may have, less a few, in a ring 30 m across.
pub const CROWN: &str = "[[part]]\ncopies = 16\nat = [[15, 0, 0], [15, 4, 0], [15, 8, 0], [9, 0, 0], [9, 4, 0]]\n\
    shape.tube = { sides = 24, rings = [[0, 0, 0, 1], [0, 3, 0, 1]] }";
const OPEN_SEA: &str = "name = Sea\nblocks = 6\nbases = [[40, 90], [140, 90]]\n";

#[test]
fn a_map_with_many_times_the_budget_in_view_is_drawn_within_it_at_sea_from_the_air_and_aboard() {
    let growth = |model: &str, clumps: usize| {
        format!("[[growth]]\nmodel = {model}\nclumps = {clumps}\neach = 4\nscale = [1, 6]\n")
    };
    let crowns = |more: &str| {
        many(12, |index| {
            let at = [45 + index % 4 * 30, 60 + index / 4 * 30];
            format!("[[landmark]]\nmodel = crown\nat = {at:?}\n{more}\n")
        })
    };
    let periscope = "name = Look\nmap = cove\nperiscope_only = true\nstart = [5, 90, -3]\n\
        bearing_deg = 90\n[[stage]]\ntask = Wait\nuntil.after_s = 900";
    let deck = "name = Tub\nmap = cove\nopening = ['A: Look at all that.']\n\
        [[floor]]\nrooms = [galley, galley, galley, galley]";
    for (scene, more) in [
        ("maps/cove", growth("liner", 80)),
        ("maps/cove", growth("kelp", 1500)),
        ("maps/cove", growth("jelly", 600) + &crowns("")),
        ("missions/errand", crowns("afloat = true")),
        ("decks/ferry", crowns("")),
    ] {
        let files = [
            ("maps/cove", &*(OPEN_SEA.to_owned() + &more)),
            ("models/crown", CROWN),
            ("missions/errand", periscope),
            ("decks/ferry", deck),
        ];
        assert_eq!(outcome(scene, &files).unwrap()["scene"], scene);
    }
}

#[test]
fn a_fleet_of_the_heaviest_hulls_is_drawn_within_the_budget_from_below_and_from_the_air() {
    let force = |name: &str, of: &str, count: usize, level: i32| {
        let at = many(count, |it| {
            format!("[{}, {}, {level}],", 60 + it % 6 * 12, 66 + it / 6 * 16)
        });
        format!(
            "[[force]]\nname = {name}\nof.{name} = [{of}]\nat = [{at}]\nroute = [[170, 90, -4]]\nduty = hold\n"
        )
    };
    let forces =
        force("boats", "sprat, leviathan", 23, -9) + &force("ships", "tanker, tender", 24, 0);
    for is_aloft in [false, true] {
        let mission = format!(
            "name = Fleet\nmap = cove\nperiscope_only = {is_aloft}\nstart = [20, 90, -4]\nbearing_deg = 90\n\
             {forces}[[stage]]\ntask = Sink\nuntil.sunk = ships\nbegin = [{{ spawn = boats }}, {{ spawn = ships }}]"
        );
        let own_models = [
            ("models/sprat", CROWN),
            ("models/tanker", CROWN),
            ("models/torpedo", CROWN),
        ];
        for models in [&[][..], &own_models] {
            let files = [
                &[("maps/cove", OPEN_SEA), ("missions/errand", &*mission)],
                models,
            ]
            .concat();
            assert_eq!(
                outcome("missions/errand", &files).unwrap()["scene"],
                "missions/errand"
            );
        }
    }
}
