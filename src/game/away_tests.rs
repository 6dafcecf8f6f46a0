//! The game when a shell goes away.
