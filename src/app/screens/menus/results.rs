//! The results page: how a scene went, and what to play next.

use glam::Vec2;

use super::briefing;
use super::layout::{
    DIM, LINE, PageLayout, RED, grid_cell, medal_rank, paragraph, rule, text_style,
};
use super::level_select::add_high_scores;
use super::page::{GameRequest, MenuAction, MenuView, Page};
use crate::app::save::ItemKind;
use crate::app::ui::menu::{DrawItem, Icon, NinePatch, Shape};
use crate::app::ui::{AMBER, IVORY, PHOSPHOR};
use crate::audio::Sound;
use crate::base::assets::Colour;
use crate::base::maths::TICKS_PER_SECOND;
use crate::sim::heist::play::Rating;
use crate::sim::mission::{Debrief, Outcome, Scene};

/// The page's age when the medal drops into place.
pub const MEDAL_TICK: u32 = 70;

/// The result of a scene that has ended.
#[derive(Clone, Debug)]
pub struct SceneResult {
    pub scene: Scene,
    pub debrief: Debrief,
    /// The score's rank among the high scores, from 0.
    pub high_score_rank: Option<usize>,
    /// How a heist went, if it was one.
    pub rating: Option<Rating>,
}

impl SceneResult {
    /// The next scene of the campaign, the heists or the periscope rounds.
    pub fn sequel(scene: Scene) -> Option<Scene> {
        match scene {
            Scene::Mission(number) if number < Scene::MISSIONS => Some(Scene::Mission(number + 1)),
            Scene::Mission(_) => Some(Scene::Salvage(1)),
            Scene::Salvage(number) if number < Scene::HEISTS => Some(Scene::Salvage(number + 1)),
            Scene::Periscope(number) if number < Scene::PERISCOPES => {
                Some(Scene::Periscope(number + 1))
            }
            _ => None,
        }
    }
}

/// The sound to play when the page has been open for `age` ticks.
pub(super) fn sound_at(debrief: &Debrief, age: u32) -> Option<Sound> {
    match (age, debrief.outcome) {
        (1, Outcome::Won) => Some(Sound::Victory),
        (1, Outcome::Lost) => Some(Sound::Defeat),
        (1, Outcome::Draw) => Some(Sound::Objective),
        (MEDAL_TICK, _) => debrief.medal.map(|_| Sound::Medal),
        _ => None,
    }
}

/// An outcome's word and colour.
pub(super) fn verdict(outcome: Outcome) -> (&'static str, Colour) {
    match outcome {
        Outcome::Won => ("VICTORY", PHOSPHOR),
        Outcome::Lost => ("DEFEAT", RED),
        Outcome::Draw => ("DRAW", AMBER),
    }
}

pub(super) fn lay_out(layout: &mut PageLayout, view: &MenuView, result: &SceneResult) {
    let SceneResult {
        scene, ref debrief, ..
    } = *result;
    add_verdict(layout, view, result);
    layout.heading(view, "REPORT");
    let (seconds, tally) = (debrief.ticks / TICKS_PER_SECOND, &debrief.combat_stats);
    let accuracy = (tally.hits.min(tally.shots) * 100).checked_div(tally.shots);
    let rows = [
        Some(("Time", format!("{}:{:02}", seconds / 60, seconds % 60))),
        Some((
            "Accuracy",
            accuracy.map_or("No shots".into(), |percent| {
                format!("{} of {}, {percent}%", tally.hits, tally.shots)
            }),
        )),
        Some(("Sunk", tally.sinkings.to_string())),
        Some(("Damage taken", format!("{:.0}", tally.damage_taken))),
        debrief.score.map(|score| ("Score", score.to_string())),
    ];
    let rows = result.rating.map_or(rows, heist_rows);
    let bottom = &mut layout.bottom;
    bottom.plate(NinePatch::Glass, 10.0, 33.0, 300.0, 124.0);
    let pitch = if debrief.score.is_some() { 16.0 } else { 20.0 };
    for (row, (name, value)) in rows.into_iter().flatten().enumerate() {
        bottom.text(24.0, 45.0 + row as f32 * pitch, text_style(IVORY), name);
        bottom.text(
            296.0,
            45.0 + row as f32 * pitch,
            text_style(PHOSPHOR).right_aligned(),
            value,
        );
    }
    rule(bottom, 24.0, 124.0, 272.0);
    bottom.text(24.0, 136.0, text_style(AMBER), "Salvage earned");
    bottom.text(
        280.0,
        132.0,
        text_style(AMBER).large().right_aligned(),
        format!("+{}", debrief.salvage),
    );
    bottom.icon(Icon::Salvage, 291.0, 140.0);

    let sequel = SceneResult::sequel(scene).filter(|_| debrief.outcome == Outcome::Won);
    let choices: Vec<_> = (sequel
        .map(|next| ("Next", briefing::start_action(next, view.content)))
        .into_iter())
    .chain([
        ("Again", MenuAction::Game(GameRequest::Play(scene))),
        (
            "Shipyard",
            MenuAction::Open(Page::Shipyard(ItemKind::Boats)),
        ),
        ("Menu", MenuAction::Game(GameRequest::Leave)),
    ])
    .collect();
    let is_done = sequel.is_none() && debrief.outcome == Outcome::Won && scene.is_heist();
    layout.begin_buttons(if is_done { choices.len() - 1 } else { 0 });
    for (index, &(name, action)) in choices.iter().enumerate() {
        layout.button(
            grid_cell(
                Shape::rectangle(10.0, 163.0, 300.0, 38.0),
                [choices.len(), 1],
                index,
            ),
            name,
            action,
        );
    }
    layout.footer(view, Some(("Menu", MenuAction::Game(GameRequest::Leave))));
}

