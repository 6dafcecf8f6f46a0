//! A laid-out page, and the widgets that pages share.

use std::ops::Range;

use glam::Vec2;

use super::page::{MenuAction, MenuView};
use crate::app::input::Buttons;
use crate::app::ui::menu::{
    BRASS, ButtonRole, DisplayList, DrawItem, Icon, MenuButton, NinePatch, Shape, TextStyle,
};
use crate::app::ui::{AIR, ALARM, AMBER, INK, IVORY, PHOSPHOR};
use crate::base::assets::Colour;
use crate::base::maths::FastMinMax;
use crate::base::unicode::composed;
use crate::chat::{PlayerName, SenderRelation};
use crate::sim::loadout::Loadout;
use crate::sim::mission::Medal;

/// The colour of what is lost, refused or unavailable.
pub const RED: Colour = Colour::hex(0xff7860);
/// The colour of secondary text.
pub const DIM: Colour = Colour::hex(0x8ca8a4);
/// The distance between lines of text, in pixels.
pub const LINE: f32 = 13.0;
/// The touch screen between the heading and the footer.
pub const BODY: Shape = Shape::rectangle(10.0, 32.0, 300.0, 170.0);
/// The same, under a row of tabs.
pub const UNDER_TABS: Shape = Shape::rectangle(10.0, 58.0, 300.0, 146.0);
pub const DIFFICULTIES: [&str; 3] = ["Easy", "Normal", "Hard"];
const GAP: f32 = 4.0;

/// Plain, opaque text in a colour.
pub fn text_style(colour: Colour) -> TextStyle {
    TextStyle::new(colour.opaque())
}

/// A medal as [`Icon::Pip`] counts it.
pub fn medal_rank(medal: Option<Medal>) -> u8 {
    medal.map_or(0, |medal| medal as u8 + 1)
}

/// As much of a text as fits a width, with "..." for the rest.
pub(super) fn ellipsize(view: &MenuView, text: &str, width: f32) -> String {
    // The text may be a file's name, whose accents may be decomposed.
    let text = composed(text);
    let font = view.ui.font();
    if font.width(&text) <= width {
        return text.into();
    }
    let mut used = font.width("...");
    let fits = |&letter: &char| {
        used += f32::from(font.glyph(letter).width + 1);
        used <= width
    };
    text.chars().take_while(fits).chain("...".chars()).collect()
}

/// One cell of a grid over an area, counted along its rows.
pub fn grid_cell(area: Shape, [columns, rows]: [usize; 2], index: usize) -> Shape {
    let whole = |pixels: f32| pixels as i32 as f32;
    let pitch = ((area.half * 2.0 + GAP) / Vec2::new(columns as f32, rows as f32)).map(whole);
    let corner =
        area.corner() + pitch * Vec2::new((index % columns) as f32, (index / columns) as f32);
    Shape::rectangle(corner.x, corner.y, pitch.x - GAP, pitch.y - GAP)
}

/// Where the player is on a page, as indices of its buttons. `None` lets a new page choose.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    /// The button that A presses.
    pub focus: Option<usize>,
    /// The item that the top screen describes: the last that had the focus.
    pub item: Option<usize>,
    /// Which part is shown of a list that is too long for the screen.
    pub list_page: usize,
}

/// Both screens of a page, and its buttons.
#[derive(Debug, Default)]
pub struct PageLayout {
    pub top: DisplayList,
    pub bottom: DisplayList,
    pub(super) buttons: Vec<MenuButton<MenuAction>>,
    /// What the console's buttons do, wherever the focus is. The first match wins.
    pub(super) shortcuts: Vec<(Buttons, MenuAction)>,
    pub cursor: Cursor,
    /// The boat to show on the shipyard's turntable.
    pub previewed_loadout: Option<Loadout>,
    /// The number of letters of speech, which appear a few in each tick.
    pub speech_letters: usize,
    /// The captains that the page lists, to notice when they change.
    pub captains: Vec<(PlayerName, SenderRelation)>,
    /// Whether the footer has the morse key. `has_room_log` is whether the top screen shows the
    /// room's chat.
    pub has_morse_key: bool,
    pub has_room_log: bool,
}

