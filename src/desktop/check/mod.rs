//! `halocline check`: reads files as the game would, and says what is wrong with them.

#[cfg(test)]
mod fuzz;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use super::files::DesktopStorage;
use super::serve::{BanFile, ServerSettings};
use super::{Outcome, print_error};
use crate::app::check::{self, why_not_shared};
use crate::app::file_kind::FileKind;
use crate::base::assets::{Diagnostic, Storage};
use crate::base::unicode::escape_controls;

/// Checks every file. Each error gets a line on standard error.
pub fn check_files(paths: &[OsString]) -> Outcome {
    let mut last_error = None;
    for path in paths.iter().map(Path::new) {
        let verdict = check_file(&DesktopStorage, path);
        if let Ok(kind) = verdict {
            writeln!(
                io::stdout(),
                "{}: {kind}, ok",
                escape_controls(path.display())
            )?;
            if let Some(cause) = why_not_shared(&DesktopStorage, path) {
                writeln!(io::stdout(), "{cause}")?;
            }
        }
        for diagnostic in verdict.err().iter().flat_map(Diagnostic::all) {
            if let Some(earlier) = last_error.replace(diagnostic) {
                print_error(earlier);
            }
        }
    }
    last_error.map_or(Ok(()), |diagnostic| Err(diagnostic.into()))
}

fn check_file(storage: &dyn Storage, path: &Path) -> Result<&'static str, Diagnostic> {
    check::check_file(storage, path, |kind, file| match kind {
        FileKind::ServerConfig => ServerSettings::parse(file).map(|_| "a server's settings"),
        _ => BanFile::parse(file)?.bad_lines.map_or(Ok("bans"), Err),
    })
}
