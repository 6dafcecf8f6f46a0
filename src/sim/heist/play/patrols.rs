//! The guards' patrol schedule, which is built so that there is always a way through.
//!
//! The night is a run of watches. Each opens with a lull, in which every guard is in a room behind
//! shut doors, for long enough that the whole passage can be crept. Then a bell rings, and they
//! move on. Each guard patrols rooms of his own, and leaves each alone for at least two watches
//! running. So a player can creep from an alcove to a room in one watch, study it, and creep on in
//! the next.

use glam::Vec2;

use super::bearing;
use super::doors::CLOSING_TICKS;
use super::player::CREEP_M_PER_S;
use crate::base::id_vec::IdVec;
use crate::base::maths::{FastMinMax, Rng, TICK_S};
use crate::sim::heist::{Door, Floor, GuardId, NavMap, RoomId, WalkRoute};
use crate::sim::time::nearest_ticks;

/// How long before the first guard may move the bell rings.
pub(super) const WARNING_TICKS: u32 = nearest_ticks(3.0);
/// What a lull allows for doors and corners, beyond the length of the passage.
const SPARE_TICKS: u32 = nearest_ticks(4.0);
/// What two lulls allow between them, beyond the length of the passage: time to study a room on the
/// way.
const STUDY_TICKS: u32 = nearest_ticks(22.0);
/// No walk between two rooms takes longer than this.
const MAX_MARCH_S: f32 = 6.5;
/// A guard stands this far from any door, so that nobody opens one into his arms.
const POST_TO_DOOR_M: f32 = 1.7;

/// A guard's least speed from one room to the next. It is brisk whatever his pace, since the player can
/// only wait meanwhile.
pub(super) fn march_m_per_s(pace_m_per_s: f32) -> f32 {
    pace_m_per_s.at_least(1.5)
}

/// Where every guard is at every moment, if nothing disturbs him.
#[derive(Clone, Debug)]
pub(super) struct PatrolSchedule {
    /// The first part of a watch, when the passage is empty.
    pub lull_ticks: u32,
    /// A whole watch.
    pub watch_ticks: u32,
    pub patrols: IdVec<GuardId, Patrol>,
}

/// One guard's repeating path.
#[derive(Clone, Debug)]
pub(super) struct Patrol {
    /// His room in each lull.
    pub rooms: Vec<RoomId>,
    period_ticks: u32,
    /// In order of time, from 0 to the period.
    keyframes: Vec<Keyframe>,
}

/// A position at a time, and the bearing to face while getting there.
#[derive(Clone, Copy, Debug)]
struct Keyframe {
    tick: u32,
    at: Vec2,
    bearing_rad: f32,
}

