//! Palettes as people save them.
