//! A battle as one team may know it, in few bytes. All of it is whole numbers, so none can be NaN.

use std::f32::consts::TAU;

use arrayvec::ArrayVec;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::exact::Exact;
use super::team_of;
use crate::combat::{Battle, Happening, Prize, Sub, Supply, Target, Team, Torpedo};
use crate::contest::{SEATS, Standing};
use crate::maths::{Limit, floor, wrap_rad};
use crate::sea::{Boat, Controls};

/// The host sends one in this many beats.
pub const BEATS_PER_SNAPSHOT: u32 = 4;
/// With the heir's legacy and the headers, this keeps a guest under 8 KB a second.
const MAX_BYTES: usize = 380;
/// No clock of a match gets this far, so one that says so is lying. Below it a float counts exactly.
pub const MAX_TICK: u32 = 1 << 22;
/// A team is sent the torpedoes this near to one of its boats, and the blasts this near.
const TORPEDO_M: f32 = 70.0;
const BLAST_M: f32 = 160.0;
/// A masked boat this near to one of the team's may be among its fish, and comes as a wake that is
/// true only to this many metres.
const FISH_M: f32 = 70.0;
const WAKE_M: f32 = 4.0;
const STEPS_PER_M: f32 = 32.0;
const STEPS_PER_M_PER_S: f32 = 6.0;

fn round(value: f32) -> i32 {
    floor(value + 0.5)
}

/// From -1 to 1, in a byte.
pub fn to_lever(position: f32) -> i8 {
    round(position.clamp(-1.0, 1.0) * 127.0) as i8
}

pub fn lever(steps: i8) -> f32 {
    f32::from(steps.max(-127)) / 127.0
}

/// From 0 to 1, in a byte that is 0 only for 0.
fn to_share(share: f32) -> u8 {
    (share * 254.0 + 0.999) as u8
}

fn share(steps: u8) -> f32 {
    f32::from(steps.min(254)) / 254.0
}

/// A point, to 3 cm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot([[u8; 2]; 3]);

impl Spot {
    pub fn of(point: Vec3) -> Self {
        let steps = |metres| round(metres * STEPS_PER_M).clamp(-32_767, 32_767) as i16;
        Self(point.to_array().map(|metres| steps(metres).to_le_bytes()))
    }

    pub fn point(self) -> Vec3 {
        Vec3::from_array(self.0.map(|bytes| f32::from(i16::from_le_bytes(bytes)))) / STEPS_PER_M
    }
}

/// A bearing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Angle([u8; 2]);

impl Angle {
    pub fn of(radians: f32) -> Self {
        Self((round(wrap_rad(radians) / TAU * 65_536.0) as i16).to_le_bytes())
    }

    pub fn radians(self) -> f32 {
        f32::from(i16::from_le_bytes(self.0)) / 65_536.0 * TAU
    }
}

/// One of the eight seats. Any byte names one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat(u8);

impl Seat {
    pub fn of(seat: usize) -> Self {
        Self(seat as u8)
    }

    /// Its place in the battle of whoever has seat `own`. That puts their boat first and their team
    /// in blue, so that all else in the game can take them to be so. The host's `own` is 0.
    pub fn index(self, own: usize) -> usize {
        (usize::from(self.0) % SEATS) ^ own
    }

    pub fn of_target(target: Target) -> Option<Self> {
        match target {
            Target::Sub(seat) => Some(Self::of(seat)),
            Target::Ship(_) => None,
        }
    }
}

/// What can be seen of a boat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    at: Spot,
    velocity: [i8; 3],
    bearing: Angle,
    /// In half radians, and radians a second.
    pitch: i8,
    turn: i8,
    levers: [i8; 3],
    hull: u8,
    is_masked: bool,
    is_leaking: bool,
    sunk_at: Option<u32>,
    /// For its own team: its air, each tube's wait and its sonar's, in eights of ticks, and its homing torpedoes.
    stores: Option<[u8; 5]>,
}

