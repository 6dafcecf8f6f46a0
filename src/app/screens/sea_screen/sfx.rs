//! A battle's sounds and music, their captions, and the camera shake that goes with them.

use glam::Vec3;

use super::distress;
use super::hud_state::HudState;
use super::match_events::MatchSnapshot;
use super::music;
use super::presentation::Presentation;
use super::viewpoint::Viewpoint;
use crate::app::settings::Settings;
use crate::app::ui::hud::{HudNotice, ThreatKind};
use crate::app::ui::panel::SWEEP_TICKS;
use crate::audio::{FRIENDLY_SCREWS_VOLUME, Mixer, Sound, distance_attenuation};
use crate::base::maths::{direction, ramp};
use crate::render::{Cue, CueKind, HaloclineView};
use crate::sim::combat::{
    AbilityRefusal, BattleEvent, Bearing, BearingKind, PLAYER, SubId, Supply, Target,
};
use crate::sim::mission::{PlaySession, Scene};
use crate::sim::sea::Family;

/// Another vessel's screws are heard from this far.
const SCREWS_HEARD_M: f32 = 110.0;
/// A bearing has no range, so its screws are as loud as this at most, and its ping sounds as if from
/// this far.
const BEARING_VOLUME: f32 = 0.7;
const BEARING_PING_M: f32 = 60.0;
/// A blast this far off no longer shakes the view.
const SHAKEN_M: f32 = 70.0;
/// Under the halocline, the sea's own sound is this much deeper.
const BRINE_SPEED: f32 = 0.62;
const LOW_AIR_S: f32 = 4.0;

/// The part of the state of play whose changes make sounds.
#[derive(Clone, Copy, PartialEq)]
pub struct AudioState {
    has_periscope: bool,
    is_breathing: bool,
    has_contact: bool,
    is_ability_waiting: bool,
    /// The address of the objective's text, which identifies it, and the objective's progress.
    objective: Option<(usize, Option<(u16, u16)>)>,
    radio_ticks: u32,
    rescued: usize,
    match_snapshot: Option<MatchSnapshot>,
}

impl AudioState {
    pub fn of(session: &PlaySession) -> Self {
        let own = &session.battle.subs[PLAYER];
        Self {
            has_periscope: own.periscope.is_some(),
            is_breathing: own.is_surfaced() && !own.is_masked && own.air_s < own.stats.air_s,
            is_ability_waiting: own.ability.wait_ticks > 0,
            has_contact: !session.battle.contacts(own.team).is_empty(),
            objective: session
                .objective()
                .map(|objective| (objective.text.as_ptr().addr(), objective.progress)),
            rescued: session
                .castaways()
                .iter()
                .filter(|it| it.is_aboard())
                .count(),
            radio_ticks: session.radio().map_or(u32::MAX, |(_, age)| age),
            match_snapshot: (session.scoreboard())
                .map(|scoreboard| MatchSnapshot::of(scoreboard, &session.battle)),
        }
    }
}

/// Plays one tick's sounds, as they are heard from a viewpoint.
pub struct Listener<'a> {
    pub session: &'a PlaySession,
    pub scene: Scene,
    pub presentation: &'a Presentation,
    /// Loud sounds shake it.
    pub viewpoint: &'a mut Viewpoint,
    /// Sounds leave their captions and notices here.
    pub hud: &'a mut HudState,
}

