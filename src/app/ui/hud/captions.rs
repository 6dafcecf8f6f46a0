//! Captions: the sounds that matter, in words. They are made from a sound, its level and its place
//! between the ears, so they tell no more than it does.

use arrayvec::ArrayVec;
use glam::Vec2;

use super::layout::{LEFT_COLUMN, Layout, RIGHT_COLUMN, bottom_of, top_of};
use crate::app::ui::painter::TextStyle;
use crate::app::ui::{AMBER, Exact, IVORY, Layer, Painter2d};
use crate::audio::Sound;

const ROWS: usize = 3;
const ROW_PX: f32 = 14.0;
const SHOWN_TICKS: u8 = 130;
const FADE_TICKS: u8 = 20;
/// An arrow lasts this long once its sound is heard from another side.
const MOVED_TICKS: u8 = 40;
/// A sound below the first level is lost among the others, and one below the second is faint.
const LEVELS: [f32; 2] = [0.12, 0.4];
/// A sound that is placed nearer to the middle than this has no side.
const ASIDE: f32 = 0.3;

/// What a sound is called, and whether it warns of danger.
fn caption_text(sound: Sound) -> Option<(&'static str, bool)> {
    Some(match sound {
        Sound::Launch => ("Torpedo fired", true),
        Sound::Homing => ("Homing torpedo", true),
        Sound::LockAlarm => ("Lock warning", true),
        Sound::Incoming => ("Torpedo alarm", true),
        Sound::Splash => ("Depth charges", true),
        Sound::LowAir => ("Air alarm", true),
        Sound::Hit => ("Hull hit", true),
        Sound::Ram => ("Ram's siren", true),
        Sound::Spread => ("Spread fired", true),
        Sound::Mine => ("Mine laid", true),
        Sound::Silent => ("Motor hushes", false),
        Sound::Mend => ("Welding", false),
        Sound::Decoy => ("Decoy", false),
        Sound::Pinged => ("Sonar ping", false),
        Sound::Blast => ("Explosion", false),
        Sound::Sunk => ("Hull groans", false),
        Sound::Bump => ("Collision", false),
        Sound::Leak => ("Water leaks in", false),
        Sound::Screws => ("Propellers", false),
        Sound::Whistle => ("Whistle", true),
        Sound::Query => ("Guard calls", true),
        Sound::Bell => ("Ship's bell", false),
        Sound::Boot => ("Footsteps", false),
        Sound::Door => ("Door opens", false),
        Sound::Latch => ("Door shuts", false),
        Sound::Knock => ("Tapping", false),
        Sound::Tap => ("Pipes tap", false),
        _ => return None,
    })
}

#[derive(Clone, Copy, Debug)]
struct Caption {
    text: &'static str,
    is_warning: bool,
    sound: Sound,
    /// The ticks that the caption has left. `arrow_ticks` is the same for its left and right
    /// arrows.
    ticks: u8,
    arrow_ticks: [u8; 2],
    /// How long until it counts as faint.
    loud_ticks: u8,
}

impl Caption {
    fn line(&self) -> CaptionLine {
        CaptionLine {
            text: self.text,
            is_warning: self.is_warning,
            is_faint: self.loud_ticks == 0,
            has_arrows: self.arrow_ticks.map(|ticks| ticks > 0),
            opacity: self.ticks.min(FADE_TICKS),
        }
    }
}

/// How a caption looks.
#[derive(Hash)]
struct CaptionLine {
    text: &'static str,
    is_warning: bool,
    is_faint: bool,
    has_arrows: [bool; 2],
    /// Out of [`FADE_TICKS`].
    opacity: u8,
}

impl std::fmt::Display for CaptionLine {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let parts = [
            (self.has_arrows[0], "← "),
            (true, self.text),
            (self.is_faint, ", faint"),
            (self.has_arrows[1], " →"),
        ];
        let mut shown = parts.into_iter().filter(|(is_shown, _)| *is_shown);
        shown.try_for_each(|(_, part)| out.write_str(part))
    }
}

/// The captions that are showing, the oldest first.
#[derive(Clone, Debug, Default)]
pub struct Captions {
    is_on: bool,
    rows: ArrayVec<Caption, ROWS>,
}

impl Captions {
    /// Ages the captions by a tick, or clears them if the setting is off.
    pub fn tick(&mut self, is_on: bool) {
        self.is_on = is_on;
        self.rows.retain(|row| {
            let [left, right] = &mut row.arrow_ticks;
            for ticks in [&mut row.ticks, &mut row.loud_ticks, left, right] {
                *ticks = ticks.saturating_sub(1);
            }
            is_on && row.ticks > 0
        });
    }

