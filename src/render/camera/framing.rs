//! Composes the chase view: where the eye must be for the boat to lie under the sight, and how far
//! to tilt the picture.
//!
//! It works in the upright plane through the boat. A point's x is metres ahead of the boat's middle,
//! and its y metres above.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{ChaseCamera, Subject};
use crate::base::maths::{FastMinMax, ramp, unit_vector};
use crate::render::{StereoCamera, TOP_SIZE};
use crate::sim::combat::Sub;

const FOCAL_PX: f32 = StereoCamera::FOCAL_PX * ChaseCamera::ZOOM;
/// The row of the boat's top: just inside the bottom third.
const BOAT_ROW: f32 = 165.0;
/// The rows between the sight and the boat's top. The eye moves only to keep them in this range.
const GAP_ROWS: [f32; 2] = [28.0, 84.0];
/// With fewer rows than the first the eye starts to move aside, and at the second it is fully so.
const CROWDED_ROWS: [f32; 2] = [17.0, 8.0];
/// The sight's lowest row when the boat is beside it, and when it is well above it too, where the
/// water below matters more than the surface.
const BESIDE_ROWS: [f32; 2] = [138.0, 112.0];
/// A boat that is beside the sight is kept this far from the middle column, in either eye.
const MIDDLE_COLUMNS: f32 = 36.0;
/// The view turns no more than this to keep it there.
const MOST_TURN_RAD: f32 = 0.14;
/// Beside the boat, the eye is this far out from its fins.
const SHOULDER_M: f32 = 3.9;
/// For a near target it is this much farther out.
const NEAR_SHOULDER_M: f32 = 1.6;
/// How far a tower stands over the hull's axis. A thin mast may be a little higher.
pub const TOWER_M: f32 = 2.9;
/// With no contact ahead the view centres on the line of fire this far out. A contact's range counts
/// between the two others.
const AIM_M: f32 = 45.0;
const AIM_RANGE_M: [f32; 2] = [22.0, 70.0];
/// The steepest aim that the view follows.
const STEEPEST_RAD: f32 = 0.6;

/// The point that a boat's next torpedo would go to.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub range_m: f32,
    /// Up is positive.
    pub pitch_rad: f32,
}

impl Aim {
    /// With no contact to go by.
    pub fn ahead(pitch_rad: f32) -> Self {
        Self {
            range_m: AIM_M,
            pitch_rad,
        }
    }

    pub fn of(sub: &Sub, lead: Option<Vec3>) -> Self {
        let boat = &sub.boat;
        match lead.map(|lead| lead - boat.position) {
            Some(way) => Self {
                range_m: way.length().clamp(AIM_RANGE_M[0], AIM_RANGE_M[1]),
                pitch_rad: libm::atan2f(way.y, way.xz().length())
                    .clamp(-STEEPEST_RAD, STEEPEST_RAD),
            },
            None => Self {
                range_m: AIM_M,
                // The coming pitch makes up for the camera's lag. The view does not nod with the waves.
                pitch_rad: boat.coming_pitch_rad(&sub.stats) * ramp(boat.position.y, -1.0, -3.0),
            },
        }
    }
}

/// A boat's outline and its aim.
#[derive(Clone, Copy, Debug)]
pub struct Framing {
    aim: Aim,
    sight: Vec2,
    bow: Vec2,
    half_beam_m: f32,
    /// From the eye to the tower. A larger boat is seen from farther off, so all fill the same rows.
    distance_m: f32,
}

impl Framing {
    pub fn new(subject: &Subject, aim: Aim) -> Self {
        let sub = subject.sub;
        let half_m = sub.stats.length_m / 2.0;
        Self {
            aim,
            sight: unit_vector(aim.pitch_rad) * aim.range_m,
            bow: Vec2::new(half_m, half_m * sub.boat.pitch_rad + 0.4),
            half_beam_m: subject.half_beam_m,
            distance_m: 14.8 + half_m + sub.stats.radius_m,
        }
    }

