//! The shipyard's pages, where each boat, crew member and paint is bought once and kept for good.

use glam::Vec2;

use super::boat_families;
use super::crew_notes;
use crate::app::input::Buttons;
use crate::app::save::ItemKind;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{MenuAction, Page};
use crate::app::screens::menus::shop_item::{ShopItem, ShopLabel, aboard};
use crate::app::screens::menus::widgets::{CHOICE_ROW, UNDER_TABS, grid_cell, rule};
use crate::app::ui::menu::{ButtonRole, DrawItem, Icon, NinePatch};
use crate::app::ui::metalwork::BRASS;
use crate::app::ui::{AMBER, DIM, INK, IVORY, PHOSPHOR, RED, Shape, text_style};
use crate::base::maths::FastMinMax;
use crate::sim::loadout::{CREW_SLOTS, Stat};

const TABS: [(ItemKind, &str); 3] = [
    (ItemKind::Boats, "Boats"),
    (ItemKind::Crew, "Crew"),
    (ItemKind::Paints, "Paint"),
];
const ROWS: usize = 4;
const BAR_WIDTH: f32 = 44.0;
/// A bar is full at this much of the best boat's figure, which leaves room for a crew.
const BAR_HEADROOM: f32 = 1.1;

/// What A does with the item: the button's verb, a line of explanation, and the action.
fn offer(item: ShopItem, view: &MenuView) -> (&'static str, String, MenuAction) {
    let progress = &view.profile.progress;
    let ShopLabel { price, rank, .. } = item.label(view.content);
    let is_equipped = item.is_equipped(&progress.outfit, view.content);
    let equip = MenuAction::Equip(item);
    if let Some(number) = crew_notes::missing_in(item, view) {
        return (
            "Missing",
            format!("Missing in mission {number}"),
            MenuAction::Refuse,
        );
    }
    if !item.is_owned(progress, view.content) {
        return match price.checked_sub(progress.salvage) {
            _ if progress.logbook.rank() < rank => {
                let words = match price {
                    0 => format!("Yours at rank {rank}"),
                    _ => format!("Costs {price}, from rank {rank}"),
                };
                ("Locked", words, MenuAction::Refuse)
            }
            Some(short @ 1..) => (
                "Buy",
                format!("Costs {price}: you need {short} more"),
                MenuAction::Refuse,
            ),
            _ => (
                "Buy",
                format!("Costs {price}"),
                MenuAction::Open(Page::ConfirmPurchase(item)),
            ),
        };
    }
    let (verb, line, action) = match item.kind {
        ItemKind::Crew if is_equipped => ("Put ashore", "Aboard", equip),
        ItemKind::Crew if aboard(&progress.outfit, view.content).count() >= CREW_SLOTS => {
            ("No berth", "Put somebody ashore first", MenuAction::Refuse)
        }
        ItemKind::Crew => ("Take aboard", "Hired, and ashore", equip),
        ItemKind::Paints if is_equipped => (
            "Colours",
            "In use: choose it to set its colours",
            MenuAction::Open(Page::PaintColours(0)),
        ),
        _ if is_equipped => ("In use", "In use", MenuAction::Refuse),
        _ => ("Use", "Yours", equip),
    };
    (verb, line.into(), action)
}

