//! The names of notes and chords, and the notes that an accompaniment picks from a chord.

/// The lowest and highest keys that have names: `cb1` and `bs7`.
const KEYS: [i32; 2] = [23, 108];
/// What follows a chord's root, and the semitones of its other notes above that.
const KINDS: [(&str, &[u8]); 14] = [
    ("", &[4, 7]),
    ("m", &[3, 7]),
    ("7", &[4, 7, 10]),
    ("m7", &[3, 7, 10]),
    ("maj7", &[4, 7, 11]),
    ("6", &[4, 7, 9]),
    ("m6", &[3, 7, 9]),
    ("dim", &[3, 6]),
    ("dim7", &[3, 6, 9]),
    ("m7b5", &[3, 6, 10]),
    ("aug", &[4, 8]),
    ("2", &[2, 7]),
    ("4", &[5, 7]),
    ("5", &[7, 7]),
];

/// A chord, whose notes count semitones above C in any octave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    /// A bit for each of its notes.
    notes: u16,
    bass: u8,
    third: u8,
    fifth: u8,
}

/// A note that is named by its place in whatever chord is sounding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChordNote {
    /// The chord's notes, counted upwards from 0. One chord leads to the next by small steps.
    Voice(u8),
    Bass,
    /// Each of these is the next above the bass.
    Third,
    Fifth,
    Octave,
}

impl ChordNote {
    pub fn parse(name: &str) -> Option<Self> {
        Some(match name.as_bytes() {
            [digit @ b'1'..=b'8'] => Self::Voice(digit - b'1'),
            b"r" => Self::Bass,
            b"t" => Self::Third,
            b"f" => Self::Fifth,
            b"o" => Self::Octave,
            _ => return None,
        })
    }
}

impl Chord {
    /// Reads a name such as `Dm`, `Fs7` or `Bb/D`.
    pub fn parse(name: &str) -> Option<Self> {
        let (root, rest) = split_root(name)?;
        let (kind, bass) = match rest.split_once('/') {
            Some((kind, bass)) => (kind, split_root(bass).filter(|it| it.1.is_empty())?.0),
            None => (rest, root),
        };
        let (_, intervals) = KINDS.iter().find(|known| known.0 == kind)?;
        let above = |semitones: u8| (root + semitones) % 12;
        Some(Self {
            notes: (intervals.iter()).fold(1 << root, |notes, &it| notes | 1 << above(it)),
            bass,
            third: above(intervals[0]),
            fifth: above(intervals[1]),
        })
    }

    /// The key of one of its notes, for an instrument that plays none below `lowest`.
    pub fn key(self, note: ChordNote, lowest: u8) -> i32 {
        let next = |pitch: u8, from: i32| from + (i32::from(pitch) - from).rem_euclid(12);
        let bass = next(self.bass, lowest.into());
        match note {
            ChordNote::Voice(index) => (i32::from(lowest)..)
                .filter(|key| self.notes >> (key % 12) & 1 == 1)
                .nth(index.into())
                .unwrap_or(bass),
            ChordNote::Bass => bass,
            ChordNote::Third => next(self.third, bass + 1),
            ChordNote::Fifth => next(self.fifth, bass + 1),
            ChordNote::Octave => bass + 12,
        }
    }
}

/// Moves a key by octaves until it is one that has a name.
pub fn fold_key(mut key: i32) -> u8 {
    while key < KEYS[0] {
        key += 12;
    }
    while key > KEYS[1] {
        key -= 12;
    }
    key as u8
}

/// The semitones above C of a letter from `a` to `g` and its sign, if that is one.
fn pitch(letter: u8, sign: &[u8]) -> Option<i8> {
    let natural = [9, 11, 0, 2, 4, 5, 7].get(usize::from(letter.checked_sub(b'a')?))?;
    match sign {
        [] => Some(*natural),
        b"s" => Some(natural + 1),
        b"b" => Some(natural - 1),
        _ => None,
    }
}

/// The note that a chord's name starts with, and the rest of the name.
fn split_root(name: &str) -> Option<(u8, &str)> {
    let [letter @ b'A'..=b'G', rest @ ..] = name.as_bytes() else {
        return None;
    };
    let sign = &rest[..usize::from(matches!(rest, [b's' | b'b', ..]))];
    let root = pitch(letter.to_ascii_lowercase(), sign)?.rem_euclid(12);
    Some((root as u8, &name[1 + sign.len()..]))
}

/// The MIDI key number of a name such as `c4`, which is 60.
pub fn parse_key(name: &str) -> Result<u8, String> {
    if let [letter, sign @ .., octave @ b'1'..=b'7'] = name.as_bytes()
        && let Some(pitch) = pitch(*letter, sign)
    {
        Ok((12 * (octave - b'0' + 1)).wrapping_add_signed(pitch))
    } else {
        Err(format!("`{name}` is not a note such as c4, fs5 or bb2"))
    }
}
