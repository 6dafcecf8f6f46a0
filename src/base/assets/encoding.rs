//! The ways in which editors save text, so that a file can be read, and written back as it was.

/// What Windows-1252 has from 0x80 to 0x9f. Its other bytes are their own code points.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];
const MARKS: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];

/// How a file was saved.
#[derive(Clone, Copy, Debug)]
pub struct Encoding {
    mark: &'static [u8],
    charset: Charset,
    line_end: &'static str,
}

#[derive(Clone, Copy, Debug)]
enum Charset {
    Utf8,
    Utf16Little,
    Utf16Big,
    /// Notepad's "ANSI". Every byte has a letter, so a file in any other code page is kept intact too.
    Windows1252,
}

impl Encoding {
    /// The text of some bytes, with `\n` for every line end, unless they are not text.
    pub fn decode(mut bytes: Vec<u8>) -> Option<(String, Self)> {
        let mark = MARKS.into_iter().find(|mark| bytes.starts_with(mark));
        let mark = mark.unwrap_or_default();
        bytes.drain(..mark.len());
        let (mut text, charset) = match mark {
            [0xff, _] => (utf16(&bytes, u16::from_le_bytes)?, Charset::Utf16Little),
            [0xfe, _] => (utf16(&bytes, u16::from_be_bytes)?, Charset::Utf16Big),
            _ => match String::from_utf8(bytes) {
                Ok(text) => (text, Charset::Utf8),
                Err(error) => {
                    let letters = error.as_bytes().iter().map(|&byte| windows_letter(byte));
                    (letters.collect(), Charset::Windows1252)
                }
            },
        };
        if text.contains('\0') {
            return None;
        }
        let mut line_end = "\n";
        if text.contains('\r') {
            line_end = if text.contains('\n') { "\r\n" } else { "\r" };
            text = text.replace("\r\n", "\n");
            text = text.replace('\r', "\n");
        }
        let encoding = Self {
            mark,
            charset,
            line_end,
        };
        Some((text, encoding))
    }

    /// The bytes of some text.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = text.replace('\n', self.line_end);
        let mut bytes = self.mark.to_vec();
        match self.charset {
            Charset::Utf8 => bytes.extend(text.bytes()),
            Charset::Utf16Little => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            Charset::Utf16Big => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            Charset::Windows1252 => {
                let narrow: Vec<u8> = text.chars().map(windows_byte).collect();
                // `ÉŠ` is also the UTF-8 of another letter, and would be read back as that one.
                let is_ambiguous = str::from_utf8(&narrow).is_ok();
                bytes.extend(if is_ambiguous { text.into() } else { narrow });
            }
        }
        bytes
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, odd) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>();
    text.ok().filter(|_| odd.is_empty())
}

fn windows_letter(byte: u8) -> char {
    let special = WINDOWS_1252.get(usize::from(byte.wrapping_sub(0x80)));
    special.copied().unwrap_or(byte.into())
}

fn windows_byte(letter: char) -> u8 {
    match WINDOWS_1252.iter().position(|&special| special == letter) {
        Some(index) => 0x80 + index as u8,
        None => letter.try_into().unwrap_or(b'?'),
    }
}
