//! The logbook's tabs: the ranks and what they open, the player's records, feats and rescues.

use glam::Vec2;

use super::promotion::{add_reward, add_strip, outlook};
use crate::app::career::Feat;
use crate::app::input::Buttons;
use crate::app::save::{Best, Quickest, Record, Total};
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{LogbookTab, MenuAction, Page};
use crate::app::screens::menus::rewards::rewards;
use crate::app::screens::menus::widgets::{UNDER_TABS, grid_cell, paragraph, rule};
use crate::app::ui::menu::insignia::RankItem;
use crate::app::ui::menu::{ButtonRole, DrawItem, Icon, NinePatch};
use crate::app::ui::{AMBER, Clock, DIM, INK, IVORY, PHOSPHOR, Shape, text_style};
use crate::base::assets::Colour;
use crate::base::rank::Rank;
use crate::sim::lessons::LessonSkill;
use crate::sim::mission::{Medal, PatrolPart, Scene};
use crate::sim::sea::map::MAPS;

const TABS: [(LogbookTab, &str); 4] = [
    (LogbookTab::Ranks, "Ranks"),
    (LogbookTab::Records, "Records"),
    (LogbookTab::Feats, "Feats"),
    (LogbookTab::Rescues, "Rescues"),
];
const FEAT_COLUMNS: usize = 8;
/// Stands for a record that has yet to be set.
const NONE: &str = "–";

pub fn lay_out(layout: &mut PageLayout, view: &MenuView, tab: LogbookTab) {
    let experience = view.profile.progress.logbook.experience();
    add_strip(layout, view, 0, &format!("{experience} XP"), None);
    let tabs = TABS.map(|(tab, name)| (name, MenuAction::Replace(Page::Logbook(tab))));
    layout.tabs(view, tabs, tab as usize);
    match tab {
        LogbookTab::Ranks => add_ranks(layout, view),
        LogbookTab::Records => add_records(layout, view),
        LogbookTab::Feats => add_feats(layout, view),
        LogbookTab::Rescues => super::rescues::lay_out(layout, view),
    }
    // Nothing here is chosen, so the footer has no button for A.
    layout.footer_button(
        view,
        false,
        view.ui.keycaps.menu[1],
        "Back",
        MenuAction::Back,
    );
    layout
        .shortcuts
        .push((Buttons::B | Buttons::START, MenuAction::Back));
}

/// Adds a button that only has the top screen describe it, and returns the colour to write on it in.
pub fn add_entry(layout: &mut PageLayout, shape: Shape) -> Colour {
    layout.blank_button(shape, ButtonRole::Item, "", MenuAction::FocusMoved)
}

pub fn add_footnote(layout: &mut PageLayout, text: String) {
    (layout.bottom).text(308.0, 216.0, text_style(PHOSPHOR).right_aligned(), text);
}

