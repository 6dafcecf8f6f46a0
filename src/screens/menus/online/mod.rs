//! The pages of network play: what their keys ask of the session, and how they follow it.

pub mod key;
pub mod lobby;
pub mod rooms;
pub mod scores;
pub mod ways;

use super::layout::{Cursor, Layout};
use super::page::{Facts, Page, Wish};
use super::{Desk, Menus};
use crate::audio::Sound;
use crate::chat::Audience;
use crate::net::{Choice, Door, Reach, Rig, Session, Status, Want};
use crate::screens::Errand;

/// What a key asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Browse(Reach),
    Host(Reach),
    /// To call one of the player's servers.
    Server(usize),
    Forget(usize),
    /// To go to one of the session's listings.
    Listing(usize),
    /// A room of the server that is being browsed.
    Ask(Want),
    /// The last errand again.
    Retry,
    /// To give that up, for the one before it or for the page that led here.
    Retreat,
    Choose(Choice),
    ChangeTeam,
    /// To be ready, and see the lobby.
    Rematch,
}

/// What the pages last saw of the session.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Watch {
    revision: u32,
    status: Status,
    players: usize,
    starts_in_s: Option<u8>,
}

impl Watch {
    fn of(session: &Session) -> Self {
        let room = session.room().map(|(_, room)| room);
        Self {
            revision: session.revision(),
            status: session.status(),
            players: room.map_or(0, |room| room.present().count()),
            starts_in_s: room.and_then(|room| room.starts_in_s),
        }
    }

    /// An idle session's status is not asked for, since a failure's is a new string each time.
    fn is_current(&self, session: &Session) -> bool {
        self.revision == session.revision()
            && (session.is_idle() || self.status == session.status())
    }

    fn is_in_room(&self) -> bool {
        matches!(self.status, Status::InRoom | Status::Reconnecting)
    }
}

impl Menus {
    /// The place of [`Page::Online`] among the open pages.
    fn online_depth(&self) -> Option<usize> {
        (self.pages.iter()).position(|(page, _)| *page == Page::Online)
    }

    /// Keeps the pages true to the session, and sounds its news.
    pub(super) fn follow_session(&mut self, desk: &mut Desk) {
        let session = &desk.shack.session;
        let Some(depth) = self.online_depth() else {
            return;
        };
        if self.watch.as_ref().is_some_and(|it| it.is_current(session)) {
            return;
        }
        let now = Watch::of(session);
        let before = self.watch.replace(now.clone());
        if before.as_ref().is_none_or(|it| it.status != now.status) {
            self.pages[depth].1 = Cursor::default();
        }
        match (session.room(), before.filter(Watch::is_in_room)) {
            (None, _) if now.status == Status::Offline => self.pages.truncate(depth.max(1)),
            (None, _) if self.is_typing() => {}
            (None, _) => self.pages.truncate(depth + 1),
            (Some((_, room)), None) => {
                desk.shack.key.audience = Audience::Everybody;
                // To try again is now to come back to this room, not to make another.
                if let Some(Errand::Call(_, want)) = desk.shack.errands.last_mut() {
                    *want = Some(Want::Room(room.code));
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
                    desk.mixer.play(sound);
                }
            }
        }
        self.lay_out(desk);
        if !self.layout.has_morse_key {
            desk.shack.key.lift(desk.mixer);
            desk.shack.key.send();
        }
    }

    pub(super) fn request(&mut self, request: Request, desk: &mut Desk) -> (Sound, Option<Wish>) {
        let (session, errands) = (&mut desk.shack.session, &mut desk.shack.errands);
        let errand = match request {
            Request::Browse(reach) => Some(Errand::Browse(reach)),
            Request::Host(reach) => Some(Errand::Host(reach, None)),
            Request::Server(index) => (desk.profile.servers.get(index))
                .map(|address| Errand::Call(Door::Named(address.clone()), None)),
            Request::Listing(index) => session.listings().get(index).map(|listing| {
                let want = (!rooms::is_server(listing)).then(|| listing.want());
                Errand::Call(listing.door.clone(), want)
            }),
            Request::Ask(want) => match errands.last() {
                Some(Errand::Call(door, _)) => Some(Errand::Call(door.clone(), Some(want))),
                _ => None,
            },
            Request::Retry => errands.pop(),
            Request::Retreat if desk.bout.is_some() => return (Sound::Back, Some(Wish::Leave)),
            Request::Retreat => {
                session.leave();
                errands.pop();
                errands.last().inspect(|errand| errand.start(session));
                desk.shack.clear(desk.mixer);
                self.follow_session(desk);
                return (Sound::Back, None);
            }
            Request::Forget(index) => {
                desk.profile.forget(desk.storage, index);
                return (Sound::Back, None);
            }
            Request::Choose(choice) => {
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
            Request::ChangeTeam => {
                session.change_team();
                return (Sound::Select, None);
            }
            Request::Rematch => {
                session.choose(Choice {
                    is_ready: true,
                    ..session.choice()
                });
                self.close_page();
                return (Sound::Select, None);
            }
        };
        let Some(errand) = errand else {
            return (Sound::Refuse, None);
        };
        if self.online_depth().is_none() {
            errands.clear();
            session.choose(Choice {
                rig: Rig::of(&desk.profile.progress.outfit, &desk.library.catalogue),
                ..Choice::default()
            });
            self.pages.push((Page::Online, Cursor::default()));
        }
        errand.start(session);
        errands.push(errand);
        desk.shack.clear(desk.mixer);
        self.watch = None;
        self.follow_session(desk);
        (Sound::Select, None)
    }
}

/// Lays out [`Page::Online`].
pub fn lay_out(layout: &mut Layout, facts: &Facts) {
    match facts.shack.session.status() {
        Status::Offline | Status::Connecting => rooms::connecting(layout, facts),
        Status::Browsing => rooms::browsing(layout, facts),
        Status::InRoom => lobby::lay_out(layout, facts),
        Status::Reconnecting => rooms::reconnecting(layout, facts),
        Status::Failed(why) => rooms::failed(layout, facts, &why),
    }
}
