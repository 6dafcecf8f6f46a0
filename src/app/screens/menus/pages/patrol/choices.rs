//! The two choices that may follow a leg: whether to board, and a refit or mending.

use glam::Vec2;

use super::cards::{add_effects, add_footer, add_hull, add_speech, add_title, choose};
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::widgets::{BODY, grid_cell};
use crate::app::ui::menu::{ButtonRole, DrawItem, Icon};
use crate::app::ui::{AIR, AMBER, DIM, LINE, PHOSPHOR, RED, Shape, text_style};
use crate::base::assets::Colour;
use crate::sim::patrol::{Choice, LEGS, NodeId, Patrol, Phase, Role};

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
    let note = format!("CHOOSE ONE. LEG {} OF {LEGS}", id.depth + 1);
    add_title(&mut layout.top, name, &note, blurb);
    add_speech(&mut layout.top, view, outlook.refitting_line());
}

pub fn boarding(layout: &mut PageLayout, view: &MenuView, patrol: &Patrol, id: NodeId) {
    let outlook = patrol.outlook(id);
    let prize = outlook.prize();
    let damage = *patrol.rules.boarding_damage;
    let has_begun = patrol.state().phase != Phase::Alongside;
    add_hull(layout, view, patrol, 0);
    layout.begin_buttons(0);

    let name = if has_begun {
        "Go back aboard"
    } else {
        "Board her"
    };
    let shape = Shape::rectangle(10.0, 32.0, 300.0, 110.0);
    let under = add_choice(layout, shape, (Icon::Key, AMBER), name, Choice::Board);
    let tries = outlook.boarding_tries();
    let lines = [
        (DIM, "One deck, as the Salvager: about five minutes.".into()),
        (AMBER, format!("Win: {}, and then a refit.", &*prize.name)),
        (DIM, String::new()),
        (
            RED,
            format!("Caught {tries} times: {damage}% of your hull is lost,"),
        ),
        (RED, "and so is the refit.".into()),
    ];
    let row = |index: u8| under + Vec2::Y * (f32::from(index) * (LINE + 3.0) + 2.0);
    for (index, (colour, text)) in (0..).zip(lines) {
        (layout.bottom).text(under.x, row(index).y, text_style(colour), text);
    }
    add_effects(&mut layout.bottom, view, row(2), prize);

    let (name, colour, cost) = if has_begun {
        ("Give it up", RED, "It costs as much as being caught.")
    } else {
        ("Leave her", DIM, "Take a refit, and sail on.")
    };
    let shape = Shape::rectangle(10.0, 146.0, 300.0, 40.0);
    let under = add_choice(layout, shape, (Icon::Compass, AIR), name, Choice::LeaveHer);
    (layout.bottom).text(under.x, under.y, text_style(colour), cost);
    add_footer(layout, view);
    add_title(
        &mut layout.top,
        &prize.name,
        "IN HER STRONGBOX",
        &prize.blurb,
    );
    add_speech(&mut layout.top, view, outlook.crippled_line());
}
