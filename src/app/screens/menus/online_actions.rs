//! Passes on to the network session what a page's buttons ask of it.

use super::context::MenuContext;
use super::page::{OnlineAction, Page};
use super::stack::PageStack;
use crate::app::screens::{Comms, ConnectRequest};
use crate::audio::Sound;
use crate::net::{Advert, HostAddress, JoinRequest, LobbyChoice, SessionStatus};
use crate::sim::loadout::LoadoutIds;

/// What an [`OnlineAction`] came to.
pub enum OnlineOutcome {
    Done(Sound),
    /// The session has been started or stopped, so the pages must follow it at once.
    Restarted(Sound),
    /// The player wants to leave the match that is behind the menus.
    LeaveMatch,
}

pub fn run(
    action: OnlineAction,
    stack: &mut PageStack,
    context: &mut MenuContext,
) -> OnlineOutcome {
    let comms = &mut *context.comms;
    let session = &mut comms.session;
    let call =
        |address: &String| ConnectRequest::Connect(HostAddress::Named(address.clone()), None);
    let request = match action {
        OnlineAction::Browse(kind) => Some(ConnectRequest::Browse(kind)),
        OnlineAction::Host(kind, options) => Some(ConnectRequest::Host(kind, None, options)),
        OnlineAction::ConnectToServer(index) => context.profile.servers.get(index).map(call),
        OnlineAction::ListOtherServers => {
            (session.server()).map(|server| ConnectRequest::Survey(server.others.clone()))
        }
        OnlineAction::ConnectToListed(index) => {
            (session.surveyed_servers().get(index)).map(|server| call(&server.address))
        }
        OnlineAction::JoinListing(index) => join_listing(index, comms),
        OnlineAction::Join(join) => join_on_same_host(join, comms),
        OnlineAction::FollowLink => {
            stack.close();
            comms.connect_requests.pop()
        }
        OnlineAction::Retry => comms.connect_requests.pop(),
        OnlineAction::TrustKey(key) => {
            let request = comms.connect_requests.pop();
            if let Some(address) = request.as_ref().and_then(ConnectRequest::named_address) {
                (comms.known_servers).trust(address, key, context.profile, context.storage);
            }
            request
        }
        OnlineAction::Cancel
            if context.replays.is_fetching && stack.shown() != Page::ConfirmLeaveRoom =>
        {
            stack.open(Page::ConfirmLeaveRoom);
            return OnlineOutcome::Done(Sound::Select);
        }
        OnlineAction::Cancel if context.online_match.is_some() => return OnlineOutcome::LeaveMatch,
        OnlineAction::Cancel => {
            comms.go_back();
            comms.reset(context.mixer);
            return OnlineOutcome::Restarted(Sound::Back);
        }
        OnlineAction::ForgetServer(index) => {
            context.profile.remove_server(context.storage, index);
            return OnlineOutcome::Done(Sound::Back);
        }
        OnlineAction::KeepListed(index) => {
            if let Some(server) = session.surveyed_servers().get(index) {
                context.profile.add_server(context.storage, &server.address);
            }
            return OnlineOutcome::Done(Sound::Select);
        }
        OnlineAction::Choose(choice) => {
            let is_readied = choice.is_ready && !session.choice().is_ready;
            session.choose(choice);
            return OnlineOutcome::Done(if is_readied {
                Sound::Select
            } else {
                Sound::Click
            });
        }
        OnlineAction::ChangeTeam => {
            session.change_team();
            return OnlineOutcome::Done(Sound::Select);
        }
        OnlineAction::Kick(player) => {
            session.kick(player);
            if matches!(stack.shown(), Page::ConfirmKick(_)) {
                stack.close();
            }
            return OnlineOutcome::Done(Sound::Select);
        }
        OnlineAction::Rematch => {
            session.choose(LobbyChoice {
                is_ready: true,
                ..session.choice()
            });
            stack.close();
            return OnlineOutcome::Done(Sound::Select);
        }
    };
    match request {
        Some(request) => start(request, stack, context),
        None => OnlineOutcome::Done(Sound::Refuse),
    }
}

fn start(
    request: ConnectRequest,
    stack: &mut PageStack,
    context: &mut MenuContext,
) -> OnlineOutcome {
    let comms = &mut *context.comms;
    if let Some(depth) = stack.depth_of(Page::Online) {
        stack.truncate(depth + 1);
    } else {
        let outfit = &context.profile.progress.outfit;
        comms.connect_requests.clear();
        comms.session.choose(LobbyChoice {
            loadout: LoadoutIds::of(outfit, &context.content.catalogue),
            ..LobbyChoice::default()
        });
        stack.push(Page::Online);
    }
    comms.start_request(request);
    comms.reset(context.mixer);
    OnlineOutcome::Restarted(Sound::Select)
}

fn join_listing(index: usize, comms: &mut Comms) -> Option<ConnectRequest> {
    let listing = comms.session.listings().get(index)?;
    let join = listing.join_request();
    if matches!(comms.connect_requests.last()?, ConnectRequest::Browse(_)) {
        let is_server = matches!(listing.advert, Advert::Server(_));
        return Some(ConnectRequest::for_nearby(
            listing,
            (!is_server).then_some(join),
        ));
    }
    join_on_same_host(join, comms)
}

/// The new request takes the place of one that has failed, so that going back does not repeat that.
fn join_on_same_host(join: JoinRequest, comms: &mut Comms) -> Option<ConnectRequest> {
    let ConnectRequest::Connect(address, asked) = comms.connect_requests.last()? else {
        return None;
    };
    let request = ConnectRequest::Connect(address.clone(), Some(join));
    if asked.is_some() && matches!(comms.session.status(), SessionStatus::Failed(_)) {
        comms.connect_requests.pop();
    }
    Some(request)
}
