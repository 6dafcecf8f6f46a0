//! The page that hands out a room's link: as a QR code on the top screen, and in letters under it.

use glam::Vec2;
use qrcodegen::{Mask, QrCode, QrCodeEcc, QrSegment, Version};

use crate::app::input::Buttons;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{MenuAction, Page};
use crate::app::screens::menus::widgets::{BODY, ellipsize, paragraph};
use crate::app::ui::menu::{DisplayList, DrawItem, NinePatch};
use crate::app::ui::{AMBER, DIM, IVORY, LINE, PHOSPHOR, Shape, text_style};
use crate::net::code_in_groups;

pub const OPEN: MenuAction = MenuAction::Open(Page::Invite);
const HEADING_BUTTON: Shape = Shape::rectangle(150.0, 7.0, 88.0, 22.0);
const CODE_CENTRE: Vec2 = Vec2::new(120.0, 120.0);
const MAX_CODE_PIXELS: i32 = 228;
/// The blank modules that a reader needs on each side.
const QUIET_MODULES: i32 = 4;
/// The largest code whose modules still have 3 pixels. It holds 367 characters.
const MAX_VERSION: u8 = 12;
const LINK_WIDTH: f32 = 276.0;
const MAX_LINK_LINES: usize = 5;

/// Adds the way here beside a room's heading, if the room has a link.
pub fn add_button(layout: &mut PageLayout, view: &MenuView) {
    if view.comms.session.room_link().is_some() {
        let words = [view.ui.keycaps.of(Buttons::X), "Invite"];
        layout.keycap_button(view, HEADING_BUTTON, NinePatch::Brass, words, OPEN);
        layout.shortcuts.push((Buttons::X, OPEN));
    }
}

pub fn lay_out(layout: &mut PageLayout, view: &MenuView) {
    layout.heading(view, "INVITE");
    layout.footer(view, Some(("Back", MenuAction::Back)));
    let session = &view.comms.session;
    let Some(((_, room), link)) = session.room().zip(session.room_link()) else {
        return;
    };
    let code = code_in_groups(&room.code);

    let top = &mut layout.top;
    add_qr_code(top, &link);
    top.plate(NinePatch::Card, 242.0, 56.0, 152.0, 128.0);
    top.text(253.0, 66.0, text_style(AMBER).large(), "Scan to join");
    let help = if session.is_in_browser() {
        "Point a phone's camera here. The game opens in its browser, in this room, with nothing to \
         install."
    } else {
        "Point a phone's camera here. The link is the server's own, and should open this room in a \
         browser."
    };
    paragraph(top, view, Vec2::new(253.0, 92.0), 132.0, IVORY, help);
    let here = room.present().count();
    let here = match room.starts_in_s {
        Some(seconds) => format!("{here} here, diving in {seconds}"),
        None => format!("{here} here"),
    };
    top.text(253.0, 166.0, text_style(PHOSPHOR), here);

    let bottom = &mut layout.bottom;
    bottom.add(DrawItem::Plate(NinePatch::Glass, BODY));
    bottom.text(22.0, 44.0, text_style(AMBER), "IN A BROWSER");
    let shown = view.comms.inbox.clean_text(&link);
    for (row, line) in (0..).zip(broken_into_lines(view, &shown)) {
        bottom.text(22.0, 58.0 + row as f32 * LINE, text_style(PHOSPHOR), line);
    }
    bottom.text(22.0, 126.0, text_style(AMBER), "ON A CONSOLE OR A COMPUTER");
    // A page's port or path is the WebSocket's, and of no use over UDP.
    let address = (view.comms.called_address())
        .filter(|it| !session.is_in_browser() || !it.contains([':', '/']));
    let call = match address {
        Some(address) => format!("Call {}", view.comms.inbox.clean_text(address)),
        None => "Call this server".into(),
    };
    bottom.text(
        22.0,
        140.0,
        text_style(IVORY),
        ellipsize(view, &call, LINK_WIDTH),
    );
    bottom.text(
        22.0,
        140.0 + LINE,
        text_style(IVORY),
        format!("Join by code: {code}"),
    );
    if room.options.is_private {
        let warning = "Whoever has the link or the code can come in.";
        bottom.text(22.0, 182.0, text_style(DIM), warning);
    }
}

/// A link has no spaces to wrap at.
fn broken_into_lines(view: &MenuView, link: &str) -> Vec<String> {
    let mut lines = vec![String::new()];
    for letter in link.chars() {
        let last = lines.len() - 1;
        lines[last].push(letter);
        if lines.len() < MAX_LINK_LINES && view.ui.font().width(&lines[last]) > LINK_WIDTH - 8.0 {
            lines.push(String::new());
        }
    }
    Vec::from_iter(lines.iter().map(|line| ellipsize(view, line, LINK_WIDTH)))
}

/// Adds a rectangle for each run of dark modules.
fn add_qr_code(list: &mut DisplayList, text: &str) {
    // Any mask can be read, and scoring all eight would cost a console a frame at each layout.
    let mask = Some(Mask::new(2));
    let segments = QrSegment::make_segments(text);
    let [least, most] = [1, MAX_VERSION].map(Version::new);
    let Ok(code) =
        QrCode::encode_segments_advanced(&segments, QrCodeEcc::Low, least, most, mask, true)
    else {
        return;
    };
    let size = code.size();
    let pitch = MAX_CODE_PIXELS / (size + 2 * QUIET_MODULES);
    let corner = CODE_CENTRE - (size * pitch / 2) as f32;
    let mut fill = |[left, top, width, height]: [i32; 4], colour| {
        let [left, top, width, height] = [left, top, width, height].map(|it| (it * pitch) as f32);
        let shape = Shape::rectangle(corner.x + left, corner.y + top, width, height);
        list.add(DrawItem::Fill(shape, colour));
    };
    let side = size + 2 * QUIET_MODULES;
    fill([-QUIET_MODULES, -QUIET_MODULES, side, side], [255; 4]);
    for y in 0..size {
        // A module outside the code is light.
        let is_dark = |x: i32| code.get_module(x, y);
        for x in (0..size).filter(|&x| is_dark(x) && !is_dark(x - 1)) {
            let run = (x..).take_while(|&x| is_dark(x)).count();
            fill([x, y, run as i32, 1], [0, 0, 0, 255]);
        }
    }
}