pub fn lay_out(layout: &mut PageLayout, view: &MenuView, kind: ItemKind) {
    let progress = &view.profile.progress;
    let content = view.content;
    let mut all: Vec<_> = ShopItem::all(kind, content).collect();
    let columns = if kind == ItemKind::Crew { 4 } else { 3 };
    let per_page = columns * ROWS;
    let mut area = UNDER_TABS;
    if kind == ItemKind::Boats {
        boat_families::sort(&mut all, [columns, ROWS], content);
        area = boat_families::UNDER_NAMES;
    }
    let equipped = (all.iter()).position(|item| item.is_equipped(&progress.outfit, content));
    let equipped = equipped.unwrap_or(0);
    if layout.cursor.focus.is_none() {
        layout.cursor.list_page = equipped / per_page;
    }
    let items = &all[layout.visible_range(all.len(), per_page)];
    let last = TABS.len() + items.len() - 1;
    for place in [&mut layout.cursor.focus, &mut layout.cursor.item] {
        *place = place.map(|it| it.min(last));
    }
    layout.heading(view, "SHIPYARD");
    layout.tabs(
        view,
        TABS.map(|(kind, name)| (name, MenuAction::Replace(Page::Shipyard(kind)))),
        kind as usize,
    );
    boat_families::name_columns(layout, view, &items[..columns.min(items.len())]);
    let shown = layout.begin_buttons(equipped % per_page);
    for (index, item) in items.iter().enumerate() {
        let shape = grid_cell(area, [columns, ROWS], index);
        let (verb, _, action) = offer(*item, view);
        let ShopLabel {
            name, price, rank, ..
        } = item.label(content);
        let colour = layout.blank_button(shape, ButtonRole::Item, verb, action);
        let bottom = &mut layout.bottom;
        let Vec2 { x, y } = shape.centre;
        bottom.text(x, y - 11.0, text_style(colour).centred(), name);
        let (icon, colour, word) = match (
            item.is_equipped(&progress.outfit, content),
            item.is_owned(progress, content),
        ) {
            (true, _) => (
                Some((Icon::Tick, PHOSPHOR)),
                PHOSPHOR,
                if kind == ItemKind::Crew {
                    "Aboard"
                } else {
                    "In use"
                }
                .into(),
            ),
            (_, true) => (None, DIM, "Yours".into()),
            _ if let Some(number) = crew_notes::missing_in(*item, view) => {
                (None, RED.scaled(0.85), format!("SOS in {number}"))
            }
            _ if progress.logbook.rank() < rank => {
                (Some((Icon::Lock, DIM)), DIM, format!("Rank {rank}"))
            }
            _ => (
                Some((Icon::Salvage, IVORY)),
                if price <= progress.salvage {
                    AMBER
                } else {
                    RED.scaled(0.85)
                },
                price.to_string(),
            ),
        };
        if let Some((icon, tint)) = icon {
            bottom.add(DrawItem::Icon(
                icon,
                Vec2::new(x - view.ui.font().width(&word) / 2.0 - 2.0, y + 6.0),
                tint,
            ));
        }
        bottom.text(
            x + if icon.is_some() { 7.0 } else { 0.0 },
            y + 2.0,
            text_style(colour).centred(),
            word,
        );
    }
    let pages = all.len().div_ceil(per_page);
    if pages > 1 {
        let next = (layout.cursor.list_page + 1) % pages;
        let verb = format!("Page {}", next + 1);
        layout.middle_button(view, Buttons::X, &verb, MenuAction::ShowListPage(next));
    }
    layout.footer(view, Some(("Back", MenuAction::Back)));
    items
        .get(shown)
        .into_iter()
        .for_each(|&item| describe(layout, view, item));
}

pub fn confirm_purchase(layout: &mut PageLayout, view: &MenuView, item: ShopItem) {
    let ShopLabel { name, price, .. } = item.label(view.content);
    let salvage = view.profile.progress.salvage;
    let verb = if item.kind == ItemKind::Crew {
        "Hire"
    } else {
        "Buy"
    };
    layout.heading(view, "SHIPYARD");
    let bottom = &mut layout.bottom;
    bottom.plate(NinePatch::Glass, 10.0, 33.0, 300.0, 124.0);
    bottom.text(
        160.0,
        46.0,
        text_style(IVORY).large().centred(),
        format!("{verb} {name}?"),
    );
    bottom.text(
        160.0,
        70.0,
        text_style(DIM).centred(),
        "You pay once, and it is for good.",
    );
    for (top, words, sum, colour) in [
        (94.0, "You have", salvage, IVORY),
        (110.0, "The price", price, AMBER),
        (
            134.0,
            "That leaves",
            salvage.saturating_sub(price),
            PHOSPHOR,
        ),
    ] {
        bottom.text(84.0, top, text_style(colour), words);
        bottom.text(222.0, top, text_style(colour).right_aligned(), sum);
        bottom.icon(Icon::Salvage, 232.0, top + 4.0);
    }
    rule(bottom, 84.0, 126.0, 154.0);
    layout.begin_buttons(1);
    let choices = [("Not now", MenuAction::Back), (verb, MenuAction::Buy(item))];
    layout.button_row(CHOICE_ROW, &choices);
    layout.footer(view, Some(("Back", MenuAction::Back)));
    describe(layout, view, item);
}

