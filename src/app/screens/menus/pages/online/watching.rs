//! The page of a full room that the player watches, while there is nothing to show of its match.

use super::rooms::{CANCEL, banner};
use crate::app::input::Buttons;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::MenuAction;
use crate::app::screens::menus::pages::replays;
use crate::app::ui::menu::{DrawItem, NinePatch};
use crate::app::ui::{AMBER, Clock, DIM, IVORY, PHOSPHOR, Shape, text_style};

pub fn lay_out(layout: &mut PageLayout, view: &MenuView) {
    let Some(state) = view.comms.session.watch_state() else {
        return;
    };
    layout.heading(view, "WATCHING");
    let bottom = &mut layout.bottom;
    bottom.plate(NinePatch::Glass, 10.0, 34.0, 300.0, 124.0);
    let line = match state.wait_s {
        Some(seconds @ 1..) => {
            let seconds = seconds.into();
            bottom.text(
                160.0,
                76.0,
                text_style(PHOSPHOR).huge().centred(),
                Clock { seconds },
            );
            "A match is on. You will see it in"
        }
        Some(0) => "A match is on, and on its way to you...",
        None => "The room is between matches.",
    };
    if matches!(state.wait_s, None | Some(0)) {
        let trace = Shape::rectangle(80.0, 72.0, 160.0, 36.0);
        bottom.add(DrawItem::Waveform(trace, usize::MAX));
    }
    bottom.text(160.0, 52.0, text_style(IVORY).centred(), line);
    let turn = match state.ahead {
        0 => "You are next in line for a seat.".into(),
        ahead => format!(
            "You are number {} in line for a seat.",
            u32::from(ahead) + 1
        ),
    };
    bottom.text(160.0, 120.0, text_style(AMBER).centred(), turn);
    let rule = "Seats are given out between matches.";
    bottom.text(160.0, 134.0, text_style(DIM).centred(), rule);

    if view.replays.has_online_match {
        let (label, save) = replays::save_button(view);
        layout.begin_buttons(0);
        layout.button(Shape::rectangle(90.0, 165.0, 140.0, 36.0), &label, save);
    } else {
        layout.shortcuts.push((Buttons::A, MenuAction::Refuse));
    }
    layout.footer(view, Some(("Leave", CANCEL)));
    banner(layout, view);
    layout.caption(
        view,
        "This room is full. Its matches are shown a minute late, so that they give nothing away.",
    );
}
