//! The names of the game's sounds and drums.

use serde::Deserialize;

/// A sound effect. `romfs/sounds.toml` describes each under its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sound {
    /// The bed of the scene's ambience, looped.
    Sea,
    /// The motor and screw, looped.
    Engine,
    /// Air and water in the tanks, looped.
    Tanks,
    /// Water coming in, looped.
    Leak,
    /// Another vessel's screws, looped.
    Screws,
    /// The air above the water, looped.
    Wind,
    /// A torpedo leaves.
    Launch,
    /// A homing torpedo leaves.
    Homing,
    /// A torpedo, a mine or a depth charge blows up.
    Blast,
    /// The player's own hull is hit.
    Hit,
    /// A hull breaks up.
    Sunk,
    /// A tube is loaded.
    Loaded,
    /// The hull strikes.
    Bump,
    /// The scope's sweep passes the bow.
    Ping,
    /// The player's active sonar.
    Sonar,
    /// Another boat's active sonar.
    Pinged,
    /// The team has a contact, after a time with none.
    Contact,
    /// The masker starts.
    Mask,
    /// The masker stops.
    Unmask,
    /// The player is getting a lock: a short beep, to be repeated.
    LockTone,
    /// The lock is made.
    Locked,
    /// Somebody is locking on to the player: short, to be repeated.
    LockAlarm,
    /// A homing torpedo runs at the player: short, to be repeated.
    Incoming,
    /// The air is running out.
    LowAir,
    /// The air refills.
    Breath,
    /// A repair crate is taken.
    Repair,
    /// An ammunition crate is taken.
    Ammo,
    /// Depth charges enter the water.
    Splash,
    /// A boat starts to mend.
    Mend,
    /// A decoy is launched, or bursts.
    Decoy,
    /// A ram winds up.
    Ram,
    /// A silent drive starts.
    Silent,
    /// A spread of torpedoes leaves.
    Spread,
    /// A mine is laid.
    Mine,
    /// The player's ability is ready again.
    Ready,
    /// A boat passes through the halocline.
    Layer,
    /// The periscope goes up or down.
    Periscope,
    /// A line of a mission's dialogue.
    Radio,
    /// An objective is given or met.
    Objective,
    /// The player's team scores.
    Point,
    /// The other team scores.
    Setback,
    /// The player's team takes the prize in tow.
    Hitch,
    /// The other team takes the prize in tow.
    Snatch,
    /// A tow line parts.
    Cut,
    /// The player's foot on a deck.
    Step,
    /// A guard's boot.
    Boot,
    /// A door slides open.
    Door,
    /// A door or a locker shuts.
    Latch,
    /// The ship's bell.
    Bell,
    /// A guard has noticed something.
    Query,
    /// A guard gives the alarm.
    Whistle,
    /// A spanner strikes a pipe.
    Tap,
    /// A castaway's dot.
    Knock,
    /// A castaway's dash.
    Scrape,
    /// A button or a lever's notch.
    Click,
    /// A disabled button is pressed.
    Refuse,
    /// A chat message is sent.
    Sent,
    /// A menu's focus moves.
    Move,
    /// A menu's button is pressed.
    Select,
    /// A menu is left.
    Back,
    /// Something is bought.
    Buy,
    /// The fight is won.
    Victory,
    /// The fight is lost.
    Defeat,
    /// A medal is given.
    Medal,
    /// A bosun's call and a flourish, for a new rank.
    Promotion,
}

impl Sound {
    /// The sounds that loop. They are declared first, so that `sound as usize` indexes this list.
    pub const LOOPS: [Self; 6] = [
        Self::Sea,
        Self::Engine,
        Self::Tanks,
        Self::Leak,
        Self::Screws,
        Self::Wind,
    ];
}

/// The percussion that tunes share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Drum {
    Kick,
    Snare,
    Tom,
    Hat,
    Brush,
    Wood,
    Crash,
    Boom,
    Anvil,
    Jingle,
}
