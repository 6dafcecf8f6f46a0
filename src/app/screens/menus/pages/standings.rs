//! The table of all eight boats that ends a match, offline or online.

use glam::Vec2;

use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::widgets::{badge, ellipsize, rule};
use crate::app::ui::menu::{DisplayList, DrawItem};
use crate::app::ui::{AMBER, DIM, IVORY, Shape, text_style};
use crate::base::rank::Rank;
use crate::sim::match_rules::Seat;
use crate::sim::mission::Standings;

const ROW_PITCH: f32 = 14.0;
/// From the table's left to where the captain starts.
const CAPTAIN_LEFT: f32 = 39.0;
/// From its right to where the boat starts, and to where each column of figures ends.
const BOAT_INSET: f32 = 158.0;
const FIGURE_INSETS: [f32; 3] = [77.0, 50.0, 10.0];
/// It leaves room for a figure of two digits.
const BOAT_WIDTH: f32 = BOAT_INSET - FIGURE_INSETS[0] - 14.0;

fn captain_name(view: &MenuView, standings: &Standings, seat: Seat) -> String {
    let offline_name = (seat == standings.own).then(|| view.profile.settings.shown_name());
    let player = standings.rows[seat].player.or(offline_name);
    player.unwrap_or(seat.call_sign()).to_string()
}

/// A bot has none, nor has a player who has left. Seats may have changed since the match, but names hold.
fn rank_of(view: &MenuView, standings: &Standings, seat: Seat) -> Option<Rank> {
    if seat == standings.own {
        return Some(view.profile.progress.logbook.rank());
    }
    let (name, (_, room)) = standings.rows[seat].player.zip(view.comms.session.room())?;
    let player = room.seats.iter().flatten().find(|it| it.name == name)?;
    Some(player.choice.rank)
}

/// Says what last sank the player, if anything did.
pub fn loss_line(view: &MenuView, standings: &Standings) -> Option<String> {
    let (cause, by) = standings.loss?;
    let owner = by.map(|seat| captain_name(view, standings, seat));
    let is_only = standings.rows[standings.own].combat_stats.losses <= 1;
    let when = if is_only { "" } else { "last " };
    let phrase = cause.phrase(owner.as_deref());
    Some(format!("You were {when}sunk by {phrase}."))
}

/// Lists the player's team first, and each team's best captain first. `area` is at least 300 by 134.
pub fn add_table(list: &mut DisplayList, view: &MenuView, standings: &Standings, area: Shape) {
    let corner = area.corner();
    let width = area.half.x * 2.0;
    let right = corner.x + width;
    let add_row = |list: &mut DisplayList, top, colour, cells: [&str; 5]| {
        let style = text_style(colour);
        list.text(corner.x + CAPTAIN_LEFT, top, style, cells[0]);
        list.text(right - BOAT_INSET, top, style, cells[1]);
        for (inset, figure) in FIGURE_INSETS.into_iter().zip(&cells[2..]) {
            list.text(right - inset, top, style.right_aligned(), figure);
        }
    };
    let titles = ["Captain", "Boat", "Sank", "Lost", "Hits"];
    add_row(list, corner.y + 6.0, AMBER, titles);
    rule(list, corner.x + 8.0, corner.y + 17.0, width - 16.0);

    let own = standings.own;
    let is_foe = |seat: Seat| seat.team() != own.team();
    let mut seats = Seat::ALL;
    seats.sort_by_key(|&seat| {
        let stats = standings.rows[seat].combat_stats;
        (is_foe(seat), !stats.sinkings, !stats.hits, stats.losses)
    });
    for (place, seat) in seats.into_iter().enumerate() {
        let row = standings.rows[seat];
        let top = corner.y + 22.0 + ROW_PITCH * place as f32;
        let (colour, note) = match row.player {
            _ if seat == own => (AMBER, " (you)"),
            Some(_) => (IVORY, ""),
            None => (DIM, " (bot)"),
        };
        if seat == own {
            let line = Shape::rectangle(corner.x + 6.0, top - 3.0, width - 12.0, ROW_PITCH);
            list.add(DrawItem::Fill(line, AMBER.with_alpha(0.18)));
        }
        badge(
            list,
            Vec2::new(corner.x + 14.0, top + 4.0),
            is_foe(seat),
            1.0,
        );
        if let Some(rank) = rank_of(view, standings, seat) {
            list.rank_chip(Vec2::new(corner.x + 28.0, top + 4.0), rank);
        }
        let room = width - BOAT_INSET - CAPTAIN_LEFT - 3.0 - view.ui.font().width(note);
        let captain = ellipsize(view, &captain_name(view, standings, seat), room) + note;
        let mut classes = view.content.catalogue.boats.iter();
        let class = classes.find(|class| class.model == standings.models[seat]);
        let stats = row.combat_stats;
        let cells = [
            captain,
            ellipsize(view, class.map_or("", |class| &class.name), BOAT_WIDTH),
            stats.sinkings.to_string(),
            stats.losses.to_string(),
            format!("{}/{}", stats.hits, stats.shots),
        ];
        add_row(list, top, colour, cells.each_ref().map(String::as_str));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::ui::UiResources;
    use crate::base::assets::RepoStorage;
    use crate::render::GpuResources;
    use crate::sim::loadout::Catalogue;

    #[test]
    fn every_boats_name_fits_its_column() {
        let ui = UiResources::load(&RepoStorage, &mut GpuResources::default()).unwrap();
        for class in Catalogue::load(&RepoStorage).unwrap().boats {
            assert!(ui.font().width(&class.name) <= BOAT_WIDTH, "{}", class.name);
        }
    }
}
