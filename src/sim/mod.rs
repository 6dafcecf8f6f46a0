//! The rules of the game. The same seed and input give the same state on every machine.
//!
//! Nothing here knows of drawing, sound, the network or the player's devices.

mod ambience;
mod bot_comms;
pub mod bots;
pub mod combat;
mod dialogue;
pub mod heist;
pub mod lessons;
pub mod loadout;
pub mod match_rules;
pub mod mission;
pub mod patrol;
pub mod replay;
pub mod sea;
mod time;
mod tune;

pub use ambience::Ambience;
pub use dialogue::DialogueLine;
pub use tune::Tune;
