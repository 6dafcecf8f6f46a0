//! The lists of things to play: the campaign's missions, the battles, and the rounds at the periscope.

use std::mem::discriminant;

use glam::Vec2;

use super::briefing;
use super::keyboard::Field;
use super::layout::{
    DIFFICULTIES, DIM, LINE, Layout, UNDER_TABS, cell, ink, paragraph, rank, rule,
};
use super::page::{Act, Facts, Page};
use crate::contest::Mode;
use crate::mission::Scene;
use crate::save::HIGH_SCORES;
use crate::ui::menu::{Icon, Mark, Placard, Plate, Role};
use crate::ui::{AMBER, IVORY, PHOSPHOR};

/// What goes over a scene's name.
pub fn kind_of(scene: Scene) -> String {
    match scene {
        Scene::Mission(number) => format!("MISSION {number} OF {}", Scene::MISSIONS),
        Scene::Periscope(number) => format!("PERISCOPE, ROUND {number}"),
        Scene::Battle(_) => "BATTLE, FOUR AGAINST FOUR".into(),
        Scene::ENDLESS => "THE SALVAGER, WITHOUT END".into(),
        Scene::Salvage(number) => format!("THE SALVAGER, BOAT {number} OF {}", Scene::SUBMARINES),
        Scene::Title | Scene::Reef | Scene::MorseSchool => "AT EASE".into(),
        Scene::Bench => "HANDS OFF".into(),
        Scene::Own(own) => format!("YOUR OWN: {own}.toml"),
    }
}

pub fn lay_out(layout: &mut Layout, facts: &Facts, first: Scene) {
    let (progress, difficulty) = (&facts.profile.progress, facts.profile.settings.difficulty);
    let scenes: Vec<_> = Scene::all()
        .filter(|scene| discriminant(scene) == discriminant(&first))
        .collect();
    let (name, columns) = match first {
        Scene::Battle(_) => ("BATTLE", 2),
        Scene::Periscope(_) => ("PERISCOPE", 1),
        Scene::Salvage(_) => ("THE SALVAGER", 1),
        _ => ("CAMPAIGN", 2),
    };
    layout.heading(facts, name);
    let tabs =
        [1, 2, 3].map(|level| (DIFFICULTIES[usize::from(level) - 1], Act::Difficulty(level)));
    layout.tabs(facts, tabs, usize::from(difficulty) - 1);
    let shown = layout.begin(scenes.iter().position(|&scene| scene == first).unwrap_or(0));
    // The list of the Salvager has a key under it.
    let cells = scenes.len() + usize::from(matches!(first, Scene::Salvage(_)));
    let grid = [columns, cells.div_ceil(columns)];
    for (index, &scene) in scenes.iter().enumerate() {
        let shape = cell(UNDER_TABS, grid, index);
        let (left, right, middle) = (
            shape.corner().x,
            shape.centre.x + shape.half.x,
            shape.centre.y,
        );
        let (name, record) = (
            facts.library.plan(scene).map_or("", |plan| &plan.name),
            progress.record(scene),
        );
        if matches!(scene, Scene::Mission(number) if !progress.is_open(number)) {
            layout.key(shape, Role::Item, "Locked", Act::Refuse);
            layout.bottom.text(
                left + 18.0,
                middle - 4.0,
                ink(DIM.times(0.7)).to_the_left(),
                index + 1,
            );
            layout
                .bottom
                .add(Mark::Icon(Icon::Lock, shape.centre, DIM.times(0.6)));
            continue;
        }
        let colour = layout.key(
            shape,
            Role::Item,
            if matches!(scene, Scene::Salvage(_)) {
                "Board"
            } else {
                "Dive"
            },
            briefing::start(scene, facts.library),
        );
        let bottom = &mut layout.bottom;
        match scene {
            Scene::Battle(_) => {
                bottom.text(left + 10.0, middle - 10.0, ink(colour), name);
                match record.played {
                    0 => bottom.text(left + 10.0, middle + 2.0, ink(DIM), "Not fought yet"),
                    played => bottom.text(
                        left + 10.0,
                        middle + 2.0,
                        ink(PHOSPHOR),
                        format!("Won {} of {played}", record.won),
                    ),
                }
                continue;
            }
            Scene::Periscope(_) => {
                bottom.text(left + 12.0, middle - 15.0, ink(colour).large(), name);
                match record.scores.first() {
                    None => bottom.text(left + 12.0, middle + 7.0, ink(DIM), "No score yet"),
                    Some((best, _)) => bottom.text(
                        left + 12.0,
                        middle + 7.0,
                        ink(PHOSPHOR),
                        format!("Best {best}"),
                    ),
                }
            }
            Scene::ENDLESS => {
                bottom.text(left + 23.0, middle - 4.0, ink(colour), name);
                if let Some((best, _)) = record.scores.first() {
                    bottom.text(
                        right - 10.0,
                        middle - 4.0,
                        ink(PHOSPHOR).to_the_left(),
                        format!("Best {best}"),
                    );
                }
                continue;
            }
            _ => {
                bottom.text(
                    left + 18.0,
                    middle - 4.0,
                    ink(AMBER).to_the_left(),
                    index + 1,
                );
                bottom.text(left + 23.0, middle - 4.0, ink(colour), name);
            }
        }
        bottom.icon(
            Icon::Pip(rank(record.medal(difficulty))),
            right - 11.0,
            middle,
        );
    }
    let mode = facts.profile.settings.mode;
    if let Scene::Battle(_) = first {
        mode_key(layout, mode, grid, scenes.len());
    } else if let Scene::Salvage(_) = first {
        let act = Act::Open(Page::Keyboard(Field::Seed));
        layout.button(
            cell(UNDER_TABS, grid, scenes.len()),
            "Endless, from a friend's seed",
            act,
        );
    }
    layout.foot(facts, Some(("Back", Act::Back)));
    match scenes.get(shown) {
        Some(&scene) => describe(layout, facts, scene),
        None if matches!(first, Scene::Salvage(_)) => {
            layout.banner(facts, kind_of(Scene::ENDLESS), "A shared seed");
            layout.caption(facts, "The same seed gives the same floors and the same nights. The deck plan shows yours.");
        }
        None => {
            layout.banner(facts, kind_of(first), mode.name());
            layout.caption(facts, mode.blurb());
        }
    }
}

