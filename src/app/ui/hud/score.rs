//! The HUD of a match: its rules, the score, and the wait for a new boat.

use glam::Vec2;

use super::layout::{HEADLINE, Layout};
use super::{ENEMY_NAME, MIDDLE, PLAIN, opening_alpha};
use crate::app::ui::painter::TextStyle;
use crate::app::ui::shape::Shape;
use crate::app::ui::{AIR, AMBER, Exact, INK, IVORY, Layer, Painter2d, blips};
use crate::base::assets::Colour;
use crate::sim::combat::{Battle, Team};
use crate::sim::match_rules::{MatchMode, PRIZES_TO_WIN, Scoreboard};
use crate::sim::sea::marker_colours::ENEMY;

/// The rules are shown for this long at the start.
const RULES_S: f32 = 6.0;
/// The y of each team's row. `POINTS_RIGHT` is the x at which its points end.
const ROWS: [f32; 2] = [9.0, 21.0];
const POINTS_RIGHT: f32 = 343.0;

/// What a team's row shows.
#[derive(Clone, Copy, Default, Hash)]
struct TeamRow {
    points: u8,
    boats: u8,
    /// A bit for each boat.
    afloat: u32,
}

/// Draws a row for each team: its points, and a mark for each of its boats, dark while it is sunk.
pub fn draw_teams(painter: &mut Painter2d, battle: &Battle, scoreboard: Scoreboard) {
    let mut rows = scoreboard.points.map(|points| TeamRow {
        points,
        ..TeamRow::default()
    });
    for sub in battle.subs.iter() {
        let row = &mut rows[sub.team as usize];
        row.afloat |= u32::from(sub.is_afloat()) << row.boats;
        row.boats += 1;
    }
    let [ours, theirs] = rows;
    painter.layer(Layer::Teams, &(ours, theirs, scoreboard.mode), draw_rows);
}

fn draw_rows(painter: &mut Painter2d, &(ours, theirs, mode): &(TeamRow, TeamRow, MatchMode)) {
    for ((team, y), row) in Team::BOTH.into_iter().zip(ROWS).zip([ours, theirs]) {
        let colour = [AIR, ENEMY][team as usize];
        for slot in 0..row.boats {
            let centre = Vec2::new(390.0 - 12.0 * f32::from(slot), y);
            let layers = [(5.0, INK), (3.5, colour)];
            for &(half, colour) in &layers[..1 + (row.afloat >> slot & 1) as usize] {
                let colour = colour.with_alpha(0.9);
                match team {
                    Team::Blue => {
                        painter.fill(Shape::circle(centre.x, centre.y, half - 0.5), colour)
                    }
                    Team::Red => blips::diamond(painter, centre, Vec2::splat(half + 1.0), colour),
                }
            }
        }
        let points = row.points;
        let left = match mode {
            MatchMode::LastAfloat => continue,
            MatchMode::Timed => POINTS_RIGHT - 16.0,
            MatchMode::Salvage => POINTS_RIGHT - 11.0 * f32::from(PRIZES_TO_WIN),
        } - 32.0;
        painter.fill(
            Shape::rectangle(left - 3.0, y - 6.0, POINTS_RIGHT - left + 6.0, 12.0),
            INK.with_alpha(0.65),
        );
        let name = ["US", "THEM"][team as usize];
        painter.text(
            Vec2::new(left, y - 4.0),
            TextStyle::new([AIR, ENEMY_NAME][team as usize].opaque()),
            name,
        );
        if mode == MatchMode::Timed {
            painter.text(
                Vec2::new(POINTS_RIGHT, y - 4.0),
                PLAIN.right_aligned(),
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
            blips::chest(painter, centre, colour);
        }
    }
}

/// Says how many watch the match, under the teams, and how much of a replay has come: in play beside
/// the tubes, and otherwise in a corner that menus leave clear.
pub fn draw_replay_news(
    painter: &mut Painter2d,
    watchers: u8,
    percent: Option<u8>,
    is_in_play: bool,
) {
    let style = |colour: Colour| {
        TextStyle::new(colour.opaque())
            .right_aligned()
            .with_backing()
    };
    if watchers > 0 {
        painter.text(
            Vec2::new(396.0, 38.0),
            style(IVORY),
            format_args!("{watchers} watching"),
        );
    }
    if let Some(percent) = percent {
        painter.text(
            Vec2::new(if is_in_play { 312.0 } else { 394.0 }, 229.0),
            style(AMBER),
            format_args!("Saving replay: {percent}%"),
        );
    }
}

/// Gives a mode's name and rules in the first seconds of a match.
pub fn draw_rules(painter: &mut Painter2d, layout: &mut Layout, mode: MatchMode, tick: u32) {
    if let Some(alpha) = opening_alpha(tick, RULES_S, 0.8)
        && layout.claim(HEADLINE)
    {
        painter.layer(Layer::Notice, &(mode, alpha), draw_blurb);
    }
}

fn draw_blurb(painter: &mut Painter2d, &(mode, Exact(alpha)): &(MatchMode, Exact<f32>)) {
    let width = painter.width(mode.blurb()) + 12.0;
    painter.fill(
        Shape::rectangle(MIDDLE - width / 2.0, 38.0, width, 27.0),
        INK.with_alpha(0.65 * alpha),
    );
    for (top, colour, text) in [(42.0, AMBER, mode.name()), (54.0, IVORY, mode.blurb())] {
        let style = TextStyle::new(colour.with_alpha(alpha)).centred();
        painter.text(Vec2::new(MIDDLE, top), style, text);
    }
}
