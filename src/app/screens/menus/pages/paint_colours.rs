//! The shipyard's page on which the player sets each colour of the paint that they wear.

use glam::Vec2;

use crate::app::input::Buttons;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{MenuAction, Page};
use crate::app::screens::menus::widgets::grid_cell;
use crate::app::ui::menu::{ButtonRole, DisplayList, DrawItem, NinePatch};
use crate::app::ui::{AMBER, DIM, INK, IVORY, Shape, text_style};
use crate::base::assets::Colour;
use crate::base::assets::paint::{PaintJob, SWATCHES};
use crate::sim::loadout::Loadout;

const SLOTS: Shape = Shape::rectangle(30.0, 33.0, 260.0, 42.0);
const PALETTE: Shape = Shape::rectangle(12.0, 82.0, 296.0, 120.0);
const GRID: [usize; 2] = [12, 4];

/// Adds a patch of a colour, or for the boat's own, stripes.
fn add_patch(list: &mut DisplayList, shape: Shape, colour: Option<Colour>) {
    list.add(DrawItem::Fill(shape, colour.unwrap_or(INK).opaque()));
    if colour.is_none() {
        let Vec2 { x, y } = shape.corner();
        for down in (0..2 * shape.half.y as u8 - 1).step_by(4) {
            let stripe = Shape::rectangle(x, y + f32::from(down), 2.0 * shape.half.x, 2.0);
            list.add(DrawItem::Fill(stripe, DIM.opaque()));
        }
    }
}

/// The palette sets the colour at `slot`. The boat tries on whichever swatch has the focus.
pub fn lay_out(layout: &mut PageLayout, view: &MenuView, slot: usize) {
    let progress = &view.profile.progress;
    let paints = &view.content.paints;
    // A paint that this game lacks is shown as the first.
    let paint = (paints.iter().find(|it| it.id == progress.outfit.paint)).unwrap_or(&paints[0]);
    let own = paint.colours();
    let mut job = progress.paint_job();
    job.choices.resize(own.len(), 0);
    let chosen = usize::from(job.choices[slot]).min(SWATCHES.len());
    let name = |slot: usize| match slot {
        0 => "Hull".into(),
        _ if slot + 1 == own.len() => "Fins".into(),
        _ => format!("No. {slot}"),
    };
    layout.heading(view, "COLOURS");

    let shown = layout.begin_buttons(chosen);
    for choice in 0..=SWATCHES.len() {
        let shape = grid_cell(PALETTE, GRID, choice);
        let action = MenuAction::SetPaintColour(slot as u8, choice as u8);
        layout.blank_button(shape, ButtonRole::Plain, "Paint", action);
        let colour = choice.checked_sub(1).map(|it| Colour::hex(SWATCHES[it]));
        add_patch(&mut layout.bottom, shape.grown(-2.0), colour.or(own[slot]));
        if choice == 0 {
            let style = text_style(IVORY).centred().with_backing();
            (layout.bottom).text(shape.centre.x, shape.centre.y + 3.0, style, "Own");
        }
        if choice == chosen {
            for (radius, colour) in [(4.0, INK), (2.0, Colour::WHITE)] {
                let pip = Shape::circle(shape.centre.x, shape.centre.y - 5.0, radius);
                layout.bottom.add(DrawItem::Fill(pip, colour.opaque()));
            }
        }
    }

    let open = |slot: usize| MenuAction::Replace(Page::PaintColours(slot % own.len()));
    for (index, &colour) in own.iter().enumerate() {
        let shape = grid_cell(SLOTS, [own.len(), 1], index);
        let (plate, ink) = if index == slot {
            (NinePatch::Brass, INK)
        } else {
            (NinePatch::Steel, IVORY)
        };
        let bottom = &mut layout.bottom;
        bottom.add(DrawItem::Plate(plate, shape));
        let Vec2 { x, y } = shape.corner();
        let patch = Shape::rectangle(x + 5.0, y + 5.0, 2.0 * shape.half.x - 10.0, 20.0);
        bottom.add(DrawItem::Fill(patch.grown(1.0), INK.opaque()));
        add_patch(bottom, patch, job.colour(index).or(colour));
        bottom.text(
            shape.centre.x,
            y + 29.0,
            text_style(ink).centred(),
            name(index),
        );
        layout.touch_area(shape, open(index));
    }
    for (button, x, step) in [(Buttons::L, 18.0, own.len() - 1), (Buttons::R, 302.0, 1)] {
        layout.shortcuts.push((button, open(slot + step)));
        let cap = view.ui.keycaps.of(button);
        (layout.bottom).text(x, 50.0, text_style(AMBER).centred().shadowed(), cap);
    }
    layout.footer(view, Some(("Back", MenuAction::Back)));
    if job.choices.iter().any(|&choice| choice > 0) {
        layout.middle_button(view, Buttons::X, "Reset", MenuAction::ResetPaintColours);
    }

    layout.banner(view, "YOUR OWN COLOURS", &paint.name);
    let advice = match shown {
        _ if shown != chosen => "Only trying it on. Paint it to keep it.",
        0 => "The colour that it came in. Changing it is free.",
        _ => "This paint keeps these colours, on every boat.",
    };
    layout.caption(view, advice);
    job.choices[slot] = shown as u8;
    layout.previewed_loadout = Some(Loadout {
        paint: PaintJob {
            id: &paint.id,
            ..job
        }
        .to_string(),
        ..progress.outfit.clone()
    });
}
