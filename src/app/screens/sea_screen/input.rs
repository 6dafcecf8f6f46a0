//! Turns the player's input into the boat's controls, and answers each press with a sound.

use glam::Vec2;

use super::hud_state::HudState;
use super::mouse_aim::{MouseAim, MouseRole, MouseView};
use crate::app::input::{Buttons, Input, InputAction, SkipGuard};
use crate::app::settings::Settings;
use crate::app::ui::hud::HudNotice;
use crate::app::ui::panel::MORSE_KEY;
use crate::app::ui::{ControlState, MorseKey, PanelMode};
use crate::audio::{Mixer, Sound};
use crate::chat::{Audience, ChatMessage};
use crate::render::ChaseCamera;
use crate::sim::combat::{AbilityRefusal, Battle, PERISCOPE_DEPTH_M, PLAYER, Sub};
use crate::sim::mission::{PlaySession, SceneInfo};
use crate::sim::sea::{Controls, World};

/// Mashing the fire button must not let this notice keep others off the screen.
const LOADING: &str = "The tubes are loading";
/// How much of a notice's usual time [`LOADING`] is shown for.
const LOADING_SHARE: f32 = 0.4;
/// The rules would allow it, and waste a use.
const NOTHING_TO_MEND: &str = "Nothing to mend";
const LOWER_PERISCOPE: &str = "Lower the periscope first, with {periscope}";
const SKIP: Buttons = Buttons::A;

/// The button that skips the cutscene, while one plays. The kill cam is everybody's: nobody
/// skips it, and they can chat through it.
pub fn skip_button(session: &PlaySession) -> Option<Buttons> {
    (session.cutscene().is_some() && !session.is_online()).then_some(SKIP)
}

/// What a tick's presses ask of the camera.
pub struct ViewChange {
    pub toggles_bow_view: bool,
    pub watches_another: bool,
}

/// The player's controls and the autopilot's, and the state of the panel that works them.
pub struct SeaInput {
    control_state: ControlState,
    has_autopilot: bool,
    /// What the autopilot asked for in the last tick.
    autopilot_controls: Controls,
    mouse: Option<MouseAim>,
    /// The rudder and the ballast that its aim asks for in this tick.
    mouse_levers: [f32; 2],
    /// Whether the scene keeps the periscope raised.
    holds_periscope_up: bool,
    /// Whether something overhead kept the periscope down in the last tick.
    is_covered: bool,
    shows_map: bool,
    /// Raised by every tick of play, for the cutscene that may follow it.
    skip_guard: SkipGuard,
}

impl SeaInput {
    pub fn new(has_autopilot: bool, info: &SceneInfo) -> Self {
        Self {
            control_state: ControlState::default(),
            has_autopilot,
            autopilot_controls: Controls::default(),
            mouse: None,
            mouse_levers: [0.0; 2],
            holds_periscope_up: info.is_periscope_only && !has_autopilot,
            is_covered: false,
            shows_map: false,
            skip_guard: SkipGuard::default(),
        }
    }

    /// Takes a tick in which nothing is pressed.
    pub fn read_nothing(&mut self, settings: &Settings) {
        self.control_state
            .tick(&Input::default(), settings, PanelMode::Scope);
        self.drop_mouse();
    }

    /// Takes a tick's input during a cutscene, and returns whether the player skips it.
    pub fn read_cutscene(&mut self, input: &Input, hud: &mut HudState, mixer: &mut Mixer) -> bool {
        self.control_state.release();
        self.drop_mouse();
        if self.skip_guard.blocks(input) {
            return false;
        }
        let skips = input.pressed.contains(SKIP) || input.tap.is_some();
        if skips {
            mixer.play(Sound::Click);
        } else if !input.pressed.is_empty() {
            hud.refusal_glow = 1.0;
            mixer.play(Sound::Refuse);
        }
        skips
    }

