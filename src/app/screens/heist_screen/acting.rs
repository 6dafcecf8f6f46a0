//! What the guards do with their faces and hands. It follows the state of play, and never changes it.

use glam::{Vec2, Vec3};

use crate::base::maths::{FastMinMax, TICK_S, bearing_of, ease, ramp, rough_sine, wrap_rad};
use crate::render::interior::{Expression, Gait, Gesture, Grip, GuardFigure, GuardPose};
use crate::sim::heist::dimensions::MAX_ROOMS;
use crate::sim::heist::play::{Alert, FloorState, Guard, Heist, HeistPhase};

/// A captor holds the player at this distance, which keeps his fist behind the screen's plane.
pub const ARMS_LENGTH_M: f32 = 1.05;
/// From the start of a capture, when he has hold of the tie and when he stops shaking it.
const GRABBED_S: f32 = 0.45;
const SHAKEN_S: f32 = 1.25;
/// The lag of a limb behind its pose.
const LIMB_S: f32 = 0.09;
/// By day the crew salute an inspector who is this near, and ahead of them.
const SALUTE_M: f32 = 2.6;
/// A bored guard yawns once in each round, and later scratches his head.
const ROUND_TICKS: u32 = 780;
const YAWN_TICKS: std::ops::Range<u32> = 200..320;
const SCRATCH_TICKS: std::ops::Range<u32> = 560..660;
const BLINK_EVERY_TICKS: u32 = 190;
const BLINK_TICKS: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Walk,
    Idle,
    Yawn,
    Scratch,
    /// With how far to his left the inspector is.
    Salute(f32),
    Peer,
    Whistle,
    Run,
    /// With the seconds since the capture.
    Collar(f32),
    Befriend {
        is_winking: bool,
    },
}

impl Act {
    /// `clock` is the guard's own count of ticks.
    fn of_guard(guard: &Guard, floor_state: &FloorState, clock: u32) -> Self {
        let way = floor_state.player.at - guard.at;
        let left_rad = || wrap_rad(guard.bearing_rad - bearing(way));
        let moment = clock % ROUND_TICKS;
        match guard.alert {
            Alert::Chasing if guard.is_whistling(&floor_state.guards.params) => Self::Whistle,
            Alert::Chasing => Self::Run,
            Alert::Suspicious | Alert::Searching => Self::Peer,
            Alert::Calm
                if !floor_state.is_night()
                    && way.length_squared() < SALUTE_M * SALUTE_M
                    && left_rad().abs() < 1.2 =>
            {
                Self::Salute(left_rad())
            }
            Alert::Calm if YAWN_TICKS.contains(&moment) => Self::Yawn,
            Alert::Calm if guard.is_walking => Self::Walk,
            Alert::Calm if SCRATCH_TICKS.contains(&moment) => Self::Scratch,
            Alert::Calm => Self::Idle,
        }
    }

