//! Routes the player's input to the boat's controls, the view and the morse key, and answers each
//! press.

use glam::Vec2;

use super::SeaScreen;
use crate::app::input::{Buttons, Event, Input, InputAction, SkipGuard};
use crate::app::screens::Comms;
use crate::app::settings::Settings;
use crate::app::ui::{MorseKey, PanelMode, panel};
use crate::audio::{Mixer, Sound};
use crate::sim::combat::{PERISCOPE_DEPTH_M, PLAYER};

/// Mashing the fire button must not let this notice keep others off the screen.
const LOADING: &str = "The tubes are loading";
const SKIP: Buttons = Buttons::A;

impl SeaScreen {
    /// Takes a tick's input. It is `None` while a menu has the input.
    pub(super) fn read_input(
        &mut self,
        hands: Option<(&Input, &[Event])>,
        settings: &Settings,
        comms: &mut Comms,
        mixer: &mut Mixer,
    ) {
        let mut look = Vec2::ZERO;
        match hands.filter(|_| !self.params.scene.steers_itself()) {
            None => {
                _ = self
                    .control_state
                    .tick(&Input::default(), settings, PanelMode::Scope)
            }
            Some((input, _)) if self.skip_button().is_some() => {
                comms.key.release(mixer);
                self.control_state.release();
                if !self.skip_guard.blocks(input) {
                    self.offer_skip(input, mixer);
                }
            }
            Some((input, events)) => {
                self.skip_guard = SkipGuard::UP;
                self.read_controls(input, settings, self.panel_mode(comms), mixer);
                let is_touched = self.control_state.is_touching(input, panel::MORSE_KEY);
                if let Some(message) = comms.key.tick(input, events, is_touched, settings, mixer) {
                    self.send_chat(message, comms, mixer);
                }
                look = input.c_stick * Vec2::new(1.0, settings.y_sign());
            }
        }
        self.viewpoint.look(look);
    }

    /// The button that skips the cutscene, while one plays. A network replay is everybody's: nobody
    /// skips it, and they can chat through it.
    pub fn skip_button(&self) -> Option<Buttons> {
        (self.session.cutscene().is_some() && !self.session.is_online()).then_some(SKIP)
    }

    fn offer_skip(&mut self, input: &Input, mixer: &mut Mixer) {
        if input.pressed.contains(SKIP) || input.tap.is_some() {
            self.session.skip_cutscene();
            mixer.play(Sound::Click);
        } else if !input.pressed.is_empty() {
            self.refusal_glow = 1.0;
            mixer.play(Sound::Refuse);
        }
    }

    fn read_controls(
        &mut self,
        input: &Input,
        settings: &Settings,
        panel_mode: PanelMode,
        mixer: &mut Mixer,
    ) {
        let clicked = self.control_state.tick(input, settings, panel_mode);
        let mut unbound = settings.bindings.idle_at_sea();
        if panel_mode == PanelMode::Morse {
            unbound -= MorseKey::buttons(settings);
        }
        let refusal = (InputAction::ALL.into_iter())
            .filter(|&action| self.control_state.was_pressed(action))
            .find_map(|action| self.refusal(action))
            .or(input
                .pressed
                .intersects(unbound)
                .then_some("That button has no job"));
        let (holds_it_up, helm) = (self.holds_the_periscope_up(), &mut self.control_state);
        let own = &self.session.battle.subs[PLAYER];
        helm.update_periscope(own, holds_it_up);
        self.shows_map ^= helm.was_pressed(InputAction::Map);
        self.viewpoint.is_at_the_bow ^= helm.was_pressed(InputAction::View) && refusal.is_none();
        let watches_another = !own.is_afloat() && helm.was_pressed(InputAction::Fire);
        if watches_another {
            self.viewpoint.watch_another(&self.session, &self.world);
        }
        if let Some(why) = refusal {
            mixer.play(Sound::Refuse);
            if why != LOADING || self.notice.1 == 0.0 || self.notice.0 == why {
                self.notice = (why, if why == LOADING { 0.4 } else { 1.0 });
            }
        } else if clicked
            || watches_another
            || [InputAction::Map, InputAction::View, InputAction::Homing]
                .iter()
                .any(|&action| helm.was_pressed(action))
        {
            mixer.play(Sound::Click);
        }
    }

    pub(super) fn holds_the_periscope_up(&self) -> bool {
        self.info.is_periscope_only && !self.has_autopilot
    }

    /// The reason to show if an action can't be done now.
    fn refusal(&self, action: InputAction) -> Option<&'static str> {
        const _: () = assert!(PERISCOPE_DEPTH_M == 7.0, "a refusal below names the depth");
        let own = self.own();
        Some(match action {
            InputAction::Faster | InputAction::Slower | InputAction::Map => return None,
            InputAction::Fire if !own.is_afloat() => return None,
            _ if !own.is_afloat() => "You are sunk",
            InputAction::Fire if !own.reload_ticks.contains(&0) => LOADING,
            InputAction::Homing if own.homing == 0 => "No homing torpedoes left",
            InputAction::Homing if own.is_masked => "No lock while masked",
            InputAction::Masker if !own.is_masked && !own.can_mask() => {
                "No air: surface to fill the tanks"
            }
            InputAction::Masker if self.session.battle.is_tug(PLAYER) => "No masking with a tow",
            InputAction::Sonar if own.sonar_ticks > 1 => "Sonar is recharging",
            InputAction::Periscope | InputAction::View if self.holds_the_periscope_up() => {
                "The periscope stays up in this round"
            }
            InputAction::Periscope if !own.can_raise_periscope() => {
                "Rise above 7 m for the periscope"
            }
            InputAction::View if own.periscope.is_some() => {
                "Lower the periscope first, with {periscope}"
            }
            _ => return None,
        })
    }
}