    /// Takes a tick's input during play. A press that can do nothing leaves its reason in `notice`.
    pub fn read_controls(
        &mut self,
        input: &Input,
        settings: &Settings,
        key: &MorseKey,
        (battle, world): (&Battle, &World),
        notice: &mut HudNotice,
        mixer: &mut Mixer,
    ) -> ViewChange {
        self.skip_guard = SkipGuard::UP;
        let panel_mode = self.panel_mode(key);
        let clicked = self.control_state.tick(input, settings, panel_mode);
        let mut unbound = settings.bindings().idle_at_sea();
        if panel_mode == PanelMode::Morse {
            unbound -= MorseKey::buttons(settings);
        }
        let wants_periscope = self.holds_periscope_up || self.control_state.wants_periscope();
        let is_covered = wants_periscope && battle.is_periscope_covered(PLAYER, world);
        let is_forced_down = is_covered && !self.is_covered;
        self.is_covered = is_covered;
        let refusal = (InputAction::ALL.into_iter())
            .filter(|&action| self.control_state.was_pressed(action))
            .find_map(|action| self.refusal(action, battle))
            .or(is_forced_down.then_some("Something overhead: periscope down"))
            .or(input
                .pressed
                .intersects(unbound)
                .then_some("That button has no job"));
        let own = &battle.subs[PLAYER];
        // A round at the periscope keeps its bearing, for when the hull has passed.
        self.control_state.update_periscope(
            own,
            self.holds_periscope_up || wants_periscope && !is_covered,
        );
        self.control_state.update_lock(own);
        if self.mouse.is_some() || input.mouse != Vec2::ZERO || input.wheel != 0 {
            self.read_mouse(input, settings, own);
        }
        if refusal == Some(NOTHING_TO_MEND) {
            self.control_state.cancel(InputAction::Ability);
        }
        let was_pressed = |action| self.control_state.was_pressed(action);
        self.shows_map ^= was_pressed(InputAction::Map);
        let watches_another = !own.is_afloat() && was_pressed(InputAction::Fire);
        let switches = [InputAction::Map, InputAction::View, InputAction::Homing];
        if let Some(reason) = refusal {
            mixer.play(Sound::Refuse);
            if reason != LOADING {
                *notice = HudNotice::new(reason);
            } else if !notice.is_shown() || notice.text == LOADING {
                *notice = HudNotice {
                    text: LOADING,
                    left: LOADING_SHARE,
                };
            }
        } else if clicked || watches_another || switches.into_iter().any(was_pressed) {
            mixer.play(Sound::Click);
        }
        ViewChange {
            toggles_bow_view: was_pressed(InputAction::View) && refusal.is_none(),
            watches_another,
        }
    }

    /// Gives the mouse to the periscope, the helm or the view.
    #[cold]
    fn read_mouse(&mut self, input: &Input, settings: &Settings, own: &Sub) {
        let turn_rad = settings.mouse_turn_rad(input.mouse);
        if own.is_afloat() && self.control_state.turn_periscope(turn_rad.x, input.wheel) {
            return self.drop_mouse();
        }
        let aims = own.is_afloat() && !input.is_free_looking;
        let is_moved = [turn_rad.x, turn_rad.y].map(|rad| aims && rad != 0.0);
        let is_overruled = self.control_state.share_levers(input, is_moved);
        let role = if aims {
            MouseRole::Aim { is_overruled }
        } else if own.is_afloat() {
            MouseRole::FreeLook { is_overruled }
        } else {
            MouseRole::Orbit
        };
        MouseAim::update(&mut self.mouse, turn_rad / ChaseCamera::ZOOM, role, own);
        self.mouse_levers = self.mouse.map_or([0.0; 2], |aim| aim.levers(own));
    }

    /// Takes a tick of a replay, in which the mouse circles the watched boat until a stick is used.
    pub fn orbit(&mut self, input: &Input, settings: &Settings, watched: &Sub) {
        if [input.pad, input.c_stick] != [Vec2::ZERO; 2] {
            return self.drop_mouse();
        }
        let turn_rad = settings.mouse_turn_rad(input.mouse) / ChaseCamera::ZOOM;
        MouseAim::update(&mut self.mouse, turn_rad, MouseRole::Orbit, watched);
    }

    fn drop_mouse(&mut self) {
        self.mouse = None;
        self.mouse_levers = [0.0; 2];
    }