impl PatrolSchedule {
    /// Generates a night's schedule. It is not told which room is marked, so it can't give that
    /// away.
    pub fn new(floor: &Floor, nav: &NavMap, pace_m_per_s: f32, rng: &mut Rng) -> Self {
        let count = floor.rooms.len();
        let posts: IdVec<RoomId, _> = floor
            .rooms
            .ids()
            .map(|room| posts(floor, nav, room))
            .collect();
        let guards = floor.plan.guards.clamp(1, count / 2);
        let patrols: Vec<_> = (0..guards)
            .map(|guard| {
                room_order(
                    floor,
                    guard * count / guards..(guard + 1) * count / guards,
                    rng,
                )
            })
            .collect();

        // The walk from each watch's room to the next one's: how long it takes, its route and its speed.
        let walk = |from: RoomId, to: RoomId| {
            let route = route_between_rooms(floor, nav, (from, posts[from][0]), (to, posts[to][0]));
            let length_m = walk_ticks(posts[from][0], &route, 1.0) as f32 * TICK_S;
            let speed_m_per_s = march_m_per_s(pace_m_per_s).at_least(length_m / MAX_MARCH_S);
            (
                walk_ticks(posts[from][0], &route, speed_m_per_s),
                route,
                speed_m_per_s,
            )
        };
        let walks_of = |rooms: &Vec<RoomId>| -> Vec<_> {
            let next = rooms.iter().cycle().skip(1);
            rooms
                .iter()
                .zip(next)
                .map(|(&from, &to)| walk(from, to))
                .collect()
        };
        let walks: Vec<_> = patrols.iter().map(walks_of).collect();
        let longest_ticks = walks.iter().flatten().map(|walk| walk.0).max().unwrap_or(0);
        let creep_ticks = nearest_ticks(floor.ladder.distance(floor.hatch) / CREEP_M_PER_S);
        let lull_ticks = (creep_ticks + SPARE_TICKS).max((creep_ticks + STUDY_TICKS) / 2);
        let watch_ticks = lull_ticks + longest_ticks + CLOSING_TICKS;

        let patrols = patrols.into_iter().zip(walks).map(|(rooms, walks)| {
            let first = Keyframe {
                tick: 0,
                at: posts[rooms[0]][0],
                bearing_rad: 0.0,
            };
            let mut builder = PatrolBuilder {
                keyframes: vec![first],
                last: first,
                pace_m_per_s,
            };
            let period_ticks = rooms.len() as u32 * watch_ticks;
            for (watch, (&room, (walk_ticks, route, speed_m_per_s))) in
                rooms.iter().zip(walks).enumerate()
            {
                let delay_ticks = rng.below((longest_ticks - walk_ticks) as usize + 1) as u32;
                let leave_tick = watch as u32 * watch_ticks + lull_ticks + delay_ticks;
                builder.search_room(floor, nav, &posts[room], leave_tick, rng);
                builder.walk(&route, speed_m_per_s);
            }
            builder.search_room(floor, nav, &posts[rooms[0]], period_ticks, rng);
            Patrol {
                rooms,
                period_ticks,
                keyframes: builder.keyframes,
            }
        });
        Self {
            lull_ticks,
            watch_ticks,
            patrols: patrols.collect(),
        }
    }

    pub fn bell_rings(&self, tick: u32) -> bool {
        tick % self.watch_ticks == self.lull_ticks - WARNING_TICKS
    }

    /// Whether a guard spends the watch after this one in a room.
    pub fn is_next_in(&self, room: RoomId, tick: u32) -> bool {
        (self.next_visit(room, tick)).is_some_and(|(_, visit)| visit <= tick + self.watch_ticks)
    }

    /// The guard who patrols a room, and the start of the next watch that he spends in it.
    pub fn next_visit(&self, room: RoomId, tick: u32) -> Option<(GuardId, u32)> {
        let guard = self
            .patrols
            .find_id(|patrol| patrol.rooms.contains(&room))?;
        let rooms = &self.patrols[guard].rooms;
        let watch = (tick / self.watch_ticks + 1..)
            .find(|&watch| rooms[watch as usize % rooms.len()] == room)?;
        Some((guard, watch * self.watch_ticks))
    }
}

impl Patrol {
    /// The guard's position and bearing at a tick.
    pub fn pose_at(&self, tick: u32) -> (Vec2, f32) {
        let tick = tick % self.period_ticks;
        let next = self
            .keyframes
            .partition_point(|keyframe| keyframe.tick <= tick);
        let from = self.keyframes[next - 1];
        let to = self.keyframes[next];
        let share = (tick - from.tick) as f32 / (to.tick - from.tick) as f32;
        (from.at + (to.at - from.at) * share, to.bearing_rad)
    }
}

/// The places in a room where a guard may stand, with the one nearest its middle first.
fn posts(floor: &Floor, nav: &NavMap, room: RoomId) -> Vec<Vec2> {
    let centre = floor.rooms[room].bounds.centre();
    let is_by_a_door = |spot: Vec2| {
        floor
            .doors
            .iter()
            .any(|door| door.at.distance(spot) < POST_TO_DOOR_M)
    };
    let mut posts: Vec<_> = nav
        .standing_spots(Some(room))
        .filter(|&spot| !is_by_a_door(spot))
        .collect();
    posts.sort_by(|a, b| {
        a.distance_squared(centre)
            .total_cmp(&b.distance_squared(centre))
    });
    if posts.is_empty() {
        let door = floor.passage_door(room);
        posts.push(door.at + door.across * 0.7);
    }
    posts
}