impl Pose {
    fn of(sub: &Sub, is_friend: bool) -> Self {
        let (boat, controls) = (&sub.boat, sub.controls);
        let [port, starboard] = sub.reload_ticks;
        let [port, starboard, sonar] =
            [port, starboard, sub.sonar_ticks].map(|ticks| (ticks / 8) as u8);
        let air = to_share(sub.air_s / sub.stats.air_s.at_least(1.0));
        Self {
            at: Spot::of(boat.position),
            velocity: boat
                .velocity
                .to_array()
                .map(|speed| to_lever(speed * STEPS_PER_M_PER_S / 127.0)),
            bearing: Angle::of(boat.bearing_rad),
            pitch: to_lever(boat.pitch_rad * 2.0),
            turn: to_lever(boat.turn_rad_per_s),
            levers: [controls.throttle, controls.rudder, controls.ballast].map(to_lever),
            hull: to_share(sub.hull / sub.stats.hull),
            is_masked: sub.is_masked,
            is_leaking: sub.leak_ticks > 0,
            sunk_at: sub.sunk_at,
            stores: is_friend.then_some([air, port, starboard, sonar, sub.homing]),
        }
    }

    pub fn boat(&self) -> Boat {
        Boat {
            position: self.at.point(),
            velocity: Vec3::from_array(self.velocity.map(f32::from)) / STEPS_PER_M_PER_S,
            bearing_rad: self.bearing.radians(),
            turn_rad_per_s: lever(self.turn),
            pitch_rad: lever(self.pitch) / 2.0,
        }
    }

    /// Gives a boat all of this but its place and motion.
    pub fn dress(&self, sub: &mut Sub, tick: u32) {
        let [throttle, rudder, ballast] = self.levers.map(lever);
        let [air, port, starboard, sonar, homing] = self.stores.unwrap_or_default();
        sub.controls = Controls {
            throttle,
            rudder,
            ballast,
            ..Controls::default()
        };
        (sub.hull, sub.air_s) = (
            share(self.hull) * sub.stats.hull,
            share(air) * sub.stats.air_s,
        );
        (sub.is_masked, sub.leak_ticks) = (self.is_masked, self.is_leaking.into());
        (sub.reload_ticks, sub.homing) = (
            [port, starboard].map(|eights| u16::from(eights) * 8),
            homing,
        );
        sub.sonar_ticks = (u16::from(sonar) * 8).min(Sub::SONAR_REST_TICKS);
        sub.sunk_at = self.sunk_at.map(|sunk_at| sunk_at.min(tick));
        (sub.lock, sub.periscope) = (None, None);
    }
}

/// What a team knows of a boat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sighting {
    /// Only that it is afloat.
    None,
    /// Roughly where it parts the fish.
    Wake(Spot),
    Seen(Pose),
}

/// A running torpedo.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Track {
    at: Spot,
    heading: [i8; 3],
    /// In eighths of a metre a second, and fours of ticks.
    speed: u8,
    age: u8,
    by: Seat,
    is_homing: bool,
    target: Option<Seat>,
}

impl Track {
    pub fn of(torpedo: &Torpedo) -> Self {
        Self {
            at: Spot::of(torpedo.position),
            heading: torpedo.heading.to_array().map(to_lever),
            speed: (torpedo.speed_m_per_s * 8.0) as u8,
            age: torpedo.age_ticks.div_ceil(4) as u8,
            by: Seat::of(torpedo.by),
            is_homing: torpedo.is_homing,
            target: torpedo.target.and_then(Seat::of_target),
        }
    }

    pub fn torpedo(&self, subs: &[Sub], own: usize) -> Torpedo {
        let by = self.by.index(own);
        let heading = Vec3::from_array(self.heading.map(lever)).normalize_or(Vec3::X);
        let homes = self.is_homing.then_some(Target::Sub(by));
        let mut torpedo = Torpedo::launch(by, &subs[by], self.at.point(), heading, homes);
        torpedo.speed_m_per_s = f32::from(self.speed) / 8.0;
        torpedo.age_ticks = u16::from(self.age) * 4;
        torpedo.target = self.target.map(|seat| Target::Sub(seat.index(own)));
        torpedo
    }
}