impl Listener<'_> {
    /// `before` is the state that the tick started with.
    pub fn play(&mut self, before: AudioState, settings: &Settings, mixer: &mut Mixer) {
        self.hud.captions.tick(settings.captions);
        let halocline = self.presentation.spectacle.halocline.as_ref();
        let is_in_brine = halocline.is_some_and(HaloclineView::is_overhead);
        mixer.set_loop(
            Sound::Sea,
            if self.viewpoint.is_above_water() {
                0.3
            } else {
                1.0
            },
            if is_in_brine { BRINE_SPEED } else { 1.0 },
        );
        if self.scene.is_backdrop() {
            return;
        }
        mixer.set_music(self.session.music());
        mixer.set_intensity(|| {
            let is_threatened = self.hud.threat.is_some_and(|threat| threat.is_live());
            music::intensity(self.session, self.viewpoint.watched, is_threatened)
        });
        self.play_event_sounds(settings.shake, mixer);
        for cue in &self.presentation.spectacle.cues {
            self.play_spectacle(cue, settings.shake, mixer);
        }
        self.play_machinery_loops(mixer);

        let now = AudioState::of(self.session);
        self.play_alarm(mixer);
        self.play_distress_call(now.rescued > before.rescued, mixer);
        self.play_cues(&before, &now, mixer);
        self.announce_match_event(&before, &now, mixer);
    }

    /// Sounds the alarm of a threat from its side, as soon as it is warned of.
    fn play_alarm(&mut self, mixer: &mut Mixer) {
        let Some(threat) = self.hud.threat.filter(|threat| threat.is_live()) else {
            return;
        };
        let (sound, every_ticks) = match threat.kind {
            ThreatKind::Homing | ThreatKind::Torpedo | ThreatKind::Ram => (Sound::Incoming, 20),
            ThreatKind::Lock | ThreatKind::Mine | ThreatKind::Special(_) => (Sound::LockAlarm, 24),
            // Their splash has been heard.
            ThreatKind::Charges => return,
        };
        if threat.age_ticks.is_multiple_of(every_ticks) {
            let pan = threat
                .offset
                .normalize_or_zero()
                .dot(self.viewpoint.right());
            mixer.play_at(sound, 1.0, pan);
            self.hud.captions.hear(sound, 1.0, pan);
        }
    }

    /// Taps the nearest SOS from its side, or welcomes whoever has just come aboard.
    fn play_distress_call(&mut self, is_answered: bool, mixer: &mut Mixer) {
        if is_answered {
            mixer.play(Sound::Point);
            self.hud.notice = HudNotice::new("Castaway aboard!");
        } else if let Some(castaway) = distress::loudest(self.session)
            && let Some(sound) = distress::sound_at(self.session.battle.tick)
        {
            let (pan, _) = self.pan_and_distance(castaway.position);
            let volume = 0.15 + 0.85 * castaway.loudness;
            mixer.play_at(sound, volume, pan);
            self.hud.captions.hear(sound, volume, pan);
        }
    }

    /// Plays the sounds of what has changed in the player's boat and objective.
    fn play_cues(&mut self, before: &AudioState, now: &AudioState, mixer: &mut Mixer) {
        let perception = self.session.battle.perception(PLAYER);
        let own = perception.own;
        let every = |ticks: u32| perception.tick().is_multiple_of(ticks);
        let cues = [
            (Sound::Periscope, now.has_periscope != before.has_periscope),
            (Sound::Contact, now.has_contact && !before.has_contact),
            (
                Sound::Ready,
                before.is_ability_waiting && AbilityRefusal::of(own, false).is_none(),
            ),
            (Sound::Breath, now.is_breathing && !before.is_breathing),
            (
                Sound::Objective,
                now.match_snapshot.is_none()
                    && now.objective.is_some()
                    && now.objective != before.objective,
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
            (
                Sound::LowAir,
                own.is_masked && own.air_s < LOW_AIR_S && every(60),
            ),
            (
                Sound::Ping,
                self.scene == Scene::Reef && every(2 * SWEEP_TICKS),
            ),
        ];
        for (sound, _) in cues.into_iter().filter(|(_, is_due)| *is_due) {
            mixer.play(sound);
            self.hud.captions.hear(sound, 1.0, 0.0);
        }
    }

    fn announce_match_event(&mut self, before: &AudioState, now: &AudioState, mixer: &mut Mixer) {
        let states = now.match_snapshot.zip(before.match_snapshot);
        if let Some((text, sound)) = states.and_then(|(now, before)| now.event_since(before)) {
            mixer.play(sound);
            // The player's own "Sunk!" says it better.
            if self.hud.notice.left < 1.0 || sound != Sound::Point {
                self.hud.notice = HudNotice::new(text);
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

    fn pan_of(&self, bearing: Bearing) -> f32 {
        direction(bearing.rad, 0.0).dot(self.viewpoint.right())
    }

    /// Whether the team knows where a boat or a ship is. Any other is heard only as a bearing.
    fn is_placed(&self, target: Target) -> bool {
        let battle = &self.session.battle;
        let team = battle.subs[PLAYER].team;
        battle.afloat(target).is_some_and(|(its, ..)| its == team)
            || (battle.contacts(team).iter()).any(|it| it.is_live && it.target == target)
    }

    #[cold]
    fn play_unplaced_ping(&mut self, mixer: &mut Mixer) {
        let mut bearings = self.presentation.bearings.iter().copied();
        let ping = bearings.find(|it| it.kind == BearingKind::Ping);
        let pan = ping.map_or(0.0, |bearing| self.pan_of(bearing));
        mixer.play_from(Sound::Pinged, 1.0, pan, BEARING_PING_M);
        let level = distance_attenuation(BEARING_PING_M);
        self.hud.captions.hear(Sound::Pinged, level, pan);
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
                BattleEvent::Ping(by) if !self.is_placed(Target::Sub(by)) => {
                    self.play_unplaced_ping(mixer);
                    continue;
                }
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
                BattleEvent::Ability { by, at }
                    if battle.perception(PLAYER).notices_ability(by, at)
                        && let Some(family) = battle.subs[by].family() =>
                {
                    let kicks = by == PLAYER && matches!(family, Family::Ram | Family::Spread);
                    (
                        ability_sound(family),
                        at,
                        1.0,
                        if kicks { 0.4 } else { 0.0 },
                    )
                }
                BattleEvent::DecoyBurst { at, .. } => (Sound::Decoy, at, 1.0, 0.0),
                _ => continue,
            };
            let (pan, distance_m) = self.pan_and_distance(at);
            mixer.play_from(sound, volume, pan, distance_m);
            // The player's own shot or ability needs no caption.
            if !matches!(
                event,
                BattleEvent::Launch { by: PLAYER, .. } | BattleEvent::Ability { by: PLAYER, .. }
            ) {
                self.hud
                    .captions
                    .hear(sound, volume * distance_attenuation(distance_m), pan);
            }
            if shakes {
                self.viewpoint
                    .camera
                    .shake(shake * ramp(distance_m, SHAKEN_M, 10.0));
            }
        }
    }

    #[cold]
    fn play_spectacle(&mut self, cue: &Cue, shakes: bool, mixer: &mut Mixer) {
        // Each layer is a sound, its volume, and a distance that is added to make it duller.
        let (layers, shake): (&[(Sound, f32, f32)], f32) = match cue.kind {
            CueKind::Crossing => (&[(Sound::Layer, 1.0, 0.0)], 0.2),
            CueKind::Blast => (&[(Sound::Blast, 0.7, 0.0)], 0.6),
            CueKind::Break => (
                &[
                    (Sound::Blast, 1.0, 0.0),
                    (Sound::Sunk, 1.0, 0.0),
                    (Sound::Bump, 1.0, 0.0),
                ],
                1.6,
            ),
            CueKind::Landing => (&[(Sound::Bump, 1.0, 30.0), (Sound::Blast, 0.7, 120.0)], 0.5),
        };
        let (pan, distance_m) = self.pan_and_distance(cue.at);
        for &(sound, volume, muffling_m) in layers {
            mixer.play_from(sound, volume * cue.strength, pan, distance_m + muffling_m);
        }
        if shakes {
            let nearness = ramp(distance_m, SHAKEN_M + 40.0 * cue.strength, 10.0);
            self.viewpoint.camera.shake(shake * cue.strength * nearness);
        }
    }

    fn play_machinery_loops(&mut self, mixer: &mut Mixer) {
        let battle = &self.session.battle;
        let watched = self.viewpoint.watched;
        let sub = &battle.subs[watched];
        let planes_rad = self.presentation.boats[watched.0].joints_rad[2];
        let effort = (sub.controls.throttle.abs()
            + (sub.boat.speed_m_per_s() / sub.stats.speed_m_per_s).abs())
            / 2.0;
        let running = if !sub.is_afloat() {
            0.0
        } else if sub.is_masked || sub.is_silent() {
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

        let is_audible = |target: &Target| !matches!(*target, Target::Sub(index) if index == watched || battle.subs[index].is_hidden());
        let heard = battle
            .targets()
            .filter(|target| is_audible(target) && self.is_placed(*target))
            .filter_map(|target| battle.apparent(target))
            .map(|(team, hull, velocity)| {
                let share = if team == sub.team {
                    FRIENDLY_SCREWS_VOLUME
                } else {
                    1.0
                };
                let (pan, distance_m) = self.pan_and_distance(hull.a);
                (
                    share
                        * ramp(distance_m, SCREWS_HEARD_M, 15.0)
                        * ramp(velocity.length(), 0.0, 8.0),
                    pan,
                )
            });
        let bearings = (self.presentation.bearings.iter().copied())
            .filter(|bearing| bearing.kind == BearingKind::Screws)
            .map(|bearing| (BEARING_VOLUME * bearing.strength, self.pan_of(bearing)));
        let loudest = heard.chain(bearings).max_by(|a, b| a.0.total_cmp(&b.0));
        let (volume, pan) = loudest.unwrap_or_default();
        mixer.set_loop_at(Sound::Screws, volume, 1.0, pan);
        self.hud.captions.hear(Sound::Screws, volume, pan);
        self.hud
            .captions
            .hear(Sound::Leak, f32::from(sub.leak_ticks > 0), 0.0);
    }
}

fn ability_sound(family: Family) -> Sound {
    match family {
        Family::Mend => Sound::Mend,
        Family::Decoy => Sound::Decoy,
        Family::Ram => Sound::Ram,
        Family::Silent => Sound::Silent,
        Family::Spread => Sound::Spread,
        Family::Mine => Sound::Mine,
    }
}
