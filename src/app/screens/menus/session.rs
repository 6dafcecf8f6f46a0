//! Keeps the open pages in step with the network session.

use super::context::MenuContext;
use super::draft::{Draft, TextField};
use super::page::Page;
use super::stack::PageStack;
use crate::audio::Sound;
use crate::chat::Audience;
use crate::net::{NetSession, Refusal, ServerList, SessionFailure, SessionStatus};

const IDLE_NOTICE: &str = "Are you still there? Get ready, change a vote or send a message, or the \
    room will go on without you.";

/// What the pages last saw of the session, to tell when they must be laid out again.
#[derive(Clone, Debug, PartialEq, Eq)]
struct SessionState {
    revision: u32,
    status: SessionStatus,
    players: usize,
    starts_in_s: Option<u8>,
    is_idling: bool,
}

impl SessionState {
    fn of(session: &NetSession) -> Self {
        let room = session.room().map(|(_, room)| room);
        let own = session.room().and_then(|(own, room)| room.seats[own]);
        Self {
            revision: session.revision(),
            status: session.status(),
            players: room.map_or(0, |room| room.present().count()),
            starts_in_s: room.and_then(|room| room.starts_in_s),
            is_idling: own.is_some_and(|player| player.is_idle),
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

/// Follows the session while [`Page::Online`] is open.
#[derive(Default)]
pub struct SessionFollower {
    last_seen: Option<SessionState>,
}

impl SessionFollower {
    /// Makes the next update treat the session as new, even if its status is the same.
    pub fn forget(&mut self) {
        self.last_seen = None;
    }

    /// Keeps the pages in step with the session, and plays a sound when the room changes. Returns
    /// whether the page must be laid out again.
    pub fn update(
        &mut self,
        stack: &mut PageStack,
        draft: &mut Draft,
        context: &mut MenuContext,
    ) -> bool {
        let session = &context.comms.session;
        let Some(depth) = stack.depth_of(Page::Online) else {
            return false;
        };
        if (self.last_seen.as_ref()).is_some_and(|it| it.is_current(session)) {
            return false;
        }
        let now = SessionState::of(session);
        let before = self.last_seen.replace(now.clone());
        let has_new_status = before.as_ref().is_none_or(|it| it.status != now.status);
        if has_new_status {
            stack.reset_cursor(depth);
        }
        match before.filter(SessionState::is_in_room) {
            _ if now.status == SessionStatus::Offline => stack.truncate(depth),
            Some(before) if now.is_in_room() => announce(&before, &now, context),
            None if now.is_in_room() => context.comms.key.audience = Audience::Everybody,
            _ if !has_new_status || stack.shown().text_field().is_some() => {}
            _ => {
                stack.truncate(depth + 1);
                if let SessionStatus::Failed(failure) = &now.status
                    && let Some(field) = missing_text(failure)
                {
                    *draft = Draft::new(field, context.profile);
                    stack.open(Page::Keyboard(field));
                }
            }
        }
        true
    }
}

/// Plays a sound for each change in a room, and warns a player who is about to be moved out.
fn announce(before: &SessionState, now: &SessionState, context: &mut MenuContext) {
    let is_counting = now.starts_in_s.is_some() && now.starts_in_s != before.starts_in_s;
    let is_warned = now.is_idling && !before.is_idling;
    let cues = [
        (now.players > before.players, Sound::Radio),
        (now.players < before.players, Sound::Setback),
        (is_counting, Sound::LockTone),
        (is_warned, Sound::Refuse),
    ];
    for (_, sound) in cues.into_iter().filter(|&(is_so, _)| is_so) {
        context.mixer.play(sound);
    }
    if is_warned {
        context.profile.notify_now(IDLE_NOTICE.into());
    }
}

/// What the player must type before the host will let them in.
pub fn missing_text(failure: &SessionFailure) -> Option<TextField> {
    match failure {
        SessionFailure::Refused(Refusal::CodeNeeded) => Some(TextField::Code),
        SessionFailure::Refused(Refusal::PasswordNeeded | Refusal::WrongPassword) => {
            Some(TextField::Password)
        }
        _ => None,
    }
}

/// Asks after the player's saved servers for just as long as their page leads nowhere else.
pub fn survey_saved_servers(stack: &PageStack, context: &mut MenuContext) {
    let session = &mut context.comms.session;
    let wanted = match stack.depth_of(Page::Servers) {
        _ if stack.depth_of(Page::Online).is_some() => return,
        Some(_) => context.profile.servers.as_slice(),
        None => &[],
    };
    if (session.surveyed_servers().iter().map(|it| &it.address)).eq(wanted) {
        return;
    }
    if wanted.is_empty() {
        session.leave();
    } else {
        session.survey(&ServerList {
            addresses: wanted.into(),
            may_be_nearby: true,
        });
    }
}
