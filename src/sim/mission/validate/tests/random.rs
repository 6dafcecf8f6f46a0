//! Plays random missions, to check that validation never refuses one that can be won.

use super::*;
use crate::base::maths::Rng;
use crate::sim::mission::{Outcome, PlaySession, Scene, SceneInfo, SceneParams};
use crate::sim::sea::Controls;

fn any_condition(rng: &mut Rng, depth: usize) -> String {
    let force = ["boat", "few", "ship", "friend", "player"][rng.below(5)];
    let stats =
        "ahead fire ping mask surface periscope supplied hurt found below aired parried order";
    let stat = stats.split(' ').nth(rng.below(13)).unwrap();
    let number = 1 + rng.below(3);
    let text = match rng.below(if depth == 0 { 12 } else { 18 }) {
        0 => format!("sunk = {force}"),
        1 => format!("arrived = {force}"),
        2 => format!("gone = {force}"),
        3 => format!("near = [{force}, {}]", 15 * number),
        4 => format!("hull_below = [{force}, 0.{}]", 3 * number),
        5 => format!("did = {stat}"),
        6 => format!("doing = {stat}"),
        7 => format!("at_most = [{stat}, {}]", number - 1),
        8 => format!("after_s = {number}"),
        9 => format!("within_s = {number}"),
        10 => format!("damage_under = {number}"),
        11 => format!("score = {number}"),
        12..=15 => format!("not = {}", any_condition(rng, depth - 1)),
        _ => {
            let [a, b] = [(); 2].map(|()| any_condition(rng, depth - 1));
            format!("all = [{a}, {b}]")
        }
    };
    format!("{{ {text} }}")
}

fn any_actions(rng: &mut Rng) -> String {
    let actions = [
        "{ spawn = boat }",
        "{ spawn = few }",
        "{ spawn = ship }",
        "{ spawn = friend }",
        "{ spawn = mine }",
        "{ spawn = stores }",
        "{ shield = [boat, true] }",
        "{ shield = [boat, false] }",
        "{ strike = boat }",
        "{ strike = friend }",
        "{ order = [boat, fight] }",
        "{ order = [boat, stalk] }",
        "{ armour = [boat, all] }",
        "{ unleash = [boat, salvo] }",
        "drop_charges",
        "resupply",
    ];
    let list = (0..rng.below(5)).map(|_| actions[rng.below(actions.len())]);
    format!("[{}]", list.collect::<Vec<_>>().join(", "))
}

fn any_trigger(rng: &mut Rng) -> String {
    let then = [any_actions(rng), "[{ lose = L }]".into()];
    let when = any_condition(rng, 2);
    format!("{{ when = {when}, then = {} }}", then[rng.below(5) / 4])
}

fn any_mission(rng: &mut Rng) -> TextFile {
    let stage = |rng: &mut Rng| {
        let limit = [
            "",
            "limit_s = [2, 2, 2], ",
            "limit_s = [2, 2, 2], too_late = L, ",
        ];
        let begin = any_actions(rng);
        let until = any_condition(rng, 2);
        let limit = limit[rng.below(3)];
        let trigger = any_trigger(rng);
        format!("{limit}begin = {begin}, until = {until}, trigger = [{trigger}]")
    };
    let stages = [stage(rng), stage(rng)];
    // Every force must be spawned somewhere, which this does too late to matter.
    let all = "boat few ship friend"
        .split(' ')
        .map(|it| format!("{{ spawn = {it} }},"));
    let keys = format!(
        "periscope_only = {}\ntrigger = [{}, {}, {{ when.not.all = [], then = [{}] }}]",
        rng.below(3) == 0,
        any_trigger(rng),
        any_trigger(rng),
        all.collect::<String>()
    );
    mission(&keys, &[&stages[0], &stages[1]])
}

#[test]
fn no_mission_that_a_restless_player_wins_is_refused() {
    let world = World::reef();
    let catalogue = Catalogue::load(&RepoStorage).unwrap();
    let mut pathfinder = Pathfinder::new(&world);
    let mut won = 0;
    let mut refused = 0;
    for seed in 0..400 {
        let mut rng = Rng::new(seed, "missions");
        let file = any_mission(&mut rng);
        let difficulty = 1 + rng.below(3) as u8;
        let script = parse_script(&file).unwrap_or_else(|it| panic!("{it}\n{}", file.text));
        let hulls: Vec<_> = script.boats().map(|id| (id.get_ref(), 100.0)).collect();
        let possible = Possibilities::new(&script, &world, &hulls, difficulty);
        let result = winnable::validate(possible, &mut pathfinder);
        let params = SceneParams {
            online_seat: None,
            mode: Default::default(),
            scene: Scene::Mission(1),
            seed,
            difficulty,
            loadout: Loadout::default(),
        };
        let info = SceneInfo::from(script.clone());
        let mut session =
            PlaySession::new(&info, &world, &catalogue, &params, &RepoStorage).unwrap();
        let throttle = rng.below(2) as f32;
        let ballast = rng.between(-1.0, 1.0);
        for _ in 0..600 {
            let controls = Controls {
                throttle,
                ballast,
                fire: rng.below(90) == 0,
                ping: rng.below(90) == 0,
                toggle_mask: rng.below(90) == 0,
                ..Controls::default()
            };
            session.step(&world, controls);
        }
        let is_won = (session.debrief()).is_some_and(|it| it.outcome == Outcome::Won);
        assert!(!is_won || result.is_ok(), "{result:?}\n{}", file.text);
        won += usize::from(is_won);
        refused += usize::from(result.is_err());
    }
    assert!(won > 40 && refused > 40, "{won} won, {refused} refused");
}