/// A patrol's rooms, watch by watch: up one side and down the other, either way, from any start.
fn room_order(floor: &Floor, rooms: std::ops::Range<usize>, rng: &mut Rng) -> Vec<RoomId> {
    let rooms = rooms.map(RoomId);
    let is_port = |room: &RoomId| floor.rooms[*room].bounds.centre().x < 0.0;
    let starboard = rooms.clone().rev().filter(|room| !is_port(room));
    let mut order: Vec<_> = rooms.filter(is_port).chain(starboard).collect();
    if let [one, other] = order[..] {
        order = vec![one, one, other, other];
    }
    if rng.below(2) == 0 {
        order.reverse();
    }
    let start = rng.below(order.len());
    order.rotate_left(start);
    order
}

/// The route from a point in one room to a point in another. The shortest might cut through a third
/// room, which must be left alone, so it goes by the middle of the passage unless a door joins the
/// two.
fn route_between_rooms(
    floor: &Floor,
    nav: &NavMap,
    from: (RoomId, Vec2),
    to: (RoomId, Vec2),
) -> Vec<Vec2> {
    let joins =
        |door: &&Door| door.rooms.contains(&Some(from.0)) && door.rooms.contains(&Some(to.0));
    let by = match floor.doors.iter().find(joins) {
        _ if from.0 == to.0 => vec![],
        Some(door) => vec![door.at],
        None => [from.0, to.0]
            .map(|room| floor.passage_door(room).at.with_x(0.0))
            .into(),
    };
    let mut way = Vec::new();
    for goal in by.into_iter().chain([to.1]) {
        let start = way.last().copied().unwrap_or(from.1);
        way.extend(
            nav.route(start, goal)
                .unwrap_or_else(|| [goal].into_iter().collect()),
        );
    }
    way
}

fn leg_ticks(from: Vec2, to: Vec2, pace_m_per_s: f32) -> u32 {
    nearest_ticks(from.distance(to) / pace_m_per_s)
}

fn walk_ticks(from: Vec2, route: &[Vec2], pace_m_per_s: f32) -> u32 {
    let starts = [from].into_iter().chain(route.iter().copied());
    starts
        .zip(route)
        .map(|(from, &to)| leg_ticks(from, to, pace_m_per_s))
        .sum()
}

/// Appends keyframes to a patrol.
struct PatrolBuilder {
    keyframes: Vec<Keyframe>,
    last: Keyframe,
    pace_m_per_s: f32,
}

impl PatrolBuilder {
    fn add(&mut self, ticks: u32, at: Vec2, bearing_rad: f32) {
        self.last = Keyframe {
            tick: self.last.tick + ticks,
            at,
            bearing_rad,
        };
        self.keyframes.push(self.last);
    }

    fn walk(&mut self, route: &[Vec2], speed_m_per_s: f32) {
        for &to in route {
            let from = self.last.at;
            self.add(leg_ticks(from, to, speed_m_per_s), to, bearing(to - from));
        }
    }

    /// Has the guard look round a room, strolling about it while there is time, and end at its
    /// first post.
    fn search_room(
        &mut self,
        floor: &Floor,
        nav: &NavMap,
        posts: &[Vec2],
        end_tick: u32,
        rng: &mut Rng,
    ) {
        const LOOK_TICKS: u32 = nearest_ticks(1.8);
        let home = posts[0];
        let room = floor.room_at(posts[0]);
        let look = |builder: &mut Self, ticks: u32, rng: &mut Rng| {
            let way = posts[rng.below(posts.len())] - builder.last.at;
            builder.add(ticks, builder.last.at, bearing(way));
        };
        while self.last.tick < end_tick {
            look(self, LOOK_TICKS.min(end_tick - self.last.tick), rng);
            let stays_in = |route: &WalkRoute| route.iter().all(|&at| floor.room_at(at) == room);
            let Some(mut route) = nav
                .route(home, posts[rng.below(posts.len())])
                .filter(stays_in)
            else {
                continue;
            };
            let stroll_ticks = 2 * (walk_ticks(home, &route, self.pace_m_per_s) + LOOK_TICKS);
            if self.last.tick + stroll_ticks <= end_tick {
                self.walk(&route, self.pace_m_per_s);
                look(self, LOOK_TICKS, rng);
                look(self, LOOK_TICKS, rng);
                route.pop();
                route.reverse();
                route.push(home);
                self.walk(&route, self.pace_m_per_s);
            }
        }
    }
}
