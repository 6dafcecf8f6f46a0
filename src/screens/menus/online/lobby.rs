//! The lobby: the room and its seats on the top screen, and the player's choices under it.

use std::cmp::Reverse;

use glam::Vec2;

use super::super::layout::{DIM, Layout, badge, cell, fit, ink, rule};
use super::super::page::{Act, Facts, Page};
use super::Request;
use crate::chat::Inbox;
use crate::combat::Team;
use crate::content::Colour;
use crate::contest::{Mode, SEATS, TEAM_BOATS};
use crate::fleet::BOATS;
use crate::mission::Scene;
use crate::net::{Choice, Roster, team_of};
use crate::save::Shelf;
use crate::sea::map::MAPS;
use crate::ui::menu::{Icon, Mark, Placard, Plate, Role, Shape};
use crate::ui::{AIR, ALARM, AMBER, IVORY, PHOSPHOR, Sheet, hud};

const ROWS: Shape = Shape::rectangle(10.0, 34.0, 300.0, 168.0);
const TEAMS: Shape = Shape::rectangle(6.0, 54.0, 388.0, 96.0);
const SEAT_PITCH: f32 = 17.0;
const LOG_CORNER: Vec2 = Vec2::new(6.0, 166.0);
const LOG_LINES: usize = 5;

/// What one of [`MAPS`] is called.
pub fn map_name<'a>(facts: &Facts<'a>, map: u8) -> &'a str {
    let scene = MAPS.get(usize::from(map)).map(|map| Scene::Battle(map));
    let plan = scene.and_then(|scene| facts.library.plan(scene));
    plan.map_or("", |plan| &plan.name)
}

/// Draws what has been said in the room.
pub fn draw_log(sheet: &mut Sheet, inbox: &Inbox) {
    hud::chat(sheet, inbox, LOG_CORNER, LOG_LINES, false);
}

pub fn lay_out(layout: &mut Layout, facts: &Facts) {
    let Some((own, room)) = show_room(layout, facts) else {
        return;
    };
    let choice = facts.shack.session.choice();
    let choose = |choice| Act::Request(Request::Choose(choice));
    let dials = dials(facts, &room, choice);
    layout.heading(facts, "LOBBY");
    layout.begin(dials.len());
    let row = |index| cell(ROWS, [1, 4], index);
    for (index, dial) in dials.iter().enumerate() {
        let [before, after] = dial.neighbours.map(choose);
        let colour = layout.key(row(index), Role::Dial(before, after), "Change", after);
        let (bottom, top) = (&mut layout.bottom, row(index).corner().y);
        bottom.text(22.0, top + 8.0, ink(colour), dial.name);
        bottom.text(206.0, top + 8.0, ink(PHOSPHOR).centred(), dial.value);
        bottom.text(128.0, top + 8.0, ink(AMBER).centred(), "←");
        bottom.text(284.0, top + 8.0, ink(AMBER).centred(), "→");
        bottom.text(22.0, top + 23.0, ink(DIM), fit(facts, &dial.note, 280.0));
    }

    let [others, ready] = [0, 1].map(|half| cell(row(3), [2, 1], half));
    let is_ready = !choice.is_ready;
    let verb = if is_ready { "Ready" } else { "Wait" };
    let colour = layout.key(
        ready,
        Role::Button,
        verb,
        choose(Choice { is_ready, ..choice }),
    );
    let (box_centre, bottom) = (ready.centre - Vec2::X * 46.0, &mut layout.bottom);
    bottom.plate(
        Plate::Steel,
        box_centre.x - 9.0,
        box_centre.y - 9.0,
        18.0,
        18.0,
    );
    if choice.is_ready {
        bottom.add(Mark::Icon(Icon::Tick, box_centre, PHOSPHOR));
    }
    let style = ink(if choice.is_ready { PHOSPHOR } else { colour }).large();
    bottom.text(box_centre.x + 20.0, box_centre.y - 8.0, style, "READY");
    let change = match room.vacancies(team_of(own).other()).next() {
        Some(_) => Act::Request(Request::ChangeTeam),
        None => Act::Refuse,
    };
    layout.button(cell(others, [2, 1], 0), "Change side", change);
    layout.button(
        cell(others, [2, 1], 1),
        "Captains",
        Act::Open(Page::Captains),
    );
    for (index, dial) in dials.iter().enumerate() {
        let top = row(index).corner().y;
        let back = Shape::rectangle(100.0, top, 70.0, row(index).half.y * 2.0);
        layout.touch(back, choose(dial.neighbours[0]));
    }
    layout.has_morse_key = true;
    layout.foot(facts, Some(("Leave", Act::Open(Page::Parting))));
}

