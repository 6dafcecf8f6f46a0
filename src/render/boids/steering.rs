//! One chunk's steering step: its fish keep apart, follow their clusters, and avoid what is near.

use super::chunk::FishChunk;
use super::cluster::{Cluster, Radius};
use super::context::StepContext;
use super::course::{CoursePlanner, LEEWAY};
use super::fish::{BREAKAWAY, Fish};
use super::grid::CellSorter;
use super::hazard::{AxisOffset, Hazard, TURN_MARGIN};
use super::hazard_index::HazardIndex;
use super::inner_loops::InnerLoops;
use super::lanes::sqrt;

/// The most rocks that push the fish of one cluster, and the most hulls and washes.
const NEAR_HAZARDS: u32 = 6;

/// The working memory of steering, which every chunk reuses so that it stays in the cache.
#[derive(Clone, Debug)]
pub(super) struct Steering {
    pub sorter: CellSorter,
    planner: CoursePlanner,
}

impl Steering {
    pub fn new() -> Self {
        Self {
            sorter: CellSorter::new(),
            planner: CoursePlanner::new(),
        }
    }

    /// Moves a chunk's fish on by a step and steers them.
    #[inline(never)]
    pub fn step<L: InnerLoops>(
        &mut self,
        chunk: &mut FishChunk,
        mut fish: &mut [Fish],
        clusters: &mut [Cluster],
        context: &StepContext,
    ) {
        if chunk.reunites(context.step) {
            fish.iter_mut().for_each(|fish| fish.y.0 &= !BREAKAWAY);
        }
        // The order lasts for a round, so a fish looks at different places in it by turns.
        match context.step % 2 {
            0 => L::swim_and_separate::<2>(fish),
            _ => L::swim_and_separate::<3>(fish),
        }
        if chunk.regroups(context.step) {
            chunk.cluster_count = self.sorter.sort::<L>(fish, clusters, context.grid);
        }
        let wander_params = chunk.wander_params(context.step);
        let is_due = chunk.sets_courses(context.step);
        for cluster in &mut clusters[..chunk.cluster_count.into()] {
            let own;
            (own, fish) = fish.split_at_mut(cluster.count.into());
            cluster.advance::<L>();
            let is_fresh = is_due || !cluster.has_course::<L>(context.middle);
            if is_fresh {
                self.planner
                    .set_course::<L>(cluster, own, &wander_params, context);
            }
            cluster.radius = Radius::over(sqrt(L::steer(own, cluster, &context.jitters)));

            let movers = &context.hazards.movers;
            let offset = cluster.centre().minus::<L>(context.middle);
            let near = movers.near::<L>(0, offset, cluster.radius.units());
            if near != 0 || movers.bank_count() > 1 {
                avoid_movers::<L>(own, cluster, context, near, is_fresh);
            }
            if cluster.radius >= cluster.rock_clearance {
                avoid_rocks::<L>(own, cluster, context, is_fresh);
            }
            if cluster.radius >= cluster.water_clearance {
                context.volume.confine::<L>(own, cluster);
            }
        }
    }
}

/// Keeps a cluster from hulls and their wash, and has it flee the threat that it is deepest in.
/// `near` has the nearby hazards of the first bank. A course that `is_fresh` has yet to be bent
/// round anything.
#[inline(never)]
fn avoid_movers<L: InnerLoops>(
    fish: &mut [Fish],
    cluster: &mut Cluster,
    context: &StepContext,
    mut near: u32,
    is_fresh: bool,
) {
    let movers = &context.hazards.movers;
    let mut bank = 0;
    let (mut worst, mut worst_gap) = (None, cluster.radius.units());
    let mut left = NEAR_HAZARDS;
    loop {
        while let Some(hazard) = movers.take(bank, &mut near) {
            let axis_offset = hazard.axis_offset::<L>(cluster);
            if !hazard.is_threat() {
                avoid_hazard::<L>(fish, cluster, (hazard, axis_offset), is_fresh, &mut left);
            } else if hazard.gap(&axis_offset) < worst_gap {
                (worst, worst_gap) = (Some((hazard, axis_offset)), hazard.gap(&axis_offset));
            }
        }
        bank += 1;
        if bank >= movers.bank_count() {
            break;
        }
        near = movers.near::<L>(
            bank,
            cluster.centre().minus::<L>(context.middle),
            cluster.radius.units(),
        );
    }
    if let Some((threat, axis_offset)) = worst {
        threat.repel::<L>(fish, cluster, &axis_offset);
    }
}

#[inline(never)]
fn avoid_rocks<L: InnerLoops>(
    fish: &mut [Fish],
    cluster: &mut Cluster,
    context: &StepContext,
    is_fresh: bool,
) {
    let HazardIndex { rocks, drift, .. } = context.hazards;
    let offset = cluster
        .centre()
        .minus::<L>(context.middle)
        .saturating_plus::<L>(*drift);
    // Far enough that the cluster can swell a little before it has to look again.
    let range = (cluster.radius.units() + 2 * LEEWAY).clamp(TURN_MARGIN, 0x7fff);
    let mut room = range;
    let mut left = NEAR_HAZARDS;
    for bank in 0..rocks.bank_count() {
        let mut near = rocks.near::<L>(bank, offset, range);
        while let Some(rock) = rocks.take(bank, &mut near) {
            let axis_offset = rock.axis_offset::<L>(cluster);
            room = room.min(rock.gap(&axis_offset));
            avoid_hazard::<L>(fish, cluster, (rock, axis_offset), is_fresh, &mut left);
        }
    }
    cluster.rock_clearance = Radius::at_most(room - LEEWAY);
}

#[inline(always)]
fn avoid_hazard<L: InnerLoops>(
    fish: &mut [Fish],
    cluster: &mut Cluster,
    (hazard, axis_offset): (&Hazard, AxisOffset),
    is_fresh: bool,
    left: &mut u32,
) {
    if is_fresh && hazard.gap(&axis_offset) < TURN_MARGIN {
        hazard.deflect(axis_offset, cluster);
    }
    if hazard.gap(&axis_offset) < cluster.radius.units() && *left > 0 {
        *left -= 1;
        hazard.repel::<L>(fish, cluster, &axis_offset);
    }
}
