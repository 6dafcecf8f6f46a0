//! The level select: missions, battles, the Salvager's boats and the periscope rounds.
//!
//! A list's first page holds the game's own scenes. The player's follow, on as many pages as they
//! fill.

use glam::Vec2;

use super::chart::add_chart;
use super::{briefing, story};
use crate::app::input::Buttons;
use crate::app::save::HIGH_SCORES;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::draft::TextField;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{MenuAction, Page};
use crate::app::screens::menus::widgets::{
    BATTLE, UNDER_TABS, ellipsize, grid_cell, medal_rank, paragraph, rule, scene_overline,
};
use crate::app::settings::DIFFICULTIES;
use crate::app::ui::menu::{ButtonRole, DisplayList, DrawItem, Icon, NinePatch};
use crate::app::ui::{AMBER, DIM, IVORY, LINE, PHOSPHOR, RED, Shape, text_style};
use crate::base::assets::{Colour, Diagnostic};
use crate::sim::match_rules::MatchMode;
use crate::sim::mission::{CustomKind, Scene};

/// About six lines.
const DIAGNOSTIC_WIDTH_PX: f32 = 1800.0;

/// The pages of the list that a scene is in, each with at most `per_page` scenes.
fn list_pages(view: &MenuView, scene: Scene, per_page: usize) -> Vec<Vec<Scene>> {
    let kind = scene.custom_kind();
    let is_listed = |other: &Scene| match kind {
        Some(_) => other.custom_kind() == kind,
        None => matches!(other, Scene::Periscope(_)),
    };
    let own: Vec<_> = (kind.into_iter())
        .flat_map(|kind| view.content.custom_scenes(kind))
        .collect();
    let first = [Scene::all().filter(is_listed).collect()];
    (first.into_iter().chain(own.chunks(per_page).map(Vec::from))).collect()
}

pub fn lay_out(layout: &mut PageLayout, view: &MenuView, first: Scene) {
    // The last cell of a battle's or a heist's list is for another button.
    let (name, grid, per_page) = match first.custom_kind() {
        Some(CustomKind::Mission) => ("CAMPAIGN", [2, 6], 12),
        Some(CustomKind::Battle) => ("BATTLE", [3, 4], 11),
        Some(CustomKind::Heist) => ("THE SALVAGER", [1, 5], 5),
        None => ("PERISCOPE", [1, 3], 3),
    };
    let pages = list_pages(view, first, per_page);
    let page = (pages.iter().position(|page| page.contains(&first))).unwrap_or(0);
    let progress = &view.profile.progress;
    let is_story = matches!(first, Scene::Mission(_));
    let whole_story = Vec::from_iter(Scene::story());
    let scenes = if is_story { &whole_story } else { &pages[page] };
    let first_focus = match progress.next_in_story() {
        Some(next)
            if first == Scene::LAST_MISSION && progress.has_won(first) && next.is_heist() =>
        {
            next
        }
        _ => first,
    };
    let settings = &view.profile.settings;
    layout.heading(
        view,
        match first.custom_kind() {
            Some(CustomKind::Mission) if page > 0 => "YOUR MISSIONS",
            Some(CustomKind::Battle) if page > 0 => "YOUR MAPS",
            Some(CustomKind::Heist) if page > 0 => "YOUR DECKS",
            _ => name,
        },
    );
    layout.has_chart = true;
    add_difficulty_tabs(layout, view);
    let shown = layout.begin_buttons(
        scenes
            .iter()
            .position(|&scene| scene == first_focus)
            .unwrap_or(0),
    );
    for (index, &scene) in scenes.iter().enumerate() {
        if is_story && scene.is_heist() {
            story::add_boarding_button(layout, view, story::button_shape(index), scene);
            continue;
        }
        let shape = if is_story {
            story::button_shape(index)
        } else {
            grid_cell(UNDER_TABS, grid, index)
        };
        add_scene_button(layout, view, shape, scene, index + 1);
    }
    if first.is_battle() {
        add_mode_button(layout, settings.mode, grid_cell(UNDER_TABS, grid, per_page));
    } else if first.is_heist() && page == 0 {
        let shape = grid_cell(UNDER_TABS, grid, scenes.len());
        let action = MenuAction::Open(Page::Keyboard(TextField::Seed(Scene::ENDLESS)));
        layout.button(shape, "Endless, from a friend's seed", action);
    }
    layout.footer(view, Some(("Back", MenuAction::Back)));
    if pages.len() > 1 {
        let next = (page + 1) % pages.len();
        let verb = ["Built in", "Yours", "More"][next.min(2)];
        layout.middle_button(
            view,
            Buttons::X,
            verb,
            MenuAction::Replace(Page::LevelSelect(pages[next][0])),
        );
    }
    if is_story && progress.next_in_story().is_none() {
        let ending = MenuAction::Open(Page::Ending(Scene::Salvage(Scene::HEISTS), 0));
        if pages.len() > 1 {
            layout.shortcuts.push((Buttons::Y, ending));
        } else {
            layout.middle_button(view, Buttons::Y, "Ending", ending);
        }
    }
    if let Some(&scene) = scenes.get(shown).filter(|_| is_story) {
        story::describe(&mut layout.top, view, scene);
    }
    match scenes.get(shown) {
        Some(&scene) if is_story && !progress.has_reached(scene) => {
            layout.banner(
                view,
                format!("PART {} OF {}", shown + 1, scenes.len()),
                "Sealed orders",
            );
            let before = if progress.has_won(Scene::LAST_MISSION) {
                shown
            } else {
                shown.min(Scene::MISSIONS.into())
            };
            layout.caption(view, &format!("Win part {before} to open them."));
        }
        Some(&scene) => describe(layout, view, scene),
        None if first.is_heist() => {
            layout.banner(view, scene_overline(Scene::ENDLESS), "A shared seed");
            layout.caption(view, "The same seed gives the same floors and the same nights. The deck plan shows yours.");
        }
        None => {
            layout.banner(view, BATTLE, settings.mode.name());
            layout.caption(view, settings.mode.blurb());
        }
    }
}

