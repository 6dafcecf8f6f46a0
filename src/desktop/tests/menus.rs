//! The menus and the changes of scene, as the GPU sees them.

use super::budget::assert_fits;
use super::*;
use crate::app::game::testing::{
    OnlineRig, SERVER, card_with_server, events_for, moves, still_loading,
};
use crate::app::platform::Sockets;
use crate::base::maths::TICKS_PER_SECOND;
use crate::base::testing::FakeSdCard;
use crate::gpu::frame::{RenderTarget, STREAM_BYTES, Upload};
use crate::net::{parse_listed_server, parse_server_message, parse_server_name};
use crate::sim::match_rules::SEATS;
use crate::sim::replay::testing::SAMPLE;

/// Makes some [`moves`], checking every frame: against the budget, or while a scene loads, only that
/// the GPU accepts it. Returns the net number of buffers and textures created, and the highest id used.
fn press(runner: &mut Runner, script: &str) -> (isize, u16) {
    let mut stream = vec![0; STREAM_BYTES / 4];
    let mut held = 0;
    let mut highest = 0;
    for one in moves(script) {
        let mut events = &events_for(&runner.game, one).map(|kind| Event { moment: 0, kind })[..];
        while !events.is_empty() || runner.game.is_loading() {
            runner.tick(std::mem::take(&mut events)).unwrap();
            if runner.game.is_loading() {
                let console = &mut **runner;
                console.game.draw(&mut console.frame, &mut stream);
                let stream = bytemuck::cast_slice(&stream);
                console.pica.validate(&console.frame, stream).unwrap();
            } else {
                assert_fits(runner, &format!("{one} in {script}"))
            }
            for upload in &runner.frame.uploads {
                let (change, id) = match upload {
                    Upload::Buffer(id, _) => (1, id.0),
                    Upload::Texture(id, _) => (1, id.0),
                    Upload::RetireBuffer(_) | Upload::RetireTexture(_) => (-1, 0),
                };
                held += change;
                highest = highest.max(id);
            }
        }
    }
    (held, highest)
}

#[test]
fn every_page_fits_the_budget_and_the_shipyard_leaves_nothing_behind() {
    let mut runner = drawn("--scene title --set slider=1 --set name=NEMO", 1);
    for pages in [
        "[Campaign] A B B",
        "[Battle] B [Salvager] B",
        "[Patrol] [From a seed] START B",
        "[Morse] R DOWN R DOWN B",
        "X [Rescues] DOWN B",
        "[Shipyard] L A DOWN R RIGHT B B",
        "[Shipyard] RIGHT DOWN R DOWN R RIGHT B",
        "[Settings] [Sound] [Buttons] [Ahead] START [Screen] DOWN A [Speed] B",
        "[Multiplayer] [Server] [Add an address] A START B B",
    ] {
        assert_eq!(press(&mut runner, pages).0, 0, "{pages}");
    }
}

#[test]
fn every_node_of_a_patrols_chart_fits_the_budget() {
    let mut runner = drawn("--scene patrol --set slider=1", 1);
    let across = "RIGHT RIGHT RIGHT RIGHT";
    press(
        &mut runner,
        &format!("{across} RIGHT RIGHT UP {across} UP {across} X B"),
    );
}

#[test]
fn changing_scene_again_and_again_holds_no_more_and_reuses_ids() {
    let mut runner = drawn("--scene reef --set slider=1 --set fish=64", 1);
    let rounds = [(); 4].map(|()| {
        press(
            &mut runner,
            "START [Restart] START [Leave] [Shipyard] B [Free dive]",
        )
    });
    assert!(rounds[0].1 > 10);
    assert_eq!(rounds, [(0, rounds[0].1); 4]);
}

#[test]
fn the_notice_about_sound_covers_neither_a_chart_nor_the_controls() {
    const CHART_TOP: usize = 68;
    for (scene, buttons) in [
        ("title", "[Battle]"),
        ("reef", "START"),
        ("reef", "START [Controls]"),
    ] {
        let [plain, told] = [false, true].map(|is_told| {
            let mut runner = played(&format!("--scene {scene} --set fish=0 --set slider=1"), 1);
            press(&mut runner, buttons);
            if is_told {
                runner.game.notify(crate::app::platform::NO_DSP_FIRMWARE);
            }
            wait(&mut runner, 30);
            runner.draw().unwrap();
            runner.pica.screenshot(RenderTarget::Left).rgb
        });
        let row = CHART_TOP * 400 * 3;
        assert!(plain[..row] != told[..row], "{buttons}: it is shown");
        assert!(
            plain[row..] == told[row..],
            "{buttons}: it covers something"
        );
    }
}

#[test]
fn the_online_pages_fit_the_budget_with_full_lists_and_a_busy_lounge() {
    let mut rig = OnlineRig::new();
    rig.restart_server(|config| {
        config.info.name = parse_server_name("The North Sea Fleet Club").unwrap();
        config.info.message = parse_server_message(&"Be kind, and key slowly. ".repeat(6)).unwrap();
        config.other_servers = vec![parse_listed_server(SERVER).unwrap(); 16];
    });
    let who = rig.add_player(&card_with_server(), "--set slider=1");
    let mut runner = Runner::new(Options::default()).unwrap();
    let mut check = |rig: &mut OnlineRig, moves| {
        rig.press(who, moves);
        rig.wait(TICKS_PER_SECOND);
        std::mem::swap(&mut runner.game, &mut rig.games[who]);
        assert_fits(&mut runner, moves);
        std::mem::swap(&mut runner.game, &mut rig.games[who]);
    };
    for moves in [
        "[Multiplayer] X",
        "B [Server]",
        "A",
        "[Other servers]",
        "B",
        "[Morse lounge]",
        "A",
    ] {
        check(&mut rig, moves);
    }
    for number in 1..SEATS {
        let options = format!("--join {SERVER} --lounge --set name=Wanderwell_{number}");
        let other = rig.add_player(&FakeSdCard::default(), &options);
        rig.until(|rig| rig.screen(other) == "lounge");
        rig.say(other, "CQ CQ 0123456789 THE SEA IS CALM");
        rig.say(other, "QUIET NIGHT UNDER THE ICE, OVER?");
    }
    for moves in ["", "Y", "UP", "A"] {
        check(&mut rig, moves);
    }
}

#[test]
fn the_list_of_replays_and_the_viewer_fit_the_budget() {
    let names = Vec::from_iter((0..7).map(|number| format!("d/replays/{number}.replay")));
    let files = Vec::from_iter(names.iter().map(|name| (name.as_str(), SAMPLE)));
    let mut runner = Runner::new(Options::default()).unwrap();
    let network = Box::new(Sockets::loopback_only());
    runner.game = still_loading(network, &FakeSdCard::with_files(&files), "--set slider=1");
    while runner.game.is_loading() {
        wait(&mut runner, 1);
    }
    press(&mut runner, "[Replays]");
    wait(&mut runner, 10);
    press(&mut runner, "DOWN X B R A");
    assert!(runner.game.sea_screen().unwrap().replay_view().is_some());
    press(
        &mut runner,
        "RIGHT RIGHT RIGHT RIGHT L X Y RIGHT RIGHT RIGHT B",
    );
}
