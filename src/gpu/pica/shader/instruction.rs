//! The shader units' machine code: how an instruction lies in a word and an operand descriptor.
//!
//! ```text
//! form            opcode  destination  index  first   second  third  descriptor
//! plain           31-26   25-21        20-19  18-12*  11-7           6-0
//! plain, swapped  31-26   25-21        20-19  18-14   13-7*          6-0
//! mad             31-29   28-24        23-22  21-17   16-10*  9-5    4-0
//! mad, swapped    31-29   28-24        23-22  21-17   16-12   11-5*  4-0
//! ```
//!
//! The starred source is the wide one: only it reaches the uniforms, and the index applies to it.
//! A descriptor has the destination's mask in bits 3-0 (x highest), then nine bits for each source:
//! a negation, and above it a swizzle (x highest).

/// The first temporary. Below it a source is an input, and a destination an output.
pub const FIRST_TEMPORARY: usize = 0x10;
/// The first uniform, as a source.
pub const FIRST_UNIFORM: usize = 0x20;

/// An instruction that computes a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opcode {
    Add,
    Dp3,
    Dp4,
    Dph,
    Dst,
    Ex2,
    Lg2,
    Mul,
    Sge,
    Slt,
    Flr,
    Max,
    Min,
    Rcp,
    Rsq,
    Mova,
    Mov,
    Mad,
}

/// How an [`Opcode`] is written and encoded.
pub struct OpcodeForm {
    pub opcode: Opcode,
    pub name: &'static str,
    pub sources: usize,
    code: u32,
    /// The code of the form whose last source is the wide one.
    swapped: Option<u32>,
}

/// Every form, in the order of [`Opcode`].
pub const FORMS: [OpcodeForm; 18] = {
    const fn form(
        opcode: Opcode,
        name: &'static str,
        sources: usize,
        code: u32,
        swapped: Option<u32>,
    ) -> OpcodeForm {
        OpcodeForm {
            opcode,
            name,
            sources,
            code,
            swapped,
        }
    }
    use Opcode::*;
    [
        form(Add, "add", 2, 0x00, None),
        form(Dp3, "dp3", 2, 0x01, None),
        form(Dp4, "dp4", 2, 0x02, None),
        form(Dph, "dph", 2, 0x03, Some(0x18)),
        form(Dst, "dst", 2, 0x04, Some(0x19)),
        form(Ex2, "ex2", 1, 0x05, None),
        form(Lg2, "lg2", 1, 0x06, None),
        form(Mul, "mul", 2, 0x08, None),
        form(Sge, "sge", 2, 0x09, Some(0x1A)),
        form(Slt, "slt", 2, 0x0A, Some(0x1B)),
        form(Flr, "flr", 1, 0x0B, None),
        form(Max, "max", 2, 0x0C, None),
        form(Min, "min", 2, 0x0D, None),
        form(Rcp, "rcp", 1, 0x0E, None),
        form(Rsq, "rsq", 1, 0x0F, None),
        form(Mova, "mova", 1, 0x12, None),
        form(Mov, "mov", 1, 0x13, None),
        form(Mad, "mad", 3, 0x38, Some(0x30)),
    ]
};

const BREAK: u32 = 0x20;
const NOP: u32 = 0x21;
const END: u32 = 0x22;
const EMIT: u32 = 0x2A;
const SET_EMIT: u32 = 0x2B;

/// A source of an instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SourceOperand {
    pub register: usize,
    /// The component of the address register that is added to `register`.
    pub index: Option<usize>,
    pub swizzle: [usize; 4],
    pub negated: bool,
}

/// An instruction that computes a value, with its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arithmetic {
    pub opcode: Opcode,
    pub destination: usize,
    pub mask: [bool; 4],
    /// Those that the opcode does not take are the default.
    pub sources: [SourceOperand; 3],
}

/// What the next `emit` does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Emission {
    /// Which of the three held vertices it replaces.
    pub slot: usize,
    /// Whether the three then make a triangle.
    pub triangle: bool,
    /// Whether that triangle winds the other way.
    pub inverted: bool,
}

/// One word of a shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instruction {
    Arithmetic(Arithmetic),
    SetEmit(Emission),
    Emit,
    Break,
    Nop,
    End,
}

/// Where the fields of an arithmetic word start.
struct WordLayout {
    destination: u32,
    index: u32,
    sources: [u32; 3],
    wide: usize,
    descriptor_bits: u32,
}

impl WordLayout {
    fn of(opcode: Opcode, swapped: bool) -> Self {
        let (destination, index, sources, wide, descriptor_bits) = match (opcode, swapped) {
            (Opcode::Mad, false) => (24, 22, [17, 10, 5], 1, 5),
            (Opcode::Mad, true) => (24, 22, [17, 12, 5], 2, 5),
            (_, false) => (21, 19, [12, 7, 0], 0, 7),
            (_, true) => (21, 19, [14, 7, 0], 1, 7),
        };
        Self {
            destination,
            index,
            sources,
            wide,
            descriptor_bits,
        }
    }
}

