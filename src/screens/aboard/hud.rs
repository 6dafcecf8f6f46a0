//! What lies over the top screen aboard: the task, the prompts, the memory's gauge and the captions.

use std::fmt::Display;

use glam::Vec2;

use super::Aboard;
use super::hands::{ACT, REMEMBER, SLEEP};
use crate::content::Colour;
use crate::input::Buttons;
use crate::maths::{Limit, TICK_S, ramp};
use crate::morse::Pattern;
use crate::salvage::heist::{Deck, Phase, Prompt, Rest};
use crate::screens::classroom::marks;
use crate::screens::menus::ink;
use crate::ui::menu::{Shape, Type};
use crate::ui::{AIR, ALARM, AMBER, INK, IVORY, PHOSPHOR, Sheet};

const MIDDLE: f32 = 200.0;

/// A line of text on a dark bed, about its top middle.
fn label(sheet: &mut Sheet, top: f32, colour: Colour, alpha: f32, text: impl Display) {
    let width = sheet.width(&text) + 8.0;
    sheet.fill(
        Shape::rectangle(MIDDLE - width / 2.0, top - 3.0, width, 14.0),
        INK.with_alpha(0.7 * alpha.at_most(1.0)),
    );
    sheet.text(
        Vec2::new(MIDDLE, top),
        Type::new(colour.with_alpha(alpha)).centred(),
        text,
    );
}

impl Aboard {
    /// Draws it.
    pub(super) fn draw_hud(&self, sheet: &mut Sheet) {
        let Some(deck) = self.heist.deck() else {
            return self
                .heist
                .lines()
                .into_iter()
                .for_each(|lines| self.film.draw(sheet, lines));
        };
        for top in [0.0, 240.0 - 120.0 * deck.eyelids()]
            .into_iter()
            .filter(|_| deck.eyelids() > 0.0)
        {
            sheet.fill(
                Shape::rectangle(0.0, top, 400.0, 120.0 * deck.eyelids()),
                INK.opaque(),
            );
        }
        if deck.pipes.is_tapping() {
            taps(sheet, deck);
        }
        let headline = |sheet: &mut Sheet, colour: Colour, alpha: f32, text: &str| {
            let style = Type::new(colour.with_alpha(alpha))
                .large()
                .centred()
                .shadowed();
            sheet.text(Vec2::new(MIDDLE, 60.0), style, text);
        };
        let seconds = self.heist.phase_ticks() as f32 * TICK_S;
        match self.heist.phase() {
            Phase::Caught => return headline(sheet, ALARM, 1.0, "CAUGHT!"),
            Phase::Prize => return headline(sheet, AMBER, 1.0, "THE PRIZE IS YOURS"),
            Phase::Inspection | Phase::Night if seconds < 2.5 && deck.pipes.told().is_empty() => {
                headline(sheet, IVORY, ramp(seconds, 2.5, 1.8), &deck.floor.plan.name)
            }
            _ => {}
        }
        let task = task(deck);
        sheet.fill(
            Shape::rectangle(3.0, 3.0, sheet.width(task) + 6.0, 13.0),
            INK.with_alpha(0.65),
        );
        sheet.text(Vec2::new(6.0, 5.0), ink(AMBER), task);
        if deck.is_night() {
            let name = sheet.kit.keycaps.of(REMEMBER);
            sheet.fill(
                Shape::rectangle(314.0, 3.0, 83.0, 21.0),
                INK.with_alpha(0.65),
            );
            sheet.text(Vec2::new(318.0, 5.0), ink(IVORY), "MEMORY");
            sheet.text(Vec2::new(394.0, 5.0), ink(AMBER).to_the_left(), name);
            sheet.fill(
                Shape::rectangle(318.0, 16.0, 75.0, 5.0),
                AIR.with_alpha(0.2),
            );
            sheet.fill(
                Shape::rectangle(318.0, 16.0, 75.0 * deck.memory.left(), 5.0),
                AIR.opaque(),
            );
            suspicion(sheet, deck);
        }
        if self.caption.1 > 0.0 {
            label(sheet, 36.0, IVORY, 4.0 * self.caption.1, self.caption.0);
        }
        self.draw_prompts(sheet, deck);
    }

