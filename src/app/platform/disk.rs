//! [`Storage`] on `std::fs`, for both front ends, with errors that mean the same on each.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::base::assets::{FileLock, MAX_FOLDER_ENTRIES, Storage, TextFile, fold_case, is_missing};

const BROKEN_LINK: &str = "is a link to nothing";

/// What a front end with a file system supplies to become a [`Storage`]. The defaults suit the
/// console, whose card has no links, permissions or other processes.
pub trait DiskStorage {
    /// See [`Storage::read_romfs`].
    fn load_romfs(&self, name: &str) -> io::Result<Vec<u8>>;

    /// See [`Storage::follow_link`].
    fn link_target(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.into())
    }

    /// See [`Storage::copy_permissions`].
    fn match_permissions(&self, _from: &Path, _to: &Path) -> io::Result<()> {
        Ok(())
    }

    /// See [`Storage::lock`].
    fn open_locked(&self, _path: &Path, _wait: Duration) -> io::Result<Option<File>> {
        Ok(None)
    }
}

impl<T: DiskStorage> Storage for T {
    fn read_romfs(&self, name: &str) -> io::Result<Vec<u8>> {
        self.load_romfs(name)
    }

    fn read_at_most(&self, path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        read(path, max_bytes).map_err(translate_console_error)
    }

    fn read_start(&self, path: &Path, count: usize) -> io::Result<Vec<u8>> {
        read_start(path, count).map_err(translate_console_error)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let names: Vec<_> = list_names(folder)
            .and_then(|names| names.take(MAX_FOLDER_ENTRIES + 1).collect())
            .map_err(translate_console_error)?;
        if names.len() > MAX_FOLDER_ENTRIES {
            let cause = format!("holds more than {MAX_FOLDER_ENTRIES} files");
            return Err(io::Error::other(cause));
        }
        Ok(names.into_iter().flatten().collect())
    }

    fn actual_name(&self, folder: &Path, name: &str) -> Option<String> {
        // The console's card ignores the case of ASCII itself, but not how an accent is written.
        let is_up_to_the_card = cfg!(target_os = "horizon") && name.is_ascii();
        if is_up_to_the_card || folder.join(name).symlink_metadata().is_ok() {
            return None;
        }
        let folded = fold_case(name);
        let names = list_names(folder).ok()?.map_while(Result::ok).flatten();
        names.filter(|other| fold_case(other) == folded).min()
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        write(path, bytes).map_err(translate_console_error)
    }

    fn write_private(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        write_private(path, bytes).map_err(translate_console_error)
    }

    fn check_writable(&self, path: &Path) -> io::Result<()> {
        refuse_read_only(path)?;
        // libctru reports every file as writable, so on the console only this can tell.
        let opened = File::options().write(true).open(path);
        match opened.map_err(translate_console_error) {
            Err(error) if !is_missing(&error) => Err(error),
            _ => Ok(()),
        }
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to).map_err(translate_console_error)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path).map_err(translate_console_error)
    }

    fn follow_link(&self, path: &Path) -> io::Result<PathBuf> {
        self.link_target(path)
    }

    fn copy_permissions(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.match_permissions(from, to)
    }

    fn lock(&self, path: &Path, wait: Duration) -> io::Result<FileLock> {
        Ok(self
            .open_locked(path, wait)?
            .map(|file| Box::new(file) as _))
    }
}

/// Turns a result code of the console's file service into an `ErrorKind`. libctru turns six of them
/// into an `errno`, and passes the rest on as numbers. These are from 3dbrew's "Filesystem services
/// PXI".
pub fn translate_console_error(error: io::Error) -> io::Error {
    let (kind, cause) = match error.raw_os_error().map(i32::cast_unsigned) {
        Some(0xC880_4471 | 0xC880_4478) => (ErrorKind::NotFound, "is not on the card"),
        Some(0xC820_44BE) => (ErrorKind::AlreadyExists, "is on the card already"),
        Some(0xC860_44D2) => (ErrorKind::StorageFull, "the card is full"),
        Some(0xC920_44E6 | 0xC920_44E7) => (ErrorKind::ResourceBusy, "is locked or in use"),
        Some(code @ 0xC000_0000..) => {
            return io::Error::other(format!("the card gave error {code:08X}"));
        }
        _ => return error,
    };
    io::Error::new(kind, cause)
}

