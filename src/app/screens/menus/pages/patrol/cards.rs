//! The parts that Patrol's pages share.

use glam::Vec2;

use crate::app::input::Buttons;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{GameRequest, MenuAction, Page};
use crate::app::screens::menus::widgets::paragraph;
use crate::app::ui::menu::{DisplayList, DrawItem, Icon, NinePatch};
use crate::app::ui::{AMBER, DIM, INK, IVORY, PHOSPHOR, PortraitPlace, RED, Shape, text_style};
use crate::base::assets::Colour;
use crate::base::unicode::to_capitals;
use crate::render::portrait::PortraitSize;
use crate::sim::DialogueLine;
use crate::sim::patrol::{Choice, Emblem, Modifier, Patrol};

/// The hull's bar in the heading, when it is whole.
const HULL_BAR: Shape = Shape::rectangle(46.0, 14.0, 100.0, 8.0);

pub fn choose(choice: Choice) -> MenuAction {
    MenuAction::Game(GameRequest::Patrol(choice))
}

pub fn icon_of(emblem: Emblem) -> Icon {
    match emblem {
        Emblem::Sight => Icon::Battle,
        Emblem::Periscope => Icon::Periscope,
        Emblem::Shield => Icon::Shield,
        Emblem::Mine => Icon::Mine,
        Emblem::Fish => Icon::Fish,
        Emblem::Hook => Icon::Hook,
        Emblem::Eye => Icon::Eye,
        Emblem::Lifebelt => Icon::Lifebelt,
        Emblem::Flag => Icon::Flag,
        Emblem::Key => Icon::Key,
        Emblem::Anchor => Icon::Anchor,
        Emblem::Skull => Icon::Skull,
    }
}

pub fn good_or_bad(is_good: bool) -> Colour {
    if is_good { PHOSPHOR } else { RED }
}

/// Heads the touch screen with the boat's hull, what mending would add to it, and its tows.
pub fn add_hull(layout: &mut PageLayout, view: &MenuView, patrol: &Patrol, mended_percent: u8) {
    layout.heading(view, "");
    let percent = patrol.state().hull_percent;
    let colour = match percent {
        ..35 => RED,
        35..65 => AMBER,
        65.. => PHOSPHOR,
    };
    let bottom = &mut layout.bottom;
    bottom.plate(NinePatch::Glass, 10.0, 8.0, 230.0, 20.0);
    bottom.text(18.0, 14.0, text_style(IVORY), "Hull");
    let corner = HULL_BAR.corner();
    for (percent, colour) in [
        (100, INK.mix(DIM, 0.25)),
        (percent + mended_percent, Colour::WHITE),
        (percent, colour),
    ] {
        let bar = Shape::rectangle(corner.x, corner.y, percent.into(), 2.0 * HULL_BAR.half.y);
        bottom.add(DrawItem::Fill(bar, colour.opaque()));
    }
    bottom.text(152.0, 14.0, text_style(colour), format!("{percent}%"));
    let tows = patrol.tows_left();
    let style = text_style(if tows > 0 { IVORY } else { RED }).right_aligned();
    bottom.text(233.0, 14.0, style, format!("Tows {tows}"));
}

/// Ends a page with the ways to the title and to the list of refits.
pub fn add_footer(layout: &mut PageLayout, view: &MenuView) {
    layout.footer(view, Some(("Menu", MenuAction::Game(GameRequest::Leave))));
    let boat = MenuAction::Open(Page::PatrolBoat);
    layout.middle_button(view, Buttons::X, "Boat", boat);
}

/// Heads the top screen with a name, a note at its right, and a line under both.
pub fn add_title(top: &mut DisplayList, name: &str, note: &str, line: &str) {
    top.plate(NinePatch::Card, 6.0, 6.0, 388.0, 44.0);
    top.text(16.0, 13.0, text_style(IVORY).large(), name);
    top.text(384.0, 17.0, text_style(AMBER).right_aligned(), note);
    top.text(16.0, 35.0, text_style(DIM.mix(IVORY, 0.4)), line);
}

/// Puts what somebody says at the foot of the top screen.
pub fn add_speech(top: &mut DisplayList, view: &MenuView, line: &DialogueLine) {
    top.plate(NinePatch::Card, 6.0, 186.0, 388.0, 50.0);
    let place = PortraitPlace {
        corner: Vec2::new(11.0, 190.0),
        size: PortraitSize::Small,
    };
    let letters = line.text.chars().count();
    top.add(DrawItem::Portrait(place, line.speaker.clone(), letters));
    top.text(62.0, 192.0, text_style(AMBER), to_capitals(&line.speaker));
    paragraph(top, view, Vec2::new(62.0, 205.0), 324.0, IVORY, &line.text);
}

/// Writes what a modifier does along a line, the good in green and the bad in red.
pub fn add_effects(list: &mut DisplayList, view: &MenuView, mut at: Vec2, modifier: &Modifier) {
    for (text, is_good) in modifier.effects() {
        let width = view.ui.font().width(&text);
        list.text(at.x, at.y, text_style(good_or_bad(is_good)), text);
        at.x += width + 9.0;
    }
}