    /// How the mouse has turned the view, if it is in use.
    pub fn mouse_view(&self, battle: &Battle) -> Option<MouseView> {
        (self.mouse.as_ref()).map(|aim| aim.view(&battle.subs[PLAYER]))
    }

    /// What works a lever that the player has left in the middle: the mouse, or else the autopilot.
    fn pilot(&self) -> Controls {
        let mut controls = self.autopilot_controls;
        if self.mouse.is_some() {
            let or = |own: f32, pilots: f32| if own == 0.0 { pilots } else { own };
            controls.rudder = or(self.mouse_levers[0], controls.rudder);
            controls.ballast = or(self.mouse_levers[1], controls.ballast);
        }
        controls
    }

    /// The reason to show if an action can't be done now.
    fn refusal(&self, action: InputAction, battle: &Battle) -> Option<&'static str> {
        const _: () = assert!(PERISCOPE_DEPTH_M == 7.0, "a refusal below names the depth");
        let own = &battle.subs[PLAYER];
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
            InputAction::Masker if battle.is_tug(PLAYER) => "No masking with a tow",
            InputAction::Ability => match AbilityRefusal::of(own, battle.is_tug(PLAYER)) {
                Some(AbilityRefusal::HasNone | AbilityRefusal::Sunk) => "This boat has no ability",
                Some(AbilityRefusal::UsedUp) => "None left: find an ammunition crate",
                Some(AbilityRefusal::NotReady) => "Not ready yet",
                Some(AbilityRefusal::Towing) => "Not with a tow",
                Some(AbilityRefusal::PeriscopeUp) => LOWER_PERISCOPE,
                None if battle.perception(PLAYER).would_mend() == Some(false) => NOTHING_TO_MEND,
                None => return None,
            },
            InputAction::Sonar if own.sonar_ticks > 1 => "Sonar is recharging",
            InputAction::Periscope | InputAction::View if self.holds_periscope_up => {
                "The periscope stays up in this round"
            }
            InputAction::Periscope if !own.can_raise_periscope() => {
                "Rise above 7 m for the periscope"
            }
            InputAction::View if own.periscope.is_some() => LOWER_PERISCOPE,
            _ => return None,
        })
    }

    /// Lets the autopilot, if there is one, choose its controls. Returns anything that it says.
    pub fn run_autopilot(
        &mut self,
        session: &mut PlaySession,
        world: &World,
    ) -> Option<ChatMessage> {
        if !self.has_autopilot {
            return None;
        }
        self.autopilot_controls = session.autopilot_controls(world);
        Some(ChatMessage::new(
            Audience::Team,
            &session.autopilot_message()?,
        ))
    }

    pub fn autopilot_switches_view(&self, session: &PlaySession) -> bool {
        self.has_autopilot && session.autopilot_switches_view()
    }

    /// What the player asks of the boat, laid over what the autopilot does.
    pub fn controls(&self) -> Controls {
        self.control_state.controls(self.pilot())
    }

    /// Where the panel's levers stand.
    pub fn levers(&self) -> [f32; 3] {
        self.control_state.levers(self.pilot())
    }

    /// The periscope's magnification.
    pub fn zoom(&self) -> f32 {
        // The autopilot does not work the zoom, so it is given a useful one.
        if self.autopilot_controls.periscope.is_some() {
            2.0
        } else {
            self.control_state.zoom()
        }
    }

    pub fn panel_mode(&self, key: &MorseKey) -> PanelMode {
        if key.is_open() {
            PanelMode::Morse
        } else if self.shows_map {
            PanelMode::Map
        } else {
            PanelMode::Scope
        }
    }

    pub fn is_held(&self, action: InputAction) -> bool {
        self.control_state.is_held(action)
    }

    pub fn is_touching_morse_key(&self, input: &Input) -> bool {
        self.control_state.is_touching(input, MORSE_KEY)
    }

    /// Whether a press would skip the cutscene, and not be ignored as left over from play.
    pub fn can_skip(&self, session: &PlaySession) -> bool {
        skip_button(session).is_some() && !self.skip_guard.is_up()
    }
}
