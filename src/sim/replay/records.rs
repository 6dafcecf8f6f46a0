//! The records of version 2, and the prediction that each is coded against. **All of it is frozen:**
//! a change here needs a new version of the file. Version 1 is the same, less what abilities need:
//! the tracks from [`ABILITY_TRACKS`] on, the last two kinds of event, and the cause of a hit or a sinking.
//!
//! A *track* is the last record of one thing, such as a boat's status. A record is stored as the
//! difference of each field from what its track predicts, in an Exp-Golomb code of the field's order.
//! A track's first record in a chunk is coded against zeros, so a chunk needs none before it.
//!
//! A tick is the [`Pose`] of the body that [`body_due`] names, if any. Then comes each other record
//! as a 1 bit, its track's number and its fields, and then a 0 bit.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// The boats of a replay. The first half are one team.
pub const BOATS: usize = 8;
/// What has a [`Pose`]: the boats, and then the prize.
pub const BODIES: usize = BOATS + 1;
pub const PRIZE: usize = BOATS;
pub const TORPEDOES: usize = 64;
pub const MINES: usize = 24;
/// From one pose of a body to its next.
pub const POSE_TICKS: u32 = 16;
/// Every track that is in use has a record this early in each chunk, and every body has two poses.
pub const LEAD_IN_TICKS: u32 = 2 * POSE_TICKS;

pub const STEPS_PER_M: f32 = 16.0;
/// A blast is metres wide, so an event's place is coarser.
pub const EVENT_STEPS_PER_M: f32 = 4.0;
pub const STEPS_PER_TURN: i16 = 2048;
pub const STEPS_PER_RAD: f32 = STEPS_PER_TURN as f32 / TAU;
pub const PITCH_STEPS_PER_RAD: f32 = 128.0;
/// From stop to full ahead.
pub const THROTTLE_STEPS: f32 = 2.0;
pub const HULL_STEPS: f32 = 100.0;
pub const AIR_STEPS: f32 = 32.0;
/// A velocity is the steps that are covered in this many ticks.
pub const VELOCITY_TICKS: i32 = 64;

/// The numbers of the tracks, but for the poses. Those in most use come first, for short codes.
pub const EVENT_TRACK: usize = 0;
pub const SCORE_TRACK: usize = 1;
pub const STATUS_TRACKS: usize = 2;
pub const TORPEDO_TRACKS: usize = STATUS_TRACKS + BOATS;
pub const CAPTAIN_TRACKS: usize = TORPEDO_TRACKS + TORPEDOES;
pub const ABILITY_TRACKS: usize = CAPTAIN_TRACKS + BOATS;
pub const DECOY_TRACKS: usize = ABILITY_TRACKS + BOATS;
pub const MINE_TRACKS: usize = DECOY_TRACKS + BOATS;
pub const TRACKS: usize = MINE_TRACKS + MINES;
/// A track's number is stored less this, in a code of this order.
pub const TRACK_BIAS: i16 = 8;
pub const TRACK_ORDER: u8 = 4;

/// As many as fill a cache line, with a track's tick.
const MAX_FIELDS: usize = 14;
pub type Values = [i16; MAX_FIELDS];

/// How a field is expected to change. Sums wrap, unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predict {
    Same,
    /// By as much as it did from the pose before, if that is in this chunk.
    Trend,
    /// Down by one in each tick, as far as 0.
    Countdown,
    /// Up by one in each tick, as far as 32,767, unless it is 0.
    Timer,
    /// By the velocity three fields on, rounded down.
    Moving,
}

/// A field's prediction, and the order of its code.
pub type Field = (Predict, u8);

pub trait Record: Pod {
    const FIELDS: &[Field];

    #[inline(always)]
    fn from_values(values: &Values) -> Self {
        *bytemuck::from_bytes(bytemuck::cast_slice(&values[..Self::FIELDS.len()]))
    }

    #[inline(always)]
    fn as_slice(&self) -> &[i16] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }
}

