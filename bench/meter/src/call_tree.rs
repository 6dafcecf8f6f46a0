//! The tree of calls, with what each function cost when it was reached in each way.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;

use crate::counts::Counts;

/// A profile leaves out what has less than this share of the modelled cycles.
const SMALLEST_SHARE: f64 = 0.004;
/// The C library's ways to get memory.
const ALLOCATORS: [&str; 4] = ["malloc", "calloc", "realloc", "memalign"];

#[derive(Default)]
struct Node {
    /// The address that was called.
    function: u32,
    /// Each callee's address, and its index in `CallTree::nodes`.
    callees: Vec<(u32, usize)>,
    times: u64,
    /// This function's own cost, without its callees': in the spans that were kept, and in the open
    /// span.
    kept: Counts,
    open: Counts,
}

pub struct CallTree {
    nodes: Vec<Node>,
    current: usize,
    /// For each call under way: its return address, and the caller's node.
    stack: Vec<(u32, usize)>,
}

impl Default for CallTree {
    fn default() -> Self {
        Self {
            nodes: vec![Node::default()],
            current: 0,
            stack: Vec::new(),
        }
    }
}

impl CallTree {
    /// Notes a call that will return to `return_address`.
    pub fn enter(&mut self, function: u32, return_address: u32) {
        self.stack.push((return_address, self.current));
        let fresh = self.nodes.len();
        let callees = &mut self.nodes[self.current].callees;
        self.current = match callees.iter().find(|callee| callee.0 == function) {
            Some(callee) => callee.1,
            None => {
                callees.push((function, fresh));
                self.nodes.push(Node {
                    function,
                    ..Node::default()
                });
                fresh
            }
        };
        self.nodes[self.current].times += 1;
    }

    /// Notes a jump, which may be a return.
    pub fn jump_to(&mut self, address: u32) {
        if let Some((_, caller)) = self
            .stack
            .pop_if(|&mut (return_address, _)| return_address == address)
        {
            self.current = caller;
        }
    }

    /// The counts of the function that is running.
    pub fn current_counts(&mut self) -> &mut Counts {
        &mut self.nodes[self.current].open
    }

    /// Ends a span, and keeps its costs for the profile or forgets them.
    pub fn close_span(&mut self, is_kept: bool) {
        self.current = 0;
        self.stack.clear();
        for node in &mut self.nodes {
            let open = std::mem::take(&mut node.open);
            if is_kept {
                node.kept += open;
            }
        }
    }

    /// The chain of functions behind each allocation, and how many it made.
    pub fn allocations<'a>(&self, name: &dyn Fn(u32) -> &'a str) -> Vec<(Vec<&'a str>, u64)> {
        let mut found = Vec::new();
        let mut waiting = vec![(0, Vec::new())];
        while let Some((node, chain)) = waiting.pop() {
            for &(function, callee) in &self.nodes[node].callees {
                let called = name(function);
                if ALLOCATORS.iter().any(|end| called.ends_with(end)) && !called.contains("rust") {
                    found.push((chain.clone(), self.nodes[callee].times));
                } else {
                    waiting.push((callee, [&chain[..], &[called]].concat()));
                }
            }
        }
        found
    }

    /// The tree of what functions cost with their callees, and then a list of what they cost alone.
    pub fn profile<'a>(&self, name: &dyn Fn(u32) -> &'a str, divisor: f64) -> String {
        let mut totals: Vec<_> = self.nodes.iter().map(|node| node.kept).collect();
        // A callee always comes later in the list than its caller.
        for (index, node) in self.nodes.iter().enumerate().rev() {
            for &(_, callee) in &node.callees {
                let total = totals[callee];
                totals[index] += total;
            }
        }
        let smallest = totals[0].cycles() as f64 * SMALLEST_SHARE;
        let mut text = "   instructions     data     code\n".to_owned();
        let mut line = |counts: Counts, indent: usize, name: &str| {
            let is_shown = counts.cycles() as f64 > smallest;
            if is_shown {
                let [instructions, data, code] =
                    [counts.instructions, counts.data_misses, counts.code_misses]
                        .map(|count| count as f64 / divisor);
                let gap = " ".repeat(indent);
                _ = writeln!(text, "{instructions:15.1}{data:9.2}{code:9.2} {gap}{name}");
            }
            is_shown
        };
        let mut waiting = vec![(0, 0)];
        while let Some((index, depth)) = waiting.pop() {
            let node = &self.nodes[index];
            let title = if index == 0 {
                "all"
            } else {
                name(node.function)
            };
            if line(totals[index], depth, title) {
                let first = waiting.len();
                waiting.extend(node.callees.iter().map(|callee| (callee.1, depth + 1)));
                waiting[first..].sort_by_key(|&(callee, _)| totals[callee].cycles());
            }
        }
        let mut alone = BTreeMap::<_, Counts>::new();
        for node in &self.nodes[1..] {
            *alone.entry(name(node.function)).or_default() += node.kept;
        }
        let mut alone: Vec<_> = alone.into_iter().collect();
        alone.sort_by_key(|(_, counts)| Reverse(counts.cycles()));
        for (name, counts) in alone {
            line(counts, 0, &format!("alone: {name}"));
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(address: u32) -> &'static str {
        ["tick", "steer", "__libc_malloc"][address as usize]
    }

    /// `tick` calls `steer` twice, which allocates each time.
    fn span(calls: &mut CallTree) {
        calls.enter(0, 100);
        calls.current_counts().instructions += 10;
        for _ in 0..2 {
            calls.enter(1, 101);
            calls.current_counts().instructions += 20;
            calls.enter(2, 102);
            [102, 999, 101].into_iter().for_each(|at| calls.jump_to(at));
        }
        calls.current_counts().instructions += 5;
    }

    #[test]
    fn a_profile_has_only_the_kept_spans_and_charges_callers_for_their_callees() {
        let mut calls = CallTree::default();
        for is_kept in [true, false] {
            span(&mut calls);
            calls.close_span(is_kept);
        }
        let profile = calls.profile(&name, 1.0);
        let lines: Vec<Vec<_>> = (profile.lines().skip(1))
            .map(|line| line.split_whitespace().collect())
            .collect();
        let rows: Vec<_> = lines
            .iter()
            .map(|row| (row[0], row[row.len() - 1]))
            .collect();
        let tree = [("55.0", "all"), ("55.0", "tick"), ("40.0", "steer")];
        assert_eq!(rows[..3], tree);
        assert_eq!(rows[3..], [("40.0", "steer"), ("15.0", "tick")]);
    }

    #[test]
    fn an_allocation_is_put_down_to_the_calls_that_led_to_it() {
        let mut calls = CallTree::default();
        span(&mut calls);
        assert_eq!(calls.allocations(&name), [(vec!["tick", "steer"], 2)]);
    }
}
