//! What came of a match on the network, for all eight boats.

use glam::Vec2;

use super::super::layout::{DIM, Layout, badge, cell, ink, rule};
use super::super::page::{Act, Facts, Page};
use super::super::results::verdict;
use super::Request;
use crate::contest::{SEATS, call_sign};
use crate::maths::TICKS_PER_SECOND;
use crate::mission::{Debrief, Sortie};
use crate::net::{Results, Session, team_of};
use crate::ui::menu::{Icon, Mark, Plate, Shape};
use crate::ui::{AIR, ALARM, AMBER, IVORY, PHOSPHOR};

/// Where each column of figures ends.
const COLUMNS: [f32; 3] = [190.0, 228.0, 298.0];
const ROW_PITCH: f32 = 14.0;

/// The match that the player has just finished: their seat in it, their own account and the host's.
pub fn finished<'a>(
    bout: Option<&'a Sortie>,
    session: &Session,
) -> Option<(usize, &'a Debrief, Results)> {
    let (bout, (_, room)) = (bout?, session.room()?);
    Some((bout.replica()?.seat, bout.debrief()?, room.results?))
}

pub fn lay_out(layout: &mut Layout, facts: &Facts) {
    layout.heading(facts, "RESULTS");
    if let Some((own, debrief, results)) = finished(facts.bout, &facts.shack.session) {
        announce(layout, facts, own, debrief, &results);
        table(layout, own, &results);
    }
    let choices = [
        ("Rematch", Act::Request(Request::Rematch)),
        ("Lobby", Act::Back),
        ("Leave", Act::Open(Page::Parting)),
    ];
    layout.begin(0);
    let row = Shape::rectangle(10.0, 175.0, 300.0, 28.0);
    for (index, (name, act)) in choices.into_iter().enumerate() {
        layout.button(cell(row, [choices.len(), 1], index), name, act);
    }
    (layout.has_morse_key, layout.has_room_log) = (true, true);
    layout.foot(facts, Some(("Lobby", Act::Back)));
}

fn announce(layout: &mut Layout, facts: &Facts, own: usize, debrief: &Debrief, results: &Results) {
    let (top, (word, colour)) = (&mut layout.top, verdict(debrief.outcome));
    let seconds = results.ticks / TICKS_PER_SECOND;
    let mode = results.standing.mode.name();
    top.plate(Plate::Card, 30.0, 10.0, 340.0, 112.0);
    let over = format!("{mode}, {}:{:02}", seconds / 60, seconds % 60);
    top.text(200.0, 19.0, ink(AMBER).centred(), over);
    top.text(200.0, 34.0, ink(colour).huge().centred(), word);
    top.text(200.0, 67.0, ink(IVORY).centred(), &debrief.reason);
    rule(top, 46.0, 83.0, 308.0);
    let team = team_of(own);
    let [ours, theirs] = [team, team.other()].map(|team| results.standing.points[team as usize]);
    top.text(186.0, 94.0, ink(AIR).large().to_the_left(), ours);
    top.text(200.0, 94.0, ink(DIM).large().centred(), "-");
    top.text(214.0, 94.0, ink(ALARM).large(), theirs);
    badge(top, Vec2::new(56.0, 102.0), false, 1.0);
    top.text(66.0, 98.0, ink(AIR), "YOUR SIDE");
    badge(top, Vec2::new(344.0, 102.0), true, 1.0);
    top.text(333.0, 98.0, ink(ALARM).to_the_left(), "THE OTHER SIDE");

    let room = facts.shack.session.room().map(|(_, room)| room);
    let next = match room.and_then(|room| room.starts_in_s) {
        Some(seconds) => format!("Next match in {seconds}"),
        None => {
            let present = room.into_iter().flat_map(|room| room.present());
            let ready = present.clone().filter(|(_, it)| it.choice.is_ready).count();
            format!("{ready} of {} for a rematch", present.count())
        }
    };
    top.plate(Plate::Card, 30.0, 127.0, 340.0, 26.0);
    top.icon(Icon::Salvage, 50.0, 140.0);
    top.text(
        61.0,
        136.0,
        ink(AMBER),
        format!("Salvage earned: +{}", debrief.salvage),
    );
    top.text(354.0, 136.0, ink(PHOSPHOR).to_the_left(), next);
}

/// The player's side first, and on each the best first.
fn table(layout: &mut Layout, own: usize, results: &Results) {
    let bottom = &mut layout.bottom;
    bottom.plate(Plate::Glass, 10.0, 32.0, 300.0, 139.0);
    bottom.text(34.0, 39.0, ink(AMBER), "Captain");
    for (right, title) in COLUMNS.into_iter().zip(["Sinkings", "Lost", "Hits"]) {
        bottom.text(right, 39.0, ink(AMBER).to_the_left(), title);
    }
    rule(bottom, 18.0, 51.0, 284.0);
    let is_foe = |seat| team_of(seat) != team_of(own);
    let mut seats: [usize; SEATS] = std::array::from_fn(|seat| seat);
    seats.sort_by_key(|&seat| {
        let tally = results.rows[seat].tally;
        (is_foe(seat), !tally.sinkings, !tally.hits, tally.losses)
    });
    for (place, seat) in seats.into_iter().enumerate() {
        let (row, top) = (results.rows[seat], 56.0 + ROW_PITCH * place as f32);
        let colour = match row.player {
            _ if seat == own => AMBER,
            Some(_) => IVORY,
            None => DIM,
        };
        if seat == own {
            let line = Shape::rectangle(16.0, top - 3.0, 288.0, ROW_PITCH);
            bottom.add(Mark::Fill(line, AMBER.with_alpha(0.18)));
        }
        badge(bottom, Vec2::new(24.0, top + 4.0), is_foe(seat), 1.0);
        let name = match row.player {
            Some(name) => name.to_string(),
            None => format!("{} (bot)", call_sign(seat)),
        };
        bottom.text(34.0, top, ink(colour), name);
        let figures = [
            row.tally.sinkings.to_string(),
            row.tally.losses.to_string(),
            format!("{} of {}", row.tally.hits, row.tally.shots),
        ];
        for (right, figure) in COLUMNS.into_iter().zip(figures) {
            bottom.text(right, top, ink(colour).to_the_left(), figure);
        }
    }
}
