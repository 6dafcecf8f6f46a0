//! Reads Microsoft's binary `.pal`.
//!
//! ```text
//! "RIFF"  length: u32  "PAL "  chunks                                   (little-endian)
//! a chunk:       id: 4 bytes  length: u32  its bytes, padded to an even length
//! "data" holds:  version: u16  count: u16  and for each colour: red, green, blue, flags
//! ```

use super::Rgb;

/// How a RIFF file starts.
pub const SIGNATURE: &[u8] = b"RIFF";

/// The colours of the `data` chunk.
pub fn parse(bytes: &[u8]) -> Result<Vec<Rgb>, String> {
    let chunks = (bytes.get(8..).and_then(|form| form.strip_prefix(b"PAL ")))
        .ok_or("is a RIFF file, but not a palette")?;
    let data = data_chunk(chunks).ok_or("is a RIFF palette with no `data` chunk of RGB colours")?;
    let (entries, _) = data.as_chunks::<4>();
    let (&[_, _, low, high], entries) = entries.split_first().ok_or("is cut short")?;
    let count = usize::from(u16::from_le_bytes([low, high]));
    let entries = entries.get(..count).ok_or_else(|| {
        format!(
            "is cut short: it says {count} colours, but {} follow",
            entries.len()
        )
    })?;
    Ok(entries
        .iter()
        .map(|&[red, green, blue, _]| [red, green, blue])
        .collect())
}

/// The bytes from the start of the `data` chunk's contents to the end of the file. Its count of
/// colours says where the chunk ends.
fn data_chunk(mut chunks: &[u8]) -> Option<&[u8]> {
    loop {
        let (id, rest) = chunks.split_first_chunk::<4>()?;
        let (length, rest) = rest.split_first_chunk()?;
        if id == b"data" {
            return Some(rest);
        }
        let padded = u32::from_le_bytes(*length).checked_next_multiple_of(2)?;
        chunks = rest.get(padded as usize..)?;
    }
}
