//! Drawing.

pub mod frame;
