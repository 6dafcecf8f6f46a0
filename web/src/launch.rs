//! Makes the game that the page's address asks for.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use halocline::frontend::storage::MemoryFolder;
use halocline::frontend::{SoftwareConsole, read_embedded_romfs};
use halocline::platform::{Game, Options, Storage};

use crate::{Outcome, network, to_js};

/// The name that messages give a link's input script.
const SCRIPT_NAME: &str = "script";

/// `words` are the desktop program's options, and `script` the text of an input script.
pub fn start(words: Vec<String>, script: Option<String>) -> Outcome<SoftwareConsole> {
    let mut options = Options::parse(words)?;
    options.input = script.is_some().then(|| SCRIPT_NAME.into());
    start_on(options, Box::new(LinkStorage { script }))
}

/// The same with the player's files, whose paths are all relative to their folder.
pub fn start_with_files(words: Vec<String>, folder: &MemoryFolder) -> Outcome<SoftwareConsole> {
    let mut options = Options::parse(words)?;
    options.data = Some(PathBuf::new());
    start_on(options, Box::new(folder.clone()))
}

fn start_on(options: Options, storage: Box<dyn Storage>) -> Outcome<SoftwareConsole> {
    let network = Box::new(network::new());
    let fresh_seed = js_sys::Date::now() as u64 / 1000;
    let game = Game::new(options, storage, network, fresh_seed)?;
    SoftwareConsole::new(game).map_err(to_js)
}

/// The game's own files and a link's script. It has none of the player's, and can write none.
struct LinkStorage {
    script: Option<String>,
}

impl Storage for LinkStorage {
    fn read_romfs(&self, name: &str) -> io::Result<Vec<u8>> {
        read_embedded_romfs(name)
    }

    fn read_at_most(&self, path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        match self.script.as_ref().filter(|_| path == SCRIPT_NAME) {
            Some(script) if script.len() > max_bytes => Err(ErrorKind::FileTooLarge.into()),
            Some(script) => Ok(script.clone().into_bytes()),
            None => Err(ErrorKind::NotFound.into()),
        }
    }
}