pub fn add_difficulty_tabs(layout: &mut PageLayout, view: &MenuView) {
    let tabs = [1, 2, 3].map(|level| {
        (
            DIFFICULTIES[usize::from(level) - 1],
            MenuAction::SetDifficulty(level),
        )
    });
    layout.tabs(
        view,
        tabs,
        usize::from(view.profile.settings.difficulty) - 1,
    );
}

/// The action that starts a scene, or offers to continue it.
pub fn start_action(view: &MenuView, scene: Scene) -> MenuAction {
    if view.profile.progress.saved_heists(scene).is_empty() {
        briefing::start_action(scene, view.content)
    } else {
        MenuAction::Open(Page::SavedHeists(scene))
    }
}

/// Adds a scene's button, which shows how the player has done in it.
fn add_scene_button(
    layout: &mut PageLayout,
    view: &MenuView,
    shape: Shape,
    scene: Scene,
    number: usize,
) {
    let (left, right) = (shape.corner().x, shape.centre.x + shape.half.x);
    let middle = shape.centre.y;
    let progress = &view.profile.progress;
    let numeral = |layout: &mut PageLayout, colour: Colour| {
        (layout.bottom).text(
            left + 18.0,
            middle - 4.0,
            text_style(colour).right_aligned(),
            number,
        )
    };
    if matches!(scene, Scene::Mission(_)) && !progress.has_reached(scene) {
        layout.blank_button(shape, ButtonRole::Item, "Locked", MenuAction::Refuse);
        numeral(layout, DIM.scaled(0.7));
        return (layout.bottom).add(DrawItem::Icon(Icon::Lock, shape.centre, DIM.scaled(0.6)));
    }
    let Some(info) = view.content.info(scene) else {
        layout.blank_button(shape, ButtonRole::Item, "Faulty", MenuAction::Refuse);
        let name = ellipsize(
            view,
            &format!("{}.toml", scene.file_stem()),
            right - left - 20.0,
        );
        return layout
            .bottom
            .text(left + 10.0, middle - 4.0, text_style(RED), name);
    };
    let verb = if scene.is_heist() { "Board" } else { "Dive" };
    let is_saved = !progress.saved_heists(scene).is_empty();
    let action = start_action(view, scene);
    let colour = layout.blank_button(shape, ButtonRole::Item, verb, action);
    let record = progress.record(scene);
    let best = (record.scores.first()).map(|(best, _)| format!("Best {best}"));
    if scene.is_battle() {
        let (colour_under, under) = match record.played {
            0 => (DIM, "Not fought yet".into()),
            played => (PHOSPHOR, format!("Won {} of {played}", record.won)),
        };
        let name = ellipsize(view, &info.name, right - left - 16.0);
        (layout.bottom).text(left + 10.0, middle - 10.0, text_style(colour), name);
        return (layout.bottom).text(left + 10.0, middle + 2.0, text_style(colour_under), under);
    }
    if let Scene::Periscope(_) = scene {
        let (colour_under, under) = best.map_or((DIM, "No score yet".into()), |it| (PHOSPHOR, it));
        (layout.bottom).text(
            left + 12.0,
            middle - 15.0,
            text_style(colour).large(),
            &info.name,
        );
        (layout.bottom).text(left + 12.0, middle + 7.0, text_style(colour_under), under);
    } else {
        let name_end = right - if is_saved { 125.0 } else { 17.0 };
        let name = ellipsize(view, &info.name, name_end - left - 23.0);
        (layout.bottom).text(left + 23.0, middle - 4.0, text_style(colour), name);
        if is_saved {
            (layout.bottom).text(
                name_end + 6.0,
                middle - 4.0,
                text_style(AMBER),
                "Unfinished",
            );
        }
        if !info.has_medals() {
            let ink = text_style(PHOSPHOR).right_aligned();
            return (layout.bottom).text(right - 10.0, middle - 4.0, ink, best.unwrap_or_default());
        }
        if !matches!(scene, Scene::Own(_)) {
            numeral(
                layout,
                if story::has_left_somebody(view, scene) {
                    RED
                } else {
                    AMBER
                },
            );
        }
    }
    let medal = medal_rank(record.medal(view.profile.settings.difficulty));
    layout.bottom.icon(Icon::Pip(medal), right - 11.0, middle);
}