fn heist_rows(rating: Rating) -> [Option<(&'static str, String)>; 5] {
    let [taken, allowed] = [rating.night_ticks, rating.par_ticks].map(|ticks| {
        let seconds = ticks / TICKS_PER_SECOND;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    });
    let memory_s = rating.memory_ticks as f32 / TICKS_PER_SECOND as f32;
    [
        Some(("Floors cleared", rating.floors.to_string())),
        Some(("Time by night", format!("{taken}, of {allowed} allowed"))),
        Some(("Times caught", rating.caught.to_string())),
        Some(("Memory used", format!("{memory_s:.1} s"))),
        None,
    ]
}

fn add_verdict(
    layout: &mut PageLayout,
    view: &MenuView,
    &SceneResult {
        scene,
        ref debrief,
        high_score_rank: place,
        ..
    }: &SceneResult,
) {
    let (word, colour) = verdict(debrief.outcome);
    let (top, plan) = (&mut layout.top, view.content.info(scene));
    let reason: Vec<_> = view.ui.font().wrap(&debrief.reason, 316.0).collect();
    top.plate(
        NinePatch::Card,
        30.0,
        14.0,
        340.0,
        61.0 + reason.len() as f32 * LINE,
    );
    top.text(
        200.0,
        23.0,
        text_style(AMBER).centred(),
        plan.map_or("", |plan| &plan.name),
    );
    top.text(200.0, 38.0, text_style(colour).huge().centred(), word);
    for (row, line) in reason.into_iter().enumerate() {
        top.text(
            200.0,
            70.0 + row as f32 * LINE,
            text_style(IVORY).centred(),
            line,
        );
    }

    let has_table = plan.is_some_and(|plan| plan.keeps_score);
    let terms = (plan.filter(|plan| plan.has_medals())).map(|plan| &plan.medal_goals);
    if has_table {
        add_high_scores(
            top,
            view,
            scene,
            Vec2::new(if terms.is_some() { 240.0 } else { 125.0 }, 138.0),
            place,
        );
    }
    let Some(terms) = terms else {
        return;
    };
    let (left, width) = if has_table {
        (10.0, 224.0)
    } else {
        (30.0, 340.0)
    };
    let medal = medal_rank(debrief.medal);
    let text_left = left + if medal > 0 { 70.0 } else { 16.0 };
    top.plate(NinePatch::Card, left, 138.0, width, 92.0);
    if medal > 0 {
        top.add(DrawItem::DroppingIcon(
            Icon::Medal(medal),
            Vec2::new(left + 36.0, 184.0),
            MEDAL_TICK,
        ));
    }
    top.text(
        text_left,
        149.0,
        text_style(if medal > 0 { AMBER } else { DIM }),
        ["NO MEDAL", "BRONZE MEDAL", "SILVER MEDAL", "GOLD MEDAL"][usize::from(medal)],
    );
    let mut row = 167.0;
    for (term, is_met) in terms.iter().zip(debrief.goals_met) {
        match is_met {
            true => top.add(DrawItem::Icon(
                Icon::Tick,
                Vec2::new(text_left + 5.0, row + 4.0),
                PHOSPHOR,
            )),
            false => top.icon(Icon::Pip(0), text_left + 5.0, row + 4.0),
        }
        let room = left + width - text_left - 24.0;
        row = paragraph(
            top,
            view,
            Vec2::new(text_left + 16.0, row),
            room,
            if is_met { IVORY } else { DIM },
            term,
        ) + 4.0;
    }
}