fn add_ranks(layout: &mut PageLayout, view: &MenuView) {
    let progress = &view.profile.progress;
    let own = progress.logbook.rank();
    let shown = layout.begin_buttons(own.index());
    let insignia = |centre, rank, scale, is_held| {
        DrawItem::Rank(RankItem::Insignia {
            centre,
            rank,
            scale,
            is_held,
        })
    };
    for rank in Rank::all() {
        let shape = grid_cell(UNDER_TABS.grown(1.0), [5, 6], rank.index());
        add_entry(layout, shape);
        let Vec2 { x, y } = shape.centre;
        let colour = if rank <= own { AMBER } else { DIM.scaled(0.8) };
        let bottom = &mut layout.bottom;
        bottom.text(x - 11.0, y - 4.0, text_style(colour).right_aligned(), rank);
        bottom.add(insignia(Vec2::new(x + 8.0, y), rank, 0.75, rank <= own));
    }
    if let Some(next) = own.next() {
        let short = next.threshold() - progress.logbook.experience();
        add_footnote(layout, format!("{short} XP to rank {next}"));
    }

    let rank = Rank::all().nth(shown).unwrap_or(own);
    let top = &mut layout.top;
    top.plate(NinePatch::Card, 14.0, 14.0, 372.0, 164.0);
    top.add(insignia(Vec2::new(82.0, 70.0), rank, 3.5, true));
    top.text(156.0, 34.0, text_style(AMBER), format!("RANK {rank}"));
    top.text(156.0, 50.0, text_style(IVORY).large(), rank.title());
    let standing = match rank.threshold().checked_sub(progress.logbook.experience()) {
        _ if rank == own => "Your rank".into(),
        Some(short) => format!("At {} XP: {short} to go", rank.threshold()),
        None => "Behind you".into(),
    };
    let colour = if rank <= own { PHOSPHOR } else { DIM };
    top.text(156.0, 78.0, text_style(colour), standing);
    rule(top, 28.0, 119.0, 344.0);
    let mut opened = rewards(view.content, progress);
    opened.retain(|it| it.rank == rank);
    if opened.is_empty() {
        let words = if rank == Rank::FIRST {
            "Every mode earns experience, and promotions open the shipyard."
        } else {
            "Another mark on your insignia."
        };
        top.text(28.0, 128.0, text_style(DIM), words);
    }
    for (row, reward) in opened.iter().take(3).enumerate() {
        add_reward(
            top,
            view,
            Vec2::new(28.0, 128.0 + 15.0 * row as f32),
            reward,
        );
    }
    layout.caption(view, &outlook(view));
}

/// One page of records.
struct Section {
    icon: Icon,
    name: &'static str,
    /// The first is also on the section's button.
    rows: Vec<(String, String)>,
}

