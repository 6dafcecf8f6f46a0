//! What lies over the top screen aboard: the task, the prompts, the memory's gauge and the notices.

use std::fmt::Display;

use glam::Vec2;

use super::Aboard;
use super::hands::{ACT, CREEP, LOOK, REMEMBER, SLEEP};
use crate::content::Colour;
use crate::input::Buttons;
use crate::maths::{Limit, TICK_S, ramp};
use crate::morse::Pattern;
use crate::salvage::Boarding;
use crate::salvage::heist::{Deck, Phase, Prompt, Rest};
use crate::screens::classroom::marks;
use crate::screens::menus::ink;
use crate::ui::menu::{Shape, Type};
use crate::ui::{AIR, ALARM, AMBER, INK, IVORY, PHOSPHOR, Sheet, hud};

const MIDDLE: f32 = 200.0;

/// The captions' top right: under the headlines, and over the taps.
const CAPTION_CORNER: Vec2 = Vec2::new(394.0, 92.0);

impl Aboard {
    /// Draws it, or only the captions if the HUD is off.
    pub(super) fn draw_hud(&self, sheet: &mut Sheet) {
        if self.has_hud {
            self.draw_words(sheet);
        }
        self.captions.draw(sheet, CAPTION_CORNER);
    }

    fn draw_words(&self, sheet: &mut Sheet) {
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
                .bedded();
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
        sheet.text(
            Vec2::new(6.0, 5.0),
            ink(AMBER).bedded(),
            task(deck, self.heist.boarding()),
        );
        if deck.is_night() {
            let suspicions = deck.guards.iter().map(|guard| guard.suspicion);
            let most = suspicions.fold(0.0, f32::at_least);
            hud::redden(sheet, AMBER.mix(ALARM, most), most);
            memory(sheet, deck);
        }
        if self.notice.1 > 0.0 {
            let (kit, style) = (sheet.kit, Type::new(IVORY.with_alpha(4.0 * self.notice.1)));
            sheet.text(
                Vec2::new(MIDDLE, 36.0),
                style.centred().bedded(),
                kit.spell(self.notice.0),
            );
        }
        self.draw_prompts(sheet, deck);
    }

    fn draw_prompts(&self, sheet: &mut Sheet, deck: &Deck) {
        let (keycaps, anchor) = (sheet.kit.keycaps, Vec2::new(MIDDLE, 206.0));
        let mut offer =
            |button, deed: &dyn Display| hud::prompt(sheet, anchor, 0.5, keycaps.of(button), deed);
        match self.heist.prompt() {
            Some(Prompt::Open(_)) => offer(ACT, &"open"),
            Some(Prompt::Shut(_)) => offer(ACT, &"shut"),
            Some(Prompt::Hide(object)) => offer(
                ACT,
                &format_args!("hide ({})", deck.floor.objects[object].prop.name),
            ),
            Some(Prompt::ComeOut) => offer(ACT, &"come out"),
            Some(Prompt::ClimbUp) => offer(ACT, &"climb up"),
            Some(Prompt::ClimbDown) => offer(ACT, &"climb down"),
            Some(Prompt::TakePrize) => offer(ACT, &"take it"),
            Some(Prompt::KeyCode) => offer(
                Buttons::Y,
                &format_args!("key {} in morse", deck.pipes.told()),
            ),
            Some(Prompt::Locked) => sheet.text(
                anchor,
                ink(IVORY).centred().bedded(),
                "Locked. It wants a code",
            ),
            None => {}
        }
        let gaits = [(LOOK, "Looking about"), (CREEP, "Creeping")];
        if let Some((_, gait)) = gaits.iter().find(|gait| self.hands.held.contains(gait.0)) {
            sheet.text(Vec2::new(6.0, 226.0), ink(AIR).bedded(), gait);
        }
        let deed = match self.heist.rest() {
            Some(Rest::WaitForNight) => "wait for night",
            Some(Rest::Sleep(_)) => "sleep here",
            Some(Rest::Listen) => "hear the code again",
            None => return,
        };
        let control = format_args!("Hold {}", keycaps.of(SLEEP));
        hud::prompt(sheet, Vec2::new(395.0, 226.0), 1.0, control, deed);
    }
}

/// The gauge of the memory that is left.
fn memory(sheet: &mut Sheet, deck: &Deck) {
    let control = format_args!("Hold {}", sheet.kit.keycaps.of(REMEMBER));
    let width = sheet.width(control) + sheet.width("remember") + 8.0;
    hud::prompt(sheet, Vec2::new(395.0, 5.0), 1.0, control, "remember");
    hud::bar(
        sheet,
        Shape::rectangle(396.0 - width, 17.0, width, 4.0),
        deck.memory.left(),
        AIR,
    );
}

fn task(deck: &Deck, boarding: &Boarding) -> &'static str {
    let has_prize = deck.floor.plan.prize.is_some();
    match (
        deck.is_night(),
        deck.pipes.told().is_empty(),
        deck.is_unlocked,
    ) {
        (false, ..) if has_prize || boarding.is_endless() => {
            "Learn every room by heart, then wait for night"
        }
        (false, ..) => "Learn every room by heart, then take the hatch",
        _ if deck.pipes.is_tapping() => "Listen to the code",
        (true, _, true) if has_prize => "Take the prize",
        (true, _, true) => "Go down the hatch",
        (true, true, _) => "Find the changed room, and sleep there",
        (true, false, _) if has_prize => "Key the code at the strongbox, forward",
        (true, false, _) => "Key the code at the hatch, forward",
    }
}

/// Spells out the taps: a lamp, and each letter with its marks once it has been tapped.
fn taps(sheet: &mut Sheet, deck: &Deck) {
    let count = deck.pipes.letters();
    let (width, top) = (count as f32 * 56.0 + 16.0, 140.0);
    sheet.fill(
        Shape::rectangle(MIDDLE - width / 2.0, top, width, 56.0),
        INK.with_alpha(0.85),
    );
    let colour = if deck.pipes.is_down() {
        Colour::WHITE
    } else {
        AMBER.times(0.75)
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
