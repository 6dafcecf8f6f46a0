//! A host's own maps as players meet them, with their games on a simulated network.

use std::fs;
use std::path::Path;

use super::*;
use crate::base::assets::Storage;
use crate::base::maths::TICKS_PER_SECOND as SECOND;
use crate::base::testing::FakeSdCard;
use crate::net::SessionStatus;
use crate::sim::sea::World;

/// The address of the first player to be added.
const HOST: &str = "10.0.0.2";
const CUBE: &[u8] = b"[[part]]\nsolid = true\nshape.block = { from = [0, 0, 0], to = [9, 9, 9] }";
const BARE_MAP: &str = "blocks = 6\nbases = [[40, 40], [140, 140]]\n";

fn card_with_cove() -> FakeSdCard {
    let card = FakeSdCard::default();
    for name in ["maps/cove.toml", "models/beacon.toml"] {
        let bytes = fs::read(Path::new("tests/samples/own-v1").join(name)).unwrap();
        card.write(&Path::new("d").join(name), &bytes).unwrap();
    }
    card
}

/// A card whose files have the names of the cove's and the reef's, and are nothing like them.
fn card_with_namesakes() -> FakeSdCard {
    let map = format!("name = Mine\n{BARE_MAP}");
    FakeSdCard::with_files(&[
        ("d/maps/cove.toml", map.as_bytes()),
        ("d/maps/reef.toml", map.as_bytes()),
        ("d/models/beacon.toml", CUBE),
        ("d/models/wreck.toml", CUBE),
    ])
}

fn world(rig: &OnlineRig, who: usize) -> &World {
    &rig.games[who].sea_screen().unwrap().world
}

fn notices(rig: &OnlineRig, who: usize) -> String {
    let notice = rig.games[who].services.profile.notice();
    notice.unwrap_or_default().into()
}

#[test]
fn guests_vote_for_a_servers_map_and_all_see_it_whatever_their_own_folders_hold() {
    let mut rig = OnlineRig::new();
    rig.server.offer_maps(&card_with_cove(), Path::new("d"));
    let ada = rig.add_member("Ada");
    let card = card_with_namesakes();
    let ben = rig.add_player(&card, &format!("--join {SERVER}"));
    rig.until(|rig| rig.screen(ben) == "lobby");
    let files_before = Vec::from_iter(card.files.borrow().keys().cloned());
    // One step back from `Any` is the last of the list.
    rig.press(ada, "UP UP LEFT");
    assert!(rig.shows(ada, "CUSTOM") && rig.shows(ben, "Maud's Cove (custom): 1"));
    rig.press(ada, "[READY]");
    rig.press(ben, "[READY]");
    rig.until(|rig| rig.shows(ada, "Getting Maud's Cove from the host"));
    rig.until(|rig| [ada, ben].iter().all(|&who| rig.screen(who) == "voyage"));
    assert_eq!(report(&rig.games[ben])["scene"], "battle-custom");
    assert_eq!(world(&rig, ben).map.name, "Maud's Cove");
    assert_eq!(
        format!("{:?}", world(&rig, ada)),
        format!("{:?}", world(&rig, ben))
    );
    assert!(card.files.borrow().keys().eq(&files_before));
    rig.until(|rig| rig.games[ada].flow.menus.is_some() && rig.games[ben].flow.menus.is_some());
    assert_eq!(
        report(&rig.games[ada])["hash"],
        report(&rig.games[ben])["hash"]
    );
    assert_ne!(report(&rig.games[ada])["outcome"], "playing");
}

