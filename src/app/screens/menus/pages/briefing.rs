//! The briefing page: dialogue a line at a time, over the scene's orders and medal goals.

use glam::Vec2;

use crate::app::input::Buttons;
use crate::app::screens::menus::content_index::ContentIndex;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{GameRequest, MenuAction, Page};
use crate::app::screens::menus::widgets::{BODY, paragraph, rule, scene_overline};
use crate::app::settings::DIFFICULTIES;
use crate::app::ui::menu::{DrawItem, Icon, NinePatch};
use crate::app::ui::{AMBER, DIM, IVORY, LINE, PHOSPHOR, PortraitPlace, Shape, text_style};
use crate::base::maths::FastMinMax;
use crate::base::unicode::to_capitals;
use crate::render::portrait::PortraitSize;
use crate::sim::mission::Scene;

/// The speech starts beside the portrait, and is this wide.
const SPEECH_LEFT: f32 = 109.0;
const SPEECH_PX: f32 = 271.0;

fn line_count(scene: Scene, content: &ContentIndex) -> usize {
    content.info(scene).map_or(0, |info| info.briefing.len())
}

/// The action that starts a scene, by way of its briefing if it has one.
pub fn start_action(scene: Scene, content: &ContentIndex) -> MenuAction {
    match line_count(scene, content) {
        0 => MenuAction::Game(GameRequest::Play(scene)),
        _ => MenuAction::Open(Page::Briefing(scene, 0)),
    }
}

/// The action that follows a line: the next line, or the scene itself.
pub fn next_action(scene: Scene, line: usize, content: &ContentIndex) -> MenuAction {
    if line + 1 < line_count(scene, content) {
        MenuAction::Replace(Page::Briefing(scene, line + 1))
    } else {
        MenuAction::Game(GameRequest::Play(scene))
    }
}

pub fn lay_out(layout: &mut PageLayout, view: &MenuView, scene: Scene, index: usize) {
    let Some((info, line)) = view
        .content
        .info(scene)
        .and_then(|info| Some((info, info.briefing.get(index)?)))
    else {
        return;
    };
    let font = view.ui.font();
    let speech = view.name_controls(&line.text);
    layout.banner(view, scene_overline(scene), &info.name);
    let height = (font.wrap(&speech, SPEECH_PX).count() as f32 * LINE + 30.0).at_least(70.0);
    let top = 230.0 - height;
    layout.top.plate(NinePatch::Card, 10.0, top, 380.0, height);
    layout.top.text(
        SPEECH_LEFT,
        top + 10.0,
        text_style(AMBER),
        to_capitals(&line.speaker),
    );
    layout.top.text(
        380.0,
        top + 10.0,
        text_style(DIM).right_aligned(),
        format!("{} / {}", index + 1, info.briefing.len()),
    );
    for (row, text) in font.wrap(&speech, SPEECH_PX).enumerate() {
        layout.top.add(DrawItem::Speech(
            Vec2::new(SPEECH_LEFT, top + 25.0 + row as f32 * LINE),
            text_style(IVORY),
            text.into(),
            layout.speech_letters,
        ));
        layout.speech_letters += text.chars().count();
    }
    let place = PortraitPlace {
        corner: Vec2::new(19.0, 141.0),
        size: PortraitSize::Large,
    };
    layout.top.add(DrawItem::Portrait(
        place,
        line.speaker.clone(),
        layout.speech_letters,
    ));

    layout.heading(view, "ORDERS");
    let bottom = &mut layout.bottom;
    let settings = &view.profile.settings;
    bottom.add(DrawItem::Plate(NinePatch::Glass, BODY));
    let mut top = paragraph(
        bottom,
        view,
        Vec2::new(22.0, 43.0),
        276.0,
        PHOSPHOR,
        &view.name_controls(&info.summary),
    );
    if info.has_medals() {
        rule(bottom, 22.0, top + 2.0, 276.0);
        bottom.text(22.0, top + 11.0, text_style(AMBER), "MEDAL TERMS");
        top += 11.0 + LINE;
        for goal in &info.medal_goals {
            bottom.add(DrawItem::Fill(
                Shape::rectangle(26.0, top + 5.0, 3.0, 3.0),
                AMBER.opaque(),
            ));
            top = paragraph(bottom, view, Vec2::new(40.0, top + 2.0), 258.0, IVORY, goal);
        }
        top += 10.0;
        for (rank, rule_text) in (1..).zip([
            "Bronze for a win",
            "Silver with one term met",
            "Gold with both",
        ]) {
            bottom.icon(Icon::Pip(rank), 28.0, top + 4.0);
            bottom.text(40.0, top, text_style(DIM), rule_text);
            top += LINE + 2.0;
        }
    }
    rule(bottom, 22.0, 179.0, 276.0);
    bottom.text(
        22.0,
        186.0,
        text_style(DIM),
        format!(
            "Boat: {}",
            view.content
                .catalogue
                .class(&view.profile.progress.outfit)
                .name
        ),
    );
    bottom.text(
        298.0,
        186.0,
        text_style(DIM).right_aligned(),
        DIFFICULTIES[usize::from(settings.difficulty) - 1],
    );

    let keycaps = &view.ui.keycaps;
    let next = MenuAction::AdvanceBriefing(scene, index);
    let dive = MenuAction::Game(GameRequest::Play(scene));
    layout.touch_area(BODY, next);
    layout.shortcuts.push((Buttons::A, next));
    layout.footer_button(
        view,
        true,
        keycaps.menu[0],
        if index + 1 < info.briefing.len() {
            "Next"
        } else {
            "Dive"
        },
        next,
    );
    layout.footer(view, Some(("Back", MenuAction::Back)));
    layout.middle_button(view, Buttons::START, "Skip", dive);
}
