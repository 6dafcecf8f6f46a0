//! The autopilot between legs. It sees what the chart shows, and chooses as a careful player would.

use super::{Choice, NodeId, Patrol, Phase, Role};
use crate::base::maths::Rng;

/// With less hull than this it makes for a dock, avoids risk, and mends rather than refits.
const HURT_PERCENT: u8 = 70;
/// It meets a boss with at least this much, if it can.
const BEFORE_A_BOSS_PERCENT: u8 = 85;
/// How many columns it looks ahead.
const FORESIGHT: usize = 3;

/// `None` once the patrol is over.
pub fn autopilot_choice(patrol: &Patrol) -> Option<Choice> {
    let state = patrol.state();
    Some(match state.phase {
        Phase::Plotting | Phase::AtSea => {
            let open = patrol.open_nodes().into_iter();
            Choice::Sail(open.max_by_key(|&id| worth(patrol, id, FORESIGHT))?.lane)
        }
        Phase::Alongside | Phase::Aboard(_) => Choice::Board,
        Phase::Refitting => {
            let mut next = patrol.chart.after(patrol.here());
            let enough = if next.any(|id| patrol.kind(id).role.is_boss()) {
                BEFORE_A_BOSS_PERCENT
            } else {
                HURT_PERCENT
            };
            if state.hull_percent < enough || patrol.outlook(patrol.here()?).offers().is_empty() {
                Choice::Mend
            } else {
                Choice::Fit(0)
            }
        }
        Phase::Won | Phase::Lost => return None,
    })
}

/// How much it likes a node, with the best way on from there.
fn worth(patrol: &Patrol, id: NodeId, foresight: usize) -> i32 {
    let node = patrol.chart.node(id);
    let is_hurt = patrol.state().hull_percent < HURT_PERCENT;
    let whim = Rng::new(node.seed.into(), "whim").below(8) as i32;
    let own = match patrol.kind(id).role {
        Role::Dock if is_hurt => 20,
        Role::Dock => -20,
        Role::Prize => 20,
        _ if is_hurt => whim - 5 * i32::from(node.risk),
        _ => whim,
    };
    let onward = (patrol.chart.after(Some(id)).filter(|_| foresight > 1))
        .map(|next| worth(patrol, next, foresight - 1));
    own + onward.max().unwrap_or(0)
}
