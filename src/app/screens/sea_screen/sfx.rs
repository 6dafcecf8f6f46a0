//! A battle's sounds and music, their captions, and the camera shake that goes with them.

use glam::Vec3;

use super::{SeaScreen, match_events};
use crate::app::settings::Settings;
use crate::app::ui::panel::SWEEP_TICKS;
use crate::audio::{Mixer, Sound, distance_attenuation};
use crate::base::maths::ramp;
use crate::sim::combat::{BattleEvent, PLAYER, SubId, Supply, Target};
use crate::sim::mission::Scene;

/// Another vessel's screws are heard from this far.
const SCREWS_HEARD_M: f32 = 110.0;
/// A blast this far off no longer shakes the view.
const SHAKEN_M: f32 = 70.0;
const LOW_AIR_S: f32 = 4.0;

/// The state before a tick, whose changes make sounds.
#[derive(Clone, Copy, PartialEq)]
pub struct PreviousAudioState {
    has_periscope: bool,
    is_breathing: bool,
    /// The address of the task's text, which identifies it, and the task's progress.
    task: Option<(usize, Option<(u16, u16)>)>,
    radio_ticks: u32,
    match_snapshot: Option<match_events::MatchSnapshot>,
}

impl SeaScreen {
    pub(super) fn audio_state(&self) -> PreviousAudioState {
        let own = self.own();
        PreviousAudioState {
            has_periscope: own.periscope.is_some(),
            is_breathing: own.is_surfaced() && !own.is_masked && own.air_s < own.stats.air_s,
            task: self
                .session
                .objective()
                .map(|task| (task.text.as_ptr().addr(), task.progress)),
            radio_ticks: self.session.radio().map_or(u32::MAX, |(_, age)| age),
            match_snapshot: (self.session.scoreboard())
                .map(|standing| match_events::MatchSnapshot::of(standing, &self.session.battle)),
        }
    }

    pub(super) fn play_sounds(
        &mut self,
        before: PreviousAudioState,
        settings: &Settings,
        mixer: &mut Mixer,
    ) {
        self.captions.tick(settings.captions);
        mixer.set_loop(
            Sound::Sea,
            if self.viewpoint.is_above_water() {
                0.3
            } else {
                1.0
            },
            1.0,
        );
        if self.params.scene.is_backdrop() {
            return;
        }
        mixer.set_music(self.session.music());
        self.play_event_sounds(settings.shake, mixer);
        self.play_machinery_loops(mixer);

        let (now, lookout) = (self.audio_state(), self.session.battle.perception(PLAYER));
        let (own, every) = (lookout.own, |ticks: u32| {
            lookout.tick().is_multiple_of(ticks)
        });
        let is_chased = lookout.chasing_torpedo().is_some();
        let cues = [
            (Sound::Periscope, now.has_periscope != before.has_periscope),
            (Sound::Breath, now.is_breathing && !before.is_breathing),
            (
                Sound::Objective,
                now.match_snapshot.is_none() && now.task.is_some() && now.task != before.task,
            ),
            (Sound::Radio, now.radio_ticks < before.radio_ticks),
            (
                Sound::Loaded,
                own.reload_ticks.contains(&1) && own.is_afloat(),
            ),
            (
                Sound::LockTone,
                own.lock.is_some_and(|lock| lock.ticks.is_multiple_of(15)),
            ),
            (Sound::Incoming, is_chased && every(20)),
            (
                Sound::LockAlarm,
                !is_chased && lookout.is_being_locked() && every(24),
            ),
            (
                Sound::LowAir,
                own.is_masked && own.air_s < LOW_AIR_S && every(60),
            ),
            (
                Sound::Ping,
                self.params.scene == Scene::Reef && every(2 * SWEEP_TICKS),
            ),
        ];
        for (sound, _) in cues.into_iter().filter(|(_, is_due)| *is_due) {
            mixer.play(sound);
            self.captions.hear(sound, 1.0, 0.0);
        }
        let states = now.match_snapshot.zip(before.match_snapshot);
        if let Some((text, sound)) = states.and_then(|(now, before)| now.event_since(before)) {
            mixer.play(sound);
            // The player's own "Sunk!" says it better.
            if self.notice.1 < 1.0 || sound != Sound::Point {
                self.notice = (text, 1.0);
            }
        }
    }

    /// A point's pan, from -1 on the left to 1 on the right, and its distance in metres.
    fn pan_and_distance(&self, at: Vec3) -> (f32, f32) {
        let offset = at - self.viewpoint.position;
        (
            offset.normalize_or_zero().dot(self.viewpoint.right()),
            offset.length(),
        )
    }

