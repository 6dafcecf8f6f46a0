//! The page that shows how a session stands.

use super::layout::{Layout, ink};
use super::page::{Act, Facts, Wish};
use crate::ui::IVORY;

pub fn lay_out(layout: &mut Layout, facts: &Facts) {
    layout.heading(facts, "MULTIPLAYER");
    let status = format!("{:?}", facts.shack.session.status());
    layout.bottom.text(14.0, 60.0, ink(IVORY), status);
    layout.foot(facts, Some(("Leave", Act::Wish(Wish::Leave))));
}