impl Arithmetic {
    /// The sources that the opcode takes.
    pub fn operands(&self) -> &[SourceOperand] {
        &self.sources[..FORMS[self.opcode as usize].sources]
    }

    /// Which components of source `operand`, after its swizzle, make `component` of the result.
    pub fn reads(&self, operand: usize, component: usize) -> std::ops::Range<usize> {
        match (self.opcode, operand, component) {
            (Opcode::Dp3, ..) | (Opcode::Dph, 0, _) => 0..3,
            (Opcode::Dp4 | Opcode::Dph, ..) => 0..4,
            (Opcode::Ex2 | Opcode::Lg2 | Opcode::Rcp | Opcode::Rsq, ..) => 0..1,
            (Opcode::Dst, _, 0) | (Opcode::Dst, 0, 3) | (Opcode::Dst, 1, 2) => 0..0,
            _ => component..component + 1,
        }
    }

    /// The operand descriptor, and which of its bits matter, so that descriptors can be shared.
    pub fn descriptor(&self) -> (u32, u32) {
        let mut bits = 0;
        let mut matter = 0xF;
        for component in (0..4).filter(|&component| self.mask[component]) {
            bits |= 8 >> component;
            for (operand, source) in self.operands().iter().enumerate() {
                let start = 4 + 9 * operand;
                bits |= u32::from(source.negated) << start;
                matter |= 1 << start;
                for read in self.reads(operand, component) {
                    bits |= (source.swizzle[read] as u32) << (start + 7 - 2 * read);
                    matter |= 3 << (start + 7 - 2 * read);
                }
            }
        }
        (bits, matter)
    }

    /// The word, less its descriptor's number, or `None` if no form has its uniforms where they
    /// are.
    fn encode(&self) -> Option<u32> {
        let form = &FORMS[self.opcode as usize];
        let swapped = self.operands().last()?.register >= FIRST_UNIFORM && form.sources > 1;
        let layout = WordLayout::of(self.opcode, swapped);
        let code = if swapped { form.swapped? } else { form.code };
        let mut word = code << 26 | (self.destination as u32) << layout.destination;
        for (operand, source) in self.operands().iter().enumerate() {
            if operand != layout.wide && source.register >= FIRST_UNIFORM {
                return None;
            }
            word |= (source.register as u32) << layout.sources[operand];
            word |= source.index.map_or(0, |index| index as u32 + 1) << layout.index;
        }
        Some(word)
    }

    fn decode(word: u32, descriptors: &[u32]) -> Option<Self> {
        let field = |word: u32, start: u32, bits: u32| (word >> start & ((1 << bits) - 1)) as usize;
        let code = if word >> 30 == 3 {
            word >> 26 & 0x38
        } else {
            word >> 26
        };
        let form = FORMS
            .iter()
            .find(|form| form.code == code || form.swapped == Some(code))?;
        let layout = WordLayout::of(form.opcode, form.code != code);
        let descriptor = *descriptors.get(field(word, 0, layout.descriptor_bits))?;
        let mut sources = [SourceOperand::default(); 3];
        for (operand, source) in sources.iter_mut().enumerate().take(form.sources) {
            let wide = operand == layout.wide;
            let start = 4 + 9 * operand as u32;
            *source = SourceOperand {
                register: field(word, layout.sources[operand], if wide { 7 } else { 5 }),
                index: field(word, layout.index, 2).checked_sub(1).filter(|_| wide),
                swizzle: [7, 5, 3, 1].map(|shift| field(descriptor, start + shift, 2)),
                negated: field(descriptor, start, 1) == 1,
            };
        }
        Some(Self {
            opcode: form.opcode,
            destination: field(word, layout.destination, 5),
            mask: [8, 4, 2, 1].map(|bit| descriptor & bit != 0),
            sources,
        })
    }
}

impl Instruction {
    /// The word, less its descriptor's number, or `None` if no form has its uniforms where they
    /// are.
    pub fn encode(&self) -> Option<u32> {
        Some(match *self {
            Self::Arithmetic(arithmetic) => arithmetic.encode()?,
            Self::SetEmit(Emission {
                slot,
                triangle,
                inverted,
            }) => {
                let flags = u32::from(triangle) << 23 | u32::from(inverted) << 22;
                SET_EMIT << 26 | (slot as u32) << 24 | flags
            }
            Self::Emit => EMIT << 26,
            Self::Break => BREAK << 26,
            Self::Nop => NOP << 26,
            Self::End => END << 26,
        })
    }

    /// What `word` means, or `None` if the model does not cover it.
    pub fn decode(word: u32, descriptors: &[u32]) -> Option<Self> {
        Some(match word >> 26 {
            SET_EMIT => Self::SetEmit(Emission {
                slot: (word >> 24 & 3) as usize,
                triangle: word >> 23 & 1 == 1,
                inverted: word >> 22 & 1 == 1,
            }),
            EMIT => Self::Emit,
            BREAK => Self::Break,
            NOP => Self::Nop,
            END => Self::End,
            _ => Self::Arithmetic(Arithmetic::decode(word, descriptors)?),
        })
    }
}
