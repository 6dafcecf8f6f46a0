//! Turns a file's bytes into text, with `encoding_rs` and `chardetng`. The game writes only UTF-8.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

const UTF_8_BOM: &[u8] = b"\xef\xbb\xbf";
/// `chardetng` takes its hint as a top-level domain. This one favours Windows-1252, whose letters the
/// font has. With no hint, a file with one accent in it is often taken for Baltic or Japanese.
const WESTERN_HINT: &[u8] = b"fr";

/// The text of a file, with its line ends as they are. Returns `None` if it is not text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    // An editor that knows only an old code page keeps this mark, and adds its own letters after it.
    let bytes = bytes.strip_prefix(UTF_8_BOM).unwrap_or(bytes);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and learns nothing from ASCII.
    if !bytes.is_ascii() {
        let lines = bytes.split_inclusive(|&byte| byte == b'\n');
        for line in lines.filter(|line| !line.is_ascii()) {
            detector.feed(line, false);
        }
    }
    detector.feed(&[], true);
    let encoding = detector.guess(Some(WESTERN_HINT), Utf8Detection::Allow);
    let (text, _, is_malformed) = encoding.decode(bytes);
    (!is_malformed && !text.contains('\0')).then(|| text.into_owned())
}

/// Text as UTF-8, with the line ends of the file that it replaces, and its UTF-8 byte-order mark.
pub fn encode_like(text: &str, old_bytes: &[u8]) -> Vec<u8> {
    let old_text = decode(old_bytes).unwrap_or_default();
    let line_end = match (old_text.contains('\r'), old_text.contains('\n')) {
        (true, true) => "\r\n",
        (true, false) => "\r",
        (false, _) => "\n",
    };
    let bom = if old_bytes.starts_with(UTF_8_BOM) {
        UTF_8_BOM
    } else {
        b""
    };
    [bom, text.replace('\n', line_end).as_bytes()].concat()
}
