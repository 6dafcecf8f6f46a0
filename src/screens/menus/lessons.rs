//! The morse school's two pages: the list of lessons, and the grade that ends one.

use glam::Vec2;

use super::layout::{DIM, LINE, Layout, RED, UNDER_TABS, cell, ink, paragraph, rank, rule};
use super::page::{Act, Facts, Page, Wish};
use super::results::MEDAL_TICK;
use crate::audio::Sound;
use crate::classroom::{Drill, Exercise, GOLD, PASS_PERCENT, SILVER_PERCENT, Skill};
use crate::ui::menu::{Icon, Mark, Plate, Role, Shape};
use crate::ui::{AMBER, IVORY, PHOSPHOR};

const SKILLS: [(Skill, &str); 2] = [(Skill::Send, "Sending"), (Skill::Listen, "Listening")];

/// What goes over a lesson's name.
pub fn kind_of(exercise: Exercise) -> String {
    let skill = SKILLS[exercise.skill as usize].1.to_uppercase();
    format!("LESSON {}, {skill}", exercise.lesson + 1)
}

pub fn lay_out(layout: &mut Layout, facts: &Facts, first: Exercise) {
    let (syllabus, progress) = (&facts.library.syllabus, &facts.profile.progress);
    let record = |lesson, skill| progress.lesson_record(syllabus, Exercise { lesson, skill });
    let (lessons, skill) = (&syllabus.lessons, first.skill);
    layout.heading(facts, "MORSE SCHOOL");
    let shown = layout
        .cursor
        .focus
        .and_then(|focus| focus.checked_sub(SKILLS.len()));
    let lesson = shown
        .or(layout.cursor.item.map(|item| item - SKILLS.len()))
        .unwrap_or(first.lesson);
    let tabs =
        SKILLS.map(|(skill, name)| (name, Act::Turn(Page::Lessons(Exercise { lesson, skill }))));
    layout.tabs(facts, tabs, skill as usize);
    layout.begin(first.lesson);
    for (lesson, listed) in lessons.iter().enumerate() {
        let shape = cell(UNDER_TABS, [2, lessons.len().div_ceil(2)], lesson);
        let act = Act::Wish(Wish::Study(Exercise { lesson, skill }));
        let colour = layout.key(shape, Role::Item, "Begin", act);
        let (bottom, left, middle) = (&mut layout.bottom, shape.corner().x, shape.centre.y);
        bottom.text(
            left + 18.0,
            middle - 4.0,
            ink(AMBER).to_the_left(),
            lesson + 1,
        );
        bottom.text(left + 23.0, middle - 4.0, ink(colour), &listed.name);
        let pip = Icon::Pip(rank(record(lesson, skill).lesson_medal()));
        bottom.icon(pip, shape.centre.x + shape.half.x - 11.0, middle);
    }
    layout.foot(facts, Some(("Back", Act::Back)));

    let shown = &lessons[lesson];
    layout.banner(facts, kind_of(Exercise { lesson, skill }), &shown.name);
    let top = &mut layout.top;
    top.plate(Plate::Card, 10.0, 138.0, 380.0, 92.0);
    let letters: String = shown
        .letters
        .chars()
        .flat_map(|letter| [letter, ' '])
        .collect();
    top.text(22.0, 148.0, ink(PHOSPHOR).large(), letters);
    top.text(
        378.0,
        152.0,
        ink(AMBER).to_the_left(),
        shown.words.join("   "),
    );
    paragraph(
        top,
        facts,
        Vec2::new(22.0, 174.0),
        356.0,
        IVORY,
        &facts.spell(&shown.about),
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
        top.icon(Icon::Pip(rank(record.lesson_medal())), left, 217.0);
        top.text(
            left + 10.0,
            213.0,
            ink(if listed == skill { PHOSPHOR } else { DIM }),
            format!("{name}: {best}"),
        );
    }
}

/// The sound of the grade's page at an age.
pub fn sound_at(drill: &Drill, age: u32) -> Option<Sound> {
    match (age, drill.grade.medal()) {
        (1, Some(_)) => Some(Sound::Objective),
        (1, None) => Some(Sound::Back),
        (MEDAL_TICK, Some(_)) => Some(Sound::Medal),
        _ => None,
    }
}

