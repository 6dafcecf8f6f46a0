//! Says which of the keymap's actions work on the screen that is shown, and keeps the hints naming
//! their controls.

use super::flow::Flow;
use super::scene_state::SceneState;
use super::services::Services;
use crate::app::input::keymap::{
    ActiveKeymap, ControlKind, Device, InputContext, InputMode, MorseState,
};
use crate::app::ui::Keycaps;
use crate::app::ui::hud::HudNotice;
use crate::sim::combat::PLAYER;
use crate::sim::heist::play::Prompt;

const IDLE_KEY: &str = "That key has no job here. {pause} lists the keys";
const IDLE_BUTTON: &str = "That button has no job here";

pub fn input_context(flow: &Flow, services: &Services) -> InputContext {
    use InputMode::{Aboard, Cutscene, Lesson, Loading, Periscope, Replay, Sea};
    let key = |closed| {
        if services.comms.key.is_open() {
            MorseState::Open
        } else {
            closed
        }
    };
    let (mode, morse) = match (&flow.menus, &flow.lessons.screen, &flow.loader.state) {
        _ if flow.loader.is_loading() => (Loading, MorseState::Absent),
        (Some(menus), ..) => return menus.input_context(&services.comms),
        (_, Some(lesson), _) if lesson.is_sending() => (Lesson, key(MorseState::Listening)),
        (_, Some(_), _) => (Lesson, MorseState::Absent),
        _ if flow.loader.playback().is_some() => (Replay, MorseState::Absent),
        (.., state) if state.skip_buttons().is_some() => (Cutscene, MorseState::Absent),
        (.., SceneState::Heist(screen)) => match screen.heist.prompt() {
            Some(Prompt::KeyCode) => (Aboard, MorseState::Open),
            _ => (Aboard, MorseState::Absent),
        },
        (.., SceneState::Sea(screen)) => match screen.session.battle.subs[PLAYER].periscope {
            Some(_) => (Periscope, key(MorseState::Closed)),
            None => (Sea, key(MorseState::Closed)),
        },
        _ => (Loading, MorseState::Absent),
    };
    InputContext {
        mode,
        morse,
        start_goes_back: false,
    }
}

/// What the hints were last made from.
#[derive(Default)]
pub struct Hints {
    device: Device,
    active: ActiveKeymap,
}

impl Hints {
    /// Call it after a tick. On a console it has nothing to do.
    #[inline]
    pub fn update(&mut self, flow: &mut Flow, services: &mut Services) {
        if (self.device, services.input.state.device) != (Device::Console, Device::Console) {
            self.follow_device(flow, services);
        }
    }

    #[inline(never)]
    fn follow_device(&mut self, flow: &mut Flow, services: &mut Services) {
        let device = services.input.state.device;
        let context = input_context(flow, services);
        let is_new_device = std::mem::replace(&mut self.device, device) != device;
        if self.active.refresh(context, &services.profile.settings) || is_new_device {
            set_keycaps(Keycaps::new(device, &self.active), flow, services);
        }
        if let Some(control) = services
            .input
            .state
            .unbound
            .filter(|_| context.mode.is_play())
        {
            let notice = HudNotice::new(match control.kind() {
                ControlKind::Key => IDLE_KEY,
                ControlKind::Gamepad => IDLE_BUTTON,
            });
            match &mut flow.loader.state {
                SceneState::Sea(screen) => screen.show_notice(notice),
                SceneState::Heist(screen) => screen.show_notice(notice),
                _ => {}
            }
        }
    }
}

pub fn set_keycaps(keycaps: Keycaps, flow: &mut Flow, services: &mut Services) {
    if std::mem::replace(&mut services.ui.keycaps, keycaps) != keycaps {
        services.ui.invalidate_layers();
        flow.lay_out_menus(services);
    }
}
