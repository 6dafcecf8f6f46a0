//! Pathfinding: an A* search of the navigation grid, spread over ticks.
//!
//! A node is one unbroken span of clear levels in a column, so open sea costs what a flat map
//! would, and yet a route can pass over an arch or under it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use glam::{IVec2, Vec3};

use super::nav_grid::{NavLayer, cell_of, clear_span, nearest_level};

/// A search that has found this many nodes settles for the one that is nearest to the goal.
const MAX_NODES: usize = 4096;
const NODES_PER_TICK: usize = 12;
/// Only so much of a route is kept. The rest is searched for when the boat gets there.
const MAX_WAYPOINTS: usize = 96;
/// The columns of the largest map, 600 m square.
const MAX_COLUMNS: usize = 120 * 120;
/// The costs of a step along the grid, across it, up or down a level, and close by something solid.
const STRAIGHT_COST: i32 = 5;
const DIAGONAL_COST: i32 = 7;
const CLIMB_COST: i32 = 4;
const TIGHT_COST: i32 = 5;
/// A boat steers for the furthest of this many waypoints that it has a clear line to.
const WAYPOINTS_AHEAD: usize = 7;
/// A route is kept while its goal has moved by less than this share of the distance left.
const DRIFT_SHARE: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
struct Node {
    cell: [u8; 2],
    level: u8,
    parent: u16,
    cost: u16,
}

impl Node {
    fn cell(self) -> IVec2 {
        IVec2::new(self.cell[0].into(), self.cell[1].into())
    }
}

/// A route, and the search for the next.
#[derive(Clone, Debug)]
pub struct Route {
    /// Last first.
    waypoints: Vec<Vec3>,
    /// The goal of the latest search.
    goal: Vec3,
    nodes: Vec<Node>,
    /// The open set: the estimated cost in the high 16 bits, and the node's index in the low.
    frontier: BinaryHeap<Reverse<u32>>,
    /// For each column, a bit for each span that the search has visited.
    visited: Vec<u8>,
    /// Only these columns have any bit set. Clearing them all would empty the console's cache.
    visited_range: Range<usize>,
    /// The lowest estimate to the goal so far, and that node's index.
    nearest: (i32, usize),
}

impl Route {
    /// Allocates all that a search will need.
    pub fn new() -> Self {
        Self {
            waypoints: Vec::with_capacity(MAX_WAYPOINTS),
            goal: Vec3::ZERO,
            nodes: Vec::with_capacity(MAX_NODES),
            frontier: BinaryHeap::with_capacity(MAX_NODES),
            visited: vec![0; MAX_COLUMNS],
            visited_range: 0..0,
            nearest: (0, 0),
        }
    }

    /// The point to steer for on the way to a goal, or nothing while the way is being searched for.
    pub fn next_waypoint(&mut self, from: Vec3, goal: Vec3, nav: NavLayer) -> Option<Vec3> {
        if nav.is_clear_between(from, goal) {
            // The route is kept, in case the boat swings out of the clear line again.
            self.frontier.clear();
            return Some(goal);
        }
        let ahead = self.waypoints.len().saturating_sub(WAYPOINTS_AHEAD)..self.waypoints.len();
        let in_sight = ahead
            .into_iter()
            .find(|&index| nav.is_clear_between(from, self.waypoints[index]));
        if let Some(index) = in_sight {
            self.waypoints.truncate(index + 1);
        }
        while self
            .waypoints
            .last()
            .is_some_and(|waypoint| waypoint.distance(from) < 4.5)
        {
            self.waypoints.pop();
        }
        let waypoint = self
            .waypoints
            .last()
            .copied()
            .filter(|waypoint| in_sight.is_some() || waypoint.distance(from) < 10.0);
        let has_drifted = self.goal.distance(goal) > 4.0 + from.distance(goal) * DRIFT_SHARE;
        if (waypoint.is_none() || has_drifted) && self.frontier.is_empty() {
            self.start_search(from, goal, nav);
        }
        waypoint
    }

    /// Drops the route, and any search.
    pub fn clear(&mut self) {
        self.waypoints.clear();
        self.frontier.clear();
    }

    fn start_search(&mut self, from: Vec3, goal: Vec3, nav: NavLayer) {
        self.goal = goal;
        self.nodes.clear();
        self.visited[std::mem::take(&mut self.visited_range)].fill(0);
        self.nearest = (i32::MAX, 0);
        if let Some(start) = nav.nearest_clear_point(from) {
            self.visit(cell_of(start), nav.scale.level_of(start.y), 0, 0, nav);
        }
    }

