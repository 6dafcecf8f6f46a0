//! Feedback for presses that the heist's rules ignore: a click, or a refusal with its reason.

use super::buttons::{ACT, CREEP, LOOK, MARK, REMEMBER, SLEEP};
use crate::app::input::{Buttons, Input};
use crate::app::settings::Settings;
use crate::app::ui::MorseKey;
use crate::app::ui::hud::HudNotice;
use crate::audio::{Mixer, Sound};
use crate::sim::heist::play::{Alert, FloorState, Heist, HeistInput, HeistPhase, Prompt};

/// Plays a click or a refusal, and returns a refusal's reason. Call it before the heist's tick,
/// which may change the prompt.
pub fn answer_presses(
    heist: &Heist,
    input: &Input,
    heist_input: &HeistInput,
    settings: &Settings,
    mixer: &mut Mixer,
) -> Option<HudNotice> {
    let is_free = matches!(heist.phase(), HeistPhase::Inspection | HeistPhase::Night);
    let floor_state = heist.floor_state().filter(|_| is_free)?;
    let mut pressed = input.pressed;
    if heist.prompt() == Some(Prompt::KeyCode) {
        pressed -= Buttons::Y | MorseKey::buttons(settings);
    }
    let reason = pressed
        .iter()
        .find_map(|button| refusal(heist, floor_state, button));
    if reason.is_some() {
        mixer.play(Sound::Refuse);
    } else if heist_input.mark.is_some() || pressed.intersects(SLEEP | CREEP | LOOK) {
        mixer.play(Sound::Click);
    }
    reason.map(HudNotice::new)
}

/// The reason to show if a button can do nothing now.
fn refusal(heist: &Heist, floor_state: &FloorState, button: Buttons) -> Option<&'static str> {
    Some(match (button, heist.prompt()) {
        (ACT, None) => "Face a door or a hiding place, and go close",
        (ACT, Some(Prompt::KeyCode)) => "The lock wants morse, on {morse}",
        (SLEEP, _) if heist.sleep_action().is_some() => return None,
        (SLEEP, _) if !floor_state.tapper.revealed().is_empty() => "No time to sleep: go forward",
        (SLEEP, Some(Prompt::ComeOut)) => "Come out first",
        (SLEEP, _) if floor_state.guards.alert() != Alert::Calm => {
            "No sleep while a guard is roused"
        }
        (SLEEP, _) => "To sleep, go well inside a room",
        (REMEMBER, _) if !floor_state.is_night() => "By night, this shows what you see now",
        (MARK, Some(Prompt::Locked)) => "First find the room that has changed",
        (MARK, _) if floor_state.room().is_none() => "Go into a room to mark it",
        (Buttons::SELECT, _) => "That button has no job",
        _ => return None,
    })
}
