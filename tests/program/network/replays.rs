//! Replays of online matches.

use super::*;

#[test]
fn an_unattended_player_waits_for_the_replay_which_plays_to_the_same_result() {
    let folder = scratch("net-replay");
    let server = Server::start(&folder, "--match-seconds 4", usize::MAX);
    let options = "--autopilot --save-replay --data d --set name=Ada";
    let played = server.player(&folder, options).report();
    assert_eq!(played["screen"], "results");
    let file = played["replays_saved"][0].as_str().unwrap();
    assert_eq!(
        printed(&folder, &format!("check {file}")),
        format!("{file}: a replay, ok\n")
    );
    let watched = Process::player(&folder, &format!("--replay {file}")).report();
    assert_eq!(watched["replay"]["captain"], "Ada");
    assert_eq!(watched["replay"]["result"], played["outcome"]);
}