    /// Takes a sound at a level from 0 to 1, from the left (-1) to the right (1). One that is heard
    /// again keeps its row, and a warning loses its row only to another.
    pub fn hear(&mut self, sound: Sound, level: f32, pan: f32) {
        let Some((words, is_warning)) =
            caption_text(sound).filter(|_| self.is_on && level >= LEVELS[0])
        else {
            return;
        };
        if self.rows.iter().all(|row| row.sound != sound) {
            let least = (self.rows.iter().enumerate())
                .filter(|(_, row)| self.rows.is_full() && is_warning >= row.is_warning)
                .min_by_key(|(_, row)| (row.is_warning, row.ticks));
            if let Some((index, _)) = least {
                self.rows.remove(index);
            }
            _ = self.rows.try_push(Caption {
                text: words,
                is_warning,
                sound,
                ticks: 0,
                arrow_ticks: [0; 2],
                loud_ticks: 0,
            });
        }
        let Some(row) = self.rows.iter_mut().find(|row| row.sound == sound) else {
            return;
        };
        let renew = |ticks: &mut u8, is_so: bool| {
            *ticks = if is_so {
                SHOWN_TICKS
            } else {
                MOVED_TICKS.min(*ticks)
            }
        };
        row.ticks = SHOWN_TICKS;
        renew(&mut row.loud_ticks, level >= LEVELS[1]);
        renew(&mut row.arrow_ticks[0], pan < -ASIDE);
        renew(&mut row.arrow_ticks[1], pan > ASIDE);
    }

    /// Draws the captions low on the right, or if that is taken, in the first other corner of the
    /// columns that is free.
    pub fn draw_at_sea(&self, painter: &mut Painter2d, layout: &mut Layout) {
        if self.rows.is_empty() {
            return;
        }
        let height = self.rows.len() as f32 * ROW_PX;
        let places = [
            bottom_of(RIGHT_COLUMN, height),
            bottom_of(LEFT_COLUMN, height),
            top_of(RIGHT_COLUMN, height),
        ];
        if let Some(place) = places.into_iter().find(|&place| layout.claim(place)) {
            self.draw(
                painter,
                place.corner() + Vec2::new(2.0 * place.half.x - 3.0, 2.0),
            );
        }
    }

    /// Draws the captions downwards from their top right corner.
    pub fn draw(&self, painter: &mut Painter2d, corner: Vec2) {
        if self.rows.is_empty() {
            return;
        }
        let lines: ArrayVec<_, ROWS> = self.rows.iter().map(Caption::line).collect();
        let key = (&lines[..], Exact(corner));
        painter.layer(
            Layer::Captions,
            &key,
            |painter, &(lines, Exact(mut corner))| {
                for line in lines {
                    let colour = if line.is_warning { AMBER } else { IVORY };
                    let alpha = f32::from(line.opacity) / f32::from(FADE_TICKS);
                    let style = TextStyle::new(colour.with_alpha(alpha));
                    painter.text(corner, style.right_aligned().with_backing(), line);
                    corner.y += ROW_PX;
                }
            },
        );
    }

    #[cfg(test)]
    pub fn lines(&self) -> Vec<String> {
        self.rows.iter().map(|row| row.line().to_string()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hearing(sounds: &[(Sound, f32, f32)]) -> Captions {
        let mut captions = Captions::default();
        for &(sound, level, pan) in sounds {
            captions.tick(true);
            captions.hear(sound, level, pan);
        }
        captions
    }

    #[test]
    fn a_caption_has_the_side_and_the_level_of_its_sound_and_none_is_made_for_one_unheard() {
        let captions = hearing(&[
            (Sound::Blast, 0.2, -0.9),
            (Sound::Pinged, 0.05, 0.0),
            (Sound::Click, 1.0, 0.0),
            (Sound::Launch, 0.8, 0.5),
            (Sound::LockAlarm, 1.0, 0.0),
        ]);
        assert_eq!(
            captions.lines(),
            ["← Explosion, faint", "Torpedo fired →", "Lock warning"]
        );
    }

    #[test]
    fn footsteps_that_cross_keep_one_row_whose_arrow_follows_them_and_then_goes() {
        let mut captions = hearing(&[(Sound::Boot, 1.0, -1.0), (Sound::Boot, 1.0, 1.0)]);
        assert_eq!(captions.lines(), ["← Footsteps →"]);
        (0..MOVED_TICKS).for_each(|_| captions.tick(true));
        assert_eq!(captions.lines(), ["Footsteps →"]);
        (0..SHOWN_TICKS).for_each(|_| captions.tick(true));
        assert!(captions.lines().is_empty());
    }

    #[test]
    fn a_din_does_not_crowd_out_the_warnings() {
        use Sound::*;
        let din = [Incoming, Blast, Sunk, Splash, Bump, Launch, Screws];
        let captions = hearing(&din.map(|sound| (sound, 1.0, 0.0)));
        assert_eq!(
            captions.lines(),
            ["Torpedo alarm", "Depth charges", "Torpedo fired"]
        );
    }
}
