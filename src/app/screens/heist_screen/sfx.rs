//! The heist's sounds and music, their captions, and the notices that explain them.

use glam::{Vec2, Vec3Swizzles};

use super::hud::HeistHud;
use crate::app::ui::hud::HudNotice;
use crate::audio::{Intensity, Mixer, Sound};
use crate::base::maths::ramp;
use crate::sim::Tune;
use crate::sim::heist::play::{Alert, FloorState, Heist, HeistEvent, HeistPhase};

/// Nothing is heard from further than this.
const EARSHOT_M: f32 = 13.0;

/// Sets the music and the looping sounds for a tick.
pub fn play_ambience(heist: &Heist, mixer: &mut Mixer) {
    let floor_state = heist.floor_state();
    mixer.set_loop(
        Sound::Sea,
        if floor_state.is_some() { 0.35 } else { 1.0 },
        1.0,
    );
    mixer.set_loop(
        Sound::Engine,
        if floor_state.is_some() { 0.18 } else { 0.0 },
        0.55,
    );
    let alert = floor_state.map_or(Alert::Calm, |floor_state| floor_state.guards.alert());
    let is_tapping = floor_state.is_some_and(|floor_state| floor_state.tapper.is_tapping());
    mixer.set_music(match heist.phase() {
        // No music, so that the taps can be heard.
        HeistPhase::Night if is_tapping && alert != Alert::Chasing => None,
        HeistPhase::Night | HeistPhase::Dusk => Some(Tune::Night),
        HeistPhase::Opening | HeistPhase::Inspection | HeistPhase::Ending => Some(Tune::Inspection),
        _ => None,
    });
    mixer.set_intensity(|| match alert {
        Alert::Calm | Alert::Suspicious => Intensity::Low,
        Alert::Searching => Intensity::High,
        Alert::Chasing => Intensity::Peak,
    });
}

/// Plays the sounds of the tick's events, and gives the HUD their captions and notices.
pub fn play_events(heist: &Heist, hud: &mut HeistHud, mixer: &mut Mixer) {
    let Some(floor_state) = heist.floor_state() else {
        return;
    };
    if floor_state.tapper.is_down() {
        mixer.remote_tone();
    }
    let here = floor_state.player.at;
    let ahead = floor_state.player.gaze().xz().normalize_or(Vec2::NEG_Y);
    // A guard's voice carries, wherever he is.
    let towards = |guard: Vec2| here + (guard - here).normalize_or_zero() * 0.01;
    for event in heist.events() {
        let (sound, volume, at, words) = match *event {
            HeistEvent::Footstep { is_loud: true } => (Sound::Step, 0.7, here, ""),
            HeistEvent::Footstep { .. } => (Sound::Step, 0.2, here, ""),
            HeistEvent::GuardStep(at) => (Sound::Boot, 1.0, at, ""),
            HeistEvent::DoorOpened(at) => (Sound::Door, 0.8, at, ""),
            HeistEvent::DoorShut(at) => (Sound::Latch, 0.8, at, ""),
            // It must not talk over a chase.
            HeistEvent::Bell if floor_state.guards.alert() >= Alert::Searching => {
                (Sound::Bell, 1.0, here, "")
            }
            HeistEvent::Bell => (
                Sound::Bell,
                1.0,
                here,
                "The bell! Guards change rooms. Green arrows mark cover",
            ),
            HeistEvent::Alerted(_, Alert::Calm) => continue,
            HeistEvent::Alerted(at, Alert::Suspicious) => {
                (Sound::Query, 0.8, towards(at), "\"Eh?\"")
            }
            HeistEvent::Alerted(at, Alert::Searching) => {
                (Sound::Query, 1.0, towards(at), "\"Who's there?\"")
            }
            HeistEvent::Alerted(at, Alert::Chasing) => (
                Sound::Whistle,
                1.0,
                towards(at),
                "A whistle! Get out of his sight, then hide",
            ),
            HeistEvent::Hid | HeistEvent::CameOut => (Sound::Latch, 0.6, here, ""),
            HeistEvent::SeenHiding => {
                (Sound::Query, 1.0, here, "He saw you hide! Get out, and run")
            }
            HeistEvent::Climbed => (Sound::Periscope, 1.0, here, ""),
            HeistEvent::MemoryShown => (Sound::Mask, 0.8, here, ""),
            HeistEvent::MemoryEmpty => (
                Sound::Unmask,
                0.8,
                here,
                "You can remember no more of this floor",
            ),
            HeistEvent::Slept => (Sound::Breath, 0.7, here, ""),
            HeistEvent::AccompliceWinked => (
                Sound::Objective,
                1.0,
                here,
                "The guard winks, and raises a spanner",
            ),
            HeistEvent::Tap { is_down: true } => (Sound::Tap, 1.0, here, ""),
            HeistEvent::Tap { .. } | HeistEvent::Tapped(_) => continue,
            HeistEvent::LockRefused => (Sound::Refuse, 1.0, here, "The lock holds"),
            HeistEvent::Unlocked => (Sound::Locked, 1.0, here, "The lock turns"),
            HeistEvent::Caught => (Sound::Defeat, 1.0, here, cause_of_capture(floor_state)),
            HeistEvent::TookPrize => (Sound::Medal, 1.0, here, ""),
        };
        let way = at - here;
        let muffled = if floor_state.has_line_of_sight(here, at) {
            1.0
        } else {
            0.5
        };
        let volume = volume * muffled * ramp(way.length(), EARSHOT_M, 1.0);
        let pan = way.normalize_or_zero().dot(ahead.perp());
        if volume > 0.02 {
            mixer.play_at(sound, volume, pan);
        }
        // The player's own hiding place needs no caption.
        if !matches!(event, HeistEvent::Hid | HeistEvent::CameOut) {
            hud.captions.hear(sound, volume, pan);
        }
        if !words.is_empty() {
            hud.notice = HudNotice::new(words);
        } else if matches!(
            event,
            HeistEvent::Slept | HeistEvent::Climbed | HeistEvent::Hid
        ) {
            hud.notice = HudNotice::default();
        }
    }
}

/// Why the player has been caught in this tick.
fn cause_of_capture(floor_state: &FloorState) -> &'static str {
    if floor_state.eyelids.closure() >= 1.0 {
        "Wrong room: nothing had changed in this one"
    } else if floor_state.player.hiding.is_some() {
        "He saw you hide. Get out of his sight first"
    } else {
        "He ran you down. A shut door holds him up"
    }
}