/// Shows the boat as it would be with an item, and how its figures would change.
fn describe(layout: &mut PageLayout, view: &MenuView, item: ShopItem) {
    let content = view.content;
    let own = &view.profile.progress.outfit;
    let catalogue = &content.catalogue;
    let ShopLabel {
        id, name, blurb, ..
    } = item.label(content);
    let mut without = own.clone();
    let mut with = own.clone();
    if item.kind == ItemKind::Crew {
        // A crew member is compared alongside as many of the others as leave a berth free.
        let others = aboard(own, content)
            .filter(|&other| other != item)
            .take(CREW_SLOTS - 1);
        without.crew = others.map(|other| other.label(content).id.into()).collect();
        with.crew = [&without.crew[..], &[id.into()]].concat();
    } else {
        item.equip(&mut with, content);
    }
    let top = &mut layout.top;
    let (_, offer, action) = offer(item, view);
    let is_short = action == MenuAction::Refuse && !item.is_equipped(own, content);
    top.plate(NinePatch::Card, 6.0, 6.0, 388.0, 44.0);
    top.text(16.0, 13.0, text_style(IVORY).large(), name);
    top.text(
        384.0,
        17.0,
        text_style(if is_short { RED } else { AMBER }).right_aligned(),
        offer,
    );
    top.text(16.0, 35.0, text_style(DIM.mix(IVORY, 0.4)), blurb);
    if item.kind == ItemKind::Crew {
        super::berths::lay_out(top, view, item);
    }
    if item.kind != ItemKind::Paints {
        top.plate(NinePatch::Card, 6.0, 186.0, 388.0, 48.0);
        for left in [135.0, 264.0] {
            top.add(DrawItem::Fill(
                Shape::rectangle(left, 191.0, 1.0, 38.0),
                BRASS.with_alpha(0.5),
            ));
        }
        let [before, after] = [&without, &with].map(|loadout| catalogue.stats(loadout));
        for (index, stat) in Stat::ALL.into_iter().enumerate() {
            let left = 13.0 + (index / 3) as f32 * 129.0;
            let row = 193.0 + (index % 3) as f32 * 13.0;
            let best = catalogue.boats.iter().fold(f32::EPSILON, |best, boat| {
                best.at_least(stat.of(&boat.stats()))
            });
            let [old, new] = [&before, &after].map(|stats| stat.of(stats));
            let colour = if new > old { PHOSPHOR } else { RED };
            let mut bar = |figure: f32, colour| {
                let width = (figure / best / BAR_HEADROOM).at_most(1.0) * BAR_WIDTH;
                top.add(DrawItem::Fill(
                    Shape::rectangle(left + 42.0, row + 1.0, width, 6.0),
                    colour,
                ));
            };
            bar(f32::MAX, INK.mix(DIM, 0.25).opaque());
            bar(old.at_least(new), colour.opaque());
            bar(old.at_most(new), AMBER.scaled(0.85).opaque());
            top.text(left, row, text_style(IVORY), stat.name());
            let (change, unit) = if stat == Stat::Homing || old == 0.0 {
                (new - old, "")
            } else {
                ((new / old - 1.0) * 100.0, "%")
            };
            if change.abs() >= 0.5 {
                top.text(
                    left + 45.0 + BAR_WIDTH,
                    row,
                    text_style(colour),
                    format!("{change:+.0}{unit}"),
                );
            }
        }
    }
    crew_notes::describe(layout, view, item);
    if let Some(class) = item.boat_class(content) {
        boat_families::describe(layout, view, class);
    }
    layout.previewed_loadout = Some(with);
}
