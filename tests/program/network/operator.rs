//! A public server as its operator runs it: its folder, its flags, its sockets and its log.

use serde_json::json;

use super::*;

const BANNED: &str = "You are banned from this server.";

/// Starts a server on the data folder `sea`, with matches of one second.
fn serve(folder: &Path, flags: &str) -> Server {
    let flags = format!("--data sea --match-seconds 1 {flags}");
    Server::start(folder, &flags, usize::MAX)
}

fn write(folder: &Path, name: &str, text: &str) {
    fs::create_dir_all(folder.join("sea")).unwrap();
    fs::write(folder.join("sea").join(name), text).unwrap();
}

/// Stops a server, and returns all that it has logged.
fn whole_log(mut server: Server) -> String {
    server.process.signal("TERM");
    assert_eq!(server.process.end(), (Some(0), String::new()));
    server.logs(1, "stopped");
    server.log.join("\n")
}

#[test]
fn a_servers_name_and_message_reach_a_game_and_a_flag_wins_over_the_file() {
    let folder = scratch("server-name");
    let text = "name = \"North Sea\"\r\nmessage = \"Be kind, Jörg.\"\r\n";
    write(&folder, "server.toml", text);
    let server = serve(&folder, "--name Baltic");
    let report = server.player(&folder, "--autopilot").report();
    let wanted = json!({ "name": "Baltic", "message": "Be kind, Jörg." });
    assert_eq!(report["net"]["server"], wanted);
}

#[test]
fn only_the_password_admits_a_player_and_no_password_or_code_reaches_the_log() {
    let folder = scratch("server-password");
    write(&folder, "server.toml", "password = Sesame");
    let server = serve(&folder, "");
    let player = |options: &str| {
        let options = format!("--join {} --autopilot {options}", server.address);
        Process::player(&folder, &options)
    };
    player("--password Barley").assert_fails(1, "That is not this server's password.");
    let players = ["", "--room grotto"].map(|room| player(&format!("--password Sesame {room}")));
    let [public, private] = players.map(|it| it.report()["net"]["room"].take());
    assert_eq!(private, "GROTTO");

    let log = whole_log(server).to_uppercase();
    assert_eq!(log.matches("RESULT").count(), 2, "{log}");
    for secret in ["SESAME", "BARLEY", "GROTTO", public.as_str().unwrap()] {
        assert!(!log.contains(secret), "{secret}: {log}");
    }
}

#[test]
fn a_ban_added_while_the_server_runs_turns_out_a_key_and_then_an_address() {
    let folder = scratch("server-bans");
    let mut server = serve(&folder, "");
    let nemo = server.player(&folder, "--data nemo --set name=NEMO");
    let joined = server.logged_after("\"NEMO\" joined");
    let (_, key) = joined.split_once("with key ").unwrap();
    let ahab = server.player(&folder, "--set name=AHAB");
    server.logs(1, "\"AHAB\" joined");

    write(&folder, "bans.txt", &format!("NEMO\n{key} # NEMO\n"));
    nemo.assert_fails(1, BANNED);
    server.logs(1, "bans.txt:1: `NEMO` is not a key");
    fs::remove_file(folder.join("sea/bans.txt")).unwrap();
    server.logs(1, "the bans stay as they were");
    server
        .player(&folder, "--data nemo")
        .assert_fails(1, BANNED);

    write(&folder, "bans.txt", "127.0.0.0/8");
    ahab.assert_fails(1, BANNED);
    assert!(server.logs(2, "bans in force: 1") < server.logs(1, "\"AHAB\" left"));
    write(&folder, "bans.txt", "");
    server.logs(2, "bans in force: 0");
    let _nemo = server.player(&folder, "--data nemo --set name=NEMO");
    server.logs(2, "\"NEMO\" joined");
}

#[test]
fn a_player_on_ipv4_and_one_on_ipv6_share_a_room() {
    let folder = scratch("server-ipv6");
    let mut server = serve(&folder, "--bind [::]:0 --match-seconds 8");
    let port = server.logged_after("listening on [::1]:");
    let options = format!("--autopilot --join [::1]:{port} --room den");
    let players = [
        server.player(&folder, "--autopilot"),
        Process::player(&folder, &options),
    ];
    let first_result = server.logs(1, "room 1: result");
    assert!(server.logs(1, "joined from 127.0.0.1:") < first_result);
    assert!(server.logs(1, "joined from [::1]:") < first_result);
    let [four, six] = players.map(Process::report);
    assert_eq!(four["hash"], six["hash"]);
    assert_ne!(four["net"]["team"], six["net"]["team"]);
}

#[test]
fn a_servers_key_outlasts_a_restart_only_with_a_data_folder() {
    let folder = scratch("server-key");
    let key_line = |flags: &str| {
        let mut server = Server::start(&folder, flags, usize::MAX);
        let line = server.logged_after("server key ");
        let (key, remark) = line.split_once(": ").unwrap();
        (key.to_owned(), remark.to_owned())
    };
    let (key, remark) = key_line("--data sea");
    assert_eq!(remark, "new, and kept in sea/identity.key");
    let again = key_line("--data sea");
    assert_eq!(again, (key, "from sea/identity.key".into()));
    let (key, remark) = key_line("");
    assert!(remark.contains("new at each start"), "{remark}");
    assert_ne!(key_line("").0, key);
}

#[test]
fn a_misspelt_password_stops_the_start_as_it_fails_the_check() {
    let folder = scratch("server-misspelt");
    write(&folder, "server.toml", "name = Sea\npasword = Sesame\n");
    let words = format!("serve --bind {ANY_PORT} --data sea");
    let (status, said) = Process::start(&folder, &words).end();
    assert_eq!(status, Some(2));
    let cause = "halocline: sea/server.toml:2: unknown field `pasword`";
    assert!(said.starts_with(cause), "{said}");
    let checked = Process::start(&folder, "check sea/server.toml").end();
    assert_eq!(checked, (status, said));
}

#[test]
fn a_match_is_played_out_among_rooms_that_tick_on_several_threads() {
    let folder = scratch("server-threads");
    let mut server = serve(&folder, "--threads 3 --status-seconds 1");
    let player =
        |options: String| Process::player(&folder, &format!("--join {} {options}", server.address));
    // These eight are never ready, so their rooms stay open throughout.
    let _idlers = Vec::from_iter((0..8).map(|room| player(format!("--room idle-{room}"))));
    server.logs(1, "status: rooms=8 players=8 ticks=60 late=");
    let report = server.player(&folder, "--autopilot").report();
    assert_ne!(report["outcome"], "playing");
    server.logs(1, "room 9: result");
}
