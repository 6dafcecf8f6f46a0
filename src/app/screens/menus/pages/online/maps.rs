//! What the online pages show of maps: their names, those that can be voted for, and a download.

use crate::app::screens::menus::context::MenuView;
use crate::app::ui::menu::{DisplayList, DrawItem};
use crate::app::ui::{PHOSPHOR, Shape};
use crate::sim::mission::Scene;
use crate::sim::sea::MapId;

/// Along the foot of the lobby's top card.
const DOWNLOAD_BAR: Shape = Shape::rectangle(16.0, 44.0, 368.0, 2.0);

/// A list of rooms knows no custom map's name, since only a room's players are told it.
pub fn map_name<'a>(view: &MenuView<'a>, map: MapId) -> &'a str {
    match map {
        MapId::BuiltIn(map) => {
            let info = view.content.info(Scene::Battle(map.name()));
            info.map_or("", |info| &info.name)
        }
        MapId::Custom(_) => {
            let mut offers = view.comms.session.map_offers().iter();
            (offers.find(|it| it.id() == map)).map_or("a custom map", |offer| &offer.title)
        }
    }
}

/// The name with a mark if the map is custom, since it may be the name of one of the game's.
pub fn marked_map_name(view: &MenuView, map: MapId) -> String {
    let mark = map.digest().map_or("", |_| " (custom)");
    format!("{}{mark}", map_name(view, map))
}

/// The game's maps, and then the host's own.
pub fn votable_maps<'a>(view: &MenuView<'a>) -> impl Iterator<Item = MapId> + Clone + use<'a> {
    let offered = view.comms.session.map_offers().iter().map(|it| it.id());
    MapId::BUILT_IN.into_iter().chain(offered)
}

pub fn add_download_bar(top: &mut DisplayList, percent: u8) {
    let (corner, size) = (DOWNLOAD_BAR.corner(), 2.0 * DOWNLOAD_BAR.half);
    let done = Shape::rectangle(
        corner.x,
        corner.y,
        size.x * f32::from(percent) / 100.0,
        size.y,
    );
    top.add(DrawItem::Fill(DOWNLOAD_BAR, PHOSPHOR.with_alpha(0.2)));
    top.add(DrawItem::Fill(done, PHOSPHOR.opaque()));
}
