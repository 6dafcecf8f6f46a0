//! The lobby: the room and its seats on the top screen, and the player's choices under it.

use std::cmp::Reverse;
use std::fmt::Display;

use glam::Vec2;

use super::maps::{add_download_bar, map_name, marked_map_name, votable_maps};
use super::room_texts::{cost_of_leaving, kick_tally, room_title};
use super::rooms::banner;
use super::{invite, lounge};
use crate::app::save::ItemKind;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{MenuAction, OnlineAction, Page};
use crate::app::screens::menus::widgets::{badge, ellipsize, grid_cell, rule, tick_box};
use crate::app::ui::menu::{ButtonRole, DisplayList, DrawItem, Icon, NinePatch};
use crate::app::ui::{
    AIR, ALARM, AMBER, DIM, INK, IVORY, PHOSPHOR, Painter2d, RED, Shape, hud, text_style,
};
use crate::chat::Inbox;
use crate::net::{LobbyChoice, RoomState, code_in_groups};
use crate::sim::combat::Team;
use crate::sim::loadout::BOATS;
use crate::sim::match_rules::{MatchMode, Seat, TEAM_BOATS};

const ROWS: Shape = Shape::rectangle(10.0, 34.0, 300.0, 168.0);
const TEAMS: Shape = Shape::rectangle(6.0, 54.0, 388.0, 96.0);
const SEAT_PITCH: f32 = 17.0;
const LOG_CORNER: Vec2 = Vec2::new(6.0, 166.0);
const LOG_LINES: usize = 5;

/// Draws the room's chat.
pub fn draw_log(painter: &mut Painter2d, inbox: &Inbox) {
    hud::draw_chat(painter, inbox, LOG_CORNER, LOG_LINES);
}

pub fn lay_out(layout: &mut PageLayout, view: &MenuView) {
    let Some((own, room)) = add_room(layout, view) else {
        return;
    };
    let choice = view.comms.session.choice();
    let choose = |choice| MenuAction::Online(OnlineAction::Choose(choice));
    let choice_rows = choice_rows(view, &room, choice);
    layout.heading(view, "LOBBY");
    layout.begin_buttons(choice_rows.len());
    let row = |index| grid_cell(ROWS, [1, 4], index);
    for (index, choice_row) in choice_rows.iter().enumerate() {
        let [before, after] = choice_row.neighbours.map(choose);
        let colour = layout.blank_button(
            row(index),
            ButtonRole::Stepper(before, after),
            "Change",
            after,
        );
        let bottom = &mut layout.bottom;
        let top = row(index).corner().y;
        bottom.text(22.0, top + 8.0, text_style(colour), choice_row.name);
        bottom.text(
            206.0,
            top + 8.0,
            text_style(PHOSPHOR).centred(),
            ellipsize(view, choice_row.value, 144.0),
        );
        if choice_row.is_custom {
            bottom.text(120.0, top + 8.0, text_style(AIR).right_aligned(), "CUSTOM");
        }
        bottom.text(128.0, top + 8.0, text_style(AMBER).centred(), "←");
        bottom.text(284.0, top + 8.0, text_style(AMBER).centred(), "→");
        bottom.text(
            22.0,
            top + 23.0,
            text_style(DIM),
            ellipsize(view, &choice_row.note, 280.0),
        );
    }

    let [others, ready] = [0, 1].map(|half| grid_cell(row(3), [2, 1], half));
    let is_ready = !choice.is_ready;
    let verb = if is_ready { "Ready" } else { "Wait" };
    let colour = layout.blank_button(
        ready,
        ButtonRole::Plain,
        verb,
        choose(LobbyChoice { is_ready, ..choice }),
    );
    let box_centre = ready.centre - Vec2::X * 46.0;
    let bottom = &mut layout.bottom;
    bottom.plate(
        NinePatch::Steel,
        box_centre.x - 9.0,
        box_centre.y - 9.0,
        18.0,
        18.0,
    );
    if choice.is_ready {
        bottom.add(DrawItem::Icon(Icon::Tick, box_centre, PHOSPHOR));
    }
    let style = text_style(if choice.is_ready { PHOSPHOR } else { colour }).large();
    bottom.text(box_centre.x + 20.0, box_centre.y - 8.0, style, "READY");
    let change = match room.vacancies(own.team().other()).next() {
        Some(_) => MenuAction::Online(OnlineAction::ChangeTeam),
        None => MenuAction::Refuse,
    };
    layout.button(grid_cell(others, [2, 1], 0), "Change side", change);
    layout.button(
        grid_cell(others, [2, 1], 1),
        "Captains",
        MenuAction::Open(Page::Captains),
    );
    for (index, choice_row) in choice_rows.iter().enumerate() {
        let top = row(index).corner().y;
        let back = Shape::rectangle(100.0, top, 70.0, row(index).half.y * 2.0);
        layout.touch_area(back, choose(choice_row.neighbours[0]));
    }
    invite::add_button(layout, view);
    layout.has_morse_key = true;
    layout.footer(
        view,
        Some(("Leave", MenuAction::Open(Page::ConfirmLeaveRoom))),
    );
}