    /// Does a tick's share of the search, if there is one.
    pub fn continue_search(&mut self, nav: NavLayer) {
        for _ in 0..NODES_PER_TICK {
            let Some(Reverse(entry)) = self.frontier.pop() else {
                return;
            };
            self.expand((entry & 0xffff) as usize, nav);
            if self.nearest.0 == 0 || self.frontier.is_empty() || self.nodes.len() >= MAX_NODES {
                return self.finish_search(nav);
            }
        }
    }

    fn expand(&mut self, index: usize, nav: NavLayer) {
        let node = self.nodes[index];
        let cell = node.cell();
        let level = i32::from(node.level);
        let (top, bottom) = clear_span(nav.levels(cell), level);
        let here = (u32::MAX << top) & (u32::MAX >> (31 - bottom));
        let desired = level + (nav.scale.level_of(self.goal.y) - level).signum();
        let directions = [
            (1, 0),
            (0, 1),
            (-1, 0),
            (0, -1),
            (1, 1),
            (-1, 1),
            (-1, -1),
            (1, -1),
        ];
        for offset in directions.map(IVec2::from) {
            let mut shared = here & nav.levels(cell + offset);
            let mut cost = i32::from(node.cost) + STRAIGHT_COST;
            if offset.x != 0 && offset.y != 0 {
                shared &= nav.levels(cell + offset.with_x(0)) & nav.levels(cell + offset.with_y(0));
                cost += DIAGONAL_COST - STRAIGHT_COST;
            }
            while let Some(nearest) = nearest_level(shared, desired) {
                let (top, bottom) = clear_span(shared, nearest);
                shared &= !((u32::MAX << top) & (u32::MAX >> (31 - bottom)));
                // Where there is room, it keeps a level clear of the floor and of any roof.
                let next = if bottom - top >= 2 {
                    nearest.clamp(top + i32::from(top > 0), bottom - 1)
                } else {
                    nearest
                };
                let tight = if nav.is_open(cell + offset, next) {
                    0
                } else {
                    TIGHT_COST
                };
                let climb = ((next - level).abs() - 1).max(0) * CLIMB_COST;
                self.visit(cell + offset, next, index, cost + tight + climb, nav);
            }
        }
    }

    fn visit(&mut self, cell: IVec2, level: i32, parent: usize, cost: i32, nav: NavLayer) {
        let Some(column) = nav.index(cell).filter(|&it| it < self.visited.len()) else {
            return;
        };
        let visited = &mut self.visited[column];
        let (top, bottom) = clear_span(nav.levels(cell), level);
        // Spans are told apart by their tops, which lie at least two levels apart.
        let bit = 1 << (top / 2 % 8);
        if *visited & bit != 0 || self.nodes.len() >= MAX_NODES {
            return;
        }
        *visited |= bit;
        let Range { start, end } = self.visited_range;
        let start = if end == 0 { column } else { start.min(column) };
        self.visited_range = start..end.max(column + 1);
        let offset = (cell_of(self.goal) - cell).abs();
        let goal_level = nav.scale.level_of(self.goal.y);
        let estimate = offset.max_element() * STRAIGHT_COST
            + offset.min_element() * (DIAGONAL_COST - STRAIGHT_COST)
            + (goal_level - goal_level.clamp(top, bottom)).abs();
        let index = self.nodes.len();
        self.nearest = self.nearest.min((estimate, index));
        // An inflated heuristic finds a fair route much sooner than plain A* finds the best.
        self.frontier.push(Reverse(
            ((cost + estimate * 3 / 2).min(0xffff) as u32) << 16 | index as u32,
        ));
        self.nodes.push(Node {
            cell: [cell.x as u8, cell.y as u8],
            level: level as u8,
            parent: parent as u16,
            cost: cost as u16,
        });
    }

    fn finish_search(&mut self, nav: NavLayer) {
        self.clear();
        let back = |&index: &usize| (index > 0).then(|| usize::from(self.nodes[index].parent));
        let path = std::iter::successors(Some(self.nearest.1), back).map(|index| self.nodes[index]);
        let beyond = path.clone().count().saturating_sub(MAX_WAYPOINTS);
        self.waypoints.extend(
            path.skip(beyond)
                .map(|node| nav.scale.cell_centre(node.cell(), node.level.into())),
        );
    }
}
