//! A laid-out page, and the methods that add its heading, buttons and footer.

use std::ops::Range;

use super::context::MenuView;
use super::page::MenuAction;
use super::widgets::grid_cell;
use crate::app::input::Buttons;
use crate::app::mutes::Speaker;
use crate::app::ui::menu::{ButtonRole, DisplayList, DrawItem, Icon, MenuButton, NinePatch};
use crate::app::ui::{AMBER, DIM, INK, IVORY, LINE, PHOSPHOR, Painter2d, Shape, text_style};
use crate::audio::Sound;
use crate::base::assets::Colour;
use crate::base::maths::FastMinMax;
use crate::chat::{Inbox, SenderRelation};
use crate::sim::loadout::Loadout;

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
    pub buttons: Vec<MenuButton<MenuAction>>,
    /// What the console's buttons do, wherever the focus is. The first match wins.
    pub shortcuts: Vec<(Buttons, MenuAction)>,
    pub cursor: Cursor,
    /// The boat to show on the shipyard's turntable.
    pub previewed_loadout: Option<Loadout>,
    /// The number of letters of speech, which appear a few in each tick.
    pub speech_letters: usize,
    /// The sounds to play, each when the page has been open for so many ticks.
    pub sounds: Vec<(u32, Sound)>,
    /// The captains that the page lists, if it does. It is laid out again when they change.
    pub captains: Option<Vec<(Speaker, SenderRelation)>>,
    /// Draws chat on the top screen in every frame, since messages arrive between presses.
    pub draw_chat: Option<fn(&mut Painter2d, &Inbox)>,
    /// Whether the footer has the morse key.
    pub has_morse_key: bool,
    /// Whether the page leaves room for the key's panel, which is then always shown.
    pub shows_morse_panel: bool,
    /// Whether the middle of the top screen may hold a chart or the list of controls, which a
    /// notice must leave clear.
    pub has_chart: bool,
    /// Whether the page interrupts play. It then ignores the first presses, so that a player who
    /// was still firing does not leave it unseen.
    pub follows_play: bool,
    /// The age at which the page gives way to a promotion, if the player has one to be told of.
    pub promotion_tick: Option<u32>,
}

impl PageLayout {
    pub fn new(cursor: Cursor) -> Self {
        Self {
            cursor,
            ..Self::default()
        }
    }

    pub fn focused_button(&self) -> Option<&MenuButton<MenuAction>> {
        self.buttons.get(self.cursor.focus?)
    }

    /// What any of these buttons does, wherever the focus is.
    pub fn shortcut(&self, pressed: Buttons) -> Option<MenuAction> {
        let mut shortcuts = self.shortcuts.iter();
        shortcuts.find_map(|&(buttons, action)| pressed.intersects(buttons).then_some(action))
    }

    /// Names the page, and shows the player's salvage.
    pub fn heading(&mut self, view: &MenuView, name: &str) {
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
    pub fn pager(&mut self, view: &MenuView, count: usize, per_page: usize) {
        let open = self.cursor.list_page;
        let pages = count.div_ceil(per_page);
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
            let action = MenuAction::ShowListPage((open + step) % pages);
            let half = grid_cell(shape, [2, 1], half);
            self.shortcuts.push((button, action));
            self.touch_area(half, action);
            let aside = shape.centre.lerp(half.centre, 1.25);
            self.label(half.at(aside), AMBER, view.ui.keycaps.of(button));
        }
    }

    /// Adds a button with no label, and returns the colour to write on it in.
    pub fn blank_button(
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
    pub fn button(&mut self, shape: Shape, label: &str, action: MenuAction) {
        let colour = self.blank_button(shape, ButtonRole::Plain, "Choose", action);
        self.label(shape, colour, label);
    }

    /// Adds labelled buttons side by side, to fill `row`.
    pub fn button_row(&mut self, row: Shape, choices: &[(&str, MenuAction)]) {
        for (index, &(label, action)) in choices.iter().enumerate() {
            self.button(grid_cell(row, [choices.len(), 1], index), label, action);
        }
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
    pub fn touch_area(&mut self, shape: Shape, action: MenuAction) {
        self.buttons.push(MenuButton {
            shape,
            role: ButtonRole::TouchOnly,
            action,
            verb: "",
        });
    }

    /// Adds a row of tabs, which must be the page's first buttons.
    pub fn tabs<const N: usize>(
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
    pub fn footer_button(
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
        let plate = if is_right && action != MenuAction::Refuse {
            NinePatch::Brass
        } else {
            NinePatch::Steel
        };
        let shape = Shape::rectangle(left, 208.0, width, 24.0);
        self.keycap_button(view, shape, plate, [cap, verb], action);
    }

    /// Adds an area to touch, which shows the keycap that does the same.
    pub fn keycap_button(
        &mut self,
        view: &MenuView,
        shape: Shape,
        plate: NinePatch,
        [cap, verb]: [&str; 2],
        action: MenuAction,
    ) {
        let colour = match (action, plate) {
            (MenuAction::Refuse, _) => DIM,
            (_, NinePatch::Brass) => INK,
            _ => IVORY,
        };
        let cap_width = view.ui.font().width(cap);
        let (left, middle) = (shape.corner().x, shape.centre.y);
        self.bottom.add(DrawItem::Plate(plate, shape));
        self.bottom.add(DrawItem::Fill(
            Shape::rectangle(left + 6.0, middle - 7.0, cap_width + 7.0, 14.0),
            INK.with_alpha(0.9),
        ));
        self.bottom
            .text(left + 10.0, middle - 4.0, text_style(PHOSPHOR), cap);
        let verb_x = shape.centre.x + (cap_width + 11.0) / 2.0;
        self.bottom
            .text(verb_x, middle - 4.0, text_style(colour).centred(), verb);
        self.touch_area(shape, action);
    }

    /// Ends the page with its footer: a button for B if `back` is given, and one that does what A
    /// would.
    pub fn footer(&mut self, view: &MenuView, back: Option<(&str, MenuAction)>) {
        let [choose_cap, back_cap] = view.ui.keycaps.menu;
        if let Some(&MenuButton { verb, action, .. }) = self.focused_button() {
            self.footer_button(view, true, choose_cap, verb, action);
        }
        if let Some((verb, action)) = back {
            self.footer_button(view, false, back_cap, verb, action);
            self.shortcuts.push((Buttons::B | Buttons::START, action));
        }
    }

    /// Fills the touch screen with a question and its consequence, over buttons to stay or go
    /// ahead.
    pub fn confirmation(
        &mut self,
        view: &MenuView,
        [question, cost]: [&str; 2],
        (verb, action): (&str, MenuAction),
    ) {
        let bottom = &mut self.bottom;
        bottom.plate(NinePatch::Glass, 10.0, 34.0, 300.0, 124.0);
        bottom.text(160.0, 76.0, text_style(IVORY).large().centred(), question);
        for (row, line) in cost.lines().enumerate() {
            bottom.text(
                160.0,
                104.0 + row as f32 * LINE,
                text_style(DIM).centred(),
                line,
            );
        }
        self.begin_buttons(0);
        let row = Shape::rectangle(10.0, 164.0, 300.0, 38.0);
        self.button(grid_cell(row, [2, 1], 1), verb, action);
        self.button(grid_cell(row, [2, 1], 0), "Stay", MenuAction::Back);
        self.footer(view, Some(("Stay", MenuAction::Back)));
    }

    /// Adds a button in the middle of the footer, with the console button that does the same.
    pub fn middle_button(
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
        let half = (width / 2.0) as i32 as f32 + 12.0;
        let height = lines.len() as f32 * LINE + 11.0;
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
