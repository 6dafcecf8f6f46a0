//! What follows from players' and servers' keys: seats, mutes, a changed key and a restart.

use std::os::unix::fs::PermissionsExt;

use super::*;

#[test]
fn a_dropped_players_boat_waits_for_their_data_folder_and_not_for_their_name() {
    let folder = scratch("net-namesake");
    let mut server = Server::start(&folder, "", usize::MAX);
    let nemo = |server: &Server, data: &str| {
        server.player(
            &folder,
            &format!("--autopilot --set name=NEMO --data {data}"),
        )
    };
    let first = nemo(&server, "own");
    server.logs(1, "match started");
    drop(first);
    server.logs(1, "\"NEMO\" dropped");
    let _namesake = nemo(&server, "other");
    let joined = server.logs(1, "\"NEMO 2\" joined");
    let _again = nemo(&server, "own");
    assert!(joined < server.logs(1, "\"NEMO\" came back"));
    // A second window on a folder that is in use is somebody else.
    let _second_window = nemo(&server, "own");
    server.logs(1, "\"NEMO 3\" joined");

    let key = fs::metadata(folder.join("own/identity.key")).unwrap();
    assert_eq!(key.permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_mute_outlasts_the_run_follows_a_renamed_player_and_spares_a_namesake() {
    let folder = scratch("net-mutes");
    let mut server = Server::start(&folder, "", usize::MAX);
    let talker = |server: &Server, room: &str, (data, name): (&str, &str), letter: &str| {
        let script = (1..400).map(|turn| chat::keyed(75 * turn, &[letter; 3]));
        fs::write(
            folder.join(format!("{data}.txt")),
            String::from_iter(script),
        )
        .unwrap();
        let options = format!("--data {data} --input {data}.txt --set name={name}");
        server.player(
            &folder,
            &format!("--lounge --room {room} --ticks 99999 {options}"),
        )
    };
    let listener = |server: &Server, room: &str, options: &str| {
        server.player(
            &folder,
            &format!("--lounge --room {room} --ticks 300 {options}"),
        )
    };
    let pest = talker(&server, "one", ("pest", "PEST"), ".");
    server.logs(1, "\"PEST\" joined");
    // Opens the captains' page, and mutes the only one on it.
    fs::write(folder.join("mute.txt"), "260 +A\n262 -A\n280 +A\n282 -A").unwrap();
    let first = listener(&server, "one", "--data own --input mute.txt");
    assert_eq!(first.report()["screen"], "captains");
    drop(pest);

    let _renamed = talker(&server, "two", ("pest", "SAINT"), ".");
    let _namesake = talker(&server, "two", ("other", "PEST"), "..");
    server.logs(1, "\"SAINT\" joined");
    server.logs(2, "\"PEST\" joined");
    let [muting, hearing] = ["--data own", ""].map(|options| listener(&server, "two", options));
    let heard = [muting, hearing].map(|player| {
        let chat = player.report()["chat"].to_string();
        ["EEE", "III"].map(|text| chat.contains(text))
    });
    assert_eq!(heard, [[false, true], [true, true]]);
}

#[test]
fn a_run_sends_nothing_to_a_server_whose_kept_key_has_changed_and_says_which_line_to_delete() {
    let folder = scratch("net-changed-key");
    let visit = |server: &Server| server.player(&folder, "--data own --ticks 120 --set name=NEMO");
    let server = Server::start(&folder, "--data first", usize::MAX);
    assert_eq!(visit(&server).report()["screen"], "lobby");
    let server = server.restart(&folder, "--data first");
    assert_eq!(visit(&server).report()["screen"], "lobby");

    let mut server = server.restart(&folder, "--data second");
    let (status, error) = visit(&server).end();
    let address = server.address.clone();
    let advice =
        format!("delete the line that starts with `{address}` from own/server-keys.txt.\n");
    assert!(
        error.contains("key has changed") && error.ends_with(&advice),
        "{error}"
    );
    assert_eq!(status, Some(1));

    let file = folder.join("own/server-keys.txt");
    let text = fs::read_to_string(&file).unwrap();
    let kept = text.lines().filter(|line| !line.starts_with(&address));
    fs::write(&file, Vec::from_iter(kept).join("\n")).unwrap();
    let _trusting = server.player(&folder, "--data own --set name=AHAB");
    server.logs(1, "\"AHAB\" joined");
    assert!(!server.log.concat().contains("NEMO"));
}

#[test]
fn a_player_is_told_of_a_restart_and_then_only_warned_of_a_temporary_keys_change() {
    let folder = scratch("net-restart");
    let mut server = Server::start(&folder, "", usize::MAX);
    let player = server.player(&folder, "--data own --autopilot");
    server.logs(1, "match started");
    let server = server.restart(&folder, "");
    player.assert_fails(1, "The server has restarted, and lost its rooms.");

    let (status, notice) = server.player(&folder, "--data own --ticks 120").end();
    assert!(
        status == Some(0) && notice.contains("has a new key"),
        "{notice}"
    );
}
