//! The on-screen keyboard's page. The console's own keyboard would stop the game, and so the
//! network.

use super::layout::{DIM, PageLayout, RED, grid_cell, text_style};
use super::online::OnlineAction;
use super::page::{MenuAction, MenuView};
use super::{MenuContext, Menus};
use crate::app::input::Buttons;
use crate::app::servers::is_same;
use crate::app::ui::menu::{ButtonRole, DrawItem, NinePatch, Shape};
use crate::app::ui::{AMBER, PHOSPHOR};
use crate::audio::Sound;
use crate::base::unicode::{composed, describe_char, is_letter_or_digit, straightened};
use crate::chat::{MAX_NAME_CHARS, is_name_char};
use crate::net::{
    DEFAULT_PORT, JoinRequest, RoomCode, parse_room_code, sanitize_name, split_address,
};

const LETTERS: &str = "1234567890QWERTYUIOPASDFGHJKL-ZXCVBNM._:";
/// The keys with accents, as capitals and as small letters.
const ACCENTED: [&str; 2] = [
    "ÀÁÂÃÄÅÆÇÐÞÈÉÊËÌÍÎÏÑßÒÓÔÕÖØŒŠŽ¡ÙÚÛÜÝŸ«»¿?",
    "àáâãäåæçðþèéêëìíîïñßòóôõöøœšž!ùúûüýÿªºµ?",
];
const GRID: [usize; 2] = [10, 5];
const BOARD: Shape = Shape::rectangle(12.0, 66.0, 296.0, 136.0);
const TEXT_BOX: Shape = Shape::rectangle(12.0, 32.0, 296.0, 31.0);
/// The index of the Done button.
const DONE: usize = LETTERS.len();
const ADDRESS_LETTERS: usize = 80;
const SEED_DIGITS: usize = 6;

/// What is being typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextField {
    Name,
    Address,
    Code,
    /// The seed of the Salvager's endless mode.
    Seed,
}

/// What a key of the keyboard does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyStroke {
    Letter(char),
    Erase,
    Clear,
    /// Changes between capitals and small letters.
    Shift,
    /// Changes between plain letters and those with accents.
    Accents,
    Done,
}

/// The text so far.
#[derive(Debug, Default)]
pub struct Draft {
    text: String,
    has_small_letters: bool,
    has_accents: bool,
    is_edited: bool,
    /// Why the last letter or the text was refused.
    error: Option<String>,
}

impl Draft {
    /// The text as a seed, if it is one.
    pub(super) fn seed(&self) -> Option<u32> {
        let is_digits = self.text.bytes().all(|byte| byte.is_ascii_digit());
        self.text.parse().ok().filter(|_| is_digits)
    }

    /// The letters on the keys.
    fn keys(&self, field: TextField) -> String {
        if self.has_accents {
            return ACCENTED[usize::from(self.has_small_letters)].into();
        }
        let mut keys = String::from(LETTERS);
        if self.has_small_letters {
            keys.make_ascii_lowercase();
        }
        match field {
            TextField::Name => keys.replace(':', "'"),
            _ => keys,
        }
    }

    /// Adds a letter, or joins an accent to the last one, if there is room. One that the field can't
    /// hold goes in too, so that typing on past it can't make a name with a letter missing.
    fn push(&mut self, field: TextField, letter: char) -> bool {
        let text = straightened(&composed(&format!("{}{letter}", self.text)));
        if text.chars().count() > field.capacity() {
            self.error = Some(format!(
                "There is room for {} characters.",
                field.capacity()
            ));
            return false;
        }
        self.text = match field {
            TextField::Name | TextField::Seed => text,
            TextField::Address => text.to_lowercase(),
            TextField::Code => text.to_ascii_uppercase(),
        };
        true
    }

    /// Names the first letter of the text that the field can't hold.
    fn validate(&self, field: TextField) -> Result<(), String> {
        match self.text.chars().find(|&letter| !field.accepts(letter)) {
            Some(letter) => Err(format!("{} Erase it to go on.", field.refusal(letter))),
            None => Ok(()),
        }
    }
}

impl TextField {
    /// The draft that a newly opened keyboard starts with.
    pub(super) fn draft(self, context: &MenuContext) -> Draft {
        Draft {
            text: match self {
                Self::Name => context.profile.settings.name.to_string(),
                Self::Address | Self::Code | Self::Seed => String::new(),
            },
            has_small_letters: self == Self::Address,
            ..Draft::default()
        }
    }

    fn capacity(self) -> usize {
        match self {
            Self::Name => MAX_NAME_CHARS,
            Self::Address => ADDRESS_LETTERS,
            Self::Code => RoomCode::new().capacity(),
            Self::Seed => SEED_DIGITS,
        }
    }

