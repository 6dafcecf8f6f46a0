//! The on-screen keyboard's page. The console's own keyboard would stop the game, and so the
//! network.

use crate::app::input::Buttons;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::draft::{Draft, KeyStroke, TextField};
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::MenuAction;
use crate::app::screens::menus::widgets::grid_cell;
use crate::app::ui::menu::{ButtonRole, DrawItem, NinePatch};
use crate::app::ui::{AMBER, DIM, PHOSPHOR, RED, Shape, text_style};
use crate::base::shared_seed::SEED_DIGITS;
use crate::chat::MAX_NAME_CHARS;
use crate::net::{DEFAULT_PORT, SessionStatus};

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
pub const DONE: usize = LETTERS.len();

/// The letters on the keys.
fn keys(draft: &Draft, field: TextField) -> String {
    if draft.has_accents {
        let keys = ACCENTED[usize::from(draft.has_small_letters)];
        return match field {
            TextField::Address => (keys.replace('!', "[").replace('?', "]")).replace('ª', "/"),
            _ => keys.into(),
        };
    }
    let mut keys = String::from(LETTERS);
    if draft.has_small_letters {
        keys.make_ascii_lowercase();
    }
    match field {
        TextField::Password if draft.has_small_letters => keys.replace(':', "*"),
        TextField::Name | TextField::Password => keys.replace(':', "'"),
        _ => keys,
    }
}

pub fn lay_out(layout: &mut PageLayout, view: &MenuView, field: TextField) {
    let draft = view.draft;
    let (heading, title, help) = match field {
        TextField::Name => (
            "YOUR NAME",
            if view.profile.needs_name() {
                "First, your name"
            } else {
                "Your name"
            },
            format!("What the other captains see: up to {MAX_NAME_CHARS} letters."),
        ),
        TextField::Address if view.comms.session.is_in_browser() => (
            "ADDRESS",
            "A new address",
            "The name of a server that takes browsers, or its whole ws:// or wss:// address."
                .into(),
        ),
        TextField::Address => (
            "ADDRESS",
            "A new address",
            format!(
                "A server's name or IP address, or that of a player who is hosting. Add a colon and the port if that is not {DEFAULT_PORT}."
            ),
        ),
        TextField::Code => (
            "ROOM CODE",
            "Join by code",
            "Whoever is in the room has its code on their top screen.".into(),
        ),
        TextField::Password => (
            "PASSWORD",
            "The server's password",
            match view.comms.session.status() {
                SessionStatus::Failed(why) => format!("{why} Its operator can tell you it."),
                _ => String::new(),
            },
        ),
        TextField::Seed(_) => (
            "SEED",
            "A shared seed",
            format!("Up to {SEED_DIGITS} digits, from a friend's chart or deck plan."),
        ),
    };
    layout.heading(view, heading);
    layout.banner(
        view,
        match field {
            TextField::Seed(scene) if scene.is_patrol() => "PATROL",
            TextField::Seed(_) => "THE SALVAGER",
            _ => "MULTIPLAYER",
        },
        title,
    );
    layout.caption(view, draft.error.as_ref().unwrap_or(&help));
    add_text_box(layout, view, field);

    layout.begin_buttons(
        if matches!(field, TextField::Address | TextField::Seed(_)) {
            0
        } else {
            GRID[0]
        },
    );
    for (index, letter) in keys(draft, field).chars().enumerate() {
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
        let sits_low = draft.has_accents && !"Ççøþýÿµ¡¿[]".contains(letter);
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
        ("Done", MenuAction::SubmitText),
        ("Clear", MenuAction::Type(KeyStroke::Clear)),
        ("Cancel", MenuAction::Back),
    ];
    if field.accepts(' ') {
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
    if field.accepts('é') {
        let others = if draft.has_accents {
            "a e n"
        } else if field == TextField::Address {
            "é / [ ]"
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
    let back = if draft.text.is_empty() && !draft.is_edited {
        ("Back", MenuAction::Back)
    } else {
        ("Erase", MenuAction::Type(KeyStroke::Erase))
    };
    layout.footer(view, Some(back));
}

/// Shows the text, in large letters while they fit, and then as much of its end as does.
fn add_text_box(layout: &mut PageLayout, view: &MenuView, field: TextField) {
    let draft = view.draft;
    let font = view.ui.font();
    let room = TEXT_BOX.half.x * 2.0 - 26.0;
    // Of a password only the last letter shows, to tell a slip of the stylus.
    let hidden = match field {
        TextField::Password => draft.text.chars().count().saturating_sub(1),
        _ => 0,
    };
    let shown = "*".repeat(hidden) + &String::from_iter(draft.text.chars().skip(hidden));
    let mut text = shown.as_str();
    while font.width(text) > room {
        text = &text[text.ceil_char_boundary(1)..];
    }
    let style = text_style(draft.error.as_ref().map_or(PHOSPHOR, |_| RED));
    let (style, scale) = if font.width(text) * 2.0 <= room {
        (style.large(), 2.0)
    } else {
        (style, 1.0)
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
    use crate::chat::is_name_char;

    #[test]
    fn every_letter_of_a_name_is_on_a_key() {
        let mut all = String::from(" *");
        for [has_small_letters, has_accents] in [0, 1, 2, 3].map(|bits| [bits & 1 > 0, bits > 1]) {
            let draft = Draft {
                has_small_letters,
                has_accents,
                ..Draft::default()
            };
            let keys = keys(&draft, TextField::Name);
            assert_eq!(keys.chars().count(), DONE);
            all += &keys;
        }
        for letter in '\0'..='\u{2fff}' {
            assert_eq!(all.contains(letter), is_name_char(letter), "{letter}");
        }
    }
}