    fn play_event_sounds(&mut self, shakes: bool, mixer: &mut Mixer) {
        let battle = &self.session.battle;
        let boat = |id: SubId| battle.subs[id].boat.position;
        for event in &battle.events {
            let (sound, at, volume, shake) = match *event {
                BattleEvent::Launch { by, at, homing } => {
                    if homing && by == PLAYER {
                        mixer.play(Sound::Locked);
                    }
                    (
                        if homing { Sound::Homing } else { Sound::Launch },
                        at,
                        0.9,
                        if by == PLAYER { 0.15 } else { 0.0 },
                    )
                }
                BattleEvent::Blast(at) => (Sound::Blast, at, 1.0, 0.6),
                BattleEvent::Bump { by, at, speed } => (
                    Sound::Bump,
                    at,
                    0.3 + ramp(speed, 0.0, 8.0),
                    if by == PLAYER { 0.6 } else { 0.0 },
                ),
                BattleEvent::Hit {
                    target: Target::Sub(PLAYER),
                    from,
                    ..
                } => (Sound::Hit, from, 1.0, 1.5),
                BattleEvent::Sunk { at, .. } => (Sound::Sunk, at, 1.0, 1.0),
                BattleEvent::Ping(by) => (
                    if by == PLAYER {
                        Sound::Sonar
                    } else {
                        Sound::Pinged
                    },
                    boat(by),
                    1.0,
                    0.0,
                ),
                BattleEvent::Mask(PLAYER, on) => (
                    if on { Sound::Mask } else { Sound::Unmask },
                    boat(PLAYER),
                    1.0,
                    0.0,
                ),
                BattleEvent::Supplied(PLAYER, supply) => (
                    if supply == Supply::Repair {
                        Sound::Repair
                    } else {
                        Sound::Ammo
                    },
                    boat(PLAYER),
                    1.0,
                    0.0,
                ),
                BattleEvent::Splash(at) => (Sound::Splash, at, 1.0, 0.0),
                _ => continue,
            };
            let (pan, distance_m) = self.pan_and_distance(at);
            mixer.play_from(sound, volume, pan, distance_m);
            // The player's own shot needs no caption.
            if !matches!(event, BattleEvent::Launch { by: PLAYER, .. }) {
                self.captions
                    .hear(sound, volume * distance_attenuation(distance_m), pan);
            }
            if shakes {
                self.viewpoint
                    .camera
                    .shake(shake * ramp(distance_m, SHAKEN_M, 10.0));
            }
        }
    }

    fn play_machinery_loops(&mut self, mixer: &mut Mixer) {
        let (battle, watched) = (&self.session.battle, self.viewpoint.watched);
        let (sub, planes_rad) = (&battle.subs[watched], self.looks[watched.0].joints_rad[2]);
        let effort = (sub.controls.throttle.abs()
            + (sub.boat.speed_m_per_s() / sub.stats.speed_m_per_s).abs())
            / 2.0;
        let running = if !sub.is_afloat() {
            0.0
        } else if sub.is_masked {
            0.3
        } else {
            1.0
        };
        mixer.set_loop(
            Sound::Engine,
            running * (0.2 + 0.8 * effort),
            0.6 + 0.7 * effort,
        );
        mixer.set_loop(Sound::Tanks, 2.0 * planes_rad.abs(), 1.0 - 0.6 * planes_rad);
        mixer.set_loop(Sound::Leak, f32::from(sub.leak_ticks > 0), 1.0);
        mixer.set_loop(Sound::Wind, f32::from(self.viewpoint.is_above_water()), 1.0);

        let is_audible = |target: &Target| !matches!(*target, Target::Sub(index) if index == watched || battle.subs[index].is_masked);
        let heard = battle
            .targets()
            .filter(is_audible)
            .filter_map(|target| battle.afloat(target))
            .map(|(_, hull, velocity)| {
                let (pan, distance_m) = self.pan_and_distance(hull.a);
                (
                    ramp(distance_m, SCREWS_HEARD_M, 15.0) * ramp(velocity.length(), 0.0, 8.0),
                    pan,
                )
            });
        let (volume, pan) = heard.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        mixer.set_loop_at(Sound::Screws, volume, 1.0, pan);
        self.captions.hear(Sound::Screws, volume, pan);
        self.captions
            .hear(Sound::Leak, f32::from(sub.leak_ticks > 0), 0.0);
    }
}
