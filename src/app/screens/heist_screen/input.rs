//! Maps the player's buttons, pad, stylus and mouse to the heist's input.

use glam::Vec2;

use super::buttons::HeistButtons;
use super::deck_plan;
use crate::app::input::{Event, HeistAction, Input};
use crate::app::settings::Settings;
use crate::app::ui::MorseKey;
use crate::app::ui::panel::MORSE_KEY;
use crate::audio::Mixer;
use crate::sim::heist::play::{AccessCode, Heist, HeistInput, Prompt};

/// How far a stick at full tilt turns the head in a tick, and a pixel of a drag.
const LOOK_RAD: Vec2 = Vec2::new(0.04, 0.028);
const DRAG_RAD_PER_PX: f32 = 0.008;
/// A turn starts at this share of its speed, and reaches full speed after `ACCELERATION_TICKS`. A
/// keyboard key is either up or down, and a tap on it must be able to make a small turn.
const INITIAL_TURN_SHARE: f32 = 0.3;
const ACCELERATION_TICKS: u8 = 14;
/// A touch that moves no further than this is a tap.
const TAP_PX: f32 = 6.0;
/// While the player walks without looking about, the view levels out by this share a tick.
const LEVELLING: f32 = 0.03;
/// A mouse is at rest once it has turned the head by no more than this a tick, for so many ticks.
const MOUSE_TREMOR_RAD: f32 = 0.003;
const MOUSE_PAUSE_TICKS: u8 = 50;

/// The input state that lasts from one tick to the next.
#[derive(Default)]
pub struct InputMapper {
    /// The touch that is down: where it was last, and where it began if it may yet be a tap.
    touch: Option<(Vec2, Option<Vec2>)>,
    /// How long the view has been turning, sideways and up or down.
    turning_ticks: [u8; 2],
    /// Whether a mouse was the last to turn the head. The view then never moves by itself.
    is_mouse_look: bool,
    /// Counts down from the last time that the mouse really moved.
    mouse_busy_ticks: u8,
}

impl InputMapper {
    /// The player's input for a tick, laid over the autopilot's. `sleeps` is whether the sleep
    /// button counts as held.
    pub fn map(
        &mut self,
        heist: &Heist,
        input: &Input,
        buttons: &HeistButtons,
        settings: &Settings,
        sleeps: bool,
        pilot: Option<HeistInput>,
    ) -> HeistInput {
        let pilot = pilot.unwrap_or_default();
        let Some(floor_state) = heist.floor_state() else {
            // A touch from before a cutscene must not end as a tap after it.
            self.touch = None;
            return pilot;
        };
        let pad = input.pad;
        let looks = buttons.is_down(HeistAction::Look);
        let mut stick = input.c_stick + if looks { pad } else { Vec2::ZERO };
        stick.y = stick.y * settings.y_sign() + buttons.tilt() * 0.6;
        // At a lock the touch screen is the morse key.
        let (drag, tap) = self.track_touch(input.touch.filter(|_| !buttons.is_keying));
        let pad = if looks { Vec2::ZERO } else { pad };
        let shares = self.accelerate_turn([stick.x != 0.0 || pad.x != 0.0, stick.y != 0.0]);
        let mut look =
            stick * LOOK_RAD * shares + drag * Vec2::new(DRAG_RAD_PER_PX, -DRAG_RAD_PER_PX);
        let own_room = floor_state
            .room()
            .filter(|_| buttons.was_pressed(HeistAction::Mark));
        if input.mouse != Vec2::ZERO || self.is_mouse_look {
            look += self.track_mouse(settings.mouse_turn_rad(input.mouse), look);
        } else if look == Vec2::ZERO && self.touch.is_none() {
            look.y = -floor_state.player.pitch_rad * LEVELLING * pad.y.abs();
        }
        let or = |own: f32, pilots: f32| if own == 0.0 { pilots } else { own };
        HeistInput {
            walk: or(or(pad.y, input.walk.y), pilot.walk),
            strafe: or(or(buttons.step(), input.walk.x), pilot.strafe),
            turn: or(pad.x * shares.x, pilot.turn),
            look: look + pilot.look,
            creep: buttons.is_down(HeistAction::Creep) || pilot.creep,
            interact: buttons.was_pressed(HeistAction::Use) || pilot.interact,
            sleep: sleeps || pilot.sleep,
            remember: buttons.is_down(HeistAction::Remember) || pilot.remember,
            mark: tap
                .and_then(|pixel| deck_plan::room_at(&floor_state.floor, pixel))
                .or(own_room)
                .or(pilot.mark),
            keyed: pilot.keyed,
        }
    }

