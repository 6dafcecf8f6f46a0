//! A small chart of a map for the level select: its depths in its own colours, and its landmarks.

use glam::Vec2;

use crate::app::screens::menus::widgets::badge;
use crate::app::ui::menu::{DisplayList, DrawItem, NinePatch};
use crate::app::ui::{AIR, AMBER, INK, IVORY, Shape};
use crate::base::assets::Colour;
use crate::base::maths::{floor, ramp};
use crate::sim::sea::{Map, Roof, Seabed};

const CELLS: usize = 38;
const CELL_PIXELS: f32 = 3.0;
const SIDE_PIXELS: f32 = CELLS as f32 * CELL_PIXELS;
const FRAME_PIXELS: f32 = 6.0;
/// The number of shades of depth. A run of one shade is one quad, so few shades are cheap.
const SHADES: i32 = 6;
/// With less water than this under a roof, the chart shows a wall.
const WALL_M: f32 = 6.0;

/// Adds the chart on a card, with north at the top.
pub fn add_chart(list: &mut DisplayList, map: &Map, corner: Vec2) {
    let card = SIDE_PIXELS + 2.0 * FRAME_PIXELS;
    list.plate(NinePatch::Card, corner.x, corner.y, card, card);
    let corner = corner + FRAME_PIXELS;
    add_depths(list, map, corner);

    let pixels_per_m = SIDE_PIXELS / map.size_m();
    let pixel =
        |spot: Vec2| (spot * pixels_per_m).clamp(Vec2::splat(2.0), Vec2::splat(SIDE_PIXELS - 2.0));
    let mut square = |spot: Vec2, half_pixels: f32, colour: Colour| {
        let [low, high] = [-half_pixels, half_pixels].map(|half| {
            let at = (pixel(spot) + half).clamp(Vec2::ZERO, Vec2::splat(SIDE_PIXELS));
            corner + at.map(|along| floor(along) as f32)
        });
        let shape = Shape::rectangle(low.x, low.y, high.x - low.x, high.y - low.y);
        list.add(DrawItem::Fill(shape, colour.opaque()));
    };
    if let Some(ice) = &map.ice {
        (ice.floes.iter())
            .for_each(|floe| square(floe.at.0, *floe.radius_m * pixels_per_m * 0.7, ice.thin));
        (ice.bergs.iter()).for_each(|berg| square(berg.at.0, 1.5, Colour::WHITE));
    }
    if let Some(roof) = &map.roof {
        (roof.pillars.iter()).for_each(|pillar| square(pillar.at.0, 1.5, INK));
        for pocket in &roof.pockets {
            square(pocket.at.0, *pocket.radius_m * pixels_per_m, roof.light);
        }
    }
    for current in &map.currents {
        // The dots grow downstream, in threes.
        let dots = current
            .centre_line()
            .into_iter()
            .zip([0.5, 1.0, 1.5].into_iter().cycle());
        dots.for_each(|(spot, half_pixels)| square(spot, half_pixels, AIR));
    }
    let feet = map.arches.iter().flat_map(|arch| arch.feet);
    (feet.chain(map.spires.iter().map(|spire| spire.at))).for_each(|spot| square(spot.0, 1.5, INK));
    for landmark in &map.landmarks {
        landmark
            .positions()
            .for_each(|spot| square(spot, 1.0, IVORY));
    }
    for spot in &map.crates {
        square(spot.0, 2.5, INK);
        square(spot.0, 1.5, AMBER);
    }
    for (base, is_foe) in map.bases.iter().zip([false, true]) {
        let centre = corner + pixel(base.0);
        list.add(DrawItem::Fill(
            Shape::circle(centre.x, centre.y, 5.0),
            INK.opaque(),
        ));
        badge(list, centre, is_foe, 1.0);
    }
}

fn add_depths(list: &mut DisplayList, map: &Map, corner: Vec2) {
    let heights = Seabed::coarse_heights(map, CELLS);
    let lowest = heights
        .iter()
        .copied()
        .min_by(f32::total_cmp)
        .unwrap_or(0.0);
    let highest = heights
        .iter()
        .copied()
        .max_by(f32::total_cmp)
        .unwrap_or(0.0);
    let shade = |height: &f32| floor(ramp(*height, lowest, highest + 0.1) * SHADES as f32);
    let mut shades: Vec<_> = heights.iter().map(|height| Some(shade(height))).collect();
    if let Some(roof) = &map.roof {
        let overhead = Roof::coarse_heights(map, roof, CELLS, lowest);
        for (shade, (roof_m, floor_m)) in shades.iter_mut().zip(overhead.iter().zip(&heights)) {
            *shade = shade.filter(|_| roof_m - floor_m > WALL_M);
        }
    }
    let (deep, shallow) = (
        map.water.colours[3],
        map.water.colours[1].mix(map.seabed.peak, 0.5),
    );
    for (south, row) in shades.chunks(CELLS).enumerate() {
        let mut at = corner + Vec2::Y * south as f32 * CELL_PIXELS;
        for run in row.chunk_by(|one, next| one == next) {
            let colour = run[0].map_or(INK, |shade| {
                deep.mix(shallow, shade as f32 / (SHADES - 1) as f32)
            });
            let width = run.len() as f32 * CELL_PIXELS;
            list.add(DrawItem::Fill(
                Shape::rectangle(at.x, at.y, width, CELL_PIXELS),
                colour.opaque(),
            ));
            at.x += width;
        }
    }
}
