//! The report's `patrol` object.

use serde::Serialize;

use crate::base::maths::TICKS_PER_SECOND;
use crate::sim::patrol::{NodeId, Patrol, Phase};

#[derive(Clone, Debug, Serialize)]
pub struct PatrolReport {
    seed: u32,
    difficulty: u8,
    phase: &'static str,
    hull: u8,
    tows: usize,
    refits: Vec<String>,
    boardings: u8,
    boardings_won: u8,
    salvage: u32,
    seconds: u32,
    route: Vec<NodeReport>,
    open: Vec<NodeReport>,
}

#[derive(Clone, Debug, Serialize)]
struct NodeReport {
    lane: usize,
    kind: String,
    map: &'static str,
    risk: u8,
    modifier: Option<String>,
    is_lost: bool,
}

impl PatrolReport {
    pub fn of(patrol: &Patrol) -> Self {
        let state = patrol.state();
        let node = |id: NodeId| NodeReport {
            lane: id.lane + 1,
            kind: patrol.kind(id).id.to_string(),
            map: patrol.chart.node(id).map,
            risk: patrol.chart.node(id).risk,
            modifier: patrol.outlook(id).modifier().map(|it| it.id.to_string()),
            is_lost: state.route.get(id.depth).is_some_and(|it| it.is_lost),
        };
        Self {
            seed: state.seed,
            difficulty: state.difficulty,
            phase: match state.phase {
                Phase::Plotting => "plotting",
                Phase::AtSea => "at-sea",
                Phase::Alongside => "alongside",
                Phase::Aboard(_) => "aboard",
                Phase::Refitting => "refitting",
                Phase::Won | Phase::Lost => "over",
            },
            hull: state.hull_percent,
            tows: patrol.tows_left(),
            refits: state.refits.clone(),
            boardings: state.boardings[0],
            boardings_won: state.boardings[1],
            salvage: state.salvage,
            seconds: state.ticks / TICKS_PER_SECOND,
            route: patrol.visited().map(node).collect(),
            open: patrol.open_nodes().into_iter().map(node).collect(),
        }
    }
}
