//! The secret key of a data folder, a player's or a server's: `identity.key`, version 1.
//!
//! ```text
//! version 1             # may be left out
//! secret 0123...cdef    # 64 hexadecimal digits
//! ```
//!
//! The file is written once and never changed. No message quotes it, since it would give the key
//! away.

use std::path::Path;

use hex::FromHex;

use crate::base::assets::{
    Diagnostic, Diagnostics, Storage, TextFile, create_private_file, is_blank, is_missing,
    resolve_path, write_lock,
};
use crate::net::transport::Identity;

pub const NAME: &str = "identity.key";
const KEYWORD: &str = "secret";

/// The secret in a file.
pub fn parse(file: &TextFile) -> Result<[u8; 32], Diagnostic> {
    let mut diagnostics = Diagnostics::new(file);
    let mut secret = None;
    for (line, statement) in file.versioned_statements(&mut diagnostics)? {
        let digits = (statement.split_once(is_blank))
            .filter(|(word, _)| word.eq_ignore_ascii_case(KEYWORD))
            .and_then(|(_, digits)| FromHex::from_hex(digits.trim_matches(is_blank)).ok());
        match digits {
            None => diagnostics.add_on_line(line, "is not `secret` and 64 hexadecimal digits"),
            Some(_) if secret.is_some() => diagnostics.add_on_line(line, "is a second secret"),
            Some(digits) => secret = Some(digits),
        }
    }
    diagnostics.finish()?;
    secret.ok_or_else(|| Diagnostic::in_file(&file.name, "holds no secret"))
}

/// Why a file that is there gives no key.
#[derive(Debug)]
pub struct KeyFileError {
    pub diagnostic: Diagnostic,
    /// Otherwise it may hold a good key, which the card would not give or only a later game reads.
    pub is_malformed: bool,
}

/// The key of a folder, if it has one.
pub fn read(storage: &dyn Storage, folder: &Path) -> Result<Option<Identity>, KeyFileError> {
    let path = resolve_path(storage, folder, NAME);
    let bytes = match storage.read(&path) {
        Err(error) if is_missing(&error) => return Ok(None),
        bytes => bytes,
    };
    let was_read = bytes.is_ok();
    let file = TextFile::new(path.display().to_string(), bytes);
    let is_later =
        (file.as_ref()).is_ok_and(|it| it.versioned_statements(&mut Diagnostics::new(it)).is_err());
    match file.and_then(|file| parse(&file)) {
        Ok(secret) => Ok(Some(Identity::from_secret(secret))),
        Err(diagnostic) => Err(KeyFileError {
            diagnostic,
            is_malformed: was_read && !is_later,
        }),
    }
}

/// The key of a folder. A folder that has none is given `fresh`. A file that is there is never
/// overwritten, even if it can't be read.
pub fn read_or_create(
    storage: &dyn Storage,
    folder: &Path,
    fresh: Identity,
) -> Result<Identity, Diagnostic> {
    let _turn = write_lock(storage, folder)?;
    if let Some(kept) = read(storage, folder).map_err(|it| it.diagnostic)? {
        return Ok(kept);
    }
    let text = format!(
        "version 1\n\
         # Keep this file to yourself: whoever has a copy can pass for you.\n\
         # Others know you by its fingerprint, {}.\n\
         {KEYWORD} {}\n",
        fresh.fingerprint(),
        hex::encode(fresh.secret()),
    );
    create_private_file(storage, folder, NAME, text.as_bytes())?;
    Ok(fresh)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::testing::FakeSdCard;

    const SAMPLE: &str = include_str!("../../tests/samples/identity-v1.key");

    /// The first byte of the key that a card has, once it has been offered one of this byte.
    fn kept(card: &FakeSdCard, offered: u8) -> Result<u8, Diagnostic> {
        let fresh = Identity::from_secret([offered; 32]);
        read_or_create(card, Path::new(""), fresh).map(|identity| identity.secret()[0])
    }

    #[test]
    fn the_version_1_sample_reads_the_same_however_it_is_saved() {
        let shouted = format!("\u{feff}{}", SAMPLE.to_uppercase().replace('\n', " \r\n"));
        for text in [SAMPLE, &shouted] {
            let card = FakeSdCard::with_files(&[("Identity.KEY", text.as_bytes())]);
            let identity = read(&card, Path::new("")).unwrap().unwrap();
            assert_eq!(*identity.secret(), std::array::from_fn(|it| it as u8));
        }
    }

    #[test]
    fn a_folder_keeps_its_first_key_whenever_the_power_is_lost() {
        for steps in 0..300 {
            let card = FakeSdCard::default();
            card.steps_left.set(Some(steps));
            let is_written = kept(&card, 1).is_ok();
            assert!(is_written || steps < 299);
            card.steps_left.set(None);
            let wanted = Ok(if is_written { 1 } else { 2 });
            assert_eq!([kept(&card, 2), kept(&card, 3)], [wanted.clone(), wanted]);
        }
    }

    #[test]
    fn a_damaged_or_later_file_is_left_alone_and_never_quoted() {
        for (text, error) in [
            (String::new(), "identity.key: holds no secret"),
            (
                SAMPLE.replace("1e1f", ""),
                "identity.key:3: is not `secret`",
            ),
            (SAMPLE.repeat(2), "identity.key:4: is not `secret`"),
            (SAMPLE.replace("n 1", "n 2"), "identity.key:1: this game"),
        ] {
            let card = FakeSdCard::with_files(&[(NAME, text.as_bytes())]);
            let diagnostic = kept(&card, 1).unwrap_err();
            assert!(diagnostic.to_string().starts_with(error), "{diagnostic}");
            assert!(diagnostic.all().all(|it| !it.to_string().contains("0a0b")));
            assert_eq!(card.bytes(NAME).unwrap(), text.as_bytes());
        }
    }
}