    fn accepts(self, letter: char) -> bool {
        match self {
            Self::Name => is_name_char(letter),
            Self::Address => is_letter_or_digit(letter) || "-_.:".contains(letter),
            Self::Code => letter.is_ascii_alphanumeric() || "-_".contains(letter),
            Self::Seed => letter.is_ascii_digit(),
        }
    }

    fn refusal(self, letter: char) -> String {
        let field = match self {
            Self::Name => "A name",
            Self::Address => "An address",
            Self::Code => "A room's code",
            Self::Seed => "A seed",
        };
        format!("{field} can have no {}.", describe_char(letter))
    }
}

impl Menus {
    /// Takes letters from a real keyboard. They move the focus to Done, for the Enter that follows.
    pub(super) fn type_letters(
        &mut self,
        field: TextField,
        letters: &str,
        context: &mut MenuContext,
    ) {
        let draft = &mut self.draft;
        draft.is_edited = true;
        for letter in letters.chars() {
            draft.error = None;
            draft.push(field, letter);
            draft.error = draft.validate(field).err().or(draft.error.take());
            context.mixer.play(match draft.error {
                Some(_) => Sound::Refuse,
                None => Sound::Click,
            });
        }
        self.cursor().focus = Some(DONE);
        self.lay_out(context);
    }

    pub(super) fn press_key(
        &mut self,
        field: TextField,
        stroke: KeyStroke,
        context: &mut MenuContext,
    ) -> Sound {
        let draft = &mut self.draft;
        (draft.error, draft.is_edited) = (None, true);
        match stroke {
            KeyStroke::Letter(letter) if !field.accepts(letter) => {
                draft.error = Some(field.refusal(letter));
                return Sound::Refuse;
            }
            KeyStroke::Letter(letter) => {
                if !draft.push(field, letter) {
                    return Sound::Refuse;
                }
            }
            KeyStroke::Erase | KeyStroke::Clear if draft.text.is_empty() => return Sound::Refuse,
            KeyStroke::Erase => _ = draft.text.pop(),
            KeyStroke::Clear => draft.text.clear(),
            KeyStroke::Shift => draft.has_small_letters ^= true,
            KeyStroke::Accents => draft.has_accents ^= true,
            KeyStroke::Done => {
                self.draft.error = self.submit(field, context).err();
                return match self.draft.error {
                    Some(_) => Sound::Refuse,
                    None => Sound::Select,
                };
            }
        }
        draft.error = draft.validate(field).err();
        Sound::Click
    }

    fn submit(&mut self, field: TextField, context: &mut MenuContext) -> Result<(), String> {
        self.draft.validate(field)?;
        let text = self.draft.text.trim();
        if text.is_empty() {
            return Err("Type something first.".into());
        }
        let request = match field {
            TextField::Name => {
                let name = sanitize_name(text);
                let seen = context.comms.inbox.clean_name(&name);
                if seen != name {
                    return Err(format!("Others would see that as {seen}. Choose another."));
                }
                context.profile.change_setting("name", &name);
                None
            }
            TextField::Address => {
                split_address(text).map_err(
                    |_| "That is no address. A colon must have a name before it, and a port from 1 to 65535 after it.",
                )?;
                context.profile.add_server(context.storage, text);
                let mut servers = context.profile.servers.iter();
                (servers.position(|known| is_same(known, text))).map(OnlineAction::ConnectToServer)
            }
            TextField::Seed => None,
            TextField::Code => Some(OnlineAction::Join(JoinRequest::Room(parse_room_code(
                text,
            )?))),
        };
        self.close_page();
        if let Some(request) = request {
            self.run_online_action(request, context);
        }
        Ok(())
    }
}

