//! Corrupts valid messages into ones that no unmodified game would send.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::base::maths::Rng;
use crate::net::protocol::decode;
use crate::net::snapshot::MAX_TICK;
use crate::net::transport::MAX_MESSAGE;

/// A message's bytes, cut short, garbled, or well formed with some of its values at their limits.
pub fn corrupt<T: Serialize + DeserializeOwned + Clone>(original: &T, rng: &mut Rng) -> Vec<u8> {
    let mut bytes = postcard::to_allocvec(original).unwrap();
    let at = rng.below(bytes.len());
    match rng.below(8) {
        0 => bytes.truncate(at + 1),
        1 => bytes[at] = rng.next_u32() as u8,
        2 => _ = bytes.splice(at..=at, [255, 255, 255, 255, 15]),
        3 => {
            // Only a float takes any four bytes, so some places are tried until it still decodes.
            let float = [f32::NAN, f32::INFINITY][rng.below(2)].to_le_bytes();
            let spoil = |_| {
                let mut spoilt = bytes.clone();
                let tail = spoilt.iter_mut().skip(rng.below(bytes.len().min(80)));
                tail.zip(float).for_each(|(byte, new)| *byte = new);
                decode::<T>(&spoilt).map(|_| spoilt)
            };
            bytes = (0..8).find_map(spoil).unwrap_or(bytes);
        }
        _ => bytes = postcard::to_allocvec(&with_extreme_values(original, rng)).unwrap(),
    }
    bytes.truncate(MAX_MESSAGE);
    bytes
}

/// Goes through JSON, in which any field can be reached without naming it.
fn with_extreme_values<T: Serialize + DeserializeOwned + Clone>(original: &T, rng: &mut Rng) -> T {
    let mut message = original.clone();
    let mut tree = json!(original);
    for _ in 0..1 << rng.below(5) {
        let before = tree.clone();
        set_extreme_leaf(&mut tree, rng);
        match T::deserialize(&tree) {
            Ok(stretched) => message = stretched,
            Err(_) => tree = before,
        }
    }
    message
}

fn set_extreme_leaf(tree: &mut Value, rng: &mut Rng) {
    let limit = MAX_TICK.into();
    let wholes = [
        0,
        1,
        7,
        8,
        127,
        128,
        255,
        -128,
        9_999,
        65_535,
        limit - 1,
        limit,
        u32::MAX.into(),
    ];
    let whole: i64 = wholes[rng.below(wholes.len())];
    let floats = [0.0, 1e-40, -1.0, 1999.9, -1999.9, 999_999.0, 3e38];
    let texts = [
        "",
        " ",
        "\n\u{1b}[2J\"",
        "ÉÉÉÉÉÉ",
        "AÉÉÉÉÉÉÉÉÉÉÉ",
        "Ł海WWWWWWWWWWWWWWWWWWW",
        "\u{202e}\0",
        "WWWWWWWWWWWW",
        "Timed",
        "Salvage",
    ];
    match tree {
        Value::Array(items) if !items.is_empty() => {
            let index = rng.below(items.len());
            match rng.below(8) {
                0 => items.resize(12, items[index].clone()),
                _ => set_extreme_leaf(&mut items[index], rng),
            }
        }
        Value::Object(fields) if !fields.is_empty() => {
            let index = rng.below(fields.len());
            match fields.values_mut().nth(index).unwrap() {
                field if rng.below(12) == 0 => *field = Value::Null,
                field => set_extreme_leaf(field, rng),
            }
        }
        Value::Bool(is_so) => *is_so ^= true,
        Value::String(_) => *tree = texts[rng.below(texts.len())].into(),
        Value::Number(it) if it.is_f64() => *tree = floats[rng.below(floats.len())].into(),
        _ => *tree = whole.into(),
    }
}
