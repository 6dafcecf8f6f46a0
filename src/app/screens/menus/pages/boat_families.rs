//! How the shipyard sorts its boats into a column for each family, and what it says of an ability.

use std::fmt::Write;

use crate::app::input::InputAction;
use crate::app::screens::menus::content_index::ContentIndex;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::shop_item::ShopItem;
use crate::app::screens::menus::widgets::{UNDER_TABS, grid_cell};
use crate::app::ui::menu::NinePatch;
use crate::app::ui::{AIR, AMBER, DIM, FamilyText, IVORY, Shape, text_style};
use crate::sim::loadout::BoatClass;
use crate::sim::sea::Family;

/// The families' names stand over this.
pub const UNDER_NAMES: Shape = Shape::rectangle(10.0, 68.0, 300.0, 136.0);

fn family(item: ShopItem, content: &ContentIndex) -> Option<Family> {
    Some(item.boat_class(content)?.ability?.family())
}

/// Sorts boats for pages of a grid that is filled along its rows: a column for each family, with the
/// lowest rank at its top.
pub fn sort(boats: &mut Vec<ShopItem>, [columns, rows]: [usize; 2], content: &ContentIndex) {
    boats.sort_by_key(|&item| {
        let place = Family::ALL
            .iter()
            .position(|&it| Some(it) == family(item, content));
        (place, item.label(content).rank)
    });
    let mut placed = Vec::from_iter(boats.iter().copied().enumerate());
    placed.sort_by_key(|(index, _)| (index / (columns * rows), index % rows, *index));
    *boats = placed.into_iter().map(|(_, item)| item).collect();
}

/// Names the families of a page's first row.
pub fn name_columns(layout: &mut PageLayout, view: &MenuView, first_row: &[ShopItem]) {
    for (column, &item) in first_row.iter().enumerate() {
        let x = grid_cell(UNDER_TABS, [first_row.len(), 1], column).centre.x;
        if let Some(family) = family(item, view.content) {
            let style = text_style(AIR).centred().shadowed();
            (layout.bottom).text(x, 57.0, style, FamilyText::of(family).boats);
        }
    }
}

/// Explains a boat's ability, on a card over its figures.
pub fn describe(layout: &mut PageLayout, view: &MenuView, class: &BoatClass) {
    let Some(ability) = &class.ability else {
        return;
    };
    let button = view.ui.keycap(InputAction::Ability);
    let name = FamilyText::of(ability.family()).ability;
    let mut figures = String::new();
    if *ability.lasts_s >= 1.0 {
        _ = write!(figures, "Lasts {:.0} s. ", *ability.lasts_s);
    }
    _ = write!(figures, "Recharges in {:.0} s.", *ability.cooldown_s);
    if let Some(uses) = ability.uses {
        _ = write!(figures, " {} uses.", *uses);
    }
    let top = &mut layout.top;
    top.plate(NinePatch::Card, 6.0, 52.0, 388.0, 31.0);
    top.text(16.0, 57.0, text_style(AIR), name);
    let left = 24.0 + view.ui.font().width(name);
    top.text(left, 57.0, text_style(AMBER), button);
    top.text(384.0, 57.0, text_style(DIM).right_aligned(), figures);
    top.text(16.0, 69.0, text_style(IVORY), &class.ability_blurb);
}