    fn pose(self, guard: &Guard, clock: u32) -> GuardPose {
        let wave = |per_s: f32| rough_sine((clock % ROUND_TICKS) as f32 * TICK_S * per_s);
        let swing = rough_sine(guard.stride) * f32::from(guard.is_walking);
        let calm = if clock % BLINK_EVERY_TICKS < BLINK_TICKS {
            Expression::Blink
        } else {
            Expression::Calm
        };
        let (expression, grip, wrist, head_rad, lean_rad) = match self {
            Self::Walk => (
                calm,
                Grip::Fist,
                [-0.35, -0.55, -0.22 * swing],
                [0.0, 0.0, 0.04 * swing],
                0.03,
            ),
            Self::Idle => (
                calm,
                Grip::Fist,
                [-0.3, -0.42, 0.02],
                [0.0, 0.3 * wave(3.0 / 13.0), 0.0],
                0.015 * wave(4.0 / 13.0),
            ),
            Self::Yawn => (
                Expression::Yawn,
                Grip::Fist,
                [-0.42, 0.38, 0.04],
                [0.3, 0.0, 0.12],
                -0.12,
            ),
            Self::Scratch => (
                calm,
                Grip::Open,
                [-0.25, 0.14 + 0.025 * wave(4.0), 0.06],
                [-0.05, 0.0, -0.2],
                0.0,
            ),
            Self::Salute(left_rad) => (
                Expression::Smile,
                Grip::Open,
                [-0.25, 0.13, -0.13],
                [0.06, 0.7 * left_rad, 0.0],
                -0.05,
            ),
            Self::Peer => (
                Expression::Wary,
                Grip::Open,
                [-0.23, 0.22, -0.2],
                [-0.04, 0.2 * wave(6.0 / 13.0), 0.1],
                0.24,
            ),
            Self::Whistle => (
                Expression::Whistle,
                Grip::Open,
                [-0.4, 0.4, -0.12 + 0.08 * wave(3.0)],
                [0.1, 0.0, 0.04 * wave(7.0)],
                -0.1,
            ),
            Self::Run => (
                Expression::Shout,
                Grip::Open,
                [-0.26, -0.1 + 0.1 * swing, -0.46],
                [0.0; 3],
                0.26,
            ),
            Self::Collar(..GRABBED_S) => (
                Expression::Shout,
                Grip::Open,
                [-0.24, 0.04, -0.3],
                [0.0; 3],
                0.1,
            ),
            Self::Collar(..SHAKEN_S) => (
                Expression::Shout,
                Grip::Tie,
                [-0.15, -0.04 + 0.03 * wave(4.0), -0.3],
                [0.0, 0.0, 0.08 * wave(2.0)],
                0.2,
            ),
            Self::Collar(_) => (
                Expression::Smug,
                Grip::Tie,
                [-0.17, -0.04, -0.32],
                [0.04, -0.14, 0.14],
                0.1,
            ),
            Self::Befriend { is_winking: true } => (
                Expression::Wink,
                Grip::Fist,
                [-0.35, -0.58, 0.0],
                [0.0, -0.12, 0.16],
                0.08,
            ),
            Self::Befriend { is_winking: false } => (
                Expression::Smile,
                Grip::Fist,
                [-0.35, -0.58, 0.0],
                [0.0; 3],
                0.0,
            ),
        };
        GuardPose {
            gait: match self {
                Self::Befriend { .. } => Gait::Standing,
                _ if !guard.is_walking => Gait::Standing,
                Self::Run => Gait::Running,
                _ => Gait::Walking,
            },
            expression,
            grip,
            wrist: wrist.into(),
            head_rad: head_rad.into(),
            lean_rad,
        }
    }
}

/// The figure of each guard on a floor.
#[derive(Debug, Default)]
pub struct Acting {
    figures: arrayvec::ArrayVec<GuardFigure, MAX_ROOMS>,
    ticks: u32,
    /// The index of the guard who has caught the player.
    captor: Option<usize>,
}

impl Acting {
    /// `gesture` is the accomplice's, while he is at work.
    pub fn tick(&mut self, heist: &Heist, floor_state: &FloorState, gesture: Option<Gesture>) {
        self.ticks += 1;
        let player = floor_state.player.at;
        let is_caught = heist.phase() == HeistPhase::Caught;
        let captor = (floor_state.guards.nearest_chaser(player)).filter(|_| is_caught);
        for (index, guard) in floor_state
            .guards
            .members
            .iter()
            .take(MAX_ROOMS)
            .enumerate()
        {
            let clock = self.ticks + 277 * index as u32;
            let gesture = gesture.filter(|_| guard.is_friend);
            let is_captor = captor.is_some_and(|it| std::ptr::eq(it, guard));
            let act = match gesture {
                _ if is_captor => Act::Collar(heist.phase_ticks() as f32 * TICK_S),
                Some(gesture) => Act::Befriend {
                    is_winking: gesture.wink > 0.0,
                },
                None => Act::of_guard(guard, floor_state, clock),
            };
            let mut figure = GuardFigure {
                index,
                position: guard.at,
                bearing_rad: guard.bearing_rad,
                stride: guard.stride,
                suspicion: match guard.alert {
                    _ if is_captor => 0.0,
                    Alert::Chasing => 1.0,
                    _ => guard.suspicion,
                },
                pose: act.pose(guard, clock),
                gesture,
            };
            let Some(last) = self.figures.get_mut(index) else {
                self.figures.push(figure);
                continue;
            };
            let share = ease(0.0, 1.0, LIMB_S);
            let pose = &mut figure.pose;
            pose.wrist = last.pose.wrist.lerp(pose.wrist, share);
            // Never quite level, so that nothing decays into denormals.
            pose.head_rad = last.pose.head_rad.lerp(pose.head_rad + 1e-4, share);
            pose.lean_rad = ease(last.pose.lean_rad, pose.lean_rad + 1e-4, LIMB_S);
            // A sleeper's visitor is put in his place in the tick that he catches them.
            if is_captor && self.captor.replace(index).is_some() {
                let away = (guard.at - player).normalize_or(Vec2::X);
                let stand = player + away * guard.at.distance(player).at_least(ARMS_LENGTH_M);
                figure.position = last.position.lerp(stand, share);
                figure.bearing_rad =
                    last.bearing_rad + wrap_rad(bearing(-away) - last.bearing_rad) * share;
            }
            *last = figure;
        }
    }

