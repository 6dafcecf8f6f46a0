//! The radio shack: all of chat and of the network that outlasts a scene.

use super::Errand;
use crate::audio::{Mixer, Sound};
use crate::chat::{Inbox, Kin, Message, Name};
use crate::content::{Mistake, Storage};
use crate::filter::Filter;
use crate::net::Session;
use crate::profile::Profile;
use crate::ui::Key;

/// The player's key, and what they have been sent.
pub struct Shack {
    /// What they send with.
    pub key: Key,
    /// What they have heard.
    pub inbox: Inbox,
    /// The other captains in the scene.
    pub company: Vec<(Name, Kin)>,
    /// Their way to other players.
    pub session: Session,
    /// What that was sent to do, each from the list of rooms that the one before found.
    pub errands: Vec<Errand>,
}

impl Shack {
    /// Opens it, with nobody to talk to, and tells the player of any bad line in their list of words.
    pub fn load(
        storage: &dyn Storage,
        profile: &mut Profile,
        session: Session,
    ) -> Result<Self, Mistake> {
        let mut filter = Filter::load(storage)?;
        if let Some(mistake) = profile
            .folder()
            .and_then(|folder| filter.add_players_words(storage, folder))
        {
            profile.tell_of(&mistake);
        }
        Ok(Self {
            key: Key::default(),
            inbox: Inbox::new(filter),
            company: Vec::new(),
            session,
            errands: Vec::new(),
        })
    }

    /// One for a player with no files.
    #[cfg(test)]
    pub fn bare() -> Self {
        use crate::content::Checkout;
        use crate::fleet::Catalogue;
        use crate::wire::Sockets;
        let mut profile = Profile::open(&Checkout, &Default::default()).unwrap();
        let catalogue = Catalogue::load(&Checkout).unwrap();
        let session = Session::new(Box::new(Sockets::loopback_only()), catalogue);
        Self::load(&Checkout, &mut profile, session).unwrap()
    }

    /// Shows a message of the player's and sends it to their room. Returns it as it was filtered.
    pub fn say(&mut self, message: Message, mixer: &mut Mixer) -> Option<Message> {
        mixer.play(Sound::Sent);
        let filtered = self
            .inbox
            .receive(Name::from("YOU").ok()?, Kin::Own, message)?;
        self.session.say(filtered);
        Some(filtered)
    }

    /// In a room, the name of whoever has the boat at a place in the player's own battle.
    pub fn name_in_room(&self, index: usize) -> Option<Name> {
        self.session
            .room()
            .map(|(own, room)| room.name(index ^ own))
    }

    /// Drops what was being keyed, by the player or to them, for a change of scene.
    pub fn clear(&mut self, mixer: &mut Mixer) {
        self.key.lift(mixer);
        self.key.send();
        self.inbox.turn_page();
    }
}
