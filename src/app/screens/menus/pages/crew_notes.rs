//! What the shipyard says of crew who are found and not hired.

use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::shop_item::ShopItem;
use crate::app::ui::menu::NinePatch;
use crate::app::ui::{AMBER, PHOSPHOR, text_style};
use crate::sim::mission::Scene;

/// The number of the mission in which an item is a castaway who is still missing.
pub fn missing_in(item: ShopItem, view: &MenuView) -> Option<u8> {
    match (item.missing(&view.profile.progress, view.content)?).found_in()? {
        Scene::Mission(number) => Some(number),
        _ => None,
    }
}

/// Says where to look for somebody who is missing, and what they do that no bar shows.
pub fn describe(layout: &mut PageLayout, view: &MenuView, item: ShopItem) {
    let Some(member) = item.crew_member(view.content) else {
        return;
    };
    let hint = missing_in(item, view).map(|_| (AMBER, member.hint.clone()));
    let gift = (member.gives.0.gift(*member.gives.1)).map(|words| (PHOSPHOR, words));
    for (top, (colour, words)) in [165.0, 145.0].into_iter().zip(gift.into_iter().chain(hint)) {
        layout.top.plate(NinePatch::Card, 6.0, top, 340.0, 18.0);
        (layout.top).text(176.0, top + 5.0, text_style(colour).centred(), words);
    }
}
