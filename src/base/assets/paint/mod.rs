//! The paints of the shipyard, as in `romfs/paints.toml`.

mod job;

use serde::Deserialize;

pub use job::{PaintJob, SWATCHES};

use super::{
    BoundedF32, BoundedUsize, Colour, Diagnostic, FormatVersion, Storage, TextFile, parse_toml,
    read_romfs_text,
};
use crate::base::rank::Rank;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PaintsFile {
    #[serde(rename = "version")]
    _version: Option<FormatVersion>,
    paint: Vec<Paint>,
}

/// A way to paint any boat.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Paint {
    /// The name that a save file uses.
    pub id: String,
    /// The name that the player sees.
    pub name: String,
    /// In salvage.
    #[serde(default)]
    pub price: u32,
    /// The rank at which the shipyard offers it.
    #[serde(default)]
    pub rank: Rank,
    /// The colour of fins and other trim. With none, they keep their own.
    pub trim: Option<Colour>,
    /// What goes on the hull, from the first to the last. With none, the hull keeps its colours.
    #[serde(default)]
    pub coats: Vec<Coat>,
}

/// One pattern in one colour.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Coat {
    pub pattern: CoatPattern,
    pub colour: Colour,
    /// How many times it repeats in a boat's length.
    #[serde(default)]
    pub repeats: BoundedUsize<1, 24>,
    /// The range that it covers, from the bow at 0 to the stern at 1.
    #[serde(default = "whole")]
    pub along: [BoundedF32<0, 1>; 2],
    /// The range that it covers, from the deck at 0 to the keel at 1.
    #[serde(default = "whole")]
    pub down: [BoundedF32<0, 1>; 2],
}

fn whole() -> [BoundedF32<0, 1>; 2] {
    [BoundedF32(0.0), BoundedF32(1.0)]
}

/// The form of a coat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CoatPattern {
    /// Fills the coat's whole range.
    Plain,
    /// Clear at the top, and whole at the bottom.
    Fade,
    /// Rings round the hull.
    Hoops,
    /// Arrowheads that point forward.
    Chevrons,
    Chequer,
    /// Dots of several sizes.
    Spots,
    /// Wavering stripes that taper downward.
    Tiger,
    /// Panels of stripes that clash.
    Dazzle,
    /// Tongues that lick aft.
    Flames,
    /// Everything below a row of crests.
    Waves,
    /// An ellipse that fills the coat's range.
    Oval,
    /// A grin that opens forward.
    Jaws,
    /// The teeth of that grin.
    Teeth,
}

/// Every paint, in the shipyard's order. There is at least one.
pub fn load_paints(storage: &dyn Storage) -> Result<Vec<Paint>, Diagnostic> {
    parse_paints(&read_romfs_text(storage, "paints.toml")?)
}

pub fn parse_paints(file: &TextFile) -> Result<Vec<Paint>, Diagnostic> {
    let paints = parse_toml::<PaintsFile>(file)?.paint;
    let at = |id: &str| file.text.rfind(&format!("\"{id}\"")).unwrap_or(0);
    match paints.first() {
        None => return Err(file.diagnostic_at(0, "there is no paint")),
        Some(first) if first.price > 0 || first.rank > Rank::FIRST => {
            let cause =
                "every boat starts in the first paint, so its price must be 0 and its rank 1";
            return Err(file.diagnostic_at(at(&first.id), cause));
        }
        Some(_) => {}
    }
    for (index, paint) in paints.iter().enumerate() {
        let Paint { id, coats, .. } = paint;
        if let Some(cause) = job::why_unfit(paint) {
            return Err(file.diagnostic_at(at(id), cause));
        }
        if paints[..index].iter().any(|earlier| earlier.id == *id) {
            return Err(file.diagnostic_at(at(id), format!("there are two paints `{id}`")));
        }
        let mut stretches = coats.iter().flat_map(|coat| [coat.along, coat.down]);
        if stretches.any(|[from, to]| *from >= *to) {
            let cause = format!("a coat of `{id}` has a stretch that does not end after it starts");
            return Err(file.diagnostic_at(at(id), cause));
        }
    }
    Ok(paints)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_paint_is_named_with_its_line() {
        let works = "version = 1\n[[paint]]\nid = \"works\"\nname = \"Works\"\nprice = 0\n";
        let backward = "coats = [{ pattern = \"plain\", colour = \"ffffff\", down = [1, 0] }]";
        for (text, wanted) in [
            (works.replace("= 0", "= 5"), ":3: every boat"),
            (format!("{works}{}", &works[12..]), ":7: there are two"),
            (format!("{works}{backward}"), ":3: a coat of"),
            (works.replace("works", "a/b"), ":3: the id `a/b`"),
            (format!("{works}rank = 2"), ":3: every boat"),
            (format!("{works}rank = 31"), "31 is not from 1 to 30"),
            ("version = 1\npaint = []".into(), ":1: there is no paint"),
        ] {
            let file = TextFile::new("paints.toml".to_string(), Ok(text.into_bytes())).unwrap();
            let diagnostic = parse_paints(&file).unwrap_err().to_string();
            assert!(diagnostic.contains(wanted), "{diagnostic}");
        }
    }
}