/// Asks before the player leaves.
pub fn confirm_leave(layout: &mut PageLayout, view: &MenuView) {
    frame_question(layout, view);
    let leave = ("Leave", MenuAction::Online(OnlineAction::Cancel));
    layout.confirmation(view, ["Leave the room?", &cost_of_leaving(view)], leave);
}

/// Adds the heading and the top screen of a question that is asked in a room.
pub fn frame_question(layout: &mut PageLayout, view: &MenuView) {
    if view.comms.session.watch_state().is_some() {
        banner(layout, view);
        layout.heading(view, "WATCHING");
    } else if view.comms.is_in_lounge() {
        lounge::add_room(layout, view);
        layout.heading(view, "MORSE LOUNGE");
    } else {
        add_room(layout, view);
        layout.heading(view, "LOBBY");
    }
}

/// A row that steps through one of the player's choices.
struct ChoiceRow<'a> {
    name: &'static str,
    value: &'a str,
    /// Whether the value is the host's own, and not one of the game's.
    is_custom: bool,
    note: String,
    /// All the player's choices, with this row's one step back and one step on.
    neighbours: [LobbyChoice; 2],
}

fn choice_rows<'a>(
    view: &MenuView<'a>,
    room: &RoomState,
    choice: LobbyChoice,
) -> [ChoiceRow<'a>; 3] {
    let boats = &view.content.catalogue.boats;
    let progress = &view.profile.progress;
    let owned = (0..).zip(boats).filter(|&(boat, class)| {
        boat == choice.loadout.boat
            || progress.owns(
                ItemKind::Boats,
                BOATS[usize::from(boat)],
                class.price,
                class.rank,
            )
    });
    let class = boats.get(usize::from(choice.loadout.boat));
    let maps = votable_maps(view);
    let modes = MatchMode::ALL.map(Some);
    let votes = |is_for: &dyn Fn(LobbyChoice) -> bool| {
        room.present().filter(|(_, it)| is_for(it.choice)).count()
    };
    let map_votes =
        (maps.clone()).map(|map| (marked_map_name(view, map), votes(&|it| it.map == Some(map))));
    let mode_votes = MatchMode::ALL.map(|mode| (mode.name(), votes(&|it| it.mode == Some(mode))));
    [
        ChoiceRow {
            name: "Your boat",
            value: class.map_or("", |class| &class.name),
            is_custom: false,
            note: class.map_or(String::new(), |class| class.blurb.clone()),
            neighbours: neighbours(owned.map(|(boat, _)| boat), choice.loadout.boat).map(|boat| {
                let mut choice = choice;
                choice.loadout.boat = boat;
                choice
            }),
        },
        ChoiceRow {
            name: "Map vote",
            value: choice.map.map_or("Any", |map| map_name(view, map)),
            is_custom: choice.map.is_some_and(|map| map.digest().is_some()),
            note: vote_summary(map_votes).unwrap_or("With no votes, it is drawn by lot.".into()),
            neighbours: neighbours([None].into_iter().chain(maps.map(Some)), choice.map)
                .map(|map| LobbyChoice { map, ..choice }),
        },
        ChoiceRow {
            name: "Mode vote",
            value: choice.mode.map_or("Any", MatchMode::name),
            is_custom: false,
            note: vote_summary(mode_votes).unwrap_or_else(|| {
                format!("With no votes, it is {}.", MatchMode::default().name())
            }),
            neighbours: neighbours([None].into_iter().chain(modes), choice.mode)
                .map(|mode| LobbyChoice { mode, ..choice }),
        },
    ]
}

