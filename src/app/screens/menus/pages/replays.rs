//! The list of saved replays, and the button that adds to it.

use std::ops::Range;

use glam::Vec2;

use super::results::verdict;
use crate::app::input::Buttons;
use crate::app::replays::{ListedReplay, SaveProgress};
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{GameRequest, MenuAction, Page};
use crate::app::screens::menus::widgets::{BODY, badge, ellipsize, grid_cell, paragraph, rule};
use crate::app::ui::menu::{ButtonRole, NinePatch};
use crate::app::ui::{AIR, ALARM, AMBER, Clock, DIM, IVORY, RED, Shape, text_style};
use crate::base::assets::Colour;
use crate::sim::combat::Team;
use crate::sim::match_rules::{Seat, TEAM_BOATS};
use crate::sim::mission::Outcome;
use crate::sim::replay::Summary;

const ROWS: usize = 5;

/// The indices of the list that one part of it shows.
pub fn shown_range(list_page: usize) -> Range<usize> {
    list_page * ROWS..(list_page + 1) * ROWS
}

/// The label and the action of the button that saves the last battle.
pub fn save_button(view: &MenuView) -> (String, MenuAction) {
    let label = match view.replays.progress {
        SaveProgress::NotAsked => {
            return (
                "Save replay".into(),
                MenuAction::Game(GameRequest::SaveReplay),
            );
        }
        SaveProgress::Waiting => "Will save".into(),
        SaveProgress::Downloading(percent) => format!("Saving {percent}%"),
        SaveProgress::Saved => "Saved".into(),
    };
    (label, MenuAction::Refuse)
}

/// Adds that button to a page's footer. X presses it, and it never has the focus, so the +Control
/// Pad moves among the page's own choices alone.
pub fn add_save_button(layout: &mut PageLayout, view: &MenuView, middle: f32) {
    let (label, action) = save_button(view);
    let key = [view.ui.keycaps.of(Buttons::X), &label];
    // An even width keeps its edges on whole pixels.
    let width = (view.ui.font().width(key[0]) as i32 / 2 * 2 + 94) as f32;
    let shape = Shape::rectangle(middle - width / 2.0, 208.0, width, 24.0);
    layout.keycap_button(view, shape, NinePatch::Steel, key, action);
    layout.shortcuts.push((Buttons::X, action));
}

pub fn lay_out(layout: &mut PageLayout, view: &MenuView) {
    let listed = view.replays.listed();
    layout.heading(view, "REPLAYS");
    if listed.is_empty() {
        layout.cursor.focus = None;
        explain_empty_list(layout, view);
        return layout.footer(view, Some(("Back", MenuAction::Back)));
    }
    let visible = layout.visible_range(listed.len(), ROWS);
    layout.cursor.focus.take_if(|focus| *focus >= visible.len());
    let shown = visible.start + layout.begin_buttons(0);
    for index in visible.clone() {
        let shape = grid_cell(BODY, [1, ROWS], index - visible.start);
        let watch = MenuAction::Game(GameRequest::WatchReplay(index));
        let colour = layout.blank_button(shape, ButtonRole::Item, "Watch", watch);
        add_row(layout, view, shape, colour, &listed[index]);
    }
    layout.footer(view, Some(("Back", MenuAction::Back)));
    layout.pager(view, listed.len(), ROWS);

    // The pager has the middle of the footer.
    let delete = MenuAction::Open(Page::ConfirmDeleteReplay(shown));
    let shape = Shape::rectangle(152.0, 8.0, 88.0, 20.0);
    layout
        .bottom
        .plate(NinePatch::Steel, 152.0, 8.0, 88.0, 20.0);
    let keycap = view.ui.keycaps.of(Buttons::X);
    layout.label(shape, IVORY, format!("{keycap}: Delete"));
    layout.touch_area(shape, delete);
    layout.shortcuts.push((Buttons::X, delete));
    describe(layout, view, &listed[shown]);
}

fn explain_empty_list(layout: &mut PageLayout, view: &MenuView) {
    let text = match view.replays.list_error() {
        _ if view.profile.folder().is_none() => {
            "This run has no data folder, so it has no replays and can save none.".into()
        }
        Some(error) => view.profile.describe_error(error),
        None if view.replays.is_listed() => {
            "No replays yet. After any battle, alone or with others, choose Save replay.".into()
        }
        None => String::new(),
    };
    (layout.bottom).plate(NinePatch::Glass, 10.0, 34.0, 300.0, 166.0);
    let corner = Vec2::new(28.0, 98.0);
    paragraph(&mut layout.bottom, view, corner, 264.0, IVORY, &text);
    layout.banner(view, "WATCH A BATTLE AGAIN, FROM ANY BOAT", "Replays");
}

