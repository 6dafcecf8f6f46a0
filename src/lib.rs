//! Halocline, a submarine game for the Nintendo 3DS.

#[doc(hidden)]
pub mod gfx;
#[doc(hidden)]
pub mod maths;
#[doc(hidden)]
pub mod school;
