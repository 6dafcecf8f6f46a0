//! The pages of network play: what their buttons ask of the session, and how they follow its state.

pub mod connect;
pub mod lobby;
pub mod morse_key;
pub mod rooms;
pub mod scores;

use super::layout::{Cursor, PageLayout};
use super::page::{GameRequest, MenuView, Page};
use super::{MenuContext, Menus};
use crate::app::screens::ConnectRequest;
use crate::audio::Sound;
use crate::chat::Audience;
use crate::net::{
    HostAddress, JoinRequest, LoadoutIds, LobbyChoice, NetSession, NetworkKind, SessionStatus,
};

/// What a button asks of the network session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnlineAction {
    Browse(NetworkKind),
    Host(NetworkKind),
    /// Connect to one of the player's saved servers, by index.
    ConnectToServer(usize),
    ForgetServer(usize),
    /// Connect to one of the session's listings, by index.
    JoinListing(usize),
    /// Join a room of the server that is being browsed.
    Join(JoinRequest),
    /// Repeat the last connect request.
    Retry,
    /// Abandon the last connect request, and go back to the one before it or to the page that led
    /// here.
    Cancel,
    Choose(LobbyChoice),
    ChangeTeam,
    /// Become ready, and return to the lobby.
    Rematch,
}

/// What the pages last saw of the session, to tell when they must be laid out again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SessionState {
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

impl Menus {
    /// The index of [`Page::Online`] among the open pages.
    fn online_depth(&self) -> Option<usize> {
        (self.pages.iter()).position(|(page, _)| *page == Page::Online)
    }

    /// Keeps the pages in step with the session, and plays a sound when the room changes.
    pub(super) fn follow_session(&mut self, context: &mut MenuContext) {
        let session = &context.comms.session;
        let Some(depth) = self.online_depth() else {
            return;
        };
        if self
            .session_state
            .as_ref()
            .is_some_and(|it| it.is_current(session))
        {
            return;
        }
        let now = SessionState::of(session);
        let before = self.session_state.replace(now.clone());
        if before.as_ref().is_none_or(|it| it.status != now.status) {
            self.pages[depth].1 = Cursor::default();
        }
        match (session.room(), before.filter(SessionState::is_in_room)) {
            (None, _) if now.status == SessionStatus::Offline => self.pages.truncate(depth.max(1)),
            (None, _) if self.is_typing() => {}
            (None, _) => self.pages.truncate(depth + 1),
            (Some((_, room)), None) => {
                context.comms.key.audience = Audience::Everybody;
                // A retry must return to this room, and not make another.
                if let Some(ConnectRequest::Connect(_, request)) =
                    context.comms.connect_requests.last_mut()
                {
                    *request = Some(JoinRequest::Room(room.code));
                }
            }
            (Some(_), Some(before)) => {
                let is_counting =
                    now.starts_in_s.is_some() && now.starts_in_s != before.starts_in_s;
                let news = [
                    (now.players > before.players, Sound::Radio),
                    (now.players < before.players, Sound::Setback),
                    (is_counting, Sound::LockTone),
                ];
                for (_, sound) in news.into_iter().filter(|&(is_so, _)| is_so) {
                    context.mixer.play(sound);
                }
            }
        }
        self.lay_out(context);
        if !self.layout.has_morse_key {
            context.comms.key.release(context.mixer);
            context.comms.key.send();
        }
    }

    pub(super) fn run_online_action(
        &mut self,
        action: OnlineAction,
        context: &mut MenuContext,
    ) -> (Sound, Option<GameRequest>) {
        let (session, connect_requests) = (
            &mut context.comms.session,
            &mut context.comms.connect_requests,
        );
        let connect_request = match action {
            OnlineAction::Browse(kind) => Some(ConnectRequest::Browse(kind)),
            OnlineAction::Host(kind) => Some(ConnectRequest::Host(kind, None)),
            OnlineAction::ConnectToServer(index) => (context.profile.servers.get(index))
                .map(|address| ConnectRequest::Connect(HostAddress::Named(address.clone()), None)),
            OnlineAction::JoinListing(index) => session.listings().get(index).map(|listing| {
                let want = (!rooms::is_server(listing)).then(|| listing.join_request());
                ConnectRequest::Connect(listing.address.clone(), want)
            }),
            OnlineAction::Join(want) => match connect_requests.last() {
                Some(ConnectRequest::Connect(door, _)) => {
                    Some(ConnectRequest::Connect(door.clone(), Some(want)))
                }
                _ => None,
            },
            OnlineAction::Retry => connect_requests.pop(),
            OnlineAction::Cancel if context.online_match.is_some() => {
                return (Sound::Back, Some(GameRequest::Leave));
            }
            OnlineAction::Cancel => {
                session.leave();
                connect_requests.pop();
                connect_requests
                    .last()
                    .inspect(|connect_request| connect_request.start(session));
                context.comms.reset(context.mixer);
                self.follow_session(context);
                return (Sound::Back, None);
            }
            OnlineAction::ForgetServer(index) => {
                context.profile.remove_server(context.storage, index);
                return (Sound::Back, None);
            }
            OnlineAction::Choose(choice) => {
                let is_readied = choice.is_ready && !session.choice().is_ready;
                session.choose(choice);
                return (
                    if is_readied {
                        Sound::Select
                    } else {
                        Sound::Click
                    },
                    None,
                );
            }
            OnlineAction::ChangeTeam => {
                session.change_team();
                return (Sound::Select, None);
            }
            OnlineAction::Rematch => {
                session.choose(LobbyChoice {
                    is_ready: true,
                    ..session.choice()
                });
                self.close_page();
                return (Sound::Select, None);
            }
        };
        let Some(connect_request) = connect_request else {
            return (Sound::Refuse, None);
        };
        if self.online_depth().is_none() {
            connect_requests.clear();
            session.choose(LobbyChoice {
                loadout: LoadoutIds::of(
                    &context.profile.progress.outfit,
                    &context.content.catalogue,
                ),
                ..LobbyChoice::default()
            });
            self.pages.push((Page::Online, Cursor::default()));
        }
        connect_request.start(session);
        connect_requests.push(connect_request);
        context.comms.reset(context.mixer);
        self.session_state = None;
        self.follow_session(context);
        (Sound::Select, None)
    }
}

/// Lays out [`Page::Online`].
pub fn lay_out(layout: &mut PageLayout, view: &MenuView) {
    match view.comms.session.status() {
        SessionStatus::Offline | SessionStatus::Connecting => rooms::connecting(layout, view),
        SessionStatus::Browsing => rooms::browsing(layout, view),
        SessionStatus::InRoom => lobby::lay_out(layout, view),
        SessionStatus::Reconnecting => rooms::reconnecting(layout, view),
        SessionStatus::Failed(why) => rooms::failed(layout, view, &why),
    }
}