/// Both came from a file that may be a stranger's.
fn map_and_mode(view: &MenuView, summary: &Summary) -> [String; 2] {
    let info = &summary.info;
    let mode = info.mode().map_or(info.mode_key(), |mode| mode.name());
    [info.map_name(), mode].map(|text| view.comms.inbox.filter().sanitise(text))
}

/// How it ended for the player who saved it.
fn result(summary: &Summary) -> (&'static str, Colour) {
    let has_side = summary.info.owner().is_some();
    match summary.info.result(&summary.ending).verdict {
        None => ("UNFINISHED", DIM),
        Some(None) => verdict(Outcome::Draw),
        Some(Some(_)) if !has_side => ("WATCHED", AIR),
        Some(Some(Team::Blue)) => verdict(Outcome::Won),
        Some(Some(Team::Red)) => verdict(Outcome::Lost),
    }
}

fn file_name(view: &MenuView, listed: &ListedReplay, width: f32) -> String {
    let name = listed
        .path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    ellipsize(view, &name, width)
}

fn add_row(
    layout: &mut PageLayout,
    view: &MenuView,
    shape: Shape,
    colour: Colour,
    listed: &ListedReplay,
) {
    let bottom = &mut layout.bottom;
    let [upper, lower] = [-10.0, 2.0].map(|down| shape.centre.y + down);
    let Some(Ok(summary)) = &listed.summary else {
        bottom.text(
            22.0,
            upper,
            text_style(colour),
            file_name(view, listed, 276.0),
        );
        if let Some(Err(cause)) = &listed.summary {
            bottom.text(22.0, lower, text_style(RED), ellipsize(view, cause, 276.0));
        }
        return;
    };
    let [map, mode] = map_and_mode(view, summary);
    let (word, tint) = result(summary);
    let [ours, theirs] = summary.info.result(&summary.ending).points;
    let length = Clock::from_ticks(summary.ending.length_ticks());
    bottom.text(
        22.0,
        upper,
        text_style(colour),
        ellipsize(view, &map, 170.0),
    );
    bottom.text(22.0, lower, text_style(DIM), ellipsize(view, &mode, 170.0));
    let score = format!("{word}  {ours} - {theirs}");
    bottom.text(298.0, upper, text_style(tint).right_aligned(), score);
    bottom.text(298.0, lower, text_style(DIM).right_aligned(), length);
}

/// Fills the top screen with a replay's map, score and boats.
fn describe(layout: &mut PageLayout, view: &MenuView, listed: &ListedReplay) {
    let name = file_name(view, listed, 340.0);
    let summary = match &listed.summary {
        Some(Ok(summary)) => summary,
        Some(Err(cause)) => return layout.caption(view, &format!("{name} {cause}.")),
        None => return,
    };
    let [map, mode] = map_and_mode(view, summary);
    layout.banner(view, mode.to_uppercase(), &ellipsize(view, &map, 170.0));

    let top = &mut layout.top;
    let info = &summary.info;
    let (word, tint) = result(summary);
    let points = info.result(&summary.ending).points;
    top.plate(NinePatch::Card, 70.0, 84.0, 260.0, 112.0);
    top.text(200.0, 96.0, text_style(tint).large().centred(), word);
    top.text(84.0, 96.0, text_style(AIR).large(), points[0]);
    top.text(
        316.0,
        96.0,
        text_style(ALARM).large().right_aligned(),
        points[1],
    );
    rule(top, 84.0, 120.0, 232.0);
    let own_team = info.owner().map_or(Team::Blue, Seat::team);
    for seat in Seat::ALL {
        let is_foe = seat.team() != own_team;
        let left = if is_foe { 216.0 } else { 90.0 };
        let row = 129.0 + 15.0 * (seat.index() % TEAM_BOATS) as f32;
        badge(top, Vec2::new(left, row + 4.0), is_foe, 1.0);
        let colour = if info.owner() == Some(seat) {
            AMBER
        } else {
            IVORY
        };
        let class = view.content.catalogue.class(&info.loadout(seat));
        top.text(left + 11.0, row, text_style(colour), &class.name);
    }
    match summary.ending.missed_ticks() {
        0 => layout.caption(view, &name),
        missed => {
            let start = Clock::from_ticks(missed);
            layout.caption(
                view,
                &format!("{name} begins at {start}, when the host changed."),
            );
        }
    }
}

/// Asks before one is deleted.
pub fn confirm_delete(layout: &mut PageLayout, view: &MenuView, index: usize) {
    let listed = &view.replays.listed()[index];
    layout.heading(view, "REPLAYS");
    describe(layout, view, listed);
    layout.confirmation(
        view,
        ["Delete this replay?", &file_name(view, listed, 280.0)],
        ("Delete", MenuAction::DeleteReplay(index)),
    );
}