/// Asks before the player leaves.
pub fn parting(layout: &mut Layout, facts: &Facts) {
    let Some((own, room)) = show_room(layout, facts) else {
        return;
    };
    let is_host = room.seats[own].is_some_and(|captain| captain.is_host);
    let line = match room.present().count() {
        ..=1 => "Nobody else is in it.",
        _ if is_host => "Another player will take it over.",
        _ => "A bot will take your seat.",
    };
    layout.heading(facts, "LOBBY");
    let leave = ("Leave", Act::Request(Request::Retreat));
    layout.question(facts, ["Leave the room?", line], leave);
}

/// One of the player's choices.
struct Dial<'a> {
    name: &'static str,
    value: &'a str,
    note: String,
    /// All their choices, with this one a step back and a step on.
    neighbours: [Choice; 2],
}

fn dials<'a>(facts: &Facts<'a>, room: &Roster, choice: Choice) -> [Dial<'a>; 3] {
    let (boats, progress) = (&facts.library.catalogue.boats, &facts.profile.progress);
    let owned = (0..).zip(boats).filter(|&(boat, design)| {
        boat == choice.rig.boat
            || progress.owns(Shelf::Boats, BOATS[usize::from(boat)], design.price)
    });
    let design = boats.get(usize::from(choice.rig.boat));
    let maps = (0..MAPS.len() as u8).map(Some);
    let modes = Mode::ALL.map(Some);
    let votes = |is_for: &dyn Fn(Choice) -> bool| {
        room.present().filter(|(_, it)| is_for(it.choice)).count()
    };
    let map_votes =
        (0..MAPS.len() as u8).map(|map| (map_name(facts, map), votes(&|it| it.map == Some(map))));
    let mode_votes = Mode::ALL.map(|mode| (mode.name(), votes(&|it| it.mode == Some(mode))));
    [
        Dial {
            name: "Your boat",
            value: design.map_or("", |design| &design.name),
            note: design.map_or(String::new(), |design| design.blurb.clone()),
            neighbours: around(owned.map(|(boat, _)| boat), choice.rig.boat).map(|boat| {
                let mut choice = choice;
                choice.rig.boat = boat;
                choice
            }),
        },
        Dial {
            name: "Map vote",
            value: choice.map.map_or("Any", |map| map_name(facts, map)),
            note: tally(map_votes).unwrap_or("With no votes, it is drawn by lot.".into()),
            neighbours: around([None].into_iter().chain(maps), choice.map)
                .map(|map| Choice { map, ..choice }),
        },
        Dial {
            name: "Mode vote",
            value: choice.mode.map_or("Any", Mode::name),
            note: tally(mode_votes)
                .unwrap_or_else(|| format!("With no votes, it is {}.", Mode::default().name())),
            neighbours: around([None].into_iter().chain(modes), choice.mode)
                .map(|mode| Choice { mode, ..choice }),
        },
    ]
}

/// The values on each side of one that is in a ring of them.
fn around<T: Copy + PartialEq>(ring: impl Iterator<Item = T>, now: T) -> [T; 2] {
    let ring: Vec<_> = ring.collect();
    match ring.iter().position(|&value| value == now) {
        Some(place) => [ring.len() - 1, 1].map(|step| ring[(place + step) % ring.len()]),
        None => [now; 2],
    }
}

/// What has votes and how many, the most first, if anything has.
fn tally<'a>(votes: impl IntoIterator<Item = (&'a str, usize)>) -> Option<String> {
    let mut votes: Vec<_> = votes.into_iter().filter(|&(_, count)| count > 0).collect();
    votes.sort_by_key(|&(_, count)| Reverse(count));
    let words = votes.iter().map(|(name, count)| format!("{name}: {count}"));
    words.reduce(|line, more| format!("{line},  {more}"))
}

