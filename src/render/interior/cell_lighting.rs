//! Picks the lamps that light a cell: its own, its neighbours', the guards' and the prize's.

use glam::Vec3Swizzles;

use super::cell::Cell;
use super::furniture::on_deck;
use super::lighting::{Lamp, Lighting};
use super::{InteriorView, PrizePose};
use crate::base::assets::palette::PaletteKind;
use crate::base::maths::ramp;
use crate::sim::heist::dimensions::BAY_M;

/// The most guards whose lamps light one cell.
const MAX_GUARD_LAMPS: usize = 2;

/// The light of one of `cells`, in a palette.
pub fn cell_lighting(
    cells: &[Cell],
    cell: &Cell,
    view: &InteriorView,
    kind: PaletteKind,
) -> Lighting {
    let is_lit =
        cell.room.is_none() && cell.bounds.centre().y > -BAY_M * view.stage.lit_bays as f32;
    let kind = match kind {
        PaletteKind::Night if is_lit => PaletteKind::Day,
        _ => kind,
    };
    let mut lighting = Lighting::indoors(kind);
    if view.shows_prize(cell) {
        lighting.add_lamp(PrizePose::lamp(view.floor, view.stage.lid.open));
    }
    // The bays are one space, and must agree about the light where they meet.
    let space = cell.room.map_or(view.floor.passage, |_| cell.bounds);
    let guard_lamps = view.guards.iter().filter_map(|guard| {
        let outside_m = (guard.position - guard.position.clamp(space.min, space.max)).length();
        let share = ramp(outside_m, 0.7, 0.0);
        (share > 0.0 && cell.gap_m(guard.position) < 4.0).then(|| guard.lamp(share))
    });
    guard_lamps
        .take(MAX_GUARD_LAMPS)
        .for_each(|lamp| lighting.add_lamp(lamp));
    // Each alcove has a pilot light, which marks it from the far end of the passage. The
    // hatch's is low and bright, to show the lock, until the prize has a light of its own.
    let hatch_power = 0.75 - 0.6 * f32::from(view.shows_prize(cell)) * view.stage.lid.open;
    let ladder_power = if kind == PaletteKind::Night {
        0.22
    } else {
        0.3
    };
    for (alcove, height_m, power) in [
        (view.floor.ladder, 1.5, ladder_power),
        (view.floor.hatch, 1.0, hatch_power),
    ] {
        if cell.bounds.contains(alcove) {
            lighting.add_lamp(Lamp {
                power,
                reach_m: 2.8,
                ..Lamp::bulb(on_deck(alcove).with_y(height_m), kind)
            });
        }
    }
    let neighbours =
        (cells.iter()).filter(|other| other.room == cell.room && !std::ptr::eq(*other, cell));
    for &object in [cell]
        .into_iter()
        .chain(neighbours)
        .flat_map(|it| &it.lights)
    {
        let prop = &view.floor.objects[object].prop;
        let placed = view.layout.objects[object];
        let mut lamp = Lamp::from_prop(prop, &placed, space, kind);
        // The passage's walls are close, and its lamps many.
        lamp.power *= match (cell.room, kind) {
            (Some(_), _) => 1.0,
            (None, PaletteKind::Night) => 0.3,
            (None, _) => 0.6,
        };
        if placed.enabled && cell.gap_m(lamp.position.xz()) <= lamp.reach_m {
            lighting.add_lamp(lamp);
        }
    }
    lighting
}
