//! Hunting for an enemy that is not yet found.
//!
//! A match opens with each boat making for a station of its own, where some lie in wait. After that,
//! and in a mission from the start, a bot sweeps the map, and follows any bearing that it hears.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::context::{BotContext, Intent, Steering};
use crate::base::maths::{Rng, bearing_of, cycle_phase, direction};
use crate::sim::bots::course::Course;
use crate::sim::combat::{Bearing, BearingKind, Contact};
use crate::sim::time::ticks;

/// A bot that is first asked to hunt later than this has missed the opening.
const OPENING_TICKS: u32 = ticks(1.0);
/// It gives up on reaching its station after this long.
const ADVANCE_TICKS: u32 = ticks(36.0);
/// The least and the most time for which it lies in wait, and for which a flanker stops to listen.
const WAIT_S: [f32; 2] = [12.0, 24.0];
const LISTEN_S: [f32; 2] = [4.0, 12.0];
/// An ambush is sprung when an enemy is this near to the boat, or to a friend.
const AMBUSH_M: f32 = 80.0;
/// Nobody waits while a friend is this near to the middle, where it would fight alone.
const VANGUARD_M: f32 = 50.0;
const ARRIVED_M: f32 = 22.0;
/// Stations and goals keep this far inside the map.
const MARGIN_M: f32 = 25.0;
/// A lookout's periscope goes round in this long.
const LOOK_ROUND_TICKS: u32 = ticks(9.0);
/// A bearing is followed for this far, by a tactical bot this much to one side of it.
const FOLLOW_M: f32 = 90.0;
const FLANK_RAD: f32 = 0.35;
/// The throttle at which a tactical bot closes on screws that it hears, and at which any bot sweeps
/// once it has stopped hiding.
const CREEP_THROTTLE: f32 = 0.35;
const SWEEP_THROTTLE: f32 = 0.85;

/// A boat's part in its team's opening.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    /// Lies in wait short of the middle.
    Ambusher,
    /// The same, with the periscope up.
    Lookout,
    /// Goes wide, stops to listen, and comes in from the side.
    Flanker,
}

/// By place in the team: the role, and how far to starboard its station is, as a share of the way
/// from the start to the middle.
const ROLES: [(Role, f32); 4] = [
    (Role::Ambusher, -0.15),
    (Role::Flanker, -0.6),
    (Role::Lookout, 0.2),
    (Role::Flanker, 0.65),
];