impl PageLayout {
    pub fn new(cursor: Cursor) -> Self {
        Self {
            cursor,
            ..Self::default()
        }
    }

    /// Names the page, and shows the player's salvage.
    pub(super) fn heading(&mut self, view: &MenuView, name: &str) {
        self.bottom
            .text(13.0, 10.0, text_style(AMBER).large().shadowed(), name);
        self.bottom.plate(NinePatch::Glass, 244.0, 8.0, 66.0, 20.0);
        self.bottom.icon(Icon::Salvage, 256.0, 18.0);
        self.bottom.text(
            303.0,
            14.0,
            text_style(PHOSPHOR).right_aligned(),
            view.profile.progress.salvage.min(999_999),
        );
    }

    /// Starts a run of buttons, in which a newly opened page has its focus at `first`. Returns the
    /// index in the run of the item to describe.
    pub fn begin_buttons(&mut self, first: usize) -> usize {
        let before = self.buttons.len();
        let focus = *self.cursor.focus.get_or_insert(before + first);
        if focus >= before {
            self.cursor.item = Some(focus);
        }
        self.cursor.item.map_or(first, |item| item - before)
    }

    /// Like [`Self::begin_buttons`], for a page's only run, of `count` buttons that come and go.
    pub fn begin_changing_buttons(&mut self, count: usize, first: usize) -> usize {
        self.cursor.focus.take_if(|focus| *focus >= count);
        self.begin_buttons(first)
    }

    /// The indices of a list that are on the part shown.
    pub fn visible_range(&mut self, count: usize, per_page: usize) -> Range<usize> {
        self.cursor.list_page = self
            .cursor
            .list_page
            .min(count.saturating_sub(1) / per_page);
        let first = self.cursor.list_page * per_page;
        first..count.min(first + per_page)
    }

    /// Lets L, R and a button in the footer page through a list, if it does not fit on one screen.
    pub(super) fn pager(&mut self, view: &MenuView, count: usize, per_page: usize) {
        let (open, pages) = (self.cursor.list_page, count.div_ceil(per_page));
        if pages < 2 {
            return;
        }
        let shape = Shape::rectangle(112.0, 208.0, 96.0, 24.0);
        self.bottom.add(DrawItem::Plate(NinePatch::Steel, shape));
        self.label(shape, IVORY, format!("{}/{pages}", open + 1));
        for (half, (button, step)) in [(Buttons::L, pages - 1), (Buttons::R, 1)]
            .into_iter()
            .enumerate()
        {
            let (action, half) = (
                MenuAction::ShowListPage((open + step) % pages),
                grid_cell(shape, [2, 1], half),
            );
            self.shortcuts.push((button, action));
            self.touch_area(half, action);
            let aside = shape.centre.lerp(half.centre, 1.25);
            self.label(half.at(aside), AMBER, view.ui.keycaps.of(button));
        }
    }

    /// Adds a button with no label, and returns the colour to write on it in.
    pub(super) fn blank_button(
        &mut self,
        shape: Shape,
        role: ButtonRole<MenuAction>,
        verb: &'static str,
        action: MenuAction,
    ) -> Colour {
        let is_lit = self.cursor.item == Some(self.buttons.len());
        self.buttons.push(MenuButton {
            shape,
            role,
            action,
            verb,
        });
        self.bottom.add(DrawItem::Plate(
            if is_lit {
                NinePatch::Lit
            } else {
                NinePatch::Glass
            },
            shape,
        ));
        if is_lit { Colour::WHITE } else { IVORY }
    }

    /// Adds a button with a centred label.
    pub(super) fn button(&mut self, shape: Shape, label: &str, action: MenuAction) {
        let colour = self.blank_button(shape, ButtonRole::Plain, "Choose", action);
        self.label(shape, colour, label);
    }

