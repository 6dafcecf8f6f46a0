//! Passes chat between the play session's bots and the player's comms.

use crate::app::mutes::Speaker;
use crate::app::screens::Comms;
use crate::audio::Mixer;
use crate::chat::{ChatMessage, PlayerName, SenderRelation};
use crate::sim::combat::{PLAYER, SubId};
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

/// Lists the captains, and delivers what a bot has said in this tick.
pub fn update(session: &PlaySession, comms: &mut Comms, mixer: &mut Mixer) {
    // A lounge has no bots and no sides.
    let is_lounge = comms.is_in_lounge();
    let captain = |index: usize| {
        let relation = if index < TEAM_BOATS || is_lounge {
            SenderRelation::Friend
        } else {
            SenderRelation::Enemy
        };
        let name = captain_name(session, comms, SubId(index))?;
        let key = comms.key_in_room(SubId(index));
        (key.is_some() || !is_lounge).then_some((Speaker { name, key }, relation))
    };
    let captains: [_; SEATS] = std::array::from_fn(captain);
    comms.captains.clear();
    comms.captains.extend(captains.iter().flatten());
    if let Some((seat, message)) = session.bot_message
        && let Some((speaker, relation)) = captains[seat]
    {
        comms.receive_chat(speaker, relation, message);
    }
    if comms.inbox.update() {
        mixer.remote_tone();
    }
}
