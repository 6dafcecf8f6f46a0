//! The list of feats, and a set of them.

use serde::{Deserialize, Serialize};

use crate::app::ui::menu::Icon;

struct FeatInfo {
    name: &'static str,
    icon: Icon,
    experience: u32,
    task: &'static str,
    hint: &'static str,
}

macro_rules! feats {
    ($($feat:ident: $name:literal, $icon:ident, $experience:literal, $task:literal, $hint:literal;)*) => {
        /// Something worth doing once. Its place in the list is its bit in a save, so a new one goes last.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Feat {
            $($feat,)*
        }

        impl Feat {
            pub const ALL: &[Self] = &[$(Self::$feat,)*];
        }

        const FEATS: &[FeatInfo] = &[$(FeatInfo {
            name: $name,
            icon: Icon::$icon,
            experience: $experience,
            task: $task,
            hint: $hint,
        },)*];
    };
}

// In rows of eight, as the logbook shows them: the hunt, the fight, the team, and the rest.
feats! {
    PingAndPounce: "Ping and Pounce", Wireless, 30,
        "Hit a boat within 15 s of the ping that found it.",
        "A ping finds them, and tells them where you are. Be quick.";
    LyingInWait: "Lying in Wait", Anchor, 40,
        "Lie still for 10 s, and from there hit a boat.",
        "A boat at rest makes no noise. Let them come to you.";
    Ambush: "Out of Nowhere", Fish, 40,
        "Stay masked for 3 s, fire, and hit a boat.",
        "Firing drops the masker, so line the shot up first.";
    FromBelow: "From Below", Periscope, 50,
        "From under the layer, sink a boat that is above it.",
        "The layer stops sound and locks, but not a straight torpedo.";
    UnderTheBlanket: "Under the Blanket", Globe, 50,
        "Break an enemy's lock by crossing the layer.",
        "No lock holds across it, and it costs no air.";
    ShakenOff: "Shaken Off", Fish, 40,
        "Be chased by a homing torpedo, and get away unhit.",
        "Mask, or put rock between you.";
    AllEars: "All Ears", Wireless, 50,
        "Win a battle and sink two boats without a ping.",
        "Fast boats are loud. Go slowly and listen.";
    HunterHunted: "Hunter Hunted", Periscope, 40,
        "Sink a destroyer.",
        "Raise the periscope far off. Close in, it will see you.";

    FirstBlood: "First Blood", Battle, 20,
        "Sink a boat or a ship.",
        "Put the sight on the green ring, not on the hull.";
    Bloodhound: "Bloodhound", Battle, 30,
        "Sink a boat with a homing torpedo.",
        "Save it for a boat that has no air left to mask with.";
    LongShot: "Long Shot", Battle, 50,
        "Hit a boat from 80 m or more.",
        "A boat that has not found you holds its course.";
    OverTheHorizon: "Over the Horizon", Periscope, 50,
        "Hit a ship from 180 m or more.",
        "Fired through the periscope, a torpedo runs far longer.";
    Marksman: "Marksman", Battle, 60,
        "Finish a sortie with 8 shots or more, and 3 hits in 4.",
        "Hold your fire until the ring settles.";
    TwoBirds: "Two Birds", Battle, 50,
        "Sink two boats or ships within 10 s.",
        "You have two tubes. Keep one for the second target.";
    ByARivet: "By a Rivet", Wheel, 50,
        "Sink a boat with under a fifth of your hull left.",
        "A leak alone never sinks you.";
    PartingShot: "Parting Shot", Play, 50,
        "Sink a boat after you have been sunk yourself.",
        "Your torpedoes run on without you.";

    PatchedUp: "Patched Up", Wheel, 30,
        "Reach a repair crate with under a third of your hull.",
        "Crates are the crosses on the scope.";
    FindersKeepers: "Finders Keepers", Anchor, 40,
        "Tow a prize home in a salvage race.",
        "You can't mask with a tow. Go round, and keep friends near.";
    CutTheLine: "Cut the Line", Lan, 40,
        "Hit an enemy who is towing the prize.",
        "A tug is slow, and always shows on your scope.";
    HatTrick: "Hat Trick", Flag, 60,
        "In a battle, sink three boats without being sunk.",
        "Between fights, surface for air and find a crate.";
    CleanSweep: "Clean Sweep", Flag, 100,
        "Sink all four yourself, in Last afloat.",
        "Take them one at a time, before they find each other.";
    ChainOfCommand: "Chain of Command", Morse, 40,
        "In a battle, key an order with a square, such as ATK B4.",
        "The map names the squares. Your bots will answer.";
    CoolHand: "Cool Hand", Morse, 60,
        "Key an order or SOS within 5 s of a hit or a lock on you.",
        "SOS is three dots, three dashes and three dots.";
    WellMet: "Well Met", Aerial, 50,
        "Land a hit in a match with other people, and win it.",
        "Local wireless, a LAN and a server all count.";

    GaveThemTheSlip: "Gave Them the Slip", Fish, 40,
        "As the Salvager, be chased by a guard and get away.",
        "Get out of his sight first, and then hide.";
    Ghost: "Ghost", Key, 60,
        "Steal a prize without once being caught.",
        "Creep, and watch the guards on the deck plan.";
    TotalRecall: "Total Recall", Key, 80,
        "Steal a prize without using your memory.",
        "The day is free. Learn every room while it lasts.";
    FullFathomFive: "Full Fathom Five", Key, 80,
        "Clear five floors in the Salvager's endless mode.",
        "It is saved at each floor, so take your time.";
    QuickFist: "Quick Fist", Morse, 50,
        "Win gold in a sending lesson at 12 words a minute.",
        "Key each letter as a rhythm, and don't count.";
    Graduate: "Graduate", Morse, 60,
        "Pass every exercise of the morse school.",
        "Each lesson has one to send and one to listen to.";
    SevenSeas: "Seven Seas", Globe, 70,
        "Win a battle on seven different maps.",
        "Each has its own places to hide. Look at its chart.";
    HomeFromTheSea: "Home from the Sea", Anchor, 100,
        "Win every mission of the campaign.",
        "If one is too hard, try another boat or crew.";

    ThereAndBack: "There and Back", Compass, 80,
        "Win a patrol.",
        "Mend before a boss, and keep a dock within reach.";
    NoPortInAStorm: "No Port in a Storm", Skull, 100,
        "Win a patrol: no dock or tow, no leg lost or left.",
        "Some refits mend the hull after every leg.";
}

