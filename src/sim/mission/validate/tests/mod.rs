//! Missions that can't be won are refused, and none that can be is.

mod random;

use super::*;
use crate::base::assets::{RepoStorage, read_romfs_text};
use crate::sim::loadout::{BOATS, Catalogue, Loadout};

/// The forces that a test's mission may spawn.
const FORCES: [(&str, &str); 12] = [
    (
        "boat",
        "of.boats = [sprat], at = [[122, 250, -8]], duty = hold",
    ),
    ("foe", "of.boats = [sprat], at = [[140, 270, -8]]"),
    (
        "few",
        "of.boats = [sprat], at = [[110, 260, -8]], count = [1, 1, 0], duty = hold",
    ),
    (
        "ship",
        "of.ships = [freighter], at = [[100, 250, 0]], route = [[100, 220, 0]], speed_m_per_s = 12",
    ),
    (
        "slow",
        "of.ships = [freighter], at = [[100, 100, 0]], route = [[300, 100, 0]]",
    ),
    (
        "ferry",
        "of.ships = [freighter], at = [[60, 100, 0]], route = [[90, 100, 0]], then = loop",
    ),
    (
        "hulk",
        "of.ships = [tanker], at = [[60, 200, 0]], route = [[60, 100, 0]], speed_m_per_s = 0",
    ),
    (
        "friend",
        "of.ships = [tender], at = [[150, 300, 0]], team = blue, hull = 0.5",
    ),
    ("far", "of.ships = [freighter], at = [[1400, 100, 0]]"),
    ("relay", "of.ships = [relay], at = [[122, 300, 0]]"),
    ("mine", "of = mines, at = [[122, 283, -4]]"),
    ("stores", "of.crates = [repair], at = [[122, 281, -3]]"),
];
const PERISCOPE: &str = "periscope_only = true";

/// A mission with extra keys on line 5, and an objective on each line from the seventh.
fn mission(keys: &str, stages: &[&str]) -> TextFile {
    let stages = stages.iter().map(|it| format!("{{ task = T, {it} }},\n"));
    let body = format!("{keys}\nstage = [\n{}]", stages.collect::<String>());
    let forces = (FORCES.iter())
        .filter(|(name, _)| body.contains(&format!("spawn = {name} ")))
        .map(|(name, keys)| format!("{{ name = {name}, {keys} }},"));
    TextFile::from_text(&format!(
        "name = T\nmap = reef\nstart = [122, 280, -3]\nforce = [{}]\n{body}",
        forces.collect::<String>()
    ))
}

fn error_text(file: &TextFile, storage: &dyn Storage) -> String {
    let result = validate_mission(file, storage, 1..=3);
    result.err().map(|it| it.to_string()).unwrap_or_default()
}

