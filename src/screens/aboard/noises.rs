//! What the player hears aboard, its captions, and the notices that say what it means.

use glam::{Vec2, Vec3Swizzles};

use super::Aboard;
use crate::audio::{Mixer, Sound, Tune};
use crate::maths::{Limit, TICK_S, ramp};
use crate::salvage::heist::{Alert, Happening, Phase};
use crate::settings::Settings;

/// Nothing is heard from further than this.
const EARSHOT_M: f32 = 13.0;
const NOTICE_S: f32 = 2.5;

impl Aboard {
    pub(super) fn make_noises(&mut self, settings: &Settings, mixer: &mut Mixer) {
        let deck = self.heist.deck();
        mixer.set_loop(Sound::Sea, if deck.is_some() { 0.35 } else { 1.0 }, 1.0);
        mixer.set_loop(Sound::Engine, if deck.is_some() { 0.18 } else { 0.0 }, 0.55);
        mixer.set_music(match (self.heist.phase(), deck.map(|deck| deck.alert())) {
            (Phase::Night, Some(Alert::Chasing)) => Some(Tune::Battle),
            // The taps must be heard.
            (Phase::Night, _) if deck.is_some_and(|deck| deck.pipes.is_tapping()) => None,
            (Phase::Night | Phase::Dusk, _) => Some(Tune::Stealth),
            (Phase::Opening | Phase::Inspection | Phase::Ending, _) => Some(Tune::Menu),
            _ => None,
        });
        self.notice.1 = (self.notice.1 - TICK_S / NOTICE_S).at_least(0.0);
        self.captions.tick(settings.captions);
        let Some(deck) = deck else { return };
        if deck.pipes.is_down() {
            mixer.signal();
        }
        let (here, ahead) = (
            deck.player.at,
            deck.player.gaze().xz().normalize_or(Vec2::NEG_Y),
        );
        // A guard's voice carries, wherever he is.
        let towards = |guard: Vec2| here + (guard - here).normalize_or_zero() * 0.01;
        for happening in self.heist.happenings() {
            let (sound, volume, at, words) = match *happening {
                Happening::Footstep { is_loud: true } => (Sound::Step, 0.7, here, ""),
                Happening::Footstep { .. } => (Sound::Step, 0.2, here, ""),
                Happening::GuardStep(at) => (Sound::Boot, 1.0, at, ""),
                Happening::DoorOpened(at) => (Sound::Door, 0.8, at, ""),
                Happening::DoorShut(at) => (Sound::Latch, 0.8, at, ""),
                Happening::Bell => (
                    Sound::Bell,
                    1.0,
                    here,
                    "The bell: the guards are about to change rooms",
                ),
                Happening::Alerted(_, Alert::Calm) => continue,
                Happening::Alerted(at, Alert::Suspicious) => {
                    (Sound::Query, 0.8, towards(at), "\"Eh?\"")
                }
                Happening::Alerted(at, Alert::Searching) => {
                    (Sound::Query, 1.0, towards(at), "\"Who's there?\"")
                }
                Happening::Alerted(at, Alert::Chasing) => {
                    (Sound::Whistle, 1.0, towards(at), "A whistle! Run, and hide")
                }
                Happening::Hid | Happening::CameOut => (Sound::Latch, 0.6, here, ""),
                Happening::Climbed => (Sound::Periscope, 1.0, here, ""),
                Happening::Remembered => (Sound::Mask, 0.8, here, ""),
                Happening::Forgot => (
                    Sound::Unmask,
                    0.8,
                    here,
                    "You can remember no more of this floor",
                ),
                Happening::Slept => (Sound::Breath, 0.7, here, ""),
                Happening::PlantCame => (
                    Sound::Objective,
                    1.0,
                    here,
                    "The guard winks, and raises a spanner",
                ),
                Happening::Tap { is_down: true } => (Sound::Tap, 1.0, here, ""),
                Happening::Tap { .. } | Happening::Tapped(_) => continue,
                Happening::Refused => (Sound::Refuse, 1.0, here, "The lock holds"),
                Happening::Unlocked => (Sound::Locked, 1.0, here, "The lock turns"),
                Happening::Caught => (Sound::Defeat, 1.0, here, ""),
                Happening::TookPrize => (Sound::Medal, 1.0, here, ""),
            };
            let way = at - here;
            let muffled = if deck.sees(here, at) { 1.0 } else { 0.5 };
            let volume = volume * muffled * ramp(way.length(), EARSHOT_M, 1.0);
            let pan = way.normalize_or_zero().dot(ahead.perp());
            if volume > 0.02 {
                mixer.play_at(sound, volume, pan);
            }
            // The player needs no telling of their own locker.
            if !matches!(happening, Happening::Hid | Happening::CameOut) {
                self.captions.hear(sound, volume, pan);
            }
            if !words.is_empty() {
                self.notice = (words, 1.0);
            }
        }
    }
}
