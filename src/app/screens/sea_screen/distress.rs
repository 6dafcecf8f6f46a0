//! Shows and sounds a castaway's SOS: the tapping, the lamp that blinks with it, and what the HUD says.

use crate::app::ui::hud::DistressCall;
use crate::audio::Sound;
use crate::base::maths::{bearing_of, wrap_rad};
use crate::sim::combat::PLAYER;
use crate::sim::mission::{Castaway, PlaySession};

/// One call and the rest after it, a character for each dot's length.
const CALL: &[u8] = b"= = =   === === ===   = = =           ";
/// Three flashes a second at most, which is safe for eyes that flashes trouble.
const DOT_TICKS: u32 = 10;
/// From this near, the HUD says what to do and no longer where to go.
const ADVICE_M: f32 = 22.0;

fn is_marked(dot: u32) -> bool {
    CALL[dot as usize % CALL.len()] == b'='
}

pub fn is_lamp_lit(tick: u32) -> bool {
    is_marked(tick / DOT_TICKS)
}

/// The dot or dash that starts in a tick, if one does.
pub fn sound_at(tick: u32) -> Option<Sound> {
    let dot = tick / DOT_TICKS;
    let starts =
        tick.is_multiple_of(DOT_TICKS) && is_marked(dot) && !is_lamp_lit(tick.wrapping_sub(1));
    starts.then(|| {
        if is_marked(dot + 1) {
            Sound::Scrape
        } else {
            Sound::Knock
        }
    })
}

/// The castaway whom the player hears best, while the mission is in play.
pub fn loudest(session: &PlaySession) -> Option<&Castaway> {
    let heard = session.castaways().iter().filter(|it| it.loudness > 0.0);
    (heard.max_by(|a, b| a.loudness.total_cmp(&b.loudness)))
        .filter(|_| session.result().is_none() && session.cutscene().is_none())
}

/// What the HUD shows of a castaway, to a player who looks along `facing_rad`.
pub fn call(castaway: &Castaway, session: &PlaySession, facing_rad: f32) -> DistressCall {
    let way = castaway.position - session.battle.subs[PLAYER].boat.position;
    DistressCall {
        off_rad: wrap_rad(bearing_of(way) - facing_rad),
        above_m: way.y,
        loudness: castaway.loudness,
        is_lit: is_lamp_lit(session.battle.tick),
        winched: (way.length() < ADVICE_M).then(|| castaway.winched()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chat::morse::MorsePattern;

    #[test]
    fn the_tapping_spells_sos() {
        let call_ticks = CALL.len() as u32 * DOT_TICKS;
        let sounds = (call_ticks..2 * call_ticks).filter_map(sound_at);
        assert!(
            sounds
                .map(|it| it == Sound::Scrape)
                .eq(MorsePattern::marks_of("SOS"))
        );
    }
}