fn sections(view: &MenuView) -> [Section; 7] {
    let progress = &view.profile.progress;
    let logbook = &progress.logbook;
    let syllabus = &view.content.syllabus;
    let row = |name: &str, value: String| (name.to_owned(), value);
    let or_none = |value: Option<String>| value.unwrap_or(NONE.into());
    let total = |name, total| row(name, logbook.total(total).to_string());
    let best = |name, best, unit: &str| {
        row(
            name,
            or_none(logbook.best(best).map(|it| format!("{it}{unit}"))),
        )
    };
    let time = |name: &str, time| {
        let clock = logbook.quickest_ticks(time).map(Clock::from_ticks);
        row(name, or_none(clock.map(|it| it.to_string())))
    };
    let of = |name, some: usize, all: usize| row(name, format!("{some} of {all}"));
    let name_of =
        |scene: Scene| (view.content.info(scene)).map_or(scene.to_string(), |it| it.name.clone());
    let records = |scenes: &mut dyn Iterator<Item = Scene>| -> Vec<Record> {
        scenes.map(|scene| progress.record(scene)).collect()
    };
    let wins = |name, records: &[Record]| {
        let sum =
            |count: fn(&Record) -> u32| records.iter().map(count).fold(0, u32::saturating_add);
        row(
            name,
            format!("{} of {}", sum(|it| it.won), sum(|it| it.played)),
        )
    };
    let missions = records(&mut (1..=Scene::MISSIONS).map(Scene::Mission));
    let battles = records(&mut MAPS.map(Scene::Battle).into_iter().chain([Scene::Bundled]));
    let heists = records(&mut (1..=Scene::HEISTS).map(Scene::Salvage));
    let golds = |name, difficulty| {
        let is_gold = |it: &&Record| it.medal(difficulty) == Some(Medal::Gold);
        of(
            name,
            missions.iter().filter(is_gold).count(),
            missions.len(),
        )
    };
    let exercises =
        Vec::from_iter((syllabus.exercises()).map(|it| progress.lesson_record(syllabus, it)));
    let gold_exercises = exercises
        .iter()
        .filter(|it| it.lesson_medal() == Some(Medal::Gold));
    let minutes = logbook.total(Total::Seconds) / 60;
    let [shots, hits] = [Total::Shots, Total::Hits].map(|it| u64::from(logbook.total(it)));
    let accuracy = (100 * hits.min(shots)).checked_div(shots);
    let rounds = (1..=Scene::PERISCOPES).map(Scene::Periscope).map(|scene| {
        let score = progress
            .record(scene)
            .scores
            .first()
            .map(|(score, _)| score.to_string());
        (name_of(scene), or_none(score))
    });
    let quickest = (1..=Scene::HEISTS).map(|number| {
        time(
            &format!("Quickest nights, boat {number}"),
            Quickest::Heist(number),
        )
    });
    let speed = |name, skill| {
        let best = progress.speed_record(skill).scores.first().copied();
        row(
            name,
            or_none(best.map(|(wpm, _)| format!("{wpm} words a minute"))),
        )
    };
    let section = |icon, name, rows| Section { icon, name, rows };
    [
        section(
            Icon::Flag,
            "Service",
            vec![
                of("Missions", progress.missions_won(), missions.len()),
                golds("Gold medals on Easy", 1),
                golds("Gold medals on Normal", 2),
                golds("Gold medals on Hard", 3),
                row(
                    "Time on sorties",
                    format!("{} h {:02} min", minutes / 60, minutes % 60),
                ),
                of("Feats", logbook.feats().iter().count(), Feat::ALL.len()),
            ],
        ),
        section(
            Icon::Battle,
            "Gunnery",
            vec![
                total("Sinkings", Total::Sinkings),
                total("Times sunk", Total::Losses),
                total("Torpedoes fired", Total::Shots),
                row(
                    "Hits",
                    accuracy.map_or(NONE.into(), |percent| format!("{hits}, {percent}%")),
                ),
                best("Best accuracy in a sortie", Best::AccuracyPercent, "%"),
                best("Longest hit on a boat", Best::BoatHitM, " m"),
            ],
        ),
        section(
            Icon::Aerial,
            "Battles",
            vec![
                wins("Won", &battles),
                of(
                    "Won online",
                    logbook.total(Total::OnlineWins) as usize,
                    logbook.total(Total::OnlineBattles) as usize,
                ),
                best("Most sinkings in a battle", Best::BattleSinkings, ""),
                best("Most hits in a battle", Best::BattleHits, ""),
                time("Quickest win in Last afloat", Quickest::Battle),
                total("Prizes towed home", Total::Prizes),
            ],
        ),
        section(Icon::Compass, "Patrol", {
            let [patrols, legs, boardings] =
                [PatrolPart::Chart, PatrolPart::Leg, PatrolPart::Boarding]
                    .map(|part| [progress.record(Scene::Patrol(part))]);
            let score = patrols[0]
                .scores
                .first()
                .map(|(score, _)| score.to_string());
            vec![
                wins("Won", &patrols),
                wins("Legs won", &legs),
                wins("Boardings won", &boardings),
                row("Best score", or_none(score)),
                time("Quickest win", Quickest::Patrol),
            ]
        }),
        section(Icon::Periscope, "Periscope", {
            let longest = best("Longest hit", Best::ShipHitM, " m");
            [longest].into_iter().chain(rounds).collect()
        }),
        section(Icon::Key, "Salvager", {
            let rows = [
                best("Endless floors", Best::EndlessFloors, ""),
                row(
                    "Prizes stolen",
                    heists
                        .iter()
                        .map(|it| u64::from(it.won))
                        .sum::<u64>()
                        .to_string(),
                ),
                total("Floors cleared", Total::Floors),
            ];
            rows.into_iter().chain(quickest).collect()
        }),
        section(
            Icon::Morse,
            "Morse",
            vec![
                of(
                    "Passed",
                    progress.exercises_passed(syllabus),
                    exercises.len(),
                ),
                of("Gold medals", gold_exercises.count(), exercises.len()),
                best("Fastest sending", Best::SendingWpm, " words a minute"),
                speed("Speed trainer, sending", LessonSkill::Send),
                speed("Speed trainer, copying", LessonSkill::Listen),
                total("Messages keyed at sea", Total::Messages),
            ],
        ),
    ]
}

