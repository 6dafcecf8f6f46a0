//! Reading files: the game's own in `romfs/`, and the player's. `docs/your-files.md` says what a
//! player may rely on.
//!
//! Bytes come from a [`Storage`] and become a [`TextFile`], however they were saved. TOML is then
//! [tidied](tidy) and [read into its type](values), and whatever is wrong is a [`Diagnostic`] with a line.

mod atomic_write;
mod bounds;
mod colour;
mod data_folder;
mod diagnostic;
mod disk;
mod encoding;
pub mod help_text;
mod id;
pub mod model;
mod normalize;
pub mod paint;
pub mod palette;
mod storage;
#[cfg(test)]
mod tests;
mod text_file;
mod toml_file;
mod values;

pub use atomic_write::{edit_text_file, read_edited_text};
pub use bounds::{BoundedF32, BoundedUsize, FormatVersion, at_most, short, validate_printable};
pub use colour::Colour;
pub use data_folder::{
    CUSTOM_FOLDERS, OverlayStorage, list_folder, resolve_path, validate_extension,
};
pub use diagnostic::{Diagnostic, Diagnostics};
pub use disk::refuse_read_only;
#[cfg(test)]
pub use disk::translate_console_error;
pub use id::AssetId;
pub use storage::{
    FileLock, Storage, is_missing, read_long_text, read_optional_text, read_referenced,
    read_romfs_text, read_text,
};
#[cfg(test)]
pub use storage::{MAX_FOLDER_ENTRIES, RepoStorage};
pub use text_file::{TextFile, is_blank, is_double_quote, is_single_quote};
pub use toml_file::{load_toml, parse_toml, top_level_keys};
