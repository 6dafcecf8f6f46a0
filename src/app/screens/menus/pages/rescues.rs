//! The logbook's tab of castaways: who has been rescued, and where the rest were last heard.

use glam::Vec2;

use super::logbook::{add_entry, add_footnote};
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::widgets::{UNDER_TABS, grid_cell, paragraph, scene_overline};
use crate::app::ui::menu::{DrawItem, Icon, NinePatch};
use crate::app::ui::{AMBER, DIM, IVORY, PHOSPHOR, PortraitPlace, RED, text_style};
use crate::render::portrait::PortraitSize;

pub fn lay_out(layout: &mut PageLayout, view: &MenuView) {
    let progress = &view.profile.progress;
    let crew = view.content.catalogue.crew.iter();
    let castaways = Vec::from_iter(crew.filter_map(|it| Some((it, it.found_in()?))));
    let shown = layout.begin_buttons(0);
    for (index, &(member, _)) in castaways.iter().enumerate() {
        let shape = grid_cell(UNDER_TABS, [2, castaways.len().div_ceil(2)], index);
        let colour = add_entry(layout, shape);
        let (icon, tint, word) = if progress.is_missing(member) {
            (Icon::Morse, DIM, "Missing")
        } else {
            (Icon::Tick, PHOSPHOR, "Rescued")
        };
        let (left, middle) = (shape.corner().x, shape.centre.y);
        let bottom = &mut layout.bottom;
        bottom.add(DrawItem::Icon(icon, Vec2::new(left + 18.0, middle), tint));
        bottom.text(left + 34.0, middle - 10.0, text_style(colour), &member.name);
        bottom.text(left + 34.0, middle + 2.0, text_style(tint), word);
    }
    let rescued = castaways
        .iter()
        .filter(|it| !progress.is_missing(it.0))
        .count();
    add_footnote(layout, format!("{rescued} of {} rescued", castaways.len()));

    let Some(&(member, scene)) = castaways.get(shown) else {
        return;
    };
    let (word, colour, story) = if progress.is_missing(member) {
        ("MISSING", RED, &member.hint)
    } else {
        ("RESCUED", PHOSPHOR, &member.blurb)
    };
    let top = &mut layout.top;
    top.plate(NinePatch::Card, 14.0, 136.0, 372.0, 94.0);
    let place = PortraitPlace {
        corner: Vec2::new(22.0, 143.0),
        size: PortraitSize::Large,
    };
    top.add(DrawItem::Portrait(place, member.name.clone(), 0));
    top.text(112.0, 144.0, text_style(colour), word);
    top.text(
        376.0,
        144.0,
        text_style(AMBER).right_aligned(),
        scene_overline(scene),
    );
    top.text(112.0, 157.0, text_style(IVORY).large(), &member.name);
    let after = paragraph(top, view, Vec2::new(112.0, 179.0), 266.0, IVORY, story);
    let gift = member.gives.0.gift(*member.gives.1).unwrap_or_default();
    paragraph(top, view, Vec2::new(112.0, after), 266.0, DIM, &gift);
}