const _: () = assert!(FEATS.len() <= u64::BITS as usize);

impl Feat {
    pub fn name(self) -> &'static str {
        FEATS[self as usize].name
    }

    pub fn icon(self) -> Icon {
        FEATS[self as usize].icon
    }

    pub fn experience(self) -> u32 {
        FEATS[self as usize].experience
    }

    /// What must be done.
    pub fn task(self) -> &'static str {
        FEATS[self as usize].task
    }

    /// What the feat has to teach.
    pub fn hint(self) -> &'static str {
        FEATS[self as usize].hint
    }
}

/// A bit for each feat, so that earning one in play allocates nothing. Bits that this game does not
/// know are kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Feats(u64);

impl Feats {
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, feat: Feat) -> bool {
        self.0 >> feat as u32 & 1 == 1
    }

    /// Adds a feat if it is earned, and otherwise takes nothing away.
    pub fn add_if(&mut self, feat: Feat, is_earned: bool) {
        self.0 |= u64::from(is_earned) << feat as u32;
    }

    pub fn extend(&mut self, more: Self) {
        self.0 |= more.0;
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// Takes out the first.
    pub fn pop(&mut self) -> Option<Feat> {
        let feat = self.iter().next()?;
        self.0 &= !(1 << feat as u32);
        Some(feat)
    }

    pub fn iter(self) -> impl Iterator<Item = Feat> {
        (Feat::ALL.iter().copied()).filter(move |&feat| self.contains(feat))
    }
}