    /// Writes in the middle of a shape.
    pub fn label(&mut self, shape: Shape, colour: Colour, text: impl ToString) {
        self.bottom.text(
            shape.centre.x,
            shape.centre.y - 4.0,
            text_style(colour).centred(),
            text,
        );
    }

    /// Adds an area that answers a touch, and can't have the focus.
    pub(super) fn touch_area(&mut self, shape: Shape, action: MenuAction) {
        self.buttons.push(MenuButton {
            shape,
            role: ButtonRole::TouchOnly,
            action,
            verb: "",
        });
    }

    /// Adds a row of tabs, which must be the page's first buttons.
    pub(super) fn tabs<const N: usize>(
        &mut self,
        view: &MenuView,
        tabs: [(&str, MenuAction); N],
        open: usize,
    ) {
        for (index, (name, action)) in tabs.into_iter().enumerate() {
            let shape = grid_cell(Shape::rectangle(40.0, 33.0, 240.0, 20.0), [N, 1], index);
            self.buttons.push(MenuButton {
                shape,
                role: ButtonRole::Tab,
                action,
                verb: "Choose",
            });
            let (plate, colour) = if index == open {
                (NinePatch::Brass, INK)
            } else {
                (NinePatch::Steel, IVORY)
            };
            self.bottom.add(DrawItem::Plate(plate, shape));
            self.label(shape, colour, name);
        }
        for (button, x, step) in [(Buttons::L, 23.0, N - 1), (Buttons::R, 297.0, 1)] {
            self.shortcuts.push((button, tabs[(open + step) % N].1));
            self.bottom.text(
                x,
                39.0,
                text_style(AMBER).centred().shadowed(),
                view.ui.keycaps.of(button),
            );
        }
    }

    /// Adds the footer's left or right button, with the keycap that does the same.
    pub(super) fn footer_button(
        &mut self,
        view: &MenuView,
        is_right: bool,
        cap: &str,
        verb: &str,
        action: MenuAction,
    ) {
        let [cap_width, verb_width] = [cap, verb].map(|text| view.ui.font().width(text));
        let width = (cap_width + verb_width + 29.0).at_least(76.0);
        let left = if is_right { 310.0 - width } else { 10.0 };
        let (plate, colour) = match action {
            MenuAction::Refuse => (NinePatch::Steel, DIM),
            _ if is_right => (NinePatch::Brass, INK),
            _ => (NinePatch::Steel, IVORY),
        };
        self.bottom.plate(plate, left, 208.0, width, 24.0);
        self.bottom.add(DrawItem::Fill(
            Shape::rectangle(left + 6.0, 213.0, cap_width + 7.0, 14.0),
            INK.with_alpha(0.9),
        ));
        self.bottom
            .text(left + 10.0, 216.0, text_style(PHOSPHOR), cap);
        self.bottom.text(
            left + (cap_width + 11.0 + width) / 2.0,
            216.0,
            text_style(colour).centred(),
            verb,
        );
        self.touch_area(Shape::rectangle(left, 208.0, width, 24.0), action);
    }

    /// Ends the page with its footer: a button for B if `back` is given, and one that does what A
    /// would.
    pub(super) fn footer(&mut self, view: &MenuView, back: Option<(&str, MenuAction)>) {
        let [choose_cap, back_cap] = view.ui.keycaps.menu;
        if let Some(&MenuButton { verb, action, .. }) =
            self.cursor.focus.and_then(|focus| self.buttons.get(focus))
        {
            self.footer_button(view, true, choose_cap, verb, action);
        }
        if let Some((verb, action)) = back {
            self.footer_button(view, false, back_cap, verb, action);
            self.shortcuts.push((Buttons::B | Buttons::START, action));
        }
    }