    pub fn figures(&self) -> &[GuardFigure] {
        &self.figures
    }

    pub fn captor(&self) -> Option<&GuardFigure> {
        self.figures.get(self.captor?)
    }
}

/// How far the player is jerked up by the collar, so long after a capture.
pub fn shaking_m(seconds: f32) -> f32 {
    let strength =
        ramp(seconds, GRABBED_S, GRABBED_S + 0.1) * ramp(seconds, SHAKEN_S, SHAKEN_S - 0.2);
    0.05 * strength * rough_sine(seconds * 4.0)
}

fn bearing(way: Vec2) -> f32 {
    bearing_of(Vec3::new(way.x, 0.0, way.y))
}

#[cfg(test)]
mod tests {
    use super::super::staging::Staging;
    use super::*;
    use crate::audio::{Clips, Mixer};
    use crate::sim::heist::play::{HeistInput, Prompt, testing};

    /// Plays a first floor with a player who walks into the first guard's room and stands there.
    /// `watch` sees each tick, until there is a capture and that is over.
    fn loiter(seed: u64, is_night: bool, mut watch: impl FnMut(&Heist, &Staging)) {
        let mut heist = testing::heist("salvage-1", seed, 2);
        heist.skip_to(0, is_night);
        testing::load(&mut heist);
        let FloorState { floor, guards, .. } = heist.floor_state().unwrap();
        let room = floor.room_at(guards.members.iter().next().unwrap().at);
        let door = floor.passage_door(room.unwrap());
        let mut route = vec![door.at + door.across * 0.7, door.at.with_x(0.0)];
        let mixer = &mut Mixer::new(Clips::default());
        let mut staging = Staging::default();
        for _ in 0..6000 {
            let player = &heist.floor_state().unwrap().player;
            route.pop_if(|goal| goal.distance(player.at) < 0.15);
            let mut input = HeistInput::default();
            if let Some(&goal) = route.last() {
                let off_rad = wrap_rad(bearing(goal - player.at) - player.bearing_rad);
                input.turn = (4.0 * off_rad).clamp(-1.0, 1.0);
                input.walk = 0.4 * f32::from(off_rad.abs() < 0.2);
                input.interact =
                    route.len() == 1 && matches!(heist.prompt(), Some(Prompt::Open(_)));
            }
            heist.tick(&input);
            if heist.is_changing_scene() {
                break;
            }
            staging.tick(&heist, (&input, false), 0, mixer);
            watch(&heist, &staging);
        }
    }

    #[test]
    fn a_guard_who_finds_the_player_peers_whistles_runs_and_gloats_in_that_order() {
        let mut faces = [Vec::new(), Vec::new()];
        let mut captor = None;
        let mut has_run = false;
        loiter(1, true, |_, staging| {
            for figure in staging.acting.figures() {
                faces[figure.index].push(figure.pose.expression);
                has_run |= figure.pose.gait == Gait::Running;
            }
            captor = staging.acting.captor().map(|it| it.index);
        });
        let faces = &mut faces[captor.unwrap()];
        faces.dedup();
        use Expression::*;
        assert!(
            faces.ends_with(&[Wary, Whistle, Shout, Smug]) && faces.contains(&Blink),
            "{faces:?}"
        );
        assert!(has_run);
    }

    #[test]
    fn by_day_the_crew_yawn_and_smile_at_the_inspector() {
        let mut faces = std::collections::BTreeSet::new();
        loiter(1, false, |_, staging| {
            faces.extend(staging.acting.figures().iter().map(|it| it.pose.expression));
        });
        use Expression::*;
        assert_eq!(faces, [Calm, Blink, Yawn, Smile].into());
    }

    #[test]
    fn a_captor_faces_the_camera_from_arms_length_in_the_middle_of_the_picture() {
        for seed in 1..=3 {
            let mut shown_ticks = 0;
            loiter(seed, true, |heist, staging| {
                let Some(captor) = staging.acting.captor().filter(|_| heist.phase_ticks() > 50)
                else {
                    return;
                };
                let camera = staging.camera(&heist.floor_state().unwrap().player, 1.0);
                let way = Vec3::new(captor.position.x, 1.56, captor.position.y) - camera.position;
                assert!((way.length() - ARMS_LENGTH_M).abs() < 0.15, "{way}");
                assert!(way.normalize().dot(camera.forward) > 0.99);
                assert!(wrap_rad(captor.bearing_rad - bearing_of(-way)).abs() < 0.1);
                shown_ticks += 1;
            });
            assert!(shown_ticks > 90, "seed {seed}");
        }
    }
}
