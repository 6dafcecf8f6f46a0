//! The captain's choices: whom to fight, when to break off, and what errands there is time for.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::chart::Waters;
use super::errands::can_spare_air;
use super::pilot::Course;
use super::{Bot, Order};
use crate::combat::{Contact, Lookout, Sub, Target, clear_line};
use crate::maths::{Limit, TICK_S, bearing_of, cycle, direction, ramp, unit, wrap_rad};
use crate::sea::Place;

/// Within this range, and with a clear line, a boat turns its bow on its target.
const ENGAGE_M: f32 = 88.0;
/// A run ends this near to the target, besides the boat's own length, or after this long.
const BREAK_M: f32 = 12.0;
const RUN_TICKS: u32 = 960;
/// A boat on its way somewhere fights what is this near, and a guard what is this far beyond its beat.
const IN_THE_WAY_M: f32 = 45.0;
const BEYOND_BEAT_M: f32 = 55.0;
/// At this throttle a boat is heard from no further than a ship would find it anyway.
const QUIET_THROTTLE: f32 = 0.5;
/// A quiet boat masks this near to a boat, and to a ship or a station.
const WATCHER_M: [f32; 2] = [78.0, 52.0];
/// A foe that is this near, and heading straight for a boat, is on its tail.
const TAIL_M: f32 = 55.0;
const ARRIVED_M: f32 = 4.0;
const PERISCOPE_HEIGHT_M: f32 = -5.5;

/// What a captain has in mind.
#[derive(Clone, Debug, Default)]
pub struct Intent {
    /// Whom it is after.
    pub target: Option<Target>,
    /// Whether it is near enough, with a clear line, to aim at them.
    pub is_aiming: bool,
    /// Whether it wants the masker on.
    pub masks: bool,
    /// Whether it wants to ping.
    pub pings: bool,
    /// When the present run at the target began.
    run_tick: u32,
    /// Where it is breaking off to, until when, and whether masked.
    retreat: Option<(Vec3, u32, bool)>,
    /// Where it is going up for air, and when it gives up on that spot.
    pub sky: Option<(Vec3, u32)>,
    /// The crate that it is after, and since when.
    pub errand: Option<(Vec3, u32)>,
    /// Where it is searching.
    search: Option<Vec3>,
    /// When it last had a target.
    pub fought_tick: Option<u32>,
    /// The damage that it had taken when it last broke off.
    damage_borne: f32,
}

impl Intent {
    /// A clear mind, for a captain who may be given a new boat.
    pub fn after_sinking(own: &Sub) -> Self {
        Self {
            damage_borne: own.tally.damage_taken,
            ..Self::default()
        }
    }
}

/// All that a captain thinks with.
#[derive(Clone, Copy)]
pub struct Bridge<'a> {
    /// What it knows of the battle.
    pub lookout: Lookout<'a>,
    /// The map.
    pub place: &'a Place,
    /// Where its boat fits.
    pub waters: Waters<'a>,
}

impl Bridge<'_> {
    /// Where its boat is.
    pub fn position(self) -> Vec3 {
        self.lookout.own.boat.position
    }

    /// Open water over a spot, at a good depth for cruising.
    fn midwater(self, spot: Vec2) -> Vec3 {
        let point = self.place.midwater(spot);
        self.waters.berth_near(point).unwrap_or(point)
    }
}