pub fn grade(layout: &mut Layout, facts: &Facts, drill: &Drill) {
    let (syllabus, grade) = (&facts.library.syllabus, &drill.grade);
    let (passed, all) = (
        facts.profile.progress.exercises_passed(syllabus),
        syllabus.exercises().count(),
    );
    announce(layout, drill, passed == all);
    layout.heading(facts, "GRADE");
    let missed: Vec<_> = drill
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
    bottom.plate(Plate::Glass, 10.0, 33.0, 300.0, 124.0);
    for ((name, value), top) in rows.into_iter().zip([46.0, 67.0, 88.0]) {
        bottom.text(24.0, top, ink(IVORY), name);
        bottom.text(296.0, top, ink(PHOSPHOR).to_the_left(), value);
    }
    rule(bottom, 24.0, 108.0, 272.0);
    bottom.text(24.0, 118.0, ink(AMBER), "Exercises passed");
    bottom.text(
        296.0,
        118.0,
        ink(AMBER).to_the_left(),
        format!("{passed} / {all}"),
    );
    for (share, alpha) in [(1.0, 0.2), (passed as f32 / all as f32, 1.0)] {
        bottom.add(Mark::Fill(
            Shape::rectangle(24.0, 135.0, 272.0 * share, 8.0),
            PHOSPHOR.with_alpha(alpha),
        ));
    }

    let study = |exercise| Act::Wish(Wish::Study(exercise));
    let next = syllabus
        .sequel(drill.exercise)
        .or(facts.profile.progress.next_exercise(syllabus));
    let choices: Vec<_> = (next
        .filter(|_| grade.medal().is_some())
        .map(|next| ("Next", study(next)))
        .into_iter())
    .chain([
        ("Again", study(drill.exercise)),
        ("Lessons", Act::Open(Page::Lessons(drill.exercise))),
    ])
    .collect();
    layout.begin(0);
    for (index, &(name, act)) in choices.iter().enumerate() {
        let row = Shape::rectangle(10.0, 163.0, 300.0, 38.0);
        layout.button(cell(row, [choices.len(), 1], index), name, act);
    }
    layout.foot(facts, Some(("Menu", Act::Wish(Wish::Leave))));
}

fn announce(layout: &mut Layout, drill: &Drill, is_last: bool) {
    let (top, medal) = (&mut layout.top, rank(drill.grade.medal()));
    let (word, colour) = match medal {
        0 => ("NOT YET", RED),
        _ if is_last => ("GRADUATE", PHOSPHOR),
        _ => ("PASSED", PHOSPHOR),
    };
    top.plate(Plate::Card, 30.0, 14.0, 340.0, 74.0);
    top.text(200.0, 23.0, ink(AMBER).centred(), kind_of(drill.exercise));
    top.text(200.0, 38.0, ink(colour).huge().centred(), word);
    top.text(200.0, 70.0, ink(IVORY).centred(), &drill.lesson.name);
    top.plate(Plate::Card, 30.0, 138.0, 340.0, 92.0);
    let left = if medal > 0 { 100.0 } else { 46.0 };
    if medal > 0 {
        top.add(Mark::Prize(
            Icon::Medal(medal),
            Vec2::new(66.0, 184.0),
            MEDAL_TICK,
        ));
    }
    let name = ["NO MEDAL", "BRONZE MEDAL", "SILVER MEDAL", "GOLD MEDAL"][usize::from(medal)];
    top.text(left, 149.0, ink(if medal > 0 { AMBER } else { DIM }), name);
    let terms = [
        format!("Get {PASS_PERCENT}% of the letters and words"),
        format!("Be right {SILVER_PERCENT}% of the time"),
        format!("Be right {}%, at {} words a minute", GOLD.0, GOLD.1),
    ];
    let mut row = 169.0;
    for (term, is_met) in terms.into_iter().zip(drill.grade.terms_met()) {
        match is_met {
            true => top.add(Mark::Icon(
                Icon::Tick,
                Vec2::new(left + 5.0, row + 4.0),
                PHOSPHOR,
            )),
            false => top.icon(Icon::Pip(0), left + 5.0, row + 4.0),
        }
        top.text(
            left + 16.0,
            row,
            ink(if is_met { IVORY } else { DIM }),
            term,
        );
        row += LINE + 4.0;
    }
}
