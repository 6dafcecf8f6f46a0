//! The ARMv6 instructions that Rust has no stable name for. The library's only `unsafe` is here.
//!
//! The two loops that every fish goes through are written out whole, since the compiler runs out of
//! registers in them. `rules.rs` says what they do, and a test holds them to its bits.
#![allow(unsafe_code)]

use std::arch::{asm, naked_asm};
use std::mem::offset_of;

use super::fish::Fish;
use super::flock::{CLIMB_BITS, Flock};
use super::lanes::{Lanes, Pair};
use super::rules::{self, ELBOW_ROOM_BITS, NEIGHBOURS, REPULSION, REPULSION_STEP_BITS, WHIMS};

/// The ARM11's SIMD instructions on 16-bit pairs.
pub(super) struct Armv6;

macro_rules! one_instruction {
    ($name:ident, $instruction:literal) => {
        #[inline(always)]
        fn $name(a: Pair, b: Pair) -> Pair {
            let result;
            // SAFETY: an ARMv6 instruction on the named registers alone. Some set the GE flags,
            // which is allowed without `preserves_flags`.
            unsafe {
                asm!($instruction, lateout(reg) result, in(reg) a.0, in(reg) b.0,
                    options(pure, nomem, nostack));
            }
            Pair(result)
        }
    };
}

impl Lanes for Armv6 {
    one_instruction!(sub, "ssub16 {}, {}, {}");
    one_instruction!(saturating_add, "qadd16 {}, {}, {}");
    one_instruction!(saturating_sub, "qsub16 {}, {}, {}");
    one_instruction!(half_sum, "shadd16 {}, {}, {}");
    one_instruction!(half_difference, "shsub16 {}, {}, {}");
    one_instruction!(add_high_bytes, "sxtab16 {}, {}, {}, ror #8");

