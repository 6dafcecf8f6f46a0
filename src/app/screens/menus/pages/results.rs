//! The results page: how a scene went, and what to play next.

use glam::Vec2;

use super::level_select::add_high_scores;
use super::{briefing, ending, promotion, replays, standings, story};
use crate::app::save::ItemKind;
use crate::app::screens::menus::context::{MenuView, SceneResult};
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{GameRequest, MenuAction, Page};
use crate::app::screens::menus::widgets::{
    CHOICE_ROW, MEDAL_TICK, medal_card, medal_rank, paragraph, rule, tick_box,
};
use crate::app::ui::menu::{DisplayList, DrawItem, Icon, NinePatch};
use crate::app::ui::{AMBER, Clock, DIM, IVORY, LINE, PHOSPHOR, RED, Shape, text_style};
use crate::audio::Sound;
use crate::base::assets::Colour;
use crate::base::maths::TICKS_PER_SECOND;
use crate::sim::heist::play::Rating;
use crate::sim::mission::{Debrief, Outcome, Scene};

/// Adds the fanfare of an outcome, and the sound of any medal as it lands.
pub fn add_sounds(layout: &mut PageLayout, debrief: &Debrief) {
    let fanfare = match debrief.outcome {
        Outcome::Won => Sound::Victory,
        Outcome::Lost => Sound::Defeat,
        Outcome::Draw => Sound::Objective,
    };
    layout.sounds.push((1, fanfare));
    if debrief.medal.is_some() {
        layout.sounds.push((MEDAL_TICK, Sound::Medal));
    }
}

/// An outcome's word and colour.
pub fn verdict(outcome: Outcome) -> (&'static str, Colour) {
    match outcome {
        Outcome::Won => ("VICTORY", PHOSPHOR),
        Outcome::Lost => ("DEFEAT", RED),
        Outcome::Draw => ("DRAW", AMBER),
    }
}

pub fn lay_out(layout: &mut PageLayout, view: &MenuView, result: &SceneResult) {
    let SceneResult {
        scene, ref debrief, ..
    } = *result;
    layout.follows_play = true;
    add_sounds(layout, debrief);
    add_verdict(layout, view, result);
    let stats = &debrief.combat_stats;
    let accuracy = (stats.hits.min(stats.shots) * 100).checked_div(stats.shots);
    let rows = [
        Some(("Time", Clock::from_ticks(debrief.ticks).to_string())),
        Some((
            "Accuracy",
            accuracy.map_or("No shots".into(), |percent| {
                format!("{} of {}, {percent}%", stats.hits, stats.shots)
            }),
        )),
        Some(("Sunk", stats.sinkings.to_string())),
        Some(("Damage taken", format!("{:.0}", stats.damage_taken))),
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
    add_salvage_earned(bottom, debrief.salvage);

    if scene.is_patrol() {
        let onward = MenuAction::Game(GameRequest::Play(Scene::PATROL));
        layout.begin_buttons(0);
        layout.button(CHOICE_ROW, "Carry on", onward);
        layout.footer(view, Some(("Chart", onward)));
        return promotion::add_earnings(layout, view);
    }
    let sequel = SceneResult::sequel(scene).filter(|_| debrief.outcome == Outcome::Won);
    story::add_news(&mut layout.top, view, scene, sequel);
    let has_ending = debrief.outcome == Outcome::Won && !ending::epilogue(view, scene).is_empty();
    let shop = if view.profile.career.earnings.rescued.is_empty() {
        ItemKind::Boats
    } else {
        ItemKind::Crew
    };
    let choices: Vec<_> = (sequel
        .map(|next| {
            (
                if next.is_heist() { "Board" } else { "Next" },
                briefing::start_action(next, view.content),
            )
        })
        .into_iter())
    .chain(has_ending.then_some(("The end", MenuAction::Open(Page::Ending(scene, 0)))))
    .chain([
        ("Again", MenuAction::Game(GameRequest::Play(scene))),
        ("Shipyard", MenuAction::Open(Page::Shipyard(shop))),
        ("Menu", MenuAction::Game(GameRequest::Leave)),
    ])
    .collect();
    let is_done = sequel.is_none() && debrief.outcome == Outcome::Won && scene.is_heist();
    layout.begin_buttons(if is_done && !has_ending {
        choices.len() - 1
    } else {
        0
    });
    layout.button_row(CHOICE_ROW, &choices);
    if scene.is_battle() {
        replays::add_save_button(layout, view, 160.0);
    }
    layout.footer(view, Some(("Menu", MenuAction::Game(GameRequest::Leave))));
    promotion::add_earnings(layout, view);
}

/// Adds the last row of a report.
pub fn add_salvage_earned(bottom: &mut DisplayList, salvage: u32) {
    bottom.text(24.0, 136.0, text_style(AMBER), "Salvage earned");
    bottom.text(
        280.0,
        132.0,
        text_style(AMBER).large().right_aligned(),
        format!("+{}", salvage),
    );
    bottom.icon(Icon::Salvage, 291.0, 140.0);
}

fn heist_rows(rating: Rating) -> [Option<(&'static str, String)>; 5] {
    let [taken, allowed] = [rating.night_ticks, rating.par_ticks].map(Clock::from_ticks);
    let memory_s = rating.memory_ticks as f32 / TICKS_PER_SECOND as f32;
    [
        Some(("Floors cleared", rating.floors.to_string())),
        Some(("Time by night", format!("{taken}, of {allowed} allowed"))),
        Some(("Times caught", rating.caught.to_string())),
        Some(("Memory used", format!("{memory_s:.1} s"))),
        None,
    ]
}

pub fn add_verdict(
    layout: &mut PageLayout,
    view: &MenuView,
    &SceneResult {
        scene,
        ref debrief,
        high_score_rank,
        ref standings,
        ..
    }: &SceneResult,
) {
    let (word, colour) = verdict(debrief.outcome);
    let top = &mut layout.top;
    let info = view.content.info(scene);
    let loss = (standings
        .as_ref()
        .filter(|_| debrief.outcome != Outcome::Won))
    .and_then(|standings| standings::loss_line(view, standings));
    let reason = view.ui.font().wrap(&debrief.reason, 316.0);
    let reason: Vec<_> = reason.chain(loss.as_deref()).collect();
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
        info.map_or("", |info| &info.name),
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

    if let Some(standings) = standings {
        let area = Shape::rectangle(30.0, 103.0, 340.0, 135.0);
        top.add(DrawItem::Plate(NinePatch::Card, area));
        standings::add_table(top, view, standings, area);
    }

    let has_table = info.is_some_and(|info| info.keeps_score);
    let goals = (info.filter(|info| info.has_medals())).map(|info| &info.medal_goals);
    if has_table {
        add_high_scores(
            top,
            view,
            scene,
            Vec2::new(if goals.is_some() { 240.0 } else { 125.0 }, 138.0),
            high_score_rank,
        );
    }
    let Some(goals) = goals else {
        return;
    };
    let (left, width) = if has_table {
        (10.0, 224.0)
    } else {
        (30.0, 340.0)
    };
    let text_left = medal_card(top, left, width, medal_rank(debrief.medal));
    let mut row = 167.0;
    for (goal, is_met) in goals.iter().zip(debrief.goals_met) {
        tick_box(top, Vec2::new(text_left + 5.0, row + 4.0), is_met);
        let room = left + width - text_left - 24.0;
        row = paragraph(
            top,
            view,
            Vec2::new(text_left + 16.0, row),
            room,
            if is_met { IVORY } else { DIM },
            goal,
        ) + 4.0;
    }
}
