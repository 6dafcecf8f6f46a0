//! The words for each family of boats and its ability.

use crate::sim::sea::Family;

pub struct FamilyText {
    pub boats: &'static str,
    pub ability: &'static str,
    /// On the panel's button and the HUD's gauge, which have room for four letters.
    pub label: &'static str,
    /// What the player is told when their own would first be of use.
    pub hint: &'static str,
    /// What they are told when they first meet an enemy's.
    pub counter: &'static str,
}

impl FamilyText {
    pub fn of(family: Family) -> &'static Self {
        match family {
            Family::Mend => &Self {
                boats: "Menders",
                ability: "Mending",
                label: "MEND",
                hint: "{ability} mends you, and friends nearby",
                counter: "An enemy is mending: hit it now",
            },
            Family::Decoy => &Self {
                boats: "Tricksters",
                ability: "Decoy",
                label: "LURE",
                hint: "{ability} leaves a decoy, and masks you",
                counter: "That was a decoy. A ping bursts one",
            },
            Family::Ram => &Self {
                boats: "Rammers",
                ability: "Ram",
                label: "RAM",
                hint: "{ability} rams: point at it, and match its depth",
                counter: "It rams! Climb or dive out of its line",
            },
            Family::Silent => &Self {
                boats: "Ghosts",
                ability: "Silent drive",
                label: "HUSH",
                hint: "{ability} runs silent, and you can still fire",
                counter: "An enemy runs silent: close in, and ping",
            },
            Family::Spread => &Self {
                boats: "Gunboats",
                ability: "Spread",
                label: "FAN",
                hint: "{ability} fires a spread, even with empty tubes",
                counter: "A spread! Keep your distance",
            },
            Family::Mine => &Self {
                boats: "Minelayers",
                ability: "Mine",
                label: "MINE",
                hint: "{ability} lays a mine that spares your side",
                counter: "A mine is laid: steer clear, or shoot it",
            },
        }
    }
}
