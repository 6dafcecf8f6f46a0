//! The game as a player meets it. [`game::Game`] is the top, and [`platform`] is what a front end
//! sees of it.

pub mod bench;
pub mod career;
#[cfg(feature = "frontend")]
pub mod check;
pub mod file_kind;
pub mod game;
pub mod identity_file;
pub mod input;
pub mod mutes;
pub mod options;
pub mod platform;
pub mod profile;
pub mod quality_governor;
pub mod replays;
pub mod report;
pub mod save;
pub mod screens;
pub mod second_core;
pub mod server_keys;
pub mod servers;
pub mod settings;
pub mod timing;
pub mod ui;
pub mod unused_files;
