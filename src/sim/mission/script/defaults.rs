//! Default values for the keys that a mission's file leaves out.

use serde::de::DeserializeOwned;
use serde::de::value::{Error, StrDeserializer};

use super::{CameraPose, Condition, ForceName, MedalGoal, PLAYER_NAME};
use crate::base::assets::{BoundedF32, BoundedUsize};
use crate::sim::mission::text::BoundedText;

/// Parses a literal as if a file had given it.
fn parse_default<T: DeserializeOwned>(text: &str) -> T {
    T::deserialize(StrDeserializer::<Error>::new(text)).expect("a default is well written")
}

pub fn salvage() -> BoundedUsize<0, 2000> {
    BoundedUsize(100)
}

pub fn victory() -> BoundedText<60> {
    parse_default("Mission complete.")
}

pub fn medals() -> [MedalGoal; 2] {
    let goals = [
        ("Finish within 5:00", Condition::WithinS(BoundedF32(300.0))),
        (
            "Take under 25 damage",
            Condition::DamageUnder(BoundedF32(25.0)),
        ),
    ];
    goals.map(|(text, when)| MedalGoal {
        text: parse_default(text),
        when,
    })
}

pub fn spread_m() -> [BoundedF32<0, 200>; 3] {
    [20.0, 20.0, 5.0].map(BoundedF32)
}

pub fn player() -> ForceName {
    ForceName::new(0..0, parse_default(PLAYER_NAME))
}

pub fn camera_pose() -> CameraPose {
    CameraPose(BoundedF32(140.0), BoundedF32(24.0), BoundedF32(6.0))
}

pub fn swing_deg() -> BoundedF32<0, 85> {
    BoundedF32(60.0)
}

pub fn period_s() -> BoundedF32<2, 60> {
    BoundedF32(10.0)
}
