//! Refusals, signals and other ends, and what each side is told.

use super::*;

#[test]
fn a_ninth_player_watches_and_all_are_told_when_the_server_is_stopped() {
    let folder = scratch("net-full");
    let mut server = Server::start(&folder, "", usize::MAX);
    let players = [(); 8].map(|()| server.player(&folder, ""));
    server.logs(8, "joined");
    let ninth = server.player(&folder, "");
    server.logs(1, "watched from");

    server.process.signal("TERM");
    for player in players.into_iter().chain([ninth]) {
        player.assert_fails(1, "The server is shutting down.");
    }
    assert_eq!(server.process.end(), (Some(0), String::new()));
    server.logs(1, "stopped");
}

#[test]
fn a_run_that_is_told_to_stop_writes_its_recording_and_prints_no_report() {
    let folder = scratch("net-stopped");
    let mut server = Server::start(&folder, "", usize::MAX);
    let mut player = server.player(&folder, "--record kept.txt");
    server.logs(1, "joined");
    player.signal("TERM");
    assert_eq!(player.end(), (None, String::new()));
    assert_eq!(all_of(player.0.stdout.take()), "");
    let kept = fs::read_to_string(folder.join("kept.txt")).unwrap();
    assert!(kept.starts_with("version 1"), "{kept}");
}

#[test]
fn a_server_whose_log_is_closed_serves_on_until_it_is_interrupted() {
    let folder = scratch("net-no-log");
    let mut server = Server::start(&folder, "", 1);
    let player = server.player(&folder, "");
    advertises(
        &server.address,
        |it| matches!(it, Advert::Server(server) if server.players == 1),
    );
    server.process.signal("INT");
    player.assert_fails(1, "The server is shutting down.");
    assert_eq!(server.process.end(), (Some(0), String::new()));
}

#[test]
fn a_silent_host_a_port_in_use_and_a_bad_flag_each_get_one_plain_line() {
    let folder = scratch("net-plain");
    let silent = UdpSocket::bind(ANY_PORT).unwrap();
    let address = silent.local_addr().unwrap();
    let player = Process::player(&folder, &format!("--join {address}"));
    let in_use = format!("--bind: Port {} is already in use.", address.port());
    for (flags, cause) in [
        ("", in_use.as_str()),
        (
            "--bind 80",
            "--bind: `80` is not an ADDR:PORT, such as 0.0.0.0:47311 or [::]:47311",
        ),
        (
            "--rooms 0",
            "--rooms must be a whole number from 1 to 1000, not `0`",
        ),
        ("--fish", "invalid option '--fish': see `halocline --help`"),
    ] {
        Process::start(&folder, &format!("serve --bind {address} {flags}")).assert_fails(2, cause);
    }
    player.assert_fails(
        1,
        "Nobody answered. Check the address, and that the host is running.",
    );
}