impl Bot {
    /// Makes up its mind, and gives the course that follows from that.
    pub(super) fn decide(&mut self, bridge: Bridge) -> Course {
        let (lookout, own) = (bridge.lookout, bridge.lookout.own);
        (self.intent.is_aiming, self.intent.masks, self.intent.pings) = (false, false, false);
        match self.order {
            Order::Periscope => {
                self.intent.target = self.gunner.pick_ship(lookout);
                return Course {
                    height_m: PERISCOPE_HEIGHT_M,
                    ..Course::stopped(own)
                };
            }
            Order::GoTo {
                point,
                quietly: true,
            } => return self.creep(point, bridge),
            Order::Race(point) => {
                self.intent.target = lookout.solution().map(|(target, _)| target);
                return self.sail_to(point, 1.0, bridge);
            }
            _ => {}
        }
        let contact = self.pick_target(bridge);
        self.intent.target = contact.map(|contact| contact.target);
        if contact.is_some() {
            self.intent.fought_tick = Some(lookout.tick());
        }
        let is_lost = self
            .intent
            .fought_tick
            .is_some_and(|tick| lookout.tick().saturating_sub(tick) < 900);
        self.intent.pings = !lookout
            .contacts()
            .iter()
            .any(|contact| contact.is_live && Some(contact.target) == self.intent.target)
            && lookout
                .friends()
                .all(|(_, friend)| friend.ping_age_ticks().is_none())
            && (self.order == Order::Fight
                || is_lost
                    && self.skill.knack().is_wily
                    && !matches!(self.order, Order::GoTo { .. }))
            && self.dice.below(12) == 0;
        if let Some(course) = self.break_off(bridge).or_else(|| self.run_errand(bridge)) {
            self.intent.run_tick = lookout.tick();
            return course;
        }
        if let Some(contact) = contact {
            return self.engage(contact, bridge);
        }
        match self.order {
            Order::GoTo { point, .. } => self.make_for(point, 1.0, bridge),
            Order::Attack(_, point) => {
                self.make_for(point.with_y(point.y.at_most(-9.0)), 1.0, bridge)
            }
            Order::Guard { point, radius_m } => self.patrol(point, radius_m, bridge),
            Order::Hold if self.intent.fought_tick.is_none() => Course::stopped(own),
            _ => self.search(bridge),
        }
    }

    pub(super) fn sail_to(&mut self, point: Vec3, throttle: f32, bridge: Bridge) -> Course {
        self.pilot
            .course_for(point, throttle, bridge.lookout.own, bridge.waters)
    }

    /// Sails to a point, and stops there.
    pub(super) fn make_for(&mut self, point: Vec3, throttle: f32, bridge: Bridge) -> Course {
        let own = bridge.lookout.own;
        if point.distance(bridge.position()) < ARRIVED_M {
            return Course {
                height_m: point.y,
                ..Course::stopped(own)
            };
        }
        let coast_m = own.stats.speed_m_per_s * own.stats.inertia_s;
        self.sail_to(
            point,
            throttle.at_most(0.15 + point.distance(bridge.position()) / coast_m * 0.6),
            bridge,
        )
    }

    fn creep(&mut self, point: Vec3, bridge: Bridge) -> Course {
        let is_watching = |contact: &Contact| {
            let range_m = WATCHER_M[usize::from(matches!(contact.target, Target::Ship(_)))];
            contact.position.distance(bridge.position())
                < range_m
                    + if bridge.lookout.own.is_masked {
                        6.0
                    } else {
                        0.0
                    }
        };
        self.intent.target = None;
        let own = bridge.lookout.own;
        let is_watched = bridge.lookout.contacts().iter().any(is_watching);
        let is_loud =
            own.boat.velocity.length() > own.stats.speed_m_per_s * (QUIET_THROTTLE + 0.12);
        self.intent.masks = is_watched || own.is_masked && is_loud;
        // Nobody hears a masked boat, so it hurries while its air lasts.
        let hurries = own.is_masked && is_watched && own.air_s > 3.5;
        self.make_for(point, if hurries { 1.0 } else { QUIET_THROTTLE }, bridge)
    }

    fn patrol(&mut self, centre: Vec3, radius_m: f32, bridge: Bridge) -> Course {
        let centre = centre.with_y(centre.y.at_most(-10.0));
        let way = bridge.position() - centre;
        let point =
            centre + direction(bearing_of(way) + 0.9, 0.0) * (radius_m * 0.7).at_least(12.0);
        self.sail_to(
            point,
            0.45 + 0.55 * ramp(way.length(), radius_m * 0.8, radius_m + 15.0),
            bridge,
        )
    }

