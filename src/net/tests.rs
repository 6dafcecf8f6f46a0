//! A host and its guests, on a network in memory.