macro_rules! records {
    ($($(#[$about:meta])* $name:ident {
        $($(#[$doc:meta])* $field:ident $([$count:literal])?: $predict:ident $order:literal,)*
    })*) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
        #[repr(C)]
        pub struct $name {
            $($(#[$doc])* pub $field: records!(@type $($count)?),)*
        }

        impl Record for $name {
            const FIELDS: &[Field] = &{
                let mut fields = [(Predict::Same, 0); size_of::<$name>() / 2];
                let mut next = 0;
                $(
                    let end = next + size_of::<records!(@type $($count)?)>() / 2;
                    while next < end {
                        fields[next] = (Predict::$predict, $order);
                        next += 1;
                    }
                )*
                fields
            };
        }
    )*};
    (@type) => { i16 };
    (@type $count:literal) => { [i16; $count] };
}

// A field that refers to a boat holds its number from 1, or 0 for none.
records! {
    /// Where a body is. The prize has only a position.
    Pose {
        position[3]: Trend 0,
        bearing: Trend 0,
        pitch: Trend 0,
        /// From the bow.
        periscope: Same 0,
        /// How hard the screw turns. The rudder and the planes follow from the motion.
        throttle: Same 0,
    }

    /// All else that is shown of a boat.
    Status {
        /// Shares of the whole, rounded up.
        hull: Same 0,
        air: Same 0,
        reload_ticks[2]: Countdown 0,
        homing: Same 0,
        is_masked: Same 0,
        is_leaking: Same 0,
        has_periscope: Same 0,
        /// Whether the other team detects it.
        is_detected: Same 0,
        /// The boat that it is locking on to.
        lock: Same 0,
        /// Each of these is 1 in the tick in which it begins, and 0 while it does not apply.
        lock_timer: Timer 0,
        ping_timer: Timer 0,
        sunk_timer: Timer 0,
    }

    /// A torpedo or a laid mine, which runs straight on until its next record.
    Run {
        position[3]: Moving 2,
        velocity[3]: Same 4,
        /// The boat that fired it, or none once it has gone.
        by: Same 0,
        is_homing: Same 0,
        target: Same 0,
        timer: Timer 0,
    }

    /// A boat's ability.
    Clocks {
        wait_ticks: Countdown 0,
        active_ticks: Countdown 0,
        silent_ticks: Countdown 0,
        used: Same 0,
    }

    /// A boat's decoy, which runs straight on until its next record.
    Double {
        position[3]: Moving 2,
        velocity[3]: Same 4,
        bearing: Same 2,
        is_running: Same 0,
    }

    Score {
        points[2]: Same 0,
        /// One of the `VERDICT_` codes.
        verdict: Same 0,
        tug: Same 0,
        /// A bit for each crate that has been taken, from the lowest bit of the first.
        taken_crates[2]: Same 0,
    }

    Event {
        /// One of the `EVENT_` codes.
        kind: Same 2,
        boat: Same 2,
        /// What its code says.
        detail: Same 0,
        position[3]: Same 3,
    }

    /// Who sails a boat.
    Captain {
        /// Unicode, filled out with zeros.
        name[12]: Same 0,
        is_bot: Same 0,
    }
}

pub const VERDICT_NONE: i16 = 0;
pub const VERDICT_FIRST_TEAM: i16 = 1;
pub const VERDICT_SECOND_TEAM: i16 = 2;
pub const VERDICT_DRAW: i16 = 3;

/// The detail is whether the torpedo homes.
pub const EVENT_LAUNCH: i16 = 0;
pub const EVENT_BLAST: i16 = 1;
/// The detail of these two is the boat that did it, and any `CAUSE_` code besides.
pub const EVENT_HIT: i16 = 2;
pub const EVENT_SUNK: i16 = 3;
/// The detail is the speed, in metres a second.
pub const EVENT_BUMP: i16 = 4;
pub const EVENT_PING: i16 = 5;
/// The detail is whether the masker came on.
pub const EVENT_MASK: i16 = 6;
/// The detail is whether the crate held repairs.
pub const EVENT_SUPPLIED: i16 = 7;
pub const EVENT_ABILITY: i16 = 8;
pub const EVENT_DECOY_BURST: i16 = 9;

/// The bits of that detail that hold one of the codes below. With none, playback works out the
/// cause.
pub const CAUSE_BITS: i16 = 0x30;
pub const CAUSE_MINE: i16 = 0x10;
pub const CAUSE_RAM: i16 = 0x20;
pub const CAUSE_DECOY: i16 = 0x30;

/// The body whose pose a tick begins with. They take turns, so that no tick has much to record.
pub fn body_due(tick: u32, has_prize: bool) -> Option<usize> {
    match tick % POSE_TICKS {
        15 if has_prize => Some(PRIZE),
        phase => (phase % 2 == 0).then_some(phase as usize / 2),
    }
}

/// The fields of the track with this number.
pub fn fields_of(track: usize) -> &'static [Field] {
    match track {
        EVENT_TRACK => Event::FIELDS,
        SCORE_TRACK => Score::FIELDS,
        STATUS_TRACKS..TORPEDO_TRACKS => Status::FIELDS,
        CAPTAIN_TRACKS..ABILITY_TRACKS => Captain::FIELDS,
        ABILITY_TRACKS..DECOY_TRACKS => Clocks::FIELDS,
        DECOY_TRACKS..MINE_TRACKS => Double::FIELDS,
        _ => Run::FIELDS,
    }
}

pub fn point(steps: [i16; 3], steps_per_m: f32) -> Vec3 {
    Vec3::from_array(steps.map(f32::from)) / steps_per_m
}

/// The last record of one thing.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub struct Track {
    pub values: Values,
    /// 0 before its first record. No chunk begins so early.
    pub tick: u32,
}