/// A [`Happening`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cue {
    Launch(Seat, Spot, bool),
    Blast(Spot),
    Bump(Seat, Spot, u8),
    Hit(Seat, Option<Seat>, Spot),
    Sunk(Seat, Option<Seat>, Spot),
    Ping(Seat),
    Mask(Seat, bool),
    Supplied(Seat, bool),
}

impl Cue {
    /// A happening's, if it is of a kind that a battle between boats has.
    pub fn of(happening: Happening) -> Option<Self> {
        Some(match happening {
            Happening::Launch { by, at, homing } => {
                Self::Launch(Seat::of(by), Spot::of(at), homing)
            }
            Happening::Blast(at) => Self::Blast(Spot::of(at)),
            Happening::Bump { by, at, speed } => {
                Self::Bump(Seat::of(by), Spot::of(at), speed as u8)
            }
            Happening::Hit { target, by, from } => {
                Self::Hit(Seat::of_target(target)?, by.map(Seat::of), Spot::of(from))
            }
            Happening::Sunk { target, by, at } => {
                Self::Sunk(Seat::of_target(target)?, by.map(Seat::of), Spot::of(at))
            }
            Happening::Ping(by) => Self::Ping(Seat::of(by)),
            Happening::Mask(by, is_on) => Self::Mask(Seat::of(by), is_on),
            Happening::Supplied(by, supply) => {
                Self::Supplied(Seat::of(by), supply == Supply::Repair)
            }
            Happening::Splash(_) => return None,
        })
    }

    pub fn happening(self, own: usize) -> Happening {
        let index = |seat: Seat| seat.index(own);
        match self {
            Self::Launch(by, at, homing) => Happening::Launch {
                by: index(by),
                at: at.point(),
                homing,
            },
            Self::Blast(at) => Happening::Blast(at.point()),
            Self::Bump(by, at, speed) => Happening::Bump {
                by: index(by),
                at: at.point(),
                speed: speed.into(),
            },
            Self::Hit(seat, by, from) => Happening::Hit {
                target: Target::Sub(index(seat)),
                by: by.map(index),
                from: from.point(),
            },
            Self::Sunk(seat, by, at) => Happening::Sunk {
                target: Target::Sub(index(seat)),
                by: by.map(index),
                at: at.point(),
            },
            Self::Ping(by) => Happening::Ping(index(by)),
            Self::Mask(by, is_on) => Happening::Mask(index(by), is_on),
            Self::Supplied(by, repairs) => Happening::Supplied(
                index(by),
                if repairs {
                    Supply::Repair
                } else {
                    Supply::Ammo
                },
            ),
        }
    }
}

/// A cue, with its number in the match, and how many ticks before its picture it came.
pub type Numbered = (u8, u8, Cue);

/// A battle at one tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub tick: u32,
    pub standing: Standing,
    pub boats: [Sighting; SEATS],
    /// The nearest to the team first.
    pub tracks: ArrayVec<Track, 16>,
    /// Each is in three pictures running, so that a lost one loses no blast.
    pub cues: ArrayVec<Numbered, 12>,
    /// A bit for each crate that is there.
    pub crates: u32,
    pub prize: Option<(Spot, Option<Seat>)>,
}

