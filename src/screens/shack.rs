//! The radio shack: all of chat that outlasts a scene.

use crate::audio::Mixer;
use crate::chat::{Inbox, Kin, Name};
use crate::content::{Mistake, Storage};
use crate::filter::Filter;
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
}

impl Shack {
    /// Opens it, with nobody to talk to, and tells the player of any bad line in their list of words.
    pub fn load(storage: &dyn Storage, profile: &mut Profile) -> Result<Self, Mistake> {
        let mut filter = Filter::load(storage)?;
        let mistakes = profile
            .folder()
            .map(|folder| filter.add_players_words(storage, folder));
        for mistake in mistakes.into_iter().flatten() {
            profile.tell(mistake.to_string());
        }
        Ok(Self {
            key: Key::default(),
            inbox: Inbox::new(filter),
            company: Vec::new(),
        })
    }

    /// Drops what was being keyed, by the player or to them, for a change of scene.
    pub fn clear(&mut self, mixer: &mut Mixer) {
        self.key.lift(mixer);
        self.key.send();
        self.inbox.turn_page();
    }
}
