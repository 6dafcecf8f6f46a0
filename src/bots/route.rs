//! The way round things: an A* search of the chart, a little in each tick.
//!
//! A node is one unbroken stretch of clear water in a column, so open sea costs what a flat map
//! would, and yet a route can pass over an arch or under it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, Vec3};

use super::chart::{Waters, cell_of, level_of, middle, nearest_level, stretch};

/// A search that has found this many nodes settles for the one that is nearest to the goal.
const MAX_NODES: usize = 4096;
const NODES_PER_TICK: usize = 12;
/// Only so much of a route is kept. The rest is searched for when the boat gets there.
const MAX_MARKS: usize = 96;
/// The columns of the largest map, 600 m square.
const MAX_COLUMNS: usize = 120 * 120;
/// The costs of a step along the grid, across it, up or down a level, and close by something solid.
const STRAIGHT_COST: i32 = 5;
const DIAGONAL_COST: i32 = 7;
const CLIMB_COST: i32 = 4;
const TIGHT_COST: i32 = 5;
/// A boat steers for the furthest of this many marks that it has a clear run to.
const MARKS_AHEAD: usize = 7;
/// A route still serves while its end is within this share of the way to the goal.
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
    /// The points to pass, last first.
    marks: Vec<Vec3>,
    /// What was searched for.
    goal: Vec3,
    nodes: Vec<Node>,
    /// The nodes to go on from: the likely cost in the high half, and the place in the low.
    frontier: BinaryHeap<Reverse<u32>>,
    /// For each column, a bit for each stretch that has been reached.
    reached: Vec<u8>,
    /// The least that was left to go, and from which node.
    nearest: (i32, usize),
}

impl Route {
    /// None yet, and all the room that a search will need.
    pub fn new() -> Self {
        Self {
            marks: Vec::with_capacity(MAX_MARKS),
            goal: Vec3::ZERO,
            nodes: Vec::with_capacity(MAX_NODES),
            frontier: BinaryHeap::with_capacity(MAX_NODES),
            reached: vec![0; MAX_COLUMNS],
            nearest: (0, 0),
        }
    }

    /// The point to steer for on the way to a goal, or nothing while the way is being searched for.
    pub fn next_mark(&mut self, from: Vec3, goal: Vec3, waters: Waters) -> Option<Vec3> {
        if waters.is_clear_between(from, goal) {
            // The route is kept, in case the boat swings out of the clear line again.
            self.frontier.clear();
            return Some(goal);
        }
        let ahead = self.marks.len().saturating_sub(MARKS_AHEAD)..self.marks.len();
        let in_sight = ahead
            .into_iter()
            .find(|&index| waters.is_clear_between(from, self.marks[index]));
        if let Some(index) = in_sight {
            self.marks.truncate(index + 1);
        }
        while self
            .marks
            .last()
            .is_some_and(|mark| mark.distance(from) < 4.5)
        {
            self.marks.pop();
        }
        let mark = self
            .marks
            .last()
            .copied()
            .filter(|mark| in_sight.is_some() || mark.distance(from) < 10.0);
        let has_drifted = self.goal.distance(goal) > 4.0 + from.distance(goal) * DRIFT_SHARE;
        if (mark.is_none() || has_drifted) && self.frontier.is_empty() {
            self.start(from, goal, waters);
        }
        mark
    }

    /// Drops the route, and any search.
    pub fn forget(&mut self) {
        self.marks.clear();
        self.frontier.clear();
    }

    fn start(&mut self, from: Vec3, goal: Vec3, waters: Waters) {
        self.goal = goal;
        self.nodes.clear();
        self.reached.fill(0);
        self.nearest = (i32::MAX, 0);
        if let Some(start) = waters.berth_near(from) {
            self.reach(cell_of(start), level_of(start.y), 0, 0, waters);
        }
    }

