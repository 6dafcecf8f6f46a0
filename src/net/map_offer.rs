//! What a host tells its guests of its own maps, so that they can vote for one that they don't have.

use arrayvec::{ArrayString, ArrayVec};
use serde::{Deserialize, Serialize};

use crate::sim::sea::{MapBundle, MapDigest, MapId};

/// They go in one message, and a hosting console keeps the bundle of each on its heap.
pub const MAX_OFFERED_MAPS: usize = 16;
/// Enough for a map's longest name with an accent on every letter.
const TITLE_BYTES: usize = 48;

pub type MapOffers = ArrayVec<MapOffer, MAX_OFFERED_MAPS>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MapOffer {
    digest: MapDigest,
    /// The digest of its file's name, which is only ever compared.
    file: MapDigest,
    /// The `name` in its file.
    pub title: ArrayString<TITLE_BYTES>,
}

impl MapOffer {
    pub fn new(bundle: &MapBundle, title: &str) -> Self {
        let title = &title[..title.floor_char_boundary(TITLE_BYTES)];
        Self {
            digest: MapDigest::of(&bundle.to_bytes()),
            file: MapDigest::of(bundle.name().as_bytes()),
            title: ArrayString::from(title).unwrap_or_default(),
        }
    }

    pub fn id(&self) -> MapId {
        MapId::Custom(self.digest)
    }

    /// Whether the host's file has this name, given in lower case and without its extension.
    pub fn is_file(&self, name: &str) -> bool {
        self.file == MapDigest::of(name.as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::protocol::ServerMessage;
    use crate::net::transport::MAX_MESSAGE;

    #[test]
    fn the_most_offers_with_the_longest_titles_fit_a_message() {
        let bundle = MapBundle::of_texts("cove", "", &[]);
        let accented = "É".repeat(22);
        assert_eq!(MapOffer::new(&bundle, &accented).title.as_str(), accented);
        let offer = MapOffer::new(&bundle, &"€".repeat(22));
        assert!(offer.title.is_full());
        let message = ServerMessage::MapOffers(Box::new([offer; MAX_OFFERED_MAPS].into()));
        assert!(postcard::to_slice(&message, &mut [0; MAX_MESSAGE]).is_ok());
    }
}
