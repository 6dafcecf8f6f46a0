//! The lessons, and how answers are judged.