    /// Notes the mouse's turn in a tick in which other controls made `other_rad`, and returns it.
    #[cold]
    fn track_mouse(&mut self, turn_rad: Vec2, other_rad: Vec2) -> Vec2 {
        self.is_mouse_look = turn_rad != Vec2::ZERO || other_rad == Vec2::ZERO;
        self.mouse_busy_ticks = if turn_rad.length() > MOUSE_TREMOR_RAD {
            MOUSE_PAUSE_TICKS
        } else {
            self.mouse_busy_ticks.saturating_sub(1)
        };
        turn_rad
    }

    /// Whether the player is looking about with a mouse, which moves in fits and starts.
    pub fn is_mouse_busy(&self) -> bool {
        self.is_mouse_look && self.mouse_busy_ticks > 0
    }

    /// The share of full turning speed that each axis of the view has reached.
    fn accelerate_turn(&mut self, are_turning: [bool; 2]) -> Vec2 {
        Vec2::from_array([0, 1].map(|axis| {
            let ticks = &mut self.turning_ticks[axis];
            *ticks = if are_turning[axis] {
                ACCELERATION_TICKS.min(*ticks + 1)
            } else {
                0
            };
            INITIAL_TURN_SHARE
                + (1.0 - INITIAL_TURN_SHARE) * f32::from(*ticks) / f32::from(ACCELERATION_TICKS)
        }))
    }

    /// How far the stylus has been dragged in this tick, and where a tap has just ended.
    fn track_touch(&mut self, touch: Option<Vec2>) -> (Vec2, Option<Vec2>) {
        match (self.touch.take(), touch) {
            (Some((last, start)), Some(now)) => {
                let start = start.filter(|start| start.distance(now) <= TAP_PX);
                self.touch = Some((now, start));
                (
                    if start.is_some() {
                        Vec2::ZERO
                    } else {
                        now - last
                    },
                    None,
                )
            }
            (Some((_, start)), None) => (Vec2::ZERO, start),
            (None, now) => {
                self.touch = now.map(|now| (now, Some(now)));
                (Vec2::ZERO, None)
            }
        }
    }
}

/// Updates the morse key at a lock, and returns a code as soon as it has all its letters.
pub fn key_code(
    heist: &Heist,
    input: &Input,
    events: &[Event],
    settings: &Settings,
    key: &mut MorseKey,
    mixer: &mut Mixer,
) -> Option<AccessCode> {
    let Some(floor_state) = heist
        .floor_state()
        .filter(|_| heist.prompt() == Some(Prompt::KeyCode))
    else {
        key.release(mixer);
        if key.is_open() {
            key.send();
        }
        return None;
    };
    let is_touched = input
        .touch
        .is_some_and(|pixel| MORSE_KEY.grown(6.0).contains(pixel));
    let sent = key.tick_practice(input, events, is_touched, settings, mixer);
    let is_whole = keyed_letters(key) >= floor_state.tapper.code_len() && key.is_letter_finished();
    sent.or_else(|| is_whole.then(|| key.send()).flatten())
        .map(|message| AccessCode::from_keyed(&message.text))
}

/// How many letters of a code have been keyed.
pub fn keyed_letters(key: &MorseKey) -> usize {
    key.text().chars().filter(|letter| *letter != ' ').count()
}