/// The values before and after `now` in a list that wraps round.
fn neighbours<T: Copy + PartialEq>(ring: impl Iterator<Item = T>, now: T) -> [T; 2] {
    let ring: Vec<_> = ring.collect();
    match ring.iter().position(|&value| value == now) {
        Some(place) => [ring.len() - 1, 1].map(|step| ring[(place + step) % ring.len()]),
        None => [now; 2],
    }
}

/// Lists the options that have votes, the most first, if any has.
fn vote_summary(votes: impl IntoIterator<Item = (impl Display, usize)>) -> Option<String> {
    let mut votes: Vec<_> = votes.into_iter().filter(|&(_, count)| count > 0).collect();
    votes.sort_by_key(|&(_, count)| Reverse(count));
    let words = votes.iter().map(|(name, count)| format!("{name}: {count}"));
    words.reduce(|line, more| format!("{line},  {more}"))
}

/// Fills the top screen. Returns the player's seat and the room, with their own choices in it
/// before the host has echoed them.
fn add_room(layout: &mut PageLayout, view: &MenuView) -> Option<(Seat, RoomState)> {
    let session = &view.comms.session;
    let (own, mut room) = session.room().map(|(own, room)| (own, room.clone()))?;
    if let Some(captain) = &mut room.seats[own] {
        captain.choice = session.choice();
    }
    let kind = ellipsize(view, &room_title(session), 314.0);
    let top = &mut layout.top;
    top.plate(NinePatch::Card, 6.0, 6.0, 388.0, 44.0);
    top.text(16.0, 13.0, text_style(AMBER), kind);
    let colour = if room.options.is_private {
        PHOSPHOR
    } else {
        IVORY
    };
    top.text(
        16.0,
        26.0,
        text_style(colour).large(),
        code_in_groups(&room.code),
    );
    let all = room.present().count();
    let ready = room.present().filter(|(_, it)| it.choice.is_ready).count();
    let download = session.map_download_percent();
    let (over, figure, colour) = match (download, room.starts_in_s) {
        (Some(percent), _) => ("THE MAP", format!("{percent}%"), PHOSPHOR),
        (None, Some(seconds)) => ("DIVING IN", seconds.to_string(), AMBER),
        (None, None) => ("READY", format!("{ready} of {all}"), IVORY),
    };
    top.text(384.0, 13.0, text_style(AMBER).right_aligned(), over);
    top.text(
        384.0,
        26.0,
        text_style(colour).large().right_aligned(),
        figure,
    );

    if room.watchers > 0 {
        top.text(
            286.0,
            34.0,
            text_style(DIM).right_aligned(),
            format!("{} watching", room.watchers),
        );
    }

    for team in Team::BOTH {
        let card = grid_cell(TEAMS, [2, 1], team as usize);
        let corner = card.corner();
        let is_foe = team != own.team();
        let (title, colour) = if is_foe {
            ("THE OTHER SIDE", ALARM)
        } else {
            ("YOUR SIDE", AIR)
        };
        top.add(DrawItem::Plate(NinePatch::Card, card));
        top.text(corner.x + 10.0, corner.y + 8.0, text_style(colour), title);
        if room.evens_sides() && !is_foe {
            let style = text_style(DIM).right_aligned();
            top.text(
                corner.x + 184.0,
                corner.y + 8.0,
                style,
                "may change, by rank",
            );
        }
        rule(top, corner.x + 8.0, corner.y + 20.0, 176.0);
        for seat in Seat::ALL.into_iter().filter(|&seat| seat.team() == team) {
            let down = 23.0 + SEAT_PITCH * (seat.index() % TEAM_BOATS) as f32;
            let line = Shape::rectangle(corner.x + 5.0, corner.y + down, 182.0, SEAT_PITCH - 1.0);
            add_seat(top, view, line, &room, [seat, own]);
        }
    }
    if let Some((percent, setup)) = download.zip(room.setup) {
        add_download_bar(top, percent);
        let line = format!("Getting {} from the host.", map_name(view, setup.map));
        top.text(
            200.0,
            154.0,
            text_style(PHOSPHOR).centred().with_backing(),
            line,
        );
    } else if room.seats[own].is_some_and(|captain| captain.is_idle) {
        let strip = Shape::rectangle(6.0, 151.0, 388.0, 14.0);
        top.add(DrawItem::Fill(strip, RED.opaque()));
        let warning = "You are idle. Get ready, or you will be moved out of the room.";
        top.text(200.0, 154.0, text_style(INK).centred(), warning);
    }
    layout.draw_chat = Some(draw_log);
    Some((own, room))
}