    #[inline(always)]
    fn scale(a: Pair, factor: i32) -> Pair {
        let result;
        // SAFETY: ARMv6 instructions on the named registers alone. `result` is written only once
        // both inputs have been read for the last time.
        unsafe {
            asm!(
                "smulwt {high}, {factor}, {a}",
                "smulwb {result}, {factor}, {a}",
                "pkhbt {result}, {result}, {high}, lsl #16",
                a = in(reg) a.0,
                factor = in(reg) factor,
                high = out(reg) _,
                result = lateout(reg) result,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        Pair(result)
    }

    #[inline(always)]
    fn add_dot(sum: i32, a: Pair, b: Pair) -> i32 {
        let result;
        // SAFETY: an ARMv6 instruction on the named registers alone. It may set the Q flag, which
        // is allowed without `preserves_flags`.
        unsafe {
            asm!("smlad {}, {}, {}, {}", lateout(reg) result, in(reg) a.0, in(reg) b.0,
                in(reg) sum, options(pure, nomem, nostack));
        }
        result
    }

    #[inline(always)]
    fn swim_and_separate(tribe: &mut [Fish]) {
        let leaders = tribe.len().min(NEIGHBOURS);
        rules::swim_and_separate::<Self>(&mut tribe[..leaders]);
        if tribe.len() > NEIGHBOURS {
            let fish = tribe.as_mut_ptr_range();
            // SAFETY: the tribe is ours alone, and has a fish beyond the first `NEIGHBOURS`.
            unsafe { separate_loop(fish.start.add(NEIGHBOURS), fish.end, &REPULSION) }
        }
    }

    #[inline(always)]
    fn steer(fish: &mut [Fish], flock: &Flock, whims: &[Pair; WHIMS]) -> u32 {
        if fish.is_empty() {
            return 0;
        }
        let fish = fish.as_mut_ptr_range();
        // SAFETY: the fish are ours alone, and there is at least one.
        unsafe { steer_loop(fish.start, fish.end, flock, whims) }
    }
}

const _: () = assert!(offset_of!(Flock, y) == 4 && offset_of!(Flock, course_xz) == 8);
const _: () = assert!(size_of::<Fish>() == 16 && NEIGHBOURS == 2 && super::TICKS_PER_STEP == 2);

/// # Safety
///
/// The fish from two before `first` up to `end` must be the caller's to change, and `first < end`.
// SAFETY: the body keeps the C convention. It touches only those fish, and the table below its length.
#[unsafe(naked)]
unsafe extern "C" fn separate_loop(
    first: *mut Fish,
    end: *mut Fish,
    repulsion: &[i32; 1 << (ELBOW_ROOM_BITS - REPULSION_STEP_BITS)],
) {
    naked_asm!(
        ".arch armv6k",
        "push {{r4-r11}}",
        // r4 to r7 are the fish, and r8 and r9 the way to it from a neighbour.
        "2: ldm r0, {{r4-r7}}",
        ".rept 2",
        "sxtab16 r4, r4, r6, ror #8",
        "sxtab16 r5, r5, r7, ror #8",
        ".endr",
        ".irp other, -32, -16",
        r"ldrd r8, r9, [r0, #\other]",
        "ssub16 r8, r4, r8",
        "sub r9, r5, r9",
        "smulbb r3, r9, r9",
        "smlad r3, r8, r8, r3",
        "cmp r3, #1 << {room}",
        "bhs 3f",
        "lsr r3, r3, #{step}",
        "ldr r3, [r2, r3, lsl #2]",
        r"ldrd r10, r11, [r0, #\other + 8]",
        "smulwt r12, r3, r8",
        "smulwb r8, r3, r8",
        "smulwb r9, r3, r9",
        "pkhbt r8, r8, r12, lsl #16",
        "uxth r9, r9",
        "qsub16 r10, r10, r8",
        "qsub16 r11, r11, r9",
        "qadd16 r6, r6, r8",
        "qadd16 r7, r7, r9",
        r"strd r10, r11, [r0, #\other + 8]",
        "3:",
        ".endr",
        "stm r0!, {{r4-r7}}",
        "cmp r0, r1",
        "bne 2b",
        "pop {{r4-r11}}",
        "bx lr",
        room = const ELBOW_ROOM_BITS,
        step = const REPULSION_STEP_BITS,
    )
}

/// # Safety
///
/// The fish from `first` up to `end` must be the caller's to change, and `first < end`.
// SAFETY: the body keeps the C convention. It writes only those fish, and a quirk's top bits index
// the whims.
#[unsafe(naked)]
unsafe extern "C" fn steer_loop(
    first: *mut Fish,
    end: *mut Fish,
    flock: &Flock,
    whims: &[Pair; WHIMS],
) -> u32 {
    naked_asm!(
        ".arch armv6k",
        "push {{r4-r11, lr}}",
        // r8 and r9 are the centre, r10 and r11 the course, and lr the farthest so far.
        "ldm r2, {{r8-r10}}",
        "ldrsb r11, [r2, #{climb}]",
        "mov lr, #0",
        "2: ldm r0!, {{r4-r7}}",
        "lsr r2, r5, #32 - {whim_bits}",
        "ssub16 r4, r8, r4",
        "sub r5, r9, r5",
        "ldr r2, [r3, r2, lsl #2]",
        "smulbb r12, r5, r5",
        "smlad r12, r4, r4, r12",
        "qadd16 r2, r4, r2",
        "add r5, r5, r11, lsl #{climb_bits}",
        "qadd16 r2, r10, r2",
        "cmp r12, lr",
        "shsub16 r4, r2, r6",
        "movhi lr, r12",
        "smuad r4, r4, r4",
        "usat r4, #8, r4, asr #16",
        "pkhbt r5, r5, r4, lsl #16",
        ".rept 3",
        "shadd16 r2, r6, r2",
        "shadd16 r5, r7, r5",
        ".endr",
        "shadd16 r6, r6, r2",
        "shadd16 r7, r7, r5",
        "strd r6, r7, [r0, #-8]",
        "cmp r0, r1",
        "bne 2b",
        "mov r0, lr",
        "pop {{r4-r11, pc}}",
        climb = const offset_of!(Flock, climb),
        climb_bits = const CLIMB_BITS,
        whim_bits = const WHIMS.ilog2(),
    )
}

/// Gives the calling thread the console's floats: denormals flushed to zero, the default NaN, and
/// rounding to nearest.
#[cfg(test)]
pub(crate) fn flush_to_zero() {
    const FLUSH_TO_ZERO: u32 = 1 << 24;
    const DEFAULT_NAN: u32 = 1 << 25;
    // SAFETY: this writes the calling thread's FPSCR and nothing else. The compiler assumes the
    // default mode, so a result may depend on whether it was folded; the console runs all our code
    // that way, and the tests that call this exist to show that no result does.
    unsafe {
        asm!("vmsr fpscr, {}", in(reg) FLUSH_TO_ZERO | DEFAULT_NAN, options(nostack));
    }
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    use super::*;
    use crate::maths::Dice;
    use crate::school::lanes::Portable;

    fn results<L: Lanes>(a: Pair, b: Pair, number: i32) -> [u32; 8] {
        [
            L::sub(a, b).0,
            L::saturating_add(a, b).0,
            L::saturating_sub(a, b).0,
            L::half_sum(a, b).0,
            L::half_difference(a, b).0,
            L::add_high_bytes(a, b).0,
            L::scale(a, number).0,
            L::add_dot(number, a, b) as u32,
        ]
    }

    #[test]
    fn each_simd_operation_matches_its_portable_twin_even_at_the_extremes() {
        let mut dice = Dice::new(1, "lanes");
        let mut pair = || {
            let mut lane = || match dice.below(2) {
                0 => [-0x8000, -0x7fff, -256, -1, 0, 1, 255, 0x7fff][dice.below(8)],
                _ => dice.bits() as i32,
            };
            Pair::new(lane(), lane())
        };
        for _ in 0..100_000 {
            let (a, b, number) = (pair(), pair(), pair().0 as i32);
            assert_eq!(
                results::<Armv6>(a, b, number),
                results::<Portable>(a, b, number),
                "{a:x?} {b:x?} {number:x}"
            );
        }
    }

    #[test]
    fn the_consoles_mode_flushes_denormals_and_forgets_what_a_nan_carried() {
        let denormal = || black_box(black_box(f32::MIN_POSITIVE) * 0.5).to_bits();
        let nan = || black_box(black_box(f32::from_bits(0x7fc0_1234)) + 1.0).to_bits();
        // A thread of its own keeps the mode from other tests.
        let modes = std::thread::spawn(move || {
            let before = (denormal(), nan());
            flush_to_zero();
            [before, (denormal(), nan())]
        });
        let expected = [(0x0040_0000, 0x7fc0_1234), (0, 0x7fc0_0000)];
        assert_eq!(modes.join().unwrap(), expected);
    }
}
