//! The speed trainer's two pages: the morse school's tab for it, and the result of a round.

use glam::Vec2;

use super::{lessons, promotion};
use crate::app::career::morse_pay;
use crate::app::save::{HIGH_SCORES, Record};
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{GameRequest, MenuAction, Page};
use crate::app::screens::menus::widgets::{
    CHOICE_ROW, MEDAL_TICK, UNDER_TABS, grid_cell, medal_card, medal_rank, rule, tick_box,
};
use crate::app::ui::menu::{ButtonRole, DisplayList, DrawItem, Icon, NinePatch};
use crate::app::ui::{AMBER, DIM, IVORY, LINE, PHOSPHOR, text_style};
use crate::audio::Sound;
use crate::sim::lessons::{LessonSkill, SpeedRun};

pub const OVERLINE: &str = "SPEED TRAINER";
const MEDALS: [&str; 3] = ["Bronze", "Silver", "Gold"];

pub fn name(skill: LessonSkill) -> &'static str {
    ["Sending", "Copying"][skill as usize]
}

fn start(skill: LessonSkill) -> MenuAction {
    MenuAction::Game(GameRequest::StartSpeedRun(skill))
}

pub fn lay_out(layout: &mut PageLayout, view: &MenuView, first: LessonSkill) {
    let progress = &view.profile.progress;
    let next = progress.next_exercise(&view.content.syllabus);
    lessons::add_tabs(layout, view, next.unwrap_or_default().lesson, None);
    let shown = LessonSkill::ALL[layout.begin_buttons(first as usize)];
    for skill in LessonSkill::ALL {
        let record = progress.speed_record(skill);
        let shape = grid_cell(UNDER_TABS, [1, 2], skill as usize);
        let colour = layout.blank_button(shape, ButtonRole::Item, "Begin", start(skill));
        let Vec2 { x, y } = shape.corner();
        let bottom = &mut layout.bottom;
        let icon = [Icon::Morse, Icon::Wireless][skill as usize];
        bottom.add(DrawItem::Icon(
            icon,
            Vec2::new(x + 24.0, shape.centre.y),
            AMBER,
        ));
        bottom.text(x + 46.0, y + 17.0, text_style(colour).large(), name(skill));
        let (ink, best) = match record.best_score() {
            0 => (DIM, "No speed set yet".into()),
            wpm => (PHOSPHOR, format!("Best: {wpm} words a minute")),
        };
        bottom.text(x + 46.0, y + 43.0, text_style(ink), best);
        bottom.icon(
            Icon::Pip(medal_rank(record.lesson_medal())),
            x + 280.0,
            shape.centre.y,
        );
    }
    layout.footer(view, Some(("Back", MenuAction::Back)));

    layout.banner(view, OVERLINE, name(shown));
    let record = progress.speed_record(shown);
    let top = &mut layout.top;
    top.plate(NinePatch::Card, 10.0, 138.0, 224.0, 92.0);
    top.text(
        22.0,
        147.0,
        text_style(AMBER),
        "EACH WORD IS FASTER THAN THE LAST",
    );
    add_medal_terms(top, 22.0, shown, record.best_score());
    let pay = format!("A new best pays {} for each step", morse_pay::PER_WPM);
    top.text(22.0, 214.0, text_style(DIM), pay);
    add_best_rounds(top, &record);
}

fn add_medal_terms(top: &mut DisplayList, left: f32, skill: LessonSkill, wpm: u32) {
    let terms = MEDALS.into_iter().zip(SpeedRun::medal_wpm(skill));
    for (row, (medal, needed)) in (0u8..).zip(terms) {
        let y = 165.0 + f32::from(row) * (LINE + 3.0);
        tick_box(top, Vec2::new(left + 5.0, y + 4.0), wpm >= needed);
        let colour = if wpm >= needed { IVORY } else { DIM };
        top.text(
            left + 16.0,
            y,
            text_style(colour),
            format!("{medal} at {needed} wpm"),
        );
    }
}