/// Adds the button that steps to the next mode, in the cell that the maps leave over.
fn add_mode_button(layout: &mut PageLayout, mode: MatchMode, shape: Shape) {
    let place = mode as usize + 1;
    let next = MatchMode::ALL[place % MatchMode::ALL.len()];
    let colour = layout.blank_button(
        shape,
        ButtonRole::Plain,
        "Change",
        MenuAction::SetMode(next),
    );
    let left = shape.corner().x + 10.0;
    let middle = shape.centre.y;
    let over = format!("MODE {place} OF {}", MatchMode::ALL.len());
    layout
        .bottom
        .text(left, middle - 10.0, text_style(AMBER), over);
    layout
        .bottom
        .text(left, middle + 2.0, text_style(colour), mode.name());
}

fn describe(layout: &mut PageLayout, view: &MenuView, scene: Scene) {
    let progress = &view.profile.progress;
    let Some(info) = view.content.info(scene) else {
        let diagnostic = view.content.diagnostic(scene);
        return diagnostic
            .into_iter()
            .for_each(|diagnostic| describe_diagnostic(layout, view, scene, diagnostic));
    };
    layout.banner(view, scene_overline(scene), &info.name);
    let summary = view.name_controls(&info.summary);
    if let Some(map) = &info.battle_map {
        add_chart(&mut layout.top, map, Vec2::new(264.0, 68.0));
    }
    if info.keeps_score {
        add_high_scores(&mut layout.top, view, scene, Vec2::new(240.0, 64.0), None);
    }
    if !info.has_medals() {
        return layout.caption(view, &summary);
    }
    let top = 193.0 - view.ui.font().wrap(&summary, 356.0).count() as f32 * LINE;
    layout
        .top
        .plate(NinePatch::Card, 10.0, top, 380.0, 230.0 - top);
    paragraph(
        &mut layout.top,
        view,
        Vec2::new(22.0, top + 9.0),
        356.0,
        IVORY,
        &summary,
    );
    rule(&mut layout.top, 22.0, 205.0, 356.0);
    for (level, name) in (1..).zip(DIFFICULTIES) {
        let left = f32::from(level) * 120.0 - 92.0;
        let medal = medal_rank(progress.record(scene).medal(level));
        let colour = if level == view.profile.settings.difficulty {
            PHOSPHOR
        } else {
            DIM
        };
        layout.top.icon(Icon::Pip(medal), left, 217.0);
        layout.top.text(
            left + 10.0,
            213.0,
            text_style(colour),
            format!(
                "{name}: {}",
                ["no medal", "bronze", "silver", "gold"][usize::from(medal)]
            ),
        );
    }
}

/// Says what is wrong with a file of the player's.
fn describe_diagnostic(
    layout: &mut PageLayout,
    view: &MenuView,
    scene: Scene,
    diagnostic: &Diagnostic,
) {
    layout.banner(view, scene_overline(scene), "Needs mending");
    layout.caption(
        view,
        &ellipsize(
            view,
            &view.profile.describe_error(diagnostic),
            DIAGNOSTIC_WIDTH_PX,
        ),
    );
}

/// Adds the card of a scene's high scores, with one of them marked as new.
pub fn add_high_scores(
    list: &mut DisplayList,
    view: &MenuView,
    scene: Scene,
    corner: Vec2,
    new: Option<usize>,
) {
    let scores = view.profile.progress.record(scene).scores;
    list.plate(NinePatch::Card, corner.x, corner.y, 150.0, 92.0);
    list.text(
        corner.x + 75.0,
        corner.y + 8.0,
        text_style(AMBER).centred(),
        "HIGH SCORES",
    );
    for place in 0..HIGH_SCORES {
        let top = corner.y + 24.0 + place as f32 * LINE;
        let colour = if new == Some(place) { PHOSPHOR } else { IVORY };
        list.text(corner.x + 12.0, top, text_style(DIM), place + 1);
        let Some(&(score, difficulty)) = scores.get(place) else {
            list.text(corner.x + 80.0, top, text_style(DIM).right_aligned(), "-");
            continue;
        };
        list.text(
            corner.x + 80.0,
            top,
            text_style(colour).right_aligned(),
            score,
        );
        list.text(
            corner.x + 94.0,
            top,
            text_style(colour.scaled(0.8)),
            DIFFICULTIES[usize::from(difficulty.clamp(1, 3)) - 1],
        );
    }
}
