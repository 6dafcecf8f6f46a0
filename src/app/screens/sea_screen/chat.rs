//! Passes chat between the play session's bots and the player's comms.

use crate::app::mutes::Speaker;
use crate::app::screens::Comms;
use crate::audio::Mixer;
use crate::chat::{ChatMessage, PlayerName, SenderRelation};
use crate::sim::combat::{PLAYER, SubId, Target, Team};
use crate::sim::match_rules::{SEATS, TEAM_BOATS};
use crate::sim::mission::PlaySession;
use crate::sim::sea::World;

/// Sends a message of the player's to their room, and lets the bots hear it.
pub fn send(
    message: ChatMessage,
    session: &mut PlaySession,
    world: &World,
    comms: &mut Comms,
    mixer: &mut Mixer,
) {
    if let Some(filtered) = comms.send_chat(message, mixer) {
        session.receive_message(world, &filtered);
    }
}

/// The name of another boat's captain, in scenes where captains have names.
pub fn captain_name(session: &PlaySession, comms: &Comms, id: SubId) -> Option<PlayerName> {
    comms
        .name_in_room(id)
        .filter(|_| id != PLAYER)
        .or(session.captain_name(id))
}

/// The captain of a boat, unless it is the player's.
#[inline(never)]
fn captain(session: &PlaySession, comms: &Comms, id: SubId) -> Option<(Speaker, SenderRelation)> {
    // A lounge has no bots and no sides.
    let is_lounge = comms.is_in_lounge();
    // The sea behind a lobby has no boats for its captains.
    let boat = session.battle.subs.get(id);
    let is_friend = boat.map_or(id.0 < TEAM_BOATS, |sub| sub.team == Team::Blue);
    let relation = if is_friend || is_lounge {
        SenderRelation::Friend
    } else {
        SenderRelation::Enemy
    };
    // In a mission only friends key, and they go by their boats' names.
    let friend_name =
        || (session.vessel_name(Target::Sub(id))).filter(|_| relation == SenderRelation::Friend);
    let name = captain_name(session, comms, id).or_else(friend_name)?;
    let key = comms.key_in_room(id);
    (key.is_some() || !is_lounge).then_some((Speaker { name, key }, relation))
}

/// Whether any of the player's friends is a bot, and so takes orders.
pub fn has_bot_friends(session: &PlaySession, comms: &Comms) -> bool {
    let mut friends = session.battle.perception(PLAYER).friends();
    !comms.is_in_lounge() && friends.any(|(id, _)| comms.key_in_room(id).is_none())
}

/// Lists the other captains. A replay has none to hear or to mute.
#[inline(never)]
pub fn list_captains(session: &PlaySession, comms: &mut Comms) {
    comms.captains.clear();
    for seat in (0..SEATS).filter(|_| session.playback().is_none()) {
        let captain = captain(session, comms, SubId(seat));
        comms.captains.extend(captain);
    }
}

/// Delivers what a bot has said in this tick, and plays the inbox.
pub fn update(session: &PlaySession, comms: &mut Comms, mixer: &mut Mixer) {
    if let Some((id, message)) = session.bot_message
        && let Some((speaker, relation)) = captain(session, comms, id)
    {
        comms.receive_chat(speaker, relation, message);
    }
    if comms.inbox.update() {
        mixer.remote_tone();
    }
}
