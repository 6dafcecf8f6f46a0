//! An ARM program as its file describes it: what to load, its functions, and where it calls them.

use object::{Object, ObjectSegment, ObjectSymbol, SymbolKind};

use crate::Outcome;

/// ARM instructions are all this long. The program must not use Thumb.
pub const INSTRUCTION_BYTES: u32 = 4;

pub struct ElfImage<'a> {
    pub elf: object::File<'a>,
    /// Addresses and names, in order.
    functions: Vec<(u32, String)>,
    /// For each word from address 0, whether it would be a call.
    calls: Vec<bool>,
}

/// `bl`, or `blx` with a register, under any condition.
fn is_call(word: u32) -> bool {
    word & 0x0f00_0000 == 0x0b00_0000 || word & 0x0fff_fff0 == 0x012f_ff30
}

impl<'a> ElfImage<'a> {
    pub fn parse(bytes: &'a [u8]) -> Outcome<Self> {
        let elf = object::File::parse(bytes)?;
        let mut functions: Vec<_> = (elf.symbols())
            .filter(|symbol| symbol.kind() == SymbolKind::Text)
            .map(|symbol| {
                let name = rustc_demangle::demangle(symbol.name().unwrap_or("?"));
                (symbol.address() as u32, format!("{name:#}"))
            })
            .collect();
        functions.sort();
        let mut calls = Vec::new();
        for segment in elf.segments() {
            calls.resize(segment.address() as usize / 4, false);
            let (words, _) = segment.data()?.as_chunks();
            calls.extend(words.iter().map(|&word| is_call(u32::from_le_bytes(word))));
        }
        Ok(Self {
            elf,
            functions,
            calls,
        })
    }

    /// Whether the instruction before an address is a call.
    pub fn follows_a_call(&self, address: u32) -> bool {
        let before = (address / INSTRUCTION_BYTES).wrapping_sub(1);
        self.calls.get(before as usize) == Some(&true)
    }

    /// The function that an address is in.
    pub fn name(&self, address: u32) -> &str {
        let after = self.functions.partition_point(|&(at, _)| at <= address);
        after.checked_sub(1).map_or("?", |at| &self.functions[at].1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn branches_that_link_are_calls_and_others_are_not() {
        let (bl, blne, blx_r3) = (0xeb00_0010, 0x1b00_0010, 0xe12f_ff33);
        assert!([bl, blne, blx_r3].into_iter().all(is_call));
        let (b, bx_lr, svc) = (0xea00_0010, 0xe12f_ff1e, 0xef00_0000);
        assert!(![b, bx_lr, svc].into_iter().any(is_call));
    }
}