    fn draw_prompts(&self, sheet: &mut Sheet, deck: &Deck) {
        let keycaps = sheet.kit.keycaps;
        let act = keycaps.of(ACT);
        let mut say = |top, text: std::fmt::Arguments| label(sheet, top, IVORY, 1.0, text);
        match self.heist.prompt() {
            Some(Prompt::Open(_)) => say(206.0, format_args!("{act}: open")),
            Some(Prompt::Shut(_)) => say(206.0, format_args!("{act}: shut")),
            Some(Prompt::Hide(object)) => say(
                206.0,
                format_args!("{act}: hide ({})", deck.floor.objects[object].prop.name),
            ),
            Some(Prompt::ComeOut) => say(206.0, format_args!("{act}: come out")),
            Some(Prompt::ClimbUp) => say(206.0, format_args!("{act}: climb up")),
            Some(Prompt::ClimbDown) => say(206.0, format_args!("{act}: climb down")),
            Some(Prompt::Locked) => say(206.0, format_args!("Locked. It wants a code")),
            Some(Prompt::KeyCode) => say(
                206.0,
                format_args!(
                    "Key {} in morse on {}",
                    deck.pipes.told(),
                    keycaps.of(Buttons::Y)
                ),
            ),
            Some(Prompt::TakePrize) => say(206.0, format_args!("{act}: take it")),
            None => {}
        }
        let deed = match self.heist.rest() {
            Some(Rest::WaitForNight) => "wait for night",
            Some(Rest::Sleep(_)) => "sleep here",
            Some(Rest::Listen) => "hear the code again",
            None => return,
        };
        let text = format_args!("Hold {}: {deed}", keycaps.of(SLEEP));
        sheet.text(
            Vec2::new(395.0, 227.0),
            Type::new(IVORY.with_alpha(0.85)).to_the_left().shadowed(),
            text,
        );
    }
}

fn task(deck: &Deck) -> &'static str {
    let has_prize = deck.floor.plan.prize.is_some();
    match (
        deck.is_night(),
        deck.pipes.told().is_empty(),
        deck.is_unlocked,
    ) {
        (false, ..) => "Inspect: learn every room by heart",
        (true, _, true) if has_prize => "Take the prize",
        (true, _, true) => "Go down the hatch",
        (true, true, _) => "Find the room that has changed, and sleep there",
        (true, false, _) if has_prize => "Key the code at the strongbox, forward",
        (true, false, _) => "Key the code at the hatch, forward",
    }
}

/// Reddens the screen's edges as the most suspicious guard comes near to giving chase.
fn suspicion(sheet: &mut Sheet, deck: &Deck) {
    let most = deck
        .guards
        .iter()
        .map(|guard| guard.suspicion)
        .fold(0.0, f32::at_least);
    for (edge, inner) in [(0.0, 30.0), (400.0, 370.0)]
        .into_iter()
        .filter(|_| most > 0.02)
    {
        let [outer, inner] = [[(edge, 0.0), (edge, 240.0)], [(inner, 240.0), (inner, 0.0)]];
        sheet.fade(
            outer.map(Vec2::from),
            inner.map(Vec2::from),
            AMBER.mix(ALARM, most),
            0.7 * most,
        );
    }
}

/// Captions the taps: a lamp, and each letter with its marks once it has been tapped.
fn taps(sheet: &mut Sheet, deck: &Deck) {
    let count = deck.pipes.letters();
    let (width, top) = (count as f32 * 56.0 + 16.0, 140.0);
    sheet.fill(
        Shape::rectangle(MIDDLE - width / 2.0, top, width, 56.0),
        INK.with_alpha(0.85),
    );
    let colour = if deck.pipes.is_down() {
        AMBER
    } else {
        AMBER.times(0.45)
    };
    sheet.text(
        Vec2::new(MIDDLE, top + 5.0),
        ink(colour).centred(),
        "TAPPING ON THE PIPES",
    );
    let mut told = deck.pipes.told().chars();
    for slot in 0..count {
        let middle = Vec2::new(
            MIDDLE + (slot as f32 - (count - 1) as f32 / 2.0) * 56.0,
            top + 21.0,
        );
        let letter = told.next();
        sheet.text(
            middle,
            ink(PHOSPHOR).large().centred(),
            letter.unwrap_or('?'),
        );
        if let Some(pattern) = letter.and_then(Pattern::of) {
            marks(sheet, middle + Vec2::Y * 23.0, 4.0, pattern, AMBER.opaque());
        }
    }
}