fn add_records(layout: &mut PageLayout, view: &MenuView) {
    let sections = sections(view);
    let shown = layout.begin_buttons(0);
    for (index, section) in sections.iter().enumerate() {
        let shape = grid_cell(UNDER_TABS, [2, 4], index);
        let colour = add_entry(layout, shape);
        let (left, middle) = (shape.corner().x, shape.centre.y);
        let tint = if index == shown { PHOSPHOR } else { AMBER };
        let bottom = &mut layout.bottom;
        bottom.add(DrawItem::Icon(
            section.icon,
            Vec2::new(left + 18.0, middle),
            tint,
        ));
        bottom.text(left + 34.0, middle - 11.0, text_style(colour), section.name);
        let (name, value) = &section.rows[0];
        bottom.text(
            left + 34.0,
            middle + 3.0,
            text_style(DIM),
            format!("{name}: {value}"),
        );
    }
    let Section { icon, name, rows } = &sections[shown];
    let top = &mut layout.top;
    top.plate(
        NinePatch::Card,
        40.0,
        14.0,
        320.0,
        54.0 + 20.0 * rows.len() as f32,
    );
    top.add(DrawItem::Icon(*icon, Vec2::new(66.0, 34.0), AMBER));
    top.text(84.0, 26.0, text_style(IVORY).large(), name);
    rule(top, 54.0, 52.0, 292.0);
    for (row, (name, value)) in rows.iter().enumerate() {
        let down = 63.0 + 20.0 * row as f32;
        top.text(56.0, down, text_style(IVORY), name);
        top.text(344.0, down, text_style(PHOSPHOR).right_aligned(), value);
    }
}

fn add_feats(layout: &mut PageLayout, view: &MenuView) {
    let earned = view.profile.progress.logbook.feats();
    let shown = Feat::ALL[layout.begin_buttons(0)];
    let grid = [FEAT_COLUMNS, Feat::ALL.len().div_ceil(FEAT_COLUMNS)];
    let tint = |feat| {
        if earned.contains(feat) {
            AMBER
        } else {
            INK.mix(DIM, 0.5)
        }
    };
    for (index, &feat) in Feat::ALL.iter().enumerate() {
        let shape = grid_cell(UNDER_TABS, grid, index);
        add_entry(layout, shape);
        let bottom = &mut layout.bottom;
        bottom.add(DrawItem::Icon(feat.icon(), shape.centre, tint(feat)));
        if earned.contains(feat) {
            bottom.add(DrawItem::Icon(
                Icon::Tick,
                shape.centre + shape.half - 7.0,
                PHOSPHOR,
            ));
        }
    }
    let count = earned.iter().count();
    add_footnote(layout, format!("{count} of {} earned", Feat::ALL.len()));

    let top = &mut layout.top;
    top.plate(NinePatch::Card, 14.0, 118.0, 372.0, 112.0);
    let (word, colour) = if earned.contains(shown) {
        top.icon(Icon::Medal(3), 50.0, 174.0);
        ("EARNED", PHOSPHOR)
    } else {
        top.plate(NinePatch::Glass, 30.0, 154.0, 40.0, 40.0);
        top.add(DrawItem::Icon(shown.icon(), Vec2::new(50.0, 174.0), DIM));
        ("NOT YET", DIM)
    };
    top.text(86.0, 128.0, text_style(colour), word);
    let worth = format!("{} XP", shown.experience());
    top.text(372.0, 128.0, text_style(AMBER).right_aligned(), worth);
    top.text(86.0, 142.0, text_style(IVORY).large(), shown.name());
    let after = paragraph(
        top,
        view,
        Vec2::new(86.0, 168.0),
        288.0,
        IVORY,
        shown.task(),
    );
    paragraph(
        top,
        view,
        Vec2::new(86.0, after + 4.0),
        288.0,
        DIM,
        shown.hint(),
    );
}
