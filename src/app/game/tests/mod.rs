//! The whole game, played through its own input.

mod abilities;
mod autosave;
mod browser;
mod campaign;
mod custom_scenes;
mod layers;
mod lessons;
mod menus;
mod mouse;
mod music;
mod online;
mod online_maps;
mod online_replays;
mod patrol;
mod perf;
mod replays;
mod second_core;
mod servers;
mod skipping;
mod speed_trainer;
mod spoilers;
mod story;
mod strangers;
mod suspend;
mod weapons;
mod whole_runs;

use super::testing::*;
use super::*;
use crate::app::input::Buttons;
use crate::app::profile::Profile;
use crate::sim::mission::Scene;
