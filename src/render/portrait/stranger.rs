//! Makes up a face from a name, out of the shared parts. The same name always gets the same face.

use std::fmt::Write;

use crate::base::maths::Rng;

/// Each line of the portrait: its first word, and the choices for its second.
const LINES: [(&str, &str); 16] = [
    ("back", "2c6470 7c4850 48683c 8c6430 504878 386088"),
    ("skin", "f8c8a4 eab088 cc9060 a86c44 80502f"),
    ("hair", "30262c 6c4428 b85428 d8b058 c8c8cc"),
    ("coat", "34508c 3c7058 a04438 60546c c89838"),
    ("hat", "2c3c68 b04038 487868 d0a040"),
    ("part", "halo"),
    ("part", "jersey stripes jacket"),
    ("part", "rollneck neckerchief collar"),
    ("part", "head-round head-long head-square head-pear"),
    ("part", "cheeks freckles wrinkles"),
    ("part", "mouth-smile mouth-grin mouth-flat mouth-smirk"),
    ("part", "eyes-round eyes-dots eyes-sly"),
    ("part", "nose-button nose-bulb nose-long"),
    ("part", "hair-crop hair-fringe hair-curls"),
    ("part", "brows-arched brows-stern brows-worried"),
    (
        "part",
        "woolly-hat peaked-cap headphones bandana sailor-cap",
    ),
];

/// The text of a portrait's file.
pub fn describe(name: &str) -> String {
    let mut rng = Rng::new(0, name);
    let mut text = String::new();
    for (word, choices) in LINES {
        let choices = Vec::from_iter(choices.split(' '));
        // Writing to a string never fails.
        _ = writeln!(text, "{word} {}", choices[rng.below(choices.len())]);
    }
    text
}