pub fn lay_out(layout: &mut PageLayout, view: &MenuView, field: TextField) {
    let draft = view.draft;
    let (heading, title, help) = match field {
        TextField::Name => (
            "YOUR NAME",
            "Your name",
            format!("What the other captains see: up to {MAX_NAME_CHARS} letters."),
        ),
        TextField::Address => (
            "ADDRESS",
            "A new address",
            format!(
                "A server's name or IPv4 address, or that of a player who is hosting. Add a colon and the port if that is not {DEFAULT_PORT}."
            ),
        ),
        TextField::Code => (
            "ROOM CODE",
            "Join by code",
            "Whoever is in the room has its code on their top screen.".into(),
        ),
        TextField::Seed => (
            "SEED",
            "A shared seed",
            format!("Up to {SEED_DIGITS} digits, from a friend's deck plan."),
        ),
    };
    layout.heading(view, heading);
    layout.banner(
        view,
        if field == TextField::Seed {
            "THE SALVAGER"
        } else {
            "MULTIPLAYER"
        },
        title,
    );
    layout.caption(view, draft.error.as_ref().unwrap_or(&help));
    add_text_box(layout, view, draft);

    layout.begin_buttons(if matches!(field, TextField::Address | TextField::Seed) {
        0
    } else {
        GRID[0]
    });
    for (index, letter) in draft.keys(field).chars().enumerate() {
        let shape = grid_cell(BOARD, GRID, index);
        let colour = layout.blank_button(
            shape,
            ButtonRole::Plain,
            "Type",
            MenuAction::Type(KeyStroke::Letter(letter)),
        );
        let colour = if field.accepts(letter) {
            colour
        } else {
            DIM.scaled(0.4)
        };
        let style = text_style(colour).large().centred();
        // A key has room for an accent above its letter or a tail below, but barely for both.
        let sits_low = draft.has_accents && !"Ççøþýÿµ¡¿".contains(letter);
        let above_middle = if sits_low { 6.0 } else { 9.0 };
        layout
            .bottom
            .text(shape.centre.x, shape.centre.y - above_middle, style, letter);
    }
    let case = if draft.has_small_letters {
        "ABC"
    } else {
        "abc"
    };
    let mut commands = vec![
        ("Done", MenuAction::Type(KeyStroke::Done)),
        ("Clear", MenuAction::Type(KeyStroke::Clear)),
        ("Cancel", MenuAction::Back),
    ];
    if field == TextField::Name {
        let more = [("Space", KeyStroke::Letter(' ')), (case, KeyStroke::Shift)];
        commands.splice(
            1..1,
            more.map(|(name, stroke)| (name, MenuAction::Type(stroke))),
        );
    }
    let row = grid_cell(BOARD, [1, GRID[1]], GRID[1] - 1);
    for (index, &(name, action)) in commands.iter().enumerate() {
        // Laid out from the right, so that Done has the same index in every field.
        let shape = grid_cell(row, [commands.len(), 1], commands.len() - 1 - index);
        let colour = layout.blank_button(shape, ButtonRole::Plain, name, action);
        layout.label(shape, if index == 0 { PHOSPHOR } else { colour }, name);
    }
    if matches!(field, TextField::Name | TextField::Address) {
        let others = if draft.has_accents {
            "a e n"
        } else {
            "ä é ñ"
        };
        layout.middle_button(
            view,
            Buttons::L,
            others,
            MenuAction::Type(KeyStroke::Accents),
        );
    }
    layout.shortcuts.push((Buttons::START, MenuAction::Back));
    // One press too many of Erase must not leave the page.
    let back = match draft.text.is_empty() && !draft.is_edited {
        true => ("Back", MenuAction::Back),
        false => ("Erase", MenuAction::Type(KeyStroke::Erase)),
    };
    layout.footer(view, Some(back));
}

/// Shows the text, in large letters while they fit, and then as much of its end as does.
fn add_text_box(layout: &mut PageLayout, view: &MenuView, draft: &Draft) {
    let (font, room) = (view.ui.font(), TEXT_BOX.half.x * 2.0 - 26.0);
    let mut text = draft.text.as_str();
    while font.width(text) > room {
        text = &text[text.ceil_char_boundary(1)..];
    }
    let style = text_style(draft.error.as_ref().map_or(PHOSPHOR, |_| RED));
    let (style, scale) = match font.width(text) * 2.0 <= room {
        true => (style.large(), 2.0),
        false => (style, 1.0),
    };
    let (left, top) = (TEXT_BOX.corner().x + 10.0, TEXT_BOX.centre.y - 4.5 * scale);
    layout
        .bottom
        .add(DrawItem::Plate(NinePatch::Glass, TEXT_BOX));
    layout.bottom.text(left, top, style, text);
    let caret = Shape::rectangle(left + font.width(text) * scale + 1.0, top, 2.0, 9.0 * scale);
    layout.bottom.add(DrawItem::Fill(caret, AMBER.opaque()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_letter_of_a_name_is_on_a_key() {
        let mut all = String::from(" *");
        for [has_small_letters, has_accents] in [0, 1, 2, 3].map(|bits| [bits & 1 > 0, bits > 1]) {
            let draft = Draft {
                has_small_letters,
                has_accents,
                ..Draft::default()
            };
            let keys = draft.keys(TextField::Name);
            assert_eq!(keys.chars().count(), DONE);
            all += &keys;
        }
        for letter in '\0'..='\u{2fff}' {
            assert_eq!(all.contains(letter), is_name_char(letter), "{letter}");
        }
    }
}
