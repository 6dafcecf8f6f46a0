//! What several pages say of the room that the player is in.

use crate::app::screens::menus::context::MenuView;
use crate::net::{NetSession, RoomKind, RoomState};
use crate::sim::match_rules::Seat;

/// Whose room it is, of what kind, and how others get in.
pub fn room_title(session: &NetSession) -> String {
    let Some((own, room)) = session.room() else {
        return String::new();
    };
    let whose = match room.owner.and_then(|seat| room.seats[seat]) {
        _ if room.owner == Some(own) => "YOUR ".into(),
        Some(owner) => format!("{}'s ", owner.name),
        None => String::new(),
    };
    let privacy = if room.options.is_private {
        "PRIVATE "
    } else {
        ""
    };
    let kind = match room.options.kind {
        RoomKind::Battle => "ROOM",
        RoomKind::Lounge => "MORSE LOUNGE",
    };
    let way_in = match session.hosted_at() {
        Some(at) if at.ip().is_unspecified() => format!(", ON PORT {}", at.port()),
        Some(at) => format!(", AT {at}"),
        None if room.options.is_private => ": GIVE FRIENDS THIS CODE".into(),
        None => String::new(),
    };
    format!("{whose}{privacy}{kind}{way_in}")
}

/// What the player loses by leaving, in a line or two.
pub fn cost_of_leaving(view: &MenuView) -> String {
    let room = fate_of_room(&view.comms.session);
    if view.replays.is_fetching {
        format!("The replay has not all come, and will be lost.\n{room}")
    } else {
        room
    }
}

/// What becomes of the room, or of the player's seat, if they leave.
fn fate_of_room(session: &NetSession) -> String {
    let Some((own, room)) = session.room() else {
        return String::new();
    };
    let is_host = room.seats[own].is_some_and(|player| player.is_host);
    match room.backup_host {
        _ if room.present().count() <= 1 => "Nobody else is in the room.".into(),
        Some((seat, _)) if is_host => format!("{} will take the room over.", room.name(seat)),
        None if is_host => "The room will close for everybody.".into(),
        _ if room.options.kind == RoomKind::Lounge => "The others will key on.".into(),
        _ => "A bot will take your seat.".into(),
    }
}

/// The votes to kick a player and how many it takes, once there is one.
pub fn kick_tally(room: &RoomState, seat: Seat) -> Option<[usize; 2]> {
    Some(room.kick_votes(seat)).filter(|&[votes, _]| votes > 0)
}
