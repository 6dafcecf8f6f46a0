//! Reads a palette from a PNG picture of its swatches, at any scale.

use std::io::Cursor;

use png::{Decoder, DecodingError, Limits, Transformations};

use super::{MAX_FILE_COLOURS, Rgb};

/// How a PNG file starts.
pub const SIGNATURE: &[u8] = b"\x89PNG";
/// The largest swatches that Lospec exports.
const SWATCH_SIDE: u32 = 32;
const MAX_SIDE: u32 = MAX_FILE_COLOURS as u32 * SWATCH_SIDE;
/// A full palette of the largest swatches, which takes 1 MiB of the console's heap to decode.
const MAX_PIXELS: u32 = MAX_SIDE * SWATCH_SIDE;
/// For the decoder's own rows and chunks.
const LIMITS: Limits = Limits { bytes: 512 << 10 };

/// The swatches' colours in reading order, up to one more than a palette may have.
pub fn parse(bytes: &[u8]) -> Result<Vec<Rgb>, String> {
    let damaged = |error: DecodingError| format!("is a PNG that can't be read: {error}");
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), LIMITS);
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
        return Err(format!(
            "is {width}x{height}, too large for a palette: it may have as many pixels as \
             {MAX_SIDE}x{SWATCH_SIDE}, and no longer side"
        ));
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
    let mut colours = Vec::new();
    let mut row_above: &[u8] = &[];
    for row in pixels[..frame.buffer_size()].chunks(frame.line_size) {
        if std::mem::replace(&mut row_above, row) == row {
            continue;
        }
        for colour in row.chunks(frame.color_type.samples()).filter_map(visible) {
            if colours.len() <= MAX_FILE_COLOURS && colours.last() != Some(&colour) {
                colours.push(colour);
            }
        }
    }
    Ok(colours)
}

/// A pixel's colour, unless it is wholly transparent.
fn visible(pixel: &[u8]) -> Option<Rgb> {
    match *pixel {
        [grey, 1..=255] => Some([grey; 3]),
        [red, green, blue, 1..=255] => Some([red, green, blue]),
        _ => None,
    }
}