    /// Goes where the other team may be: first to the far base, then from crate to crate with its leader.
    fn search(&mut self, bridge: Bridge) -> Course {
        let (lookout, map, at) = (bridge.lookout, &bridge.place.map, bridge.position());
        let spot = match self.intent.search {
            None => map
                .bases
                .iter()
                .map(|base| base.0)
                .max_by_key(|base| base.distance(at.xz()) as u32),
            Some(point) if point.xz().distance(at.xz()) < 25.0 || self.dice.below(300) == 0 => {
                let spots = map.crates.iter().chain(&map.bases);
                spots
                    .clone()
                    .nth(self.dice.below(spots.count()))
                    .map(|spot| spot.0)
            }
            Some(_) => None,
        };
        let point = spot
            .map(|spot| bridge.midwater(spot))
            .or(self.intent.search)
            .unwrap_or(at);
        self.intent.search = Some(point);
        let leader = lookout
            .friends()
            .next()
            .filter(|(index, _)| *index < lookout.index && self.skill.knack().is_wily);
        match leader
            .map(|(_, leader)| leader.boat.position)
            .filter(|leader| leader.distance(at) > 80.0)
        {
            Some(leader) => self.sail_to(leader, 1.0, bridge),
            None => self.sail_to(point, 0.85, bridge),
        }
    }