#[test]
fn a_condition_that_can_never_come_true_is_named_with_its_line_and_cause() {
    let lose =
        |when: &str| format!("trigger = [{{ when = {{ {when} }}, then = [{{ lose = L }}] }}]");
    let after = |force: &str, until: &str| {
        format!("begin = [{{ spawn = {force} }}], until = {{ {until} }}")
    };
    let spawning =
        |when: &str| format!("trigger = [{{ when = {{ {when} }}, then = [{{ spawn = boat }}] }}]");
    let hurried = "limit_s = [5, 5, 5], too_late = L";
    let cases: &[(&str, &[&str], u8, &str)] = &[
        (
            "",
            &["until.sunk = boat", &after("boat", "after_s = 1")],
            7,
            "`sunk` of `boat` can never come true: nothing has spawned",
        ),
        (
            "",
            &["until.near = [boat, 50]", &after("boat", "after_s = 1")],
            7,
            "nothing has spawned",
        ),
        (
            &spawning("sunk = boat"),
            &["until.gone = boat"],
            7,
            "nothing has spawned",
        ),
        (
            "",
            &[
                &format!("until.after_s = 5, {}", spawning("after_s = 9")),
                "until.sunk = boat",
            ],
            8,
            "nothing has spawned",
        ),
        (
            "",
            &[
                "begin = [{ spawn = boat }, { shield = [boat, true] }, { strike = boat }], until.sunk = boat",
            ],
            7,
            "`shield`",
        ),
        (
            "",
            &[
                "begin = [{ spawn = boat }, { shield = [boat, true] }], until.hull_below = [boat, 0.5]",
            ],
            7,
            "`shield`",
        ),
        (
            "",
            &[&after("ferry", "arrived = ferry")],
            7,
            "a route has no end",
        ),
        (
            "",
            &[&after("boat", "arrived = boat")],
            7,
            "only ships arrive",
        ),
        ("", &[&after("far", "arrived = far")], 7, "no `route`"),
        ("", &[&after("hulk", "arrived = hulk")], 7, "never move"),
        (
            "",
            &[&after("friend", "sunk = friend")],
            7,
            "can harm a blue ship",
        ),
        (
            "",
            &[&after("friend", "gone = friend")],
            7,
            "can harm a blue ship",
        ),
        (
            "",
            &[&after("far", "sunk = far")],
            7,
            "no torpedo can reach",
        ),
        (
            "",
            &[&after("far", "near = [far, 400]")],
            7,
            "never get that near",
        ),
        (
            "",
            &[&after("few", "near = [few, 50]")],
            7,
            "at difficulty 3, as `near`",
        ),
        (
            "",
            &[&after("boat", "hull_below = [boat, 0]")],
            7,
            "never below 0",
        ),
        (
            "",
            &["until.sunk = player"],
            7,
            "lost once the player is sunk",
        ),
        (
            "",
            &["until.not.near = [player, 50]"],
            7,
            "`not near` of `player`",
        ),
        ("", &["until.damage_under = 0"], 7, "never below 0"),
        ("", &["until.accuracy = 0.5"], 7, "no red boat or ship"),
        ("", &["until.did = homing"], 7, "no red boat or ship"),
        (
            "",
            &["begin = [resupply], until.did = supplied"],
            7,
            "no crate",
        ),
        (
            "",
            &[&after("boat", "did = hurt")],
            7,
            "could harm the player",
        ),
        ("", &["until.not.all = []"], 7, "always hold"),
        (
            "",
            &["until.all = [{ doing = mask }, { doing = ping }]"],
            7,
            "the rest of the condition",
        ),
        (
            "",
            &["until.all = [{ after_s = 9 }, { within_s = 5 }]"],
            7,
            "the rest of the condition",
        ),
        (
            "",
            &["until.after_s = 9", "until.within_s = 5"],
            8,
            "take longer",
        ),
        (
            "",
            &["until.did = fire", "until.at_most = [fire, 0]"],
            8,
            "an earlier stage",
        ),
        (
            "",
            &[&after("boat", "sunk = boat"), "until.near = [boat, 50]"],
            8,
            "an earlier stage",
        ),
        (
            "",
            &[&format!("until.after_s = 6, {hurried}")],
            7,
            "`limit_s`",
        ),
        (
            "",
            &[&format!("until.reach = [[238, 80, 10]], {hurried}")],
            7,
            "`limit_s`",
        ),
        (
            "",
            &[&format!("{}, {hurried}", after("slow", "arrived = slow"))],
            7,
            "`limit_s`",
        ),
        (
            "",
            &[
                "until.after_s = 1",
                "begin = [{ lose = L }], until.all = []",
            ],
            8,
            "`lose` ends",
        ),
        (
            "",
            &["begin = [{ strike = player }], until.after_s = 1"],
            7,
            "`strike`",
        ),
        (
            "",
            &[&format!("until.after_s = 9, {}", lose("after_s = 5"))],
            7,
            "a trigger has lost",
        ),
        (
            &lose("gone = ship"),
            &[&after("ship", "sunk = ship")],
            7,
            "a trigger has lost",
        ),
        (
            &lose("not.within_s = 5"),
            &["until.after_s = 3", "until.after_s = 3"],
            8,
            "a trigger has lost",
        ),
        (
            "score_to_win = [1, 1, 1]",
            &["until.after_s = 1"],
            5,
            "no red boat or ship",
        ),
        (
            "score_to_win = [9000, 9000, 9000]",
            &[&after("ship", "sunk = ship")],
            5,
            "scores less",
        ),
        (
            PERISCOPE,
            &["until.reach = [[238, 80, 10]]"],
            7,
            "never leaves `start`",
        ),
        (PERISCOPE, &["until.did = ping"], 7, "only aim and fire"),
        (PERISCOPE, &["until.did = found"], 7, "to find the player"),
        (
            PERISCOPE,
            &[&after("relay", "sunk = relay")],
            7,
            "no torpedo can reach",
        ),
    ];
    for (keys, stages, line, cause) in cases {
        let message = error_text(&mission(keys, stages), &RepoStorage);
        let is_named = message.starts_with(&format!("test:{line}: the mission can't be won"));
        assert!(is_named && message.contains(cause), "{stages:?}: {message}");
    }
}

