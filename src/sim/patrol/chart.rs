//! A patrol's chart, which follows from its seed and the rules alone.
//!
//! It has two sheets. Each is five columns of three nodes, and then a boss. A patrol sails one node
//! of each column, and may change to a neighbouring lane wherever a line leads there.

use std::ops::Range;

use super::rules::{PatrolRules, Role};
use crate::base::maths::Rng;
use crate::sim::sea::Weather;

pub const SHEETS: usize = 2;
/// The columns of one sheet, with its boss.
pub const COLUMNS: usize = 6;
pub const LANES: usize = 3;
/// The nodes that a patrol passes.
pub const LEGS: usize = SHEETS * COLUMNS;
/// The nodes that each sheet is sure to have, and the columns in which they may be.
const FIXTURES: [(Role, Range<usize>); 3] =
    [(Role::Prize, 1..4), (Role::Dock, 2..3), (Role::Dock, 4..5)];
/// By risk, the chance in a hundred that a node has a modifier.
const MODIFIER_PERCENT: [usize; 3] = [30, 55, 75];

/// A leg that may be sailed.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// An index into [`PatrolRules::kinds`].
    pub kind: usize,
    pub map: &'static str,
    pub weather: Weather,
    /// From 1 to 3, or 0 for a dock.
    pub risk: u8,
    /// An index into [`PatrolRules::modifiers`].
    pub modifier: Option<usize>,
    /// Decides all else about it.
    pub seed: u32,
    /// The lanes of the next column that it leads to.
    pub leads_to: Range<usize>,
}

/// Where a node is on the chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId {
    /// How many nodes a patrol passes before it.
    pub depth: usize,
    pub lane: usize,
}

impl NodeId {
    pub fn sheet(self) -> usize {
        self.depth / COLUMNS
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    columns: Vec<Vec<Node>>,
}

impl Chart {
    pub fn generate(rules: &PatrolRules, seed: u32) -> Self {
        let rng = &mut Rng::new(seed.into(), "chart");
        let mut chart = Self {
            columns: Vec::new(),
        };
        for boss in [Role::Captain, Role::Giant] {
            let mut roles = [[Role::Ordinary; LANES]; COLUMNS - 1];
            for (role, columns) in FIXTURES {
                let column = &mut roles[columns.start + rng.below(columns.len())];
                let first = rng.below(LANES);
                let lane = (first + usize::from(column[first] != Role::Ordinary)) % LANES;
                column[lane] = role;
            }
            for roles in roles {
                let mut risks = if chart.columns.is_empty() {
                    [1, 1, 2]
                } else {
                    [1, 2, 3]
                };
                rng.shuffle(&mut risks);
                chart.add_column(roles.into_iter().zip(risks), rules, rng);
            }
            chart.add_column([(boss, 3)].into_iter(), rules, rng);
        }
        (1..LEGS).for_each(|depth| chart.link(depth, rng));
        chart
    }

    fn add_column(
        &mut self,
        nodes: impl Iterator<Item = (Role, u8)>,
        rules: &PatrolRules,
        rng: &mut Rng,
    ) {
        let depth = self.columns.len();
        self.columns.push(Vec::new());
        for (role, risk) in nodes {
            let node = self.new_node(role, risk, rules, rng);
            self.columns[depth].push(node);
        }
    }

    /// A node for the last column. Its kind and its map are the ones that have been seen least,
    /// above all in this column and the one before.
    fn new_node(&self, role: Role, risk: u8, rules: &PatrolRules, rng: &mut Rng) -> Node {
        let mut staleness = |is_same: &dyn Fn(&Node) -> bool| {
            let weights = [LEGS * 4; 2].into_iter().chain(std::iter::repeat(2));
            let columns = self.columns.iter().rev().zip(weights);
            let uses = columns.map(|(column, weight)| {
                weight * column.iter().filter(|node| is_same(node)).count()
            });
            uses.sum::<usize>() * 64 + rng.below(256)
        };
        let kind = (rules.kinds_of(role))
            .min_by_key(|&kind| staleness(&|node| node.kind == kind))
            .expect("the rules have every role");
        let sea = (rules.seas_for(&rules.kinds[kind]))
            .min_by_key(|sea| staleness(&|node| node.map == sea.map.0))
            .expect("every kind has a sea");
        let has_modifier = rng.below(100) < MODIFIER_PERCENT[usize::from(risk) - 1];
        let modifier = (rules.modifiers_for(&rules.kinds[kind], sea.map.0))
            .filter(|_| has_modifier)
            .min_by_key(|_| rng.next_u32());
        Node {
            kind,
            map: sea.map.0,
            weather: *sea.weather.pick(rng),
            risk: if role == Role::Dock { 0 } else { risk },
            modifier,
            seed: rng.next_u32(),
            leads_to: 0..0,
        }
    }

    /// Draws the lines that lead to a column. Each lane goes straight on, and between two lanes there
    /// is a line one way, or the other, or both.
    fn link(&mut self, depth: usize, rng: &mut Rng) {
        let width = self.columns[depth].len();
        let before = &mut self.columns[depth - 1];
        if before.len() != width {
            return before.iter_mut().for_each(|node| node.leads_to = 0..width);
        }
        for (lane, node) in before.iter_mut().enumerate() {
            node.leads_to = lane..lane + 1;
        }
        for lane in 1..width {
            let ways = rng.below(3);
            before[lane - 1].leads_to.end += usize::from(ways != 0);
            before[lane].leads_to.start -= usize::from(ways != 1);
        }
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.columns[id.depth][id.lane]
    }

    /// The nodes of a column, of which there are none past the last.
    pub fn column(&self, depth: usize) -> impl Iterator<Item = NodeId> + use<> {
        let lanes = 0..self.columns.get(depth).map_or(0, Vec::len);
        lanes.map(move |lane| NodeId { depth, lane })
    }

    /// The nodes that a line leads to from one, or from the patrol's start.
    pub fn after(&self, id: Option<NodeId>) -> impl Iterator<Item = NodeId> + use<> {
        let (depth, lanes) = id.map_or((0, 0..LANES), |id| {
            (id.depth + 1, self.node(id).leads_to.clone())
        });
        lanes.map(move |lane| NodeId { depth, lane })
    }

    /// Whether lines lead from one node to another, however far on.
    pub fn leads_to(&self, from: NodeId, to: NodeId) -> bool {
        from == to
            || from.depth < to.depth && self.after(Some(from)).any(|it| self.leads_to(it, to))
    }
}