/// Adds the key that goes on to the next mode, in the cell that the maps leave over.
fn mode_key(layout: &mut Layout, mode: Mode, grid: [usize; 2], index: usize) {
    let (shape, place) = (cell(UNDER_TABS, grid, index), mode as usize + 1);
    let next = Mode::ALL[place % Mode::ALL.len()];
    let colour = layout.key(shape, Role::Button, "Change", Act::Mode(next));
    let (left, middle) = (shape.corner().x + 10.0, shape.centre.y);
    let over = format!("MODE {place} OF {}", Mode::ALL.len());
    layout.bottom.text(left, middle - 10.0, ink(AMBER), over);
    layout
        .bottom
        .text(left, middle + 2.0, ink(colour), mode.name());
}

fn describe(layout: &mut Layout, facts: &Facts, scene: Scene) {
    let progress = &facts.profile.progress;
    if let Scene::Mission(number) = scene
        && !progress.is_open(number)
    {
        layout.banner(facts, kind_of(scene), "Sealed orders");
        return layout.caption(facts, &format!("Win mission {} to open them.", number - 1));
    }
    let Some(plan) = facts.library.plan(scene) else {
        return;
    };
    layout.banner(facts, kind_of(scene), &plan.name);
    let summary = facts.spell(&plan.summary);
    if scene == Scene::ENDLESS {
        high_scores(&mut layout.top, facts, scene, Vec2::new(240.0, 64.0), None);
    }
    if matches!(scene, Scene::Battle(_) | Scene::ENDLESS) {
        return layout.caption(facts, &summary);
    }
    let top = 193.0 - facts.kit.font().wrap(&summary, 356.0).count() as f32 * LINE;
    layout.top.plate(Plate::Card, 10.0, top, 380.0, 230.0 - top);
    paragraph(
        &mut layout.top,
        facts,
        Vec2::new(22.0, top + 9.0),
        356.0,
        IVORY,
        &summary,
    );
    rule(&mut layout.top, 22.0, 205.0, 356.0);
    for (level, name) in (1..).zip(DIFFICULTIES) {
        let (left, medal) = (
            f32::from(level) * 120.0 - 92.0,
            rank(progress.record(scene).medal(level)),
        );
        let colour = if level == facts.profile.settings.difficulty {
            PHOSPHOR
        } else {
            DIM
        };
        layout.top.icon(Icon::Pip(medal), left, 217.0);
        layout.top.text(
            left + 10.0,
            213.0,
            ink(colour),
            format!(
                "{name}: {}",
                ["no medal", "bronze", "silver", "gold"][usize::from(medal)]
            ),
        );
    }
    if matches!(scene, Scene::Periscope(_)) {
        high_scores(&mut layout.top, facts, scene, Vec2::new(240.0, 64.0), None);
    }
}

/// Adds the card of a scene's high scores, with one of them marked as new.
pub fn high_scores(
    placard: &mut Placard,
    facts: &Facts,
    scene: Scene,
    corner: Vec2,
    new: Option<usize>,
) {
    let scores = facts.profile.progress.record(scene).scores;
    placard.plate(Plate::Card, corner.x, corner.y, 150.0, 92.0);
    placard.text(
        corner.x + 75.0,
        corner.y + 8.0,
        ink(AMBER).centred(),
        "HIGH SCORES",
    );
    for place in 0..HIGH_SCORES {
        let top = corner.y + 24.0 + place as f32 * LINE;
        let colour = if new == Some(place) { PHOSPHOR } else { IVORY };
        placard.text(corner.x + 12.0, top, ink(DIM), place + 1);
        let Some(&(score, difficulty)) = scores.get(place) else {
            placard.text(corner.x + 80.0, top, ink(DIM).to_the_left(), "-");
            continue;
        };
        placard.text(corner.x + 80.0, top, ink(colour).to_the_left(), score);
        placard.text(
            corner.x + 94.0,
            top,
            ink(colour.times(0.8)),
            DIFFICULTIES[usize::from(difficulty.clamp(1, 3)) - 1],
        );
    }
}