#[test]
fn a_way_to_win_is_found_however_roundabout_it_is() {
    let shielded = "begin = [{ spawn = boat }, { shield = [boat, true] }]";
    let cases: &[(&str, &[&str])] = &[
        // The shield comes before the boat, or is dropped by a trigger, or comes an objective late.
        (
            "",
            &["begin = [{ shield = [boat, true] }, { spawn = boat }], until.sunk = boat"],
        ),
        (
            "trigger = [{ when.did = ping, then = [{ shield = [boat, false] }] }]",
            &[&format!("{shielded}, until.sunk = boat")],
        ),
        (
            "",
            &[
                "begin = [{ spawn = boat }], until.did = ping",
                "begin = [{ shield = [boat, true] }], until.sunk = boat",
            ],
        ),
        (
            "",
            &[&format!(
                "{shielded}, until.sunk = boat, limit_s = [5, 5, 5]"
            )],
        ),
        ("", &[&format!("{shielded}, until.score = 60000")]),
        (
            "trigger = [{ when.sunk = ship, then = [{ spawn = boat }] }, { when.after_s = 2, then = [{ spawn = ship }] }]",
            &["until.sunk = boat"],
        ),
        (
            "",
            &["begin = [{ spawn = friend }, { spawn = foe }], until.sunk = friend"],
        ),
        (
            "",
            &["begin = [{ spawn = far }, { strike = far }], until.sunk = far"],
        ),
        (
            "",
            &["begin = [{ spawn = friend }], until.hull_below = [friend, 0.6]"],
        ),
        ("", &["begin = [{ spawn = ferry }], until.gone = ferry"]),
        (
            "",
            &[
                "begin = [{ spawn = slow }], until.did = ping",
                "until.arrived = slow, limit_s = [1, 1, 1], too_late = L",
            ],
        ),
        (
            "",
            &["until.after_s = 5, limit_s = [5, 5, 5], too_late = L"],
        ),
        (
            "",
            &["until.did = found, trigger = [{ when.did = found, then = [{ lose = L }] }]"],
        ),
        (
            "score_to_win = [100, 100, 100]",
            &["begin = [{ spawn = boat }], until.sunk = boat"],
        ),
        (PERISCOPE, &["until.reach = [[122, 275, -5]]"]),
    ];
    for (keys, stages) in cases {
        assert_eq!(
            error_text(&mission(keys, stages), &RepoStorage),
            "",
            "{stages:?}"
        );
    }
}

#[test]
fn a_mission_that_only_one_difficulty_spoils_is_played_at_the_others() {
    let file = mission(
        "",
        &["until.after_s = 6, limit_s = [9, 7, 5], too_late = L"],
    );
    let passes = [1, 2, 3].map(|it| validate_mission(&file, &RepoStorage, it..=it).is_ok());
    assert_eq!(passes, [true, true, false]);
}

/// The game's files, but for a reef with a ring of solid piles round one base.
struct WalledReef {
    piles: usize,
}

impl Storage for WalledReef {
    fn read_romfs(&self, name: &str) -> std::io::Result<Vec<u8>> {
        let pile = |index: usize| {
            let at = crate::base::maths::unit_vector(index as f32 * std::f32::consts::FRAC_PI_8)
                * 18.0
                + glam::Vec2::new(238.0, 80.0);
            format!("\n[[landmark]]\nmodel = pile\nat = {at}")
        };
        let text = match name {
            "models/pile.toml" => "[[part]]\nsolid = true\n\
                shape.tube.rings = [[0, -9, 0, 5.5], [0, 50, 0, 5.5]]"
                .into(),
            "maps/reef.toml" => {
                let piles: String = (0..self.piles).map(pile).collect();
                read_romfs_text(&RepoStorage, name).unwrap().text + &piles
            }
            _ => return RepoStorage.read_romfs(name),
        };
        Ok(text.into())
    }
}

