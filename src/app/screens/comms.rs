//! The chat and network state that outlasts a scene.

use super::ConnectRequest;
use super::known_servers::KnownServers;
use crate::app::mutes::{Mutes, Speaker};
use crate::app::profile::Profile;
use crate::app::ui::MorseKey;
use crate::audio::{Mixer, Sound};
use crate::base::assets::{Diagnostic, Storage};
use crate::chat::word_filter::WordFilter;
use crate::chat::{ChatMessage, Inbox, PlayerName, SenderRelation};
use crate::net::transport::Fingerprint;
use crate::net::{NetSession, RoomKind};
use crate::sim::combat::SubId;

/// The player's morse key, inbox and network session.
pub struct Comms {
    pub key: MorseKey,
    pub inbox: Inbox,
    /// What the player has sent in this tick.
    pub sent: Option<ChatMessage>,
    pub mutes: Mutes,
    /// The other captains in the scene.
    pub captains: Vec<(Speaker, SenderRelation)>,
    pub session: NetSession,
    pub known_servers: KnownServers,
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
        Ok(Self {
            key: MorseKey::default(),
            inbox: Inbox::new(Self::load_filter(storage, profile)?),
            sent: None,
            mutes: profile.read_list(storage),
            captains: Vec::new(),
            session,
            known_servers: KnownServers::load(storage, profile),
            connect_requests: Vec::new(),
        })
    }

    fn load_filter(storage: &dyn Storage, profile: &mut Profile) -> Result<WordFilter, Diagnostic> {
        let mut filter = WordFilter::load(storage)?;
        if let Some(diagnostic) = profile
            .folder()
            .and_then(|folder| filter.add_custom_words(storage, folder))
        {
            profile.notify_errors(&diagnostic);
        }
        Ok(filter)
    }

    /// Reads the player's words, mutes and servers' keys again.
    pub fn reload(
        &mut self,
        storage: &dyn Storage,
        profile: &mut Profile,
    ) -> Result<(), Diagnostic> {
        self.inbox.set_filter(Self::load_filter(storage, profile)?);
        self.mutes = profile.read_list(storage);
        self.known_servers.reload(storage, profile);
        Ok(())
    }

    /// Comms for a player with no files, on loopback only.
    #[cfg(test)]
    pub fn for_tests() -> Self {
        use crate::app::platform::Sockets;
        use crate::base::assets::RepoStorage;
        use crate::sim::loadout::Catalogue;
        let mut profile = Profile::open(&RepoStorage, &Default::default()).unwrap();
        let catalogue = Catalogue::load(&RepoStorage).unwrap();
        let identity = crate::net::transport::Identity::from_secret([1; 32]);
        let session = NetSession::new(Box::new(Sockets::loopback_only()), identity, catalogue);
        Self::load(&RepoStorage, &mut profile, session).unwrap()
    }

    /// Starts a request, and puts it on the stack.
    pub fn start_request(&mut self, request: ConnectRequest) {
        request.start(&mut self.session, &self.known_servers);
        self.connect_requests.push(request);
    }

    /// Abandons the last request, and starts again on the one before it, if there is one.
    pub fn go_back(&mut self) {
        self.session.leave();
        self.connect_requests.pop();
        if let Some(request) = self.connect_requests.pop() {
            self.start_request(request);
        }
    }

    /// The address of the last request, if it is for a host that is known by its address.
    pub fn called_address(&self) -> Option<&str> {
        self.connect_requests.last()?.named_address()
    }

    /// Shows a message of the player's and sends it to their room. Returns it as it was filtered.
    pub fn send_chat(&mut self, message: ChatMessage, mixer: &mut Mixer) -> Option<ChatMessage> {
        mixer.play(Sound::Sent);
        let name = PlayerName::from("YOU").ok()?;
        let filtered = self.inbox.receive(name, SenderRelation::Own, message);
        self.session.send_chat(filtered);
        self.sent = Some(filtered);
        Some(filtered)
    }

    /// Shows another captain's message, unless they are muted.
    pub fn receive_chat(&mut self, from: Speaker, relation: SenderRelation, message: ChatMessage) {
        if !self.mutes.contains(&from) {
            self.inbox.receive(from.name, relation, message);
        }
    }

    /// Mutes a captain and removes what they have said, or unmutes them.
    pub fn toggle_mute(&mut self, speaker: Speaker, profile: &mut Profile, storage: &dyn Storage) {
        self.mutes.toggle(speaker);
        if self.mutes.contains(&speaker) {
            self.inbox.remove_messages_from(speaker.name);
        }
        profile.write_list(storage, "Your mutes", |folder| {
            self.mutes.write(storage, folder, &speaker)
        });
    }

    /// In a room, the name of the captain of a boat of the player's own battle.
    pub fn name_in_room(&self, id: SubId) -> Option<PlayerName> {
        self.session
            .room()
            .map(|(own, room)| room.name(own.seat_of(id)))
    }

    /// As [`Self::name_in_room`], the key of a captain who is no bot.
    pub fn key_in_room(&self, id: SubId) -> Option<Fingerprint> {
        let (own, room) = self.session.room()?;
        Speaker::in_room(room, own.seat_of(id)).key
    }

    pub fn is_in_lounge(&self) -> bool {
        (self.session.room()).is_some_and(|(_, room)| room.options.kind == RoomKind::Lounge)
    }

    /// Drops any message being keyed or played back, for a change of scene.
    pub fn reset(&mut self, mixer: &mut Mixer) {
        self.key.release(mixer);
        self.key.send();
        self.inbox.reset();
    }
}