    /// Fills the touch screen with a question and its consequence, over buttons to stay or go
    /// ahead.
    pub(super) fn confirmation(
        &mut self,
        view: &MenuView,
        [question, cost]: [&str; 2],
        (verb, action): (&str, MenuAction),
    ) {
        let bottom = &mut self.bottom;
        bottom.plate(NinePatch::Glass, 10.0, 34.0, 300.0, 124.0);
        bottom.text(160.0, 76.0, text_style(IVORY).large().centred(), question);
        bottom.text(160.0, 104.0, text_style(DIM).centred(), cost);
        self.begin_buttons(0);
        let row = Shape::rectangle(10.0, 164.0, 300.0, 38.0);
        self.button(grid_cell(row, [2, 1], 1), verb, action);
        self.button(grid_cell(row, [2, 1], 0), "Stay", MenuAction::Back);
        self.footer(view, Some(("Stay", MenuAction::Back)));
    }

    /// Adds a button in the middle of the footer, with the console button that does the same.
    pub(super) fn middle_button(
        &mut self,
        view: &MenuView,
        button: Buttons,
        verb: &str,
        action: MenuAction,
    ) {
        let middle = if view.ui.keycaps.menu[1].len() > 3 {
            170.0
        } else {
            160.0
        };
        let shape = Shape::rectangle(middle - 44.0, 208.0, 88.0, 24.0);
        self.bottom.add(DrawItem::Plate(NinePatch::Steel, shape));
        self.label(
            shape,
            IVORY,
            format!("{}: {verb}", view.ui.keycaps.of(button)),
        );
        self.touch_area(shape, action);
        self.shortcuts.insert(0, (button, action));
    }

    /// Puts a name in large letters at the top of the top screen, under a small overline.
    pub fn banner(&mut self, view: &MenuView, over: impl ToString, name: &str) {
        let over = over.to_string();
        let width = (view.ui.font().width(name) * 2.0).at_least(view.ui.font().width(&over)) + 24.0;
        self.top.plate(NinePatch::Card, 10.0, 10.0, width, 46.0);
        self.top.text(22.0, 18.0, text_style(AMBER), over);
        self.top.text(22.0, 31.0, text_style(IVORY).large(), name);
    }

    /// Puts a line or two on a card at the bottom of the top screen.
    pub fn caption(&mut self, view: &MenuView, text: &str) {
        let lines: Vec<_> = view.ui.font().wrap(text, 356.0).collect();
        let width = lines.iter().fold(0.0f32, |width, line| {
            width.at_least(view.ui.font().width(line))
        });
        let (half, height) = (
            (width / 2.0) as i32 as f32 + 12.0,
            lines.len() as f32 * LINE + 11.0,
        );
        self.top.plate(
            NinePatch::Card,
            200.0 - half,
            230.0 - height,
            half * 2.0,
            height,
        );
        for (row, line) in lines.into_iter().enumerate() {
            self.top.text(
                200.0,
                238.0 - height + row as f32 * LINE,
                text_style(IVORY).centred(),
                line,
            );
        }
    }
}

/// Writes a paragraph, and returns the top of the line after it.
pub(super) fn paragraph(
    list: &mut DisplayList,
    view: &MenuView,
    corner: Vec2,
    width: f32,
    colour: Colour,
    text: &str,
) -> f32 {
    view.ui
        .font()
        .wrap(text, width)
        .fold(corner.y, |top, line| {
            list.text(corner.x, top, text_style(colour), line);
            top + LINE
        })
}

/// Adds a team's badge, and returns its colour. The teams differ by shape as well.
pub fn badge(list: &mut DisplayList, centre: Vec2, is_foe: bool, alpha: f32) -> Colour {
    let colour = if is_foe { ALARM } else { AIR };
    let tint = colour.with_alpha(alpha);
    list.add(match is_foe {
        true => DrawItem::Diamond(centre, tint),
        false => DrawItem::Fill(Shape::circle(centre.x, centre.y, 4.0), tint),
    });
    colour
}

/// Adds a horizontal rule.
pub fn rule(list: &mut DisplayList, left: f32, top: f32, width: f32) {
    list.add(DrawItem::Fill(
        Shape::rectangle(left, top, width, 1.0),
        BRASS.with_alpha(0.5),
    ));
}