/// Reads a file, or fails if it is larger than the limit.
fn read(path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
    let too_large = || {
        io::Error::new(
            ErrorKind::FileTooLarge,
            TextFile::too_large_message(max_bytes),
        )
    };
    let length = regular_file_length(path)?;
    if length > max_bytes as u64 {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(length as usize + 1);
    (File::open(path)?.take(max_bytes as u64 + 1)).read_to_end(&mut bytes)?;
    if bytes.len() > max_bytes {
        return Err(too_large());
    }
    Ok(bytes)
}

fn read_start(path: &Path, count: usize) -> io::Result<Vec<u8>> {
    regular_file_length(path)?;
    let mut bytes = Vec::with_capacity(count);
    File::open(path)?
        .take(count as u64)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The names in a folder, however many there are. One that is not Unicode comes as `None`.
fn list_names(folder: &Path) -> io::Result<impl Iterator<Item = io::Result<Option<String>>>> {
    if is_link(folder) && !folder.exists() {
        return Err(io::Error::new(ErrorKind::InvalidInput, BROKEN_LINK));
    }
    let here = folder.as_os_str().is_empty().then_some(Path::new("."));
    let entries = fs::read_dir(here.unwrap_or(folder))?;
    Ok(entries.map(|entry| Ok(entry?.file_name().into_string().ok())))
}

/// Writes over a file in place, which follows a link and keeps the file's mode.
fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match regular_file_length(path) {
        Ok(_) => refuse_read_only(path)?,
        Err(error) if error.kind() == ErrorKind::InvalidInput => return Err(error),
        Err(_) => path.parent().map_or(Ok(()), create_folder)?,
    }
    let mut file = File::create(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}

/// The file has its mode from the start, so that nobody else can open it before it is written.
fn write_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // One that was left over would keep its mode.
    _ = fs::remove_file(path);
    path.parent().map_or(Ok(()), create_folder)?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create_new(true).open(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}

/// Fails if a file is marked read-only, even for a superuser, whom the system would let write it.
pub fn refuse_read_only(path: &Path) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|found| found.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "is read-only"));
    }
    Ok(())
}

/// `create_dir_all` does not know the console's error for a missing parent.
fn create_folder(folder: &Path) -> io::Result<()> {
    let made = fs::create_dir_all(folder).map_err(translate_console_error);
    match (made, folder.parent()) {
        (Err(error), Some(parent)) if error.kind() == ErrorKind::NotFound => {
            create_folder(parent)?;
            fs::create_dir(folder)
        }
        (made, _) => made,
    }
}

/// A file's length. Fails for a folder, and for a pipe or a device that could block for ever.
fn regular_file_length(path: &Path) -> io::Result<u64> {
    let refuse = |cause| Err(io::Error::new(ErrorKind::InvalidInput, cause));
    // A shell names its pipes `/dev/stdin`, `/dev/fd/63` or `/proc/self/fd/11`, and feeds them.
    let is_piped = path.starts_with("/dev/fd")
        || path.starts_with("/proc/self/fd")
        || ["/dev/stdin", "/dev/null"].map(Path::new).contains(&path);
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => refuse("is a folder, not a file"),
        Ok(found) if found.is_file() || is_piped => Ok(found.len()),
        Ok(_) => refuse("is a pipe or a device, not a file"),
        Err(error) if error.kind() == ErrorKind::NotFound && is_link(path) => refuse(BROKEN_LINK),
        Err(error) => Err(error),
    }
}

/// A memory card has no links.
fn is_link(path: &Path) -> bool {
    !cfg!(target_os = "horizon") && path.is_symlink()
}