impl Picture {
    /// What a team can detect, or with none, everything.
    pub fn of(battle: &Battle, standing: Standing, cues: &[Numbered], team: Option<Team>) -> Self {
        let is_friend = |seat: usize| team.is_none_or(|team| team_of(seat) == team);
        let range_m = |point: Vec3| {
            let friends =
                (0..SEATS).filter(|&seat| is_friend(seat) && battle.subs[seat].is_afloat());
            let ranges = friends.map(|seat| battle.subs[seat].boat.position.distance(point) as u32);
            team.map_or(0.0, |_| {
                ranges.min().map_or(f32::MAX, |metres| metres as f32)
            })
        };
        let is_seen = |seat: usize| {
            let mut contacts = team.map_or(&[][..], |team| battle.contacts(team)).iter();
            is_friend(seat)
                || !battle.subs[seat].is_afloat()
                || contacts.any(|contact| contact.is_live && contact.target == Target::Sub(seat))
        };
        let boats = std::array::from_fn(|seat| match &battle.subs[seat] {
            sub if is_seen(seat) => {
                Sighting::Seen(Pose::of(sub, team.is_some() && is_friend(seat)))
            }
            sub if sub.is_masked && range_m(sub.boat.position) < FISH_M => {
                let coarse = sub
                    .boat
                    .position
                    .map(|metres| round(metres / WAKE_M) as f32 * WAKE_M);
                Sighting::Wake(Spot::of(coarse))
            }
            _ => Sighting::None,
        });
        let is_heard = |torpedo: &&Torpedo| {
            let chased = torpedo.target.and_then(Seat::of_target);
            is_friend(torpedo.by) || chased.is_some() || range_m(torpedo.position) < TORPEDO_M
        };
        let mut heard = ArrayVec::<_, 64>::new();
        for torpedo in battle.torpedoes.iter().filter(is_heard).take(64) {
            let range_m = range_m(torpedo.position) as u32;
            let place = heard.partition_point(|&(nearer_m, _)| nearer_m <= range_m);
            heard.insert(place, (range_m, torpedo));
        }
        let is_noticed = |(.., cue): &&Numbered| match *cue {
            Cue::Launch(by, at, _) => is_seen(by.index(0)) || range_m(at.point()) < TORPEDO_M,
            Cue::Blast(at) => range_m(at.point()) < BLAST_M,
            Cue::Bump(by, ..) | Cue::Mask(by, _) | Cue::Supplied(by, _) => is_seen(by.index(0)),
            Cue::Hit(seat, by, _) => {
                is_seen(seat.index(0)) || by.is_some_and(|by| is_friend(by.index(0)))
            }
            Cue::Sunk(..) | Cue::Ping(_) => true,
        };
        let there = battle
            .crates
            .iter()
            .take(32)
            .enumerate()
            .filter(|(_, it)| it.wait_ticks == 0);
        Self {
            tick: battle.tick,
            standing,
            boats,
            tracks: heard.iter().take(16).map(|it| Track::of(it.1)).collect(),
            cues: cues.iter().filter(is_noticed).copied().take(12).collect(),
            crates: there.map(|(index, _)| 1 << index).sum(),
            prize: battle
                .prize
                .map(|prize| (Spot::of(prize.position), prize.tug.map(Seat::of))),
        }
    }

    pub fn prize(&self, own: usize) -> Option<Prize> {
        self.prize
            .map(|(at, tug)| Prize::new(at.point(), tug.map(|seat| seat.index(own))))
    }
}

/// What a snapshot shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Act {
    /// The start, while somebody is still loading.
    Waiting,
    /// The match.
    Live,
    /// The last sinking again, slowly: the boat that was sunk, and the one that sank it.
    Replay(Seat, Option<Seat>),
}

/// What one guest is sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub round: u8,
    /// The host's clock. Unlike the battle's, it runs before the start and through the replay.
    pub beat: u32,
    pub act: Act,
    /// See [`Helm::echo`](super::helm::Helm::echo).
    pub echo: Option<(u16, u32)>,
    /// The guest's own boat to the last bit, while they steer it, and whether a lock is being made on it.
    pub own: Option<(Exact, bool)>,
    pub picture: Picture,
}

impl Snapshot {
    /// Drops the furthest torpedoes, and then the oldest cues, until it is small enough.
    pub fn trim(&mut self) {
        while postcard::experimental::serialized_size(self).is_ok_and(|bytes| bytes > MAX_BYTES) {
            let picture = &mut self.picture;
            if picture.tracks.len() > picture.cues.len() {
                picture.tracks.pop();
            } else if picture.cues.pop_at(0).is_none() {
                break;
            }
        }
    }

    /// Whether its clocks and its own boat could be real.
    pub fn is_sound(&self) -> bool {
        let clocks = [
            self.beat,
            self.picture.tick,
            self.echo.map_or(0, |echo| echo.1),
        ];
        clocks.iter().all(|&clock| clock < MAX_TICK)
            && self.own.is_none_or(|(own, _)| own.is_sound())
    }
}