#[test]
fn a_beacon_that_is_walled_off_is_named_and_one_gap_is_enough() {
    let inward = mission("", &["until.reach = [[122, 250, -8],\n[238, 80, -8]]"]);
    let outward = inward.text.replace("[122, 280, -3]", "[238, 80, -3]");
    for (file, line) in [(inward, 8), (TextFile::from_text(&outward), 7)] {
        let message = error_text(&file, &WalledReef { piles: 16 });
        let is_named = message.starts_with(&format!("test:{line}: "));
        assert!(is_named && message.contains("no open water"), "{message}");
        assert_eq!(error_text(&file, &WalledReef { piles: 15 }), "");
    }
}

#[test]
fn no_boat_with_any_crew_is_beyond_what_validation_allows_for() {
    let catalogue = Catalogue::load(&RepoStorage).unwrap();
    let crew = || catalogue.crew.iter().map(|hand| &hand.id);
    let pairs = || crew().flat_map(|a| crew().filter(move |&b| a < b).map(move |b| [a, b]));
    for (boat, [a, b]) in BOATS
        .iter()
        .flat_map(|it| pairs().map(move |pair| (it, pair)))
    {
        for c in crew().filter(|&c| b <= c) {
            let stats = catalogue.stats(&Loadout {
                boat: boat.to_string(),
                crew: [a, b, c].map(String::clone).into(),
                ..Loadout::default()
            });
            assert!(stats.speed_m_per_s <= possibilities::FASTEST_M_PER_S);
            assert!(stats.damage >= possibilities::WEAKEST_DAMAGE && stats.radius_m >= 1.0);
        }
    }
}

#[test]
fn what_needs_a_layer_a_boss_or_a_friend_is_refused_without_one() {
    let spawn = "{ spawn = boat }";
    let doing = |action: &str| format!("begin = [{spawn}, {action}], until.after_s = 1");
    let cases = [
        ("until.doing = below".into(), "this map has no layer"),
        ("until.did = order".into(), "no blue boat"),
        (
            format!("begin = [{spawn}], until.did = parried"),
            "`armour`",
        ),
        (
            format!("begin = [{spawn}], until.across = boat"),
            "`across` needs a map",
        ),
        (doing("{ armour = [boat, guns] }"), "`guns` needs a map"),
        (
            doing("{ unleash = [boat, barrage] }"),
            "`barrage` needs a map",
        ),
        (doing("{ unleash = [player, ram] }"), "not a force of boats"),
        (doing("{ order = [boat, cruise] }"), "no `route`"),
        (doing("{ key = TEA }"), "`TEA` is no order"),
    ];
    for (stage, cause) in cases {
        let error = error_text(&mission("", &[&stage]), &RepoStorage);
        assert!(error.contains(cause), "{stage}: {error}");
    }
    let fair = format!("begin = [{spawn}, {{ armour = [boat, all] }}], until.did = parried");
    assert_eq!(error_text(&mission("", &[&fair]), &RepoStorage), "");
}

#[test]
fn a_rescue_needs_enough_castaways_in_open_water_and_a_beam_needs_a_searchlight() {
    let castaway = |level| format!("castaway = [{{ name = Bob, at = [122, 250, {level}] }}]");
    for (keys, stage, cause) in [
        (castaway(-8), "until.rescued = 1", ""),
        (castaway(-8), "until.rescued = 2", "not so many castaways"),
        (
            castaway(-70),
            "until.after_s = 1",
            "inside rock or the seabed",
        ),
        (
            castaway(-8).replace("Bob", "' '"),
            "until.rescued = 1",
            "needs a `name`",
        ),
        (
            castaway(-8).replace("Bob", "''"),
            "until.rescued = 1",
            "needs a `name`",
        ),
        (
            castaway(-8).replace("122", "900"),
            "until.after_s = 1",
            "off the map",
        ),
        (
            "searchlight = [{ at = [900, 250, -2] }]".into(),
            "until.did = lit",
            "off the map",
        ),
        (
            "searchlight = [{ at = [122, 250, 0.5] }]".into(),
            "until.after_s = 1",
            "",
        ),
        (String::new(), "until.did = lit", "there is no searchlight"),
        (
            "searchlight = [{ at = [122, 250, -2] }]".into(),
            "until.did = lit",
            "",
        ),
    ] {
        let message = error_text(&mission(&keys, &[stage]), &RepoStorage);
        assert!(
            message.contains(cause) && message.is_empty() == cause.is_empty(),
            "{message}"
        );
    }
}