    fn pick_target<'a>(&self, bridge: Bridge<'a>) -> Option<&'a Contact> {
        let (lookout, at) = (bridge.lookout, bridge.position());
        let ahead = direction(lookout.own.boat.bearing_rad, 0.0);
        let is_fair_game = |contact: &&Contact| {
            let (way, is_boat) = (
                contact.position - at,
                matches!(contact.target, Target::Sub(_)),
            );
            let is_in_the_way = contact.is_live && is_boat && way.length() < IN_THE_WAY_M;
            match self.order {
                Order::GoTo { point, .. } => is_in_the_way && way.dot(point - at) > 0.0,
                Order::Attack(target, _) => contact.target == target || is_in_the_way,
                Order::Guard { point, radius_m } => {
                    contact.position.distance(point) < radius_m + BEYOND_BEAT_M
                }
                Order::Hold => {
                    self.intent.fought_tick.is_some() || contact.is_live && way.length() < ENGAGE_M
                }
                Order::Fight | Order::Race(_) | Order::Periscope => true,
            }
        };
        // In metres: how much further off the same target would be as good.
        let cost = |contact: &&Contact| {
            let way = contact.position - at;
            let mut cost = way.length() - way.normalize_or_zero().dot(ahead) * 25.0;
            cost += if contact.is_live { 0.0 } else { 90.0 };
            cost -= if self.intent.target == Some(contact.target) {
                15.0
            } else {
                0.0
            };
            cost += match self.order {
                Order::Attack(target, _) if target == contact.target => -70.0,
                _ if matches!(contact.target, Target::Ship(_)) => 70.0,
                _ => 0.0,
            };
            if self.skill.knack().is_wily {
                // The team closes on whoever is weakest, and on whoever is near a friend who is hurt.
                cost += contact.soundness * 30.0;
                for (_, friend) in lookout.friends().filter(|(_, friend)| {
                    friend.boat.position.distance_squared(contact.position) < 2500.0
                }) {
                    cost -= 4.0 + 18.0 * (1.0 - friend.hull / friend.stats.hull);
                }
            }
            cost as i32
        };
        lookout
            .contacts()
            .iter()
            .filter(is_fair_game)
            .min_by_key(cost)
    }

    fn engage(&mut self, contact: &Contact, bridge: Bridge) -> Course {
        let (lookout, own, at) = (bridge.lookout, bridge.lookout.own, bridge.position());
        let (tick, way) = (lookout.tick(), contact.position - at);
        let is_ship = matches!(contact.target, Target::Ship(_));
        let height_m = contact
            .position
            .y
            .at_most(if is_ship { -10.0 } else { -5.0 });
        let range_m = way.length();
        if !contact.is_live || range_m > ENGAGE_M || !clear_line(bridge.place, at, contact.position)
        {
            self.intent.run_tick = tick;
            let age_s = (tick.saturating_sub(contact.tick) as f32 * TICK_S).at_most(5.0);
            // Each boat of a team comes in on a line of its own.
            let flank_m = ((lookout.index % 4) as f32 - 1.5)
                * 22.0
                * ramp(range_m, ENGAGE_M * 0.7, ENGAGE_M * 1.5);
            let point = contact.position
                + contact.velocity * age_s
                + way.cross(Vec3::Y).normalize_or_zero() * flank_m;
            if point.distance(at) < 15.0 && !contact.is_live {
                self.turn_away(contact.position, false, bridge);
            }
            return self.sail_to(point.with_y(height_m), 1.0, bridge);
        }
        let break_m = BREAK_M + own.stats.length_m + if is_ship { 8.0 } else { 0.0 };
        let is_mauled = self.skill.knack().is_wily
            && own.tally.damage_taken - self.intent.damage_borne > own.stats.hull * 0.2
            && can_spare_air(bridge);
        if way.xz().length() < break_m
            || tick.saturating_sub(self.intent.run_tick) > RUN_TICKS
            || is_mauled
        {
            self.turn_away(contact.position, is_mauled, bridge);
        }
        self.intent.is_aiming = true;
        let bearing_rad = self.gunner.bearing(at, contact);
        // It keeps pace with a target that runs, and takes its time over one that comes on.
        let opening = contact.velocity.dot(way) / (range_m.at_least(1.0) * own.stats.speed_m_per_s);
        let gives_ground = self.skill.knack().gives_ground
            && !is_ship
            && bridge
                .waters
                .is_clear_between(at, at - way * (14.0 / range_m.at_least(1.0)));
        let keeping_off = if gives_ground {
            opening.at_most(0.0) * 3.5 * ramp(range_m, 60.0, 45.0)
        } else {
            0.0
        };
        let throttle =
            0.35 + 0.65 * ramp(range_m, 45.0, ENGAGE_M) + opening.at_least(0.0) * 0.7 + keeping_off;
        let is_turning = wrap_rad(bearing_rad - own.boat.bearing_rad).abs() > 1.0;
        // A boat that holds one depth is easy to hit.
        let weave_m = unit(cycle(tick.wrapping_add(lookout.index as u32 * 97), 420) * TAU).x
            * if self.skill.knack().is_wily { 5.0 } else { 0.0 };
        Course {
            bearing_rad,
            height_m: (height_m + weave_m).at_most(-4.0),
            throttle: if is_turning {
                0.6
            } else {
                throttle.at_most(1.0)
            },
        }
    }

    /// Picks clear water to break off to, away from a foe and with little turning.
    fn turn_away(&mut self, foe: Vec3, is_mauled: bool, bridge: Bridge) {
        let (own, at) = (bridge.lookout.own, bridge.position());
        let choices = [-1.5f32, -1.0, -0.5, 0.0, 0.5, 1.0, 1.5].map(|turn_rad| {
            let level = at + direction(own.boat.bearing_rad + turn_rad, 0.0) * 75.0;
            let end = level.with_y((at.y + self.dice.between(-12.0, 12.0)).at_most(-5.0));
            let end = at.lerp(end, bridge.waters.clear_share(at, end));
            (
                end,
                end.distance(at) + end.distance(foe) * 0.5 - turn_rad.abs() * 12.0
                    + self.dice.between(0.0, 10.0),
            )
        });
        let point = choices
            .into_iter()
            .max_by_key(|(_, merit)| *merit as i32)
            .map_or(at, |(end, _)| end);
        let ticks = self.dice.between(240.0, 400.0) as u32 + if is_mauled { 180 } else { 0 };
        self.intent.retreat = Some((
            point,
            bridge.lookout.tick().saturating_add(ticks),
            is_mauled,
        ));
        if is_mauled {
            self.intent.damage_borne = own.tally.damage_taken;
        }
    }

    fn break_off(&mut self, bridge: Bridge) -> Option<Course> {
        let is_on = |&(point, until, _): &(Vec3, u32, bool)| {
            bridge.lookout.tick() < until && point.distance(bridge.position()) > 10.0
        };
        self.intent.retreat = self
            .intent
            .retreat
            .filter(is_on)
            .filter(|_| self.intent.target.is_some());
        let (point, _, masks) = self.intent.retreat?;
        let is_on_its_tail = |contact: &Contact| {
            let way = bridge.position() - contact.position;
            contact.is_live
                && way.length() < TAIL_M
                && contact.velocity.normalize_or_zero().dot(way) > way.length() * 0.9
        };
        let is_chased =
            self.skill.knack().is_wily && bridge.lookout.contacts().iter().any(is_on_its_tail);
        self.intent.masks = (masks || is_chased) && can_spare_air(bridge);
        if is_chased {
            // Running straight from a foe gives it the easiest shot there is, so it hides or turns to fight.
            self.intent.retreat = self
                .intent
                .retreat
                .filter(|_| self.intent.masks)
                .map(|(point, until, _)| (point, until, true));
        }
        self.intent.pings = false;
        Some(self.sail_to(point, 1.0, bridge))
    }
}