#[test]
fn a_hosts_own_reef_is_a_custom_map_and_the_games_reef_stays_the_games() {
    for (scene, name) in [
        ("battle-reef", World::reef().map.name),
        ("maps/reef", "Mine".into()),
    ] {
        let mut rig = OnlineRig::new();
        let host = rig.add_player(&card_with_namesakes(), "--host lan --autopilot");
        let guest = rig.add_player(
            &FakeSdCard::default(),
            &format!("--join {HOST} --autopilot --scene {scene}"),
        );
        rig.until(|rig| [host, guest].iter().all(|&who| rig.screen(who) == "voyage"));
        assert_eq!(world(&rig, guest).map.name, name);
        assert_eq!(
            format!("{:?}", world(&rig, host)),
            format!("{:?}", world(&rig, guest))
        );
    }
}

#[test]
fn a_host_is_told_of_a_map_that_is_not_offered_and_so_is_a_guest_who_names_it() {
    let mut rig = OnlineRig::new();
    let card = FakeSdCard::with_files(&[(
        "d/maps/pond.toml",
        b"name = Pond\nbases = [[9, 9], [19, 9]]",
    )]);
    let host = rig.add_player(&card, "--host lan");
    let guest = rig.add_player(
        &FakeSdCard::default(),
        &format!("--join {HOST} --scene maps/pond"),
    );
    rig.until(|rig| rig.screen(guest) == "lobby");
    rig.wait(SECOND / 2);
    let cause = "Not offered online: maps/pond.toml:2: the bases must be at least 60 m apart";
    assert_eq!(notices(&rig, host), cause);
    assert_eq!(notices(&rig, guest), "The host does not offer maps/pond.");
}

#[test]
fn a_rude_name_of_a_map_is_hidden_in_the_lobby_and_at_sea() {
    let mut rig = OnlineRig::new();
    let map = format!("name = 'Fuck Bay'\n{BARE_MAP}");
    let card = FakeSdCard::with_files(&[("d/maps/bay.toml", map.as_bytes())]);
    rig.server.offer_maps(&card, Path::new("d"));
    let options = format!("--join {SERVER} --scene maps/bay --autopilot");
    let who = rig.add_player(&FakeSdCard::default(), &options);
    rig.until(|rig| rig.shows(who, "**** Bay (custom): 1"));
    rig.until(|rig| rig.screen(who) == "voyage");
    assert_eq!(rig.games[who].sea_screen().unwrap().info.name, "**** Bay");
    rig.press(who, "START");
    assert!(rig.shows(who, "**** Bay"));
}

/// A host's storage with a model of the game's that no guest has, as a modified game might.
struct ModifiedGame(FakeSdCard);

impl Storage for ModifiedGame {
    fn read_romfs(&self, name: &str) -> std::io::Result<Vec<u8>> {
        self.0.read_romfs(&name.replace("/moon.", "/buoy."))
    }

    fn read_at_most(&self, path: &Path, max_bytes: usize) -> std::io::Result<Vec<u8>> {
        self.0.read_at_most(path, max_bytes)
    }

    fn list(&self, folder: &Path) -> std::io::Result<Vec<String>> {
        self.0.list(folder)
    }
}

#[test]
fn a_guest_who_cant_play_a_map_leaves_the_room_and_is_told_why() {
    let mut rig = OnlineRig::new();
    let map = format!("name = Bay\n{BARE_MAP}[[growth]]\nmodel = moon");
    let card = FakeSdCard::with_files(&[("d/maps/bay.toml", map.as_bytes())]);
    rig.server.offer_maps(&ModifiedGame(card), Path::new("d"));
    let options = format!("--join {SERVER} --scene maps/bay --autopilot");
    let who = rig.add_player(&FakeSdCard::default(), &options);
    rig.until(|rig| {
        matches!(rig.status(who), SessionStatus::Failed(_)) && !rig.games[who].is_loading()
    });
    let SessionStatus::Failed(why) = rig.status(who) else {
        unreachable!()
    };
    let cause = "The host's map can't be played: maps/bay.toml:5: there is no model `moon`";
    assert_eq!(why.to_string(), cause);
    assert!(rig.shows(who, "`moon`"));
    assert_eq!(report(&rig.games[who])["scene"], "title");
    rig.wait(SECOND);
    assert_eq!(rig.server.players(), 0);
}
