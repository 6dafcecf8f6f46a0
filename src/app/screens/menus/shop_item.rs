//! The shipyard's boats, crew and paints, and the rules for buying and equipping them.

use super::content_index::ContentIndex;
use crate::app::save::{ItemKind, Progress};
use crate::base::rank::Rank;
use crate::sim::loadout::{BOATS, BoatClass, CREW_SLOTS, CrewMember, Loadout};

/// Something on sale, by its kind and its index among that kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShopItem {
    pub kind: ItemKind,
    index: usize,
}

/// What the shipyard says of an item.
pub struct ShopLabel<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub blurb: &'a str,
    pub price: u32,
    pub rank: Rank,
}

impl ShopItem {
    pub fn all(kind: ItemKind, content: &ContentIndex) -> impl Iterator<Item = Self> {
        let counts = [
            BOATS.len(),
            content.catalogue.crew.len(),
            content.paints.len(),
        ];
        (0..counts[kind as usize]).map(move |index| Self { kind, index })
    }

    pub fn label(self, content: &ContentIndex) -> ShopLabel<'_> {
        let Self { kind, index } = self;
        match kind {
            ItemKind::Boats => {
                let boat = &content.catalogue.boats[index];
                ShopLabel {
                    id: BOATS[index],
                    name: &boat.name,
                    blurb: &boat.blurb,
                    price: boat.price,
                    rank: boat.rank,
                }
            }
            ItemKind::Crew => {
                let member = &content.catalogue.crew[index];
                ShopLabel {
                    id: &member.id,
                    name: &member.name,
                    blurb: &member.blurb,
                    price: member.price,
                    rank: member.rank,
                }
            }
            ItemKind::Paints => {
                let paint = &content.paints[index];
                ShopLabel {
                    id: &paint.id,
                    name: &paint.name,
                    blurb: "Suits every boat, and changes only its looks.",
                    price: paint.price,
                    rank: paint.rank,
                }
            }
        }
    }

    pub fn crew_member(self, content: &ContentIndex) -> Option<&CrewMember> {
        (self.kind == ItemKind::Crew).then(|| &content.catalogue.crew[self.index])
    }

    /// The crew member that it is, if they have yet to be rescued.
    pub fn missing<'a>(
        self,
        progress: &Progress,
        content: &'a ContentIndex,
    ) -> Option<&'a CrewMember> {
        (self.crew_member(content)).filter(|member| progress.is_missing(member))
    }

    pub fn boat_class(self, content: &ContentIndex) -> Option<&BoatClass> {
        (self.kind == ItemKind::Boats).then(|| &content.catalogue.boats[self.index])
    }

    pub fn is_owned(self, progress: &Progress, content: &ContentIndex) -> bool {
        let ShopLabel {
            id, price, rank, ..
        } = self.label(content);
        self.missing(progress, content).is_none() && progress.owns(self.kind, id, price, rank)
    }

    pub fn is_equipped(self, loadout: &Loadout, content: &ContentIndex) -> bool {
        let id = self.label(content).id;
        match self.kind {
            ItemKind::Boats => loadout.boat == id,
            ItemKind::Crew => loadout.crew.iter().any(|member| member == id),
            ItemKind::Paints => loadout.paint == id,
        }
    }

    /// Equips the item. A crew member who is aboard goes ashore, and one with no free berth stays
    /// ashore.
    pub fn equip(self, loadout: &mut Loadout, content: &ContentIndex) {
        let id = self.label(content).id;
        match self.kind {
            ItemKind::Boats => loadout.boat = id.into(),
            ItemKind::Paints => loadout.paint = id.into(),
            ItemKind::Crew if self.is_equipped(loadout, content) => {
                loadout.crew.retain(|member| member != id)
            }
            ItemKind::Crew if aboard(loadout, content).count() < CREW_SLOTS => {
                loadout.crew.push(id.into())
            }
            ItemKind::Crew => {}
        }
    }

    /// Buys and equips the item, and returns whether the player could.
    pub fn buy(self, progress: &mut Progress, content: &ContentIndex) -> bool {
        let ShopLabel {
            id, price, rank, ..
        } = self.label(content);
        let is_sold = progress.buy(self.kind, id, price, rank);
        if is_sold && !self.is_equipped(&progress.outfit, content) {
            self.equip(&mut progress.outfit, content);
        }
        is_sold
    }
}

/// The crew members aboard, less any that this version of the game does not know.
pub fn aboard<'a>(
    loadout: &'a Loadout,
    content: &'a ContentIndex,
) -> impl Iterator<Item = ShopItem> {
    ShopItem::all(ItemKind::Crew, content).filter(|item| item.is_equipped(loadout, content))
}
