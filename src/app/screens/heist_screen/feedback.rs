//! Feedback for presses that the heist's rules ignore: a click, or a refusal with its reason.

use super::buttons::HeistButtons;
use crate::app::input::{Buttons, HeistAction};
use crate::app::ui::hud::HudNotice;
use crate::audio::{Mixer, Sound};
use crate::sim::heist::play::{Alert, FloorState, Heist, HeistInput, HeistPhase, Prompt};

const OUT_OF_REACH: &str = "Face a door or a hiding place, and go close";

/// Whether a notice asks for what the player has since done.
pub fn is_outdated(notice: &HudNotice, heist: &Heist) -> bool {
    notice.is_shown() && notice.text == OUT_OF_REACH && heist.prompt().is_some()
}

/// Plays a click or a refusal, and returns a refusal's reason. Call it before the heist's tick,
/// which may change the prompt.
pub fn answer_presses(
    heist: &Heist,
    buttons: &HeistButtons,
    heist_input: &HeistInput,
    mixer: &mut Mixer,
) -> Option<HudNotice> {
    let is_free = matches!(heist.phase(), HeistPhase::Inspection | HeistPhase::Night);
    let floor_state = heist.floor_state().filter(|_| is_free)?;
    let reason = (buttons.pressed.iter()).find_map(|button| match buttons.action_on(button) {
        Some(action) => refusal(heist, floor_state, action),
        // These step sideways or pause, and only a script can press the chord.
        None if (Buttons::ZL | Buttons::ZR | Buttons::LR | Buttons::START).contains(button) => None,
        None => Some("That button has no job"),
    });
    let holds = [HeistAction::Sleep, HeistAction::Creep, HeistAction::Look];
    if reason.is_some() {
        mixer.play(Sound::Refuse);
    } else if heist_input.mark.is_some() || holds.into_iter().any(|it| buttons.was_pressed(it)) {
        mixer.play(Sound::Click);
    }
    reason.map(HudNotice::new)
}

/// The reason to show if an action can do nothing now.
fn refusal(heist: &Heist, floor_state: &FloorState, action: HeistAction) -> Option<&'static str> {
    use HeistAction::{Mark, Remember, Sleep, Use};
    Some(match (action, heist.prompt()) {
        (Use, None) => OUT_OF_REACH,
        (Use, Some(Prompt::StepUp)) => "Go closer, where no guard can see you",
        (Use, Some(Prompt::KeyCode)) => "The lock wants morse, on {morse}",
        (Sleep, _) if heist.sleep_action().is_some() => return None,
        (Sleep, _) if !floor_state.tapper.revealed().is_empty() => "No time to sleep: go forward",
        (Sleep, Some(Prompt::ComeOut)) => "Come out first",
        (Sleep, _) if floor_state.guards.alert() != Alert::Calm => {
            "No sleep while a guard is roused"
        }
        (Sleep, _) => "To sleep, go well inside a room",
        (Remember, _) if !floor_state.is_night() => "By night, this shows what you see now",
        (Mark, Some(Prompt::Locked)) => "First find the room that has changed",
        (Mark, _) if floor_state.room().is_none() => "Go into a room to mark it",
        _ => return None,
    })
}
