//! The morse school's two pages: the list of lessons, and the grade that ends one.

use glam::Vec2;

use super::{promotion, results};
use crate::app::career::morse_pay;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{GameRequest, MenuAction, Page};
use crate::app::screens::menus::widgets::{
    CHOICE_ROW, MEDAL_TICK, UNDER_TABS, grid_cell, medal_card, medal_rank, paragraph, rule,
    tick_box,
};
use crate::app::ui::menu::{ButtonRole, DrawItem, Icon, NinePatch};
use crate::app::ui::{AMBER, DIM, IVORY, LINE, PHOSPHOR, RED, Shape, text_style};
use crate::audio::Sound;
use crate::sim::lessons::{Exercise, ExerciseRun, GOLD, LessonSkill, PASS_PERCENT, SILVER_PERCENT};

const SKILLS: [(LessonSkill, &str); 2] = [
    (LessonSkill::Send, "Sending"),
    (LessonSkill::Listen, "Listening"),
];

/// One for each skill, and the speed trainer's.
const TABS: usize = SKILLS.len() + 1;

/// Heads a page of the school. With no `open` skill, it is the speed trainer's.
pub fn add_tabs(
    layout: &mut PageLayout,
    view: &MenuView,
    lesson: usize,
    open: Option<LessonSkill>,
) {
    layout.heading(view, "MORSE SCHOOL");
    let [sending, listening] = SKILLS.map(|(skill, name)| {
        (
            name,
            MenuAction::Replace(Page::Lessons(Exercise { lesson, skill })),
        )
    });
    let speed = (
        "Speed",
        MenuAction::Replace(Page::SpeedTrainer(open.unwrap_or_default())),
    );
    layout.tabs(
        view,
        [sending, listening, speed],
        open.map_or(TABS - 1, |skill| skill as usize),
    );
}

/// The small line above a lesson's name.
pub fn overline(exercise: Exercise) -> String {
    let skill = SKILLS[exercise.skill as usize].1.to_uppercase();
    format!("LESSON {}, {skill}", exercise.lesson + 1)
}

pub fn lay_out(layout: &mut PageLayout, view: &MenuView, first: Exercise) {
    let syllabus = &view.content.syllabus;
    let progress = &view.profile.progress;
    let record = |lesson, skill| progress.lesson_record(syllabus, Exercise { lesson, skill });
    let lessons = &syllabus.lessons;
    let skill = first.skill;
    let shown = layout
        .cursor
        .focus
        .and_then(|focus| focus.checked_sub(TABS));
    let lesson = shown
        .or(layout.cursor.item.map(|item| item - TABS))
        .unwrap_or(first.lesson);
    add_tabs(layout, view, lesson, Some(skill));
    layout.begin_buttons(first.lesson);
    for (lesson, listed) in lessons.iter().enumerate() {
        let shape = grid_cell(UNDER_TABS, [2, lessons.len().div_ceil(2)], lesson);
        let action = MenuAction::Game(GameRequest::StartExercise(Exercise { lesson, skill }));
        let colour = layout.blank_button(shape, ButtonRole::Item, "Begin", action);
        let bottom = &mut layout.bottom;
        let left = shape.corner().x;
        let middle = shape.centre.y;
        bottom.text(
            left + 18.0,
            middle - 4.0,
            text_style(AMBER).right_aligned(),
            lesson + 1,
        );
        bottom.text(left + 23.0, middle - 4.0, text_style(colour), &listed.name);
        let pip = Icon::Pip(medal_rank(record(lesson, skill).lesson_medal()));
        bottom.icon(pip, shape.centre.x + shape.half.x - 11.0, middle);
    }
    layout.footer(view, Some(("Back", MenuAction::Back)));

    let shown = &lessons[lesson];
    layout.banner(view, overline(Exercise { lesson, skill }), &shown.name);
    let top = &mut layout.top;
    if let Some((goal, pay)) = morse_pay::next_for_exercise(&record(lesson, skill)) {
        top.plate(NinePatch::Card, 260.0, 113.0, 130.0, 21.0);
        top.text(
            366.0,
            120.0,
            text_style(AMBER).right_aligned(),
            format!("{goal} pays {pay}"),
        );
        top.icon(Icon::Salvage, 377.0, 124.0);
    }
    top.plate(NinePatch::Card, 10.0, 138.0, 380.0, 92.0);
    let letters: String = shown
        .letters
        .chars()
        .flat_map(|letter| [letter, ' '])
        .collect();
    top.text(22.0, 148.0, text_style(PHOSPHOR).large(), letters);
    top.text(
        378.0,
        152.0,
        text_style(AMBER).right_aligned(),
        shown.words.join("   "),
    );
    paragraph(
        top,
        view,
        Vec2::new(22.0, 174.0),
        356.0,
        IVORY,
        &view.name_controls(&shown.about),
    );
    rule(top, 22.0, 205.0, 356.0);
    for ((listed, name), left) in SKILLS.into_iter().zip([28.0, 208.0]) {
        let record = record(lesson, listed);
        let best = record
            .scores
            .first()
            .map_or("not tried".into(), |(wpm, percent)| {
                format!("{percent}%, {wpm} wpm")
            });
        top.icon(Icon::Pip(medal_rank(record.lesson_medal())), left, 217.0);
        top.text(
            left + 10.0,
            213.0,
            text_style(if listed == skill { PHOSPHOR } else { DIM }),
            format!("{name}: {best}"),
        );
    }
}

