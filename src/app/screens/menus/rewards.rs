//! What each rank opens, as the content's `rank` keys have it.

use super::content_index::ContentIndex;
use super::shop_item::{ShopItem, ShopLabel};
use crate::app::save::{ItemKind, Progress};
use crate::app::ui::menu::insignia::new_grade;
use crate::base::rank::Rank;

/// Something that a rank opens.
pub struct Reward {
    pub rank: Rank,
    pub name: String,
    /// What it is, and how to get it.
    pub note: String,
    /// A player from before there were ranks may have bought it already.
    is_bought: bool,
}

/// All that ranks open, the lowest rank's first.
pub fn rewards(content: &ContentIndex, progress: &Progress) -> Vec<Reward> {
    let kinds = [
        (ItemKind::Boats, "boat"),
        (ItemKind::Crew, "crew"),
        (ItemKind::Paints, "paint"),
    ];
    let mut rewards = Vec::new();
    for (kind, noun) in kinds {
        let labels = ShopItem::all(kind, content).map(|item| item.label(content));
        for ShopLabel {
            id,
            name,
            price,
            rank,
            ..
        } in labels.filter(|label| label.rank > Rank::FIRST)
        {
            let is_bought = progress.has_bought(kind, id);
            rewards.push(Reward {
                rank,
                name: name.into(),
                note: match price {
                    _ if is_bought => format!("{noun}, already yours"),
                    0 => format!("{noun}, free in the shipyard"),
                    _ => format!("{noun}, for {price} in the shipyard"),
                },
                is_bought,
            });
        }
    }
    rewards.extend(Rank::all().filter_map(|rank| {
        Some(Reward {
            rank,
            name: format!("{} wings", new_grade(rank)?),
            note: "a new insignia".into(),
            is_bought: false,
        })
    }));
    rewards.sort_by_key(|reward| reward.rank);
    rewards
}

/// The first thing that the player has yet to open.
pub fn next_reward(content: &ContentIndex, progress: &Progress) -> Option<Reward> {
    let rank = progress.logbook.rank();
    (rewards(content, progress).into_iter()).find(|it| it.rank > rank && !it.is_bought)
}
