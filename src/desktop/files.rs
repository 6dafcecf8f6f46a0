//! The desktop's files: `romfs/` from inside the program, and the player's from the disk.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use crate::app::platform::DiskStorage;
use crate::frontend::read_embedded_romfs;

const LOCK_RETRY: Duration = Duration::from_millis(2);

pub struct DesktopStorage;

impl DiskStorage for DesktopStorage {
    fn load_romfs(&self, name: &str) -> io::Result<Vec<u8>> {
        if let Some(folder) = std::env::var_os("HALOCLINE_ROMFS") {
            return fs::read(Path::new(&folder).join(name));
        }
        read_embedded_romfs(name)
    }

    fn link_target(&self, path: &Path) -> io::Result<PathBuf> {
        if path.is_symlink() {
            return fs::canonicalize(path);
        }
        Ok(path.into())
    }

    fn match_permissions(&self, from: &Path, to: &Path) -> io::Result<()> {
        let Ok(wanted) = fs::metadata(from) else {
            return Ok(());
        };
        // Keeps the owner when the superuser replaces a player's file. For anybody else this fails
        // harmlessly.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, chown};
            _ = chown(to, Some(wanted.uid()), Some(wanted.gid()));
        }
        // A file system without modes reports the same for both files, and may refuse to set any.
        if fs::metadata(to)?.permissions() == wanted.permissions() {
            return Ok(());
        }
        fs::set_permissions(to, wanted.permissions())
    }

    fn open_locked(&self, path: &Path, wait: Duration) -> io::Result<Option<File>> {
        if !path.exists() {
            _ = path.parent().map(fs::create_dir_all);
            _ = File::create_new(path);
        }
        // Where no lock can be made, as in a read-only folder, the game plays without.
        let Some(file) = path.is_file().then(|| File::open(path).ok()).flatten() else {
            return Ok(None);
        };
        let start = Instant::now();
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Some(file)),
                Err(TryLockError::Error(_)) => return Ok(None),
                Err(TryLockError::WouldBlock) if start.elapsed() < wait => {
                    thread::sleep(LOCK_RETRY)
                }
                Err(TryLockError::WouldBlock) => {
                    let cause = "another game has the data folder locked";
                    return Err(io::Error::new(io::ErrorKind::WouldBlock, cause));
                }
            }
        }
    }
}