impl Track {
    /// The values that the fields have run on to by a tick.
    #[inline(never)]
    pub fn at(&self, tick: u32, fields: &[Field]) -> Values {
        let ticks = (tick - self.tick).min(i16::MAX as u32) as i16;
        let mut values = self.values;
        for (index, (value, (predict, _))) in values.iter_mut().zip(fields).enumerate() {
            *value = match predict {
                Predict::Countdown => value.saturating_sub(ticks).max(0),
                Predict::Timer if *value != 0 => value.saturating_add(ticks),
                Predict::Moving => {
                    let steps = i32::from(self.values[index + 3]) * i32::from(ticks);
                    value.wrapping_add(steps.div_euclid(VELOCITY_TICKS) as i16)
                }
                Predict::Same | Predict::Trend | Predict::Timer => *value,
            };
        }
        values
    }

    /// What a record is coded against, in a chunk that began at `chunk_tick`.
    pub fn predicted(&self, tick: u32, chunk_tick: u32, fields: &[Field]) -> Values {
        if self.tick < chunk_tick {
            return Values::default();
        }
        self.at(tick, fields)
    }

    pub fn record_at<R: Record>(&self, tick: u32) -> R {
        R::from_values(&self.at(tick, R::FIELDS))
    }
}

/// A body's last two poses.
#[derive(Clone, Copy, Debug, Default)]
pub struct PoseTrack {
    pub earlier: Track,
    pub last: Track,
}

impl PoseTrack {
    /// What the next pose is coded against, in a chunk that began at `chunk_tick`.
    pub fn predicted(&self, chunk_tick: u32) -> Values {
        if self.last.tick < chunk_tick {
            return Values::default();
        }
        let mut values = self.last.values;
        if self.earlier.tick >= chunk_tick {
            for ((value, earlier), field) in
                (values.iter_mut().zip(self.earlier.values)).zip(Pose::FIELDS)
            {
                if field.0 == Predict::Trend {
                    *value = value.wrapping_add(value.wrapping_sub(earlier));
                }
            }
        }
        values
    }

    pub fn push(&mut self, values: Values, tick: u32) {
        self.earlier = std::mem::replace(&mut self.last, Track { values, tick });
    }
}
