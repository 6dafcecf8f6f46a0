//! The HUD's account of a match: its rules, the score, and the wait for a new boat.

use glam::Vec2;

use super::{MIDDLE, PLAIN};
use crate::combat::{Battle, Sub, Team};
use crate::contest::{Mode, PRIZES_TO_WIN, Standing};
use crate::maths::{TICK_S, TICKS_PER_SECOND, ramp};
use crate::ui::shape::Shape;
use crate::ui::sheet::Type;
use crate::ui::{AIR, ALARM, AMBER, INK, IVORY, Sheet, blips};

/// The rules are shown for this long at the start.
const RULES_S: f32 = 6.0;
/// Where each team's row is, and where its marks end.
const ROWS: [f32; 2] = [9.0, 21.0];
const POINTS_RIGHT: f32 = 343.0;

/// Draws a row for each team: its points, and a mark for each of its boats, dark while it is sunk.
pub fn teams(sheet: &mut Sheet, battle: &Battle, standing: Standing) {
    for (team, y) in Team::BOTH.into_iter().zip(ROWS) {
        let colour = [AIR, ALARM][team as usize];
        for (slot, sub) in (0u8..).zip(battle.boats_of(team)) {
            let centre = Vec2::new(390.0 - 12.0 * f32::from(slot), y);
            let layers = [(5.0, INK), (3.5, colour)];
            for &(half, colour) in &layers[..1 + usize::from(sub.is_afloat())] {
                let colour = colour.with_alpha(0.9);
                match team {
                    Team::Blue => sheet.fill(Shape::circle(centre.x, centre.y, half - 0.5), colour),
                    Team::Red => blips::diamond(sheet, centre, Vec2::splat(half + 1.0), colour),
                }
            }
        }
        let points = standing.points[team as usize];
        let left = match standing.mode {
            Mode::LastAfloat => continue,
            Mode::Timed => POINTS_RIGHT - 16.0,
            Mode::Salvage => POINTS_RIGHT - 11.0 * f32::from(PRIZES_TO_WIN),
        } - 32.0;
        sheet.fill(
            Shape::rectangle(left - 3.0, y - 6.0, POINTS_RIGHT - left + 6.0, 12.0),
            INK.with_alpha(0.65),
        );
        let name = ["US", "THEM"][team as usize];
        sheet.text(Vec2::new(left, y - 4.0), Type::new(colour.opaque()), name);
        if standing.mode == Mode::Timed {
            sheet.text(
                Vec2::new(POINTS_RIGHT, y - 4.0),
                PLAIN.to_the_left(),
                points,
            );
            continue;
        }
        for slot in 0..PRIZES_TO_WIN {
            let centre = Vec2::new(left + 38.0 + 11.0 * f32::from(slot), y);
            let is_home = slot < points;
            let colour = if is_home {
                AMBER.opaque()
            } else {
                IVORY.with_alpha(0.25)
            };
            blips::chest(sheet, centre, colour);
        }
    }
}

/// Gives a mode's name and rules in the first seconds of a match.
pub fn rules(sheet: &mut Sheet, mode: Mode, tick: u32) {
    let alpha = ramp(tick as f32 * TICK_S, RULES_S, RULES_S - 0.8);
    if alpha == 0.0 {
        return;
    }
    let width = sheet.width(mode.blurb()) + 12.0;
    sheet.fill(
        Shape::rectangle(MIDDLE - width / 2.0, 40.0, width, 27.0),
        INK.with_alpha(0.65 * alpha),
    );
    for (top, colour, text) in [(44.0, AMBER, mode.name()), (56.0, IVORY, mode.blurb())] {
        let style = Type::new(colour.with_alpha(alpha)).centred();
        sheet.text(Vec2::new(MIDDLE, top), style, text);
    }
}

/// Tells a captain who is sunk what they can do, and counts down to their new boat.
pub fn wait(
    sheet: &mut Sheet,
    own: &Sub,
    tick: u32,
    standing: Option<Standing>,
    is_watching: bool,
) {
    if let Some(ticks) = standing.and_then(|standing| standing.return_ticks(own, tick)) {
        let seconds = ticks.div_ceil(TICKS_PER_SECOND).max(1);
        sheet.text(
            Vec2::new(MIDDLE, 46.0),
            PLAIN.large().centred(),
            format_args!("New boat in {seconds}"),
        );
    }
    if is_watching {
        let text = "You are sunk. {fire} watches another boat";
        super::warnings::banner(sheet, text, IVORY);
    }
}
