//! The console's GPU: a frame as plain data, the time that one may take, and a software PICA200 that
//! draws and checks one.

pub mod frame;
#[cfg(feature = "frontend")]
pub mod pica;
pub mod timing;
