//! A loadout in four bytes, for a match's setup.

use serde::{Deserialize, Serialize};

use super::{BOATS, CREW_SLOTS, Catalogue, Loadout};

/// A boat and its crew, as indices into the catalogue. An index that is out of range is ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LoadoutIds {
    /// An index into [`BOATS`].
    pub boat: u8,
    /// Each crew member's index plus 1, or 0 for an empty berth.
    pub crew: [u8; CREW_SLOTS],
}

impl LoadoutIds {
    pub fn of(loadout: &Loadout, catalogue: &Catalogue) -> Self {
        let member = |id: &String| catalogue.crew.iter().position(|member| member.id == *id);
        Self {
            boat: BOATS.iter().position(|id| *id == loadout.boat).unwrap_or(0) as u8,
            crew: std::array::from_fn(|berth| {
                loadout
                    .crew
                    .get(berth)
                    .and_then(member)
                    .map_or(0, |index| index as u8 + 1)
            }),
        }
    }

    /// The loadout that these indices name, in the default paint.
    pub fn to_loadout(self, catalogue: &Catalogue) -> Loadout {
        let member = |index: &u8| catalogue.crew.get(usize::from(*index).checked_sub(1)?);
        Loadout {
            boat: BOATS
                .get(usize::from(self.boat))
                .unwrap_or(&BOATS[0])
                .to_string(),
            crew: self
                .crew
                .iter()
                .filter_map(member)
                .map(|member| member.id.clone())
                .collect(),
            ..Loadout::default()
        }
    }
}