    /// Where the eye would like to be, at a share of its usual distance. `tilt_rad` is how much of
    /// the aim's pitch is the player's looking up or down.
    #[inline(never)]
    pub fn eye(&self, share: f32, tilt_rad: f32) -> Vec2 {
        let distance_m = self.distance_m * share;
        let elevation_rad = |Aim { range_m, pitch_rad }: Aim, gap_rows: f32| {
            (gap_rows / FOCAL_PX * (range_m + distance_m) + TOWER_M) / range_m - pitch_rad
        };
        let usual = Aim::ahead(tilt_rad + 0.5 * (self.aim.pitch_rad - tilt_rad).at_least(0.0));
        let [lowest, highest] = GAP_ROWS.map(|rows| elevation_rad(self.aim, rows));
        let way =
            unit_vector((elevation_rad(usual, GAP_ROWS[0]).at_least(lowest)).at_most(highest));
        Vec2::new(-way.x * distance_m, TOWER_M + way.y * distance_m)
    }

    /// The rows from the sight down to the boat's top. It is negative once the boat is the higher.
    #[inline(never)]
    pub fn gap_rows(&self, eye: Vec2) -> f32 {
        let to_sight = (self.sight - eye).normalize_or(Vec2::X);
        let sine = |point: Vec2| (point - eye).normalize_or(Vec2::X).perp_dot(to_sight);
        sine(Vec2::Y * TOWER_M).at_most(sine(self.bow)) * FOCAL_PX
    }

    /// How far from the boat's axis an eye is, once it is beside it.
    pub fn shoulder_m(&self) -> f32 {
        let nearness = ramp(self.aim.range_m, AIM_M, AIM_RANGE_M[0]);
        self.half_beam_m + SHOULDER_M + NEAR_SHOULDER_M * nearness
    }

    /// How much an eye must move aside for the boat to clear the sight, from 0 to 1.
    pub fn crowding(&self, eye: Vec2) -> f32 {
        ramp(self.gap_rows(eye), CROWDED_ROWS[0], CROWDED_ROWS[1])
    }

    /// The pitch that puts the boat in the bottom third. Once the eye is beside the boat, from 0 to
    /// 1, the sight may come back up towards the middle.
    pub fn pitch_rad(&self, eye: Vec2, beside: f32) -> f32 {
        let gap_rows = self.gap_rows(eye);
        let over_the_boat = BOAT_ROW - gap_rows.clamp(-8.0, GAP_ROWS[1] + 20.0);
        let [low, high] = BESIDE_ROWS;
        let lowest = low + (high - low) * ramp(gap_rows, 0.0, -50.0);
        // Nor is there any use in tilting after a boat that is far above the sight.
        let freedom = beside.at_least(ramp(gap_rows, -20.0, -60.0));
        let row = over_the_boat - (over_the_boat - lowest).at_least(0.0) * freedom;
        self.pitch_for_row(eye, row)
    }

    /// The pitch that keeps the sight in its usual row, wherever that leaves the boat.
    #[cold]
    pub fn steady_pitch_rad(&self, eye: Vec2) -> f32 {
        self.pitch_for_row(eye, BOAT_ROW - GAP_ROWS[0])
    }

    fn pitch_for_row(&self, eye: Vec2, row: f32) -> f32 {
        let way = self.sight - eye;
        libm::atan2f(way.y, way.x) + (row - TOP_SIZE.y / 2.0) / FOCAL_PX
    }

    /// How far an eye that is beside the boat must turn from the sight, for the boat's bow and fins to
    /// be out of the middle of the picture. The eye's z is metres to starboard.
    pub fn turn_away_rad(&self, eye: Vec3) -> f32 {
        let aside_m = eye.z.abs();
        let boat_rad = (aside_m - self.half_beam_m) / (0.4 * self.bow.x - eye.x).at_least(1.0);
        let sight_rad = aside_m / self.sight_ahead_m(eye.xy());
        (MIDDLE_COLUMNS / FOCAL_PX - (boat_rad - sight_rad)).clamp(0.0, MOST_TURN_RAD)
    }

    /// How far ahead of an eye the sight is.
    pub fn sight_ahead_m(&self, eye: Vec2) -> f32 {
        self.sight.x - eye.x
    }
}
