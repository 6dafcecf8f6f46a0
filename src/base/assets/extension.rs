//! Catches the second extension that Notepad adds to a file's name.

use std::path::Path;

use super::palette::EXTENSIONS;
use super::{Diagnostic, PORTRAIT_EXTENSION, fold_case};

/// Fails for a file whose name Notepad has added `.txt` to, which Windows then hides.
pub fn validate_extension(path: &Path) -> Result<(), Diagnostic> {
    let name = fold_case(&path.file_name().unwrap_or_default().to_string_lossy());
    let meant = name.strip_suffix(".txt").and_then(|it| it.rsplit_once('.'));
    match meant {
        Some((_, extension))
            if ["toml", "txt", "key", PORTRAIT_EXTENSION].contains(&extension)
                || EXTENSIONS.contains(&extension) =>
        {
            Err(Diagnostic::in_file(
                path.display(),
                "take the last `.txt` off its name",
            ))
        }
        _ => Ok(()),
    }
}
