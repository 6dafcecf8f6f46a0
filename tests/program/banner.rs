//! The banner of the console's .cia.

use super::*;

/// Limits from 3dbrew's "CBMD". Past them the HOME menu beeps, or fails to load the banner.
#[test]
fn the_banner_is_what_the_home_menu_takes() {
    let console = Path::new(env!("CARGO_MANIFEST_DIR")).join("console");
    // `cargo package` leaves that folder out.
    if !console.exists() {
        return;
    }
    assert_eq!(read_png(&console.join("banner.png")).0, (256, 128));
    let sound = hound::WavReader::open(console.join("banner.wav")).unwrap();
    let spec = sound.spec();
    assert_eq!((spec.channels, spec.bits_per_sample), (2, 16));
    assert!((1..3 * spec.sample_rate).contains(&sound.duration()));
}
