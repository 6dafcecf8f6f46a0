//! The end of the story: what became of everybody, a card at a time, and then the credits. The
//! player's boat turns behind them, back in its dock.

use glam::Vec2;

use crate::app::input::Buttons;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{MenuAction, Page};
use crate::app::screens::menus::widgets::{BODY, paragraph, rule};
use crate::app::ui::menu::{DisplayList, DrawItem, Icon, NinePatch};
use crate::app::ui::{AMBER, DIM, IVORY, PHOSPHOR, PortraitPlace, text_style};
use crate::audio::Sound;
use crate::render::portrait::PortraitSize;
use crate::sim::DialogueLine;
use crate::sim::mission::Scene;

/// Each line of the credits comes this long after the one before.
const CREDIT_TICKS: u32 = 45;
const CREDITS: [(&str, &str); 4] = [
    ("Story, boats and sea", "The Halocline developers"),
    ("Music and sound", "The same, on no instruments"),
    ("Fish", "Themselves"),
    ("Licence", "MIT or Apache-2.0: pass it on"),
];

/// What became of the people of a scene. One who has won the campaign is told more.
pub fn epilogue<'a>(view: &MenuView<'a>, scene: Scene) -> &'a [DialogueLine] {
    let knows_all = view.profile.progress.has_won(Scene::LAST_MISSION);
    (view.content.info(scene)).map_or(&[], |info| &info.epilogues[usize::from(knows_all)])
}

pub fn lay_out(layout: &mut PageLayout, view: &MenuView, scene: Scene, card: usize) {
    let lines = epilogue(view, scene);
    let (verb, next) = if let Some(line) = lines.get(card) {
        add_fate(
            layout,
            view,
            line,
            format!("{} / {}", card + 1, lines.len()),
        );
        let credits = MenuAction::Replace(Page::Ending(scene, lines.len()));
        layout.middle_button(view, Buttons::START, "Credits", credits);
        ("Next", MenuAction::Replace(Page::Ending(scene, card + 1)))
    } else {
        add_credits(layout, view);
        ("Done", MenuAction::Back)
    };
    layout.heading(view, "PAYING OFF");
    add_muster(&mut layout.bottom, view);
    layout.touch_area(BODY, next);
    layout.shortcuts.push((Buttons::A, next));
    layout.footer_button(view, true, view.ui.keycaps.menu[0], verb, next);
    layout.footer(view, Some(("Back", MenuAction::Back)));
    layout.previewed_loadout = Some(view.profile.progress.outfit.clone());
}

fn add_fate(layout: &mut PageLayout, view: &MenuView, line: &DialogueLine, count: String) {
    let top = &mut layout.top;
    top.plate(NinePatch::Card, 10.0, 164.0, 380.0, 66.0);
    let place = PortraitPlace {
        corner: Vec2::new(19.0, 141.0),
        size: PortraitSize::Large,
    };
    top.add(DrawItem::Portrait(place, line.speaker.clone(), 0));
    top.text(109.0, 172.0, text_style(AMBER).large(), &line.speaker);
    top.text(378.0, 174.0, text_style(DIM).right_aligned(), count);
    paragraph(top, view, Vec2::new(109.0, 195.0), 271.0, IVORY, &line.text);
}

fn add_credits(layout: &mut PageLayout, view: &MenuView) {
    let top = &mut layout.top;
    top.add(DrawItem::Logo(Vec2::new(200.0, 44.0)));
    top.plate(NinePatch::Card, 30.0, 126.0, 340.0, 106.0);
    let name = view.profile.settings.shown_name();
    let mut age = 0;
    for (row, (role, who)) in (0u8..).zip(CREDITS.into_iter().chain([("The Captain", &*name)])) {
        age += CREDIT_TICKS;
        let y = 134.0 + 13.0 * f32::from(row);
        top.add(DrawItem::Cue(age));
        top.text(172.0, y, text_style(AMBER).right_aligned(), role);
        top.text(184.0, y, text_style(IVORY), who);
    }
    age += 2 * CREDIT_TICKS;
    top.add(DrawItem::Cue(age));
    top.text(
        200.0,
        207.0,
        text_style(PHOSPHOR).large().centred(),
        "THE END",
    );
    layout.sounds.push((age, Sound::Victory));
}

/// Lists the castaways who came home, and those who have yet to.
fn add_muster(bottom: &mut DisplayList, view: &MenuView) {
    let progress = &view.profile.progress;
    bottom.add(DrawItem::Plate(NinePatch::Glass, BODY));
    bottom.text(
        160.0,
        44.0,
        text_style(AMBER).centred(),
        "BROUGHT HOME FROM THE SEA",
    );
    rule(bottom, 22.0, 59.0, 276.0);
    let crew = view.content.catalogue.crew.iter();
    let mut missing = 0;
    for (index, member) in crew.filter(|it| it.found_in().is_some()).enumerate() {
        let at = Vec2::new(
            52.0 + 132.0 * (index % 2) as f32,
            74.0 + 21.0 * (index / 2) as f32,
        );
        if progress.is_missing(member) {
            missing += 1;
            bottom.text(at.x, at.y, text_style(DIM.scaled(0.7)), "... --- ...");
        } else {
            bottom.add(DrawItem::Icon(
                Icon::Tick,
                at + Vec2::new(-12.0, 4.0),
                PHOSPHOR,
            ));
            bottom.text(at.x, at.y, text_style(IVORY), &member.name);
        }
    }
    rule(bottom, 22.0, 160.0, 276.0);
    let words = match missing {
        _ if !progress.has_won(Scene::LAST_MISSION) => "The campaign tells how all this began.",
        0 => "Nobody was left behind. Thank you for playing, Captain.",
        _ => "Somebody is still tapping. The logbook says where, whenever you have the time.",
    };
    paragraph(bottom, view, Vec2::new(22.0, 169.0), 276.0, PHOSPHOR, words);
}
