//! Sheets of the menus: walks through their pages, with each top screen over its touch screen.

use std::path::Path;

use super::write;
use crate::app::game::Game;
use crate::app::game::testing::{OnlineRig, card_with_server, moves, probe};
use crate::app::options::Options;
use crate::base::maths::TICKS_PER_SECOND as SECOND;
use crate::desktop::Outcome;
use crate::desktop::runner::Runner;
use crate::gpu::frame::RenderTarget;
use crate::net::parse_page_link;
use crate::sim::replay::testing::SAMPLE;

/// A step that presses nothing, and lets the game play on until the screen changes.
const PLAY_ON: &str = "...";
/// A step after which the autopilot leaves the menus alone.
const TAKE_OVER: &str = "!";
/// Long enough for a page to slide in, and for a briefing's line to be typed.
const SETTLING_TICKS: u32 = 2 * SECOND;

/// A sheet's name, the options that its game starts with, and its steps, each of which is pictured.
/// They fill rows of three or of four. A step is a script of [`moves`].
type Walk = (&'static str, &'static str, &'static [&'static str]);

#[rustfmt::skip]
const WALKS: [Walk; 11] = [
    ("modes", "", &["", "[Campaign]", "A", "B B [Battle]", "B [Salvager]", "B [Periscope]", "B [Replays]", "X"]),
    ("logbook", "", &["X", "R", "R", "R"]),
    ("shipyard", "", &["[Shipyard]", "RIGHT", "X", "R", "X", "R", "RIGHT", "LEFT A"]),
    ("settings", "", &["[Settings]", "[Sound]", "[Buttons]", "[Ahead]", "START X", "[Screen]", "[Speed]"]),
    ("pause", "--scene battle-reef", &["START", "[Captains]", "B [Leave]", "B [Leave] [Leave] B [Replays] A"]),
    ("results", "--scene periscope-1 --autopilot", &[PLAY_ON, "", "A", "A"]),
    ("lessons", "--autopilot", &["[Morse]", "L", "R A", PLAY_ON]),
    ("patrol", "", &["[Patrol]", "[From a seed]", "[4] [2] [Done]", "X"]),
    ("leg", "--scene patrol --set difficulty=1 --autopilot", &[PLAY_ON, TAKE_OVER, PLAY_ON, "A"]),
    ("online", "", &["[Multiplayer]", "X", "B [LAN]", "B [Server]", "A", "[Join by code]", "B [Morse lounge]", "A"]),
    ("lobby", "", &["[Multiplayer] [Server] A", "[Quick match]", "[Invite]", "B [READY]", PLAY_ON, PLAY_ON, "[Lobby]"]),
];

pub fn all(folder: &Path) -> Outcome {
    for walk in WALKS {
        let mut runner = Runner::new(Options::default())?;
        let mut pages = Vec::new();
        follow(walk, |game| {
            std::mem::swap(&mut runner.game, game);
            runner.draw()?;
            std::mem::swap(&mut runner.game, game);
            pages.push(
                [RenderTarget::Left, RenderTarget::Bottom].map(|it| runner.pica.screenshot(it)),
            );
            Ok(())
        })?;
        let columns = if pages.len() % 3 == 0 { 3 } else { 4 };
        let mut pictures = Vec::new();
        for row in pages.chunks(columns) {
            for screen in 0..2 {
                pictures.extend(row.iter().map(|it| it[screen].clone()));
            }
        }
        write(folder, &format!("screens-{}", walk.0), columns, &pictures)?;
    }
    Ok(())
}

/// Takes a walk, beside a server on a simulated network, and gives `look` the game after each step.
fn follow((_, options, steps): Walk, mut look: impl FnMut(&mut Game) -> Outcome) -> Outcome {
    let card = card_with_server();
    (card.files.borrow_mut()).insert("d/replays/1.replay".into(), SAMPLE.into());
    let mut rig = OnlineRig::new();
    rig.restart_server(|config| config.page = parse_page_link("https://sea.example/").ok());
    let who = rig.add_player(&card, &format!("--set slider=0 {options}"));
    rig.games[who].mute();
    for &step in steps {
        if step == PLAY_ON {
            let before = probe::screen(&rig.games[who]);
            let has_changed = (0..600 * SECOND).any(|_| {
                rig.wait(1);
                ![before, "loading"].contains(&probe::screen(&rig.games[who]))
            });
            if !has_changed {
                return Err(format!("`{options}` stays at `{before}`").into());
            }
        } else if step == TAKE_OVER {
            probe::stop_autopilot(&mut rig.games[who]);
        } else {
            moves(step).for_each(|one| rig.press(who, one));
        }
        rig.wait(SETTLING_TICKS);
        look(&mut rig.games[who])?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn sweep_the_walks_still_lead_to_the_screens_that_they_are_for() {
        let mut reached = BTreeSet::new();
        for walk in WALKS {
            let look = |game: &mut Game| {
                reached.insert(probe::screen(game));
                Ok(())
            };
            follow(walk, look).unwrap();
        }
        let wanted = "title campaign briefing battle salvager periscope replays replay logbook shipyard \
            settings binding pause captains results promotion lessons lesson grade patrol chart \
            multiplayer lounge lobby";
        let missed = Vec::from_iter(wanted.split(' ').filter(|it| !reached.contains(it)));
        assert!(missed.is_empty(), "{missed:?}");
    }
}
