//! Keeps the open pages in step with the network session, and passes on what their buttons ask.

use super::context::MenuContext;
use super::page::{OnlineAction, Page};
use super::stack::PageStack;
use crate::app::screens::ConnectRequest;
use crate::audio::Sound;
use crate::chat::Audience;
use crate::net::{HostAddress, JoinRequest, LobbyChoice, NetSession, RoomListing, SessionStatus};
use crate::sim::loadout::LoadoutIds;

/// What the pages last saw of the session, to tell when they must be laid out again.
#[derive(Clone, Debug, PartialEq, Eq)]
struct SessionState {
    revision: u32,
    status: SessionStatus,
    players: usize,
    starts_in_s: Option<u8>,
}

impl SessionState {
    fn of(session: &NetSession) -> Self {
        let room = session.room().map(|(_, room)| room);
        Self {
            revision: session.revision(),
            status: session.status(),
            players: room.map_or(0, |room| room.present().count()),
            starts_in_s: room.and_then(|room| room.starts_in_s),
        }
    }

    /// An idle session's status is not asked for, since a failure's status allocates a string each
    /// time.
    fn is_current(&self, session: &NetSession) -> bool {
        self.revision == session.revision()
            && (session.is_idle() || self.status == session.status())
    }

    fn is_in_room(&self) -> bool {
        matches!(
            self.status,
            SessionStatus::InRoom | SessionStatus::Reconnecting
        )
    }
}

/// What an [`OnlineAction`] came to.
pub enum OnlineOutcome {
    Done(Sound),
    /// The session has been started or stopped, so the pages must follow it at once.
    Restarted(Sound),
    /// The player wants to leave the match that is behind the menus.
    LeaveMatch,
}

/// Follows the session while [`Page::Online`] is open.
#[derive(Default)]
pub struct SessionFollower {
    last_seen: Option<SessionState>,
}

impl SessionFollower {
    /// Keeps the pages in step with the session, and plays a sound when the room changes. Returns
    /// whether the page must be laid out again.
    pub fn update(&mut self, stack: &mut PageStack, context: &mut MenuContext) -> bool {
        let session = &context.comms.session;
        let Some(depth) = stack.depth_of(Page::Online) else {
            return false;
        };
        if self
            .last_seen
            .as_ref()
            .is_some_and(|it| it.is_current(session))
        {
            return false;
        }
        let now = SessionState::of(session);
        let before = self.last_seen.replace(now.clone());
        if before.as_ref().is_none_or(|it| it.status != now.status) {
            stack.reset_cursor(depth);
        }
        match (session.room(), before.filter(SessionState::is_in_room)) {
            (None, _) if now.status == SessionStatus::Offline => stack.truncate(depth),
            (None, _) if stack.shown().text_field().is_some() => {}
            (None, _) => stack.truncate(depth + 1),
            (Some((_, room)), None) => {
                context.comms.key.audience = Audience::Everybody;
                // A retry must return to this room, and not make another.
                if let Some(ConnectRequest::Connect(_, request)) =
                    context.comms.connect_requests.last_mut()
                {
                    *request = Some(JoinRequest::back_to(room));
                }
            }
            (Some(_), Some(before)) => {
                let is_counting =
                    now.starts_in_s.is_some() && now.starts_in_s != before.starts_in_s;
                let cues = [
                    (now.players > before.players, Sound::Radio),
                    (now.players < before.players, Sound::Setback),
                    (is_counting, Sound::LockTone),
                ];
                for (_, sound) in cues.into_iter().filter(|&(is_so, _)| is_so) {
                    context.mixer.play(sound);
                }
            }
        }
        true
    }

    pub fn run(
        &mut self,
        action: OnlineAction,
        stack: &mut PageStack,
        context: &mut MenuContext,
    ) -> OnlineOutcome {
        let session = &mut context.comms.session;
        let connect_requests = &mut context.comms.connect_requests;
        let connect_request = match action {
            OnlineAction::Browse(kind) => Some(ConnectRequest::Browse(kind)),
            OnlineAction::Host(kind) => Some(ConnectRequest::Host(kind, None)),
            OnlineAction::ConnectToServer(index) => (context.profile.servers.get(index))
                .map(|address| ConnectRequest::Connect(HostAddress::Named(address.clone()), None)),
            OnlineAction::JoinListing(index) => session.listings().get(index).map(|listing| {
                let join = (!is_server(listing)).then(|| listing.join_request());
                ConnectRequest::Connect(listing.address.clone(), join)
            }),
            OnlineAction::Join(join) => match connect_requests.last() {
                Some(ConnectRequest::Connect(address, _)) => {
                    Some(ConnectRequest::Connect(address.clone(), Some(join)))
                }
                _ => None,
            },
            OnlineAction::Retry => connect_requests.pop(),
            OnlineAction::Cancel if context.online_match.is_some() => {
                return OnlineOutcome::LeaveMatch;
            }
            OnlineAction::Cancel => {
                session.leave();
                connect_requests.pop();
                connect_requests
                    .last()
                    .inspect(|connect_request| connect_request.start(session));
                context.comms.reset(context.mixer);
                return OnlineOutcome::Restarted(Sound::Back);
            }
            OnlineAction::ForgetServer(index) => {
                context.profile.remove_server(context.storage, index);
                return OnlineOutcome::Done(Sound::Back);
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
            OnlineAction::Rematch => {
                session.choose(LobbyChoice {
                    is_ready: true,
                    ..session.choice()
                });
                stack.close();
                return OnlineOutcome::Done(Sound::Select);
            }
        };
        let Some(connect_request) = connect_request else {
            return OnlineOutcome::Done(Sound::Refuse);
        };
        if stack.depth_of(Page::Online).is_none() {
            connect_requests.clear();
            session.choose(LobbyChoice {
                loadout: LoadoutIds::of(
                    &context.profile.progress.outfit,
                    &context.content.catalogue,
                ),
                ..LobbyChoice::default()
            });
            stack.push(Page::Online);
        }
        connect_request.start(session);
        connect_requests.push(connect_request);
        context.comms.reset(context.mixer);
        self.last_seen = None;
        OnlineOutcome::Restarted(Sound::Select)
    }
}

/// Whether a listing is a server on the LAN, with rooms of its own.
pub fn is_server(listing: &RoomListing) -> bool {
    listing.room().is_none() && !matches!(listing.address, HostAddress::Wireless(_))
}
