//! The pages that choose which button does what, and the card that lists the controls.

use super::layout::{BODY, DIM, LINE, Layout, UNDER_TABS, cell, ink};
use super::page::{Act, Facts, Page};
use crate::input::{Bindings, Buttons, Deed};
use crate::profile::Profile;
use crate::screens::aboard::CONTROLS;
use crate::ui::menu::{Plate, Role, Shape};
use crate::ui::{AMBER, IVORY, PHOSPHOR};

pub(super) fn restore_buttons(profile: &mut Profile) {
    for deed in Deed::ALL {
        profile.choose(deed.key(), Bindings::default().of(deed).name());
    }
}

pub(super) fn buttons(layout: &mut Layout, facts: &Facts) {
    layout.begin(0);
    for (index, deed) in Deed::ALL.into_iter().enumerate() {
        let shape = cell(UNDER_TABS, [2, 5], index);
        let colour = layout.key(
            shape,
            Role::Button,
            "Change",
            Act::Open(Page::Binding(deed)),
        );
        let (top, button) = (
            shape.centre.y - 4.0,
            facts.profile.settings.bindings.of(deed),
        );
        layout
            .bottom
            .text(shape.corner().x + 9.0, top, ink(colour), deed.name());
        layout.bottom.text(
            shape.centre.x + shape.half.x - 9.0,
            top,
            ink(PHOSPHOR).to_the_left(),
            facts.kit.keycaps.of(button),
        );
    }
    layout.button(
        cell(UNDER_TABS, [2, 5], Deed::ALL.len()),
        "Restore all",
        Act::Unbind,
    );
    layout.banner(facts, "SETTINGS", "Buttons");
    controls_card(layout, facts, false);
}

pub(super) fn ask_for_button(layout: &mut Layout, facts: &Facts, deed: Deed) {
    let (keycaps, bindings) = (&facts.kit.keycaps, &facts.profile.settings.bindings);
    layout.heading(facts, "SETTINGS");
    layout.bottom.plate(Plate::Glass, 10.0, 33.0, 300.0, 72.0);
    layout.bottom.text(
        160.0,
        42.0,
        ink(DIM).centred(),
        "Press or touch a button for",
    );
    layout
        .bottom
        .text(160.0, 57.0, ink(IVORY).large().centred(), deed.name());
    layout.bottom.text(
        160.0,
        86.0,
        ink(DIM).centred(),
        "One that is in use changes places.",
    );
    let free: Vec<_> = Buttons::all()
        .iter()
        .filter(|&button| Bindings::allows(button))
        .collect();
    layout.begin(
        free.iter()
            .position(|&button| button == bindings.of(deed))
            .unwrap_or(0),
    );
    for (index, button) in free.into_iter().enumerate() {
        let area = Shape::rectangle(10.0, 110.0, BODY.half.x * 2.0, 92.0);
        layout.button(
            cell(area, [4, 3], index),
            keycaps.of(button),
            Act::Bind(deed, button),
        );
    }
    layout.foot_key(
        facts,
        false,
        keycaps.of(Buttons::START),
        "Cancel",
        Act::Back,
    );
    layout.banner(facts, "SETTINGS", deed.name());
    layout.caption(
        facts,
        &facts.spell("{morse} is always the morse key, and {pause} always pauses."),
    );
}

/// Lists every control on the top screen.
pub(super) fn controls_card(layout: &mut Layout, facts: &Facts, is_aboard: bool) {
    let (keycaps, bindings) = (&facts.kit.keycaps, &facts.profile.settings.bindings);
    let steer = if is_aboard {
        "Walk, turn"
    } else {
        "Steer, dive"
    };
    let mut rows = vec![(steer, keycaps.steer.to_string())];
    rows.extend(keycaps.look.map(|stick| ("Look about", stick.into())));
    match is_aboard {
        true => rows.extend(CONTROLS.map(|(name, button)| (name, keycaps.of(button).into()))),
        false => rows.extend(Deed::ALL.map(|deed| {
            let (cap, spare) = (keycaps.of(bindings.of(deed)), bindings.spare(deed));
            match keycaps.look.is_some() && !spare.is_empty() {
                true => (deed.name(), format!("{cap} or {}", keycaps.of(spare))),
                false => (deed.name(), cap.into()),
            }
        })),
    }
    let fixed = [("Morse key", Buttons::Y), ("Pause", Buttons::START)];
    rows.extend(fixed.map(|(name, button)| (name, keycaps.of(button).into())));
    let (per_column, pitch) = (rows.len().div_ceil(2), LINE + 2.0);
    let height = per_column as f32 * pitch + 14.0;
    layout
        .top
        .plate(Plate::Card, 30.0, 202.0 - height, 340.0, height);
    for (index, (name, cap)) in rows.into_iter().enumerate() {
        let (left, top) = (
            44.0 + (index / per_column) as f32 * 168.0,
            213.0 - height + (index % per_column) as f32 * pitch,
        );
        layout.top.text(left, top, ink(IVORY), name);
        layout
            .top
            .text(left + 144.0, top, ink(AMBER).to_the_left(), cap);
    }
}
