//! The first page, which leads to all the others.

use glam::Vec2;

use super::layout::{DIM, Layout, cell, ink};
use super::page::{Act, Facts, Page, Wish};
use super::settings::Section;
use crate::mission::Scene;
use crate::save::Shelf;
use crate::sea::map::MAPS;
use crate::ui::menu::{Icon, Mark, Role, Shape};
use crate::ui::{AMBER, PHOSPHOR};

/// The title's keys under the campaign's lie in three rows, of up to three each.
const ROWS: [usize; 3] = [3, 3, 3];

/// Where a key of the title is, counted from the campaign's.
fn title_key(mut index: usize) -> Shape {
    for (row, keys) in ROWS.into_iter().enumerate() {
        if (1..=keys).contains(&index) {
            let row = cell(
                Shape::rectangle(10.0, 86.0, 300.0, 116.0),
                [1, ROWS.len()],
                row,
            );
            return cell(row, [keys, 1], index - 1);
        }
        index = index.saturating_sub(keys);
    }
    Shape::rectangle(10.0, 34.0, 300.0, 48.0)
}

pub fn lay_out(layout: &mut Layout, facts: &Facts) {
    let progress = &facts.profile.progress;
    let next = Scene::Mission(progress.next_mission().unwrap_or(Scene::MISSIONS));
    let open = |page| Act::Open(page);
    let choices = [
        (
            Icon::Flag,
            "Campaign",
            "Twelve missions. The first will teach you the boat.",
            open(Page::Sorties(next)),
        ),
        (
            Icon::Aerial,
            "Multiplayer",
            "Four against four with other people: local wireless, LAN or a server.",
            open(Page::Multiplayer),
        ),
        (
            Icon::Battle,
            "Battle",
            "You and three bots against four, in any waters.",
            open(Page::Sorties(Scene::Battle(MAPS[0]))),
        ),
        (
            Icon::Key,
            "Salvager",
            "Board a submarine, learn it by day, and by night spot what has changed.",
            open(Page::Sorties(Scene::Salvage(1))),
        ),
        (
            Icon::Periscope,
            "Periscope",
            "Sink ships from periscope depth, for a high score.",
            open(Page::Sorties(Scene::Periscope(1))),
        ),
        (
            Icon::Fish,
            "Free dive",
            "The reef, the fish, and nobody shooting.",
            Act::Wish(Wish::Play(Scene::Reef)),
        ),
        (
            Icon::Morse,
            "Morse",
            "Morse school: learn to send and to listen, a few letters at a time.",
            open(Page::Lessons(
                progress
                    .next_exercise(&facts.library.syllabus)
                    .unwrap_or_default(),
            )),
        ),
        (
            Icon::Anchor,
            "Shipyard",
            "Spend your salvage on boats, crew and paint.",
            open(Page::Shipyard(Shelf::Boats)),
        ),
        (
            Icon::Wheel,
            "Settings",
            "Controls, sound and picture.",
            open(Page::Settings(Section::Play)),
        ),
        (
            Icon::Hatch,
            "Quit",
            "Leave the game.",
            Act::Wish(Wish::Quit),
        ),
    ];
    layout.heading(facts, "ALL ABOARD");
    let shown = layout.begin(0);
    for (index, (icon, name, _, act)) in choices.into_iter().enumerate() {
        let shape = title_key(index);
        let colour = layout.key(shape, Role::Button, "Choose", act);
        let (left, middle) = (shape.corner().x, shape.centre.y);
        layout.bottom.add(Mark::Icon(
            icon,
            Vec2::new(left + if index == 0 { 22.0 } else { 17.0 }, middle),
            if index == shown { PHOSPHOR } else { AMBER },
        ));
        match index {
            0 => layout
                .bottom
                .text(left + 42.0, middle - 16.0, ink(colour).large(), name),
            _ => layout
                .bottom
                .text(left + 32.0, middle - 4.0, ink(colour), name),
        }
    }
    let ahead = facts
        .library
        .plan(next)
        .filter(|_| progress.next_mission().is_some());
    layout.bottom.text(
        52.0,
        66.0,
        ink(PHOSPHOR),
        ahead.map_or("Every mission is won".into(), |plan| {
            format!("Next: {}", plan.name)
        }),
    );
    layout.bottom.text(
        300.0,
        46.0,
        ink(AMBER).to_the_left(),
        format!("{} / {}", progress.missions_won(), Scene::MISSIONS),
    );
    layout.bottom.text(
        14.0,
        216.0,
        ink(DIM),
        format!("{} or touch", facts.kit.keycaps.steer),
    );
    layout.foot(facts, None);

    layout.top.add(Mark::Logo(Vec2::new(200.0, 52.0)));
    layout.caption(facts, choices[shown].2);
}