fn add_best_rounds(top: &mut DisplayList, record: &Record) {
    top.plate(NinePatch::Card, 240.0, 138.0, 150.0, 92.0);
    top.text(315.0, 146.0, text_style(AMBER).centred(), "BEST ROUNDS");
    for place in 0..HIGH_SCORES {
        let y = 162.0 + place as f32 * LINE;
        top.text(252.0, y, text_style(DIM), place + 1);
        if let Some((wpm, words)) = record.scores.get(place) {
            top.text(
                310.0,
                y,
                text_style(IVORY).right_aligned(),
                format!("{wpm} wpm"),
            );
            top.text(
                378.0,
                y,
                text_style(DIM).right_aligned(),
                format!("{words} right"),
            );
        }
    }
}

pub fn lay_out_result(layout: &mut PageLayout, view: &MenuView, run: &SpeedRun) {
    let record = view.profile.progress.speed_record(run.skill);
    let best = record.best_score();
    let is_record = run.top_wpm > run.best_wpm;
    layout.follows_play = true;
    layout.sounds.push((
        1,
        if is_record {
            Sound::Victory
        } else {
            Sound::Objective
        },
    ));
    layout
        .sounds
        .extend(run.medal().map(|_| (MEDAL_TICK, Sound::Medal)));

    let top = &mut layout.top;
    top.plate(NinePatch::Card, 30.0, 14.0, 340.0, 74.0);
    let over = format!("{OVERLINE}, {}", name(run.skill).to_uppercase());
    top.text(200.0, 23.0, text_style(AMBER).centred(), over);
    let colour = if is_record { PHOSPHOR } else { IVORY };
    top.text(
        200.0,
        38.0,
        text_style(colour).huge().centred(),
        format!("{} WPM", run.top_wpm),
    );
    let verdict = match best.saturating_sub(run.top_wpm) {
        _ if run.top_wpm == 0 => "No word came right. The lessons go more gently.".into(),
        _ if is_record => "A new best!".into(),
        0 => "Level with your best. One more would beat it.".into(),
        short => format!("{short} short of your best."),
    };
    top.text(200.0, 70.0, text_style(colour).centred(), verdict);
    let left = medal_card(top, 10.0, 224.0, medal_rank(run.medal()));
    add_medal_terms(top, left, run.skill, run.top_wpm);
    add_best_rounds(top, &record);

    let next = (MEDALS.into_iter().zip(SpeedRun::medal_wpm(run.skill))).find(|it| it.1 > best);
    let goal = match next {
        Some((medal, wpm)) => format!("{medal}, at {wpm} wpm"),
        None if best < SpeedRun::FASTEST_WPM => format!("{} wpm", best + 1),
        None => "There is nothing faster".into(),
    };
    let ending = if run.lives == 0 {
        "Three misses"
    } else {
        "The clock"
    };
    let rows = [
        ("Words right", run.right.to_string()),
        ("Ended by", ending.into()),
        ("Your best", format!("{best} words a minute")),
        ("To aim for", goal),
    ];
    let bottom = &mut layout.bottom;
    bottom.plate(NinePatch::Glass, 10.0, 33.0, 300.0, 124.0);
    for ((name, value), y) in rows.into_iter().zip([45.0, 65.0, 85.0, 105.0]) {
        bottom.text(24.0, y, text_style(IVORY), name);
        bottom.text(296.0, y, text_style(PHOSPHOR).right_aligned(), value);
    }
    rule(bottom, 24.0, 124.0, 272.0);
    super::results::add_salvage_earned(bottom, view.profile.career.earnings.salvage);

    let other = LessonSkill::ALL[1 - run.skill as usize];
    layout.begin_buttons(0);
    layout.button_row(
        CHOICE_ROW,
        &[
            ("Again", start(run.skill)),
            (name(other), start(other)),
            ("Lessons", MenuAction::Open(Page::SpeedTrainer(run.skill))),
        ],
    );
    layout.footer(view, Some(("Menu", MenuAction::Game(GameRequest::Leave))));
    promotion::add_earnings(layout, view);
}
