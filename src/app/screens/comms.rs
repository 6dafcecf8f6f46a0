//! The chat and network state that outlasts a scene.

use super::ConnectRequest;
use crate::app::profile::Profile;
use crate::app::ui::MorseKey;
use crate::audio::{Mixer, Sound};
use crate::base::assets::{Diagnostic, Storage};
use crate::chat::word_filter::WordFilter;
use crate::chat::{ChatMessage, Inbox, PlayerName, SenderRelation};
use crate::net::NetSession;
use crate::sim::combat::SubId;

/// The player's morse key, inbox and network session.
pub struct Comms {
    pub key: MorseKey,
    pub inbox: Inbox,
    /// The other captains in the scene.
    pub captains: Vec<(PlayerName, SenderRelation)>,
    pub session: NetSession,
    /// The stack of connect requests. Each was made from the list of rooms that the one before it
    /// found.
    pub connect_requests: Vec<ConnectRequest>,
}

impl Comms {
    /// Loads the word filter, and notifies the player of any bad line in their own word list.
    pub fn load(
        storage: &dyn Storage,
        profile: &mut Profile,
        session: NetSession,
    ) -> Result<Self, Diagnostic> {
        let mut filter = WordFilter::load(storage)?;
        if let Some(diagnostic) = profile
            .folder()
            .and_then(|folder| filter.add_custom_words(storage, folder))
        {
            profile.notify_errors(&diagnostic);
        }
        Ok(Self {
            key: MorseKey::default(),
            inbox: Inbox::new(filter),
            captains: Vec::new(),
            session,
            connect_requests: Vec::new(),
        })
    }

    /// Comms for a player with no files, on loopback only.
    #[cfg(test)]
    pub fn for_tests() -> Self {
        use crate::app::platform::Sockets;
        use crate::base::assets::RepoStorage;
        use crate::sim::loadout::Catalogue;
        let mut profile = Profile::open(&RepoStorage, &Default::default()).unwrap();
        let catalogue = Catalogue::load(&RepoStorage).unwrap();
        let session = NetSession::new(Box::new(Sockets::loopback_only()), catalogue);
        Self::load(&RepoStorage, &mut profile, session).unwrap()
    }

    /// Shows a message of the player's and sends it to their room. Returns it as it was filtered.
    pub fn send_chat(&mut self, message: ChatMessage, mixer: &mut Mixer) -> Option<ChatMessage> {
        mixer.play(Sound::Sent);
        let filtered =
            self.inbox
                .receive(PlayerName::from("YOU").ok()?, SenderRelation::Own, message)?;
        self.session.send_chat(filtered);
        Some(filtered)
    }

    /// In a room, the name of the captain of a boat of the player's own battle.
    pub fn name_in_room(&self, id: SubId) -> Option<PlayerName> {
        self.session
            .room()
            .map(|(own, room)| room.name(own.seat_of(id)))
    }

    /// Drops any message being keyed or played back, for a change of scene.
    pub fn reset(&mut self, mixer: &mut Mixer) {
        self.key.release(mixer);
        self.key.send();
        self.inbox.reset();
    }
}
