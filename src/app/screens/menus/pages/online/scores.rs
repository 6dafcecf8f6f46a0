//! The results page of a network match, with all eight boats.

use glam::Vec2;

use super::lobby;
use crate::app::input::Buttons;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{MenuAction, OnlineAction, Page};
use crate::app::screens::menus::pages::results::{add_sounds, verdict};
use crate::app::screens::menus::pages::{promotion, replays, standings};
use crate::app::screens::menus::widgets::{badge, rule};
use crate::app::ui::menu::{DrawItem, Icon, NinePatch};
use crate::app::ui::{AIR, ALARM, AMBER, Clock, DIM, IVORY, PHOSPHOR, Shape, text_style};
use crate::net::NetSession;
use crate::sim::match_rules::{MatchResults, Seat};
use crate::sim::mission::{Debrief, Outcome, PlaySession, Standings};

const TABLE: Shape = Shape::rectangle(10.0, 32.0, 300.0, 139.0);

/// The match that the player has just finished: their seat, their own debrief and the host's
/// results.
pub fn finished_match<'a>(
    online_match: Option<&'a PlaySession>,
    session: &NetSession,
) -> Option<(Seat, &'a Debrief, MatchResults)> {
    let online_match = online_match?;
    let (_, room) = session.room()?;
    Some((
        online_match.online_seat()?,
        online_match.debrief()?,
        room.results?,
    ))
}

pub fn lay_out(layout: &mut PageLayout, view: &MenuView) {
    layout.follows_play = true;
    if let Some(debrief) = view.online_match.and_then(PlaySession::debrief) {
        add_sounds(layout, debrief);
    }
    if let Some((_, debrief, results)) = finished_match(view.online_match, &view.comms.session)
        && let Some(standings) = view
            .online_match
            .and_then(|it| Standings::of_online(it, &results))
    {
        add_verdict(layout, view, &standings, debrief, &results);
        layout.bottom.add(DrawItem::Plate(NinePatch::Glass, TABLE));
        standings::add_table(&mut layout.bottom, view, &standings, TABLE);
    }
    let choices = [
        ("Rematch", MenuAction::Online(OnlineAction::Rematch)),
        ("Lobby", MenuAction::Back),
        ("Leave", MenuAction::Open(Page::ConfirmLeaveRoom)),
    ];
    layout.begin_buttons(0);
    layout.button_row(Shape::rectangle(10.0, 175.0, 300.0, 28.0), &choices);
    // The morse key has the middle of the footer, so this takes the place of the button for B.
    replays::add_save_button(layout, view, 60.0);
    layout
        .shortcuts
        .push((Buttons::B | Buttons::START, MenuAction::Back));
    layout.has_morse_key = true;
    layout.draw_chat = Some(lobby::draw_log);
    layout.footer(view, None);
    promotion::add_earnings(layout, view);
}

fn add_verdict(
    layout: &mut PageLayout,
    view: &MenuView,
    standings: &Standings,
    debrief: &Debrief,
    results: &MatchResults,
) {
    let top = &mut layout.top;
    let (word, colour) = verdict(debrief.outcome);
    let mode = results.scoreboard.mode.name();
    top.plate(NinePatch::Card, 30.0, 10.0, 340.0, 112.0);
    let over = format!("{mode}, {}", Clock::from_ticks(results.ticks));
    top.text(200.0, 19.0, text_style(AMBER).centred(), over);
    top.text(200.0, 34.0, text_style(colour).huge().centred(), word);
    let loss = standings::loss_line(view, standings).filter(|_| debrief.outcome != Outcome::Won);
    let reason_top = if loss.is_some() { 63.0 } else { 69.0 };
    top.text(
        200.0,
        reason_top,
        text_style(IVORY).centred(),
        &debrief.reason,
    );
    if let Some(loss) = loss {
        top.text(200.0, 75.0, text_style(IVORY).centred(), loss);
    }
    rule(top, 46.0, 88.0, 308.0);
    let team = standings.own.team();
    let [ours, theirs] = [team, team.other()].map(|team| results.scoreboard.points[team as usize]);
    top.text(186.0, 94.0, text_style(AIR).large().right_aligned(), ours);
    top.text(200.0, 94.0, text_style(DIM).large().centred(), "-");
    top.text(214.0, 94.0, text_style(ALARM).large(), theirs);
    badge(top, Vec2::new(56.0, 102.0), false, 1.0);
    top.text(66.0, 98.0, text_style(AIR), "YOUR SIDE");
    badge(top, Vec2::new(344.0, 102.0), true, 1.0);
    top.text(
        333.0,
        98.0,
        text_style(ALARM).right_aligned(),
        "THE OTHER SIDE",
    );

    let room = view.comms.session.room().map(|(_, room)| room);
    let next = match room.and_then(|room| room.starts_in_s) {
        Some(seconds) => format!("Next match in {seconds}"),
        None => {
            let present = room.into_iter().flat_map(|room| room.present());
            let ready = present.clone().filter(|(_, it)| it.choice.is_ready).count();
            format!("{ready} of {} for a rematch", present.count())
        }
    };
    top.plate(NinePatch::Card, 30.0, 127.0, 340.0, 26.0);
    top.icon(Icon::Salvage, 50.0, 140.0);
    top.text(
        61.0,
        136.0,
        text_style(AMBER),
        format!("Salvage earned: +{}", debrief.salvage),
    );
    top.text(354.0, 136.0, text_style(PHOSPHOR).right_aligned(), next);
}
