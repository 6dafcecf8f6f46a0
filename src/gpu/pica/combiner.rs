//! The combiner's stages, run over a batch of fragments.

use fearless_simd::prelude::*;

use super::pixel::{PixelMaths, add, subtract};
use super::simd::{BATCH, store, vectors, words};
use crate::gpu::frame::{
    Combine, CombinerStage, Operand, OperandChannel, Operation, Scale, Source, TEXTURE_UNITS,
};

/// The source that reads each texture unit.
pub const UNITS: [Source; TEXTURE_UNITS] = [Source::Texture0, Source::Texture1, Source::Texture2];

/// The operands that an operation reads.
#[inline(always)]
pub fn operands(combine: &Combine) -> &[Operand] {
    &combine.operands[..match combine.operation {
        Operation::Replace => 1,
        Operation::Modulate | Operation::Add | Operation::Subtract => 2,
        Operation::Interpolate | Operation::MultiplyAdd => 3,
    }]
}

/// Whether any of `stages` reads `source`.
pub fn reads(stages: &[CombinerStage], source: Source) -> bool {
    let halves = stages
        .iter()
        .flat_map(|stage| [&stage.colour, &stage.alpha]);
    halves.flat_map(operands).any(|operand| operand.0 == source)
}

/// The combiner's inputs and working memory.
#[repr(align(32))]
pub struct Combiner {
    /// The pixels of each [`Source`], then a stage's operands whose channel had to be moved, then
    /// its alpha while its colour is made.
    batches: [[u32; BATCH]; NEW_ALPHA + 1],
}

const PREVIOUS: usize = Source::Previous as usize;
const MOVED: usize = PREVIOUS + 1;
const NEW_ALPHA: usize = MOVED + 3;

impl Default for Combiner {
    fn default() -> Self {
        Self {
            batches: [[0; BATCH]; NEW_ALPHA + 1],
        }
    }
}

impl Combiner {
    /// The pixels of a source. After a run, [`Source::Previous`] is the result.
    #[inline(always)]
    pub fn source(&mut self, source: Source) -> &mut [u32; BATCH] {
        &mut self.batches[source as usize]
    }

    /// Runs `stages` for the first `count` fragments.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, stages: &[CombinerStage], count: usize) {
        let maths = PixelMaths::new(simd);
        for stage in stages {
            let halves = [operands(&stage.colour), operands(&stage.alpha)];
            if halves
                .iter()
                .any(|half| half.iter().any(|operand| operand.0 == Source::Constant))
            {
                self.source(Source::Constant)
                    .fill(u32::from_be_bytes(stage.constant));
            }
            let alpha = self.compute(maths, &stage.alpha, None, count);
            self.compute(maths, &stage.colour, Some(alpha), count);
        }
    }

    /// Computes half a stage, and says which batch holds the result. With no `alpha` that is the
    /// stage's alpha, which may be a source that needed no work. Given the batch that holds the
    /// alpha, it is the stage's whole pixels.
    #[inline(always)]
    fn compute<S: Simd>(
        &mut self,
        maths: PixelMaths<S>,
        combine: &Combine,
        alpha: Option<usize>,
        count: usize,
    ) -> usize {
        let simd = maths.alpha.simd;
        let (kept, out) = match alpha {
            None => (OperandChannel::Alpha, NEW_ALPHA),
            Some(_) => (OperandChannel::Colour, PREVIOUS),
        };
        let mut inputs = [0; 3];
        for (at, &Operand(source, channel)) in operands(combine).iter().enumerate() {
            inputs[at] = if channel == kept {
                source as usize
            } else {
                MOVED + at
            };
            if channel != kept {
                let shift = match channel {
                    OperandChannel::Green => 16,
                    OperandChannel::Blue => 8,
                    OperandChannel::Alpha | OperandChannel::Colour => 0,
                };
                for number in vectors(count) {
                    let moved = maths
                        .broadcast(words(simd, &self.batches[source as usize], number) >> shift);
                    store(&mut self.batches[MOVED + at], number, moved);
                }
            }
        }
        let is_copy = (combine.operation, combine.scale) == (Operation::Replace, Scale::One);
        if is_copy && alpha.is_none() && inputs[0] < MOVED {
            return inputs[0];
        }
        let doubles = combine.scale != Scale::One;
        let doubles_again = combine.scale == Scale::Four;
        // A loop for each operation keeps the choice between them out of it.
        macro_rules! each {
            ($($operand:ident),+ => $result:expr) => {
                for number in vectors(count) {
                    let [$($operand,)+ ..] = inputs;
                    $(let $operand = words(simd, &self.batches[$operand], number);)+
                    let result = $result;
                    let scaled = if doubles { add(result, result) } else { result };
                    let scaled = if doubles_again { add(scaled, scaled) } else { scaled };
                    let whole = match alpha {
                        Some(alpha) => {
                            let alpha = words(simd, &self.batches[alpha], number);
                            scaled & !maths.alpha | alpha & maths.alpha
                        }
                        None => scaled,
                    };
                    store(&mut self.batches[out], number, whole);
                }
            };
        }
        match combine.operation {
            Operation::Replace => each!(a => a),
            Operation::Add => each!(a, b => add(a, b)),
            Operation::Subtract => each!(a, b => subtract(a, b)),
            Operation::Modulate => each!(a, b => maths.modulate(a, maths.split(b))),
            Operation::Interpolate => each!(a, b, c => maths.interpolate(a, b, maths.split(c))),
            Operation::MultiplyAdd => each!(a, b, c => add(maths.modulate(a, maths.split(b)), c)),
        }
        out
    }
}
