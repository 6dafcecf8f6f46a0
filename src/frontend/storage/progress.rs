//! The files of a save, taken together as the player's progress.

use std::path::Path;

use super::memory_folder::root;
use super::{MemoryFolder, backup};
use crate::app::game::{Destination, Game};
use crate::app::save::{Progress, SaveSlots};

/// Stands for all the files of a save, where a path is wanted.
pub const PATH: &str = "progress";

/// The progress that a game would start with, unless nothing has been played.
pub fn read(folder: &MemoryFolder) -> Option<Progress> {
    Some(SaveSlots::open(folder, root()).progress).filter(|it| *it != Progress::default())
}

/// Enough to tell one save from another.
pub fn describe(progress: &Progress) -> String {
    let logbook = &progress.logbook;
    let missions = match progress.missions_won() {
        1 => "1 mission".into(),
        count => format!("{count} missions"),
    };
    format!(
        "{}, {} experience, {missions} won, {} salvage",
        logbook.rank().title(),
        logbook.experience(),
        progress.salvage,
    )
}

/// Copies the progress into a new backup, if there is any.
pub fn back_up(folder: &MemoryFolder) {
    if let Some(old) = read(folder) {
        SaveSlots::overwrite(folder, Path::new(&backup::next_folder(folder)), &old);
    }
}

/// Keeps the progress as a backup, and has the game go on from its title with other progress.
pub fn replace(folder: &MemoryFolder, game: &mut Game, progress: &Progress) {
    // Leaving a scene may write to the old save.
    game.go_to(Destination::Title);
    game.close();
    back_up(folder);
    let copy = MemoryFolder::default();
    SaveSlots::overwrite(&copy, root(), progress);
    SaveSlots::replace_with_copy(folder, root(), &copy);
    folder.is_progress_replaced.set(true);
    game.reload_progress();
    // The title shows the player's own boat.
    game.go_to(Destination::Title);
}
