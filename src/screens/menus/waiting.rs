//! Both screens while a scene loads.

use glam::Vec2;

use super::layout::{DIM, ink};
use crate::content::Colour;
use crate::contest::Mode;
use crate::gfx::frame::Target;
use crate::gfx::{Canvas, TOP_SIZE, screen_to_clip};
use crate::mission::Plan;
use crate::ui::menu::{Art, Plate, Shape};
use crate::ui::{AMBER, BOTTOM_SIZE, INK, IVORY, Kit, PHOSPHOR};

/// Shows what is coming, and how much of it is there, from 0 to 1. The art is the first thing to load.
pub fn waiting(
    canvas: &mut Canvas,
    kit: &Kit,
    art: Option<&Art>,
    plan: Option<&Plan>,
    mode: Option<Mode>,
    share: f32,
) {
    let top = kit.layer(canvas, |sheet| {
        sheet.fill(
            Shape::rectangle(0.0, 0.0, TOP_SIZE.x, TOP_SIZE.y),
            INK.opaque(),
        );
        let across = |y| [Vec2::new(0.0, y), Vec2::new(TOP_SIZE.x, y)];
        let [left, right] = across(TOP_SIZE.y);
        sheet.fade(
            across(0.0),
            [right, left],
            Colour::hex(0x14607c),
            1.0 - 0.6 * share,
        );
        art.into_iter()
            .for_each(|art| art.logo(sheet, Vec2::new(200.0, 100.0), 0));
        plan.into_iter().for_each(|plan| {
            sheet.text(
                Vec2::new(200.0, 156.0),
                ink(IVORY).large().centred(),
                &plan.name,
            )
        });
        if let Some(mode) = mode {
            sheet.text(Vec2::new(200.0, 184.0), ink(AMBER).centred(), mode.name());
            sheet.text(Vec2::new(200.0, 198.0), ink(IVORY).centred(), mode.blurb());
        }
    });
    canvas.pass(Target::Left, &[&screen_to_clip(TOP_SIZE)], top);
    kit.show_below(canvas, |sheet| {
        let Some(art) = art else {
            return sheet.fill(
                Shape::rectangle(0.0, 0.0, BOTTOM_SIZE.x, BOTTOM_SIZE.y),
                INK.opaque(),
            );
        };
        art.face(sheet);
        art.plate(
            sheet,
            Plate::Glass,
            Shape::rectangle(60.0, 116.0, 200.0, 18.0),
            [255; 4],
        );
        sheet.fill(
            Shape::rectangle(66.0, 122.0, 188.0 * share, 6.0),
            PHOSPHOR.opaque(),
        );
        if let Some(plan) = plan {
            sheet.text(
                Vec2::new(160.0, 68.0),
                ink(IVORY).large().centred(),
                &plan.name,
            );
        }
        sheet.text(
            Vec2::new(160.0, 98.0),
            ink(DIM).centred(),
            "FLOODING THE TANKS",
        );
    });
}