    /// Does a tick's share of the search, if there is one.
    pub fn search(&mut self, waters: Waters) {
        for _ in 0..NODES_PER_TICK {
            let Some(Reverse(entry)) = self.frontier.pop() else {
                return;
            };
            self.spread((entry & 0xffff) as usize, waters);
            if self.nearest.0 == 0 || self.frontier.is_empty() || self.nodes.len() >= MAX_NODES {
                return self.finish();
            }
        }
    }

    fn spread(&mut self, index: usize, waters: Waters) {
        let node = self.nodes[index];
        let (cell, level) = (node.cell(), i32::from(node.level));
        let (top, bottom) = stretch(waters.levels(cell), level);
        let here = (u32::MAX << top) & (u32::MAX >> (31 - bottom));
        let wish = level + (level_of(self.goal.y) - level).signum();
        let ways = [
            (1, 0),
            (0, 1),
            (-1, 0),
            (0, -1),
            (1, 1),
            (-1, 1),
            (-1, -1),
            (1, -1),
        ];
        for way in ways.map(IVec2::from) {
            let mut shared = here & waters.levels(cell + way);
            let mut cost = i32::from(node.cost) + STRAIGHT_COST;
            if way.x != 0 && way.y != 0 {
                shared &= waters.levels(cell + way.with_x(0)) & waters.levels(cell + way.with_y(0));
                cost += DIAGONAL_COST - STRAIGHT_COST;
            }
            while let Some(nearest) = nearest_level(shared, wish) {
                let (top, bottom) = stretch(shared, nearest);
                shared &= !((u32::MAX << top) & (u32::MAX >> (31 - bottom)));
                // Where there is room, it keeps a level clear of the floor and of any roof.
                let next = if bottom - top >= 2 {
                    nearest.clamp(top + i32::from(top > 0), bottom - 1)
                } else {
                    nearest
                };
                let tight = if waters.is_open(cell + way, next) {
                    0
                } else {
                    TIGHT_COST
                };
                let climb = ((next - level).abs() - 1).max(0) * CLIMB_COST;
                self.reach(cell + way, next, index, cost + tight + climb, waters);
            }
        }
    }

    fn reach(&mut self, cell: IVec2, level: i32, parent: usize, cost: i32, waters: Waters) {
        let Some(reached) = waters
            .index(cell)
            .and_then(|index| self.reached.get_mut(index))
        else {
            return;
        };
        let (top, bottom) = stretch(waters.levels(cell), level);
        // Stretches are told apart by their tops, which lie at least two levels apart.
        let bit = 1 << (top / 2 % 8);
        if *reached & bit != 0 || self.nodes.len() >= MAX_NODES {
            return;
        }
        *reached |= bit;
        let (way, goal_level) = ((cell_of(self.goal) - cell).abs(), level_of(self.goal.y));
        let left = way.max_element() * STRAIGHT_COST
            + way.min_element() * (DIAGONAL_COST - STRAIGHT_COST)
            + (goal_level - goal_level.clamp(top, bottom)).abs();
        let index = self.nodes.len();
        self.nearest = self.nearest.min((left, index));
        // Overrating what is left finds a fair route much sooner than the best would be found.
        self.frontier.push(Reverse(
            ((cost + left * 3 / 2).min(0xffff) as u32) << 16 | index as u32,
        ));
        self.nodes.push(Node {
            cell: [cell.x as u8, cell.y as u8],
            level: level as u8,
            parent: parent as u16,
            cost: cost as u16,
        });
    }

    fn finish(&mut self) {
        self.forget();
        let back = |&index: &usize| (index > 0).then(|| usize::from(self.nodes[index].parent));
        let trail =
            std::iter::successors(Some(self.nearest.1), back).map(|index| self.nodes[index]);
        let beyond = trail.clone().count().saturating_sub(MAX_MARKS);
        self.marks.extend(
            trail
                .skip(beyond)
                .map(|node| middle(node.cell(), node.level.into())),
        );
    }
}
