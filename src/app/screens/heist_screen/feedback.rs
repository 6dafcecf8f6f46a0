//! Feedback for presses that the heist's rules ignore: a click, or a refusal with its reason.

use super::HeistScreen;
use super::input::{ACT, CREEP, LOOK, MARK, REMEMBER, SLEEP};
use crate::app::input::{Buttons, Input};
use crate::app::settings::Settings;
use crate::app::ui::MorseKey;
use crate::audio::{Mixer, Sound};
use crate::sim::heist::play::{Alert, FloorState, HeistInput, HeistPhase, Prompt};

impl HeistScreen {
    /// Plays a click or a refusal. Call it before the heist's tick, which may change the prompt.
    pub(super) fn give_feedback(
        &mut self,
        input: &Input,
        steps: &HeistInput,
        settings: &Settings,
        mixer: &mut Mixer,
    ) {
        let is_free = matches!(
            self.heist.phase(),
            HeistPhase::Inspection | HeistPhase::Night
        );
        let Some(floor_state) = self.heist.floor_state().filter(|_| is_free) else {
            return;
        };
        let mut pressed = input.pressed;
        if self.heist.prompt() == Some(Prompt::KeyCode) {
            pressed -= Buttons::Y | MorseKey::buttons(settings);
        }
        if let Some(why) = pressed
            .iter()
            .find_map(|button| self.refusal(floor_state, button))
        {
            mixer.play(Sound::Refuse);
            self.notice = (why, 1.0);
        } else if steps.mark.is_some() || pressed.intersects(SLEEP | CREEP | LOOK) {
            mixer.play(Sound::Click);
        }
    }

    /// The reason to show if a button can do nothing now.
    fn refusal(&self, floor_state: &FloorState, button: Buttons) -> Option<&'static str> {
        Some(match (button, self.heist.prompt()) {
            (ACT, None) => "Face a door or a hiding place, and go close",
            (ACT, Some(Prompt::KeyCode)) => "The lock wants morse, on {morse}",
            (SLEEP, _) if self.heist.sleep_action().is_some() => return None,
            (SLEEP, _) if !floor_state.tapper.revealed().is_empty() => {
                "No time to sleep: go forward"
            }
            (SLEEP, Some(Prompt::ComeOut)) => "Come out first",
            (SLEEP, _) if floor_state.alert() != Alert::Calm => "No sleep while a guard is roused",
            (SLEEP, _) => "To sleep, go well inside a room",
            (REMEMBER, _) if !floor_state.is_night() => "By night, this shows what you see now",
            (MARK, Some(Prompt::Locked)) => "First find the room that has changed",
            (MARK, _) if floor_state.room().is_none() => "Go into a room to mark it",
            (Buttons::SELECT, _) => "That button has no job",
            _ => return None,
        })
    }
}
