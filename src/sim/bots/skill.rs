//! The bots' three skill levels, and the figures that set them apart.

use serde::Deserialize;

/// How good a bot is. All three have the same boats, controls and knowledge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Skill {
    /// Slow, wild and careless: a match for a newcomer.
    Green,
    /// Competent.
    Able,
    /// Quick, exact and sly.
    Ace,
}

/// The figures behind a [`Skill`].
#[derive(Debug)]
pub struct SkillParams {
    /// From a torpedo's launch to the bot's reaction.
    pub reaction_ticks: u16,
    /// The share of torpedoes that it reacts to.
    pub alertness: f32,
    /// The largest aiming error.
    pub aim_error_rad: f32,
    /// The least and most of a target's speed that it allows for.
    pub lead_factor: [f32; 2],
    /// The least time between its shots, as a share of the time that a tube takes to load.
    pub shot_cooldown_share: f32,
    /// The least time between its homing shots.
    pub homing_cooldown_ticks: u32,
    /// It holds its fire beyond this.
    pub range_m: f32,
    /// How fast it turns the periscope.
    pub scope_rad_per_s: f32,
    /// It makes for a repair crate with less than this share of its hull.
    pub repairs_below: f32,
    /// Whether it lies in wait, flanks, hides behind the halocline, picks targets with its team, and
    /// masks to slip away.
    pub is_tactical: bool,
    /// Whether it reverses from a boat that points at it, to keep the range at which it can dodge.
    pub keeps_range: bool,
    /// It masks and works its way astern of a boat that points at it from this near.
    pub stalks_within_m: f32,
    /// How fast it goes, and for how long it does without pings, at the start of a match.
    pub hunt_throttle: f32,
    pub patience_s: f32,
    /// How often it opens a match below the halocline.
    pub deep_share: f32,
    /// The chance, in each plan, that it uses its ability when that would help.
    pub initiative: f32,
    /// The chance, in each plan, that it pings at a target that might be a decoy.
    pub suspicion: f32,
    /// It steers round a laid mine that it knows of from this far.
    pub heeds_mines_m: f32,
}

impl Skill {
    /// The skill that goes with a difficulty from 1 to 3.
    pub fn at_difficulty(difficulty: u8) -> Self {
        match difficulty {
            ..=1 => Self::Green,
            2 => Self::Able,
            3.. => Self::Ace,
        }
    }

    pub(super) fn params(self) -> &'static SkillParams {
        match self {
            Self::Green => &SkillParams {
                reaction_ticks: 55,
                alertness: 0.3,
                aim_error_rad: 0.13,
                lead_factor: [0.2, 1.0],
                shot_cooldown_share: 1.2,
                homing_cooldown_ticks: 2700,
                range_m: 60.0,
                scope_rad_per_s: 0.35,
                repairs_below: 0.25,
                keeps_range: false,
                is_tactical: false,
                stalks_within_m: 0.0,
                hunt_throttle: 0.6,
                patience_s: 28.0,
                deep_share: 0.0,
                initiative: 0.03,
                suspicion: 0.0,
                heeds_mines_m: 14.0,
            },
            Self::Able => &SkillParams {
                reaction_ticks: 26,
                alertness: 0.75,
                aim_error_rad: 0.07,
                lead_factor: [0.7, 1.1],
                shot_cooldown_share: 0.5,
                homing_cooldown_ticks: 1200,
                range_m: 70.0,
                scope_rad_per_s: 0.55,
                repairs_below: 0.5,
                keeps_range: false,
                is_tactical: true,
                stalks_within_m: 30.0,
                hunt_throttle: 0.45,
                patience_s: 52.0,
                deep_share: 0.5,
                initiative: 0.3,
                suspicion: 0.03,
                heeds_mines_m: 26.0,
            },
            Self::Ace => &SkillParams {
                reaction_ticks: 14,
                alertness: 0.95,
                aim_error_rad: 0.025,
                lead_factor: [0.9, 1.05],
                shot_cooldown_share: 0.22,
                homing_cooldown_ticks: 700,
                range_m: 70.0,
                scope_rad_per_s: 0.75,
                repairs_below: 0.6,
                keeps_range: true,
                is_tactical: true,
                stalks_within_m: 48.0,
                hunt_throttle: 0.42,
                patience_s: 58.0,
                deep_share: 0.65,
                initiative: 0.8,
                suspicion: 0.1,
                heeds_mines_m: 60.0,
            },
        }
    }
}