fn add_seat(
    top: &mut DisplayList,
    view: &MenuView,
    line: Shape,
    room: &RoomState,
    [seat, own]: [Seat; 2],
) {
    let at = |across: f32| Vec2::new(line.corner().x + across, line.centre.y);
    let mut write = |across: f32, style, text: &str| {
        top.text(at(across).x, line.centre.y - 4.0, style, text);
    };
    let captain = room.seats[seat];
    let is_here = captain.is_some_and(|captain| !captain.is_away);
    let colour = if !is_here {
        DIM.scaled(0.85)
    } else if seat == own {
        AMBER
    } else {
        IVORY
    };
    let name = captain.map_or_else(|| room.name(seat), |captain| captain.name);
    let left = if captain.is_some() { 34.0 } else { 19.0 };
    write(left, text_style(colour), &name);
    let boat = |choice: LobbyChoice| {
        view.content
            .catalogue
            .boats
            .get(usize::from(choice.loadout.boat))
    };
    let (word, tint) = match (captain, kick_tally(room, seat)) {
        (None, _) => ("bot".into(), colour),
        (Some(captain), _) if captain.is_away => ("away".into(), colour),
        (_, Some([votes, needed])) => (format!("kick {votes}/{needed}"), RED),
        (Some(captain), _) if captain.is_idle => ("idle".into(), RED),
        (Some(captain), _) => {
            let class = boat(captain.choice);
            (class.map_or(String::new(), |class| class.name.clone()), DIM)
        }
    };
    let after = left + 7.0 + view.ui.font().width(&name);
    let word = ellipsize(view, &word, 159.0 - after);
    write(165.0, text_style(tint).right_aligned(), &word);
    if seat == own {
        top.add(DrawItem::Fill(line, AMBER.with_alpha(0.14)));
    }
    if let Some(captain) = captain {
        top.rank_chip(at(24.0), captain.choice.rank);
    }
    let is_foe = seat.team() != own.team();
    badge(top, at(9.0), is_foe, if is_here { 1.0 } else { 0.35 });
    let Some(captain) = captain.filter(|_| is_here) else {
        return;
    };
    if room.owner == Some(seat) {
        top.add(DrawItem::Icon(Icon::Star, at(after), AMBER));
    }
    tick_box(top, at(174.0), captain.choice.is_ready);
}