/// Fills the top screen. Returns the player's seat and the room, with their own choices in it
/// before the host has echoed them.
fn show_room(layout: &mut Layout, facts: &Facts) -> Option<(usize, Roster)> {
    let session = &facts.shack.session;
    let (own, mut room) = session.room().map(|(own, room)| (own, room.clone()))?;
    if let Some(captain) = &mut room.seats[own] {
        captain.choice = session.choice();
    }
    let kind = match session.hosted_at() {
        Some(at) if at.ip().is_unspecified() => format!("YOUR ROOM, ON PORT {}", at.port()),
        Some(at) => format!("YOUR ROOM, AT {at}"),
        None if room.is_private => "PRIVATE ROOM: GIVE FRIENDS THIS CODE".into(),
        None => "ROOM".into(),
    };
    let top = &mut layout.top;
    top.plate(Plate::Card, 6.0, 6.0, 388.0, 44.0);
    top.text(16.0, 13.0, ink(AMBER), kind);
    let colour = if room.is_private { PHOSPHOR } else { IVORY };
    top.text(16.0, 26.0, ink(colour).large(), room.code);
    let all = room.present().count();
    let ready = room.present().filter(|(_, it)| it.choice.is_ready).count();
    let (over, figure, colour) = match room.starts_in_s {
        Some(seconds) => ("DIVING IN", seconds.to_string(), AMBER),
        None => ("READY", format!("{ready} of {all}"), IVORY),
    };
    top.text(384.0, 13.0, ink(AMBER).to_the_left(), over);
    top.text(384.0, 26.0, ink(colour).large().to_the_left(), figure);

    for team in Team::BOTH {
        let card = cell(TEAMS, [2, 1], team as usize);
        let (corner, is_foe) = (card.corner(), team != team_of(own));
        let (title, colour) = match is_foe {
            true => ("THE OTHER SIDE", ALARM),
            false => ("YOUR SIDE", AIR),
        };
        top.add(Mark::Plate(Plate::Card, card));
        top.text(corner.x + 10.0, corner.y + 8.0, ink(colour), title);
        rule(top, corner.x + 8.0, corner.y + 20.0, 176.0);
        for seat in (0..SEATS).filter(|&seat| team_of(seat) == team) {
            let down = 23.0 + SEAT_PITCH * (seat % TEAM_BOATS) as f32;
            let line = Shape::rectangle(corner.x + 5.0, corner.y + down, 182.0, SEAT_PITCH - 1.0);
            show_seat(top, facts, line, &room, [seat, own]);
        }
    }
    layout.has_room_log = true;
    Some((own, room))
}

fn show_seat(
    top: &mut Placard,
    facts: &Facts,
    line: Shape,
    room: &Roster,
    [seat, own]: [usize; 2],
) {
    let at = |across: f32| Vec2::new(line.corner().x + across, line.centre.y);
    let mut write = |across: f32, style, text: &str| {
        top.text(at(across).x, line.centre.y - 4.0, style, text);
    };
    let captain = room.seats[seat];
    let is_here = captain.is_some_and(|captain| !captain.is_away);
    let colour = match is_here {
        true if seat == own => AMBER,
        true => IVORY,
        false => DIM.times(0.85),
    };
    let name = captain.map_or_else(|| room.name(seat), |captain| captain.name);
    write(19.0, ink(colour), &name);
    let boat = |choice: Choice| {
        facts
            .library
            .catalogue
            .boats
            .get(usize::from(choice.rig.boat))
    };
    let word = match captain {
        None => "bot",
        Some(captain) if captain.is_away => "away",
        Some(captain) => boat(captain.choice).map_or("", |design| &design.name),
    };
    let after = 26.0 + facts.kit.font().width(&name);
    let word = fit(facts, word, 159.0 - after);
    write(
        165.0,
        ink(if is_here { DIM } else { colour }).to_the_left(),
        &word,
    );
    if seat == own {
        top.add(Mark::Fill(line, AMBER.with_alpha(0.14)));
    }
    let is_foe = team_of(seat) != team_of(own);
    badge(top, at(9.0), is_foe, if is_here { 1.0 } else { 0.35 });
    let Some(captain) = captain.filter(|_| is_here) else {
        return;
    };
    if captain.is_host {
        top.add(Mark::Icon(Icon::Star, at(after), AMBER));
    }
    top.add(match captain.choice.is_ready {
        true => Mark::Icon(Icon::Tick, at(174.0), PHOSPHOR),
        false => Mark::Icon(Icon::Pip(0), at(174.0), Colour::WHITE),
    });
}
