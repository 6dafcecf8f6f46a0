//! Reading files: the game's own in `romfs/`, and the player's.
//!
//! Bytes come from a [`Storage`] and become a [`TextFile`], however they were saved. [`parse_toml`]
//! reads TOML into its type, and whatever is wrong is a [`Diagnostic`] with a line.

mod atomic_write;
mod bounds;
mod colour;
mod data_folder;
mod diagnostic;
mod encoding;
mod extension;
pub mod help_text;
mod id;
mod list_file;
pub mod model;
pub mod paint;
pub mod palette;
mod storage;
#[cfg(any(test, feature = "bench"))]
mod testing;
#[cfg(test)]
mod tests;
mod text_file;
mod toml_file;

pub use atomic_write::{
    create_private_file, edit_list_file, edit_text_file, read_edited_text, write_lock,
};
pub use bounds::{BoundedF32, BoundedUsize, FormatVersion, at_most, short, validate_printable};
pub use colour::Colour;
pub use data_folder::{
    CUSTOM_FOLDERS, OverlayStorage, PORTRAIT_EXTENSION, PORTRAIT_FOLDER, PORTRAIT_PARTS,
    list_folder, resolve_path,
};
pub use diagnostic::Diagnostic;
pub use extension::validate_extension;
pub use id::{AssetId, fold_case};
pub use list_file::ListFile;
pub use storage::{
    FileLock, MAX_FOLDER_ENTRIES, Storage, is_missing, read_long_text, read_optional_text,
    read_referenced, read_romfs_text, read_text,
};
#[cfg(any(test, feature = "bench"))]
pub use testing::RepoStorage;
pub use text_file::{Diagnostics, TextFile, is_blank, is_double_quote, is_single_quote};
pub use toml_file::{load_toml, parse_toml, top_level_keys};
