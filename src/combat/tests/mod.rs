//! Battles with nobody in command but the test.

mod fighting;
mod handling;

use super::*;
use crate::content::Checkout;
use crate::fleet::Design;
use crate::sea::Stats;

fn dabchick() -> Stats {
    Design::load(&Checkout, "dabchick").unwrap().stats()
}
