//! The data folder of a front end that has no file system, such as the page.
//!
//! The game reads and writes a [`MemoryFolder`]. A [`SyncedFolder`] turns its writes into [`Batch`]es
//! for a slow store that other games share. [`Import`] takes in the player's files, and [`listing`]
//! shows, exports and deletes them. Paths are relative to the folder, with `/` between their parts.

mod backup;
mod batch;
mod import;
pub mod listing;
mod memory_folder;
mod merge;
mod progress;
mod synced_folder;
#[cfg(test)]
mod tests;
mod zip_file;

pub use crate::app::game::Destination;
pub use batch::Batch;
pub use import::Import;
pub use memory_folder::MemoryFolder;
pub use synced_folder::SyncedFolder;
