//! Turns a file's bytes into text, however an editor saved it.

use std::{fmt, io};

use super::Mistake;

/// A file's text, with `\n` for every line end, and its name for messages.
#[derive(Clone, Debug)]
pub struct TextFile {
    /// What messages call it.
    pub name: String,
    /// What it says.
    pub text: String,
}

impl TextFile {
    /// The largest file that is read: an hour's recording of a pad that never rests fits.
    pub const MAX_BYTES: usize = 8 << 20;

    /// Decodes UTF-8, with or without a byte-order mark, or UTF-16 with one.
    pub fn new(name: String, bytes: io::Result<Vec<u8>>) -> Result<Self, Mistake> {
        let bytes = bytes.map_err(|error| Mistake::in_file(&name, error))?;
        if bytes.len() > Self::MAX_BYTES {
            let cause = format!("is larger than {} MiB", Self::MAX_BYTES >> 20);
            return Err(Mistake::in_file(&name, cause));
        }
        let text = match bytes.as_slice() {
            [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
            [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
            [0xef, 0xbb, 0xbf, rest @ ..] | rest => Some(String::from_utf8_lossy(rest).into()),
        };
        match text {
            Some(text) if !text.contains('\0') => Ok(Self {
                name,
                text: text.replace("\r\n", "\n").replace('\r', "\n"),
            }),
            _ => Err(Mistake::in_file(&name, "is not text: save it as UTF-8")),
        }
    }

    /// The lines that say something, with their numbers, less what follows a `#`.
    pub fn statements(&self) -> impl Iterator<Item = (usize, &str)> {
        let lines = self
            .text
            .lines()
            .map(|line| line.split('#').next().unwrap_or("").trim());
        (1..).zip(lines).filter(|(_, line)| !line.is_empty())
    }

    /// A mistake on the line that holds a byte of the text.
    pub fn mistake_at(&self, byte: usize, cause: impl fmt::Display) -> Mistake {
        let line = 1 + self
            .text
            .bytes()
            .take(byte)
            .filter(|&byte| byte == b'\n')
            .count();
        Mistake::on_line(&self.name, line, cause)
    }

    /// A file that says `text`.
    #[cfg(test)]
    pub fn saying(text: &str) -> Self {
        Self {
            name: "test".into(),
            text: text.into(),
        }
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, odd) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>();
    text.ok().filter(|_| odd.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: Vec<u8>) -> Result<String, String> {
        TextFile::new("f".into(), Ok(bytes))
            .map(|file| file.text)
            .map_err(|m| m.to_string())
    }

    #[test]
    fn text_reads_the_same_however_it_was_saved() {
        let windows = "\u{feff}é\r\nb\r\n";
        let little = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big = windows.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [windows.into(), little, big, "é\rb\r".into()] {
            assert_eq!(read(bytes).unwrap(), "é\nb\n");
        }
    }

    #[test]
    fn a_binary_or_huge_file_is_refused_by_name() {
        assert_eq!(
            read(vec![1, 0, 2]).unwrap_err(),
            "f: is not text: save it as UTF-8"
        );
        let huge = vec![b' '; TextFile::MAX_BYTES + 1];
        assert_eq!(read(huge).unwrap_err(), "f: is larger than 8 MiB");
    }
}