pub fn lay_out_grade(layout: &mut PageLayout, view: &MenuView, run: &ExerciseRun) {
    let syllabus = &view.content.syllabus;
    let grade = &run.grade;
    let passed = view.profile.progress.exercises_passed(syllabus);
    let all = syllabus.exercises().count();
    layout.follows_play = true;
    layout.sounds = match grade.medal() {
        Some(_) => vec![(1, Sound::Objective), (MEDAL_TICK, Sound::Medal)],
        None => vec![(1, Sound::Back)],
    };
    add_verdict(layout, run, passed == all);
    let missed: Vec<_> = run
        .cards
        .iter()
        .filter(|card| card.misses > 0)
        .map(|card| card.text.as_str())
        .take(4)
        .collect();
    let rows = [
        (
            "Accuracy",
            format!(
                "{} of {}, {}%",
                grade.right,
                grade.right + grade.wrong,
                grade.percent().unwrap_or(0)
            ),
        ),
        (
            "Speed",
            grade.wpm().map_or("No word came right".into(), |wpm| {
                format!("{wpm} words a minute")
            }),
        ),
        (
            "To practise",
            if missed.is_empty() {
                "Nothing".into()
            } else {
                missed.join("   ")
            },
        ),
    ];
    let bottom = &mut layout.bottom;
    bottom.plate(NinePatch::Glass, 10.0, 33.0, 300.0, 124.0);
    for ((name, value), top) in rows.into_iter().zip([43.0, 59.0, 75.0]) {
        bottom.text(24.0, top, text_style(IVORY), name);
        bottom.text(296.0, top, text_style(PHOSPHOR).right_aligned(), value);
    }
    rule(bottom, 24.0, 124.0, 272.0);
    results::add_salvage_earned(bottom, view.profile.career.earnings.salvage);
    bottom.text(24.0, 91.0, text_style(IVORY), "Exercises passed");
    bottom.text(
        296.0,
        91.0,
        text_style(PHOSPHOR).right_aligned(),
        format!("{passed} / {all}"),
    );
    for (share, alpha) in [(1.0, 0.2), (passed as f32 / all as f32, 1.0)] {
        bottom.add(DrawItem::Fill(
            Shape::rectangle(24.0, 107.0, 272.0 * share, 8.0),
            PHOSPHOR.with_alpha(alpha),
        ));
    }

    let start = |exercise| MenuAction::Game(GameRequest::StartExercise(exercise));
    let next = syllabus
        .next_exercise(run.exercise)
        .or(view.profile.progress.next_exercise(syllabus));
    let choices: Vec<_> = (next
        .filter(|_| grade.medal().is_some())
        .map(|next| ("Next", start(next)))
        .into_iter())
    .chain((passed == all).then_some((
        "Speed",
        MenuAction::Open(Page::SpeedTrainer(run.exercise.skill)),
    )))
    .chain([
        ("Again", start(run.exercise)),
        ("Lessons", MenuAction::Open(Page::Lessons(run.exercise))),
    ])
    .collect();
    layout.begin_buttons(0);
    layout.button_row(CHOICE_ROW, &choices);
    layout.footer(view, Some(("Menu", MenuAction::Game(GameRequest::Leave))));
    promotion::add_earnings(layout, view);
}

fn add_verdict(layout: &mut PageLayout, run: &ExerciseRun, is_last: bool) {
    let top = &mut layout.top;
    let medal = medal_rank(run.grade.medal());
    let (word, colour) = match medal {
        0 => ("NOT YET", RED),
        _ if is_last => ("GRADUATE", PHOSPHOR),
        _ => ("PASSED", PHOSPHOR),
    };
    top.plate(NinePatch::Card, 30.0, 14.0, 340.0, 74.0);
    top.text(
        200.0,
        23.0,
        text_style(AMBER).centred(),
        overline(run.exercise),
    );
    top.text(200.0, 38.0, text_style(colour).huge().centred(), word);
    top.text(200.0, 70.0, text_style(IVORY).centred(), &run.lesson.name);
    let left = medal_card(top, 30.0, 340.0, medal);
    let goals = [
        format!("Get {PASS_PERCENT}% of the letters and words"),
        format!("Be right {SILVER_PERCENT}% of the time"),
        format!("Be right {}%, at {} words a minute", GOLD.0, GOLD.1),
    ];
    let mut row = 169.0;
    for (goal, is_met) in goals.into_iter().zip(run.grade.goals_met()) {
        tick_box(top, Vec2::new(left + 5.0, row + 4.0), is_met);
        top.text(
            left + 16.0,
            row,
            text_style(if is_met { IVORY } else { DIM }),
            goal,
        );
        row += LINE + 4.0;
    }
}