#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    #[default]
    Unplanned,
    Advance {
        station: Vec3,
        role: Role,
    },
    Wait {
        course: Course,
        until_tick: u32,
        role: Role,
    },
    Sweep {
        goal: Vec2,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Hunt {
    stage: Stage,
    /// The side of the halocline that it means to be on.
    is_deep: bool,
    /// Until this tick it goes quietly, and does not ping.
    hides_until_tick: u32,
    was_pinging: bool,
}

impl Hunt {
    pub fn is_lying_in_wait(&self) -> bool {
        matches!(self.stage, Stage::Wait { .. })
    }

    /// Whether the bot sticks to its part in the opening, and lets a contact come nearer.
    pub fn lets_approach(&self, contact: &Contact, context: BotContext) -> bool {
        let is_near = |at: Vec3| at.distance(contact.position) < AMBUSH_M;
        matches!(self.stage, Stage::Advance { .. } | Stage::Wait { .. })
            && context.params.is_tactical
            && !is_near(context.position())
            && !(context.perception.friends()).any(|(_, friend)| is_near(friend.boat.position))
    }

    /// Ends the opening. If the contact is lost, the search starts where it was.
    pub fn remember(&mut self, contact: &Contact, context: BotContext) {
        self.stage = Stage::Sweep {
            goal: contact.position.xz(),
        };
        self.is_deep = context.world.is_below_halocline(contact.position) == Some(true);
        self.hides_until_tick = 0;
    }

    /// Ends a wait, for a bot that has something else to do.
    pub fn break_cover(&mut self, context: BotContext) {
        if self.is_lying_in_wait() {
            self.stage = sweep_to_the_middle(context);
        }
    }

    pub fn update(&mut self, context: BotContext, intent: &mut Intent, rng: &mut Rng) -> Steering {
        let perception = context.perception;
        let tick = perception.tick();
        let heard = (perception.bearings(context.world).into_iter())
            .max_by(|a, b| a.strength.total_cmp(&b.strength));
        self.stage = self.next_stage(heard, context, rng);
        let is_hiding = tick < self.hides_until_tick;
        let may_ping = std::mem::take(&mut intent.pings) && !is_hiding;
        let quiet_throttle = context.params.hunt_throttle;
        match self.stage {
            Stage::Unplanned => Steering::Course(Course::stopped(perception.own)),
            Stage::Advance { station, role } => {
                let haste = if role == Role::Flanker { 0.1 } else { 0.0 };
                Steering::sail_to(station, quiet_throttle + haste)
            }
            Stage::Wait { course, role, .. } => {
                if role == Role::Lookout {
                    intent.periscope = Some(cycle_phase(tick, LOOK_ROUND_TICKS) * TAU);
                }
                // It keeps its bow on what it knows of, so that it has the first shot.
                let found = (perception.contacts().first())
                    .map(|contact| bearing_of(contact.position - context.position()));
                let bearing_rad = found
                    .or(heard.map(|it| it.rad))
                    .unwrap_or(course.bearing_rad);
                Steering::Course(Course {
                    bearing_rad,
                    ..course
                })
            }
            Stage::Sweep { goal } => {
                let is_pinging = perception.own.ping_age_ticks().is_some();
                // A ping that found nobody has searched only one side of the halocline.
                self.is_deep ^= std::mem::replace(&mut self.was_pinging, is_pinging) && !is_pinging;
                intent.pings = may_ping;
                let hears_screws = heard.is_some_and(|it| it.kind == BearingKind::Screws);
                let throttle = if hears_screws && context.params.is_tactical && is_hiding {
                    CREEP_THROTTLE
                } else if is_hiding {
                    quiet_throttle
                } else {
                    SWEEP_THROTTLE
                };
                Steering::sail_to(context.water_at(goal, self.is_deep), throttle)
            }
        }
    }

    fn next_stage(&mut self, heard: Option<Bearing>, context: BotContext, rng: &mut Rng) -> Stage {
        let tick = context.perception.tick();
        let at = context.position();
        let has_reached = |spot: Vec2| spot.distance(at.xz()) < ARRIVED_M;
        match self.stage {
            Stage::Unplanned if context.perception.homes().is_some() && tick < OPENING_TICKS => {
                self.plan_opening(context, rng)
            }
            Stage::Unplanned => {
                self.is_deep = context.world.is_below_halocline(at) == Some(true);
                let bases = context.world.map.bases.iter().map(|base| base.0);
                let goal = bases.max_by_key(|base| base.distance(at.xz()) as u32);
                Stage::Sweep {
                    goal: goal.unwrap_or(at.xz()),
                }
            }
            Stage::Advance { station, role } if has_reached(station.xz()) => {
                if !context.params.is_tactical {
                    return sweep_to_the_middle(context);
                }
                let course = Course {
                    height_m: station.y,
                    ..Course::stopped(context.perception.own)
                };
                let [least_s, most_s] = if role == Role::Flanker {
                    LISTEN_S
                } else {
                    WAIT_S
                };
                let until_tick = tick.saturating_add(ticks(rng.between(least_s, most_s)));
                Stage::Wait {
                    course,
                    until_tick,
                    role,
                }
            }
            Stage::Advance { .. } if tick > ADVANCE_TICKS => sweep_to_the_middle(context),
            Stage::Wait { until_tick, .. } if tick > until_tick || has_vanguard(context) => {
                sweep_to_the_middle(context)
            }
            Stage::Sweep { goal } => Stage::Sweep {
                goal: match heard {
                    Some(bearing) => self.follow(bearing, context),
                    None if has_reached(goal) || rng.below(300) == 0 => {
                        self.is_deep = rng.below(2) == 0;
                        any_haunt(context, rng)
                    }
                    None => goal,
                },
            },
            stage => stage,
        }
    }

    fn plan_opening(&mut self, context: BotContext, rng: &mut Rng) -> Stage {
        let params = context.params;
        let (role, abeam) = ROLES[context.perception.id.0 % ROLES.len()];
        let way = middle(context) - context.position().xz();
        let along = if role == Role::Flanker {
            rng.between(0.35, 0.65)
        } else {
            rng.between(0.4, 0.6)
        };
        let aside = way.perp() * (abeam + rng.between(-0.12, 0.12));
        let spot = on_the_map(context.position().xz() + way * along + aside, context);
        self.is_deep = role != Role::Lookout && rng.between(0.0, 1.0) < params.deep_share;
        self.hides_until_tick = ticks(params.patience_s * rng.between(0.85, 1.15));
        let station = context.water_at(spot, self.is_deep);
        let lookout = (role == Role::Lookout && params.is_tactical)
            .then(|| context.nav.nearest_open_surface(station))
            .flatten();
        match lookout {
            Some(point) => Stage::Advance {
                station: point.with_y(super::PERISCOPE_HEIGHT_M),
                role,
            },
            None if role == Role::Lookout => Stage::Advance {
                station,
                role: Role::Ambusher,
            },
            None => Stage::Advance { station, role },
        }
    }

    /// Where a bearing leads.
    fn follow(&mut self, bearing: Bearing, context: BotContext) -> Vec2 {
        let at = context.position();
        if bearing.kind == BearingKind::Screws {
            // Screws are not heard across the halocline, so this is the side to stay on.
            self.is_deep = context.world.is_below_halocline(at) == Some(true);
        }
        let (_, abeam) = ROLES[context.perception.id.0 % ROLES.len()];
        let flank_rad = FLANK_RAD * abeam.signum() * f32::from(context.params.is_tactical);
        let way = direction(bearing.rad + flank_rad, 0.0).xz();
        on_the_map(at.xz() + way * FOLLOW_M, context)
    }
}

fn middle(context: BotContext) -> Vec2 {
    Vec2::splat(context.world.map.size_m() / 2.0)
}

fn has_vanguard(context: BotContext) -> bool {
    let mut friends = context.perception.friends();
    friends.any(|(_, friend)| friend.boat.position.xz().distance(middle(context)) < VANGUARD_M)
}

fn sweep_to_the_middle(context: BotContext) -> Stage {
    Stage::Sweep {
        goal: middle(context),
    }
}

fn on_the_map(spot: Vec2, context: BotContext) -> Vec2 {
    let far_m = context.world.map.size_m() - MARGIN_M;
    spot.clamp(Vec2::splat(MARGIN_M), Vec2::splat(far_m))
}

/// A crate or a base, or somewhere round about it.
fn any_haunt(context: BotContext, rng: &mut Rng) -> Vec2 {
    let map = &context.world.map;
    let spots = map.crates.iter().chain(&map.bases);
    let spot = spots.clone().nth(rng.below(spots.count()));
    let near = spot.map_or(middle(context), |spot| spot.0) + rng.in_ball().xz() * 50.0;
    on_the_map(near, context)
}
