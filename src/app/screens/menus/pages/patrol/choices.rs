//! The two choices that may follow a leg: whether to board, and a refit or mending.

use glam::Vec2;

use super::cards::{add_effects, add_footer, add_hull, add_speech, add_title, choose};
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::widgets::{BODY, grid_cell, rule};
use crate::app::ui::menu::{ButtonRole, DrawItem, Icon, NinePatch};
use crate::app::ui::{AIR, AMBER, DIM, LINE, PHOSPHOR, RED, Shape, text_style};
use crate::base::assets::Colour;
use crate::sim::patrol::{Choice, NodeId, Patrol, Phase, Role};

/// A refit page has room for this many choices.
const ROWS: usize = 4;

/// Adds a choice's button with its name, and returns where the first line under that goes.
fn add_choice(
    layout: &mut PageLayout,
    shape: Shape,
    (icon, tint): (Icon, Colour),
    name: &str,
    choice: Choice,
) -> Vec2 {
    // A first touch only shows what it would do.
    let colour = layout.blank_button(shape, ButtonRole::Item, "Choose", choose(choice));
    let corner = shape.corner();
    let list = &mut layout.bottom;
    list.add(DrawItem::Icon(icon, corner + 20.0, tint));
    list.text(corner.x + 38.0, corner.y + 8.0, text_style(colour), name);
    corner + Vec2::new(38.0, 9.0 + LINE)
}

pub fn refit(layout: &mut PageLayout, view: &MenuView, patrol: &Patrol, id: NodeId) {
    let (kind, outlook) = (patrol.kind(id), patrol.outlook(id));
    let offers = outlook.offers();
    let hull = patrol.state().hull_percent;
    let mended = (*kind.mends as u8).min(100 - hull);
    let is_dock = kind.role == Role::Dock;
    let shown = layout.begin_buttons(if is_dock && mended > 0 {
        offers.len()
    } else {
        0
    });
    // A second press of the A that left the results must not choose.
    layout.follows_play = true;
    let is_mending = shown >= offers.len();
    add_hull(layout, view, patrol, if is_mending { mended } else { 0 });
    let row = |index| grid_cell(BODY, [1, ROWS], index);
    for (index, refit) in offers.iter().enumerate() {
        let icon = (Icon::Wheel, AMBER);
        let under = add_choice(layout, row(index), icon, &refit.name, Choice::Fit(index));
        add_effects(&mut layout.bottom, view, under, refit);
    }
    let icon = (Icon::Anchor, AIR);
    let under = add_choice(
        layout,
        row(offers.len()),
        icon,
        "Mend the hull",
        Choice::Mend,
    );
    let (colour, gain) = match mended {
        0 => (DIM, "There is not a scratch on her".into()),
        _ => (PHOSPHOR, format!("From {hull}% to {}%", hull + mended)),
    };
    (layout.bottom).text(under.x, under.y, text_style(colour), gain);
    add_footer(layout, view);

    let (name, blurb) = (offers.get(shown)).map_or(
        ("Mend the hull", "Damage stays with you from leg to leg."),
        |refit| (&*refit.name, &*refit.blurb),
    );
    add_title(&mut layout.top, name, "CHOOSE ONE", blurb);
    add_speech(&mut layout.top, view, outlook.refitting_line());
}

pub fn boarding(layout: &mut PageLayout, view: &MenuView, patrol: &Patrol, id: NodeId) {
    let outlook = patrol.outlook(id);
    let prize = outlook.prize();
    let (tries, damage) = (outlook.boarding_tries(), *patrol.rules.boarding_damage);
    layout.follows_play = true;
    add_hull(layout, view, patrol, 0);
    let bottom = &mut layout.bottom;
    bottom.plate(NinePatch::Glass, 10.0, 32.0, 300.0, 82.0);
    bottom.text(20.0, 40.0, text_style(DIM), "If you take the prize");
    bottom.text(20.0, 53.0, text_style(AMBER), &*prize.name);
    let after = Vec2::new(29.0 + view.ui.font().width(&prize.name), 53.0);
    add_effects(bottom, view, after, prize);
    rule(bottom, 20.0, 72.0, 280.0);
    let risk = format!("If you are caught {tries} times");
    bottom.text(20.0, 81.0, text_style(DIM), risk);
    let price = format!("Hull -{damage}%, and no refit");
    bottom.text(20.0, 94.0, text_style(RED), price);

    let [board, leave, cost] = match patrol.state().phase {
        Phase::Alongside => ["Board her", "Leave her", "Take a refit, and sail on"],
        _ => [
            "Go back aboard",
            "Give it up",
            "That costs as much as being caught",
        ],
    };
    let choices = [
        (
            (Icon::Key, AMBER),
            board,
            "One deck as the Salvager, and then a refit",
            Choice::Board,
        ),
        ((Icon::Compass, AIR), leave, cost, Choice::LeaveHer),
    ];
    layout.begin_buttons(0);
    for (row, (icon, name, note, choice)) in (2..ROWS).zip(choices) {
        let under = add_choice(layout, grid_cell(BODY, [1, ROWS], row), icon, name, choice);
        (layout.bottom).text(under.x, under.y, text_style(DIM), note);
    }
    add_footer(layout, view);
    add_title(
        &mut layout.top,
        &prize.name,
        "IN HER STRONGBOX",
        &prize.blurb,
    );
    add_speech(&mut layout.top, view, outlook.crippled_line());
}
