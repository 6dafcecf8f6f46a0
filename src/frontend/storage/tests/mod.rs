//! Games whose folders are in memory, as a page's are.

mod importing;
mod syncing;

use std::fs;
use std::path::Path;

use super::memory_folder::root;
use super::*;
use crate::app::game::Game;
use crate::app::game::testing::{press, report, step};
use crate::app::options::Options;
use crate::app::platform::Sockets;
use crate::app::profile::Profile;
use crate::app::save::testing::save_with;
use crate::base::assets::Storage;

fn options() -> Options {
    Options::parse(["--seed", "1", "--set", "fish=0", "--data", ""]).unwrap()
}

/// A game that has yet to load its title.
fn game_on(folder: &MemoryFolder) -> Game {
    let network = Box::new(Sockets::loopback_only());
    let mut game = Game::new(options(), Box::new(folder.clone()), network, 0).unwrap();
    game.mute();
    game
}

fn profile_of(folder: &MemoryFolder) -> Profile {
    Profile::open(folder, &options()).unwrap()
}

fn folder_with(files: &[(&str, &[u8])]) -> MemoryFolder {
    let files = files
        .iter()
        .map(|&(path, bytes)| (path.into(), bytes.into()));
    MemoryFolder::with_files(files.collect())
}

fn sample(name: &str) -> Vec<u8> {
    fs::read(Path::new("tests/samples").join(name)).unwrap()
}

fn text(folder: &MemoryFolder, path: &str) -> String {
    String::from_utf8(folder.get(path).expect(path).to_vec()).unwrap()
}
