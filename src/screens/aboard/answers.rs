//! Answers the presses that the heist itself passes over in silence.

use super::Aboard;
use super::hands::{ACT, CREEP, LOOK, MARK, REMEMBER, SLEEP};
use crate::audio::{Mixer, Sound};
use crate::input::{Buttons, Input};
use crate::salvage::heist::{Alert, Deck, Phase, Prompt, Steps};
use crate::settings::Settings;
use crate::ui::Key;

impl Aboard {
    /// Clicks or refuses, before the steps that the input has made are taken.
    pub(super) fn answer(
        &mut self,
        input: &Input,
        steps: &Steps,
        settings: &Settings,
        mixer: &mut Mixer,
    ) {
        let is_free = matches!(self.heist.phase(), Phase::Inspection | Phase::Night);
        let Some(deck) = self.heist.deck().filter(|_| is_free) else {
            return;
        };
        let mut pressed = input.pressed;
        if self.heist.prompt() == Some(Prompt::KeyCode) {
            pressed -= Buttons::Y | Key::buttons(settings);
        }
        if let Some(why) = pressed
            .iter()
            .find_map(|button| self.objection(deck, button))
        {
            mixer.play(Sound::Refuse);
            self.notice = (why, 1.0);
        } else if steps.mark.is_some() || pressed.intersects(SLEEP | CREEP | LOOK) {
            mixer.play(Sound::Click);
        }
    }

    /// Why a button can do nothing now.
    fn objection(&self, deck: &Deck, button: Buttons) -> Option<&'static str> {
        Some(match (button, self.heist.prompt()) {
            (ACT, None) => "Face a door or a hiding place, and go close",
            (ACT, Some(Prompt::KeyCode)) => "The lock wants morse, on {morse}",
            (SLEEP, _) if self.heist.rest().is_some() => return None,
            (SLEEP, _) if !deck.pipes.told().is_empty() => "No time to sleep: go forward",
            (SLEEP, Some(Prompt::ComeOut)) => "Come out first",
            (SLEEP, _) if deck.alert() != Alert::Calm => "No sleep while a guard is roused",
            (SLEEP, _) => "To sleep, go well inside a room",
            (REMEMBER, _) if !deck.is_night() => "By night, this shows what you see now",
            (MARK, Some(Prompt::Locked)) => "First find the room that has changed",
            (MARK, _) if deck.room().is_none() => "Go into a room to mark it",
            (Buttons::SELECT, _) => "That button has no job",
            _ => return None,
        })
    }
}
